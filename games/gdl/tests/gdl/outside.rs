//! Other people's rulesheets, from the folder that `BLUFFKIT_OUTSIDE_DATA` names.

use std::collections::BTreeMap;
use std::path::PathBuf;

use bluffkit_check::GameCheck;
use bluffkit_core::Seed;
use bluffkit_gdl::Gdl;

use crate::*;

fn folder() -> PathBuf {
    PathBuf::from(std::env::var_os("BLUFFKIT_OUTSIDE_DATA").expect("set BLUFFKIT_OUTSIDE_DATA"))
        .join("gdl")
}

fn text(name: &str) -> String {
    String::from_utf8_lossy(&std::fs::read(folder().join(name)).unwrap()).into()
}

fn sheets(within: &str) -> Vec<(String, String)> {
    let names =
        std::fs::read_dir(folder().join(within)).unwrap().map(|entry| entry.unwrap().file_name());
    let all = Vec::from_iter(
        names.map(|name| format!("{within}/{}", name.display())).map(|name| (text(&name), name)),
    );
    assert!(!all.is_empty());
    all
}

#[test]
#[ignore = "needs outside data"]
fn every_published_count_of_paths_holds() {
    let (table, mut counts) = (text("perft.tsv"), BTreeMap::<_, Vec<u64>>::new());
    for line in table.lines().skip(1) {
        let [sheet, _, count] = Vec::from_iter(line.split('\t'))[..] else { panic!("{line}") };
        counts.entry(sheet).or_default().push(count.parse().unwrap());
    }
    assert!(counts.len() > 30);
    for (sheet, counts) in counts {
        let game =
            Gdl::read(read(&text(&format!("sheets/{sheet}.kif"))).unwrap().options()).unwrap();
        assert_eq!(game.perft(counts.len()), counts, "{sheet}");
    }
}

#[test]
#[ignore = "needs outside data"]
fn the_reasoners_agree_on_every_sheet() {
    for (sheet, name) in [sheets("sheets"), sheets("sheets-gdl2")].concat() {
        println!("{name}");
        assert_agreement(&sheet, 2);
    }
}

#[test]
#[ignore = "needs outside data"]
fn every_sheet_of_gdl_ii_is_played_to_its_end_and_passes_the_check() {
    for (sheet, name) in sheets("sheets-gdl2") {
        let game = read(&sheet).unwrap();
        let record = games(&game, &vec!["ismcts(nodes: 10)"; game.seats()], 1).remove(0);
        let verdict = game.reveal(&record.verify(&game).unwrap(), bluffkit_core::Seat(0)).verdict;
        assert!(verdict.starts_with("You") || verdict.starts_with("A draw"), "{name}: {verdict}");
        let mut spec = spec(&sheet, 5);
        // There both roles can finish a line at once, and then each has the goals 0 and 100.
        if name.ends_with("kriegTTT_5x5.gdl") {
            let fault = GameCheck::new(&registry(), &spec, Seed(1)).err().unwrap();
            assert!(fault.to_string().contains("several goals (0, 100)"), "{fault}");
            spec = spec.with("strict", false);
        }
        let check = GameCheck::new(&registry(), &spec, Seed(1));
        let report = check.unwrap_or_else(|fault| panic!("{name}: {fault}")).run(3);
        report.unwrap_or_else(|failure| panic!("{name}: {failure}"));
    }
}

#[test]
#[ignore = "needs outside data"]
fn in_monty_hall_it_switches_and_wins_two_times_in_three() {
    let records =
        games(&read(&text("sheets-gdl2/montyhall.gdl")).unwrap(), &["default(nodes: 1000)"], 300);
    let switches =
        records.iter().filter(|record| record.steps.last().unwrap().action == "switch").count();
    println!("{switches} switches, and a score of {}", mean(&records, 0));
    assert!(switches >= 295 && (0.58..0.75).contains(&mean(&records, 0)));
}

#[test]
#[ignore = "needs outside data"]
fn it_solves_the_puzzles() {
    for name in ["buttons", "maze", "hanoi", "eightPuzzle"] {
        let game = read(&text(&format!("sheets/{name}.kif"))).unwrap();
        assert_eq!(mean(&games(&game, &["portfolio(nodes: 20000)"], 2), 0), 1.0, "{name}");
    }
}
