//! A study: participants who each meet every condition, in a balanced order.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bluffkit_core::records::player_name;
use bluffkit_core::text::{Fault, Source};
use bluffkit_core::{PartError, Registry, Spec};
use bluffkit_session::{Edition, Enrolment, Limits, Offer};
use bluffkit_store::create_private_folder;
use ron::value::RawValue;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Tokens;
use crate::files;

const FORMAT: u32 = 1;

pub(super) struct Study {
    pub(super) title: String,
    pub(super) edition: Edition,
    /// The names that they are first stored under, which also name their consents.
    pub(super) participants: Vec<String>,
    consent: String,
    pub(super) conditions: Vec<String>,
    /// In each condition.
    pub(super) games: usize,
    /// Where consents are kept.
    folder: PathBuf,
}

#[derive(Deserialize)]
#[serde(rename = "Study", deny_unknown_fields)]
struct Fields<'a> {
    #[serde(rename = "format")]
    _format: Option<u32>,
    title: String,
    consent: String,
    #[serde(borrow)]
    game: &'a RawValue,
    participants: u16,
    games: u16,
    conditions: Vec<Condition<'a>>,
    #[serde(default)]
    hints: bool,
    #[serde(default)]
    tells: bool,
    #[serde(default)]
    adaptation: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Condition<'a> {
    name: String,
    #[serde(borrow)]
    agent: &'a RawValue,
}

impl Study {
    pub(super) fn read(
        path: &Path,
        registry: &Registry,
        limits: Limits,
        tokens: &Tokens,
        folder: &Path,
    ) -> Result<Study> {
        let text = files::read_text(path)?;
        let study = Study::parse(Source(&text), registry, limits, tokens, folder);
        let checked = study.map_err(Into::into).and_then(Study::unchanged);
        checked.with_context(|| path.display().to_string())
    }

    /// What a participant agrees to.
    fn terms(&self) -> Value {
        let Edition { games: offers, hints, tells, .. } = &self.edition;
        let agents = self.conditions.iter().zip(&offers[0].opponents);
        json!({
            "text": self.consent, "game": offers[0].game, "conditions": Vec::from_iter(agents),
            "games": self.games, "hints": hints, "tells": tells,
        })
    }

    /// Games played under other terms would be counted under these.
    fn unchanged(self) -> Result<Study> {
        for path in self.participants.iter().map(|name| self.consent_file(name)) {
            if path.exists() {
                let record: Value = serde_json::from_str(&files::read_text(&path)?)
                    .with_context(|| format!("{} is damaged", path.display()))?;
                ensure!(
                    record["terms"] == self.terms(),
                    "this study began under other terms, which {} has; put them back, or give it a new title to start afresh",
                    path.display()
                );
            }
        }
        Ok(self)
    }

    fn parse(
        source: Source<'_>,
        registry: &Registry,
        limits: Limits,
        tokens: &Tokens,
        folder: &Path,
    ) -> Result<Study, Fault> {
        source.check_format("Study", FORMAT)?;
        let fields: Fields = source.parse(source.0)?;
        if fields.consent.trim().is_empty()
            || [fields.participants.into(), fields.games.into(), fields.conditions.len()]
                .contains(&0)
        {
            return Err(source.fault(
                source.0,
                "a study needs a consent text, a participant, a game and a condition",
            ));
        }
        let piece = fields.game.trim().get_ron();
        let game = Spec::from_ron(piece).and_then(|spec| registry.game(&spec));
        let game = game.map_err(|error| source.fault(piece, error.to_string()))?;
        let (mut conditions, mut opponents) = (Vec::new(), Vec::new());
        for Condition { name, agent } in &fields.conditions {
            let piece = agent.trim().get_ron();
            let blame = |error: PartError| source.fault(piece, error.to_string());
            let spec = Spec::from_ron(piece)
                .and_then(|parsed| limits.fit(registry, &game, &parsed))
                .map_err(blame)?;
            let name = player_name(name).map_err(|error| source.fault(piece, error.to_string()))?;
            let plan = registry.agent(&game, &spec).map_err(blame)?;
            if plan.adapts() && !fields.adaptation {
                return Err(source
                    .fault(piece, "this agent adapts; take a `level`, or set `adaptation: true`"));
            } else if plan.runs_programs() {
                return Err(
                    source.fault(piece, "a game against a program cannot be resumed in a browser")
                );
            } else if conditions.contains(&name) {
                return Err(source.fault(piece, format!("two conditions are named `{name}`")));
            }
            conditions.push(name);
            opponents.push(spec.to_string());
        }
        // Hints are the same in every condition.
        let adviser = limits.fit(registry, &game, &Spec::named("default"));
        opponents
            .push(adviser.map_err(|error| source.fault(piece, error.to_string()))?.to_string());
        let mut edition = Edition::new(vec![Offer::new(&game.spec().to_string(), opponents)]);
        (edition.hints, edition.tells, edition.is_blind) = (fields.hints, fields.tells, true);
        let pseudonym = |index| tokens.pseudonym("p", &format!("{index} {}", fields.title));
        let participants = (0..fields.participants).map(pseudonym).collect();
        let Fields { title, consent, games, .. } = fields;
        Ok(Study {
            title,
            edition,
            participants,
            consent,
            conditions,
            games: games.into(),
            folder: folder.into(),
        })
    }

    /// A participant's conditions, in order.
    pub(super) fn order(&self, participant: usize) -> Vec<&str> {
        williams(self.conditions.len(), participant)
            .into_iter()
            .map(|index| self.conditions[index].as_str())
            .collect()
    }

    pub(super) fn enrolment(&self, name: &str) -> Option<Enrolment> {
        let order = williams(
            self.conditions.len(),
            self.participants.iter().position(|known| known == name)?,
        );
        let games = |index: usize| vec![(self.conditions[index].clone(), index); self.games];
        let schedule = order.into_iter().flat_map(games).collect();
        Some(Enrolment::new(self.consent.clone(), self.consent_file(name).exists(), schedule))
    }

    pub(super) fn record_consent(&self, name: &str) -> Result<()> {
        if self.consent_file(name).exists() {
            return Ok(());
        }
        create_private_folder(&self.folder)?;
        let time = jiff::Timestamp::now().as_second();
        let record = json!({"format": FORMAT, "study": self.title, "participant": name, "time": time, "terms": self.terms()});
        // A temporary file is private.
        let mut draft = tempfile::NamedTempFile::new_in(&self.folder)?;
        writeln!(draft, "{record}")?;
        draft.as_file().sync_all()?;
        draft.persist(self.consent_file(name))?;
        Ok(())
    }

    /// When a participant agreed, in seconds since 1970, if they have.
    pub(super) fn consent_time(&self, name: &str) -> Option<i64> {
        let text = files::read_text(&self.consent_file(name)).ok()?;
        serde_json::from_str::<Value>(&text).ok()?["time"].as_i64()
    }

    pub(super) fn erase_consent(&self, name: &str) {
        std::fs::remove_file(self.consent_file(name)).ok();
    }

    fn consent_file(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.json"))
    }
}

/// A row of a Williams design, in which each condition comes at each place, and after each other,
/// equally often. An odd number of conditions needs each row backwards too.
fn williams(count: usize, row: usize) -> Vec<usize> {
    let zigzag = |at: usize| if at % 2 == 1 { at.div_ceil(2) } else { count - at / 2 };
    let mut order: Vec<usize> = (0..count).map(|at| (zigzag(at) + row) % count).collect();
    if count % 2 == 1 && row / count % 2 == 1 {
        order.reverse();
    }
    order
}

#[test]
fn each_condition_comes_first_and_after_each_other_equally_often() {
    for count in 2..=5 {
        let rows: Vec<_> = (0..2 * count).map(|row| williams(count, row)).collect();
        for (a, b) in (0..count).flat_map(|a| (0..count).map(move |b| (a, b))) {
            let follows = rows.iter().flat_map(|row| row.windows(2)).filter(|pair| *pair == [a, b]);
            assert_eq!(follows.count(), if a == b { 0 } else { 2 }, "{rows:?}");
            assert_eq!(rows.iter().filter(|row| row[b] == a).count(), 2, "{rows:?}");
        }
    }
}
