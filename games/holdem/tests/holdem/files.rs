use bluffkit_core::game::{Transcript, random_history};
use bluffkit_core::records::{Header, Player, Record, RecordId};
use bluffkit_core::{Ruleset, Seat, Seed};

use crate::{chips_won, game};

const POKERSTARS: &str = include_str!("samples/pokerstars.txt");
const PHH: &str = include_str!("samples/hands.phhs");

/// A hand's rules and its record, as the referee replays it.
fn replayed(hand: &Transcript) -> (Ruleset, Record) {
    let options =
        Vec::from_iter(hand.options.iter().map(|(name, value)| format!("{name}: {value}")));
    let game = game(&options.join(", "));
    let header = Header::new(RecordId::from_bytes(&[]), &game, hand.players.clone());
    let record = Record::transcribe(header, &game, hand).unwrap();
    assert_eq!(record.verify(&game).unwrap(), hand.history);
    (game, record)
}

fn won(hand: &Transcript) -> Vec<i64> {
    let (game, record) = replayed(hand);
    chips_won(&game, &record.scores)
}

fn hands(text: &str) -> Vec<Transcript> {
    game("").import(text).into_iter().map(Result::unwrap).collect()
}

/// The one fault in a sample that was edited, whose other hands must still be read.
fn fault(sample: &str, right: &str, wrong: &str) -> String {
    assert!(sample.contains(right), "{right}");
    let read = game("").import(&sample.replacen(right, wrong, 1));
    let faults = Vec::from_iter(read.iter().filter_map(|hand| hand.as_ref().err()));
    assert_eq!((faults.len(), read.len()), (1, hands(sample).len()), "{wrong}: {faults:?}");
    faults[0].to_string()
}

#[test]
fn pokerstars_hands_replay_with_their_winnings() {
    let [cash, tournament, limit] = &hands(POKERSTARS)[..] else { panic!("there are three") };
    let names = Vec::from_iter(cash.players.iter().map(|player| &player.name));
    assert_eq!(names, ["Dev", "Ann", "Ann: folds", "Zoë (2)"]);
    assert_eq!(won(cash), [-5, 207, -15, -187]);
    assert_eq!(replayed(cash).1.unopened, [0, 2, 3].map(Seat));
    assert_eq!(cash.annotations.tag("rake"), Some("0.19"));
    assert_eq!(cash.date.as_deref(), Some("2021-07-04T00:30:00"));
    assert_eq!(won(tournament), [260, 140, -400]);
    assert_eq!(tournament.date.as_deref(), Some("2021-01-09T14:05:00"));
    assert_eq!(won(limit), [-20, 20]);
}

#[test]
fn phh_hands_replay_with_their_winnings() {
    let [straddled, mucked] = &hands(PHH)[..] else { panic!("there are two") };
    assert_eq!(won(straddled), [-10, -40, 350, -300]);
    assert_eq!(straddled.unopened, [Seat(0), Seat(1)]);
    assert_eq!(straddled.date.as_deref(), Some("2024-02-29"));
    assert_eq!(won(mucked), [-300, 300]);
    let joined = PHH.replace("[1]\n", "").replace("[2]\n", "");
    assert_eq!(hands(&joined), hands(PHH), "files of one hand each, end to end");
}

#[test]
fn half_a_chip_is_kept_by_counting_in_hundredths() {
    let split = "variant = 'NT'\nantes = [0, 0, 0]\nblinds_or_straddles = [1, 2, 0]\nmin_bet = 2\n\
        starting_stacks = [9, 9, 9]\nfinishing_stacks = [8, 9.5, 9.5]\nactions = ['d dh p2 AsKd', \
        'd dh p3 AdKs', 'p3 cbr 9', 'p1 f', 'p2 cc', 'd db 2c7h9d', 'd db 3c', 'd db 8h']";
    assert_eq!(won(&hands(split)[0]), [-100, 50, 50]);
    let other_way = &hands(&split.replace("9.5, 9.5", "9, 10"))[0];
    assert_eq!((won(other_way), other_way.remarks.len()), (vec![-1, 1, 0], 1));
}

#[test]
fn a_broken_hand_is_named_with_its_line_and_the_rest_are_read() {
    let broken = [
        ("Ann: calls $0.27", "Ann: calls $0.28", "line 18: Ann calls 0.28, but owes 0.27"),
        ("Dev: folds\n", "\n", "line 18: Ann acts, but it is Dev's turn"),
        ("to $0.37", "to $0.15", "line 15: Zoë (2) bets 0.15, but may bet from 0.20 to 12.50"),
        ("[As 7d 2c]\n", "[Ah 7d 2c]\n", "line 20: A♥ is dealt twice"),
        (
            "collected $3.75",
            "collected $3.50",
            "line 34: by the rules Ann collects 3.94, and not 3.50",
        ),
        (
            "Bo collected 210",
            "Cy collected 210",
            "line 64: by the rules Bo collects 210, and not 0",
        ),
        ("Cy: calls 100", "Cy: dances", "line 54: `dances` is no move"),
        ("Hold'em Limit", "Omaha Limit", "line 71: this is not a hand of Texas hold'em"),
        ("PokerStars Hand #1003", "Hand #1003", "line 72: the line `PokerStars Hand #...` should"),
        ("Bo: folds\n", "", "line 80: the hand stops here, but it is Bo's turn"),
    ];
    for (right, wrong, message) in broken {
        let fault = fault(POKERSTARS, right, wrong);
        assert!(fault.starts_with(message), "{fault}");
    }
    let broken = [
        ("min_bet = 20", "min_bet = twenty", "line 6: this is not TOML"),
        ("p2 f", "p5 f", "line 15: `p5` is none of the players p1 to p4"),
        ("8h8d", "8h8x", "line 18: `8x` is no card"),
        ("650, 1200", "0, 1850", "line 25: by the rules Cy finishes with 650, and not 0"),
        ("'FT'", "'PO'", "line 32: only the variants"),
        ("big_bet = 2\n", "", "line 31: this hand has no `big_bet`"),
        ("[20, 20]", "[20, 0]", "line 31: each stack and the big blind must be"),
    ];
    for (right, wrong, message) in broken {
        let fault = fault(PHH, right, wrong);
        assert!(fault.starts_with(message), "{fault}");
    }
}

#[test]
fn no_cut_or_missing_line_panics_or_changes_the_winnings() {
    for sample in [POKERSTARS, PHH] {
        let (lines, whole) =
            (Vec::from_iter(sample.lines()), Vec::from_iter(hands(sample).iter().map(won)));
        let mut refused = 0;
        for at in 0..lines.len() {
            for rest in [&lines[at + 1..], &[]] {
                for hand in game("").import(&[&lines[..at], rest].concat().join("\n")) {
                    refused += usize::from(hand.is_err());
                    assert!(
                        hand.as_ref().is_err() || whole.contains(&won(&hand.unwrap())),
                        "{}",
                        lines[at]
                    );
                }
            }
        }
        assert!(refused > lines.len() / 2);
    }
}

#[test]
fn an_imported_hand_is_exported_as_it_was_known() {
    for hand in [hands(POKERSTARS), hands(PHH)].concat() {
        let text = replayed(&hand).0.export(&hand).unwrap();
        let [again] = &hands(&text)[..] else { panic!("{text}") };
        assert_eq!((&again.history, &again.players), (&hand.history, &hand.players), "{text}");
        assert_eq!((won(again), &again.unopened), (won(&hand), &hand.unopened), "{text}");
        assert_eq!(text.matches("????").count(), hand.unopened.len(), "{text}");
    }
}

#[test]
fn the_exported_hands_of_a_game_add_up_to_its_result() {
    let mut rng = Seed(1).rng();
    for options in
        ["seats: 2, blinds: (2, 2)", "limit: true, ante: 1", "stacks: [3, 50, 1, 9, 200]"]
    {
        for _ in 0..20 {
            let (game, mut whole) = (game(options), Transcript::default());
            whole.history = random_history(&*game, usize::MAX, &mut rng);
            whole.players = (0..game.seats()).map(|seat| Player::named(seat.to_string())).collect();
            let mut sums = vec![0; game.seats()];
            for hand in hands(&game.export(&whole).unwrap()) {
                for (player, chips) in hand.players.iter().zip(won(&hand)) {
                    sums[player.name.parse::<usize>().unwrap()] += chips;
                }
            }
            whole.options =
                game.spec().options().map(|(n, value)| (n.into(), value.into())).collect();
            assert_eq!(sums, won(&whole));
        }
    }
}
