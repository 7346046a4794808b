//! The search, and the agent around it.

use std::sync::{Arc, Mutex, PoisonError};

use bluffkit_core::parts::AgentSetup;
use bluffkit_core::playing::{AgentError, Candidate, Progress};
use bluffkit_core::{Action, Agent, Game, Rng, Seat, Wire};
use bluffkit_learn::network::Network;
use bluffkit_search::{Expectimax, Position, Reach, Search, Standing};

use super::forecast::Forecaster;
use crate::board::Board;
use crate::evaluation::WinChances;
use crate::evaluation::stakes::worth;
use crate::event::Event;
use crate::rules::weight;
use crate::state::Phase;
use crate::terms::Terms;
use crate::{Backgammon, State, View};

/// How many plays get a second ply, and how far behind the best they may be, in points of a game.
const WIDTH: usize = 6;
const MARGIN: f32 = 0.12;

struct NetworkEvaluator {
    game: Backgammon,
    seat: Seat,
    network: Arc<Network>,
    forecaster: Mutex<Forecaster>,
}

impl NetworkEvaluator {
    fn win_chances(&self, board: &Board) -> WinChances {
        let mut forecaster = self.forecaster.lock().unwrap_or_else(PoisonError::into_inner);
        forecaster.win_chances(&self.network, board).settled(board)
    }
}

/// Below the root no one doubles, since the estimates allow for that.
struct Line {
    evaluator: Arc<NetworkEvaluator>,
    state: State,
    is_root: bool,
}

impl Position for Line {
    fn standing(&self, actions: &mut Vec<Action>) -> Standing {
        let (NetworkEvaluator { game, seat, .. }, mut state) = (&*self.evaluator, self.state);
        if state.phase == Phase::Deciding && !self.is_root {
            state.phase = Phase::Rolling;
        }
        actions.clear();
        state.for_each_event(Terms { conceding: false, ..game.terms }, |event| {
            actions.push(event.into())
        });
        match state.phase {
            Phase::Over => Standing::Over(game.payoff(&state, *seat)),
            Phase::Opening => Standing::Opaque,
            Phase::Rolling => Standing::Chance,
            _ => Standing::Choice { is_own: state.turn().awaits((*seat).into()) },
        }
    }

    fn after(&self, action: Action) -> Line {
        let mut state = self.state;
        state.apply(self.evaluator.game.terms, action.into());
        Line { evaluator: self.evaluator.clone(), state, is_root: false }
    }

    fn estimate(&self) -> f32 {
        let evaluator = &*self.evaluator;
        worth(evaluator.game.terms, &self.state, evaluator.seat, |board| {
            evaluator.win_chances(board)
        })
    }

    fn weight(&self, outcome: Action) -> u32 {
        weight(outcome)
    }
}

pub(super) struct Neural {
    evaluator: Arc<NetworkEvaluator>,
    view: View,
    depth: u32,
    rng: Rng,
    search: Option<Expectimax<Line>>,
}

impl Neural {
    pub(super) fn new(
        game: Backgammon,
        setup: &AgentSetup,
        network: Arc<Network>,
        depth: u32,
    ) -> Neural {
        let evaluator = Arc::new(NetworkEvaluator {
            game,
            seat: setup.seat,
            network,
            forecaster: Mutex::default(),
        });
        Neural {
            evaluator,
            view: game.view(setup.seat),
            depth,
            rng: setup.seed.rng(),
            search: None,
        }
    }

    fn search(&mut self) -> &mut Expectimax<Line> {
        self.search.get_or_insert_with(|| {
            let (state, terms) = (self.view.state, self.evaluator.game.terms);
            let is_play = matches!(state.phase, Phase::Moving(_));
            let mut reach = Reach::full(if is_play { self.depth } else { 1 });
            let point = terms
                .length
                .map_or(terms.payoff(1.0) - 0.5, |length| 0.5 / f32::from(length).sqrt());
            (reach.width, reach.replies) = (WIDTH, 1);
            reach.margin = MARGIN * point * f32::from(state.cube);
            let root = Line { evaluator: self.evaluator.clone(), state, is_root: true };
            Expectimax::new(root, reach, &mut self.rng)
        })
    }
}

impl Agent for Neural {
    fn observe(&mut self, percept: &[u8]) -> Result<(), AgentError> {
        self.search = None;
        self.evaluator.game.observe(&mut self.view, &Action::decode(percept)?);
        Ok(())
    }

    fn think(&mut self, nodes: u64) -> Progress {
        self.search().think(nodes)
    }

    fn best(&mut self) -> Result<Action, AgentError> {
        let has_turn = self.view.has_turn();
        has_turn.then(|| self.search().best()).flatten().ok_or(AgentError::NoAction)
    }

    fn candidates(&self) -> Vec<Candidate> {
        self.search.as_ref().map(Search::candidates).unwrap_or_default()
    }

    fn explain(&self, action: Action) -> Option<String> {
        let mut state = self.view.state;
        if matches!(state.phase, Phase::Moving(_)) {
            state.apply(self.evaluator.game.terms, action.into());
        }
        if matches!(state.phase, Phase::Over | Phase::Opening) {
            return None;
        }
        let (win_chances, our_side) =
            (self.evaluator.win_chances(&state.board), usize::from(state.mover != self.view.seat));
        let gammons = |side: usize| win_chances.0[side][1] + win_chances.0[side][2];
        let [wins, won, lost] =
            [win_chances.wins(our_side), gammons(our_side), gammons(1 - our_side)]
                .map(|p| (100.0 * p + 0.5) as u8);
        let odds = format!(
            "Played out, you win {wins}% of games, and {won}% with a gammon; you lose {lost}% to one."
        );
        let terms = self.evaluator.game.terms;
        let worth = |candidate: &Candidate| {
            let (name, value) = (Event::from(candidate.action).name(), candidate.value as f32);
            match terms.length {
                Some(_) => format!("{name}, {:.1}%", 100.0 * value),
                None => format!("{name}, {:+.2}", (value - 0.5) / (terms.payoff(1.0) - 0.5)),
            }
        };
        let best = Vec::from_iter(self.candidates().iter().take(3).map(worth)).join("; ");
        Some(format!(
            "{odds} {}: {best}.",
            if terms.length.is_some() { "Chances in the match" } else { "Expected points" }
        ))
    }
}
