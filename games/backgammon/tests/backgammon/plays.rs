use std::collections::BTreeSet;

use bluffkit_core::Seed;

use crate::{after, legal, position};

fn plays(white: &[u8], black: &[u8], dice: (u8, u8)) -> Vec<String> {
    legal(&*after(&position(white, black, dice), "").1)
}

#[test]
fn both_dice_are_played_if_they_can_be_and_otherwise_the_larger() {
    // Black has White's 16 and 10, so after 8/2 no 4 could be played.
    assert_eq!(plays(&[20, 8], &[9, 9, 15, 15], (6, 4)), ["20/14 8/4"]);
    assert_eq!(plays(&[20], &[15, 15], (4, 6)), ["20/14"]);
    assert_eq!(plays(&[20], &[15, 15, 11, 11], (4, 6)), ["20/16"]);
    assert_eq!(plays(&[25, 8], &[6, 6, 4, 4], (6, 4)), ["pass"]);
}

#[test]
fn plays_are_written_as_people_write_them() {
    assert_eq!(plays(&[25], &[3], (3, 1)), ["bar/22*/21", "bar/21"]);
    assert_eq!(plays(&[8, 8], &[20, 23, 23], (3, 3)), ["8/5*(2)"]);
    assert_eq!(plays(&[5, 5, 5, 4, 1], &[1], (6, 6)), ["5/off(3) 4/off"]);
}

/// Each side's count on each of White's points, with White's bar at 25 and its tray at 0.
type Plain = ([u8; 26], [u8; 26]);

/// Every position that these dice can lead to in this order, with the dice that it took.
fn walk(
    (white, black): Plain,
    dice: &[usize],
    used: (usize, usize),
    out: &mut BTreeSet<((usize, usize), Plain)>,
) {
    out.insert((used, (white, black)));
    let (Some(&die), Some(rear)) = (dice.first(), (1..26).rfind(|&at| white[at] > 0)) else {
        return;
    };
    for from in (1..26).filter(|&at| white[at] > 0 && (rear < 25 || at == 25)) {
        let to = from.saturating_sub(die);
        if if to == 0 { rear <= 6 && (from == die || from == rear) } else { black[to] < 2 } {
            let (mut white, mut black) = (white, black);
            (white[from], black[to]) = (white[from] - 1, 0);
            white[to] += 1;
            walk((white, black), &dice[1..], (used.0 + 1, used.1 + die), out);
        }
    }
}

#[test]
fn there_is_one_play_for_each_position_that_a_plain_search_reaches() {
    let (mut rng, mut most) = (Seed(1).rng(), 0);
    for _ in 0..3000 {
        let (mut board, mut sides): (Plain, [Vec<u8>; 2]) = Default::default();
        let rear = rng.pick(&[6, 8, 12, 25, 25]).unwrap();
        for _ in 0..1 + rng.below(15) {
            let at = 1 + rng.below(rear);
            board.0[at] += 1;
            sides[0].push(at as u8);
        }
        sides[1].push(25);
        for at in Vec::from_iter((0..9).map(|_| 1 + rng.below(rear.min(24)))) {
            for _ in (0..1 + rng.below(2)).filter(|_| board.0[at] == 0).take(15 - sides[1].len()) {
                board.1[at] += 1;
                sides[1].push(25 - at as u8);
            }
        }
        let (a, b, mut found) = (1 + rng.below(6), 1 + rng.below(6), BTreeSet::new());
        let orders = if a == b { vec![vec![a; 4]] } else { vec![vec![a, b], vec![b, a]] };
        orders.iter().for_each(|dice| walk(board, dice, (0, 0), &mut found));
        let best = found.last().unwrap().0;
        let names = plays(&sides[0], &sides[1], (a as u8, b as u8));
        let expected = found.iter().filter(|play| play.0 == best).count();
        assert_eq!(names.len(), expected, "{sides:?} {a}-{b}: {names:?}");
        assert_eq!(BTreeSet::from_iter(&names).len(), expected, "{names:?}");
        most = most.max(expected);
    }
    assert!(most > 300, "{most}");
}
