//! Play resumes soon after each way of breaking the link.

use std::thread::sleep;
use std::time::{Duration, Instant};

use bluffkit_core::Transport;
use bluffkit_core::transport::{Event, Peer};

use crate::common::{self, HOST, JOINER, Subprocess};

const HEARTBEAT: Duration = Duration::from_secs(1);
const SILENCE: Duration = Duration::from_secs(4);
const REDIAL: Duration = Duration::from_millis(500);
const RESUME: Duration = Duration::from_secs(5);

/// An end that behaves as a protocol would: it beats, gives up on silence and calls again.
struct Player {
    end: Box<dyn Transport>,
    /// A joiner's host, and when to call it next.
    host: Option<String>,
    call_at: Option<Instant>,
    peer: Option<Peer>,
    heard_at: Instant,
    beat_at: Instant,
    /// The last connection on which a frame arrived.
    proven: Option<Peer>,
}

impl Player {
    fn new(adapter: &str) -> Player {
        let (mut end, now) = (common::end(adapter), Instant::now());
        let host = (adapter != HOST).then(|| common::address(HOST));
        if host.is_none() {
            end.listen("ann").unwrap();
        }
        let call_at = Some(now);
        Player { end, host, call_at, peer: None, heard_at: now, beat_at: now, proven: None }
    }

    fn step(&mut self) {
        let now = Instant::now();
        while let Some(event) = self.end.poll(Duration::ZERO) {
            match event {
                Event::Connected { peer, .. } => {
                    (self.peer, self.heard_at, self.beat_at) = (Some(peer), now, now);
                }
                Event::Frame(peer, _) => (self.proven, self.heard_at) = (Some(peer), now),
                Event::Closed(..) => (self.peer, self.call_at) = (None, Some(now + REDIAL)),
                other => panic!("{other:?}"),
            }
        }
        if let Some(peer) = self.peer.take_if(|_| now > self.heard_at + SILENCE) {
            self.end.close(peer);
            self.call_at = Some(now);
        }
        if let Some(peer) = self.peer.filter(|_| now >= self.beat_at) {
            // The connection may have ended since it was polled.
            let _ = self.end.send(peer, b"hb");
            self.beat_at = now + HEARTBEAT;
        }
        if let (Some(host), Some(_)) = (&self.host, self.call_at.take_if(|at| now >= *at)) {
            self.end.connect(host).unwrap();
        }
    }
}

fn play(players: &mut [Player], time: Duration) {
    let start = Instant::now();
    while start.elapsed() < time {
        players.iter_mut().for_each(Player::step);
        sleep(Duration::from_millis(20));
    }
}

/// How long it takes until every player has had a frame on a new connection.
fn meet(players: &mut [Player]) -> Duration {
    let start = Instant::now();
    let before: Vec<_> = players.iter().map(|player| player.proven).collect();
    common::until("a new connection", || {
        players.iter_mut().for_each(Player::step);
        players.iter().zip(&before).all(|(player, old)| player.proven != *old).then_some(())
    });
    start.elapsed()
}

fn assert_resumes(players: &mut [Player], after: &str) {
    let time = meet(players);
    println!("resumed {:.1} s after {after}", time.as_secs_f64());
    assert!(time < RESUME);
}

#[test]
#[ignore = "needs .ci/bluetooth-vm"]
fn play_resumes_after_a_disconnection_a_power_cycle_or_a_close() {
    let _adapters = common::adapters();
    let players = &mut [Player::new(HOST), Player::new(JOINER)];
    meet(players);
    for (from, to, whose) in [(HOST, JOINER, "host"), (JOINER, HOST, "joiner")] {
        std::thread::scope(|scope| {
            let forced = scope.spawn(|| common::disconnect(from, to));
            let old = players[1].peer;
            common::until("the link to drop", || {
                players.iter_mut().for_each(Player::step);
                (forced.is_finished() || players[1].peer != old).then_some(())
            });
        });
        assert_resumes(players, &format!("a forced disconnection at the {whose}"));

        common::power(from, false);
        play(players, HEARTBEAT);
        common::power(from, true);
        assert_resumes(players, &format!("a power cycle of the {whose}'s adapter"));
    }
    players[1].heard_at -= 2 * SILENCE;
    assert_resumes(players, "the joiner closed and called at once");
}

fn survives_the_death_of(victim: &str, survivor: &str, who: &str) {
    let _adapters = common::adapters();
    if let Some(adapter) = Subprocess::role() {
        return play(&mut [Player::new(&adapter)], Duration::from_secs(60));
    }
    let players = &mut [Player::new(survivor)];
    let mut other = Subprocess::start(victim, &[]);
    meet(players);
    for pause in [0, 5] {
        drop(other);
        play(players, Duration::from_secs(pause));
        other = Subprocess::start(victim, &[]);
        assert_resumes(players, &format!("restarting a {who} that was dead for {pause} s"));
    }
}

#[test]
#[ignore = "needs .ci/bluetooth-vm"]
fn play_resumes_when_a_killed_host_restarts() {
    survives_the_death_of(HOST, JOINER, "host");
}

#[test]
#[ignore = "needs .ci/bluetooth-vm"]
fn play_resumes_when_a_killed_joiner_restarts() {
    survives_the_death_of(JOINER, HOST, "joiner");
}
