//! A trained network as the search's adviser.

use std::sync::Arc;

use bluffkit_core::{Action, Ruleset, Seat, WireError};
use bluffkit_learn::general::Model;
use bluffkit_learn::inputs::{AutoEncoder, Memory};
use bluffkit_learn::network::{Trace, softmax};
use bluffkit_search::advised::{Advice, Adviser};

pub(crate) struct NetworkAdviser {
    model: Arc<Model>,
    encoder: AutoEncoder,
    trace: Trace,
}

impl NetworkAdviser {
    pub(crate) fn new(game: &Ruleset, model: Arc<Model>) -> NetworkAdviser {
        let encoder = AutoEncoder::new(game, model.vocabulary.clone());
        NetworkAdviser { model, encoder, trace: Trace::default() }
    }
}

impl Adviser for NetworkAdviser {
    type Memory = Memory;

    fn memory(&self, seat: Seat) -> Memory {
        self.encoder.memory(seat)
    }

    fn observe(&mut self, memory: &mut Memory, percept: &[u8]) -> Result<(), WireError> {
        self.encoder.observe(memory, percept)
    }

    fn rounds(&self, memory: &Memory) -> u32 {
        memory.rounds()
    }

    fn advise(&mut self, memory: &Memory, actions: &[Action], advice: &mut Advice) {
        self.model.network.forward(self.encoder.encode(memory, actions), &mut self.trace);
        advice.chances.clone_from(&self.trace.logits);
        softmax(&mut advice.chances);
        advice.payoffs.clear();
        advice.payoffs.extend(self.model.payoffs(&self.trace));
    }
}
