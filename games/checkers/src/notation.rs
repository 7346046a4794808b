//! Reading a move, and saying why one cannot be played.

use bluffkit_core::text::excerpt;

use crate::board::Board;
use crate::moves::Move;
use crate::square::{Direction, Square};

/// The move that a text such as `11-15`, `15x22x31` or `c3-d4` stands for.
pub(crate) fn read(board: &Board, text: &str) -> Result<Move, String> {
    find(board, &path(text)?)
}

/// The squares that a move's text names. People mix up the separators, so any will do.
pub(crate) fn path(text: &str) -> Result<Vec<Square>, String> {
    let names = text.split(|c: char| c.is_whitespace() || "-–—xX×:".contains(c));
    let squares = names.filter(|name| !name.is_empty()).map(|name| {
        Square::named(name).ok_or_else(|| {
            format!("`{}` is not a dark square. Write a move like 11-15.", excerpt(name))
        })
    });
    squares.collect()
}

/// The one move among the [`candidates`].
pub(crate) fn find(board: &Board, path: &[Square]) -> Result<Move, String> {
    match candidates(board, path)[..] {
        _ if path.len() < 2 => Err("Give two squares or more, like 11-15.".into()),
        [] => Err(objection(board, path)),
        [only] => Ok(only),
        ref moves => Err(format!("That could be {}.", either(moves))),
    }
}

/// The moves that have the ends of `path` and pass its other squares in order.
pub(crate) fn candidates(board: &Board, path: &[Square]) -> Vec<Move> {
    let (&[from, .., to], moves) = (path, board.moves()) else { return Vec::new() };
    if let Some(&exact) = moves.iter().find(|play| play.path() == path) {
        return vec![exact];
    }
    let mut found: Vec<Move> = Vec::new();
    for &play in moves.iter() {
        let mut visited = play.path().into_iter();
        let fits = (play.from(), play.effect().0) == (from, to.bit())
            && path.iter().all(|&square| visited.any(|at| at == square));
        // A king may go round a ring of pieces either way.
        if fits && found.iter().all(|other| other.effect() != play.effect()) {
            found.push(play);
        }
    }
    found
}

/// Why no move is, or begins with, a path of one square or more.
pub(crate) fn objection(board: &Board, path: &[Square]) -> String {
    let (from, to, moves) = (path[0], path[path.len() - 1], board.moves());
    let longer = Vec::from_iter(moves.iter().copied().filter(|play| play.path().starts_with(path)));
    if !from.is_in(board.ours) {
        format!("{} has no piece on {from}.", board.turn.name())
    } else if !longer.is_empty() {
        format!("A jump must go on while it can: {}.", either(&longer))
    } else if board.jumpers() != 0 {
        format!("You must capture: {}.", either(&moves))
    } else if path.len() == 1 {
        format!("The piece on {from} is blocked.")
    } else if to.is_in(board.ours | board.enemy) {
        format!("Square {to} is taken.")
    } else if path.len() == 2 && Direction::ALL.iter().any(|way| to.is_in(way.of(from.bit()))) {
        "Only a king moves backwards.".into()
    } else {
        format!("The piece on {from} cannot reach {to}: it goes one square diagonally, or jumps.")
    }
}

pub(crate) fn either(moves: &[Move]) -> String {
    let more = if moves.len() > 4 { " or another" } else { "" };
    Vec::from_iter(moves.iter().take(4).map(Move::to_string)).join(" or ") + more
}
