use std::io::{BufRead, BufReader};

use super::*;

#[test]
fn an_illegal_move_is_explained_and_a_game_that_is_left_resumes() {
    let home = Home::new();
    let first = home.typing("--vs random --seed 1", "b1 c1\nb1 c1 d1 e1\nb1-b2\n?\nb2 up\n");
    for words in [
        "Name the squares of your four bad",
        "Your own ghost is on b2.",
        "Leaving is a move",
        "You moved b2-b3",
    ] {
        assert!(first.out.contains(words), "{words} is not in {}", first.out);
    }
    let second = home.typing("", "quit\n");
    let position = |out: &str| out[out.rfind("They moved").unwrap()..].to_owned();
    assert!(second.out.contains("v. Computer (random)") && second.out.contains("Resuming"));
    assert_eq!(position(&second.out), position(&first.out));
}

#[test]
fn markers_last_over_a_break_give_way_to_a_man_and_stay_out_of_the_record() {
    let play = |home: &Home, input| {
        home.typing("play kriegspiel --vs random --seat white --seed 1", input).out
    };
    let (home, unmarked) = (Home::new(), Home::new());
    let first =
        play(&home, "mark\nmark k e1\nmark k z9\nmark King e8\nmark p e3 d5 c5\nunmark c5\n");
    for words in ["The kinds: king, queen,", "and e1 is not.", "no place `z9`", "k? a guessed king"]
    {
        assert!(first.contains(words), "{words} is not in {first}");
    }
    let board = |out: &str| out[out.rfind("\n8 ").unwrap()..out.rfind("\n1 ").unwrap()].to_owned();
    let count = |out: &str| ["k?", "p?"].map(|glyph| board(out).matches(glyph).count());
    assert_eq!(count(&play(&home, "")), [1, 2]);
    assert_eq!(count(&play(&home, "e2-e3\n")), [1, 1]);
    play(&home, "resign\n");
    play(&unmarked, "e2-e3\nresign\n");
    let actions = |home: &Home| {
        let steps = home.json("export")["steps"].as_array().unwrap().clone();
        Vec::from_iter(steps.iter().map(|step| step["action"].clone()))
    };
    assert_eq!(actions(&home), actions(&unmarked));
    assert!(!home.ok("export").contains("marker"));
    let sheet = "(role a) (legal a (mark 1)) (next over) (<= terminal (true over)) (goal a 70)";
    home.write("marks.kif", sheet);
    let ran = home.typing(r#"play gdl(path:"marks.kif")"#, "mark 1\n");
    assert!(ran.out.contains("You score 70"), "with no markers, `mark` may be a move: {}", ran.out);
}

#[test]
fn a_running_game_is_never_exported_or_replayed() {
    let home = Home::new();
    home.typing("play --vs random", "b1 c1 d1 e1\nb2-b3\n");
    assert_eq!(home.json("profile")["players"][0]["unfinished"], 1);
    assert!(!home.ok("export").contains("bad:") && home.ok("replay --list --json").is_empty());
    home.fails("replay", 1, "no game has been finished");
    home.fails("replay 1", 1, "no finished game");
}

#[test]
fn the_computer_learns_a_favourite_setup_and_says_so() {
    let home = Home::new();
    let play = |seed| {
        home.play(
            "b1 c1 d1 e1",
            &format!("ghosts(max_plies:20) --vs ismcts(nodes:10) --seat south --seed {seed}"),
        )
    };
    let last = (0..10).map(play).collect::<Vec<_>>().remove(9);
    assert!(last.contains("The computer has seen 9 of your games"));
    assert!(
        last.contains(
            "The ghost you start far left in the back row is always bad (10 of 10 games)."
        ),
        "{last}"
    );
    let beliefs = &home.json("replay")["steps"][1]["belief"];
    assert!(beliefs[0].as_f64() < Some(0.3) && beliefs[7].as_f64() > Some(0.7), "{beliefs}");
}

#[test]
fn one_process_holds_a_game_and_killing_it_loses_no_move_that_was_shown() {
    let home = Home::new();
    home.play("random", "--vs random");
    let mut holder = home.command("play --vs random --seat south").spawn().unwrap();
    holder.stdin.as_mut().unwrap().write_all(b"random\nb2-b3\n").unwrap();
    let mut output = BufReader::new(holder.stdout.take().unwrap()).lines().map(Result::unwrap);
    let reply = output.find(|line| line.starts_with("They moved")).unwrap();

    home.fails("play", 1, "open in another window");
    home.play("random", "--new --vs random");
    holder.kill().unwrap();
    holder.wait().unwrap();
    assert!(home.ok("play").contains(&reply));
    assert_eq!(home.json("profile ann")["games"], 2);
}

#[test]
fn processes_that_start_together_share_a_new_store() {
    let home = Home::new();
    std::thread::scope(|scope| {
        for player in 0..6 {
            let home = &home;
            scope.spawn(move || {
                home.play("random", &format!("ghosts(max_plies:30) --vs random --player p{player}"))
            });
        }
    });
    assert_eq!(home.json("profile computer")["games"], 6);
}

#[test]
fn a_seeded_game_is_the_same_with_breaks_as_without() {
    let moves = |sessions: &[usize]| {
        let home = Home::new();
        for &lines in sessions {
            home.typing(
                "play ghosts(max_plies:16) --seed 5 --vs ismcts(nodes:200)",
                &"random\n".repeat(lines),
            );
        }
        let steps = home.json("export")["steps"].as_array().unwrap().clone();
        steps.iter().map(|step| step["action"].to_string()).collect::<Vec<_>>()
    };
    assert_eq!(moves(&[9]), moves(&[0, 1, 3, 5]));
}

#[test]
fn unfinished_games_can_be_thrown_away() {
    let home = Home::new();
    (0..2).for_each(|_| drop(home.typing("play --new --vs random", "random\n")));
    assert!(!home.ok("play --discard --vs random").contains("Resuming"));
    assert_eq!(
        home.json("profile")["players"][0],
        serde_json::json!({"name": "ann", "games": 0, "unfinished": 1})
    );
}

#[test]
fn a_hint_shows_its_card_as_the_hand_does() {
    let line = "play spades --lines --vs random --seed 1";
    let out = Home::new().typing(line, "random\nhint\n").out;
    let hint = out.lines().find(|line| line.starts_with("Hint: ")).unwrap();
    assert!(hint.split('.').next().unwrap().ends_with(['♣', '♦', '♥', '♠']), "{out}");
}

#[test]
fn a_challenges_result_is_printed_once() {
    let out = Home::new().typing("play liars-dice --lines --vs random --seed 1", "10x6\n").out;
    assert_eq!(out.matches("You bid ten 6s, and there").count(), 1, "{out}");
}

#[test]
fn a_cooperative_game_has_no_tells() {
    let out = Home::new().typing("play hanabi --lines --vs random", &"play 1\n".repeat(60)).out;
    assert!(out.contains("(you, ") && !out.contains("Your tells"), "{out}");
}
