//! Players' names.

use crate::text::{excerpt, is_code};

const LONGEST: usize = 64;

/// What a record has in the seat of a player who was forgotten. It is no one's name.
pub const FORGOTTEN: &str = "(forgotten)";

/// The name of everyone's opponent.
pub const COMPUTER: &str = "computer";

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

/// The name of someone who shares a player's device, and sits so many seats after them.
pub fn friend_name(number: usize, host: &str) -> String {
    format!("friend {number} of {host:.50}")
}

/// The number in a [`friend_name`], if this is one.
pub fn friend_number(name: &str) -> Option<usize> {
    let (number, _) = name.strip_prefix("friend ")?.split_once(" of ")?;
    number.parse::<u8>().ok().map(usize::from)
}
