//! What each fact is worth to each role, for the strategies that compare successors by their facts.

use bluffkit_search::portfolio::Strategy;

use crate::logic::arguments;
use crate::machine::{Fact, Machine, Position};
use crate::rows::Rows;
use crate::sheet::Symbols;

/// How many simulations' ends the weights rest on.
const SAMPLES: usize = 200;
/// A number is a score if it follows the role's goal at least so closely.
const TIED: f32 = 0.4;

/// The facts at a simulation's end, and each role's goal.
type Sample = (Vec<Fact>, Vec<u32>);

#[derive(Default)]
pub(super) struct Weights {
    samples: Vec<Sample>,
    /// Whether some were ever worked out.
    has_learnt: bool,
    /// By role and fact. A role with no score has none.
    symbols: Vec<Vec<f32>>,
    scores: Vec<Vec<f32>>,
    /// By role, once it has been asked for at this root.
    goals: Vec<Option<Option<Vec<f32>>>>,
    /// A relation; a relation with one symbol in one place; or all of a fact but the number at its end.
    features: Rows,
    /// Each fact's features, with the number that it adds to each.
    by_fact: Vec<Vec<(usize, f32)>>,
}

impl Weights {
    pub(super) fn wants_samples(&self) -> bool {
        self.samples.len() < SAMPLES
    }

    pub(super) fn add(
        &mut self,
        machine: &mut impl Machine,
        symbols: &Symbols,
        lane: usize,
        goals: &[u32],
    ) {
        self.samples.push((machine.facts(&machine.get(lane, false)), goals.into()));
        if !self.has_learnt && !self.wants_samples() {
            self.learn(machine, symbols);
        }
    }

    /// Begins a new move, with what the samples so far teach.
    pub(super) fn renew(&mut self, machine: &impl Machine, symbols: &Symbols) {
        self.goals.clear();
        if !self.wants_samples() {
            self.learn(machine, symbols);
        }
    }

    /// Each fact's weight under a strategy, if it has weights.
    pub(super) fn of(
        &mut self,
        strategy: Strategy,
        role: usize,
        machine: &impl Machine,
        root: &Position,
    ) -> Option<&[f32]> {
        match strategy {
            Strategy::Symbols => Some(self.symbols.get(role).map_or(&[], Vec::as_slice)),
            Strategy::Score => {
                self.scores.get(role).map(Vec::as_slice).filter(|scores| !scores.is_empty())
            }
            Strategy::Goal => {
                self.goals.resize(self.goals.len().max(role + 1), None);
                self.goals[role].get_or_insert_with(|| machine.pull_of_goal(role, root)).as_deref()
            }
            _ => None,
        }
    }

    fn describe(&mut self, machine: &impl Machine, symbols: &Symbols) {
        for flat in
            (self.by_fact.len()..machine.fact_count()).map(|fact| machine.fact(fact as Fact))
        {
            let places = (1..)
                .zip(arguments(flat))
                .map(|(place, argument)| (vec![place, flat[0], argument[0]], 1.0));
            let (stem, last) = flat.split_at(flat.len() - 2);
            let number =
                symbols.number(last[0]).map(|number| ([&[u32::MAX], stem].concat(), number as f32));
            let all = [(vec![0, flat[0]], 1.0)].into_iter().chain(places).chain(number);
            self.by_fact.push(
                all.map(|(row, amount)| (self.features.add(&row) as usize, amount)).collect(),
            );
        }
    }

    fn learn(&mut self, machine: &impl Machine, symbols: &Symbols) {
        self.describe(machine, symbols);
        let (samples, features) = (std::mem::take(&mut self.samples), self.features.len());
        let (count, roles) = (samples.len() as f32, samples[0].1.len());
        let mean =
            |role: usize| samples.iter().map(|sample| sample.1[role] as f32).sum::<f32>() / count;
        let means = Vec::from_iter((0..roles).map(mean));
        // For each feature: the sum, the sum of squares, and the facts that had it; and the sum times each role's gain.
        let (mut sums, mut products) =
            (vec![[0.0f32; 3]; features], vec![vec![0.0f32; features]; roles]);
        let mut amounts = vec![0.0; features];
        for (facts, goals) in &samples {
            let present = || facts.iter().flat_map(|&fact| &self.by_fact[fact as usize]);
            present().for_each(|&(feature, amount)| {
                (amounts[feature], sums[feature][2]) =
                    (amounts[feature] + amount, sums[feature][2] + 1.0)
            });
            for &(feature, _) in present() {
                let amount = std::mem::take(&mut amounts[feature]);
                (sums[feature][0], sums[feature][1]) =
                    (sums[feature][0] + amount, sums[feature][1] + amount * amount);
                (0..roles).for_each(|role| {
                    products[role][feature] += amount * (goals[role] as f32 - means[role])
                });
            }
        }
        let spreads = Vec::from_iter(
            sums.iter().map(|[sum, squares, _]| (squares - sum * sum / count).max(0.0).sqrt()),
        );
        (self.symbols, self.scores, self.has_learnt) = (Vec::new(), Vec::new(), true);
        for role in 0..roles {
            let spread = samples
                .iter()
                .map(|sample| sample.1[role] as f32 - means[role])
                .map(|gap| gap * gap)
                .sum::<f32>()
                .sqrt();
            let correlation = |feature: usize| match spreads[feature] {
                deviation if deviation < 0.5 || spread == 0.0 => 0.0,
                deviation => products[role][feature] / (deviation * spread),
            };
            let is_number = |feature: usize| self.features.get(feature as u32)[0] == u32::MAX;
            let is_score = |feature: usize| {
                is_number(feature)
                    && sums[feature][2] == count
                    && correlation(feature).abs() >= TIED
            };
            let weigh =
                |weight: &dyn Fn(usize, f32) -> f32| {
                    Vec::from_iter(self.by_fact.iter().map(|all| {
                        all.iter().map(|&(feature, amount)| weight(feature, amount)).sum()
                    }))
                };
            let counted =
                weigh(&|feature, _| if is_number(feature) { 0.0 } else { correlation(feature) });
            let scored = weigh(&|feature, amount| {
                if is_score(feature) {
                    amount * correlation(feature) / spreads[feature]
                } else {
                    0.0
                }
            });
            self.scores.push(if scored.iter().any(|&weight: &f32| weight != 0.0) {
                scored
            } else {
                Vec::new()
            });
            self.symbols.push(counted);
        }
    }
}
