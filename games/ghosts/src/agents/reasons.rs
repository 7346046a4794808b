//! Why a move is good, in words, for a hint.

use bluffkit_core::Seat;

use super::odds::Odds;
use crate::board::{exits, neighbours, squares};
use crate::moves::Move;
use crate::{Square, View};

/// `forced` is the number of moves in which it wins for certain, if it does.
pub(super) fn of(view: &View, odds: &Odds, play: Move, forced: Option<u8>) -> String {
    match (play, forced) {
        (Move::Setup(_), _) => "It was drawn at random, so there is nothing to read in it.".into(),
        (Move::Escape { .. }, _) => "Leaving the board wins.".into(),
        (_, Some(moves)) => {
            format!("It wins within {moves} of your moves, whatever the enemy's ghosts are.")
        }
        (Move::Step { from, to }, None) => step(view, odds, from, to),
    }
}

fn step(view: &View, odds: &Odds, from: Square, to: Square) -> String {
    let (ours, enemy) = (view.side(view.seat), view.side(view.enemy()).all);
    let (is_good, reach) = (ours.good & from.bit() != 0, neighbours(enemy));
    let (was_exposed, is_exposed) = (reach & from.bit() != 0, reach & to.bit() != 0);
    let nearer = |seat: Seat| to.distance_to(exits(seat)) < from.distance_to(exits(seat));
    let defended = squares(exits(view.enemy())).find(|corner| {
        let (runner, distance) = (corner.distance_to(enemy), corner.distance(to));
        runner <= 3 && distance < corner.distance_to(ours.all)
    });
    if let Some(victim) = view.ghost_on(to, view.enemy()) {
        let why = if to.distance_to(exits(view.enemy())) <= 1 {
            "is close to escaping, and "
        } else {
            ""
        };
        return format!(
            "It captures a ghost that {why}is {:.0}% likely to be good.",
            100.0 * odds.good[victim.index()]
        );
    } else if let Some(corner) = defended {
        return format!("It guards {corner}, which an enemy is making for.");
    }
    match (is_good, was_exposed, is_exposed) {
        (true, true, false) => "It takes a good ghost out of danger.",
        (true, _, true) => "It is a bluff: the enemy may not dare to capture this good ghost.",
        (false, _, true) => "It offers a bad ghost, which the enemy must capture or avoid.",
        _ if neighbours(to.bit()) & ours.all & !from.bit() & reach != 0 => {
            "It backs up a ghost that could be captured."
        }
        (true, ..) if nearer(view.seat) => "It brings a good ghost nearer to an exit.",
        (false, ..) if nearer(view.seat) => {
            "It brings a bad ghost nearer to an exit, and the enemy must treat it as good."
        }
        _ => "It waits, and gives little away.",
    }
    .into()
}
