use bluffkit_core::playing::Refusal;
use bluffkit_core::records::*;
use bluffkit_core::{Action, Referee, Registry, Ruleset, Seat, Seed};

fn registry() -> Registry {
    Registry::with(&[bluffkit_toys::register]).unwrap()
}

fn kuhn() -> Ruleset {
    registry().game(&"kuhn".parse().unwrap()).unwrap()
}

fn header() -> Header {
    let players = vec![Player::named("Zoë \"李\" \\"), Player::agent("bot", "a(b: \"c\")")];
    let mut header = Header::new(RecordId::from_bytes(b"x"), &kuhn(), players);
    (header.seed, header.started) = (Some(Seed(u64::MAX)), Some(1_800_000_000));
    header
}

fn resigned() -> Record {
    let mut referee = Referee::new(&kuhn(), Seed(5));
    referee.roll();
    referee.play(Seat(0).into(), Action(1), 1234).unwrap();
    assert!(
        referee.record(header()).is_none() && referee.history().is_none(),
        "it is still secret"
    );
    referee.stop(Ending::Resigned(Seat(1)));
    referee.record(header()).unwrap()
}

#[test]
fn the_referee_refuses_what_the_rules_do_not_allow() {
    let mut referee = Referee::new(&kuhn(), Seed(1));
    referee.roll();
    assert_eq!(referee.play(Seat(1).into(), Action(0), 0), Err(Refusal::OutOfTurn));
    assert_eq!(referee.play(Seat(200).into(), Action(0), 0), Err(Refusal::OutOfTurn));
    assert_eq!(referee.play(Seat(0).into(), Action(7), 0), Err(Refusal::Illegal));
    referee.stop(Ending::Timeout(Seat(0)));
    assert_eq!(referee.play(Seat(0).into(), Action(0), 0), Err(Refusal::Over));
    assert_eq!(referee.scores(), Some(vec![0.0, 1.0]));
}

#[test]
fn a_game_that_is_stopped_with_no_one_at_fault_is_a_draw() {
    for ending in [Ending::Agreed, Ending::Adjourned] {
        let mut referee = Referee::new(&kuhn(), Seed(1));
        referee.roll();
        referee.stop(ending);
        let record = referee.record(header()).unwrap();
        assert_eq!((record.ending, &record.scores[..]), (ending, &[0.5; 2][..]));
        let text = archive::write(std::slice::from_ref(&record));
        assert_eq!(archive::read(&text).unwrap()[0].record().unwrap(), record);
        assert!(record.verify(&kuhn()).is_ok());
    }
}

#[test]
fn a_record_reads_back_from_ron() {
    let record = resigned();
    let text = archive::write(&[record.clone(), record.clone()]);
    let read: Vec<_> =
        archive::read(&text).unwrap().iter().map(|entry| entry.record().unwrap()).collect();
    assert_eq!(read, [record.clone(), record.clone()]);
    assert!(archive::is_archive(&format!("\n// mine\n{text}")) && record.verify(&kuhn()).is_ok());
}

#[test]
fn each_fault_in_a_file_is_placed_on_its_line() {
    let text = archive::write(&[resigned()]);
    for (from, to, at, cause) in [
        ("format: 1", "format: 3, new: ()", "format:", "format 3 is newer"),
        ("ending:", "endnig:", "endnig", "did you mean `ending`?"),
        ("\"bet\"", "\"bat\"", "\"bat\"", "did you mean `bet`?"),
        ("seat: 0", "seat: 1", "\"bet\"", "not that seat's turn"),
        ("[1.0, 0.0]", "[0.0, 1.0]", "        (", "give the scores [1.0, 0.0]"),
        ("Resigned(1)", "Rules", "        (", "stop before the game is over"),
        ("\"bot\"", "\"\\u{1b}[2J\"", "        (", "cannot be a name"),
    ] {
        let broken = text.replace(from, to);
        let check =
            |entry: &archive::Entry| entry.record()?.verify(&kuhn()).map_err(|e| entry.locate(&e));
        let fault = archive::read(&broken).and_then(|entries| check(&entries[0])).unwrap_err();
        let line = broken.lines().position(|line| line.contains(at)).unwrap() + 1;
        assert!(fault.line == line && fault.cause.contains(cause), "{to}: {fault}");
    }
}

#[test]
fn other_rules_are_noticed() {
    let mut header = header();
    header.rules_version = 9;
    assert!(matches!(header.ruleset(&registry()), Err(RecordError::RulesVersion { found: 9, .. })));
    header.game = "kuhm".into();
    assert!(header.ruleset(&registry()).unwrap_err().to_string().ends_with("did you mean `kuhn`?"));
}

#[test]
fn a_name_is_the_same_however_it_was_typed() {
    assert_eq!(player_name(" Zoe\u{308} "), player_name("Zoë"));
    assert!(player_name("  ").is_err() && player_name(&"x".repeat(65)).is_err());
}
