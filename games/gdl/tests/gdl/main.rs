//! Rulesheets, through the framework's public interface.

mod agents;
mod faults;
mod infix;
mod outside;
mod rules;
mod scenes;
mod strata;
mod wide;

use bluffkit_core::records::Record;
use bluffkit_core::{PartError, Referee, Registry, Ruleset, Seed, Spec};
use bluffkit_lab::{Entrant, play};

const FOUR: &str = include_str!("../../../../examples/sheets/four.kif");
const BRIDGE: &str = include_str!("../../../../examples/sheets/bridge.kif");
const DOORS: &str = include_str!("../../../../examples/sheets/doors.kif");
const LAMPS: &str = include_str!("../../../../examples/sheets/lamps.kif");

fn registry() -> Registry {
    let parts = [
        bluffkit_gdl::register,
        bluffkit_ismcts::register,
        bluffkit_ismcts::portfolio,
        bluffkit_random::register,
    ];
    Registry::with(&parts).unwrap()
}

fn spec(sheet: &str, grounding: u32) -> Spec {
    Spec::named("gdl").with("text", format!("{sheet:?}")).with("grounding", grounding)
}

fn read(sheet: &str) -> Result<Ruleset, PartError> {
    registry().game(&spec(sheet, 5))
}

/// A sheet under each reasoner: grounded, and interpreted.
fn both(sheet: &str) -> [Ruleset; 2] {
    [5, 0].map(|grounding| {
        let game = registry().game(&spec(sheet, grounding)).unwrap();
        let size = bluffkit_gdl::Gdl::read(game.options()).unwrap().network_size();
        assert_eq!(size.is_some(), grounding > 0);
        game
    })
}

fn games(game: &Ruleset, agents: &[&str], count: u64) -> Vec<Record> {
    let plan = |name: &str| registry().agent(game, &name.parse().unwrap()).unwrap();
    let mut entrants =
        Vec::from_iter(agents.iter().map(|name| Entrant::new(name, &plan(name), game).unwrap()));
    (0..count).map(|index| play(game, &mut entrants, 0, index, Seed(index)).unwrap()).collect()
}

fn mean(records: &[Record], seat: usize) -> f32 {
    records.iter().map(|record| record.scores[seat]).sum::<f32>() / records.len() as f32
}

/// A game after some steps, each by whoever is to move.
fn after(game: &Ruleset, steps: &[&str]) -> Referee {
    let mut referee = Referee::new(game, Seed(0));
    for &action in steps {
        let seat = referee.turn().mover().unwrap().seat();
        referee
            .replay(&bluffkit_core::records::Step { seat, action: action.into(), ms: 0 })
            .unwrap();
    }
    referee
}

/// Requires the two reasoners to list, tell and pay the same in some random games.
fn assert_agreement(sheet: &str, games: u64) {
    assert_alike(both(sheet), games);
}

/// Requires that of any two games.
fn assert_alike(pair: [Ruleset; 2], games: u64) {
    for mut rng in (0..games).map(|seed| Seed(seed).rng()) {
        let mut worlds = pair.each_ref().map(|game| game.start());
        while let Some(by) = worlds[0].turn().mover() {
            let action = worlds[0].random_action(by, &mut rng);
            let [grounded, interpreted] = worlds.each_mut().map(|world| {
                let (mut actions, mut told) = (Vec::new(), Vec::new());
                world.actions(by, &mut actions);
                world.apply(by, action, &mut |seat, percept| told.push((seat, percept.to_vec())));
                let payoffs =
                    Vec::from_iter(pair[0].info().all_seats().map(|seat| world.payoff(seat)));
                (actions, told, world.turn(), payoffs)
            });
            assert_eq!(grounded, interpreted);
        }
    }
}
