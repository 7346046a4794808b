//! The tables that the terminal and the page share.

use bluffkit_core::text::counted;

use super::{Report, method_label};
use crate::evaluation::{BLOCKS, MOST_FOLDS, MatchResult, MatchStakes, Reading};
use crate::stats::Estimate;

const MATCH_HEADING: [&str; 6] = ["against", "method", "games", "score", "with uniform", "gain"];

/// A table of text.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Table {
    /// What it shows.
    pub title: String,
    /// Its heading, and then its rows.
    pub rows: Vec<Vec<String>>,
}

impl Table {
    /// A table, unless it would have no rows.
    pub(crate) fn of(
        title: impl Into<String>,
        heading: &[&str],
        rows: impl Iterator<Item = Vec<String>>,
    ) -> Option<Table> {
        let rows: Vec<_> = std::iter::once(heading.iter().map(|&cell| cell.into()).collect())
            .chain(rows)
            .collect();
        (rows.len() > 1).then(|| Table { title: title.into(), rows })
    }
}

fn label(reading: &Reading) -> String {
    method_label(&reading.profiler, &reading.extractor)
}

fn percent(share: f64) -> String {
    format!("{:.1}", 100.0 * share)
}

fn error(reading: &Reading) -> String {
    Estimate { mean: reading.error, interval: reading.interval }.show(100.0, 1)
}

fn in_order(reading: &Reading) -> String {
    reading.in_order.map_or("-".into(), |error| error.show(100.0, 1))
}

impl Report {
    /// What was tested, and what the intervals mean, in a few sentences.
    pub fn preamble(&self) -> String {
        let games: usize = self.players.iter().map(|player| player.games).sum();
        let (who, unit) = match &self.players[..] {
            [only] => (self.player_label(Some(&only.name)), "games"),
            _ => (
                self.player_label(None).replacen("all", &self.players.len().to_string(), 1),
                "players, or games for one player",
            ),
        };
        let mut text = format!(
            "{games} games of {} by {who}, seed {}. Brackets hold 95% intervals, from resampling {unit}.",
            self.game, self.seed.0
        );
        if self.players.iter().any(|player| player.simulated.is_some()) {
            text += " Simulated players say nothing of people, and a profiler's prior may have been fitted to others of their kind.";
        }
        let repeats: usize = self.players.iter().map(|player| player.repeats).sum();
        if repeats > 0 {
            let games = counted(repeats, "game");
            text += &format!(" Left out: {games} with the seed or the moves of an earlier one.");
        }
        if let Some(opponent) = &self.opponent {
            text += &format!(" They met {opponent}.");
        }
        if let Some(size) = self.results.first().and_then(|r| self.sizes.get(r.by_size.len())) {
            text += &format!(" There are too few games for training sizes from {size}.");
        }
        if self.players.iter().any(|player| player.games > MOST_FOLDS) {
            text += &format!(
                " With over {MOST_FOLDS} games, {BLOCKS} blocks are left out in turn, not single games."
            );
        }
        text
    }

    /// Every table that has something in it.
    pub fn tables(&self) -> Vec<Table> {
        let errors = self
            .results
            .iter()
            .map(|r| vec![label(r), error(r), percent(r.chance_error), in_order(r)]);
        let costs = self.results.iter().map(|r| {
            let (chance, seconds) =
                (format!("{:.3}", r.chance_log_loss), format!("{:.2}", r.seconds));
            vec![
                label(r),
                r.log_loss.show(1.0, 3),
                chance,
                percent(r.calibration_error),
                seconds,
                r.model_bytes.to_string(),
            ]
        });
        let best = (0..self.results.len())
            .min_by(|&a, &b| self.results[a].error.total_cmp(&self.results[b].error))
            .unwrap_or(0);
        let gaps =
            self.comparisons.iter().filter(|c| [c.first, c.second].contains(&best)).map(|c| {
                let show = |gap @ Estimate { mean, interval }| {
                    let interval = interval.map(|[low, high]: [f64; 2]| [-high, -low]);
                    if c.second == best { gap } else { Estimate { mean: -mean, interval } }
                        .show(100.0, 1)
                };
                let other = &self.results[c.first + c.second - best];
                vec![label(other), show(c.difference), c.in_order.map_or("-".into(), show)]
            });
        let players = self.by_player.iter().map(|r| {
            vec![
                self.player_label(r.player.as_deref()),
                label(r),
                r.games.to_string(),
                error(r),
                percent(r.chance_error),
                in_order(r),
            ]
        });
        let best = self.results.get(best).map(label).unwrap_or_default();
        [
            Table::of(
                "Wrong guesses, in percent",
                &["method", "leaving one game out", "chance", "in order"],
                errors,
            ),
            Table::of(
                format!("Points of error above {best}, paired by game"),
                &["method", "leaving one game out", "in order"],
                gaps,
            ),
            self.sizes(),
            self.moves(),
            Table::of(
                "Probabilities and costs",
                &["method", "log loss", "chance", "miscalibration %", "CPU s", "bytes"],
                costs,
            ),
            Table::of(
                "Wrong guesses for each player",
                &["player", "method", "games", "leaving one out", "chance", "in order"],
                players,
            ),
            self.match_table(),
            self.stakes_table(),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    fn series(&self, title: &str, points: impl Fn(&Reading) -> Vec<(usize, f64)>) -> Option<Table> {
        let columns: Vec<String> =
            points(self.results.first()?).iter().map(|(x, _)| x.to_string()).collect();
        let heading: Vec<&str> =
            std::iter::once("method").chain(columns.iter().map(String::as_str)).collect();
        let row = |r| {
            std::iter::once(label(r))
                .chain(points(r).into_iter().map(|(_, y)| percent(y)))
                .collect()
        };
        Table::of(title, &heading, self.results.iter().map(row)).filter(|_| !columns.is_empty())
    }

    fn sizes(&self) -> Option<Table> {
        self.series("Error by number of training games", |r| {
            r.by_size.iter().map(|s| (s.size, s.error.mean)).collect()
        })
    }

    fn moves(&self) -> Option<Table> {
        self.series("Error after the player's nth move, in games that last so long", |r| {
            let shown =
                r.by_move.iter().filter(|m| [1, 2, 5, 10, 15, 20, 30, 50, 100].contains(&m.number));
            shown.map(|m| (m.number, m.error)).collect()
        })
    }

    fn match_table(&self) -> Option<Table> {
        let design = self.match_design.as_ref()?;
        let title = format!(
            "Score of {}, in percent; each match has {} of history and {} scored",
            design.agent,
            counted(design.history, "game"),
            design.games
        );
        let rows = self.matches.iter().map(|m| {
            self.match_row(m, [m.score.show(100.0, 1), percent(m.baseline), m.gain.show(100.0, 1)])
        });
        Table::of(title, &MATCH_HEADING, rows)
    }

    fn stakes_table(&self) -> Option<Table> {
        let unit = &self.matches.first()?.stakes.as_ref()?.unit;
        let rows =
            self.matches.iter().filter_map(|m| {
                let MatchStakes { score, baseline, gain, .. } = m.stakes.as_ref()?;
                Some(self.match_row(
                    m,
                    [score.show(1.0, 3), format!("{baseline:.3}"), gain.show(1.0, 3)],
                ))
            });
        Table::of(format!("The same matches, in {unit} a game"), &MATCH_HEADING, rows)
    }

    fn match_row(&self, result: &MatchResult, figures: [String; 3]) -> Vec<String> {
        let player = result.player.as_deref();
        let who = player.map_or("all simulated".into(), |name| self.player_label(Some(name)));
        let method = method_label(&result.profiler, &result.extractor);
        [[who, method, result.games.to_string()], figures].concat()
    }
}
