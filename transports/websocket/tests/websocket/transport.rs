//! Ends, over sockets and within the program.

use std::net::TcpListener;
use std::time::{Duration, Instant};

use bluffkit_core::parts::TransportPart;
use bluffkit_core::transport::{Event, Peer, TransportError};
use bluffkit_core::{Registry, Seed, Transport};
use bluffkit_websocket::relay::Relay;

use crate::server::{Server, pause};

type End = Box<dyn Transport>;

fn registry() -> Registry {
    Registry::with(&[bluffkit_websocket::register]).unwrap()
}

fn spec(url: &str) -> String {
    format!("websocket(server: {url:?})")
}

fn end(url: &str, seed: u64) -> End {
    registry().transport(&spec(url).parse().unwrap(), Seed(seed)).unwrap()
}

fn conform(registry: &Registry, spec: &str) {
    let start = Instant::now();
    let mut wait = || {
        pause();
        start.elapsed()
    };
    bluffkit_check::transport(registry, &spec.parse().unwrap(), Seed(1), &mut wait).unwrap();
}

fn next(end: &mut End) -> Event {
    let start = Instant::now();
    loop {
        if let Some(event) = end.poll(Duration::ZERO) {
            return event;
        }
        assert!(start.elapsed() < Duration::from_secs(10), "nothing happened");
        pause();
    }
}

fn connected(end: &mut End) -> Peer {
    match next(end) {
        Event::Connected { peer, frame_limit: 4096 } => peer,
        other => panic!("{other:?}"),
    }
}

fn closed(end: &mut End) -> String {
    match next(end) {
        Event::Closed(_, why) => why,
        other => panic!("{other:?}"),
    }
}

/// The connection as the host knows it, and as the guest does.
fn join(host: &mut End, guest: &mut End, address: &str) -> (Peer, Peer) {
    guest.connect(address).unwrap();
    let at_guest = connected(guest);
    (connected(host), at_guest)
}

/// What an end reports in a short while, with its clock stopped at this many milliseconds.
fn at(end: &mut End, millis: u64) -> Vec<Event> {
    let poll = |_| {
        pause();
        end.poll(Duration::from_millis(millis))
    };
    (0..150).filter_map(poll).collect()
}

fn hosting() -> (Server, End, End, String) {
    let server = Server::start();
    let (mut host, guest) = (end(&server.url, 1), end(&server.url, 2));
    let link = host.listen("ann").unwrap();
    (server, host, guest, link)
}

#[test]
fn it_passes_the_check_for_every_transport() {
    let server = Server::start();
    conform(&registry(), &spec(&server.url));
}

#[test]
fn an_end_within_the_program_passes_it_too() {
    let (mut registry, relay) = (Registry::default(), Relay::default());
    let part = TransportPart::new("local", "", move |_, &seed| Ok(Box::new(relay.end(seed)) as _));
    registry.add_transport(part).unwrap();
    conform(&registry, "local");
}

#[test]
fn a_room_is_joined_by_link_or_code_from_inside_or_outside_the_server() {
    let (server, mut host, mut guest, link) = hosting();
    let code = link.strip_prefix(&format!("{}/#join=", server.url)).unwrap();
    for address in [&link, &link.replace("http", "ws"), &format!(" {} ", code.to_lowercase())] {
        join(&mut host, &mut guest, address);
    }
    join(&mut host, &mut end(&format!("{}/elsewhere", server.url), 3), &link);
    closed(&mut host);

    let mut inside: End = Box::new(server.relay.end(Seed(4)));
    join(&mut host, &mut inside, &format!("anything#join={code}"));
    let code = inside.listen("bob").unwrap();
    join(&mut inside, &mut guest, &code);
}

#[test]
fn a_text_of_another_form_is_refused_at_once() {
    let server = Server::start();
    let mut guest = end(&server.url, 1);
    for (text, hint) in [
        ("AA:BB:CC:DD:EE:FF", "six letters"),
        ("127.0.0.1:8371", "six letters"),
        (&server.url, "whole link"),
        (&format!("{}/#join=ABC", server.url), "six letters"),
        (&format!("{}/#join=ABC234", server.url.replace("http", "https")), "no TLS"),
    ] {
        let refusal = guest.connect(text);
        assert!(matches!(refusal, Err(TransportError::Unavailable(why)) if why.contains(hint)));
    }
    let secure = spec(&server.url.replace("http", "wss")).parse().unwrap();
    assert!(registry().transport(&secure, Seed(1)).err().unwrap().to_string().contains("no TLS"));
}

#[test]
fn a_wrong_code_path_or_port_is_explained() {
    let server = Server::start();
    let mut guest = end(&server.url, 1);
    guest.connect("ABC234").unwrap();
    assert!(closed(&mut guest).starts_with("no game has the code ABC234"));

    let why = |url: &str| end(url, 1).listen("ann").unwrap_err().to_string();
    assert!(why(&format!("{}/elsewhere", server.url)).contains("answers 404"));
    // The calling side of a connection holds a port on which nothing listens.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let held = std::net::TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let url = format!("http://{}", held.local_addr().unwrap());
    assert!(why(&url).starts_with("nothing is listening"));
}

#[test]
fn an_attempt_that_gets_no_answer_gives_up_after_three_seconds() {
    let mute = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut guest = end(&format!("http://{}", mute.local_addr().unwrap()), 1);
    let start = Instant::now();
    let peer = guest.connect("ABC234").unwrap();
    assert!(start.elapsed() < Duration::from_secs(1));
    assert_eq!(guest.send(peer, b"early"), Err(TransportError::Closed));
    assert!(closed(&mut guest).contains("does not answer"));
    assert!((2900..4500).contains(&start.elapsed().as_millis()));
}

#[test]
fn a_restarted_host_takes_its_room_back() {
    let (server, _old, mut guest, link) = hosting();
    server.freeze();
    let mut new = end(&server.url, 1);
    assert_eq!(new.listen("ann").unwrap(), link);
    join(&mut new, &mut guest, &link);
    assert_ne!(end(&server.url, 3).listen("bob").unwrap(), link);
}

#[test]
fn a_host_whose_socket_breaks_registers_again_after_half_a_second() {
    let (server, mut host, mut guest, link) = hosting();
    let (before, _) = join(&mut host, &mut guest, &link);
    server.cut();
    closed(&mut host);
    closed(&mut guest);
    assert_eq!((at(&mut host, 499), server.sockets_so_far()), (vec![], 2));
    at(&mut host, 500);
    assert_ne!(join(&mut host, &mut guest, &link).0, before);
}

#[test]
fn a_host_keeps_its_socket_while_it_hears_echoes_and_no_longer() {
    let (server, mut host, mut guest, link) = hosting();
    let (peer, _) = join(&mut host, &mut guest, &link);
    assert!([15_000, 29_000].iter().all(|&millis| at(&mut host, millis).is_empty()));
    server.freeze();
    assert!([30_000, 32_999].iter().all(|&millis| at(&mut host, millis).is_empty()));
    assert!(matches!(at(&mut host, 33_000)[..], [Event::Closed(of, _)] if of == peer));
}

#[test]
fn closing_a_guest_tests_the_socket_at_once() {
    let (server, mut host, mut guest, link) = hosting();
    let (peer, _) = join(&mut host, &mut guest, &link);
    server.freeze();
    host.close(peer);
    for millis in [4000, 7000, 7500] {
        at(&mut host, millis);
    }
    join(&mut host, &mut guest, &link);
}

#[test]
fn a_burst_of_the_longest_frames_outlives_a_drop_of_either_side() {
    for sender in 0..2 {
        let (_server, mut host, mut guest, link) = hosting();
        let peers = join(&mut host, &mut guest, &link);
        let mut sides = vec![(host, peers.0), (guest, peers.1)];
        let (mut from, peer) = sides.remove(sender);
        (0..64).for_each(|index| from.send(peer, &[index; 4096]).unwrap());
        drop(from);
        let (to, peer) = &mut sides[0];
        assert!((0..64).all(|index| next(to) == Event::Frame(*peer, vec![index; 4096])));
        closed(to);
    }
}

#[test]
fn a_flood_that_waits_in_the_hosts_socket_does_not_hold_up_another_guest() {
    let (server, mut host, _, link) = hosting();
    let mut guests: End = Box::new(server.relay.end(Seed(2)));
    let [loud, quiet] = [(); 2].map(|()| join(&mut host, &mut guests, &link));
    for _ in 0..30 {
        (0..100).for_each(|_| guests.send(loud.1, b"flood").unwrap());
        std::thread::sleep(Duration::from_millis(15));
    }
    guests.send(quiet.1, b"hello").unwrap();
    std::thread::sleep(Duration::from_millis(100));
    assert!((0..300).any(|_| next(&mut host) == Event::Frame(quiet.0, "hello".into())));
}
