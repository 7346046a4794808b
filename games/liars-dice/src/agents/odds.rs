//! The chances of dice that nobody has seen.

use crate::dice::{FULL_CUP, Face};
use crate::moves::Bid;
use crate::table::{MOST_SEATS, Table};
use crate::view::View;

const MOST_DICE: usize = MOST_SEATS * FULL_CUP;

/// By the number of dice, and then by a count: the chance that at least so many of them match.
type Tails = [[f32; MOST_DICE + 2]; MOST_DICE + 1];

/// For a bid that one face of a die matches, and for one that two do.
static TAILS: [Tails; 2] = [tails(1.0 / 6.0), tails(2.0 / 6.0)];

const fn tails(matches: f32) -> Tails {
    let mut tails = [[0.0; MOST_DICE + 2]; MOST_DICE + 1];
    let mut dice = 0;
    while dice <= MOST_DICE {
        tails[dice][0] = 1.0;
        let mut count = 1;
        while count <= dice {
            let fewer = &tails[dice - 1];
            tails[dice][count] = matches * fewer[count - 1] + (1.0 - matches) * fewer[count];
            count += 1;
        }
        dice += 1;
    }
    tails
}

/// How many of a die's faces count towards a bid on this one.
pub(crate) fn matching_faces(table: &Table, face: Face) -> u8 {
    1 + u8::from(table.wild.is_some_and(|wild| wild != face))
}

/// The chance that at least `count` of so many fair dice count towards a bid on a face.
pub(crate) fn at_least(table: &Table, face: Face, count: u8, dice: u8) -> f32 {
    let tails = &TAILS[usize::from(matching_faces(table, face)) - 1];
    tails[usize::from(dice)].get(usize::from(count)).copied().unwrap_or(0.0)
}

/// The chance that a bid is true, going by a seat's own dice alone.
pub(crate) fn chance_for(view: &View, bid: Bid) -> f32 {
    let (table, cup) = (&view.table, view.cup());
    let needed = bid.count.saturating_sub(cup.count(bid.face, table.wild));
    at_least(table, bid.face, needed, table.all_dice() - cup.len())
}
