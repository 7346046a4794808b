//! A depth-first search as an agent.

use bluffkit_core::game::{Perspective, World};
use bluffkit_core::parts::AgentSetup;
use bluffkit_core::playing::{AgentError, Candidate, Progress};
use bluffkit_core::profiling::Belief;
use bluffkit_core::{Action, Agent, Rng, Seat};

use crate::Dealer;

/// How often it asks for a world before it gives the move up as blind.
const DEALS: usize = 64;

/// A search of one position, which can stop after any node.
pub trait Search {
    /// Visits about this many more positions, unless it finishes first.
    fn think(&mut self, nodes: u64) -> Progress;
    /// The best action so far, if there is any action.
    fn best(&self) -> Option<Action>;
    /// The actions that have a value.
    fn candidates(&self) -> Vec<Candidate>;
}

type Begin<S> = dyn Fn(Box<dyn World>, &dyn Perspective, &mut Rng) -> S + Send + Sync;

/// Plays by a [`Search`] of one world a move. Where something is hidden, it searches that world as if
/// every seat could see it.
pub struct Lookahead<S> {
    dealer: Dealer,
    begin: Box<Begin<S>>,
    rng: Rng,
    /// Set once it has thought about this move, though it may have found no world to search.
    search: Option<Option<S>>,
}

impl<S> Lookahead<S> {
    /// An agent whose search `begin` makes from a dealt world and the seat's view.
    pub fn new(
        setup: &AgentSetup,
        begin: impl Fn(Box<dyn World>, &dyn Perspective, &mut Rng) -> S + Send + Sync + 'static,
    ) -> Lookahead<S> {
        let (dealer, rng) = (Dealer::new(&setup.game, setup.seat), setup.seed.rng());
        Lookahead { dealer, begin: Box::new(begin), rng, search: None }
    }

    fn begin(&mut self) -> Option<S> {
        let deal = |_| Some(self.dealer.deal(&mut self.rng)?.world.fork());
        let world = (0..DEALS).find_map(deal)?;
        Some((self.begin)(world, self.dealer.view(), &mut self.rng))
    }

    fn search(&self) -> Option<&S> {
        self.search.as_ref()?.as_ref()
    }
}

impl<S: Search + Send + Sync> Agent for Lookahead<S> {
    fn observe(&mut self, percept: &[u8]) -> Result<(), AgentError> {
        self.search = None;
        Ok(self.dealer.observe(percept)?)
    }

    fn believe(&mut self, subject: Seat, belief: &Belief) {
        self.dealer.believe(subject, belief);
    }

    fn think(&mut self, nodes: u64) -> Progress {
        if self.search.is_none() {
            self.search = Some(self.begin());
        }
        self.search.iter_mut().flatten().next().map_or(Progress::Done, |search| search.think(nodes))
    }

    fn best(&mut self) -> Result<Action, AgentError> {
        let mut legal = Vec::new();
        self.dealer.view().legal(&mut legal);
        let best = self.search().and_then(S::best).filter(|action| legal.contains(action));
        // A copy, so that asking changes nothing.
        best.or_else(|| self.rng.clone().pick(&legal)).ok_or(AgentError::NoAction)
    }

    fn candidates(&self) -> Vec<Candidate> {
        self.search().map(S::candidates).unwrap_or_default()
    }

    fn is_blind(&self) -> bool {
        matches!(self.search, Some(None))
    }
}
