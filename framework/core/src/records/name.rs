//! Players' names.

use crate::text::{excerpt, is_code};

const LONGEST: usize = 64;

/// Why a text cannot be a player's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "`{0}` cannot be a name: use 1 to {LONGEST} characters, and no control codes or direction overrides"
)]
pub struct NameError(String);

/// A name as it is stored: in any script, trimmed, and with accents composed so that it matches
/// however it was typed.
pub fn player_name(text: &str) -> Result<String, NameError> {
    #[cfg(not(target_family = "wasm"))]
    let name: String = unicode_normalization::UnicodeNormalization::nfc(text.trim()).collect();
    // The page composes it, and the tables would be a tenth of a phone build.
    #[cfg(target_family = "wasm")]
    let name: String = text.trim().into();
    let fits = (1..=LONGEST).contains(&name.chars().count()) && !name.contains(is_code);
    if fits { Ok(name) } else { Err(NameError(excerpt(text))) }
}
