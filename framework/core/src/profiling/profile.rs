//! What has been learnt about one player.

use std::borrow::Borrow;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::trust::{self, Surprises, Trust};
use super::{Belief, BeliefError, BeliefTracker, Episode, Method, Profiler, Reader, Watcher};
use crate::records::SeenGames;
use crate::{PartError, Seat, Seed, Wire, WireError};

/// At how many moments of a game the profile is tested before it learns that game.
const TESTS: usize = 6;

/// What a [`Method`] has learnt about one player, and how far that has been borne out.
pub struct Profile {
    method: Method,
    profiler: Box<dyn Profiler>,
    trust: Trust,
    games: u64,
    seen: SeenGames,
}

/// Why a saved profile cannot be used. It can always be rebuilt from the records.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProfileError {
    /// It has another format version.
    #[error("the profile was saved by another version")]
    Version,
    /// It was made with another extractor or profiler, or another version of one.
    #[error("the profile was made with another extractor or profiler")]
    Method,
    /// Its bytes are damaged.
    #[error(transparent)]
    Damaged(#[from] WireError),
    /// The profiler could not be made.
    #[error(transparent)]
    Part(#[from] PartError),
}

#[derive(Serialize, Deserialize)]
struct Saved {
    method: [u8; 8],
    games: u64,
    trust: Trust,
    profiler: Vec<u8>,
}

fn checksum(body: &[u8]) -> [u8; 4] {
    let digest = Sha256::digest(body);
    std::array::from_fn(|at| digest[at])
}

impl Profile {
    /// The version of [`Profile::save`]'s bytes, which is their first. Storage keeps each version
    /// under a name of its own, so that an older program never overwrites a newer one's.
    pub const FORMAT: u8 = 2;
    /// On how many of its latest games a profile's trust rests.
    pub const TESTED: usize = Trust::WINDOW;

    pub(super) fn new(method: Method, profiler: Box<dyn Profiler>) -> Profile {
        Profile { method, profiler, trust: Trust::default(), games: 0, seen: SeenGames::default() }
    }

    /// Opens what [`Profile::save`] returned.
    pub fn load(method: &Method, bytes: &[u8]) -> Result<Profile, ProfileError> {
        let [format @ 1..=Self::FORMAT, rest @ ..] = bytes else {
            return Err(ProfileError::Version);
        };
        let whole = rest.split_first_chunk().filter(|(sum, body)| **sum == checksum(body));
        let (_, body) = whole.ok_or_else(|| WireError::new("its checksum is wrong"))?;
        let (saved, seen): (Saved, SeenGames) = match format {
            1 => (Saved::decode(body)?, SeenGames::default()),
            _ => Wire::decode(body)?,
        };
        if saved.method != method.fingerprint() {
            return Err(ProfileError::Method);
        }
        let mut profile =
            Profile { trust: saved.trust, games: saved.games, seen, ..method.profile()? };
        profile.profiler.load(&saved.profiler)?;
        Ok(profile)
    }

    /// The profile as bytes.
    pub fn save(&self) -> Vec<u8> {
        let (method, trust) = (self.method.fingerprint(), self.trust.clone());
        let saved = Saved { method, games: self.games, trust, profiler: self.profiler.save() };
        let body = (saved, self.seen.clone()).to_wire();
        [&[Self::FORMAT][..], &checksum(&body), &body].concat()
    }

    /// A short hash of the whole profile, by which a record says what its agent knew.
    pub fn digest(&self) -> String {
        hex::encode(&Sha256::digest(self.save())[..6])
    }

    /// The method that it belongs to.
    pub fn method(&self) -> &Method {
        &self.method
    }

    /// How many games it has learnt from. It passes over [repeats](crate::records::Origin).
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The factor that turns the profiler's scores into log-probabilities. It falls when recent
    /// games went against the profile.
    pub fn trust(&self) -> f64 {
        self.trust.level()
    }

    /// The prior for a newcomer among the players of these profiles, if their profiler has one.
    pub fn pool(members: &[Profile]) -> Result<Option<Vec<u8>>, WireError> {
        let saved: Vec<_> = members.iter().map(|member| member.profiler.save()).collect();
        members.first().map_or(Ok(None), |first| first.profiler.pool(&saved))
    }

    /// What the profiler has learnt, for a person to read.
    pub fn describe(&mut self) -> String {
        self.profiler.describe(self.method.schema())
    }

    /// Tests the profile on a finished game, and then learns from it.
    pub fn learn(&mut self, episode: &Episode) -> Result<(), BeliefError> {
        self.learn_all([episode])
    }

    /// Learns from games, oldest first, with the result of [`Profile::learn`] on each. It is
    /// faster, because only the tests on the latest games count.
    pub fn learn_all(
        &mut self,
        episodes: impl IntoIterator<Item = impl Borrow<Episode>>,
    ) -> Result<(), BeliefError> {
        let mut latest = std::collections::VecDeque::new();
        for episode in
            episodes.into_iter().filter(|episode| episode.borrow().is_new(&mut self.seen))
        {
            self.games += 1;
            latest.push_back(episode);
            if let Some(old) = (latest.len() > Trust::WINDOW).then(|| latest.pop_front()).flatten()
            {
                self.profiler.learn(old.borrow());
            }
        }
        for episode in latest {
            let surprises = self.test(episode.borrow())?;
            self.trust.add_game(surprises);
            self.profiler.learn(episode.borrow());
        }
        Ok(())
    }

    /// A source of raw scores for one new game.
    pub fn reader(&mut self) -> Box<dyn Reader> {
        self.profiler.reader()
    }

    /// A source of beliefs for one new game.
    pub fn belief_tracker(&mut self, seed: Seed) -> BeliefTracker {
        BeliefTracker::new(self.profiler.reader(), self.trust.level(), seed)
    }

    /// An extractor and a belief tracker, joined up for one new game.
    pub fn watcher(
        &mut self,
        observer: Seat,
        subject: Seat,
        seed: Seed,
    ) -> Result<Watcher, PartError> {
        Ok(Watcher::new(self.method.extractor(observer, subject)?, self.belief_tracker(seed)))
    }

    /// What this profile would have believed at each moment of a game.
    pub fn read(&mut self, episode: &Episode) -> Result<Vec<Belief>, BeliefError> {
        let mut tracker = self.belief_tracker(Seed(0));
        episode.moments.iter().map(|moment| tracker.update(&moment.evidence)).collect()
    }

    /// Learns from a game without being tested on it. That loses nothing if at least
    /// [`Profile::TESTED`] games follow.
    pub fn study(&mut self, episode: &Episode) {
        if episode.is_new(&mut self.seen) {
            self.games += 1;
            self.profiler.learn(episode);
        }
    }

    fn test(&mut self, episode: &Episode) -> Result<Surprises, BeliefError> {
        let tested: Vec<usize> = episode.spread(TESTS).collect();
        let mut reader = self.profiler.rough_reader();
        let mut mean = Surprises::default();
        for (index, moment) in episode.moments.iter().enumerate() {
            let evidence = &moment.evidence;
            if !tested.contains(&index) {
                reader.skip(evidence);
                continue;
            }
            let truths: Vec<_> = evidence.in_play().map(|o| (o, moment.truth[o])).collect();
            let surprises = trust::surprises(evidence, &reader.read(evidence), &truths)?;
            for (mean, surprise) in mean.iter_mut().zip(surprises) {
                *mean += surprise / tested.len() as f32;
            }
        }
        Ok(mean)
    }
}
