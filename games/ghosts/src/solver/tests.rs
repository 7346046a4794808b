//! The solver against a plain search that tries every colouring.

use bluffkit_core::{Rng, Seat, Seed};

use super::*;
use crate::Square;
use crate::board::exits;

/// The attacker's and the defender's ghosts, each as all and good.
type Sides = [[u64; 2]; 2];

fn steps(all: u64) -> impl Iterator<Item = Step> {
    squares(all).flat_map(move |from| {
        squares(neighbours(from.bit()) & !all).map(move |to| Step { from, to })
    })
}

/// Whether the attacker wins in all of `worlds`, which it cannot tell apart, with `by` to move.
fn wins(worlds: &[Sides], by: usize, plies: u8) -> bool {
    if worlds.is_empty() || plies == 0 {
        return worlds.is_empty();
    } else if worlds.iter().any(|sides| sides[by][1] & exits(Seat(by as u8)) != 0) {
        return by == 0;
    }
    let leads_to_a_win = |Step { from, to }| {
        // By what the capture, if any, showed.
        let mut open = [Vec::new(), Vec::new()];
        for &(mut sides) in worlds {
            let shown = usize::from(by == 0 && sides[1][1] & to.bit() != 0);
            sides[by] =
                sides[by].map(|b| if b & from.bit() != 0 { b ^ from.bit() ^ to.bit() } else { b });
            sides[1 - by] = sides[1 - by].map(|board| board & !to.bit());
            match sides[1 - by] {
                [all, good] if good != 0 && good != all => open[shown].push(sides),
                [_, good] if (good == 0) != (by == 0) => return false,
                _ => {}
            }
        }
        open.iter().all(|worlds| wins(worlds, 1 - by, plies - 1))
    };
    let mut steps = steps(worlds[0][by][0]);
    if by == 0 { steps.any(leads_to_a_win) } else { steps.all(leads_to_a_win) }
}

/// A small position, and every colouring of it.
fn any_position(rng: &mut Rng) -> (Position, Vec<Sides>) {
    let mut free: Vec<u64> = (12..36).map(|at| Square::try_from(at).unwrap().bit()).collect();
    rng.shuffle(&mut free);
    let counts = [(); 4].map(|()| 1 + rng.below(2));
    let [good, bad, theirs, their_bad] = counts.map(|n| free.drain(..n).sum::<u64>());
    let seen = rng.bits() & rng.bits();
    let (enemy, known) = (theirs | their_bad, [theirs & seen, their_bad & seen]);
    let subsets = squares(enemy)
        .fold(vec![0], |all, at| all.iter().flat_map(|&s| [s, s | at.bit()]).collect());
    let fits =
        |subset: &u64| subset.count_ones() == theirs.count_ones() && subset & seen == known[0];
    let worlds =
        subsets.into_iter().filter(fits).map(|subset| [[good | bad, good], [enemy, subset]]);
    (Position { good, bad, enemy, known, enemy_good: counts[2] as u8 }, worlds.collect())
}

#[test]
fn it_finds_the_shortest_win_under_every_colouring_however_often_it_is_stopped() {
    let (rng, mut found) = (&mut Seed(1).rng(), [0; 4]);
    for _ in 0..600 {
        let (position, worlds) = any_position(rng);
        let expected = (1..=3).find(|moves| wins(&worlds, 0, 2 * moves - 1));
        let mut solver = Solver::new(1 << 18);
        let answer =
            std::iter::repeat_with(|| solver.shortest(&position, 3, 8)).find_map(Result::ok);
        assert_eq!(answer, Some(expected), "{position:?}");
        found[usize::from(expected.unwrap_or(0))] += 1;

        let Some(moves) = expected else { continue };
        match solver.first_step(&position, moves).map(|step| position.attacked(step)) {
            Some(After::Position(next)) => {
                solver.work = u64::MAX;
                assert_eq!(solver.defends(&next, moves - 1), Ok(false), "{position:?}");
            }
            Some(after) => assert!(matches!(after, After::Won)),
            None => assert_ne!(position.good & exits(Seat(0)), 0),
        }
    }
    assert!(found.iter().all(|&count| count > 20), "{found:?}");
}
