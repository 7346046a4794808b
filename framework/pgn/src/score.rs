//! A game's result.

use bluffkit_core::Seat;
use bluffkit_core::records::Ending;

use crate::Dialect;

/// A game's result, as a tag or the end of its moves gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// The first seat won.
    First,
    /// The second seat won.
    Second,
    /// Neither did.
    Draw,
    /// It is not known.
    Open,
}

impl Score {
    /// The result with this winner, or a draw.
    pub fn of(winner: Option<Seat>) -> Score {
        winner.map_or(Score::Draw, |seat| if seat.0 == 0 { Score::First } else { Score::Second })
    }

    /// The result of a game that ended so, given what the rules made of it if they ended it.
    pub fn after(ending: Ending, by_rules: Option<Score>) -> Score {
        match ending {
            Ending::Rules => by_rules.unwrap_or(Score::Open),
            Ending::Adjourned => Score::Open,
            _ => Score::of(ending.loser().map(|loser| loser.next(2))),
        }
    }

    pub(crate) fn read(dialect: &Dialect, text: &str) -> Option<Score> {
        match text.replace(['–', '—', '−', '‑', ':'], "-").replace(' ', "").as_str() {
            "1-0" => Some(Score::First),
            "0-1" => Some(Score::Second),
            "1/2-1/2" | "½-½" | "1/2" | "0.5-0.5" => Some(Score::Draw),
            "*" => Some(Score::Open),
            other => dialect.scores.iter().find(|entry| entry.0 == other).map(|entry| entry.1),
        }
    }

    /// How it is written.
    pub fn name(self) -> &'static str {
        ["1-0", "0-1", "1/2-1/2", "*"][self as usize]
    }
}
