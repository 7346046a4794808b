//! Pauses that the players agree to.

use bluffkit_core::Seat;
use bluffkit_core::records::Ending;

use super::Room;

fn begun(game: &str) -> Room {
    let mut room = Room::of(1, game, &[""], false);
    room.seat_all();
    (0..9).for_each(|_| room.play());
    room
}

fn paused(room: &Room) -> Vec<bool> {
    room.nodes.iter().map(|node| node.link.is_paused()).collect()
}

fn pause(room: &mut Room) {
    for index in (0..room.nodes.len()).rev() {
        assert!(!paused(room).contains(&true));
        room.nodes[index].link.pause();
        room.wait(1);
    }
    assert!(!paused(room).contains(&false));
}

#[test]
fn a_pause_needs_everyone_outlasts_restarts_and_bars_a_claim() {
    for game in ["ghosts", "spades(target: None)"] {
        let mut room = begun(game);
        pause(&mut room);
        assert!((0..room.nodes.len()).all(|index| room.legal(index).is_empty()));
        room.nodes[1].wires[0].borrow_mut().is_down = true;
        room.wait(500);
        room.nodes[0].link.play_on();
        room.wait(100);
        assert!(room.nodes.iter().all(|node| node.link.is_paused() && !node.link.may_claim()));

        (0..2).for_each(|index| room.restart(index));
        room.until(Room::is_up);
        room.wait(1);
        assert!(!paused(&room).contains(&false));
        room.nodes[1].link.play_on();
        room.wait(1);
        assert!(!paused(&room).contains(&true));
        assert_eq!(room.finish(2).ending, Ending::Rules);
    }
}

#[test]
fn a_refused_pause_must_be_asked_for_again() {
    for asker in 0..2 {
        let mut room = begun("ghosts");
        room.nodes[asker].link.pause();
        room.wait(1);
        assert!(room.nodes[1 - asker].link.roster().unwrap().seats[asker].wants_pause);
        room.nodes[1 - asker].link.play_on();
        room.wait(1);
        room.nodes[1 - asker].link.pause();
        room.wait(1);
        assert_eq!(paused(&room), [false; 2]);
    }
}

#[test]
fn a_pause_ends_after_a_day() {
    let mut room = begun("ghosts");
    pause(&mut room);
    room.now += std::time::Duration::from_secs(23 * 3600);
    room.wait(10);
    assert_eq!(paused(&room), [true; 2]);
    room.now += std::time::Duration::from_secs(3600);
    room.wait(10);
    assert_eq!(paused(&room), [false; 2]);
}

#[test]
fn giving_up_out_of_reach_is_recorded_at_once_and_heard_later() {
    for (game, loser) in [("ghosts", 0), ("ghosts", 1), ("checkers", 0), ("checkers", 1)] {
        let mut room = begun(game);
        room.nodes[loser].wires[0].borrow_mut().is_down = true;
        room.wait(10);
        room.nodes[loser].link.give_up();
        room.wait(1);
        let resigned = Ending::Resigned(Seat(loser as u8));
        assert_eq!(room.record(loser).unwrap().ending, resigned);
        room.restart(loser);
        room.until(|room| room.record(1 - loser).is_some());
        assert_eq!(room.record(1 - loser).unwrap().ending, resigned, "{game}");
    }
}
