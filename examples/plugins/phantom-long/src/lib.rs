//! Phantom Tic-Tac-Toe, written the long way: it says itself what each step tells each seat.

use bluffkit_core::game::{Capabilities, History, Info, replay};
use bluffkit_core::parts::GamePart;
use bluffkit_core::scene::{Answer, Art, Pick, Scene, Spot, Token, Tone};
use bluffkit_core::{Action, Game, Mover, PartError, Registry, Rng, Seat, Turn};

const NAMES: [&str; 2] = ["X", "O"];
/// The rows, columns and diagonals. Each octal digit is one row of the board.
const LINES: [Squares; 8] = [0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

struct Phantom;

/// A set of squares, with a bit for each.
type Squares = u16;

#[derive(Clone, Default)]
struct State {
    /// By seat.
    marks: [Squares; 2],
    /// By seat, the squares that it has marked or found taken.
    tried: [Squares; 2],
}

#[derive(Debug, serde::Serialize, serde::Deserialize)]
enum Percept {
    Marked(Action),
    Taken(Action),
    OtherMarked,
}

#[derive(Clone, PartialEq)]
struct View {
    seat: Seat,
    /// By seat, the marks that are known.
    marks: [Squares; 2],
}

impl Game for Phantom {
    type State = State;
    type Percept = Percept;
    type View = View;

    fn info(&self) -> Info {
        let mut info = Info::new("Phantom Tic-Tac-Toe", &NAMES);
        info.rules_text = "Make three in a row, without seeing the other marks.".into();
        info.art.push(Art::new("X", "X", Tone::Blue, &["X"]));
        info.art.push(Art::new("O", "O", Tone::Red, &["O"]));
        info
    }

    fn start(&self) -> State {
        State::default()
    }

    fn turn(&self, state: &State) -> Turn {
        let count = (state.marks[0] | state.marks[1]).count_ones() as u8;
        let is_over = count == 9 || state.marks.into_iter().any(has_line);
        if is_over { Turn::Over } else { Turn::of(Seat(count % 2)) }
    }

    fn actions(&self, state: &State, by: Mover, out: &mut Vec<Action>) {
        out.extend(squares_outside(state.tried[by.index()]));
    }

    fn apply(
        &self,
        state: &mut State,
        by: Mover,
        square: Action,
        tell: &mut impl FnMut(Seat, Percept),
    ) {
        let Mover::Seat(seat) = by else { return };
        let other = seat.next(2);
        state.tried[seat.index()] |= bit(square);
        if state.marks[other.index()] & bit(square) != 0 {
            tell(seat, Percept::Taken(square));
        } else {
            state.marks[seat.index()] |= bit(square);
            tell(seat, Percept::Marked(square));
            tell(other, Percept::OtherMarked);
        }
    }

    fn payoff(&self, state: &State, seat: Seat) -> f32 {
        let winner = state.marks.into_iter().position(has_line);
        winner.map_or(0.5, |winner| if winner == seat.index() { 1.0 } else { 0.0 })
    }

    fn view(&self, seat: Seat) -> View {
        View { seat, marks: [0, 0] }
    }

    fn observe(&self, view: &mut View, percept: &Percept) {
        match *percept {
            Percept::Marked(square) => view.marks[view.seat.index()] |= bit(square),
            Percept::Taken(square) => view.marks[view.seat.next(2).index()] |= bit(square),
            Percept::OtherMarked => {}
        }
    }

    fn legal(&self, view: &View, out: &mut Vec<Action>) {
        out.extend(squares_outside(view.marks[0] | view.marks[1]));
    }

    fn notation(&self, _: Mover, square: Action, out: &mut String) {
        out.push_str(&name(square));
    }

    fn capabilities(&self, can: &mut Capabilities<Self>) {
        can.twin = Some(twin);
        can.reveal = Some(|_, state, _| board(state.marks));
        can.scene = Some(|_, view, picks| match picks {
            [Pick::Place(square)] => Answer::Play(Action((*square).into())),
            _ => board(view.marks).into(),
        });
        can.narrate = Some(|_, _, percept| match *percept {
            Percept::Marked(square) => Some(format!("You mark {}.", name(square))),
            Percept::Taken(square) => Some(format!("{} is taken; try again.", name(square))),
            Percept::OtherMarked => Some("They mark a square.".into()),
        });
    }
}

fn bit(square: Action) -> Squares {
    1 << square.0
}

fn squares_outside(set: Squares) -> impl Iterator<Item = Action> {
    (0..9).map(Action).filter(move |&square| set & bit(square) == 0)
}

fn has_line(marks: Squares) -> bool {
    LINES.iter().any(|line| line & !marks == 0)
}

fn name(square: Action) -> String {
    format!("{}{}", ["a", "b", "c"][square.0 as usize % 3], square.0 / 3 + 1)
}

fn board(marks: [Squares; 2]) -> Scene {
    let mut scene = Scene::grid(3, 3);
    scene.status = "Pick a square.".into();
    scene.typing = "b2".into();
    for (square, place) in (0..).zip(&mut scene.places) {
        match marks.iter().position(|set| set >> square & 1 == 1) {
            Some(seat) => {
                scene.tokens.push(Token::new(square.into(), Spot::Place(square), NAMES[seat]))
            }
            None => place.open = true,
        }
    }
    scene
}

/// The same game without the other's refused tries, and with two untried squares swapped.
fn twin(game: &Phantom, steps: &[(Mover, Action)], seat: Seat, rng: &mut Rng) -> Option<History> {
    let (state, _) = replay(game, steps, seat)?;
    let untried = Vec::from_iter(squares_outside(state.tried[seat.index()]));
    let (first, second) = (rng.pick(&untried)?, rng.pick(&untried)?);
    let mut twin = History::new();
    for &(by, square) in steps {
        match square {
            _ if by == seat.into() => twin.push((by, square)),
            _ if state.marks[seat.index()] & bit(square) != 0 => {}
            _ if square == first => twin.push((by, second)),
            _ if square == second => twin.push((by, first)),
            _ => twin.push((by, square)),
        }
    }
    let (twins_state, _) = replay(game, &twin, seat)?;
    (game.turn(&twins_state) == game.turn(&state)).then_some(twin)
}

/// Adds the game.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    registry.add_game(GamePart::game("phantom-long", "Tic-Tac-Toe, played blind", |_| Ok(Phantom)))
}

#[cfg(feature = "plugin")]
bluffkit_plugin::export!(register);
