//! What users kept from the first release.

use std::env::consts::DLL_SUFFIX;

use crate::Home;

/// Samples, a command that reads them, and something that the command then prints.
pub(crate) const READERS: [(&str, &str, &str); 10] = [
    ("records.ron", "import ghosts records.ron --json", r#""duplicates":7"#),
    ("config.ron", "play --config config.ron --seed 1", "Zoë"),
    ("build.ron class.ron skin.ron keys.ron", "build build.ron --check --json", "checkers"),
    ("experiment.ron", "evaluate --experiment experiment.ron --shard 1/2", "A bluffer"),
    ("arena-shard.json", "merge arena-shard.json --json", r#""games":4"#),
    ("study-shard.json", "merge study-shard.json --json", "prototype"),
    (
        "layered.net",
        r#"arena checkers imitator(weights:"layered.net") random --games 2"#,
        "imitator",
    ),
    ("neat.net", r#"arena checkers imitator(weights:"neat.net") random --games 2"#, "imitator"),
    ("table.id3", r#"arena checkers id3(weights:"table.id3") random --games 2"#, "id3"),
    ("seer.net", r#"arena ghosts seer(weights:"seer.net",nodes:5) random --games 2"#, "seer"),
];

#[test]
fn the_store_has_every_record_and_the_game_in_hand() {
    let (home, fresh) = (Home::frozen(), Home::new());
    fresh.write("records.ron", home.read("records.ron"));
    let tally = fresh.json("import ghosts records.ron");
    assert!(tally["imported"] == 7 && tally["flagged"] == 0, "{tally}");
    assert_eq!(home.ok("export"), fresh.ok("export"));
    assert_eq!(home.json("profile 美咲")["games"], 1);
    let model = |home: &Home| home.ok("profile ann --game ghosts --profiler prototype --model");
    assert_eq!(model(&home), model(&fresh));
    let resumed = home.ok("play");
    assert!(resumed.contains("Resuming") && resumed.contains("You moved b6-a6."), "{resumed}");
}

#[test]
fn a_newer_store_is_refused_untouched() {
    let home = Home::frozen();
    let mut newer = home.read("store.sqlite");
    // This is the low byte of SQLite's `user_version`.
    newer[63] = 99;
    home.write("data/store.sqlite", &newer);
    for line in ["play", "import ghosts records.ron", "profile ann --forget", "export"] {
        home.fails(line, 1, "newer");
    }
    assert!(home.read("data/store.sqlite") == newer);
}

#[test]
fn every_file_opens_and_a_newer_one_is_refused_untouched() {
    let home = Home::frozen();
    for (_, line, expected) in READERS {
        let printed = home.ok(line);
        assert!(printed.contains(expected), "{line}: {printed}");
    }
    for (name, line) in
        READERS.iter().flat_map(|reader| reader.0.split(' ').map(|name| (name, reader.1)))
    {
        let old = home.read(name);
        let newer: Vec<u8> = match str::from_utf8(&old) {
            Ok(text) => text
                .replace("format: 1", "format: 99")
                .replace(r#""format":1"#, r#""format":99"#)
                .into(),
            Err(_) => [&old[..4], &[99], &old[5..]].concat(),
        };
        home.write(name, &newer);
        let ran = home.run(line);
        assert!(ran.status != 0 && ran.err.contains("format 99"), "{name}: {}", ran.err);
        assert!(home.read(name) == newer);
        home.write(name, old);
    }
}

#[test]
fn games_own_formats_and_the_prior_open() {
    let home = Home::frozen();
    for line in ["kriegspiel games.pgn", "checkers games.pdn"] {
        assert_eq!(home.json(&format!("import {line}"))["duplicates"], 1);
    }
    let profile =
        home.json(r#"profile ann --game ghosts --profiler bayes(prior_file:"bayes.prior")"#);
    assert_eq!(profile["games"], 1);
}

#[test]
fn interrupted_trainings_go_on_and_a_newer_one_is_refused_untouched() {
    let home = Home::frozen();
    home.ok("import checkers training/games.ron --data-dir teacher");
    let imitator = r#"--player ann --agent imitator(encoding:"relational""#;
    let evolution = "population:10,generations:30";
    for (name, flags) in [
        ("backprop", format!("{imitator},hidden:[],epochs:30)")),
        ("genetic", format!("{imitator},hidden:[],method:genetic,{evolution})")),
        ("neat", format!("{imitator},method:neat,{evolution})")),
        ("id3", r#"--agent id3(encoding:"relational",games:20,batch:5)"#.into()),
    ] {
        let out = format!("training/{name}");
        let line = format!("train checkers {flags} --seed 1 --data-dir teacher --out {out}");
        let checkpoint = format!("{out}.checkpoint");
        let old = home.read(&checkpoint);
        let newer = [&old[..4], &[99], &old[5..]].concat();
        home.write(&checkpoint, &newer);
        home.fails(&line, 1, "format 99");
        assert!(home.read(&checkpoint) == newer);

        home.write(&checkpoint, old);
        let ran = home.run(&line);
        assert!(ran.status == 0 && ran.err.contains("Resuming"), "{name}: {}", ran.err);
        assert!(home.path(&out).exists());
    }
}

#[test]
fn a_c_plugin_with_the_old_header_passes_its_check_and_plays() {
    let home = Home::frozen();
    // A header beside the source is found before today's.
    home.write("bluffkit.h", home.read("plugin/bluffkit.h"));
    let library = format!("kuhn{DLL_SUFFIX}");
    home.compile(str::from_utf8(&home.read("plugin/kuhn.c")).unwrap(), &library);
    assert_eq!(home.json(&format!("check kuhn --plugin {library}"))["passed"], true);
    let arena =
        format!("arena kuhn ismcts(nodes:200) random --games 200 --seed 1 --plugin {library}");
    assert!(home.json(&arena)["score"].as_f64() > Some(0.5));
}
