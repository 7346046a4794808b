//! Minimax with the tree as evaluation.
//!
//! The tree judges moves, not positions, and only the seat's own. So a line is worth the sum over the
//! seat's moves in it of +1 for a sure yes, -1 for a sure no, and less for a mixed leaf.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use bluffkit_core::Seats;
use bluffkit_core::game::{Perspective, World};
use bluffkit_core::parts::AgentSetup;
use bluffkit_core::{Action, Agent, Mover, Seat};
use bluffkit_search::{AlphaBeta, Lookahead, Position, Standing, unfit_for_minimax};

use crate::library::Knowledge;
use crate::row::Reader;

/// The agent that looks so many plies ahead, or why the game does not allow that.
pub(crate) fn agent(
    setup: &AgentSetup,
    plies: u32,
    knowledge: Arc<Knowledge>,
    reader: Reader,
) -> Result<Box<dyn Agent>, &'static str> {
    if let Some(cause) = unfit_for_minimax(&setup.game) {
        return Err(cause);
    }
    setup.game.view(setup.seat).fork().ok_or("its search needs a game that can copy a view")?;
    let evaluator = Arc::new(TreeEvaluator {
        seat: setup.seat,
        team: setup.game.team_of(setup.seat),
        knowledge,
        reader: Mutex::new(reader),
    });
    Ok(Box::new(Lookahead::new(setup, move |world, view, rng| {
        let (evaluator, opinions) = (evaluator.clone(), OnceLock::new());
        AlphaBeta::new(Line { world, view: view.fork(), evaluator, sum: 0.0, opinions }, plies, rng)
    })))
}

struct TreeEvaluator {
    seat: Seat,
    team: Seats,
    knowledge: Arc<Knowledge>,
    reader: Mutex<Reader>,
}

impl TreeEvaluator {
    fn opinions(&self, view: &dyn Perspective) -> Vec<(Action, f32)> {
        let mut reader = self.reader.lock().unwrap_or_else(PoisonError::into_inner);
        let (classifier, (options, rows)) =
            (self.knowledge.classifier(reader.counts()), reader.rows(view));
        options
            .into_iter()
            .zip(rows.iter().map(|row| 2.0 * classifier.opinion(row) - 1.0))
            .collect()
    }
}

struct Line {
    world: Box<dyn World>,
    /// What the seat would know here, unless the game failed to say.
    view: Option<Box<dyn Perspective>>,
    evaluator: Arc<TreeEvaluator>,
    sum: f32,
    /// Of the seat's moves from here.
    opinions: OnceLock<Vec<(Action, f32)>>,
}

impl Line {
    fn opinion(&self, action: Action) -> Option<f32> {
        let view = self.view.as_deref()?;
        let (all, action) =
            (self.opinions.get_or_init(|| self.evaluator.opinions(view)), view.effect(action));
        all.iter().find(|(option, _)| Some(*option) == action).map(|&(_, opinion)| opinion)
    }
}

impl Position for Line {
    fn standing(&self, actions: &mut Vec<Action>) -> Standing {
        Standing::of(&*self.world, self.evaluator.team, actions)
    }

    fn after(&self, action: Action) -> Line {
        let (mut world, mut view) =
            (self.world.fork(), self.view.as_ref().and_then(|view| view.fork()));
        let (seat, mut sum) = (self.evaluator.seat, self.sum);
        if let Some(by) = world.turn().mover() {
            if by == Mover::Seat(seat) {
                sum += self.opinion(action).unwrap_or_default();
            }
            world.apply(by, action, &mut |to, percept| {
                view.take_if(|view| to == seat && view.observe(percept).is_err());
            });
        }
        Line { world, view, evaluator: self.evaluator.clone(), sum, opinions: OnceLock::new() }
    }

    fn estimate(&self) -> f32 {
        0.5 + 0.5 * self.sum / (self.sum.abs() + 2.0)
    }
}
