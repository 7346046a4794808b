//! What an agent made of each of its moves, and which of its strategies served it when.

use bluffkit_core::playing::{AgentPlan, Host, Usage};
use bluffkit_core::{Ruleset, Seat, Seed};
use serde::Serialize;

use crate::play::begin;
use crate::{Entrant, LabError, NativeHost};

/// One game, as one agent thought about it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Analysis {
    /// The agent's seat.
    pub seat: Seat,
    /// Its payoff.
    pub score: f32,
    /// Its moves.
    pub moves: Vec<MoveAnalysis>,
}

/// The thinking about one move.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MoveAnalysis {
    /// How many steps had been taken.
    pub step: usize,
    /// The action that it took.
    pub played: String,
    /// How long that took, by the clock.
    pub seconds: f64,
    /// The actions that it weighed, the most visited first.
    pub candidates: Vec<CandidateStats>,
    /// The use of each strategy.
    pub strategies: Vec<Usage>,
}

/// An action with its statistics.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CandidateStats {
    /// Its notation.
    pub action: String,
    /// The payoff expected from it.
    pub value: f64,
    /// Its support.
    pub visits: f64,
}

/// Plays one game, with `agent` in `seat` and `others` in the rest.
pub fn analyse(
    game: &Ruleset,
    [agent, others]: [&AgentPlan; 2],
    seat: Seat,
    seed: Seed,
) -> Result<Analysis, LabError> {
    let plan = |at: Seat| if at == seat { agent } else { others };
    let name = |at: Seat| plan(at).spec().name().to_owned();
    let entrants = game.info().all_seats().map(|at| Entrant::new(&name(at), plan(at), game));
    let mut played = begin(game, &mut entrants.collect::<Result<Vec<_>, _>>()?, 0, seed)?;
    let (host, mut moves, mut step) = (NativeHost::default(), Vec::new(), 0);
    let failed = |error| LabError::of_match(error, name);
    while let Some(mover) = played.awaited_agent() {
        let began = host.now();
        let action = played.decide(mover, &host).map_err(failed)?;
        if let Some(bot) = played.agent(mover).filter(|_| mover == seat) {
            let mut candidates = bot.candidates();
            candidates.sort_by(|a, b| b.support.total_cmp(&a.support));
            let named = candidates.iter().map(|candidate| CandidateStats {
                action: game.name(mover.into(), candidate.action),
                value: candidate.value,
                visits: candidate.support,
            });
            moves.push(MoveAnalysis {
                step,
                played: game.name(mover.into(), action),
                seconds: (host.now() - began).as_secs_f64(),
                candidates: named.collect(),
                strategies: bot.strategies(),
            });
        }
        played.play(mover, action, 0).map_err(failed)?;
        step += 1;
    }
    let score = played.referee().scores().map_or(0.0, |scores| scores[seat.index()]);
    Ok(Analysis { seat, score, moves })
}

/// The use of each strategy over some games, in the moves between two shares of each game's length.
pub fn usage(games: &[Analysis], [from, to]: [f64; 2]) -> Vec<Usage> {
    let mut all = Vec::new();
    for Analysis { moves, .. } in games {
        let count = moves.len() as f64;
        let part = &moves[(from * count) as usize..((to * count).ceil() as usize).min(moves.len())];
        part.iter()
            .flat_map(|analysis| &analysis.strategies)
            .for_each(|usage| usage.clone().add_to(&mut all));
    }
    all
}

/// The strategy that was rated best in a part of the games, which is the one most often chosen.
pub fn favourite(games: &[Analysis], part: [f64; 2]) -> Option<String> {
    let used = usage(games, part).into_iter().filter(|usage| usage.simulations > 0);
    used.max_by_key(|usage| usage.simulations).map(|usage| usage.strategy)
}

/// The phases of a game, each with the shares of its length between which it lies.
pub const PHASES: [(&str, [f64; 2]); 3] =
    [("early", [0.0, 0.1]), ("middle", [0.4, 0.6]), ("end", [0.75, 1.0])];
