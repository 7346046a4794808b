//! Counting paths by merging those that meet.

use std::collections::HashMap;

use crate::Gdl;
use crate::machine::{Move, Position};
use crate::reasoner::Stage;

/// The joint move with this number, counting through each role's moves in turn.
pub(crate) fn joint(legal: &[Vec<Move>], mut number: u64) -> Vec<Move> {
    let digit = |moves: &Vec<Move>| {
        let count = moves.len() as u64;
        let choice = moves[(number % count) as usize];
        number /= count;
        choice
    };
    legal.iter().map(digit).collect()
}

/// How many joint moves there are.
pub(crate) fn joints(legal: &[Vec<Move>]) -> u64 {
    legal.iter().fold(1, |product, moves| product.saturating_mul(moves.len() as u64))
}

impl Gdl {
    /// How many runs of joint moves there are of each length from 1 to `depth`.
    pub fn perft(&self, depth: usize) -> Vec<u64> {
        let (mut layer, mut counts) = (vec![(Stage::clone(&self.first), 1u64)], Vec::new());
        while counts.len() < depth {
            let paths =
                layer.iter().map(|(stage, paths)| paths.saturating_mul(joints(&stage.legal)));
            counts.push(paths.fold(0, u64::saturating_add));
            let mut next = HashMap::<Position, (Stage, u64)>::new();
            for (stage, paths) in layer.iter().filter(|_| counts.len() < depth) {
                for moves in (0..joints(&stage.legal)).map(|number| joint(&stage.legal, number)) {
                    let (mut after, _) = self.reasoner.after(stage, &moves, &[], self.most_steps);
                    let sum = &mut next
                        .entry(std::mem::take(&mut after.position))
                        .or_insert((after, 0))
                        .1;
                    *sum = sum.saturating_add(*paths);
                }
            }
            layer = next
                .into_iter()
                .map(|(position, (stage, paths))| (Stage { position, ..stage }, paths))
                .collect();
        }
        counts
    }
}
