//! Whether new weights should take the place of what a user has.

use std::time::Duration;

use bluffkit_core::game::{Capability, random_history};
use bluffkit_core::playing::{AgentPlan, Host};
use bluffkit_core::{PartError, Registry, Ruleset, Seed, Spec};
use bluffkit_solve::Units;
use serde::Serialize;

use super::{Contest, LEARNED, Lead, learned};
use crate::LabError;
use crate::solving::phrases::{counted_in, grouped};

/// Where the rival searches, both think for about so many milliseconds in a game, and within these for a move.
const GAME_MS: usize = 50;
const MOVE_MS: [usize; 2] = [1, 5];
/// A lead ends the trial early at so many halves of its 95% interval.
const DECISIVE: f64 = 1.5;
/// To pass, a lead must be above zero, and one standard error less must still be above this.
const TOLERATED: f64 = -0.01;
/// A lead that is above zero, but not surely, is played out for up to so many times as long.
const PATIENCE: u32 = 3;
/// A lead is not taken for decisive in fewer games, and no more than the second number are played.
const GAMES: [usize; 2] = [40, 40_000];

/// A match between new weights and the agent that they would replace.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Trial {
    /// That agent, unless there is none.
    pub rival: Option<Spec>,
    /// How much more the new weights get, in the game's stakes.
    pub lead: Option<Lead>,
    /// Whether they showed themselves the stronger.
    pub passed: bool,
    /// What `default` is if they are installed.
    pub default: String,
    /// The match, in a sentence.
    #[serde(skip)]
    pub summary: Option<String>,
}

impl Trial {
    /// Tries some weights, for about so much CPU time if that settles it.
    pub fn of(
        weights: &[u8],
        (registry, game): (&Registry, &Ruleset),
        time: Duration,
        seed: Seed,
        host: &dyn Host,
    ) -> Result<Trial, LabError> {
        let (trained, default) = (game.with_trained_weights(weights), Spec::named("default"));
        let name_in =
            |game| Ok::<_, PartError>(registry.agent(game, &default)?.spec().name().to_owned());
        let (before, after) = (name_in(game)?, name_in(&trained)?);
        let replaces_search = before != after;
        let (challenger, holder) = match learned(registry, game, 0) {
            _ if replaces_search => {
                let timed = default.clone().with("time_ms", move_ms(game)).with("profiler", "none");
                (registry.agent(&trained, &timed)?, registry.agent(game, &timed)?)
            }
            Ok(holder) => (learned(registry, &trained, 0)?, holder),
            Err(_) => {
                return Ok(Trial {
                    rival: None,
                    lead: None,
                    passed: true,
                    default: after,
                    summary: None,
                });
            }
        };
        let (partner, contest) =
            (stranger(registry, game), Contest::new(game, &challenger, &holder));
        let contest = match &partner {
            Some(partner) => Contest { companies: vec![partner], ..contest.seat_by_seat() },
            None => contest.in_both_companies(),
        };
        let began = host.cpu_time();
        let lead = contest.play(seed.derive("trial", 0), host, |lead| {
            let is_decisive =
                lead.games >= GAMES[0] && lead.estimate.mean.abs() > DECISIVE * lead.margin();
            let time = if is_doubtful(lead) { PATIENCE * time } else { time };
            is_decisive || lead.games >= GAMES[1] || host.cpu_time().saturating_sub(began) >= time
        })?;
        let passed = lead.estimate.mean > 0f64.max(TOLERATED + lead.margin() / 2.0);
        let doubt = if is_doubtful(&lead) { " The lead may be luck." } else { "" };
        let units = Units::of(game);
        let lead = Lead { estimate: lead.estimate.map(|lead| lead * units.range), ..lead };
        let rival = match holder.spec().name() {
            LEARNED => "those that you had, both with no search,".into(),
            name => format!("`{name}`, both thinking for {} ms a move,", move_ms(game)),
        };
        let summary = format!(
            "Over {} games{}, the new weights' lead over {rival} is {}. Scores are {}, with a 95% interval.{doubt}",
            grouped(lead.games as u64),
            if partner.is_some() { " with the rule of thumb for a partner" } else { "" },
            lead.estimate.show(1.0, 3),
            counted_in(&units),
        );
        let rival = Some(holder.spec().brief());
        Ok(Trial { rival, lead: Some(lead), passed, default: after, summary: Some(summary) })
    }
}

fn is_doubtful(lead: &Lead) -> bool {
    lead.estimate.mean > 0.0 && lead.estimate.mean < lead.margin()
}

fn move_ms(game: &Ruleset) -> usize {
    let rng = &mut Seed(0).rng();
    let steps = (0..8).flat_map(|_| random_history(&**game, 2000, rng));
    let moves = steps.filter(|(by, _)| by.seat().is_some()).count() / 8;
    (GAME_MS / moves.max(1)).clamp(MOVE_MS[0], MOVE_MS[1])
}

/// A person does not share the conventions that self-play makes up. So a partner is tried with a
/// stranger, where the game's rule of thumb gives one.
fn stranger(registry: &Registry, game: &Ruleset) -> Option<AgentPlan> {
    let has_one = game.is_cooperative() && game.can(Capability::Policy);
    has_one.then(|| registry.agent(game, &Spec::named("thumb")).ok()).flatten()
}
