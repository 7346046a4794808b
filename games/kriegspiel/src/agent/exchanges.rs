//! Weighing tries against an army, one sampled board at a time.
//!
//! A refusal costs nothing, so a try is worth what it gains *if it stands*. A slide that is
//! refused can be tried again one square shorter until it captures what was in the way, so a long
//! try is worth that capture too.

use bluffkit_core::Rng;
use bluffkit_core::playing::Progress;

use super::heuristic::{WORTH, lead};
use crate::belief_map::{BeliefMap, Sampler};
use crate::chess::{Board, Move, Role, Square, squares};
use crate::prompt::Prompt;
use crate::umpire::Umpire;
use crate::{Kriegspiel, View};

/// More boards than this would change nothing.
const ENOUGH: u64 = 8000;
const MATE: f32 = 25.0;
/// The weight of a board for each way in which it contradicts the umpire.
const MISFIT: f32 = 0.05;

pub(super) struct Exchanges {
    ours: Board,
    prompt: Prompt,
    sampler: Sampler,
    /// What ending the game without mate is worth: by stalemate, and otherwise.
    stalemate: f32,
    draw: f32,
    tallies: Vec<Tally>,
    boards: u64,
    fitting: u64,
    weight: f32,
}

/// Sums over the boards, by their weights.
struct Tally {
    play: Move,
    /// Of the boards on which the try, or a shorter one, stands.
    weight: f32,
    gain: f32,
    captures: f32,
    mates: f32,
}

impl Exchanges {
    pub(super) fn new(
        game: &Kriegspiel,
        view: &View,
        belief_map: &BeliefMap,
        tries: &[Move],
    ) -> Exchanges {
        let draw = (-1.5 * lead(view)).clamp(-MATE, MATE / 4.0);
        let tally = |&play| Tally { play, weight: 0.0, gain: 0.0, captures: 0.0, mates: 0.0 };
        Exchanges {
            ours: view.board,
            prompt: view.prompt.clone(),
            sampler: Sampler::new(belief_map, view.enemy_may_have_leapt(game)),
            stalemate: if game.umpire == Umpire::Rand { MATE } else { draw },
            draw,
            tallies: tries.iter().map(tally).collect(),
            boards: 0,
            fitting: 0,
            weight: 0.0,
        }
    }

    /// A node is a board.
    pub(super) fn think(&mut self, nodes: u64, rng: &mut Rng) -> Progress {
        for _ in 0..nodes.min(ENOUGH - self.boards) {
            let (board, faults) = self.sampler.draw(&self.ours, &self.prompt, rng);
            (self.boards, self.fitting) = (self.boards + 1, self.fitting + u64::from(faults == 0));
            let enemy = !board.turn;
            if board.men(enemy, Role::King) != 0 && board.checkers(enemy) == 0 {
                self.weigh(&board, (0..faults.min(8)).fold(1.0, |weight, _| weight * MISFIT));
            }
        }
        if self.boards < ENOUGH { Progress::More } else { Progress::Done }
    }

    pub(super) fn is_blind(&self) -> bool {
        self.boards > 0 && self.fitting == 0
    }

    /// A try's gain, and the support for that.
    pub(super) fn result(&self, index: usize) -> (f32, f64) {
        let Tally { weight, gain, .. } = self.tallies[index];
        let one_board = self.weight / self.boards.max(1) as f32;
        (gain / (weight + 1.9 * one_board).max(f32::MIN_POSITIVE), self.boards.max(1) as f64)
    }

    pub(super) fn explain(&self, index: usize) -> Option<String> {
        let Tally { weight, captures, mates, .. } = self.tallies[index];
        let percent = |part: f32, whole: f32| (100.0 * part / whole).round() as u32;
        let stands =
            format!("It stands on {}% of the boards that fit", percent(weight, self.weight));
        Some(match (percent(mates, weight), percent(captures, weight)) {
            _ if weight == 0.0 => return None,
            (mates @ 5.., _) => format!("{stands}, and mates on {mates}% of those."),
            (_, captures @ 10..) => {
                format!("{stands}, and leads to a capture on {captures}% of those.")
            }
            _ => format!("{stands}, and risks little."),
        })
    }

    fn weigh(&mut self, board: &Board, weight: f32) {
        let mut passed = *board;
        passed.turn = !board.turn;
        let danger = danger(&passed, 0, 0.0);
        self.weight += weight;
        for index in 0..self.tallies.len() {
            let Some(play) = standing(board, self.tallies[index].play) else { continue };
            let (gain, is_mate) = self.gain(board, play);
            let weight = if play == self.tallies[index].play { weight } else { 0.55 * weight };
            let tally = &mut self.tallies[index];
            tally.weight += weight;
            tally.gain += weight * (gain + danger);
            tally.captures += weight * f32::from(board.victim(play) != 0);
            tally.mates += weight * f32::from(is_mate);
        }
    }

    /// What a legal move wins, less what the enemy may then take; and whether it mates.
    fn gain(&self, board: &Board, play: Move) -> (f32, bool) {
        let mut after = *board;
        let taken = after.play(play);
        let is_check = after.checkers(after.turn) != 0;
        if (is_check || after.side(after.turn).count_ones() <= 6) && !after.can_move() {
            return (if is_check { MATE } else { self.stalemate }, is_check);
        }
        if taken.is_some() && after.is_dead() {
            return (self.draw, false);
        }
        let promoted = play.promotion().map_or(0.0, |role| 0.75 * (WORTH[role as usize] - 1.0));
        // The umpire names the square of a capture.
        let attention = if taken.is_some() { 1.25 } else { 0.0 };
        let won = taken.map_or(0.0, |(square, role)| prize(&after, role, square));
        (
            won + 0.08 * f32::from(is_check) + promoted
                - danger(&after, play.to().bit(), attention),
            false,
        )
    }
}

/// What the side to move can be expected to win, if it attends so much to some squares.
fn danger(board: &Board, noticed: u64, attention: f32) -> f32 {
    let (enemy, occupied) = (board.turn, board.occupied());
    let mut exposed = board.side(!enemy) & !board.role(Role::King);
    let (mut guarded, mut danger) = (None, 0.0);
    for attacker in [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen, Role::King] {
        let hits = board.attacked_by(enemy, attacker, occupied) & exposed;
        exposed &= !hits;
        for square in squares(hits) {
            let victim = board.role_at(square).unwrap_or(Role::Pawn) as usize;
            let is_guarded =
                square.is_in(*guarded.get_or_insert_with(|| board.attacked(!enemy, occupied)));
            let loss = match is_guarded {
                true if attacker == Role::King => 0.0,
                true if square.is_in(noticed) => {
                    (WORTH[victim] - 0.55 * WORTH[attacker as usize]).max(0.0)
                }
                true => (WORTH[victim] - WORTH[attacker as usize]).max(0.0),
                false => WORTH[victim],
            };
            // The enemy has many turns in which to find a man, and is told of a pawn's chance.
            let prompted = if attacker == Role::Pawn { 1.8 } else { 0.9 };
            let drawn = if square.is_in(noticed) { attention } else { 0.0 };
            danger += loss * f32::max(prompted, drawn);
        }
    }
    danger
}

/// The try if it is legal, or else the capture of what blocks its slide, if that is.
fn standing(board: &Board, play: Move) -> Option<Move> {
    let (from, blockers) = (play.from(), play.path() & board.occupied());
    let play = match board.role_at(from) {
        Some(role) if role.slides() && blockers != 0 => {
            let nearest =
                if play.to() > from { blockers.trailing_zeros() } else { blockers.ilog2() };
            Move::new(from, Square::new(nearest as usize))
        }
        _ => play,
    };
    board.allows(play).then_some(play)
}

/// What taking a man of the side to move is worth. Its last men stand in the way of mate.
fn prize(after: &Board, role: Role, square: Square) -> f32 {
    let advance =
        if role == Role::Pawn { square.seen_by(after.turn).rank().saturating_sub(3) } else { 0 };
    WORTH[role as usize]
        + 0.8 * f32::from(advance)
        + 1.7 / after.side(after.turn).count_ones() as f32
}
