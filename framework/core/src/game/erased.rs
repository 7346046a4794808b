//! The object-safe form of a game, which the registry and everything above it use. Here are
//! the rules; all that is optional is in the [facets](super::facets).

use std::any::Any;

use super::Info;
use super::facets::formats::RulesFormats;
use super::facets::learning::{RulesLearning, ViewLearning, WorldLearning};
use super::facets::presentation::{RulesPresentation, ViewPresentation};
use super::facets::sealing::{RulesSealing, ViewSealing};
use super::facets::secrets::{RulesSecrets, ViewSecrets, WorldSecrets};
use crate::{Action, Mover, Rng, Seat, Turn, WireError};

/// A [`Game`](crate::Game) with its types erased: percepts are bytes, and states and views are
/// opaque. [`erase`](crate::game::erase) makes one.
pub trait Rules:
    RulesSecrets + RulesPresentation + RulesLearning + RulesFormats + RulesSealing + Send + Sync
{
    /// The game's fixed facts.
    fn info(&self) -> &Info;
    /// A world before anyone has acted.
    fn start(&self) -> Box<dyn World>;
    /// What a seat knows before its first percept.
    fn view(&self, seat: Seat) -> Box<dyn Perspective>;
    /// Appends an action's notation.
    fn notation(&self, by: Mover, action: Action, out: &mut String);

    /// An action's notation.
    fn name(&self, by: Mover, action: Action) -> String {
        let mut name = String::new();
        self.notation(by, action, &mut name);
        name
    }
}

/// A whole state of a game: the referee's, or one that a search has invented.
pub trait World: WorldSecrets + WorldLearning + Any + Send + Sync {
    /// Who acts next.
    fn turn(&self) -> Turn;
    /// Replaces `out` with what `by` may do.
    fn actions(&self, by: Mover, out: &mut Vec<Action>);
    /// Draws a seat's action uniformly, or a chance outcome by its weight.
    fn random_action(&mut self, by: Mover, rng: &mut Rng) -> Action;
    /// The relative likelihood of one of chance's outcomes.
    fn weight(&self, outcome: Action) -> u32;
    /// Carries out a legal action and hands over each percept's bytes.
    fn apply(&mut self, by: Mover, action: Action, tell: &mut dyn FnMut(Seat, &[u8]));
    /// Carries out a legal action and tells no one.
    fn advance(&mut self, by: Mover, action: Action);
    /// Plays random actions to the end, and returns how many.
    fn playout(&mut self, rng: &mut Rng) -> u64;
    /// Plays as many random games from here as the game does at once, or else one, and writes each
    /// seat's mean payoff. The world is of no use afterwards, until it is restarted.
    fn playouts(&mut self, rng: &mut Rng, payoffs: &mut [f32]) -> Batch;
    /// A seat's result once the game is over, from 0 to 1.
    fn payoff(&self, seat: Seat) -> f32;
    /// Goes back to the start of the game.
    fn restart(&mut self);
    /// An independent copy.
    fn fork(&self) -> Box<dyn World>;
    /// Becomes a copy of another world, which is quicker than a fork.
    ///
    /// # Panics
    /// If that is of another game.
    fn copy_from(&mut self, original: &dyn World);

    /// What [`World::playout`] is for a game with no faster way.
    fn playout_by_steps(&mut self, rng: &mut Rng) -> u64 {
        let mut plies = 0;
        while let Some(by) = self.turn().mover() {
            let action = self.random_action(by, rng);
            self.advance(by, action);
            plies += 1;
        }
        plies
    }

    /// What [`World::playouts`] is for a game with no batches.
    fn batch_of_one(&mut self, rng: &mut Rng, payoffs: &mut [f32]) -> Batch {
        let plies = self.playout(rng);
        (0..).map(Seat).zip(payoffs).for_each(|(seat, payoff)| *payoff = self.payoff(seat));
        Batch { games: 1, plies }
    }
}

/// All that one seat knows. Nothing but that seat's percepts goes into it.
pub trait Perspective:
    ViewSecrets + ViewPresentation + ViewLearning + ViewSealing + Send + Sync
{
    /// Adds a percept.
    fn observe(&mut self, percept: &[u8]) -> Result<(), WireError>;
    /// Replaces `out` with the actions open to this seat on its turn.
    fn legal(&self, out: &mut Vec<Action>);
    /// An independent copy, if the game can make one.
    fn fork(&self) -> Option<Box<dyn Perspective>>;
    /// Whether the seat may take an action on its turn though [`Perspective::legal`] leaves it out.
    fn allows_unlisted(&self, action: Action) -> bool;

    /// Whether the seat may take an action on its turn, listed or not.
    fn allows(&self, action: Action) -> bool {
        let mut legal = Vec::new();
        self.legal(&mut legal);
        legal.contains(&action) || self.allows_unlisted(action)
    }
}

/// How much a call of [`World::playouts`] played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Batch {
    /// The games.
    pub games: u64,
    /// The steps of all of them.
    pub plies: u64,
}
