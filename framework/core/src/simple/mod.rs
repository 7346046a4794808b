//! The short way to write a game: a state, its moves, and what each seat sees of it.
//!
//! ```
//! use bluffkit_core::game::Info;
//! use bluffkit_core::parts::GamePart;
//! use bluffkit_core::{Mover, Registry, Seat, SimpleGame, Turn};
//!
//! /// One seat hides a coin in a hand, and the other guesses which.
//! struct Coin;
//!
//! #[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
//! enum Hand {
//!     Left,
//!     Right,
//! }
//!
//! impl SimpleGame for Coin {
//!     type State = [Option<Hand>; 2];
//!     type Move = Hand;
//!     type View = Option<Hand>;
//!
//!     fn info(&self) -> Info {
//!         Info::new("Which hand?", &["Hider", "Guesser"])
//!     }
//!     fn start(&self) -> Self::State {
//!         [None, None]
//!     }
//!     fn turn(&self, choices: &Self::State) -> Turn {
//!         let waiting = choices.iter().position(Option::is_none);
//!         waiting.map_or(Turn::Over, |seat| Turn::of(Seat(seat as u8)))
//!     }
//!     fn view(&self, choices: &Self::State, seat: Seat) -> Option<Hand> {
//!         choices[seat.index()]
//!     }
//!     fn moves(&self, _: &Option<Hand>) -> impl IntoIterator<Item = Hand> {
//!         [Hand::Left, Hand::Right]
//!     }
//!     fn apply(&self, choices: &mut Self::State, by: Mover, hand: Hand) {
//!         choices[by.index()] = Some(hand);
//!     }
//!     fn payoff(&self, [hidden, guessed]: &Self::State, seat: Seat) -> f32 {
//!         f32::from((hidden == guessed) == (seat == Seat(1)))
//!     }
//! }
//!
//! let mut registry = Registry::default();
//! registry.add_game(GamePart::simple("coin", "Guess the hand", |_| Ok(Coin)))?;
//! let game = registry.game(&"coin".parse()?)?;
//! assert!(game.view(Seat(0)).interpret("left").is_ok());
//! # Ok::<(), bluffkit_core::PartError>(())
//! ```

mod agent;
pub(crate) mod moves;
pub(crate) mod picks;
mod rules;
mod state;
mod twin;
pub(crate) mod words;

use std::fmt::Debug;

pub use rules::{SeatView, Simple, Update};
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use state::SimpleState;

use crate::game::{Capabilities, Info};
use crate::scene::Scene;
use crate::{Mover, Seat, Turn};

/// A game, written as a state and one function that says what a seat sees of it.
///
/// A seat is told its own moves, and its [view](SimpleGame::view) whenever that changes. Nothing
/// else reaches its agent, its screen or its device, and even its legal moves are worked out from
/// the view. So whatever is not in the view is secret. A view need not keep the past: an agent
/// remembers every view that it was given. When seats act at once, no view is sent until all have.
///
/// [`GamePart::simple`](crate::parts::GamePart::simple) makes a part of it. Write a
/// [`Game`](crate::Game) instead if views are large, or if search must be as fast as can be.
pub trait SimpleGame: Sized + Send + Sync + 'static {
    /// All that there is to know. Only the referee has it.
    type State: Clone + Send + Sync;
    /// What a seat does, or what chance does. Serde must fit one into 8 bytes, which is a variant
    /// and seven small numbers. Make a larger one in several steps.
    type Move: Clone + Debug + Serialize + DeserializeOwned;
    /// What one seat sees.
    type View: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync;

    /// The game's title, seats and other fixed facts.
    fn info(&self) -> Info;

    /// The state before anything has happened.
    fn start(&self) -> Self::State;

    /// Who acts next: a seat, several at once, chance, or nobody.
    fn turn(&self, state: &Self::State) -> Turn;

    /// What a seat sees of a state.
    fn view(&self, state: &Self::State, seat: Seat) -> Self::View;

    /// What a seat may do on its turn. If a secret can stop a move, list the move all the same, and
    /// have [`apply`](SimpleGame::apply) note that it failed.
    fn moves(&self, view: &Self::View) -> impl IntoIterator<Item = Self::Move>;

    /// Carries out a seat's move, or one of chance's [outcomes](SimpleGame::outcomes).
    fn apply(&self, state: &mut Self::State, by: Mover, chosen: Self::Move);

    /// A seat's result in a finished game, from 0 (the worst) to 1 (the best).
    fn payoff(&self, state: &Self::State, seat: Seat) -> f32;

    /// What may happen on a [`Turn::Chance`], such as each card that could be dealt next.
    fn outcomes(&self, _state: &Self::State) -> impl IntoIterator<Item = Self::Move> {
        []
    }

    /// The relative likelihood of one of those.
    fn weight(&self, _state: &Self::State, _outcome: &Self::Move) -> u32 {
        1
    }

    /// A move's name, which people type and records store. By default it is the words and numbers of
    /// its `Debug` form, so that `Bid { count: 2, face: 5 }` is `bid 2 5`.
    fn notation(&self, chosen: &Self::Move) -> String {
        words::notation(chosen)
    }

    /// A picture of a view. By default it is the view's fields, as text.
    fn scene(&self, view: &Self::View) -> Scene {
        Scene { reminder: words::fields(view).join("\n"), ..Scene::default() }
    }

    /// The places of the scene that a person picks to make a move, in order. With none, they are the
    /// tokens in [zones](crate::scene::Zone) that its notation names, in any order. A move with
    /// neither, or with the same as another, gets a button.
    fn places(&self, _view: &Self::View, _chosen: &Self::Move) -> Vec<u16> {
        Vec::new()
    }

    /// A line for a seat's log, from its view before and after a step. `own_move` is that step, if the
    /// seat took it. By default it is that move, and the fields that have changed.
    fn narrate(
        &self,
        before: &Self::View,
        after: &Self::View,
        own_move: Option<&Self::Move>,
    ) -> Option<String> {
        words::news(own_move.map(|chosen| self.notation(chosen)), before, after)
    }

    /// A seat's view with the secrets shown, for going over a finished game.
    fn reveal(&self, state: &Self::State, seat: Seat) -> Self::View {
        self.view(state, seat)
    }

    /// Adds any other capabilities, such as a sampler or an evaluation.
    fn capabilities(&self, _can: &mut Capabilities<Simple<Self>>) {}
}
