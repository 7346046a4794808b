//! A whole registry behind a plugin's table.

use std::ffi::c_void;
use std::sync::{Arc, Once, OnceLock};

use bluffkit_core::parts::{AgentSetup, AnyPart, ExtractorSetup, ProfilerSetup, Register};
use bluffkit_core::profiling::Schema;
use bluffkit_core::{PartError, Registry, Ruleset, Seat, Seed};

use super::{PLACE, agent, calls, error, game, profiling, transport};
use crate::abi::{self, BK_ABI_VERSION, BkBase, BkObject, BkParts, BkPlugin, BkSetup, BkSink};
use crate::manifest::{self, Manifest};
use crate::{flat, import};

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

calls! {
    fn manifest(own: *const c_void, json: BkSink) {
        let registry = (*own.cast::<Entry>()).registry()?;
        let entry = |p: AnyPart| manifest::Entry { kind: p.kind(), listing: p.listing().clone() };
        json.put_json(&Manifest {
            parts: registry.parts().map(entry).collect(),
            priors: registry.priors().map(|(names, prior)| (names.clone(), prior.into())).collect(),
        })?;
    }

    fn make(own: *const c_void, index: usize, setup: *const BkSetup, out: *mut BkObject) {
        let (registry, setup) = ((*own.cast::<Entry>()).registry()?, &*setup);
        let part = registry.parts().nth(index).ok_or("there is no such part")?;
        let options = abi::slice(setup.options, setup.option_count);
        let options = &flat::options(&part.listing().name, options);
        let (seat, seed) = (Seat(setup.seat), Seed(setup.seed));
        let ruleset = || {
            let name = setup.game_name.text();
            let options = abi::slice(setup.game_options, setup.game_option_count);
            let rules = import::game::borrow(&name, setup.game)?;
            Ok::<_, String>(Ruleset::new(flat::options(&name, options), rules))
        };
        *out = match part {
            AnyPart::Game(part) => game::export(part.make(options, &())?),
            AnyPart::Extractor(part) => {
                let setup = ExtractorSetup::new(ruleset()?, seat, Seat(setup.subject));
                profiling::export_extractor(part.make(options, &setup)?)
            }
            AnyPart::Profiler(part) => {
                let schema: Arc<Schema> = Arc::new(serde_json::from_slice(setup.schema.get())?);
                let prior = (!setup.prior.data.is_null()).then(|| setup.prior.get().into());
                let profiler = part.make(options, &ProfilerSetup::new(schema.clone(), prior))?;
                profiling::export_profiler(profiler, schema)
            }
            AnyPart::Agent(part) => {
                let mut own = AgentSetup::new(ruleset()?, seat, seed);
                (own.met, own.thread) = (setup.met, [setup.thread, setup.threads]);
                own.results = abi::slice(setup.results, setup.result_count).into();
                agent::export(part.make(options, &own)?)
            }
            AnyPart::Transport(part) => transport::export(part.make(options, &seed)?),
            _ => Err(format!("a plugin cannot hold a {}", part.kind()))?,
        };
    }
}
