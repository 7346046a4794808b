//! Games that release 0.1's plugin played, with the bytes that it told East in each.

use bluffkit_core::parts::GamePart;
use bluffkit_core::records::archive;
use bluffkit_core::{Referee, Seed};

use crate::{EAST, registry};

const RECORDS: &str = include_str!("released/records.ron");
const PERCEPTS: &str = include_str!("released/percepts.hex");

#[test]
fn its_records_keep_their_options_their_results_and_their_percepts() {
    let entries = archive::read(RECORDS).unwrap();
    assert_eq!((entries.len(), PERCEPTS.lines().count()), (8, 8));
    for (entry, told) in entries.iter().zip(PERCEPTS.lines()) {
        let record = entry.record().unwrap();
        let game = record.header.ruleset(&registry()).unwrap();
        assert_eq!(game.spec().to_string().replace(", provider: builtin", ""), record.header.game);
        record.verify(&game).unwrap();

        // The seed must roll the same dice too.
        let mut referee = Referee::new(&game, record.header.seed.unwrap_or(Seed(0)));
        referee.roll();
        for step in record.steps.iter().filter(|step| step.seat.is_some()) {
            referee.replay(step).unwrap();
        }
        let hex =
            |bytes: &Vec<u8>| String::from_iter(bytes.iter().map(|byte| format!("{byte:02x}")));
        assert_eq!(Vec::from_iter(referee.percepts(EAST).iter().map(hex)).join(" "), told);
    }
}

#[test]
fn a_plugin_of_its_name_keeps_those_records_and_gets_none_of_the_built_in_games() {
    let (mut registry, rules) = (registry(), crate::game("dice: 3").rules());
    let plugin = GamePart::new("liars-dice", "", |_, ()| unreachable!("only its listing is used"));
    let mut listing = plugin.option("seats", "2", "").option("dice", "3", "").listing().clone();
    listing.is_plugin = true;
    let mut header = archive::read(RECORDS).unwrap()[0].record().unwrap().header.clone();
    let signed = header.ruleset(&registry).unwrap().spec().to_string();
    registry.add_game(GamePart::listed(listing, move |_, ()| Ok(rules.clone()))).unwrap();

    assert_eq!(header.ruleset(&registry).unwrap().spec().option("provider"), Some("plugin"));
    header.game = signed;
    assert_eq!(header.ruleset(&registry).unwrap().spec().option("provider"), Some("builtin"));
}
