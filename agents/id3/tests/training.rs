//! The trainer and the agent together, in checkers.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bluffkit_core::game::random_history;
use bluffkit_core::parts::{Example, Monitor, Training, Verdict};
use bluffkit_core::playing::{Host, Job};
use bluffkit_core::{Registry, Ruleset, Seat, Seed};

/// Runs jobs last first, which must change nothing.
struct Backwards;

impl Host for Backwards {
    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn run_all(&self, jobs: Vec<Job<'_>>) {
        jobs.into_iter().rev().for_each(|job| job());
    }
}

#[derive(Default)]
struct Notes {
    scores: Mutex<Vec<f64>>,
    checkpoints: Mutex<Vec<Vec<u8>>>,
}

impl Monitor for Notes {
    fn point(&self, _: &str, _: u64, share: f64) {
        self.scores.lock().unwrap().push(share);
    }

    fn checkpoint(&self, state: &dyn Fn() -> Vec<u8>) {
        self.checkpoints.lock().unwrap().push(state());
    }
}

/// A file's "path" is its content, a character for each byte.
fn registry() -> Registry {
    let parts =
        [bluffkit_checkers::register, bluffkit_toys::register, bluffkit_id3_agent::register];
    let mut registry = Registry::with(&parts).unwrap();
    registry.read_files_with(|path| {
        Ok(path.chars().map(|letter| (letter as u32 - 0x100) as u8).collect())
    });
    registry
}

fn path(file: &[u8]) -> String {
    file.iter().filter_map(|&byte| char::from_u32(0x100 + u32::from(byte))).collect()
}

fn game(spec: &str) -> Ruleset {
    registry().game(&spec.parse().unwrap()).unwrap()
}

fn train(options: &str, lend: impl FnOnce(&mut Training)) -> Result<Vec<u8>, String> {
    let mut training = Training::new(Seed(1), Arc::new(Backwards));
    lend(&mut training);
    let spec = format!("id3({options})").parse().unwrap();
    registry().train(&game("checkers"), &spec, training).map_err(|error| error.to_string())
}

/// The first moves that Black makes over many seeds.
fn openings(game: &Ruleset, file: &[u8], options: &str) -> Result<BTreeSet<String>, String> {
    let spec = format!("id3(weights: \"{}\", {options})", path(file)).parse().unwrap();
    let plan = registry().agent(game, &spec).map_err(|error| error.to_string())?;
    let opening = |seed| plan.seat(Seat(0), Seed(seed)).unwrap().decide(&Backwards).unwrap();
    Ok((0..60).map(|seed| game.name(Seat(0).into(), opening(seed))).collect())
}

fn verdict(play: &str, is_approved: bool) -> Verdict {
    let action = game("checkers").view(Seat(0)).interpret(play).unwrap();
    Verdict { history: vec![(Seat(0).into(), action)], is_approved }
}

#[test]
fn it_learns_to_beat_random_and_resumes_to_the_same_file() {
    let (options, notes) =
        ("encoding: \"relational\", games: 120, batch: 40", Arc::new(Notes::default()));
    let whole = train(options, |training| training.monitor = notes.clone()).unwrap();
    let scores = notes.scores.lock().unwrap().clone();
    assert!(scores.len() == 3 && scores[0] < 0.7 && scores[2] > 0.85, "{scores:?}");

    let first = notes.checkpoints.lock().unwrap()[0].clone();
    assert_ne!(first, whole);
    assert_eq!(train(options, |training| training.resumed = Some(first.into())), Ok(whole));
}

#[test]
fn later_feedback_overwrites_earlier() {
    let approved = train("", |training| {
        training.verdicts = [verdict("9-13", true), verdict("9-14", false)].into()
    });
    let approved = approved.unwrap();
    for options in ["", "rebuild: true", "search: 1"] {
        assert_eq!(openings(&game("checkers"), &approved, options), Ok(["9-13".into()].into()));
    }
    let rejected = train("", |training| {
        (training.start, training.verdicts) =
            (Some(approved.into()), [verdict("9-13", false)].into());
    });
    let others = openings(&game("checkers"), &rejected.unwrap(), "").unwrap();
    assert!(others.len() == 5 && others.iter().all(|name| !name.starts_with("9-")), "{others:?}");
}

#[test]
fn it_copies_a_players_choices_and_needs_enough_of_them() {
    let checkers = game("checkers");
    let games = |plies| {
        let history = random_history(&*checkers, plies, &mut Seed(5).rng());
        Arc::<[Example]>::from(vec![Example { game: checkers.clone(), history, seat: Seat(0) }; 3])
    };
    let opening = checkers.name(Seat(0).into(), games(1)[0].history[0].1);
    let file = train("leaf: 1", |training| training.examples = games(40)).unwrap();
    assert_eq!(openings(&checkers, &file, ""), Ok([opening].into()));
    let relived = train("stored: captures", |training| training.examples = games(40)).unwrap();
    assert!(relived.len() < file.len() / 2, "only captures and losses make rows");

    for error in [train("", |training| training.examples = games(4)), train("games: 0", |_| {})] {
        assert!(error.unwrap_err().contains("too little to learn from"));
    }
}

#[test]
fn a_wrong_or_damaged_file_is_refused_with_the_cause() {
    let file = train("games: 2", |_| {}).unwrap();
    let changed = |place: usize| {
        let mut file = file.clone();
        file[place] ^= 1;
        file
    };
    let cases = [
        ("checkers", changed(0), "", "not a table"),
        ("checkers", changed(4), "", "format 3"),
        ("checkers", changed(file.len() - 5), "", "damaged"),
        ("checkers", file[..9].to_vec(), "", "cut short"),
        ("checkers", file.clone(), "encoding: \"relational\"", "other blocks"),
        ("kuhn", file.clone(), "", "trained for `checkers`"),
    ];
    for (name, file, options, cause) in cases {
        let error = openings(&game(name), &file, options).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn rebuilding_each_turn_learns_within_a_game() {
    let checkers = game("checkers");
    let play = |options: &str, seed| {
        let plan = registry().agent(&checkers, &format!("id3({options})").parse().unwrap());
        let mut agent = plan.unwrap().agent(Seat(0), Seed(seed)).unwrap();
        let (mut world, mut rng) = (checkers.start(), Seed(seed + 100).rng());
        while let Some(by) = world.turn().mover() {
            let chosen = (by == Seat(0).into()).then(|| agent.best().unwrap());
            let action = chosen.unwrap_or_else(|| world.random_action(by, &mut rng));
            world.apply(by, action, &mut |to, percept| {
                if to == Seat(0) {
                    agent.observe(percept).unwrap();
                }
            });
        }
        world.payoff(Seat(0))
    };
    let score = |options| (0..300).map(|seed| play(options, seed)).sum::<f32>() / 300.0;
    let (learning, not) = (score("encoding: \"relational\", rebuild: true"), score(""));
    assert!(learning > not + 0.05, "{learning} against {not}");
}
