//! The solver, the trained agents and the levels.

use super::*;

fn score(agents: &str, games: u32) -> f64 {
    let report = Home::new().json(&format!("arena ghosts {agents} --games {games} --seed 1"));
    report["score"].as_f64().unwrap()
}

#[test]
fn a_malformed_puzzle_names_its_line_and_the_rest_are_solved() {
    let home = Home::new();
    let good = "notrv,1111,wall,---,99,R..u.......uB.......................";
    let lines = [good, "", "1111,B", &good.replace("1111", "1211"), &good.replace('u', "x"), good];
    let bytes = lines.join("\r\n").into_bytes().into_iter();
    home.write("puzzles.csv", Vec::from_iter(bytes.map(|b| if b == b'x' { 0xFF } else { b })));
    let ran = home.run("solve ghosts puzzles.csv --json");
    let plies =
        ran.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["plies"].as_u64());
    assert_eq!(plies.collect::<Vec<_>>(), [Some(7), None, None, None, Some(7)]);
    for message in
        ["line 3: a puzzle has 6 fields", "line 4: the board does not", "line 5: a square"]
    {
        assert!(ran.status == 1 && ran.err.contains(message), "{}", ran.err);
    }
    assert!(
        home.run("solve ghosts puzzles.csv --plies 5")
            .out
            .contains("line 1: no forced win by ply 5")
    );
}

#[test]
fn the_default_agent_beats_the_baselines_and_they_beat_a_persona() {
    for baseline in ["purple(depth:4)", "minimax(depth:4)", "reflex"] {
        assert!(score(&format!("default(nodes:200) {baseline}"), 40) > 0.6, "{baseline}");
        assert!(score(&format!("{baseline} bluffer"), 30) > 0.6, "{baseline}");
    }
}

#[test]
fn a_full_tree_and_several_threads_still_play_well_and_repeat() {
    let agents = "default(nodes:3000,threads:2,memory_mb:1) purple(depth:2)";
    let report = |threads| {
        Home::new().json(&format!("arena ghosts {agents} --games 2 --seed 1 --threads {threads}"))
    };
    let first = report(1);
    assert!(first["score"].as_f64().unwrap() > 0.7);
    assert_eq!(first, report(2));
}

#[test]
fn a_higher_level_wins_and_adaptive_keeps_an_even_record() {
    assert!(score("level(n:3) level(n:1)", 40) > 0.7);
    assert!(score("reflex level(n:1,agent:reflex)", 60) > 0.7);
    Home::new().fails(
        "arena ghosts level(agent:seer(nodes:5)) random",
        2,
        "give `nodes` to `level`",
    );
    for opponent in ["cautious(depth:1)", "purple(depth:4)"] {
        let score = score(&format!("adaptive(profiler:none) {opponent}"), 80);
        assert!((0.38..0.62).contains(&score), "{opponent}: {score}");
    }
}

#[test]
fn training_repeats_on_any_threads_and_its_weights_can_be_played() {
    let home = Home::new();
    let train = |name: &str, flags: &str| {
        home.ok(&format!("train ghosts --agent seer(decisions:8000) --out {name} {flags}"));
        std::fs::read(home.path(name)).unwrap()
    };
    let weights = train("a.net", "--seed 1 --threads 1");
    assert!(
        weights == train("b.net", "--seed 1 --threads 3") && weights != train("c.net", "--seed 2")
    );
    assert!(weights.len() < 200_000);
    let report = home.json("arena ghosts reflex reflex(weights:\"a.net\") --games 20 --seed 1");
    assert!(report["score"].as_f64().unwrap() > 0.8, "the shipped network is trained for longer");

    home.write("cut.net", &weights[..999]);
    home.fails("arena ghosts random default(weights:\"cut.net\")", 2, "option `weights`");
    home.fails("arena ghosts random default(weights:\"none.net\")", 2, "none.net");
    home.fails("train ghosts --agent random --out d.net", 2, "it has no trainer");
}

#[test]
fn a_person_meets_adaptive_and_can_ask_for_a_hint() {
    let ran = Home::new().typing("play --seat south", "hint\nb1 c1 d1 e1\nhint\nquit\n");
    assert!(ran.out.contains("v. Computer (adaptive)"), "{}", ran.out);
    let hints: Vec<_> = ran.out.lines().filter(|line| line.starts_with("Hint: ")).collect();
    assert!(
        hints[0].starts_with("Hint: bad:") && hints[1].contains("It expects to score"),
        "{hints:?}"
    );
}
