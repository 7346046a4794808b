//! Going through every history of a game, on several threads.

mod halt;
mod live;
mod merged;
mod walker;

use bluffkit_core::game::{Capability, InfoKey};
use bluffkit_core::{Action, Mover, Ruleset, Seat};

use crate::{Progress, Resources, Size, SolveError};
pub(crate) use halt::{Halt, explain};
pub(crate) use live::Live;
use merged::Graph;
use walker::{Shared, Walker};

/// The most steps that a game may have.
pub(crate) const DEEPEST: usize = 1000;
/// The tree is cut into at least so many subtrees, which the threads share out.
const SUBTREES: usize = 200;
/// A game with fewer histories is not worth merging or sharing out.
const TINY: f64 = 2000.0;

/// A way to move about a game's tree. A node's number holds until its parent takes another step.
pub(crate) trait Cursor {
    const ROOT: u32 = 0;
    /// Who acts at a node. It must be asked before anything else is.
    fn open(&mut self, node: u32) -> Option<Mover>;
    /// What they may do, in rising order. An outcome that cannot happen is left out.
    fn actions(&self, node: u32) -> &[Action];
    /// The probability of one of chance's.
    fn probability(&self, node: u32, index: usize) -> f64;
    /// Takes one, and brings each seat's key up to date unless that ends the game.
    fn step(&mut self, node: u32, by: Mover, index: usize, keys: &mut [InfoKey]) -> u32;
    /// A seat's result, in the game's units.
    fn value(&self, node: u32, seat: Seat) -> f64;
}

/// What is done on a walk.
pub(crate) trait Visitor: Send {
    /// How far apart the numbers of an information set's sequences are.
    const STRIDE: u32;

    /// Whether to go on from a node. `state` numbers it, where equal states are merged.
    fn enter(&mut self, state: Option<u32>, keys: &[InfoKey], sequences: &[u32]) -> bool;
    /// Meets a seat's turn, after its sequence `parent`. Returns the number of its first action's
    /// sequence, unless that is its only one.
    fn decide(&mut self, turn: Decision<'_>) -> Result<Option<u32>, Halt>;
    /// Meets the end of a game, with each seat's last sequence and the product of chance's odds.
    fn end(&mut self, sequences: &[u32], chance: f64, value: impl Fn(Seat) -> f64);
    /// The memory that it has taken.
    fn bytes(&self) -> usize;
}

pub(crate) struct Decision<'a> {
    pub(crate) seat: Seat,
    pub(crate) key: InfoKey,
    pub(crate) parent: u32,
    pub(crate) actions: &'a [Action],
    pub(crate) path: &'a mut [Step],
}

/// A step on the way to a node.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub(crate) by: Mover,
    pub(crate) action: Action,
    /// For the visitor's own use. It begins as `None`.
    pub(crate) mark: Option<u32>,
}

/// How the threads share out the subtrees.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sharing {
    /// Each has one run of them, so that together they see all in the order of a single thread.
    InOrder,
    /// Each takes the next that is free.
    AsTheyCome,
}

/// A game that is ready to be walked.
pub(crate) struct Walkable {
    pub(crate) game: Ruleset,
    pub(crate) size: Size,
    graph: Option<Graph>,
    /// The depth at which the tree is cut, and into how many subtrees.
    cut: (usize, usize),
}

impl Walkable {
    pub(crate) fn new(
        game: &Ruleset,
        size: Size,
        resources: &Resources,
    ) -> Result<Walkable, SolveError> {
        let mut walkable = Walkable { game: game.clone(), size, graph: None, cut: (0, 1) };
        if size.histories < TINY {
            return Ok(walkable);
        }
        if game.can(Capability::Identity) {
            let graph = Graph::new(game, resources);
            let graph = graph.map_err(|halt| explain(halt, game, None, size, resources))?;
            [walkable.size.histories, walkable.size.endings] = graph.counts();
            walkable.graph = Some(graph);
        }
        let mut cursor = Live::new(game);
        for depth in 1..=DEEPEST.isqrt() {
            walkable.cut = (depth, count_subtrees(&mut cursor, Live::ROOT, depth));
            if walkable.cut.1 >= SUBTREES {
                break;
            }
        }
        Ok(walkable)
    }

    pub(crate) fn is_merged(&self) -> bool {
        self.graph.is_some()
    }

    /// Has each visitor walk its share of the tree, on a thread of its own. All of them meet the
    /// decisions near the root. Returns them, and the number of histories that they met.
    pub(crate) fn walk<V: Visitor>(
        &self,
        visitors: Vec<V>,
        sharing: Sharing,
        stage: fn(f64) -> Progress,
        resources: &Resources,
    ) -> Result<(Vec<V>, u64), SolveError> {
        let bytes = self.graph.as_ref().map_or(0, Graph::bytes);
        let shared = Shared::new(resources, stage, sharing, visitors.len(), bytes);
        let outcomes =
            resources.map(visitors.into_iter().enumerate(), |(index, visitor)| match &self.graph {
                Some(graph) => Walker::new(self, graph, visitor, index, &shared).run(),
                None => Walker::new(self, Live::new(&self.game), visitor, index, &shared).run(),
            });
        // A walker that stops because another has failed does not know why.
        let errors = outcomes.iter().filter_map(|outcome| outcome.as_ref().err());
        if let Some(error) = errors.min_by_key(|&error| *error == SolveError::Stopped) {
            return Err(error.clone());
        }
        let (visitors, histories): (_, Vec<u64>) = outcomes.into_iter().flatten().unzip();
        Ok((visitors, histories.iter().sum()))
    }
}

/// How many nodes lie at a depth, with the games that end before it.
fn count_subtrees(cursor: &mut impl Cursor, node: u32, depth: usize) -> usize {
    let Some(by) = cursor.open(node).filter(|_| depth > 0) else { return 1 };
    let count = cursor.actions(node).len();
    let below = |index| {
        let child = cursor.step(node, by, index, &mut []);
        count_subtrees(cursor, child, depth - 1)
    };
    (0..count).map(below).sum()
}
