use serde_json::json;

use super::*;

/// South's front-left ghost walks to the corner and leaves.
const LOG: &str = "player=1,SET:EFGH\nplayer=0,SET:EFGH\nplayer=0,MOV:A,W\nplayer=1,MOV:A,W\n\
    player=0,MOV:A,N\nplayer=1,MOV:A,E\nplayer=0,MOV:A,N\nplayer=1,MOV:A,W\nplayer=0,MOV:A,N\n\
    player=1,MOV:A,E\nplayer=0,MOV:A,N\nplayer=1,MOV:A,W\nplayer=0,MOV:A,N\nwinner=0\n";

fn counts(report: &Value) -> [u64; 3] {
    ["imported", "duplicates", "rejected"].map(|count| report[count].as_u64().unwrap())
}

#[test]
fn the_reports_have_the_fields_of_the_contract() {
    let home = Home::new();
    let list = home.json("list");
    for kind in ["games", "extractors", "profilers", "agents", "transports"] {
        assert!(list[kind][0]["name"].is_string(), "{kind}");
    }
    assert_eq!(home.json("perft ghosts --depth 3")["nodes"], 39_200);
    assert_eq!(home.json("perft ghosts --depth 3 --after b1c1d1e1 b5c5d5e5")["nodes"], 768);
    let bench = home.json("bench ghosts --seconds 0.05");
    assert!(bench["plies_per_s"].as_f64() > bench["playouts_per_s"].as_f64());
}

#[test]
fn an_arena_repeats_at_any_thread_count_and_search_beats_random() {
    let home = Home::new();
    let arena = |threads| {
        home.json(&format!(
            "arena ghosts ismcts(nodes:100) random --games 20 --seed 3 --threads {threads}"
        ))
    };
    let report = arena(1);
    assert_eq!(report, arena(3));
    let [wins, draws, losses] =
        ["wins", "draws", "losses"].map(|count| report[count].as_f64().unwrap());
    assert_eq!(
        (wins + draws + losses, json!((wins + draws / 2.0) / 20.0)),
        (20.0, report["score"].clone())
    );
    assert!(wins >= 15.0, "{report}");
}

#[test]
fn wrong_usage_exits_with_2_and_offers_near_names() {
    let home = Home::new();
    home.fails("play gosts", 2, "there is no game `gosts`; did you mean `ghosts`?");
    home.fails("--vs ismtcs", 2, "did you mean `ismcts`?");
    home.fails("play ghosts(max_ply:9)", 2, "did you mean `max_plies`?");
    home.fails("play --vs ismcts(profiler:\"prototyp\")", 2, "did you mean `prototype`?");
    home.fails("play --vs ismcts(nodes:", 2, "write NAME or NAME(option: value, ...)");
    home.fails("import ghosts --players ann x", 2, "needs 2 names");
    home.fails("evaluate ghosts --player nobody", 1, "there is no player `nobody`");
}

#[test]
fn a_file_is_imported_once_and_equal_moves_in_another_file_are_another_game() {
    let home = Home::new();
    home.write("logs/9.txt", LOG);
    home.write("logs/10.txt", format!("\u{feff}{}", LOG.replace('\n', "\r\n")));
    assert_eq!(counts(&home.json("import ghosts --players ann,bo logs")), [2, 0, 0]);
    std::fs::rename(home.path("logs"), home.path("moved")).unwrap();
    assert_eq!(counts(&home.json("import ghosts --players ann,bo moved moved/9.txt")), [0, 3, 0]);
    let result = &home.json("evaluate ghosts --player ann --profiler prototype")["results"][0];
    assert!(result["error"].as_f64() < result["chance_error"].as_f64(), "{result}");
}

#[test]
fn broken_files_are_named_with_their_lines_and_the_rest_go_in() {
    let home = Home::new();
    home.write("logs/a.txt", LOG.replace("1,MOV:A,E", "1,MOV:Z,E"));
    home.write("logs/b.txt", LOG);
    home.write("logs/c.ron", "Records(\n format: 1,\n games: [(id: 5)])");
    home.write("logs/d.png", b"\x89PNG");
    let ran = home.run("import ghosts logs missing --json");
    assert_eq!((ran.status, counts(&serde_json::from_str(&ran.out).unwrap())), (1, [1, 0, 4]));
    for message in [
        "a.txt: line 6: `player=1,MOV:Z,E`: the ghosts are A to H",
        "c.ron: line 3",
        "d.png: line 1",
        "missing: ",
    ] {
        assert!(ran.err.contains(message), "{message} is not in {}", ran.err);
    }
}

#[test]
fn an_export_imports_elsewhere_unchanged() {
    let (here, there) = (Home::new(), Home::new());
    here.play("random", "--vs random --player Зоя");
    here.typing("play --vs random", "random\nresign\n");
    here.ok("export --out games.ron");
    here.fails("export --out games.ron", 1, "use --force");
    there.write("games.ron", std::fs::read(here.path("games.ron")).unwrap());
    assert_eq!(counts(&there.json("import ghosts games.ron games.ron")), [2, 2, 0]);
    assert_eq!(there.ok("export"), here.ok("export"));
    assert_eq!(there.json("replay 1"), here.json("replay --player Зоя"));
}

#[test]
fn a_record_of_unknown_rules_is_kept_and_flagged() {
    let home = Home::new();
    home.play("random", "--vs random");
    let export = home.ok("export");
    home.write(
        "a.ron",
        export.replace("id: \"", "id: \"a").replace("rules_version: 1", "rules_version: 7"),
    );
    home.write("b.ron", export.replace("id: \"", "id: \"b").replace("ghosts(", "phantoms("));
    let report = home.json("import ghosts a.ron b.ron");
    assert_eq!((counts(&report), &report["flagged"]), ([2, 0, 0], &json!(2)));
    home.write("c.ron", export.replace("id: \"", "id: \"c").replace("max_plies", "max_plys"));
    assert!(home.run("import ghosts c.ron").err.contains("did you mean `max_plies`?"));
    assert_eq!(home.ok("replay --list").matches("flagged").count(), 3);
    home.fails("replay 2", 1, "version 7 of the rules");
    assert!(home.ok("export").contains("phantoms("));
    assert_eq!(home.json("profile ann")["learnt"], 1);
}

#[test]
fn players_are_renamed_merged_and_forgotten() {
    let home = Home::new();
    home.play("random", "--vs random");
    home.play("random", "--vs random --player anne");
    home.fails("profile anne --rename ann", 1, "already a player `ann`");
    home.ok("profile anne --merge-into ann");
    home.ok("profile ann --rename anna");
    assert_eq!(home.json("profile anna")["games"], 2);
    home.fails("profile ann", 1, "did you mean `anna`?");
    home.fails("profile anna --forget", 2, "add --yes");
    home.ok("profile anna --forget --yes");
    assert_eq!(home.json("profile"), json!({"players": []}));
}

#[test]
fn a_profile_is_of_the_game_last_finished_unless_another_is_named() {
    let home = Home::new();
    for game in ["ghosts", "kriegspiel(max_moves:3)"] {
        home.ok(&format!("arena {game} random random --games 2 --record --names ann,bo"));
    }
    assert_eq!(home.json("profile ann")["game"], "kriegspiel");
    assert_eq!(home.json("profile ann --game ghosts")["game"], "ghosts");
}

#[test]
fn a_config_chooses_the_parts_and_its_mistakes_have_lines() {
    let home = Home::new();
    let config = "(\n  game: ghosts(max_plies: 6),\n  extractor: paper17,\n  profiler: \"prototype\",\n  agent: ismcts(nodes: 9),\n)";
    home.write("a.ron", config);
    home.play("random", "--config a.ron");
    let record = home.json("export");
    let agent = record["players"][1]["agent"].as_str().unwrap();
    assert!(agent.contains("nodes: 9") && agent.contains("profiler: prototype"), "{agent}");
    assert_eq!(record["game"], "ghosts(max_plies: 6)");
    for (from, to, message) in [
        ("paper17", "paper71", "b.ron: line 3, column 14: there is no extractor `paper71`"),
        ("agent:", "agnt:", "line 5, column 7: there is no field `agnt`; did you mean `agent`?"),
        ("nodes: 9", "nodes: -9", "b.ron: line 5"),
        ("(\n", "(format: 2, later: 1,\n", "format 2 is newer"),
    ] {
        home.write("b.ron", config.replace(from, to));
        home.fails("play --config b.ron", 1, message);
    }
}

#[test]
fn the_example_configs_play() {
    let examples = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../examples/configs");
    let files: Vec<_> =
        std::fs::read_dir(examples).unwrap().map(|file| file.unwrap().path()).collect();
    assert!(!files.is_empty());
    for file in files {
        let home = Home::new();
        home.write("config.ron", std::fs::read(file).unwrap());
        assert!(
            home.typing("--config config.ron", "random\nresign\n").out.contains("you resigned")
        );
    }
}

#[test]
fn a_log_of_the_same_name_in_another_folder_is_a_copy_unless_something_says_otherwise() {
    let home = Home::new();
    ["mon", "tue", "wed"].iter().for_each(|day| home.write(&format!("{day}/000.txt"), LOG));
    assert_eq!(counts(&home.json("import ghosts --players ann,bo mon wed")), [1, 1, 0]);
    assert_eq!(counts(&home.json("import ghosts --players cy,di tue")), [1, 0, 0]);
    assert_eq!(counts(&home.json("import ghosts --players ann,bo wed --keep-copies")), [1, 0, 0]);

    assert!(home.run("import ghosts --players bo,ann mon").err.contains("--replace corrects"));
    assert_eq!(home.json("import ghosts --players bo,ann mon --replace")["replaced"], 1);
    assert_eq!(home.json("replay 1")["players"][0]["name"], "bo");
    home.fails("profile bo --merge-into ann", 2, "played each other in 2 games");
    home.ok("replay 2 --delete");
    home.fails("profile cy", 1, "no player");
}

#[test]
fn a_damaged_export_loses_only_the_damaged_game_and_a_mended_one_replaces_a_flagged_one() {
    let (here, there) = (Home::new(), Home::new());
    (0..3).for_each(|_| drop(here.play("random", "--vs random")));
    let export = here.ok("export");
    there.write("cut.ron", export[..export.len() - 60].replacen("version: 1", "version: 7", 1));
    let report: Value =
        serde_json::from_str(&there.run("import ghosts cut.ron --json").out).unwrap();
    assert_eq!((counts(&report), &report["flagged"]), ([2, 0, 1], &json!(1)));
    there.write("whole.ron", &export);
    assert_eq!(there.json("import ghosts whole.ron")["replaced"], 1);
    assert_eq!(there.ok("export"), export);
}

#[test]
fn a_replay_claims_the_computers_belief_only_if_it_has_the_same_profile() {
    let home = Home::new();
    (0..3).for_each(|_| drop(home.play("random", "ghosts(max_plies:9) --vs ismcts(nodes:5)")));
    home.ok("export --only 3 --out third.ron");
    assert!(home.ok("replay third.ron").contains("What the computer guessed"));
    home.fails("profile computer --forget --yes", 2, "everyone's opponent");
    home.ok("replay 1 --delete");
    assert!(home.ok("replay 3").contains("What the computer would have guessed"));
}
