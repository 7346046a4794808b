//! Weights and profiles. Checksums are put right first, so that what lies behind them is tried.

use std::cell::RefCell;
use std::sync::LazyLock;

use bluffkit_core::profiling::{Episode, Method, Profile};
use bluffkit_core::{Broken, Registry, Seat, Seed, Spec};
use bluffkit_lab::NativeHost;
use sha2::{Digest, Sha256};

use crate::games::legal;
use crate::{Property, REGISTRY, files, frozen, frozen_records, game};

thread_local! {
    static FILE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// In it, any path names [`FILE`].
static READING: LazyLock<Registry> = LazyLock::new(|| {
    let mut registry = REGISTRY.clone();
    registry.read_files_with(|_| Ok(FILE.with_borrow(Vec::clone)));
    registry
});

/// Whether an agent takes the file. If it does, its first move must be legal.
fn plays(file: &[u8], name: &str, agent: &str) -> bool {
    FILE.set(file.into());
    let (game, agent) = (game(name), agent.parse().unwrap());
    let bot = READING.agent(&game, &agent).and_then(|plan| plan.seat(Seat(0), Seed(1)));
    let action = bot.ok().and_then(|mut bot| bot.decide(&NativeHost::default()).ok());
    assert!(action.is_none_or(|action| legal(&*game.view(Seat(0))).contains(&action)));
    action.is_some()
}

fn resealed(bytes: &[u8]) -> Vec<u8> {
    let mut file = bytes.to_vec();
    if let Some((heading, body)) = file.split_at_mut_checked(13) {
        heading[5..].copy_from_slice(&xxhash_rust::xxh3::xxh3_64(body).to_le_bytes());
    }
    file
}

pub(crate) const POLICIES: Property = Property {
    name: "policies_play_legally_or_are_refused",
    check: |bytes| plays(&resealed(bytes), "rps(rounds: 1)", r#"solution(file: "")"#),
    samples: || files(&["../0.2/solving/rps.policy"]),
};

pub(crate) const LEARNED: Property = Property {
    name: "learned_weights_play_legally_or_are_refused",
    check: |bytes| plays(&resealed(bytes), "rps(rounds: 1)", r#"learned(weights: "", nodes: 20)"#),
    samples: || files(&["../0.2/weights/rps.learned"]),
};

pub(crate) const WEIGHTS: Property = Property {
    name: "weights_play_legally_or_are_refused",
    check: |bytes| {
        let file = resealed(bytes);
        plays(&file, "checkers", r#"imitator(weights: "")"#)
            || plays(&file, "checkers", r#"id3(weights: "")"#)
    },
    samples: || files(&["layered.net", "neat.net", "table.id3"]),
};

static EPISODE: LazyLock<[Episode; 2]> = LazyLock::new(|| {
    let record = &frozen_records("records.ron")[0];
    let played = record.header.ruleset(&REGISTRY).unwrap();
    ["prototype", "bayes"]
        .map(|profiler| method(profiler).episode(&played, record, Seat(0)).unwrap())
});

fn method(profiler: &str) -> Method {
    READING.method(&game("ghosts"), &Spec::named("default"), &profiler.parse().unwrap()).unwrap()
}

/// Uses a profile in every way. It may fail, but only with an error.
fn exercise(mut profile: Profile) -> bool {
    let episode = &EPISODE[usize::from(profile.method().extractor_spec().name() == "extended")];
    let run = || {
        profile.describe();
        profile.read(episode).is_ok() && profile.learn(episode).is_ok()
    };
    Broken::catch(run).unwrap_or(false)
}

pub(crate) const NETWORKS: Property = Property {
    name: "networks_and_priors_work_or_are_refused",
    check: |bytes| {
        plays(bytes, "ghosts", r#"seer(weights: "", nodes: 5, profiler: none)"#) || {
            let bayes = r#"bayes(prior_file: "")"#.parse().unwrap();
            let method = READING.method(&game("ghosts"), &Spec::named("default"), &bayes);
            method.and_then(|method| method.profile()).is_ok_and(exercise)
        }
    },
    samples: || files(&["seer.net", "bayes.prior"]),
};

/// The profilers that have a frozen profile.
pub const PROFILERS: [&str; 6] = ["prototype", "knn", "ranking", "svm", "id3", "bayes"];

/// The method of such a profile. It has no prior, since the shipped one may be fitted again.
pub fn frozen_method(profiler: &str) -> Method {
    method(profiler).without_prior()
}

static METHODS: LazyLock<[Method; 6]> = LazyLock::new(|| PROFILERS.map(frozen_method));

pub(crate) const PROFILES: Property = Property {
    name: "profiles_work_or_are_refused",
    check: |bytes| {
        let mut saved = bytes.to_vec();
        if let Some((heading, body)) = saved.split_at_mut_checked(5) {
            heading[1..].copy_from_slice(&Sha256::digest(body)[..4]);
        }
        METHODS.iter().flat_map(|method| Profile::load(method, &saved)).any(exercise)
    },
    samples: || PROFILERS.map(|name| frozen(&format!("profiles/{name}"))).into(),
};
