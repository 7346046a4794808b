//! A person's games as one file, out of a shelf and back into one.

use bluffkit_core::records::archive;
use bluffkit_core::text::counted;

use crate::sitting::is_friend;
use crate::{Result, SittingError, Venue};

/// How many games are stored together. A shelf may rewrite its whole index each time.
const AT_ONCE: usize = 64;

/// The file comes in pieces, so that a small device never holds all of it.
pub(crate) fn piece(
    venue: &Venue,
    places: &[u64],
    is_first: bool,
    is_last: bool,
) -> Result<String> {
    let mut text = if is_first { archive::opening() } else { String::new() };
    for &place in places {
        text += &archive::entry(&venue.shelf.record(place)?);
    }
    Ok(text + if is_last { archive::CLOSING } else { "" })
}

/// Returns what happened, in words, and the people in the file, from the one with the most games.
pub(crate) fn restore(venue: &Venue, text: &str) -> Result<(String, Vec<String>)> {
    if !archive::is_archive(text) {
        return Err("that is no backup; choose a file that Export made".into());
    }
    let entries = archive::read(text).map_err(|fault| {
        SittingError::Other(format!("that backup is damaged, or from a newer version: {fault}"))
    })?;
    let (mut added, mut faults, mut people) = (0, Vec::new(), Vec::<(String, usize)>::new());
    let mut sound = Vec::new();
    for entry in &entries {
        let checked = entry.record().and_then(|record| {
            let game = record.header.ruleset(&venue.registry);
            let verified = game.and_then(|game| record.verify(&game));
            verified.map(|_| record).map_err(|error| entry.locate(&error))
        });
        let Ok(record) = checked.map_err(|fault| faults.push(fault)) else { continue };
        for player in
            record.header.players.iter().filter(|own| own.agent.is_none() && !is_friend(own))
        {
            match people.iter_mut().find(|(name, _)| *name == player.name) {
                Some((_, games)) => *games += 1,
                None => people.push((player.name.clone(), 1)),
            }
        }
        sound.push(record);
        if sound.len() == AT_ONCE {
            added += venue.shelf.add(&std::mem::take(&mut sound))?;
        }
    }
    added += venue.shelf.add(&sound)?;
    let known = entries.len() - added - faults.len();
    let mut message = format!("Imported {}; {known} already here.", counted(added, "game"));
    if let Some(first) = faults.first() {
        message += &format!(" {} refused, the first at {first}.", faults.len());
    }
    if let Some(most) = (0..people.len()).max_by_key(|&at| people[at].1) {
        people.swap(0, most);
    }
    Ok((message, people.into_iter().map(|(name, _)| name).collect()))
}
