//! Hunting for secrets that reach a seat.
//!
//! A history and its twin differ only in what is hidden from one seat, so everything made for
//! that seat must be the same in both.

use bluffkit_core::game::History;
use bluffkit_core::playing::AgentPlan;
use bluffkit_core::profiling::{Change, Evidence};
use bluffkit_core::scene::Answer;
use bluffkit_core::{Action, Mover, Referee, Ruleset, Seat, Seed};

use crate::NativeHost;
use crate::conformance::{Violation, random_history};

/// Everything made for one seat in the course of a history.
#[derive(Default, PartialEq)]
struct Impressions {
    percepts: Vec<Vec<u8>>,
    actions: Vec<Vec<Action>>,
    scenes: Vec<Answer>,
    evidence: Vec<Evidence>,
    choices: Vec<Action>,
}

/// Compares random histories with their twins, and returns how many pairs there were.
///
/// With an agent, which needs a budget of nodes, its evidence and its moves are compared too.
pub fn check_leaks(
    game: &Ruleset,
    agent: Option<&AgentPlan>,
    games: u64,
    seed: Seed,
) -> Result<u64, Violation> {
    let mut pairs = 0;
    for index in 0..games {
        let seed = seed.derive("game", index);
        let mut rng = seed.rng();
        let mut history = random_history(game, &mut rng);
        if rng.chance(0.75) {
            history.truncate(1 + rng.below(history.len()));
        }
        for seat in game.info().all_seats() {
            let Some(twin) = game.twin(&history, seat, &mut rng) else { continue };
            let see = |steps: &History| {
                let seen = impressions(game, agent, steps, seat, seed);
                seen.map_err(|error| Violation::new(game, steps, error.to_string()))
            };
            if let Some(what) = difference(&see(&history)?, &see(&twin)?) {
                let who = game.info().seat_name(seat);
                let cause = format!("{who} can tell a history from its twin by {what}");
                return Err(Violation::new(game, &history, cause));
            }
            pairs += 1;
        }
    }
    Ok(pairs)
}

fn difference(a: &Impressions, b: &Impressions) -> Option<&'static str> {
    let differences = [
        (a.percepts != b.percepts, "its percepts"),
        (a.actions != b.actions, "its legal actions"),
        (a.scenes != b.scenes, "its scene"),
        (a.evidence != b.evidence, "its evidence"),
        (a.choices != b.choices, "its agent's moves"),
    ];
    differences.into_iter().find_map(|(differs, what)| differs.then_some(what))
}

fn impressions(
    game: &Ruleset,
    agent: Option<&AgentPlan>,
    history: &History,
    seat: Seat,
    seed: Seed,
) -> Result<Impressions, Box<dyn std::error::Error>> {
    let (mut seen, host) = (Impressions::default(), NativeHost::default());
    let (mut referee, mut world, mut view) =
        (Referee::new(game, seed), game.start(), game.view(seat));
    let mut bot = agent.map(|plan| plan.seat(seat, seed)).transpose()?;
    let mut watched = Vec::new();
    if let Some(method) = agent.and_then(AgentPlan::method) {
        for other in game.info().all_seats().filter(|&other| other != seat) {
            watched.push((other, method.extractor(seat, other)?, method.profile()?.believer(seed)));
        }
    }
    for &(by, action) in history {
        if by == Mover::Seat(seat) {
            let mut actions = Vec::new();
            world.actions(by, &mut actions);
            seen.actions.push(actions);
            seen.choices.extend(bot.as_mut().map(|bot| bot.decide(&host)).transpose()?);
        }
        referee.play(by, action, 0)?;
        world.advance(by, action);
        for percept in referee.news(seat) {
            seen.percepts.push(percept.clone());
            view.observe(percept)?;
            seen.scenes.push(view.scene(&[]));
            let Some(bot) = &mut bot else { continue };
            bot.observe(percept)?;
            for (other, extractor, believer) in &mut watched {
                if extractor.observe(percept)? != Change::None {
                    seen.evidence.push(extractor.evidence().clone());
                    bot.believe(*other, &believer.update(extractor.evidence())?);
                }
            }
        }
    }
    Ok(seen)
}
