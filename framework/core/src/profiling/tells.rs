//! A player's habits, in plain words.
//!
//! For each feature, take the object that has the most of it at a game's telling moment, and count
//! how often it has each label. A tell is a count well above what chance would give.

use super::{Episode, Label, Moment, Schema};
use crate::records::SeenGames;

/// Below this many standard deviations a count is not worth mentioning.
const HINT: f64 = 1.7;
/// From this many it stands out even among dozens of features.
const SURE: f64 = 3.0;

/// One habit that gives a label away.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Tell {
    /// The habit, as said to the player: "the ghost you move first is usually bad".
    pub text: String,
    /// The feature behind it.
    pub feature: String,
    /// In how many games it held.
    pub held: u32,
    /// In how many games it could be checked.
    pub games: u32,
    /// How many standard deviations that is above chance.
    pub strength: f64,
    /// Whether it is too strong to be luck.
    pub sure: bool,
}

impl std::fmt::Display for Tell {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let doubt = if self.sure { "" } else { "; it may be luck" };
        write!(f, "{} ({} of {} games{doubt})", self.text, self.held, self.games)
    }
}

/// The tells in one player's games, strongest first. [Repeats](crate::records::Origin) do not count.
pub fn tells(schema: &Schema, episodes: &[Episode]) -> Vec<Tell> {
    let (mut found, mut seen) = (Vec::new(), SeenGames::default());
    let distinct = episodes.iter().filter(|episode| episode.is_new(&mut seen));
    let ends: Vec<&Moment> = distinct.filter_map(Episode::telling).collect();
    for (column, feature) in schema.features.iter().enumerate().filter(|(_, f)| !f.tell.is_empty())
    {
        let leaders: Vec<(&Moment, usize)> =
            ends.iter().filter_map(|&end| Some((end, end.evidence.leader(column)?))).collect();
        for (label, name) in (0..).map(Label).zip(&schema.labels) {
            let (mut held, mut expected, mut variance) = (0, 0.0, 0.0);
            for &(end, object) in &leaders {
                let alike = end.truth.iter().filter(|&&other| other == label).count();
                let share = match &end.evidence.chances {
                    Some(chances) => chances[[object, label.index()]].into(),
                    None => alike as f64 / end.truth.len() as f64,
                };
                held += u32::from(end.truth[object] == label);
                expected += share;
                variance += share * (1.0 - share);
            }
            let strength = (f64::from(held) - expected) / libm::sqrt(variance).max(1e-9);
            let games = leaders.len() as u32;
            if strength >= HINT && held >= 3 {
                let often = match held {
                    _ if held == games => "always",
                    _ if 3 * held >= 2 * games => "usually",
                    _ => "often",
                };
                let text = format!("{} is {often} {name}", feature.tell);
                let (feature, sure) = (feature.name.clone(), strength >= SURE);
                let place = found.partition_point(|other: &Tell| other.strength >= strength);
                found.insert(place, Tell { text, feature, held, games, strength, sure });
            }
        }
    }
    found
}
