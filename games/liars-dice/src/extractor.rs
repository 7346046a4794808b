//! The extractor `bids`: a player's bids in a round as evidence about their dice.
//!
//! Nothing tells one of their dice from another, so every die has the same features. The chances are
//! what `bidder` infers of a stranger, and a profiler learns how this player departs from them.

use bluffkit_core::ndarray::Array2;
use bluffkit_core::parts::ExtractorPart;
use bluffkit_core::profiling::{Change, Evidence, Feature, Schema};
use bluffkit_core::{FeatureExtractor, Game, Seat, Wire, WireError};

use crate::agents::Inference;
use crate::dice::{FACES, Face};
use crate::moves::Move;
use crate::options;
use crate::percept::Percept;
use crate::view::View;

/// For each face: whether their first bid of the round was on it, and how many later ones were.
const FEATURES: usize = 2 * FACES;

pub(crate) fn part() -> ExtractorPart {
    ExtractorPart::new("bids", "The faces that a player bids on", |_, setup| {
        let view = options::read(setup.game.options())?.view(setup.observer);
        let inference = Inference::new(setup.subject, &view.table);
        let evidence = before_bids(view.table.dice_of(setup.subject));
        Ok(Box::new(Bids { view, subject: setup.subject, inference, round: 0, evidence }) as _)
    })
}

struct Bids {
    view: View,
    subject: Seat,
    inference: Inference,
    /// The round that the evidence is about.
    round: u8,
    evidence: Evidence,
}

fn before_bids(dice: u8) -> Evidence {
    let mut evidence = Evidence::blank(dice.into(), FEATURES, vec![None; FACES]);
    evidence.chances = Some(Array2::from_elem((dice.into(), FACES), 1.0 / FACES as f32));
    evidence
}

impl FeatureExtractor for Bids {
    fn schema(&self) -> Schema {
        let named = |verb| Face::ALL.map(|face| Feature::new(&format!("{verb}_{face}"), ""));
        let features = [named("opened"), named("bid")].concat();
        Schema::new("die", &["1", "2", "3", "4", "5", "6"], features)
    }

    fn observe(&mut self, percept: &[u8]) -> Result<Change, WireError> {
        let percept = Percept::decode(percept)?;
        self.view.clear_table();
        let before = self.view;
        self.inference.observe(&before, &percept);
        self.view.observe(&percept);

        // After the observer's `roll` the old dice may still be lying there.
        let (table, dice) = (&before.table, before.table.dice_of(self.subject));
        if dice == 0 || matches!(percept, Percept::Ready) {
            return Ok(Change::None);
        }
        let is_new_round = std::mem::replace(&mut self.round, table.round) != table.round;
        if is_new_round {
            self.evidence = before_bids(dice);
        }
        let has_bid = table.latest_bid(self.subject).is_some();
        if let Some(call) = before.call_in(&percept).filter(|_| table.to_act == self.subject) {
            if let Move::Bid(bid) = call {
                let feature = usize::from(has_bid) * FACES + bid.face.index();
                self.evidence.rows.column_mut(feature).mapv_inplace(|bids| bids + 1.0);
            }
            let (shape, chances) = ((dice.into(), FACES), self.inference.face_chances());
            self.evidence.chances = Some(Array2::from_shape_fn(shape, |(_, face)| chances[face]));
            return Ok(Change::Moved);
        }
        // A round is learnt from as it stood at the challenge, so the dice shown are left out.
        self.evidence.is_lesson = has_bid && matches!(percept, Percept::Shown(_));
        Ok(if is_new_round || self.evidence.is_lesson { Change::Revised } else { Change::None })
    }

    fn evidence(&self) -> &Evidence {
        &self.evidence
    }
}
