//! Personas that search a few plies in a few guessed worlds.

use bluffkit_core::game::Guess;
use bluffkit_core::{Game, Rng, Seat};

use crate::board::{exits, squares};
use crate::moves::{Move, Side, Step};
use crate::{Ghosts, State, View};

const WORLDS: usize = 4;
const WIN: i32 = 1500;

/// What a persona values, in hundredths of a ghost or so.
pub(crate) struct Lookahead {
    depth: u8,
    own_good: i32,
    own_bad: i32,
    enemy_good: i32,
    enemy_bad: i32,
    /// For each step that its good ghosts are from an exit.
    good_to_exit: i32,
    /// For each step that its bad ghosts are from an enemy.
    bad_to_enemy: i32,
    /// For each step between an enemy and the enemy's exit.
    enemy_to_exit: i32,
    /// Moves this close in value are all the same to it.
    whim: usize,
}

/// A value from half to one and a half times `typical`.
fn about(typical: i32, style: &mut Rng) -> i32 {
    (f64::from(typical) * (0.5 + style.unit())).round() as i32
}

impl Lookahead {
    pub(crate) fn cautious(depth: u8, style: &mut Rng) -> Lookahead {
        let [
            own_good,
            own_bad,
            enemy_good,
            enemy_bad,
            good_to_exit,
            bad_to_enemy,
            enemy_to_exit,
            whim,
        ] = [300, 10, 80, -40, -3, -2, 6, 8].map(|typical| about(typical, style));
        let whim = whim as usize;
        Lookahead {
            depth,
            own_good,
            own_bad,
            enemy_good,
            enemy_bad,
            good_to_exit,
            bad_to_enemy,
            enemy_to_exit,
            whim,
        }
    }

    pub(crate) fn aggressive(depth: u8, style: &mut Rng) -> Lookahead {
        let [own_good, own_bad, enemy_good, enemy_bad, good_to_exit, bad_to_enemy] =
            [90, 20, 220, 50, -5, -9].map(|typical| about(typical, style));
        let rest = Lookahead::cautious(depth, style);
        Lookahead { own_good, own_bad, enemy_good, enemy_bad, good_to_exit, bad_to_enemy, ..rest }
    }

    pub(crate) fn choose(&self, game: &Ghosts, view: &View, rng: &mut Rng) -> Option<Step> {
        let worlds: Vec<State> =
            (0..WORLDS).filter_map(|_| game.sample(view, &Guess::default(), rng)).collect();
        let worth = |&step: &Step| {
            let each = worlds
                .iter()
                .map(|&world| self.after(game, world, step.into(), view.seat, self.depth));
            each.sum::<i32>() + rng.below(WORLDS * self.whim + 1) as i32
        };
        view.steps().into_iter().max_by_key(worth)
    }

    /// The minimax value, to `seat`, of a move.
    fn after(&self, game: &Ghosts, mut state: State, play: Move, seat: Seat, depth: u8) -> i32 {
        let mover = state.next_seat();
        game.apply(&mut state, mover.into(), play.into(), &mut |_, _| {});
        let (ours, enemy) =
            if mover == seat { (state.waiter, state.mover) } else { (state.mover, state.waiter) };
        if let Some(outcome) = state.outcome {
            return outcome.winner().map_or(0, |winner| if winner == seat { WIN } else { -WIN });
        }
        if depth <= 1 {
            return self.value(ours, enemy, seat);
        }
        let replies = state
            .mover
            .moves(state.next_seat())
            .map(|reply| self.after(game, state, reply, seat, depth - 1));
        if mover == seat { replies.min() } else { replies.max() }.unwrap_or(0)
    }

    fn value(&self, ours: Side, enemy: Side, seat: Seat) -> i32 {
        let count = |board: u64| board.count_ones() as i32;
        let steps = |board, goal| squares(board).map(move |at| i32::from(at.distance_to(goal)));
        let (own_bad, enemy_bad) = (ours.all & !ours.good, enemy.all & !enemy.good);
        let threat = steps(enemy.all, exits(seat.next(2))).min().unwrap_or(0);
        self.own_good * (count(ours.good) - 4)
            + self.own_bad * (count(own_bad) - 4)
            + self.enemy_good * (4 - count(enemy.good))
            + self.enemy_bad * (4 - count(enemy_bad))
            + self.good_to_exit * steps(ours.good, exits(seat)).sum::<i32>()
            + self.bad_to_enemy * steps(own_bad, enemy.all).sum::<i32>()
            + self.enemy_to_exit * threat
    }
}
