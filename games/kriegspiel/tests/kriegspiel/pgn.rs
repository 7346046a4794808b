use bluffkit_core::game::{Transcript, random_history};
use bluffkit_core::records::{Comment, Ending, Header, Player, Record, RecordId};
use bluffkit_core::{Ruleset, Seat, Seed, Spec};

use crate::{game, registry};

const WHITE: Seat = Seat(0);
const BLACK: Seat = Seat(1);

fn ruleset(transcript: &Transcript) -> Ruleset {
    let options = transcript.options.iter();
    let spec = options.fold(Spec::named("kriegspiel"), |spec, (name, text)| spec.with(name, text));
    registry().game(&spec).unwrap()
}

/// The record of a transcript, which a referee has checked.
fn record(transcript: &Transcript) -> Record {
    let game = ruleset(transcript);
    let header = Header::new(RecordId::from_bytes(b""), &game, transcript.players.clone());
    Record::transcribe(header, &game, transcript).unwrap()
}

fn steps(transcript: &Transcript) -> String {
    Vec::from_iter(record(transcript).steps.into_iter().map(|step| step.action)).join(" ")
}

fn read(text: &str) -> Vec<Result<Transcript, String>> {
    game("").import(text).into_iter().map(|read| read.map_err(|f| f.to_string())).collect()
}

fn one(text: &str) -> Transcript {
    let [read] = read(text).try_into().unwrap();
    read.unwrap()
}

const BERKELEY: &str = r#"[Event "Club night"]
[Date "2005.03.01"]
[White "Ann \"the Rook\""]
[Black "Bo"]
[Result "1-0"]
[Variant "Kriegspiel (Berkeley)"]
[Filtered "no"]

1. e4 {(:)} e5 {(:)}
2. Bc4 {(:e5,exd5)} Nc6 {(:)}
3. Qh5 {(:)} Nf6 {(:f6, f5)}
4. Qxf7# {(Xf7,CS:)} 1-0
"#;

#[test]
fn the_example_in_the_docs_is_imported_with_all_its_tries() {
    let page = include_str!("../../../../docs/kriegspiel.md");
    let example = one(page.lines().find(|line| line.starts_with("1. e4")).unwrap());
    assert_eq!(steps(&example), "e2-e4 f7-f6 e4-e5 f6-g5 f6-e5 d1-h5 e5-e4 e8-f7 g7-g6");
}

#[test]
fn an_exported_game_is_imported_as_it_was() {
    let mut rng = Seed(1).rng();
    let stops = [
        Ending::Resigned(WHITE),
        Ending::Timeout(BLACK),
        Ending::Abandoned(WHITE),
        Ending::Cheated(BLACK),
        Ending::Forfeited(WHITE),
        Ending::Agreed,
        Ending::Adjourned,
    ];
    for options in [
        "",
        "rules: berkeley, repetitions: None, quiet_moves: None, max_moves: 300",
        "rules: berkeley_any, repetitions: 2, quiet_moves: 10",
        "rules: cincinnati, hidden: \"QB\"",
        "rules: rand, hidden: \"KP\"",
        "hidden: \"\", max_moves: 40",
        "position: \"8/8/8/8/8/8/4P3/R3K3 w Q - 0 1\"",
        "rules: rand, position: \"r3k2r/1P4P1/8/8/3Pp3/8/1p4p1/R3K2R b KQkq d3 0 31\"",
        "rules: berkeley, position: \"7k/8/3B4/8/8/Q1Q5/1P1B4/Q1Q1K3 b - - 7 1\"",
    ] {
        let game = game(options);
        for (round, stop) in (0..28).zip(stops.into_iter().cycle()) {
            let mut sent = Transcript::default();
            sent.options = game.spec().options().map(|(n, v)| (n.into(), v.into())).collect();
            sent.history = random_history(&*game, [1 + round, 9999][round % 2], &mut rng);
            sent.players =
                vec![Player::named("Zoë \"李\"] \\"), Player::agent("bot", "a(b: \"c\")")];
            sent.ending = stop;
            sent.ending = record(&sent).ending;
            sent.date = Some("2031-02-03T04:05:06".into());
            sent.id = Some(RecordId::from_bytes(b"x"));
            let text = game.export(&sent).unwrap();
            let mut moves = text.lines().filter(|line| !line.starts_with('['));
            assert!(moves.all(|line| line.len() < 80), "{text}");

            let other = crate::game("rules: rand, hidden: \"K\", repetitions: 9, max_moves: 2");
            let [read] = other.import(&text).try_into().unwrap();
            let read = read.unwrap_or_else(|fault| panic!("{fault}\n{text}"));
            sent.occasion = read.occasion.clone();
            assert_eq!(read, sent, "{text}");
        }
    }
}

#[test]
fn each_rule_set_writes_its_own_announcements() {
    let moves = |rules: &str, text: &str| {
        let read = one(&format!("[Rules \"{rules}\"] {text}"));
        let written = ruleset(&read).export(&read).unwrap();
        written.split("\n\n").nth(1).unwrap().replace('\n', " ")
    };
    let text = "e4 d5 exd5 Qxd5 {(Xd5:Qd4)} *";
    for (rules, tries, capture) in [
        ("Wild 16", "P1", "Xd5=pawn"),
        ("Berkeley", "", "Xd5"),
        ("Cincinnati", "P+", "Xd5=pawn"),
        ("RAND", "Pe4", "Xd5=pawn"),
    ] {
        let start = format!("1. e4 {{(:)}} 1... d5 {{({tries}:)}} 2. exd5 {{({capture}:)}}");
        assert_eq!(moves(rules, text), format!("{start} 2... Qxd5 {{({capture}:Qd4)}} *"));
    }
    assert_eq!(
        moves("Berkeley Any", "e4 {(:Any?)} d5 {(unplayed:any,axb3)} 0-1"),
        "1. e4 {(:any=no)} 1... d5 {(:)} {(unplayed:any=yes,axb3)} 0-1"
    );
}

#[test]
fn berkeleys_and_marylands_notes_give_the_tries() {
    let expected = "e2-e4 e7-e5 e4-e5 e4-d5 f1-c4 b8-c6 d1-h5 f7-f6 f7-f5 g8-f6 h5-f7";
    let read = one(BERKELEY);
    assert_eq!((steps(&read).as_str(), read.ending), (expected, Ending::Rules));
    assert_eq!(ruleset(&read).spec().option("rules"), Some("berkeley"));
    assert_eq!(
        (&*read.players[0].name, read.date.as_deref()),
        ("Ann \"the Rook\"", Some("2005-03-01"))
    );

    let maryland = "1. e4 {(K::)} e5 2. Bc4 {(K:e5,exd5:)} Nc6 3. Qh5 Nf6 {(K:f6,f5:)} \
                    4. Qxf7# {(K::CD)} 1-0";
    assert_eq!(steps(&one(&format!("[Rules \"berkeley\"]\n{maryland}"))), expected);
    // Under Wild 16 White has been told that no pawn can capture.
    let read = one(maryland);
    assert_eq!(steps(&read), expected.replace(" e4-d5", ""));
    assert_eq!(read.remarks, ["left out 1 attempt that the player knew to be illegal"]);
}

#[test]
fn plain_chess_is_read_through_its_annotations() {
    let text = "% an escape\n{A heading}\n[White \"Ann \"A\" B\"] [Black \"?\"]\n\
        [Termination \"Time forfeit\"]\n\n\
        {(Comment: sharp)} 1.e4!? $1 e5 (1...c5 {a ) brace} (1...e6 1-0) 2.Nf3) ; to the end 0-1\n\
        2 Nf3 {[%clk 0:01:00]\n[over lines} 2. ... Nc6 ?? 3. Bb5 +- 3…a6 4.0-0 1–0";
    let read = one(text);
    assert_eq!(steps(&read), "e2-e4 e7-e5 g1-f3 b8-c6 f1-b5 a7-a6 e1-g1");
    assert_eq!(read.ending, Ending::Timeout(BLACK));
    assert_eq!(read.players, ["Ann \"A\" B", ""].map(Player::named));
    let endings = self::read("e4 0-1 e4 ½-½ d4 * c4").into_iter().map(|read| read.unwrap().ending);
    let expected = [Ending::Resigned(WHITE), Ending::Agreed, Ending::Adjourned, Ending::Adjourned];
    assert_eq!(Vec::from_iter(endings), expected);
}

#[test]
fn a_game_may_play_on_past_an_automatic_draw() {
    let shuffle = "Nf3 Nf6 Ng1 Ng8 ";
    let drawn = one(&format!("{} 1/2-1/2", shuffle.repeat(2)));
    assert_eq!((drawn.ending, ruleset(&drawn).spec()), (Ending::Rules, game("").spec()));
    for (times, options) in [(2, "repetitions: None"), (30, "repetitions: None, quiet_moves: None")]
    {
        let read = one(&format!("{} 1-0", shuffle.repeat(times)));
        assert_eq!((read.history.len(), read.ending), (4 * times, Ending::Resigned(BLACK)));
        assert_eq!(ruleset(&read).spec(), game(options).spec());
    }
    let dead = one("[FEN \"4k3/8/8/8/8/8/4p3/4K3 w - - 0 60\"] 60. Kxe2 Ke7 61. Ke3 1/2-1/2");
    assert_eq!((steps(&dead).as_str(), dead.ending), ("e1-e2", Ending::Rules));
    assert_eq!(dead.remarks, ["the rules make it a draw at move 60, so it is kept to there"]);
}

#[test]
fn an_error_names_the_game_and_the_move_and_spares_the_others() {
    let filtered = "a filtered game hides one side's moves";
    for (right, wrong, line, cause) in [
        ("Nc6", "Nc5", 10, "move 2... Nc5: Black has no such legal move"),
        ("Nc6", "Zz9", 10, "move 2... Zz9: `Zz9` is not a move"),
        ("Nf6", "Ne7", 11, "move 3... Ne7: that could be c6-e7 or g8-e7"),
        ("e5,exd5", "d4", 10, "move 2. Bc4: the try `d4`: it is legal"),
        ("e5,exd5", "any", 10, "under [Rules \"Berkeley Any\"]"),
        ("Xf7,CS", "Xf7,CL", 12, "move 4. Qxf7#: `CL` contradicts the moves"),
        ("Xf7,CS", "Xf7=piece,CS", 12, "`Xf7=piece` contradicts the moves"),
        ("Xf7,CS", "CS", 12, "leave out some of `Xf7,CS`"),
        ("Xf7,CS", "Xf7,CQ", 12, "`CQ` is no announcement"),
        ("Qh5 {(:", "Qh5 {(P1:", 11, "`P1` contradicts the moves"),
        ("Nc6", "??", 10, filtered),
        ("Nc6", "Z0", 10, "move 2...: `Z0` is a null move"),
        ("Nc6", "--", 10, "`--` is a null move"),
        ("Nc6", "0000", 10, "`0000` is a null move"),
        ("\"no\"", "\"white\"", 7, filtered),
        ("Kriegspiel (Berkeley)", "Chess960", 6, "neither chess nor Kriegspiel"),
        ("Filtered \"no\"", "Rules \"Dutch\"", 7, "the rules that can be read are Wild 16,"),
        ("Filtered \"no\"", "Repetitions \"1\"", 7, "[Repetitions \"1\"]: give a number from 2"),
        ("Filtered \"no\"", "FEN \"8/8\"", 7, "eight ranks"),
        ("Filtered \"no\"", "Filtered no", 7, "is not a tag"),
        ("} 1-0", "} 0-1", 12, "the tag `Result` says 1-0, but the moves end with 0-1"),
        ("1-0", "0-1", 12, "the result is given as 0-1, but the moves make it 1-0"),
        ("} 1-0", "} Ke7 1-0", 12, "move 4... Ke7: the game has ended in mate"),
        ("4. Qxf7# {(Xf7,CS:)} 1-0", "", 11, "move 4.: the moves do not end with the result"),
        ("CS:)}", "CS:)", 12, "a comment's `{` is never closed"),
        ("3. Qh5", "(3. Qh5", 11, "move 3.: a variation's `(` is never closed"),
    ] {
        let broken = BERKELEY.replace(right, wrong);
        let [first, second, third] =
            read(&[BERKELEY, &broken, BERKELEY].concat()).try_into().unwrap();
        assert_eq!([first, third], [Ok(one(BERKELEY)), Ok(one(BERKELEY))], "{wrong}");
        let said = second.unwrap_err();
        let place = format!("line {}: game 2 (Ann \"the Rook\" - Bo), ", 12 + line);
        assert!(said.starts_with(&place) && said.contains(cause), "{wrong}: {said}");
    }
}

#[test]
fn deep_and_long_texts_are_read_in_one_pass() {
    let many = 300_000;
    let nested = format!("1. e4 {}{} e5 *", "(".repeat(many), ")".repeat(many));
    assert_eq!(steps(&one(&nested)), "e2-e4 e7-e5");
    for piece in ["(", "{", "[", "[a \"", "{\n[a ", ")", "\"", "9", "e4 ", "(:"] {
        let read = read(&format!("e4 {} e4", piece.repeat(many)));
        assert!(matches!(&read[..], [Err(said)] if said.len() < 300), "{piece}");
    }
    let endless = one(&"Nf3 Nf6 Ng1 Ng8 ".repeat(10_000));
    assert_eq!((endless.history.len(), endless.ending), (20_000, Ending::Rules));
}

#[test]
fn a_damaged_file_gives_faults_or_games_that_a_referee_accepts() {
    let (mut rng, mut accepted) = (Seed(2).rng(), 0);
    let marks: Vec<char> = "{}()[]\"\\:,=.*$%; \né…xX0128abBNKQ?-".chars().collect();
    for _ in 0..5000 {
        let mut text: Vec<char> = BERKELEY.chars().collect();
        for _ in 0..=rng.below(3) {
            let at = rng.below(text.len());
            text.splice(at..at + rng.below(2), [marks[rng.below(marks.len())]]);
        }
        for transcript in read(&String::from_iter(text)).iter().flatten() {
            assert_eq!(record(transcript).ending, transcript.ending);
            accepted += 1;
        }
    }
    assert!(accepted > 100, "{accepted}");
}

fn placed(comments: &[Comment]) -> Vec<(usize, &str)> {
    comments.iter().map(|comment| (comment.after, comment.text.as_str())).collect()
}

#[test]
fn comments_keep_their_places_among_the_tries() {
    let text = "{Heading}\n[Rules \"Berkeley\"] [WhiteElo \"1810\"]\n\
        1. e4!? {(:) my usual} e5 ; his\n 2. Bc4 {(:e5,exd5)} {[%clk 0:02:58]} (2. Nf3 Z0) Nc6 ?? 1-0 {Pity}\n\n\
        {Next} 1. d4 *\n\n{The end}";
    let [Ok(first), Ok(second)] = &read(text)[..] else { panic!("{:?}", read(text)) };
    let kept = &first.annotations;
    assert_eq!(kept.tags, [("WhiteElo".into(), "1810".into())]);
    assert_eq!(
        placed(&kept.comments),
        [(0, "Heading"), (1, "my usual"), (2, "his"), (5, "[%clk 0:02:58]"), (6, "Pity")]
    );
    assert_eq!(placed(&kept.analysis), [(1, "$5"), (5, "(2. Nf3 Z0)"), (6, "$4")]);
    assert_eq!(placed(&second.annotations.comments), [(0, "Next"), (1, "The end")]);

    let again = one(&ruleset(first).export(first).unwrap());
    assert_eq!((&again.history, &again.annotations.comments), (&first.history, &kept.comments));
    assert_eq!(again.annotations.analysis, kept.analysis);
}

#[test]
fn no_annotation_can_change_the_exported_game() {
    let mut sent = one("[White \"Ann\"] 1. e4 e5 1-0");
    let escape = format!("{} %x [Event \"B\"] [Event \"C\"] }} 2. d4 0-1", "w".repeat(78));
    let texts = [&*escape, "(1. d4) 2. d4", "$1 0-1", "(1. d4", "{", "\n[Event \"D\"]"];
    let comments = Vec::from_iter(texts.map(|text| Comment { after: 1, text: text.into() }));
    (sent.annotations.comments, sent.annotations.analysis) = (comments.clone(), comments);
    sent.annotations.tags = [("White", "Eve"), ("Result", "0-1"), ("FEN", "8/8"), ("A] [B", "c")]
        .map(|(name, value)| (name.into(), value.into()))
        .into();
    let read = one(&ruleset(&sent).export(&sent).unwrap());
    assert_eq!(
        (read.history, read.ending, read.players),
        (sent.history, sent.ending, sent.players)
    );
}

#[test]
fn a_loss_on_time_is_known_from_a_tag_or_a_closing_comment() {
    for (tags, end, ending) in [
        ("[ICCResult \"White forfeits on time\"]", "0-1", Ending::Timeout(WHITE)),
        ("[Termination \"bob won on time\"]", "0-1", Ending::Timeout(WHITE)),
        ("[Termination \"Time\"]", "0-1", Ending::Timeout(WHITE)),
        ("", "{Black wins by adjudication} 0-1", Ending::Forfeited(WHITE)),
        ("", "{White makes an illegal move: e1e8} 0-1", Ending::Cheated(WHITE)),
        ("", "{White forfeits on time} 0-1", Ending::Timeout(WHITE)),
        ("", "{[%clk 0:00:00]} 1-0 {Black ran out of time.}", Ending::Timeout(BLACK)),
        ("", "{ White wins on time. } {Good game} 1-0", Ending::Timeout(BLACK)),
        ("", "{Black forfeits by disconnection} 1-0", Ending::Abandoned(BLACK)),
        ("", "{Out of time to think, Black resigned} 1-0", Ending::Resigned(BLACK)),
        ("", "{Black nearly lost on time} 1-0", Ending::Resigned(BLACK)),
        ("", "{Last week he lost on time} 2. d4 1-0", Ending::Resigned(BLACK)),
        ("[TimeControl \"180\"] [Event \"Timeout cup\"]", "1-0", Ending::Resigned(BLACK)),
    ] {
        assert_eq!(one(&format!("{tags} 1. e4 e5 {end}")).ending, ending, "{tags} {end}");
    }
}
