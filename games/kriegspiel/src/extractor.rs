//! The extractor `squares`: where a player tends to keep king, pawns and pieces.
//!
//! The objects are the 64 squares, from the player's own end, so a habit carries over between
//! White and Black. The belief map gives their chances for a stranger, and a profiler learns how this
//! player departs from that, square by square, in the opening and the early middle game.

use bluffkit_core::parts::ExtractorPart;
use bluffkit_core::profiling::{Change, Evidence, Feature, Label, Schema};
use bluffkit_core::{FeatureExtractor, PartError, Registry, Wire, WireError};
use ndarray::Array2;

use crate::chess::{Role, Side, Square};
use crate::secrets::{LABELS, label};
use crate::umpire::Percept;
use crate::{Kriegspiel, View};

/// The squares of the player's first five ranks have a feature each.
const NEAR: usize = 40;
/// Each is the number of moves left until this one, on its own square, and 0 elsewhere.
const HORIZON: u32 = 40;
/// Profilers learn from the position after these moves of the player's.
const LESSONS: [u32; 5] = [3, 6, 10, 15, 22];

/// Adds the extractor.
pub fn squares(registry: &mut Registry) -> Result<(), PartError> {
    let about = "The chances of a king, a pawn and a piece on each square, and which square it is";
    let part = ExtractorPart::new("squares", about, |_, setup| {
        let game = Kriegspiel::read(setup.game.options())?;
        let view = View::new(&game, Side::of(setup.observer));
        let evidence = Evidence::blank(64, NEAR + 1, vec![None; LABELS.len()]);
        let mut squares = Squares { game, view, evidence, moves: 0 };
        squares.update();
        Ok(Box::new(squares) as _)
    });
    registry.add_extractor(part.only_for("kriegspiel"))
}

struct Squares {
    game: Kriegspiel,
    view: View,
    evidence: Evidence,
    /// How many the player has made.
    moves: u32,
}

impl View {
    /// The probability of each label for each of the enemy's objects.
    pub(crate) fn chances(&self) -> Array2<f32> {
        let mut chances = Array2::zeros((64, LABELS.len()));
        for square in Square::all() {
            let object = square.seen_by(!self.side).index();
            let mut add = |content, chance| chances[[object, label(content).index()]] += chance;
            if let Some((_, role)) = self.board.man_at(square).filter(|man| man.0 != self.side) {
                add(Some(role), 1.0);
                continue;
            }
            add(None, self.belief_map.vacancy(square));
            Role::ALL
                .into_iter()
                .for_each(|role| add(Some(role), self.belief_map.of(role, square)));
        }
        chances
    }
}

impl Squares {
    fn update(&mut self) {
        let (View { board, belief_map, side, .. }, evidence) = (&self.view, &mut self.evidence);
        let chances = self.view.chances();
        let left = HORIZON.saturating_sub(self.moves) as f32;
        for object in 0..64 {
            let labels = (0..LABELS.len() as u8).map(Label);
            evidence.possible[object] =
                labels.filter(|l| chances[[object, l.index()]] > 0.0).collect();
            evidence.live[object] = evidence.possible[object].single().is_none();
            evidence.rows[[object, object.min(NEAR)]] = left;
        }
        let seen = |set: u64| (set & board.side(!*side)).count_ones() as u16;
        let men = u16::from(belief_map.men) + seen(!0);
        let pawns = u16::from(belief_map.pawns[0]) + seen(board.role(Role::Pawn));
        let pawns = (belief_map.pawns[0] == belief_map.pawns[1]).then_some(pawns);
        let pieces = pawns.map(|pawns| men.saturating_sub(1 + pawns));
        evidence.counts = vec![Some(1), pawns, pieces, Some(64u16.saturating_sub(men))];
        evidence.chances = Some(chances);
    }
}

impl FeatureExtractor for Squares {
    fn schema(&self) -> Schema {
        let feature = |square: Square| {
            let mirrored = square.seen_by(Side::Black);
            let tell = format!(
                "after {} moves, {square} ({mirrored} as Black)",
                LESSONS[LESSONS.len() / 2]
            );
            Feature::new(&square.to_string(), &tell)
        };
        let near = Square::all().take(NEAR).map(feature);
        Schema::new("square", &LABELS, near.chain([Feature::new("far_ranks", "")]).collect())
    }

    fn observe(&mut self, percept: &[u8]) -> Result<Change, WireError> {
        let percept = Percept::decode(percept)?;
        self.view.observe(&self.game, &percept);
        let change = match percept {
            Percept::Rebuffed => return Ok(Change::None),
            Percept::Heard(_) => Change::Moved,
            _ => Change::Revised,
        };
        self.moves += u32::from(change == Change::Moved);
        self.evidence.is_lesson = change == Change::Moved && LESSONS.contains(&self.moves);
        self.update();
        Ok(change)
    }

    fn evidence(&self) -> &Evidence {
        &self.evidence
    }
}
