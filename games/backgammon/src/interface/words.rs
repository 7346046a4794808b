//! The game in sentences.

use bluffkit_core::Seat;
use bluffkit_core::text::counted;

use crate::board::Board;
use crate::event::{Event, KINDS, NAMES};
use crate::play::Play;
use crate::state::{Phase, WinReason, other};
use crate::terms::Terms;
use crate::{State, View};

fn who(seat: Seat, reader: Seat) -> &'static str {
    if seat == reader { "You" } else { NAMES[seat.index()] }
}

pub(super) fn narrate(terms: Terms, view: &View, event: Event) -> Option<String> {
    view.allows(terms, event).then_some(())?;
    let (before, reader, mut after) = (&view.state, view.seat, view.state);
    after.apply(terms, event);
    let [mover, doubled] = [before.mover, before.doubled()].map(|seat| who(seat, reader));
    let told = match event {
        Event::Dice(dice) if before.phase == Phase::Opening => {
            format!("{} won the opening roll, {}.", who(after.mover, reader), dice.sorted())
        }
        Event::Dice(dice) => format!("{mover} rolled {dice}."),
        Event::Play(Play::PASS) => format!("{mover} could not move."),
        Event::Play(play) => format!("{mover} played {}.", play.written(before.mover != reader)),
        Event::Roll => format!("{mover} did not double."),
        Event::Double => format!("{mover} doubled to {}.", 2 * before.cube),
        Event::Take => format!("{doubled} took."),
        Event::Drop => format!("{doubled} dropped."),
        Event::Beaver => format!("{doubled} beavered to {}.", 4 * before.stake()),
        Event::Concede { loser, multiple } => {
            format!("{} conceded {}.", who(loser, reader), KINDS[usize::from(multiple) - 1])
        }
    };
    Some(match after.phase {
        Phase::Opening => format!("{told} {}", result(terms, &after, reader)),
        _ => told,
    })
}

/// How the last game ended, and what that made of the match.
pub(super) fn result(terms: Terms, state: &State, reader: Seat) -> String {
    let Some(win) = state.last else { return String::new() };
    let how = match win.reason {
        WinReason::Dropped => " on a dropped double",
        WinReason::Conceded(_) => " by concession",
        WinReason::BorneOff(2) => " with a gammon",
        WinReason::BorneOff(3) => " with a backgammon",
        WinReason::BorneOff(_) => "",
    };
    let verb = if win.winner == reader { "win" } else { "lose" };
    let game = format!("You {verb} {}{how}", counted(win.points.into(), "point"));
    let [ours, enemy] = [reader, other(reader)].map(|seat| state.score[seat.index()]);
    match terms.length.filter(|_| state.phase == Phase::Over) {
        Some(_) => format!("{game}, and the match, {ours} to {enemy}."),
        None => game + ".",
    }
}

/// The score of a match, and who has the cube.
pub(super) fn stakes(terms: Terms, View { state, seat, .. }: &View) -> String {
    let ([ours, enemy], rival) =
        ([*seat, other(*seat)].map(|s| state.score[s.index()]), other(*seat));
    let score = terms
        .length
        .map(|length| format!("Match to {length}: you {ours}, {} {enemy}.", who(rival, *seat)));
    let cube = match state.owner {
        Some(owner) if owner == *seat => Some(format!("You have the cube, at {}.", state.cube)),
        Some(_) => Some(format!("{} has the cube, at {}.", who(rival, *seat), state.cube)),
        None => (state.is_crawford && terms.highest_cube > 1)
            .then(|| "Crawford game: no doubling.".into()),
    };
    // It is told until the seat has moved in the next game, since the board is set up again at once.
    let is_new = state.board_of(*seat).ours == Board::START.ours && state.phase != Phase::Over;
    let before = state
        .last
        .filter(|_| is_new)
        .map(|_| format!("Last game: {}", result(terms, state, *seat)));
    Vec::from_iter(before.into_iter().chain(score).chain(cube)).join(" ")
}
