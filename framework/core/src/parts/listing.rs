//! What a part says about itself: its kind, its name and its options.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Setting;

/// The kinds of part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "each is named after its trait")]
#[non_exhaustive]
pub enum Kind {
    Game,
    Extractor,
    Profiler,
    Agent,
    Transport,
}

impl Kind {
    /// Every kind.
    pub const ALL: &[Kind] =
        &[Kind::Game, Kind::Extractor, Kind::Profiler, Kind::Agent, Kind::Transport];
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// What a part says about itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Listing {
    /// The name that selects it.
    pub name: String,
    /// What it is, in a line.
    pub about: String,
    /// The one game that it is made for, if it is not for all.
    pub game: Option<String>,
    /// Its options.
    #[serde(default)]
    pub options: Vec<OptionInfo>,
    /// For a profiler, whether it is made for evidence that has decisions.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub reads_decisions: bool,
    /// The options that name files.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) files: Vec<String>,
    /// For some of those, the option that the file's text is copied to.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) copies: Vec<[String; 2]>,
    /// The options that a spec leaves out while they have their defaults.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) implicit: Vec<String>,
    /// Whether the option `agent` names an agent that it plays through.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) wraps: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) adapts: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) runs_programs: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) takes_every_belief: bool,
    /// For an agent, whether it may remember one game in the next, if it has said. One that has not
    /// is taken to if it is a plugin's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub keeps_state: Option<bool>,
    /// For an agent, whether it follows the game's rule of thumb when it has no time to think.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub follows_rule: bool,
    /// For a game, the options that it offers to players, if it has said which.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) settings: Vec<Setting>,
    /// Whether it came through the plugin interface.
    #[serde(skip)]
    pub is_plugin: bool,
    /// Whether its spec always names its provider.
    #[serde(skip)]
    pub(super) signs_records: bool,
    /// Whether it opens the records of its name that name none, if no plugin does.
    #[serde(skip)]
    pub(super) opens_unsigned: bool,
    /// The path of the plugin that it was loaded from, if it was.
    #[serde(skip)]
    pub library: Option<String>,
}

/// One option that a part declares.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OptionInfo {
    /// Its name.
    pub name: String,
    /// Its value when none is given, as RON text.
    pub default: String,
    /// What it does.
    pub about: String,
}
