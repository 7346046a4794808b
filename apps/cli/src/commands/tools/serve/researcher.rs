//! What the researcher's page is told of a study.

use anyhow::{Context, Result, bail};
use bluffkit_core::records::Outcomes;
use bluffkit_session::Progress;
use bluffkit_store::Credential;
use serde_json::{Value, json};

use super::{Lobby, Study};
use crate::commands::export::Rows;

/// Answers `"Progress"`, `"Results"` or `"Decisions"`.
pub(super) fn answer(lobby: &Lobby, study: &Study, request: &str) -> Result<Value> {
    match serde_json::from_str(request)? {
        "Progress" => progress(lobby, study),
        "Results" => csv(lobby, study, Rows::Results),
        "Decisions" => csv(lobby, study, Rows::Decisions),
        _ => bail!("there is no such request"),
    }
}

/// Each participant's first name, and their present one unless they have withdrawn or been forgotten.
fn participants<'a>(lobby: &Lobby, study: &'a Study) -> Result<Vec<(&'a str, Option<String>)>> {
    let present =
        |first: &'a String| Ok((&**first, lobby.holder(&Credential::FirstName(first.clone()))?));
    study.participants.iter().map(present).collect()
}

fn progress(lobby: &Lobby, study: &Study) -> Result<Value> {
    let mut rows = Vec::new();
    for (index, (first_name, name)) in participants(lobby, study)?.into_iter().enumerate() {
        let Some(name) = name else {
            rows.push(json!({"name": first_name, "has_withdrawn": true}));
            continue;
        };
        let enrolment = study.enrolment(first_name).context("there is no such participant")?;
        let open = Progress::of(&lobby.services, &study.edition, &enrolment, &name)?.open;
        let played = |condition: &String| {
            study.games
                - open.iter().filter(|&&turn| enrolment.schedule[turn].0 == *condition).count()
        };
        rows.push(json!({
            "name": name, "has_withdrawn": false, "consented": study.consent_time(first_name),
            "order": study.order(index), "played": Vec::from_iter(study.conditions.iter().map(played)),
            "is_playing": !lobby.services.storage().unfinished(&name)?.is_empty(),
            "token": lobby.tokens.issue(&Credential::FirstName(first_name.into())),
        }));
    }
    Ok(
        json!({"title": study.title, "conditions": study.conditions, "games": study.games, "participants": rows}),
    )
}

fn csv(lobby: &Lobby, study: &Study, rows: Rows) -> Result<Value> {
    let (storage, mut text) = (lobby.services.storage(), rows.heading(b',')?);
    let mut outcomes = Outcomes::new(lobby.services.registry());
    for name in participants(lobby, study)?.into_iter().filter_map(|(_, name)| name) {
        for place in storage.places(&name, None)? {
            text += &rows.of(b',', &mut outcomes, &storage.record(place)?, Some(&name))?;
        }
    }
    Ok(json!({"text": text}))
}
