//! What a try is worth whatever the enemy's position, in pawns.
//!
//! The weights here and in `exchanges` are rounded from a stochastic search (SPSA) in self-play.

use bluffkit_core::Rng;

use crate::chess::{Board, Move, Role, Square, attacks, squares};
use crate::{Kriegspiel, View};

/// Each role's worth.
pub(super) const WORTH: [f32; 6] = [0.0, 1.0, 2.8, 3.0, 4.5, 8.5];
/// What a pawn is worth more on each rank. On the third it guards, and is not yet in reach.
const ADVANCES: [f32; 8] = [0.0, 0.0, 0.22, 0.06, 0.12, 0.39, 1.0, 1.0];

/// The places that its own men have stood in since they last made progress.
#[derive(Default)]
pub(super) struct Heuristic(Vec<u64>);

impl Heuristic {
    /// Remembers the view after a move of its own.
    pub(super) fn note(&mut self, view: &View) {
        if view.quiet == 0 {
            self.0.clear();
        }
        self.0.push(view.board.key());
    }

    pub(super) fn of(
        &self,
        game: &Kriegspiel,
        view: &View,
        play: Move,
        is_hunt: bool,
        rng: &mut Rng,
    ) -> f32 {
        let (before, mut after) = (&view.board, view.board);
        after.play(play);
        let key = after.key();
        let repeats = self.0.iter().filter(|&&old| old == key).count() as f32;
        let is_pawn = play.from().is_in(before.role(Role::Pawn));
        let lateness = game.quiet_moves.map_or(0.0, |most| view.quiet as f32 / (2 * most) as f32);
        let urgency =
            if is_pawn && lead(view) > 0.0 { 4.0 * (lateness - 0.5).max(0.0) } else { 0.0 };
        if is_hunt {
            return urgency - 0.3 * repeats + 0.02 * rng.unit() as f32;
        }
        // From 0 against a whole army to nearly 1 against a king.
        let thinness = 1.0 - f32::from(view.enemy_men()) / 16.0;
        let progress = match before.role_at(play.from()) {
            Some(Role::Pawn) => {
                let [from, to] = [play.from(), play.to()]
                    .map(|at| ADVANCES[usize::from(at.seen_by(view.side).rank())]);
                (to - from) * (1.0 + 0.7 * thinness)
            }
            Some(Role::King) if before.rook_move(play).is_some() => 0.07,
            Some(Role::King) => -0.14 * (1.0 - thinness),
            Some(Role::Knight | Role::Bishop) if play.from().is_in(view.side.rank(0)) => {
                0.16 * (1.0 - thinness)
            }
            Some(Role::Queen) => -0.15 * (1.0 - thinness),
            _ => 0.0,
        };
        let posture = posture(&after, view) - posture(before, view);
        urgency + progress + posture - 0.05 * repeats + 0.02 * rng.unit() as f32
    }
}

/// Men that guard each other are safe from what cannot be seen, and men with scope find the enemy.
fn posture(board: &Board, view: &View) -> f32 {
    let (ours, covered) = (board.side(view.side), board.attacked(view.side, board.occupied()));
    let guarded = (ours & covered & !board.role(Role::King)).count_ones();
    let around = attacks::kings(board.men(view.side, Role::King));
    let shelter = (around & ours).count_ones() * u32::from(view.enemy_men());
    let chained = (board.attacked_by(view.side, Role::Pawn, ours) & ours).count_ones();
    0.027 * shelter as f32
        + 0.065 * chained as f32
        + 0.125 * guarded as f32
        + 0.007 * (covered & !ours).count_ones() as f32
}

/// How far ahead it expects to be.
pub(super) fn lead(view: &View) -> f32 {
    let surplus = |role: Role| {
        let seen = |side| squares(view.board.men(side, role)).count() as f32;
        let hidden: f32 = Square::all().map(|square| view.belief_map.of(role, square)).sum();
        WORTH[role as usize] * (seen(view.side) - seen(!view.side) - hidden)
    };
    Role::ALL.into_iter().map(surplus).sum()
}
