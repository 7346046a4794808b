//! Personas that follow a list of rules.

use bluffkit_core::Rng;

use crate::board::{BOARD, exits, neighbours, squares};
use crate::ghost::Ghost;
use crate::moves::Step;
use crate::{Nature, Square, View};

fn any(steps: &[Step], rng: &mut Rng, wanted: impl Fn(Step) -> bool) -> Option<Step> {
    rng.pick(&steps.iter().copied().filter(|&step| wanted(step)).collect::<Vec<_>>())
}

/// Captures or walks forward, with no regard to its own colours.
pub(super) fn wander(view: &View, rng: &mut Rng) -> Option<Step> {
    let (steps, enemy) = (view.steps(), view.side(view.enemy()).all);
    let row = |square: Square| square.seen_by(view.seat).row();
    let liked = match rng.below(3) {
        0 => any(&steps, rng, |step| step.to.bit() & enemy != 0),
        _ => any(&steps, rng, |step| row(step.to) > row(step.from)),
    };
    liked.or_else(|| rng.pick(&steps))
}

/// Sends one ghost at a time for an exit, and keeps the rest at home.
pub(crate) struct Runner {
    bluff: f64,
    /// How often it takes an enemy that it merely can take.
    greed: f64,
    /// How often it attends to an enemy in its own half.
    vigilance: f64,
    running: Option<Ghost>,
}

impl Runner {
    pub(crate) fn new(bluff: f64, style: &mut Rng) -> Runner {
        Runner {
            bluff,
            greed: 0.3 + 0.6 * style.unit(),
            vigilance: 0.6 + 0.4 * style.unit(),
            running: None,
        }
    }

    pub(crate) fn choose(&mut self, view: &View, rng: &mut Rng) -> Option<Step> {
        let (steps, enemy, home) = (view.steps(), view.side(view.enemy()).all, exits(view.enemy()));
        let may_capture = view.gone(view.enemy(), Nature::Bad) < 3;
        let (is_greedy, is_vigilant) = (rng.chance(self.greed), rng.chance(self.vigilance));
        let takes = |board: u64| move |step: Step| step.to.bit() & enemy & board != 0;
        let intruder = squares(enemy)
            .min_by_key(|at| at.distance_to(home))
            .filter(|at| at.distance_to(home) <= 3);

        any(&steps, rng, takes(home))
            .or_else(|| any(&steps, rng, takes(neighbours(home))).filter(|_| may_capture))
            .or_else(|| any(&steps, rng, takes(BOARD)).filter(|_| may_capture && is_greedy))
            .or_else(|| cover(view, &steps, intruder.filter(|_| is_vigilant)?, rng))
            .or_else(|| self.run(view, &steps, rng))
            .or_else(|| any(&steps, rng, |step| !takes(BOARD)(step)))
            .or_else(|| rng.pick(&steps))
    }

    /// A step along a shortest way to an exit, round the enemies' reach if there is such a way.
    fn run(&mut self, view: &View, steps: &[Step], rng: &mut Rng) -> Option<Step> {
        let (ours, enemy) = (view.side(view.seat).all, view.side(view.enemy()).all);
        let at = |ghost| view.square(view.seat, ghost).filter(|at| !at.is_exit(view.seat));
        if self.running.and_then(at).is_none() {
            let nature = if rng.chance(self.bluff) { Nature::Bad } else { Nature::Good };
            let free = |g: Ghost| at(g).is_some_and(|at| neighbours(at.bit()) & !ours != 0);
            let fit =
                Ghost::all().filter(|&g| free(g) && view.nature(view.seat, g) == Some(nature));
            self.running = rng.pick(&fit.collect::<Vec<_>>());
        }
        let from = self.running.and_then(at)?;
        let step = [ours | enemy | neighbours(enemy), ours | enemy, ours].into_iter().find_map(
            |blocked| {
                let mut reached = exits(view.seat) & !blocked;
                while neighbours(from.bit()) & reached == 0 {
                    reached = Some(reached | neighbours(reached) & !blocked)
                        .filter(|&more| more != reached)?;
                }
                any(steps, rng, |step| step.from == from && step.to.bit() & reached != 0)
            },
        );
        self.running = self.running.filter(|_| step.is_some());
        step
    }
}

/// Brings the nearest ghost towards the corner that an intruder is making for, until it is beside it.
fn cover(view: &View, steps: &[Step], intruder: Square, rng: &mut Rng) -> Option<Step> {
    let corner = squares(exits(view.enemy())).min_by_key(|corner| corner.distance(intruder))?;
    let nearest =
        Some(corner.distance_to(view.side(view.seat).all)).filter(|&distance| distance > 1)?;
    any(steps, rng, |step| step.to.distance(corner) < nearest)
}
