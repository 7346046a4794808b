//! Playing by a trained network.

use bluffkit_core::game::Perspective;
use bluffkit_core::parts::{AgentPart, Sources};
use bluffkit_core::playing::{AgentError, Candidate, Policy, Progress};
use bluffkit_core::{Action, Agent, Rng};
use bluffkit_learn::coder::Coder;
use bluffkit_learn::network::softmax;

use crate::model::Model;
use crate::network::{Buffers, Network};

/// The temperature of a network from back-propagation. At 1 it would be as varied as its teacher, but
/// its own doubts would add to their slips, and it would play worse than they do.
const TEMPERATURE: f32 = 0.5;
/// At this temperature or below, it plays its likeliest action.
const COLD: f32 = 1e-3;

pub(crate) fn part() -> AgentPart {
    let about = "Plays like the person whose games it was trained on";
    let part = AgentPart::new("imitator", about, |options, setup| {
        let Some(bytes) = options.file("weights") else {
            let command = format!(
                "bluffkit train {} --agent imitator --player NAME --out FILE",
                setup.game.id()
            );
            return Err(options.unfit(format!("give it `weights`, from `{command}`")));
        };
        let opened = Model::open(&setup.game, bytes);
        let (model, coder) = opened.map_err(|cause| options.refuse("weights", cause))?;
        let usual = if model.is_calibrated { TEMPERATURE } else { 0.0 };
        Ok(Box::new(Imitator {
            temperature: options.optional("temperature", 0.0..=100.0)?.unwrap_or(usual),
            masks: options.get::<Option<bool>>("masking")?.unwrap_or(model.masks),
            network: model.into_network(),
            view: setup.game.view(setup.seat),
            rng: setup.seed.rng(),
            options: Vec::new(),
            buffers: Buffers::default(),
            coder,
        }) as _)
    });
    let temperature =
        "how varied it is; by default 0.5, or 0, the likeliest action, if it was evolved";
    part.file_option("weights", "a file from `bluffkit train --agent imitator`")
        .with_sources(|options| Sources::weights(Model::provenance(options.file("weights"))))
        .option("temperature", "None", temperature)
        .option(
            "masking",
            "None",
            "whether impossible actions are kept from it; by default as in training",
        )
}

struct Imitator {
    network: Box<dyn Network>,
    coder: Coder,
    masks: bool,
    temperature: f32,
    view: Box<dyn Perspective>,
    rng: Rng,
    /// The actions that it has weighed since the last percept. Their logits are in `buffers`.
    options: Vec<Action>,
    buffers: Buffers,
}

impl Imitator {
    fn shares(&self, temperature: f32) -> Vec<f32> {
        let mut shares =
            Vec::from_iter(self.buffers.logits.iter().map(|logit| logit / temperature));
        softmax(&mut shares);
        shares
    }
}

impl Agent for Imitator {
    fn observe(&mut self, percept: &[u8]) -> Result<(), AgentError> {
        self.options.clear();
        Ok(self.view.observe(percept)?)
    }

    fn think(&mut self, _: u64) -> Progress {
        if self.options.is_empty() {
            let (options, encoding) = self.coder.encode(&*self.view, self.masks);
            self.options.extend_from_slice(options);
            self.network.evaluate(encoding, &mut self.buffers);
        }
        Progress::Done
    }

    fn best(&mut self) -> Result<Action, AgentError> {
        self.think(1);
        let chosen = match self.temperature > COLD {
            true => {
                self.rng.weighted(self.shares(self.temperature).iter().map(|&share| share.into()))
            }
            false => self.buffers.likeliest(),
        };
        self.options.get(chosen).copied().ok_or(AgentError::NoAction)
    }

    fn policy(&mut self) -> Result<Policy, AgentError> {
        if self.temperature <= COLD {
            return self.best().map(Policy::certain);
        }
        self.think(1);
        let shares = self.shares(self.temperature).into_iter().map(f64::from);
        Policy::from_weights(self.options.iter().copied().zip(shares)).ok_or(AgentError::NoAction)
    }

    /// It expects no payoff, so an action's value is its share too, which keeps their order.
    fn candidates(&self) -> Vec<Candidate> {
        let each = self.options.iter().zip(self.shares(1.0));
        each.map(|(&action, share)| Candidate {
            action,
            support: share.into(),
            value: share.into(),
        })
        .collect()
    }
}
