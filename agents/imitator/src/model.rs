//! What a training makes, and its file.

use bluffkit_core::Ruleset;
use bluffkit_core::parts::Provenance;
use bluffkit_learn::coder::{Coder, Signature};
use bluffkit_learn::envelope::Envelope;
use serde::{Deserialize, Serialize};

use crate::graph::Genome;
use crate::layered::Layered;
use crate::network::Network;

const FILE: Envelope = Envelope { magic: *b"BKIM", format: 2, what: "an imitator's weights" };

#[derive(Serialize, Deserialize)]
pub(crate) enum Weights {
    Layered(Layered),
    Graph(Genome),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Model {
    pub(crate) signature: Signature,
    /// Whether impossible actions are kept from it.
    pub(crate) masks: bool,
    /// Whether its logits were fitted to how often the teacher did each thing, and not only to what they did most.
    pub(crate) is_calibrated: bool,
    pub(crate) weights: Weights,
}

impl Model {
    pub(crate) fn save(&self, provenance: &Provenance) -> Vec<u8> {
        FILE.seal_weights(self, provenance)
    }

    /// Which games the weights in a file have learnt from. With no file there are none.
    pub(crate) fn provenance(file: Option<&[u8]>) -> Provenance {
        let opened = file.and_then(|file| FILE.open_weights::<Model>(file).ok());
        opened.map(|(_, provenance)| provenance).unwrap_or_default()
    }

    pub(crate) fn open(game: &Ruleset, bytes: &[u8]) -> Result<(Model, Coder), String> {
        let (model, _) = FILE.open_weights::<Model>(bytes)?;
        let coder = Coder::signed(game, &model.signature)?;
        let fits = match &model.weights {
            Weights::Layered(network) => network.ends() == [coder.inputs(), coder.keys()],
            Weights::Graph(genome) => genome.fits([coder.inputs(), coder.keys()]),
        };
        if fits { Ok((model, coder)) } else { Err("its network does not fit its encoding".into()) }
    }

    pub(crate) fn into_network(self) -> Box<dyn Network> {
        match self.weights {
            Weights::Layered(network) => Box::new(network),
            Weights::Graph(genome) => Box::new(genome.wire()),
        }
    }
}
