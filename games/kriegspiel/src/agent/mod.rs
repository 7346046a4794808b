//! The agent `lantern`, in the manner of Ciancarini and Favini's Darkboard.
//!
//! It keeps a [belief map](crate::belief_map::BeliefMap), tilted by what its profiler believes.
//! Against an army it draws boards from that, puts each try to their umpire, and weighs the
//! exchange that would follow. Against a lone king it searches the sets of squares where that king
//! may be.

mod exchanges;
mod habitual;
mod heuristic;
mod hunt;

use bluffkit_core::parts::{AgentPart, AgentSetup};
use bluffkit_core::playing::{AgentError, Candidate, Progress};
use bluffkit_core::profiling::Belief;
use bluffkit_core::{Action, Agent, Game, PartError, Registry, Rng, Seat, Wire};

use crate::belief_map::BeliefMap;
use crate::chess::{Move, Moves, Role, Side, Square};
use crate::prompt::{ASK, tried};
use crate::secrets::label;
use crate::umpire::Percept;
use crate::{Kriegspiel, View};
use exchanges::Exchanges;
pub use habitual::habitual;
use heuristic::Heuristic;
use hunt::Hunt;

/// Adds the agent.
pub fn lantern(registry: &mut Registry) -> Result<(), PartError> {
    let about = "Charts the hidden men, weighs each try's exchanges, and mates a lone king blind";
    let part = AgentPart::new("lantern", about, |_, setup| Ok(Box::new(Lantern::new(setup)?) as _));
    registry.add_agent(part.thinking().only_for("kriegspiel").keeping_state(false))
}

struct Lantern {
    game: Kriegspiel,
    view: View,
    rng: Rng,
    heuristic: Heuristic,
    /// The belief map as the latest belief has it, until the next percept.
    believed: Option<BeliefMap>,
    analysis: Option<Analysis>,
}

/// The thinking about one choice. Values are in pawns.
struct Analysis {
    /// Each try, with what it is worth whatever the enemy's position.
    tries: Vec<(Move, f32)>,
    method: Method,
}

enum Method {
    Exchanges(Box<Exchanges>),
    Hunt(Box<Hunt>),
}

impl Lantern {
    fn new(setup: &AgentSetup) -> Result<Lantern, PartError> {
        let game = Kriegspiel::read(setup.game.options())?;
        let view = View::new(&game, Side::of(setup.seat));
        let heuristic = Heuristic::default();
        Ok(Lantern { game, view, rng: setup.seed.rng(), heuristic, believed: None, analysis: None })
    }

    fn analysis(&mut self) -> (&mut Analysis, &mut Rng) {
        let Lantern { game, view, rng, heuristic, believed, analysis } = self;
        let begin = || {
            let (mut open, belief_map) =
                (Moves::new(), believed.as_ref().unwrap_or(&view.belief_map));
            if view.has_turn() {
                view.prompt.tries(game, &view.board, &mut open);
            }
            let is_hunt = view.enemy_men() == 1;
            let tries = open
                .iter()
                .map(|&play| (play, heuristic.of(game, view, play, is_hunt, rng)))
                .collect();
            let method = match is_hunt {
                true => Method::Hunt(Box::new(Hunt::new(game, view, &open))),
                false => Method::Exchanges(Box::new(Exchanges::new(game, view, belief_map, &open))),
            };
            Analysis { tries, method }
        };
        (analysis.get_or_insert_with(begin), rng)
    }
}

impl Agent for Lantern {
    fn observe(&mut self, percept: &[u8]) -> Result<(), AgentError> {
        let percept = Percept::decode(percept)?;
        self.view.observe(&self.game, &percept);
        if let Percept::Moved(..) = percept {
            self.heuristic.note(&self.view);
        }
        (self.believed, self.analysis) = (None, None);
        Ok(())
    }

    fn believe(&mut self, _: Seat, belief: &Belief) {
        if !self.view.has_turn() {
            return;
        }
        let (chances, enemy) = (self.view.chances(), !self.view.side);
        let ratio = |square: Square, content: Option<Role>| {
            let (object, label) = (square.seen_by(enemy).index(), label(content));
            belief.marginal(object, label) as f32 / chances[[object, label.index()]].max(1e-9)
        };
        (self.believed, self.analysis) = (Some(self.view.belief_map.tilted(ratio)), None);
    }

    fn think(&mut self, nodes: u64) -> Progress {
        let (analysis, rng) = self.analysis();
        match &mut analysis.method {
            _ if analysis.tries.len() <= 1 => Progress::Done,
            Method::Exchanges(exchanges) => exchanges.think(nodes, rng),
            Method::Hunt(hunt) => hunt.think(nodes),
        }
    }

    fn best(&mut self) -> Result<Action, AgentError> {
        self.analysis();
        self.choose(&self.candidates())
    }

    fn candidates(&self) -> Vec<Candidate> {
        let Some(Analysis { tries, method }) = &self.analysis else { return Vec::new() };
        let lead = heuristic::lead(&self.view);
        let candidate = |(index, &(play, heuristic)): (usize, &(Move, f32))| {
            let (gain, support) = match method {
                Method::Exchanges(exchanges) => exchanges.result(index),
                Method::Hunt(hunt) => hunt.result(index),
            };
            // Any rising function would choose alike; this one keeps moves apart when far ahead.
            let squash = |x: f32| f64::from(x) / (1.0 + f64::from(x.abs()));
            let value = 0.5 + 0.25 * squash(lead / 6.0) + 0.25 * squash((gain + heuristic) / 2.0);
            Candidate { action: play.into(), support, value }
        };
        let mut all: Vec<Candidate> = tries.iter().enumerate().map(candidate).collect();
        let pawns = self.view.board.role(Role::Pawn);
        let is_pawn_try = |c: &&Candidate| {
            tried(c.action).is_some_and(|m| m.from().is_in(pawns) && m.changes_file())
        };
        let best_pawn_try =
            all.iter().filter(is_pawn_try).max_by(|a, b| a.value.total_cmp(&b.value));
        if let Some(&best) = best_pawn_try.filter(|_| self.view.prompt.may_ask(&self.game)) {
            // One question settles all of them.
            all.push(Candidate { action: ASK, value: best.value + 1e-6, ..best });
        }
        all
    }

    fn choose(&mut self, pooled: &[Candidate]) -> Result<Action, AgentError> {
        let best = pooled
            .iter()
            .max_by(|a, b| a.value.total_cmp(&b.value))
            .map(|candidate| candidate.action);
        let mut legal = Vec::new();
        self.game.legal(&self.view, &mut legal);
        best.or(legal.pop()).ok_or(AgentError::NoAction)
    }

    fn is_blind(&self) -> bool {
        matches!(&self.analysis, Some(Analysis { method: Method::Exchanges(exchanges), .. }) if exchanges.is_blind())
    }

    fn explain(&self, action: Action) -> Option<String> {
        let Analysis { tries, method } = self.analysis.as_ref()?;
        let Some(play) = tried(action) else {
            return Some("A pawn may well have a capture, and one question settles that.".into());
        };
        let index = tries.iter().position(|&(tried, _)| tried == play)?;
        match method {
            Method::Exchanges(exchanges) => exchanges.explain(index),
            Method::Hunt(hunt) => Some(hunt.explain(index)),
        }
    }
}
