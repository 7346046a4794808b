//! Three games of hands and a stock, written the short way and with no sampler.
//!
//! - `dominoes`: four seats share 28 tiles, and one who cannot match an end passes.
//! - `eights`: three seats match a card's suit or rank, and one who cannot must draw.
//! - `rummy`: two seats draw and discard, and the one with more cards of one suit wins.

use bluffkit_core::game::Info;
use bluffkit_core::{Mover, Seat, SimpleGame, Turn};
use serde::{Deserialize, Serialize};

use crate::cards::{self, rank, suit};

const HAND: u32 = 7;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shedding {
    Dominoes,
    Eights,
    Rummy,
}

#[derive(Clone)]
pub(crate) struct State {
    hands: [u64; 4],
    stock: u64,
    /// The cards still to be dealt or drawn before anyone acts.
    owed: u32,
    passes: u8,
    table: Table,
}

/// What everyone sees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Table {
    to_play: u8,
    last_played: Option<u8>,
    /// The pips at the two ends of a line of dominoes.
    ends: [u8; 2],
    has_drawn: bool,
    held: [u8; 4],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct View {
    hand: Vec<u8>,
    table: Table,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Move {
    Deal(u8),
    Play(u8),
    Draw,
    Pass,
}

fn pips(tile: u8) -> [u8; 2] {
    let high = (0..7).rfind(|high| high * (high + 1) / 2 <= tile).unwrap_or(0);
    [high, tile - high * (high + 1) / 2]
}

impl Shedding {
    fn seats(self) -> u8 {
        match self {
            Shedding::Dominoes => 4,
            Shedding::Eights => 3,
            Shedding::Rummy => 2,
        }
    }

    fn fits(self, card: u8, table: &Table) -> bool {
        match (self, table.last_played) {
            (Shedding::Rummy, _) => table.has_drawn,
            (_, None) => true,
            (Shedding::Dominoes, _) => pips(card).iter().any(|end| table.ends.contains(end)),
            (Shedding::Eights, Some(top)) => suit(card) == suit(top) || rank(card) == rank(top),
        }
    }

    fn merit(self, hand: u64) -> i64 {
        let longest_suit = (0..4).map(|suit| (hand & cards::of_suit(suit)).count_ones()).max();
        match self {
            Shedding::Rummy => longest_suit.unwrap_or(0).into(),
            _ => -i64::from(hand.count_ones()),
        }
    }
}

impl SimpleGame for Shedding {
    type State = State;
    type Move = Move;
    type View = View;

    fn info(&self) -> Info {
        Info::new("Shedding", &["A", "B", "C", "D"][..self.seats().into()])
    }

    fn start(&self) -> State {
        let stock = if *self == Shedding::Dominoes { (1 << 28) - 1 } else { cards::DECK };
        let owed = HAND * u32::from(self.seats());
        State { hands: [0; 4], stock, owed, passes: 0, table: Table::default() }
    }

    fn turn(&self, state: &State) -> Turn {
        let is_out = state.hands[..self.seats().into()].contains(&0);
        let is_exhausted = *self != Shedding::Dominoes && state.stock == 0;
        match state.owed {
            0 if is_out || is_exhausted || state.passes == self.seats() => Turn::Over,
            0 => Turn::of(Seat(state.table.to_play)),
            _ => Turn::Chance,
        }
    }

    fn view(&self, state: &State, seat: Seat) -> View {
        View { hand: cards::each(state.hands[seat.index()]).collect(), table: state.table }
    }

    fn moves(&self, View { hand, table }: &View) -> impl IntoIterator<Item = Move> {
        let fitting = hand.iter().filter(|&&card| self.fits(card, table));
        let stuck =
            if *self == Shedding::Dominoes || table.has_drawn { Move::Pass } else { Move::Draw };
        let is_stuck = fitting.clone().next().is_none();
        fitting.map(|&card| Move::Play(card)).chain(is_stuck.then_some(stuck))
    }

    fn outcomes(&self, state: &State) -> impl IntoIterator<Item = Move> {
        cards::each(state.stock).map(Move::Deal)
    }

    fn apply(&self, state: &mut State, _: Mover, chosen: Move) {
        let (seat, table) = (usize::from(state.table.to_play), &mut state.table);
        let is_turn_over = match chosen {
            Move::Deal(card) => {
                state.hands[seat] |= 1 << card;
                state.stock &= !(1 << card);
                state.owed -= 1;
                !table.has_drawn
            }
            Move::Play(card) => {
                state.hands[seat] &= !(1 << card);
                if *self == Shedding::Dominoes {
                    let [high, low] = pips(card);
                    let matched = table.ends.iter_mut().find(|end| [high, low].contains(end));
                    match matched.filter(|_| table.last_played.is_some()) {
                        Some(end) => *end = high + low - *end,
                        None => table.ends = [high, low],
                    }
                }
                (table.last_played, state.passes) = (Some(card), 0);
                true
            }
            Move::Draw => {
                (table.has_drawn, state.owed, state.passes) = (true, 1, 0);
                false
            }
            Move::Pass => {
                state.passes += 1;
                true
            }
        };
        table.held[seat] = state.hands[seat].count_ones() as u8;
        if is_turn_over {
            (table.to_play, table.has_drawn) = ((table.to_play + 1) % self.seats(), false);
        }
    }

    fn payoff(&self, state: &State, seat: Seat) -> f32 {
        let merits = state.hands[..self.seats().into()].iter().map(|&hand| self.merit(hand));
        let best = merits.clone().max().unwrap_or(0);
        let winners = merits.filter(|&merit| merit == best).count();
        f32::from(self.merit(state.hands[seat.index()]) == best) / winners as f32
    }
}
