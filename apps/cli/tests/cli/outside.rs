//! Tests against other people's data, whose folder `BLUFFKIT_OUTSIDE_DATA` names.

use std::collections::HashMap;

use super::*;

const MATCHES: [&str; 4] =
    ["purple-vs-linear", "linear-vs-purple", "purple-vs-random", "random-vs-purple"];

fn logs(name: &str) -> PathBuf {
    let folder = std::env::var_os("BLUFFKIT_OUTSIDE_DATA").expect("set BLUFFKIT_OUTSIDE_DATA");
    PathBuf::from(folder).join("ghosts/logs").join(name)
}

fn with_logs() -> Home {
    let home = Home::new();
    for name in MATCHES {
        let mut import =
            home.command(&format!("import ghosts --json --players {}", name.replace("-vs-", ",")));
        let report: Value =
            serde_json::from_slice(&import.arg(logs(name)).output().unwrap().stdout).unwrap();
        assert_eq!((&report["imported"], &report["rejected"]), (&50.into(), &0.into()), "{name}");
    }
    home
}

#[test]
#[ignore = "needs the outside data"]
fn all_200_server_logs_replay_to_their_logged_result() {
    let export = with_logs().ok("export --json");
    let mut records = export.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    for name in MATCHES {
        let mut files: Vec<_> =
            std::fs::read_dir(logs(name)).unwrap().map(|f| f.unwrap().path()).collect();
        files.sort();
        for file in files {
            let (log, record) = (std::fs::read_to_string(&file).unwrap(), records.next().unwrap());
            let winner: usize = log.trim_end().rsplit('=').next().unwrap().parse().unwrap();
            assert_eq!(record["scores"][0], [1.0, 0.0, 0.5][winner], "{file:?}");
            assert_eq!(record["ending"], "Rules");
            assert_eq!(record["steps"].as_array().unwrap().len(), log.lines().count() - 1);
        }
    }
}

#[test]
#[ignore = "needs the outside data"]
fn the_papers_method_reads_purple_better_than_chance() {
    let report = with_logs().json("evaluate ghosts --player purple --profiler prototype");
    let [error, chance] =
        ["error", "chance_error"].map(|key| report["results"][0][key].as_f64().unwrap());
    assert!((0.26..0.30).contains(&error) && (0.43..0.46).contains(&chance), "{report}");
}

#[test]
#[ignore = "needs the outside data"]
fn bayes_reads_each_program_far_better_than_the_papers_method() {
    let home = with_logs();
    for (player, most) in [("purple", 0.75), ("linear", 0.75), ("random", 0.05)] {
        let report = home.json(&format!(
            "evaluate ghosts --quick --games 60 --player {player} --profiler bayes prototype"
        ));
        let [bayes, paper] = [0, 1].map(|i| report["results"][i]["error"].as_f64().unwrap());
        assert!(bayes < most * paper, "{player}: {bayes} against {paper}");
    }
}

#[test]
#[ignore = "needs the outside data"]
fn every_tenth_puzzle_is_solved_within_its_listed_plies() {
    let all = std::fs::read_to_string(logs("../puzzles.csv")).unwrap();
    let (home, puzzles) = (Home::new(), all.lines().step_by(10).collect::<Vec<_>>());
    home.write("puzzles.csv", puzzles.join("\n"));
    let answers = home.ok("solve ghosts puzzles.csv --json");
    assert_eq!(answers.lines().count(), puzzles.len());
    for (puzzle, answer) in puzzles.into_iter().zip(answers.lines()) {
        let listed: u64 = puzzle.split(',').nth(4).unwrap().parse().unwrap();
        let plies = serde_json::from_str::<Value>(answer).unwrap()["plies"].as_u64();
        assert!(plies.is_some_and(|plies| plies <= listed), "{puzzle}: {answer}");
    }
}

#[test]
#[ignore = "needs the outside data"]
fn the_requests_of_a_real_ggp_server_get_legal_replies() {
    let path = logs("").join("../../gdl/transcript.txt");
    let (transcript, home) = (std::fs::read_to_string(path).unwrap(), Home::new());
    let player = sheets::Player::start(&home, "--agent default(nodes:100)");
    let requests = Vec::from_iter(transcript.lines().filter(|line| line.starts_with('(')));
    let [start, plays @ .., stop] = &requests[..] else { panic!("too few requests") };
    assert_eq!((player.ask(start).as_str(), plays.len()), ("ready", 7));
    // The recorded replies are no guide: most are illegal, and the server moved in their place.
    for (step, request) in plays.iter().enumerate() {
        let reply = player.ask(request);
        let taken = plays[..=step].iter().any(|play| play.contains(reply.trim_matches(['(', ')'])));
        let legal =
            if step % 2 == 0 { reply.starts_with("(mark ") && !taken } else { reply == "noop" };
        assert!(legal, "{request}: {reply}");
    }
    assert_eq!(player.ask(stop), "done");
}

#[test]
#[ignore = "needs the outside data"]
fn all_but_one_of_tinsleys_games_are_imported() {
    let folder = std::env::var_os("BLUFFKIT_OUTSIDE_DATA").expect("set BLUFFKIT_OUTSIDE_DATA");
    let (home, file) = (Home::new(), PathBuf::from(folder).join("checkers/tinsley.pdn"));
    let output = home.command("import checkers --json").arg(file).output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((&report["imported"], &report["rejected"]), (&723.into(), &1.into()), "{report}");
    let plies =
        |line| serde_json::from_str::<Value>(line).unwrap()["steps"].as_array().unwrap().len();
    assert_eq!(home.ok("export --json").lines().map(plies).sum::<usize>(), 35_986);
}

#[test]
#[ignore = "needs the outside data"]
fn backgammon_has_as_many_plays_as_gnu_backgammon_finds() {
    let folder = std::env::var_os("BLUFFKIT_OUTSIDE_DATA").expect("set BLUFFKIT_OUTSIDE_DATA");
    let table =
        std::fs::read_to_string(PathBuf::from(folder).join("backgammon/legal-plays.tsv")).unwrap();
    let registry = bluffkit_core::Registry::with(&bluffkit_parts::all()).unwrap();
    let (seat, mut plays) = (bluffkit_core::Seat(0), Vec::new());
    for row in table.lines().skip(1) {
        let [id, a, b, count] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let spec = format!("backgammon(position: {id:?}, dice: ({a}, {b}))");
        let game = registry.game(&spec.parse().unwrap()).unwrap();
        game.view(seat).legal(&mut plays);
        plays.retain(|&play| game.name(seat.into(), play) != "pass");
        assert_eq!(plays.len().to_string(), count, "{row}");
    }
    assert_eq!(table.lines().count(), 2474);
}

/// What each player won in a hand of PokerStars' text, by adding up its lines.
fn winnings_as_written(hand: &str) -> HashMap<&str, f64> {
    let (mut won, mut bets) = (HashMap::new(), HashMap::new());
    for line in hand.lines() {
        let words = Vec::from_iter(line.trim_end_matches(" and is all-in").split(' '));
        let number = |word: &str| word.trim_matches(['(', ')']).parse::<f64>().unwrap();
        let name = words[0].trim_end_matches(':');
        let (name, gain) = match words[..] {
            [_, "posts" | "calls" | "bets", .., paid] => (name, -number(paid)),
            [_, "raises", .., to] => (name, -number(to) - bets.get(name).unwrap_or(&0.0)),
            [_, "collected", amount, ..] => (name, number(amount)),
            ["Uncalled", _, amount, .., name] => (name, number(amount)),
            ["***", "FLOP" | "TURN" | "RIVER", ..] => {
                bets.clear();
                continue;
            }
            _ => continue,
        };
        *won.entry(name).or_default() += gain;
        *bets.entry(name).or_insert(0.0) += gain;
    }
    won
}

#[test]
#[ignore = "needs the outside data"]
fn all_5311_poker_hands_replay_with_the_same_winnings() {
    let folder = std::env::var_os("BLUFFKIT_OUTSIDE_DATA").expect("set BLUFFKIT_OUTSIDE_DATA");
    let (home, folder) = (Home::new(), PathBuf::from(folder).join("poker"));
    assert!(home.command("import holdem").arg(&folder).output().unwrap().status.success());
    let number = |record: &Value| record["annotations"]["tags"][0][1].as_str().unwrap().to_owned();
    let records = crate::exports::records(&home, "holdem").into_iter();
    let mut records = HashMap::<_, _>::from_iter(records.map(|r| (number(&r), r)));
    assert_eq!(records.len(), 5311);
    for file in std::fs::read_dir(folder).unwrap() {
        let text = std::fs::read_to_string(file.unwrap().path()).unwrap();
        for hand in text.split("PokerStars Hand #").skip(1) {
            let record = records.remove(hand.split(':').next().unwrap()).unwrap();
            let written = winnings_as_written(hand);
            for seat in 0..6 {
                // Six stacks of 10,000 make the whole range of a payoff.
                let ours = record["scores"][seat].as_f64().unwrap() * 60_000.0 - 10_000.0;
                let theirs = written.get(record["players"][seat]["name"].as_str().unwrap());
                assert!((ours - theirs.unwrap_or(&0.0)).abs() < 0.01, "{ours} in {hand}");
            }
        }
    }
    assert!(records.is_empty());
}
