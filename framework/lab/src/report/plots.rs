//! The plots. Each is an SVG whose `<metadata>` holds its data, seed and version as JSON.

use std::error::Error;

use bluffkit_core::text::excerpt;
use serde_json::json;

use super::chart::{Chart, Point};
use super::{Report, method_label};
use crate::evaluation::Reading;

pub(super) struct Plot {
    pub(super) name: &'static str,
    pub(super) caption: &'static str,
    pub(super) svg: String,
}

struct Design {
    name: &'static str,
    title: &'static str,
    caption: &'static str,
    axes: [&'static str; 2],
    points: fn(&Reading) -> Vec<Point>,
    /// A line to compare with, and its name.
    reference: Option<(&'static str, Line)>,
}

type Line = fn(&Reading, f64) -> f64;

const DESIGNS: [Design; 3] = [
    Design {
        name: "error-by-move",
        title: "Error within a game",
        caption: "Leaving one game out, as in the Ghosts paper's Figure 5, but averaged over the games that last so long. Bands are 95% intervals.",
        axes: ["the player's move", "wrong guesses (%)"],
        points: |r| {
            r.by_move.iter().map(|m| Point::percent(m.number as f64, m.error, m.interval)).collect()
        },
        reference: None,
    },
    Design {
        name: "error-by-size",
        title: "Error by training size",
        caption: "As in the Ghosts paper's Figure 6, with 95% intervals.",
        axes: ["training games", "wrong guesses (%)"],
        points: |r| {
            r.by_size
                .iter()
                .map(|s| Point::percent(s.size as f64, s.error.mean, s.error.interval))
                .collect()
        },
        reference: Some(("chance", |r, _| 100.0 * r.chance_error)),
    },
    Design {
        name: "calibration",
        title: "Calibration",
        caption: "How often a label was true, against the probability that it was given. Ranges with under 0.5% of the guesses are left out.",
        axes: ["probability given (%)", "came true (%)"],
        points: |r| {
            r.calibration
                .iter()
                .filter(|b| b.share >= 0.005)
                .map(|b| Point::percent(100.0 * b.predicted, b.observed, None))
                .collect()
        },
        reference: Some(("perfect", |_, x| x)),
    },
];

pub(super) fn all(report: &Report) -> Result<Vec<Plot>, Box<dyn Error>> {
    let has_data = |design: &&Design| report.results.iter().any(|r| !(design.points)(r).is_empty());
    DESIGNS.iter().filter(has_data).map(|design| plot(report, design)).collect()
}

fn plot(report: &Report, design: &Design) -> Result<Plot, Box<dyn Error>> {
    let named = |r: &Reading| (method_label(&r.profiler, &r.extractor), (design.points)(r));
    let series: Vec<(String, Vec<Point>)> = report.results.iter().map(named).collect();
    let who = report.player_label(report.results[0].player.as_deref());
    let line = |x| design.reference.map_or(0.0, |(_, line)| line(&report.results[0], x));
    let chart = Chart {
        title: format!("{}: {}", design.title, excerpt(&who)),
        axes: design.axes,
        series,
        reference: design.reference.map(|(name, _)| (name, &line as _)),
    };
    let (mut svg, series) = (chart.draw()?, &chart.series);

    let data = json!({
        "title": design.title, "players": report.players, "game": report.game, "seed": report.seed,
        "version": report.version, "x": design.axes[0], "y": design.axes[1],
        "series": series.iter().map(|(name, points)| json!({"name": name, "points": points})).collect::<Vec<_>>(),
    });
    let metadata = format!(
        "\n<title>{}</title>\n<metadata>{}</metadata>",
        design.title,
        html_escape::encode_text(&data.to_string())
    );
    svg.insert_str(svg.find('>').map_or(0, |end| end + 1), &metadata);
    Ok(Plot { name: design.name, caption: design.caption, svg })
}
