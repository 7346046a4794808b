//! Sealed bids: three collectors with secret tastes share out one purse each over six lots.

use bluffkit_core::game::{Info, Structure};
use bluffkit_core::{Mover, Seat, SimpleGame, Turn};
use serde::{Deserialize, Serialize};

const SEATS: usize = 3;
const LOTS: u8 = 6;
const PURSE: u8 = 15;
const RULES: &str = "Each of three collectors has 15 coins, and in secret loves one kind of art. Six lots come \
    up, each worth 1 to 4 points, or double to one who loves it. All bid at once. The highest bid pays and \
    takes the lot, unless it is tied. Only that bid is shown. The most points win; coins are worth nothing.";

pub(crate) struct Auction;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Kind {
    Painting,
    Statue,
    Vase,
}

const KINDS: [Kind; 3] = [Kind::Painting, Kind::Statue, Kind::Vase];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lot {
    kind: Kind,
    points: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Collector {
    coins: u8,
    /// The points that it has bought of each kind, before any are doubled.
    paintings: u8,
    statues: u8,
    vases: u8,
}

impl Collector {
    fn points_of(&mut self, kind: Kind) -> &mut u8 {
        match kind {
            Kind::Painting => &mut self.paintings,
            Kind::Statue => &mut self.statues,
            Kind::Vase => &mut self.vases,
        }
    }

    fn score(mut self, taste: Kind) -> u8 {
        self.paintings + self.statues + self.vases + *self.points_of(taste)
    }
}

#[derive(Clone)]
pub(crate) struct State {
    tastes: Vec<Kind>,
    collectors: [Collector; SEATS],
    lot: Option<Lot>,
    lots_left: u8,
    bids: [Option<u8>; SEATS],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct View {
    taste: Option<Kind>,
    coins: u8,
    collectors: [Collector; SEATS],
    lot: Option<Lot>,
    lots_left: u8,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Move {
    Love(Kind),
    Offer(Lot),
    Bid(u8),
}

impl State {
    fn sell(&mut self, lot: Lot) {
        let bids = std::mem::take(&mut self.bids).map(Option::unwrap_or_default);
        let is_highest =
            |&seat: &usize| (0..SEATS).all(|other| other == seat || bids[other] < bids[seat]);
        if let Some(buyer) = (0..SEATS).find(is_highest) {
            self.collectors[buyer].coins -= bids[buyer];
            *self.collectors[buyer].points_of(lot.kind) += lot.points;
        }
        (self.lot, self.lots_left) = (None, self.lots_left - 1);
    }
}

impl SimpleGame for Auction {
    type State = State;
    type Move = Move;
    type View = View;

    fn info(&self) -> Info {
        let mut info = Info::new("Auction", &["Collector 1", "Collector 2", "Collector 3"]);
        info.rules_text = RULES.into();
        info.structure = Some(Structure::zero_sum().with_chance().simultaneous());
        info
    }

    fn start(&self) -> State {
        let collectors = [Collector { coins: PURSE, paintings: 0, statues: 0, vases: 0 }; SEATS];
        State { tastes: Vec::new(), collectors, lot: None, lots_left: LOTS, bids: [None; SEATS] }
    }

    fn turn(&self, state: &State) -> Turn {
        let bidders = (0..SEATS as u8).map(Seat).filter(|seat| state.bids[seat.index()].is_none());
        match (state.lots_left, state.lot) {
            (0, _) => Turn::Over,
            (_, None) => Turn::Chance,
            (_, Some(_)) => Turn::Seats(bidders.collect()),
        }
    }

    fn outcomes(&self, state: &State) -> impl IntoIterator<Item = Move> {
        let lots =
            KINDS.into_iter().flat_map(|kind| (1..=4).map(move |points| Lot { kind, points }));
        if state.tastes.len() < SEATS {
            KINDS.map(Move::Love).to_vec()
        } else {
            lots.map(Move::Offer).collect()
        }
    }

    fn view(&self, state: &State, seat: Seat) -> View {
        let &State { collectors, lot, lots_left, .. } = state;
        let (taste, coins) =
            (state.tastes.get(seat.index()).copied(), collectors[seat.index()].coins);
        View { taste, coins, collectors, lot, lots_left }
    }

    fn moves(&self, view: &View) -> impl IntoIterator<Item = Move> {
        (0..=view.coins).map(Move::Bid)
    }

    fn apply(&self, state: &mut State, by: Mover, chosen: Move) {
        match chosen {
            Move::Love(kind) => state.tastes.push(kind),
            Move::Offer(lot) => state.lot = Some(lot),
            Move::Bid(coins) => state.bids[by.index()] = Some(coins),
        }
        if let Some(lot) = state.lot.filter(|_| state.bids.iter().all(Option::is_some)) {
            state.sell(lot);
        }
    }

    /// Those with the most points share the win.
    fn payoff(&self, state: &State, seat: Seat) -> f32 {
        let scores: [u8; SEATS] =
            std::array::from_fn(|at| state.collectors[at].score(state.tastes[at]));
        let own = scores[seat.index()];
        let sharing = scores.iter().filter(|&&score| score == own).count();
        if scores.iter().all(|&score| score <= own) { 1.0 / sharing as f32 } else { 0.0 }
    }
}
