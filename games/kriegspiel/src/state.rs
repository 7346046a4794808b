//! The umpire's board, and the answers that it gives.

use bluffkit_core::Rng;

use crate::Kriegspiel;
use crate::chess::{Board, Move, Moves, Role, Roles};
use crate::prompt::Prompt;
use crate::umpire::{Announcement, Checks, Outcome, Sighting, Umpire};

/// How many plies back a repetition is noticed. A fixed number keeps playouts free of allocation.
const MEMORY: usize = 256;

/// All that the umpire knows.
#[derive(Clone, Debug)]
pub struct State {
    pub(crate) board: Board,
    pub(crate) prompt: Prompt,
    pub(crate) outcome: Option<Outcome>,
    /// The plies made in this game, and since the last capture or pawn's move.
    pub(crate) plies: u32,
    pub(crate) quiet: u32,
    /// The latest positions, by ply. Each side's lie together.
    keys: [[u64; MEMORY / 2]; 2],
}

impl State {
    /// A state that no position has come before.
    pub(crate) fn new(board: Board, prompt: Prompt, plies: u32, quiet: u32) -> State {
        let mut state = State { board, prompt, outcome: None, plies, quiet, keys: [[0; _]; 2] };
        state.remember();
        state
    }

    /// Whether chance has yet to hide a lone king.
    pub(crate) fn awaits_king(&self) -> bool {
        self.board.side(!self.board.turn) == 0
    }

    /// The first announcement.
    pub(crate) fn open(&mut self, game: &Kriegspiel) -> Announcement {
        self.announce(game, Announcement::default())
    }

    /// Makes a legal move.
    #[inline]
    pub(crate) fn play(&mut self, game: &Kriegspiel, play: Move) -> Announcement {
        let seen = if game.hidden == Roles::ALL { [None; 2] } else { self.sightings(game, play) };
        let is_pawn = play.from().is_in(self.board.role(Role::Pawn));
        let capture =
            self.board.play(play).map(|(square, role)| (square, game.umpire.captured_kind(role)));
        self.plies += 1;
        self.quiet = if is_pawn || capture.is_some() { 0 } else { self.quiet + 1 };
        let promoted = game.umpire == Umpire::Rand && play.promotion().is_some();
        self.announce(game, Announcement { capture, promoted, seen, ..Announcement::default() })
    }

    /// Answers "Any?".
    pub(crate) fn ask(&mut self) -> bool {
        let has_any = self.board.pawn_captures().1 > 0;
        self.prompt.answer(has_any);
        has_any
    }

    /// Takes uniformly random actions to the end, and returns how many.
    pub(crate) fn playout(&mut self, game: &Kriegspiel, rng: &mut Rng) -> u64 {
        let (mut tries, mut steps) = (Moves::new(), 0);
        while self.outcome.is_none() {
            self.prompt.tries(game, &self.board, &mut tries);
            loop {
                steps += 1;
                let index = rng.below(tries.len() + usize::from(self.prompt.may_ask(game)));
                let Some(play) = tries.swap_pop(index) else {
                    self.ask();
                    break;
                };
                if self.board.allows(play) {
                    self.play(game, play);
                    break;
                }
                self.prompt.refused.push(play);
            }
        }
        steps
    }

    #[inline]
    fn announce(&mut self, game: &Kriegspiel, mut said: Announcement) -> Announcement {
        let side = self.board.turn;
        let checkers = self.board.checkers(side);
        let times = if game.repetitions.is_some() { self.remember() } else { 1 };
        said.checks = Checks::of(self.board.king(side), checkers);
        said.outcome = if !self.board.can_move() {
            let stalemate = Outcome::Stalemate((game.umpire == Umpire::Rand).then_some(!side));
            Some(if checkers == 0 { stalemate } else { Outcome::Mate(!side) })
        } else if self.board.is_dead() {
            Some(Outcome::Insufficient)
        } else if game.repetitions.is_some_and(|most| times >= most) {
            Some(Outcome::Repetition)
        } else if game.quiet_moves.is_some_and(|most| self.quiet >= 2 * most) {
            Some(Outcome::Quiet)
        } else {
            (self.plies >= 2 * game.max_moves).then_some(Outcome::Limit)
        };
        if said.outcome.is_none() {
            said.pawn_tries = game.umpire.pawn_tries(&self.board);
        }
        self.outcome = said.outcome;
        self.prompt.begin(&said);
        said
    }

    /// Notes the position, and returns how often it has stood.
    #[inline]
    fn remember(&mut self) -> u32 {
        let (key, turn) = (self.board.key(), self.plies as usize / 2);
        let keys = &mut self.keys[self.plies as usize % 2];
        keys[turn % (MEMORY / 2)] = key;
        let reach = (self.quiet as usize / 2).min(turn).min(MEMORY / 2 - 1);
        (turn - reach..=turn).map(|earlier| u32::from(keys[earlier % (MEMORY / 2)] == key)).sum()
    }

    fn sightings(&self, game: &Kriegspiel, play: Move) -> [Option<Sighting>; 2] {
        let sight = |play: Move| {
            let role = self.board.role_at(play.from())?;
            let arrived = play.promotion().unwrap_or(role);
            let from = (!game.hidden.has(role)).then_some(play.from());
            let to = (!game.hidden.has(arrived)).then_some((play.to(), arrived));
            (from.is_some() || to.is_some()).then_some(Sighting { from, to })
        };
        [sight(play), self.board.rook_move(play).and_then(sight)]
    }
}

/// Where chance may hide the lone king of the side that is not to move.
pub(crate) fn hiding_places(board: &Board) -> u64 {
    !(board.occupied() | board.attacked(board.turn, board.occupied()))
}
