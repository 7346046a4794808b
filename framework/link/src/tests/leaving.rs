//! Games that one side leaves, or holds up.

use bluffkit_core::Seat;
use bluffkit_core::records::Ending;

use super::Room;
use crate::{LinkError, Outline};

#[test]
fn leaving_for_good_abandons_the_game_and_quitting_keeps_it() {
    let mut room = Room::of(1, "ghosts", &[""], false);
    room.seat_all();
    (0..9).for_each(|_| room.play());
    room.nodes[1].link.leave(false);
    room.until(|room| room.nodes[1].link.is_quiet());
    room.wait(100);
    assert_eq!(room.nodes[0].link.news(), Some("guest 1 has saved the game and quit."));
    room.restart(1);
    room.until(Room::is_up);
    assert_eq!(room.record(0), None);

    room.nodes[1].link.leave(true);
    room.wait(1);
    let record = room.finish(1);
    assert_eq!((record.ending, &record.unopened[..]), (Ending::Abandoned(Seat(1)), &[Seat(1)][..]));
    assert!(record.steps.len() > 6);
    assert_eq!(room.record(1).unwrap().ending, record.ending);
}

#[test]
fn a_game_can_be_claimed_only_from_a_device_that_is_out_of_reach() {
    for game in ["attack", "lockers"] {
        let mut room = Room::of(1, game, &[""], false);
        room.seat_all();
        (0..if game == "attack" { 300 } else { 1 }).for_each(|_| room.play());
        room.wait(1);
        room.nodes[1].link.claim();
        assert_eq!(room.record(1), None);
        let moves = room
            .nodes
            .iter()
            .flat_map(|n| &n.played)
            .filter(|action| action.contains(char::is_numeric))
            .count();
        room.nodes.remove(0);
        room.wait(55);
        assert!(!room.nodes[0].link.may_claim());
        room.wait(10);
        room.nodes[0].link.claim();
        let record = room.finish(1);
        assert_eq!(record.ending, Ending::Abandoned(Seat(0)));
        // Stand-ins were found for all of the war game's ranks.
        assert!(game != "attack" || record.steps.len() == 72 + moves);
    }
}

/// A game in which one device has been out of reach for over a minute.
fn parted(game: &str, away: usize) -> Room {
    let mut room = Room::of(1, game, &[""], false);
    room.seat_all();
    room.play();
    room.wait(1);
    room.nodes[away].wires[0].borrow_mut().is_down = true;
    room.wait(70);
    room
}

fn endings(room: &mut Room) -> [Ending; 2] {
    room.until(|room| room.record(0).and(room.record(1)).is_some());
    [0, 1].map(|index| room.record(index).unwrap().ending)
}

#[test]
fn a_claim_counts_against_a_device_that_had_quit_and_against_no_other() {
    for (game, away) in [("ghosts", 0), ("ghosts", 1), ("lockers", 0), ("lockers", 1)] {
        let [gone, stayed] = [away, 1 - away].map(|index| Ending::Abandoned(Seat(index as u8)));
        let mut room = parted(game, away);
        room.nodes[1 - away].link.claim();
        room.restart(away);
        assert_eq!(endings(&mut room), [gone; 2], "{game} {away}");
        room.wait(10);
        assert!(
            room.nodes
                .iter()
                .all(|node| Outline::of(node.stored.as_ref().unwrap()).unwrap().is_spent)
        );

        let mut room = parted(game, away);
        room.nodes[1 - away].link.claim();
        room.nodes[away].wires[0].borrow_mut().is_down = false;
        assert_eq!(endings(&mut room)[away], stayed, "{game} {away}");
    }
}

#[test]
fn a_resignation_cannot_be_turned_into_a_claim() {
    for (game, away) in [("ghosts", 1), ("lockers", 0)] {
        let mut room = parted(game, away);
        room.nodes[1 - away].link.resign();
        room.nodes[1 - away].link.claim();
        room.restart(away);
        assert_eq!(endings(&mut room), [Ending::Resigned(Seat(1 - away as u8)); 2]);
    }
}

#[test]
fn a_player_who_never_moves_can_be_claimed_against_after_ten_minutes() {
    let mut room = Room::of(1, "ghosts", &[""], false);
    room.seat_all();
    room.play();
    room.wait(590);
    assert!(!room.nodes[1].link.may_claim());
    room.wait(20);
    assert!(!room.nodes[0].link.may_claim(), "it is the host's own turn");
    room.nodes[1].link.claim();
    assert_eq!(room.record(1).unwrap().remarks[0], "South took too long to move.");
}

#[test]
fn dropping_the_link_again_and_again_does_not_put_an_opening_off() {
    let mut room = Room::of(1, "ghosts", &[""], false);
    room.seat_all();
    room.nodes[0].link.resign();
    for _ in 0..7 {
        // The guest never answers.
        room.nodes[1].link.shared.series.as_mut().unwrap().current.as_mut().unwrap().round =
            Box::new(super::cheats::Deaf);
        room.wait(10);
        room.nodes[1]
            .link
            .pool
            .connections
            .iter_mut()
            .for_each(|connection| connection.cut("on purpose"));
    }
    assert!(room.nodes[0].link.may_claim() && room.record(0).is_none());
}

#[test]
fn an_old_copy_of_a_journal_blames_no_one() {
    for index in 0..2 {
        let mut room = Room::of(1, "ghosts", &[""], false);
        room.seat_all();
        (0..6).for_each(|_| room.play());
        let old = room.nodes[index].stored.clone();
        (0..6).for_each(|_| room.play());
        let new = std::mem::replace(&mut room.nodes[index].stored, old);
        room.restart(index);
        (0..200).for_each(|_| room.play());
        assert_eq!((room.record(0), room.record(1)), (None, None));
        assert!(room.nodes[index].link.news().unwrap().contains("a later state of this game"));
        room.nodes[index].stored = new;
        room.restart(index);
        assert_eq!(room.finish(2).ending, Ending::Rules);
    }
}

#[test]
fn a_guest_gives_up_on_a_host_that_dies_before_the_game() {
    let mut room = Room::of(1, "ghosts", &[""], false);
    room.nodes[0].confirms = false;
    room.wait(1);
    room.nodes.remove(0);
    room.wait(62);
    assert_eq!(room.nodes[0].failure, Some(LinkError::Gone));
}
