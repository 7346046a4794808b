//! Three tricks for two partnerships: a game with teams and stakes, written the short way.

use bluffkit_core::game::{Info, Structure};
use bluffkit_core::parts::GamePart;
use bluffkit_core::{Mover, PartError, Registry, Seat, SimpleGame, Turn};
use serde::{Deserialize, Serialize};

const NAMES: [&str; 4] = ["North", "East", "South", "West"];
const SEATS: usize = NAMES.len();
const TRICKS: u8 = 3;
const CARDS: u8 = SEATS as u8 * TRICKS;

struct Partners;

#[derive(Clone, Default)]
struct State {
    hands: [Vec<u8>; SEATS],
    dealt: u8,
    leader: u8,
    trick: Vec<u8>,
    last_trick: Vec<u8>,
    /// By team: North and South, then East and West.
    tricks_won: [u8; 2],
}

impl State {
    fn to_play(&self) -> Seat {
        Seat((self.leader + self.trick.len() as u8) % SEATS as u8)
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Move {
    Deal(u8),
    Card(u8),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct View {
    your_hand: Vec<u8>,
    trick: Vec<u8>,
    last_trick: Vec<u8>,
    your_sides_tricks: u8,
    to_play: String,
}

impl SimpleGame for Partners {
    type State = State;
    type Move = Move;
    type View = View;

    fn info(&self) -> Info {
        let mut info = Info::new("Partners", &NAMES);
        info.rules_text = "Each seat gets three of the cards 1 to 12. The highest card takes a \
            trick, and leads to the next. You and the seat opposite win if you take two."
            .into();
        let teams = Structure::zero_sum().with_teams([[0, 2], [1, 3]]);
        info.structure = Some(teams.with_chance().with_stakes(0.0..=TRICKS.into(), "tricks"));
        info
    }

    fn start(&self) -> State {
        State::default()
    }

    fn turn(&self, state: &State) -> Turn {
        if state.dealt < CARDS {
            Turn::Chance
        } else if state.tricks_won[0] + state.tricks_won[1] == TRICKS {
            Turn::Over
        } else {
            Turn::of(state.to_play())
        }
    }

    fn view(&self, state: &State, seat: Seat) -> View {
        View {
            your_hand: state.hands[seat.index()].clone(),
            trick: state.trick.clone(),
            last_trick: state.last_trick.clone(),
            your_sides_tricks: state.tricks_won[seat.index() % 2],
            to_play: NAMES[state.to_play().index()].into(),
        }
    }

    fn moves(&self, view: &View) -> impl IntoIterator<Item = Move> {
        view.your_hand.iter().copied().map(Move::Card)
    }

    fn outcomes(&self, state: &State) -> impl IntoIterator<Item = Move> {
        let is_dealt = |card: &u8| state.hands.iter().any(|hand| hand.contains(card));
        (1..=CARDS).filter(move |card| !is_dealt(card)).map(Move::Deal)
    }

    fn apply(&self, state: &mut State, by: Mover, chosen: Move) {
        match chosen {
            Move::Deal(card) => {
                state.hands[usize::from(state.dealt) % SEATS].push(card);
                state.dealt += 1;
            }
            Move::Card(card) => {
                state.hands[by.index()].retain(|&held| held != card);
                state.trick.push(card);
            }
        }
        if state.trick.len() == SEATS {
            let highest = (0..SEATS).max_by_key(|&at| state.trick[at]).unwrap_or(0);
            state.leader = (state.leader + highest as u8) % SEATS as u8;
            state.tricks_won[usize::from(state.leader % 2)] += 1;
            state.last_trick = std::mem::take(&mut state.trick);
        }
    }

    fn payoff(&self, state: &State, seat: Seat) -> f32 {
        f32::from(state.tricks_won[seat.index() % 2]) / f32::from(TRICKS)
    }

    fn narrate(&self, before: &View, after: &View, _: Option<&Move>) -> Option<String> {
        if after.your_hand.len() > before.your_hand.len() {
            return Some(format!("You are dealt {}.", after.your_hand.last()?));
        }
        let (player, next) = (&before.to_play, &after.to_play);
        Some(match after.trick.last() {
            Some(card) => format!("{player} plays {card}."),
            None => format!("{player} plays {}. {next} takes the trick.", after.last_trick.last()?),
        })
    }
}

/// Adds the game.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    registry.add_game(GamePart::simple("partners", "Three tricks, in pairs", |_| Ok(Partners)))
}

#[cfg(feature = "plugin")]
bluffkit_plugin::export!(register);
