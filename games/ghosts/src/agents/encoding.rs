//! A view and a belief as the network's inputs, and each step as its keys.
//!
//! Squares are from the mover's side, as if it were South. Escapes are never weighed, since they
//! win, so the actions are the steps, and they are the same whatever the mover's colours.

use bluffkit_learn::network::{Encoding, ONE, Shape};

use super::odds::Odds;
use crate::board::{CORNERS, corner_distance, neighbours, squares};
use crate::ghost::Ghost;
use crate::moves::Step;
use crate::{Nature, Square, View};

/// Where each block of inputs starts.
mod input {
    use super::RACES;

    /// Own good ghosts, own bad ones and enemies, by square.
    pub(super) const GHOSTS: u16 = 0;
    /// How much likelier than the rest the enemy on each square is to be good.
    pub(super) const LEANS: u16 = GHOSTS + 3 * 36;
    /// Each side's numbers of good and bad ghosts.
    pub(super) const COUNTS: u16 = LEANS + 36;
    /// Ghosts in contact, guarded or not: own good, own bad, enemy, and the enemy's lean.
    pub(super) const CONTACTS: u16 = COUNTS + 2 * 16;
    /// Races to a corner: own good, own any, enemy, and the leading enemy's lean.
    pub(super) const RACE: u16 = CONTACTS + 4 * 2;
    /// How near the draw is.
    pub(super) const LATE: u16 = RACE + 4 * RACES;
    pub(super) const END: u16 = LATE + 1;
}

/// Where each block of keys starts.
mod key {
    use super::RACES;

    /// The square left and the direction.
    pub(super) const STEP: u16 = 0;
    /// The ghost's nature and the square reached.
    pub(super) const ARRIVAL: u16 = STEP + 4 * 36;
    /// Its nature, and whether it was exposed, is exposed, is guarded and captures.
    pub(super) const CONTACT: u16 = ARRIVAL + 2 * 36;
    /// Its nature and its race to the nearer exit.
    pub(super) const RACE: u16 = CONTACT + 32;
    /// The enemy's threat to escape, before and after.
    pub(super) const DEFENCE: u16 = RACE + 2 * RACES;
    /// How many good ghosts are left exposed.
    pub(super) const EXPOSED: u16 = DEFENCE + 16;
    /// The lean of the enemy captured, and of those approached.
    pub(super) const LEANS: u16 = EXPOSED + 3;
    pub(super) const END: u16 = LEANS + 2;
}

pub(super) const SHAPE: Shape = Shape { version: 1, inputs: input::END, keys: key::END };
const RACES: u16 = 6 * 4;

/// The name of each block of inputs and of keys, and where it ends.
pub(super) const BLOCKS: [&[(&str, u16)]; 2] = [
    &[
        ("ghost", input::LEANS),
        ("lean", input::COUNTS),
        ("count", input::CONTACTS),
        ("contacts", input::RACE),
        ("races", input::LATE),
        ("late", input::END),
    ],
    &[
        ("step", key::ARRIVAL),
        ("arrival", key::CONTACT),
        ("contact", key::RACE),
        ("race", key::DEFENCE),
        ("defence", key::EXPOSED),
        ("exposed", key::LEANS),
        ("leans", key::END),
    ],
];

/// A race to a corner, by the runner's distance and its lead over the nearest defender.
fn race(runner: u8, defender: u8) -> u16 {
    4 * u16::from(runner.min(5)) + u16::from((defender + 1).saturating_sub(runner).min(3))
}

/// How far ahead the enemy is at the worse of the two home corners, from 0 to 3.
fn threat(ours: u64, enemy_distances: [u8; 4]) -> u16 {
    let at = |corner: usize| match enemy_distances[corner] {
        0 => 3,
        runner @ 1..=4 => race(runner, corner_distance(ours, corner)) % 4,
        _ => 0,
    };
    at(0).max(at(1))
}

fn distances(board: u64) -> [u8; 4] {
    std::array::from_fn(|corner| corner_distance(board, corner))
}

fn index(square: Square) -> u16 {
    u8::from(square).into()
}

/// The position from the mover's side.
struct Board {
    ours: u64,
    good: u64,
    enemy: u64,
    leans: [i8; 36],
    enemy_distances: [u8; 4],
}

/// An encoding with its steps, whose buffers are used again and again.
#[derive(Default)]
pub(super) struct Encoder {
    pub(super) encoding: Encoding,
    pub(super) steps: Vec<Step>,
}

impl Encoder {
    /// Encodes the view of a seat that is to move.
    pub(super) fn encode(&mut self, view: &View, odds: &Odds, max_plies: u32) {
        let board = Board::of(view, odds);
        self.encoding.clear();
        self.steps.clear();
        board.describe(&mut self.encoding);
        let left = max_plies.saturating_sub(view.plies);
        self.encoding.input(input::LATE, (96u32.saturating_sub(left) / 3) as i8);
        let side = |owner| {
            4 * view.gone(owner, Nature::Good).min(3) + view.gone(owner, Nature::Bad).min(3)
        };
        self.encoding.input(input::COUNTS + side(view.seat) as u16, ONE);
        self.encoding.input(input::COUNTS + 16 + side(view.enemy()) as u16, ONE);

        let before = threat(board.ours, board.enemy_distances);
        for from in squares(board.ours) {
            for to in squares(neighbours(from.bit()) & !board.ours) {
                self.encoding.action(&board.keys(from, to, before));
                self.steps.push(Step { from: from.seen_by(view.seat), to: to.seen_by(view.seat) });
            }
        }
    }
}

impl Board {
    fn of(view: &View, odds: &Odds) -> Board {
        let mut board =
            Board { ours: 0, good: 0, enemy: 0, leans: [0; 36], enemy_distances: [0; 4] };
        let at = |owner, ghost| view.square(owner, ghost).map(|square| square.seen_by(view.seat));
        let [good, bad] = [Nature::Good, Nature::Bad].map(|n| 4 - view.gone(view.enemy(), n));
        let usual = good as f32 / (good + bad) as f32;
        for ghost in Ghost::all() {
            let ghost_bit = at(view.seat, ghost).map_or(0, Square::bit);
            board.ours |= ghost_bit;
            board.good |=
                if view.nature(view.seat, ghost) == Some(Nature::Good) { ghost_bit } else { 0 };
            if let Some(square) = at(view.enemy(), ghost) {
                board.enemy |= square.bit();
                let lean = 2.0 * f32::from(ONE) * (odds.good[ghost.index()] - usual);
                board.leans[usize::from(index(square))] = (lean + 0.5f32.copysign(lean)) as i8;
            }
        }
        Board { enemy_distances: distances(board.enemy), ..board }
    }

    fn lean(&self, enemies: u64) -> i8 {
        squares(enemies).fold(0, |sum, at| sum.saturating_add(self.leans[usize::from(index(at))]))
    }

    fn describe(&self, out: &mut Encoding) {
        let &Board { ours, good, enemy, .. } = self;
        for (plane, ghosts) in (0..).zip([good, ours & !good, enemy]) {
            squares(ghosts).for_each(|at| out.input(input::GHOSTS + 36 * plane + index(at), ONE));
        }
        squares(enemy).for_each(|at| out.input(input::LEANS + index(at), self.lean(at.bit())));

        let (beside_own, beside_enemy) = (neighbours(ours), neighbours(enemy));
        for (guarded, flip) in [(0, u64::MAX), (1, 0)] {
            let exposed = ours & beside_enemy & (beside_own ^ flip);
            let targets = enemy & beside_own & (beside_enemy ^ flip);
            let count = |ghosts: u64| ghosts.count_ones().min(3) as i8 * ONE;
            let values =
                [count(exposed & good), count(exposed & !good), count(targets), self.lean(targets)];
            (0..)
                .zip(values)
                .for_each(|(kind, x)| out.input(input::CONTACTS + 2 * kind + guarded, x));
        }

        for (home, exit) in [(0, 2), (1, 3)] {
            let (defender, runner) = (self.enemy_distances[exit], self.enemy_distances[home]);
            out.input(input::RACE + race(corner_distance(good, exit), defender), ONE);
            out.input(input::RACE + RACES + race(corner_distance(ours, exit), defender), ONE);
            let theirs = input::RACE + 2 * RACES + race(runner, corner_distance(ours, home));
            out.input(theirs, ONE);
            let leaders = squares(enemy).filter(|at| at.distance(CORNERS[home]) == runner);
            out.input(theirs + RACES, leaders.map(|at| self.lean(at.bit())).max().unwrap_or(0));
        }
    }

    #[inline(always)]
    fn keys(&self, from: Square, to: Square, threat_before: u16) -> [(u16, i8); 8] {
        let (ends, is_good) = (from.bit() | to.bit(), self.good & from.bit() != 0);
        let (ours, enemy) = (self.ours ^ ends, self.enemy & !to.bit());
        let good = if is_good { self.good ^ ends } else { self.good };
        let (nature, around) = (u16::from(is_good), neighbours(to.bit()));
        let direction = 2 * u16::from(from.row() == to.row()) + u16::from(to > from);
        let facts = [
            is_good,
            neighbours(from.bit()) & self.enemy != 0,
            around & enemy != 0,
            around & ours != 0,
            enemy != self.enemy,
        ];
        let exit = 2 + usize::from(to.column() >= 3);
        let distances = if enemy == self.enemy { self.enemy_distances } else { distances(enemy) };
        let race = race(to.exit_distance(), distances[exit]);
        let exposed = good & neighbours(enemy);
        [
            (key::STEP + 4 * index(from) + direction, ONE),
            (key::ARRIVAL + 36 * nature + index(to), ONE),
            (key::CONTACT + facts.into_iter().fold(0, |bits, x| 2 * bits + u16::from(x)), ONE),
            (key::RACE + RACES * nature + race, ONE),
            (key::DEFENCE + 4 * threat_before + threat(ours, distances), ONE),
            (
                key::EXPOSED
                    + u16::from(exposed != 0)
                    + u16::from(exposed & exposed.wrapping_sub(1) != 0),
                ONE,
            ),
            (key::LEANS, self.leans[usize::from(index(to))]),
            (key::LEANS + 1, self.lean(around & enemy)),
        ]
    }
}
