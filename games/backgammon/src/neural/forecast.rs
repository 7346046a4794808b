//! What the network is shown of a board, and what its answer means.
//!
//! It sees the board before a roll, and has a key for each of the six endings.

use bluffkit_learn::network::{Encoding, Network, ONE, Scores, Shape, softmax};

use crate::board::{Board, HOME, POINTS, mirrored, points};
use crate::evaluation::shots::{landings, prime};
use crate::evaluation::{WinChances, race};
use crate::point::{BAR, OFF};

/// Four for each point and the bar, and then the summaries.
const PER_SIDE: u16 = 4 * BAR as u16 + 10;
pub(super) const SHAPE: Shape = Shape { version: 1, inputs: 2 * PER_SIDE + 3, keys: 6 };

/// In a race, a side's chance goes up by this for each pip that the other has to go.
/// The network cannot tell plays apart once a game is decided, and this keeps them sensible.
const HASTE: f32 = 2e-5;

/// Encodes a board. Its actions are the endings: the wins of the side on roll first, unless it `is_second`.
pub(super) fn encode(board: &Board, is_second: bool, out: &mut Encoding) {
    out.clear();
    let is_race = board.is_race();
    for (first, board) in [(0, board), (PER_SIDE, &board.turned())] {
        for point in points(board.ours.held) {
            let (at, count) = (first + 4 * u16::from(point - 1), board.ours.count(point) as i8);
            out.input(at + u16::from(count > 1), ONE);
            out.input(at + 2, ONE * i8::from(count > 2));
            out.input(at + 3, (6 * (count - 3)).clamp(0, 48));
        }
        let summaries = (first + 4 * u16::from(BAR)..).zip(summaries(board, is_race));
        summaries.for_each(|(at, value)| out.input(at, value as i8));
    }
    out.input(2 * PER_SIDE, ONE * i8::from(is_race));
    out.input(
        2 * PER_SIDE + 1 + u16::from(is_race),
        (12.0 * race::odds(board)).clamp(-64.0, 64.0) as i8,
    );
    (0..6).for_each(|ending| out.action(&[((ending + 3 * u16::from(is_second)) % 6, ONE)]));
}

/// Each is at most 4, in sixteenths.
fn summaries(board: &Board, is_race: bool) -> [u32; 10] {
    let (ours, blots) = (&board.ours, mirrored(board.enemy.blots()));
    let [mut shots, mut double_shots, mut gain, mut escapes] = [0; 4];
    if !is_race {
        let mut runner = *board;
        runner.ours.held = 1 << ours.rear();
        // Beyond the blocks that stand within a roll of its last checker.
        let near =
            !board.open() & POINTS & ((1 << ours.rear()) - 1) & !0 << ours.rear().saturating_sub(9);
        let free = (near & near.wrapping_neg()).wrapping_sub(1);
        for ((ways, reached), (_, run)) in landings(board).zip(landings(&runner)) {
            let (ways, hit) = (u32::from(ways), reached & blots);
            shots += ways * u32::from(hit != 0);
            double_shots += ways * u32::from(hit & hit.wrapping_sub(1) != 0);
            gain += ways * (hit | 1).ilog2();
            escapes += ways * u32::from(run & free != 0);
        }
    }
    let closed = if is_race { 0 } else { (ours.made & HOME).count_ones() };
    [
        2 * u32::from(ours.count(OFF)),
        16 * u32::from(ours.count(OFF) > 0),
        u32::from(ours.pips()) / 8,
        ours.rear().into(),
        shots / 2,
        double_shots / 2,
        gain / 16,
        escapes / 2,
        closed * closed,
        u32::from(prime(board)).pow(2),
    ]
}

/// A network's buffers.
#[derive(Default)]
pub(super) struct Forecaster {
    pub(super) encoding: Encoding,
    scores: Scores,
}

impl Forecaster {
    pub(super) fn win_chances(&mut self, network: &Network, board: &Board) -> WinChances {
        encode(board, false, &mut self.encoding);
        network.judge(&self.encoding, &mut self.scores);
        let (logits, is_race) = (self.scores.logits(), board.is_race());
        for (side, board) in [board, &board.turned()].into_iter().enumerate() {
            let most = if is_race || board.at_stake() == 1 { board.at_stake() } else { 3 };
            logits[3 * side + usize::from(most)..3 * side + 3].fill(f32::MIN);
        }
        softmax(logits);
        let mut chances = [0, 1].map(|side| std::array::from_fn(|n| logits[3 * side + n]));
        if is_race {
            let lengths = [&board.enemy, &board.ours].map(race::length);
            (0..2).for_each(|side| chances[side][0] += HASTE * lengths[side]);
            let sum = 1.0 + HASTE * (lengths[0] + lengths[1]);
            chances = chances.map(|side| side.map(|chance| chance / sum));
        }
        WinChances(chances)
    }
}
