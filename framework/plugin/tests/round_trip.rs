//! Parts behave the same on the far side of the C interface.

use std::time::Duration;

use bluffkit_check::GameCheck;
use bluffkit_core::game::{Encoding, random_history};
use bluffkit_core::parts::{Example, Kind, Register};
use bluffkit_core::{Registry, Seat, Seed};
use bluffkit_plugin::abi::{BkBase, BkParts, BkPlugin};
use bluffkit_plugin::{Entry, PluginError};

fn plugin(register: Register) -> BkPlugin {
    Box::leak(Box::new(Entry::new(register))).open()
}

#[expect(unsafe_code, reason = "the plugins are this crate's own")]
fn adopt(registry: &mut Registry, plugin: BkPlugin) -> Result<(), PluginError> {
    // SAFETY: its tables were made by `Entry`, or are shorter copies of those.
    unsafe { bluffkit_plugin::adopt(registry, plugin) }
}

fn both(register: Register) -> [Registry; 2] {
    let mut foreign = Registry::default();
    adopt(&mut foreign, plugin(register)).unwrap();
    [Registry::with(&[register]).unwrap(), foreign]
}

#[test]
fn a_game_gives_the_same_check() {
    let sides = both(bluffkit_toys::register);
    assert_eq!(sides[0].list(Kind::Game), sides[1].list(Kind::Game));
    for spec in bluffkit_toys::ALL.into_iter().filter(|&spec| spec != "vault") {
        let check =
            |side| GameCheck::new(side, &spec.parse().unwrap(), Seed(1)).unwrap().run(20).unwrap();
        assert_eq!(check(&sides[0]), check(&sides[1]), "{spec}");
    }
    let [own, foreign] =
        sides.map(|side| side.game(&"kuhn(seats: 9)".parse().unwrap()).unwrap_err());
    assert_eq!(own.to_string(), foreign.to_string());
}

#[test]
fn chance_has_the_same_weights() {
    for side in both(bluffkit_toys::register) {
        let (mut world, mut actions) =
            (side.game(&"pig".parse().unwrap()).unwrap().start(), Vec::new());
        world.actions(Seat(0).into(), &mut actions);
        world.advance(Seat(0).into(), actions[1]);
        world.actions(bluffkit_core::Mover::Chance, &mut actions);
        assert_eq!(Vec::from_iter(actions.iter().map(|&own| world.weight(own))), [1, 3]);
    }
}

#[test]
fn learners_and_searches_are_given_the_same_numbers() {
    let games: [(Register, _); 2] =
        [(bluffkit_maze::register, "maze"), (bluffkit_checkers::register, "checkers")];
    for (register, name) in games {
        let [own, foreign] = both(register).map(|side| {
            let game = side.game(&name.parse().unwrap()).unwrap();
            let (aids, history) = (game.aids(), random_history(&*game, 10_000, &mut Seed(1).rng()));
            let (start, example) = (game.start(), Example { game, history, seat: Seat(0) });
            let (mut turns, mut legal, end) = (Vec::new(), Vec::new(), example.last_world());
            example.for_each_turn(|view, action| {
                view.legal(&mut legal);
                for block in 0..aids.layouts.len() {
                    let mut encoding = Encoding::default();
                    view.fork().unwrap().encode(block, &legal, &mut encoding);
                    let keys =
                        Vec::from_iter((0..legal.len()).map(|at| encoding.keys(at).to_vec()));
                    let facts = (view.effect(action), view.number(action).unwrap());
                    turns.push((facts, encoding.inputs().to_vec(), keys));
                }
            });
            let evaluations = (0..aids.evaluations.len()).map(|at| start.evaluate(at, Seat(0)));
            let measures = (0..aids.measures.len()).map(|at| end.measure(at, Seat(0)));
            (Vec::from_iter(evaluations.chain(measures)), turns, aids)
        });
        assert!(own == foreign && !own.0.is_empty() && !own.1.is_empty(), "{name}");
    }
}

#[test]
fn an_agent_in_a_plugin_searches_the_hosts_game() {
    let games = both(bluffkit_ismcts::register).map(|mut side| {
        bluffkit_toys::register(&mut side).unwrap();
        let play = |spec: &str| {
            let game = side.game(&spec.parse().unwrap()).unwrap();
            let plan =
                side.agent(&game, &"ismcts(nodes: 40, threads: 2)".parse().unwrap()).unwrap();
            let entrant = |_| bluffkit_lab::Entrant::new("", &plan, &game).unwrap();
            let mut entrants: Vec<_> = (0..game.seats()).map(entrant).collect();
            let record = bluffkit_lab::play(&game, &mut entrants, 0, 0, Seed(2)).unwrap();
            (record.verify(&game).unwrap(), entrants[0].effort())
        };
        bluffkit_toys::ALL.map(play)
    });
    assert_eq!(games[0], games[1]);
    assert!(games[1].iter().any(|(_, effort)| effort.blind > 0));
}

#[test]
fn a_profiler_and_a_transport_pass_their_suites() {
    let [own, foreign] = both(bluffkit_bayes::register)
        .map(|side| bluffkit_check::profiler(&side, &"bayes".parse().unwrap(), Seed(1)).unwrap());
    assert_eq!(own, foreign);
    let ([_, foreign], mut now) = (both(bluffkit_memory::register), Duration::ZERO);
    let mut wait = || {
        now += Duration::from_millis(1);
        now
    };
    assert_eq!(
        bluffkit_check::transport(&foreign, &"memory".parse().unwrap(), Seed(1), &mut wait),
        Ok(())
    );
}

#[test]
fn a_plugin_with_a_taken_name_adds_nothing() {
    let mut registry = Registry::with(&[bluffkit_ismcts::register]).unwrap();
    let mixed: Register = |own| bluffkit_toys::register(own).and(bluffkit_ismcts::register(own));
    let error = adopt(&mut registry, plugin(mixed)).unwrap_err();
    assert!(error.to_string().contains("`ismcts` exists already"), "{error}");
    assert!(registry.list(Kind::Game).is_empty());
}

#[test]
fn nothing_is_read_beyond_the_size_of_a_table() {
    let base = BkBase { size: size_of::<BkBase>(), error: None, drop: None };
    let mut plugin = plugin(bluffkit_toys::register);
    // The functions are there, but the size says that they are not.
    #[expect(unsafe_code, reason = "it copies a table")]
    // SAFETY: a plugin's table is a `BkParts`.
    let table = BkParts { base, ..unsafe { *plugin.parts.table.cast() } };
    plugin.parts.table = (&raw const table).cast();
    let error = adopt(&mut Registry::default(), plugin).unwrap_err();
    assert!(error.to_string().contains("lacks `manifest`"), "{error}");
}
