//! What the host of a sealed game can learn from all that it receives.

use bluffkit_core::{Seat, Wire};

use super::Room;
use crate::journal::{Entry, Journal};
use crate::message::{Message, Opening};

/// The host takes North's ghosts 0, on e5, and 4, on e6.
const MOVES: [&str; 9] =
    ["e2-e3", "e5-e4", "e3-e4", "b5-b4", "e4-e5", "b4-a4", "e5-e6", "a4-a3", "c2-c3"];

/// A game with this setup by the guest: the host's journal, and the length of each frame that it got.
fn seen(setup: &str) -> (Room, Vec<u8>, Vec<usize>) {
    let mut room = Room::of(1, "ghosts", &[""], false);
    room.seat_all();
    for (turn, action) in ["bad:b1,c1,d1,e1", setup].into_iter().chain(MOVES).enumerate() {
        let link = &mut room.nodes[turn % 2].link;
        let (game, seat) = (link.terms().unwrap().0, Seat(turn as u8 % 2));
        let mut view = game.view(seat);
        link.seated().unwrap().percepts.iter().for_each(|percept| view.observe(percept).unwrap());
        link.play(view.interpret(action).unwrap(), 0).unwrap();
        room.wait(1);
    }
    let lengths =
        room.nodes[0].wires[0].borrow().received.iter().map(|(_, frame)| frame.len()).collect();
    let journal = room.nodes[0].stored.clone().unwrap();
    (room, journal, lengths)
}

fn heard(journal: &[u8]) -> Vec<Vec<u8>> {
    let entries = Journal::open(journal).unwrap().entries.into_iter();
    entries
        .filter_map(|entry| if let Entry::Heard(_, bytes) = entry { Some(bytes) } else { None })
        .collect()
}

#[test]
fn unopened_colours_change_nothing_that_is_received_but_their_commitments() {
    let [(_, a, a_frames), (_, b, b_frames)] = ["e5 b5 c5 d5", "e5 b6 c6 d6"].map(seen);
    let (a, b) = (heard(&a), heard(&b));
    assert_eq!((a_frames, &a[1..]), (b_frames, &b[1..]));
    let [Ok(Message::Commit(a, _)), Ok(Message::Commit(b, _))] =
        [&a[0], &b[0]].map(|bytes| Message::decode(bytes))
    else {
        panic!("the first message is no commitment");
    };
    assert_eq!(Vec::from_iter((0..8).filter(|&ghost| a[ghost] == b[ghost])), [0, 4]);
}

#[test]
fn nothing_that_the_host_holds_opens_an_unopened_commitment() {
    let (room, journal, _) = seen("e5 b5 c5 d5");
    let Ok(Message::Commit(commitments, _)) = Message::decode(&heard(&journal)[0]) else {
        panic!("no commitment")
    };
    let frames =
        room.nodes[0].wires[0].borrow().received.iter().flat_map(|(_, f)| f.clone()).collect();
    let (id, held) =
        (&room.nodes[0].link.seated().unwrap().header.id, [journal, frames, vec![0; 16]].concat());
    let can_open = |&object: &u16| {
        let guesses = held
            .array_windows()
            .flat_map(|&salt| [0, 1].map(|label| Opening { object, label, salt }));
        guesses
            .map(|guess| guess.commitment(id, Seat(1)))
            .any(|guessed| guessed == commitments[usize::from(object)])
    };
    assert_eq!(Vec::from_iter((0..8).filter(can_open)), [0, 4], "only the captured ghosts");
}

#[test]
fn an_eavesdropper_sees_no_name_and_no_move() {
    let (room, journal, _) = seen("e5 b5 c5 d5");
    let frames = Vec::from_iter(
        room.nodes[0].wires[0].borrow().received.iter().flat_map(|(_, f)| f.clone()),
    );
    for text in [&b"guest 1"[..], b"e5-e4"] {
        let holds = |bytes: &[u8]| bytes.windows(text.len()).any(|window| window == text);
        assert!(holds(&journal) && !holds(&frames));
    }
}

/// A seat must not be able to count another's refused tries.
#[test]
fn a_refereed_guest_is_sent_nothing_for_a_step_that_tells_it_nothing() {
    let mut silent = 0;
    for seed in 0..30 {
        let mut room = Room::of(seed, "lockers", &[""], false);
        room.finish(2);
        let told = heard(room.nodes[1].stored.as_ref().unwrap()).into_iter().filter_map(|bytes| {
            match Message::decode(&bytes) {
                Ok(Message::Told(percepts, turn)) => Some((percepts, turn)),
                _ => None,
            }
        });
        let told = Vec::from_iter(told);
        assert!(told.iter().all(|(percepts, turn)| !percepts.is_empty() || turn.is_some()));
        silent += room.record(0).unwrap().steps.len().saturating_sub(told.len());
    }
    assert!(silent > 0, "no try was refused");
}
