//! A game to start from. Each seat is dealt a secret card, and the higher wins, unless it is folded.
//!
//! The referee keeps the `State`. A seat knows only its `View`, so keep a secret by leaving it out
//! of that. bluffkit's `docs/tutorial.md` goes through every function.

use bluffkit_core::game::{Info, Structure};
use bluffkit_core::parts::GamePart;
use bluffkit_core::{Mover, PartError, Registry, Seat, SimpleGame, Turn};
use serde::{Deserialize, Serialize};

struct Rules;

/// The referee's truth. Both lists are by seat.
#[derive(Clone, Default)]
struct State {
    cards: Vec<u8>,
    choices: Vec<Move>,
}

/// What a seat or chance does. People type `fold` or `stay`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Move {
    Deal(u8),
    Fold,
    Stay,
}

/// What one seat sees.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct View {
    your_card: Option<u8>,
    choices: Vec<Move>,
}

impl SimpleGame for Rules {
    type State = State;
    type Move = Move;
    type View = View;

    fn info(&self) -> Info {
        let title = "PART_NAME";
        let mut info = Info::new(title, &["First", "Second"]);
        info.rules_text = "You each get a secret card from 1 to 6, and in turn fold or stay. \
            Folding scores a quarter. If both stay, the higher card takes all."
            .into();
        // For partnerships, add `.with_teams([[0, 2], [1, 3]])`.
        info.structure = Some(Structure::zero_sum().with_chance());
        info
    }

    fn start(&self) -> State {
        State::default()
    }

    fn turn(&self, state: &State) -> Turn {
        match state.choices[..] {
            _ if state.cards.len() < 2 => Turn::Chance,
            [] => Turn::of(Seat(0)),
            [Move::Stay] => Turn::of(Seat(1)),
            _ => Turn::Over,
        }
    }

    fn view(&self, state: &State, seat: Seat) -> View {
        View { your_card: state.cards.get(seat.index()).copied(), choices: state.choices.clone() }
    }

    fn moves(&self, _view: &View) -> impl IntoIterator<Item = Move> {
        [Move::Fold, Move::Stay]
    }

    fn outcomes(&self, state: &State) -> impl IntoIterator<Item = Move> {
        (1..=6).filter(|card| !state.cards.contains(card)).map(Move::Deal)
    }

    fn apply(&self, state: &mut State, _by: Mover, chosen: Move) {
        match chosen {
            Move::Deal(card) => state.cards.push(card),
            Move::Fold | Move::Stay => state.choices.push(chosen),
        }
    }

    fn payoff(&self, state: &State, seat: Seat) -> f32 {
        let other = seat.next(2);
        match state.choices.iter().position(|&choice| choice == Move::Fold) {
            Some(folder) if folder == seat.index() => 0.25,
            Some(_) => 0.75,
            None => f32::from(state.cards[seat.index()] > state.cards[other.index()]),
        }
    }
}

const NAME: &str = "PART_NAME";

/// Adds the game.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    registry.add_game(GamePart::simple(NAME, "The higher card wins", |_| Ok(Rules)))
}

#[cfg(feature = "plugin")]
bluffkit_plugin::export!(register);

#[test]
fn the_rules_are_sound_and_leak_nothing() -> Result<(), Box<dyn std::error::Error>> {
    let (registry, seed) = (Registry::with(&[register])?, bluffkit_core::Seed(1));
    let report = bluffkit_check::GameCheck::new(&registry, &NAME.parse()?, seed)?.run(200)?;
    assert!(report.twins > 0, "leaks were not checked");
    Ok(())
}
