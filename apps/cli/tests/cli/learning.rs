//! The general learner: `train`, `default`, `exploit` in a large game, and `balance`.

use std::path::Path;
use std::time::Duration;

use crate::Home;

/// What `default` stands for, as the refusal of an option names it.
fn default_of(home: &Home, game: &str) -> String {
    let ran = home.run(&format!("arena {game} default(time_ms:0) random"));
    ran.err.split('`').find(|word| ["learned", "ismcts"].contains(word)).unwrap_or(&ran.err).into()
}

#[test]
fn a_plugins_training_becomes_its_default_and_a_weaker_one_does_not_replace_it() {
    let home = Home::with(&["phantom"]);
    assert_eq!(default_of(&home, "phantom"), "ismcts");
    home.fails("arena phantom learned random", 2, "bluffkit train phantom --agent learned");
    // A trial against a search goes by the clock, so its verdict is not relied on.
    let first = home.json("train phantom --steps 1");
    assert!(first["trial"]["rival"].as_str().unwrap().starts_with("ismcts"), "{first}");
    let path = Path::new(first["weights"].as_str().unwrap());
    std::fs::rename(path, path.with_extension("weights")).unwrap();

    let report = home.json("train phantom --steps 300000 --seed 1");
    assert!(report["installed"] == true && report["trial"]["default"] == "learned", "{report}");
    assert!(report["course"]["curves"][0][1].as_array().unwrap().len() > 15);
    assert_eq!(default_of(&home, "phantom"), "learned");
    assert!(path.with_extension("earlier").exists());
    let installed = std::fs::read(report["weights"].as_str().unwrap()).unwrap();

    let said = home.ok("train phantom --agent learned --steps 1");
    assert!(said.contains("nothing has changed"), "{said}");
    let losers = [1, 2].map(|seed| home.json(&format!("train phantom --steps 1 --seed {seed}")));
    let [one, other] = losers.map(|lost| std::fs::read(lost["weights"].as_str().unwrap()).unwrap());
    assert!(one != other);
    assert!(std::fs::read(report["weights"].as_str().unwrap()).unwrap() == installed);

    let score = |level| {
        let line = format!("arena phantom level(n:{level},nodes:100) random --games 300 --seed 1");
        home.json(&line)["score"].as_f64().unwrap()
    };
    assert!(score(1) + 0.08 < score(5));

    std::fs::write(report["weights"].as_str().unwrap(), &installed[..100]).unwrap();
    let ran = home.run("arena phantom default(nodes:1) random --games 2");
    assert!(ran.status == 0 && ran.err.contains("no longer serve"), "{}", ran.err);
}

#[test]
fn a_file_is_not_installed_and_a_killed_training_goes_on_to_the_same_weights() {
    let (home, line) = (Home::new(), "train leduc --agent learned --steps 100000 --seed 3 --out");
    home.ok(&format!("{line} whole --threads 1"));
    assert!(!home.path("data/trained").exists());
    let mut child = home.command(&format!("{line} cut")).spawn().unwrap();
    while !home.path("cut.checkpoint").exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(2));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let resumed = home.run(&format!("{line} cut --force"));
    assert!(
        resumed.err.contains("Resuming") && home.read("cut") == home.read("whole"),
        "{}",
        resumed.err
    );
    home.fails(
        r#"arena kuhn learned(weights:"whole") random"#,
        2,
        "trained for `leduc`, not `kuhn`",
    );
}

#[test]
fn flags_that_do_not_fit_the_trainer_are_refused() {
    let home = Home::new();
    home.fails("train ghosts --agent seer --minutes 1 --out x", 2, "are for `learned`");
    home.fails("train ghosts", 2, "--out");
    home.fails("train leduc --against random", 2, "--out");
    home.fails("train leduc --agent learned(steps:5) --steps 6", 2, "once");
}

#[cfg(unix)]
#[test]
fn a_c_plugin_of_the_first_release_is_learnt_from_its_bytes() {
    let home = Home::frozen();
    home.write("bluffkit.h", home.read("plugin/bluffkit.h"));
    home.compile(&String::from_utf8(home.read("plugin/kuhn.c")).unwrap(), "old.so");
    home.ok("train kuhn --agent learned --steps 300000 --out weights --plugin ./old.so");
    let of = |agent| {
        home.json(&format!("exploit kuhn {agent} --plugin ./old.so"))["exploitability"]
            .as_f64()
            .unwrap()
    };
    assert!(of(r#"learned(weights:"weights",nodes:0)"#) < of("random") / 4.0);
    home.ok(
        r#"arena kuhn learned(weights:"weights",nodes:50) random --games 10 --plugin ./old.so"#,
    );
}

#[test]
fn a_large_game_gets_a_lower_bound_from_a_trained_response() {
    let home = Home::new();
    let found = home.json("exploit holdem(seats:2,hands:1) first --minutes 0.03 --out response");
    assert!(found["exact"] == false && found["lower_bound"] == true);
    let [low, high] = [0, 1].map(|end| found["interval"][end].as_f64().unwrap());
    assert!(
        low >= 0.0 && (low..=high).contains(&found["exploitability"].as_f64().unwrap()),
        "{found}"
    );
    home.ok(r#"arena holdem(seats:2,hands:1) learned(weights:"response",nodes:0) first --games 2"#);

    // The exact figure is 0.458.
    let bound = home.json("exploit kuhn random --learn --minutes 0.05");
    assert!(
        bound["interval"][0].as_f64().unwrap() < 0.47
            && bound["interval"][1].as_f64().unwrap() > 0.2,
        "{bound}"
    );
}

#[test]
fn balance_finds_the_favoured_seat_and_the_useless_move_as_an_option_varies() {
    let home = Home::new();
    let sheet =
        "(role a) (role b) (init start) (legal a (take 1)) (legal a (take 2)) (legal b noop)
        (<= (next (has ?n)) (does a (take ?n))) (<= terminal (true (has ?n)))
        (<= (goal a 100) (true (has 1))) (<= (goal a 0) (not (true (has 1))))
        (<= (goal b 0) (true (has 1))) (<= (goal b 100) (not (true (has 1))))";
    home.write("unfair.kif", sheet);
    let said =
        home.ok(r#"balance gdl(path:"unfair.kif") --steps 20000 --games 200 --report report"#);
    let has_row =
        |words: &[&str]| said.lines().any(|line| words.iter().all(|word| line.contains(word)));
    assert!(has_row(&["take 2", "never"]) && has_row(&["take 1", "always"]), "{said}");
    let report: serde_json::Value =
        serde_json::from_slice(&home.read("report/report.json")).unwrap();
    let variant = &report["variants"][0];
    assert!(
        variant["seats"][0]["advantage"]["mean"] == 0.5 && variant["draws"]["mean"] == 0.0,
        "{variant}"
    );
    assert!(variant["skill"][0]["lead"]["mean"].as_f64().unwrap() > 0.15);

    let varied = home.json("balance rps --vary rounds 1 2 --steps 1000 --games 40");
    assert_eq!(
        [0, 1].map(|at| varied["variants"][at]["length"]["mean"].as_f64()),
        [Some(2.0), Some(4.0)]
    );
    home.fails("balance rps --vary rounds 1 0", 2, "rounds");
}
