//! All that is ever sent, in postcard. `docs/protocol.md` gives the order.

use bluffkit_core::records::{Ending, Player, RecordId, Step, player_name};
use bluffkit_core::text::harmless;
use bluffkit_core::{Seat, Seed, Spec};
use serde::{Deserialize, Serialize};

use crate::VERSION;
use crate::secrets::{Key, hash, short};

/// What each side sends first. It is the same in every version but for its last byte.
pub(crate) const PREFACE: [u8; 4] = [b'B', b'K', b'L', VERSION];

/// How a transport reaches a host.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Route {
    /// The transport's name.
    pub transport: String,
    /// What to connect to.
    pub address: String,
}

/// Who can see what.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Trust {
    /// No device knows the other's labels.
    Sealed,
    /// The host plays and referees, so its device knows everything.
    Host,
    /// The host only referees.
    Referee,
}

/// The guest's first message.
#[derive(Serialize, Deserialize)]
pub(crate) struct Call {
    pub(crate) ticket: Option<[u8; 8]>,
    pub(crate) noise: Vec<u8>,
}

/// The host's.
#[derive(Serialize, Deserialize)]
pub(crate) enum Reply {
    Noise(Vec<u8>),
    Full,
    /// It has no game for the ticket.
    Unknown,
}

/// The first bytes of signals that were added after the first release. Unknown ones are passed over.
pub(crate) const EXTENSIONS: std::ops::Range<u8> = 64..128;
/// From a host: who is at the table.
pub(crate) const ROSTER: u8 = 64;
/// From a guest: whether it wants a pause.
pub(crate) const PAUSE: u8 = 65;

/// What concerns one connection.
#[derive(Serialize, Deserialize)]
pub(crate) enum Signal {
    /// A [`Message`] and its number, which runs on from connection to connection.
    Numbered(u32, Vec<u8>),
    /// The host's nonce is hashed here, so that neither side can choose the short code.
    Greeting(Offer, Player, Key),
    /// The guest, and its nonce.
    Hello(Player, Key),
    /// The host's nonce.
    Reveal(Key),
    /// The messages that the sender has stored, and a host's routes. A guest's first one also says
    /// that its person has confirmed the code.
    Resume(Receipt, Vec<Route>),
    Bye(CloseReason),
}

/// How many messages have come, and a running hash of them.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Receipt {
    pub(crate) count: u32,
    digest: [u8; 8],
}

impl Receipt {
    pub(crate) fn and(self, message: &[u8]) -> Receipt {
        Receipt { count: self.count + 1, digest: short(&hash("heard", &[&self.digest, message])) }
    }
}

/// What is to be played.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Offer {
    pub(crate) game: String,
    pub(crate) rules_version: u32,
    pub(crate) trust: Trust,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum CloseReason {
    /// The sender has kept the game, to go on later.
    Paused,
    /// It will not be back.
    Left,
    Declined,
    OtherRules,
    Full,
}

/// What concerns the games. Each is stored before it is counted as heard.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Message {
    /// An action in notation, its think time, and the mover's labels that it shows.
    Step(String, u32, Vec<Opening>),
    /// The other seat's labels that the last step shows.
    Open(Vec<Opening>),
    /// A commitment to each object's label, and how long the setup took.
    Commit(Vec<Key>, u32),
    /// The end of a sealed game: whether the sender resigns, and every label.
    Close(bool, Vec<Opening>),
    /// From a referee: percepts and, if it awaits this seat, how many actions it has had from it.
    Told(Vec<Vec<u8>>, Option<u32>),
    /// To a referee.
    Resign,
    /// From a referee.
    Finished(Vec<Step>, Ending, Seed),
    /// A game begins.
    Terms(Terms),
    /// The sender has all that it needs for its record.
    Done,
    /// It would play again.
    Again,
    /// It has ended the game against the receiver, who was away or did not move.
    Claim,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Terms {
    /// Every guest's. The id is a hash of them, so that the host cannot use an old one again.
    pub(crate) tickets: Vec<[u8; 8]>,
    pub(crate) started: i64,
    pub(crate) players: Vec<Player>,
    /// The receiver's.
    pub(crate) seat: Seat,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Opening {
    pub(crate) object: u16,
    pub(crate) label: u8,
    pub(crate) salt: [u8; 16],
}

impl Opening {
    /// It names the game and the owner, so that no one can commit by copying the other side.
    pub(crate) fn commitment(&self, game: &RecordId, owner: Seat) -> Key {
        let (game, object) = (game.as_str().as_bytes(), self.object.to_be_bytes());
        hash("commitment", &[game, &[owner.0], &object, &[self.label], &self.salt])
    }
}

/// A player as others are told of them: without an agent's options that hold text, such as a path
/// or a command.
pub(crate) fn introduced(player: &Player) -> Player {
    let Some(Ok(agent)) = player.agent.as_deref().map(str::parse::<Spec>) else {
        return tidy(player);
    };
    let plain = agent.options().filter(|(_, value)| !value.contains('"'));
    let agent = plain.fold(Spec::named(agent.name()), |spec, (name, value)| spec.with(name, value));
    tidy(&Player::agent(&player.name, agent))
}

/// A player as every device records them.
pub(crate) fn tidy(player: &Player) -> Player {
    let name = player_name(&harmless(&player.name, 64)).unwrap_or_else(|_| "player".into());
    match &player.agent {
        Some(agent) => Player::agent(name, harmless(agent, 400)),
        None => Player::named(name),
    }
}
