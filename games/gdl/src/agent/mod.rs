//! The agents `portfolio` and `uct` for sheets with nothing hidden.
//!
//! A node of their budget is a tick, in which each of the reasoner's lanes takes one step.

mod lookahead;
mod plan;
mod search;
mod sweep;
mod tree;
mod weights;

use bluffkit_core::parts::AgentSetup;
use bluffkit_core::playing::{AgentError, Candidate, Progress, Usage};
use bluffkit_core::{Action, Agent, PartError, Registry, Wire};
use bluffkit_search::portfolio::{self, Portfolio};
use bluffkit_search::{Ismcts, Searcher};

use crate::interpreter::Interpreter;
use crate::machine::Machine;
use crate::net::NetMachine;
use crate::{Gdl, Percept, View};
use search::Search;
use sweep::Sweep;

/// Adds the agents.
pub fn portfolio(registry: &mut Registry) -> Result<(), PartError> {
    portfolio::parts(make).into_iter().try_for_each(|part| registry.add_agent(part.only_for("gdl")))
}

fn make(portfolio: &Portfolio, setup: &AgentSetup) -> Result<Box<dyn Agent>, PartError> {
    let game = Gdl::read(setup.game.options())?;
    let reasoner = &game.reasoner;
    Ok(match &reasoner.net {
        _ if game.hides => {
            Box::new(Searcher::from(Ismcts::guided(&setup.game, setup.seat, portfolio, setup.seed)))
        }
        Some(net) => Box::new(Player::new(&game, portfolio, setup, || NetMachine::new(net))),
        None => Box::new(Player::new(&game, portfolio, setup, || {
            Interpreter::new(&reasoner.statics, &reasoner.moves)
        })),
    })
}

struct Player<M> {
    view: View,
    search: Search<M>,
    sweep: Option<Sweep<M>>,
    has_company: bool,
}

impl<M: Machine> Player<M> {
    fn new(
        game: &Gdl,
        portfolio: &Portfolio,
        setup: &AgentSetup,
        machine: impl Fn() -> M,
    ) -> Player<M> {
        let role = setup.seat.index();
        let search = Search::new(game, machine(), portfolio, role, setup.thread, setup.seed.rng());
        // It draws no random numbers, so a second would only repeat the first.
        let is_sweeper = search.plan.is_some() && setup.thread[0] == 0;
        let mut sweep = is_sweeper.then(|| Sweep::new(machine(), portfolio.memory / 2));
        sweep.iter_mut().for_each(|sweep| sweep.restart(&game.first, game.most_steps));
        Player { view: View::new(game, role), search, sweep, has_company: setup.thread[1] > 1 }
    }

    /// Moves the search's root to the view's position, and returns whether the game goes on there.
    fn catch_up(&mut self) -> bool {
        let Some((stage, _)) = self.view.stage.as_ref().filter(|(stage, _)| stage.end.is_none())
        else {
            return false;
        };
        if stage.steps != self.search.root.steps {
            self.search.move_root(stage.clone());
            self.sweep
                .iter_mut()
                .for_each(|sweep| sweep.restart(stage, self.search.game.most_steps));
        }
        true
    }

    fn is_current(&self) -> bool {
        self.view.steps == self.search.root.steps
    }

    /// Each of its moves that has been tried, and whether its value is proved.
    fn weighed(&self) -> Vec<(Candidate, bool)> {
        let Search { tree, root, .. } = &self.search;
        let Some((node, edges)) = tree.peek(self.search.root_key()).filter(|_| self.is_current())
        else {
            return Vec::new();
        };
        let choosers = Search::<M>::choosers(root.legal.iter().map(Vec::len));
        let first: usize =
            choosers.take_while(|&(role, _)| role < self.view.role).map(|chooser| chooser.1).sum();
        let pairs = self.view.open().iter().zip(&edges[first.min(edges.len())..]);
        let weigh = |(&action, edge): (&Action, &tree::Edge)| match edge.proof {
            None => {
                (Candidate { action, support: edge.visits.into(), value: edge.mean.into() }, false)
            }
            // A proof is worth all the simulations.
            Some(outcome) => {
                let value = f64::from(tree.goals(outcome)[self.view.role]) / 100.0;
                let support =
                    f64::from(edge.visits) + if value > 0.0 { node.visits.into() } else { 0.0 };
                (Candidate { action, support, value }, true)
            }
        };
        pairs.filter(|(_, edge)| edge.visits > 0 && self.view.open().len() > 1).map(weigh).collect()
    }

    /// The first move of its plan, if it plays alone.
    fn planned(&self) -> Option<(Action, u32)> {
        let plan = self.search.plan.as_ref()?;
        Some((self.search.game.reasoner.moves.get(*plan.moves.front()?).action, plan.goal))
    }
}

impl<M: Machine> Agent for Player<M> {
    fn observe(&mut self, percept: &[u8]) -> Result<(), AgentError> {
        let steps = self.view.steps;
        self.view.observe(&self.search.game, &Percept::decode(percept)?);
        if let (Some(plan), Some((_, joint))) = (&mut self.search.plan, &self.view.stage)
            && self.view.steps > steps
        {
            plan.advance(joint[0]);
        }
        Ok(())
    }

    fn think(&mut self, nodes: u64) -> Progress {
        // Alone, a forced move is still time in which to plan.
        let is_forced = self.view.open().len() <= 1 && self.search.plan.is_none();
        if is_forced { Progress::Done } else { self.ponder(nodes) }
    }

    fn ponder(&mut self, nodes: u64) -> Progress {
        if !self.catch_up() {
            return Progress::Done;
        }
        for _ in 0..nodes {
            if self.search.is_proved()
                || self.search.plan.as_ref().is_some_and(|plan| plan.goal == 100)
            {
                return Progress::Done;
            }
            self.search.tick();
            if let (Some(sweep), Some(plan)) = (&mut self.sweep, &mut self.search.plan) {
                sweep.tick(plan);
            }
        }
        Progress::More
    }

    fn best(&mut self) -> Result<Action, AgentError> {
        self.catch_up();
        self.choose(&self.candidates())
    }

    fn candidates(&self) -> Vec<Candidate> {
        let mut all = Vec::from_iter(self.weighed().into_iter().map(|(candidate, _)| candidate));
        if let Some((action, goal)) = self.planned() {
            // Pooling takes a mean by support, in which the best plan must outweigh all others.
            let support = match self.has_company {
                true => libm::ldexp(1e9, 8 * goal as i32),
                false => 1.0 + all.iter().map(|candidate| candidate.support).fold(0.0, f64::max),
            };
            all.retain(|candidate| candidate.action != action);
            all.push(Candidate { action, support, value: f64::from(goal) / 100.0 });
        }
        all
    }

    /// Trees that search different moves cannot be compared by visits, so it takes the best lower bound.
    fn choose(&mut self, pooled: &[Candidate]) -> Result<Action, AgentError> {
        let doubt = 2.0 * f64::from(self.search.bandits[self.view.role].spread());
        let bound = |candidate: &Candidate| match candidate.value {
            0.0 => -2.0 - 1.0 / candidate.support,
            value => value - doubt / candidate.support.sqrt(),
        };
        let best = pooled
            .iter()
            .max_by(|a, b| bound(a).total_cmp(&bound(b)))
            .map(|candidate| candidate.action);
        best.or_else(|| self.search.rng.pick(self.view.open())).ok_or(AgentError::NoAction)
    }

    fn strategies(&self) -> Vec<Usage> {
        if self.is_current() { self.search.bandits[self.view.role].usage() } else { Vec::new() }
    }

    fn explain(&self, action: Action) -> Option<String> {
        if let Some((_, goal)) =
            self.planned().filter(|planned| planned.0 == action && planned.1 > 0)
        {
            return Some(format!("It begins a way to score {goal}."));
        }
        let (candidate, is_proved) =
            self.weighed().into_iter().find(|(candidate, _)| candidate.action == action)?;
        let goal = (100.0 * candidate.value).round();
        Some(match is_proved {
            true => format!("With best play on every side it scores {goal}."),
            false => format!("It scored {goal} on average, in {} simulations.", candidate.support),
        })
    }
}
