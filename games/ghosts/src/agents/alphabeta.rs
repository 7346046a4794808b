//! Alpha-beta search that settles the enemy's colours beforehand.
//!
//! With predicted colours it is the Ghosts paper's proposal. With *purple* ones, each enemy is bad
//! when it is captured and good when it escapes, which is the idea that won GAT 2020. Either way
//! the enemy in the search sees the searcher's colours.

use bluffkit_core::{Rng, Seat};

use crate::board::{exits, neighbours, squares};
use crate::moves::{Side, Step};
use crate::{Nature, Setup, Square, View};

const WIN: i32 = 1_000_000;
const DEEPEST: usize = 12;

/// The weights of the evaluation.
#[derive(Clone, Copy)]
pub(super) struct Weights {
    /// A good ghost, of either side.
    pub(super) good: i32,
    /// Keeping a bad ghost of its own.
    pub(super) own_bad: i32,
    /// Capturing a bad enemy.
    pub(super) enemy_bad: i32,
    /// Each step towards an exit: by its good ghosts, by its bad ones, and by the enemy.
    pub(super) advance: [i32; 3],
}

impl Default for Weights {
    fn default() -> Weights {
        Weights { good: 1000, own_bad: 0, enemy_bad: 0, advance: [2, 2, 2] }
    }
}

/// A position. The searcher's side is first.
#[derive(Clone, Copy)]
struct Node {
    sides: [Side; 2],
    /// How many more bad enemies the searcher may capture and not lose.
    spare: i32,
    /// The worth to the searcher of the moves since the root.
    worth: i32,
}

pub(super) struct AlphaBeta {
    seat: Seat,
    weights: Weights,
    is_purple: bool,
    /// At each depth, the step that last refuted a move.
    killers: [Option<Step>; DEEPEST + 1],
}

impl AlphaBeta {
    /// The best step, with ties broken at random. With no `guess` the enemies are purple.
    pub(super) fn choose(
        view: &View,
        guess: Option<Setup>,
        depth: u8,
        weights: Weights,
        rng: &mut Rng,
    ) -> Option<Step> {
        let all = view.side(view.enemy()).all;
        let good = guess.map_or(0, |setup| view.turned(setup).side(view.enemy()).good);
        let spare = 3 - view.gone(view.enemy(), Nature::Bad) as i32;
        let root = Node { sides: [view.side(view.seat), Side { all, good }], spare, worth: 0 };
        let (seat, is_purple) = (view.seat, guess.is_none());
        let mut search = AlphaBeta { seat, weights, is_purple, killers: [None; DEEPEST + 1] };
        let (mut steps, mut best) = (view.steps(), (-2 * WIN, None));
        rng.shuffle(&mut steps);
        // The steps that look best go first, so that the rest are refuted quickly.
        steps.sort_by_cached_key(|&step| -search.after(root, 0, step, 2, -2 * WIN, 2 * WIN));
        for step in steps {
            let worth =
                search.after(root, 0, step, usize::from(depth).min(DEEPEST), best.0, 2 * WIN);
            best = if worth > best.0 { (worth, Some(step)) } else { best };
        }
        best.1
    }

    /// The worth of a step to the side that makes it, looking `depth` plies ahead.
    fn after(
        &mut self,
        mut node: Node,
        by: usize,
        step: Step,
        depth: usize,
        low: i32,
        high: i32,
    ) -> i32 {
        let (Step { from, to }, other, won) = (step, 1 - by, WIN + depth as i32);
        let (mover, sign) = (Seat(self.seat.0 ^ by as u8), 1 - 2 * by as i32);
        let is_good = node.sides[by].good & from.bit() != 0;
        node.sides[by].all ^= from.bit() | to.bit();
        node.sides[by].good ^= if is_good { from.bit() | to.bit() } else { 0 };
        let distance = |square: Square| i32::from(square.seen_by(mover).exit_distance());
        let advance = self.weights.advance[if by == 1 { 2 } else { usize::from(!is_good) }];
        node.worth += sign * advance * (distance(from) - distance(to));

        let victims = &mut node.sides[other];
        if victims.all & to.bit() != 0 {
            let was_good = victims.good & to.bit() != 0;
            (victims.all, victims.good) = (victims.all & !to.bit(), victims.good & !to.bit());
            node.spare -= i32::from(by == 0 && !was_good);
            if was_good && victims.good == 0 {
                return won;
            } else if node.spare < 0 || (by == 1 && victims.good == victims.all) {
                return -won;
            }
            let bad = [self.weights.enemy_bad, self.weights.own_bad][by];
            node.worth += sign * if was_good { self.weights.good } else { bad };
        }
        let Side { all, good } = node.sides[other];
        if exits(mover.next(2)) & if other == 1 && self.is_purple { all } else { good } != 0 {
            return -won;
        } else if depth <= 1 {
            return sign * node.worth;
        }

        let (mut least, killer) = (high, self.killers[depth]);
        let is_legal = |step: &Step| all & (step.from.bit() | step.to.bit()) == step.from.bit();
        if let Some(killer) = killer.filter(is_legal) {
            least = least.min(-self.after(node, other, killer, depth - 1, -least, -low));
        }
        for from in squares(all) {
            for reply in squares(neighbours(from.bit()) & !all).map(|to| Step { from, to }) {
                if least <= low {
                    return least;
                } else if Some(reply) != killer {
                    let worth = -self.after(node, other, reply, depth - 1, -least, -low);
                    if worth < least {
                        (least, self.killers[depth]) = (worth, Some(reply));
                    }
                }
            }
        }
        least
    }
}
