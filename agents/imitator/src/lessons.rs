//! A player's decisions, gathered by state.

use std::collections::HashMap;

use bluffkit_core::game::Encoding;
use bluffkit_core::parts::Example;
use bluffkit_learn::coder::Coder;

use crate::model::{Brain, Work};

/// One state, as the network sees it.
pub(crate) struct Lesson {
    pub(crate) encoding: Encoding,
    /// How often each of its options was taken.
    pub(crate) taken: Vec<u32>,
}

#[derive(Default)]
pub(crate) struct Lessons {
    /// The distinct states, in the order that they were met.
    pub(crate) states: Vec<Lesson>,
    pub(crate) decisions: u64,
}

impl Lessons {
    /// Leaves out the turns with one option, and actions that did nothing.
    pub(crate) fn gather<'a>(
        examples: impl Iterator<Item = &'a Example>,
        coder: &mut Coder,
        masks: bool,
    ) -> Lessons {
        let (mut lessons, mut places) = (Lessons::default(), HashMap::new());
        for example in examples {
            example.for_each_turn(|view, action| {
                let ((options, encoding), effect) =
                    (coder.encode(view, masks), view.effect(action));
                let taken = options.iter().position(|&option| Some(option) == effect);
                let Some(taken) = taken.filter(|_| options.len() > 1) else { return };
                let place = *places.entry(encoding.clone()).or_insert_with(|| {
                    let taken = vec![0; options.len()];
                    lessons.states.push(Lesson { encoding: encoding.clone(), taken });
                    lessons.states.len() - 1
                });
                lessons.states[place].taken[taken] += 1;
                lessons.decisions += 1;
            });
        }
        lessons
    }

    /// The share of the decisions in which a network's likeliest action was taken.
    pub(crate) fn agreement<B: Brain>(&self, brain: &B) -> f64 {
        let mut work = Work::default();
        let hits = self.states.iter().map(|lesson| {
            brain.judge(&lesson.encoding, &mut work);
            u64::from(lesson.taken[work.likeliest()])
        });
        hits.sum::<u64>() as f64 / self.decisions.max(1) as f64
    }
}
