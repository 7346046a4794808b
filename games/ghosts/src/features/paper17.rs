//! The 17 features of the Ghosts paper, for each of one player's ghosts.
//!
//! Directions are the owner's. An escape counts as a forward move that captures nothing and ends
//! next to no one. A captured ghost keeps the row that it had.

use bluffkit_core::profiling::{Change, Evidence, Feature, LabelSet, Schema};
use bluffkit_core::{FeatureExtractor, Game, Seat, Wire, WireError};

use crate::board::neighbours;
use crate::ghost::Ghost;
use crate::{Ghosts, Percept, Square, View};

const FIRST: usize = 8;
const BACKWARD: usize = 10;
const FORWARD: usize = 11;
const SIDEWAYS: usize = 12;
const CAPTURED: usize = 13;
const FLED: usize = 14;
const STAYED: usize = 15;
const THREATENED: usize = 16;
pub(super) const FEATURES: usize = 17;

pub(super) struct Paper17 {
    game: Ghosts,
    pub(super) view: View,
    pub(super) subject: Seat,
    evidence: Evidence,
    /// The first two distinct ghosts that the subject moved.
    openers: Vec<Ghost>,
}

impl Paper17 {
    pub(super) fn new(game: Ghosts, observer: Seat, subject: Seat) -> Paper17 {
        let evidence = Evidence::blank(8, FEATURES, vec![Some(4); 2]);
        let mut paper =
            Paper17 { game, view: game.view(observer), subject, evidence, openers: vec![] };
        Ghost::all().for_each(|ghost| paper.count(ghost, ghost.index()));
        paper
    }

    fn count(&mut self, ghost: Ghost, feature: usize) {
        self.evidence.rows[[ghost.index(), feature]] += 1.0;
    }

    /// Counts one of the subject's moves, while the view still shows the position before it.
    fn count_move(&mut self, from: Square, to: Option<Square>, captures: bool) {
        let Some(moved) = self.view.ghost_on(from, self.subject) else { return };
        if self.openers.len() < 2 && !self.openers.contains(&moved) {
            self.count(moved, FIRST + self.openers.len());
            self.openers.push(moved);
        }
        let row = |square: Square| square.seen_by(self.subject).row();
        let direction = match to.map(row) {
            Some(new) if new < row(from) => BACKWARD,
            Some(new) if new == row(from) => SIDEWAYS,
            _ => FORWARD,
        };
        self.count(moved, direction);

        let contact = neighbours(self.view.side(self.subject.next(2)).all);
        let in_contact = |square: Option<Square>| square.is_some_and(|s| s.bit() & contact != 0);
        for ghost in Ghost::all() {
            if in_contact(self.view.square(self.subject, ghost)) {
                let moving = if captures { CAPTURED } else { FLED };
                self.count(ghost, if ghost == moved { moving } else { STAYED });
            }
        }
        if !captures && in_contact(to) {
            self.count(moved, THREATENED);
        }
    }
}

impl FeatureExtractor for Paper17 {
    fn schema(&self) -> Schema {
        let columns = ["far left", "centre left", "centre right", "far right"];
        let starts = Ghost::all().map(|ghost| {
            let (row, column) = (["front", "back"][ghost.index() / 4], columns[ghost.index() % 4]);
            let name = format!("start_{row}_{}", column.replace(' ', "_"));
            Feature::setup(&name, &format!("the ghost you start {column} in the {row} row"))
        });
        let play = [
            ("moved_first", "the ghost you move first"),
            ("moved_second", "the second ghost you move"),
            ("backward_moves", "the ghost you move backward most"),
            ("forward_moves", "the ghost you move forward most"),
            ("sideways_moves", "the ghost you move sideways most"),
            ("threatened_captured", "the ghost you capture with most"),
            ("threatened_fled", "the ghost you most often move away from an enemy"),
            ("threatened_stayed", "the ghost you most often leave next to an enemy"),
            ("threats_made", "the ghost you most often walk up to an enemy"),
        ];
        let features = starts.chain(play.map(|(name, tell)| Feature::new(name, tell)));
        Schema::new("ghost", &["good", "bad"], features.collect())
    }

    fn observe(&mut self, percept: &[u8]) -> Result<Change, WireError> {
        let percept = Percept::decode(percept)?;
        let by_subject = self.view.next_seat() == self.subject;
        let change = match percept {
            Percept::Stepped { from, to, captured } if by_subject => {
                self.count_move(from, Some(to), captured.is_some());
                Change::Moved
            }
            Percept::Escaped(from) if by_subject => {
                self.count_move(from, None, false);
                Change::Moved
            }
            Percept::Began | Percept::Stepped { captured: Some(_), .. } => Change::Revised,
            _ => Change::None,
        };
        self.game.observe(&mut self.view, &percept);
        for ghost in Ghost::all() {
            self.evidence.live[ghost.index()] = self.view.square(self.subject, ghost).is_some();
            if let Some(nature) = self.view.nature(self.subject, ghost) {
                self.evidence.possible[ghost.index()] = LabelSet::only(nature.label());
            }
        }
        Ok(change)
    }

    fn evidence(&self) -> &Evidence {
        &self.evidence
    }
}
