//! Another history in which a seat sees the same, for the leak check.
//!
//! Its views are equal by construction. What the check can still find is whatever else tells the
//! two apart: above all a turn that depends on a secret, which belongs in the view.

use super::{Simple, SimpleGame};
use crate::game::{History, replay};
use crate::{Action, Game, Mover, Rng, Seat, Turn};

const ATTEMPTS: usize = 32;

/// Replaces one step of another mover. Where the new action came later, the old takes its place,
/// as when two cards change hands.
pub(super) fn invent<G: SimpleGame>(
    game: &Simple<G>,
    history: &[(Mover, Action)],
    seat: Seat,
    rng: &mut Rng,
) -> Option<History> {
    let (end, told) = replay(game, history, seat)?;
    let others = Vec::from_iter((0..history.len()).filter(|&at| history[at].0 != seat.into()));
    let is_over = |state: &G::State| SimpleGame::turn(&**game, state) == Turn::Over;
    (0..ATTEMPTS).find_map(|_| {
        let at = rng.pick(&others)?;
        let ((by, old), mut open) = (history[at], Vec::new());
        game.actions(&replay(game, &history[..at], seat)?.0, by, &mut open);
        open.retain(|&action| action != old);
        let new = rng.pick(&open)?;
        let mut twin = history.to_vec();
        twin[at].1 = new;
        if let Some(later) = twin[at + 1..].iter_mut().find(|step| **step == (by, new))
            && rng.chance(0.5)
        {
            later.1 = old;
        }
        let (twins_end, twins_told) = replay(game, &twin, seat)?;
        let looks_alike =
            twins_told.iter().map(|update| &update.view).eq(told.iter().map(|update| &update.view));
        // Everyone learns that a game has ended.
        (looks_alike && is_over(&twins_end) == is_over(&end)).then_some(twin)
    })
}
