//! Games between two devices, of which one goes away.

use std::io::{BufRead, BufReader};

use bluffkit_core::Seat;
use bluffkit_core::records::{Ending, Record, archive};

use crate::Home;
use crate::remote::{BOT, HOST, JOIN, Running};

fn stored(home: &Home) -> Record {
    let file = home.ok("export");
    let entries = archive::read(&file).unwrap();
    assert_eq!(entries.len(), 1);
    entries[0].record().unwrap()
}

fn actions(record: &Record, seat: Option<Seat>) -> Vec<&str> {
    let steps = record.steps.iter().filter(|step| seat.is_none() || step.seat == seat);
    steps.map(|step| step.action.as_str()).collect()
}

/// The host plays some moves and quits, its guest claims, and the host gives the game up. Returns
/// the record that each store had just after its own device ended the game.
fn left_by_host(game: &str, moves: &str, [hosts, guests]: [&Home; 2]) -> [Record; 2] {
    let line = format!("host {game} {HOST} --yes --json");
    let mut host = Running::start(hosts, &line);
    let join = format!("join {} {JOIN} {BOT} --patience 1 --seed 1", host.address());
    let guest = Running::start(guests, &join);
    host.types(moves);
    host.output();
    guest.result();
    let claimed = stored(guests);
    Running::start(hosts, &format!("{line} --new")).says("Waiting for a player");
    [stored(hosts), claimed]
}

#[test]
fn a_guest_that_claims_keeps_all_that_it_knew() {
    let random = "random\n".repeat(5);
    for (game, moves) in
        [("checkers", &*random), ("kriegspiel", "e2-e3\nd2-d3\nh2-h3\n"), ("liars-dice", "")]
    {
        let homes = [(); 2].map(|()| Home::with(&["liars-dice"]));
        let [hosts, guests] = left_by_host(game, moves, homes.each_ref());
        assert_eq!([hosts.ending, guests.ending], [Ending::Abandoned(Seat(0)); 2], "{game}");
        assert!(!guests.steps.is_empty() && hosts.unopened.is_empty(), "{game}");
        assert_eq!(actions(&guests, Some(Seat(1))), actions(&hosts, Some(Seat(1))), "{game}");
        match game {
            "checkers" => assert!(
                actions(&guests, None) == actions(&hosts, None) && guests.unopened.is_empty()
            ),
            _ => assert_eq!(guests.unopened, [Seat(0)], "{game}"),
        }
        homes[1].ok("replay 1");
    }
}

#[test]
fn in_a_store_that_both_use_the_referees_steps_replace_the_placeholders() {
    let home = Home::new();
    let [last, first] = left_by_host("kriegspiel", "e2-e3\nd2-d3\nh2-h3\n", [&home; 2]);
    assert_eq!((&first.unopened[..], &last.unopened[..]), (&[Seat(0)][..], &[][..]));
    assert_eq!(actions(&last, Some(Seat(0))), ["e2-e3", "d2-d3", "h2-h3"]);
}

#[cfg(unix)]
#[test]
fn a_device_that_slept_through_a_claim_stores_no_win() {
    let homes = [Home::new(), Home::new()];
    let mut host = Running::start(&homes[0], &format!("host {HOST} {BOT} --patience 1"));
    let join = format!("join {} {JOIN} --yes --json --patience 1", host.address());
    let mut guest = Running::start(&homes[1], &join);
    guest.says("Linked to");
    guest.signal("-STOP");
    assert_eq!(host.result()["score"], 1.0);
    guest.signal("-CONT");
    guest.says("it cannot claim the game");
    guest.types("claim win\nquit\n");
    guest.output();
    assert!(!homes[1].run("export").out.contains("Abandoned"));
}

#[test]
fn an_agent_that_comes_back_to_no_one_gives_the_game_up() {
    let homes = [Home::new(), Home::new()];
    let line = format!("host {HOST} {BOT} --patience");
    let mut host = Running::start(&homes[0], &format!("{line} 600"));
    let join = format!("join {} {JOIN} --yes --json --patience 1", host.address());
    let mut guest = Running::start(&homes[1], &join);
    BufReader::new(guest.0.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    drop(host);
    guest.says("claim win");
    guest.types("claim win\nquit\n");
    guest.output();
    assert_eq!(Running::start(&homes[0], &format!("{line} 1")).result()["score"], 0.0);
    assert_eq!(homes.each_ref().map(|home| stored(home).ending), [Ending::Abandoned(Seat(0)); 2]);
}
