//! What the side on roll can reach, and what stands in the enemy's way.

use crate::board::{Board, POINTS, mirrored};
use crate::dice::Dice;
use crate::point::BAR;

/// For each roll, its ways in 36 and the points on which some checker could land.
pub(crate) fn landings(board: &Board) -> impl Iterator<Item = (u8, u32)> {
    let (open, free, barred) = (board.open(), board.ours.held & POINTS, board.ours.count(BAR));
    let by = move |set: u32, die: u8| set >> die & open;
    let either = move |first: u8, second: u8| match (barred, by(1 << BAR, first)) {
        (0, _) => by(free, first) | by(by(free, first), second),
        (1, entered @ 1..) => entered | by(free | entered, second),
        (_, entered) => entered,
    };
    Dice::all().map(move |dice @ Dice(high, low)| {
        let entered = if barred > 0 { by(1 << BAR, high) } else { 0 };
        let reached = match dice.is_double() {
            false => either(high, low) | either(low, high),
            true if barred > 0 && entered == 0 => 0,
            true => (barred..4).fold(entered, |reached, _| reached | by(free | reached, high)),
        };
        (dice.ways(), reached)
    })
}

/// How many of 36 rolls can hit.
pub(crate) fn shots(board: &Board) -> u8 {
    match mirrored(board.enemy.blots()) {
        0 => 0,
        blots => landings(board).map(|(ways, reached)| ways * u8::from(reached & blots != 0)).sum(),
    }
}

/// The longest run of made points ahead of the enemy's last checker, up to 6.
pub(crate) fn prime(board: &Board) -> u8 {
    let ahead = board.ours.made & !0 << (BAR - board.enemy.rear());
    let runs = std::iter::successors(Some(ahead), |run| Some(run & run >> 1));
    runs.take(6).take_while(|&run| run != 0).count() as u8
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Side;
    use crate::point::{OFF, opposite};

    #[test]
    fn the_shots_at_a_lone_blot_are_those_of_the_books() {
        let at = |distance: u8| {
            let mut board = Board { ours: Side::EMPTY, enemy: Side::EMPTY };
            board.ours.shift(OFF, 20);
            board.enemy.shift(OFF, opposite(20 - distance));
            shots(&board)
        };
        assert_eq!(Vec::from_iter((1..=13).map(at)), [11, 12, 14, 15, 15, 17, 6, 6, 5, 3, 2, 3, 0]);
    }
}
