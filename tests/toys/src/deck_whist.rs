//! The same Whist, written with a deck, and the same rule of thumb.

use bluffkit_core::cards::{
    Card, CardGame, CardPercept, CardSet, CardView, Deck, Pile, Sight, Suit, Trick, WithDeck,
};
use bluffkit_core::game::{Info, Structure};
use bluffkit_core::playing::AgentError;
use bluffkit_core::{Action, Agent, Game, Seat, Wire};
use serde::{Deserialize, Serialize};

use crate::whist;

#[derive(Clone)]
pub(crate) struct Whist;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Table {
    trick: Trick,
    won: [u8; 2],
}

impl CardGame for Whist {
    type Card = Card;
    type Table = Table;
    type Move = Card;

    fn info(&self) -> Info {
        let mut info = Info::new("Whist", &["North", "East", "South", "West"]);
        info.structure = Some(Structure::zero_sum().with_teams([[0, 2], [1, 3]]));
        info.art = bluffkit_core::cards::art();
        info
    }

    fn deck(&self) -> impl IntoIterator<Item = Card> {
        CardSet::DECK
    }

    fn start(&self, deck: &mut Deck<Card>) -> Table {
        (0..4).for_each(|seat| deck.deal(Pile::Hand(Seat(seat)), 13));
        Table { trick: Trick::new(Seat(0), 4), won: [0, 0] }
    }

    fn turn(&self, table: &Table) -> Option<Seat> {
        (table.won[0] + table.won[1] < 13).then(|| table.trick.to_play())
    }

    fn moves(&self, table: &Table, sight: &Sight<Card>) -> impl IntoIterator<Item = Card> {
        table.trick.playable(sight.hand())
    }

    fn apply(&self, table: &mut Table, deck: &mut Deck<Card>, _: Seat, card: Card) {
        deck.play_to_trick(card, &mut table.trick);
        if table.trick.is_complete() {
            let winner = table.trick.winner(Some(Suit::Spades));
            table.won[winner.index() % 2] += 1;
            table.trick = Trick::new(winner, 4);
        }
    }

    fn payoff(&self, table: &Table, seat: Seat) -> f32 {
        f32::from(table.won[seat.index() % 2] >= 7)
    }
}

/// Tells the other Whist's rule of thumb what it would have been told there. A card has the same
/// number in both games.
pub(crate) struct RuleOfThumb {
    rules: WithDeck<Whist>,
    view: CardView<Table, Card>,
    rule: whist::RuleOfThumb,
}

impl RuleOfThumb {
    pub(crate) fn new(seat: Seat) -> RuleOfThumb {
        let rules = WithDeck::new(Whist).expect("52 cards are a deck");
        RuleOfThumb { view: rules.view(seat), rules, rule: Default::default() }
    }
}

impl Agent for RuleOfThumb {
    fn observe(&mut self, percept: &[u8]) -> Result<(), AgentError> {
        let percept = CardPercept::decode(percept)?;
        self.rules.observe(&mut self.view, &percept);
        let told = match percept.chosen {
            Some(card) => whist::Percept::Played(card.index() as u8),
            None => whist::Percept::Bits(self.rules.sight_in(&self.view).hand().bits()),
        };
        self.rule.observe(&told.to_wire())
    }

    fn best(&mut self) -> Result<Action, AgentError> {
        self.rule.best()
    }
}
