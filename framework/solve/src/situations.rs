//! A strategy as a table that a person can read.

use bluffkit_core::Seat;
use bluffkit_core::game::InfoKey;
use serde::Serialize;

use crate::slots::Slots;
use crate::tree::treeplex::InfoSet;
use crate::{Strategy, Tree, words};

/// Values are taken against seats that slip this often, so that every situation has one.
const SLIPS: f64 = 1e-9;

/// An information set with a choice, and what a strategy does there.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Situation {
    /// Whose it is.
    pub seat: Seat,
    /// Its identity.
    pub key: InfoKey,
    /// The seat's log of the game so far.
    pub words: String,
    /// The share of games that come to it, when every seat follows the strategy.
    pub reach: f64,
    /// Each action, in the game's order.
    pub choices: Vec<Choice>,
}

/// One action in a [`Situation`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Choice {
    /// Its notation.
    pub action: String,
    /// How often it is taken.
    pub probability: f64,
    /// What the seat then gets on average, if every seat goes on by the strategy.
    pub value: f64,
}

/// A strategy with the reach of each information set and the value of each action.
pub struct Appraisal<'a> {
    pub(crate) tree: &'a Tree,
    pub(crate) strategy: &'a Strategy,
    plans: Vec<Slots>,
    /// For each sequence, the utility of all that follows and the weight of that.
    utilities: Vec<Slots>,
    weights: Vec<Slots>,
}

impl Strategy {
    /// Works out what each action is worth. It is `None` for a tree too large to keep its endings.
    pub fn appraise<'a>(&'a self, tree: &'a Tree) -> Option<Appraisal<'a>> {
        tree.endings.as_ref()?;
        let trembling = self.trembling_plans(tree, SLIPS);
        let (mut utilities, mut weights) =
            (tree.utilities(&trembling, &Default::default()).ok()?, tree.weights(&trembling));
        for sums in [&mut utilities, &mut weights] {
            for ((seat, shares), sums) in tree.seats.iter().zip(&self.shares).zip(sums) {
                seat.back_up(sums, |set, sums| {
                    set.slots().map(|slot| shares[slot] * sums[slot]).sum()
                });
            }
        }
        Some(Appraisal { tree, strategy: self, plans: self.plans(tree), utilities, weights })
    }
}

impl Appraisal<'_> {
    pub(crate) fn value(&self, seat: usize, slot: u32) -> f64 {
        let (value, units) =
            (self.utilities[seat][slot] / self.weights[seat][slot], &self.tree.units);
        // After dozens of slips in a row the weight is too small to hold.
        if value.is_finite() { value } else { units.least + units.range / 2.0 }
    }

    fn reach(&self, seat: usize, set: &InfoSet) -> f64 {
        self.plans[seat][set.parent] * self.weights[seat][set.first]
    }

    /// How many situations offer a choice.
    pub fn count(&self) -> usize {
        self.tree.seats.iter().map(|seat| seat.sets.len()).sum()
    }

    /// So many situations at most, of those that come up most, by seat and then as they come in a game.
    pub fn situations(&self, most: usize) -> Vec<Situation> {
        let seats = self.tree.seats.iter().enumerate();
        let mut sets = Vec::from_iter(
            seats.flat_map(|(seat, all)| all.sets.iter().map(move |set| (seat, set))),
        );
        if sets.len() > most {
            sets.select_nth_unstable_by(most, |a, b| {
                self.reach(b.0, b.1).total_cmp(&self.reach(a.0, a.1))
            });
            sets.truncate(most);
        }
        let described = sets
            .into_iter()
            .map(|(seat, set)| (self.tree.witness(set).len(), self.situation(seat, set)));
        let mut situations = Vec::from_iter(described);
        situations.sort_by(|(first_depth, first), (second_depth, second)| {
            (first.seat, first_depth, &first.words, first.key).cmp(&(
                second.seat,
                second_depth,
                &second.words,
                second.key,
            ))
        });
        situations.into_iter().map(|(_, situation)| situation).collect()
    }

    fn situation(&self, index: usize, set: &InfoSet) -> Situation {
        let (game, seat, mut legal) = (self.tree.game(), Seat(index as u8), Vec::new());
        let (view, words) = words::situation(game, &self.tree.witness(set), seat);
        view.legal(&mut legal);
        let mut actions =
            Vec::from_iter(self.tree.seats[index].actions(set).iter().zip(set.slots()));
        actions.sort_by_key(|&(action, _)| legal.iter().position(|listed| listed == action));
        let choice = |(&action, slot)| Choice {
            action: game.name(seat.into(), action),
            probability: self.strategy.shares[index][slot],
            value: self.value(index, slot),
        };
        let (reach, choices) = (self.reach(index, set), actions.into_iter().map(choice).collect());
        Situation { seat, key: set.key, words, reach, choices }
    }
}
