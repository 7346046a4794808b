//! Exact search for wins that hold however the unseen enemies are coloured.
//!
//! The enemy may choose a colour when it first matters, so its best choice is fixed: an unseen
//! ghost is bad when it is captured, while any unseen one can be, and good when it escapes. That
//! makes a game of perfect information, which is searched with a table and iterative deepening.
//!
//! No one is ever forced to capture a last bad ghost, since eight ghosts always have two free
//! squares beside them. So every forced win ends on the winner's move, after an odd number of plies.

mod position;
mod puzzle;
#[cfg(test)]
mod tests;

pub(crate) use position::Position;
pub use puzzle::{Puzzle, Solution};

use crate::board::{CORNERS, corner_distance, neighbours, squares};
use crate::moves::Step;
use position::After;

/// The work allowed has run out.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Unfinished;

/// What is known of a position with the attacker to move, in the attacker's moves.
#[derive(Clone, Copy, Default)]
struct Entry {
    position: Position,
    /// It cannot be won in this many.
    too_few: u8,
    /// It can be won in this many; 0 if that is not known.
    enough: u8,
    /// The step that does so, unless it is an escape or a free run.
    step: Option<Step>,
}

/// One side's steps, the lowest order first, and equal ones as they were added.
#[derive(Default)]
struct Ranked {
    steps: [(u8, Option<Step>); 32],
    count: usize,
}

impl Ranked {
    fn add(&mut self, order: u8, step: Step) {
        let mut place = self.count;
        while place > 0 && self.steps[place - 1].0 > order {
            self.steps[place] = self.steps[place - 1];
            place -= 1;
        }
        self.steps[place] = (order, Some(step));
        self.count += 1;
    }

    fn iter(&self) -> impl Iterator<Item = Step> {
        self.steps[..self.count].iter().filter_map(|&(_, step)| step)
    }
}

/// A search that remembers what it has found, so that it can be stopped and called again.
pub(crate) struct Solver {
    table: Vec<Entry>,
    /// For each number of moves left, the defence that last worked.
    killers: [Option<Step>; Solver::MOST_MOVES as usize + 1],
    work: u64,
}

impl Solver {
    pub(crate) const MOST_MOVES: u8 = 50;

    /// A solver whose table takes at most this many bytes.
    pub(crate) fn new(bytes: usize) -> Solver {
        let table = vec![Entry::default(); (bytes / size_of::<Entry>()).max(1)];
        Solver { table, killers: [None; _], work: 0 }
    }

    /// The fewest moves, up to `most`, in which the attacker forces a win, if it is to move.
    /// `work` is the most positions to expand.
    pub(crate) fn shortest(
        &mut self,
        position: &Position,
        most: u8,
        work: u64,
    ) -> Result<Option<u8>, Unfinished> {
        self.work = work;
        for moves in 1..=most.min(Solver::MOST_MOVES) {
            if self.wins(position, moves)? {
                return Ok(Some(moves));
            }
        }
        Ok(None)
    }

    /// The step that begins a win just found; `None` if the win is to escape at once.
    pub(crate) fn first_step(&self, position: &Position, moves: u8) -> Option<Step> {
        match position.free_run().filter(|&(distance, _)| distance < moves) {
            Some((distance, corner)) => position.step_towards(corner).filter(|_| distance > 0),
            None => self.table[self.slot(position)].step,
        }
    }

    fn slot(&self, position: &Position) -> usize {
        ((u128::from(position.hash()) * self.table.len() as u128) >> 64) as usize
    }

    fn wins(&mut self, position: &Position, moves: u8) -> Result<bool, Unfinished> {
        if !position.might_win_in(moves) {
            return Ok(false);
        } else if position.free_run().is_some_and(|(distance, _)| distance < moves) {
            return Ok(true);
        }
        let slot = self.slot(position);
        let mut entry = Some(self.table[slot])
            .filter(|entry| entry.position == *position)
            .unwrap_or(Entry { position: *position, ..Entry::default() });
        if moves <= entry.too_few || (1..=moves).contains(&entry.enough) {
            return Ok(moves > entry.too_few);
        }
        self.work = self.work.checked_sub(1).ok_or(Unfinished)?;
        match self.attack(position, moves)? {
            Some(step) => (entry.enough, entry.step) = (moves, Some(step)),
            None => entry.too_few = moves,
        }
        self.table[slot] = entry;
        Ok(moves > entry.too_few)
    }

    /// A step that wins in this many moves. Good ghosts go first, and the nearest to an exit first.
    fn attack(&mut self, position: &Position, moves: u8) -> Result<Option<Step>, Unfinished> {
        let (ours, mut steps) = (position.ours(), Ranked::default());
        // With no move to spare, only a capture or a runner's step can win.
        let is_tight = !position.might_win_in(moves - 1);
        for from in squares(ours) {
            let is_bad = position.good & from.bit() == 0;
            let may_wander = !is_tight || (!is_bad && from.exit_distance() < moves);
            for to in
                squares(neighbours(from.bit()) & if may_wander { !ours } else { position.enemy })
            {
                steps.add(to.exit_distance() + 2 * u8::from(is_bad), Step { from, to });
            }
        }
        for step in steps.iter() {
            let wins = match position.attacked(step) {
                After::Won => true,
                After::Lost => false,
                After::Position(next) => !self.defends(&next, moves - 1)?,
            };
            if wins {
                return Ok(Some(step));
            }
        }
        Ok(None)
    }

    /// Whether the enemy, to move, can hold out for this many of the attacker's moves.
    fn defends(&mut self, position: &Position, moves: u8) -> Result<bool, Unfinished> {
        if position.enemy_can_escape() || !position.might_win_in(moves) {
            return Ok(true);
        }
        let exit = if corner_distance(position.good, 2) <= corner_distance(position.good, 3) {
            2
        } else {
            3
        };
        let (enemy, killer) = (position.enemy, self.killers[usize::from(moves)]);
        let is_legal = |step: &Step| enemy & (step.from.bit() | step.to.bit()) == step.from.bit();
        if let Some(After::Position(next)) =
            killer.filter(is_legal).map(|step| position.defended(step))
            && neighbours(enemy) & position.good == 0
            && !self.wins(&next, moves)?
        {
            return Ok(true);
        }
        let mut steps = Ranked::default();
        for from in squares(enemy) {
            for to in squares(neighbours(from.bit()) & !enemy) {
                let order = match (Step { from, to }) {
                    _ if position.good & to.bit() != 0 => 0,
                    step if Some(step) == killer => 1,
                    _ => 2 + to.distance(CORNERS[exit]),
                };
                steps.add(order, Step { from, to });
            }
        }
        for step in steps.iter() {
            let holds = match position.defended(step) {
                After::Won => false,
                After::Lost => true,
                After::Position(next) => !self.wins(&next, moves)?,
            };
            if holds {
                self.killers[usize::from(moves)] = Some(step);
                return Ok(true);
            }
        }
        Ok(false)
    }
}
