//! What one seat's calls say of its dice and of its style, by Bayes' rule.
//!
//! ```text
//! P(style, cup | calls) ∝ P(style) × P(cup) × Π over this round's calls P(call | style, cup)
//! ```
//!
//! When the cup is shown, what is left is the next round's `P(style)`. So a seat that is caught
//! bluffing is believed less for the rest of the game.

use std::sync::LazyLock;

use bluffkit_core::Seat;

use super::style::Style;
use crate::dice::{Cup, FACES, FULL_CUP, Face};
use crate::moves::Move;
use crate::percept::Percept;
use crate::table::Table;
use crate::view::View;

const STYLES: usize = Style::POPULATION.len();
/// The share of calls that are taken to be random.
const LAPSE: f32 = 0.03;
/// The chance that a seat draws a new style between rounds.
const DRIFT: f32 = 0.08;

/// By the number of dice: every sorted cup, and how many rolls lead to it.
static CUPS: LazyLock<[Vec<(Cup, f32)>; FULL_CUP + 1]> = LazyLock::new(|| {
    let mut cups: [Vec<_>; FULL_CUP + 1] = Default::default();
    cups[0].push((Cup::default(), 1.0));
    for dice in 1..=FULL_CUP {
        for (smaller, rolls) in cups[dice - 1].clone() {
            for face in Face::ALL.into_iter().filter(|face| Some(face) >= smaller.faces().last()) {
                let mut cup = smaller;
                cup.add(face);
                cups[dice].push((cup, rolls * dice as f32 / f32::from(cup.count(face, None))));
            }
        }
    }
    cups
});

pub(crate) struct Inference {
    subject: Seat,
    /// One for each cup that the seat may have. Their weights add up to 1.
    hypotheses: Vec<Hypothesis>,
}

struct Hypothesis {
    cup: Cup,
    /// How many of the cup count towards each face.
    held: [u8; FACES],
    /// By style.
    weights: [f32; STYLES],
}

impl Inference {
    pub(crate) fn new(subject: Seat, table: &Table) -> Inference {
        Inference::before_calls(subject, table, Style::POPULATION.map(|(_, share)| share))
    }

    fn before_calls(subject: Seat, table: &Table, styles: [f32; STYLES]) -> Inference {
        let hypothesis = |&(cup, rolls): &(Cup, f32)| Hypothesis {
            cup,
            held: cup.counts(table.wild),
            weights: styles.map(|share| share * rolls),
        };
        let cups = &CUPS[usize::from(table.dice_of(subject))];
        let mut inference =
            Inference { subject, hypotheses: cups.iter().map(hypothesis).collect() };
        inference.normalise();
        inference
    }

    /// Adds a percept, given the view that it was told to with its [table cleared](View::clear_table).
    pub(crate) fn observe(&mut self, before: &View, percept: &Percept) {
        let mut table = before.table;
        if let Some(call) = before.call_in(percept).filter(|_| table.to_act == self.subject) {
            self.weigh(&table, call);
        } else if let Percept::Shown(dice) = percept
            && let Some(cups) = dice.cups(&table)
        {
            table.challenge = table.judge(&cups);
            if let Some(next) = table.next_round() {
                let styles = self.styles_after(cups[self.subject.index()]);
                *self = Inference::before_calls(self.subject, &next, styles);
            }
        }
    }

    /// Each style and cup, with its probability.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Style, Cup, f32)> {
        self.hypotheses.iter().flat_map(|hypothesis| {
            let styles = Style::POPULATION.iter().zip(hypothesis.weights);
            styles.map(|(&(style, _), weight)| (style, hypothesis.cup, weight))
        })
    }

    /// The probability of each face, for any one of the seat's dice.
    pub(crate) fn face_chances(&self) -> [f32; FACES] {
        let mut chances = [0.0; FACES];
        for Hypothesis { cup, weights, .. } in &self.hypotheses {
            let share = weights.iter().sum::<f32>() / f32::from(cup.len());
            cup.faces().iter().for_each(|face| chances[face.index()] += share);
        }
        chances
    }

    fn weigh(&mut self, table: &Table, call: Move) {
        let face = match (call, table.standing) {
            (Move::Bid(bid), _) | (Move::Liar, Some((_, bid))) => bid.face,
            _ => return,
        };
        let by_lapse = LAPSE / table.moves().count() as f32;
        for (index, (style, _)) in Style::POPULATION.iter().enumerate() {
            // A call's weight depends only on how many of its face are held, which saves listing
            // every call for every cup.
            let by_held = |face| -> [_; FULL_CUP + 1] {
                std::array::from_fn(|held| style.outlook(table, face, held as u8))
            };
            let totals = Face::ALL.map(|face| {
                by_held(face).map(|outlook| {
                    outlook.liar() + outlook.counts().map(|count| outlook.bid(count)).sum::<f32>()
                })
            });
            let made = by_held(face).map(|outlook| match call {
                Move::Bid(bid) => outlook.bid(bid.count),
                _ => outlook.liar(),
            });
            for Hypothesis { held, weights, .. } in &mut self.hypotheses {
                let total: f32 = (0..FACES).map(|face| totals[face][usize::from(held[face])]).sum();
                let chance = (made[usize::from(held[face.index()])] / total).min(1.0);
                weights[index] *= (1.0 - LAPSE) * chance + by_lapse;
            }
        }
        self.normalise();
    }

    fn styles_after(&self, shown: Cup) -> [f32; STYLES] {
        let found = self.hypotheses.iter().find(|hypothesis| hypothesis.cup == shown.sorted());
        let weights = found.map_or([0.0; STYLES], |hypothesis| hypothesis.weights);
        let total = weights.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        std::array::from_fn(|style| {
            (1.0 - DRIFT) * weights[style] / total + DRIFT * Style::POPULATION[style].1
        })
    }

    fn normalise(&mut self) {
        let total: f32 = self.hypotheses.iter().flat_map(|hypothesis| hypothesis.weights).sum();
        for hypothesis in &mut self.hypotheses {
            hypothesis.weights.iter_mut().for_each(|weight| *weight /= total);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sorted_cups_stand_for_every_roll() {
        assert_eq!(CUPS.each_ref().map(Vec::len), [1, 6, 21, 56, 126, 252]);
        let rolls = CUPS.each_ref().map(|cups| cups.iter().map(|(_, rolls)| rolls).sum::<f32>());
        assert_eq!(rolls, [1.0, 6.0, 36.0, 216.0, 1296.0, 7776.0]);
    }
}
