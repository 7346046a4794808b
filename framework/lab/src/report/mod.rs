//! A study's results, as tables, JSON, CSV, plots and a page.

mod chart;
mod csv;
pub(crate) mod curve;
pub(crate) mod html;
mod learning;
mod plots;
mod tables;

use bluffkit_core::{Seed, Spec};
use serde::Serialize;

pub use learning::{LearningReport, TrainingLog};
pub use tables::Table;

use crate::LabError;
use crate::evaluation::{Comparison, MatchResult, Matches, Reading};

pub(crate) const FORMAT: u32 = 1;

/// Everything that a study found. Its JSON form is the format of `report.json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The version of this format.
    pub format: u32,
    /// The version of bluffkit.
    pub version: &'static str,
    /// The study's title.
    pub title: String,
    /// The game.
    pub game: Spec,
    /// The study's seed.
    pub seed: Seed,
    /// Who was read.
    pub players: Vec<PlayerInfo>,
    /// Whom the simulated ones played.
    pub opponent: Option<Spec>,
    /// The training sizes asked for. One is left out unless every player has more games.
    pub sizes: Vec<usize>,
    /// For each method, over all the players.
    pub results: Vec<Reading>,
    /// For each player and method, if there are several players.
    pub by_player: Vec<Reading>,
    /// For each two methods.
    pub comparisons: Vec<Comparison>,
    /// How the matches were played, if any were.
    pub match_design: Option<Matches>,
    /// Their results.
    pub matches: Vec<MatchResult>,
}

/// One player in a [`Report`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlayerInfo {
    /// Their name.
    pub name: String,
    /// How many of their games were tested.
    pub games: usize,
    /// How many more were left out as [repeats](bluffkit_core::records::Origin).
    pub repeats: usize,
    /// The agent that they are, if they are simulated.
    pub simulated: Option<Spec>,
}

impl Report {
    /// The files that a report may have.
    pub const FILES: [&str; 6] = [
        "report.html",
        "report.json",
        "report.csv",
        "error-by-move.svg",
        "error-by-size.svg",
        "calibration.svg",
    ];

    /// The names and contents of its files: JSON, CSV, each plot, and a page that needs no other.
    pub fn files(&self) -> Result<Vec<(String, String)>, LabError> {
        let failed =
            |error: &dyn std::fmt::Display| LabError::Design(format!("the report failed: {error}"));
        let plots = plots::all(self).map_err(|error| failed(&error))?;
        let mut files = vec![
            ("report.html".into(), html::page(self, &plots)),
            (
                "report.json".into(),
                serde_json::to_string_pretty(self).map_err(|error| failed(&error))?,
            ),
            ("report.csv".into(), csv::rows(self).map_err(|error| failed(&error))?),
        ];
        files.extend(plots.into_iter().map(|plot| (format!("{}.svg", plot.name), plot.svg)));
        Ok(files)
    }

    /// A player's name, marked if they are simulated; `None` is all of them.
    fn player_label(&self, name: Option<&str>) -> String {
        let mut meant =
            self.players.iter().filter(|player| name.is_none_or(|name| name == player.name));
        let mark = match (
            meant.clone().all(|p| p.simulated.is_some()),
            meant.any(|p| p.simulated.is_some()),
        ) {
            (true, _) => " (simulated)",
            (false, true) => " (some simulated)",
            _ => "",
        };
        format!("{}{mark}", name.unwrap_or("all players"))
    }
}

fn method_label(profiler: &str, extractor: &str) -> String {
    format!("{profiler} on {extractor}")
}
