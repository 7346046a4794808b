//! Starting a Noise handshake, with randomness that is given to it.

use snow::params::{CipherChoice, DHChoice, HashChoice};
use snow::resolvers::{CryptoResolver, DefaultResolver};
use snow::types::{Cipher, Dh, Hash, Random};
use snow::{Builder, Error, HandshakeState};

use crate::message::PREFACE;
use crate::secrets::{Key, Keys};

const FIRST: &str = "Noise_NN_25519_ChaChaPoly_SHA256";
const AGAIN: &str = "Noise_NNpsk0_25519_ChaChaPoly_SHA256";

struct Resolver(Key);

impl Random for Keys {
    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Error> {
        bytes.chunks_mut(32).for_each(|some| some.copy_from_slice(&self.draw()[..some.len()]));
        Ok(())
    }
}

impl CryptoResolver for Resolver {
    fn resolve_rng(&self) -> Option<Box<dyn Random>> {
        Some(Box::new(Keys(self.0)))
    }

    fn resolve_dh(&self, _: &DHChoice) -> Option<Box<dyn Dh>> {
        DefaultResolver.resolve_dh(&DHChoice::Curve25519)
    }

    fn resolve_hash(&self, _: &HashChoice) -> Option<Box<dyn Hash>> {
        DefaultResolver.resolve_hash(&HashChoice::SHA256)
    }

    fn resolve_cipher(&self, _: &CipherChoice) -> Option<Box<dyn Cipher>> {
        DefaultResolver.resolve_cipher(&CipherChoice::ChaChaPoly)
    }
}

/// `shared` is the key that the two devices agreed on when they first met.
pub(crate) fn handshake(
    is_caller: bool,
    shared: Option<&Key>,
    keys: &mut Keys,
) -> Result<HandshakeState, Error> {
    let pattern = if shared.is_some() { AGAIN } else { FIRST };
    let mut builder = Builder::with_resolver(pattern.parse()?, Box::new(Resolver(keys.draw())))
        .prologue(&PREFACE)?;
    if let Some(shared) = shared {
        builder = builder.psk(0, shared)?;
    }
    if is_caller { builder.build_initiator() } else { builder.build_responder() }
}
