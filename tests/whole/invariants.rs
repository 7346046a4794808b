//! The invariants of `docs/architecture.md` that no one crate can test.

use std::path::Path;
use std::process::Command;

use bluffkit_core::parts::Register;
use bluffkit_core::{Registry, Seed};
use bluffkit_tests::game;
use serde_json::Value;

const PARTS: [&str; 4] = ["games", "profilers", "agents", "transports"];
/// The crates that reach files, sockets, threads or the clock.
const WITH_IO: [&str; 4] = ["framework/store", "framework/lab", "framework/files", "devices"];

/// Each dependency within the workspace, but for those of tests, as two folders.
fn dependencies() -> Vec<[String; 2]> {
    let arguments = ["metadata", "--no-deps", "--offline", "--format-version", "1"];
    let output = Command::new(env!("CARGO")).args(arguments).output().unwrap();
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
    let folder = |path: &Value| {
        let inner =
            Path::new(path.as_str()?).strip_prefix(metadata["workspace_root"].as_str()?).ok()?;
        Some(inner.to_str()?.replace('\\', "/").trim_end_matches("/Cargo.toml").to_owned())
    };
    let mut all = Vec::new();
    for package in metadata["packages"].as_array().unwrap() {
        let needed = package["dependencies"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|dependency| dependency["kind"] != "dev");
        let from = folder(&package["manifest_path"]).unwrap();
        all.extend(
            needed.filter_map(|dependency| Some([from.clone(), folder(&dependency["path"])?])),
        );
    }
    all
}

fn is_allowed(from: &str, to: &str) -> bool {
    let is_pure = to.starts_with("framework/") && !WITH_IO.contains(&to);
    match from.split('/').next().unwrap() {
        _ if from == "framework/core" => false,
        _ if WITH_IO.contains(&from) => to.starts_with("framework/"),
        layer if layer == "framework" || PARTS.contains(&layer) => is_pure,
        "examples" => is_pure || to.starts_with("games/"),
        _ => true,
    }
}

#[test]
fn parts_depend_only_on_the_framework_and_it_on_no_part() {
    let all = dependencies();
    assert!(all.contains(&["games/ghosts".into(), "framework/core".into()]));
    let broken = Vec::from_iter(all.iter().filter(|[from, to]| !is_allowed(from, to)));
    assert!(broken.is_empty(), "{broken:?}");
}

#[test]
fn random_playouts_allocate_nothing() {
    for name in ["checkers", "backgammon", "maze"] {
        let (mut world, mut rng, mut plies) = (game(name).start(), Seed(1).rng(), 0);
        let allocations = allocation_counter::measure(|| {
            for _ in 0..300 {
                world.restart();
                plies += world.playout(&mut rng);
            }
        });
        assert!(
            allocations.count_total == 0 && plies > 10_000,
            "{name}: {allocations:?} in {plies}"
        );
    }
}

#[test]
fn a_programs_own_game_takes_the_place_of_a_later_built_in_one() {
    let (own, built_in): (Register, Register) =
        (bluffkit_toys::register, bluffkit_classics::register);
    for parts in [[own, built_in], [built_in, own]] {
        let game = Registry::with(&parts).unwrap().game(&"kuhn(seats: 3)".parse().unwrap());
        assert_eq!(game.unwrap().spec().to_string(), "kuhn(seats: 3)");
    }
}
