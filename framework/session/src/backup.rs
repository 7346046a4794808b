//! Games as one file, exported from storage and imported again.
//!
//! The file is an archive of records. Each game in progress follows it as a comment, which a reader
//! of records passes over: [`UNFINISHED`], a version, and the game's bytes in hexadecimal.

use bluffkit_core::Wire;
use bluffkit_core::records::{FORGOTTEN, Player, Unfinished, archive, player_name};
use bluffkit_core::text::counted;

use crate::players::is_friend;
use crate::{Result, Services, SessionError};

const UNFINISHED: &str = "// unfinished game, format ";
const FORMAT: &str = "1:";
/// How many games are stored together. The storage may rewrite its whole index each time.
const AT_ONCE: usize = 64;

/// The file comes in pieces, so that a small device never holds all of it. The last is given the
/// games in progress. Returns the text, and how many games were too damaged to be in it.
pub(crate) fn piece(
    services: &Services,
    places: &[u64],
    is_first: bool,
    unfinished: Option<&[Unfinished]>,
) -> (String, usize) {
    let (mut text, mut damaged) = (if is_first { archive::opening() } else { String::new() }, 0);
    for &place in places {
        match services.storage.record(place) {
            Ok(record) => text += &archive::entry(&record),
            Err(_) => damaged += 1,
        }
    }
    if let Some(unfinished) = unfinished {
        text += archive::CLOSING;
        // A game with another device has the link's keys in it, and an old copy of it would
        // contradict what this device has sent since.
        for so_far in unfinished.iter().filter(|so_far| so_far.journal().is_none()) {
            text += &format!("{UNFINISHED}{FORMAT} {}\n", hex::encode(so_far.to_wire()));
        }
    }
    (text, damaged)
}

/// Returns what happened, in words, and the people in the file, from the one with the most games.
pub(crate) fn restore(services: &Services, text: &str) -> Result<(String, Vec<String>)> {
    if !archive::is_archive(text) {
        return Err("that is no backup; choose a file that Export made".into());
    }
    let entries = archive::read(text).map_err(|fault| {
        SessionError::Other(format!("that backup is damaged, or from a newer version: {fault}"))
    })?;
    let (mut added, mut faults, mut people) = (0, Vec::new(), People::default());
    let mut sound = Vec::new();
    for entry in &entries {
        let checked = entry.record().and_then(|record| {
            let game = record.header.ruleset(&services.registry);
            let verified = game.and_then(|game| record.verify(&game));
            verified.map(|_| record).map_err(|error| entry.locate(&error))
        });
        let Ok(record) = checked.map_err(|fault| faults.push(fault.to_string())) else { continue };
        people.count(&record.header.players);
        sound.push(record);
        if sound.len() == AT_ONCE {
            added += services.storage.add(&std::mem::take(&mut sound))?;
        }
    }
    added += services.storage.add(&sound)?;
    let known = entries.len() - added - faults.len();
    let mut message = format!("Imported {}; {known} already here.", counted(added, "game"));
    let mut resumable = 0;
    for (number, line) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        let Some(rest) = line.trim().strip_prefix(UNFINISHED) else { continue };
        match read_unfinished(services, rest) {
            Ok(so_far) => {
                people.count(so_far.players());
                resumable += usize::from(keep_unfinished(services, &so_far)?);
            }
            Err(cause) => faults.push(format!("line {number}: {cause}")),
        }
    }
    if resumable > 0 {
        message += &format!(" {} in progress can go on.", counted(resumable, "game"));
    }
    if let Some(first) = faults.first() {
        message += &format!(" {} refused, the first at {first}.", faults.len());
    }
    Ok((message, people.names()))
}

fn read_unfinished(services: &Services, text: &str) -> Result<Unfinished> {
    const DAMAGED: &str = "a game in progress is damaged";
    let digits = text.strip_prefix(FORMAT).ok_or("a game in progress is from a newer version")?;
    let so_far = Unfinished::decode(&hex::decode(digits.trim()).map_err(|_| DAMAGED)?)?;
    let (game, players) = (so_far.ruleset(&services.registry)?, so_far.players());
    let is_named = |player: &Player| player_name(&player.name).is_ok();
    if so_far.journal().is_some() || players.len() != game.seats() || !players.iter().all(is_named)
    {
        return Err(DAMAGED.into());
    }
    so_far.clone().resume(&game)?;
    Ok(so_far)
}

/// Keeps a game in progress unless the storage has it, finished or not, and returns whether it did.
fn keep_unfinished(services: &Services, so_far: &Unfinished) -> Result<bool> {
    let storage = &services.storage;
    let player = so_far.players().iter().find(|player| player.agent.is_none());
    let Some(Player { name, .. }) = player else { return Ok(false) };
    let is_it = |&place: &u64| storage.record(place).is_ok_and(|old| old.header.id == *so_far.id());
    let is_known = storage.unfinished(name)?.iter().flatten().any(|old| old.id() == so_far.id())
        || storage.places(name, Some(so_far.game_name()))?.iter().any(is_it);
    if !is_known {
        storage.begin(so_far)?;
    }
    Ok(!is_known)
}

/// The people in a file, and how many games each has.
#[derive(Default)]
struct People(Vec<(String, usize)>);

impl People {
    fn count(&mut self, players: &[Player]) {
        let is_person = |player: &&Player| {
            player.agent.is_none() && !is_friend(player) && player.name != FORGOTTEN
        };
        for player in players.iter().filter(is_person) {
            match self.0.iter_mut().find(|(name, _)| *name == player.name) {
                Some((_, games)) => *games += 1,
                None => self.0.push((player.name.clone(), 1)),
            }
        }
    }

    /// The one with the most games comes first.
    fn names(mut self) -> Vec<String> {
        if let Some(most) = (0..self.0.len()).max_by_key(|&at| self.0[at].1) {
            self.0.swap(0, most);
        }
        self.0.into_iter().map(|(name, _)| name).collect()
    }
}
