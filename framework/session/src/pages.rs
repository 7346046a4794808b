//! The answers that the browser draws. `apps/web/static/types.d.ts` declares their fields.

use bluffkit_core::game::Outcome;
use bluffkit_core::parts::Kind;
use bluffkit_core::records::{Ending, Outcomes, Player, Record, RecordId};
use bluffkit_core::scene::Scene;
use bluffkit_core::{Ruleset, Seat};
use serde_json::{Value, json};

use crate::habits::is_telling;
use crate::players::label_of;
use crate::{
    Edition, Habits, Insight, Legibility, Offer, Result, Review, SavedGame, Services, Session,
    label, shown_name, steered,
};

/// How many of the latest lines of the log are sent.
const LOG: usize = 40;
/// The most points in the trace of a belief.
const TRACE: usize = 40;

/// An answer with one more field.
pub(crate) fn with(mut page: Value, name: &str, value: impl Into<Value>) -> Value {
    page[name] = value.into();
    page
}

fn percent(share: f64) -> u8 {
    (100.0 * share + 0.5) as u8
}

/// -1, 0 or 1 for a loss, a draw or a win.
fn standing(outcome: Option<Outcome>) -> Option<i8> {
    outcome.map(|outcome| outcome as i8 - 1)
}

/// What names a game with its options, so that the page need be told its rules only once.
pub(crate) fn key(game: &Ruleset) -> String {
    RecordId::from_bytes(game.spec().to_string().as_bytes()).to_string()
}

/// All that the page needs to draw a game.
pub(crate) fn rules(game: &Ruleset) -> Value {
    let info = game.info();
    let team = |seat| game.team_of(seat).first();
    json!({
        "key": key(game), "name": game.id(), "title": info.title, "seats": info.seats,
        "teams": Vec::from_iter(info.all_seats().map(team)), "rules": info.rules_text,
        "art": info.art, "emblem": info.emblem, "markers": info.markers,
        "idle": steered(game).map(|beat| game.name(Seat(0).into(), beat.idle)),
    })
}

/// With `is_blind`, as below, nothing says who the opponent is.
pub(crate) fn offer(services: &Services, offer: &Offer, is_blind: bool) -> Result<Value> {
    let game = offer.ruleset(services, &[])?;
    let opponents =
        offer.opponents.iter().filter(|_| !is_blind).map(|spec| Ok(label(&spec.parse()?)));
    let mut page = rules(&game);
    for (name, value) in [
        ("about", json!(services.registry.listing(Kind::Game, game.spec())?.about)),
        ("opponents", json!(opponents.collect::<Result<Vec<_>>>()?)),
        ("gentlest", json!(offer.gentlest)),
        ("settings", json!(offer.settings)),
        ("has_tells", json!(offer.method(services, &game).as_ref().is_some_and(is_telling))),
    ] {
        page[name] = value;
    }
    Ok(page)
}

/// An agent's own name may be that of a study's condition, so it is never sent.
pub(crate) fn player(player: &Player, is_you: bool, is_blind: bool) -> Value {
    let agent = label_of(player).map(|label| if is_blind { String::new() } else { label });
    let name = agent.is_none().then(|| shown_name(&player.name));
    json!({"name": name, "agent": agent, "is_you": is_you})
}

fn players(all: &[Player], you: Option<Seat>, is_blind: bool) -> Vec<Value> {
    let seated = (0..).map(Seat).zip(all);
    seated.map(|(seat, seated)| player(seated, you == Some(seat), is_blind)).collect()
}

pub(crate) fn table(session: &mut Session, is_blind: bool) -> Result<Value> {
    let tip = session.tip();
    let (frame, info, is_shared) = (session.frame()?, session.game.info(), session.is_shared());
    let acquaintance = if is_blind || is_shared { String::new() } else { session.acquaintance() };
    Ok(json!({"table": json!({
        "rules": key(&session.game), "seat": session.seat,
        "players": players(&session.players, (!is_shared).then_some(session.seat), is_blind),
        "acquaintance": acquaintance, "scene": frame.scene, "markers": frame.markers,
        "notice": frame.notice, "tip": tip,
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
    let person = shown_name(&session.players[next.index()].name);
    json!({"handover": json!({"seat": session.game.info().seat_name(next), "person": person})})
}

pub(crate) fn unfinished(saved: &SavedGame, is_blind: bool) -> Value {
    json!({
        "id": saved.so_far.id().as_str(), "game": saved.game.id(),
        "players": players(saved.so_far.players(), Some(saved.seat), is_blind),
        "turns": saved.so_far.turns_taken(saved.seat),
    })
}

pub(crate) fn summary(
    outcomes: &mut Outcomes,
    record: &Record,
    player: &str,
    is_blind: bool,
) -> Value {
    let (header, seat) = (&record.header, record.seats_of(player).next());
    let title =
        outcomes.game(record).map_or(header.game_name(), |game| &game.info().title).to_owned();
    let (structure, seats) = (outcomes.structure(record), header.players.len());
    let teams = (0..seats).map(|at| structure.team_of(Seat(at as u8), seats).first());
    let (teams, is_one_side) = (Vec::from_iter(teams), structure.sides(seats).len() == 1);
    let score = record.scores.first().filter(|_| is_one_side && record.ending == Ending::Rules);
    json!({
        "number": record.order, "game": header.game_name(), "title": title, "started": header.started,
        "players": players(&header.players, seat, is_blind), "teams": teams,
        "standing": standing(seat.and_then(|seat| outcomes.of(record, seat))),
        "percent": score.map(|&score| percent(score.into())),
    })
}

/// The position after a step, by default the last, and from a side, by default the player's own.
pub(crate) fn review(
    review: &Review,
    (step, side): (Option<usize>, Option<Seat>),
    edition: &Edition,
) -> Value {
    let step = step.unwrap_or(usize::MAX).min(review.steps());
    let side = side.filter(|side| side.index() < review.game.seats()).unwrap_or(review.seat);
    let you = (!review.is_shared).then_some(review.seat);
    let seats = review.game.info().all_seats();
    let results = seats.map(
        |seat| json!({"standing": standing(review.outcome(seat)), "amount": review.amount(seat)}),
    );
    let insight = review.insight.as_ref().filter(|_| edition.tells);
    json!({"review": json!({
        "number": review.record.order, "rules": key(&review.game), "seat": review.seat,
        "verdict": review.verdict(), "reason": review.reason(), "remarks": review.record.remarks,
        "players": players(&review.record.header.players, you, edition.is_blind),
        "results": results.collect::<Value>(), "has_other_sides": review.has_other_sides(),
        "step": step, "steps": review.steps(), "scene": review.scene_from(side, step),
        "happened": step.checked_sub(1).map(|index| &review.narration[index]),
        "reading": insight.map(|insight| reading(review, insight, step)),
    })})
}

fn reading(review: &Review, insight: &Insight, step: usize) -> Value {
    let moments = insight.until(step);
    let suspects = review.suspects(step).into_iter().map(|suspect| {
        let kept = moments.iter().step_by(moments.len().div_ceil(TRACE).max(1));
        let trace: Vec<u8> =
            kept.map(|moment| percent(insight.share(suspect.row, moment))).collect();
        let [truth, guess] = [suspect.truth, insight.shown_label(suspect.truth)];
        json!({
            "home": suspect.home, "truth": insight.labels[truth.index()],
            "guess": insight.labels[guess.index()], "is_live": suspect.is_live,
            "percent": percent(suspect.probability), "trace": trace,
        })
    });
    json!({
        "title": insight.title, "legend": insight.legend(), "tells": insight.habits.sentences(),
        "suspects": suspects.collect::<Value>(),
        "badges": Vec::from_iter(insight.badges(step).into_iter().map(percent)),
    })
}

pub(crate) fn tells(habits: &Habits, over_time: &[Legibility]) -> Value {
    let bars = over_time
        .iter()
        .map(|game| json!({"right": percent(game.right), "blind": percent(game.blind)}));
    json!({
        "meaning": Habits::MEANING, "games": habits.games, "needed": Habits::FEWEST_GAMES.saturating_sub(habits.games),
        "tells": if habits.tells.is_empty() { Vec::new() } else { habits.sentences() },
        "summary": Legibility::sentence(over_time), "over_time": bars.collect::<Value>(),
    })
}
