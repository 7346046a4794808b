//! The paper's features, nine more for each ghost, and each of the player's decisions.

use bluffkit_core::profiling::{Change, Evidence, Feature, Schema};
use bluffkit_core::{FeatureExtractor, Wire, WireError};
use ndarray::Array2;

use super::Paper17;
use super::options::{self, Habits, Position};
use super::paper17::FEATURES as PAPER;
use crate::board::neighbours;
use crate::ghost::Ghost;
use crate::{Percept, Square};

const MORE: [(&str, &str); 9] = [
    ("exit_distance", ""),
    ("enemy_distance", ""),
    ("furthest_row", "the ghost that gets furthest up the board"),
    ("share_of_moves", "the ghost you move most"),
    ("declined_escapes", "a ghost that stands on your exit and does not leave"),
    ("declined_captures", "the ghost you most often spare an enemy with"),
    ("approached_guarded", "the ghost you most often walk up to a guarded enemy"),
    ("approached_unguarded", "the ghost you most often walk up to a lone enemy"),
    ("exposed_alone", "the ghost you most often expose with no friend beside it"),
];

/// One ghost's values of [`MORE`].
#[derive(Clone, Copy, Default)]
struct ExtraFeatures {
    exit_distance: u8,
    enemy_distance: u8,
    furthest_row: u8,
    declined_escapes: u16,
    declined_captures: u16,
    approached_guarded: u16,
    approached_unguarded: u16,
    exposed_alone: u16,
}

pub(super) struct Extended {
    paper: Paper17,
    more: [ExtraFeatures; 8],
    habits: Habits,
    evidence: Evidence,
}

impl Extended {
    pub(super) fn new(paper: Paper17) -> Extended {
        let mut evidence = paper.evidence().clone();
        evidence.rows = Array2::zeros((8, PAPER + MORE.len()));
        let mut extended =
            Extended { paper, more: Default::default(), habits: Habits::default(), evidence };
        extended.refresh();
        extended
    }

    /// Counts one of the subject's moves, before the view has seen it.
    fn count_move(&mut self, from: Square, to: Option<Square>) {
        let (view, subject) = (&self.paper.view, self.paper.subject);
        let Some(moved) = view.ghost_on(from, subject) else { return };
        let (position, to) = (Position::of(view, subject), to.map(|to| to.seen_by(subject)));
        self.evidence.decision = options::decision(&position, &self.habits, moved, to);

        let captures = to.is_some_and(|to| to.bit() & position.enemy != 0);
        for (square, more) in position.squares.iter().zip(&mut self.more) {
            let Some(square) = square else { continue };
            more.declined_escapes += u16::from(square.exit_distance() == 0 && to.is_some());
            more.declined_captures +=
                u16::from(neighbours(square.bit()) & position.enemy != 0 && !captures);
        }
        let near = to.filter(|_| !captures).map_or(0, |to| neighbours(to.bit()));
        if near & position.enemy != 0 {
            let (more, guarded) = (&mut self.more[moved.index()], neighbours(position.enemy));
            let is_lone = near & position.enemy & !guarded != 0;
            more.approached_unguarded += u16::from(is_lone);
            more.approached_guarded += u16::from(!is_lone);
            more.exposed_alone +=
                u16::from(near & position.ours & !from.seen_by(subject).bit() == 0);
        }
        self.habits.add(moved, from.seen_by(subject));
    }

    fn refresh(&mut self) {
        let (position, paper) =
            (Position::of(&self.paper.view, self.paper.subject), self.paper.evidence());
        self.evidence.possible.clone_from(&paper.possible);
        self.evidence.live.clone_from(&paper.live);
        for (ghost, more) in Ghost::all().zip(&mut self.more) {
            if let Some(square) = position.squares[ghost.index()] {
                more.exit_distance = square.exit_distance();
                more.enemy_distance = square.distance_to(position.enemy);
                more.furthest_row = more.furthest_row.max(square.row());
            }
            let row: [f32; MORE.len()] = [
                more.exit_distance.into(),
                more.enemy_distance.into(),
                more.furthest_row.into(),
                self.habits.share(ghost),
                more.declined_escapes.into(),
                more.declined_captures.into(),
                more.approached_guarded.into(),
                more.approached_unguarded.into(),
                more.exposed_alone.into(),
            ];
            let values = paper.rows.row(ghost.index()).into_iter().chain(&row);
            let cells = self.evidence.rows.row_mut(ghost.index());
            cells.into_iter().zip(values).for_each(|(cell, &value)| *cell = value);
        }
    }
}

impl FeatureExtractor for Extended {
    fn schema(&self) -> Schema {
        let mut schema = self.paper.schema();
        schema.features.extend(MORE.map(|(name, tell)| Feature::new(name, tell)));
        schema.decision_features = options::names();
        schema
    }

    fn observe(&mut self, percept: &[u8]) -> Result<Change, WireError> {
        self.evidence.decision = None;
        match (Percept::decode(percept)?, self.paper.view.next_seat() == self.paper.subject) {
            (Percept::Stepped { from, to, .. }, true) => self.count_move(from, Some(to)),
            (Percept::Escaped(from), true) => self.count_move(from, None),
            _ => {}
        }
        let change = self.paper.observe(percept)?;
        if change != Change::None {
            self.refresh();
        }
        Ok(change)
    }

    fn evidence(&self) -> &Evidence {
        &self.evidence
    }
}
