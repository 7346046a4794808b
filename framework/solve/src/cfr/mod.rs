//! Counterfactual regret minimisation on a compiled tree, with the seats updated in turn.

mod matrix;
mod regrets;

use bluffkit_learn::widest;
use serde::{Deserialize, Serialize};

use crate::slots::{START, Slots};
use crate::{Resources, Tree};
use matrix::{Matrix, Reach};
use regrets::{Regrets, Update, by_part};

/// A tree with its payoffs as a matrix for each seat.
pub(crate) struct Problem<'a> {
    pub(crate) tree: &'a Tree,
    matrices: Vec<Matrix>,
    pub(crate) restriction: Option<Restriction>,
}

/// In a game for two: that one seat believes the other to follow a plan some of the time.
pub(crate) struct Restriction {
    pub(crate) believer: usize,
    pub(crate) model: Slots,
    pub(crate) trust: f64,
}

impl<'a> Problem<'a> {
    pub(crate) fn new(tree: &'a Tree, resources: &Resources) -> Problem<'a> {
        let matrices = resources.map(0..tree.seats.len(), |seat| Matrix::new(tree, seat));
        Problem { tree, matrices, restriction: None }
    }

    /// The plan that a seat faces, unless that is simply its one opponent's.
    fn faced<'p>(
        &self,
        seat: usize,
        mut others: impl Iterator<Item = &'p Slots> + Clone,
    ) -> Option<Reach> {
        match &self.restriction {
            Some(Restriction { believer, model, trust }) if *believer == seat => {
                let mut blend = model.scaled(*trust);
                blend.add(others.next()?, 1.0 - trust);
                Some(blend.into())
            }
            _ => self.matrices[seat].joint(others),
        }
    }

    /// What each seat could gain by changing its plan alone. The plans are handed back.
    pub(crate) fn gains(&self, plans: Vec<Slots>, resources: &Resources) -> (Vec<f64>, Vec<Slots>) {
        let reaches = Vec::from_iter(plans.into_iter().map(Reach::from));
        let gains = resources.map(self.tree.seats.iter().enumerate(), |(seat, treeplex)| {
            let others = reaches[..seat].iter().chain(&reaches[seat + 1..]);
            let faced = self.faced(seat, others.map(|other| &other.plan));
            let faced = faced.as_ref().unwrap_or_else(|| &reaches[1 - seat]);
            let (mut utilities, mut is_touched) =
                (treeplex.zeros(), vec![false; treeplex.vectors()]);
            for (band, rows) in
                self.matrices[seat].bands.iter().zip(by_part(treeplex, &mut utilities.0))
            {
                widest(
                    #[inline(always)]
                    || band.multiply(faced, rows, &mut is_touched),
                );
            }
            let value = utilities.dot(&reaches[seat].plan);
            let gain = (treeplex.back_up_best(&mut utilities) - value).max(0.0);
            // The free part of the restricted seat plays only some of the games.
            let restricted =
                self.restriction.as_ref().filter(|restriction| restriction.believer != seat);
            gain * restricted.map_or(1.0, |restriction| 1.0 - restriction.trust)
        });
        (gains, reaches.into_iter().map(|reach| reach.plan).collect())
    }
}

/// What tells the methods apart.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Variant {
    /// With `Some(a)`, positive regrets are multiplied by t^a / (t^a + 1) after iteration t, and
    /// negative ones are halved. Otherwise negative ones are dropped.
    pub(crate) discounting: Option<f64>,
    /// How much of the latest regrets is counted again, as a guess at the next.
    pub(crate) foresight: f64,
    /// Iteration t has the weight t to this power in the average.
    pub(crate) averaging: f64,
}

/// One run of one method.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Cfr {
    variant: Variant,
    /// How many of the first iterations face trembling opponents, and stay out of the average.
    trembles: u64,
    iterations: u64,
    discount: f64,
    seats: Vec<Regrets>,
}

/// How often a trembling seat slips.
const TREMBLE: f64 = 0.05;

impl Cfr {
    pub(crate) fn new(tree: &Tree, variant: Variant, trembles: u64) -> Cfr {
        Cfr {
            variant,
            trembles,
            iterations: 0,
            discount: 1.0,
            seats: tree.seats.iter().map(Regrets::new).collect(),
        }
    }

    pub(crate) fn iterate(&mut self, problem: &Problem, resources: &Resources) {
        let update = self.next_update();
        for (seat, treeplex) in problem.tree.seats.iter().enumerate() {
            let (before, rest) = self.seats.split_at_mut(seat);
            let Some((own, after)) = rest.split_first_mut() else { return };
            let mut others = before.iter().chain(&*after).map(|other| &other.reach);
            let faced = problem.faced(seat, others.clone().map(|other| &other.plan));
            if let Some(faced) = faced.as_ref().or_else(|| others.next()) {
                own.update(treeplex, &problem.matrices[seat], faced, update, resources);
            }
        }
    }

    fn next_update(&mut self) -> Update {
        let Variant { discounting, foresight, averaging } = self.variant;
        if let Some(exponent) = discounting.filter(|_| self.iterations > 0) {
            let power = libm::pow(self.iterations as f64, exponent);
            self.discount *= power / (power + 1.0);
        }
        self.iterations += 1;
        Update {
            iteration: self.iterations,
            discount: self.discount,
            keeps_negative: discounting.is_some(),
            foresight,
            weight: libm::pow(self.iterations.saturating_sub(self.trembles) as f64, averaging),
            tremble: if self.iterations <= self.trembles { TREMBLE } else { 0.0 },
        }
    }

    /// Each seat's average plan, or its latest while there is no average.
    pub(crate) fn plans(&self) -> Vec<Slots> {
        let plan = |seat: &Regrets| match seat.average[START] {
            0.0 => seat.reach.plan.clone(),
            weight => seat.average.scaled(1.0 / weight),
        };
        self.seats.iter().map(plan).collect()
    }

    /// What each seat would now do everywhere, even where its own plan never goes.
    pub(crate) fn latest_shares(&self) -> impl Iterator<Item = &Slots> {
        self.seats.iter().map(|seat| &seat.shares)
    }
}
