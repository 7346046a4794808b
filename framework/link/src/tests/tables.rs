//! Tables whose seats the host chooses, with agents in some.

use bluffkit_core::Seat;
use bluffkit_core::records::{Ending, Player, Record};

use super::Room;
use crate::{Link, LinkError, Occupant, Outline};

fn computer() -> Player {
    Player::agent("computer", "random")
}

/// A host who waits to start, and these guests.
fn lobby(game: &str, seats: Vec<Occupant>, guests: &[&str]) -> Room {
    let mut room = Room::new(1, &[""]);
    room.substitute = Some(computer());
    let game = room.registry.game(&game.parse().unwrap()).unwrap();
    room.add("host", |room, device, transports| {
        let mut link = Link::host(device, &game, false, room.listen(transports)).unwrap();
        link.set_table(seats).unwrap();
        link.wait_for_start();
        link
    });
    for name in guests {
        room.join(name);
        room.wait(2);
    }
    room
}

fn spades() -> Room {
    let seats =
        vec![Occupant::Guest, Occupant::Host, Occupant::Computer(computer()), Occupant::Guest];
    lobby("spades(target: None)", seats, &["bo", "cy"])
}

fn start(room: &mut Room) {
    room.nodes[0].link.start();
    room.seat_all();
}

fn names(room: &Room, index: usize) -> Vec<String> {
    let seats = room.nodes[index].link.roster().unwrap().seats.into_iter();
    seats.map(|attendee| attendee.player.map(|player| player.name).unwrap_or_default()).collect()
}

/// Plays for the agents too, until the first so many devices have a record.
fn finish(room: &mut Room, devices: usize) -> Record {
    for _ in 0..2000 {
        let link = &mut room.nodes[0].link;
        if let Some(agent) = link.computer_seats().into_iter().find(|agent| agent.has_turn) {
            let (seat, mut legal) = (agent.seat, Vec::new());
            let mut view = link.terms().unwrap().0.view(seat);
            agent.percepts.iter().for_each(|percept| view.observe(percept).unwrap());
            view.legal(&mut legal);
            assert!(link.play_for(seat, legal[0], 0));
        }
        room.play();
        if (0..devices).all(|index| room.record(index).is_some()) {
            break;
        }
    }
    room.finish(devices)
}

#[test]
fn everyone_sees_the_lobby_and_the_host_chooses_partners() {
    let mut room = spades();
    assert!(room.nodes.iter().all(|node| node.link.seated().is_none()));
    assert_eq!(names(&room, 2), ["bo", "host", "computer", "cy"]);
    room.nodes[0].link.swap_seats(Seat(2), Seat(3));
    room.wait(1);
    assert_eq!(names(&room, 1), ["bo", "host", "cy", "computer"]);
    assert_eq!(room.nodes[2].link.roster().unwrap().own, Some(Seat(2)));

    start(&mut room);
    (0..6).for_each(|_| room.play());
    room.restart(0);
    let record = finish(&mut room, 3);
    assert_eq!((record.ending, &record.header.players[3]), (Ending::Rules, &computer()));
    room.nodes.iter_mut().for_each(|node| node.link.rematch());
    room.wait(2);
    assert_eq!(names(&room, 2), ["computer", "bo", "host", "cy"]);
    assert_eq!(finish(&mut room, 3).ending, Ending::Rules);
}

#[test]
fn a_guest_who_comes_back_to_the_lobby_gets_the_same_seat() {
    let mut room = spades();
    room.nodes.truncate(1);
    room.wait(6);
    assert!(!room.nodes[0].link.may_start());
    room.join("cy");
    room.wait(2);
    assert_eq!(names(&room, 0), ["", "host", "computer", "cy"]);
    room.nodes[0].link.reseat(Seat(0), Occupant::Computer(computer())).unwrap();
    assert!(room.nodes[0].link.may_start());
    let last = room.nodes[0].link.reseat(Seat(3), Occupant::Computer(computer()));
    assert_eq!(last, Err(LinkError::Seating("a friend on another device")));
}

#[test]
fn the_host_of_a_sealed_game_may_take_the_second_seat() {
    let mut room = lobby("ghosts", vec![Occupant::Guest, Occupant::Host], &["bo"]);
    start(&mut room);
    assert_eq!(room.finish(2).header.players[1].name, "host");
}

#[test]
fn an_agent_takes_the_seat_of_a_guest_who_leaves_or_stays_away() {
    for says_goodbye in [true, false] {
        let mut room = spades();
        start(&mut room);
        (0..6).for_each(|_| room.play());
        if says_goodbye {
            room.nodes[2].link.leave(true);
        } else {
            room.nodes[2].wires[0].borrow_mut().is_down = true;
            room.wait(34);
            let away = room.nodes[1].link.roster().unwrap().seats[3].away.unwrap();
            assert!((29..=31).contains(&away.as_secs()), "{away:?}");
            assert_eq!(room.nodes[0].link.substitutable(), None);
            room.wait(35);
            assert_eq!(room.nodes[0].link.substitutable(), Some(Seat(3)));
            assert_eq!(room.nodes[0].link.claimed_ending(), Some(Ending::Abandoned(Seat(3))));
            room.nodes[0].link.substitute();
            room.tick();
            room.restart(2);
        }
        room.wait(2);
        room.restart(1);
        let record = finish(&mut room, 2);
        assert_eq!((record.ending, &record.header.players[3]), (Ending::Rules, &computer()));
        assert_eq!(room.record(1).unwrap().header, record.header);
        assert_eq!(record.remarks, ["East left, and the computer took over."]);
        let own = room.record(2).unwrap();
        assert_eq!(own.ending, Ending::Abandoned(Seat(3)));
        assert_ne!(own.header.id, record.header.id);

        (0..2).for_each(|index| room.nodes[index].link.rematch());
        room.wait(2);
        assert_eq!(names(&room, 1), ["computer", "bo", "host", "computer"]);
    }
}

/// A host's journal with its seating, its agents' moves, a substitute and a pause.
#[test]
fn a_journal_of_the_second_format_opens() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/frozen/0.2/table.host");
    if std::env::var_os("BLUFFKIT_FREEZE").is_some() {
        let mut room = spades();
        start(&mut room);
        room.nodes[2].link.leave(true);
        finish(&mut room, 2);
        (0..2).for_each(|index| room.nodes[index].link.rematch());
        room.wait(2);
        (0..2).for_each(|index| room.nodes[index].link.pause());
        room.wait(2);
        std::fs::write(path, room.nodes[0].stored.as_ref().unwrap()).unwrap();
    }
    let (journal, mut room) = (std::fs::read(path).unwrap(), Room::new(1, &[""]));
    assert!(journal[0] == 2 && Outline::of(&journal).unwrap().has_begun);
    room.add("host", |room, device, _| {
        Link::resume(device, &room.registry, &journal, Vec::new()).unwrap()
    });
    assert_eq!(names(&room, 0), ["computer", "bo", "host", "computer"]);
    assert!(room.nodes[0].link.is_paused());
}
