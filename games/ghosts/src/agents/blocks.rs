//! The encoding for general learners: the network's own without a belief, and setups and escapes too.

use bluffkit_core::Action;
use bluffkit_core::game::{self, Encoding, Layout, Numbering, ONE};

use super::encoding::{BLOCKS, Encoder, SHAPE};
use super::odds::Odds;
use crate::board::Direction;
use crate::ghost::Ghost;
use crate::moves::{Move, Step};
use crate::{Ghosts, Nature, Setup, View};

pub(crate) const ENCODERS: &[game::Encoder<Ghosts>] = &[game::Encoder { layout, encode }];

pub(crate) const NUMBERING: Numbering<Ghosts> = Numbering { count: |_| 4 * 36 + 70, number };

/// The keys after the network's: an escape, each ghost being bad, and each whole setup.
const ESCAPE: u16 = SHAPE.keys;
const BAD: u16 = ESCAPE + 1;
const SETUP: u16 = BAD + 8;

fn layout(_: &Ghosts) -> Layout {
    let [inputs, keys] = BLOCKS.map(<[_]>::to_vec);
    let keys = [keys, vec![("escape", BAD), ("bad", SETUP), ("setup", SETUP + 70)]].concat();
    let names = |blocks: Vec<(&str, u16)>| {
        blocks.into_iter().fold(Vec::new(), |mut names, (name, end)| {
            names.extend((0..usize::from(end) - names.len()).map(|at| format!("{name} {at}")));
            names
        })
    };
    let about = "the ghosts, their contacts and races, and what each move does to those";
    let mut layout = Layout::new("board", about, names(inputs), names(keys));
    layout.version = SHAPE.version;
    layout
}

fn encode(game: &Ghosts, view: &View, actions: &[Action], out: &mut Encoding) {
    let mut encoder = Encoder::default();
    if view.must_move() {
        encoder.encode(view, &Odds::ignorant(view), game.max_plies);
        encoder.encoding.inputs().iter().for_each(|&(input, value)| out.input(input, value));
    }
    for &action in actions {
        match Move::of(action) {
            Some(Move::Step { from, to }) => {
                let place = encoder.steps.iter().position(|&step| step == Step { from, to });
                place
                    .into_iter()
                    .flat_map(|at| encoder.encoding.keys(at))
                    .for_each(|&(key, x)| out.key(key, x));
            }
            Some(Move::Setup(setup)) => {
                let bad = Ghost::all().filter(|&ghost| setup.nature(ghost) == Nature::Bad);
                bad.for_each(|ghost| out.key(BAD + u16::from(ghost.0), ONE));
                out.key(SETUP + place(setup), ONE);
            }
            _ => out.key(ESCAPE, ONE),
        }
        out.action(&[]);
    }
}

fn place(setup: Setup) -> u16 {
    Setup::ALL.iter().take_while(|&&other| other != setup).count() as u16
}

/// Four for each square, as South would name it, and then the setups. An escape is a step forward.
fn number(_: &Ghosts, view: &View, action: Action) -> u32 {
    const WAYS: [Direction; 4] =
        [Direction::Forward, Direction::Back, Direction::Left, Direction::Right];
    let (from, way) = match Move::of(action) {
        Some(Move::Step { from, to }) => {
            (from, WAYS.iter().position(|&way| from.toward(way, view.seat) == Some(to)))
        }
        Some(Move::Escape { from }) => (from, None),
        Some(Move::Setup(setup)) => return 4 * 36 + u32::from(place(setup)),
        None => return 0,
    };
    4 * u32::from(u8::from(from.seen_by(view.seat))) + way.unwrap_or(0) as u32
}
