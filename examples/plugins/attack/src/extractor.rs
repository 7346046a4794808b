//! The extractor: where each piece was set up, how it has moved, and what that rules out.

use bluffkit_core::profiling::{Change, Evidence, Feature, LabelSet, Schema};
use bluffkit_core::{FeatureExtractor, Seat, Wire, WireError};

use crate::field::{ARMY, COLUMNS, Field, Move, rays, turned};
use crate::rank::{self, RANKS};
use crate::rules::Percept;

/// The first columns are for the row that a piece began in, and then for its column.
const BEGAN: [usize; 2] = [0, 4];
const MOVED: usize = 4 + COLUMNS as usize;
const FIRST: usize = MOVED + 1;
const ADVANCE: usize = MOVED + 2;
const ATTACKS: usize = MOVED + 3;
const FLIGHTS: usize = MOVED + 4;

pub(crate) struct ConductExtractor {
    subject: Seat,
    field: Field,
    evidence: Evidence,
}

impl ConductExtractor {
    pub(crate) fn new(subject: Seat) -> ConductExtractor {
        let counts = RANKS.iter().map(|&(_, count, _)| Some(count.into())).collect();
        let mut evidence = Evidence::blank(ARMY, FLIGHTS + 1, counts);
        for (id, mut row) in evidence.rows.outer_iter_mut().enumerate() {
            row[BEGAN[0] + id / usize::from(COLUMNS)] = 1.0;
            row[BEGAN[1] + id % usize::from(COLUMNS)] = 1.0;
        }
        ConductExtractor { subject, field: Field::new(), evidence }
    }

    fn note(&mut self, id: usize, step: Move) {
        let neighbours = |square| rays(square).into_iter().filter_map(|mut ray| ray.next());
        let is_enemy =
            |square| self.field.at(square).is_some_and(|(owner, _)| owner != self.subject);
        let is_flight = neighbours(step.from).any(is_enemy)
            && !neighbours(step.to).chain([step.to]).any(is_enemy);
        let [from, to] =
            [step.from, step.to].map(|square| f32::from(turned(self.subject, square) / COLUMNS));
        let mut row = self.evidence.rows.row_mut(id);
        row[MOVED] = 1.0;
        row[FIRST] += f32::from(self.field.plies < 2);
        row[ADVANCE] += (to - from) / 4.0;
        row[ATTACKS] += f32::from(is_enemy(step.to));
        row[FLIGHTS] += f32::from(is_flight) / 2.0;
        let is_leap = !neighbours(step.from).any(|square| square == step.to);
        let can = |&rank: &_| if is_leap { rank == rank::SCOUT } else { rank::moves(rank) };
        self.evidence.possible[id] = self.evidence.possible[id].iter().filter(can).collect();
    }
}

impl FeatureExtractor for ConductExtractor {
    fn schema(&self) -> Schema {
        let began =
            |word, count| (1..=count).map(move |at| Feature::setup(&format!("{word}_{at}"), ""));
        let played = [
            ("moved", ""),
            ("first", "the piece you move first"),
            ("advance", "the piece that advances furthest"),
            ("attacks", "the piece that attacks most"),
            ("flights", "the piece that runs away most"),
        ];
        let features = began("row", 4)
            .chain(began("column", COLUMNS))
            .chain(played.map(|(name, tell)| Feature::new(name, tell)));
        Schema::new("piece", &RANKS.map(|(name, ..)| name), features.collect())
    }

    fn observe(&mut self, percept: &[u8]) -> Result<Change, WireError> {
        let (step, shown) = match Percept::decode(percept)? {
            Percept::Moved(step, shown) => (step, shown),
            Percept::Begun => return Ok(Change::Revised),
            Percept::Enlisted(_) | Percept::Shuffled => return Ok(Change::None),
        };
        let subject_at = |square| self.field.at(square).filter(|&(owner, _)| owner == self.subject);
        let (mover, defender) = (subject_at(step.from), subject_at(step.to));
        mover.into_iter().for_each(|(_, id)| self.note(id.into(), step));
        self.field.march(step, shown);
        let Some(piece) = mover.or(defender) else { return Ok(Change::None) };
        if let Some(rank) = self.field.rank(piece) {
            self.evidence.possible[usize::from(piece.1)] = LabelSet::only(rank);
        }
        self.evidence.live[usize::from(piece.1)] = self.field.at(step.to) == Some(piece);
        Ok(if mover.is_some() { Change::Moved } else { Change::Revised })
    }

    fn evidence(&self) -> &Evidence {
        &self.evidence
    }
}
