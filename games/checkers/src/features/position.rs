//! The blocks that say what stands on each square.

use bluffkit_core::Action;
use bluffkit_core::game::{Encoder, Encoding, Layout, ONE};

use super::clamped;
use super::evaluation::count;
use super::step::Step;
use crate::square::{Square, squares};
use crate::{Checkers, View};

pub(super) const SQUARES: Encoder<Checkers> = Encoder { layout: table_layout, encode: table };
pub(super) const BOARD: Encoder<Checkers> = Encoder { layout: board_layout, encode: board };

const COUNTS: [u16; 2] = [32, 33];

fn table_layout(_: &Checkers) -> Layout {
    let columns = squares(!0).map(|square| format!("square {square}"));
    let keys = columns.chain(["own pieces", "enemy pieces"].map(String::from)).collect();
    let about = "each square after the move, and both piece counts";
    let mut layout = Layout::new("squares", about, Vec::new(), keys).unusual();
    layout.counts = Some(COUNTS);
    layout
}

/// A man is 1 and a king 2, and the enemy's are negative. A count is a sixteenth for each piece.
fn table(_: &Checkers, view: &View, actions: &[Action], out: &mut Encoding) {
    for &action in actions {
        let after = Step::of(view, action).after;
        for square in squares(after.ours | after.enemy) {
            let rank = if square.is_in(after.kings) { 2 * ONE } else { ONE };
            out.key(square.0.into(), if square.is_in(after.ours) { rank } else { -rank });
        }
        out.key(COUNTS[0], clamped(count(after.ours)));
        out.key(COUNTS[1], clamped(count(after.enemy)));
        out.action(&[]);
    }
}

const KINDS: [&str; 4] = ["own man", "own king", "enemy man", "enemy king"];
const PHASES: [&str; 4] = ["up to 6 pieces", "up to 12 pieces", "up to 18 pieces", "more pieces"];
const LEADS: [&str; 3] = ["behind", "level", "ahead"];
const WAYS: [&str; 4] = ["forward right", "forward left", "back right", "back left"];

fn board_layout(_: &Checkers) -> Layout {
    let on = |kind| squares(!0).map(move |square| format!("{kind} on {square}"));
    let inputs =
        KINDS.into_iter().flat_map(on).chain(PHASES.into_iter().chain(LEADS).map(Into::into));
    let goes = |piece| {
        squares(!0).flat_map(move |from| WAYS.map(|way| format!("{piece} goes {way} from {from}")))
    };
    let lands = squares(!0).map(|square| format!("lands on {square}"));
    let leaves = squares(!0).map(|square| format!("leaves {square}"));
    let keys = goes("man").chain(goes("king")).chain(lands).chain(leaves);
    Layout::new("board", "the position, and where each move goes", inputs.collect(), keys.collect())
}

fn board(_: &Checkers, view: &View, actions: &[Action], out: &mut Encoding) {
    let board = view.state.board;
    let board = if board.turn == view.side { board } else { board.passed() }.upright();
    let kinds = [board.ours, board.enemy].map(|set| [set & !board.kings, set & board.kings]);
    for (kind, &set) in (0..).zip(kinds.as_flattened()) {
        squares(set).for_each(|square| out.input(32 * kind + u16::from(square.0), ONE));
    }
    let (ours, enemy) = (count(board.ours), count(board.enemy));
    out.input(128 + ((ours + enemy - 1) / 6).clamp(0, 3) as u16, ONE);
    out.input((133 + (ours - enemy).signum()) as u16, ONE);
    for &action in actions {
        let step = Step::of(view, action);
        let [from, to] = [step.play.from(), step.to].map(|Square(number)| u16::from(number));
        let way = 128 * u16::from(step.is_king()) + 4 * from + step.play.heading() as u16;
        out.action(&[(way, ONE), (256 + to, ONE), (288 + from, ONE)]);
    }
}
