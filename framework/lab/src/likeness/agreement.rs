//! Foreseeing a player's moves.

use std::collections::HashSet;

use bluffkit_core::game::{Encoding, Perspective};
use bluffkit_core::parts::Example;
use bluffkit_core::playing::{AgentPlan, most_supported};
use bluffkit_core::{Action, Mover, Registry, Seed};
use rayon::prelude::*;
use serde::Serialize;

use super::teacher::TeacherGame;
use super::{Comparison, PlayerAgreement, Teacher};
use crate::stats::{Estimate, ratio};
use bluffkit_core::Match;
use bluffkit_core::playing::Seating;

use crate::{Entrant, LabError, NativeHost};

/// The kinds of decision: any action that did something; those with two options or more; those with
/// three or more, like a junction in a maze; and those with two or more in a state that no seen game has.
pub const KINDS: [&str; 4] = ["all", "unforced", "3+ options", "unforced, unseen"];

/// How often one way of guessing had the same effect as the player's action.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Agreement {
    /// An agent's name, or a baseline: `chance`; `keep going`, in real time; and `itself`, a simulated
    /// player asked again with other luck.
    pub by: String,
    /// For each of the [`KINDS`] that there was any of.
    pub shares: [Option<Estimate>; 4],
}

/// One of the player's turns.
struct Turn {
    view: Encoding,
    options: usize,
    /// The legal actions that would have come to the same.
    alike: Vec<Action>,
}

impl Turn {
    fn new(view: &dyn Perspective, action: Action, is_encoded: bool) -> Turn {
        let (mut legal, mut encoding, effect) =
            (Vec::new(), Encoding::default(), view.effect(action));
        view.legal(&mut legal);
        if is_encoded {
            view.encode(0, &legal, &mut encoding);
        }
        let options = legal.iter().filter(|&&other| view.effect(other) == Some(other)).count();
        legal.retain(|&other| effect.is_some() && view.effect(other) == effect);
        Turn { view: encoding, options, alike: legal }
    }
}

fn turns(example: &Example, is_encoded: bool) -> Vec<Turn> {
    let mut turns = Vec::new();
    example.for_each_turn(|view, action| turns.push(Turn::new(view, action, is_encoded)));
    turns
}

/// What an agent would do at each of the player's turns: its likeliest action, or else the one that it plays.
fn guesses(
    (name, plan): (&str, &AgentPlan),
    Example { game, history, seat }: &Example,
    wants_likeliest: bool,
    seed: Seed,
) -> Result<Vec<Action>, LabError> {
    let (mut entrant, host) = (Entrant::new(name, plan, game)?, NativeHost::default());
    let mut seatings = Vec::from_iter(game.info().all_seats().map(|_| Seating::Remote));
    seatings[seat.index()] = entrant.seating(*seat, 0);
    let failed = |error| LabError::of_match(error, |_| name.into());
    let mut followed = Match::without_dice(game, seed, seatings).map_err(failed)?;
    let mut guesses = Vec::new();
    for &(by, action) in history {
        if by == Mover::Seat(*seat) {
            let played = followed.decide(*seat, &host).map_err(failed)?;
            let likeliest =
                followed.agent(*seat).and_then(|bot| most_supported(&bot.candidates()).ok());
            guesses.push(likeliest.filter(|_| wants_likeliest).unwrap_or(played));
        }
        followed.play(by, action, 0).map_err(failed)?;
    }
    Ok(guesses)
}

/// The agent that played a game, if it would play by the same rule again.
fn player(registry: &Registry, game: &TeacherGame) -> Option<AgentPlan> {
    let plan = registry.agent(&game.example.game, &game.agent.as_ref()?.parse().ok()?).ok()?;
    (plan.budget().time.is_none() && !plan.runs_programs()).then_some(plan)
}

pub(super) fn test(
    comparison: &Comparison,
    registry: &Registry,
    teacher: &Teacher,
    step: &(dyn Fn() + Sync),
) -> Result<PlayerAgreement, LabError> {
    let Comparison { game, agents, seed, .. } = comparison;
    let block = game.aids().layouts.into_iter().next().map(|layout| layout.name);
    let (is_encoded, idle) = (block.is_some(), game.info().real_time.map(|pace| pace.idle));
    let states = |turns: Vec<Turn>| {
        turns.into_iter().filter(|turn| !turn.alike.is_empty()).map(|turn| turn.view)
    };
    let seen =
        Vec::from_iter(teacher.seen.iter().flat_map(|example| states(turns(example, is_encoded))));
    let (mut decisions, mut seen) = (seen.len(), HashSet::<Encoding>::from_iter(seen));
    let tests = Vec::from_iter(teacher.tests().map(|game| (&game.example, player(registry, game))));
    let repeats = tests.iter().all(|(_, plan)| plan.is_some());

    // For each game: its turns, and for each way of guessing, its credit at each turn.
    let tested = tests.par_iter().enumerate().map(|(index, (example, plan))| {
        let (turns, seed) = (turns(example, is_encoded), seed.derive("guess", index as u64));
        let credit = |guesses: Vec<Action>| {
            Vec::from_iter(
                turns
                    .iter()
                    .zip(guesses)
                    .map(|(turn, guess)| f64::from(turn.alike.contains(&guess))),
            )
        };
        let mut credits =
            vec![Vec::from_iter(turns.iter().map(|turn| 1.0 / turn.options.max(1) as f64))];
        credits.extend(idle.map(|idle| credit(vec![idle; turns.len()])));
        if let Some(plan) = plan.as_ref().filter(|_| repeats) {
            credits.push(credit(guesses((&teacher.name, plan), example, false, seed)?));
        }
        for (name, plan) in agents {
            let plan = comparison.fitted(registry, plan, &example.game)?;
            credits.push(credit(guesses((name, &plan), example, true, seed)?));
        }
        step();
        Ok((turns, credits))
    });
    let tested: Vec<_> = tested.collect::<Result<_, LabError>>()?;

    let kinds = |Turn { view, options, alike }: &Turn| {
        let is_unseen = is_encoded && !seen.contains(view);
        [true, *options > 1, *options > 2, *options > 1 && is_unseen]
            .map(|is| is && !alike.is_empty())
    };
    let kinds =
        Vec::from_iter(tested.iter().map(|(turns, _)| Vec::from_iter(turns.iter().map(kinds))));
    let share = |guesser: usize, kind: usize| {
        let totals = tested.iter().zip(&kinds).map(|((_, credits), kinds)| {
            let counted = credits[guesser].iter().zip(kinds).filter(|(_, is)| is[kind]);
            counted.fold([0.0; 2], |[sum, count], (credit, _)| [sum + credit, count + 1.0])
        });
        ratio(&Vec::from_iter(totals)).map(|estimate| estimate.within(0.0, 1.0))
    };
    let baselines = [Some("chance"), idle.map(|_| "keep going"), repeats.then_some("itself")];
    let names = baselines.into_iter().flatten().chain(agents.iter().map(|(name, _)| name.as_str()));
    let agreement = names.enumerate().map(|(guesser, by)| Agreement {
        by: by.into(),
        shares: std::array::from_fn(|kind| share(guesser, kind)),
    });
    let agreement = agreement.collect();
    for view in tested.into_iter().flat_map(|(turns, _)| states(turns)) {
        decisions += 1;
        seen.insert(view);
    }
    Ok(PlayerAgreement {
        name: teacher.name.clone(),
        simulated: teacher.is_simulated(),
        games: [teacher.seen.len(), tests.len()],
        states: is_encoded.then_some([decisions, seen.len()]),
        block,
        decisions: std::array::from_fn(|kind| {
            kinds.iter().flatten().filter(|is| is[kind]).count() as u64
        }),
        agreement,
    })
}
