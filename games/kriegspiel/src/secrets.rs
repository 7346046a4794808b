//! The labels of the squares, and states that fit a view.

use bluffkit_core::game::Guess;
use bluffkit_core::profiling::Label;
use bluffkit_core::{Game, Mover, Rng, Seat};

use crate::belief_map::Sampler;
use crate::chess::{Role, Side, Square};
use crate::prompt::ASK;
use crate::umpire::Percept;
use crate::{Kriegspiel, State, View};

/// The names of the labels.
pub(crate) const LABELS: [&str; 4] = ["king", "pawn", "piece", "empty"];
/// While the enemy has made no more moves than this, few boards are possible, and a belief map would
/// offer others. So the game is played through again.
const RETRACED: usize = 3;
/// How much likelier a guessed label is made.
const OBEDIENCE: f32 = 30.0;

/// The label of a square with this man of its owner's on it.
pub(crate) fn label(content: Option<Role>) -> Label {
    Label(content.map_or(3, |role| (role as u8).min(2)))
}

impl View {
    /// Whether the enemy's last move can have been a hidden pawn's double step.
    pub(crate) fn enemy_may_have_leapt(&self, game: &Kriegspiel) -> bool {
        let last = self.told.iter().rev().find_map(|percept| match percept {
            Percept::Heard(said) => Some(said.capture.is_none() && said.seen == [None; 2]),
            _ => None,
        });
        game.hidden.has(Role::Pawn) && last.unwrap_or(game.start.0.passant != 0)
    }
}

impl Kriegspiel {
    /// A side's objects are the 64 squares, with ranks counted from its own end.
    pub(crate) fn labels(&self, state: &State, owner: Seat, out: &mut Vec<Label>) {
        let side = Side::of(owner);
        let content =
            |square: Square| state.board.man_at(square.seen_by(side)).filter(|m| m.0 == side);
        if !state.awaits_king() {
            out.extend(Square::all().map(|square| label(content(square).map(|(_, role)| role))));
        }
    }

    pub(crate) fn sample(&self, view: &View, guess: &Guess, rng: &mut Rng) -> Option<State> {
        view.has_turn().then_some(())?;
        if view.plies as usize <= 2 * RETRACED {
            return (0..16).find_map(|_| self.retrace(view, rng));
        }
        let (enemy, may_have_leapt) = (!view.side, view.enemy_may_have_leapt(self));
        let sampler = match guess.of(enemy.seat()) {
            None => Sampler::new(&view.belief_map, may_have_leapt),
            Some(labels) => {
                let is_guessed =
                    |at: Square, role| labels.get(at.seen_by(enemy).index()) == Some(&label(role));
                let tilted = view
                    .belief_map
                    .tilted(|at, role| if is_guessed(at, role) { OBEDIENCE } else { 1.0 });
                Sampler::new(&tilted, may_have_leapt)
            }
        };
        let (board, faults) = sampler.draw(&view.board, &view.prompt, rng);
        (faults == 0).then(|| State::new(board, view.prompt.clone(), view.plies, view.quiet))
    }

    /// Plays the view's game again, with random secrets that sound the same.
    fn retrace(&self, view: &View, rng: &mut Rng) -> Option<State> {
        let (mut state, mut actions) = (self.start(), Vec::new());
        for percept in &view.told {
            let by = self.turn(&state).mover()?;
            actions.clear();
            match *percept {
                Percept::Moved(play, _) | Percept::Refused(play) => actions.push(play.into()),
                Percept::Asked(_) => actions.push(ASK),
                _ => self.actions(&state, by, &mut actions),
            }
            rng.shuffle(&mut actions);
            state = actions
                .iter()
                .find_map(|&action| self.step_if(&state, by, action, view, percept))?;
        }
        Some(state)
    }

    fn step_if(
        &self,
        state: &State,
        by: Mover,
        action: bluffkit_core::Action,
        view: &View,
        percept: &Percept,
    ) -> Option<State> {
        let (mut next, mut sounds_alike) = (state.clone(), false);
        self.apply(&mut next, by, action, &mut |seat, told| {
            sounds_alike |= seat == view.side.seat() && told == *percept;
        });
        sounds_alike.then_some(next)
    }
}
