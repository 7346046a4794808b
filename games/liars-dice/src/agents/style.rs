//! Rules of thumb for the seat to act: a weight for each call, from its own dice and the bids so far.
//!
//! ```text
//! bid:  chance(bid) ^ sharpness × honesty ^ held × JUMP ^ |count - usual count|
//! liar: suspicion × (1 - chance(standing bid)) ^ sharpness
//! ```
//!
//! `held` is how many of the seat's own dice count towards the bid. A bid's chance allows for the
//! other seats that have bid on its face, who probably hold some.

use std::ops::RangeInclusive;

use arrayvec::ArrayVec;

use super::odds;
use crate::dice::{Cup, FACES, Face};
use crate::moves::{Bid, Move};
use crate::table::Table;

/// What each die away from the usual count does to a bid's weight.
const JUMP: f32 = 0.2;
/// How far above the usual count a bid is considered.
const FURTHEST_JUMP: u8 = 2;
/// Added to every chance, so that a seat with only hopeless calls still has weights.
const HOPE: f32 = 0.02;

/// The calls that a style considers, with their weights. A challenge, if there is one, is the first.
pub(crate) type Weights = ArrayVec<(Move, f32), { 1 + FACES * (1 + FURTHEST_JUMP as usize) }>;

/// What a sensible player would do on its turn, with these dice.
pub(crate) fn rule_of_thumb(table: &Table, cup: Cup) -> Weights {
    match table.challenge {
        Some(_) => Weights::from_iter([(Move::Roll, 1.0)]),
        None => Style::SOUND.weights(table, &cup.counts(table.wild)),
    }
}

/// One way to bid.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    sharpness: u8,
    honesty: f32,
    suspicion: f32,
    /// How far another seat's bid is taken to show its dice, from 0 to 1.
    trust: f32,
    /// Whether it skips the bids that are far below what it expects.
    is_brisk: bool,
}

impl Style {
    pub(crate) const SOUND: Style =
        Style { sharpness: 5, honesty: 1.2, suspicion: 1.0, trust: 0.8, is_brisk: true };

    /// The ways in which a stranger may play, each with its share of strangers.
    pub(crate) const POPULATION: [(Style, f32); 6] = [
        (Style::SOUND, 0.3),
        // Bids as little as it can, on what it holds, and goes by its own dice alone.
        (Style { sharpness: 8, honesty: 3.0, suspicion: 0.5, trust: 0.0, is_brisk: false }, 0.15),
        // Believes what it hears.
        (Style { honesty: 2.0, suspicion: 0.3, trust: 1.0, ..Style::SOUND }, 0.1),
        // Believes nothing.
        (Style { suspicion: 4.0, trust: 0.2, ..Style::SOUND }, 0.2),
        // Bluffs on faces that it lacks.
        (Style { sharpness: 3, honesty: 0.6, ..Style::SOUND }, 0.2),
        // Hardly looks at its dice.
        (Style { sharpness: 1, honesty: 1.0, is_brisk: false, ..Style::SOUND }, 0.05),
    ];

    /// `held` is how many of the seat's dice count towards each face.
    pub(crate) fn weights(&self, table: &Table, held: &[u8; FACES]) -> Weights {
        let mut weights = Weights::new();
        if let Some((_, bid)) = table.standing {
            weights
                .push((Move::Liar, self.outlook(table, bid.face, held[bid.face.index()]).liar()));
        }
        for face in Face::ALL {
            let outlook = self.outlook(table, face, held[face.index()]);
            for count in outlook.counts() {
                weights.push((Move::Bid(Bid { count, face }), outlook.bid(count)));
            }
        }
        weights
    }

    pub(crate) fn outlook<'a>(&'a self, table: &'a Table, face: Face, held: u8) -> Outlook<'a> {
        let unseen = table.all_dice() - table.dice_of(table.to_act);
        let backers = table.backers(face).filter(|&seat| seat != table.to_act);
        // The face that a seat holds most of is about this many dice above the mean.
        let surplus: f32 = backers.map(|seat| 0.35 + 0.1 * f32::from(table.dice_of(seat))).sum();
        let expected = held + unseen * odds::matching_faces(table, face) / FACES as u8;
        let safe = if self.is_brisk { expected.saturating_sub(1 + unseen / 12) } else { 0 };
        let usual = table.least_count(face).max(safe);
        Outlook { style: self, table, face, held, unseen, credit: self.trust * surplus, usual }
    }
}

/// How one face looks to the seat to act.
pub(crate) struct Outlook<'a> {
    style: &'a Style,
    table: &'a Table,
    face: Face,
    held: u8,
    unseen: u8,
    /// How many more dice than usual the others' bids suggest.
    credit: f32,
    /// The count that it would most readily bid.
    usual: u8,
}

impl Outlook<'_> {
    /// The counts that it considers.
    pub(crate) fn counts(&self) -> RangeInclusive<u8> {
        self.usual..=(self.usual + FURTHEST_JUMP).min(self.table.all_dice())
    }

    pub(crate) fn bid(&self, count: u8) -> f32 {
        power(self.chance(count) + HOPE, self.style.sharpness)
            * power(self.style.honesty, self.held)
            * power(JUMP, count.abs_diff(self.usual))
    }

    /// The weight of a challenge, which is 0 unless the standing bid is on this face.
    pub(crate) fn liar(&self) -> f32 {
        let standing = self.table.standing.filter(|(_, bid)| bid.face == self.face);
        standing.map_or(0.0, |(_, bid)| {
            self.style.suspicion * power(1.0 - self.chance(bid.count) + HOPE, self.style.sharpness)
        })
    }

    fn chance(&self, count: u8) -> f32 {
        let needed = count.saturating_sub(self.held);
        if needed > self.unseen {
            return 0.0;
        }
        let with_credit = |dice: u8| {
            odds::at_least(self.table, self.face, needed.saturating_sub(dice), self.unseen)
        };
        let whole = self.credit as u8;
        let part = self.credit - f32::from(whole);
        (1.0 - part) * with_credit(whole) + part * with_credit(whole + 1)
    }
}

/// `powi` may round differently from one target to another.
fn power(base: f32, exponent: u8) -> f32 {
    (0..exponent).fold(1.0, |product, _| product * base)
}
