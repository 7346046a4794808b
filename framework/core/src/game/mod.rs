//! The rules of a game, as an author writes them and as the framework uses them.

mod adapter;
mod capabilities;
mod encoding;
mod erased;
pub mod facets;
mod facts;
pub mod fingerprint;
mod history;
mod inference;
mod info;
mod key;
pub mod plain;
mod structure;
mod transcript;

use std::fmt::Debug;

pub use crate::seat::{Action, Mover, Seat, Seats, Turn};
pub use adapter::erase;
pub use capabilities::Capabilities;
pub use encoding::{Encoder, Encoding, Entry, Layout, ONE};
pub use erased::{Batch, Perspective, Rules, World};
pub use facets::formats::Export;
pub use facets::learning::{Aids, Metric, Numbering, ShippedWeights};
pub use facets::sealing::Sealed;
pub use facets::secrets::{Capability, Guess, Sampler, Simulator};
pub use facts::{Fact, FactName, Facts};
pub use history::{History, random_history, replay};
pub use inference::PAYOFF_TOLERANCE;
pub use info::{Info, RealTime};
pub use key::InfoKey;
pub use structure::{Interests, Outcome, Stakes, Structure};
pub use transcript::Transcript;

use crate::Wire;

/// The rules of a game, and what each seat learns as it is played.
///
/// The referee keeps a [`State`](Game::State). Each step tells each seat any number of
/// [`Percept`](Game::Percept)s, which that seat folds into its [`View`](Game::View). Agents,
/// screens and peers are only ever given percepts, so a game keeps a secret by not telling it.
///
/// The rules do no I/O and draw no random numbers: luck is a [`Turn::Chance`]. Everything beyond
/// the rules is optional and goes in [`Game::capabilities`].
pub trait Game: Sized + Send + Sync + 'static {
    /// The referee's truth.
    type State: Clone + Send + Sync;
    /// What one seat learns from one step. It must carry no global step number, and a seat should
    /// be told of its own action, or it will not remember it.
    type Percept: Wire + Debug;
    /// All that a seat knows.
    type View: Clone + PartialEq + Send + Sync;

    /// The game's title, seats and other fixed facts.
    fn info(&self) -> Info;

    /// The state before anyone has acted.
    fn start(&self) -> Self::State;

    /// Who acts next. Several seats act at once when the set holds several: each is applied
    /// separately, in any order, and leaves the set. The order must change nothing that is told.
    fn turn(&self, state: &Self::State) -> Turn;

    /// Appends what `by` may do, including tries that the referee will refuse.
    fn actions(&self, state: &Self::State, by: Mover, out: &mut Vec<Action>);

    /// Carries out one of [`Game::actions`], and calls `tell` with what each seat learns.
    fn apply(
        &self,
        state: &mut Self::State,
        by: Mover,
        action: Action,
        tell: &mut impl FnMut(Seat, Self::Percept),
    );

    /// A seat's result in a finished game, from 0 (the worst) to 1 (the best).
    fn payoff(&self, state: &Self::State, seat: Seat) -> f32;

    /// What a seat knows before its first percept.
    fn view(&self, seat: Seat) -> Self::View;

    /// Adds a percept to what a seat knows.
    fn observe(&self, view: &mut Self::View, percept: &Self::Percept);

    /// Appends the same actions as [`Game::actions`] does when it is this seat's turn.
    fn legal(&self, view: &Self::View, out: &mut Vec<Action>);

    /// Appends the action's name, which records store and people type. No two actions that are
    /// open at the same time may share one.
    fn notation(&self, by: Mover, action: Action, out: &mut String);

    /// The same as [`Game::apply`], when nobody is to be told. Write it only if that is faster.
    fn advance(&self, state: &mut Self::State, by: Mover, action: Action) {
        self.apply(state, by, action, &mut |_, _| {});
    }

    /// Fills in the optional parts that this game has.
    fn capabilities(&self, _can: &mut Capabilities<Self>) {}
}
