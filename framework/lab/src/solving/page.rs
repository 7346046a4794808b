//! The files of a solver's report.

use std::error::Error;

use bluffkit_core::text::inert;
use bluffkit_solve::{Measured, Trade, Units};
use html_escape::encode_text;
use serde::Serialize;

use super::{Solved, phrases};
use crate::LabError;
use crate::report::curve::Curve;
use crate::report::{Table, html};

/// The page and the spreadsheet have at most so many situations, of those that come up most.
const ON_PAGE: usize = 2000;
const IN_CSV: usize = 200_000;

#[derive(Serialize)]
struct Row<'a> {
    seat: &'a str,
    situation: &'a str,
    /// Two situations may be told in the same words.
    key: String,
    reach: f64,
    action: String,
    probability: f64,
    value: f64,
}

impl Solved {
    /// The files that a report may have.
    pub const FILES: [&str; 5] =
        ["report.html", "report.json", "strategy.csv", "convergence.svg", "trade.svg"];

    /// Its report's files, by name and content.
    pub fn files(&self) -> Result<Vec<(String, String)>, LabError> {
        let contents = self
            .contents()
            .map_err(|error| LabError::Design(format!("cannot make the report: {error}")))?;
        let named = Solved::FILES.into_iter().zip(contents);
        Ok(named.filter_map(|(name, content)| Some((name.into(), content?))).collect())
    }

    fn contents(&self) -> Result<[Option<String>; 5], Box<dyn Error>> {
        let units = Units::of(&self.game);
        let axis = |what: &str| {
            units.name.iter().fold(what.into(), |what, name| format!("{what} ({name})"))
        };
        let points = self
            .report
            .curve
            .iter()
            .map(|point| ([point.iterations as f64, point.exploitability], String::new()));
        let gap = if self.report.response.is_some() {
            "distance from the restricted equilibrium"
        } else {
            "exploitability"
        };
        let convergence = Curve {
            title: "Convergence",
            axes: ["iterations".into(), axis(gap)],
            is_logarithmic: true,
            points: points.collect(),
        };
        let convergence =
            (!self.report.curve.is_empty()).then(|| convergence.draw()).transpose()?;

        let trades = self.report.response.iter().flat_map(|response| &response.trades);
        let point =
            |trade: &Trade| ([trade.exploitability, trade.winnings], trade.trust.to_string());
        let trade = Curve {
            title: "What each level of trust wins and risks",
            axes: [axis("lost to a perfect opponent"), axis("won from the model")],
            is_logarithmic: false,
            points: trades.clone().map(point).collect(),
        };
        let trade = (!trade.points.is_empty()).then(|| trade.draw()).transpose()?;
        let row = |trade: &Trade| {
            let [won, lost] =
                [trade.winnings, trade.exploitability].map(|value| phrases::number(value, &units));
            vec![trade.trust.to_string(), won, lost]
        };
        let trades = Table::of(
            "The trade",
            &["trust", "won from the model", "lost to a perfect opponent"],
            trades.map(row),
        );

        let summary = self.summary();
        let paragraphs =
            summary[1..].iter().map(|paragraph| format!("<p>{}</p>\n", encode_text(paragraph)));
        let figures = [&trade, &convergence]
            .into_iter()
            .flatten()
            .map(|svg| format!("<figure>{svg}</figure>\n"));
        let tables =
            [trades, self.advice(ON_PAGE)].into_iter().flatten().map(|table| html::table(&table));
        let body: String = paragraphs.chain(figures).chain(tables).collect();
        let page =
            html::document(&format!("{}, solved", phrases::title(&self.game)), &summary[0], &body);
        let json = serde_json::to_string_pretty(&self.report)?;
        Ok([
            Some(page),
            Some(json),
            self.measured().map(strategy_csv).transpose()?,
            convergence,
            trade,
        ])
    }
}

fn strategy_csv(Measured { tree, strategy, .. }: &Measured) -> Result<String, Box<dyn Error>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for situation in
        strategy.appraise(tree).iter().flat_map(|appraisal| appraisal.situations(IN_CSV))
    {
        let [seat, words] = [&tree.game().info().seat_name(situation.seat), &situation.words]
            .map(|text| inert(text));
        for choice in &situation.choices {
            writer.serialize(Row {
                seat: &seat,
                situation: &words,
                key: format!("k{:016x}", situation.key.0),
                reach: situation.reach,
                action: inert(&choice.action),
                probability: choice.probability,
                value: choice.value,
            })?;
        }
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}
