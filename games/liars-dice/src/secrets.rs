//! The hidden dice: naming them, inventing them, and changing them for the leak check.

use bluffkit_core::game::{Guess, History};
use bluffkit_core::profiling::Label;
use bluffkit_core::{Action, Game, Mover, Rng, Seat, Seats};

use crate::dice::Face;
use crate::rules::LiarsDice;
use crate::state::{Phase, State};
use crate::view::View;

/// Any dice allow any bid, so the unseen ones are simply as guessed, or else rolled.
pub(crate) fn sample(game: &LiarsDice, view: &View, guess: &Guess, rng: &mut Rng) -> Option<State> {
    let View { seat, table, mut cups } = *view;
    if table.challenge.is_some() {
        let looking = Phase::Showing(Seats::from_iter([seat]));
        let phase = game.round_after(&table).map_or(Phase::Over, |_| looking);
        return Some(State { table, cups, phase });
    }
    for other in table.players().filter(|&other| other != seat) {
        let dice = usize::from(table.dice_of(other));
        let guessed = guess.of(other).filter(|labels| labels.len() == dice);
        let face = |die: usize| {
            let guessed = guessed.and_then(|labels| Face::try_from(labels[die].0).ok());
            guessed.unwrap_or_else(|| Face::roll(rng))
        };
        cups[other.index()] = (0..dice).map(face).collect();
    }
    view.has_rolled().then_some(State { table, cups, phase: Phase::Bidding })
}

pub(crate) fn knowledge(_: &LiarsDice, state: &State, seat: Seat, out: &mut Vec<u8>) {
    out.extend(state.cups[seat.index()].sorted().faces().iter().map(|face| face.pips()));
}

/// A seat's objects are its dice of this round.
pub(crate) fn labels(_: &LiarsDice, state: &State, owner: Seat, out: &mut Vec<Label>) {
    if state.has_rolled(owner) {
        out.extend(state.cups[owner.index()].faces().iter().map(|face| Label(face.index() as u8)));
    }
}

/// Rolls again the other seats' dice of the last round, unless they have been shown.
pub(crate) fn twin(
    game: &LiarsDice,
    history: &[(Mover, Action)],
    seat: Seat,
    rng: &mut Rng,
) -> Option<History> {
    let (mut state, mut unseen) = (game.start(), Vec::new());
    for (step, &(by, action)) in history.iter().enumerate() {
        match state.phase {
            Phase::Rolling(owner) if owner != seat => unseen.push(step),
            _ => {}
        }
        game.advance(&mut state, by, action);
        if state.table.challenge.is_some() {
            unseen.clear();
        }
    }
    let mut twin = history.to_vec();
    for &step in &unseen {
        twin[step].1 = Action(Face::roll(rng).index() as u64);
    }
    (!unseen.is_empty()).then_some(twin)
}
