//! A number for each move: its first and last squares, as Black would name them.

use bluffkit_core::Action;
use bluffkit_core::game::Numbering;

use crate::board::Side;
use crate::moves::Move;
use crate::square::Square;
use crate::{Checkers, View};

const PAIRS: u32 = 32 * 32;
/// For jumps that have the same ends as an earlier one, by another route.
const SPARE: u32 = 256;

pub(super) const NUMBERING: Numbering<Checkers> = Numbering { count: |_| PAIRS + SPARE, number };

fn number(_: &Checkers, view: &View, action: Action) -> u32 {
    let ends = |play: Move| {
        let play = if view.side == Side::White { play.turned() } else { play };
        32 * u32::from(play.from().0) + u32::from(Square::first(play.effect().0).0)
    };
    let play = Move(action.0 as u32);
    let all = if play.jumps() > 1 { view.moves() } else { Vec::new() };
    let is_repeat = |&(at, &candidate): &(usize, &Move)| {
        let comes_first = |other: &Move, before| before < at || other.jumps() < 2;
        candidate.jumps() > 1
            && (0..)
                .zip(&all)
                .any(|(n, other)| ends(*other) == ends(candidate) && comes_first(other, n))
    };
    let place =
        all.iter().enumerate().filter(is_repeat).position(|(_, &candidate)| candidate == play);
    place.map_or(ends(play), |place| PAIRS + place as u32)
}
