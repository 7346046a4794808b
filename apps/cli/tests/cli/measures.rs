//! Figures that mean what they say: profilers' worth, ratings, and tests on unseen games.

use std::hash::{Hash, Hasher};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use bluffkit_core::parts::ProfilerPart;
use bluffkit_core::profiling::{Episode, Label, Method, Reader, Reading};
use bluffkit_core::records::{Header, Player, RecordId};
use bluffkit_core::{Mover, Profiler, Referee, Registry, Seat, Seed, Spec, Wire, WireError};
use bluffkit_lab::evaluation::{Games, Study, Subject};
use serde_json::{Value, json};

use crate::Home;

fn actions(home: &Home, number: usize) -> Vec<Value> {
    let replay = home.json(&format!("replay {number}"));
    replay["steps"].as_array().unwrap().iter().map(|step| step["action"].clone()).collect()
}

#[test]
fn a_profiler_that_knows_nothing_plays_just_as_none_does() {
    let game_of = |game: &str, agent: &str, profiler: &str| {
        let home = Home::new();
        let agents = format!("{agent}(nodes:30,profiler:{profiler}) random --names a,b");
        home.ok(&format!("arena {game} {agents} --games 1 --seed 1 --record"));
        actions(&home, 1)
    };
    for (game, agent) in [
        ("ghosts", "default"),
        ("ghosts", "ismcts"),
        ("kriegspiel(max_moves:20)", "default"),
        ("kriegspiel(max_moves:20)", "ismcts"),
    ] {
        let alone = game_of(game, agent, "none");
        for profiler in ["uniform", "prototype", "knn", "ranking", "svm", "id3"] {
            assert_eq!(game_of(game, agent, profiler), alone, "{agent} with {profiler} at {game}");
        }
    }
}

#[test]
fn a_weak_profile_adds_to_the_agents_own_inference() {
    let second_game = |profiler: &str, inference: u8| {
        let home = Home::new();
        let agent = format!("reflex(profiler:{profiler},inference:{inference})");
        let flags = "--games 2 --learn --seed 1 --record --names a,b";
        home.ok(&format!("arena ghosts {agent} cautious {flags}"));
        actions(&home, 2)
    };
    for profiler in ["prototype", "knn", "bayes(prior:false)"] {
        assert_ne!(second_game(profiler, 3), second_game(profiler, 0), "{profiler}");
    }
}

/// A game at random, but that the `nth` distinct ghost which South moves is bad, or else good.
fn game_with_tell(method: &Method, nth: usize, is_bad: bool, seed: Seed) -> Episode {
    let (game, mut rng) = (method.game(), seed.rng());
    let (mut referee, mut views) = (Referee::new(game, seed), [0, 1].map(|n| game.view(Seat(n))));
    // The setup's name, and where each ghost that South has moved now stands.
    let (mut setup, mut moved) = (String::new(), Vec::<String>::new());
    while let Some(Mover::Seat(seat)) = referee.turn().mover() {
        let (view, mut legal) = (&mut views[seat.index()], Vec::new());
        referee.news(seat).iter().for_each(|percept| view.observe(percept).unwrap());
        view.legal(&mut legal);
        let is_due = seat == Seat(0) && !setup.is_empty() && moved.len() + 1 == nth;
        let keeps_tell = |&action: &_| {
            let from = &game.name(seat.into(), action)[..2];
            !is_due || moved.iter().any(|at| at == from) || setup.contains(from) == is_bad
        };
        let keeping = Vec::from_iter(legal.iter().copied().filter(keeps_tell));
        let Some(action) = rng.pick(&keeping) else {
            return game_with_tell(method, nth, is_bad, seed.derive("again", 0));
        };
        let name = game.name(seat.into(), action);
        match name.split_once('-').filter(|_| seat == Seat(0)) {
            Some((from, to)) => {
                moved.retain(|at| at != from);
                moved.push(to.into());
            }
            None if seat == Seat(0) => setup = name,
            None => {}
        }
        referee.play(seat.into(), action, 0).unwrap();
    }
    let header = Header::new(RecordId::from_bytes(&[]), game, vec![Player::named("ann"); 2]);
    method.episode(game, &referee.record(header).unwrap(), Seat(0)).unwrap()
}

#[test]
fn bayes_learns_a_tell_that_shows_in_one_move_of_a_game() {
    let registry = Registry::with(&bluffkit_parts::all()).unwrap();
    let game = registry.game(&"ghosts".parse().unwrap()).unwrap();
    let cases = [("default", 1, true), ("default", 2, false), ("paper17", 1, true)];
    for ((extractor, nth, is_bad), player) in cases.into_iter().flat_map(|c| [(c, 0u64), (c, 1)]) {
        let specs = [extractor, "bayes"].map(|name| name.parse().unwrap());
        let method = registry.method(&game, &specs[0], &specs[1]).unwrap();
        let episode =
            |number: u64| game_with_tell(&method, nth, is_bad, Seed(100 * player + number));
        let mut profile = method.profile().unwrap();
        profile.learn_all((0..30).map(episode)).unwrap();
        let name = ["moved_first", "moved_second"][nth - 1];
        let feature = method.schema().features.iter().position(|f| f.name == name).unwrap();
        for episode in (30..35).map(episode) {
            let mut read = episode.moments.iter().zip(profile.read(&episode).unwrap());
            let (ghost, belief) =
                read.find_map(|(m, belief)| Some((m.evidence.leader(feature)?, belief))).unwrap();
            let chance = belief.marginal(ghost, Label(is_bad.into()));
            assert!(chance > 0.9, "{name} by {extractor}, player {player}: {chance}");
        }
    }
}

/// How many of the first player's games were left out of a test, and how many were in it.
fn split(report: &Value) -> &Value {
    &report["likeness"]["players"][0]["games"]
}

#[test]
fn weights_are_never_tested_on_the_games_that_they_learnt_from() {
    for (agent, options) in [("imitator", "(epochs:2)"), ("id3", "")] {
        let home = Home::new();
        home.ok("arena checkers random first --games 10 --record --names r,f --seed 1");
        let train = format!("train checkers --player r --agent {agent}{options}");
        let trained = home.json(&format!("{train} --out a"));
        let likeness = |file| format!(r#"likeness checkers {agent}(weights:"{file}") --player r"#);

        home.ok("replay 1 --delete");
        let tested = home.json(&likeness("a"));
        assert_eq!(split(&tested), &json!([7, 2]));
        let shares = |report: &Value| {
            report["likeness"]["players"][0]["agreement"][2]["shares"][1]["mean"].as_f64().unwrap()
        };
        assert_eq!(shares(&tested), shares(&trained), "the same two games are the test");
        assert_eq!(split(&home.json(&(likeness("a") + " --hold-out 1"))), &json!([7, 2]));

        // Its own held-out game is one that the earlier weights had learnt.
        assert!(home.json(&format!("{train} --from a --out b"))["likeness"].is_null());
        home.fails(&likeness("b"), 1, "learnt from every game of `r`");
        home.ok("arena checkers random first --games 3 --record --names r,f --seed 2");
        assert_eq!(split(&home.json(&likeness("b"))), &json!([9, 3]));
    }
}

#[test]
fn released_weights_are_tested_with_a_warning_and_frozen_ones_know_their_games() {
    let home = Home::frozen();
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/frozen/0.2/weights");
    for name in ["games.ron", "imitator.net", "table.id3"] {
        home.write(&format!("new/{name}"), std::fs::read(format!("{folder}/{name}")).unwrap());
    }
    home.ok("import checkers new/games.ron");
    let likeness = |agent| format!("likeness checkers {agent} --player bo --hold-out 1");
    let ran = home.run(&likeness(r#"imitator(weights:"layered.net")"#));
    assert!(ran.status == 0 && ran.err.contains("do not say which games"), "{}", ran.err);
    for agent in [r#"imitator(weights:"new/imitator.net")"#, r#"id3(weights:"new/table.id3")"#] {
        assert_eq!(split(&home.json(&likeness(agent))), &json!([4, 1]), "{agent}");
    }
}

/// Two sets of weights for checkers, as `1` and `2`.
fn with_two_tables() -> Home {
    let home = Home::new();
    for seed in 1..=2 {
        home.ok(&format!("train checkers --agent id3(games:4) --seed {seed} --out {seed}"));
    }
    home
}

/// Starts an arena, and kills it once it has kept a game.
fn interrupt(home: &Home, line: &str) {
    let mut child = home.command(line).spawn().unwrap();
    let has_a_game = || {
        let journal = std::fs::read_dir(home.path("data/arenas")).ok()?.next()?.ok()?;
        Some(std::fs::read_to_string(journal.path()).ok()?.contains("efforts"))
    };
    while has_a_game() != Some(true) {
        assert!(child.try_wait().unwrap().is_none(), "it ended before it could be killed");
        std::thread::sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn an_arena_resumes_only_with_the_same_weights() {
    let home = with_two_tables();
    let line = r#"arena checkers id3(weights:"w") random --games 600 --seed 1 --threads 1 --json"#;
    home.write("w", home.read("1"));
    interrupt(&home, line);
    home.write("w", home.read("2"));
    let again = home.run(line);
    assert!(
        again.err.contains("w has changed") && !again.err.contains("Resuming"),
        "{}",
        again.err
    );
    interrupt(&home, line);
    let resumed = home.run(line);
    assert!(resumed.err.contains("Resuming") && resumed.out == again.out, "{}", resumed.err);
}

#[test]
fn shards_merge_only_with_the_same_weights_priors_and_plugins() {
    let home = with_two_tables();
    let prior = |seed| format!("train ghosts --prior bayes --players 2 --games 1 --seed {seed}");
    (1..=2).for_each(|seed| _ = home.ok(&format!("{} --out prior{seed}", prior(seed))));
    home.fetch("phantom", "plugin1");
    home.write("plugin2", [home.read("plugin1"), vec![0]].concat());
    for (line, files, named) in [
        (r#"arena checkers id3(weights:"w") random --games 2"#, "", "from w"),
        (r#"arena checkers level(agent:id3(weights:"w")) random --games 2"#, "", "from w"),
        (
            r#"evaluate --simulate rusher --games 2 --quick --profiler bayes(prior_file:"w") knn"#,
            "prior",
            "from w",
        ),
        ("arena phantom random first --games 2 --plugin w", "plugin", "the plugin of `phantom`"),
    ] {
        for (out, file, shard) in [("a", 1, 1), ("b", 1, 2), ("other", 2, 2)] {
            home.write("w", home.read(&format!("{files}{file}")));
            home.write(out, home.ok(&format!("{line} --seed 1 --shard {shard}/2")));
        }
        home.ok("merge a b");
        home.fails("merge a other", 1, named);
    }
}

#[test]
fn a_shard_that_notes_its_files_opens() {
    let home = Home::new();
    home.write("shard", include_str!("../../../../tests/frozen/0.2/arena-shard.json"));
    assert_eq!(home.json("merge shard")["games"], 4);
}

#[cfg(unix)]
#[test]
fn a_bots_script_is_compared_but_not_the_log_that_it_writes() {
    let (home, script) = (Home::new(), crate::bots::FIRST);
    let line = r#"arena ghosts(max_plies:4) exec(command:["sh","bot","heard"]) random --seed 1"#;
    home.write("heard", "");
    for (out, script, shard) in
        [("a", script, 1), ("b", script, 2), ("c", &format!("{script}\n"), 2)]
    {
        home.write("bot", script);
        home.write(out, home.ok(&format!("{line} --games 2 --shard {shard}/2")));
    }
    home.ok("merge a b");
    home.fails("merge a c", 1, "from bot");

    let long = format!("{line} --games 40 --threads 1");
    interrupt(&home, &long);
    assert!(home.run(&long).err.contains("Resuming"));
}

/// Counts what all its copies learn, and checks that each reading rests on all the games but one.
struct Counting {
    learnt: Arc<AtomicUsize>,
    games: usize,
    known: Vec<u64>,
}

fn fingerprint(episode: &Episode) -> u64 {
    let mut hasher = std::hash::DefaultHasher::new();
    let rows = episode.moments.iter().flat_map(|moment| &moment.evidence.rows);
    rows.for_each(|value| hasher.write_u32(value.to_bits()));
    episode.end().unwrap().truth.hash(&mut hasher);
    hasher.finish()
}

impl Profiler for Counting {
    fn learn(&mut self, episode: &Episode) {
        self.learnt.fetch_add(1, Relaxed);
        assert!(!self.known.contains(&fingerprint(episode)), "a game is learnt twice");
        self.known.push(fingerprint(episode));
    }

    fn reader(&mut self) -> Box<dyn Reader> {
        assert_eq!(self.known.len(), self.games - 1, "a game is read by all the others");
        self.rough_reader()
    }

    fn rough_reader(&mut self) -> Box<dyn Reader> {
        Box::new(Reading::uniform)
    }

    fn save(&self) -> Vec<u8> {
        self.known.to_wire()
    }

    fn load(&mut self, saved: &[u8]) -> Result<(), WireError> {
        self.known = Wire::decode(saved)?;
        Ok(())
    }
}

#[test]
fn leaving_one_out_learns_each_game_a_few_times_and_not_once_for_every_other() {
    for games in [2, 12, 13, 14, 15, 200] {
        let (mut registry, learnt) =
            (Registry::with(&bluffkit_parts::all()).unwrap(), Arc::default());
        let counter = Arc::clone(&learnt);
        let make = move |_: &_, _: &_| {
            Ok(Box::new(Counting { learnt: Arc::clone(&counter), games, known: Vec::new() }) as _)
        };
        registry.add_profiler(ProfilerPart::new("counting", "", make)).unwrap();
        let game = registry.game(&"ghosts(max_plies:8)".parse().unwrap()).unwrap();
        let [default, counting, random] = ["default", "counting", "random"].map(Spec::named);
        let player = Games::Simulated(registry.agent(&game, &random).unwrap().into(), games);
        let mut study = Study::new(&game, Seed(1));
        study.subjects.push(Subject { name: "r".into(), games: player });
        study.methods.push(("c".into(), registry.method(&game, &default, &counting).unwrap()));
        (study.opponent, study.sizes, study.in_order) = (random, Vec::new(), false);
        assert_eq!(study.run(&registry, &|| ()).unwrap().results[0].games, games);
        let learnt = learnt.load(Relaxed);
        assert!(learnt < 24 * games, "{learnt} for {games} games");
    }
}
