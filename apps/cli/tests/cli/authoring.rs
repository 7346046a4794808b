//! `check` and `new`. `.ci/run` also builds what `new` writes.

use crate::Home;

#[test]
fn every_built_in_part_passes() {
    let checked = Home::new().json("check --games 10");
    let parts = checked["parts"].as_array().unwrap();
    assert_eq!(checked["passed"], true);
    for kind in ["game", "profiler"] {
        assert!(parts.iter().any(|part| part["kind"] == kind), "{kind}");
    }
    let transports = Home::new().json(r#"check memory tcp(bind:"127.0.0.1",port:0)"#);
    assert_eq!(
        (&transports["passed"], transports["parts"].as_array().unwrap().len()),
        (&true.into(), 2)
    );
}

#[test]
fn a_leak_comes_with_a_command_that_shows_it_again() {
    let home = Home::new();
    home.fetch("bluffkit-faulty", "my faults");
    let run = |words: &[String]| {
        let output = home.command("").args(words).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        String::from_utf8(output.stdout).unwrap()
    };
    let first = run(&shlex::split("check 'brittle(fault: leaks)' --plugin 'my faults'").unwrap());
    assert!(first.contains("a leak: Second can tell") && first.contains("twin : 0:"), "{first}");
    let again = shlex::split(first.split("again: bluffkit ").nth(1).unwrap()).unwrap();
    assert_eq!(run(&again), first);
}

#[test]
fn a_check_says_what_it_left_out_and_refuses_what_it_does_not_know() {
    let home = Home::with(&["bluffkit-faulty"]);
    assert!(home.ok("check brittle --steps 0:safe 1:risky").contains("leaks: not checked"));
    assert!(home.run("check brittle(fault:forgets)").out.contains("plays out unlike every world"));
    let ran = home.run("check nan --json");
    assert!(ran.status == 1 && ran.out.contains(r#""passed":false"#), "{}", ran.out);
    home.fails("check gosts", 2, "did you mean `ghosts`?");
    home.fails("check knn(kk:1)", 2, "has no option `kk`");
    home.fails("check knn --steps 0:a", 2, "--steps needs one game");
}

#[test]
fn a_new_crate_has_its_name_and_overwrites_nothing() {
    let home = Home::new();
    assert!(home.ok("new game my-duel").contains("my_duel"));
    let read = |path| std::fs::read_to_string(home.path(path)).unwrap();
    assert!(read("my-duel/src/lib.rs").contains(r#"NAME: &str = "my-duel""#));
    home.write("my-duel/src/lib.rs", "mine");
    home.fails("new game my-duel", 1, "is not empty");
    assert_eq!(read("my-duel/src/lib.rs"), "mine");
    home.ok("new profiler near --out there --source file:///source");
    assert!(read("there/Cargo.toml").contains(r#"git = "file:///source""#));
    home.fails("new game ../up", 2, "small letter");
    home.fails("new profiler knn", 2, "is taken");
    home.fails("new game duel --source nowhere", 2, "--source");
}
