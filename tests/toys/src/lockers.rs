//! Seats take turns to claim one of four lockers, unseen. A try at one that is taken is refused,
//! in private, and the seat tries again. Whoever holds the last locker wins.

use bluffkit_core::game::{Capabilities, Info};
use bluffkit_core::{Action, Game, Mover, Seat, Turn};
use serde::{Deserialize, Serialize};

const LOCKERS: u8 = 4;

pub(crate) struct Lockers;

/// For each seat, the lockers that it holds and those that it has tried.
#[derive(Clone, Default)]
pub(crate) struct Room {
    held: [u8; 2],
    tried: [u8; 2],
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Percept {
    Claimed(u8),
    Refused(u8),
    OtherClaimed,
}

fn untried(tried: u8, out: &mut Vec<Action>) {
    out.extend((0..LOCKERS).filter(|locker| tried >> locker & 1 == 0).map(|l| Action(l.into())));
}

impl Game for Lockers {
    type State = Room;
    type Percept = Percept;
    /// The lockers that the seat has tried.
    type View = u8;

    fn info(&self) -> Info {
        Info::new("Lockers", &["First", "Second"])
    }

    fn start(&self) -> Room {
        Room::default()
    }

    fn turn(&self, room: &Room) -> Turn {
        match (room.held[0] | room.held[1]).count_ones() as u8 {
            LOCKERS => Turn::Over,
            claimed => Turn::of(Seat(claimed % 2)),
        }
    }

    fn actions(&self, room: &Room, by: Mover, out: &mut Vec<Action>) {
        untried(by.seat().map_or(0, |seat| room.tried[seat.index()]), out);
    }

    fn apply(
        &self,
        room: &mut Room,
        by: Mover,
        action: Action,
        tell: &mut impl FnMut(Seat, Percept),
    ) {
        let Mover::Seat(seat) = by else { return };
        let (locker, other) = (action.0 as u8, seat.next(2));
        room.tried[seat.index()] |= 1 << locker;
        if room.held[other.index()] >> locker & 1 == 1 {
            return tell(seat, Percept::Refused(locker));
        }
        room.held[seat.index()] |= 1 << locker;
        tell(seat, Percept::Claimed(locker));
        tell(other, Percept::OtherClaimed);
    }

    fn payoff(&self, room: &Room, seat: Seat) -> f32 {
        f32::from(room.held[seat.index()] >> (LOCKERS - 1))
    }

    fn view(&self, _: Seat) -> u8 {
        0
    }

    fn observe(&self, tried: &mut u8, percept: &Percept) {
        if let Percept::Claimed(locker) | Percept::Refused(locker) = percept {
            *tried |= 1 << locker;
        }
    }

    fn legal(&self, &tried: &u8, out: &mut Vec<Action>) {
        untried(tried, out);
    }

    fn notation(&self, _: Mover, action: Action, out: &mut String) {
        out.push(char::from(b'a' + action.0 as u8));
    }

    fn capabilities(&self, can: &mut Capabilities<Self>) {
        // The same game without the other seat's refused tries.
        can.twin = Some(|game, history, seat, _| {
            let mut room = game.start();
            let mut matters = |&(by, action): &(Mover, Action)| {
                let held = room.held;
                game.apply(&mut room, by, action, &mut |_, _| {});
                by == seat.into() || room.held != held
            };
            let twin: Vec<_> = history.iter().copied().filter(&mut matters).collect();
            (twin.len() < history.len()).then_some(twin)
        });
    }
}
