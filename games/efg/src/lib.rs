//! Games in Gambit's extensive-form format: plays any such file, and writes any small game as one.
//!
//! ```
//! use bluffkit_core::{Registry, Seat, Spec};
//!
//! let file = r#"EFG 2 R "Take or leave" { "Ann" }
//!     p "" 1 1 "the offer" { "take" "leave" } 0
//!     t "" 1 "" { 3 }
//!     t "" 2 "" { 1/2 }"#;
//! let spec = Spec::named("efg").with("text", format!("{file:?}"));
//! let game = Registry::with(&[bluffkit_efg::register])?.game(&spec)?;
//!
//! let mut world = game.start();
//! world.advance(Seat(0).into(), game.view(Seat(0)).interpret("take")?);
//! assert_eq!(world.payoff(Seat(0)), 1.0);
//! assert!(bluffkit_efg::write(&game)?.contains("{ 0.5 }"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod names;
mod number;
mod presentation;
mod reader;
mod rules;
mod secrets;
mod size;
mod structure;
mod tokens;
mod tree;
mod weights;
mod writer;

use bluffkit_core::parts::{GamePart, Options};
use bluffkit_core::{PartError, Registry};

pub use writer::{Error, write};

use crate::rules::Efg;

/// The most nodes that a file may have, whether it is read or written.
pub const MOST_NODES: usize = 2_000_000;
/// The same for its length.
pub const MOST_BYTES: usize = 100_000_000;

/// Adds the game `efg`.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    let part = GamePart::game("efg", "Any game from a Gambit extensive-form file", from_options);
    registry.add_game(part.text_option("path", "text", "the .efg file").signing_records())
}

fn from_options(options: &Options) -> Result<Efg, PartError> {
    let path = options.get::<Option<String>>("path")?;
    let missing = || options.unfit("it needs a file, as in efg(path: \"game.efg\")");
    let text = options.get::<Option<String>>("text")?.ok_or_else(missing)?;
    let option = if path.is_some() { "path" } else { "text" };
    if text.len() > MOST_BYTES {
        let cause = format!("it is over {} MB; {}", MOST_BYTES / 1_000_000, reader::TOO_LARGE);
        return Err(options.refuse(option, cause));
    }
    let mut tree =
        reader::read(&text).map_err(|fault| options.refuse(option, fault.to_string()))?;
    if let Some(cause) = structure::loss_of_precision(&tree) {
        return Err(options.refuse(option, cause));
    }
    if tree.title.is_empty() {
        tree.title = path.map_or("Extensive-form game".into(), |path| names::tidy(&path));
    }
    Ok(Efg::new(tree))
}
