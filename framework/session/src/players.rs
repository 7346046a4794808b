//! What players are called on the screen.

use bluffkit_core::Spec;
use bluffkit_core::records::{COMPUTER, FORGOTTEN, Player, friend_number, player_name};
use bluffkit_core::text::listed;

use crate::{Result, SessionError};

/// The name of whoever has a device to themselves, until they give one.
const NAMELESS: &str = "player";
/// What follows the name of another device's player, where it would be taken for someone's here.
pub(crate) const REMOTE: &str = " (remote)";
/// A server's guest has this and some digits for a name, until they give one.
const GUEST: &str = "guest-";
/// Then their name is followed by this, some of those digits and a bracket. So it is no one else's,
/// and never comes to stand for a player of the terminal.
const NAMED_GUEST: &str = " (guest ";
const GUEST_DIGITS: usize = 6;
const RESERVED: &str = "you cannot go by that name here";

/// Whether this is someone who shared a player's device, under the name that a session gave them.
pub(crate) fn is_friend(player: &Player) -> bool {
    friend_number(&player.name).is_some()
}

/// An agent in a word or two, such as "level 3".
pub fn label(agent: &Spec) -> String {
    let level = agent
        .option("n")
        .filter(|_| agent.option("strength").is_none_or(|strength| strength == "None"));
    [agent.name()].into_iter().chain(level).collect::<Vec<_>>().join(" ")
}

/// The same for a player, if they are an agent.
pub(crate) fn label_of(player: &Player) -> Option<String> {
    player.agent.as_ref().map(|spec| spec.parse().map(|spec| label(&spec)).unwrap_or_default())
}

/// A stored name without what only tells it from others.
pub fn shown_name(name: &str) -> String {
    let name = name.strip_suffix(REMOTE).unwrap_or(name);
    match (friend_number(name), guest_parts(name)) {
        _ if name == FORGOTTEN => "Someone".into(),
        (Some(number), _) => format!("Friend {number}"),
        (_, Some((None, digits))) => format!("Guest {digits:.4}"),
        (_, Some((Some(given), _))) => given.into(),
        (None, None) => name.into(),
    }
}

/// Some players in a few words, with agents that are alike as one.
pub(crate) fn describe<'a>(players: impl Iterator<Item = &'a Player>) -> String {
    let mut names = Vec::new();
    for player in players {
        let name = match label_of(player) {
            Some(label) => format!("Computer ({label})"),
            None => shown_name(&player.name),
        };
        names.extend(Some(name).filter(|name| !names.contains(name)));
    }
    listed(&names)
}

/// For a server's guest, the name that they gave, if any, and their digits.
fn guest_parts(name: &str) -> Option<(Option<&str>, &str)> {
    let named = || name.strip_suffix(')')?.rsplit_once(NAMED_GUEST);
    let (given, digits) = match named() {
        Some((given, digits)) => (Some(given), digits),
        None => (None, name.strip_prefix(GUEST)?),
    };
    let digits = digits.get(..GUEST_DIGITS)?;
    digits.bytes().all(|digit| digit.is_ascii_hexdigit()).then_some((given, digits))
}

pub(crate) fn is_guest(name: &str) -> bool {
    guest_parts(name).is_some()
}

pub(crate) fn is_nameless(name: &str) -> bool {
    name == NAMELESS || guest_parts(name).is_some_and(|(given, _)| given.is_none())
}

/// A name under which a person may have games already.
pub(crate) fn existing_name(typed: &str) -> Result<String> {
    let name = player_name(typed).map_err(|error| SessionError::Other(error.to_string()))?;
    if [COMPUTER, FORGOTTEN].contains(&&*name) { Err(RESERVED.into()) } else { Ok(name) }
}

/// A name that a person may take, which no screen would mistake for its own words.
pub(crate) fn personal_name(typed: &str) -> Result<String> {
    let name = existing_name(typed)?;
    let is_confusing = [COMPUTER, "you"].iter().any(|word| name.eq_ignore_ascii_case(word));
    if is_confusing { Err(RESERVED.into()) } else { Ok(name) }
}

/// What a player is stored as once they have given this name.
pub(crate) fn renamed(old: &str, typed: &str) -> Result<String> {
    let name = personal_name(typed)?;
    Ok(match guest_parts(old) {
        Some((_, digits)) => format!("{name:.48}{NAMED_GUEST}{digits})"),
        None => name,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_cannot_be_taken_still_opens_its_games() {
        for name in ["You", "Computer"] {
            assert!(personal_name(name).is_err());
            assert_eq!(existing_name(name).unwrap(), name);
        }
        assert!(existing_name(COMPUTER).is_err() && existing_name(FORGOTTEN).is_err());
    }

    #[test]
    fn a_guest_is_shown_by_the_name_that_they_gave_and_stored_apart() {
        let stored = renamed("guest-572699ae069e", " Bo ").unwrap();
        assert_eq!(stored, "Bo (guest 572699)");
        assert_eq!(
            renamed(&stored, "Cy (guest 000000)").unwrap(),
            "Cy (guest 000000) (guest 572699)"
        );
        let names =
            [&stored, "guest-572699ae069e", "friend 2 of ann", "ann (remote)", "guest-star"];
        assert_eq!(names.map(shown_name), ["Bo", "Guest 5726", "Friend 2", "ann", "guest-star"]);
    }
}
