//! One step of a card game, to be put in words.

use super::event::Event;
use super::{CardGame, CardPercept, CardView, Pile, WithDeck};
use crate::Seat;

/// What a seat has just been told, for [`CardGame::narrate`].
pub struct News<'a, G: CardGame> {
    /// Who is told.
    pub viewer: Seat,
    /// Who moved, unless cards were dealt.
    pub mover: Option<Seat>,
    /// The move, unless it names a card that the viewer may not see.
    pub chosen: Option<G::Move>,
    /// The table before the step.
    pub before: &'a G::Table,
    /// The table after it.
    pub after: &'a G::Table,
    events: &'a [Event],
    rules: &'a WithDeck<G>,
}

impl<'a, G: CardGame> News<'a, G> {
    pub(super) fn new(
        rules: &'a WithDeck<G>,
        view: &'a CardView<G::Table, G::Move>,
        percept: &'a CardPercept<G::Table, G::Move>,
    ) -> Self {
        let CardPercept { mover, chosen, ref events, ref table, .. } = *percept;
        News { viewer: view.seat, mover, chosen, before: &view.table, after: table, events, rules }
    }

    /// The cards that the viewer saw go to a pile.
    pub fn cards_to(&self, pile: Pile) -> impl Iterator<Item = G::Card> {
        self.events.iter().filter_map(move |event| match *event {
            Event::Passed { kind, to, .. } if to == pile => self.card(kind),
            _ => None,
        })
    }

    /// A seat and a regular verb, such as "East plays" or, of the viewer, "You play".
    pub fn does(&self, seat: Seat, verb: &str) -> String {
        let ending = if verb.ends_with(['s', 'h', 'o']) { "es" } else { "s" };
        match seat == self.viewer {
            true => format!("You {verb}"),
            false => format!("{} {verb}{ending}", self.name(seat)),
        }
    }

    /// The step in plain words: what the viewer saw happen to the cards, or else the move's notation.
    pub fn in_words(&self) -> Option<String> {
        let route = |event: &Event| match *event {
            Event::Passed { from, to, .. } | Event::Joined { from, to, .. } => Some((from, to)),
            Event::Shown { pile, .. } => Some((pile, pile)),
            _ => None,
        };
        let runs = self.events.chunk_by(|a, b| route(a) == route(b));
        let mut lines = Vec::from_iter(runs.filter_map(|run| self.sentence(route(&run[0])?, run)));
        if let (Some(mover), Some(chosen)) = (self.mover, self.chosen) {
            let name = self.rules.game.notation(chosen);
            let passed = self.events.iter().filter_map(|event| match *event {
                Event::Passed { kind, .. } => self.card(kind),
                _ => None,
            });
            let cards = Vec::from_iter(passed.map(|card| crate::simple::words::notation(&card)));
            let others = name
                .split(' ')
                .filter(|word| !cards.iter().any(|card| card.split(' ').any(|part| part == *word)));
            // The sentences have said it all if the move is just its cards and a verb.
            if lines.is_empty()
                || others.clone().count() > 1
                || others.count() == name.split(' ').count()
            {
                let who = if mover == self.viewer { "You" } else { self.name(mover) };
                lines.insert(0, format!("{who}: {name}."));
            }
        }
        (!lines.is_empty()).then(|| lines.join(" "))
    }

    /// Some cards that went the same way.
    fn sentence(&self, (from, to): (Pile, Pile), run: &[Event]) -> Option<String> {
        let (mut faces, mut backs) = (Vec::new(), 0);
        for event in run {
            match *event {
                Event::Passed { kind: None, .. } => backs += 1,
                Event::Passed { kind, .. } => faces.push(self.card(kind)?.to_string()),
                Event::Shown { kind, .. } => faces.push(self.card(Some(kind))?.to_string()),
                Event::Joined { count, .. } => backs += usize::from(count),
                _ => {}
            }
        }
        let cards = match faces.len() + backs {
            0 => return None,
            1..=5 if backs == 0 => faces.join(" "),
            1 => "a card".into(),
            count => format!("{count} cards"),
        };
        Some(match (from.holder(), to.holder()) {
            (Some(holder), _) if from == to => format!("{} {cards}.", self.does(holder, "show")),
            (None, _) if from == to => format!("You see {cards}."),
            (Some(giver), Some(taker)) => {
                let taker = if taker == self.viewer { "you" } else { self.name(taker) };
                format!("{} {cards} to {taker}.", self.does(giver, "pass"))
            }
            (Some(giver), None) if to.is_ordered() => {
                format!("{} {cards}.", self.does(giver, "play"))
            }
            (Some(giver), None) => format!("{} {cards} face down.", self.does(giver, "put")),
            // That the others were dealt their hands goes without saying.
            (None, Some(_)) if from == Pile::Stock && backs > 4 => return None,
            (None, Some(taker)) if from == Pile::Stock => {
                format!("{} {cards}.", self.does(taker, "get"))
            }
            (None, Some(taker)) => format!("{} {cards}.", self.does(taker, "take")),
            (None, None) if to.is_ordered() && !from.is_ordered() => format!("Turned up: {cards}."),
            (None, None) if to == Pile::Stock => format!("Shuffled into the stock: {cards}."),
            (None, None) => return None,
        })
    }

    fn name(&self, seat: Seat) -> &str {
        self.rules.names.get(seat.index()).map_or("?", String::as_str)
    }

    fn card(&self, kind: Option<u8>) -> Option<G::Card> {
        self.rules.pack.cards.get(usize::from(kind?)).copied()
    }
}
