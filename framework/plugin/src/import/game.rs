//! A game's table as [`Rules`].

use std::sync::Arc;

use bluffkit_core::game::{Aids, Capability, History, Info, Perspective, Rules, Transcript, World};
use bluffkit_core::profiling::Label;
use bluffkit_core::scene::Scene;
use bluffkit_core::text::Fault;
use bluffkit_core::{Action, Mover, Rng, Seat};

use super::view::ForeignView;
use super::world::ForeignWorld;
use super::{Foreign, lend, must, sink, table, text, wrapped_sink};
use crate::abi::{self, BkBytes, BkGame, BkObject};
use crate::flat;

table!(BkGame: info, notation, start, fork, drop_world, turn, actions, apply, payoff, view, drop_view, observe, legal);

pub(super) struct Shared {
    pub(super) game: Foreign<BkGame>,
    pub(super) info: Info,
}

struct ForeignRules(Arc<Shared>);

pub(super) fn import(game: Foreign<BkGame>) -> Arc<dyn Rules> {
    let mut json = Vec::new();
    must!(game, info(game.object, sink(&mut json)));
    Arc::new(ForeignRules(Arc::new(Shared { info: game.parse("info", &json), game })))
}

/// A game that the host has lent.
///
/// # Safety
/// The object must have a game's table, and outlive the result.
pub(crate) unsafe fn borrow(name: &str, game: BkObject) -> Result<Arc<dyn Rules>, String> {
    // SAFETY: the caller's promise.
    Ok(import(unsafe { Foreign::new(name, game, false) }?))
}

impl Shared {
    pub(super) fn name(&self, by: Mover, action: Action) -> String {
        let mut name = Vec::new();
        must!(self.game, notation(self.game.object, abi::mover(by), action.0, sink(&mut name)));
        text(name)
    }
}

impl Rules for ForeignRules {
    fn info(&self) -> &Info {
        &self.0.info
    }

    fn can(&self, capability: Capability) -> bool {
        let table = &self.0.game.table;
        match capability {
            Capability::Sample => table.simulator.is_some(),
            Capability::Knowledge => table.knowledge.is_some(),
            Capability::Labels => table.labels.is_some(),
            Capability::Relabel => table.relabel.is_some(),
            Capability::Twin => table.twin.is_some(),
            Capability::Import => table.import.is_some(),
            Capability::Sealed => {
                table.labels.and(table.arrange).and(table.shown).and(table.disguise).is_some()
            }
            _ => false,
        }
    }

    fn aids(&self) -> Aids {
        let (game, mut json) = (&self.0.game, Vec::new());
        if game.table.aids.is_none() {
            return Aids::default();
        }
        must!(game, aids(game.object, sink(&mut json)));
        game.parse("aids", &json)
    }

    fn start(&self) -> Box<dyn World> {
        Box::new(ForeignWorld::start(&self.0))
    }

    fn view(&self, seat: Seat) -> Box<dyn Perspective> {
        Box::new(ForeignView::new(&self.0, seat))
    }

    fn notation(&self, by: Mover, action: Action, out: &mut String) {
        out.push_str(&self.0.name(by, action));
    }

    fn twin(&self, history: &[(Mover, Action)], seat: Seat, rng: &mut Rng) -> Option<History> {
        let (game, steps, mut twin) = (&self.0.game, flat::steps(history), Vec::new());
        game.table.twin?;
        lend(rng, |rng| {
            must!(
                game,
                twin(game.object, steps.as_ptr(), steps.len(), seat.0, rng, sink(&mut twin))
            )
        })
        .then(|| flat::history(&twin))
    }

    fn reveal(&self, history: &[(Mover, Action)], seat: Seat) -> Scene {
        let (game, steps, mut json) = (&self.0.game, flat::steps(history), Vec::new());
        if game.table.reveal.is_some() {
            must!(game, reveal(game.object, steps.as_ptr(), steps.len(), seat.0, sink(&mut json)));
            return game.parse("scene", &json);
        }
        let (mut world, mut view) = (self.start(), self.view(seat));
        for &(by, action) in history {
            world.apply(by, action, &mut |to, percept| {
                if to == seat {
                    view.observe(percept).unwrap_or_else(|error| game.fail(error.to_string()));
                }
            });
        }
        view.scene(&[]).into_scene().unwrap_or_default()
    }

    fn import(&self, file: &str) -> Vec<Result<Transcript, Fault>> {
        let (game, mut json) = (&self.0.game, Vec::new());
        if game.table.import.is_none() {
            return Vec::new();
        }
        must!(game, import(game.object, BkBytes::of(file.as_bytes()), sink(&mut json)));
        game.parse("import", &json)
    }

    fn export_format(&self) -> Option<String> {
        let (game, mut name) = (&self.0.game, Vec::new());
        game.table.export_game.and(game.table.export_format)?;
        must!(game, export_format(game.object, sink(&mut name))).then(|| text(name))
    }

    fn export(&self, transcript: &Transcript) -> Option<String> {
        let (game, mut written) = (&self.0.game, Vec::new());
        game.table.export_game?;
        let json = serde_json::to_vec(transcript).ok()?;
        must!(game, export_game(game.object, BkBytes::of(&json), sink(&mut written)))
            .then(|| text(written))
    }

    fn arrange(&self, owner: Seat, labels: &[Label]) -> Option<Vec<Action>> {
        let (game, mut actions) = (&self.0.game, Vec::new());
        game.table.arrange?;
        let labels = BkBytes::of(flat::label_bytes(labels));
        must!(game, arrange(game.object, owner.0, labels, wrapped_sink::<u64, _>(&mut actions)))
            .then_some(actions)
    }
}
