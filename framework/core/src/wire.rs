//! Values as bytes.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::game::Facts;

/// A value with a compact encoding (postcard) that is the same on every target. Any type that
/// derives serde's `Serialize` and `Deserialize` has one.
pub trait Wire: Sized {
    /// Appends the value's bytes.
    ///
    /// # Panics
    /// If the type uses a serde feature that postcard lacks, such as `flatten`.
    fn encode(&self, out: &mut Vec<u8>);

    /// Reads a value that takes up all of `bytes`.
    fn decode(bytes: &[u8]) -> Result<Self, WireError>;

    /// The value's bytes.
    fn to_wire(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.encode(&mut bytes);
        bytes
    }

    /// Tells a learner what the value says. By default that is its bytes.
    fn add_to_facts(&self, facts: &mut Facts) {
        facts.bytes("percept", &self.to_wire());
    }
}

impl<T: Serialize + DeserializeOwned> Wire for T {
    fn encode(&self, out: &mut Vec<u8>) {
        *out = postcard::to_extend(self, std::mem::take(out))
            .expect("postcard cannot encode this type");
    }

    fn add_to_facts(&self, facts: &mut Facts) {
        facts.add("percept", self);
    }

    fn decode(bytes: &[u8]) -> Result<T, WireError> {
        match postcard::take_from_bytes(bytes) {
            Ok((value, [])) => Ok(value),
            Ok((_, rest)) => Err(WireError::new(format!("{} bytes are left over", rest.len()))),
            Err(error) => Err(WireError::new(error.to_string())),
        }
    }
}

/// Bytes that do not hold the value expected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("malformed data: {0}")]
pub struct WireError(String);

impl WireError {
    /// An error with this cause.
    pub fn new(cause: impl Into<String>) -> WireError {
        WireError(cause.into())
    }
}
