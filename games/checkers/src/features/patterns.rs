//! What stands around the squares that a move leaves and reaches, wherever on the board they are.

use bluffkit_core::Action;
use bluffkit_core::game::{Encoder, Encoding, Layout, ONE};

use super::step::Step;
use crate::board::Board;
use crate::square::{Direction, Square};
use crate::{Checkers, View};

pub(super) const BLOCK: Encoder<Checkers> = Encoder { layout, encode };

const CONTENTS: [&str; 4] = ["edge", "empty", "own", "enemy"];
const GROUPS: [&str; 3] = ["around the landing", "around the start", "along the move"];
/// The ways to fill four squares.
const PATTERNS: u16 = 256;

fn layout(_: &Checkers) -> Layout {
    let name = |group, pattern: u16| {
        let contents = [6, 4, 2, 0].map(|shift| CONTENTS[usize::from(pattern >> shift & 3)]);
        format!("{group}: {}", contents.join(" "))
    };
    let keys =
        GROUPS.iter().flat_map(|group| (0..PATTERNS).map(move |pattern| name(group, pattern)));
    Layout::new("patterns", "the neighbours of each move's two ends", Vec::new(), keys.collect())
}

fn encode(_: &Checkers, view: &View, actions: &[Action], out: &mut Encoding) {
    for &action in actions {
        let step = Step::of(view, action);
        let around = |square: Square| Direction::ALL.map(|way| way.of(square.bit()));
        let (on, back) = (step.play.heading(), step.play.heading().opposite());
        let (ahead, behind) = (on.of(step.to.bit()), back.of(step.play.from().bit()));
        let along = [back.of(behind), behind, ahead, on.of(ahead)];
        for (group, places) in (0..).zip([around(step.to), around(step.play.from()), along]) {
            out.key(PATTERNS * group + pattern(&step.after, places), ONE);
        }
        out.action(&[]);
    }
}

fn pattern(board: &Board, places: [u32; 4]) -> u16 {
    places.iter().fold(0, |pattern, &place| {
        let content =
            [!0, board.ours | board.enemy, board.enemy].map(|set| u16::from(set & place != 0));
        4 * pattern + content.iter().sum::<u16>()
    })
}
