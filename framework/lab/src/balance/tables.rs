//! The report of `balance`, for people.

use bluffkit_core::text::harmless;

use super::{ActionUse, BalanceReport, THINKER, Variant};
use crate::LabError;
use crate::report::{Table, html};
use crate::solving::phrases::grouped;
use crate::stats::Estimate;

/// An action is never chosen if it is chosen this much less than by chance, and the same for passed over.
const SELDOM: f64 = 0.04;
/// And if chance would have had it so many times.
const ENOUGH: f64 = 30.0;
/// The most actions of each kind that are listed.
const LISTED: usize = 12;

impl ActionUse {
    /// Whether it is all but never chosen.
    pub fn is_never_chosen(&self) -> bool {
        self.by_chance >= ENOUGH && (self.chosen as f64) < SELDOM * self.by_chance
    }

    /// Whether it is all but always chosen.
    pub fn is_always_chosen(&self) -> bool {
        let passed_by_chance = self.offered as f64 - self.by_chance;
        passed_by_chance >= ENOUGH
            && ((self.offered - self.chosen) as f64) < SELDOM * passed_by_chance
    }
}

impl Variant {
    fn decimals(&self) -> usize {
        if self.unit.is_some() { 2 } else { 3 }
    }

    fn favourite(&self) -> String {
        let ahead = self
            .seats
            .iter()
            .filter(|seat| seat.advantage.interval.is_some_and(|[low, _]| low > 0.0));
        let ahead = Vec::from_iter(ahead.map(|seat| harmless(&seat.seat, 40)));
        if ahead.is_empty() { "none shown".into() } else { ahead.join(", ") }
    }

    fn extremes(&self) -> impl Iterator<Item = Vec<String>> {
        let never = self.actions.iter().filter(|used| used.is_never_chosen()).take(LISTED);
        let always = self.actions.iter().rev().filter(|used| used.is_always_chosen()).take(LISTED);
        let each = never.map(|used| ("never", used)).chain(always.map(|used| ("always", used)));
        each.map(|(verdict, used)| {
            vec![
                harmless(&used.action, 60),
                verdict.into(),
                grouped(used.offered),
                grouped(used.chosen),
            ]
        })
    }
}

impl BalanceReport {
    /// The files that it has.
    pub const FILES: [&str; 2] = ["report.html", "report.json"];

    /// Who played, and what the figures are, in a few paragraphs.
    pub fn summary(&self) -> Vec<String> {
        let Some(first) = self.variants.first() else { return Vec::new() };
        let who = match self.variants.iter().all(|variant| variant.agent.name() == "solution") {
            true => "An exact solution",
            false => "A trained network",
        };
        let unit = first
            .unit
            .as_ref()
            .map_or("from 0 for a loss to 1 for a win".into(), |unit| format!("in {unit}"));
        let mut paragraphs = vec![
            format!(
                "{who} played every seat, in {} games{}. Results are {unit}, and brackets hold 95% intervals. They show chance in the games, and not what longer training would change.",
                grouped(first.games as u64),
                if self.variants.len() > 1 { " of each variant" } else { "" },
            ),
            format!(
                "A novice has trained only briefly, and thinking ahead is a search of {THINKER} nodes a move."
            ),
        ];
        if self.variants.iter().all(|variant| variant.extremes().next().is_none()) {
            paragraphs.push("No action was chosen almost never, or almost always.".into());
        }
        paragraphs
    }

    /// Its findings. Where an option varies, each table has a column for it.
    pub fn tables(&self) -> Vec<Table> {
        let percent = |share: Estimate| share.show(100.0, 1);
        let tables = [
            self.table(
                "The game",
                &["favoured seats", "moves", "9 in 10 games", "draws, %"],
                |variant| {
                    let [short, long] = variant.length_range;
                    let draws = variant.draws.map_or("-".into(), percent);
                    vec![vec![
                        variant.favourite(),
                        variant.length.show(1.0, 1),
                        format!("{short} to {long}"),
                        draws,
                    ]]
                },
            ),
            self.table("The seats", &["seat", "result", "advantage", "wins, %"], |variant| {
                let show = |value: Estimate| value.show(1.0, variant.decimals());
                let seats = variant.seats.iter();
                seats
                    .map(|seat| {
                        vec![
                            harmless(&seat.seat, 40),
                            show(seat.value),
                            show(seat.advantage),
                            percent(seat.wins),
                        ]
                    })
                    .collect()
            }),
            self.table("What skill wins", &["step", "gain", "games"], |variant| {
                let row = |skill: &super::Skill| {
                    let gain = skill.lead.estimate.show(1.0, variant.decimals());
                    vec![skill.step.into(), gain, grouped(skill.lead.games as u64)]
                };
                variant.skill.iter().map(row).collect()
            }),
            self.table(
                "Actions that are chosen almost never, or almost always",
                &["action", "", "offered", "chosen"],
                |variant| variant.extremes().collect(),
            ),
        ];
        tables.into_iter().flatten().collect()
    }

    fn table(
        &self,
        title: &str,
        heading: &[&str],
        rows: impl Fn(&Variant) -> Vec<Vec<String>>,
    ) -> Option<Table> {
        let skipped = usize::from(self.variants.len() == 1);
        let labelled = self.variants.iter().flat_map(|variant| {
            let label = harmless(&variant.label, 40);
            rows(variant)
                .into_iter()
                .map(move |row| [label.clone()].into_iter().chain(row).skip(skipped).collect())
        });
        Table::of(title, &[&["variant"], heading].concat()[skipped..], labelled)
    }

    /// The names and contents of its files: a page that needs no other, and JSON.
    pub fn files(&self) -> Result<Vec<(String, String)>, LabError> {
        let game = self.variants.first().map_or("", |variant| variant.game.name());
        let body: String = self.tables().iter().map(html::table).collect();
        let page =
            html::document(&format!("The balance of {game}"), &self.summary().join(" "), &body);
        let json = serde_json::to_string_pretty(self)
            .map_err(|error| LabError::Design(format!("the report failed: {error}")))?;
        Ok(BalanceReport::FILES.map(String::from).into_iter().zip([page, json]).collect())
    }
}
