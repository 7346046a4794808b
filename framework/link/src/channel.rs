//! Whole messages over a line: in the clear for the handshake, and encrypted after it.

use bluffkit_core::Wire;
use snow::{HandshakeState, TransportState};

use crate::line::Line;
use crate::message::{Call, PREFACE, Reply};
use crate::noise::handshake;
use crate::secrets::{Key, Keys, hash, short};

/// The most of a message that one record holds. A full record is followed by more.
const PIECE: usize = 4000;
const TAG: usize = 16;

/// Why a channel can carry no more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ChannelError {
    /// It is not this protocol, or not what may be said now.
    Garbage,
    Version(u8),
    /// A record was not made with the other end's key.
    Forged,
    TooLong,
    /// The other end has heard what this one never said.
    Stale,
}

impl From<snow::Error> for ChannelError {
    fn from(_: snow::Error) -> ChannelError {
        ChannelError::Forged
    }
}

pub(crate) struct Channel {
    pub(crate) line: Line,
    has_preface: bool,
    calling: Option<Box<HandshakeState>>,
    cipher: Option<TransportState>,
    /// The hash of the handshake. A device in the middle would give each end another.
    pub(crate) binding: Vec<u8>,
    message: Vec<u8>,
}

/// What a returning guest shows, so that the host knows which key to try.
pub(crate) fn ticket(shared: &Key) -> [u8; 8] {
    short(&hash("ticket", &[shared]))
}

impl Channel {
    pub(crate) fn new(frame_limit: usize) -> Channel {
        let (mut line, (calling, cipher, binding, message)) =
            (Line::new(frame_limit), Default::default());
        line.write(&PREFACE);
        Channel { line, has_preface: false, calling, cipher, binding, message }
    }

    /// Begins the handshake, as the guest.
    pub(crate) fn call(
        &mut self,
        shared: Option<&Key>,
        keys: &mut Keys,
    ) -> Result<(), ChannelError> {
        let mut state = handshake(true, shared, keys)?;
        let noise = filled(64, |out| state.write_message(&[], out))?;
        self.send(&Call { ticket: shared.map(ticket), noise }.to_wire());
        self.calling = Some(Box::new(state));
        Ok(())
    }

    /// Answers a call, as the host.
    pub(crate) fn answer(
        &mut self,
        noise: &[u8],
        shared: Option<&Key>,
        keys: &mut Keys,
    ) -> Result<(), ChannelError> {
        let mut state = handshake(false, shared, keys)?;
        state.read_message(noise, &mut [])?;
        self.send(&Reply::Noise(filled(64, |out| state.write_message(&[], out))?).to_wire());
        self.secure(state)
    }

    /// Takes the host's answer.
    pub(crate) fn answered(&mut self, noise: &[u8]) -> Result<(), ChannelError> {
        let mut state = self.calling.take().ok_or(ChannelError::Garbage)?;
        state.read_message(noise, &mut [])?;
        self.secure(*state)
    }

    fn secure(&mut self, state: HandshakeState) -> Result<(), ChannelError> {
        self.binding = state.get_handshake_hash().into();
        self.cipher = Some(state.into_transport_mode()?);
        Ok(())
    }

    pub(crate) fn is_secure(&self) -> bool {
        self.cipher.is_some()
    }

    pub(crate) fn send(&mut self, message: &[u8]) {
        let end = message.len().is_multiple_of(PIECE).then_some(&[][..]);
        for piece in message.chunks(PIECE).chain(end) {
            let record = match &mut self.cipher {
                // This fails only after 2⁶⁴ records, and an empty one then ends the connection.
                Some(cipher) => filled(piece.len() + TAG, |out| cipher.write_message(piece, out))
                    .unwrap_or_default(),
                None => piece.into(),
            };
            self.line.write(&(record.len() as u16).to_be_bytes());
            self.line.write(&record);
        }
    }

    /// The next whole message, which may have up to `longest` bytes.
    pub(crate) fn receive(&mut self, longest: usize) -> Result<Option<Vec<u8>>, ChannelError> {
        let bytes = &mut self.line.received;
        if !self.has_preface {
            match bytes.first_chunk() {
                None => return Ok(None),
                Some(&PREFACE) => drop(bytes.drain(..PREFACE.len())),
                Some(&[b'B', b'K', b'L', version]) => return Err(ChannelError::Version(version)),
                Some(_) => return Err(ChannelError::Garbage),
            }
            self.has_preface = true;
        }
        while let Some((length, rest)) = bytes.split_first_chunk() {
            let length = usize::from(u16::from_be_bytes(*length));
            if length > longest.min(PIECE) + TAG {
                // Anyone on the way could have changed a length, so the other end is not blamed.
                return Err(ChannelError::Forged);
            }
            let Some(record) = rest.get(..length) else { break };
            let piece = match &mut self.cipher {
                Some(cipher) => filled(length, |out| cipher.read_message(record, out))?,
                None => record.into(),
            };
            bytes.drain(..2 + length);
            self.message.extend(&piece);
            if self.message.len() > longest {
                return Err(ChannelError::TooLong);
            } else if piece.len() < PIECE {
                return Ok(Some(std::mem::take(&mut self.message)));
            }
        }
        Ok(None)
    }
}

/// What `write` puts in a buffer of this size.
fn filled(
    size: usize,
    write: impl FnOnce(&mut [u8]) -> Result<usize, snow::Error>,
) -> Result<Vec<u8>, snow::Error> {
    let mut buffer = vec![0; size];
    let length = write(&mut buffer)?;
    buffer.truncate(length);
    Ok(buffer)
}
