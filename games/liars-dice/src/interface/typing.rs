//! Typed moves: `3x5`, `3 5`, `three 5s`, `3 fives`, `liar` and `roll`.

use bluffkit_core::Action;

use super::words::{dice, read_number, spell, spell_bid};
use crate::dice::Face;
use crate::moves::{Bid, Move};
use crate::rules::LiarsDice;
use crate::table::Table;
use crate::view::View;

pub(crate) fn interpret(_: &LiarsDice, view: &View, text: &str) -> Result<Action, String> {
    let made = match text.to_lowercase().trim_end_matches('!') {
        "liar" => Move::Liar,
        "roll" => Move::Roll,
        text => Move::Bid(read_bid(text).ok_or("Type a bid, such as 3x5 for three 5s, or liar.")?),
    };
    checked(&view.table, made)
}

fn read_bid(text: &str) -> Option<Bid> {
    // "six" has an x of its own.
    let (count, face) = text.split_once(' ').or_else(|| text.split_once(['x', '×']))?;
    let face = face.trim_start_matches([' ', 'x', '×']);
    let pips = read_number(if face == "sixes" { "six" } else { face.trim_end_matches('s') })?;
    let count = read_number(count).filter(|&count| count > 0)?;
    Some(Bid { count, face: Face::try_from(pips.checked_sub(1)?).ok()? })
}

/// The move's action, or the reason that it cannot be made.
pub(super) fn checked(table: &Table, made: Move) -> Result<Action, String> {
    Err(match (made, table.standing) {
        _ if table.allows(made) => return Ok(made.into()),
        _ if table.challenge.is_some() => "This round is over. Type roll for the next.".into(),
        (Move::Roll, _) => "The dice are rolled again only after a challenge.".into(),
        (Move::Liar, _) => "There is no bid to challenge yet.".into(),
        (Move::Bid(Bid { count, face }), Some((_, standing)))
            if count.max(table.least_count(face)) <= table.all_dice() =>
        {
            let least = spell(table.least_count(face), face);
            format!("To beat {}, bid at least {least}.", spell_bid(standing))
        }
        (Move::Bid(_), _) => format!("There are only {} on the table.", dice(table.all_dice())),
    })
}
