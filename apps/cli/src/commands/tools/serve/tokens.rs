//! Tokens that stand for a player. Each is a credential and its signature, so they outlast the server.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use bluffkit_store::{Credential, SERVER_KEY};
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

use crate::context::entropy;

/// The key file is this version and then the key.
const FORMAT: u8 = 1;
const SIGNATURE: usize = 16;

pub(super) struct Tokens(Hmac<Sha256>);

impl Tokens {
    /// Reads the key in a data folder, or makes one.
    pub(super) fn open(folder: &Path) -> Result<Tokens> {
        let path = folder.join(SERVER_KEY);
        let attempt = || {
            if !path.exists() {
                // A temporary file is private, and another server may get there first.
                let mut draft = tempfile::NamedTempFile::new_in(folder)?;
                draft.write_all(&[&[FORMAT], &entropy::<32>()?[..]].concat())?;
                draft.as_file().sync_all()?;
                draft.persist_noclobber(&path).ok();
            }
            let bytes = std::fs::read(&path)?;
            let key = bytes.strip_prefix(&[FORMAT]).filter(|key| key.len() == 32);
            anyhow::Ok(Tokens(
                Hmac::new_from_slice(key.context("it is damaged, or from a newer version")?)
                    .ok()
                    .context("it is no key")?,
            ))
        };
        attempt().with_context(|| path.display().to_string())
    }

    pub(super) fn issue(&self, credential: &Credential) -> String {
        let (text, mac) = self.sign(credential);
        format!("{}.{}", hex::encode(text), hex::encode(&mac.finalize().into_bytes()[..SIGNATURE]))
    }

    /// What a token was issued for, if it is one.
    pub(super) fn verify(&self, token: &str) -> Option<Credential> {
        let (text, signature) = token.split_once('.')?;
        let text = String::from_utf8(hex::decode(text).ok()?).ok()?;
        let signature = hex::decode(signature).ok().filter(|bytes| bytes.len() == SIGNATURE)?;
        let mut readings = [Credential::Id(text.clone()), Credential::FirstName(text)].into_iter();
        readings.find(|reading| self.sign(reading).1.verify_truncated_left(&signature).is_ok())
    }

    fn sign<'a>(&self, credential: &'a Credential) -> (&'a str, Hmac<Sha256>) {
        match credential {
            Credential::Id(id) => (id, self.mac("id", id)),
            Credential::FirstName(name) => (name, self.mac("player", name)),
        }
    }

    /// The token of whoever runs the study with this title.
    pub(super) fn for_researcher(&self, title: &str) -> String {
        hex::encode(&self.mac("researcher", title).finalize().into_bytes()[..SIGNATURE])
    }

    pub(super) fn is_researchers(&self, title: &str, token: &str) -> bool {
        let signature = hex::decode(token).ok().filter(|bytes| bytes.len() == SIGNATURE);
        signature
            .is_some_and(|its| self.mac("researcher", title).verify_truncated_left(&its).is_ok())
    }

    /// A name that says nothing of what it was made from.
    pub(super) fn pseudonym(&self, prefix: &str, source: &str) -> String {
        format!(
            "{prefix}-{}",
            hex::encode(&self.mac("pseudonym", source).finalize().into_bytes()[..6])
        )
    }

    fn mac(&self, purpose: &str, text: &str) -> Hmac<Sha256> {
        self.0.clone().chain_update(purpose).chain_update([0]).chain_update(text)
    }
}
