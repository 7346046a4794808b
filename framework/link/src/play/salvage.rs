//! Stand-ins for labels that were never opened, so that a broken-off game still has a record that
//! replays.

use bluffkit_core::profiling::Label;
use bluffkit_core::{Action, Rng, Ruleset, Seat};

/// How many swaps are tried. If none of them explains every step, the record stops at the first
/// that it cannot.
const SWAPS: usize = 5000;

/// A step after the setup.
#[derive(Clone, Copy)]
pub(super) struct Ply {
    pub(super) seat: Seat,
    pub(super) action: Action,
    pub(super) ms: u32,
}

/// A seat's labels after a random setup.
pub(super) fn any_labels(game: &Ruleset, owner: Seat, rng: &mut Rng) -> Vec<Label> {
    let (mut world, mut labels) = (game.start(), Vec::new());
    while let Some(by) = world.turn().mover().filter(|_| labels.is_empty()) {
        let action = world.random_action(by, rng);
        world.advance(by, action);
        world.labels(owner, &mut labels);
    }
    labels
}

/// Labels for the other seat that agree with those opened, and make its steps legal. Swapping two
/// labels keeps the counts that the rules fix.
pub(super) fn labels(
    game: &Ruleset,
    (seat, ours): (Seat, &[Label]),
    opened: &[Option<Label>],
    plies: &[Ply],
    rng: &mut Rng,
) -> Vec<Label> {
    let mut labels = any_labels(game, seat.next(2), rng);
    for (object, &wanted) in opened.iter().enumerate() {
        let is_spare = |&other: &usize| Some(labels[other]) == wanted && opened[other] != wanted;
        let is_wrong = wanted.is_some_and(|label| label != labels[object]);
        if let Some(other) = (0..labels.len()).find(is_spare).filter(|_| is_wrong) {
            labels.swap(object, other);
        }
    }
    let reach = |theirs: &[Label]| {
        let (mut world, mut actions) = (game.start(), Vec::new());
        for (owner, labels) in [(seat, ours), (seat.next(2), theirs)] {
            game.arrange(owner, labels)?.iter().for_each(|&a| world.advance(owner.into(), a));
        }
        let is_legal = |ply: &&Ply| {
            let by = ply.seat.into();
            let is_legal = world.turn().awaits(by) && {
                world.actions(by, &mut actions);
                actions.contains(&ply.action)
            };
            is_legal.then(|| world.advance(by, ply.action)).is_some()
        };
        Some(plies.iter().take_while(is_legal).count())
    };
    let free: Vec<usize> = (0..opened.len()).filter(|&object| opened[object].is_none()).collect();
    let mut best = reach(&labels);
    for _ in 0..if plies.is_empty() { 0 } else { SWAPS } {
        let pair = rng.pick(&free).zip(rng.pick(&free));
        let Some((a, b)) = pair.filter(|_| best < Some(plies.len())) else { break };
        labels.swap(a, b);
        match reach(&labels) {
            further if further >= best => best = further,
            _ => labels.swap(a, b),
        }
    }
    labels
}
