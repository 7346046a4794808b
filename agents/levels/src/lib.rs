//! The agents `level` and `adaptive`, which weaken another agent, in any game.
//!
//! Strength runs from 0 to 1. Below 1, the agent looks at fewer positions and misjudges each action
//! that it has weighed, by Gumbel noise. So it often takes an action that is a little worse, seldom
//! one that is much worse, and overlooks what lies deep. It never passes up a win that it is sure of.
//!
//! In a game with a rule of thumb, that rule is level 2. Level 1 slips from it, and the levels above
//! think more and more or, if the agent has learnt a policy, follow that more and more often.
//!
//! `adaptive` sets its strength before a game from its earlier results, and keeps to it.
//!
//! A partner in a co-operative game is no rival: `adaptive` does its best, and no level slips from a rule.
//!
//! ```
//! use bluffkit_core::Registry;
//!
//! let parts = [bluffkit_toys::register, bluffkit_ismcts::register, bluffkit_levels::register];
//! let registry = Registry::with(&parts)?;
//! let game = registry.game(&"kuhn".parse()?)?;
//! assert!(registry.agent(&game, &"adaptive".parse()?)?.adapts());
//! assert!(registry.agent(&game, &"level(n: 6)".parse()?).is_err());
//! # Ok::<(), bluffkit_core::PartError>(())
//! ```

use bluffkit_core::game::Perspective;
use bluffkit_core::parts::{AgentPart, AgentSetup, Options};
use bluffkit_core::playing::{AgentError, Candidate, Policy, Progress};
use bluffkit_core::profiling::Belief;
use bluffkit_core::{Action, Agent, PartError, Registry, Rng, Seat};

/// The strength of each level.
const LEVELS: [f64; 5] = [0.0, 0.13, 0.27, 0.44, 1.0];
/// The nodes that it looks at, and the noise in a payoff, at strengths 0 and nearly 1.
const NODES: [f64; 2] = [24.0, 6000.0];
const NOISE: [f64; 2] = [0.5, 0.002];
/// Among many actions a few nodes choose at random, so it goes on until one has this much support,
/// or up to about this many nodes.
const LEAST_SUPPORT: f64 = 12.0;
const MOST_EXTRA: u64 = 1000;
/// An action that was weighed and is left with less support than this is never taken.
const RULED_OUT: f64 = 1e-6;
/// The share of random actions at strength 0, for an agent that does not say how it weighs them.
const SLIPS: f64 = 0.6;
/// With a rule of thumb: the share of random actions at strength 0, and the nodes just above level 2.
const SLIPS_FROM_RULE: f64 = 0.25;
const FEWEST_ROLLOUTS: f64 = 32.0;
/// The strength against a stranger.
const FIRST: f64 = 0.3;
/// How far a result moves the strength: at first, and in the end.
const STEPS: [f64; 2] = [0.15, 0.03];

/// Adds the agents.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    let level = AgentPart::new("level", "Plays at one of five levels", |options, setup| {
        let strength = LEVELS[options.within::<usize>("n", 1..=5)? - 1];
        handicap(options.optional("strength", 0.0..=1.0)?.unwrap_or(strength), options, setup)
    });
    let about = "Steers towards an even record with its opponent, between games";
    let adaptive = AgentPart::new("adaptive", about, |options, setup| {
        let strength =
            if setup.game.is_cooperative() { 1.0 } else { strength_after(&setup.results) };
        handicap(strength, options, setup)
    });
    registry.add_agent(
        level
            .option("n", "3", "from 1, a beginner, to 5, full strength")
            .option("strength", "None", "in place of `n`, any strength from 0 to 1")
            .wrapping()
            .thinking(),
    )?;
    registry.add_agent(adaptive.adapting().wrapping().thinking())
}

/// A staircase: down after a win and up after a loss, by steps that shrink.
fn strength_after(results: &[f32]) -> f64 {
    (0..).zip(results).fold(FIRST, |strength, (game, &result)| {
        let step = STEPS[1] + (STEPS[0] - STEPS[1]) * 4.0 / (4.0 + f64::from(game));
        (strength - step * f64::from(result.total_cmp(&0.5) as i8)).clamp(0.0, 1.0)
    })
}

fn handicap(
    strength: f64,
    options: &Options,
    setup: &AgentSetup,
) -> Result<Box<dyn Agent>, PartError> {
    let plan =
        setup.inner.as_ref().ok_or_else(|| options.unfit("it has no agent to play through"))?;
    let inner = plan.agent(setup.seat, setup.seed)?;
    if strength >= 1.0 {
        return Ok(inner);
    }
    let between = |[first, last]: [f64; 2], share| first * libm::pow(last / first, share);
    let beyond_rule = (strength - LEVELS[1]) / (1.0 - LEVELS[1]);
    let rule_slips = SLIPS_FROM_RULE * (1.0 - strength / LEVELS[1]).max(0.0);
    let rule_slips = if setup.game.is_cooperative() { 0.0 } else { rule_slips };
    let blend = Blend { own: beyond_rule.max(0.0).sqrt(), slips: rule_slips };
    let (nodes, noise, slips) = if plan.follows_rule() {
        let nodes = between([FEWEST_ROLLOUTS, 4.0 * NODES[1]], beyond_rule) as u64;
        (if beyond_rule > 0.0 { nodes } else { 0 }, None, rule_slips)
    } else {
        let slips = SLIPS * ((1.0 - strength) * (1.0 - strength));
        (between(NODES, strength * strength) as u64, Some(between(NOISE, strength)), slips)
    };
    Ok(Box::new(Handicapped {
        inner,
        view: setup.game.view(setup.seat),
        strength,
        nodes,
        allowed: nodes,
        noise,
        slips,
        blend: (plan.needs_no_nodes() && !plan.follows_rule()).then_some(blend),
        spent: 0,
        rng: setup.seed.derive("mistakes", 0).rng(),
    }))
}

/// How often an agent with a learnt policy plays by that and not by the game's advice, and how often at
/// random. Noise alone would bring back the absurd actions that its policy has all but ruled out.
#[derive(Clone, Copy)]
struct Blend {
    own: f64,
    slips: f64,
}

struct Handicapped {
    inner: Box<dyn Agent>,
    view: Box<dyn Perspective>,
    strength: f64,
    nodes: u64,
    /// With none it takes the choice of the agent within.
    noise: Option<f64>,
    /// How often it plays at random in place of that choice.
    slips: f64,
    /// What takes the place of both on a turn for which the game has advice.
    blend: Option<Blend>,
    /// The nodes for this move, and those used.
    allowed: u64,
    spent: u64,
    rng: Rng,
}

impl Handicapped {
    fn blended(&mut self) -> Result<Option<Policy>, AgentError> {
        let Some(Blend { own, slips }) = self.blend else { return Ok(None) };
        let (mut advice, mut legal) = (Vec::new(), Vec::new());
        self.view.advice(&mut advice);
        let advice = advice.into_iter().map(|(action, weight)| (action, weight.into()));
        let Some(rule) = Policy::from_weights(advice) else { return Ok(None) };
        self.view.legal(&mut legal);
        let learnt = self.inner.policy()?;
        let chance = |action| {
            let sober = own * learnt.probability(action) + (1.0 - own) * rule.probability(action);
            (1.0 - slips) * sober + slips / legal.len() as f64
        };
        Ok(Policy::from_weights(legal.iter().map(|&action| (action, chance(action)))))
    }

    /// The log-odds of playing each action that is not ruled out. Support counts too, so that its
    /// mistakes are actions that looked worth a thought.
    fn log_odds(&self, weighed: &[Candidate]) -> Vec<(Action, f64)> {
        let Some(noise) = self.noise else { return Vec::new() };
        let is_open =
            |candidate: &&Candidate| !(candidate.support > 0.0 && candidate.support < RULED_OUT);
        let odds = |candidate: &Candidate| {
            let support = 2.0 * self.strength * libm::log(candidate.support.max(1e-9));
            (candidate.action, candidate.value / noise + support)
        };
        weighed.iter().filter(is_open).map(odds).collect()
    }
}

impl Agent for Handicapped {
    fn observe(&mut self, percept: &[u8]) -> Result<(), AgentError> {
        (self.spent, self.allowed) = (0, self.nodes);
        self.view.observe(percept)?;
        self.inner.observe(percept)
    }

    fn believe(&mut self, subject: Seat, belief: &Belief) {
        self.inner.believe(subject, belief);
    }

    fn think(&mut self, nodes: u64) -> Progress {
        let mut left = nodes;
        while left > 0 && self.spent < self.allowed {
            let nodes = left.min(self.allowed - self.spent);
            (left, self.spent) = (left - nodes, self.spent + nodes);
            if self.inner.think(nodes) == Progress::Done {
                return Progress::Done;
            }
            let is_spread_thin = || {
                self.inner.candidates().iter().all(|candidate| candidate.support < LEAST_SUPPORT)
            };
            let may_go_on = self.noise.is_some() && self.allowed < MOST_EXTRA;
            if self.spent == self.allowed && may_go_on && is_spread_thin() {
                self.allowed += self.allowed / 2;
            }
        }
        if self.spent == self.allowed { Progress::Done } else { Progress::More }
    }

    fn best(&mut self) -> Result<Action, AgentError> {
        self.choose(&self.candidates())
    }

    fn candidates(&self) -> Vec<Candidate> {
        self.inner.candidates()
    }

    fn choose(&mut self, pooled: &[Candidate]) -> Result<Action, AgentError> {
        if let Some(policy) = self.blended()? {
            return Ok(policy.sample(&mut self.rng));
        }
        // The largest of log-odds with this noise added is a draw by those odds.
        let seeming = self.log_odds(pooled).into_iter().map(|(action, odds)| {
            (odds - libm::log(-libm::log(self.rng.unit().max(1e-300))), action)
        });
        match seeming.max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((_, action)) => Ok(action),
            None => {
                let mut legal = Vec::new();
                self.view.legal(&mut legal);
                let slip = self.rng.pick(&legal).filter(|_| self.rng.chance(self.slips));
                let best = self.inner.best()?;
                Ok(slip.unwrap_or(best))
            }
        }
    }

    fn policy(&mut self) -> Result<Policy, AgentError> {
        if let Some(policy) = self.blended()? {
            return Ok(policy);
        }
        let odds = self.log_odds(&self.candidates());
        let weights = match odds.iter().map(|&(_, odds)| odds).reduce(f64::max) {
            Some(top) => {
                Vec::from_iter(odds.iter().map(|&(action, odds)| (action, libm::exp(odds - top))))
            }
            None => {
                let (mut legal, slips) = (Vec::new(), self.slips);
                self.view.legal(&mut legal);
                let sober = self.inner.policy()?;
                let chance =
                    |action| (1.0 - slips) * sober.probability(action) + slips / legal.len() as f64;
                legal.iter().map(|&action| (action, chance(action))).collect()
            }
        };
        Policy::from_weights(weights).ok_or(AgentError::NoAction)
    }

    fn finish(&mut self, payoff: f32) {
        self.inner.finish(payoff);
    }

    fn is_blind(&self) -> bool {
        self.inner.is_blind()
    }

    fn explain(&self, action: Action) -> Option<String> {
        self.inner.explain(action)
    }
}
