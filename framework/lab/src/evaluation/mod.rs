//! Which profiler reads a player best, and whether that wins games.

mod matches;
mod protocols;
mod score;
mod summary;

use bluffkit_core::playing::AgentPlan;
use bluffkit_core::profiling::{Episode, Method};
use bluffkit_core::records::Record;
use bluffkit_core::text::counted;
use bluffkit_core::{Registry, Ruleset, Seat, Seed, Spec};
use rayon::prelude::*;

pub use matches::{MatchResult, Matches};
pub use protocols::{BLOCKS, MOST_FOLDS, in_order, leave_one_out, with_training_size};
pub use score::{GameScore, score};
pub use summary::{Bin, BySize, Comparison, MoveError, Reading};

use crate::LabError;
use crate::arena::Tournament;
use crate::report::{PlayerInfo, Report};
use summary::Samples;

/// The sizes of the Ghosts paper's Figure 6.
pub const PAPER_SIZES: [usize; 5] = [5, 10, 25, 50, 80];

/// A player to be read.
pub struct Subject {
    /// What the report calls them.
    pub name: String,
    /// Where their games come from.
    pub games: Games,
}

/// Where a subject's games come from.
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

    /// How often [`Study::run`] ticks.
    pub fn steps(&self) -> usize {
        let simulated = self.simulated().count() * usize::from(self.matches.is_some());
        self.subjects.len() * self.methods.len() + simulated * (self.methods.len() + 1)
    }

    /// Runs it on the current thread pool. Apart from times, the report depends only on the study.
    pub fn run(&self, registry: &Registry, tick: Tick<'_>) -> Result<Report, LabError> {
        if self.subjects.is_empty() || self.methods.is_empty() {
            return Err(LabError::Design("a study needs a player and a profiler".into()));
        }
        let plans =
            self.matches.as_ref().map(|matches| matches.plans(self, registry)).transpose()?;
        let (mut players, mut samples) = (Vec::new(), Vec::new());
        for subject in &self.subjects {
            let own = self.measure(registry, subject, tick)?;
            let agent = match &subject.games {
                Games::Simulated(plan, _) => Some(plan.spec()),
                Games::Recorded(records) => records.iter().find_map(|(record, seat)| {
                    record.header.players[seat.index()].agent.as_ref()?.parse().ok()
                }),
            };
            players.push(PlayerInfo {
                name: subject.name.clone(),
                games: own[0].left_out.len(),
                simulated: agent,
            });
            samples.push(own);
        }
        let mut report = summary::report(self, players, &samples);
        if let Some((matches, plans)) = self.matches.as_ref().zip(plans) {
            report.matches = matches.play(self, &plans, tick)?;
            report.match_design = Some(matches.clone());
        }
        Ok(report)
    }

    fn simulated(&self) -> impl Iterator<Item = (&String, &AgentPlan)> {
        self.subjects.iter().filter_map(|subject| match &subject.games {
            Games::Simulated(plan, _) => Some((&subject.name, &**plan)),
            Games::Recorded(_) => None,
        })
    }

    /// One subject's scores under each method.
    fn measure(
        &self,
        registry: &Registry,
        subject: &Subject,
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
        for (_, method) in &self.methods {
            if extracted_by.replace(method.extractor_spec()) != Some(method.extractor_spec()) {
                let episode = |(record, seat): &(Record, Seat)| {
                    method.episode(&record.header.ruleset(registry)?, record, *seat)
                };
                episodes = records.par_iter().map(episode).collect::<Result<Vec<Episode>, _>>()?;
                episodes.retain(score::has_guesses);
            }
            if episodes.len() < 2 {
                let (name, games) = (&subject.name, counted(episodes.len(), "finished game"));
                return Err(LabError::Design(format!(
                    "{name} has moved in {games}; leaving one out needs two"
                )));
            }
            all.push(self.sample(method, &episodes, seed)?);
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
