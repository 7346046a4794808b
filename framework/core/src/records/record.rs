//! One finished game.

use std::fmt;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Annotations;
use crate::game::{History, Outcome, Structure, Transcript};
use crate::{PartError, Referee, Registry, Ruleset, Seat, Seed, WireError};

/// What tells one game from every other, even from one with the same moves.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct RecordId(String);

impl RecordId {
    /// The id that stands for these bytes: fresh random ones, or whatever identifies an import.
    pub fn from_bytes(bytes: &[u8]) -> RecordId {
        RecordId(hex::encode(&Sha256::digest(bytes)[..12]))
    }

    /// The id as text, which is safe in a file's name.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for RecordId {
    type Error = &'static str;

    fn try_from(id: String) -> Result<RecordId, Self::Error> {
        let plain = id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
        if plain && (1..=64).contains(&id.len()) {
            Ok(RecordId(id))
        } else {
            Err("an id is 1 to 64 letters, digits, `-` or `_`")
        }
    }
}

impl fmt::Display for RecordId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// Who sat in a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Player {
    /// The name that their games and profile are kept under.
    pub name: String,
    /// The agent and all its settings, if one of ours played.
    #[serde(default)]
    pub agent: Option<String>,
    /// The [digest](crate::profiling::Profile::digest) of what that agent knew of its opponent.
    #[serde(default)]
    pub profile: Option<String>,
}

impl Player {
    /// A person, or an outside program.
    pub fn named(name: impl Into<String>) -> Player {
        Player { name: name.into(), agent: None, profile: None }
    }

    /// One of our agents, with all its settings.
    pub fn agent(name: impl Into<String>, settings: impl ToString) -> Player {
        Player { agent: Some(settings.to_string()), ..Player::named(name) }
    }
}

/// What is known about a game before its first step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Header {
    /// Its id.
    pub id: RecordId,
    /// When it began, in seconds since 1970, if that is known.
    pub started: Option<i64>,
    /// The game and all its options.
    pub game: String,
    /// The version of the game's rules.
    pub rules_version: u32,
    /// The match's seed, if it was played here.
    pub seed: Option<Seed>,
    /// Who played, by seat.
    pub players: Vec<Player>,
}

impl Header {
    /// A header with no date and no seed.
    pub fn new(id: RecordId, game: &Ruleset, players: Vec<Player>) -> Header {
        let rules_version = game.info().rules_version;
        Header {
            id,
            started: None,
            game: game.spec().to_string(),
            rules_version,
            seed: None,
            players,
        }
    }

    /// The game's name, without its options.
    pub fn game_name(&self) -> &str {
        self.game.split('(').next().unwrap_or_default().trim()
    }

    /// The rules that it was played by, if this program has them.
    pub fn ruleset(&self, registry: &Registry) -> Result<Ruleset, RecordError> {
        let game = registry.named_game(&self.game.parse()?)?;
        let (found, known) = (self.rules_version, game.info().rules_version);
        if found != known {
            return Err(RecordError::RulesVersion { game: game.id().into(), found, known });
        }
        Ok(game)
    }
}

/// One action or chance outcome.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    /// Who acted; `None` is chance.
    #[serde(default)]
    pub seat: Option<Seat>,
    /// The action, in the game's notation.
    pub action: String,
    /// How long they thought, in milliseconds; 0 if that is not known.
    #[serde(default)]
    pub ms: u32,
}

/// How a game ended. A seat that is named lost by it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ending {
    /// It was played out.
    #[default]
    Rules,
    /// A player gave up.
    Resigned(Seat),
    /// A player ran out of time.
    Timeout(Seat),
    /// A player left.
    Abandoned(Seat),
    /// A player was caught breaking the rules.
    Cheated(Seat),
    /// An outside referee gave the game against a player, and did not say why.
    Forfeited(Seat),
    /// The players agreed to a draw.
    Agreed,
    /// An imported game stops with no result. It is no win, draw or loss, and its scores mean nothing.
    Adjourned,
}

impl Ending {
    /// The seat that lost, if it was not by the rules.
    pub fn loser(self) -> Option<Seat> {
        self.blame().map(|(seat, _)| seat)
    }

    /// The seat that lost and what it did, such as "resigned", if it was not by the rules.
    pub fn blame(self) -> Option<(Seat, &'static str)> {
        match self {
            Ending::Rules | Ending::Agreed | Ending::Adjourned => None,
            Ending::Resigned(seat) => Some((seat, "resigned")),
            Ending::Timeout(seat) => Some((seat, "ran out of time")),
            Ending::Abandoned(seat) => Some((seat, "left the game")),
            Ending::Cheated(seat) => Some((seat, "cheated")),
            Ending::Forfeited(seat) => Some((seat, "forfeited")),
        }
    }
}

/// A finished game, with nothing hidden.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Record {
    /// Which game it was, and who played.
    pub header: Header,
    /// Its place, from 1, among the games of the store that it came from; 0 if it has none.
    pub order: u64,
    /// Every action and chance outcome.
    pub steps: Vec<Step>,
    /// How it ended.
    pub ending: Ending,
    /// Each seat's result, from 0 to 1.
    pub scores: Vec<f32>,
    /// The seats that never opened their labels in a sealed game, or whose cards an imported file
    /// does not give. Those are placeholders that fit all that was seen, and no profile learns from them.
    pub unopened: Vec<Seat>,
    /// What this device noticed in a networked game, such as how a player cheated, in sentences.
    pub remarks: Vec<String>,
    /// The tags and comments of the file that it was imported from. Few games have any, so they
    /// are no part of a record's [`Wire`](crate::Wire) bytes: a store keeps them beside those.
    #[serde(skip)]
    pub annotations: Annotations,
}

/// Why a record cannot be replayed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// This program does not have its game, or one of its options.
    #[error(transparent)]
    Part(#[from] PartError),
    /// This program has another version of its rules.
    #[error("it uses version {found} of the rules of `{game}`, and this program has {known}")]
    RulesVersion {
        /// The game.
        game: String,
        /// The record's version.
        found: u32,
        /// This program's.
        known: u32,
    },
    /// A step cannot be taken.
    #[error("step {}, `{action}`: {cause}", index + 1)]
    Step {
        /// Which, from 0.
        index: usize,
        /// Its notation.
        action: String,
        /// Why not.
        cause: String,
    },
    /// Its players, ending or scores do not fit its steps.
    #[error("{0}")]
    Inconsistent(String),
    /// An extractor could not read the game's percepts.
    #[error(transparent)]
    Percept(#[from] WireError),
}

impl Record {
    /// A record from its parts, unchecked; see [`Record::verify`].
    pub fn new(header: Header, steps: Vec<Step>, ending: Ending, scores: Vec<f32>) -> Record {
        Record {
            header,
            order: 0,
            steps,
            ending,
            scores,
            unopened: Vec::new(),
            remarks: Vec::new(),
            annotations: Annotations::default(),
        }
    }

    /// The record of a game read from an outside format. `game` has the transcript's options.
    pub fn transcribe(
        header: Header,
        game: &Ruleset,
        transcript: &Transcript,
    ) -> Result<Record, RecordError> {
        let mut referee = Referee::new(game, Seed(0));
        for (index, &(by, action)) in transcript.history.iter().enumerate() {
            referee.play(by, action, 0).map_err(|refusal| RecordError::Step {
                index,
                action: game.name(by, action),
                cause: refusal.to_string(),
            })?;
        }
        referee.stop(transcript.ending);
        let record = referee.record(header).ok_or(RecordError::Inconsistent(UNFINISHED.into()))?;
        let seats = game.info().all_seats();
        let unopened = seats.filter(|seat| transcript.unopened.contains(seat)).collect();
        Ok(Record { annotations: transcript.annotations.clone(), unopened, ..record })
    }

    /// Replays the record, checks that it comes to the result that it claims, and returns its
    /// actions.
    pub fn verify(&self, game: &Ruleset) -> Result<History, RecordError> {
        let wrong = |cause: String| Err(RecordError::Inconsistent(cause));
        let (players, seats) = (self.header.players.len(), game.seats());
        if players != seats {
            return wrong(format!("`{}` needs {seats} players, and it lists {players}", game.id()));
        }
        if self.ending.loser().iter().chain(&self.unopened).any(|seat| seat.index() >= seats) {
            return wrong("it names a seat that the game does not have".into());
        }
        let mut referee = Referee::new(game, Seed(0));
        self.steps.iter().try_for_each(|step| referee.replay(step).map(drop))?;
        referee.stop(self.ending);
        let Some(history) = referee.history() else { return wrong(UNFINISHED.into()) };
        if referee.ending() != Some(self.ending) {
            return wrong("its steps play the game out, so its ending must be `Rules`".into());
        }
        // In the first release a seat that gave up lost alone, even if it had partners.
        let lost_alone = self.ending != Ending::Rules
            && self.scores == Structure::general().scores_after(self.ending, seats);
        if !lost_alone
            && let Some(scores) = referee.scores().filter(|scores| *scores != self.scores)
        {
            return wrong(format!("its steps give the scores {scores:?}, not {:?}", self.scores));
        }
        Ok(history.clone())
    }

    /// The seats in which `name` played.
    pub fn seats_of<'a>(&'a self, name: &'a str) -> impl Iterator<Item = Seat> + 'a {
        let seats = (0..=u8::MAX).map(Seat).zip(&self.header.players);
        seats.filter(move |(_, player)| player.name == name).map(|(seat, _)| seat)
    }

    /// Whether it came to a result, so that its scores count.
    pub fn has_result(&self) -> bool {
        self.ending != Ending::Adjourned
    }

    /// Each seat's score, if the game has a result.
    pub fn result(&self) -> Option<&[f32]> {
        self.has_result().then_some(&self.scores)
    }

    /// What it was for a seat, if it has a result. `structure` is its game's.
    pub fn outcome(&self, structure: &Structure, seat: Seat) -> Option<Outcome> {
        self.has_result().then(|| match self.ending {
            Ending::Rules => structure.outcome(&self.scores, seat),
            stopped => structure.outcome(&structure.scores_after(stopped, self.scores.len()), seat),
        })
    }
}

const UNFINISHED: &str = "its steps stop before the game is over";
