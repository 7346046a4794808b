//! `connect geister`, against a stand-in for the server on loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::thread::JoinHandle;

use bluffkit_core::{Rng, Seed};

use super::*;

/// The client's ghosts and then the opponent's, as the client sees them: column, row, is bad.
struct Board([(i8, i8, bool); 16]);

impl Board {
    fn new(bad: &str) -> Board {
        Board(std::array::from_fn(|index| {
            let (x, y) = (1 + index as i8 % 4, 4 + index as i8 % 8 / 4);
            match index {
                0..8 => (x, y, bad.contains(char::from(b'A' + index as u8))),
                _ => (5 - x, 5 - y, index % 2 == 0),
            }
        }))
    }

    fn show(&self, all: bool) -> String {
        let show = |(index, &(x, y, is_bad)): (usize, &(i8, i8, bool))| match index {
            _ if x > 5 || (all && index >= 8) => {
                format!("{x}{y}{}", if is_bad { 'r' } else { 'b' })
            }
            0..8 => format!("{x}{y}{}", if is_bad { 'R' } else { 'B' }),
            _ => format!("{x}{y}u"),
        };
        self.0.iter().enumerate().map(show).collect()
    }

    /// Makes a move if it is legal.
    fn step(&mut self, ghost: usize, compass: usize) -> bool {
        let ((x, y, is_bad), (right, down)) =
            (self.0[ghost], [(0, -1), (1, 0), (0, 1), (-1, 0)][compass]);
        let mut to = (x + right, y + down);
        let there = self.0.iter().position(|&(x, y, _)| (x, y) == to);
        if !((0..6).contains(&to.0) && (0..6).contains(&to.1)) {
            if is_bad || x % 5 != 0 || y != 5 * (ghost as i8 / 8) {
                return false;
            }
            to = (8, 8);
        } else if there.is_some_and(|other| other / 8 == ghost / 8) {
            return false;
        }
        there.into_iter().for_each(|victim| self.0[victim] = (9, 9, self.0[victim].2));
        self.0[ghost] = (to.0, to.1, is_bad);
        true
    }

    fn winner(&self) -> Option<usize> {
        (0..2).find(|&side| {
            let count = |side: usize, at, bad| {
                self.0[8 * side..][..8].iter().filter(|g| **g == (at, at, bad)).count()
            };
            count(side, 8, false) > 0 || count(side, 9, true) == 4 || count(1 - side, 9, false) == 4
        })
    }
}

struct Peer(BufReader<TcpStream>);

impl Peer {
    /// Sends text in pieces of any size.
    fn send(&mut self, text: &str, rng: &mut Rng) {
        for piece in text.as_bytes().chunks(1 + rng.below(70)) {
            self.0.get_mut().write_all(piece).ok();
        }
    }

    fn hear(&mut self) -> String {
        let mut line = String::new();
        self.0.read_line(&mut line).unwrap();
        line.strip_suffix("\r\n").unwrap().into()
    }

    /// Plays at random, and returns the client's score. Acknowledgements come late and stale.
    fn play(&mut self, first: usize, rng: &mut Rng) -> f64 {
        self.send("SET?\r\n", rng);
        let mut board = Board::new(self.hear().strip_prefix("SET:").unwrap());
        for ply in first..first + 300 {
            if ply % 2 == 0 {
                self.send(&format!("MOV?{}\r\nOKR\r\n", board.show(false)), rng);
                let [b'M', b'O', b'V', b':', ghost, b',', compass] = *self.hear().as_bytes() else {
                    panic!()
                };
                assert!(
                    board.step((ghost - b'A').into(), "NESW".find(char::from(compass)).unwrap())
                );
            } else {
                while !board.step(8 + rng.below(8), rng.below(4)) {}
            }
            if let Some(winner) = board.winner() {
                self.send(&format!("{}:{}\r\n", ["WON", "LST"][winner], board.show(true)), rng);
                return 1.0 - winner as f64;
            }
        }
        self.send(&format!("DRW:{}\r\n", board.show(true)), rng);
        0.5
    }
}

/// Serves one connection after another, and returns the address.
fn serve<T: Send + 'static>(
    connections: usize,
    mut each: impl FnMut(usize, Peer, &mut Rng) -> T + Send + 'static,
) -> (String, JoinHandle<Vec<T>>) {
    let (listener, mut rng) = (TcpListener::bind("127.0.0.1:0").unwrap(), Seed(1).rng());
    let address = listener.local_addr().unwrap().to_string();
    let one = move |index| {
        let stream = listener.accept().unwrap().0;
        stream.set_nodelay(true).unwrap();
        each(index, Peer(BufReader::new(stream)), &mut rng)
    };
    (address, std::thread::spawn(move || (0..connections).map(one).collect()))
}

#[test]
fn games_in_either_seat_are_played_counted_and_stored() {
    for agent in ["random", "default(nodes:20)"] {
        // Every third connection is dropped, as between the real server's games.
        let (address, server) =
            serve(45, |index, mut peer, rng| (index % 3 > 0).then(|| peer.play(index % 2, rng)));
        let home = Home::new();
        let report = home.json(&format!(
            "connect geister {address} --agent {agent} --games 30 --opponent bo --seed 1"
        ));
        let scores: Vec<f64> = server.join().unwrap().into_iter().flatten().collect();
        let count = |result| scores.iter().filter(|&&score| score == result).count();
        assert_eq!(
            [&report["wins"], &report["draws"], &report["losses"]],
            [1.0, 0.5, 0.0].map(count)
        );
        assert_eq!((&report["forfeits"], &report["opponent_forfeits"]), (&0.into(), &0.into()));
        let read = home.json("evaluate --player bo --profiler bayes --quick");
        assert_eq!(read["results"][0]["games"], 30);
        assert!(read["results"][0]["error"].as_f64().unwrap() < 0.1, "bo's setup never changes");
    }
}

#[test]
fn a_server_that_misbehaves_gives_a_clear_error_and_the_finished_games_are_kept() {
    let start = Board::new("ABCD").show(false);
    let faults = [
        (String::new(), "hung up in the middle"),
        ("HELLO\r\n".into(), "\"HELLO\": that is not what a Geister server says"),
        ("NG \r\n".into(), "it refused"),
        ("MOV?14B\r\n".into(), "that is not a board"),
        (format!("MOV?{}\r\n", start.replace("41u", "43u")), "no legal move leads to that board"),
        ("x".repeat(10_000), "a line of over"),
        ("MOV?".into(), "asked for nothing in 2s"),
    ];
    for (text, message) in faults {
        let (address, server) = serve(2, move |index, mut peer, rng| {
            if index == 0 {
                peer.play(0, rng);
                return;
            }
            peer.send("SET?\r\n", rng);
            peer.hear();
            peer.send(&text, rng);
            if !text.is_empty() {
                peer.0.read_line(&mut String::new()).ok();
            }
        });
        let home = Home::new();
        let ran = home
            .run(&format!("connect geister {address} --agent random --games 3 --timeout 2 --json"));
        assert!(
            ran.status == 1 && ran.err.contains("game 2 on") && ran.err.contains(message),
            "{}",
            ran.err
        );
        assert!(ran.out.contains("\"games\":1"));
        assert_eq!(home.ok("export --json").lines().count(), 1);
        server.join().unwrap();
    }
}

#[test]
fn a_game_lost_on_time_is_a_forfeit_and_a_server_that_is_gone_is_named() {
    let (address, server) = serve(1, |_, mut peer, rng| {
        peer.send("SET?\r\n", rng);
        let board = Board::new(peer.hear().strip_prefix("SET:").unwrap());
        peer.send(&format!("MOV?{}\r\nLST:{}\r\n", board.show(false), board.show(true)), rng);
        peer.hear();
    });
    let home = Home::new();
    let report = home.json(&format!("connect geister {address} --agent random"));
    assert_eq!((&report["losses"], &report["forfeits"]), (&1.into(), &1.into()));
    server.join().unwrap();
    home.fails(&format!("connect geister {address} --wait 0.2"), 1, "no server answered");
    home.fails("connect geister 10000", 2, "is no HOST:PORT");
}
