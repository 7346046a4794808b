//! The paper's 17 features, on games worked out move by move.

use bluffkit_core::FeatureExtractor;
use bluffkit_core::parts::ProfilerPart;
use bluffkit_core::profiling::{Change, Episode, Evidence, Label, LabelSet, Reader, Reading};
use bluffkit_core::{Profiler, WireError};

use super::*;

/// An extractor is had through a method, which needs some profiler.
struct Blind;

impl Profiler for Blind {
    fn learn(&mut self, _: &Episode) {}
    fn reader(&mut self) -> Box<dyn Reader> {
        Box::new(Reading::uniform)
    }
    fn save(&self) -> Vec<u8> {
        Vec::new()
    }
    fn load(&mut self, _: &[u8]) -> Result<(), WireError> {
        Ok(())
    }
}

pub(super) fn extractor(name: &str, subject: Seat) -> Box<dyn FeatureExtractor> {
    let mut registry = Registry::with(&[bluffkit_ghosts::register]).unwrap();
    registry.add_profiler(ProfilerPart::new("blind", "", |_, _| Ok(Box::new(Blind) as _))).unwrap();
    let method =
        registry.method(&game("ghosts"), &name.parse().unwrap(), &"blind".parse().unwrap());
    method.unwrap().extractor(subject.next(2), subject).unwrap()
}

pub(super) fn evidence(name: &str, moves: &str, subject: Seat) -> (Evidence, Vec<Change>) {
    let mut extractor = extractor(name, subject);
    let mut referee = played(&game("ghosts"), &format!("{GOOD_IN_FRONT} {moves}"));
    let changes =
        referee.news(subject.next(2)).iter().map(|p| extractor.observe(p).unwrap()).collect();
    (extractor.evidence().clone(), changes)
}

/// Features 9 to 17 of each ghost that has any: first, second, backward, forward, sideways,
/// captured, fled, stayed, threatened.
fn behaviour(moves: &str, subject: Seat) -> Vec<(char, [u8; 9])> {
    let rows = evidence("paper17", moves, subject).0.rows;
    let row =
        |(name, ghost)| (name, std::array::from_fn(|feature| rows[[ghost, 8 + feature]] as u8));
    ('A'..='H').zip(0..).map(row).filter(|(_, row)| *row != [0; 9]).collect()
}

#[test]
fn features_1_to_8_are_the_starting_square_from_the_owners_side() {
    let schema = extractor("paper17", SOUTH).schema();
    assert_eq!(schema.features.len(), 17);
    let homes = [
        ["b2", "c2", "d2", "e2", "b1", "c1", "d1", "e1"],
        ["e5", "d5", "c5", "b5", "e6", "d6", "c6", "b6"],
    ];
    for subject in [SOUTH, NORTH] {
        let rows = evidence("paper17", "", subject).0.rows;
        assert!(
            rows.indexed_iter()
                .all(|((ghost, feature), &value)| value == f32::from(ghost == feature))
        );
        let scene = view_after("", subject).scene(&[]).into_scene().unwrap();
        for (ghost, home) in (0..).zip(homes[subject.index()]) {
            let place = scene.places.iter().position(|place| place.name == home).unwrap() as u16;
            let token =
                scene.tokens.iter().find(|t| t.spot == bluffkit_core::scene::Spot::Place(place));
            assert_eq!(token.unwrap().object, Some((subject, ghost)));
        }
    }
}

#[test]
fn features_9_to_13_count_openers_and_directions_for_either_seat() {
    let moves = "b2-b3 e5-e4 b3-a3 e4-f4 e2-f2 f4-f5 a3-a2 c5-c4 c2-b2 d5-e5";
    let south = [
        ('A', [1, 0, 1, 1, 1, 0, 0, 0, 0]), // forward, sideways, back
        ('B', [0, 0, 0, 0, 1, 0, 0, 0, 0]), // the third to move
        ('D', [0, 1, 0, 0, 1, 0, 0, 0, 0]), // the second to move, on the third turn
    ];
    assert_eq!(behaviour(moves, SOUTH), south);
    let north = [
        ('A', [1, 0, 1, 1, 1, 0, 0, 0, 0]),
        ('B', [0, 0, 0, 0, 1, 0, 0, 0, 0]),
        ('C', [0, 1, 0, 1, 0, 0, 0, 0, 0]),
    ];
    assert_eq!(behaviour(moves, NORTH), north);
}

#[test]
fn features_14_to_17_count_what_a_ghost_does_next_to_an_enemy() {
    // Each row: the move, and then the mover's ghosts' captured, fled, stayed and threatened.
    let story = [
        ("c2-c3", vec![]),
        ("c5-c4", vec![('C', [0, 0, 0, 1])]), // walks up to c3
        ("e2-f2", vec![('B', [0, 0, 1, 0])]), // c3 stays
        ("d5-d4", vec![('C', [0, 0, 1, 1])]), // c4 stays; d4 is only diagonal
        ("c3-d3", vec![('B', [0, 1, 1, 1])]), // leaves c4, and arrives by d4
        ("c4-c3", vec![('B', [0, 0, 1, 0]), ('C', [0, 0, 1, 2])]), // d4 stays; c4 was not in contact
        ("d3-d4", vec![('B', [1, 1, 1, 1])]),                      // captures, which is no threat
        ("c3-c2", vec![('B', [0, 0, 1, 0]), ('C', [0, 0, 1, 3])]), // the captured B keeps its row
        (
            "d2-c2",
            vec![
                ('A', [0, 0, 1, 0]),
                ('B', [1, 1, 1, 1]),
                ('C', [1, 0, 0, 0]),
                ('F', [0, 0, 1, 0]),
            ],
        ),
    ];
    let mut moves = String::new();
    for (ply, (step, expected)) in story.into_iter().enumerate() {
        moves += &format!(" {step}");
        let rows = behaviour(&moves, Seat(ply as u8 % 2)).into_iter();
        let contact = rows.map(|(ghost, row)| (ghost, <[u8; 4]>::try_from(&row[5..]).unwrap()));
        assert_eq!(
            contact.filter(|(_, row)| *row != [0; 4]).collect::<Vec<_>>(),
            expected,
            "after {step}"
        );
    }
}

#[test]
fn a_capture_or_an_escape_settles_a_label_and_takes_the_ghost_out_of_play() {
    let (seen, changes) = evidence("paper17", "c2-c3 c5-c4 c3-c4", NORTH);
    assert_eq!(
        changes,
        [Change::None, Change::Revised, Change::None, Change::Moved, Change::Revised]
    );
    assert_eq!(seen.in_play().collect::<Vec<_>>(), [0, 1, 3, 4, 5, 6, 7]);
    assert_eq!((seen.possible[2], seen.possible[3]), (LabelSet::only(Label(0)), LabelSet::all(2)));

    let escape = format!("{TO_THE_CORNER} a6-out");
    assert_eq!(behaviour(&escape, SOUTH), [('A', [1, 0, 0, 5, 1, 0, 2, 0, 2])]);
    assert!(!evidence("paper17", &escape, SOUTH).0.live[0]);
}

#[test]
fn extended_adds_to_the_papers_rows_and_notices_a_declined_escape() {
    let moves = format!("{TO_THE_CORNER} c2-c3");
    let (seen, schema) =
        (evidence("extended", &moves, SOUTH).0, extractor("extended", SOUTH).schema());
    let paper = evidence("paper17", &moves, SOUTH).0.rows;
    assert!(paper.indexed_iter().all(|(at, &value)| seen.rows[at] == value));
    let column = |name: &str| {
        seen.rows.column(schema.features.iter().position(|f| f.name == name).unwrap()).to_vec()
    };
    assert_eq!(column("declined_escapes"), [1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]);
    assert_eq!(column("exit_distance")[..3], [0.0, 5.0, 6.0]);

    let decision = seen.decision.unwrap();
    let only_if_good = decision.terms.iter().filter(|t| t.needs == LabelSet::only(Label(0)));
    assert_eq!(only_if_good.map(|term| term.object).collect::<Vec<_>>(), [0]);
    let taken = usize::from(decision.taken);
    let feature = |name: &str| {
        decision.rows[[taken, schema.decision_features.iter().position(|f| f == name).unwrap()]]
    };
    assert_eq!(decision.terms[taken].object, 1);
    assert_eq!(
        ["advance", "capture", "square_c2", "square_c3"].map(feature),
        [1.0, 0.0, -1.0, 1.0]
    );
}

#[test]
fn the_options_of_a_decision_do_not_depend_on_which_was_taken_or_what_it_showed() {
    let after = |step: &str| {
        evidence("extended", &format!("c2-c3 c5-c4 {step}"), SOUTH).0.decision.unwrap()
    };
    let (capture, quiet) = (after("c3-c4"), after("e2-f2"));
    assert_ne!(capture.taken, quiet.taken);
    assert_eq!((capture.terms, capture.rows), (quiet.terms, quiet.rows));
}
