//! Games that release 0.1's plugin played, with the bytes that it told East in each.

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
        assert_eq!(game.spec().to_string(), record.header.game);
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
