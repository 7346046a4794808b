//! The wrapping of a trained file: four bytes that say what it is, a byte for its format's version,
//! an XXH3 checksum of the rest, and then its content in postcard.

use bluffkit_core::Wire;
use bluffkit_core::parts::Provenance;
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

/// What to say of a file whose content cannot be trusted.
pub const DAMAGED: &str = "it is damaged or cut short";

/// One kind of file.
#[derive(Clone, Copy, Debug)]
pub struct Envelope {
    /// Its first bytes.
    pub magic: [u8; 4],
    /// The version of its content.
    pub format: u8,
    /// What it is, to follow "it is not".
    pub what: &'static str,
}

impl Envelope {
    /// The file that holds a value.
    pub fn seal(&self, content: &impl Serialize) -> Vec<u8> {
        self.wrap(&postcard::to_allocvec(content).expect("postcard cannot encode this type"))
    }

    fn wrap(&self, body: &[u8]) -> Vec<u8> {
        [&self.magic[..], &[self.format], &xxh3_64(body).to_le_bytes(), body].concat()
    }

    /// The file that holds some weights, and then which games they have learnt from.
    pub fn seal_weights(&self, weights: &impl Wire, provenance: &Provenance) -> Vec<u8> {
        self.wrap(&[weights.to_wire(), provenance.to_wire()].concat())
    }

    /// Opens such a file, or one of format 1, which has the weights alone.
    pub fn open_weights<T>(&self, file: &[u8]) -> Result<(T, Provenance), String>
    where
        T: Serialize + DeserializeOwned,
    {
        match file.get(self.magic.len()) {
            Some(1) => Ok((Envelope { format: 1, ..*self }.open(file)?, Provenance::unknown())),
            _ => self.open(file),
        }
    }

    /// The value in a file, or what is wrong with it.
    pub fn open<T: Wire>(&self, file: &[u8]) -> Result<T, String> {
        let rest =
            file.strip_prefix(&self.magic).ok_or_else(|| format!("it is not {}", self.what))?;
        let ([format, checksum @ ..], body) = rest.split_first_chunk::<9>().ok_or(DAMAGED)?;
        if *format != self.format {
            return Err(format!("it has format {format}, and this program reads {}", self.format));
        }
        let is_whole = u64::from_le_bytes(*checksum) == xxh3_64(body);
        Ok(is_whole.then(|| T::decode(body).ok()).flatten().ok_or(DAMAGED)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_changed_or_missing_byte_goes_unnoticed() {
        let envelope = Envelope { magic: *b"TEST", format: 1, what: "a test" };
        let file = envelope.seal(&vec![1.5f32; 4]);
        assert_eq!(envelope.open(&file), Ok(vec![1.5f32; 4]));
        for at in 0..file.len() {
            let mut changed = file.clone();
            changed[at] ^= 4;
            assert!(envelope.open::<Vec<f32>>(&changed).is_err(), "{at}");
            assert!(envelope.open::<Vec<f32>>(&file[..at]).is_err(), "{at}");
        }
    }
}
