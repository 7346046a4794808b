//! Whole boards, drawn from a belief map, on which the umpire would have said the same in this turn.
//!
//! The belief map's probabilities are laid end to end, role by role, and cut into one stretch for each
//! man, who is drawn from his own. So the numbers of men come out right, and pawns spread over the
//! files. Then men are drawn again, one at a time, until nothing contradicts the umpire.

use arrayvec::ArrayVec;
use bluffkit_core::Rng;

use super::BeliefMap;
use crate::chess::{Board, Role, Square, squares};
use crate::prompt::Prompt;

/// How many men are drawn again before a board is given up.
const REPAIRS: usize = 120;

type Man = (Role, Square);

/// A source of boards for one turn.
pub(crate) struct Sampler {
    /// Each entry of the belief map, with the running total up to its end.
    entries: Vec<(f32, Man)>,
    men: usize,
    certain: u64,
    /// The pawns that may just have made a double step.
    leapers: u64,
}

impl Sampler {
    /// `may_have_leapt` is whether the enemy's last move could be a hidden pawn's.
    pub(crate) fn new(belief_map: &BeliefMap, may_have_leapt: bool) -> Sampler {
        let (mut entries, mut before) = (Vec::with_capacity(384), 0.0);
        for (role, count) in Role::ALL.into_iter().zip(belief_map.counts) {
            let by_file = Square::all().map(|square| Square::at(square.rank(), square.file()));
            let scale = count / by_file.clone().map(|at| belief_map.of(role, at)).sum::<f32>();
            let (mut total, first) = (before, entries.len());
            for square in by_file.filter(|&square| belief_map.of(role, square) > 0.0) {
                total += scale * belief_map.of(role, square);
                entries.push((total.min(before + count), (role, square)));
            }
            before += count;
            // Rounding must not let a man's stretch reach into another role.
            entries[first..].last_mut().into_iter().for_each(|last| last.0 = before);
        }
        let leapers = if may_have_leapt { belief_map.owner.rank(3) } else { 0 };
        Sampler {
            entries,
            men: belief_map.men.min(16).into(),
            certain: belief_map.certain(),
            leapers,
        }
    }

    /// A board, and in how many ways it still contradicts what is known.
    pub(crate) fn draw(&self, ours: &Board, prompt: &Prompt, rng: &mut Rng) -> (Board, u32) {
        let mut men: ArrayVec<Man, 16> = (0..self.men).filter_map(|i| self.man(i, rng)).collect();
        let (mut board, mut faults) = self.assemble(ours, prompt, &men, rng);
        for _ in 0..REPAIRS {
            if faults == 0 || men.is_empty() {
                break;
            }
            let index = self.culprit(&men, rng);
            let Some(fresh) = self.man(index, rng) else { break };
            let old = std::mem::replace(&mut men[index], fresh);
            match self.assemble(ours, prompt, &men, rng) {
                (_, more) if more > faults => men[index] = old,
                better => (board, faults) = better,
            }
        }
        (board, faults + u32::from(!board.can_move()))
    }

    fn man(&self, index: usize, rng: &mut Rng) -> Option<Man> {
        let point = index as f32 + (rng.unit() as f32).clamp(1e-4, 1.0 - 1e-4);
        let place = self.entries.partition_point(|&(total, _)| total < point);
        self.entries.get(place).or(self.entries.last()).map(|&(_, man)| man)
    }

    /// One of two men on the same square, or else any man.
    fn culprit(&self, men: &[Man], rng: &mut Rng) -> usize {
        let (mut once, mut twice) = (0, 0);
        men.iter().for_each(|(_, at)| (once, twice) = (once | at.bit(), twice | once & at.bit()));
        let first = rng.below(men.len());
        let clashes = |&index: &usize| men[index].1.is_in(twice) && rng.chance(0.7);
        (first..men.len()).chain(0..first).find(clashes).unwrap_or(first)
    }

    fn assemble(&self, ours: &Board, prompt: &Prompt, men: &[Man], rng: &mut Rng) -> (Board, u32) {
        let (mut board, enemy, mut clashes) = (*ours, !ours.turn, 0);
        for &(role, square) in men {
            match square.is_in(board.occupied()) {
                true => clashes += 2,
                false => board.put(enemy, role, square),
            }
        }
        if board.king(enemy) == Square::at(4, 0).seen_by(enemy) {
            board.castling |= board.men(enemy, Role::Rook) & enemy.rank(0) & 0x8100_0000_0000_0081;
        }
        let behind = |set| ours.turn.forward(set) & !board.occupied();
        let passed = enemy.forward(behind(behind(board.men(enemy, Role::Pawn) & self.leapers)));
        if passed != 0 && rng.chance(0.1) {
            board.passant =
                squares(passed).nth(rng.below(passed.count_ones() as usize)).map_or(0, Square::bit);
        }
        (board, clashes + (self.certain & !board.occupied()).count_ones() + prompt.misfits(&board))
    }
}
