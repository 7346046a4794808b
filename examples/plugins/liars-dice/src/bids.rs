//! The extractor: a player's bids as evidence about their dice.
//!
//! Nothing tells one of their dice from another, so every die gets the same features. An honest
//! player's bids go with their faces, a bluffer's do not, and a profiler learns which this is.

use bluffkit_core::ndarray::Array2;
use bluffkit_core::profiling::{Change, Decision, Evidence, Feature, LabelSet, Schema, Term};
use bluffkit_core::{Action, FeatureExtractor, Seat, Wire, WireError};

use crate::rules::{Bid, FACES, LIAR, LiarsDice, Percept};

/// For each face: whether they opened with it, and how often they brought it up later.
const FEATURES: usize = 2 * FACES;
/// For each face, bidding on it or calling it a lie; and how far a bid raises the count.
const DECISION_FEATURES: usize = 2 * FACES + 1;

pub(crate) struct Bids {
    game: LiarsDice,
    subject: Seat,
    last: Option<Action>,
    has_bid: bool,
    evidence: Evidence,
}

impl Bids {
    pub(crate) fn new(game: LiarsDice, subject: Seat) -> Bids {
        let evidence = Evidence::blank(game.dice, FEATURES, vec![None; FACES]);
        Bids { game, subject, last: None, has_bid: false, evidence }
    }

    /// A call among all that were open, each of which concerns every die.
    fn decision(&self, call: Action) -> Option<Decision> {
        let (options, last): (Vec<_>, _) =
            (self.game.answers(self.last).collect(), self.last.and_then(Bid::of));
        let (mut terms, mut rows) =
            (Vec::new(), Array2::zeros((options.len() * self.game.dice, DECISION_FEATURES)));
        for (option, &action) in (0..).zip(&options) {
            for object in 0..self.game.dice as u16 {
                let mut row = rows.row_mut(terms.len());
                if let Some(bid) = Bid::of(action) {
                    row[bid.face.index()] = 1.0;
                    let raise = bid.count - last.map_or(1, |last| last.count);
                    row[2 * FACES] = raise as f32 / self.game.dice as f32;
                } else {
                    row[FACES + last?.face.index()] = 1.0;
                }
                terms.push(Term { option, object, needs: LabelSet::all(FACES) });
            }
        }
        let taken = options.iter().position(|&option| option == call)? as u16;
        Some(Decision { options: options.len() as u16, taken, terms, rows })
    }
}

impl FeatureExtractor for Bids {
    fn schema(&self) -> Schema {
        let named = |verb| (1..=FACES).map(move |face| format!("{verb}_{face}"));
        let features = named("opened").chain(named("bid")).map(|name| Feature::new(&name, ""));
        let mut schema = Schema::new("die", &["1", "2", "3", "4", "5", "6"], features.collect());
        schema.decision_features =
            named("bid").chain(named("doubt")).chain(["raise".into()]).collect();
        schema
    }

    fn observe(&mut self, percept: &[u8]) -> Result<Change, WireError> {
        self.evidence.decision = None;
        let (caller, call) = match Percept::decode(percept)? {
            Percept::Called(caller, call) => (caller, call),
            Percept::Rolled(_) => return Ok(Change::Revised),
            // There is nothing left to guess at.
            Percept::Shown(_) => return Ok(Change::None),
        };
        if caller == self.subject {
            self.evidence.decision = self.decision(call);
            if let Some(bid) = Bid::of(call) {
                let later = usize::from(std::mem::replace(&mut self.has_bid, true));
                self.evidence
                    .rows
                    .column_mut(later * FACES + bid.face.index())
                    .mapv_inplace(|x| x + 1.0);
            }
        }
        self.last = Some(call).filter(|&call| call != LIAR);
        Ok(if caller == self.subject { Change::Moved } else { Change::None })
    }

    fn evidence(&self) -> &Evidence {
        &self.evidence
    }
}
