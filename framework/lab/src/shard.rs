//! Splitting an arena or a study between machines, and putting the pieces together.
//!
//! A [`Piece`] holds all that a merge needs, so that takes no game, plugin or store.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Inputs;
use crate::arena::{self, Outcome, Played};
use crate::evaluation::{self, Findings};
use crate::report::Report;

const FORMAT: u32 = 1;

/// One of several shares of some work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    /// From 0.
    index: usize,
    count: usize,
}

impl Shard {
    /// All of the work.
    pub const WHOLE: Shard = Shard { index: 0, count: 1 };
    /// The most shards that work can be split into.
    pub const MOST: usize = 100_000;

    /// Shard `number` of `count`. Schedulers count from 0 or from 1, so 0 and `count` are the same shard.
    pub fn new(number: usize, count: usize) -> Option<Shard> {
        let is_valid = (1..=Shard::MOST).contains(&count) && number <= count;
        is_valid.then(|| Shard { index: (number + count - 1) % count, count })
    }

    /// Which of so many jobs it has.
    pub(crate) fn jobs(self, all: usize) -> Range<usize> {
        let first = |index| (index as u128 * all as u128).div_ceil(self.count as u128) as usize;
        first(self.index)..first(self.index + 1)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Shard, String> {
        let number = |text: &str| text.trim().parse().ok();
        let shard = text.split_once('/').and_then(|(a, b)| Shard::new(number(a)?, number(b)?));
        shard.ok_or_else(|| {
            format!("write I/N, such as 2/8, with I up to N and N up to {}", Shard::MOST)
        })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index + 1, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Shard, String> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> String {
        shard.to_string()
    }
}

/// What one shard found, with what it is a shard of. Its JSON form is the format of a shard's file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Piece {
    format: u32,
    /// Of bluffkit, whose agents may play differently in another.
    version: String,
    shard: Shard,
    work: Work,
    /// The first release did not note these.
    #[serde(default)]
    inputs: Option<Inputs>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Work {
    Arena { design: arena::Design, games: Vec<Played> },
    Study { design: evaluation::Design, findings: Findings },
}

/// What all the pieces make.
#[non_exhaustive]
pub enum Merged {
    /// An arena's design and its outcome.
    Arena(arena::Design, Outcome),
    /// A study's report.
    Study(Report),
}

/// Why pieces could not be put together. They are called by the names that they were given with.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MergeError {
    /// The text is not a whole piece.
    #[error("it is not a shard's output, or was cut short: {0}")]
    Unreadable(String),
    /// A later version wrote it.
    #[error("it has format {0}, and this program reads {FORMAT}")]
    Newer(u32),
    /// Two are of different work.
    #[error("{first} and {other} are not of the same run: {difference}")]
    Mismatched {
        /// One.
        first: String,
        /// The other.
        other: String,
        /// The first setting in which they differ.
        difference: String,
    },
    /// Two are the same shard.
    #[error("{first} and {other} are both shard {shard}")]
    Repeated {
        /// One.
        first: String,
        /// The other.
        other: String,
        /// That shard.
        shard: Shard,
    },
    /// Not every shard is there.
    #[error("shards are missing: {0}")]
    Missing(String),
    /// One does not hold what its shard should.
    #[error("{0} does not hold the results of its shard; run that again")]
    Damaged(String),
}

impl Piece {
    pub(crate) fn new(shard: Shard, work: Work, inputs: Inputs) -> Piece {
        Piece {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").into(),
            shard,
            work,
            inputs: Some(inputs),
        }
    }

    /// Reads its JSON.
    pub fn read(text: &str) -> Result<Piece, MergeError> {
        #[derive(Deserialize)]
        struct Heading {
            format: u32,
        }
        let unreadable = |error: serde_json::Error| MergeError::Unreadable(error.to_string());
        match serde_json::from_str(text).map_err(unreadable)? {
            Heading { format: FORMAT } => serde_json::from_str(text).map_err(unreadable),
            Heading { format } => Err(MergeError::Newer(format)),
        }
    }

    /// All that its fellows must have too.
    fn settings(&self) -> Vec<(String, Value)> {
        let (kind, design) = match &self.work {
            Work::Arena { design, .. } => ("arena", serde_json::json!(design)),
            Work::Study { design, .. } => ("study", serde_json::json!(design)),
        };
        let common = [
            ("kind", kind.into()),
            ("version", self.version.as_str().into()),
            ("shards", self.shard.count.into()),
        ];
        let design = design.as_object().cloned().unwrap_or_default();
        common.into_iter().map(|(name, value)| (name.into(), value)).chain(design).collect()
    }

    /// How the files that it read differ from another's.
    fn changed_file(&self, other: &Piece) -> Option<String> {
        match (&self.inputs, &other.inputs) {
            (Some(ours), Some(theirs)) => Some(format!(
                "they read different contents from {}; run them with the same file",
                ours.difference(theirs)?
            )),
            (None, None) => None,
            _ => Some("one is from an earlier release".into()),
        }
    }

    fn is_whole(&self) -> bool {
        match &self.work {
            Work::Arena { design, games } => design.are_the_games_of(self.shard, games),
            Work::Study { design, findings } => design.are_the_findings_of(self.shard, findings),
        }
    }
}

/// Where two values first differ, and how.
fn difference(name: &str, a: &Value, b: &Value) -> Option<String> {
    match (a, b) {
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
            a.iter().zip(b).find_map(|(a, b)| difference(name, a, b))
        }
        (Value::Object(a), Value::Object(b)) if a.keys().eq(b.keys()) => {
            a.iter().find_map(|(key, a)| difference(&format!("{name}.{key}"), a, &b[key]))
        }
        _ => (a != b).then(|| {
            let [a, b] = [a, b].map(|value| String::from_iter(value.to_string().chars().take(200)));
            format!("`{name}` is {a} in one and {b} in the other")
        }),
    }
}

/// Puts together one piece of each shard, in any order. Each comes with a name, such as its file's.
pub fn merge(mut pieces: Vec<(String, Piece)>) -> Result<Merged, MergeError> {
    let Some((first, model)) = pieces.first() else {
        return Err(MergeError::Missing("all".into()));
    };
    let (settings, count) = (model.settings(), model.shard.count);
    let mut names = vec![None; count];
    for (name, piece) in &pieces {
        let mut pairs = settings.iter().zip(piece.settings());
        let setting = pairs.find_map(|((key, a), (_, b))| difference(key, a, &b));
        if let Some(difference) = setting.or_else(|| model.changed_file(piece)) {
            return Err(MergeError::Mismatched {
                first: first.clone(),
                other: name.clone(),
                difference,
            });
        } else if let Some(first) = names[piece.shard.index].replace(name.clone()) {
            return Err(MergeError::Repeated { first, other: name.clone(), shard: piece.shard });
        } else if !piece.is_whole() {
            return Err(MergeError::Damaged(name.clone()));
        }
    }
    let missing = Vec::from_iter((0..count).filter(|&index| names[index].is_none()));
    if !missing.is_empty() {
        let listed = missing.iter().take(10).map(|&index| Shard { index, count }.to_string());
        let more = (missing.len() > 10).then(|| format!("and {} more", missing.len() - 10));
        return Err(MergeError::Missing(Vec::from_iter(listed.chain(more)).join(", ")));
    }

    pieces.sort_by_key(|(_, piece)| piece.shard.index);
    let mut all = pieces.remove(0).1.work;
    for (_, piece) in pieces {
        match (&mut all, piece.work) {
            (Work::Arena { games, .. }, Work::Arena { games: more, .. }) => games.extend(more),
            (Work::Study { findings, .. }, Work::Study { findings: more, .. }) => {
                findings.extend(more)
            }
            _ => {}
        }
    }
    Ok(match all {
        Work::Arena { design, games } => Merged::Arena(design.clone(), design.outcome(games, None)),
        Work::Study { design, findings } => Merged::Study(design.report(findings)),
    })
}
