//! The view and its moves as numbers, for learners. Seats are counted round the table from the viewer.

use bluffkit_core::game::{Encoder, Encoding, Layout, Numbering, ONE};
use bluffkit_core::{Action, Seat};

use crate::agents::odds;
use crate::dice::{FACES, Face};
use crate::moves::Move;
use crate::rules::LiarsDice;
use crate::view::View;

pub(crate) const BLOCKS: &[Encoder<LiarsDice>] = &[Encoder { layout, encode }];

/// `liar` is 0, `roll` is 1, and the bids follow from the lowest.
pub(crate) const NUMBERING: Numbering<LiarsDice> = Numbering {
    count: |game| (2 + game.seats * usize::from(game.dice) * FACES) as u32,
    number: |_, _, action| match action.into() {
        Move::Liar => 0,
        Move::Roll => 1,
        Move::Bid(bid) => 2 + bid.rank() as u32,
    },
};

/// For each seat: its dice, the count of its latest bid, that bid's face, and each face that it has bid on.
const PER_SEAT: usize = 2 + 2 * FACES;
/// A count's value, for each die. Thirty of them fit an entry.
const PER_DIE: i8 = ONE / 4;

const CHALLENGES: u16 = 0;
const DOUBT: u16 = 1;
const CHANCE: u16 = 2;
const HELD: u16 = 3;
const JUMP: u16 = 4;
const KEEPS_FACE: u16 = 5;
const FIRST_FACE: u16 = 6;

fn layout(game: &LiarsDice) -> Layout {
    let by_face = |words: &str| Face::ALL.map(|face| format!("{words} {face}s"));
    let mut inputs = Vec::from(by_face("own"));
    for seat in 0..game.seats {
        inputs.extend([format!("seat +{seat} dice"), format!("seat +{seat} latest count")]);
        inputs.extend(by_face(&format!("seat +{seat} latest bid on")));
        inputs.extend(by_face(&format!("seat +{seat} has bid on")));
    }
    let keys = [
        "challenges",
        "chance that the challenged bid is false",
        "chance that the bid is true",
        "own dice that count towards the bid",
        "dice above the least bid on that face",
        "keeps the standing face",
    ];
    let keys = keys.map(String::from).into_iter().chain(by_face("bids on")).collect();
    Layout::new("round", "the seat's dice, and everyone's bids in this round", inputs, keys)
}

fn encode(game: &LiarsDice, view: &View, actions: &[Action], out: &mut Encoding) {
    let (table, cup) = (&view.table, view.cup());
    let dice = |count: u8| count as i8 * PER_DIE;
    for face in Face::ALL {
        out.input(face.index() as u16, dice(cup.count(face, None)));
    }
    for offset in 0..game.seats {
        let seat = Seat(((view.seat.index() + offset) % game.seats) as u8);
        let mut input =
            |at: usize, value| out.input((FACES + offset * PER_SEAT + at) as u16, value);
        input(0, dice(table.dice_of(seat)));
        if let Some(bid) = table.latest_bid(seat) {
            input(1, dice(bid.count));
            input(2 + bid.face.index(), ONE);
        }
        for face in Face::ALL.into_iter().filter(|&face| table.backers(face).contains(seat)) {
            input(2 + FACES + face.index(), ONE);
        }
    }

    let chance = |bid| (odds::chance_for(view, bid) * f32::from(ONE)).round() as i8;
    let standing = table.standing.map(|(_, bid)| bid);
    for &action in actions {
        match action.into() {
            Move::Roll => {}
            Move::Liar => {
                out.key(CHALLENGES, ONE);
                out.key(DOUBT, ONE - standing.map_or(ONE, chance));
            }
            Move::Bid(bid) => {
                let keeps_face = standing.is_some_and(|standing| standing.face == bid.face);
                out.key(CHANCE, chance(bid));
                out.key(HELD, dice(cup.count(bid.face, table.wild)));
                out.key(JUMP, dice(bid.count.saturating_sub(table.least_count(bid.face))));
                out.key(KEEPS_FACE, ONE * i8::from(keeps_face));
                out.key(FIRST_FACE + bid.face.index() as u16, ONE);
            }
        }
        out.action(&[]);
    }
}
