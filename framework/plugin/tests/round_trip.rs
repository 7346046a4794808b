//! Parts behave the same on the far side of the C interface.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use bluffkit_check::GameCheck;
use bluffkit_core::game::{Encoding, random_history};
use bluffkit_core::parts::{
    AgentPart, AnyPart, Example, GamePart, Kind, Monitor, Options, Register, Selection, Sources,
    TrainerPart, Training,
};
use bluffkit_core::playing::{NoClock, Seating};
use bluffkit_core::records::{Header, RecordId};
use bluffkit_core::{Match, PartError, Registry, Seat, Seed, Spec};
use bluffkit_lab::PoolHost;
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
    let listed = |side: &Registry| serde_json::json!(side.list(Kind::Game));
    assert_eq!(listed(&sides[0]), listed(&sides[1]));
    for spec in bluffkit_toys::ALL.into_iter().filter(|&spec| spec != "vault") {
        let check =
            |side| GameCheck::new(side, &spec.parse().unwrap(), Seed(1)).unwrap().run(20).unwrap();
        assert_eq!(check(&sides[0]), check(&sides[1]), "{spec}");
    }
    let [native, foreign] =
        sides.map(|side| side.game(&"kuhn(seats: 9)".parse().unwrap()).unwrap_err());
    assert_eq!(native.to_string(), foreign.to_string());
}

#[test]
fn chance_has_the_same_weights() {
    for side in both(bluffkit_toys::register) {
        let (mut world, mut actions) =
            (side.game(&"pig".parse().unwrap()).unwrap().start(), Vec::new());
        world.actions(Seat(0).into(), &mut actions);
        world.advance(Seat(0).into(), actions[1]);
        world.actions(bluffkit_core::Mover::Chance, &mut actions);
        assert_eq!(Vec::from_iter(actions.iter().map(|&action| world.weight(action))), [1, 3]);
    }
}

#[test]
fn learners_and_searches_are_given_the_same_numbers() {
    let games: [(Register, _); 2] =
        [(bluffkit_maze::register, "maze"), (bluffkit_checkers::register, "checkers")];
    for (register, name) in games {
        let [native, foreign] = both(register).map(|side| {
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
        assert!(native == foreign && !native.0.is_empty() && !native.1.is_empty(), "{name}");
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
fn an_agent_in_a_plugin_plays_through_the_hosts_agent() {
    let games = both(bluffkit_levels::register).map(|mut side| {
        bluffkit_checkers::register(&mut side).unwrap();
        bluffkit_ismcts::register(&mut side).unwrap();
        let game = side.game(&Spec::named("checkers")).unwrap();
        let plan =
            side.agent(&game, &"level(n: 2, agent: ismcts, nodes: 30)".parse().unwrap()).unwrap();
        let mut played = Match::new(&game, Seed(3), [(&plan).into(), (&plan).into()]).unwrap();
        played.run(&NoClock).unwrap();
        (played.agent(Seat(0)).unwrap().effort(), played.referee().scores())
    });
    assert_eq!(games[0], games[1]);
    assert!(games[0].0.nodes > 100);
}

/// Keeps all that a training tells it.
#[derive(Default)]
struct Log(Mutex<(Vec<String>, Vec<Vec<u8>>)>);

impl Monitor for Log {
    fn progress(&self, done: u64, total: u64, unit: &str) {
        self.0.lock().unwrap().0.push(format!("{done} of {total} {unit}"));
    }

    fn point(&self, curve: &str, done: u64, share: f64) {
        self.0.lock().unwrap().0.push(format!("{curve} {share} at {done}"));
    }

    fn fact(&self, name: &str, value: u64) {
        self.0.lock().unwrap().0.push(format!("{value} {name}"));
    }

    fn checkpoint(&self, state: &dyn Fn() -> Vec<u8>) {
        self.0.lock().unwrap().1.push(state());
    }
}

#[test]
fn a_trainer_in_a_plugin_gives_the_same_weights_and_resumes() {
    let [built_in, loaded] = both(bluffkit_id3_agent::register).map(|mut side| {
        bluffkit_checkers::register(&mut side).unwrap();
        let (game, log) = (side.game(&Spec::named("checkers")).unwrap(), Arc::new(Log::default()));
        let example = |seed| {
            let history = random_history(&*game, 1000, &mut Seed(seed).rng());
            Example { game: game.clone(), history, seat: Seat(0) }
        };
        let mut training = Training::new(Seed(1), Arc::new(PoolHost::default()));
        (training.examples, training.monitor) = ((0..40).map(example).collect(), log.clone());
        let spec = "id3(games: 30)".parse().unwrap();
        let weights = side.train(&game, &spec, training.clone()).unwrap();
        let (lines, checkpoints) = log.0.lock().unwrap().clone();

        training.resumed = Some(checkpoints[0].clone().into());
        assert_eq!(side.train(&game, &spec, training).unwrap(), weights);
        (weights, lines, checkpoints)
    });
    assert!(built_in == loaded && built_in.1.len() > 3);
}

#[test]
fn a_trainer_in_a_plugin_meets_the_hosts_agent_and_its_panic_is_an_error() {
    let register: Register = |registry| {
        registry.add_trainer(TrainerPart::new("watcher", "", |_, (game, training)| {
            let plan = training.opponent.as_ref().unwrap();
            let mut played =
                Match::new(game, training.seed, [plan.into(), Seating::Person]).unwrap();
            Ok(vec![played.run(&*training.host).unwrap().unwrap().0])
        }))?;
        registry.add_trainer(TrainerPart::new("clumsy", "", |_, (_, training)| {
            training.host.run_all(vec![Box::new(|| {}), Box::new(|| panic!("dropped it"))]);
            Ok(Vec::new())
        }))?;
        let agent = AgentPart::new("script", "", |_, _| Err(PartError::Other("unused".into())));
        registry.add_agent(agent.with_sources(|_| Sources::command(vec!["bot.py".into()])))
    };
    let [_, mut side] = both(register);
    let script = side
        .parts()
        .find_map(|part| if let AnyPart::Agent(agent) = part { Some(agent) } else { None });
    let options = Options::resolved(Spec::named("script"), Vec::new());
    assert_eq!(script.unwrap().sources(&options).command, ["bot.py"]);

    bluffkit_checkers::register(&mut side).unwrap();
    bluffkit_ismcts::register(&mut side).unwrap();
    let game = side.game(&Spec::named("checkers")).unwrap();
    let mut training = Training::new(Seed(1), Arc::new(PoolHost::default()));
    training.opponent = Some(side.agent(&game, &"ismcts(nodes: 20)".parse().unwrap()).unwrap());
    assert_eq!(side.train(&game, &Spec::named("watcher"), training.clone()), Ok(vec![1]));
    let error = side.train(&game, &Spec::named("clumsy"), training).unwrap_err().to_string();
    assert!(error.contains("`clumsy`") && error.contains("dropped it"), "{error}");
}

#[test]
fn a_profiler_and_a_transport_pass_their_suites() {
    let [native, foreign] = both(bluffkit_bayes::register)
        .map(|side| bluffkit_check::profiler(&side, &"bayes".parse().unwrap(), Seed(1)).unwrap());
    assert_eq!(native, foreign);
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
fn a_plugin_with_another_plugins_name_adds_nothing() {
    let mut registry = Registry::default();
    adopt(&mut registry, plugin(bluffkit_ismcts::register)).unwrap();
    let mixed: Register =
        |registry| bluffkit_toys::register(registry).and(bluffkit_ismcts::register(registry));
    let error = adopt(&mut registry, plugin(mixed)).unwrap_err();
    assert!(error.to_string().contains("`ismcts` exists already"), "{error}");
    assert!(registry.list(Kind::Game).is_empty());
}

/// A program with a built-in game `kuhn` that is really Pig, and an agent made for it.
fn with_a_built_in_kuhn(is_new: bool) -> Registry {
    let toys = Registry::with(&[bluffkit_toys::register, bluffkit_ismcts::register]).unwrap();
    let pig = toys.game(&Spec::named("pig")).unwrap();
    let game = GamePart::new("kuhn", "", move |_, ()| Ok(pig.rules()));
    let agent = AgentPart::new("roller", "", move |_, setup| {
        toys.agent(&setup.game, &Spec::named("ismcts"))?.agent(setup.seat, setup.seed)
    });
    let mut registry = Registry::default();
    registry.add_game(if is_new { game.signing_records() } else { game }).unwrap();
    registry.add_agent(agent.only_for("kuhn")).unwrap();
    registry
}

#[test]
fn a_plugin_wins_a_built_in_name_and_every_record_keeps_its_own_game() {
    let typed = |registry: &Registry, text: &str| registry.game(&text.parse().unwrap()).unwrap();
    let stored =
        |registry: &Registry, spec: &Spec| registry.named_game(spec).ok().map(|game| game.seats());
    for is_new in [false, true] {
        let (alone, mut both) = (with_a_built_in_kuhn(is_new), with_a_built_in_kuhn(is_new));
        adopt(&mut both, plugin(bluffkit_toys::register)).unwrap();
        let [users, ours] = ["kuhn", "kuhn(provider: builtin)"].map(|text| typed(&both, text));
        assert_eq!([users.seats(), ours.seats()], [2, 1]);
        assert_eq!(
            [&users, &ours].map(|game| both.agent(game, &Spec::named("roller")).is_ok()),
            [false, true]
        );

        assert_eq!([stored(&both, users.spec()), stored(&alone, users.spec())], [Some(2), None]);
        assert_eq!([stored(&both, ours.spec()), stored(&alone, ours.spec())], [Some(1); 2]);
        assert_eq!(stored(&both, typed(&alone, "kuhn").spec()), Some(1));
        // A record from before the two met is of whichever was there first.
        let old = Spec::named("kuhn");
        let expected = if is_new { [Some(2), None] } else { [Some(1); 2] };
        assert_eq!([stored(&both, &old), stored(&alone, &old)], expected);

        // Nor does a learner of one game get the other's records.
        let header = |game| Header::new(RecordId::from_bytes(b"any"), game, Vec::new());
        let mut unsigned = header(&ours);
        unsigned.game = old.to_string();
        let taken = |game| {
            let same_game = Selection::same_game(&both, game);
            [&header(&users), &header(&ours), &unsigned].map(|record| same_game.includes(record))
        };
        assert_eq!([taken(&users), taken(&ours)], [[true, false, is_new], [false, true, !is_new]]);
    }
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
