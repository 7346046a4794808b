//! The texts that choose parts and describe work.

use bluffkit_core::{Broken, Spec};
use bluffkit_device::Build;
use bluffkit_files::experiment::Experiment;
use bluffkit_lab::shard::{Piece, merge};

use crate::games::play;
use crate::{Property, REGISTRY, as_text, files, frozen, game, texts};

pub(crate) const SPECS: Property = Property {
    name: "specs_read_back",
    check: |bytes| {
        as_text(bytes, |text| {
            let spec: Spec = text.parse().ok()?;
            assert_eq!(spec.to_string().parse().as_ref(), Ok(&spec));
            Broken::catch(|| REGISTRY.game(&spec).map(|game| drop(play(&game, 5))).ok()).ok();
            REGISTRY.agent(&game("ghosts"), &spec).ok();
            Some(())
        })
    },
    samples: || {
        texts(&[
            r#"level(n: 2, agent: ismcts(batch: false), profiler: "knn(k: 5)", time_ms: 50)"#,
            r#"kriegspiel(rules: rand, hidden: "KP", repetitions: None, max_moves: 40)"#,
            "backgammon(cube: true, match: 7, dice: (2, 5))",
            "maze(sight: corridors, layout: cellar)",
        ])
    },
};

pub(crate) const EXPERIMENTS: Property = Property {
    name: "experiments_are_read_or_refused",
    check: |bytes| {
        let usual = |named: Option<&Spec>| named.cloned().unwrap_or(REGISTRY.first_game());
        as_text(bytes, |text| Experiment::parse(text, &REGISTRY, &usual).map(drop).ok())
    },
    samples: || files(&["experiment.ron"]),
};

const DEVICE_FILES: [&str; 4] = ["build.ron", "class.ron", "skin.ron", "keys.ron"];

/// The input takes the place of each of a build's files in turn.
pub(crate) const DEVICES: Property = Property {
    name: "device_files_are_read_or_refused",
    check: |bytes| {
        let folder = tempfile::tempdir().unwrap();
        let accepts = |replaced: &&str| {
            for name in DEVICE_FILES {
                let content = if name == *replaced { bytes.into() } else { frozen(name) };
                std::fs::write(folder.path().join(name), content).unwrap();
            }
            let build = Build::read(&folder.path().join("build.ron"));
            build.and_then(|build| build.choices.offers(&REGISTRY, build.class.limits)).is_ok()
        };
        DEVICE_FILES.iter().any(accepts)
    },
    samples: || files(&DEVICE_FILES),
};

pub(crate) const SHARDS: Property = Property {
    name: "shards_merge_or_are_refused",
    check: |bytes| {
        as_text(bytes, |text| merge(vec![("a".into(), Piece::read(text).ok()?)]).map(drop).ok())
    },
    samples: || files(&["arena-shard.json", "study-shard.json"]),
};
