//! Games that go on whether or not the person acts.

use bluffkit_core::game::RealTime;
use bluffkit_core::{Ruleset, Seat};

/// The pace of a game that one person steers round a walled board in real time. No one else waits on
/// such a game, so its front end keeps the beat, and may pause it.
pub fn steered(game: &Ruleset) -> Option<RealTime> {
    let is_walled = || game.view(Seat(0)).scene(&[]).into_scene().is_some_and(|scene| scene.walled);
    game.info().real_time.filter(|_| game.seats() == 1 && is_walled())
}
