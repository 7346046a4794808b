//! The Transport trait, from scanning to closing.

use std::time::Duration;

use bluffkit_core::transport::{Event, TransportError};
use bluffkit_core::{Registry, Seed, Transport};

fn ends(spec: &str) -> [Box<dyn Transport>; 2] {
    let registry = Registry::with(&[bluffkit_memory::register]).unwrap();
    [1, 2].map(|seed| registry.transport(&spec.parse().unwrap(), Seed(seed)).unwrap())
}

fn events(end: &mut dyn Transport, ms: u64) -> Vec<Event> {
    std::iter::from_fn(|| end.poll(Duration::from_millis(ms))).collect()
}

#[test]
fn a_guest_finds_a_host_and_learns_when_it_goes() {
    let [mut host, mut guest] = ends("memory(frame_limit: 3)");
    let address = host.listen("ann").unwrap();
    guest.scan().unwrap();
    assert_eq!(
        events(&mut *guest, 0),
        [Event::Found { address: address.clone(), name: "ann".into() }]
    );
    let peer = guest.connect(&address).unwrap();
    assert_eq!(guest.send(peer, b"four"), Err(TransportError::TooLong { length: 4, limit: 3 }));
    drop(host);
    assert!(matches!(events(&mut *guest, 0)[..], [Event::Connected { .. }, Event::Closed(..)]));
    assert_eq!(guest.send(peer, b"hi"), Err(TransportError::Closed));
}

#[test]
fn frames_can_be_lost_repeated_and_reordered() {
    let [mut host, mut guest] = ends("memory(loss: 0.2, repeat: 0.2, delay_ms: 50)");
    let peer = guest.connect(&host.listen("ann").unwrap()).unwrap();
    (0..100).for_each(|number| guest.send(peer, &[number]).unwrap());
    assert_eq!(events(&mut *host, 0).len(), 1, "no frame is due yet");
    let frame = |event| if let Event::Frame(_, frame) = event { frame[0] } else { panic!() };
    let arrived: Vec<u8> = events(&mut *host, 50).into_iter().map(frame).collect();
    let distinct = arrived.iter().collect::<std::collections::BTreeSet<_>>().len();
    assert!(!arrived.is_sorted() && (60..95).contains(&distinct) && arrived.len() > distinct);
}
