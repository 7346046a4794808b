//! How fair, long and skilful a game is when trained agents play it.

mod tables;
mod tally;

use std::time::Duration;

use bluffkit_core::playing::{AgentPlan, Host};
use bluffkit_core::{Ruleset, Seed, Spec};
use bluffkit_solve::Units;
use serde::Serialize;
pub use tally::{ActionUse, SeatResult};

use self::tally::Tally;
use crate::LabError;
use crate::learning::{Contest, LEARNED, Lead, Length, Workshop, learned};
use crate::report::FORMAT;
use crate::stats::Estimate;

/// The novice has learnt for this share of the time.
const NOVICE: u32 = 16;
/// How long a game that has no weights is trained for, unless another length is given.
const USUAL_TIME: Duration = Duration::from_secs(60);
/// The thinker has so many nodes. It is slow, so it plays fewer games.
const THINKER: u64 = 200;
const THINKERS_SHARE: usize = 20;

/// What `balance` found. Its JSON form is what `balance --json` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BalanceReport {
    /// The version of this format.
    pub format: u32,
    /// The seed.
    pub seed: Seed,
    /// One for each value of the option that varies, or else one in all.
    pub variants: Vec<Variant>,
}

/// The findings for a game with some options.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Variant {
    /// The game, without options that hold a long text.
    pub game: Spec,
    /// What tells it from the other variants.
    pub label: String,
    /// What values are counted in, if the game has stakes.
    pub unit: Option<String>,
    /// Who played every seat.
    pub agent: Spec,
    /// How many games it played.
    pub games: usize,
    /// By seat.
    pub seats: Vec<SeatResult>,
    /// The moves that the seats make in a game.
    pub length: Estimate,
    /// The lengths that a twentieth of the games stay within, and that a twentieth exceed.
    pub length_range: [usize; 2],
    /// The share of games that nobody wins, unless all play together.
    pub draws: Option<Estimate>,
    /// What more skill wins.
    pub skill: Vec<Skill>,
    /// How often each action was chosen where it was one of several, from the least chosen.
    pub actions: Vec<ActionUse>,
}

/// How much more a stronger player gets than a weaker one, among weaker ones.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Skill {
    /// Who the two are.
    pub step: &'static str,
    /// In the game's stakes.
    pub lead: Lead,
}

impl BalanceReport {
    /// The report on some variants.
    pub fn new(variants: Vec<Variant>, seed: Seed) -> BalanceReport {
        BalanceReport { format: FORMAT, seed, variants }
    }
}

impl Variant {
    /// Trains for a game, and plays so many games. With no `length`, weights that the game has serve.
    pub fn study(
        game: &Ruleset,
        label: String,
        length: Option<Length>,
        games: usize,
        workshop: &Workshop<'_>,
    ) -> Result<Variant, LabError> {
        let Workshop { registry, host, seed, .. } = workshop;
        let trained_for = |length| {
            let weights = workshop.train(game, length, workshop.training())?;
            Ok::<_, LabError>(game.with_trained_weights(&weights))
        };
        let has_weights = length.is_none() && learned(registry, game, 0).is_ok();
        let length = length.unwrap_or(Length::Time(USUAL_TIME));
        let trained = if has_weights { game.clone() } else { trained_for(length)? };
        let novice = trained_for(match length {
            Length::Time(time) => Length::Time((time / NOVICE).max(Duration::from_millis(100))),
            Length::Steps(steps) => Length::Steps(steps.div_ceil(NOVICE.into())),
        })?;
        let [novice, network, thinker] = [(&novice, 0), (&trained, 0), (&trained, THINKER)]
            .map(|(game, nodes)| learned(registry, game, nodes));
        let (novice, network, thinker) = (novice?, network?, thinker?);
        // A small game's solution is better than any training.
        let default = registry.agent(game, &Spec::named("default"))?;
        let best = if default.spec().name() == "solution" { &default } else { &network };

        let random = registry.agent(game, &Spec::named("random"))?;
        let steps = [
            ("a trained player over a random one", &network, &random, games),
            ("a trained player over a novice", &network, &novice, games),
            ("thinking ahead over playing at once", &thinker, &network, games / THINKERS_SHARE),
        ];
        let skill = steps.map(|(step, stronger, weaker, games)| {
            Ok(Skill { step, lead: lead(game, [stronger, weaker], games, *seed, &**host)? })
        });
        let tally = Tally::of(game, best, games, *seed, &**host)?;
        let name = best.spec().name().to_owned();
        Ok(Variant {
            game: game.spec().brief(),
            label,
            unit: Units::of(game).name,
            agent: if name == LEARNED {
                Spec::named(LEARNED).with("nodes", 0)
            } else {
                Spec::named(&name)
            },
            games,
            seats: tally.seats(game),
            length: tally.length(),
            length_range: tally.length_range(),
            draws: tally.draws(game),
            skill: skill.into_iter().collect::<Result<_, LabError>>()?,
            actions: tally.actions(),
        })
    }
}

fn lead(
    game: &Ruleset,
    [stronger, weaker]: [&AgentPlan; 2],
    games: usize,
    seed: Seed,
    host: &dyn Host,
) -> Result<Lead, LabError> {
    let contest = Contest::new(game, stronger, weaker);
    let lead = contest.play(seed.derive("skill", 0), host, |lead| lead.games >= games)?;
    Ok(Lead { estimate: lead.estimate.map(|lead| lead * Units::of(game).range), ..lead })
}
