//! What reading a player is worth in games won.

use bluffkit_core::playing::AgentPlan;
use bluffkit_core::{Registry, Spec};
use serde::{Deserialize, Serialize};

use super::summary::pooled;
use super::{Design, Study, one_against_all};
use crate::LabError;
use crate::arena::{Learning, Tournament};
use crate::stats::Estimate;

/// The profiler that each method is compared with.
const BASELINE: &str = "uniform";

/// Matches of one agent, with each method in turn, against each simulated player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Matches {
    /// The agent. Its own `profiler` and `extractor` are replaced.
    pub agent: Spec,
    /// How many games it learns from before any is scored.
    pub history: usize,
    /// How many are then scored, while it goes on learning.
    pub games: usize,
    /// How many such matches are played, each from an empty profile.
    pub repeats: usize,
}

impl Default for Matches {
    fn default() -> Matches {
        Matches {
            agent: Spec::named("ismcts").with("nodes", 200),
            history: 10,
            games: 10,
            repeats: 10,
        }
    }
}

/// What one method scored.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MatchResult {
    /// Against whom; `None` is all the simulated players.
    pub player: Option<String>,
    /// The profiler.
    pub profiler: String,
    /// The extractor.
    pub extractor: String,
    /// How many games were scored.
    pub games: usize,
    /// The agent's mean payoff.
    pub score: Estimate,
    /// Its mean payoff with the profiler `uniform`, on the same seeds.
    pub baseline: f64,
    /// The difference.
    pub gain: Estimate,
    /// The same three in the game's stakes, if it has any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stakes: Option<MatchStakes>,
}

/// What one method got in a game, in the game's stakes.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MatchStakes {
    /// What is counted, such as "points".
    pub unit: String,
    /// The agent's mean.
    pub score: Estimate,
    /// Its mean with the profiler `uniform`.
    pub baseline: f64,
    /// The difference.
    pub gain: Estimate,
}

impl Matches {
    /// The agent with the baseline, and then with each of the study's methods.
    pub(super) fn plans(
        &self,
        study: &Study,
        registry: &Registry,
    ) -> Result<Vec<AgentPlan>, LabError> {
        if study.simulated().next().is_none() || self.games * self.repeats == 0 {
            return Err(LabError::Design(
                "matches need a simulated player, and at least one game".into(),
            ));
        }
        let with = |(_, method): &(String, bluffkit_core::profiling::Method)| {
            self.agent
                .clone()
                .with("profiler", method.profiler_spec())
                .with("extractor", method.extractor_spec())
        };
        let specs = std::iter::once(self.agent.clone().with("profiler", BASELINE))
            .chain(study.methods.iter().map(with));
        Ok(specs.map(|spec| registry.agent(&study.game, &spec)).collect::<Result<_, _>>()?)
    }

    /// One agent's score against a player, in each independent unit of games.
    pub(super) fn play(
        &self,
        study: &Study,
        (name, player): (&String, &AgentPlan),
        plan: &AgentPlan,
    ) -> Result<Vec<f64>, LabError> {
        let learning = Learning { length: self.history + self.games, history: self.history };
        let (agents, seed) =
            (one_against_all(&study.game, plan, player), study.seed.derive(name, 1));
        let mut tournament =
            Tournament::new(&study.game, agents, self.repeats * learning.length, seed);
        tournament.learning = Some(learning);
        Ok(tournament.run(Vec::new(), &|_| Ok(()))?.standings.swap_remove(0).tally.units)
    }

    /// `units` has those for each simulated player, and then each of the [plans](Matches::plans).
    pub(super) fn results(&self, study: &Design, units: &[Vec<f64>]) -> Vec<MatchResult> {
        let names = study.simulated().map(|player| &player.name);
        let scores = Vec::from_iter(names.zip(units.chunks(study.methods.len() + 1)));
        let groups = (scores.len() > 1).then_some(&scores[..]).into_iter().chain(scores.chunks(1));
        let results = groups.flat_map(|group| {
            (1..).zip(&study.methods).map(move |(plan, method)| {
                let over = |value: fn(f64, f64) -> f64| {
                    let each = |units: &[Vec<f64>]| {
                        units[plan].iter().zip(&units[0]).map(|(&a, &b)| value(a, b)).collect()
                    };
                    pooled(group.iter().map(|(_, units)| each(units)).collect(), study.seed)
                };
                let score = over(|score, _| score).within(0.0, 1.0);
                let baseline = over(|_, baseline| baseline).mean;
                let gain = over(|score, baseline| score - baseline).within(-1.0, 1.0);
                let stakes = study.stakes.as_ref().map(|stakes| MatchStakes {
                    unit: stakes.unit.clone(),
                    score: score.map(|payoff| stakes.of(payoff)),
                    baseline: stakes.of(baseline),
                    gain: gain.map(|gain| stakes.of(gain) - stakes.of(0.0)),
                });
                MatchResult {
                    player: (group.len() == 1).then(|| group[0].0.clone()),
                    profiler: method.name.clone(),
                    extractor: method.extractor.to_string(),
                    games: group.len() * self.repeats * self.games,
                    score,
                    baseline,
                    gain,
                    stakes,
                }
            })
        });
        results.collect()
    }
}
