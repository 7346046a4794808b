//! What checks, pawn tries and refusals say about the hidden men.

use super::{BeliefMap, SOFT};
use crate::chess::attacks::{self, Line};
use crate::chess::{Board, Move, Role, Square, squares};
use crate::prompt::Prompt;
use crate::umpire::{Check, Checks, PawnTries, Percept};

/// The probability that a man on a line with its king is pinned.
const PINNED: f32 = 0.03;

/// A square, and for each role the probability that such a man there would explain something.
type Suspect = (Square, [f32; 6]);

impl BeliefMap {
    /// Draws what follows from a percept, given our board and the turn's prompt after it.
    pub(crate) fn heed(&mut self, board: &Board, prompt: &Prompt, percept: &Percept) {
        let is_ours = board.turn != self.owner;
        match *percept {
            Percept::Rebuffed => return,
            _ if self.men == 0 => return,
            _ if self.men == 1 => self.test_last_man(board, prompt),
            Percept::Refused(play) => self.refusal(board, prompt, play),
            Percept::Asked(_) => self.pawn_tries(board, prompt),
            Percept::Began(_, said) | Percept::Moved(_, said) | Percept::Heard(said) => {
                self.checks_on_us(board, if is_ours { said.checks } else { Checks::NONE });
                self.checks_on_them(board, if is_ours { Checks::NONE } else { said.checks });
                self.pawn_tries(board, prompt);
            }
        }
        self.balance();
    }

    /// With one hidden man, each place is a whole position, and can be put to the umpire.
    fn test_last_man(&mut self, board: &Board, prompt: &Prompt) {
        for role in Role::ALL {
            for square in squares(self.places(role)) {
                let mut whole = *board;
                whole.passant |= self.passant;
                whole.put(self.owner, role, square);
                let mut leapt = whole;
                if role == Role::Pawn && board.turn != self.owner {
                    leapt.passant = (!self.owner).forward(square.bit() & self.owner.rank(3));
                }
                if prompt.misfits(&whole) > 0 && prompt.misfits(&leapt) > 0 {
                    self.odds[role as usize][square.index()] = 0.0;
                }
            }
        }
    }

    /// The hidden men that may attack a square, by how likely their way is to be clear.
    fn attackers(&self, target: Square, occupied: u64) -> Vec<Suspect> {
        let from = Role::ALL.map(|role| attacks::of(!self.owner, role, target, occupied));
        let suspect = |square: Square| {
            let clear = self.clearance(attacks::between(square, target));
            (square, from.map(|set| if square.is_in(set) { clear } else { 0.0 }))
        };
        squares(from.iter().fold(0, |all, set| all | set) & !occupied).map(suspect).collect()
    }

    /// Notes that one of these men is there, unless something else, of this probability, is the cause.
    fn blame(&mut self, suspects: &[Suspect], otherwise: f32) {
        let innocence = |&(square, reach): &Suspect| {
            1.0 - Role::ALL
                .iter()
                .map(|&role| self.of(role, square) * reach[role as usize])
                .sum::<f32>()
        };
        let innocences: Vec<f32> = suspects.iter().map(innocence).collect();
        for (index, &(square, reach)) in suspects.iter().enumerate() {
            let others = innocences[..index].iter().chain(&innocences[index + 1..]);
            let explained = (1.0 - (1.0 - otherwise) * others.product::<f32>()).max(SOFT * SOFT);
            self.weigh(square, |role| {
                explained + (1.0 - explained) * role.map_or(0.0, |role| reach[role as usize])
            });
        }
    }

    /// The probability that a line is blocked, which is 0 only if it cannot be.
    fn blockage(&self, line: u64, possible: u64) -> f32 {
        if line & possible == 0 { 0.0 } else { (1.0 - self.clearance(line)).max(SOFT) }
    }

    fn checks_on_us(&mut self, board: &Board, checks: Checks) {
        let king = board.king(!self.owner);
        let blockers = self.screens() | self.places(Role::King);
        let suspects = self.attackers(king, board.occupied());
        for &(square, reach) in suspects.iter().filter(|(at, _)| !checks.has(Check::of(king, *at)))
        {
            let blocked = self.blockage(attacks::between(square, king), blockers);
            self.weigh(square, |role| match role {
                Some(role) if reach[role as usize] > 0.0 => blocked,
                _ => 1.0,
            });
        }
        self.odds[Role::King as usize].iter_mut().zip(Square::all()).for_each(|(entry, square)| {
            *entry = if square.distance(king) > 1 { *entry } else { 0.0 };
        });
        let seen = Checks::of(king, board.checkers(!self.owner));
        for check in checks.iter().filter(|&check| !seen.has(check)) {
            let mut along = self.attackers(king, board.occupied());
            along.retain(|&(square, _)| Check::of(king, square) == check);
            self.blame(&along, 0.0);
        }
    }

    fn checks_on_them(&mut self, board: &Board, checks: Checks) {
        let screens = self.screens();
        for king in squares(self.places(Role::King)) {
            let checkers = board.attackers(!self.owner, king, board.occupied());
            let possible = Checks::of(king, checkers);
            let each = squares(checkers).map(|from| {
                let blocked = self.blockage(attacks::between(from, king), screens);
                if checks.has(Check::of(king, from)) { (1.0 - blocked).max(SOFT) } else { blocked }
            });
            let likelihood =
                each.product::<f32>() * f32::from(checks.iter().all(|c| possible.has(c)));
            let entry = &mut self.odds[Role::King as usize][king.index()];
            *entry = if likelihood > 0.0 { *entry * likelihood.max(SOFT) } else { 0.0 };
        }
    }

    fn pawn_tries(&mut self, board: &Board, prompt: &Prompt) {
        // In check, a pawn has few of its captures.
        let is_telling = prompt.checks == Checks::NONE;
        match prompt.pawn_tries {
            PawnTries::Untold => {}
            told if board.turn == self.owner => self.their_pawn_tries(board, told, is_telling),
            told => self.our_pawn_tries(board, told, is_telling),
        }
    }

    fn their_pawn_tries(&mut self, board: &Board, told: PawnTries, is_telling: bool) {
        let victims = board.side(!self.owner) & !board.role(Role::King) | self.passant;
        let posts = attacks::pawns(!self.owner, victims) & self.places(Role::Pawn);
        for square in squares(posts & !told.takers()).filter(|_| is_telling) {
            self.weigh(square, |role| if role == Some(Role::Pawn) { PINNED } else { 1.0 });
        }
        let pawn = |square| (square, Role::ALL.map(|role| f32::from(role == Role::Pawn)));
        let suspects: Vec<Suspect> = squares(posts & told.takers()).map(pawn).collect();
        match told {
            PawnTries::From(_) => suspects.chunks(1).for_each(|one| self.blame(one, 0.0)),
            _ => self.blame(&suspects, 0.0),
        }
    }

    fn our_pawn_tries(&mut self, board: &Board, told: PawnTries, is_telling: bool) {
        let side = !self.owner;
        let (pawns, king) = (board.men(side, Role::Pawn), board.king(side));
        for pawn in squares(pawns & !told.takers()).filter(|_| is_telling) {
            let pinned = if Line::joining(king, pawn).is_some() { PINNED } else { 0.0 };
            for square in squares(attacks::pawns(side, pawn.bit())) {
                self.weigh(square, |role| if role.is_some() { pinned } else { 1.0 });
            }
        }
        let mut blame_targets = |takers: u64| {
            let targets = attacks::pawns(side, takers);
            if targets & (board.side(!side) | board.passant) == 0 {
                self.blame(&anyone(targets & !board.occupied()), SOFT);
            }
        };
        match told {
            PawnTries::From(takers) => squares(takers).for_each(|pawn| blame_targets(pawn.bit())),
            _ => blame_targets(pawns & told.takers()),
        }
    }

    fn refusal(&mut self, board: &Board, prompt: &Prompt, play: Move) {
        let (from, to, king) = (play.from(), play.to(), board.king(!self.owner));
        let line = Line::joining(king, from);
        let exposes = match line {
            _ if prompt.checks != Checks::NONE => 0.9,
            Some(line) if !to.is_in(line.through(king)) => PINNED,
            _ => 0.0,
        };
        match (board.role_at(from), board.rook_move(play)) {
            (_, Some(rook)) => self.blame(&anyone(rook.path()), exposes.max(0.3)),
            (Some(Role::King), _) => {
                let occupied = board.occupied() & !from.bit();
                let is_seen = board.attackers(self.owner, to, occupied) != 0;
                self.blame(&self.attackers(to, occupied), is_seen.into());
            }
            (Some(Role::Pawn), _) if play.changes_file() => {
                self.weigh(to, |role| if role.is_some() { exposes } else { 1.0 });
                // A capture that was announced must now be one of the others.
                if prompt.pawn_tries != PawnTries::Untold {
                    self.our_pawn_tries(board, prompt.pawn_tries, false);
                }
            }
            (Some(Role::Pawn), _) => self.blame(&anyone(play.path() | to.bit()), exposes),
            _ => self.blame(&anyone(play.path()), exposes),
        }
    }
}

fn anyone(set: u64) -> Vec<Suspect> {
    squares(set).map(|square| (square, [1.0; 6])).collect()
}
