//! The report of a training, or of a test of likeness.

use bluffkit_core::text::counted;
use bluffkit_core::{Seed, Spec};
use serde::{Deserialize, Serialize};

use super::chart::{Chart, Point};
use super::{FORMAT, Table, html};
use crate::LabError;
use crate::likeness::{KINDS, Likeness, PlayerAgreement, Style};

/// A plot shows at most this many points of a curve.
const POINTS: usize = 250;

/// How a training went.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TrainingLog {
    /// What its progress was counted in.
    pub unit: String,
    /// Its facts, by name.
    pub facts: Vec<(String, u64)>,
    /// Its learning curves, by name: a share after so many of the unit.
    pub curves: Vec<(String, Vec<(u64, f64)>)>,
}

/// What was learnt, and how like its teacher it is. Its JSON form is the format of `report.json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LearningReport {
    /// The version of this format.
    pub format: u32,
    /// The version of bluffkit.
    pub version: &'static str,
    /// Its title.
    pub title: String,
    /// The game.
    pub game: Spec,
    /// The seed.
    pub seed: Seed,
    /// The training, if there was one.
    pub course: TrainingLog,
    /// The test, if there was one.
    pub likeness: Option<Likeness>,
}

impl LearningReport {
    /// The files that it may have.
    pub const FILES: [&str; 3] = ["report.html", "report.json", "learning.svg"];

    /// A report with nothing in it yet.
    pub fn new(title: String, game: Spec, seed: Seed) -> LearningReport {
        let (version, course) = (env!("CARGO_PKG_VERSION"), TrainingLog::default());
        LearningReport { format: FORMAT, version, title, game, seed, course, likeness: None }
    }

    /// Its findings.
    pub fn tables(&self) -> Vec<Table> {
        let TrainingLog { facts, curves, .. } = &self.course;
        let facts = facts.iter().map(|(name, value)| (name.clone(), value.to_string()));
        let ends = curves.iter().filter_map(|(name, points)| {
            Some((format!("{name}, at the end"), format!("{:.1}%", 100.0 * points.last()?.1)))
        });
        let rows = facts.chain(ends).map(|(name, value)| vec![name, value]);
        let mut tables = Vec::from_iter(Table::of("Training", &["what", "value"], rows));
        if let Some(likeness) = &self.likeness {
            tables.extend(likeness.players.iter().filter_map(agreement));
            tables.extend(styles(likeness));
        }
        tables
    }

    /// The names and contents of its files: a page that needs no other, JSON, and the plot of any curves.
    pub fn files(&self) -> Result<Vec<(String, String)>, LabError> {
        let failed =
            |error: &dyn std::fmt::Display| LabError::Design(format!("the report failed: {error}"));
        let TrainingLog { unit, curves, .. } = &self.course;
        let thinned = |points: &[(u64, f64)]| {
            let kept = points.iter().rev().step_by(points.len().div_ceil(POINTS).max(1)).rev();
            kept.map(|&(done, share)| Point::percent(done as f64, share, None)).collect()
        };
        let series = curves.iter().map(|(name, points)| (name.clone(), thinned(points))).collect();
        let chart =
            Chart { title: "Learning curves".into(), axes: [unit, "%"], series, reference: None };
        let plot = (!curves.is_empty())
            .then(|| chart.draw())
            .transpose()
            .map_err(|error| failed(&error))?;
        let figure = plot.iter().map(|svg| format!("<figure>{svg}</figure>\n"));
        let body: String = figure.chain(self.tables().iter().map(html::table)).collect();
        let key = self.likeness.as_ref().map_or("", |_| " Brackets hold 95% intervals over games.");
        let preamble = format!("{}, seed {}.{key}", self.game.brief(), self.seed.0);
        let contents = [
            Some(html::document(&self.title, &preamble, &body)),
            Some(serde_json::to_string_pretty(self).map_err(|error| failed(&error))?),
            plot,
        ];
        let named = LearningReport::FILES.into_iter().zip(contents);
        Ok(named.filter_map(|(name, content)| Some((name.into(), content?))).collect())
    }
}

fn label(player: &PlayerAgreement) -> String {
    format!("{}{}", player.name, if player.simulated { " (simulated)" } else { "" })
}

fn agreement(player: &PlayerAgreement) -> Option<Table> {
    let [seen, tested] = player.games;
    let states = player.states.zip(player.block.as_ref()).map(|([all, distinct], block)| {
        format!("; all {} have {all} states, {distinct} distinct in `{block}`", seen + tested)
    });
    let title = format!(
        "Agreement (%) with {} in {}{}",
        label(player),
        counted(tested, "test game"),
        states.unwrap_or_default()
    );
    // A kind that is the same decisions as the one before says nothing new.
    let is_new = |&kind: &usize| {
        player.decisions[kind] > 0
            && (kind == 0 || kind == 3 || player.decisions[kind] != player.decisions[kind - 1])
    };
    let kinds = Vec::from_iter((0..KINDS.len()).filter(is_new));
    let row = |name: &str, cell: &dyn Fn(usize) -> String| {
        [name.into()].into_iter().chain(kinds.iter().map(|&kind| cell(kind))).collect()
    };
    let rows = player.agreement.iter().map(|agreement| {
        row(&agreement.by, &|kind| {
            agreement.shares[kind].map_or("-".into(), |share| share.show(100.0, 1))
        })
    });
    let rows =
        [row("decisions", &|kind| player.decisions[kind].to_string())].into_iter().chain(rows);
    let heading = Vec::from_iter([""].into_iter().chain(kinds.iter().map(|&kind| KINDS[kind])));
    Table::of(title, &heading, rows).filter(|_| !kinds.is_empty())
}

fn styles(Likeness { players, measures, styles }: &Likeness) -> impl Iterator<Item = Table> {
    let name = |(at, style): (usize, &Style)| players.get(at).map_or(style.name.clone(), label);
    let rows = |cells: &dyn Fn(&Style) -> Vec<String>| {
        Vec::from_iter(
            styles
                .iter()
                .enumerate()
                .map(|(at, style)| [vec![name((at, style))], cells(style)].concat()),
        )
    };
    let show = |values: &[f64]| Vec::from_iter(values.iter().map(|value| format!("{value:.2}")));
    let means = rows(&|style| {
        [vec![style.games.to_string(), style.score.show(1.0, 3)], show(&style.means)].concat()
    });
    let heading = Vec::from_iter(
        ["", "games", "score"].into_iter().chain(measures.iter().map(String::as_str)),
    );
    let names =
        Vec::from_iter([""].into_iter().chain(players.iter().map(|player| player.name.as_str())));
    let distances = rows(&|style| show(&style.distances)).into_iter().skip(players.len());
    let title = "Distance from each player on those measures, in standard deviations";
    [Table::of("Style", &heading, means.into_iter()), Table::of(title, &names, distances)]
        .into_iter()
        .flatten()
}
