//! A study as plain data, and what its jobs find.

use bluffkit_core::game::Stakes;
use bluffkit_core::{Seed, Spec};
use serde::{Deserialize, Serialize};

use super::Matches;
use super::summary::{self, Samples};
use crate::report::{PlayerInfo, Report};
use crate::shard::Shard;

/// All that decides a [`Study`](super::Study)'s findings, and all that reporting them needs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Design {
    pub(super) title: String,
    pub(super) game: Spec,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) stakes: Option<Stakes>,
    pub(super) seed: Seed,
    pub(super) players: Vec<Player>,
    pub(super) methods: Vec<NamedMethod>,
    pub(super) opponent: Spec,
    pub(super) sizes: Vec<usize>,
    pub(super) in_order: bool,
    pub(super) matches: Option<Matches>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Player {
    pub(super) name: String,
    /// The agent that they are, if they are one.
    pub(super) agent: Option<Spec>,
    pub(super) games: usize,
    /// A hash of their stored games, unless the study plays their games itself.
    pub(super) stored: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct NamedMethod {
    pub(super) name: String,
    pub(super) profiler: Spec,
    pub(super) extractor: Spec,
}

/// The results of some of a study's jobs, in order.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Findings {
    /// For each player, and then each method.
    pub(super) readings: Vec<Samples>,
    /// For each simulated player, and then the baseline and each method: its score in each unit of games.
    pub(super) matches: Vec<Vec<f64>>,
}

impl Findings {
    pub(crate) fn extend(&mut self, later: Findings) {
        self.readings.extend(later.readings);
        self.matches.extend(later.matches);
    }
}

/// A shard's cells of a table, row by row.
fn cells(shard: Shard, rows: usize, columns: usize) -> Vec<(usize, usize)> {
    shard.jobs(rows * columns).map(|job| (job / columns, job % columns)).collect()
}

impl Design {
    pub(super) fn simulated(&self) -> impl Iterator<Item = &Player> {
        self.players.iter().filter(|player| player.stored.is_none())
    }

    /// A shard's players and methods.
    pub(super) fn readings(&self, shard: Shard) -> Vec<(usize, usize)> {
        cells(shard, self.players.len(), self.methods.len())
    }

    /// A shard's simulated players, each with the baseline as 0 or a method from 1.
    pub(super) fn pairings(&self, shard: Shard) -> Vec<(usize, usize)> {
        let players = self.matches.as_ref().map_or(0, |_| self.simulated().count());
        cells(shard, players, self.methods.len() + 1)
    }

    pub(crate) fn are_the_findings_of(&self, shard: Shard, findings: &Findings) -> bool {
        !self.readings(Shard::WHOLE).is_empty()
            && findings.readings.len() == self.readings(shard).len()
            && findings.matches.len() == self.pairings(shard).len()
            && findings.readings.iter().all(|samples| samples.by_size.len() == self.sizes.len())
    }

    pub(crate) fn report(&self, findings: Findings) -> Report {
        let samples = Vec::from_iter(findings.readings.chunks(self.methods.len()));
        let players = self.players.iter().zip(&samples).map(|(player, by_method)| PlayerInfo {
            name: player.name.clone(),
            games: by_method[0].left_out.len(),
            repeats: by_method[0].repeats,
            simulated: player.agent.clone(),
        });
        let mut report = summary::report(self, players.collect(), &samples);
        if let Some(matches) = &self.matches {
            report.matches = matches.results(self, &findings.matches);
            report.match_design = Some(matches.clone());
        }
        report
    }
}

#[cfg(test)]
mod tests {
    use bluffkit_core::game::Structure;

    use super::*;

    #[test]
    fn a_report_gives_its_matches_in_stakes_too() {
        let any = || Spec::named("any");
        let design = Design {
            title: String::new(),
            game: any(),
            stakes: Structure::zero_sum().with_stakes(-2.0..=2.0, "chips").stakes,
            seed: Seed(0),
            players: vec![Player { name: "ann".into(), agent: None, games: 0, stored: None }],
            methods: vec![NamedMethod { name: "any".into(), profiler: any(), extractor: any() }],
            opponent: any(),
            sizes: Vec::new(),
            in_order: false,
            matches: Some(Matches::default()),
        };
        let matches = vec![vec![0.375; 20], vec![0.75; 20]];
        let report = design.report(Findings { readings: vec![Samples::default()], matches });
        let table = report.tables().into_iter().find(|table| table.title.contains("chips a game"));
        let expected = ["1.000 (1.000 to 1.000)", "-0.500", "1.500 (1.500 to 1.500)"];
        assert_eq!(table.unwrap().rows[1][3..], expected);
    }
}
