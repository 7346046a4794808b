//! Which weight goes with which feature, and the choices that a finished game holds.

use bluffkit_core::profiling::{Decision, Episode, Evidence, Label, Schema};
use bluffkit_learn::choice::{Choices, Prior};
use bluffkit_learn::squash;

use crate::Both;
use crate::repeats::Repeats;

/// How many moments the model of objects learns from when it uses more than the setup.
const SNAPSHOTS: usize = 4;

/// Each model has a row of weights for each label.
#[derive(Clone)]
pub(crate) struct Shape {
    pub(crate) labels: usize,
    pub(crate) move_features: usize,
    /// The features that the model of objects uses. It also has a constant, which comes last.
    pub(crate) columns: Vec<usize>,
    /// The features that make sense as tells.
    pub(crate) tell_columns: Vec<usize>,
    is_setup_only: bool,
}

impl Shape {
    pub(crate) fn of(schema: &Schema) -> Shape {
        // Features of play would count the same moves again.
        let is_setup_only = !schema.decision_features.is_empty();
        let used = |&column: &usize| schema.features[column].setup || !is_setup_only;
        let columns = (0..schema.features.len()).filter(used).collect();
        let is_tell = |&column: &usize| !schema.features[column].tell.is_empty();
        Shape {
            tell_columns: (0..schema.features.len()).filter(is_tell).collect(),
            labels: schema.labels.len(),
            move_features: schema.decision_features.len(),
            columns,
            is_setup_only,
        }
    }

    /// The prior when nothing is known about who plays the game.
    pub(crate) fn broad_prior(&self) -> Both<Prior> {
        Both {
            moves: Prior::by_label(self.labels, self.move_features, 1.0, 0.25),
            objects: Prior::independent(self.labels * (self.columns.len() + 1), 0.15),
        }
    }

    pub(crate) fn fits(&self, prior: &Both<Prior>) -> bool {
        prior.moves.has_size(self.labels * self.move_features)
            && prior.objects.has_size(self.labels * (self.columns.len() + 1))
    }

    /// An object's features, each with the index of its weight if the object has this label.
    pub(crate) fn object_features(
        &self,
        evidence: &Evidence,
        object: usize,
        label: Label,
    ) -> impl Iterator<Item = (usize, f32)> {
        let values =
            self.columns.iter().map(move |&column| squash(evidence.rows[[object, column]]));
        (label.index() * (self.columns.len() + 1)..).zip(values.chain([1.0]))
    }

    /// The same for one term of a decision.
    pub(crate) fn term_features(
        &self,
        decision: &Decision,
        term: usize,
        label: Label,
    ) -> impl Iterator<Item = (usize, f32)> {
        (label.index() * self.move_features..).zip(decision.rows.row(term).into_iter().copied())
    }

    pub(crate) fn choices(&self, episode: &Episode) -> Both<Choices> {
        let mut both = Both { moves: Choices::default(), objects: Choices::default() };
        let mut repeats = Repeats::default();
        let decisions =
            episode.moments.iter().filter_map(|m| Some((m.evidence.decision.as_ref()?, &m.truth)));
        for (decision, truth) in decisions {
            self.add_decision(decision, truth, repeats.weight(decision), &mut both.moves);
        }

        let moments: Vec<usize> =
            if self.is_setup_only { vec![0] } else { episode.spread(SNAPSHOTS).collect() };
        let moments =
            episode.lessons(moments.iter().filter_map(|&index| episode.moments.get(index)));
        for moment in &moments {
            let evidence = &moment.evidence;
            for object in evidence.in_play() {
                let possible = evidence.possible[object].iter();
                if let Some(taken) =
                    possible.clone().position(|label| label == moment.truth[object])
                {
                    possible.for_each(|label| {
                        // It learns how the player departs from the extractor's own chances.
                        let chance = evidence
                            .chances
                            .as_ref()
                            .map(|chances| chances[[object, label.index()]]);
                        let offset = chance.map_or(0.0, |chance| libm::logf(chance.max(1e-9)));
                        both.objects
                            .option_from(offset, self.object_features(evidence, object, label))
                    });
                    both.objects.taken(taken, 1.0 / moments.len() as f32);
                }
            }
        }
        both
    }

    fn add_decision(
        &self,
        decision: &Decision,
        truth: &[Label],
        weight: f32,
        choices: &mut Choices,
    ) {
        let label = |term: usize| truth[usize::from(decision.terms[term].object)];
        let terms =
            |option| (0..decision.terms.len()).filter(move |&t| decision.terms[t].option == option);
        let existed =
            |&option: &u16| terms(option).all(|t| decision.terms[t].needs.contains(label(t)));
        let options: Vec<u16> = (0..decision.options).filter(existed).collect();
        if let Some(taken) = options.iter().position(|&option| option == decision.taken) {
            for option in options {
                choices
                    .option(terms(option).flat_map(|t| self.term_features(decision, t, label(t))));
            }
            choices.taken(taken, weight);
        }
    }
}
