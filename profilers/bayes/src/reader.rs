//! The posterior over labellings, kept up through one game.

use bluffkit_core::profiling::{
    Decision, Episode, Evidence, Label, LabelSet, Labellings, Reader, Reading,
};
use ndarray::Array2;

use crate::Both;
use crate::favourites::Favourites;
use crate::model::Shape;
use crate::repeats::Repeats;
use crate::tells::{Correction, Guess};

/// No option's utility is allowed beyond this, so that products stay finite.
const STEEPEST: f32 = 30.0;
/// Tells are weighed at this early moment, before any object is lost, and at so many later ones.
const OPENING: usize = 2;
const LATER: usize = 3;

pub(crate) struct Follower {
    shape: Shape,
    weights: Both<Vec<f32>>,
    favourites: Favourites,
    lapse: f64,
    repeats: Repeats,
    likelihood: Option<Likelihood>,
    correction: Option<Correction>,
    moves_weighed: f64,
}

/// The log-likelihood of the decisions so far.
enum Likelihood {
    /// For each labelling that fitted at first, when these labels were possible.
    Exact { labellings: Labellings, totals: Vec<f64>, possible: Vec<LabelSet> },
    /// Where labellings are too many or labels change: for each object and label, with the other
    /// objects averaged over. The core then samples labellings.
    Factored(Array2<f64>),
}

/// How a finished game looked to the profile that had not learnt it yet.
pub(crate) struct GameReview<'a> {
    /// Where the decisions ranked the truth among the labellings, from 0 to 1.
    pub(crate) rank: f32,
    /// The setup and its probability as a fresh draw, if labellings could be listed.
    pub(crate) setup: Option<(&'a [Label], f64)>,
    /// What it said at a few moments, in the same case.
    pub(crate) guesses: Vec<Vec<Guess>>,
}

impl Follower {
    pub(crate) fn new(
        shape: Shape,
        weights: Both<Vec<f32>>,
        favourites: Favourites,
        lapse: f32,
    ) -> Self {
        Follower {
            shape,
            weights,
            favourites,
            lapse: lapse.into(),
            repeats: Repeats::default(),
            likelihood: None,
            correction: None,
            moves_weighed: 0.0,
        }
    }

    /// The same, with what only a game in progress needs.
    pub(crate) fn for_play(self, correction: Option<Correction>, moves_weighed: f64) -> Self {
        Follower { correction, moves_weighed, ..self }
    }

    /// Follows a whole game, and returns its guesses at a few moments.
    fn follow(&mut self, episode: &Episode) -> Vec<Vec<Guess>> {
        let (weighed, mut guesses) = (Vec::from_iter(episode.spread(LATER)), Vec::new());
        for (index, moment) in episode.moments.iter().enumerate() {
            self.skip(&moment.evidence);
            let is_listed = matches!(self.likelihood, Some(Likelihood::Exact { .. }));
            if is_listed && (index == OPENING || weighed.contains(&index)) {
                let reading = self.posterior(&moment.evidence);
                guesses.push(Guess::all(moment, &reading, &self.shape.tell_columns));
            }
        }
        guesses
    }

    pub(crate) fn look_back(mut self, episode: &Episode) -> GameReview<'_> {
        let guesses = self.follow(episode);
        let (Some(first), Some(end)) = (episode.moments.first(), episode.end()) else {
            return GameReview { rank: 0.5, setup: None, guesses: Vec::new() };
        };
        let (mut scores, truth) = (self.object_scores(&end.evidence), &end.truth[..]);
        let rank = |score: f64, all: &mut dyn ExactSizeIterator<Item = f64>| {
            let others = all.len().saturating_sub(1).max(1) as f32;
            (all.map(|other| f32::from(other > score) + 0.5 * f32::from(other == score))
                .sum::<f32>()
                - 0.5)
                / others
        };
        match &self.likelihood {
            Some(Likelihood::Exact { labellings, totals, .. }) if first.truth == truth => {
                let Some(index) = labellings.iter().position(|labelling| labelling == truth) else {
                    return GameReview { rank: 0.5, setup: None, guesses: Vec::new() };
                };
                let score = |i: usize| totals[i] + total(&scores, labellings.get(i));
                let fresh = fresh_draws(labellings, &self.object_scores(&first.evidence))[index];
                GameReview {
                    rank: rank(score(index), &mut (0..totals.len()).map(score)),
                    setup: Some((truth, fresh)),
                    guesses,
                }
            }
            other => {
                if let Some(Likelihood::Factored(factors)) = other {
                    scores += factors;
                }
                let ranks = scores
                    .outer_iter()
                    .zip(truth)
                    .map(|(row, l)| rank(row[l.index()], &mut row.iter().copied()));
                GameReview {
                    rank: ranks.sum::<f32>() / truth.len().max(1) as f32,
                    setup: None,
                    guesses: Vec::new(),
                }
            }
        }
    }

    fn object_scores(&self, evidence: &Evidence) -> Array2<f64> {
        Array2::from_shape_fn((evidence.objects(), self.shape.labels), |(object, label)| {
            let features = self.shape.object_features(evidence, object, Label(label as u8));
            features.map(|(index, x)| self.weights.objects[index] * x).sum::<f32>().into()
        })
    }

    /// For each term and label, the factor that it gives its option; 0 if the option cannot exist.
    fn factors(&self, decision: &Decision) -> Array2<f64> {
        let (width, rows) = (self.shape.move_features, decision.rows.as_standard_layout());
        let rows = rows.as_slice().unwrap_or_default();
        Array2::from_shape_fn((decision.terms.len(), self.shape.labels), |(term, label)| {
            let utility = bluffkit_learn::dot(
                &rows[term * width..][..width],
                &self.weights.moves[label * width..],
            );
            let exists = decision.terms[term].needs.contains(Label(label as u8));
            if exists { libm::expf(utility.clamp(-STEEPEST, STEEPEST)).into() } else { 0.0 }
        })
    }
}

impl Reader for Follower {
    fn skip(&mut self, evidence: &Evidence) {
        let factored =
            || Likelihood::Factored(Array2::zeros((evidence.objects(), evidence.labels())));
        let still_holds = match &self.likelihood {
            None => false,
            Some(Likelihood::Factored(factors)) => factors.nrows() == evidence.objects(),
            Some(Likelihood::Exact { possible, .. }) => {
                let narrows =
                    |(now, then): (&LabelSet, &LabelSet)| now.iter().all(|l| then.contains(l));
                possible.len() == evidence.objects()
                    && evidence.possible.iter().zip(possible).all(narrows)
            }
        };
        if !still_holds {
            let may_list = self.likelihood.is_none() && evidence.chances.is_none();
            let listed = may_list.then(|| Labellings::all(evidence)).flatten();
            self.likelihood = Some(listed.map_or_else(factored, |labellings| {
                let (totals, possible) = (vec![0.0; labellings.len()], evidence.possible.clone());
                Likelihood::Exact { labellings, totals, possible }
            }));
        }
        let Some(decision) = &evidence.decision else { return };
        let (factors, lapse) = (self.factors(decision), self.lapse);
        let weight = f64::from(self.repeats.weight(decision));
        let mut options = vec![1.0; decision.options.into()];
        let mut log_likelihood = |factor: &dyn Fn(usize, usize) -> f64| {
            options.fill(1.0);
            for (index, term) in decision.terms.iter().enumerate() {
                options[usize::from(term.option)] *= factor(index, term.object.into());
            }
            let share =
                options[usize::from(decision.taken)] / options.iter().sum::<f64>().max(1e-300);
            weight * libm::log((1.0 - lapse) * share + lapse / options.len() as f64)
        };
        match &mut self.likelihood {
            Some(Likelihood::Exact { labellings, totals, .. }) => {
                for (labelling, total) in labellings.iter().zip(totals) {
                    *total +=
                        log_likelihood(&|term, object| factors[[term, labelling[object].index()]]);
                }
            }
            Some(Likelihood::Factored(totals)) => {
                let average = |(index, term): (usize, &bluffkit_core::profiling::Term)| {
                    let possible = evidence.possible[usize::from(term.object)].iter();
                    possible.clone().map(|l| factors[[index, l.index()]]).sum::<f64>()
                        / possible.count().max(1) as f64
                };
                let averages: Vec<f64> = decision.terms.iter().enumerate().map(average).collect();
                for ((object, label), total) in totals.indexed_iter_mut() {
                    *total += log_likelihood(&|t, o| {
                        if o == object { factors[[t, label]] } else { averages[t] }
                    });
                }
            }
            None => {}
        }
    }

    fn read(&mut self, evidence: &Evidence) -> Reading {
        self.skip(evidence);
        self.posterior(evidence)
    }

    fn set_trust(&mut self, trust: f64) {
        self.correction.iter_mut().for_each(|correction| correction.trust = trust);
    }

    fn moves_weighed(&self) -> f64 {
        self.moves_weighed
    }
}

impl Follower {
    fn posterior(&self, evidence: &Evidence) -> Reading {
        let mut scores = self.object_scores(evidence);
        match &self.likelihood {
            Some(Likelihood::Exact { labellings, totals, .. }) => {
                let (fresh, again) = self.favourites.mixture();
                let (mut fitting, mut posterior) =
                    (Labellings::new(evidence.objects()), Vec::new());
                for ((labelling, total), draw) in
                    labellings.iter().zip(totals).zip(fresh_draws(labellings, &scores))
                {
                    if labelling
                        .iter()
                        .zip(&evidence.possible)
                        .all(|(&label, set)| set.contains(label))
                    {
                        let prior = fresh * draw + again * self.favourites.count(labelling);
                        fitting.push(labelling);
                        posterior.push(libm::log(prior.max(1e-300)) + total);
                    }
                }
                if let Some(correction) = &self.correction {
                    correction.apply(evidence, fitting.iter().zip(&mut posterior));
                }
                Reading::Labellings(fitting, posterior)
            }
            Some(Likelihood::Factored(totals)) => {
                scores += totals;
                Reading::Scores(scores.mapv(|x| x as f32))
            }
            None => Reading::uniform(evidence),
        }
    }
}

fn total(scores: &Array2<f64>, labelling: &[Label]) -> f64 {
    labelling.iter().enumerate().map(|(object, label)| scores[[object, label.index()]]).sum()
}

/// Each labelling's probability under the model of objects.
fn fresh_draws(labellings: &Labellings, scores: &Array2<f64>) -> Vec<f64> {
    let mut draws: Vec<f64> = labellings.iter().map(|labelling| total(scores, labelling)).collect();
    let top = draws.iter().copied().fold(f64::MIN, f64::max);
    draws.iter_mut().for_each(|draw| *draw = libm::exp(*draw - top));
    let sum: f64 = draws.iter().sum();
    draws.iter_mut().for_each(|draw| *draw /= sum);
    draws
}
