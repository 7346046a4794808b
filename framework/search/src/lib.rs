//! Search that agents share. It works on worlds invented from one seat's percepts.
//!
//! ```
//! use bluffkit_core::{Registry, Seat, Seed};
//! use bluffkit_search::{Ismcts, Settings};
//!
//! let game = Registry::with(&[bluffkit_toys::register])?.game(&"pig".parse()?)?;
//! let mut search = Ismcts::new(&game, Seat(0), Settings::default(), Seed(1));
//! search.simulate(2000);
//! assert_eq!(game.name(Seat(0).into(), search.best().unwrap()), "roll");
//! # Ok::<(), bluffkit_core::PartError>(())
//! ```

pub mod advised;
mod agent;
mod alphabeta;
mod dealer;
mod evaluated;
mod expectimax;
mod guide;
mod history;
mod ismcts;
mod lookahead;
mod ordering;
mod playouts;
pub mod portfolio;
mod position;
mod rollouts;
mod sampler;
mod supply;
mod tree;

pub use agent::Searcher;
pub use alphabeta::{AlphaBeta, DEEPEST};
pub use dealer::{Deal, Dealer};
pub use evaluated::{Evaluated, Evaluation};
pub use expectimax::{Expectimax, Reach};
pub use ismcts::{Ismcts, Settings};
pub use lookahead::{Lookahead, Search};
pub use position::{Position, Standing, unfit_for_expectimax, unfit_for_minimax};
pub use rollouts::Rollouts;
