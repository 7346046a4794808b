//! Whist: thirteen tricks for two partnerships. The last card dealt is shown, and names trumps.

use bluffkit_core::cards::{self, Card, CardSet, Trick};
use bluffkit_core::game::{Info, Structure};
use bluffkit_core::parts::GamePart;
use bluffkit_core::scene::Scene;
use bluffkit_core::{Mover, PartError, Registry, Seat, SimpleGame, Turn};
use serde::{Deserialize, Serialize};

const NAMES: [&str; 4] = ["North", "East", "South", "West"];

struct Whist;

#[derive(Clone)]
struct State {
    stock: CardSet,
    hands: [CardSet; 4],
    table: Table,
}

/// What everyone sees.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Table {
    turned_up: Option<Card>,
    trick: Trick,
    last_trick: Trick,
    /// By team: North and South, then East and West.
    tricks_won: [u8; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct View {
    seat: Seat,
    hand: CardSet,
    table: Table,
}

impl SimpleGame for Whist {
    type State = State;
    type Move = Card;
    type View = View;

    fn info(&self) -> Info {
        let mut info = Info::new("Whist", &NAMES);
        info.rules_text = "Follow suit if you can. The highest trump takes a trick, or else the \
            highest card of the suit led. You and the seat opposite win with seven tricks."
            .into();
        info.structure = Some(Structure::zero_sum().with_teams([[0, 2], [1, 3]]).with_chance());
        info.art = cards::art();
        info
    }

    fn start(&self) -> State {
        let trick = Trick::new(Seat(0), 4);
        let table = Table { turned_up: None, trick, last_trick: trick, tricks_won: [0, 0] };
        State { stock: CardSet::DECK, hands: Default::default(), table }
    }

    fn turn(&self, state: &State) -> Turn {
        match state.table.trick.to_play() {
            _ if !state.stock.is_empty() => Turn::Chance,
            seat if state.hands[seat.index()].is_empty() => Turn::Over,
            seat => Turn::of(seat),
        }
    }

    fn view(&self, state: &State, seat: Seat) -> View {
        View { seat, hand: state.hands[seat.index()], table: state.table }
    }

    fn outcomes(&self, state: &State) -> impl IntoIterator<Item = Card> {
        state.stock
    }

    fn moves(&self, view: &View) -> impl IntoIterator<Item = Card> {
        view.table.trick.playable(view.hand)
    }

    fn apply(&self, State { stock, hands, table }: &mut State, by: Mover, card: Card) {
        let Mover::Seat(seat) = by else {
            hands[(52 - stock.len()) % 4].insert(card);
            stock.remove(card);
            table.turned_up = stock.is_empty().then_some(card);
            return;
        };
        hands[seat.index()].remove(card);
        table.trick.play(card);
        if table.trick.is_complete() {
            let winner = table.trick.winner(table.turned_up.map(Card::suit));
            table.tricks_won[winner.index() % 2] += 1;
            table.last_trick = std::mem::replace(&mut table.trick, Trick::new(winner, 4));
        }
    }

    fn payoff(&self, state: &State, seat: Seat) -> f32 {
        f32::from(state.table.tricks_won[seat.index() % 2] >= 7)
    }

    fn scene(&self, View { seat: viewer, hand, table }: &View) -> Scene {
        let mut scene = Scene::default();
        let tricks_left = 13 - usize::from(table.tricks_won[0] + table.tricks_won[1]);
        for (seat, name) in (0..).map(Seat).zip(NAMES) {
            let has_played = table.trick.plays().any(|(player, _)| player == seat);
            let zone = match seat == *viewer {
                true => scene.add_hand(seat, name, *hand),
                false => scene.add_hidden_hand(seat, name, tricks_left - usize::from(has_played)),
            };
            zone.note = format!("{} won", table.tricks_won[seat.index() % 2]);
        }
        let trumps = table.turned_up.map(|card| format!("{} are trumps", card.suit().sign()));
        scene.add_trick("Trick", &table.trick, &NAMES).note = trumps.unwrap_or_default();
        scene.add_trick("Last trick", &table.last_trick, &NAMES);
        scene
    }

    fn narrate(
        &self,
        before: &View,
        View { table, .. }: &View,
        _: Option<&Card>,
    ) -> Option<String> {
        let name = |seat: Seat| NAMES[seat.index()];
        if before.table.turned_up.is_none() {
            return Some(format!("West deals, and turns up {}.", table.turned_up?));
        } else if let Some((seat, card)) = table.trick.plays().last() {
            return Some(format!("{} plays {card}.", name(seat)));
        }
        let ((seat, card), winner) = (table.last_trick.plays().last()?, table.trick.to_play());
        Some(format!("{} plays {card}. {} takes the trick.", name(seat), name(winner)))
    }
}

/// Adds the game.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    registry.add_game(GamePart::simple("whist", "Thirteen tricks, in pairs", |_| Ok(Whist)))
}

#[cfg(feature = "plugin")]
bluffkit_plugin::export!(register);
