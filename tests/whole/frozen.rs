//! What the first release stored and sent, as the libraries read it. The program's own tests open
//! the rest.

use std::path::PathBuf;

use bluffkit_core::profiling::{Profile, ProfileError};
use bluffkit_core::records::archive;
use bluffkit_core::{Action, Ruleset, Seat, Seed, Wire};
use bluffkit_link::Outline;
use bluffkit_solve::{Resources, Settings, Tree, exploit, solve};
use bluffkit_tests::browser::{Memory, app};
use bluffkit_tests::wire::{End, GAMES, heard, recorded, replay};
use bluffkit_tests::{
    PROFILERS, REGISTRY, frozen, frozen_method, frozen_records, game, hex, unhex,
};
use serde_json::{Map, Value};

/// A profile of the first seat in the first frozen game.
fn learnt(profiler: &str) -> Profile {
    let (method, record) = (frozen_method(profiler), &frozen_records("records.ron")[0]);
    let episode = method.episode(&record.header.ruleset(&REGISTRY).unwrap(), record, Seat(0));
    let mut profile = method.profile().unwrap();
    profile.learn(&episode.unwrap()).unwrap();
    profile
}

#[test]
fn profiles_open_with_what_they_had_learnt() {
    for profiler in PROFILERS {
        let (method, mut saved) =
            (frozen_method(profiler), frozen(&format!("profiles/{profiler}")));
        let mut profile = Profile::load(&method, &saved).unwrap();
        assert_eq!((profile.games(), profile.describe()), (1, learnt(profiler).describe()));
        *saved.last_mut().unwrap() ^= 1;
        assert!(matches!(Profile::load(&method, &saved), Err(ProfileError::Damaged(_))));
        saved[0] = 99;
        assert_eq!(Profile::load(&method, &saved).err(), Some(ProfileError::Version));
    }
}

#[test]
fn a_profile_of_the_second_format_knows_its_game() {
    let (method, record) = (frozen_method("bayes"), &frozen_records("records.ron")[0]);
    let mut profile = Profile::load(&method, &frozen("../0.2/profiles/bayes")).unwrap();
    let episode = method.episode(&record.header.ruleset(&REGISTRY).unwrap(), record, Seat(0));
    profile.learn(&episode.unwrap()).unwrap();
    assert_eq!((profile.games(), profile.describe()), (1, learnt("bayes").describe()));
}

#[test]
fn a_policy_plays_as_it_was_solved_and_a_checkpoint_goes_on() {
    let (game, resources) = (game("kuhn"), Resources::default());
    let mut registry = REGISTRY.clone();
    registry.read_files_with(|name| Ok(frozen(name)));
    let agent =
        registry.agent(&game, &r#"solution(file: "../0.2/solving/kuhn.policy")"#.parse().unwrap());
    let tree = Tree::compile(&game, &resources).unwrap();
    assert!(
        exploit(&tree, &agent.unwrap(), None, Seed(0), &resources).unwrap().exploitability < 1e-4
    );

    let checkpoint = frozen("../0.2/solving/kuhn.checkpoint");
    let resumed = solve(&game, &Settings::default(), Some(&checkpoint), &resources).unwrap();
    assert!(resumed.iterations() > 1000 && resumed.measured.unwrap().worth.exploitability() < 1e-4);
}

#[test]
fn each_side_of_a_link_plays_a_whole_game_with_the_old_other_side() {
    for (game, side) in GAMES.into_iter().flat_map(|game| [(game, 0), (game, 1)]) {
        let (end, old) = (replay(game, side, heard(game, side).into_iter()), recorded(game));
        let new = end.record().unwrap_or_else(|| panic!("{game}, side {side}"));
        assert_eq!(
            (&new.header.id, &new.steps, new.ending),
            (&old.header.id, &old.steps, old.ending)
        );
    }
}

#[test]
fn journals_give_their_games_back_and_a_newer_one_is_refused() {
    for (game, side) in GAMES.into_iter().flat_map(|game| [(game, "host"), (game, "guest")]) {
        let mut journal = frozen(&format!("wire/{game}.{side}"));
        assert_eq!(End::resume(&journal).unwrap().record().unwrap().steps, recorded(game).steps);
        journal[0] = 99;
        assert!(Outline::of(&journal).unwrap_err().to_string().contains("newer"));
    }
}

fn slots() -> Memory {
    let all: Map<String, Value> = serde_json::from_slice(&frozen("slots.json")).unwrap();
    let (memory, all) = (Memory::default(), all.into_iter());
    memory
        .0
        .lock()
        .unwrap()
        .extend(all.map(|(name, value)| (name, unhex(value.as_str().unwrap()))));
    memory
}

#[test]
fn a_browsers_store_has_its_finished_game_and_the_one_in_hand() {
    let mut app = app(&slots()).unwrap();
    assert!(app.answer(r#"{"Export": {"skip": 0}}"#).contains("c2-c3"));
    assert!(app.answer(r#"{"Review": {"number": 1, "step": null}}"#).contains("You lose"));
    assert!(app.answer(r#""Look""#).contains("e5-e4"));
}

#[test]
fn a_newer_browsers_store_is_refused_untouched() {
    let slots = slots();
    slots.0.lock().unwrap().insert("format".into(), 99u32.to_wire());
    let before = slots.0.lock().unwrap().clone();
    assert!(app(&slots).err().unwrap().to_string().contains("newer"));
    assert!(*slots.0.lock().unwrap() == before);
}

#[test]
#[ignore = "it makes a release's samples; tests/freeze runs it"]
fn freeze() {
    let folder = PathBuf::from(std::env::var_os("BLUFFKIT_FREEZE").unwrap());
    let write = |name: String, content: &[u8]| {
        std::fs::create_dir_all(folder.join(&name).parent().unwrap()).unwrap();
        std::fs::write(folder.join(name), content).unwrap();
    };
    PROFILERS.iter().for_each(|name| write(format!("profiles/{name}"), &learnt(name).save()));

    for name in GAMES {
        let sheet = format!("gdl(text: {:?})", include_str!("../../examples/sheets/four.kif"));
        let mut ends = End::pair(&game(if name == "gdl" { &sheet } else { name }));
        let (mut rng, mut left) = (Seed(1).rng(), if name == "gdl" { 6 } else { 60 });
        let mut choose = |_: &Ruleset, _: Seat, legal: &[Action]| {
            left -= 1;
            rng.pick(legal).filter(|_| left >= 0)
        };
        let (mut coming, mut lines) = ([Vec::new(), Vec::new()], String::new());
        while ends.iter().any(|end| end.record().is_none()) {
            let shown = coming.each_ref().map(|all: &Vec<Vec<u8>>| {
                Vec::from_iter(all.iter().map(|bytes| hex(bytes))).join(" ")
            });
            lines += &(shown.join("|") + "\n");
            let [to_host, to_guest] = coming;
            let from_host = ends[0].tick(to_host, &mut choose);
            coming = [ends[1].tick(to_guest, &mut choose), from_host];
        }
        write(format!("wire/{name}.frames"), lines.as_bytes());
        write(
            format!("wire/{name}.ron"),
            archive::write(&[ends[0].record().unwrap().clone()]).as_bytes(),
        );
        write(format!("wire/{name}.host"), &ends[0].journal);
        write(format!("wire/{name}.guest"), &ends[1].journal);
    }

    let slots = Memory::default();
    let mut app = app(&slots).unwrap();
    for (step, last) in [("c2-c3", "Resign"), ("e5-e4", "Think")] {
        let typed = |text| format!(r#"{{"Text": "{text}"}}"#);
        let (new, think) =
            (r#"{"New": {"game": 0, "opponent": 1}}"#.to_owned(), r#""Think""#.to_owned());
        for request in
            [new, r#""Random""#.into(), think.clone(), typed(step), think, format!("{last:?}")]
        {
            assert!(!app.answer(&request).starts_with(r#"{"error"#));
        }
    }
    let all = Map::from_iter(
        slots.0.lock().unwrap().iter().map(|(name, bytes)| (name.clone(), hex(bytes).into())),
    );
    write("slots.json".into(), &serde_json::to_vec_pretty(&all).unwrap());
}

/// Opening them compares a hash of their inputs, so this also fails if a fact has changed its name.
#[test]
fn learned_weights_open_and_play_as_they_were_trained() {
    let trained = |spec, name| {
        game(spec).with_trained_weights(&frozen(&format!("../0.2/weights/{name}.learned")))
    };
    let network = |game| REGISTRY.agent(game, &"learned(nodes: 0)".parse().unwrap()).unwrap();
    let (leduc, resources) = (trained("leduc", "leduc"), Resources::default());
    let tree = Tree::compile(&leduc, &resources).unwrap();
    assert!(
        exploit(&tree, &network(&leduc), None, Seed(0), &resources).unwrap().exploitability < 0.7
    );
    network(&trained("spades(target: None)", "spades"));
}
