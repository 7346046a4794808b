//! One end of a link, with fixed secrets, that is handed its frames.

use std::collections::VecDeque;
use std::time::Duration;

use bluffkit_core::records::{Player, Record};
use bluffkit_core::transport::{Event, Peer, TransportError};
use bluffkit_core::{Action, Ruleset, Seat, Transport};
use bluffkit_link::{Device, Link, NamedTransport, Route, Stage};

use crate::games::legal;
use crate::{Property, REGISTRY, frozen, frozen_records, join, split, unhex};

/// The games that have a frozen transcript.
pub const GAMES: [&str; 5] = ["ghosts", "kriegspiel", "checkers", "backgammon", "gdl"];
const OPENED: Event = Event::Connected { peer: Peer(1), frame_limit: 244 };

#[derive(Default)]
struct ScriptedTransport {
    coming: VecDeque<Event>,
    sent: Vec<Vec<u8>>,
}

impl Transport for ScriptedTransport {
    fn listen(&mut self, name: &str) -> Result<String, TransportError> {
        Ok(name.into())
    }

    fn scan(&mut self) -> Result<(), TransportError> {
        Ok(())
    }

    fn connect(&mut self, _: &str) -> Result<Peer, TransportError> {
        self.coming.push_front(OPENED);
        Ok(Peer(1))
    }

    fn send(&mut self, _: Peer, frame: &[u8]) -> Result<(), TransportError> {
        self.sent.push(frame.into());
        Ok(())
    }

    fn close(&mut self, _: Peer) {}

    fn poll(&mut self, _: Duration) -> Option<Event> {
        self.coming.pop_front()
    }
}

/// Picks among a seat's legal actions, or resigns with `None`.
pub type Choose<'a> = &'a mut dyn FnMut(&Ruleset, Seat, &[Action]) -> Option<Action>;

/// A host or a guest, whose simulated player confirms any code.
pub struct End {
    /// The link.
    pub link: Link,
    /// What it stored last.
    pub journal: Vec<u8>,
    transports: [NamedTransport<ScriptedTransport>; 1],
    now: Duration,
}

fn device(name: &str) -> Device {
    Device::new(Player::named(name), [name.len() as u8; 32], 1_798_000_000)
}

impl End {
    fn of(link: Link) -> End {
        let transports = [NamedTransport {
            name: "tape".into(),
            transport: Box::<ScriptedTransport>::default(),
        }];
        End { link, journal: Vec::new(), transports, now: Duration::ZERO }
    }

    /// The host of a game, and its guest.
    pub fn pair(game: &Ruleset) -> [End; 2] {
        let routes = vec![Route { transport: "tape".into(), address: "here".into() }];
        let mut host = End::of(Link::host(device("ann"), game, false, routes.clone()).unwrap());
        host.transports[0].transport.coming.push_back(OPENED);
        [host, End::of(Link::join(device("bo"), &REGISTRY, routes, None))]
    }

    /// An end that goes on from a journal.
    pub fn resume(journal: &[u8]) -> Option<End> {
        Link::resume(device("ann"), &REGISTRY, journal, Vec::new()).ok().map(End::of)
    }

    /// Takes in frames, acts if it is its turn, and returns the frames that it sends.
    pub fn tick(&mut self, frames: Vec<Vec<u8>>, choose: Choose<'_>) -> Vec<Vec<u8>> {
        let End { link, journal, transports, now } = self;
        *now += Duration::from_millis(20);
        transports[0]
            .transport
            .coming
            .extend(frames.into_iter().map(|frame| Event::Frame(Peer(1), frame)));
        let mut store = |_: &Link, new| {
            *journal = new;
            Ok(())
        };
        link.poll(*now, transports, &mut store).ok();
        match (link.stage(), link.terms()) {
            (Stage::Confirming { code, .. }, _) => link.confirm(&code, true),
            (Stage::Seated(seated), Some((game, _))) if seated.has_turn => {
                let (seat, mut view) = seated.seat.map(|seat| (seat, game.view(seat))).unwrap();
                if seated.percepts.iter().all(|percept| view.observe(percept).is_ok()) {
                    view.scene(&[]);
                    match choose(game, seat, &legal(&*view)) {
                        Some(action) => drop(link.play(action, 700)),
                        None => link.resign(),
                    }
                }
            }
            _ => {}
        }
        std::mem::take(&mut transports[0].transport.sent)
    }

    /// Its record, once the game is over.
    pub fn record(&self) -> Option<&Record> {
        self.link.seated()?.record
    }
}

/// Takes the first action.
pub(crate) fn first(_: &Ruleset, _: Seat, legal: &[Action]) -> Option<Action> {
    legal.first().copied()
}

/// The frames that reached the host (0) or the guest (1) of a frozen game, tick by tick.
pub fn heard(game: &str, side: usize) -> Vec<Vec<Vec<u8>>> {
    let text = String::from_utf8(frozen(&format!("wire/{game}.frames"))).unwrap();
    let tick =
        |line: &str| line.split('|').nth(side).unwrap().split_whitespace().map(unhex).collect();
    text.lines().map(tick).collect()
}

/// That game's record.
pub fn recorded(game: &str) -> Record {
    frozen_records(&format!("wire/{game}.ron")).remove(0)
}

/// Has today's program play one side of that game, against what the other side sent.
pub fn replay(game: &str, side: usize, ticks: impl Iterator<Item = Vec<Vec<u8>>>) -> End {
    let (record, mut taken) = (recorded(game), 0);
    let ends = End::pair(&record.header.ruleset(&REGISTRY).unwrap());
    let mut end = ends.into_iter().nth(side).unwrap();
    let mut choose = |game: &Ruleset, seat: Seat, legal: &[Action]| {
        let step = record.steps.iter().filter(|step| step.seat == Some(seat)).nth(taken)?;
        taken += 1;
        legal.iter().copied().find(|&action| game.name(seat.into(), action) == step.action)
    };
    ticks.for_each(|frames| drop(end.tick(frames, &mut choose)));
    end
}

/// A byte for the side, and then each tick's frames.
pub(crate) const FRAMES: Property = Property {
    name: "frames_give_the_true_game_or_none",
    check: |bytes| {
        let Some((side, ticks)) = bytes.split_first() else { return false };
        let ticks = split(ticks).map(|tick| split(tick).map(Vec::from).collect());
        let end = replay("ghosts", usize::from(side & 1), ticks);
        // Without the key, no one can make a side believe another move.
        let moves = |record: &Record| {
            Vec::from_iter(record.steps.iter().skip(2).map(|step| step.action.clone()))
        };
        assert!(
            end.record()
                .is_none_or(|record| moves(&recorded("ghosts")).starts_with(&moves(record)))
        );
        end.record().is_some()
    },
    samples: || {
        let ticks = |side| Vec::from_iter(heard("ghosts", side).iter().map(|tick| join(tick)));
        [0, 1].map(|side| [vec![side as u8], join(&ticks(side))].concat()).into()
    },
};

/// A journal holds each message as it came, so this tries the messages of a game too.
pub(crate) const JOURNALS: Property = Property {
    name: "journals_resume_or_are_refused",
    check: |bytes| {
        let Ok(Some(mut end)) = bluffkit_core::Broken::catch(|| End::resume(bytes)) else {
            return false;
        };
        bluffkit_core::Broken::catch(|| (0..3).for_each(|_| drop(end.tick(Vec::new(), &mut first))))
            .is_ok()
    },
    samples: || {
        let both = |game| ["host", "guest"].map(|side| frozen(&format!("wire/{game}.{side}")));
        GAMES.into_iter().flat_map(both).collect()
    },
};
