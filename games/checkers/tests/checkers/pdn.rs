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
        ("[GameType \"20\"]\n1. 32-28 *", "only English draughts"),
        ("[FEN \"B:W40:B1\"]\n*", "[FEN \"B:W40:B1\"]: `40` is no square"),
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
        accepted += games.iter().flatten().map(steps).filter(|own| !own.is_empty()).count();
    }
    assert!((100..1900).contains(&accepted), "{accepted}");
}
