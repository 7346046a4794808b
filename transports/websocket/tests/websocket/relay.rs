//! The relay's side of the protocol, byte for byte.

use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::task::{Context, Poll, Wake, Waker};

use bluffkit_websocket::relay::{Limits, Relay, Visitor};

const HOST: &str = "host=ABC234&key=0f";
const JOIN: &str = "join=abc234";

fn message(kind: u8, peer: u8, payload: &str) -> Vec<u8> {
    [&[kind, 0, 0, 0, peer], payload.as_bytes()].concat()
}

fn poll(visitor: &Visitor) -> Poll<Option<Vec<u8>>> {
    visitor.poll_hear(&mut Context::from_waker(Waker::noop()))
}

fn heard(visitor: &Visitor) -> Vec<Vec<u8>> {
    let next = || if let Poll::Ready(message) = poll(visitor) { message } else { None };
    std::iter::from_fn(next).collect()
}

fn is_done(visitor: &Visitor) -> bool {
    heard(visitor).last().is_some_and(|last| last.starts_with(&[2, 0, 0, 0, 0]))
        && poll(visitor) == Poll::Ready(None)
}

fn refusal(relay: &Relay, query: &str) -> String {
    let refusal = relay.enter(query).err().expect(query);
    String::from_utf8(refusal.strip_prefix(&[2, 0, 0, 0, 0]).unwrap().into()).unwrap()
}

/// A host and two guests, with nothing left to hear.
fn room(relay: &Relay) -> [Visitor; 3] {
    let visitors = [HOST, JOIN, JOIN].map(|query| relay.enter(query).unwrap());
    assert_eq!(heard(&visitors[0]), [0, 1, 2].map(|peer| message(0, peer, "")));
    assert!(visitors[1..].iter().all(|guest| heard(guest) == [message(0, 0, "")]));
    visitors
}

#[test]
fn frames_reach_their_peer_alone_and_keep_alives_come_back() {
    let [host, first, second] = room(&Relay::default());
    second.say(&message(1, 0, "up"));
    assert_eq!(heard(&host), [message(1, 2, "up")]);
    for said in [message(1, 1, "down"), message(1, 9, "nobody"), message(3, 0, "")] {
        host.say(&said);
    }
    assert_eq!(heard(&first), [message(1, 0, "down")]);
    assert_eq!(heard(&host), [message(3, 0, "")]);
    assert_eq!(poll(&second), Poll::Pending);
}

#[test]
fn a_close_follows_the_frames_before_it_and_gives_its_reason_in_one_line() {
    let [host, first, second] = room(&Relay::default());
    host.say(&message(1, 1, "last"));
    host.say(&message(2, 1, "go\naway"));
    assert_eq!(heard(&first), [message(1, 0, "last"), message(2, 0, "go\u{FFFD}away")]);
    assert_eq!(poll(&first), Poll::Ready(None));
    first.say(&message(1, 0, "late"));
    second.say(&message(1, 0, "last"));
    drop((first, second));
    let left = message(2, 2, "the other end closed the connection");
    assert_eq!(heard(&host), [message(1, 2, "last"), left]);
}

#[test]
fn the_same_key_takes_a_room_over_and_another_is_refused() {
    let relay = Relay::default();
    let old = room(&relay);
    assert!(refusal(&relay, "host=ABC234&key=0f0").contains("is taken"));
    let new = relay.enter("key=0F&host=abc234").unwrap();
    assert!(old.iter().all(is_done));
    drop(old);
    let guest = relay.enter(JOIN).unwrap();
    assert_eq!(heard(&new), [message(0, 0, ""), message(0, 1, "")]);
    drop(new);
    assert!(is_done(&guest));
    assert!(refusal(&relay, JOIN).starts_with("no game has the code ABC234"));
}

#[test]
fn limits_and_bad_queries_are_refused() {
    let mut limits = Limits::default();
    (limits.rooms, limits.guests) = (1, 2);
    let relay = Relay::new(limits);
    let _room = room(&relay);
    assert!(refusal(&relay, JOIN).contains("game ABC234 is full"));
    assert!(refusal(&relay, "host=ZZZZZZ&key=1").contains("server is full"));
    for query in ["join=ABC23", "join=ABC230", "join=ABC2é", "host=&key=1"] {
        assert!(refusal(&relay, query).starts_with("check the code"));
    }
    let long = format!("{HOST}{}", "0".repeat(63));
    for query in ["", "host=ABC234", "host=ABC234&key=", "host=ABC234&key=xy", &long] {
        assert!(refusal(&relay, query).starts_with("ask for"));
    }
}

#[test]
fn a_bad_message_ends_its_senders_visit_only() {
    let long = message(1, 0, &"x".repeat(4097));
    for bad in [vec![1, 0], message(9, 0, ""), message(0, 0, ""), message(2, 2, ""), long] {
        let [host, first, second] = room(&Relay::default());
        first.say(&bad);
        assert!(is_done(&first));
        assert!(matches!(&heard(&host)[..], [close] if close.starts_with(&[2, 0, 0, 0, 1])));
        assert!(poll(&host).is_pending() && poll(&second).is_pending());
    }
}

#[test]
fn a_flood_is_cut_short_and_does_not_hold_up_another_guest() {
    let [host, loud, quiet] = room(&Relay::default());
    (0..1000).for_each(|_| loud.say(&message(1, 0, "flood")));
    quiet.say(&message(1, 0, "hello"));
    drop(loud);
    let heard = heard(&host);
    assert_eq!((heard.len(), &heard[1], heard[129][0]), (130, &message(1, 2, "hello"), 2));
}

#[test]
fn queues_are_short_only_while_the_relay_holds_too_much() {
    let mut limits = Limits::default();
    limits.bytes = 1000;
    let [host, first, second] = room(&Relay::new(limits));
    let burst = || {
        (0..64).for_each(|_| second.say(&message(1, 0, "")));
        heard(&host).iter().filter(|message| message[0] == 1).count()
    };
    host.say(&message(1, 1, &"x".repeat(1000)));
    assert_eq!(burst(), 4);
    drop(first);
    assert_eq!(burst(), 64);
}

#[test]
fn guests_cannot_pile_up_news_for_a_host_that_does_not_read() {
    let relay = Relay::default();
    let host = relay.enter(HOST).unwrap();
    assert_eq!((0..100).filter(|_| relay.enter(JOIN).is_ok()).count(), 32);
    heard(&host);
    assert!(relay.enter(JOIN).is_ok());
}

#[test]
fn a_waiting_visitor_is_woken() {
    struct Flag(AtomicBool);
    impl Wake for Flag {
        fn wake(self: Arc<Self>) {
            self.0.store(true, SeqCst);
        }
    }

    let [host, guest, _other] = room(&Relay::default());
    let flag = Arc::new(Flag(false.into()));
    let waker = Waker::from(flag.clone());
    let (mut hearing, mut context) = (pin!(host.hear()), Context::from_waker(&waker));
    assert!(hearing.as_mut().poll(&mut context).is_pending() && !flag.0.load(SeqCst));
    guest.say(&message(1, 0, "boo"));
    assert!(flag.0.load(SeqCst));
    assert_eq!(hearing.poll(&mut context), Poll::Ready(Some(message(1, 1, "boo"))));
}
