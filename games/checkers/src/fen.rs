//! Positions as PDN writes them: `B:W21,22,K3:B1-12` has Black to move, and a white king on 3.

use bluffkit_core::text::excerpt;

use crate::board::{Board, Side};
use crate::square::{Square, squares};

pub(crate) fn read(text: &str) -> Result<Board, String> {
    let text = text.replace(char::is_whitespace, "").to_ascii_uppercase();
    // Red stands for whichever colour the position does not name.
    let text = text.replace('R', if text.contains(":B") { "W" } else { "B" });
    let side =
        |field: &str| Side::BOTH.into_iter().find(|side| field.starts_with(&side.name()[..1]));
    let mut fields = text.trim_end_matches('.').split(':');
    let turn = fields.next().filter(|field| field.len() == 1).and_then(side);
    let turn = turn.ok_or("it must begin with the side to move, as in B:W21,22,K3:B1-12")?;
    let (mut pieces, mut kings) = ([0; 2], 0);
    // Some programs add the plies since a capture, and the move's number.
    for field in fields.filter(|field| !field.starts_with(['H', 'F'])) {
        let side = side(field).ok_or(format!("`{}` must begin with B or W", excerpt(field)))?;
        for entry in field[1..].split(',').filter(|entry| !entry.is_empty()) {
            let range = entry.trim_start_matches('K');
            let (first, last) = range.split_once('-').unwrap_or((range, range));
            let ends = Square::named(first).zip(Square::named(last));
            let (first, last) = ends
                .filter(|(first, last)| first.0 <= last.0)
                .ok_or(format!("`{}` is no square from 1 to 32, or run of them", excerpt(entry)))?;
            for square in (first.0..=last.0).map(Square) {
                if square.is_in(pieces[0] | pieces[1]) {
                    return Err(format!("square {square} is given twice"));
                } else if entry.starts_with('K') {
                    kings |= square.bit();
                } else if square.is_in(side.goal()) {
                    return Err(format!("a man on {square} would be crowned; write K{square}"));
                }
                pieces[side as usize] |= square.bit();
            }
        }
    }
    let board = Board { ours: pieces[turn as usize], enemy: pieces[!turn as usize], kings, turn };
    match board.enemy == 0 || board.is_stuck() {
        true => Err("the game is over there already".into()),
        false => Ok(board),
    }
}

pub(crate) fn write(board: &Board) -> String {
    let entry = |at: Square| format!("{}{at}", if at.is_in(board.kings) { "K" } else { "" });
    let list = |side| Vec::from_iter(squares(board.side(side)).map(entry)).join(",");
    format!("{}:W{}:B{}", &board.turn.name()[..1], list(Side::White), list(Side::Black))
}
