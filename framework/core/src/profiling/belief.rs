//! A probability for each way that the hidden objects could be labelled.

use std::sync::OnceLock;

use ndarray::Array2;

use super::labellings::any_labelling;
use super::{Evidence, Label, LabelSet, Labellings, Reading, Tracking, tracked};
use crate::{Rng, Seed};

/// How many labellings stand in for the whole when there are too many to list.
const SAMPLES: usize = 512;
/// Merits closer than this are a tie.
const TIE: f64 = 1e-9;

/// What is believed about one seat's hidden objects.
///
/// It is exact where at most [`Labellings::LIMIT`] labellings fit, and otherwise rests on samples.
/// One that starts from an extractor's [chances](Evidence::chances) is *tracked*: it is its
/// marginals, and draws labellings only if it is asked for some.
#[derive(Clone, Debug, PartialEq)]
pub struct Belief {
    /// With the running total of their probabilities.
    listed: OnceLock<(Labellings, Vec<f64>)>,
    tracking: Option<Tracking>,
    marginals: Array2<f64>,
    /// The profiler's own scores, if it gave one for each object.
    scores: Option<Array2<f64>>,
    sampled: bool,
    is_informed: bool,
    moves_weighed: f64,
}

/// Why a reading could not become a belief.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BeliefError {
    /// The profiler gave NaN or an infinity.
    #[error("the profiler gave a score that is not a finite number")]
    NotFinite,
    /// The profiler's answer is for other objects or labels.
    #[error("the profiler's answer does not have the shape of the evidence")]
    Shape,
    /// The evidence contradicts itself.
    #[error("no labelling fits the extractor's evidence")]
    Impossible,
}

impl Belief {
    /// The belief in which a labelling's probability is proportional to `exp(trust × its score)`.
    /// The generator is used only where labellings must be sampled.
    pub fn new(
        evidence: &Evidence,
        reading: &Reading,
        trust: f64,
        rng: &mut Rng,
    ) -> Result<Belief, BeliefError> {
        let belief = Belief::from_reading(evidence, reading, trust, rng)?;
        Ok(Belief { is_informed: reading.has_opinion(evidence), ..belief })
    }

    fn from_reading(
        evidence: &Evidence,
        reading: &Reading,
        trust: f64,
        rng: &mut Rng,
    ) -> Result<Belief, BeliefError> {
        let (labellings, totals, scores, sampled) = match reading {
            Reading::Labellings(labellings, totals) => {
                let fits = |labelling: &[Label]| {
                    labelling.len() == evidence.objects()
                        && labelling.iter().all(|label| label.index() < evidence.labels())
                };
                if totals.len() != labellings.len() || !labellings.iter().all(fits) {
                    return Err(BeliefError::Shape);
                }
                (labellings.clone(), totals.clone(), None, false)
            }
            Reading::Scores(scores) => {
                if scores.dim() != (evidence.objects(), evidence.labels()) {
                    return Err(BeliefError::Shape);
                }
                if !scores.iter().all(|score| score.is_finite()) {
                    return Err(BeliefError::NotFinite);
                }
                let scores = scores.mapv(f64::from);
                if let Some(chances) = &evidence.chances {
                    (chances.dim() == scores.dim()).then_some(()).ok_or(BeliefError::Shape)?;
                    let tracking =
                        Tracking { counts: evidence.counts.clone(), seed: Seed(rng.bits()) };
                    return Belief::tracked(
                        tracked::tilt(evidence, chances, &scores, trust),
                        tracking,
                    );
                } else if let Some(all) = Labellings::all(evidence) {
                    let totals = all.iter().map(|labelling| total(&scores, labelling)).collect();
                    (all, totals, Some(scores), false)
                } else {
                    let some = Labellings::sample(evidence, &(&scores * trust), SAMPLES, rng);
                    let equal = vec![0.0; some.len()];
                    (some, equal, Some(scores), true)
                }
            }
        };
        if !totals.iter().all(|total| total.is_finite()) {
            return Err(BeliefError::NotFinite);
        }
        let top = totals.iter().copied().reduce(f64::max).ok_or(BeliefError::Impossible)?;
        let mut weights = totals;
        weights.iter_mut().for_each(|total| *total = libm::exp(trust * (*total - top)));
        Ok(Belief { scores, sampled, ..Belief::weighted(labellings, weights, evidence.labels()) })
    }

    /// The belief in which labellings, of so many labels, have probabilities in these proportions.
    pub fn of(
        labellings: Labellings,
        weights: Vec<f64>,
        labels: usize,
    ) -> Result<Belief, BeliefError> {
        if weights.len() != labellings.len()
            || labellings.iter().flatten().any(|l| l.index() >= labels)
        {
            Err(BeliefError::Shape)
        } else if !weights.iter().all(|weight| weight.is_finite()) {
            Err(BeliefError::NotFinite)
        } else if !weights.iter().any(|&weight| weight > 0.0) {
            Err(BeliefError::Impossible)
        } else {
            Ok(Belief::weighted(labellings, weights, labels))
        }
    }

    /// The tracked belief with these marginals.
    pub fn tracked(marginals: Array2<f64>, tracking: Tracking) -> Result<Belief, BeliefError> {
        if marginals.ncols() != tracking.counts.len() || marginals.ncols() > LabelSet::LIMIT {
            return Err(BeliefError::Shape);
        }
        if !marginals.iter().all(|share| share.is_finite()) {
            return Err(BeliefError::NotFinite);
        }
        any_labelling(&tracking.evidence(&marginals)).ok_or(BeliefError::Impossible)?;
        let (listed, tracking) = (OnceLock::new(), Some(tracking));
        Ok(Belief {
            listed,
            tracking,
            marginals,
            scores: None,
            sampled: true,
            is_informed: true,
            moves_weighed: 0.0,
        })
    }

    /// If it is tracked, what it has besides its marginals.
    pub fn tracking(&self) -> Option<&Tracking> {
        self.tracking.as_ref()
    }

    fn listed(&self) -> &(Labellings, Vec<f64>) {
        self.listed.get_or_init(|| {
            let drawn = self.tracking.as_ref().map(|tracking| tracking.draw(&self.marginals));
            let drawn = drawn.unwrap_or(Labellings::new(0));
            let totals = (1..=drawn.len()).map(|count| count as f64 / drawn.len() as f64).collect();
            (drawn, totals)
        })
    }

    fn weighted(labellings: Labellings, mut weights: Vec<f64>, labels: usize) -> Belief {
        let (sum, mut so_far): (f64, _) = (weights.iter().sum(), 0.0);
        let mut marginals = Array2::zeros((labellings.get(0).len(), labels));
        for (labelling, weight) in labellings.iter().zip(&mut weights) {
            let probability = *weight / sum;
            for (object, label) in labelling.iter().enumerate() {
                marginals[[object, label.index()]] += probability;
            }
            so_far += probability;
            *weight = so_far;
        }
        let listed = (labellings, weights).into();
        Belief {
            listed,
            tracking: None,
            marginals,
            scores: None,
            sampled: false,
            is_informed: true,
            moves_weighed: 0.0,
        }
    }

    /// The belief of someone who knows the rules and nothing about the player.
    pub fn uniform(evidence: &Evidence, rng: &mut Rng) -> Result<Belief, BeliefError> {
        Belief::new(evidence, &Reading::uniform(evidence), 0.0, rng)
    }

    /// Whether a profiler has added anything to what follows from the rules.
    pub fn is_informed(&self) -> bool {
        self.is_informed
    }

    /// How far, from 0 to 1, it already rests on a model of how the seat chooses its moves. An
    /// agent's own inference from those moves counts only for the rest, or they would count twice.
    pub fn moves_weighed(&self) -> f64 {
        self.moves_weighed
    }

    /// The same belief, with that share.
    pub fn with_moves_weighed(self, share: f64) -> Belief {
        Belief { moves_weighed: if share > 0.0 { share.min(1.0) } else { 0.0 }, ..self }
    }

    /// This belief with a `share` of its probability given to another's.
    pub(super) fn mixed(mut self, other: &Belief, share: f64) -> Belief {
        let mix = |ours: &mut f64, other: &f64| *ours += share * (other - *ours);
        self.marginals.iter_mut().zip(&other.marginals).for_each(|(ours, other)| mix(ours, other));
        let Some((labellings, totals)) = self.listed.get_mut() else { return self };
        let (others, their_totals) = other.listed();
        if labellings == others {
            totals.iter_mut().zip(their_totals).for_each(|(ours, other)| mix(ours, other));
        } else {
            totals.iter_mut().for_each(|ours| *ours *= 1.0 - share);
            totals.extend(their_totals.iter().map(|so_far| 1.0 - share + share * so_far));
            others.iter().for_each(|labelling| labellings.push(labelling));
        }
        self
    }

    /// The probability of each label (column) for each object (row).
    pub fn marginals(&self) -> &Array2<f64> {
        &self.marginals
    }

    /// The probability that an object has a label.
    pub fn marginal(&self, object: usize, label: Label) -> f64 {
        self.marginals.get((object, label.index())).map_or(0.0, |p| p.min(1.0))
    }

    /// Draws a labelling by its probability.
    pub fn sample(&self, rng: &mut Rng) -> &[Label] {
        let ((labellings, totals), point) = (self.listed(), rng.unit());
        labellings.get(totals.partition_point(|&so_far| so_far <= point).min(totals.len() - 1))
    }

    /// Each labelling, or each sample, with its probability.
    pub fn labellings(&self) -> impl Iterator<Item = (&[Label], f64)> {
        let (labellings, totals) = self.listed();
        let before = std::iter::once(&0.0).chain(totals);
        labellings.iter().zip(totals.iter().zip(before).map(|(to, from)| to - from))
    }

    /// The probability of a whole labelling.
    pub fn weight(&self, labelling: &[Label]) -> f64 {
        self.labellings().filter(|&(other, _)| other == labelling).map(|(_, p)| p).sum()
    }

    /// The best labellings to answer with; several if they tie.
    ///
    /// From scores for each object, that is the highest total that fits the counts: with two
    /// labels, ranking the objects and cutting the list at the known number. From whole
    /// labellings, it is the one with the fewest expected mistakes.
    pub fn guesses(&self, evidence: &Evidence) -> Labellings {
        let merit = self.scores.as_ref().unwrap_or(&self.marginals);
        let mut best = Labellings::new(evidence.objects());
        if let Some(any) = self.tracking.as_ref().and_then(|_| any_labelling(evidence)) {
            best.push(&improve(&any, merit, evidence));
            return best;
        }
        let (labellings, _) = self.listed();
        let totals: Vec<f64> = labellings.iter().map(|l| total(merit, l)).collect();
        let top = totals.iter().copied().fold(f64::MIN, f64::max);
        for (labelling, _) in labellings.iter().zip(totals).filter(|(_, t)| top - t < TIE) {
            if self.sampled {
                best.push(&improve(labelling, merit, evidence));
            } else {
                best.push(labelling);
            }
        }
        best
    }

    /// How many objects in play the best guess gets wrong. Ties count as their mean, which is
    /// what breaking them at random would give.
    pub fn mistakes(&self, evidence: &Evidence, truth: &[Label]) -> f64 {
        let guesses = self.guesses(evidence);
        let wrong = |guess: &[Label]| evidence.in_play().filter(|&o| guess[o] != truth[o]).count();
        guesses.iter().map(wrong).sum::<usize>() as f64 / guesses.len() as f64
    }

    /// The surprise, in nats, at an object's true label. It is capped, so that one
    /// impossible-seeming label among samples cannot outweigh everything else.
    pub fn surprise(&self, object: usize, truth: Label) -> f64 {
        -libm::log(self.marginal(object, truth).max(1e-6))
    }
}

fn total(scores: &Array2<f64>, labelling: &[Label]) -> f64 {
    labelling.iter().enumerate().map(|(object, label)| scores[[object, label.index()]]).sum()
}

/// Swaps and changes labels while that raises the total merit, since samples miss the very best.
fn improve(labelling: &[Label], merit: &Array2<f64>, evidence: &Evidence) -> Vec<Label> {
    let mut best = labelling.to_vec();
    let gain = |object: usize, old: Label, new: Label| {
        let allowed = evidence.possible[object].contains(new);
        if allowed { merit[[object, new.index()]] - merit[[object, old.index()]] } else { f64::MIN }
    };
    let uncounted = |label: Label| evidence.counts.get(label.index()) == Some(&None);
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for a in 0..best.len() {
            for label in evidence.possible[a].iter().filter(|&label| uncounted(label)) {
                if uncounted(best[a]) && gain(a, best[a], label) > TIE {
                    (best[a], changed) = (label, true);
                }
            }
            for b in 0..a {
                if gain(a, best[a], best[b]) + gain(b, best[b], best[a]) > TIE {
                    best.swap(a, b);
                    changed = true;
                }
            }
        }
    }
    best
}
