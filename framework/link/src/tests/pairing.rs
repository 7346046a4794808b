//! Getting to a game, leaving it, and those who are not welcome.

use std::time::Duration;

use bluffkit_core::records::{Ending, Player};
use bluffkit_core::transport::{Event, Peer};
use bluffkit_core::{Registry, Seed, Transport};

use super::{Room, TICK};
use crate::link::Side;
use crate::{Device, Link, LinkError, Outline, Route, Stage, look};

fn code(room: &Room, index: usize) -> Option<(String, String)> {
    let Stage::Confirming { name, code } = room.nodes[index].link.stage() else { return None };
    Some((name.into(), code))
}

fn unconfirmed(seed: u64) -> Room {
    let mut room = Room::of(seed, "ghosts", &[""], false);
    room.nodes.iter_mut().for_each(|node| node.confirms = false);
    room.until(|room| code(room, 0).is_some() && code(room, 1).is_some());
    room
}

fn failure(room: &mut Room, index: usize) -> LinkError {
    room.until(|room| room.nodes[index].failure.is_some());
    room.nodes[index].failure.clone().unwrap()
}

#[test]
fn a_greeting_carries_long_rules_in_small_frames_up_to_a_limit() {
    let game = |length| format!("noted(max_plies: 300, note: {:?})", "x".repeat(length));
    let mut room = Room::of(1, &game(40_000), &["frame_limit: 20"], false);
    room.seat_all();
    assert_eq!(room.nodes[1].link.terms().unwrap().0.spec().to_string(), game(40_000));

    let game = room.registry.game(&game(300_000).parse().unwrap()).unwrap();
    let device = Device::new(Player::named("host"), [0; 32], 0);
    assert_eq!(Link::host(device, &game, false, Vec::new()).err(), Some(LinkError::TooLarge));
}

/// A bare transport's connection to the host.
fn stranger(room: &Room) -> (Box<dyn Transport>, Peer) {
    let spec = "memory(frame_limit: 100000)".parse().unwrap();
    let mut end = room.registry.transport(&spec, Seed(9)).unwrap();
    let peer = end.connect(&room.routes()[0].address).unwrap();
    (end, peer)
}

fn is_closed(end: &mut dyn Transport, now: Duration) -> bool {
    std::iter::from_fn(|| end.poll(now)).any(|event| matches!(event, Event::Closed(..)))
}

#[test]
fn both_people_see_one_code_and_no_game_begins_until_both_confirm() {
    let mut room = unconfirmed(1);
    let [(guest, here), (host, there)] = [0, 1].map(|index| code(&room, index).unwrap());
    assert_eq!((&*host, &*guest, &here), ("host", "guest 1", &there));
    assert_ne!(here, code(&unconfirmed(2), 0).unwrap().1);

    room.nodes[1].link.confirm(&here, true);
    room.nodes[0].link.confirm("another code", true);
    room.wait(60);
    assert!(room.nodes.iter().all(|node| node.link.seated().is_none()));
    room.nodes[0].link.confirm(&here, true);
    room.seat_all();
}

#[test]
fn a_guest_who_is_declined_is_told_and_makes_way_for_another() {
    let mut room = unconfirmed(1);
    let (_, shown) = code(&room, 0).unwrap();
    room.nodes[0].link.confirm(&shown, false);
    assert_eq!(failure(&mut room, 1), LinkError::Declined);
    room.nodes.pop();
    room.nodes[0].confirms = true;
    room.join("cy");
    assert_eq!(room.finish(2).header.players[1].name, "cy");
}

#[test]
fn a_third_joiner_is_turned_away_before_and_during_the_game() {
    let mut room = unconfirmed(1);
    for _ in 0..2 {
        room.join("third");
        assert_eq!(failure(&mut room, 2), LinkError::Full);
        room.nodes.pop();
        room.nodes.iter_mut().for_each(|node| node.confirms = true);
        room.seat_all();
    }
    assert_eq!(room.finish(2).ending, Ending::Rules);
}

#[test]
fn garbage_oversized_frames_silence_and_a_flood_do_not_disturb_a_game() {
    let mut room = Room::of(1, "ghosts", &[""], false);
    room.seat_all();
    let preface = [0, 0, 0, 0, b'B', b'K', b'L', 1];
    let frames = [
        b"GET / HTTP/1.1".to_vec(),
        vec![0; 50_000],
        [&preface[..], &[255, 255]].concat(),
        preface.into(),
    ];
    let mut strangers = Vec::from_iter(frames.iter().map(|_| stranger(&room)));
    strangers
        .iter_mut()
        .zip(&frames)
        .for_each(|((end, peer), frame)| end.send(*peer, frame).unwrap());
    room.tick();
    let closed =
        Vec::from_iter(strangers.iter_mut().map(|(end, _)| is_closed(&mut **end, room.now)));
    assert_eq!(closed, [true, true, true, false]);
    room.wait(5);
    assert!(is_closed(&mut *strangers[3].0, room.now), "a silent stranger is kept");

    let (mut flood, peer) = stranger(&room);
    (0..5000).for_each(|_| flood.send(peer, &[0, 0]).unwrap());
    room.wait(1);
    assert!(is_closed(&mut *flood, room.now));
    let mut crowd = Vec::new();
    while room.record(0).is_none() {
        crowd.extend((0..20).map(|_| stranger(&room)));
        room.play();
        assert!(room.is_up() && room.nodes[0].link.pool.connections.len() <= 9);
    }
    let record = room.finish(2);
    assert_eq!((record.ending, record.remarks.len()), (Ending::Rules, 0));
}

#[test]
fn another_version_of_the_protocol_is_named_at_both_ends() {
    let mut room = Room::of(1, "ghosts", &[""], false);
    let (mut newer, peer) = stranger(&room);
    newer.send(peer, &[0, 0, 0, 0, b'B', b'K', b'L', 2, 7, 7]).unwrap();
    room.tick();
    let advice = "version 2 of the protocol, and this one 1; update bluffkit on this one";
    assert!(room.nodes[0].link.news().unwrap().contains(advice));
    let mut events = std::iter::from_fn(|| newer.poll(room.now));
    assert!(
        events.any(|event| matches!(event, Event::Frame(_, frame) if frame.ends_with(b"BKL\x01")))
    );

    let address = newer.listen("newer").unwrap();
    room.add("cy", |room, device, _| {
        Link::join(device, &room.registry, vec![Route { transport: "way 0".into(), address }], None)
    });
    room.tick();
    let Some(Event::Connected { peer, .. }) = newer.poll(room.now) else { panic!("no call") };
    newer.send(peer, &[0, 0, 0, 0, b'B', b'K', b'L', 2]).unwrap();
    assert_eq!(failure(&mut room, 2), LinkError::Version(2));
}

#[test]
fn other_rules_are_named_at_both_ends() {
    let mut room = Room::of(1, "ghosts", &[""], false);
    let Side::Host(host) = &mut room.nodes[0].link.side else { panic!("no host") };
    host.offer.rules_version = 2;
    let said = failure(&mut room, 1).to_string();
    assert!(
        said.ends_with("by version 2 of its rules, and this program has 1; update this one"),
        "{said}"
    );
    room.wait(1);
    assert!(room.nodes[0].link.news().unwrap().contains("another version of its rules"));

    room.add("cy", |room, device, _| Link::join(device, &Registry::default(), room.routes(), None));
    assert!(failure(&mut room, 2).to_string().ends_with("or load its plugin"));
}

#[test]
fn no_host_at_an_address_gives_the_transports_reason() {
    let mut room = Room::new(1, &[""]);
    let route = Route { transport: "way 0".into(), address: "77".into() };
    room.add("bo", |room, device, _| Link::join(device, &room.registry, vec![route], None));
    assert_eq!(failure(&mut room, 0).to_string(), "no one is listening at `77`");
}

#[test]
fn a_name_cannot_carry_control_codes() {
    const NAME: &str = "\u{1b}[2Jev\u{9b}il\u{202e}";
    let mut room = Room::of(1, "ghosts", &[""], false);
    // An honest program would have tidied its own name.
    room.nodes[1].link.shared.player.name = NAME.into();
    room.nodes[0].confirms = false;
    room.until(|room| code(room, 0).is_some());
    assert_eq!(code(&room, 0).unwrap().0, "�[2Jev�il�");

    let mut hosts = Vec::new();
    room.nodes[0].transports[0].transport.listen(NAME).unwrap();
    room.nodes[1].transports[0].transport.scan().unwrap();
    look(&mut room.nodes[1].transports, &mut hosts, TICK);
    assert_eq!(Vec::from_iter(hosts.iter().map(|host| &*host.name)), ["�[2Jev�il�"]);
}

#[test]
fn a_rematch_needs_everyone_and_moves_the_seats_on() {
    for (game, only_referees) in
        [("ghosts(max_plies: 6)", false), ("kuhn(seats: 3)", false), ("kuhn", true)]
    {
        let mut room = Room::of(1, game, &[""], only_referees);
        let devices = room.nodes.len();
        let first = room.finish(devices);
        for index in usize::from(only_referees)..devices {
            room.wait(2);
            assert!(room.record(1).is_some());
            room.nodes[index].link.rematch();
        }
        room.until(|room| room.nodes.iter().all(|node| node.link.seated().unwrap().number == 2));
        room.restart(0);
        let second = room.finish(devices);
        assert_ne!(first.header.id, second.header.id);
        assert_eq!(first.header.players[0], second.header.players[1]);
    }
}

#[test]
fn nothing_is_sent_until_it_is_stored() {
    let mut room = Room::of(1, "ghosts", &[""], false);
    room.seat_all();
    let setup = room.legal(0)[0];
    let super::Node { link, transports, .. } = &mut room.nodes[0];
    link.play(setup, 0).unwrap();
    let before = link.bytes_sent();
    let refused =
        link.poll(room.now + TICK, transports, &mut |_, _| Err("the disk is full".into()));
    assert_eq!(
        (refused, link.bytes_sent()),
        (Err(LinkError::Storage("the disk is full".into())), before)
    );
    assert_eq!(room.finish(2).ending, Ending::Rules);
}

#[test]
fn a_journal_that_is_damaged_or_newer_is_refused() {
    let mut room = Room::of(1, "ghosts", &[""], false);
    room.seat_all();
    let journal = room.nodes[0].stored.clone().unwrap();
    assert_eq!(Outline::of(&journal).map(|outline| outline.is_host), Ok(true));
    assert!(matches!(Outline::of(&journal[..50]), Err(LinkError::Journal(_))));
    let newer = [&[3], &journal[1..]].concat();
    assert!(Outline::of(&newer).unwrap_err().to_string().contains("newer version"));
}
