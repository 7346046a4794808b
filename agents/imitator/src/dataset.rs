//! A player's decisions, gathered by state.

use std::collections::HashMap;

use bluffkit_core::game::Encoding;
use bluffkit_core::parts::Example;
use bluffkit_learn::coder::Coder;

use crate::network::{Buffers, Network};

/// One state, as the network sees it.
pub(crate) struct Sample {
    pub(crate) encoding: Encoding,
    /// How often each of its options was taken.
    pub(crate) taken: Vec<u32>,
}

#[derive(Default)]
pub(crate) struct Dataset {
    /// The distinct states, in the order that they were met.
    pub(crate) states: Vec<Sample>,
    pub(crate) decisions: u64,
}

impl Dataset {
    /// Leaves out the turns with one option, and actions that did nothing.
    pub(crate) fn gather<'a>(
        examples: impl Iterator<Item = &'a Example>,
        coder: &mut Coder,
        masks: bool,
    ) -> Dataset {
        let (mut dataset, mut places) = (Dataset::default(), HashMap::new());
        for example in examples {
            example.for_each_turn(|view, action| {
                let ((options, encoding), effect) =
                    (coder.encode(view, masks), view.effect(action));
                let taken = options.iter().position(|&option| Some(option) == effect);
                let Some(taken) = taken.filter(|_| options.len() > 1) else { return };
                let place = *places.entry(encoding.clone()).or_insert_with(|| {
                    let taken = vec![0; options.len()];
                    dataset.states.push(Sample { encoding: encoding.clone(), taken });
                    dataset.states.len() - 1
                });
                dataset.states[place].taken[taken] += 1;
                dataset.decisions += 1;
            });
        }
        dataset
    }

    /// The share of the decisions in which a network's likeliest action was taken.
    pub(crate) fn agreement<B: Network>(&self, network: &B) -> f64 {
        let mut buffers = Buffers::default();
        let hits = self.states.iter().map(|sample| {
            network.evaluate(&sample.encoding, &mut buffers);
            u64::from(sample.taken[buffers.likeliest()])
        });
        hits.sum::<u64>() as f64 / self.decisions.max(1) as f64
    }
}
