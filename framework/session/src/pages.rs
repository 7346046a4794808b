//! The answers that the browser draws. `apps/web/static/types.d.ts` declares their fields.

use bluffkit_core::Seat;
use bluffkit_core::records::{Outcomes, Player, Record, RecordId};
use bluffkit_core::scene::Scene;
use serde_json::{Value, json};

use crate::players::is_friend;
use crate::{Insight, Offer, Result, Review, Services, Session, label, steered};

/// How many of the latest lines of the log are sent.
const LOG: usize = 40;
/// The most points in the trace of a belief.
const TRACE: usize = 40;

/// An answer with one more field.
pub(crate) fn with(mut page: Value, name: &str, value: impl Into<Value>) -> Value {
    page[name] = value.into();
    page
}

/// With `is_blind`, as below, nothing says who the opponent is.
pub(crate) fn offer(services: &Services, offer: &Offer, is_blind: bool) -> Result<Value> {
    let game = services.registry.game(&offer.game.parse()?)?;
    let opponents =
        offer.opponents.iter().filter(|_| !is_blind).map(|spec| Ok(label(&spec.parse()?)));
    let (info, opponents) = (game.info(), opponents.collect::<Result<Vec<_>>>()?);
    Ok(json!({
        "name": game.id(), "title": info.title, "seats": info.seats.len(), "rules": info.rules_text,
        "cooperative": game.is_cooperative(),
        "guide": info.guide, "art": info.art, "markers": info.markers,
        "opponents": opponents, "gentlest": offer.gentlest,
        "idle": steered(&game).map(|beat| game.name(Seat(0).into(), beat.idle)),
    }))
}

pub(crate) fn table(session: &Session, is_blind: bool) -> Result<Value> {
    let (frame, info) = (session.frame()?, session.game.info());
    let (opponent, acquaintance) = match is_blind {
        true => ("the computer", String::new()),
        false => (
            &*session.opponent,
            if session.is_shared() { String::new() } else { session.acquaintance() },
        ),
    };
    Ok(json!({"table": json!({
        "game": session.game.id(), "seat": info.seat_name(session.seat), "opponent": opponent,
        "acquaintance": acquaintance, "scene": frame.scene, "markers": frame.markers,
        "notice": frame.notice,
        "log": &frame.log[frame.log.len().saturating_sub(LOG)..], "logged": frame.log.len(),
        "has_turn": frame.has_turn, "is_busy": session.is_busy(), "tick_ms": info.real_time.map(|pace| pace.tick_ms),
    })}))
}

/// A name for what a seat has been told and, if it is shown, for its scene with any picks so far. It
/// is made of nothing that the page may not see.
pub(crate) fn position(session: &Session, seat: Seat, scene: Option<&Scene>) -> String {
    let told = session.table.percepts(seat).map_or(0, <[_]>::len);
    let seen = json!({"seat": seat, "told": told, "scene": scene});
    RecordId::from_bytes(seen.to_string().as_bytes()).to_string()
}

pub(crate) fn handover(session: &Session, next: Seat) -> Value {
    let person = (next == session.player_seat).then_some(&session.player);
    json!({"handover": json!({"seat": session.game.info().seat_name(next), "person": person})})
}

pub(crate) fn summary(
    outcomes: &mut Outcomes,
    record: &Record,
    player: &str,
    is_blind: bool,
) -> Value {
    let (header, seat) = (&record.header, record.seats_of(player).next());
    let team = seat.map(|seat| outcomes.structure(record).team_of(seat, header.players.len()));
    let is_rival = |&(at, other): &(Seat, &Player)| {
        other.name != player && !team.is_some_and(|team| team.contains(at))
    };
    let rival = (0..)
        .map(Seat)
        .zip(&header.players)
        .find(is_rival)
        .filter(|_| !is_blind)
        .map(|(_, rival)| rival);
    let is_cooperative = team.is_some_and(|team| team.count() == header.players.len());
    let name = |rival: &Player| match rival.agent.as_ref().and_then(|spec| spec.parse().ok()) {
        Some(spec) => label(&spec),
        None if is_friend(rival) => "a friend".into(),
        None => rival.name.clone(),
    };
    json!({
        "number": record.order, "game": header.game_name(), "started": header.started,
        "opponent": rival.map(name), "standing": seat.and_then(|seat| Some(outcomes.of(record, seat)? as i8 - 1)),
        "percent": record.scores.first().filter(|_| is_cooperative && record.has_result()).map(|score| (100.0 * score + 0.5) as u8),
    })
}

/// The position after a step; by default, the last.
pub(crate) fn review(review: &Review, step: Option<usize>, shows_tells: bool) -> Value {
    let step = step.unwrap_or(usize::MAX).min(review.steps());
    let reading = |insight: &Insight| {
        let moments = insight.until(step);
        let percent = |share: f64| (100.0 * share + 0.5) as u8;
        let suspects = review.suspects(step).into_iter().map(|suspect| {
            let kept = moments.iter().step_by(moments.len().div_ceil(TRACE).max(1));
            let trace: Vec<u8> = kept.map(|moment| percent(insight.share(suspect.row, moment))).collect();
            json!({
                "home": suspect.home, "truth": insight.labels[suspect.truth.index()], "is_live": suspect.is_live,
                "percent": percent(suspect.probability), "trace": trace,
            })
        });
        json!({
            "title": insight.title, "legend": insight.legend(), "tells": insight.habits.sentences(),
            "suspects": suspects.collect::<Value>(),
            "badges": Vec::from_iter(insight.badges(step).into_iter().map(percent)),
        })
    };
    json!({"review": json!({
        "number": review.record.order, "game": review.game.id(), "seat": review.seat, "verdict": review.verdict(),
        "remarks": review.record.remarks,
        "step": step, "steps": review.steps(), "scene": review.scene(step),
        "happened": step.checked_sub(1).map(|index| &review.narration[index]),
        "reading": review.insight.as_ref().filter(|_| shows_tells).map(reading).unwrap_or_default(),
    })})
}
