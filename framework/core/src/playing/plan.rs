//! An agent with its options and its budget chosen.

use std::sync::Arc;

use super::{Agent, Bot, Budget};
use crate::parts::{AgentPart, AgentSetup, Kind, Listing, Options, Provenance};
use crate::profiling::{ExtractorPlan, Method, Profile, UniformBeliefs};
use crate::{PartError, Ruleset, Seat, Seed, Spec};

/// An agent with its options chosen, ready to take a seat in any number of games.
#[derive(Clone)]
pub struct AgentPlan {
    game: Ruleset,
    part: AgentPart,
    options: Options,
    budget: Budget,
    method: Option<Method>,
    inner: Option<Arc<AgentPlan>>,
    /// Set for a game in which it needs a belief even when it is given none.
    extractor: Option<ExtractorPlan>,
    met: u64,
    results: Arc<[f32]>,
}

impl AgentPlan {
    pub(crate) fn new(
        game: &Ruleset,
        part: AgentPart,
        options: Options,
        method: Option<Method>,
        inner: Option<AgentPlan>,
        extractor: Option<ExtractorPlan>,
    ) -> Result<AgentPlan, PartError> {
        let budget = Budget::read(&options, part.least_nodes)?;
        let plan = AgentPlan {
            game: game.clone(),
            part,
            options,
            budget,
            method,
            inner: inner.map(Arc::new),
            extractor,
            met: 0,
            results: Arc::default(),
        };
        plan.agent(Seat(0), Seed(0))?;
        Ok(plan)
    }

    /// An agent with no options and no budget, of which a function makes one for each seat and seed.
    pub fn from_fn(
        game: &Ruleset,
        name: &str,
        make: impl Fn(Seat, Seed) -> Result<Box<dyn Agent>, PartError> + Send + Sync + 'static,
    ) -> Result<AgentPlan, PartError> {
        let part = AgentPart::new(name, "", move |_, setup| make(setup.seat, setup.seed));
        let options = Options::resolved(Spec::named(name), Vec::new());
        AgentPlan::new(game, part, options, None, None, None)
    }

    /// The agent with every option spelt out, and `default` replaced by what it stood for.
    pub fn spec(&self) -> Spec {
        let spec = self.options.spec().clone();
        match &self.method {
            Some(m) => {
                spec.with("profiler", m.profiler_spec()).with("extractor", m.extractor_spec())
            }
            None => spec,
        }
    }

    /// How it reads its opponents, if it does.
    pub fn method(&self) -> Option<&Method> {
        self.method.as_ref()
    }

    /// The same agent, having played this many games against its opponents already, with these
    /// payoffs in those that are known.
    pub fn having_met(&self, met: u64, results: &[f32]) -> AgentPlan {
        AgentPlan { met, results: results.into(), ..self.clone() }
    }

    /// Whether it plays according to its earlier results.
    pub fn adapts(&self) -> bool {
        self.part.listing.adapts
    }

    /// Whether it follows the game's rule of thumb when it has no time to think.
    pub fn follows_rule(&self) -> bool {
        self.part.listing.follows_rule
    }

    /// Whether it has a policy of its own, and so [plays with no search](crate::parts::AgentPart::needing_no_nodes).
    pub fn needs_no_nodes(&self) -> bool {
        self.part.least_nodes == 0
    }

    /// This agent, and then each that it plays through.
    fn layers(&self) -> impl Iterator<Item = &AgentPlan> {
        std::iter::successors(Some(self), |plan| plan.inner.as_deref())
    }

    /// Whether it, or the agent that it plays through, runs a program that its options name.
    pub fn runs_programs(&self) -> bool {
        self.layers().any(|plan| plan.part.listing.runs_programs)
    }

    /// Whether it may remember one game in the next, unknown to its host.
    pub fn keeps_state(&self) -> bool {
        self.runs_programs()
            || self.layers().any(|plan| plan.part.listing.keeps_state == Some(true))
    }

    /// The options of every part that it is made of.
    pub fn all_options(&self) -> impl Iterator<Item = &Options> {
        let reading = self.method.iter().flat_map(Method::all_options);
        self.layers().map(|plan| &plan.options).chain(reading)
    }

    /// The parts that a program must have to seat it: itself, those that it plays through, and
    /// those by which it reads its opponents.
    pub fn needs(&self) -> impl Iterator<Item = (Kind, &Listing)> {
        let agents = self.layers().map(|plan| (Kind::Agent, plan.part.listing()));
        let for_uniform_beliefs =
            self.extractor.iter().map(|plan| (Kind::Extractor, plan.part.listing()));
        agents.chain(for_uniform_beliefs).chain(self.method.iter().flat_map(Method::needs))
    }

    /// The words of any command that it runs. Some may name files.
    pub fn command_words(&self) -> Vec<String> {
        self.layers().flat_map(|plan| plan.part.sources(&plan.options).command).collect()
    }

    /// Which stored games its weights have learnt from.
    pub fn provenance(&self) -> Provenance {
        let read = |plan: &AgentPlan| plan.part.sources(&plan.options).provenance;
        self.layers().find_map(read).unwrap_or_default()
    }

    /// How much it may think.
    pub fn budget(&self) -> Budget {
        self.budget
    }

    /// Seats the agent for one game. Its seed is a one-way hash of the match's.
    pub fn seat(&self, seat: Seat, match_seed: Seed) -> Result<Bot, PartError> {
        let seed = match_seed.derive("seat", seat.0.into());
        let threads = self.budget.threads;
        let agent = |index| self.copy(seat, seed.derive("thread", index as u64), [index, threads]);
        let agents = (0..threads).map(agent).collect::<Result<_, _>>()?;
        let uniform = UniformBeliefs::new(&self.game, self.extractor.as_ref(), seat, seed)?;
        let takes_all = self.layers().any(|plan| plan.part.listing.takes_every_belief);
        let profiled = self.game.info().all_seats().filter(|_| takes_all).collect();
        Ok(Bot::new(agents, self.budget, uniform, profiled))
    }

    /// The same, with its profile of each seat that it is to watch.
    pub fn seat_watching(
        &self,
        seat: Seat,
        match_seed: Seed,
        profiles: Vec<(Seat, &mut Profile)>,
    ) -> Result<Bot, PartError> {
        let mut bot = self.seat(seat, match_seed)?;
        for (subject, profile) in profiles {
            bot.watchers
                .push((subject, profile.watcher(seat, subject, match_seed.derive("belief", 0))?));
        }
        Ok(bot)
    }

    /// The bare agent, with no budget, for another that plays through it.
    pub fn agent(&self, seat: Seat, seed: Seed) -> Result<Box<dyn Agent>, PartError> {
        self.copy(seat, seed, [0, 1])
    }

    fn copy(
        &self,
        seat: Seat,
        seed: Seed,
        thread: [usize; 2],
    ) -> Result<Box<dyn Agent>, PartError> {
        let (game, met) = (self.game.clone(), self.met);
        let (results, inner) = (self.results.clone(), self.inner.clone());
        self.part.make(&self.options, &AgentSetup { game, seat, seed, met, results, thread, inner })
    }
}
