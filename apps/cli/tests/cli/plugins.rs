//! Where plugins come from, and what happens when they go wrong.

use std::env::consts::DLL_SUFFIX;

use crate::Home;

/// The games that are listed after the built-in ones.
fn games(home: &Home, flags: &str) -> Vec<String> {
    let listed = home.json(&format!("list {flags}"));
    listed["games"]
        .as_array()
        .unwrap()
        .iter()
        .skip(Home::new().json("list")["games"].as_array().unwrap().len())
        .map(|game| game["name"].as_str().unwrap().into())
        .collect()
}

#[test]
fn plugins_come_from_the_flag_the_config_and_the_folder_and_nowhere_else() {
    let home = Home::new();
    home.fetch("phantom", &format!("phantom{DLL_SUFFIX}"));
    assert!(!home.ok("list").contains("phantom"), "the current folder is not searched");
    assert_eq!(games(&home, &format!("--plugin phantom{DLL_SUFFIX}")), ["phantom"]);

    home.fetch("liars-dice", "setup/lib/dice");
    home.write("setup/config.ron", r#"(plugins: ["lib/dice"], game: "liars-dice(dice: 1)")"#);
    assert_eq!(home.json("perft --depth 2 --config setup/config.ron")["nodes"], 36);

    home.fetch("attack", &format!("plugins/attack{DLL_SUFFIX}"));
    home.write(&format!("plugins/junk{DLL_SUFFIX}"), "junk");
    assert_eq!(games(&home, &format!("--plugin plugins/attack{DLL_SUFFIX}")), ["attack"]);
    assert!(home.run("list").err.contains("junk"), "a bad one in the folder is warned of");
    let relative = home.command("list").env("BLUFFKIT_PLUGIN_DIR", ".").output().unwrap();
    assert!(String::from_utf8_lossy(&relative.stderr).contains("absolute"));
}

#[test]
fn a_file_that_is_no_plugin_is_refused_by_name() {
    let home = Home::new();
    let returning = |version, manifest| {
        format!(
            r#"#include "bluffkit.h"
            static BkStatus manifest(const void *p, BkSink s) {{ s.write(s.to, {manifest:?}, sizeof {manifest:?} - 1); return 0; }}
            static const BkGame GAME = {{{{sizeof GAME}}}};
            static BkStatus make(const void *p, size_t i, const BkSetup *s, BkObject *o) {{ o->table = &GAME.base; return 0; }}
            static const BkParts PARTS = {{{{sizeof PARTS}}, manifest, make}};
            BkPlugin bluffkit_plugin(void) {{ return (BkPlugin){{{version}, {{0, &PARTS.base}}}}; }}"#
        )
    };
    let holding =
        |name| format!(r#"{{"parts": [{{"kind": "game", "name": "{name}", "about": ""}}]}}"#);
    home.write("text", "this is not a library");
    home.compile("int other(void) { return 0; }", "other");
    home.compile(&returning(99, holding("new")), "newer");
    home.compile(&returning(1, "{".into()), "garbled");
    home.compile(&returning(1, holding("default")), "reserved");
    home.write("cut", &std::fs::read(home.path("reserved")).unwrap()[..5000]);
    for (file, cause) in [
        ("cut", "it is not a library"),
        ("absent", "No such file"),
        ("text", "it is not a library"),
        ("other", "it does not export `bluffkit_plugin`"),
        ("newer", "it was built for version 99"),
        ("garbled", "its manifest is malformed"),
        ("reserved", "no game can be named `default`"),
    ] {
        home.fails(&format!("list --plugin {file}"), 1, &format!("plugin {file}: {cause}"));
    }
    home.compile(&returning(1, holding("hollow")), "hollow");
    home.fails(
        "play hollow --plugin hollow",
        2,
        "`hollow` cannot be used here: its table lacks `info`",
    );
}

#[test]
fn a_part_that_breaks_is_named_and_the_host_lives() {
    let home = Home::with(&["bluffkit-faulty"]);
    home.ok("arena ghosts random random --games 4 --record --names a,b");
    for (command, cause) in [
        ("arena brittle random random", "`brittle` failed: it panicked: that was too risky (at "),
        ("arena brittle ismcts(threads:2,nodes:99) random", "`brittle` failed: it panicked"),
        ("arena brittle(fault:nan) random random", "`brittle` failed: it gave the payoff NaN"),
        ("bench brittle", "`brittle` failed: it panicked"),
        ("arena ghosts cheat random", "`cheat` failed: it chose an illegal action"),
        ("arena ghosts cheat(panics:true,threads:2) random", "`cheat` failed: it panicked"),
        ("arena ghosts ismcts(profiler:nan) random", "`nan` failed: it gave a score that is not"),
        ("evaluate ghosts --player a --profiler nan", "`nan` failed: it gave a score that is not"),
    ] {
        let ran = home.run(command);
        assert!(
            ran.status == 1 && ran.err.contains(cause) && !ran.err.contains("RUST_BACKTRACE"),
            "{command}: {}",
            ran.err
        );
    }
}

#[test]
fn a_game_goes_on_after_its_plugin_has_panicked_or_crashed() {
    // Windows has no signals, and ends a process that aborts with STATUS_STACK_BUFFER_OVERRUN.
    let aborted = if cfg!(windows) { 0xC000_0409_u32 as i32 } else { -1 };
    for (fault, status) in [("panics", 1), ("aborts", aborted)] {
        let (home, play) =
            (Home::with(&["bluffkit-faulty"]), format!("play brittle(fault:{fault}) --vs random"));
        let broken = home.typing(&play, "safe\nrisky\n");
        assert_eq!(broken.status, status, "{}", broken.err);
        assert!(status != 1 || broken.err.starts_with("error: `brittle` failed"), "{}", broken.err);
        let resumed = home.typing(&play, "safe\n");
        assert!(resumed.out.contains("Resuming"), "{}", resumed.out);
        assert_eq!(home.json("replay 1")["plies"], 4);
    }
}

#[test]
fn a_record_of_a_plugins_game_does_not_load_the_plugin() {
    let (with, without) = (Home::with(&["phantom"]), Home::new());
    with.ok("arena phantom random random --games 2 --record --names a,b");
    without.write("games.ron", with.ok("export"));
    let ran = without.run("import ghosts games.ron");
    assert!(ran.err.contains("there is no game `phantom`"), "{}", ran.err);
}
