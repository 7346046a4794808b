//! Tells that the models of moves and setups are slow to learn, or cannot express.
//!
//! A tell is that the object with the most of a feature, such as the ghost that moved first, has a
//! label. It may show in one decision of a game, which the many other decisions drown. So tells are
//! counted apart, over the latest games, and those too strong to be luck correct the reading:
//!
//! ```text
//! score(labelling) = temper × models' score + Σ strength of each tell that the labelling keeps
//! ```
//!
//! `temper` and the strengths are a logistic regression on what the models said of each game before
//! they learnt it. So a tell that they explain already gets no strength, and nothing counts twice.

use bluffkit_core::Seed;
use bluffkit_core::profiling::{Belief, Evidence, Label, Moment, Reading, Schema};
use bluffkit_learn::choice::{Choices, Posterior, Prior};
use serde::{Deserialize, Serialize};

/// How many games are kept.
const WINDOW: usize = 40;
/// From this many standard deviations above chance, a tell stands out among dozens of features.
const SURE: f32 = 3.0;
/// A tell is dropped when it has done no better than chance in this many of the latest games.
const RECENT: usize = 4;
/// The prior spreads of `temper`, around 1, and of a tell's strength, around 0.
const SPREADS: [f32; 2] = [0.5, 5.0];
/// Logarithms are kept in bytes, with so many steps to the nat.
const STEPS: f64 = 8.0;

/// The latest games, oldest first.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Tells(Vec<Game>);

#[derive(Clone, Serialize, Deserialize)]
struct Game {
    truth: Vec<Label>,
    /// Each feature that had a leader at the end, with the leader's label.
    leaders: Vec<(usize, Label)>,
    /// What the models said at a few moments.
    moments: Vec<Vec<Guess>>,
}

/// What the models said of one object.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Guess {
    /// The features that it had the most of.
    leads: Vec<usize>,
    /// Each possible label, with the logarithm of its probability by the rules and by the models.
    labels: Vec<(Label, i8, i8)>,
    truth: Label,
}

impl Guess {
    /// The guesses in a reading, at the objects whose labels were still hidden.
    pub(crate) fn all(moment: &Moment, reading: &Reading, features: &[usize]) -> Vec<Guess> {
        let (evidence, rng) = (&moment.evidence, &mut Seed(0).rng());
        let (Ok(rules), Ok(models)) =
            (Belief::uniform(evidence, rng), Belief::new(evidence, reading, 1.0, rng))
        else {
            return Vec::new();
        };
        let guess = |object: usize| {
            let log = |belief: &Belief, label| (-STEPS * belief.surprise(object, label)) as i8;
            let leads = features.iter().filter(|&&f| evidence.leader(f) == Some(object));
            let labels = evidence.possible[object].iter();
            Guess {
                leads: leads.copied().collect(),
                labels: labels.map(|l| (l, log(&rules, l), log(&models, l))).collect(),
                truth: moment.truth[object],
            }
        };
        let is_hidden = |&object: &usize| evidence.possible[object].single().is_none();
        evidence.in_play().filter(is_hidden).map(guess).collect()
    }
}

/// How the sure tells change a reading.
pub(crate) struct Correction {
    temper: f64,
    tells: Vec<Tell>,
    /// The factor that the corrected scores will be multiplied by.
    pub(crate) trust: f64,
}

struct Tell {
    feature: usize,
    label: Label,
    strength: f64,
    has_failed: bool,
}

impl Tells {
    pub(crate) fn learn(&mut self, end: &Moment, moments: Vec<Vec<Guess>>, features: &[usize]) {
        let leader = |&feature: &usize| Some((feature, end.truth[end.evidence.leader(feature)?]));
        let leaders = features.iter().filter_map(leader).collect();
        self.0.push(Game { truth: end.truth.clone(), leaders, moments });
        self.0.drain(..self.0.len().saturating_sub(WINDOW));
    }

    /// The games, newest first, each with its weight.
    fn faded(&self, fade: f32) -> impl Iterator<Item = (&Game, f32)> {
        self.0.iter().rev().zip(std::iter::successors(Some(1.0), move |w| Some(w * fade)))
    }

    fn is_sure(&self, feature: usize, label: Label, fade: f32) -> bool {
        let checks = self.faded(fade).filter_map(|(game, weight)| {
            let &(_, found) = game.leaders.iter().find(|leader| leader.0 == feature)?;
            let alike = game.truth.iter().filter(|&&other| other == label).count();
            let chance = alike as f32 / game.truth.len().max(1) as f32;
            Some((f32::from(found == label) - chance, chance * (1.0 - chance), weight))
        });
        let (mut lately, mut excess, mut variance) = (0.0, 0.0, 0.0);
        for (age, (surplus, spread, weight)) in checks.enumerate() {
            lately += if age < RECENT { surplus } else { 0.0 };
            excess += weight * surplus;
            variance += weight * spread;
        }
        lately > 0.0 && excess > SURE * libm::sqrtf(variance)
    }

    /// What the sure tells make of a reading, if there are any.
    pub(crate) fn fit(&self, features: &[usize], labels: usize, fade: f32) -> Option<Correction> {
        let all = features.iter().flat_map(|&f| (0..labels).map(move |l| (f, Label(l as u8))));
        let sure = Vec::from_iter(all.filter(|&(f, label)| self.is_sure(f, label, fade)));
        if sure.is_empty() {
            return None;
        }
        let mut choices = Choices::default();
        for (game, weight) in self.faded(fade) {
            for guess in game.moments.iter().flatten() {
                guess.add_to(&mut choices, &sure, weight / game.moments.len() as f32);
            }
        }
        let prior = Prior::independent(1 + sure.len(), 1.0);
        let mut posterior = Posterior::new(&prior);
        posterior.learn(&prior, &choices, 0.005);
        let (temper, strengths) = posterior.mean().split_first()?;
        let tell = |(&(feature, label), weight): (&(usize, Label), &f32)| {
            let mut leaders = self.0.iter().flat_map(|game| &game.leaders);
            let has_failed = leaders.any(|&(led, found)| led == feature && found != label);
            Tell { feature, label, strength: (SPREADS[1] * weight).into(), has_failed }
        };
        Some(Correction {
            temper: (1.0 + SPREADS[0] * temper).max(0.0).into(),
            tells: sure.iter().zip(strengths).map(tell).collect(),
            trust: 1.0,
        })
    }
}

impl Guess {
    fn add_to(&self, choices: &mut Choices, tells: &[(usize, Label)], weight: f32) {
        let Some(taken) = self.labels.iter().position(|option| option.0 == self.truth) else {
            return;
        };
        for &(label, rules, models) in &self.labels {
            let [rules, models] = [rules, models].map(|log| f32::from(log) / STEPS as f32);
            let kept = (1..).zip(tells).filter(|(_, t)| t.1 == label && self.leads.contains(&t.0));
            let kept = kept.map(|(index, _)| (index, SPREADS[1]));
            choices
                .option_from(models, [(0, SPREADS[0] * (models - rules))].into_iter().chain(kept));
        }
        choices.taken(taken, weight);
    }
}

impl Correction {
    /// Corrects the scores of some labellings.
    pub(crate) fn apply<'a>(
        &self,
        evidence: &Evidence,
        scores: impl Iterator<Item = (&'a [Label], &'a mut f64)>,
    ) {
        let led = |tell: &Tell| {
            // Trust that the other evidence has lost says nothing against a tell that never failed.
            let discount = if tell.has_failed { 1.0 } else { self.trust.min(1.0) };
            Some((evidence.leader(tell.feature)?, tell.label, tell.strength / discount))
        };
        let led: Vec<(usize, Label, f64)> = self.tells.iter().filter_map(led).collect();
        for (labelling, score) in scores {
            let kept = led.iter().filter(|&&(object, label, _)| labelling[object] == label);
            *score = self.temper * *score + kept.map(|tell| tell.2).sum::<f64>();
        }
    }

    /// The correction, for a person to read.
    pub(crate) fn describe(&self, schema: &Schema) -> String {
        let line = |&Tell { feature, label, strength, .. }: &Tell| {
            let (name, label) = (&schema.features[feature].name, &schema.labels[label.index()]);
            format!("{name:28}{label:>10}{strength:10.3}\n")
        };
        let lines = String::from_iter(self.tells.iter().map(line));
        format!("\nThose count {:.2} times, and these tells are added:\n{lines}", self.temper)
    }
}
