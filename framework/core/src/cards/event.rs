//! What happens to the cards, and how much of it each seat sees.

use serde::{Deserialize, Serialize};

use super::Pile;
use super::pack::{Ids, Kinds};
use crate::Seat;

/// What the referee did with the cards, in full.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operation {
    /// A card left this position. If it was `named`, the move may say which card it was.
    Passed { id: u8, from: Pile, position: u8, to: Pile, is_named: bool },
    /// Every card of a pile with no order went to another such pile.
    Joined { cards: Ids, from: Pile, to: Pile },
    /// Some cards of a pile were shown, to one seat or to all.
    Shown { cards: Ids, pile: Pile, to: Option<Seat> },
    /// Something that everyone sees.
    Told(Event),
}

/// What a seat sees happen to the cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Event {
    Passed {
        kind: Option<u8>,
        from: Pile,
        position: u8,
        to: Pile,
    },
    Joined {
        from: Pile,
        to: Pile,
        count: u8,
    },
    /// A pile that the seat does not see has at least so many copies of a card.
    Shown {
        kind: u8,
        pile: Pile,
        copies: u8,
    },
    /// A pile has exactly so many of these cards.
    Counted {
        pile: Pile,
        cards: Ids,
        count: u8,
    },
    /// A pile has at least one of these cards.
    Held {
        pile: Pile,
        cards: Ids,
    },
    /// These positions of an ordered pile, and no others, have one of these cards.
    Hinted {
        pile: Pile,
        cards: Ids,
        positions: Ids,
    },
    /// Every card went back to the stock.
    Gathered,
}

/// What a seat sees of one step, and whether it may be told the move.
pub(super) fn witness(operations: &[Operation], seat: Seat, kinds: &Kinds) -> (Vec<Event>, bool) {
    let (mut events, mut is_open, mut shown) = (Vec::new(), true, 0);
    for &operation in operations {
        match operation {
            Operation::Passed { id, from, position, to, is_named } => {
                let is_seen = from.is_seen_by(seat) || to.is_seen_by(seat) || shown >> id & 1 == 1;
                is_open &= is_seen || !is_named;
                let kind = is_seen.then(|| kinds.of(id));
                events.push(Event::Passed { kind, from, position, to });
            }
            Operation::Joined { cards, from, to }
                if from.is_seen_by(seat) || to.is_seen_by(seat) =>
            {
                let passed = |id| Event::Passed { kind: Some(kinds.of(id)), from, position: 0, to };
                events.extend(super::pack::ids(cards).map(passed));
            }
            Operation::Joined { cards, from, to } => {
                events.push(Event::Joined { from, to, count: cards.count_ones() as u8 });
            }
            Operation::Shown { cards, pile, to } if to.is_none_or(|to| to == seat) => {
                shown |= cards;
                let copies = |kind| (cards & kinds.copies(kind)).count_ones() as u8;
                let news = kinds.among(cards).filter(|_| !pile.is_seen_by(seat));
                events.extend(news.map(|kind| Event::Shown { kind, pile, copies: copies(kind) }));
            }
            Operation::Shown { .. } => {}
            Operation::Told(event) => events.push(event),
        }
    }
    (events, is_open)
}
