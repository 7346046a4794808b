//! One hand as a file tells it, before it is checked.

use bluffkit_core::cards::Card;
use bluffkit_core::records::RecordId;
use bluffkit_core::text::excerpt;
use jiff::civil::DateTime;
use jiff::tz::{Offset, TimeZone};

use super::amount::Amount;

/// The tag that a hand gets if its chips are hundredths of the file's amounts.
pub(super) const CENTS: (&str, &str) = ("chip", "0.01");

#[derive(Debug, Default)]
pub(super) struct Log {
    /// Where it begins.
    pub(super) line: usize,
    /// From the button's left round to the button.
    pub(super) players: Vec<Player>,
    pub(super) is_limit: bool,
    pub(super) small_blind: Amount,
    pub(super) big_blind: Amount,
    /// The player on whose left the betting opens.
    pub(super) last_post: usize,
    /// Whether a player who is short of the ante can still win everyone's.
    pub(super) antes_are_dead: bool,
    pub(super) full_calls: bool,
    /// Whether even whole amounts stand for hundredths.
    pub(super) prefers_cents: bool,
    /// Each with its line.
    pub(super) entries: Vec<(usize, Entry)>,
    pub(super) claim: Option<Claim>,
    pub(super) date: Option<String>,
    pub(super) occasion: Option<String>,
    pub(super) id: Option<RecordId>,
    pub(super) tags: Vec<(String, String)>,
    pub(super) remarks: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Player {
    pub(super) name: String,
    pub(super) stack: Amount,
    pub(super) ante: Amount,
    /// A blind or a straddle.
    pub(super) post: Amount,
    /// A missed blind, which counts towards no bet.
    pub(super) dead: Amount,
    /// The cards that are known, and the line that first gave them.
    pub(super) hole: Vec<Card>,
    pub(super) hole_line: usize,
    pub(super) mucks: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Entry {
    /// Cards are added to the board.
    Board(Vec<Card>),
    Act(usize, Deed),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Deed {
    Fold,
    Check,
    Call(Amount),
    CheckOrCall,
    RaiseTo(Amount),
}

/// What a file says came of a hand.
#[derive(Debug)]
pub(super) struct Claim {
    pub(super) line: usize,
    /// What each player collected, or else finished with.
    pub(super) amounts: Vec<Amount>,
    pub(super) is_of_stacks: bool,
    /// What the house took, if that is stated.
    pub(super) rake: Option<Amount>,
}

impl Player {
    /// Notes cards that the player was dealt or has shown.
    pub(super) fn holds(&mut self, cards: &[Card], line: usize) -> Result<(), String> {
        let news = Vec::from_iter(cards.iter().filter(|card| !self.hole.contains(card)));
        if self.hole.is_empty() {
            self.hole_line = line;
        }
        self.hole.extend(news);
        match self.hole.len() {
            ..=2 => Ok(()),
            _ => Err(format!("{} has more than two cards: {:?}", excerpt(&self.name), self.hole)),
        }
    }
}

/// The known ones among some cards, such as `Ah Kd`, `AhKd` or `Ah??`.
pub(super) fn cards(text: &str) -> Result<Vec<Card>, String> {
    let signs = text.replace("10", "T");
    let signs = Vec::from_iter(signs.chars().filter(|&sign| !sign.is_whitespace() && sign != ','));
    let known = signs.chunks(2).filter(|pair| !pair.contains(&'?'));
    known.map(|pair| String::from_iter(pair).parse().map_err(|e| format!("{e}"))).collect()
}

/// A time in UTC, or only its date if the zone is not one of the two that hand histories favour.
pub(super) fn in_utc(time: DateTime, zone: &str) -> String {
    let zone = match zone {
        "UTC" | "GMT" => Some(TimeZone::UTC),
        "ET" | "America/New_York" => TimeZone::posix("EST5EDT,M3.2.0,M11.1.0").ok(),
        _ => None,
    };
    let moment = zone.and_then(|zone| zone.to_timestamp(time).ok());
    moment.map_or_else(
        || time.date().to_string(),
        |moment| Offset::UTC.to_datetime(moment).to_string(),
    )
}
