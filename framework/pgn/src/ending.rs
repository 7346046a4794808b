//! What a game's tags and closing comments say of how it ended.

use bluffkit_core::Seat;
use bluffkit_core::records::Ending;
use bluffkit_core::text::Fault;

use crate::sheet::Note;
use crate::{Item, Score, Sheet, bare};

/// How servers and people say that a flag fell, as [`bare`] text.
const TIME_LOSSES: [&str; 17] = [
    "forfeitsontime",
    "forfeitedontime",
    "forfeitontime",
    "lostontime",
    "losesontime",
    "lossontime",
    "wonontime",
    "winsontime",
    "winontime",
    "timeforfeit",
    "outoftime",
    "timeout",
    "timedout",
    "timeexpired",
    "timeranout",
    "flagfell",
    "flagged",
];

impl Sheet<'_> {
    /// How a game with this result ended, if the rules did not end it.
    pub fn ending(&self, score: Score) -> Ending {
        let loser = match score {
            Score::First => Seat(1),
            Score::Second => Seat(0),
            Score::Draw => return Ending::Agreed,
            Score::Open => return Ending::Adjourned,
        };
        match self.tag("Termination").map(bare).unwrap_or_default().as_str() {
            "rulesinfraction" => Ending::Cheated(loser),
            "adjudication" | "death" | "emergency" => Ending::Forfeited(loser),
            why if why.ends_with("ontime") => Ending::Timeout(loser),
            why if why.ends_with("abandoned") => Ending::Abandoned(loser),
            _ => {
                let mut causes = self.last_words().filter_map(|text| cause(&bare(text), loser));
                causes.next().unwrap_or(Ending::Resigned(loser))
            }
        }
    }

    /// The texts that may say why it ended: tags such as `Termination` and `ICCResult`, and then
    /// the comments after the last move.
    fn last_words(&self) -> impl Iterator<Item = &str> {
        let tags = self.tags.iter().filter(|tag| {
            ["termination", "result", "reason"].iter().any(|word| bare(tag.name).contains(word))
        });
        let last_move = self.items.iter().rposition(|(_, item)| matches!(item, Item::Word(_)));
        let comments = self.notes.iter().rev().filter_map(move |(items, note)| match note {
            Note::Comment(text) if last_move.is_none_or(|last| *items > last) => Some(*text),
            _ => None,
        });
        tags.map(|tag| tag.value.as_str()).chain(comments)
    }

    /// The result, which a game may give twice.
    pub fn result(&self) -> Result<Option<Score>, Fault> {
        match (self.tag("Result").and_then(|text| Score::read(self.dialect, text)), self.score) {
            (Some(tagged), None | Some((_, Score::Open))) => Ok(Some(tagged)),
            (Some(tagged), Some((line, last))) if ![Score::Open, last].contains(&tagged) => {
                let (tagged, last) = (tagged.name(), last.name());
                let cause =
                    format!("the tag `Result` says {tagged}, but the moves end with {last}");
                Err(Fault::on_line(line, cause))
            }
            (_, last) => Ok(last.map(|(_, score)| score)),
        }
    }
}

/// The ending that some [`bare`] words tell of.
fn cause(words: &str, loser: Seat) -> Option<Ending> {
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| words.contains(phrase));
    if says(&["resign"]) {
        Some(Ending::Resigned(loser))
    } else if says(&["nearly", "almost", "wouldhave"]) {
        None
    } else if says(&TIME_LOSSES) || ["time", "ontime"].contains(&words) {
        Some(Ending::Timeout(loser))
    } else if says(&["illegalmove"]) {
        Some(Ending::Cheated(loser))
    } else if says(&["adjudicat"]) {
        Some(Ending::Forfeited(loser))
    } else if says(&["disconnect", "leftthegame"]) {
        Some(Ending::Abandoned(loser))
    } else {
        None
    }
}
