//! What comes of a move a few plies on, beside the best of the moves.

use bluffkit_core::Action;
use bluffkit_core::game::{Encoder, Encoding, Layout, ONE};

use super::clamped;
use super::evaluation::{MAN, foresee, material, worth};
use super::step::Step;
use crate::board::Board;
use crate::{Checkers, View};

/// A key's name, and what reads it.
type Key = (&'static str, fn(i32) -> i32);
type StepKey = (&'static str, fn(&Step) -> i32);

pub(super) const BLOCK: Encoder<Checkers> = Encoder { layout, encode };

/// How many quiet plies past the move each look goes. Captures are always played out.
const LOOKS: [u32; 3] = [0, 1, 3];
/// The keys of each look, from how far the move falls short of the best.
const SHORTFALLS: [Key; 4] = [
    ("is best", |gap| i32::from(gap == 0) * i32::from(ONE)),
    ("small loss", |gap| gap.min(MAN / 3)),
    ("loses a man", |gap| i32::from(gap > 2 * MAN / 3) * i32::from(ONE)),
    ("large loss", |gap| gap.min(3 * MAN) / 8),
];
const OTHERS: [StepKey; 5] = [
    ("safe replies", |step| 6 * safe_moves(&step.reply)),
    ("safe moves next", |step| 6 * safe_moves(&step.after)),
    ("trades", |step| {
        i32::from(ONE) * i32::from(step.reply.jumpers() != 0 && swing(&step.reply) == 0)
    }),
    ("threatens to win a piece", |step| threat(step, 0)),
    ("threatens a shot", |step| threat(step, 1)),
];

fn layout(_: &Checkers) -> Layout {
    let look = |plies| SHORTFALLS.map(|(name, _)| format!("{name} after {plies} plies"));
    let keys = LOOKS.into_iter().flat_map(look).chain(OTHERS.map(|(name, _)| name.into()));
    Layout::new("tactics", "what a short search makes of each move", Vec::new(), keys.collect())
}

fn encode(_: &Checkers, view: &View, actions: &[Action], out: &mut Encoding) {
    let (board, mut moves, mut best) = (view.state.board.upright(), Vec::new(), [i32::MIN; 3]);
    board.for_each_move(&mut |play| moves.push((play, [0; LOOKS.len()])));
    let is_forced = moves.len() < 2;
    for (play, worths) in &mut moves {
        if !is_forced {
            *worths = LOOKS.map(|plies| -foresee(&board.after(*play), plies, worth));
        }
        best = std::array::from_fn(|look| best[look].max(worths[look]));
    }
    for &action in actions {
        let step = Step::of(view, action);
        let worths =
            moves.iter().find(|(play, _)| *play == step.play).map_or(best, |found| found.1);
        let gaps = best.iter().zip(worths).map(|(best, worth)| best - worth);
        let values = gaps.flat_map(|gap| SHORTFALLS.map(|(_, read)| read(gap)));
        for (key, value) in (0..).zip(values.chain(OTHERS.map(|(_, read)| read(&step)))) {
            out.key(key, clamped(value));
        }
        out.action(&[]);
    }
}

/// The material that the side to move gains by the captures that are pending.
fn swing(board: &Board) -> i32 {
    foresee(board, 0, material) - material(board)
}

/// How many moves of the side to move lose no material at once.
fn safe_moves(board: &Board) -> i32 {
    let mut safe = 0;
    board.for_each_move(&mut |play| {
        safe += i32::from(-foresee(&board.after(play), 0, material) >= material(board));
    });
    safe
}

/// Whether the mover would win a piece within so many quiet plies, if the enemy passed.
fn threat(step: &Step, plies: u32) -> i32 {
    let gain = foresee(&step.after, plies, material) - material(&step.after);
    i32::from(ONE) * i32::from(step.reply.jumpers() == 0 && gain >= MAN)
}
