//! A whole registry behind a plugin's table.

use std::ffi::c_void;
use std::sync::{Arc, Once, OnceLock};

use bluffkit_core::parts::{
    AgentSetup, AnyPart, ExtractorSetup, Listing, Options, ProfilerSetup, Register,
};
use bluffkit_core::profiling::Schema;
use bluffkit_core::{PartError, Registry, Ruleset, Seat, Seed};

use super::{PLACE, Stop, agent, calls, error, game, profiling, transport};
use crate::abi::{self, BK_ABI_VERSION, BkBase, BkObject, BkParts, BkPlugin, BkSetup, BkSink};
use crate::import::Foreign;
use crate::manifest::{self, Manifest};
use crate::{flat, import, lending};

/// What [`export!`](crate::export) keeps for a plugin.
pub struct Entry {
    register: Register,
    registry: OnceLock<Result<Registry, PartError>>,
}

impl Entry {
    /// The plugin of the parts that a function adds.
    pub const fn new(register: Register) -> Entry {
        Entry { register, registry: OnceLock::new() }
    }

    /// Keeps a library's panics off the screen, since the host reports them.
    pub fn quieten_panics() {
        static DONE: Once = Once::new();
        DONE.call_once(|| {
            std::panic::set_hook(Box::new(|panic| {
                PLACE.set(panic.location().map(|at| format!(" (at {at})")).unwrap_or_default());
            }));
        });
    }

    /// The plugin's table.
    pub fn open(&'static self) -> BkPlugin {
        static TABLE: BkParts = BkParts {
            base: BkBase { size: size_of::<BkParts>(), error: Some(error), drop: None },
            manifest: Some(manifest),
            make: Some(make),
            train: Some(train),
            sources: Some(sources),
        };
        let object = std::ptr::from_ref(self).cast_mut().cast();
        BkPlugin {
            abi_version: BK_ABI_VERSION,
            parts: BkObject { object, table: (&raw const TABLE).cast() },
        }
    }

    fn registry(&self) -> Result<&Registry, PartError> {
        self.registry
            .get_or_init(|| Registry::with(&[self.register]))
            .as_ref()
            .map_err(Clone::clone)
    }
}

impl BkSetup {
    /// # Safety
    /// What it points to must still be lent, as for the next.
    unsafe fn options(&self, part: &Listing) -> Options {
        // SAFETY: the caller's promise.
        unsafe { flat::options(&part.name, abi::slice(self.options, self.option_count)) }
    }

    unsafe fn ruleset(&self) -> Result<Ruleset, String> {
        // SAFETY: the caller's promise.
        unsafe {
            let name = self.game_name.text();
            let options =
                flat::options(&name, abi::slice(self.game_options, self.game_option_count));
            Ok(Ruleset::new(options, import::game::borrow(&name, self.game)?))
        }
    }
}

calls! {
    fn manifest(plugin: *const c_void, json: BkSink) {
        let registry = (*plugin.cast::<Entry>()).registry()?;
        let entry = |part: AnyPart| manifest::Entry { kind: part.kind(), listing: part.listing().clone() };
        json.put_json(&Manifest {
            parts: registry.parts().map(entry).collect(),
            trainers: registry.trainers().iter().map(|part| part.listing().clone()).collect(),
            priors: registry.priors().map(|(names, prior)| (names.clone(), prior.into())).collect(),
        })?;
    }

    fn make(plugin: *const c_void, index: usize, setup: *const BkSetup, out: *mut BkObject) {
        let (registry, setup) = ((*plugin.cast::<Entry>()).registry()?, BkSetup::read(setup));
        let part = registry.parts().nth(index).ok_or("there is no such part")?;
        let options = &setup.options(part.listing());
        let (seat, seed) = (Seat(setup.seat), Seed(setup.seed));
        *out = match part {
            AnyPart::Game(part) => game::export(part.make(options, &())?),
            AnyPart::Extractor(part) => {
                let setup = ExtractorSetup::new(setup.ruleset()?, seat, Seat(setup.subject));
                profiling::export_extractor(part.make(options, &setup)?)
            }
            AnyPart::Profiler(part) => {
                let schema: Arc<Schema> = Arc::new(serde_json::from_slice(setup.schema.get())?);
                let prior = (!setup.prior.data.is_null()).then(|| setup.prior.get().into());
                let profiler = part.make(options, &ProfilerSetup::new(schema.clone(), prior))?;
                profiling::export_profiler(profiler, schema)
            }
            AnyPart::Agent(part) => {
                let mut seated = AgentSetup::new(setup.ruleset()?, seat, seed);
                (seated.met, seated.thread) = (setup.met, [setup.thread, setup.threads]);
                seated.results = abi::slice(setup.results, setup.result_count).into();
                if !setup.inner.table.is_null() {
                    let inner = Foreign::new("agent", setup.inner, false)?;
                    seated.inner = Some(lending::agents::borrow(&seated.game, inner)?.into());
                }
                agent::export(part.make(options, &seated)?)
            }
            AnyPart::Transport(part) => transport::export(part.make(options, &seed)?),
            _ => Err(format!("a plugin cannot hold a {}", part.kind()))?,
        };
    }

    fn train(
        plugin: *const c_void, index: usize, setup: *const BkSetup, training: BkObject,
        weights: BkSink,
    ) {
        let (registry, setup) = ((*plugin.cast::<Entry>()).registry()?, BkSetup::read(setup));
        let trainer = registry.trainers().get(index).ok_or("there is no such trainer")?;
        let game = setup.ruleset()?;
        let training = lending::training::borrow(&game, training)?;
        weights.put(&trainer.make(&setup.options(trainer.listing()), &(game, training))?);
    }

    fn sources(plugin: *const c_void, index: usize, setup: *const BkSetup, json: BkSink) {
        let registry = (*plugin.cast::<Entry>()).registry()?;
        let Some(AnyPart::Agent(part)) = registry.parts().nth(index) else { return Err(Stop::Nothing) };
        json.put_json(&part.sources(&BkSetup::read(setup).options(part.listing())))?;
    }
}
