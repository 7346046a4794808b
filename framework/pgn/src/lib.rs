//! What Portable Game Notation and its kin have in common: tags, numbered moves, comments,
//! variations and results. A game of two seats adds the reading and writing of its moves.
//!
//! ```
//! use bluffkit_pgn::{Dialect, Item, Score, Sheets};
//!
//! let dialect = Dialect::new("Chess", ["White", "Black"]);
//! let text = "[White \"Ann\"]\n1. e4 (1. d4 d5) e5 {open} 1-0";
//! let sheet = Sheets::new(&dialect, text).next().unwrap();
//!
//! assert_eq!(sheet.heading().players[0].name, "Ann");
//! assert_eq!(sheet.items[2], (2, Item::Word("e5")));
//! assert_eq!(sheet.result(), Ok(Some(Score::First)));
//! ```

mod annotations;
mod ending;
mod heading;
mod lexer;
mod page;
mod score;
mod sheet;

use bluffkit_core::game::Transcript;
use bluffkit_core::text::{Fault, excerpt};

pub use lexer::Sheets;
pub use page::Page;
pub use score::Score;
pub use sheet::{Item, Sheet, bare};

/// How one game's files differ from another's.
#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    /// The `Event` of a game that has none.
    pub event: &'static str,
    /// The tags that name the players, by seat.
    pub seats: [&'static str; 2],
    /// A colour that some sets have in place of one of those. Its tag names the first seat that
    /// no other does.
    pub other_colour: Option<&'static str>,
    /// Its own ways to write a result, beside the usual ones.
    pub scores: &'static [(&'static str, Score)],
    /// The tags that the game reads and writes itself, which are no annotations.
    pub option_tags: &'static [&'static str],
}

impl Dialect {
    /// A dialect with nothing of its own.
    pub const fn new(event: &'static str, seats: [&'static str; 2]) -> Dialect {
        Dialect { event, seats, other_colour: None, scores: &[], option_tags: &[] }
    }

    /// Reads each game in a file. A fault gains the game's number and players.
    pub fn read(
        &self,
        text: &str,
        game: impl Fn(&Sheet) -> Result<Transcript, Fault>,
    ) -> Vec<Result<Transcript, Fault>> {
        let read = |(number, sheet): (usize, Sheet)| {
            game(&sheet).map_err(|fault| {
                let names = match sheet.seat_tags().map(|seat| sheet.tag(seat).map(excerpt)) {
                    [Some(first), Some(second)] => format!(" ({first} - {second})"),
                    _ => String::new(),
                };
                Fault { cause: format!("game {number}{names}, {}", fault.cause), ..fault }
            })
        };
        (1..).zip(Sheets::new(self, text)).map(read).collect()
    }
}
