//! Telling a game of some other draughts from an English one with a wrong move. Many files have no
//! `GameType`, so the moves have to show it.

use std::iter::successors;

use bluffkit_core::text::{Fault, excerpt};
use bluffkit_pgn::{Item, Sheet};

use super::GAME_TYPE;
use crate::board::{Board, Side};
use crate::notation;
use crate::square::{Direction, Square};

const FOREIGN: &str = "this is not English draughts, the only kind that can be read";

/// Refuses a game whose tags say that it is of another kind.
pub(super) fn check_tags(sheet: &Sheet) -> Result<(), Fault> {
    let kind = sheet.tag("GameType").and_then(|value| value.split(',').next());
    if kind.is_some_and(|kind| kind.trim() != GAME_TYPE) {
        return Err(sheet.wrong("GameType", &format!("{FOREIGN}; its type is {GAME_TYPE}")));
    }
    match sheet.tag("FEN").and_then(|fen| {
        fen.split(':').filter(|f| !f.starts_with(['H', 'F'])).find_map(outer_square)
    }) {
        Some(square) => Err(sheet.wrong("FEN", &on_a_larger_board(square))),
        None => Ok(()),
    }
}

/// Why a word that is no move on this board shows another kind of draughts, if it does.
pub(super) fn diagnose(sheet: &Sheet, board: &Board, word: &str) -> Option<String> {
    let mut outer = sheet.items.iter().filter_map(|(_, item)| match item {
        Item::Word(word) => outer_square(word),
        _ => None,
    });
    // One such square in the middle of a game is a slip of the finger.
    let is_opening = *board == Board::START;
    if let Some(square) = outer.next().filter(|_| is_opening || outer.next().is_some()) {
        return Some(on_a_larger_board(square));
    }
    let &[from, to, ..] = notation::path(word).ok()?.as_slice() else { return None };
    let sign = if is_opening && from.is_in(board.side(Side::White)) {
        "White moves first, as in Russian, Brazilian or Italian draughts"
    } else {
        foreign_move(board, from, to)?
    };
    Some(format!("in `{}` {sign}: {FOREIGN}", excerpt(word)))
}

fn on_a_larger_board(square: u8) -> String {
    format!("square {square} is on a larger board, as in international draughts: {FOREIGN}")
}

/// The first square in a text that only boards of ten or twelve rows have.
fn outer_square(text: &str) -> Option<u8> {
    let mut numbers = text.split(|c: char| !c.is_ascii_digit()).filter_map(|n| n.parse().ok());
    numbers.find(|number| (33..=72).contains(number))
}

/// What is foreign about a leg that most other kinds of draughts allow.
fn foreign_move(board: &Board, from: Square, to: Square) -> Option<&'static str> {
    if !from.is_in(board.ours) || to.is_in(board.ours | board.enemy) {
        return None;
    }
    let passed = Direction::ALL.iter().find_map(|way| {
        let mut ray = successors(Some(way.of(from.bit())), |&at| (at != 0).then(|| way.of(at)));
        let passed = ray.clone().take_while(|&at| at != to.bit()).fold(0, |set, at| set | at);
        ray.any(|at| at == to.bit()).then_some(passed)
    })?;
    let (length, taken) = (passed.count_ones(), (passed & board.enemy).count_ones());
    let is_backward = (to.row() < from.row()) == (board.turn == Side::Black);
    match from.is_in(board.kings) {
        _ if passed & board.ours != 0 => None,
        true if length > taken && taken <= 1 => Some("a king flies, as in pool checkers"),
        false if (length, taken) == (1, 1) && is_backward => {
            Some("a man captures backwards, as in pool checkers")
        }
        _ => None,
    }
}
