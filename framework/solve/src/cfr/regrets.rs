//! One seat's regrets, and the passes over its treeplex that update them.

use bluffkit_learn::widest;
use serde::{Deserialize, Serialize};

use super::matrix::{Band, Matrix, Reach};
use crate::Resources;
use crate::slots::{LANES, Lanes, START, Slots, at, at_mut};
use crate::tree::treeplex::{Part, Treeplex};

/// How one iteration treats regrets and the average.
#[derive(Clone, Copy)]
pub(super) struct Update {
    pub(super) iteration: u64,
    /// The product of all the factors by which positive regrets have been discounted.
    pub(super) discount: f64,
    /// Whether negative regrets are halved at each iteration. Otherwise they are dropped.
    pub(super) keeps_negative: bool,
    /// How much of the latest regrets is counted again, as a guess at the next.
    pub(super) foresight: f64,
    /// The weight of the new plan in the average.
    pub(super) weight: f64,
    /// How often the plan that the others face slips to a random action.
    pub(super) tremble: f64,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Regrets {
    regrets: Slots,
    /// The probability of each action now.
    pub(super) shares: Slots,
    pub(super) reach: Reach,
    /// The weighted sum of its plans.
    pub(super) average: Slots,
    /// These two are cleared by each update.
    utilities: Slots,
    is_touched: Vec<bool>,
    /// For each block of each part.
    stamps: Vec<Vec<Stamp>>,
}

/// A block that the others never reach is skipped, and catches up on its discounts later.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Stamp {
    iteration: u64,
    discount: f64,
    /// Whether its shares rest on a prediction, which a quiet iteration must take back.
    is_predicted: bool,
}

/// A part's share of a seat's [`Regrets`].
struct Piece<'a> {
    part: &'a Part,
    regrets: &'a mut [Lanes],
    shares: &'a mut [Lanes],
    plan: &'a mut [Lanes],
    is_live: &'a mut [bool],
    average: &'a mut [Lanes],
    utilities: &'a mut [Lanes],
    is_touched: &'a mut [bool],
    stamps: &'a mut [Stamp],
}

/// Cuts a seat's vectors into those of each part.
pub(super) fn by_part<'a, T>(
    treeplex: &'a Treeplex,
    mut all: &'a mut [T],
) -> impl Iterator<Item = &'a mut [T]> {
    treeplex.parts.iter().map_while(move |part| all.split_off_mut(..part.vectors.len()))
}

impl Regrets {
    pub(super) fn new(treeplex: &Treeplex) -> Regrets {
        let shares = treeplex.equal_shares();
        let stamp = Stamp { iteration: 0, discount: 1.0, is_predicted: false };
        Regrets {
            regrets: treeplex.zeros(),
            reach: treeplex.plan(|_, slot| shares[slot]).into(),
            shares,
            average: treeplex.zeros(),
            utilities: treeplex.zeros(),
            is_touched: vec![false; treeplex.vectors()],
            stamps: treeplex.parts.iter().map(|part| vec![stamp; part.blocks.len()]).collect(),
        }
    }

    /// One iteration against the others' plan.
    pub(super) fn update(
        &mut self,
        treeplex: &Treeplex,
        matrix: &Matrix,
        others: &Reach,
        update: Update,
        resources: &Resources,
    ) {
        self.average[START] += update.weight;
        let mut pieces = self.pieces(treeplex);
        let Some(mut trunk) = pieces.next() else { return };
        let (mut pieces, length) = (Vec::from_iter(pieces), trunk.plan.len());
        resources.map(pieces.iter_mut().zip(&matrix.bands[1..]), |(piece, band)| {
            piece.go_up(band, others, update)
        });
        for piece in &mut pieces {
            for vector in 0..length {
                trunk.utilities[vector] =
                    trunk.utilities[vector] + std::mem::take(&mut piece.utilities[vector]);
                trunk.is_touched[vector] |= std::mem::take(&mut piece.is_touched[vector]);
            }
        }
        trunk.go_up(&matrix.bands[0], others, update);
        trunk.go_down(update);
        let trunk_plan = &*trunk.plan;
        resources.map(&mut pieces, |piece| {
            piece.plan[..length].copy_from_slice(trunk_plan);
            piece.go_down(update);
        });
    }

    fn pieces<'a>(&'a mut self, treeplex: &'a Treeplex) -> impl Iterator<Item = Piece<'a>> {
        let Regrets { regrets, shares, reach, average, utilities, is_touched, stamps } = self;
        let mut numbers = [regrets, shares, &mut reach.plan, average, utilities]
            .map(|slots| by_part(treeplex, &mut slots.0));
        let mut flags = [&mut reach.is_live, is_touched].map(|flags| by_part(treeplex, flags));
        treeplex.parts.iter().zip(stamps).map(move |(part, stamps)| {
            let [regrets, shares, plan, average, utilities] =
                numbers.each_mut().map(|parts| parts.next().unwrap_or_default());
            let [is_live, is_touched] =
                flags.each_mut().map(|parts| parts.next().unwrap_or_default());
            Piece { part, regrets, shares, plan, is_live, average, utilities, is_touched, stamps }
        })
    }
}

impl Piece<'_> {
    /// Finds each action's regret, children first, and plays each in proportion to it.
    fn go_up(&mut self, band: &Band, others: &Reach, update: Update) {
        widest(
            #[inline(always)]
            || {
                band.multiply(others, self.utilities, self.is_touched);
                for (block, stamp) in self.part.blocks.iter().zip(&mut *self.stamps).rev() {
                    let mut is_touched = false;
                    for flag in &mut self.is_touched[block.vectors.clone()] {
                        is_touched |= std::mem::take(flag);
                    }
                    if !is_touched && !stamp.is_predicted {
                        continue;
                    }
                    let value = match_regrets(
                        &mut self.utilities[block.vectors.clone()],
                        &mut self.regrets[block.vectors.clone()],
                        &mut self.shares[block.vectors.clone()],
                        stamp.discounts_until(update),
                        update,
                    );
                    let Update { iteration, discount, foresight, .. } = update;
                    *stamp =
                        Stamp { iteration, discount, is_predicted: foresight > 0.0 && is_touched };
                    for (parent, value) in block.parents.into_iter().zip(value.0) {
                        *at_mut(self.utilities, parent) += value;
                        self.is_touched[parent as usize / LANES] |= value != 0.0;
                    }
                }
            },
        );
    }

    /// Makes the plan from the shares, parents first, and adds it to the average.
    fn go_down(&mut self, update: Update) {
        widest(
            #[inline(always)]
            || {
                for block in &self.part.blocks {
                    let mut reach = Lanes::ZERO;
                    for lane in 0..LANES {
                        reach.0[lane] = *at(self.plan, block.parents[lane]);
                    }
                    let is_live = &mut self.is_live[block.vectors.clone()];
                    if reach.is_zero() && !is_live.iter().fold(false, |any, &is| any | is) {
                        continue;
                    }
                    let slip = update.tremble / block.vectors.len() as f64;
                    for (vector, is_live) in block.vectors.clone().zip(is_live) {
                        let plan = reach * (self.shares[vector] * (1.0 - update.tremble) + slip);
                        self.plan[vector] = plan;
                        self.average[vector] = self.average[vector] + plan * update.weight;
                        *is_live = !plan.is_zero();
                    }
                }
            },
        );
    }
}

impl Stamp {
    /// The factors for positive and for negative regrets since the block was last updated.
    #[inline(always)]
    fn discounts_until(self, update: Update) -> [f64; 2] {
        let halvings = update.iteration - self.iteration;
        let halved = if halvings < 64 { f64::from_bits((1023 - halvings) << 52) } else { 0.0 };
        [update.discount / self.discount, if update.keeps_negative { halved } else { 0.0 }]
    }
}

/// Updates one block, clears its utilities, and returns what each of its sets was worth.
#[inline(always)]
fn match_regrets(
    utilities: &mut [Lanes],
    regrets: &mut [Lanes],
    shares: &mut [Lanes],
    [positive, negative]: [f64; 2],
    Update { foresight, keeps_negative, .. }: Update,
) -> Lanes {
    let least = if keeps_negative { f64::MIN } else { 0.0 };
    let (mut value, mut total) = (Lanes::ZERO, Lanes::ZERO);
    for (&utility, &share) in utilities.iter().zip(&*shares) {
        value = value + utility * share;
    }
    for ((utility, regret), share) in utilities.iter_mut().zip(regrets).zip(&mut *shares) {
        let latest = std::mem::take(utility) - value;
        *regret = regret.map(|old| old * if old > 0.0 { positive } else { negative }) + latest;
        *share = above_zero(
            regret.map(|sum| if sum > least { sum } else { least }) + latest * foresight,
        );
        total = total + *share;
    }
    let even = 1.0 / shares.len() as f64;
    let scale = total.map(|sum| if sum > TINY { 1.0 / sum } else { 0.0 });
    let floor = total.map(|sum| if sum > TINY { 0.0 } else { even });
    for share in shares {
        *share = *share * scale + floor;
    }
    value
}

/// Less than this has no reciprocal.
const TINY: f64 = f64::MIN_POSITIVE;

#[inline(always)]
fn above_zero(lanes: Lanes) -> Lanes {
    lanes.map(|lane| if lane > 0.0 { lane } else { 0.0 })
}
