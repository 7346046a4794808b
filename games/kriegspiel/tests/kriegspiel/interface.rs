//! Scenes, art and the umpire's words.

use bluffkit_core::game::{History, Perspective};
use bluffkit_core::scene::{Answer, Mark, Pick, Scene, Spot};
use bluffkit_core::{Referee, Ruleset, Seat, Seed};

use super::game;

const WHITE: usize = 0;
const BLACK: usize = 1;

/// A game after some tries, with each side's view and log.
struct Played {
    game: Ruleset,
    history: History,
    views: [Box<dyn Perspective>; 2],
    logs: [Vec<String>; 2],
}

impl Played {
    fn new(options: &str, tries: &str) -> Played {
        let (game, seats) = (game(options), [Seat(0), Seat(1)]);
        let (mut referee, mut tries) = (Referee::new(&game, Seed(1)), tries.split_whitespace());
        let views = seats.map(|seat| game.view(seat));
        let mut played = Played { game, history: Vec::new(), views, logs: Default::default() };
        referee.roll();
        loop {
            for (seat, (view, log)) in
                seats.into_iter().zip(played.views.iter_mut().zip(&mut played.logs))
            {
                for percept in referee.news(seat) {
                    log.extend(view.narrate(percept));
                    view.observe(percept).unwrap();
                }
            }
            let Some(text) = tries.next() else { return played };
            let seat = seats.into_iter().find(|&seat| referee.turn().awaits(seat.into())).unwrap();
            let action = played.views[seat.index()].interpret(text).unwrap();
            referee.play(seat.into(), action, 0).unwrap();
            played.history.push((seat.into(), action));
        }
    }

    /// Picks squares and buttons by their names.
    fn pick(&self, side: usize, names: &str) -> Answer {
        let mut picks = Vec::new();
        for name in names.split_whitespace() {
            let scene = self.views[side].scene(&picks).into_scene().unwrap();
            let place = scene.places.iter().position(|place| place.name == name);
            let button = || scene.buttons.iter().find(|button| button.label == name).unwrap().id;
            picks.push(place.map_or_else(|| Pick::Button(button()), |at| Pick::Place(at as u16)));
        }
        self.views[side].scene(&picks)
    }

    fn scene(&self, side: usize, names: &str) -> Scene {
        self.pick(side, names).into_scene().unwrap()
    }

    fn typed(&self, side: usize, text: &str) -> Answer {
        Answer::Play(self.views[side].interpret(text).unwrap())
    }
}

fn marks(scene: &Scene) -> Vec<(&str, Mark)> {
    scene.places.iter().filter_map(|place| Some((place.name.as_str(), place.mark?))).collect()
}

fn tray(scene: &Scene, index: u16) -> Vec<&str> {
    let held = scene.tokens.iter().filter(|token| token.spot == Spot::Tray(index));
    held.map(|token| token.art.as_str()).collect()
}

fn token_on<'a>(scene: &'a Scene, name: &str) -> Option<&'a bluffkit_core::scene::Token> {
    let place = scene.places.iter().position(|place| place.name == name)?;
    scene.tokens.iter().find(|token| token.spot == Spot::Place(place as u16))
}

#[test]
fn each_side_sees_its_own_men_at_the_bottom() {
    let played = Played::new("", "e2-e4");
    for (side, prefix, corner) in [(WHITE, "white-", "h1"), (BLACK, "black-", "a8")] {
        let scene = played.scene(side, "");
        assert_eq!(scene.tokens.iter().filter(|token| token.art.starts_with(prefix)).count(), 16);
        assert_eq!(scene.tokens.len(), 16);
        assert!(scene.places[63].name == corner && !scene.places[63].dark);
    }
    let king = token_on(&played.scene(BLACK, ""), "e8").cloned().unwrap();
    assert_eq!(king.object, Some((Seat(1), 4)), "squares count from their owner's end");
}

#[test]
fn a_refused_try_is_shown_and_not_offered_again() {
    let played = Played::new("", "e2-e4 e7-e5 d1-h5 a7-a6 h5-a5");
    let scene = played.scene(WHITE, "h5");
    assert_eq!((&*scene.status, &*scene.reminder), ("Illegal: try again.", "Refused: h5-a5."));
    assert!(
        marks(&scene).contains(&("a5", Mark::Refused))
            && marks(&scene).contains(&("b5", Mark::Target))
    );
    assert!(!scene.places.iter().any(|place| place.name == "a5" && place.open));
    assert!(matches!(played.pick(WHITE, "h5 a5"), Answer::Illegal(why) if !why.is_empty()));
}

#[test]
fn the_umpire_speaks_as_each_rule_set_has_it() {
    let tries = "e2-e4 e7-e5 d2-d4 e5-e4 e5-d4";
    for (rules, heard) in [
        (
            "wild16",
            "2. You played d2-d4; they have 1 pawn capture|2… They moved, taking your pawn on d4",
        ),
        (
            "berkeley",
            "2. You played d2-d4|2… They tried a move: illegal|2… They moved, taking your pawn on d4",
        ),
    ] {
        assert_eq!(
            Played::new(&format!("rules: {rules}"), tries).logs[WHITE][2..].join("|"),
            heard
        );
    }
    for (rules, prompt, captured_kind) in [
        ("berkeley", "2. They moved", "man"),
        ("cincinnati", "2. They moved; you have a pawn capture", "pawn"),
        ("rand", "2. They moved; you have a pawn capture from e5", "pawn"),
    ] {
        let took = format!("2… You played e5-d4, taking a {captured_kind} on d4");
        let played = Played::new(&format!("rules: {rules}"), tries);
        assert_eq!(played.logs[BLACK][2..], [prompt, "2… You tried e5-e4: illegal", &took]);
    }
}

#[test]
fn under_wild_16_nothing_shows_that_the_opponent_was_refused() {
    let [with, without] = ["e2-e4 e7-e5 d2-d3 e5-e4 a7-a6", "e2-e4 e7-e5 d2-d3 a7-a6"]
        .map(|tries| Played::new("", tries));
    assert_eq!(with.logs[WHITE], without.logs[WHITE]);
    assert_eq!(with.scene(WHITE, ""), without.scene(WHITE, ""));
}

#[test]
fn a_capture_and_a_check_are_marked_and_announced() {
    let played = Played::new("", "e2-e4 e7-e5 d1-h5 a7-a6 h5-e5");
    let scene = played.scene(BLACK, "");
    assert_eq!(scene.status, "Your move. Check on the file.");
    assert_eq!(
        marks(&scene),
        [("e5", Mark::Capture), ("a6", Mark::To), ("a7", Mark::From), ("e8", Mark::Danger)]
    );
    let other = played.scene(WHITE, "");
    assert_eq!([tray(&scene, 1), tray(&other, 0)], [["black-pawn"]; 2]);
    assert_eq!(
        token_on(&other, "e5").unwrap().id,
        token_on(&Played::new("", "").scene(WHITE, ""), "d1").unwrap().id
    );
}

#[test]
fn picks_castle_promote_and_ask() {
    let played = Played::new(r#"rules: berkeley_any, position: "8/P5k1/8/8/8/8/8/4K2R w K""#, "");
    assert_eq!(played.pick(WHITE, "h1 e1 g1"), played.typed(WHITE, "e1-g1"));
    assert_eq!(played.pick(WHITE, "a7 a8 Knight"), played.typed(WHITE, "a7-a8=N"));
    assert_eq!(played.pick(WHITE, "Any?"), played.typed(WHITE, "any"));
    assert!(
        played.scene(WHITE, "").buttons[0].aside && !played.scene(WHITE, "a7 a8").buttons[0].aside
    );

    let asked = Played::new("rules: berkeley_any", "e2-e4 d7-d5 any");
    assert_eq!(asked.scene(WHITE, "").status, "Your move. You must capture with a pawn.");
    assert!(asked.scene(WHITE, "").buttons.is_empty());
    assert_eq!(asked.logs[BLACK][2], "2. They asked \"Any?\": try");
    assert!(
        matches!(asked.pick(WHITE, "g1"), Answer::Illegal(why) if why.contains("must capture"))
    );
}

#[test]
fn a_replay_shows_both_sides_and_the_opponents_refused_tries() {
    let played = Played::new("", "e2-e4 e7-e5 d1-h5 g8-f6 h5-e5 f8-e7 e5-f6 f7-f5");
    let scene = played.game.reveal(&played.history, Seat(0));
    assert_eq!(token_on(&scene, "e7").unwrap().art, "black-bishop");
    assert_eq!(scene.reminder, "Refused to Black: f7-f5.");
    assert!(marks(&scene).contains(&("f5", Mark::Refused)));
    assert_eq!(tray(&scene, 0), ["black-knight", "black-pawn"]);
    assert_eq!(tray(&played.scene(WHITE, ""), 0), ["black-pawn", "taken-piece"]);
}

#[test]
fn mate_gives_a_verdict() {
    let played = Played::new("", "f2-f3 e7-e5 g2-g4 d8-h4");
    assert_eq!(played.logs[WHITE][3], "2… They moved; check on the short diagonal; checkmate");
    assert_eq!(
        [WHITE, BLACK].map(|side| played.scene(side, "").verdict),
        ["You lose: checkmate.", "You win: checkmate."]
    );
}

#[test]
fn the_variants_show_and_say_what_they_do_not_hide() {
    let invisible = Played::new(r#"hidden: "QB""#, "e2-e4 e7-e5 d1-h5");
    assert_eq!(invisible.scene(BLACK, "").tokens.len(), 29);
    assert_eq!(
        invisible.logs[BLACK],
        ["1. They played e2-e4", "1… You played e7-e5", "2. They moved"]
    );
    assert_eq!(invisible.game.info().markers, ["queen", "bishop", "man"]);
    assert!(invisible.game.info().rules_text.contains("your opponent's queens and bishops"));

    let plain = Played::new(r#"hidden: """#, "e2-e4");
    assert_eq!(marks(&plain.scene(BLACK, "")), [("e2", Mark::From), ("e4", Mark::To)]);
    assert!(
        plain.game.info().markers.is_empty() && !plain.game.info().rules_text.contains("umpire")
    );

    let hunt = Played::new(r#"position: "8/8/8/8/8/8/8/3QK3 w""#, "");
    assert_eq!(hunt.logs[WHITE], ["Their king is hidden"]);
    let square = hunt.logs[BLACK][0].strip_prefix("Your king is hidden on ").unwrap();
    assert_eq!(token_on(&hunt.scene(BLACK, ""), square).unwrap().art, "black-king");
}

#[test]
fn the_rules_text_follows_the_options() {
    let text = |options| game(options).info().rules_text.clone();
    assert!(
        text("").contains("Wild 16")
            && text("").contains("by stalemate")
            && text("").contains("after 50 moves")
    );
    let rand = text("rules: rand, quiet_moves: None");
    assert!(rand.contains("so does giving stalemate") && !rand.contains("after 50 moves"));
}

#[test]
fn no_two_kinds_of_token_need_colour_to_tell_them_apart() {
    let game = game("");
    let mut pictures = Vec::from_iter(game.info().art.iter().flat_map(|art| &art.pictures));
    for lines in pictures.iter().filter(|lines| lines.len() > 1) {
        let fits = |line: &String| line.chars().count() == 2 * lines.len() - 1;
        assert!(lines.iter().all(fits), "{lines:?} does not fill a cell of its height");
    }
    let count = pictures.len();
    pictures.sort();
    pictures.dedup();
    assert_eq!(pictures.len(), count);
}
