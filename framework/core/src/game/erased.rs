//! The object-safe form of a game, which the registry and everything above it use.

use super::{Aids, Batch, Capability, Encoding, Guess, History, Info, Transcript};
use crate::profiling::Label;
use crate::scene::{Answer, Pick, Scene};
use crate::text::Fault;
use crate::{Action, Mover, Rng, Seat, Turn, WireError};

/// A [`Game`](crate::Game) with its types erased: percepts are bytes, and states and views are
/// opaque. [`erase`](crate::game::erase) makes one.
pub trait Rules: Send + Sync {
    /// The game's fixed facts.
    fn info(&self) -> &Info;
    /// Whether the game has a capability.
    fn can(&self, capability: Capability) -> bool;
    /// Its evaluations, its measures and the blocks of its encoding. They are listed anew at each call.
    fn aids(&self) -> Aids;
    /// A world before anyone has acted.
    fn start(&self) -> Box<dyn World>;
    /// What a seat knows before its first percept.
    fn view(&self, seat: Seat) -> Box<dyn Perspective>;
    /// Appends an action's notation.
    fn notation(&self, by: Mover, action: Action, out: &mut String);
    /// A legal history that `seat` cannot tell from this one, if the game can make one.
    fn twin(&self, history: &[(Mover, Action)], seat: Seat, rng: &mut Rng) -> Option<History>;
    /// The position after a legal history, from `seat`'s side, with as much shown as the game can.
    fn reveal(&self, history: &[(Mover, Action)], seat: Seat) -> Scene;
    /// The games in a file of the game's own format; none if it has no such format.
    fn import(&self, text: &str) -> Vec<Result<Transcript, Fault>>;
    /// The name of the format that it exports, such as `pgn`, if it has one.
    fn export_format(&self) -> Option<String>;
    /// A game with a legal history, in that format.
    fn export(&self, transcript: &Transcript) -> Option<String>;
    /// In a [sealed](super::Sealed) game, the actions that set up these labels, if any do.
    fn arrange(&self, owner: Seat, labels: &[Label]) -> Option<Vec<Action>>;

    /// The [`Scene::reminder`] that [`Rules::reveal`] gives after each of these numbers of steps,
    /// which rise.
    fn reminders(&self, history: &[(Mover, Action)], seat: Seat, steps: &[usize]) -> Vec<String> {
        steps.iter().map(|&taken| self.reveal(&history[..taken], seat).reminder).collect()
    }

    /// An action's notation.
    fn name(&self, by: Mover, action: Action) -> String {
        let mut name = String::new();
        self.notation(by, action, &mut name);
        name
    }
}

/// A whole state of a game: the referee's, or one that a search has invented.
pub trait World: Send + Sync {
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
    /// One of the game's [evaluations](Aids::evaluations), while the game is not over.
    fn evaluate(&self, which: usize, seat: Seat) -> f32;
    /// One of the game's [measures](Aids::measures), once it is.
    fn measure(&self, which: usize, seat: Seat) -> f32;
    /// Replaces `out` with the true labels of a seat's hidden objects.
    fn labels(&self, owner: Seat, out: &mut Vec<Label>);
    /// Replaces `out` with a seat's private [knowledge](super::Capabilities::knowledge).
    fn knowledge(&self, seat: Seat, out: &mut Vec<u8>);
    /// Gives a seat's hidden objects these labels, if the game can.
    fn relabel(&mut self, owner: Seat, labels: &[Label]);
    /// Goes back to the start of the game.
    fn restart(&mut self);
    /// An independent copy.
    fn fork(&self) -> Box<dyn World>;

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
pub trait Perspective: Send + Sync {
    /// Adds a percept.
    fn observe(&mut self, percept: &[u8]) -> Result<(), WireError>;
    /// Puts in words a percept that has not been observed yet.
    fn narrate(&self, percept: &[u8]) -> Option<String>;
    /// Replaces `out` with the actions open to this seat on its turn.
    fn legal(&self, out: &mut Vec<Action>);
    /// Answers the picks that a person has made so far.
    fn scene(&self, draft: &[Pick]) -> Answer;
    /// Reads a typed action, or says why it cannot be played.
    fn interpret(&self, text: &str) -> Result<Action, String>;
    /// Replaces `out` with one [block](Aids::layouts) of the encoding of this view and of some legal actions.
    fn encode(&self, block: usize, actions: &[Action], out: &mut Encoding);
    /// The plainest action with the same effect as a legal one, unless that does nothing.
    fn effect(&self, action: Action) -> Option<Action>;
    /// A legal action's [number](Aids::numbers), if the game numbers them.
    fn number(&self, action: Action) -> Option<u32>;
    /// An independent copy, if the game can make one.
    fn fork(&self) -> Option<Box<dyn Perspective>>;
    /// A source of worlds that fit what the seat knows now.
    fn simulator(&self) -> Box<dyn Simulator>;
    /// In a [sealed](super::Sealed) game, the objects whose labels a legal action shows.
    fn shown(&self, action: Action) -> Vec<(Seat, u16)>;
    /// In a sealed game, a world with stand-ins for the labels that the other seat has not opened.
    fn disguise(&self, opened: &[Option<Label>]) -> Option<Box<dyn World>>;
}

/// Invents worlds that fit one seat's view.
pub trait Simulator: Send + Sync {
    /// A fresh world that follows `guess`, or `None` if none was found.
    fn deal(&mut self, guess: &Guess, rng: &mut Rng) -> Option<&mut (dyn World + 'static)>;
}
