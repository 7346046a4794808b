//! What both reasoners do: run up to 64 games side by side, each in a lane.

use std::ops::Range;

/// A set of lanes.
pub(crate) type Lanes = u64;

/// The lanes in a set.
#[inline]
pub(crate) fn each(mut lanes: Lanes) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then(|| lanes.trailing_zeros() as usize);
        lanes &= lanes.wrapping_sub(1);
        lane
    })
}

/// The facts that are true, in a form that only the reasoner reads. Equal states are equal in it.
pub(crate) type Position = Vec<u32>;

/// A role's move, by its number in the game's [`Moves`](crate::moves::Moves).
pub(crate) type Move = u32;

/// A fact, by a number that lasts as long as the machine.
pub(crate) type Fact = u32;

/// The legal moves in each lane, role by role. Both reasoners give them in the order of their actions.
pub(crate) struct Lists {
    moves: Vec<Move>,
    /// Where each lane's moves begin, and then where each role's end.
    bounds: Vec<[u32; 64]>,
}

impl Lists {
    pub(crate) fn new(roles: usize) -> Lists {
        Lists { moves: Vec::new(), bounds: vec![[0; 64]; roles + 1] }
    }

    #[inline]
    pub(crate) fn of(&self, lane: usize, role: usize) -> &[Move] {
        &self.moves[self.bounds[role][lane] as usize..self.bounds[role + 1][lane] as usize]
    }

    /// Whether some role has no move there, which no valid game allows.
    #[inline]
    pub(crate) fn is_stuck(&self, lane: usize) -> bool {
        self.bounds.windows(2).any(|pair| pair[0][lane] == pair[1][lane])
    }

    /// Fills them from each role's moves, given the lanes in which each is legal.
    #[inline]
    pub(crate) fn fill(&mut self, roles: &[Range<Move>], legal_in: impl Fn(Move) -> Lanes) {
        // An odd stride keeps the lanes from sharing lines of the cache.
        let stride = roles.last().map_or(0, |last| last.end) | 1;
        self.moves.resize(64 * stride as usize, 0);
        let mut ends: [u32; 64] = std::array::from_fn(|lane| lane as u32 * stride);
        self.bounds[0] = ends;
        for (moves, bound) in roles.iter().zip(&mut self.bounds[1..]) {
            for choice in moves.clone() {
                for lane in each(legal_in(choice)) {
                    self.moves[ends[lane] as usize] = choice;
                    ends[lane] += 1;
                }
            }
            *bound = ends;
        }
    }

    /// Fills the first lane alone.
    pub(crate) fn fill_first(&mut self, roles: impl Iterator<Item = Vec<Move>>) {
        self.moves.clear();
        for (moves, bound) in roles.zip(&mut self.bounds[1..]) {
            self.moves.extend(moves);
            bound[0] = self.moves.len() as u32;
        }
    }
}

/// A reasoner at work. A turn is `look`, then `choose` for each role, `step` and `commit`.
///
/// Each lane has a position and, once `step` has run, a successor.
pub(crate) trait Machine: Send + Sync {
    /// The lanes that it has.
    fn lanes(&self) -> Lanes;
    /// Gives lanes a position.
    fn set(&mut self, lanes: Lanes, position: &Position);
    /// A lane's position, or its successor.
    fn get(&self, lane: usize, successor: bool) -> Position;
    /// Returns those of these lanes whose game is over, and lists the legal moves in the others.
    fn look(&mut self, lanes: Lanes, lists: &mut Lists) -> Lanes;
    /// After `look`, writes each role's goal in these lanes: the highest that holds, or else 0.
    fn goals(&mut self, lanes: Lanes, out: &mut [[u8; 64]]);
    /// How long `goals` takes, if a turn takes 64.
    fn cost_of_goals(&self) -> usize;
    /// Says what one role does in a lane.
    fn choose(&mut self, lane: usize, choice: Move);
    /// Finds the successors in the lanes where moves were chosen.
    fn step(&mut self);
    /// After `step`, what a role sees in the first lane, as flat terms.
    fn sees(&mut self, role: usize) -> Vec<Vec<u32>>;
    /// Appends, for these lanes, each fact that differs in the successor, and whether it is true there.
    fn changes(&mut self, lanes: Lanes, out: &mut [Vec<(Fact, bool)>]);
    /// Moves lanes on to their successors. It keeps the hash of the position up to date in `keyed`.
    fn commit(&mut self, lanes: Lanes, keyed: Lanes, keys: &mut [u64; 64]);
    /// Remembers the positions of some lanes, and takes others back to those remembered.
    fn stash(&mut self, saved: Lanes, restored: Lanes);
    /// A position's hash.
    fn key(&self, position: &Position) -> u64;
    /// A hash without the facts that no move can affect, such as a count of the steps.
    fn essence(&self, position: &Position) -> u64;
    /// The facts of a position.
    fn facts(&mut self, position: &Position) -> Vec<Fact>;
    /// How many facts have a number so far.
    fn fact_count(&self) -> usize;
    /// A fact as a flat term.
    fn fact(&self, fact: Fact) -> &[u32];
    /// For each fact, how much its being true would bring a role's best goal nearer, if it can tell.
    fn pull_of_goal(&self, role: usize, position: &Position) -> Option<Vec<f32>>;
}
