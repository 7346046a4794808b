//! Which profiler reads a player best, and whether that wins games.

mod design;
mod matches;
mod protocols;
mod score;
mod summary;

use bluffkit_core::playing::AgentPlan;
use bluffkit_core::profiling::{Episode, Method};
use bluffkit_core::records::{Record, RecordId, SeenGames};
use bluffkit_core::text::counted;
use bluffkit_core::{Registry, Ruleset, Seat, Seed, Spec};
use rayon::prelude::*;

pub use matches::{MatchResult, MatchStakes, Matches};
pub use score::{GameScore, score};
pub use summary::{Bin, BySize, Comparison, MoveError, Reading};

use crate::arena::Tournament;
use crate::report::Report;
use crate::shard::{Piece, Shard, Work};
use crate::{Inputs, LabError, Workers};
pub(crate) use design::{Design, Findings};
use design::{NamedMethod, Player};
pub(crate) use protocols::{BLOCKS, MOST_FOLDS};
use protocols::{in_order, leave_one_out, with_training_size};
use summary::Samples;

/// The sizes of the Ghosts paper's Figure 6.
const PAPER_SIZES: [usize; 5] = [5, 10, 25, 50, 80];

/// A player to be read.
pub struct Subject {
    /// What the report calls them.
    pub name: String,
    /// Where their games come from.
    pub games: Games,
}

/// Where a subject's games come from.
#[non_exhaustive]
pub enum Games {
    /// Records, oldest first, each with the subject's seat.
    Recorded(Vec<(Record, Seat)>),
    /// An agent, which plays this many against the study's opponent.
    Simulated(Box<AgentPlan>, usize),
}

/// Players crossed with ways of reading them.
#[non_exhaustive]
pub struct Study {
    /// The report's title.
    pub title: String,
    /// The game.
    pub game: Ruleset,
    /// The players.
    pub subjects: Vec<Subject>,
    /// The methods, each with the name to report its profiler by.
    pub methods: Vec<(String, Method)>,
    /// Whom simulated players play.
    pub opponent: Spec,
    /// The numbers of training games to try.
    pub sizes: Vec<usize>,
    /// Whether also to test on each game in order.
    pub in_order: bool,
    /// Matches against the simulated players, to see what each method is worth.
    pub matches: Option<Matches>,
    /// The seed of all simulation and resampling.
    pub seed: Seed,
}

/// Told of each of a study's [steps](Study::steps) as it is done.
pub type Tick<'a> = &'a (dyn Fn() + Sync);

impl Study {
    /// The paper's experiments and the in-order test, for no one yet.
    pub fn new(game: &Ruleset, seed: Seed) -> Study {
        Study {
            title: format!("Reading players of {}", game.info().title),
            game: game.clone(),
            subjects: Vec::new(),
            methods: Vec::new(),
            opponent: sparring_partner(),
            sizes: PAPER_SIZES.into(),
            in_order: true,
            matches: None,
            seed,
        }
    }

    fn design(&self) -> Design {
        let player = |Subject { name, games }: &Subject| match games {
            Games::Simulated(plan, games) => {
                Player { name: name.clone(), agent: Some(plan.spec()), games: *games, stored: None }
            }
            Games::Recorded(records) => {
                let agent = records.iter().find_map(|(record, seat)| {
                    record.header.players[seat.index()].agent.as_ref()?.parse().ok()
                });
                let ids = String::from_iter(
                    records.iter().map(|(record, _)| record.header.id.to_string()),
                );
                let stored = Some(RecordId::from_bytes(ids.as_bytes()).to_string());
                Player { name: name.clone(), agent, games: records.len(), stored }
            }
        };
        let method = |(name, method): &(String, Method)| NamedMethod {
            name: name.clone(),
            profiler: method.profiler_spec().clone(),
            extractor: method.extractor_spec().clone(),
        };
        Design {
            title: self.title.clone(),
            game: self.game.spec().clone(),
            stakes: self.game.structure().stakes.clone(),
            seed: self.seed,
            players: self.subjects.iter().map(player).collect(),
            methods: self.methods.iter().map(method).collect(),
            opponent: self.opponent.clone(),
            sizes: self.sizes.clone(),
            in_order: self.in_order,
            matches: self.matches.clone(),
        }
    }

    /// How often a shard of it ticks.
    pub fn steps(&self, shard: Shard) -> usize {
        let design = self.design();
        design.readings(shard).len() + design.pairings(shard).len()
    }

    /// Runs it on the current thread pool. Apart from times, the report depends only on the study.
    pub fn run(&self, registry: &Registry, tick: Tick<'_>) -> Result<Report, LabError> {
        Ok(self.design().report(self.find(Shard::WHOLE, registry, tick)?))
    }

    /// Runs one shard of it, to be [merged](crate::shard::merge) with the others.
    pub fn run_shard(
        &self,
        shard: Shard,
        registry: &Registry,
        tick: Tick<'_>,
    ) -> Result<Piece, LabError> {
        let inputs = self.inputs(registry)?;
        let findings = self.find(shard, registry, tick)?;
        let work = Work::Study { design: self.design(), findings };
        Ok(Piece::new(shard, work, inputs.without_outputs()))
    }

    fn inputs(&self, registry: &Registry) -> Result<Inputs, LabError> {
        let mut agents = Vec::from_iter(self.simulated().map(|(_, plan)| plan.clone()));
        if !agents.is_empty() {
            agents.push(registry.agent(&self.game, &self.opponent)?);
        }
        if let Some(matches) = &self.matches {
            agents.extend(matches.plans(self, registry)?);
        }
        Ok(Inputs::of(&self.game, &agents, self.methods.iter().map(|(_, method)| method)))
    }

    fn find(
        &self,
        shard: Shard,
        registry: &Registry,
        tick: Tick<'_>,
    ) -> Result<Findings, LabError> {
        if self.subjects.is_empty() || self.methods.is_empty() {
            return Err(LabError::Design("a study needs a player and a profiler".into()));
        }
        let plans =
            self.matches.as_ref().map(|matches| matches.plans(self, registry)).transpose()?;
        let (design, mut findings) = (self.design(), Findings::default());
        for cells in design.readings(shard).chunk_by(|a, b| a.0 == b.0) {
            let methods = cells.iter().map(|&(_, method)| &self.methods[method].1);
            findings.readings.extend(self.measure(
                registry,
                &self.subjects[cells[0].0],
                methods,
                tick,
            )?);
        }
        if let Some((matches, plans)) = self.matches.as_ref().zip(plans) {
            let players = Vec::from_iter(self.simulated());
            for (player, plan) in design.pairings(shard) {
                findings.matches.push(matches.play(self, players[player], &plans[plan])?);
                tick();
            }
        }
        Ok(findings)
    }

    fn simulated(&self) -> impl Iterator<Item = (&String, &AgentPlan)> {
        self.subjects.iter().filter_map(|subject| match &subject.games {
            Games::Simulated(plan, _) => Some((&subject.name, &**plan)),
            Games::Recorded(_) => None,
        })
    }

    /// One subject's scores under some methods.
    fn measure<'a>(
        &self,
        registry: &Registry,
        subject: &Subject,
        methods: impl Iterator<Item = &'a Method>,
        tick: Tick<'_>,
    ) -> Result<Vec<Samples>, LabError> {
        let seed = self.seed.derive(&subject.name, 0);
        let simulated;
        let records = match &subject.games {
            Games::Recorded(records) => records,
            Games::Simulated(plan, games) => {
                simulated = simulate(
                    &self.game,
                    plan,
                    &registry.agent(&self.game, &self.opponent)?,
                    *games,
                    seed,
                )?;
                &simulated
            }
        };
        let (mut all, mut episodes, mut extracted_by) = (Vec::new(), Vec::new(), None);
        let mut repeats = 0;
        for method in methods {
            if extracted_by.replace(method.extractor_spec()) != Some(method.extractor_spec()) {
                let episode = |(record, seat): &(Record, Seat)| {
                    Workers::go_on()?;
                    Ok(method.episode(&record.header.ruleset(registry)?, record, *seat)?)
                };
                episodes =
                    records.par_iter().map(episode).collect::<Result<Vec<Episode>, LabError>>()?;
                episodes.retain(score::has_guesses);
                let (played, mut seen) = (episodes.len(), SeenGames::default());
                episodes.retain(|episode| episode.is_new(&mut seen));
                repeats = played - episodes.len();
            }
            if episodes.len() < 2 {
                let (name, games) = (&subject.name, counted(episodes.len(), "finished game"));
                let aside =
                    (repeats > 0).then(|| format!(", not counting {}", counted(repeats, "repeat")));
                let aside = aside.unwrap_or_default();
                return Err(LabError::Design(format!(
                    "{name} has moved in {games}{aside}; leaving one out needs two"
                )));
            }
            all.push(Samples { repeats, ..self.sample(method, &episodes, seed)? });
            tick();
        }
        Ok(all)
    }

    fn sample(
        &self,
        method: &Method,
        episodes: &[Episode],
        seed: Seed,
    ) -> Result<Samples, LabError> {
        let ordered = || match self.in_order {
            true => in_order(method, episodes),
            false => {
                let mut profile = method.profile()?;
                profile.learn_all(episodes)?;
                Ok((Vec::new(), profile))
            }
        };
        let (ordered, left_out) = rayon::join(ordered, || leave_one_out(method, episodes));
        let ((in_order, profile), (left_out, time)) = (ordered?, left_out?);
        let by_size =
            self.sizes.iter().map(|&size| with_training_size(method, episodes, size, seed));
        let by_size = by_size.collect::<Result<_, _>>()?;
        Ok(Samples {
            left_out,
            in_order,
            by_size,
            seconds: time.as_secs_f64(),
            bytes: profile.save().len(),
            repeats: 0,
        })
    }
}

/// The opponent that simulated players meet unless another is named.
pub fn sparring_partner() -> Spec {
    Spec::named("ismcts")
        .with("nodes", 200)
        .with("batch", false)
        .with("jitter", 0)
        .with("profiler", "none")
}

/// An agent's records against an opponent in every other seat, each with the agent's seat.
pub fn simulate(
    game: &Ruleset,
    agent: &AgentPlan,
    opponent: &AgentPlan,
    games: usize,
    seed: Seed,
) -> Result<Vec<(Record, Seat)>, LabError> {
    let mut tournament = Tournament::new(game, one_against_all(game, agent, opponent), games, seed);
    tournament.keeps_records = true;
    Ok(tournament.run(Vec::new(), &|_| Ok(()))?.records)
}

fn one_against_all(
    game: &Ruleset,
    one: &AgentPlan,
    others: &AgentPlan,
) -> Vec<(String, AgentPlan)> {
    let plans = std::iter::once(one).chain(std::iter::repeat_n(others, game.seats() - 1));
    plans.map(|plan| (plan.spec().name().to_owned(), plan.clone())).collect()
}
