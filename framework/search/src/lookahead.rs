//! Alpha-beta search as an agent.

use bluffkit_core::game::{Perspective, World};
use bluffkit_core::parts::AgentSetup;
use bluffkit_core::playing::{AgentError, Candidate, Progress};
use bluffkit_core::profiling::Belief;
use bluffkit_core::{Action, Agent, Rng, Seat};

use crate::{AlphaBeta, Dealer, Position};

/// How often it asks for a world before it gives the move up as blind.
const DEALS: usize = 8;

type Root<P> = dyn Fn(Box<dyn World>, &dyn Perspective) -> P + Send + Sync;

/// Plays by an [`AlphaBeta`] of one world a move. Where something is hidden, it searches that world as
/// if both seats could see it.
pub struct Minimaxer<P> {
    dealer: Dealer,
    root: Box<Root<P>>,
    deepest: u32,
    rng: Rng,
    /// Set once it has thought about this move, though it may have found no world to search.
    search: Option<Option<AlphaBeta<P>>>,
}

impl<P: Position> Minimaxer<P> {
    /// An agent that looks at most `deepest` plies ahead. `root` makes the position to search from a
    /// dealt world and the seat's view.
    pub fn new(
        setup: &AgentSetup,
        deepest: u32,
        root: impl Fn(Box<dyn World>, &dyn Perspective) -> P + Send + Sync + 'static,
    ) -> Minimaxer<P> {
        let (dealer, rng) = (Dealer::new(&setup.game, setup.seat), setup.seed.rng());
        Minimaxer { dealer, root: Box::new(root), deepest, rng, search: None }
    }

    fn begin(&mut self) -> Option<AlphaBeta<P>> {
        let deal = |_| Some(self.dealer.deal(&mut Vec::new(), &mut self.rng)?.fork());
        let world = (0..DEALS).find_map(deal)?;
        Some(AlphaBeta::new((self.root)(world, self.dealer.view()), self.deepest, &mut self.rng))
    }

    fn search(&self) -> Option<&AlphaBeta<P>> {
        self.search.as_ref()?.as_ref()
    }
}

impl<P: Position + Send + Sync> Agent for Minimaxer<P> {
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
        self.search.iter_mut().flatten().next().map_or(Progress::Done, |own| own.think(nodes))
    }

    fn best(&mut self) -> Result<Action, AgentError> {
        let mut legal = Vec::new();
        self.dealer.view().legal(&mut legal);
        let best = self.search().and_then(AlphaBeta::best).filter(|own| legal.contains(own));
        // A copy, so that asking changes nothing.
        best.or_else(|| self.rng.clone().pick(&legal)).ok_or(AgentError::NoAction)
    }

    fn candidates(&self) -> Vec<Candidate> {
        self.search().map(AlphaBeta::candidates).unwrap_or_default()
    }

    fn is_blind(&self) -> bool {
        matches!(self.search, Some(None))
    }
}
