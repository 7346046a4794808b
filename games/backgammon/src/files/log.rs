//! What a file says of a match or a session, before any rule is applied.

use bluffkit_core::Seat;
use bluffkit_core::game::Transcript;
use bluffkit_core::records::{Ending, Player};

use crate::State;
use crate::dice::Dice;

pub(super) const ID: &str = "BluffkitId";
/// How a record ended, where the rules did not end it.
pub(super) const ENDING: &str = "BluffkitEnding";
/// The position that the first game began from.
pub(super) const XGID: &str = "XGID";
/// The tags of the rules, beside [`XGID`].
pub(super) const RULES: [&str; 4] = ["Crawford", "Jacoby", "Beaver", "CubeLimit"];

#[derive(Default)]
pub(super) struct Log {
    pub(super) line: usize,
    /// None for a session for money.
    pub(super) length: Option<u16>,
    /// By seat: the left column and then the right.
    pub(super) names: [String; 2],
    /// As a `.mat` file names them.
    pub(super) tags: Vec<(String, String)>,
    pub(super) games: Vec<GameLog>,
}

#[derive(Default)]
pub(super) struct GameLog {
    pub(super) line: usize,
    /// The score before it.
    pub(super) score: Option<[u16; 2]>,
    /// The position, if it was set up by hand.
    pub(super) start: Option<State>,
    /// Each with its line.
    pub(super) entries: Vec<(usize, Entry)>,
    pub(super) result: Option<Award>,
}

pub(super) enum Entry {
    Act(Seat, Act),
    Comment(String),
}

pub(super) enum Act {
    /// A roll and its play, in lower case. The play is None where the file says that it is unknown.
    Turn(Dice, Option<String>),
    /// A double, or another in answer to one.
    Double,
    Take,
    Drop,
}

/// The points that a game is said to have won.
#[derive(Clone, Copy)]
pub(super) struct Award {
    pub(super) line: usize,
    /// None if the file's layout has lost it.
    pub(super) winner: Option<Seat>,
    pub(super) points: u16,
    /// Whether it is said to win the match.
    pub(super) is_final: bool,
}

impl Log {
    pub(super) fn tag(&self, name: &str) -> Option<&str> {
        let found = self.tags.iter().find(|(tag, _)| tag.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.trim()).filter(|value| !value.is_empty())
    }

    /// Whether a rule such as `Jacoby` is on, if a tag says.
    pub(super) fn rule(&self, name: &str) -> Option<bool> {
        let is_off = |value: &str| {
            ["off", "no", "false", "0"].iter().any(|off| off.eq_ignore_ascii_case(value))
        };
        self.tag(name).map(|value| !is_off(value))
    }

    /// The ending that our own export states.
    pub(super) fn ending(&self) -> Option<Ending> {
        let stated = self.tag(ENDING)?;
        let blamed = [
            Ending::Resigned,
            Ending::Timeout,
            Ending::Abandoned,
            Ending::Cheated,
            Ending::Forfeited,
        ];
        let blamed = blamed.into_iter().flat_map(|ending| [Seat(0), Seat(1)].map(ending));
        blamed
            .chain([Ending::Agreed])
            .find(|&ending| ending_words(ending).as_deref() == Some(stated))
    }

    /// A transcript with the players, the date and the tags. `number` tells a session's games apart.
    pub(super) fn heading(&self, number: usize) -> Transcript {
        let mut transcript = Transcript::default();
        for (seat, name) in (1..).zip(&self.names) {
            let mut player = Player::named(name);
            player.agent = self.tag(&format!("Player {seat} Agent")).map(String::from);
            player.profile = self.tag(&format!("Player {seat} Profile")).map(String::from);
            transcript.players.push(player);
        }
        transcript.date = self.date();
        transcript.id =
            self.tag(ID).filter(|_| number == 0).and_then(|id| id.to_owned().try_into().ok());
        // The dice tell one match from another. So little else is used that a match is known again
        // in the other format; only one with no moves needs its site's id.
        let is_bare = self.games.iter().all(|game| game.entries.len() < 4);
        let site_id = self.tag("Match ID").filter(|_| is_bare).unwrap_or_default();
        let day =
            transcript.date.as_deref().and_then(|date| date.split('T').next()).unwrap_or_default();
        transcript.occasion =
            Some(format!("{}\n{day}\n{site_id}\n{number}", self.names.join("\n")));
        // Our own export gives the moment to the second, which the record holds already.
        let is_ours = |name: &str| {
            ["EventDate", "EventTime"].contains(&name)
                && self.tag(ID).is_some()
                && self.tag("EventTime").is_some_and(|time| time.len() == "00.00.00".len())
        };
        let kept = self.tags.iter().filter(|(name, _)| !is_held(name) && !is_ours(name));
        transcript.annotations.tags = kept.cloned().collect();
        transcript
    }

    /// A date that is not written year first is passed on as it is, for the host to remark on.
    fn date(&self) -> Option<String> {
        let numbers = |text: &str| -> Option<Vec<u16>> {
            text.split(['.', '-', '/', ':']).map(|part| part.trim().parse().ok()).collect()
        };
        let text = self.tag("EventDate").filter(|text| !text.contains('?'))?;
        let Some(&[year @ 1000..=9999, month, day]) = numbers(text).as_deref() else {
            return Some(text.into());
        };
        let time = match self.tag("EventTime").and_then(numbers).as_deref() {
            Some(&[hour @ 0..24, minute @ 0..60]) => format!("T{hour:02}:{minute:02}:00"),
            Some(&[hour @ 0..24, minute @ 0..60, second @ 0..60]) => {
                format!("T{hour:02}:{minute:02}:{second:02}")
            }
            _ => String::new(),
        };
        Some(format!("{year}-{month:02}-{day:02}{time}"))
    }
}

/// Whether a tag says something that a record holds in fields of its own.
pub(super) fn is_held(name: &str) -> bool {
    let name = name.trim().to_ascii_lowercase();
    let seat = name.strip_suffix(" agent").or(name.strip_suffix(" profile")).unwrap_or(&name);
    ["player 1", "player 2"].contains(&seat)
        || RULES.iter().chain(&[ID, ENDING, XGID]).any(|held| held.eq_ignore_ascii_case(&name))
}

/// The value of the tag [`ENDING`], for an ending that needs one.
pub(super) fn ending_words(ending: Ending) -> Option<String> {
    match ending.blame() {
        Some((seat, deed)) => Some(format!("Player {} {deed}", seat.0 + 1)),
        None => (ending == Ending::Agreed).then(|| "a draw was agreed".into()),
    }
}
