//! What layered and graph networks have in common.

use bluffkit_core::game::Encoding;
use bluffkit_learn::network::Trace;

/// A network that is ready to run.
pub(crate) trait Network: Send + Sync {
    /// Leaves a logit for each of the encoding's actions in `buffers`.
    fn evaluate(&self, encoding: &Encoding, buffers: &mut Buffers);
}

/// A [`Network`]'s buffers.
#[derive(Default)]
pub(crate) struct Buffers {
    /// For a graph, and for layers.
    pub(crate) units: Vec<f32>,
    pub(crate) trace: Trace,
    pub(crate) logits: Vec<f32>,
}

impl Buffers {
    /// The first action with the highest logit.
    pub(crate) fn likeliest(&self) -> usize {
        let each = self.logits.iter().enumerate();
        each.fold(
            (0, f32::MIN),
            |best, (at, &logit)| if logit > best.1 { (at, logit) } else { best },
        )
        .0
    }
}
