//! A card game's views and percepts, as facts for a learner.

use super::event::Event;
use super::pack::{Ids, ids};
use super::{CardGame, CardPercept, CardView, Face, Pile, WithDeck};
use crate::game::{FactName, Facts};

/// How many of the latest cards of a face-up pile are told in their order.
const TOP: usize = 4;

/// A pile's name, with its holder counted from the viewer.
fn pile_name(pile: Pile, facts: &Facts) -> FactName {
    match pile {
        Pile::Hand(seat) => FactName(1).part(facts.place_of(seat)),
        Pile::Outward(seat) => FactName(2).part(facts.place_of(seat)),
        _ => FactName(3).part(u8::from(pile).into()),
    }
}

impl<G: CardGame> WithDeck<G> {
    fn add_card(&self, name: FactName, id: u8, facts: &mut Facts) {
        facts.flag(name.part(self.pack.kinds.of(id).into()));
    }

    fn add_family(&self, name: FactName, id: u8, facts: &mut Facts) {
        facts.flag(name.part(u64::MAX).part(self.pack.card(id).family().into()));
    }

    /// A void is told as one fact, and not as one for each card.
    fn add_lacking(&self, name: FactName, mut lacking: Ids, hidden: Ids, facts: &mut Facts) {
        while let Some(id) = ids(lacking).next() {
            let family = self.pack.card(id).family();
            let relatives = ids(hidden).filter(|&other| self.pack.card(other).family() == family);
            let relatives = relatives.fold(1 << id, |set: Ids, other| set | 1 << other);
            match relatives & !lacking {
                0 => self.add_family(name, id, facts),
                _ => ids(relatives & lacking).for_each(|id| self.add_card(name, id, facts)),
            }
            lacking &= !relatives;
        }
    }
}

pub(super) fn of_view<G: CardGame>(
    rules: &WithDeck<G>,
    view: &CardView<G::Table, G::Move>,
    facts: &mut Facts,
) {
    facts.add("table", &view.table);
    of_piles(rules, view, facts);
}

pub(super) fn of_piles<G: CardGame>(
    rules: &WithDeck<G>,
    view: &CardView<G::Table, G::Move>,
    facts: &mut Facts,
) {
    let hidden = rules.pack.kinds.all & !view.piles.placed();
    for pile in Pile::all().filter(|&pile| view.piles.len(pile) > 0) {
        let (name, size) = (pile_name(pile, facts), view.piles.len(pile));
        facts.number(name, size as i64);
        for id in ids(view.piles.ids(pile)) {
            let position = usize::from(view.piles.position(id));
            let place = match pile {
                Pile::FaceUp(_) => {
                    rules.add_card(name, id, facts);
                    Some(size - 1 - position).filter(|&depth| depth < TOP)
                }
                _ => Some(position),
            };
            if let Some(place) = place.map(|place| name.part(u64::MAX - 1).part(place as u64)) {
                rules.add_card(place, id, facts);
                rules.add_family(place, id, facts);
            }
        }
        if pile.holder().is_some() && !pile.is_seen_by(view.seat) {
            let [lacks, has] = view.hidden.certainties(pile);
            rules.add_lacking(name.word("lacks"), lacks, hidden, facts);
            ids(has).for_each(|id| rules.add_card(name, id, facts));
        }
    }
}

/// The table and what was dealt are left out, since the view has them.
pub(super) fn of_percept<G: CardGame>(
    rules: &WithDeck<G>,
    percept: &CardPercept<G::Table, G::Move>,
    facts: &mut Facts,
) {
    if percept.events.contains(&Event::Gathered) {
        return facts.begin_round();
    }
    let Some(mover) = percept.mover else { return };
    let name = FactName(0).part(facts.place_of(mover));
    facts.flag(name);
    facts.add(name.part(0), &percept.chosen);
    for event in &percept.events {
        // A card that the move names is told already.
        if let Event::Passed { kind: Some(kind), from, to, .. } = *event
            && from != Pile::Hand(mover)
        {
            rules.add_card(name.part(pile_name(to, facts).0), kind, facts);
        }
    }
}
