//! Whole games over bad links, and what they cost.

use std::time::Duration;

use bluffkit_core::records::Ending;
use bluffkit_core::{Seed, Wire};

use super::Room;
use crate::message::Message;

/// One seeded game with loss, repeats, reordering, outages, restarts and perhaps resignations.
/// Returns how many restarts it had.
fn storm(seed: u64) -> usize {
    let mut rng = Seed(seed).derive("weather", 0).rng();
    let (game, only_referees) = match seed % 20 {
        0 => ("attack(max_plies: 40)", false),
        1 => ("kuhn(seats: 3)", false),
        2 => ("lockers", false),
        3 => ("pennies", true),
        4 => ("ghosts(max_plies: 30)", true),
        _ => ("ghosts", false),
    };
    let (loss, repeat, delay) = (0.25 * rng.unit(), 0.3 * rng.unit(), rng.below(300));
    let limit = [20, 61, 244][rng.below(3)];
    let options =
        format!("loss: {loss}, repeat: {repeat}, delay_ms: {delay}, frame_limit: {limit}");
    let mut room = Room::of(seed, game, &[&options], only_referees);
    let (devices, mut restarts) = (room.nodes.len(), 0);
    while (0..devices).any(|index| room.record(index).is_none()) {
        assert!(room.now < Duration::from_secs(7200), "game {seed} never ended");
        let (index, has_begun) = (rng.below(devices), room.nodes[0].stored.is_some());
        if room.nodes[index].failure.is_some() {
            assert!(!has_begun, "game {seed}: {:?}", room.nodes[index].failure);
            // The greeting was lost, so the person joins again.
            room.join(&room.nodes[index].name.clone());
            room.nodes.swap_remove(index);
        } else if has_begun && rng.chance(0.004) {
            room.restart(index);
            restarts += 1;
        } else if has_begun && rng.chance(0.0002) {
            room.nodes[index].link.resign();
        }
        let mut wire = room.nodes[index].wires[0].borrow_mut();
        wire.is_down = rng.chance(if wire.is_down { 0.98 } else { 0.002 });
        drop(wire);
        room.play();
    }
    let record = room.finish(devices);
    assert!(
        matches!(record.ending, Ending::Rules | Ending::Resigned(_)),
        "game {seed}: {record:?}"
    );
    for (index, node) in room.nodes.iter().enumerate() {
        assert_eq!(room.record(index), Some(&record), "game {seed}");
        let Some(seat) = node.link.seated().unwrap().seat else { continue };
        let seat_steps = record.steps.iter().filter(|step| step.seat == Some(seat));
        let (mut recorded, mut played) =
            (Vec::from_iter(seat_steps.map(|s| s.action.clone())), node.played.clone());
        // The war game's record has each setup as it came out, and not as it was asked for.
        if game.starts_with("attack") {
            [&mut recorded, &mut played]
                .into_iter()
                .for_each(|all| all.retain(|action| action.contains(char::is_numeric)));
        }
        // A referee takes no action that crosses another's resignation.
        let crossed = record.ending != Ending::Rules && record.header.seed.is_some();
        played.truncate(if crossed {
            recorded.len().max(played.len().saturating_sub(1))
        } else {
            usize::MAX
        });
        assert_eq!(recorded, played, "game {seed}");
    }
    restarts
}

#[test]
fn games_in_bad_weather_end_with_equal_records() {
    assert!((0..200).map(storm).sum::<usize>() > 200);
}

#[test]
#[ignore = "it takes minutes"]
fn ten_thousand_games_in_bad_weather_end_with_equal_records() {
    let half = |first: u64| move || (first..first + 5000).map(storm).sum::<usize>();
    let halves = [0, 5000].map(|first| std::thread::spawn(half(first)));
    println!(
        "10,000 games had {} restarts",
        halves.map(|half| half.join().unwrap()).iter().sum::<usize>()
    );
}

#[test]
fn a_move_of_ghosts_costs_at_most_a_hundred_bytes() {
    for limit in [20, 61, 244] {
        let (mut bytes, mut moves) = (0, 0);
        for seed in 0..20 {
            let mut room = Room::of(seed, "ghosts", &[&format!("frame_limit: {limit}")], false);
            let sent =
                |room: &Room| room.nodes.iter().map(|node| node.link.bytes_sent()).sum::<u64>();
            room.until(|room| (0..2).all(|index| !room.legal(index).is_empty()));
            let has_closed = |room: &Room| {
                let mut all = room
                    .nodes
                    .iter()
                    .flat_map(|n| &n.link.shared.series.as_ref().unwrap().mailboxes[0].sent);
                all.any(|bytes| matches!(Message::decode(bytes), Ok(Message::Close(..))))
            };
            // The first turn is the setup's, and the last has the final opening.
            for turn in 0.. {
                let before = sent(&room);
                room.play();
                // Each move takes two seconds, so that heartbeats are counted.
                room.wait(2);
                if has_closed(&room) {
                    break;
                } else if turn > 0 {
                    (bytes, moves) = (bytes + sent(&room) - before, moves + 1);
                }
            }
        }
        println!(
            "frames of {limit}: {:.1} bytes a move over {moves} moves",
            bytes as f64 / moves as f64
        );
        assert!(moves > 1000 && bytes <= 100 * moves);
    }
}

#[test]
fn play_resumes_within_five_seconds_of_the_links_return() {
    let mut longest = Duration::ZERO;
    for tenths in 1..150 {
        let mut room = Room::of(tenths, "ghosts", &["delay_ms: 60"], false);
        room.seat_all();
        room.play();
        room.wait(1);
        room.nodes[1].wires[0].borrow_mut().is_down = true;
        room.play();
        (0..2 * tenths).for_each(|_| room.tick());
        assert!(room.legal(1).is_empty(), "the move got through a link that was down");
        room.nodes[1].wires[0].borrow_mut().is_down = false;
        longest = longest.max(room.until(|room| !room.legal(1).is_empty()));
    }
    println!("the longest wait was {longest:?}");
    assert!(longest < Duration::from_secs(5));
}

#[test]
fn the_first_transport_is_used_until_it_drops_and_then_the_next() {
    let mut room = Room::of(1, "ghosts", &["", "", ""], false);
    let reach = |room: &Room| room.nodes[1].link.others()[0].reach;
    room.seat_all();
    for index in 0..2 {
        (0..5).for_each(|_| room.play());
        assert_eq!(reach(&room), Ok(index));
        room.nodes[1].wires[index].borrow_mut().is_down = true;
        room.until(|room| reach(room).is_ok_and(|now| now != index));
    }
    assert_eq!(reach(&room), Ok(2));
    assert_eq!(room.finish(2).ending, Ending::Rules);
}

#[test]
fn the_war_game_is_played_out_sealed() {
    let mut decided = 0;
    for seed in 0..6 {
        let mut room = Room::of(seed, "attack(max_plies: 1500)", &[""], false);
        let record = room.finish(2);
        assert_eq!(room.nodes[1].link.terms().unwrap().1, crate::Trust::Sealed);
        assert_eq!((record.ending, room.record(1)), (Ending::Rules, Some(&record)));
        decided += usize::from(record.steps.len() < 1572);
    }
    assert!(decided > 0, "no game ended before its moves ran out");
}
