//! GNU Backgammon's position ID: 80 bits in base 64.
//!
//! For the side that is not on roll and then the other, each point from its 1 to its bar has a set bit
//! for each checker and then a clear one. Each byte's lowest bit comes first.

use base64::Engine;
use base64::engine::GeneralPurpose;
use base64::engine::general_purpose::NO_PAD;

use crate::board::{Board, CHECKERS, HOME, Side, mirrored, points};
use crate::point::{BAR, OFF};

const BASE64: GeneralPurpose = GeneralPurpose::new(&base64::alphabet::STANDARD, NO_PAD);
const LENGTH: usize = 14;
const OVERRUN: &str = "it goes on after its last checker";

/// The board, from the side on roll.
pub(crate) fn read(text: &str) -> Result<Board, String> {
    let text = text.trim().trim_end_matches('=');
    if text.contains(':') {
        return Err("give the position ID alone, without the match ID after the colon".into());
    }
    if let Some(letter) =
        text.chars().find(|&letter| !letter.is_ascii_alphanumeric() && !"+/".contains(letter))
    {
        return Err(format!("an ID has only letters, digits, + and /, not `{letter}`"));
    } else if text.len() != LENGTH {
        return Err(format!("an ID has {LENGTH} characters, and this has {}", text.len()));
    }
    let mut bytes = [0; 16];
    BASE64.decode_slice(text, &mut bytes).map_err(|_| OVERRUN)?;
    let mut bits = u128::from_le_bytes(bytes);
    let mut side = |name| {
        let mut side = Side::EMPTY;
        for point in 1..=BAR {
            let count = bits.trailing_ones();
            if count > side.count(OFF).into() {
                return Err(format!("the side {name} has more than {CHECKERS} checkers"));
            }
            (0..count).for_each(|_| side.shift(OFF, point));
            bits >>= count + 1;
        }
        Ok(side)
    };
    let board = Board { enemy: side("that is not on roll")?, ours: side("on roll")? };
    match bits {
        0 => playable(board),
        _ => Err(OVERRUN.into()),
    }
}

/// A board that a file gave, unless no game could go on from it.
pub(crate) fn playable(board: Board) -> Result<Board, String> {
    let is_shut_out = |board: Board| board.ours.rear() == BAR && board.enemy.made & HOME == HOME;
    match points(board.ours.held & mirrored(board.enemy.held)).next() {
        _ if board.ours.held == 0 => Err("the side on roll has no checker left".into()),
        _ if board.enemy.held == 0 => {
            Err("the side that is not on roll has no checker left".into())
        }
        Some(point) => Err(format!("both sides have checkers on point {point}")),
        None if is_shut_out(board) && is_shut_out(board.turned()) => {
            Err("both sides are on the bar against closed boards, so neither can ever move".into())
        }
        None => Ok(board),
    }
}
