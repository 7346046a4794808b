//! One entry of a plugin's manifest, as a part that the registry can make.

use std::sync::Arc;

use bluffkit_core::parts::{
    AgentPart, AnyPart, ExtractorPart, Kind, Listing, Options, Part, ProfilerPart, Sources,
    TrainerPart, TransportPart,
};
use bluffkit_core::{Broken, PartError, Ruleset};

use super::agent::ForeignAgent;
use super::profiling::{ForeignExtractor, ForeignProfiler};
use super::{Foreign, Table, call, game, must, sink};
use crate::abi::{BkBytes, BkObject, BkParts, BkSetup, BkTransport};
use crate::{export, flat, lending};

#[derive(Clone)]
pub(super) struct Maker {
    pub(super) parts: Arc<Foreign<BkParts>>,
    /// Its place in the manifest's `parts`, or in its `trainers`.
    pub(super) index: usize,
}

/// The host's objects that a plugin is using. Dropping this frees them.
#[derive(Default)]
struct Loans(Vec<BkObject>);

// SAFETY: as for `Foreign`.
unsafe impl Send for Loans {}
// SAFETY: as for `Foreign`.
unsafe impl Sync for Loans {}

impl Loans {
    fn lend(&mut self, object: BkObject) -> BkObject {
        self.0.push(object);
        object
    }
}

impl Drop for Loans {
    fn drop(&mut self) {
        for BkObject { object, table } in self.0.drain(..) {
            // SAFETY: this crate made each with its table, and the borrower is gone.
            unsafe { (*table).drop.into_iter().for_each(|drop| drop(object)) }
        }
    }
}

impl Maker {
    pub(super) fn part(self, kind: Kind, mut listing: Listing) -> Result<AnyPart, PartError> {
        Ok(match kind {
            Kind::Game => AnyPart::Game(Part::listed(listing, move |options, ()| {
                with_setup(options, None, |setup, loans| {
                    self.make(options, &setup, loans).map(game::import)
                })
            })),
            Kind::Extractor => AnyPart::Extractor(self.extractor(listing)),
            Kind::Profiler => AnyPart::Profiler(self.profiler(listing)),
            Kind::Agent => {
                // A library's static memory lasts from game to game.
                listing.keeps_state.get_or_insert(true);
                AnyPart::Agent(self.agent(listing))
            }
            Kind::Transport => AnyPart::Transport(self.transport(listing)),
            _ => return Err(PartError::Other(format!("a plugin cannot hold a {kind}"))),
        })
    }

    fn extractor(self, listing: Listing) -> ExtractorPart {
        ExtractorPart::listed(listing, move |options, given| {
            with_setup(options, Some(&given.game), |mut setup, loans| {
                (setup.seat, setup.subject) = (given.observer.0, given.subject.0);
                Ok(Box::new(ForeignExtractor::new(self.make(options, &setup, loans)?)) as _)
            })
        })
    }

    fn profiler(self, listing: Listing) -> ProfilerPart {
        ProfilerPart::listed(listing, move |options, given| {
            let schema = serde_json::to_vec(&*given.schema).unwrap_or_default();
            with_setup(options, None, |mut setup, loans| {
                setup.schema = BkBytes::of(&schema);
                setup.prior = given.prior.as_deref().map_or(BkBytes::NONE, BkBytes::of);
                let profiler = self.make(options, &setup, loans)?;
                Ok(Box::new(ForeignProfiler::new(profiler, given.schema.clone())) as _)
            })
        })
    }

    fn agent(self, listing: Listing) -> AgentPart {
        let reader = self.clone();
        let part = AgentPart::listed(listing, move |options, given| {
            with_setup(options, Some(&given.game), |mut setup, mut loans| {
                (setup.seat, setup.seed, setup.met) = (given.seat.0, given.seed.0, given.met);
                (setup.results, setup.result_count) = (given.results.as_ptr(), given.results.len());
                [setup.thread, setup.threads] = given.thread;
                if let Some(inner) = &given.inner {
                    setup.inner = loans.lend(lending::agents::lend_inner(inner));
                }
                let agent = self.make(options, &setup, loans)?;
                Ok(Box::new(ForeignAgent { agent, view: given.game.view(given.seat) }) as _)
            })
        });
        part.with_sources(move |options| reader.sources(options))
    }

    fn sources(&self, options: &Options) -> Sources {
        let (parts, flat, mut json) = (&self.parts, flat::flat_options(options), Vec::new());
        let setup =
            BkSetup { options: flat.as_ptr(), option_count: flat.len(), ..BkSetup::empty() };
        let has_any = parts.table.sources.is_some()
            && must!(parts, sources(parts.object, self.index, &raw const setup, sink(&mut json)));
        if has_any { parts.parse("sources", &json) } else { Sources::default() }
    }

    fn transport(self, listing: Listing) -> TransportPart {
        TransportPart::listed(listing, move |options, seed| {
            with_setup(options, None, |mut setup, loans| {
                setup.seed = seed.0;
                Ok(Box::new(self.make::<BkTransport>(options, &setup, loans)?) as _)
            })
        })
    }

    pub(super) fn trainer(self, listing: Listing) -> TrainerPart {
        TrainerPart::listed(listing, move |options, (game, training)| {
            with_setup(options, Some(game), |setup, mut loans| {
                let (parts, mut weights) = (&self.parts, Vec::new());
                let training = loans.lend(lending::training::lend(training));
                call!(
                    parts,
                    train(parts.object, self.index, &raw const setup, training, sink(&mut weights))
                )?;
                Ok(weights)
            })
        })
    }

    /// Has the plugin make its object, which keeps the loans for as long as it lives.
    fn make<T: Table>(
        &self,
        options: &Options,
        setup: &BkSetup,
        loans: Loans,
    ) -> Result<Foreign<T>, String> {
        let mut made = BkObject::NONE;
        call!(self.parts, make(self.parts.object, self.index, setup, &raw mut made))?;
        // SAFETY: the manifest gave this kind for the part.
        let mut made = unsafe { Foreign::new(options.spec().name(), made, true) }?;
        made.loan = Some(Box::new(loans));
        Ok(made)
    }
}

/// Calls the plugin with a setup of these options and this game, and blames the part for any failure.
fn with_setup<Made>(
    options: &Options,
    game: Option<&Ruleset>,
    call: impl FnOnce(BkSetup, Loans) -> Result<Made, String>,
) -> Result<Made, PartError> {
    let (mut setup, mut loans) = (BkSetup::empty(), Loans::default());
    let part_options = flat::flat_options(options);
    let game_options = game.map(|game| flat::flat_options(game.options())).unwrap_or_default();
    (setup.options, setup.option_count) = (part_options.as_ptr(), part_options.len());
    (setup.game_options, setup.game_option_count) = (game_options.as_ptr(), game_options.len());
    if let Some(game) = game {
        setup.game = loans.lend(export::game::export(game.rules()));
        setup.game_name = BkBytes::of(game.id().as_bytes());
    }
    let made = Broken::catch(|| call(setup, loans)).map_err(|broken| broken.cause).flatten();
    made.map_err(|cause| match cause.contains(&format!("`{}`", options.spec().name())) {
        true => PartError::Other(cause),
        false => options.unfit(cause),
    })
}
