//! The fixed facts about a game.

use serde::{Deserialize, Serialize};

use super::Structure;
use crate::scene::Art;
use crate::{Action, Seat, Seats};

/// What a game says about itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default = "Info::blank")]
#[non_exhaustive]
pub struct Info {
    /// The name that people know it by.
    pub title: String,
    /// The name of each seat.
    pub seats: Vec<String>,
    /// Its teams, kinds of turn and stakes. Without it they are [inferred](Structure::infer).
    pub structure: Option<Structure>,
    /// Raised whenever an old record would no longer replay to the same result.
    pub rules_version: u32,
    /// The rules, for a player, in paragraphs.
    pub rules_text: String,
    /// A few tips for a first game. A scene [says which](crate::scene::Scene::tip) fits it, or else
    /// there is one for each of the player's first turns.
    pub guide: Vec<String>,
    /// The names of up to three pieces of its art, which stand for it in menus. By default they are
    /// the first three.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub emblem: Vec<String>,
    /// Its words in other languages: a language's tag, such as `ja`, and the text of a message file.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub translations: Vec<(String, String)>,
    /// The pictures that its scenes name.
    pub art: Vec<Art>,
    /// The art that a person may put on empty places as private notes, by name. Each is typed by
    /// its name, or by the first character of its smallest picture.
    pub markers: Vec<String>,
    /// The characters that a typed action may begin with. A key that quits waits for Enter if it is one.
    pub initials: String,
    /// The agent that `default` stands for.
    pub default_agent: String,
    /// The names of agents from its own tradition, which menus offer beside the levels.
    pub opponents: Vec<String>,
    /// The extractor used when none is named. A game with none is not profiled.
    pub default_extractor: Option<String>,
    /// The one used instead for a profiler that reads decisions.
    pub decision_extractor: Option<String>,
    /// Where the seats' labels come from one supply, as cards do from a deck: how many of each it has.
    /// The guesses that a sampler is given then never have more than that between them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub label_supply: Vec<u16>,
    /// Agents that stand for the people who play it, to fit priors to. Each takes an option
    /// `style`, a number that picks an individual.
    pub population: Vec<String>,
    /// Whether anything is hidden. If not, people who share a device need not take turns to look.
    pub has_secrets: bool,
    /// Whether its own file format can say that a seat's secrets are
    /// [not known](super::Transcript::unopened). If not, such a record is not exported in it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub exports_unopened: bool,
    /// Whether seats that act at once take one step between them, where paths are counted.
    pub joint_steps: bool,
    /// Set for a game that does not wait for people.
    pub real_time: Option<RealTime>,
}

impl Info {
    /// A game with these seats, at version 1 of its rules, played by `ismcts`.
    pub fn new(title: &str, seats: &[&str]) -> Info {
        Info {
            title: title.into(),
            seats: seats.iter().map(|&name| name.into()).collect(),
            structure: None,
            rules_version: 1,
            rules_text: String::new(),
            guide: Vec::new(),
            emblem: Vec::new(),
            translations: Vec::new(),
            art: Vec::new(),
            markers: Vec::new(),
            initials: String::new(),
            default_agent: "ismcts".into(),
            opponents: Vec::new(),
            default_extractor: None,
            decision_extractor: None,
            label_supply: Vec::new(),
            population: Vec::new(),
            has_secrets: true,
            exports_unopened: false,
            joint_steps: false,
            real_time: None,
        }
    }

    fn blank() -> Info {
        Info::new("", &[])
    }

    /// Every seat.
    pub fn all_seats(&self) -> Seats {
        Seats::all(self.seats.len())
    }

    /// The art with this name.
    pub fn art_named(&self, name: &str) -> Option<&Art> {
        self.art.iter().find(|art| art.name == name)
    }

    /// The art of one kind of marker.
    pub fn marker(&self, kind: u16) -> Option<&Art> {
        self.art_named(self.markers.get(usize::from(kind))?)
    }

    /// A seat's name, or its number when the game has no such seat.
    pub fn seat_name(&self, seat: Seat) -> String {
        self.seats.get(seat.index()).cloned().unwrap_or_else(|| format!("seat {}", seat.0))
    }
}

/// The pace of a real-time game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RealTime {
    /// How long a person has for each action.
    pub tick_ms: u32,
    /// What they do when the time runs out. It must always be legal.
    pub idle: Action,
}
