//! Keeping good and bad ghosts' records alike.
//!
//! Any good player's moves give colours away by degrees: good ghosts advance, and bad ones make
//! contact. This keeps count of how far each such habit has favoured the good ones in this game,
//! and values the steps that would even it out.

use crate::View;
use crate::board::neighbours;
use crate::moves::Step;

/// No habit's count weighs more than this, so that it decides only between similar steps.
const MOST: f32 = 1.5;

#[derive(Default)]
pub(super) struct HabitBalance {
    leans: [f32; 3],
}

/// A step's share in each habit: moving at all, nearing an exit, and making contact. It is positive
/// for a good ghost and negative for a bad one, and sums to 0 over the seat's ghosts.
fn habits(view: &View, Step { from, to }: Step) -> [f32; 3] {
    let (ours, enemy) = (view.side(view.seat), view.side(view.enemy()).all);
    let usual = ours.good.count_ones() as f32 / ours.all.count_ones() as f32;
    let sign = f32::from(ours.good & from.bit() != 0) - usual;
    let [before, after] = [from, to].map(|at| f32::from(at.seen_by(view.seat).exit_distance()));
    let [was, is] = [from, to].map(|at| f32::from(neighbours(enemy & !to.bit()) & at.bit() != 0));
    [0.5 * sign, sign * (before - after), sign * (is - was)]
}

impl HabitBalance {
    /// Counts one of the seat's steps, before that is observed.
    pub(super) fn add(&mut self, view: &View, step: Step) {
        self.leans.iter_mut().zip(habits(view, step)).for_each(|(lean, share)| *lean += share);
    }

    /// How much a step would even out the habits.
    pub(super) fn worth(&self, view: &View, step: Step) -> f32 {
        let each = self.leans.iter().zip(habits(view, step));
        -each.map(|(lean, share)| lean.clamp(-MOST, MOST) * share).sum::<f32>()
    }
}
