//! A game to start from. Each seat is dealt a secret card, and the higher wins, unless it is folded.
//!
//! The referee keeps the `State`. A seat knows only what `apply` tells it, so keep a secret by not
//! telling it. bluffkit's `docs/tutorial.md` goes through every function.

use bluffkit_core::game::{Capabilities, Info};
use bluffkit_core::parts::GamePart;
use bluffkit_core::{Action, Game, Mover, PartError, Registry, Seat, Turn};
use serde::{Deserialize, Serialize};

const CARDS: u64 = 6;
const FOLD: Action = Action(0);
const STAY: Action = Action(1);

struct Rules;

/// The referee's truth.
#[derive(Clone, Default)]
struct State {
    cards: Vec<u64>,
    choices: Vec<Action>,
}

/// What a seat learns from one step.
#[derive(Debug, Serialize, Deserialize)]
enum Percept {
    Dealt(u64),
    Chose(Seat, Action),
}

/// All that a seat knows.
#[derive(Clone, PartialEq)]
struct View {
    seat: Seat,
    card: Option<u64>,
}

impl Game for Rules {
    type State = State;
    type Percept = Percept;
    type View = View;

    fn info(&self) -> Info {
        let title = "PART_NAME";
        let mut info = Info::new(title, &["First", "Second"]);
        info.rules_text = "You each get a secret card from 1 to 6, and in turn fold or stay. \
            Folding scores a quarter. If both stay, the higher card takes all."
            .into();
        info
    }

    fn start(&self) -> State {
        State::default()
    }

    fn turn(&self, state: &State) -> Turn {
        match state.choices[..] {
            _ if state.cards.len() < 2 => Turn::Chance,
            [] => Turn::of(Seat(0)),
            [STAY] => Turn::of(Seat(1)),
            _ => Turn::Over,
        }
    }

    fn actions(&self, state: &State, by: Mover, out: &mut Vec<Action>) {
        let deck = (1..=CARDS).filter(|card| !state.cards.contains(card));
        match by {
            Mover::Chance => out.extend(deck.map(Action)),
            Mover::Seat(_) => out.extend([FOLD, STAY]),
        }
    }

    fn apply(
        &self,
        state: &mut State,
        by: Mover,
        action: Action,
        tell: &mut impl FnMut(Seat, Percept),
    ) {
        match by {
            Mover::Chance => {
                tell(Seat(state.cards.len() as u8), Percept::Dealt(action.0));
                state.cards.push(action.0);
            }
            Mover::Seat(seat) => {
                state.choices.push(action);
                tell(seat, Percept::Chose(seat, action));
                tell(seat.next(2), Percept::Chose(seat, action));
            }
        }
    }

    fn payoff(&self, state: &State, seat: Seat) -> f32 {
        let (own, other) = (seat.index(), seat.next(2).index());
        match state.choices.iter().position(|&choice| choice == FOLD) {
            Some(folder) if folder == own => 0.25,
            Some(_) => 0.75,
            None => f32::from(state.cards[own] > state.cards[other]),
        }
    }

    fn view(&self, seat: Seat) -> View {
        View { seat, card: None }
    }

    fn observe(&self, view: &mut View, percept: &Percept) {
        if let Percept::Dealt(card) = *percept {
            view.card = Some(card);
        }
    }

    fn legal(&self, _view: &View, out: &mut Vec<Action>) {
        out.extend([FOLD, STAY]);
    }

    fn notation(&self, by: Mover, action: Action, out: &mut String) {
        match by {
            Mover::Chance => out.push_str(&action.0.to_string()),
            Mover::Seat(_) => out.push_str(if action == FOLD { "fold" } else { "stay" }),
        }
    }

    fn capabilities(&self, can: &mut Capabilities<Self>) {
        can.narrate = Some(|_, view, percept| {
            Some(match *percept {
                Percept::Dealt(card) => format!("Your card is {card}."),
                Percept::Chose(seat, choice) => {
                    let who = if seat == view.seat { "You" } else { "They" };
                    format!("{who} {}.", if choice == FOLD { "fold" } else { "stay" })
                }
            })
        });
        // This says what is secret, for the leak check: the other seat might hold any card left.
        can.twin = Some(|_, history, seat, rng| {
            let dealt = history.get(..2)?;
            let deck = (1..=CARDS).map(|card| (Mover::Chance, Action(card)));
            let left: Vec<_> = deck.filter(|card| !dealt.contains(card)).collect();
            let mut twin = history.to_vec();
            twin[seat.next(2).index()] = rng.pick(&left)?;
            Some(twin)
        });
    }
}

const NAME: &str = "PART_NAME";

/// Adds the game.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    registry.add_game(GamePart::game(NAME, "The higher card wins", |_| Ok(Rules)))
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
