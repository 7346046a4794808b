//! A peer that is written from `docs/protocol.md`, and says anything under a true key.

use bluffkit_core::Wire;
use bluffkit_core::records::Player;
use sha2::{Digest, Sha256};
use snow::params::{CipherChoice, DHChoice, HashChoice};
use snow::resolvers::{CryptoResolver, DefaultResolver};
use snow::types::{Cipher, Dh, Hash, Random};

use crate::wire::{End, first};
use crate::{Property, game, join, split};

const PREFACE: &[u8] = b"BKL\x01";

struct Predictable;

impl Random for Predictable {
    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), snow::Error> {
        bytes.fill(9);
        Ok(())
    }
}

impl CryptoResolver for Predictable {
    fn resolve_rng(&self) -> Option<Box<dyn Random>> {
        Some(Box::new(Predictable))
    }

    fn resolve_dh(&self, choice: &DHChoice) -> Option<Box<dyn Dh>> {
        DefaultResolver.resolve_dh(choice)
    }

    fn resolve_hash(&self, choice: &HashChoice) -> Option<Box<dyn Hash>> {
        DefaultResolver.resolve_hash(choice)
    }

    fn resolve_cipher(&self, choice: &CipherChoice) -> Option<Box<dyn Cipher>> {
        DefaultResolver.resolve_cipher(choice)
    }
}

/// Sends some bytes of the stream in one frame, and returns those that come back.
fn exchange(end: &mut End, number: &mut u16, bytes: &[u8]) -> Vec<u8> {
    let frame = (!bytes.is_empty()).then(|| [&[0, 0][..], &number.to_be_bytes(), bytes].concat());
    *number += u16::from(frame.is_some());
    let mut frames = end.tick(Vec::from_iter(frame), &mut first);
    frames.extend((0..2).flat_map(|_| end.tick(Vec::new(), &mut first)));
    frames.iter().flat_map(|frame| frame.iter().skip(4).copied()).collect()
}

/// A byte for the side that is spoken to, and then signals. They are accepted if they take a host
/// to a game, or a guest past the code.
fn converse(bytes: &[u8]) -> bool {
    let Some((side, signals)) = bytes.split_first() else { return false };
    let [host, guest] = End::pair(&game(if side & 2 == 0 { "checkers" } else { "ghosts" }));
    let (is_caller, number, mut buffer) = (side & 1 == 0, &mut 0, [0; 4016]);
    let pattern = "Noise_NN_25519_ChaChaPoly_SHA256".parse().unwrap();
    let builder =
        snow::Builder::with_resolver(pattern, Box::new(Predictable)).prologue(PREFACE).unwrap();
    let (mut end, mut noise) = match is_caller {
        true => (host, builder.build_initiator().unwrap()),
        false => (guest, builder.build_responder().unwrap()),
    };
    // A `Call` with no ticket and a `Reply` both begin with a zero, and then have the handshake.
    let mut heard = if is_caller { Vec::new() } else { exchange(&mut end, number, &[]) };
    while !noise.is_handshake_finished() {
        if noise.is_my_turn() {
            let length = noise.write_message(&[], &mut buffer).unwrap();
            let record = join(&[(0u8, buffer[..length].to_vec()).to_wire()]);
            heard = exchange(&mut end, number, &[PREFACE, &record].concat());
        } else {
            let record = split(heard.strip_prefix(PREFACE).unwrap()).next().unwrap();
            noise.read_message(&<(u8, Vec<u8>)>::decode(record).unwrap().1, &mut []).unwrap();
        }
    }
    let mut cipher = noise.into_transport_mode().unwrap();
    for signal in split(signals).take(40) {
        let length = cipher.write_message(&signal[..signal.len().min(4000)], &mut buffer).unwrap();
        exchange(&mut end, number, &join(&[buffer[..length].into()]));
    }
    match is_caller {
        true => end.link.seated().is_some_and(|seated| seated.percepts.len() > 1 || side & 2 != 0),
        false => !end.journal.is_empty(),
    }
}

pub(crate) const SIGNALS: Property = Property {
    name: "signals_are_obeyed_or_end_the_connection",
    check: converse,
    samples: || {
        let (player, nonce) = (Player::named("cy"), [5u8; 32]);
        let promise: [u8; 32] =
            Sha256::digest([b"\0\0\0\x07promise\0\0\0\x20", &nonce[..]].concat()).into();
        let numbered = |number: u32, message: Vec<u8>| (0u8, number, message).to_wire();
        let step = |action: &str| (0u8, action.to_owned(), 900u32, 0u8).to_wire();
        let (hello, resume) = ((2u8, player.clone(), nonce).to_wire(), (4u8, [0u8; 10]).to_wire());
        // No release has this signal yet, so it must be passed over.
        let extension = vec![64, 1, 2, 3];
        let handshake = vec![extension.clone(), hello, resume.clone(), extension];
        let moves = vec![numbered(0, step("22-18")), numbered(1, vec![5])];
        let commit = vec![numbered(0, (2u8, vec![nonce; 8], 900u32).to_wire())];
        let greeting = (1u8, ("ghosts".to_owned(), 1u32, 0u8), player, promise).to_wire();
        let sample = |side: u8, signals: &[Vec<u8>]| [vec![side], join(signals)].concat();
        vec![
            sample(0, &[handshake.clone(), moves].concat()),
            sample(2, &[handshake, commit].concat()),
            sample(1, &[greeting, (3u8, nonce).to_wire(), resume]),
        ]
    },
};
