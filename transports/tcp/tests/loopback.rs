//! Connections, on loopback alone.

mod common;

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::thread;
use std::time::Duration;

use bluffkit_core::transport::{Event, Peer, TransportError};
use common::{End, conform, end, next};
use socket2::{Domain, Socket, Type};

const LOCAL: &str = r#"tcp(bind: "127.0.0.1", port: 0)"#;

fn host() -> (End, String) {
    let mut host = end(LOCAL);
    let address = host.listen("ann").unwrap();
    (host, address)
}

fn on_port_of(address: &str) -> End {
    end(&format!(r#"tcp(bind: "127.0.0.1", port: {})"#, address.rsplit_once(':').unwrap().1))
}

fn connected(end: &mut End) -> Peer {
    match next(end) {
        Event::Connected { peer, frame_limit: 4096 } => peer,
        other => panic!("{other:?}"),
    }
}

fn closed(end: &mut End) -> (Peer, String) {
    match next(end) {
        Event::Closed(peer, why) => (peer, why),
        other => panic!("{other:?}"),
    }
}

fn caller(host: &mut End, address: &str) -> (TcpStream, Peer) {
    (TcpStream::connect(address).unwrap(), connected(host))
}

/// A port that is held, but not listened on.
fn held_port() -> (Socket, SocketAddr) {
    let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
    socket.bind(&SocketAddr::from(([127, 0, 0, 1], 0)).into()).unwrap();
    let address = socket.local_addr().unwrap().as_socket().unwrap();
    (socket, address)
}

#[test]
fn it_passes_the_check_for_every_transport() {
    conform(LOCAL);
}

#[test]
fn it_refuses_to_scan_on_loopback_and_to_dial_what_is_not_its_own() {
    let mut end = end(LOCAL);
    assert!(matches!(end.scan(), Err(TransportError::Unavailable(_))));
    assert!(matches!(end.connect("AA:BB:CC:DD:EE:FF"), Err(TransportError::Unavailable(_))));
}

#[test]
fn a_bare_name_is_looked_up_and_takes_the_port_of_the_options() {
    let (mut host, address) = host();
    let mut guest = on_port_of(&address);
    assert_eq!(guest.connect("localhost").unwrap(), connected(&mut guest));
    connected(&mut host);
}

#[test]
fn a_port_is_refused_while_in_use_and_free_as_soon_as_its_listener_is_gone() {
    let (mut host, address) = host();
    let _caller = caller(&mut host, &address);
    let mut second = on_port_of(&address);
    assert!(second.listen("bob").unwrap_err().to_string().contains("is in use"));
    drop(host);
    assert_eq!(second.listen("bob").unwrap(), address);
}

#[test]
fn a_port_with_no_listener_is_reported() {
    let ((_held, address), mut guest) = (held_port(), end(LOCAL));
    let peer = guest.connect(&address.to_string()).unwrap();
    let (of, why) = closed(&mut guest);
    assert!(of == peer && why.starts_with("nothing is listening"), "{why}");
}

#[test]
#[cfg(target_os = "linux")]
fn an_attempt_that_gets_no_answer_gives_up_after_three_seconds() {
    // Linux ignores callers while the backlog is full.
    let ((socket, address), mut guest) = (held_port(), end(LOCAL));
    socket.listen(0).unwrap();
    let _waiting = TcpStream::connect(address).unwrap();
    let start = std::time::Instant::now();
    guest.connect(&address.to_string()).unwrap();
    assert!(start.elapsed() < Duration::from_secs(1));
    assert!(closed(&mut guest).1.contains("does not answer"));
    assert!((2900..4500).contains(&start.elapsed().as_millis()));
}

#[test]
fn frames_are_put_together_however_the_bytes_arrive() {
    let (mut host, address) = host();
    let (mut stream, peer) = caller(&mut host, &address);
    for byte in [0, 2, b'h'] {
        stream.write_all(&[byte]).unwrap();
        common::pause();
        assert_eq!(host.poll(Duration::ZERO), None);
    }
    stream.write_all(b"i\0\0\0\x01!").unwrap();
    for frame in ["hi", "", "!"] {
        assert_eq!(next(&mut host), Event::Frame(peer, frame.into()));
    }
}

#[test]
fn an_oversized_length_closes_that_connection_only() {
    let (mut host, address) = host();
    let [(mut bad, bad_peer), (mut good, good_peer)] = [(); 2].map(|_| caller(&mut host, &address));
    bad.write_all(&4097u16.to_be_bytes()).unwrap();
    assert_eq!(closed(&mut host).0, bad_peer);
    good.write_all(b"\0\x01!").unwrap();
    assert_eq!(next(&mut host), Event::Frame(good_peer, "!".into()));
}

#[test]
fn a_flood_holds_up_neither_another_connection_nor_the_caller() {
    let (mut host, address) = host();
    let [(mut loud, _), (mut quiet, peer)] = [(); 2].map(|_| caller(&mut host, &address));
    loud.write_all(&[0; 20_000]).unwrap();
    quiet.write_all(b"\0\x01!").unwrap();
    thread::sleep(Duration::from_millis(50));
    let events: Vec<Event> = std::iter::from_fn(|| host.poll(Duration::ZERO)).collect();
    assert!(events[..2].contains(&Event::Frame(peer, "!".into())));
    assert!(events.len() < 2000);
}

#[test]
fn callers_beyond_the_limit_are_turned_away() {
    let (mut host, address) = host();
    let _callers: Vec<_> = (0..64).map(|_| caller(&mut host, &address)).collect();
    let mut extra = TcpStream::connect(&address).unwrap();
    thread::sleep(Duration::from_millis(50));
    assert_eq!(host.poll(Duration::ZERO), None);
    extra.set_read_timeout(Some(Duration::from_secs(5))).unwrap();
    assert_eq!(extra.read(&mut [0]).unwrap(), 0);
}

#[test]
fn frames_for_a_stalled_reader_are_lost_whole_and_the_queued_ones_outlive_a_drop() {
    let (mut host, address) = host();
    let (mut stream, peer) = caller(&mut host, &address);
    // Unread bytes are what would turn a careless close into a reset.
    stream.write_all(b"\0\x01!").unwrap();
    (0..20_000).for_each(|_| host.send(peer, &[7; 4096]).unwrap());
    let reader = thread::spawn(move || {
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).map(|_| bytes)
    });
    drop(host);
    let bytes = reader.join().unwrap().unwrap();
    let frame = [&[16, 0][..], &[7; 4096]].concat();
    assert!(bytes.chunks(frame.len()).all(|chunk| chunk == frame));
    assert!((128..10_000).contains(&(bytes.len() / frame.len())));
}
