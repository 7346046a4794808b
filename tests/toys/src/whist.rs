//! Whist with spades as trumps, dealt a card at a time by chance, and with no sampler.

use bluffkit_core::game::{Info, Structure};
use bluffkit_core::playing::AgentError;
use bluffkit_core::{Action, Agent, Game, Mover, Seat, Turn, Wire};
use serde::{Deserialize, Serialize};

use crate::cards::{self, RANKS, rank, suit};

const SEATS: usize = 4;
const TRUMPS: u8 = 3;

pub(crate) struct Whist {
    pub(crate) telling: Telling,
    pub(crate) naming: Naming,
    /// Only the last deal counts, and nothing says that a new one begins.
    pub(crate) deals: u8,
}

/// How a seat is told its hand.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Telling {
    /// Each card as it is dealt.
    Each,
    /// After the deal, as a set of bits.
    Bits,
    /// After the deal, as a sorted list.
    List,
}

/// What the number of a chance outcome is.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Naming {
    /// The card.
    Card,
    /// The card, and the seat that gets it.
    Seated,
    /// Its place among the cards that are left.
    Place,
}

#[derive(Clone, Default)]
pub(crate) struct State {
    hands: [u64; SEATS],
    dealt: u64,
    earlier_deals: u8,
    table: Table,
}

/// What everyone sees.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Table {
    leader: usize,
    trick: [u8; SEATS],
    in_trick: usize,
    played: u64,
    tricks_won: [u8; 2],
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct View {
    hand: u64,
    table: Table,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Percept {
    Dealt(u8),
    Bits(u64),
    List(Vec<u8>),
    Played(u8),
}

fn beats(card: u8, best: u8) -> bool {
    if suit(card) == suit(best) { card > best } else { suit(card) == TRUMPS }
}

impl Table {
    fn playable(&self, hand: u64) -> u64 {
        let following = hand & cards::of_suit(suit(self.trick[0]));
        if self.in_trick > 0 && following != 0 { following } else { hand }
    }

    /// The place in the trick of the card that is winning it.
    fn winning(&self) -> usize {
        let better = |best: usize, at: usize| {
            if beats(self.trick[at], self.trick[best]) { at } else { best }
        };
        (1..self.in_trick).fold(0, better)
    }

    fn play(&mut self, card: u8) {
        self.trick[self.in_trick] = card;
        self.in_trick += 1;
        self.played |= 1 << card;
        if self.in_trick == SEATS {
            self.leader = (self.leader + self.winning()) % SEATS;
            self.tricks_won[self.leader % 2] += 1;
            self.in_trick = 0;
        }
    }
}

impl Game for Whist {
    type State = State;
    type Percept = Percept;
    type View = View;

    fn info(&self) -> Info {
        let mut info = Info::new("Whist", &["North", "East", "South", "West"]);
        info.structure = Some(Structure::zero_sum().with_teams([[0, 2], [1, 3]]).with_chance());
        info
    }

    fn start(&self) -> State {
        State::default()
    }

    fn turn(&self, State { dealt, table, .. }: &State) -> Turn {
        match (*dealt, table.played) {
            (_, cards::DECK) => Turn::Over,
            (cards::DECK, _) => Turn::of(Seat(((table.leader + table.in_trick) % SEATS) as u8)),
            _ => Turn::Chance,
        }
    }

    fn actions(&self, state: &State, by: Mover, out: &mut Vec<Action>) {
        let (left, to) = (cards::DECK & !state.dealt, u64::from(state.dealt.count_ones()) % 4);
        match (by, self.naming) {
            (Mover::Seat(seat), _) => {
                out.extend(cards::actions(state.table.playable(state.hands[seat.index()])))
            }
            (Mover::Chance, Naming::Card) => out.extend(cards::actions(left)),
            (Mover::Chance, Naming::Seated) => {
                out.extend(cards::actions(left).map(|card| Action(64 * to + card.0)))
            }
            (Mover::Chance, Naming::Place) => out.extend((0..left.count_ones().into()).map(Action)),
        }
    }

    fn apply(
        &self,
        state: &mut State,
        by: Mover,
        action: Action,
        tell: &mut impl FnMut(Seat, Percept),
    ) {
        let seats = (0..SEATS as u8).map(Seat);
        if let Mover::Seat(seat) = by {
            state.hands[seat.index()] &= !(1 << action.0);
            state.table.play(action.0 as u8);
            if state.table.played == cards::DECK && state.earlier_deals + 1 < self.deals {
                *state = State { earlier_deals: state.earlier_deals + 1, ..State::default() };
            }
            return seats.for_each(|seat| tell(seat, Percept::Played(action.0 as u8)));
        }
        let card = match self.naming {
            Naming::Card | Naming::Seated => action.0 as u8 % 64,
            Naming::Place => cards::each(!state.dealt).nth(action.0 as usize).unwrap_or(0),
        };
        let to = state.dealt.count_ones() as usize % SEATS;
        state.hands[to] |= 1 << card;
        state.dealt |= 1 << card;
        for (seat, hand) in seats.zip(state.hands) {
            match self.telling {
                Telling::Each if seat.index() == to => tell(seat, Percept::Dealt(card)),
                Telling::Bits if state.dealt == cards::DECK => tell(seat, Percept::Bits(hand)),
                Telling::List if state.dealt == cards::DECK => {
                    tell(seat, Percept::List(cards::each(hand).collect()))
                }
                _ => {}
            }
        }
    }

    fn payoff(&self, state: &State, seat: Seat) -> f32 {
        f32::from(state.table.tricks_won[seat.index() % 2] > RANKS / 2)
    }

    fn view(&self, _: Seat) -> View {
        View::default()
    }

    fn observe(&self, view: &mut View, percept: &Percept) {
        view.observe(percept);
    }

    fn legal(&self, view: &View, out: &mut Vec<Action>) {
        out.extend(cards::actions(view.table.playable(view.hand)));
    }

    fn notation(&self, _: Mover, action: Action, out: &mut String) {
        out.push_str(&action.0.to_string());
    }
}

impl View {
    fn observe(&mut self, percept: &Percept) {
        if self.table.played == cards::DECK {
            *self = View::default();
        }
        match percept {
            Percept::Dealt(card) => self.hand |= 1 << card,
            Percept::Bits(hand) => self.hand = *hand,
            Percept::List(hand) => self.hand = hand.iter().map(|card| 1 << card).sum(),
            Percept::Played(card) => {
                self.hand &= !(1 << card);
                self.table.play(*card);
            }
        }
    }
}

/// Cashes its top cards, wins cheaply, and never overtakes its partner.
#[derive(Default)]
pub(crate) struct RuleOfThumb(View);

impl Agent for RuleOfThumb {
    fn observe(&mut self, percept: &[u8]) -> Result<(), AgentError> {
        self.0.observe(&Percept::decode(percept)?);
        Ok(())
    }

    fn best(&mut self) -> Result<Action, AgentError> {
        let View { hand, table } = &self.0;
        let playable = cards::each(table.playable(*hand));
        let cost = |&card: &u8| (suit(card) == TRUMPS, rank(card));
        let is_top = |&card: &u8| (cards::of_suit(suit(card)) & !hand & !table.played) >> card == 0;
        let winning = table.winning();
        let wanted = match table.in_trick {
            0 => playable.clone().filter(is_top).min_by_key(cost),
            place if place == winning + 2 => None,
            _ => {
                playable.clone().filter(|&card| beats(card, table.trick[winning])).min_by_key(cost)
            }
        };
        let card = wanted.or(playable.min_by_key(cost)).ok_or(AgentError::NoAction)?;
        Ok(Action(card.into()))
    }
}
