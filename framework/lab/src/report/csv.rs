//! Every figure of a report, one to a row.

use bluffkit_core::text::inert;
use serde::Serialize;

use super::{Report, method_label};
use crate::stats::Estimate;

#[derive(Serialize)]
struct Row<'a> {
    /// Empty for the mean of all players.
    player: String,
    simulated: bool,
    profiler: String,
    extractor: String,
    measure: &'a str,
    /// The training size, move number, predicted probability or other method, where there is one.
    at: String,
    value: f64,
    low: Option<f64>,
    high: Option<f64>,
    seed: u64,
    version: &'a str,
}

pub(super) fn rows(report: &Report) -> Result<String, Box<dyn std::error::Error>> {
    let mut rows = Vec::new();
    let mut add = |(player, profiler, extractor): (&Option<String>, &str, &str),
                   measure,
                   at: String,
                   figure: Estimate| {
        let mut meant =
            report.players.iter().filter(|p| player.as_ref().is_none_or(|name| *name == p.name));
        rows.push(Row {
            player: inert(player.as_deref().unwrap_or_default()),
            simulated: meant.any(|player| player.simulated.is_some()),
            profiler: inert(profiler),
            extractor: inert(extractor),
            measure,
            at: inert(&at),
            value: figure.mean,
            low: figure.interval.map(|[low, _]| low),
            high: figure.interval.map(|[_, high]| high),
            seed: report.seed.0,
            version: report.version,
        });
    };
    let exact = |mean| Estimate { mean, interval: None };
    for r in report.results.iter().chain(&report.by_player) {
        let who = (&r.player, &*r.profiler, &*r.extractor);
        let figures = [
            ("games", exact(r.games as f64)),
            ("error", Estimate { mean: r.error, interval: r.interval }),
            ("chance_error", exact(r.chance_error)),
            ("log_loss", r.log_loss),
            ("chance_log_loss", exact(r.chance_log_loss)),
            ("calibration_error", exact(r.calibration_error)),
            ("seconds", exact(r.seconds)),
            ("model_bytes", exact(r.model_bytes as f64)),
        ];
        for (measure, figure) in
            figures.into_iter().chain(r.in_order.map(|e| ("in_order_error", e)))
        {
            add(who, measure, String::new(), figure);
        }
        r.by_size.iter().for_each(|s| add(who, "error_by_size", s.size.to_string(), s.error));
        r.by_move.iter().for_each(|m| {
            add(
                who,
                "error_by_move",
                m.number.to_string(),
                Estimate { mean: m.error, interval: m.interval },
            )
        });
        r.calibration
            .iter()
            .for_each(|b| add(who, "calibration", b.predicted.to_string(), exact(b.observed)));
    }
    for c in &report.comparisons {
        let (r, other) = (&report.results[c.first], &report.results[c.second]);
        let other = method_label(&other.profiler, &other.extractor);
        let in_order = c.in_order.map(|figure| ("in_order_error_difference", figure));
        for (measure, figure) in std::iter::once(("error_difference", c.difference)).chain(in_order)
        {
            add((&r.player, &r.profiler, &r.extractor), measure, other.clone(), figure);
        }
    }
    for m in &report.matches {
        let stakes = m.stakes.iter().flat_map(|stakes| {
            [("match_stakes", stakes.score), ("match_stakes_gain", stakes.gain)]
        });
        for (measure, figure) in [
            ("match_games", exact(m.games as f64)),
            ("match_score", m.score),
            ("match_gain", m.gain),
        ]
        .into_iter()
        .chain(stakes)
        {
            add((&m.player, &m.profiler, &m.extractor), measure, String::new(), figure);
        }
    }
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.into_iter().try_for_each(|row| writer.serialize(row))?;
    Ok(String::from_utf8(writer.into_inner()?)?)
}
