//! Battleship for one: chance hides ships of three squares on a sea of six by six, and the seat
//! shoots until all are sunk. It has no sampler, and few worlds fit a long run of shots.

use bluffkit_core::game::{Capabilities, Info, replay};
use bluffkit_core::{Action, Game, Mover, Seat, Turn};

const SIDE: u64 = 6;
const SQUARES: u64 = SIDE * SIDE;
const SHIPS: u32 = 3;
const LENGTH: u32 = 3;

pub(crate) struct Fleet;

/// Sets of squares.
#[derive(Clone, Default)]
pub(crate) struct Sea {
    ships: u64,
    shot: u64,
}

/// Every way to lay a ship, as its squares.
fn berths() -> impl Iterator<Item = u64> {
    let across = (0..SQUARES).filter(|at| at % SIDE < SIDE - 2).map(|at| 0b111 << at);
    across.chain((0..SQUARES - 2 * SIDE).map(|at| (1 | 1 << SIDE | 1 << (2 * SIDE)) << at))
}

impl Game for Fleet {
    type State = Sea;
    /// A shot, and whether it hit.
    type Percept = (Action, bool);
    /// The squares shot at.
    type View = u64;

    fn info(&self) -> Info {
        Info::new("Fleet", &["Gunner"])
    }

    fn start(&self) -> Sea {
        Sea::default()
    }

    fn turn(&self, sea: &Sea) -> Turn {
        match sea.ships & !sea.shot {
            _ if sea.ships.count_ones() < SHIPS * LENGTH => Turn::Chance,
            0 => Turn::Over,
            _ => Turn::of(Seat(0)),
        }
    }

    fn actions(&self, sea: &Sea, by: Mover, out: &mut Vec<Action>) {
        match by {
            Mover::Chance => out.extend(berths().filter(|ship| ship & sea.ships == 0).map(Action)),
            Mover::Seat(_) => self.legal(&sea.shot, out),
        }
    }

    fn apply(
        &self,
        sea: &mut Sea,
        by: Mover,
        action: Action,
        tell: &mut impl FnMut(Seat, (Action, bool)),
    ) {
        let Mover::Seat(seat) = by else { return sea.ships |= action.0 };
        sea.shot |= action.0;
        tell(seat, (action, sea.ships & action.0 != 0));
    }

    fn payoff(&self, sea: &Sea, _: Seat) -> f32 {
        1.0 - sea.shot.count_ones() as f32 / SQUARES as f32
    }

    fn view(&self, _: Seat) -> u64 {
        0
    }

    fn observe(&self, shot: &mut u64, (square, _): &(Action, bool)) {
        *shot |= square.0;
    }

    fn legal(&self, shot: &u64, out: &mut Vec<Action>) {
        out.extend((0..SQUARES).map(|at| 1 << at).filter(|square| square & shot == 0).map(Action));
    }

    fn notation(&self, _: Mover, action: Action, out: &mut String) {
        for at in (0..SQUARES).filter(|at| action.0 >> at & 1 == 1) {
            out.extend([b'a' + (at % SIDE) as u8, b'1' + (at / SIDE) as u8].map(char::from));
        }
    }

    fn capabilities(&self, can: &mut Capabilities<Self>) {
        // The first two ships are laid in the other order.
        can.twin = Some(|game, history, seat, _| {
            let mut twin = history.to_vec();
            twin.get_mut(..2)?.reverse();
            replay(game, &twin, seat).map(|_| twin)
        });
    }
}
