//! What people see and type. A game that has none of it gets [plain] buttons.

use crate::game::adapter::{Erased, TypedView};
use crate::game::{Perspective, plain};
use crate::scene::{Answer, Pick, Scene};
use crate::{Action, Game, Mover, Seat, Wire};

/// How a finished game is shown.
pub trait RulesPresentation {
    /// The position after a legal history, from `seat`'s side, with as much shown as the game can.
    fn reveal(&self, history: &[(Mover, Action)], seat: Seat) -> Scene;

    /// The [`Scene::reminder`] that [`Self::reveal`] gives after each of these numbers of steps,
    /// which rise.
    fn reminders(&self, history: &[(Mover, Action)], seat: Seat, steps: &[usize]) -> Vec<String> {
        steps.iter().map(|&taken| self.reveal(&history[..taken], seat).reminder).collect()
    }
}

/// How a seat is shown its game, and how it enters actions.
pub trait ViewPresentation {
    /// Puts in words a percept that has not been observed yet.
    fn narrate(&self, percept: &[u8]) -> Option<String>;
    /// Answers the picks that a person has made so far.
    fn scene(&self, draft: &[Pick]) -> Answer;
    /// Reads a typed action, or says why it cannot be played.
    fn interpret(&self, text: &str) -> Result<Action, String>;
}

impl<G: Game> RulesPresentation for Erased<G> {
    fn reveal(&self, history: &[(Mover, Action)], seat: Seat) -> Scene {
        self.revealed(history, seat, &[history.len()]).next().unwrap_or_default()
    }

    fn reminders(&self, history: &[(Mover, Action)], seat: Seat, steps: &[usize]) -> Vec<String> {
        self.revealed(history, seat, steps).map(|scene| scene.reminder).collect()
    }
}

impl<G: Game> ViewPresentation for TypedView<G> {
    fn narrate(&self, percept: &[u8]) -> Option<String> {
        let percept = G::Percept::decode(percept).ok()?;
        match self.shared.can.narrate {
            Some(narrate) => narrate(&self.shared.game, &self.view, &percept),
            None => Some(format!("{percept:?}")),
        }
    }

    fn scene(&self, draft: &[Pick]) -> Answer {
        match self.shared.can.scene {
            Some(scene) => scene(&self.shared.game, &self.view, draft),
            None => plain::scene(self.named_actions(), draft),
        }
    }

    fn interpret(&self, text: &str) -> Result<Action, String> {
        let text = text.trim();
        if let Some(interpret) = self.shared.can.interpret {
            return interpret(&self.shared.game, &self.view, text);
        }
        plain::interpret(&self.named_actions(), text)
    }
}

impl<G: Game> Erased<G> {
    /// The revealed scene after each of these numbers of steps, in one pass over the history.
    fn revealed(
        &self,
        history: &[(Mover, Action)],
        seat: Seat,
        steps: &[usize],
    ) -> impl Iterator<Item = Scene> {
        let game = &self.0.game;
        let (mut state, mut seen, mut done) = (game.start(), self.typed_view(seat), 0);
        steps.iter().map(move |&taken| {
            for &(by, action) in &history[std::mem::replace(&mut done, taken)..taken] {
                game.apply(&mut state, by, action, &mut |to, percept| {
                    if to == seat {
                        game.observe(&mut seen.view, &percept);
                    }
                });
            }
            match self.0.can.reveal {
                Some(reveal) => reveal(game, &state, &seen.view),
                None => seen.scene(&[]).into_scene().unwrap_or_default(),
            }
        })
    }
}

impl<G: Game> TypedView<G> {
    fn named_actions(&self) -> Vec<(Action, String)> {
        let mut actions = Vec::new();
        self.legal(&mut actions);
        let named = |action| {
            let mut name = String::new();
            self.shared.game.notation(self.seat.into(), action, &mut name);
            (action, name)
        };
        actions.into_iter().map(named).collect()
    }
}
