//! Evidence about which cards another seat holds.
//!
//! The objects are the deck's cards, and the labels say whether the seat holds each. The chances are
//! the joint belief's, and the features compare a card with those that the seat has given up.

use ndarray::Array2;

use super::event::Event;
use super::{CardGame, CardPercept, CardState, CardView, Face, Pile, WithDeck};
use crate::parts::{ExtractorPart, Options};
use crate::profiling::{Change, Evidence, Feature, Label, LabelSet, Schema};
use crate::{FeatureExtractor, Game, PartError, Seat, Wire, WireError};

pub(super) const NAME: &str = "cards";
const FEATURES: [&str; 6] = [
    "rank",
    "suit_played",
    "lower_played",
    "higher_played",
    "neighbour_played",
    "suit_played_last",
];
/// Profilers learn from every so many of a seat's moves.
const LESSON_EVERY: usize = 4;

pub(super) fn part<G: CardGame>(
    make: impl Fn(&Options) -> Result<WithDeck<G>, PartError> + Send + Sync + 'static,
) -> ExtractorPart {
    ExtractorPart::new(
        NAME,
        "Which cards a seat holds, from those that it has played",
        move |_, setup| {
            let rules = make(setup.game.options())?;
            let (view, evidence) = (rules.view(setup.observer), Evidence::blank(0, 0, Vec::new()));
            let mut cards = Cards {
                rules,
                view,
                subject: setup.subject,
                played: Vec::new(),
                moves: 0,
                evidence,
            };
            cards.revise();
            Ok(Box::new(cards) as _)
        },
    )
}

pub(super) fn labels<G: CardGame>(
    rules: &WithDeck<G>,
    state: &CardState<G::Table>,
    seat: Seat,
    out: &mut Vec<Label>,
) {
    let held = state.piles.ids(Pile::Hand(seat)) | state.piles.ids(Pile::Outward(seat));
    let kinds = &rules.pack.kinds;
    out.extend(kinds.among(kinds.all).map(|kind| Label((held & kinds.copies(kind) != 0).into())));
}

struct Cards<G: CardGame> {
    rules: WithDeck<G>,
    view: CardView<G::Table, G::Move>,
    subject: Seat,
    /// The cards that were seen to leave the subject's hand in this deal.
    played: Vec<G::Card>,
    moves: usize,
    evidence: Evidence,
}

impl<G: CardGame> Cards<G> {
    fn revise(&mut self) {
        let (pack, subject) = (&self.rules.pack, self.subject);
        let chances = self.view.chances(&pack.kinds, |pile| pile.holder() == Some(subject));
        let kinds = Vec::from_iter(pack.kinds.among(pack.kinds.all));
        let cards = Vec::from_iter(kinds.iter().map(|&kind| pack.card(kind)));
        let held = [Pile::Hand(subject), Pile::Outward(subject)]
            .map(|pile| self.view.piles.len(pile) as u16);
        let held =
            Some(held[0] + held[1]).filter(|_| !pack.kinds.has_copies && !self.view.is_dealing);
        let counts = vec![held.map(|held| (cards.len() as u16).saturating_sub(held)), held];

        let mut evidence = Evidence::blank(cards.len(), FEATURES.len(), counts);
        let mut table = Array2::zeros((cards.len(), 2));
        for (object, (&card, &kind)) in cards.iter().zip(&kinds).enumerate() {
            let chance = chances[usize::from(kind)].clamp(0.0, 1.0) as f32;
            if let Some(label) = [0.0, 1.0].iter().position(|&sure| chance == sure) {
                evidence.possible[object] = LabelSet::only(Label(label as u8));
                evidence.live[object] = false;
            }
            (table[[object, 0]], table[[object, 1]]) = (1.0 - chance, chance);
            let features = features(card, &cards, &self.played);
            evidence
                .rows
                .row_mut(object)
                .iter_mut()
                .zip(features)
                .for_each(|(cell, value)| *cell = value);
        }
        evidence.chances = Some(table);
        self.evidence = evidence;
    }
}

fn features<C: Face>(card: C, deck: &[C], played: &[C]) -> [f32; FEATURES.len()] {
    let in_suit = |other: &&C| other.family() == card.family();
    let (suit, from_suit) = (deck.iter().filter(in_suit), played.iter().filter(in_suit));
    let below = suit.clone().filter(|&&other| other < card);
    let neighbours = [below.clone().next_back(), suit.clone().find(|&&other| other > card)];
    [
        below.count() as f32 / suit.count() as f32,
        from_suit.clone().count() as f32,
        from_suit.clone().any(|&other| other < card).into(),
        from_suit.clone().any(|&other| other > card).into(),
        from_suit.clone().any(|other| neighbours.contains(&Some(other))).into(),
        played.last().as_ref().is_some_and(in_suit).into(),
    ]
}

impl<G: CardGame> FeatureExtractor for Cards<G> {
    fn schema(&self) -> Schema {
        Schema::new(
            "card",
            &["elsewhere", "held"],
            FEATURES.map(|name| Feature::new(name, "")).into(),
        )
    }

    fn observe(&mut self, percept: &[u8]) -> Result<Change, WireError> {
        let percept = CardPercept::decode(percept)?;
        self.rules.observe(&mut self.view, &percept);
        for &event in &percept.events {
            match event {
                Event::Passed { kind: Some(kind), from, .. }
                    if from.holder() == Some(self.subject) =>
                {
                    self.played.extend(self.rules.pack.cards.get(usize::from(kind)));
                }
                Event::Gathered => self.played.clear(),
                _ => {}
            }
        }
        let has_moved = percept.mover == Some(self.subject);
        if percept.events.is_empty() && !has_moved {
            return Ok(Change::None);
        }
        self.revise();
        self.moves += usize::from(has_moved);
        self.evidence.is_lesson = has_moved && self.moves % LESSON_EVERY == 1;
        Ok(if has_moved { Change::Moved } else { Change::Revised })
    }

    fn evidence(&self) -> &Evidence {
        &self.evidence
    }
}
