//! Finding a host, and moving frames.

use bluffkit_core::Transport;
use bluffkit_core::transport::{Event, Peer, TransportError};

use crate::common::{self, HOST, JOINER, closed, connected, end, next};

/// Queues 64 frames at once, from one byte to the limit.
fn burst(from: &mut dyn Transport, peer: Peer, limit: usize) -> Vec<Vec<u8>> {
    let frame = |n: usize| (0..1 + (limit - 1) * n / 63).map(|at| (n + at * 7) as u8).collect();
    let frames: Vec<Vec<u8>> = (0..64).map(frame).collect();
    frames.iter().for_each(|frame| from.send(peer, frame).unwrap());
    frames
}

fn assert_arrive(at: &mut dyn Transport, peer: Peer, mut frames: Vec<Vec<u8>>) {
    while !frames.is_empty() {
        let event = next(at);
        let sent = frames.iter().position(|frame| event == Event::Frame(peer, frame.clone()));
        frames.remove(sent.unwrap_or_else(|| panic!("{event:?} with {} to come", frames.len())));
    }
}

#[test]
#[ignore = "needs .ci/bluetooth-vm"]
fn frames_pass_both_ways_up_to_the_limit_and_outlast_a_close() {
    let _adapters = common::adapters();
    let (mut host, mut joiner) = (common::make("bluetooth"), end(JOINER));
    let address = host.listen("ann").unwrap();
    assert_eq!(address, common::address(HOST));
    let called = joiner.connect(&address.to_lowercase()).unwrap();

    let mtu: usize = std::env::var("BT_MTU").unwrap().parse().unwrap();
    let limit = (mtu - 3).min(244);
    assert_eq!(connected(&mut *joiner), (called, limit));
    let (guest, host_limit) = connected(&mut *host);
    assert_eq!(host_limit, (mtu - 5).min(244));
    let too_long = |limit| Err(TransportError::TooLong { length: limit + 1, limit });
    assert_eq!(host.send(guest, &vec![0; host_limit + 1]), too_long(host_limit));
    assert_eq!(joiner.send(called, &vec![0; limit + 1]), too_long(limit));

    assert_arrive(&mut *host, guest, burst(&mut *joiner, called, limit));
    let frames = burst(&mut *host, guest, host_limit);
    host.close(guest);
    assert_arrive(&mut *joiner, called, frames);
    closed(&mut *joiner);
    assert_eq!(host.send(guest, b"late"), Err(TransportError::Closed));
    assert_eq!(joiner.send(called, b"late"), Err(TransportError::Closed));
}

#[test]
#[ignore = "needs .ci/bluetooth-vm"]
fn each_scan_finds_a_host_by_its_present_name() {
    let _adapters = common::adapters();
    let (mut host, mut joiner) = (end(HOST), end(JOINER));
    let address = host.listen("Zoë").unwrap();
    let found = |name: &str| Event::Found { address: address.clone(), name: name.into() };
    for _ in 0..2 {
        joiner.scan().unwrap();
        assert_eq!(next(&mut *joiner), found("Zoë"));
    }
    host.listen(&format!("a{}", "ë".repeat(20))).unwrap();
    assert_eq!(next(&mut *joiner), found(&format!("a{}", "ë".repeat(14))));
}

#[test]
#[ignore = "needs .ci/bluetooth-vm"]
fn dropping_an_end_sends_its_last_frame_and_leaves_nothing_behind() {
    let _adapters = common::adapters();
    for leaver in 0..2 {
        let mut ends = vec![end(HOST), end(JOINER)];
        let address = ends[0].listen("ann").unwrap();
        ends[1].connect(&address).unwrap();
        let peers = [connected(&mut *ends[0]).0, connected(&mut *ends[1]).0];
        ends.remove(leaver).send(peers[leaver], b"bye").unwrap();
        assert!(!common::is_linked(JOINER, HOST));
        assert_eq!(next(&mut *ends[0]), Event::Frame(peers[1 - leaver], b"bye".into()));
        closed(&mut *ends[0]);
        drop(ends);
        assert_eq!(common::advertisements(HOST), 0);
    }
}
