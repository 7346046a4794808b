//! What a trainer is lent.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::game::{History, Perspective, World};
use crate::playing::{AgentPlan, Host};
use crate::records::SeenGames;
use crate::{Action, Broken, Ruleset, Seat, Seed};

/// What a trainer is lent. One that has no use for something that it is given refuses it.
#[derive(Clone)]
#[non_exhaustive]
pub struct Training {
    /// The source of all its randomness.
    pub seed: Seed,
    /// Its threads.
    pub host: Arc<dyn Host>,
    /// A player's games, oldest first.
    pub examples: Arc<[Example]>,
    /// Which stored games those are.
    pub seen: SeenGames,
    /// What a person thought of some moves, oldest first.
    pub verdicts: Arc<[Verdict]>,
    /// Weights from an earlier training, to go on from.
    pub start: Option<Arc<[u8]>>,
    /// Whom to play, for a trainer that plays games.
    pub opponent: Option<AgentPlan>,
    /// The last state that an interrupted run of this very training gave to [`Monitor::checkpoint`].
    pub resumed: Option<Arc<[u8]>>,
    /// Who is told how it goes.
    pub monitor: Arc<dyn Monitor>,
}

impl Training {
    /// A training from nothing, which tells no one how it goes.
    pub fn new(seed: Seed, host: Arc<dyn Host>) -> Training {
        Training {
            seed,
            host,
            examples: Arc::default(),
            seen: SeenGames::default(),
            verdicts: Arc::default(),
            start: None,
            opponent: None,
            resumed: None,
            monitor: Arc::new(()),
        }
    }
}

/// A finished game, to learn one seat's play from.
#[derive(Clone, Debug)]
pub struct Example {
    /// The rules that it was played by, whose options may not be those of the training's game.
    pub game: Ruleset,
    /// Its steps, which are legal.
    pub history: History,
    /// The seat.
    pub seat: Seat,
}

impl Example {
    /// Calls `each` with the seat's view and its action, at each of its turns.
    pub fn for_each_turn(&self, mut each: impl FnMut(&dyn Perspective, Action)) {
        let (mut world, mut view) = (self.game.start(), self.game.view(self.seat));
        for &(by, action) in &self.history {
            if by == self.seat.into() {
                each(&*view, action);
            }
            world.apply(by, action, &mut |to, percept| {
                if to == self.seat
                    && let Err(error) = view.observe(percept)
                {
                    Broken { part: self.game.id().into(), cause: error.to_string() }.raise()
                }
            });
        }
    }

    /// The world after its last step. The game is not over there if it was given up.
    pub fn last_world(&self) -> Box<dyn World> {
        let mut world = self.game.start();
        self.history.iter().for_each(|&(by, action)| world.advance(by, action));
        world
    }
}

/// A person's opinion of one move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    /// The legal steps of a game, up to and including that move.
    pub history: History,
    /// Whether it should be played again.
    pub is_approved: bool,
}

/// Follows a training.
pub trait Monitor: Send + Sync {
    /// Says how many of some unit, such as "games", are done.
    fn progress(&self, _done: u64, _total: u64, _unit: &str) {}

    /// Adds a point to a learning curve: a share from 0 to 1, after `done` of the unit of progress.
    fn point(&self, _curve: &str, _done: u64, _share: f64) {}

    /// Gives a fact for the report, such as how many "distinct states" there were.
    fn fact(&self, _name: &str, _value: u64) {}

    /// Offers a state from which the training would go on to the same end. Offer it often: `state`
    /// is called only when one is due. The monitor keeps the points so far with it.
    fn checkpoint(&self, _state: &dyn Fn() -> Vec<u8>) {}
}

impl Monitor for () {}
