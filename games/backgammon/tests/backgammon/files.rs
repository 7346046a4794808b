use bluffkit_core::game::{Transcript, random_history};
use bluffkit_core::records::{Ending, Header, Player, Record, RecordId};
use bluffkit_core::{Ruleset, Seat, Seed, Spec};

use crate::rules::SHAPES;
use crate::{game, legal, registry};

const MATCH: &str = r#"; [Event "Club night"]
; [EventDate "2024.03.30"]

 5 point match

 Game 1
 Ann Lee : 0                    bob : 0
  1)                             31: 8/5 6/5
  2) 64: 24/18 18/14              Doubles => 2
  3)  Drops                       Wins 1 point

 Game 2
 Ann Lee : 0                    bob : 1
  1) 42: 8/4 6/4                 55: 13/8 13/8 8/3 8/3
; a slow start
      Wins 2 points

 Game 3
 Ann Lee : 2                    bob : 1
  1) 21: 13/11 6/5                Doubles => 2
  2)  Takes                      64: 24/20* 20/14*
                                  Wins 4 points and the match
"#;

/// The same match, as GNU Backgammon saves it.
const SGF: &str = "(;FF[4]GM[6]MI[length:5][game:0][ws:0][bs:0]PW[Ann Lee]PB[bob]DT[2024-03-30]
EV[Club night]RU[Crawford]RE[B+1];B[31qtst]A[0][qtst E ver 3];W[64xrrn];B[double];W[drop])
(;FF[4]GM[6]MI[length:5][game:1][ws:0][bs:1]PW[Ann Lee]PB[bob]RE[W+2R];W[42hdfd]
(;B[55lqlqqvqv]C[a slow\n start])(;B[double]C[or this \\] (]))
(;FF[4]GM[6]MI[length:5][game:2][ws:2][bs:1]PW[Ann Lee]PB[bob]RE[B+4R]
;W[21mkfe];B[double];W[take];B[64aeek])";

const STEPS: &str = "1-3, 8/5 6/5, roll, 6-4, 24/14, double, drop, \
    4-2, 8/4 6/4, roll, 5-5, 13/3(2), roll, Black concedes a gammon, \
    2-1, 13/11 6/5, double, take, 6-4, 24/20*/14*";

fn read(text: &str) -> Vec<Result<Transcript, String>> {
    game("").import(text).into_iter().map(|read| read.map_err(|f| f.to_string())).collect()
}

fn one(text: &str) -> Transcript {
    let [read] = read(text).try_into().unwrap_or_else(|all| panic!("{all:?}"));
    read.unwrap_or_else(|fault| panic!("{fault}\n{text}"))
}

fn ruleset(transcript: &Transcript) -> Ruleset {
    let options = transcript.options.iter();
    let spec = options.fold(Spec::named("backgammon"), |spec, (name, text)| spec.with(name, text));
    registry().game(&spec).unwrap()
}

/// The record of a transcript, which a referee has checked.
fn record(game: &Ruleset, transcript: &Transcript) -> Record {
    let header = Header::new(RecordId::from_bytes(b""), game, vec![Player::named("a"); 2]);
    let record = Record::transcribe(header, game, transcript).unwrap();
    record.verify(game).unwrap();
    record
}

fn steps(transcript: &Transcript) -> String {
    let steps = record(&ruleset(transcript), transcript).steps;
    Vec::from_iter(steps.into_iter().map(|step| step.action)).join(", ")
}

/// What a single game is worth to its first seat.
fn points(transcript: &Transcript) -> f32 {
    ((record(&ruleset(transcript), transcript).scores[0] - 0.5) * 6.0 * 64.0).round()
}

#[test]
fn a_match_reads_the_same_however_it_was_written() {
    let galaxy =
        MATCH.replace("      Wins 2 points", "  2)  Wins 2 point                 Losses 2 point");
    let short = MATCH.replace("13/8 13/8 8/3 8/3", "13/3(2)").replace("24/18 18/14", "24/14");
    let tabs = MATCH.replace("        ", "\t");
    let exported = ruleset(&one(MATCH)).export(&one(MATCH)).unwrap();
    let converted = SGF.replace("W[drop]", "W[drop];B[double]");
    for text in
        [MATCH, SGF, &converted, &galaxy, &short, &tabs, &exported, &MATCH.replace('\n', " \n\n")]
    {
        let read = one(text);
        assert_eq!(steps(&read), STEPS, "{text}");
        assert_eq!(read.ending, Ending::Resigned(Seat(0)));
        assert_eq!(read.players, ["Ann Lee", "bob"].map(Player::named));
        assert_eq!(
            (read.date.as_deref(), &read.occasion),
            (Some("2024-03-30"), &one(MATCH).occasion)
        );
        assert_eq!(read.annotations.tag("Event"), Some("Club night"));
        assert_eq!(Vec::from_iter(read.annotations.comments_after(12)), ["a slow start"]);
    }
    assert_eq!(read(&format!("{MATCH}\u{feff}{MATCH}")), [Ok(one(MATCH)), Ok(one(MATCH))]);
    assert_eq!(read(&SGF.repeat(2)).len(), 2);
}

#[test]
fn a_match_that_stops_has_no_result_and_one_may_begin_at_any_score() {
    let (first, rest) = MATCH.split_at(MATCH.find(" Game 2").unwrap());
    assert_eq!(one(first).ending, Ending::Adjourned);
    let late = one(&format!("5 point match\n{rest}"));
    assert!(STEPS.ends_with(&steps(&late)) && late.ending == Ending::Resigned(Seat(0)));
}

#[test]
fn each_game_of_a_session_is_a_record_under_the_rules_that_it_shows() {
    let session = "0 point match\nGame 1\nann : 0      bob : 0
  1)                             31: 8/5 6/5
  2)  Doubles => 2                Beavers => 4
  3) 64: 24/18 18/14             21:
      Wins 8 points
Game 2\nann : 8      bob : 0
  1) 42: 8/4 6/4                  Doubles => 2
  2)  Drops                       Wins 1 point";
    let games = Vec::from_iter(read(session).into_iter().map(Result::unwrap));
    assert_eq!(Vec::from_iter(games.iter().map(points)), [8.0, -1.0]);
    assert!(
        steps(&games[0])
            .ends_with("double, beaver, take, 6-4, 24/14, roll, Black concedes a gammon")
    );
    assert_ne!(games[0].occasion, games[1].occasion);

    let gammon = |result| {
        let setup = "PL[W]AE[a:y]AW[b]AB".to_owned() + &"[l]".repeat(15);
        one(&format!("(;GM[6]RE[{result}];{setup};W[65bz])"))
    };
    assert_eq!([points(&gammon("W+2")), points(&gammon("W+1"))], [2.0, 1.0]);
    assert_eq!(ruleset(&gammon("W+1")).spec().option("jacoby"), Some("true"));
}

#[test]
fn the_last_games_points_may_be_cut_to_what_the_match_needed() {
    let last_game = |points| {
        let setup = "PL[W]CV[2]CP[w]AE[a:y]AW[b]AB".to_owned() + &"[l]".repeat(15);
        read(&format!("(;GM[6]MI[length:5][ws:2][bs:0]RE[W+{points}];{setup};W[65bz])")).remove(0)
    };
    assert_eq!([3, 4].map(|points| last_game(points).unwrap().ending), [Ending::Rules; 2]);
    assert!(last_game(2).unwrap_err().contains("given as 2 points, but the moves make it 4"));
}

#[test]
fn an_xgid_gives_the_board_the_cube_the_score_and_the_roll() {
    let id = "XGID=-a-B--E-B-a-dDB--b-bcb----:1:1:-1:63:0:1:0:5:10";
    let found = read(&format!("From the forum:\n{id}\n +13-14-+\n{}\n", &id[5..]));
    let [Ok(first), Ok(second)] = &found[..] else { panic!("{found:?}") };
    assert_eq!((first, first.ending), (second, Ending::Adjourned));
    let view = ruleset(first).view(Seat(1));
    let reminder = view.scene(&[]).into_scene().unwrap().reminder;
    assert_eq!(reminder, "Match to 5: you 1, White 0. White has the cube, at 2.");
    // GNU Backgammon gives this position ID for it.
    let same = game("position: \"jM/gDQDYzeAJIA\", dice: (6, 3)");
    assert_eq!(legal(&*view), legal(&*same.view(Seat(0))));
}

#[test]
fn an_exported_game_is_imported_as_it_was() {
    let mut rng = Seed(1).rng();
    let stops =
        [Ending::Resigned(Seat(0)), Ending::Timeout(Seat(1)), Ending::Agreed, Ending::Adjourned];
    let starts = ["position: \"4HPwATDgc/ABMA\"", "cube: true, dice: (3, 3)"];
    for options in SHAPES.into_iter().chain(starts) {
        for round in 0..40 {
            let (game, mut sent) = (game(options), Transcript::default());
            sent.history = random_history(&*game, [round / 2, 9999][round % 2], &mut rng);
            // Nothing is written for not doubling, and chance follows it at once.
            sent.history.pop_if(|&mut (by, action)| game.name(by, action) == "roll");
            sent.players =
                vec![Player::named("Zoë : 3 \"李\"]"), Player::agent("bot", "a(b: \"c\")")];
            sent.ending = stops[round / 2 % 4];
            let stored = record(&game, &sent);
            sent.ending = stored.ending;
            (sent.date, sent.id) =
                (Some("2031-02-03T04:05:06".into()), Some(stored.header.id.clone()));
            let text = game.export(&sent).unwrap();
            let read = one(&text);
            let again = record(&ruleset(&read), &read);
            assert_eq!(
                (again.steps, again.ending, again.scores),
                (stored.steps, stored.ending, stored.scores),
                "{text}"
            );
            assert_eq!((read.players, read.date, read.id), (sent.players, sent.date, sent.id));
            assert!(read.annotations.is_empty(), "{text}");
        }
    }
}

#[test]
fn an_error_names_the_line_and_the_cause_and_spares_the_other_matches() {
    for (right, wrong, cause) in [
        (
            "8/4 6/4",
            "8/4 7/5",
            "line 36: game 2: Ann Lee: 4-2 `8/4 7/5`: 7/5: You have no checker on point 7",
        ),
        ("8/4 6/4", "Illegal play (8/4)", "an illegal play was allowed to stand"),
        ("8/4 6/4", "????", "the play is not given"),
        ("42: 8/4 6/4", "44: 8/4(2) 6/2(2)", "a game cannot open with 4-4"),
        ("42: 8/4 6/4", "Hello", "`hello` is no roll"),
        (
            "Ann Lee : 0                    bob : 1",
            "Ann Lee : 0      bob : 2",
            "given as 2 points, but the moves make it 1",
        ),
        ("  2)  Takes  ", "  2)         ", "the double has not been answered"),
        (
            "Wins 4 points and the match",
            "Wins 3 points",
            "which no game is worth with the cube at 2",
        ),
        ("[Event \"Club night\"]", "[Variation \"Nackgammon\"]", "`Nackgammon` is a variant"),
        (" 5 point match", " 500 point match", "at most 64 points"),
        ("                                  Wins 4", "Wins 4", "does not say who won"),
    ] {
        let all = read(&[MATCH, &MATCH.replace(right, wrong), MATCH].concat());
        let [Ok(_), Err(said), Ok(_)] = &all[..] else { panic!("{wrong}: {all:?}") };
        assert!(said.contains(cause), "{wrong}: {said}");
    }
    for (text, cause) in [
        ("(;GM[1]SZ[19];B[pd])", "not of backgammon"),
        (&SGF[..SGF.len() - 4], "is the file cut short?"),
        ("Dear Ann,", "export the match as .mat or .sgf"),
    ] {
        assert!(matches!(&read(text)[..], [Err(said)] if said.contains(cause)), "{text}");
    }
}

#[test]
fn a_damaged_file_gives_faults_or_games_that_a_referee_accepts() {
    let (mut rng, mut accepted) = (Seed(2).rng(), 0);
    let marks = Vec::from_iter("()[]:;/*? \t\né0124569WBayz".chars());
    for sample in [MATCH, SGF].repeat(2000) {
        let mut text = Vec::from_iter(sample.chars());
        for _ in 0..=rng.below(3) {
            let at = rng.below(text.len());
            text.splice(at..at + rng.below(2), [marks[rng.below(marks.len())]]);
        }
        for transcript in read(&String::from_iter(text)).iter().flatten() {
            assert_eq!(record(&ruleset(transcript), transcript).ending, transcript.ending);
            accepted += 1;
        }
    }
    assert!((400..3600).contains(&accepted), "{accepted}");
}

#[test]
fn a_rating_is_no_part_of_a_name() {
    let rated = one(&MATCH.replace("Ann Lee :", "Ann Lee,1520.5 :").replace("bob :", "bob,987 :"));
    assert_eq!(rated.players, one(MATCH).players);
}
