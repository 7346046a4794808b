//! How the pieces stand to each other after a move, with no search.

use bluffkit_core::Action;
use bluffkit_core::game::{Encoder, Encoding, Layout};

use super::clamped;
use super::evaluation::{BACK_ROW, advancement, count};
use super::step::Step;
use crate::board::Board;
use crate::square::{CENTRE, Direction, SIDES, neighbours, squares};
use crate::{Checkers, View};

pub(super) const BLOCK: Encoder<Checkers> = Encoder { layout, encode };

/// A name, the sixteenths that each unit is worth, and the units.
type Feature = (&'static str, i32, fn(&Step) -> i32);

const FEATURES: &[Feature] = &[
    ("own pieces", 1, |step| count(step.after.ours)),
    ("enemy pieces", 1, |step| count(step.after.enemy)),
    ("pieces captured", 16, |step| step.play.jumps() as i32),
    ("kings captured", 16, |step| count(step.play.effect().1 & step.before.kings)),
    ("pieces exposed", 16, |step| count(capturable(&step.reply))),
    ("mover exposed", 16, |step| step.to.is_in(capturable(&step.reply)).into()),
    ("longest enemy capture", 16, |step| longest_capture(&step.reply)),
    ("enemy capturers", 16, |step| count(step.reply.jumpers())),
    ("pieces threatened", 16, |step| count(capturable(&step.after))),
    ("mover threatens", 16, |step| step.to.is_in(step.after.jumpers()).into()),
    ("threats escaped", 16, |step| {
        count(capturable(&step.before.passed()) & !capturable(&step.reply))
    }),
    ("row reached", 4, |step| step.to.row().into()),
    ("advancement", 2, |step| advancement(step.after.ours & !step.after.kings)),
    ("crowns", 16, |step| (step.to.is_in(step.after.kings) && !step.is_king()).into()),
    ("king moves", 16, |step| step.is_king().into()),
    ("back row", 16, |step| count(step.after.ours & !step.after.kings & BACK_ROW)),
    ("centre", 8, |step| count(step.after.ours & CENTRE)),
    ("sides", 8, |step| count(step.after.ours & SIDES)),
    ("friends beside mover", 8, |step| count(neighbours(step.to.bit()) & step.after.ours)),
    ("enemies beside mover", 8, |step| count(neighbours(step.to.bit()) & step.after.enemy)),
    ("lone pieces", 8, |step| count(step.after.ours & !neighbours(step.after.ours))),
    ("holes", 8, |step| holes(&step.after)),
    ("own steps", 4, |step| step.after.steps() as i32),
    ("enemy steps", 4, |step| step.reply.steps() as i32),
    ("distance to enemy", 8, |step| step.to.distance(step.after.enemy) as i32),
    ("steps closer", 16, |step| {
        let [from, to] =
            [step.play.from(), step.to].map(|square| square.distance(step.after.enemy));
        from as i32 - to as i32
    }),
];

fn layout(_: &Checkers) -> Layout {
    let keys = FEATURES.iter().map(|&(name, ..)| name.into()).collect();
    let about = "captures, exposure, threats, advancement, support and mobility";
    let mut layout = Layout::new("relational", about, Vec::new(), keys);
    layout.counts = Some([0, 1]);
    layout
}

fn encode(_: &Checkers, view: &View, actions: &[Action], out: &mut Encoding) {
    for &action in actions {
        let step = Step::of(view, action);
        for (key, (_, unit, read)) in (0..).zip(FEATURES) {
            out.key(key, clamped(unit * read(&step)));
        }
        out.action(&[]);
    }
}

/// The pieces that some move of the side to move captures.
fn capturable(board: &Board) -> u32 {
    let mut capturable = 0;
    if board.jumpers() != 0 {
        board.for_each_move(&mut |play| capturable |= play.effect().1);
    }
    capturable
}

fn longest_capture(board: &Board) -> i32 {
    let mut most = 0;
    board.for_each_move(&mut |play| most = most.max(play.jumps()));
    most as i32
}

/// The empty squares with three or more of its pieces around them.
fn holes(board: &Board) -> i32 {
    let is_hole =
        |set| Direction::ALL.iter().filter(|way| way.of(set) & board.ours != 0).count() > 2;
    squares(!(board.ours | board.enemy)).filter(|square| is_hole(square.bit())).count() as i32
}
