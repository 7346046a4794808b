//! Hunting for secrets that reach a seat.
//!
//! A history and its twin differ only in what is hidden from one seat, so everything made for
//! that seat must be the same in both.

use bluffkit_core::playing::{AgentPlan, NoClock, Seating};
use bluffkit_core::profiling::Evidence;
use bluffkit_core::scene::Answer;
use bluffkit_core::{Action, Match, Mover, Ruleset, Seat, Seed};

use crate::{Checked, words};

/// Everything made for one seat in the course of a history.
#[derive(Default)]
struct Observations {
    percepts: Vec<Vec<u8>>,
    /// Each percept in words.
    log: Vec<Option<String>>,
    actions: Vec<Vec<Action>>,
    has_turn: bool,
    scenes: Vec<Answer>,
    evidence: Vec<Evidence>,
    choices: Vec<Action>,
}

pub(crate) fn check(
    game: &Ruleset,
    agent: Option<&AgentPlan>,
    histories: [&[(Mover, Action)]; 2],
    seat: Seat,
    seed: Seed,
) -> Checked {
    if agent.is_some_and(|agent| agent.budget().nodes.is_none()) {
        return Err("an agent's moves repeat only with a budget of nodes".into());
    }
    let [a, b] = histories.map(|history| observations(game, agent, history, seat, seed));
    let (a, b) =
        (a.map_err(words)?, b.map_err(|error| format!("a twin cannot be played: {error}"))?);
    let at = a.percepts.iter().zip(&b.percepts).take_while(|(a, b)| a == b).count();
    let quote = |seen: &Observations| match (seen.percepts.get(at), seen.log.get(at)) {
        (Some(bytes), Some(Some(text))) if a.log.get(at) != b.log.get(at) => {
            format!("{text:?} {bytes:?}")
        }
        (Some(bytes), _) => format!("{bytes:?}"),
        (None, _) => "missing".into(),
    };
    let percepts = format!("its percepts: number {} is {} and {}", at + 1, quote(&a), quote(&b));
    let names = |all: &[Action]| {
        Vec::from_iter(all.iter().take(20).map(|&action| game.name(seat.into(), action))).join(" ")
    };
    let unlike = a.actions.iter().zip(&b.actions).find(|(a, b)| a != b);
    let unlike = unlike.map(|(a, b)| {
        format!("; it may play `{}` in one and `{}` in the other", names(a), names(b))
    });
    let differences = [
        (a.percepts != b.percepts, percepts.as_str()),
        (a.has_turn != b.has_turn, "whether it is its turn"),
        (a.actions != b.actions, "its legal actions"),
        (a.scenes != b.scenes, "its scene"),
        (a.evidence != b.evidence, "its evidence"),
        (a.choices != b.choices, "its agent's moves"),
    ];
    match differences.into_iter().find(|&(differs, _)| differs) {
        None => Ok(()),
        Some((_, how)) => Err(format!(
            "a leak: {} can tell the steps from their twin by {how}{}",
            game.info().seat_name(seat),
            unlike.unwrap_or_default()
        )),
    }
}

fn observations(
    game: &Ruleset,
    agent: Option<&AgentPlan>,
    history: &[(Mover, Action)],
    seat: Seat,
    seed: Seed,
) -> Result<Observations, Box<dyn std::error::Error>> {
    let (mut seen, observer) = (Observations::default(), Mover::Seat(seat));
    let mut profiles = Vec::new();
    if let Some(method) = agent.and_then(AgentPlan::method) {
        for other in game.info().all_seats().filter(|&other| other != seat) {
            profiles.push((other, method.profile()?));
        }
    }
    let mut seatings = Vec::from_iter(game.info().all_seats().map(|_| Seating::Remote));
    if let Some(plan) = agent {
        let watched = profiles.iter_mut().map(|(other, profile)| (*other, profile));
        seatings[seat.index()] = Seating::Agent(plan, watched.collect());
    }
    let (mut followed, mut world, mut view) =
        (Match::without_dice(game, seed, seatings)?, game.start(), game.view(seat));
    for index in 0..=history.len() {
        let step = history.get(index);
        seen.has_turn = world.turn().awaits(observer);
        if seen.has_turn && step.is_none_or(|&(by, _)| by == observer) {
            let mut actions = Vec::new();
            world.actions(observer, &mut actions);
            seen.actions.push(actions);
            seen.evidence
                .extend(followed.agent(seat).into_iter().flat_map(|bot| bot.evidence().cloned()));
            seen.choices.extend(agent.map(|_| followed.decide(seat, &NoClock)).transpose()?);
        }
        let Some(&(by, action)) = step else { break };
        followed
            .play(by, action, 0)
            .map_err(|refusal| format!("at step {}, {refusal}", index + 1))?;
        world.advance(by, action);
        for percept in &followed.referee().percepts(seat)[seen.percepts.len()..] {
            seen.percepts.push(percept.clone());
            seen.log.push(view.narrate(percept));
            view.observe(percept)?;
            seen.scenes.push(view.scene(&[]));
        }
    }
    Ok(seen)
}
