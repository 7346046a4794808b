//! Where the hidden enemy men may be: a probability for each kind of man on each square.
//!
//! A probability is exactly 0 only where the announcements rule the man out, so the truth always
//! has some. The rest is an estimate, which takes squares to be independent, apart from the
//! numbers of men, and takes the enemy to move nearly at random.

mod clues;
mod drift;
mod sampler;
#[cfg(test)]
mod tests;

pub(crate) use sampler::Sampler;

use crate::Kriegspiel;
use crate::chess::{Board, Move, Role, Roles, Side, Square, squares};
use crate::state::hiding_places;
use crate::umpire::CapturedKind;

/// The row for no hidden man.
const VACANT: usize = 6;
/// The least probability of what is possible.
const FLOOR: f32 = 1e-6;
/// The least that an estimate may multiply a probability by.
const SOFT: f32 = 1e-3;

/// What one side believes about the other's hidden men.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BeliefMap {
    /// Whose men they are.
    pub(crate) owner: Side,
    hidden: Roles,
    /// A row for each role, and then [`VACANT`]. A square's entries sum to 1.
    odds: [[f32; 64]; 7],
    /// How many of each role are expected.
    counts: [f32; 6],
    /// How many hidden men there are.
    pub(crate) men: u8,
    /// The least and the most of them that can be pawns, since promotions may be silent.
    pub(crate) pawns: [u8; 2],
    /// The square that one of our pawns has just passed over.
    passant: u64,
}

impl BeliefMap {
    /// The belief map at the start, which both sides know.
    pub(crate) fn new(game: &Kriegspiel, owner: Side) -> BeliefMap {
        let start = &game.start.0;
        let mut belief_map = BeliefMap {
            owner,
            hidden: game.hidden,
            odds: [[0.0; 64]; 7],
            counts: [0.0; 6],
            men: 0,
            pawns: [0; 2],
            passant: if start.turn == owner { start.passant } else { 0 },
        };
        belief_map.odds[VACANT] = [1.0; 64];
        for role in game.hidden.iter() {
            squares(start.men(owner, role)).for_each(|square| belief_map.add(square, &[role]));
        }
        if start.side(owner) == 0 {
            squares(hiding_places(start)).for_each(|at| belief_map.odds[0][at.index()] = FLOOR);
            belief_map.men = 1;
        }
        belief_map.balance();
        belief_map
    }

    /// The probability of a hidden man of this role.
    pub(crate) fn of(&self, role: Role, square: Square) -> f32 {
        self.odds[role as usize][square.index()]
    }

    /// The probability of no hidden man.
    pub(crate) fn vacancy(&self, square: Square) -> f32 {
        self.odds[VACANT][square.index()]
    }

    /// Where a hidden man of this role can be.
    pub(crate) fn places(&self, role: Role) -> u64 {
        support(&self.odds[role as usize])
    }

    /// Where a hidden man must be.
    pub(crate) fn certain(&self) -> u64 {
        !support(&self.odds[VACANT])
    }

    /// The belief map if each entry were so many times as likely. `None` stands for no man.
    pub(crate) fn tilted(&self, factor: impl Fn(Square, Option<Role>) -> f32) -> BeliefMap {
        let mut tilted = self.clone();
        for square in Square::all() {
            tilted.weigh(square, |role| factor(square, role).clamp(SOFT, 1.0 / SOFT));
        }
        tilted.balance();
        tilted
    }

    /// Notes our own move, and the hidden man that it captured.
    pub(crate) fn moved(
        &mut self,
        before: &Board,
        play: Move,
        capture: Option<(Square, CapturedKind)>,
    ) {
        let is_pawn = play.from().is_in(before.role(Role::Pawn));
        if let Some((square, captured_kind)) =
            capture.filter(|(at, _)| !at.is_in(before.occupied()))
        {
            let captured_kind =
                if square == play.to() { captured_kind } else { CapturedKind::Pawn };
            self.remove(square, |role| captured_kind.may_be(role));
        }
        let passed = before.rook_move(play).unwrap_or(play).path();
        self.vacate(passed | play.to().bit());
        self.passant = if is_pawn { passed } else { 0 };
        self.balance();
    }

    /// Where any hidden man but the king can be.
    fn screens(&self) -> u64 {
        self.odds[1..VACANT].iter().fold(0, |set, row| set | support(row))
    }

    /// The probability that no hidden man is on any of these squares.
    fn clearance(&self, set: u64) -> f32 {
        squares(set).map(|square| self.vacancy(square)).product()
    }

    /// Multiplies a square's entries by their likelihoods.
    fn weigh(&mut self, square: Square, likelihood: impl Fn(Option<Role>) -> f32) {
        let contents = Role::ALL.map(Some).into_iter().chain([None]);
        for (row, content) in self.odds.iter_mut().zip(contents) {
            row[square.index()] *= likelihood(content);
        }
        self.normalise(square);
    }

    fn normalise(&mut self, square: Square) {
        let sum: f32 = self.odds.iter().map(|row| row[square.index()]).sum();
        if sum == 0.0 {
            self.odds[VACANT][square.index()] = 1.0;
        }
        for entry in self.odds.iter_mut().map(|row| &mut row[square.index()]) {
            *entry = if *entry > 0.0 {
                (*entry / sum.max(FLOOR * FLOOR)).clamp(FLOOR, 1.0)
            } else {
                0.0
            };
        }
    }

    fn vacate(&mut self, set: u64) {
        for square in squares(set) {
            self.odds.iter_mut().for_each(|row| row[square.index()] = 0.0);
            self.odds[VACANT][square.index()] = 1.0;
        }
    }

    /// Puts a new hidden man, of one of these roles, on a square.
    fn add(&mut self, square: Square, roles: &[Role]) {
        self.vacate(square.bit());
        self.odds[VACANT][square.index()] = 0.0;
        for &role in roles {
            self.odds[role as usize][square.index()] = 1.0 / roles.len() as f32;
            self.counts[role as usize] += 1.0 / roles.len() as f32;
        }
        self.men = self.men.saturating_add(1);
        self.pawns = self.pawns.map(|pawns| pawns + u8::from(roles == [Role::Pawn]));
    }

    /// Takes the hidden man off a square.
    fn remove(&mut self, square: Square, may_be: impl Fn(Role) -> bool) {
        self.weigh(square, |content| f32::from(content.is_some_and(&may_be)));
        let shares = Role::ALL.map(|role| self.of(role, square));
        self.counts.iter_mut().zip(shares).for_each(|(count, share)| *count -= share);
        let was_piece = Role::PIECES.iter().any(|&role| shares[role as usize] > 0.0);
        self.men = self.men.saturating_sub(1);
        self.pawns[0] = self.pawns[0].saturating_sub((shares[Role::Pawn as usize] > 0.0).into());
        self.pawns[1] = self.pawns[1].saturating_sub((!was_piece).into());
        self.vacate(square.bit());
    }

    /// Makes the expected numbers of men fit the known ones.
    fn count(&mut self) {
        let is_king_hidden = self.hidden.has(Role::King);
        let others = self.men.saturating_sub(is_king_hidden.into());
        let can_be = self.odds.each_ref().map(|row| row.iter().any(|&entry| entry > 0.0));
        let most = if can_be[Role::Pawn as usize] { self.pawns[1].min(others) } else { 0 };
        let has_pieces = Role::PIECES.iter().any(|&role| can_be[role as usize]);
        self.pawns = [if has_pieces { self.pawns[0].min(most) } else { most }, most];
        let [king, pawns, pieces @ ..] = &mut self.counts;
        let [least, most] = self.pawns.map(f32::from);
        let margin = (most - least).min(SOFT);
        (*king, *pawns) = (is_king_hidden.into(), pawns.min(most - margin).max(least + margin));
        for (count, &can_be) in pieces.iter_mut().zip(&can_be[2..]) {
            *count = if can_be { count.max(0.02) } else { 0.0 };
        }
        let scale = (f32::from(others) - *pawns) / pieces.iter().sum::<f32>().max(FLOOR);
        pieces.iter_mut().for_each(|count| *count *= scale);
    }

    /// Scales rows and squares in turn until both have nearly their sums.
    fn balance(&mut self) {
        const ROUNDS: usize = 6;
        self.count();
        for _ in 0..ROUNDS {
            let vacant = 64.0 - f32::from(self.men.min(16));
            for (row, count) in self.odds.iter_mut().zip(self.counts.into_iter().chain([vacant])) {
                let scale = count / row.iter().sum::<f32>().max(FLOOR * FLOOR);
                row.iter_mut().for_each(|entry| *entry *= scale);
            }
            Square::all().for_each(|square| self.normalise(square));
        }
    }
}

fn support(row: &[f32; 64]) -> u64 {
    row.iter().rfold(0, |set, &entry| set << 1 | u64::from(entry > 0.0))
}
