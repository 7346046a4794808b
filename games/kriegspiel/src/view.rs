//! All that one side knows.

use bluffkit_core::Game;

use crate::Kriegspiel;
use crate::belief_map::BeliefMap;
use crate::chess::{Board, Move, Role, Side};
use crate::prompt::Prompt;
use crate::umpire::{Announcement, Outcome, Percept};

/// All that one side knows.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub(crate) side: Side,
    /// Its own men, and those of the enemy that are not hidden.
    pub(crate) board: Board,
    /// The turn in progress. The enemy's refused tries are not in it.
    pub(crate) prompt: Prompt,
    pub(crate) belief_map: BeliefMap,
    /// False until chance has hidden a lone king.
    pub(crate) has_begun: bool,
    pub(crate) plies: u32,
    /// The plies since the last capture or pawn's move that it knows of.
    pub(crate) quiet: u32,
    pub(crate) outcome: Option<Outcome>,
    /// Every percept so far.
    pub(crate) told: Vec<Percept>,
}

impl View {
    pub(crate) fn new(game: &Kriegspiel, side: Side) -> View {
        let start = game.start();
        View {
            side,
            board: start.board.seen_by(side, game.hidden),
            belief_map: BeliefMap::new(game, !side),
            has_begun: !start.awaits_king(),
            prompt: start.prompt,
            plies: 0,
            quiet: start.quiet,
            outcome: None,
            told: Vec::new(),
        }
    }

    pub(crate) fn has_turn(&self) -> bool {
        self.has_begun && self.outcome.is_none() && self.board.turn == self.side
    }

    /// How many men the enemy has, hidden or not.
    pub(crate) fn enemy_men(&self) -> u8 {
        self.belief_map.men.saturating_add(self.board.side(!self.side).count_ones() as u8)
    }

    pub(crate) fn observe(&mut self, game: &Kriegspiel, percept: &Percept) {
        match percept {
            Percept::Moved(play, said) => self.belief_map.moved(&self.board, *play, said.capture),
            Percept::Heard(said) => {
                self.belief_map.heard(game.umpire, &self.board, &self.prompt, said)
            }
            _ => {}
        }
        self.follow(game, percept);
        self.belief_map.heed(&self.board, &self.prompt, percept);
        self.told.push(*percept);
    }

    /// Brings the board and the turn up to date, which is far quicker than the belief map.
    pub(crate) fn follow(&mut self, game: &Kriegspiel, percept: &Percept) {
        match *percept {
            Percept::Began(own_king, said) => {
                own_king.into_iter().for_each(|at| self.board.put(self.side, Role::King, at));
                self.has_begun = true;
                self.prompt.begin(&said);
                self.outcome = said.outcome;
            }
            Percept::Moved(play, said) => self.make(game, play, &said),
            Percept::Heard(said) => self.hear(&said),
            Percept::Refused(play) => self.prompt.refused.try_push(play).unwrap_or_default(),
            Percept::Rebuffed => {}
            Percept::Asked(has_any) => self.prompt.answer(has_any),
        }
    }

    fn make(&mut self, game: &Kriegspiel, play: Move, said: &Announcement) {
        let is_pawn = play.from().is_in(self.board.role(Role::Pawn));
        self.board.turn = self.side;
        self.board.clear(said.capture.map_or(0, |(square, _)| square.bit()));
        self.board.play(play);
        self.board = self.board.seen_by(self.side, game.hidden);
        self.pass_turn(said, is_pawn);
    }

    fn hear(&mut self, said: &Announcement) {
        let (board, mut is_pawn) = (&mut self.board, said.promoted);
        board.clear(said.capture.map_or(0, |(square, _)| square.bit()));
        (board.turn, board.passant) = (self.side, 0);
        for sighting in said.seen.iter().flatten() {
            is_pawn |= sighting.from.is_none_or(|from| from.is_in(board.role(Role::Pawn)));
            board.clear(sighting.from.map_or(0, |from| from.bit()));
            let Some((to, role)) = sighting.to else { continue };
            board.clear(to.bit());
            board.put(!self.side, role, to);
            if let (Role::Pawn, Some(from)) = (role, sighting.from) {
                board.passant = Move::new(from, to).path();
            }
        }
        self.pass_turn(said, is_pawn);
    }

    fn pass_turn(&mut self, said: &Announcement, is_pawn: bool) {
        self.plies += 1;
        self.quiet = if is_pawn || said.capture.is_some() { 0 } else { self.quiet + 1 };
        self.prompt.begin(said);
        self.outcome = said.outcome;
    }
}
