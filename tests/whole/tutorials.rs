//! The same game three times: as the first release's tutorial has it, and written both ways today.

#![allow(unexpected_cfgs, unreachable_pub, reason = "each module is the root of a plugin crate")]

#[path = "../../examples/plugins/phantom-long/src/lib.rs"]
mod long;
#[path = "../frozen/0.1/tutorial/lib.rs"]
mod released;
#[path = "../../examples/plugins/phantom/src/lib.rs"]
mod short;

use bluffkit_core::game::random_history;
use bluffkit_core::parts::Register;
use bluffkit_core::records::{Header, Player, Record, RecordId};
use bluffkit_core::{Referee, Registry, Ruleset, Seed};

fn game(register: Register) -> Ruleset {
    let registry = Registry::with(&[register]).unwrap();
    registry.game(&registry.first_game()).unwrap()
}

fn random_record(game: &Ruleset, seed: Seed) -> Record {
    let mut referee = Referee::new(game, seed);
    for (by, action) in random_history(&**game, usize::MAX, &mut seed.rng()) {
        referee.play(by, action, 0).unwrap();
    }
    referee
        .record(Header::new(RecordId::from_bytes(b""), game, vec![Player::named("a"); 2]))
        .unwrap()
}

#[test]
fn all_three_play_the_same_games() {
    let games = [released::register, long::register, short::register].map(game);
    for seed in (0..300).map(Seed) {
        let [released, long, short] = games.each_ref().map(|game| {
            let record = random_record(game, seed);
            (record.steps, record.scores)
        });
        assert_eq!([&long, &short], [&released; 2]);
    }
}

#[test]
fn the_short_way_allocates_nothing_in_a_playout() {
    let (mut world, mut rng, mut plies) = (game(short::register).start(), Seed(1).rng(), 0);
    let allocations = allocation_counter::measure(|| {
        for _ in 0..300 {
            world.restart();
            plies += world.playout(&mut rng);
        }
    });
    assert!(allocations.count_total == 0 && plies > 2000, "{allocations:?} in {plies}");
}

#[test]
fn each_guide_quotes_the_whole_of_its_example() {
    for (page, source) in [
        (
            include_str!("../../docs/tutorial.md"),
            include_str!("../../examples/plugins/phantom/src/lib.rs"),
        ),
        (
            include_str!("../../docs/cards.md"),
            include_str!("../../examples/plugins/whist/src/lib.rs"),
        ),
        (
            include_str!("../../docs/long-way.md"),
            include_str!("../../examples/plugins/phantom-long/src/lib.rs"),
        ),
    ] {
        let blocks = page.split("```rust").skip(1);
        let quoted = blocks.flat_map(|block| block.split("```").next().unwrap().lines());
        let has_code = |line: &&str| !line.trim().is_empty();
        assert_eq!(
            Vec::from_iter(quoted.filter(has_code)),
            Vec::from_iter(source.lines().filter(has_code))
        );
    }
}
