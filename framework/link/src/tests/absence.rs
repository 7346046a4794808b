//! Devices that sleep, and referees that vanish.

use bluffkit_core::records::{Ending, Record};
use bluffkit_core::{Referee, Seat, Seed};

use super::{Node, Room};

/// A game in which one device has not been polled for over a minute, and the other has claimed.
fn claimed_from_sleeper(game: &str, sleeper: usize) -> (Room, Node) {
    let mut room = Room::of(1, game, &[""], false);
    room.seat_all();
    room.play();
    room.wait(1);
    let asleep = room.nodes.remove(sleeper);
    room.wait(70);
    room.nodes[0].link.claim();
    room.wait(1);
    assert_eq!(room.record(0).unwrap().ending, Ending::Abandoned(Seat(sleeper as u8)));
    (room, asleep)
}

const SLEEPERS: [(&str, usize); 4] = [("ghosts", 0), ("ghosts", 1), ("lockers", 0), ("lockers", 1)];

#[test]
fn a_device_that_slept_accepts_the_claim_even_after_resigning() {
    for ((game, sleeper), resigns) in SLEEPERS.into_iter().flat_map(|at| [(at, false), (at, true)])
    {
        let (mut room, mut asleep) = claimed_from_sleeper(game, sleeper);
        if resigns {
            asleep.link.resign();
        }
        room.nodes.insert(sleeper, asleep);
        room.until(|room| room.record(sleeper).is_some());
        room.wait(1);
        room.restart(sleeper);
        assert_eq!(
            room.record(sleeper).unwrap().ending.loser(),
            Some(Seat(sleeper as u8)),
            "{game}"
        );
    }
}

#[test]
fn a_device_that_slept_or_was_restarted_cannot_claim_from_one_that_has_gone() {
    for ((game, sleeper), restarts) in SLEEPERS.into_iter().flat_map(|at| [(at, false), (at, true)])
    {
        let (mut room, asleep) = claimed_from_sleeper(game, sleeper);
        room.nodes = vec![asleep];
        if restarts {
            room.restart(0);
        }
        (0..2).for_each(|_| room.wait(350));
        room.nodes[0].link.claim();
        assert!(room.nodes[0].link.is_stranded() && room.record(0).is_none(), "{game} {sleeper}");
    }
}

#[test]
fn a_sleep_counts_for_nothing_once_the_two_have_been_in_touch() {
    let woken = || {
        let mut room = Room::of(1, "ghosts", &[""], false);
        room.seat_all();
        let asleep = room.nodes.remove(1);
        room.wait(30);
        room.nodes.push(asleep);
        room.wait(20);
        room.nodes[0].wires[0].borrow_mut().is_down = true;
        room.wait(70);
        room
    };
    assert!(woken().nodes[1].link.may_claim());

    let mut room = woken();
    room.nodes[0].link.claim();
    room.nodes[0].wires[0].borrow_mut().is_down = false;
    room.until(|room| room.record(1).is_some());
    assert_eq!(room.record(1).unwrap().ending, Ending::Abandoned(Seat(0)), "it cut the link");
}

#[test]
fn a_player_who_did_not_move_for_ten_minutes_accepts_the_claim() {
    let mut room = Room::of(1, "ghosts", &[""], false);
    room.seat_all();
    room.play();
    (0..2).for_each(|_| room.wait(305));
    room.nodes[1].link.claim();
    assert_eq!(room.finish_apart(), [Ending::Abandoned(Seat(0)); 2]);
}

impl Room {
    fn finish_apart(&mut self) -> [Ending; 2] {
        self.until(|room| room.record(0).and(room.record(1)).is_some());
        [0, 1].map(|index| self.record(index).unwrap().ending)
    }

    /// Requires a device's record to tell its seat all that it was told, and to have its actions.
    fn assert_whole(&self, index: usize) -> &Record {
        let (link, record) = (&self.nodes[index].link, self.record(index).unwrap());
        let (seated, game) = (link.seated().unwrap(), link.terms().unwrap().0);
        record.verify(game).unwrap();
        let mut referee = Referee::new(game, Seed(0));
        record.steps.iter().for_each(|step| _ = referee.replay(step).unwrap());
        assert!(!seated.percepts.is_empty());
        assert!(referee.news(seated.seat.unwrap()) == seated.percepts, "{:?}", record.remarks);
        let seat_steps = record.steps.iter().filter(|step| step.seat == seated.seat);
        assert!(seat_steps.map(|step| &step.action).eq(&self.nodes[index].played));
        record
    }

    /// A game in which each seat has had some turns.
    fn under_way(seed: u64, game: &str, turns: usize, only_referees: bool) -> Room {
        let mut room = Room::of(seed, game, &[""], only_referees);
        room.seat_all();
        while room.nodes[1].played.len() < turns && room.record(1).is_none() {
            room.play();
        }
        room.wait(1);
        room
    }
}

#[test]
fn a_guest_whose_host_vanishes_records_all_that_it_did_and_was_told() {
    let games = [
        ("checkers", 15, false),
        ("backgammon", 30, false),
        ("kriegspiel", 20, true),
        ("kuhn", 0, true),
    ];
    for ((game, turns, hides), seed) in games.into_iter().flat_map(|at| [(at, 1), (at, 2)]) {
        let mut room = Room::under_way(seed, game, turns, false);
        room.nodes.remove(0);
        room.wait(70);
        room.nodes[0].link.claim();
        assert_eq!(room.assert_whole(0).unopened == [Seat(0)], hides, "{game}");
    }
}

#[test]
fn what_no_steps_explain_is_kept_in_words() {
    let mut room = Room::under_way(1, "kriegspiel", 3, false);
    room.nodes.remove(0);
    let game = room.nodes[0].link.shared.series.as_mut().unwrap().running().unwrap();
    // No game opens with the guest's own move.
    game.output.percepts.remove(0);
    room.wait(70);
    room.nodes[0].link.claim();
    let remarks = room.record(0).unwrap().remarks.concat();
    assert!(remarks.contains("No steps were found to fit"), "{remarks}");
    assert!(remarks.contains(&room.nodes[0].played.join(", ")), "{remarks}");
}

#[test]
fn a_host_that_leaves_for_good_hands_over_the_true_steps() {
    let mut room = Room::under_way(1, "kriegspiel", 10, false);
    room.nodes[0].link.leave(true);
    room.finish_apart();
    let record = room.record(0).unwrap().clone();
    assert_eq!((record.ending, room.assert_whole(1)), (Ending::Abandoned(Seat(0)), &record));
}

#[test]
fn when_a_third_device_vanishes_each_player_keeps_the_game_with_no_result() {
    let mut room = Room::under_way(1, "checkers", 5, true);
    room.nodes.remove(0);
    room.wait(70);
    for index in 0..2 {
        room.nodes[index].link.claim();
        assert_eq!(room.assert_whole(index).ending, Ending::Adjourned);
    }
}

#[test]
#[ignore = "it takes minutes"]
fn long_games_of_kriegspiel_lose_none_of_the_guests_tries() {
    for tries in [20, 40, 80] {
        let rooms = (0..).map(|seed| Room::under_way(seed, "kriegspiel", tries, false));
        let mut whole = 0;
        for mut room in rooms.filter(|room| room.record(0).is_none()).take(20) {
            room.nodes.remove(0);
            room.wait(70);
            room.nodes[0].link.claim();
            let record = room.record(0).unwrap();
            let kept = record.steps.iter().filter(|step| step.seat == Some(Seat(1))).count();
            let rest = room.nodes[0].played[kept..].join(", ");
            assert!(record.remarks.concat().contains(&rest));
            whole += usize::from(!record.remarks.concat().contains("No steps were found"));
        }
        println!("After {tries} tries, placeholders fit the whole of {whole} of 20 games.");
    }
}
