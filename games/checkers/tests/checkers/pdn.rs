use bluffkit_core::game::{Transcript, random_history};
use bluffkit_core::records::{Ending, Header, Player, Record, RecordId};
use bluffkit_core::{Seat, Seed, Spec};

use crate::{game, registry};

fn read(text: &str) -> Vec<Result<Transcript, String>> {
    game("").import(text).into_iter().map(|read| read.map_err(|f| f.to_string())).collect()
}

fn one(text: &str) -> Transcript {
    let [read] = read(text).try_into().unwrap();
    read.unwrap()
}

/// The moves of a transcript, which a referee has checked.
fn steps(transcript: &Transcript) -> String {
    let options = transcript.options.iter();
    let spec = options.fold(Spec::named("checkers"), |spec, (name, text)| spec.with(name, text));
    let game = registry().game(&spec).unwrap();
    let header = Header::new(RecordId::from_bytes(b""), &game, transcript.players.clone());
    let record = Record::transcribe(header, &game, transcript).unwrap();
    Vec::from_iter(record.steps.into_iter().map(|step| step.action)).join(" ")
}

#[test]
fn a_game_reads_the_same_however_it_was_saved() {
    for text in [
        "[Black \"Ann\"]\n[White \"Bo\"]\n[Result \"1-0\"]\n1. 11-15 22-18 2. 15x22 25x18 1-0",
        "1.11-15! {Single\nCorner} 22-18 (1... 23-19 (1... 24-20) 2. 8-11) 2.15-22 $1 25:18?! 2-0",
        "[GameType \"21,B,8,8,N1,0\"]\n[Result \"1-0\"]\n\n11-15 22-18 15x22 25x18\n",
        "1 11 - 15 22 -18* 2 15 x 22* 25x18 1 - 0",
        "1. f6-e5 c3-d4 2. e5xc3 b2xd4Whiteresigned. 1–0",
    ] {
        let game = one(text);
        assert_eq!(steps(&game), "11-15 22-18 15x22 25x18", "{text}");
        assert_eq!(game.ending, Ending::Resigned(Seat(1)), "{text}");
    }
    assert_eq!(one("1. 11-15 1-1").ending, Ending::Agreed);
    assert_eq!(one("1. 11-15 Drawn").ending, Ending::Agreed);
    assert_eq!(read("1. 11-15*\n1. 9-13 0-0").into_iter().flatten().count(), 2);
    assert_eq!(one("1. 11-15").ending, Ending::Adjourned);
}

#[test]
fn an_exported_game_is_imported_as_it_was() {
    let mut rng = Seed(1).rng();
    for options in ["", "position: \"W:W18,K3:B1-2,K30\", repetitions: None, quiet_moves: 9"] {
        for (plies, ending) in [(9999, Ending::Rules), (2, Ending::Timeout(Seat(0)))].repeat(30) {
            let (game, mut written) = (game(options), Transcript::default());
            (written.history, written.ending) = (random_history(&*game, plies, &mut rng), ending);
            written.players = vec![Player::named("Åsa \"K\""), Player::named("李")];
            let read = one(&game.export(&written).unwrap());
            assert_eq!((&read.history, read.ending), (&written.history, ending));
            assert_eq!(read.players, written.players);
            assert!(!steps(&read).is_empty());
        }
    }
}

#[test]
fn a_game_may_play_on_past_an_automatic_draw() {
    let shuffles = "1-5 32-28 5-1 28-32 ".repeat(25);
    let game = one(&format!("[FEN \"B:WK32:BK1\"]\n{shuffles} 1/2-1/2"));
    assert_eq!((steps(&game), game.ending), (shuffles.trim().into(), Ending::Agreed));
}

#[test]
fn an_error_names_the_game_and_the_move_and_spares_the_others() {
    for (text, cause) in [
        ("1. 11-15 22-18\n2. 9-13 *", "line 3: game 2, move 2: Black's `9-13`: You must capture"),
        ("[GameType \"20\"]\n1. 32-28 *", "not English draughts"),
        ("[FEN \"B:W99:B1\"]\n*", "[FEN \"B:W99:B1\"]: `99` is no square"),
        ("1. 11-15 22-18 2. 15x22 25x81 *", "`81` is not a dark square"),
        ("1. 11-15 22-18 2. 51x22 25x18 *", "`51` is not a dark square"),
        ("1. 11-15 -- *", "move 1: `--` is a null move"),
        ("[FEN \"B:W6:B1\"]\n1. 1x10 0-1", "the moves make it 1-0"),
        ("[FEN \"B:W6:B1\"]\n1. 1x10 6-2 1-0", "White has lost already"),
        ("1. 11 15 23 19 *", "Black's `11`: Give two squares"),
        ("1. 1115 *", "`1115` is not a dark square"),
        ("1. 11-15 23-19\n\n1. 9-13 22-18 *", "`1.` comes again"),
        ("1. 11-15 {oops", "never closed"),
    ] {
        let games = read(&format!("1. 9-13 *\n{text}\n[Event \"Next\"]\n1. 9-14 *"));
        let [Ok(_), Err(error), Ok(_)] = &games[..] else { panic!("{text}: {games:?}") };
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_damaged_file_gives_faults_or_games_that_a_referee_accepts() {
    let (game, mut rng, mut whole) = (game(""), Seed(1).rng(), Transcript::default());
    whole.history = random_history(&*game, 9999, &mut rng);
    let (text, mut accepted) = (game.export(&whole).unwrap(), 0);
    for _ in 0..2000 {
        let mut text = Vec::from_iter(text.chars());
        let at = rng.below(text.len());
        text[at] = rng.pick(&Vec::from_iter("{}()[]\"x-019 é\n".chars())).unwrap();
        text.truncate(text.len() - rng.below(2) * rng.below(text.len()));
        let games = read(&String::from_iter(text));
        accepted += games.iter().flatten().map(steps).filter(|moves| !moves.is_empty()).count();
    }
    assert!((100..1900).contains(&accepted), "{accepted}");
}

fn refusal(text: &str) -> String {
    let [read] = read(text).try_into().unwrap();
    read.unwrap_err()
}

#[test]
fn red_is_the_colour_that_no_other_tag_names() {
    let names = |tags: &str| {
        let game = one(&format!("{tags} 1. 11-15 1-0"));
        (Vec::from_iter(game.players.into_iter().map(|p| p.name)), game.annotations.tags.len())
    };
    assert_eq!(names(r#"[Red "Ann"] [White "Bob"]"#), (vec!["Ann".into(), "Bob".into()], 0));
    assert_eq!(names(r#"[Black "Bob"] [red "Ann"]"#), (vec!["Bob".into(), "Ann".into()], 0));
    assert_eq!(names(r#"[Black "A"] [White "B"] [Red "C"]"#), (vec!["A".into(), "B".into()], 1));
    assert_eq!(one(r#"[FEN "R:W32:R1"] *"#).options, one(r#"[FEN "B:W32:B1"] *"#).options);
}

#[test]
fn later_moves_settle_which_jump_a_short_one_was() {
    let game = |moves: &str| format!("[FEN \"B:W14,15,22,23,32:B10,1\"]\n1. 10x26 {moves} *");
    assert_eq!(steps(&one(&game("23-18"))), "10x17x26 23-18");
    assert_eq!(steps(&one(&game("32-28 2. 1-5 22-17"))), "10x19x26 32-28 1-5 22-17");
    let open = refusal(&game("32-28"));
    assert!(open.contains("move 1: `10x26` could be 10x17x26 or 10x19x26, and no later"), "{open}");
    assert!(refusal(&game("21-17")).contains("White has no piece on 21"));
}

#[test]
fn other_kinds_of_draughts_are_named_as_such() {
    for (text, sign) in [
        ("1. 33-28 18-23 2. 39-33 12-18 *", "square 33 is on a larger board"),
        ("1. 32-28 19-23 2. 28x19 14x23 3. 37-32 *", "square 37 is on a larger board"),
        ("[FEN \"W:W31-50:B1-20\"] *", "square 50 is on a larger board"),
        ("1. c3-d4 f6-g5 *", "White moves first"),
        ("1. 22-19 10-14 *", "White moves first"),
        ("[FEN \"B:W14,32:B18\"] 1. 18x9 *", "a man captures backwards"),
        ("[FEN \"B:W32:BK4\"] 1. 4-18 *", "a king flies"),
        ("[FEN \"B:W15,32:BK4\"] 1. 4x22 *", "a king flies"),
    ] {
        let said = refusal(text);
        assert!(said.contains(sign) && said.contains("not English draughts"), "{text}: {said}");
    }
}

#[test]
fn tags_comments_and_variations_are_exported_again() {
    let text = "[Event \"Club\"]\n[Date \"1998.??.??\"]\n[BlackElo \"1810\"]\n\
        {Single Corner} 1. 11-15! {[%clk 0:02:58]\n best} 22-18 (1... 23-19 ; usual\n 2. 8-11) \
        2. 15x22* 25x18 1-0 {White forfeits on time}";
    let read = one(text);
    assert_eq!(read.ending, Ending::Timeout(Seat(1)));
    let written = game("").export(&read).unwrap();
    for tag in ["[Event \"Club\"]", "[Date \"1998.??.??\"]", "[BlackElo \"1810\"]"] {
        assert_eq!(written.matches(tag).count(), 1, "{written}");
    }
    assert_eq!(
        written.split("\n\n").nth(1).unwrap().replace('\n', " "),
        "{Single Corner} 1. 11-15 $1 {[%clk 0:02:58] best} 1... 22-18 (1... 23-19 {usual} 2. 8-11) \
         2. 15x22 $7 2... 25x18 {White forfeits on time} 1-0"
    );
    let again = one(&written).annotations;
    assert_eq!(
        (again.comments, again.analysis),
        (read.annotations.comments, read.annotations.analysis)
    );
}
