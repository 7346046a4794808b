//! Phantom Tic-Tac-Toe: three in a row, without seeing the other's marks.

use bluffkit_core::game::{Capabilities, Info, Structure};
use bluffkit_core::parts::{AgentPart, GamePart};
use bluffkit_core::scene::{Art, Scene, Spot, Token, Tone};
use bluffkit_core::simple::Simple;
use bluffkit_core::{Mover, PartError, Registry, Rng, Seat, SimpleGame, Turn};
use serde::{Deserialize, Serialize};

const NAMES: [&str; 2] = ["X", "O"];
const RULES: &str = "Make three in a row. You cannot see the other marks: if you try a square \
    that is taken, you are told so, and try again.";
const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

struct Phantom;

/// Whose mark is on each square.
type Board = [Option<Seat>; 9];

#[derive(Clone, Default, Hash)]
struct State {
    board: Board,
    /// For each seat, the squares that it has marked or found taken.
    known: [Board; 2],
    marks: u8,
    winner: Option<Seat>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Move {
    Try(usize),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct View {
    board: Board,
    marks: u8,
}

impl SimpleGame for Phantom {
    type State = State;
    type Move = Move;
    type View = View;

    fn info(&self) -> Info {
        let mut info = Info::new("Phantom Tic-Tac-Toe", &NAMES);
        info.rules_text = RULES.into();
        info.structure = Some(Structure::zero_sum());
        info.art.push(Art::new("X", "X", Tone::Blue, &["X", "╲ ╱\n ╳ \n╱ ╲"]));
        info.art.push(Art::new("O", "O", Tone::Red, &["O", "╭─╮\n│ │\n╰─╯"]));
        info
    }

    fn start(&self) -> State {
        State::default()
    }

    fn turn(&self, state: &State) -> Turn {
        let is_over = state.winner.is_some() || state.marks == 9;
        if is_over { Turn::Over } else { Turn::of(Seat(state.marks % 2)) }
    }

    fn view(&self, state: &State, seat: Seat) -> View {
        View { board: state.known[seat.index()], marks: state.marks }
    }

    fn moves(&self, view: &View) -> impl IntoIterator<Item = Move> {
        (0..9).filter(|&square| view.board[square].is_none()).map(Move::Try)
    }

    fn apply(&self, state: &mut State, by: Mover, Move::Try(square): Move) {
        if state.board[square].is_none() {
            state.board[square] = by.seat();
            state.marks += 1;
            if LINES.iter().any(|line| line.iter().all(|&at| state.board[at] == by.seat())) {
                state.winner = by.seat();
            }
        }
        state.known[by.index()][square] = state.board[square];
    }

    fn payoff(&self, state: &State, seat: Seat) -> f32 {
        state.winner.map_or(0.5, |winner| if winner == seat { 1.0 } else { 0.0 })
    }

    fn notation(&self, &Move::Try(square): &Move) -> String {
        format!("{}{}", ["a", "b", "c"][square % 3], square / 3 + 1)
    }

    fn scene(&self, view: &View) -> Scene {
        let mut scene = Scene::grid(3, 3);
        for (square, mark) in (0..).zip(view.board) {
            if let Some(seat) = mark {
                scene.tokens.push(Token::new(
                    square.into(),
                    Spot::Place(square),
                    NAMES[seat.index()],
                ));
            }
        }
        scene
    }

    fn places(&self, _: &View, &Move::Try(square): &Move) -> Vec<u16> {
        vec![square as u16]
    }

    fn narrate(&self, before: &View, after: &View, own_move: Option<&Move>) -> Option<String> {
        Some(match own_move.map(|tried| self.notation(tried)) {
            Some(square) if after.marks > before.marks => format!("You mark {square}."),
            Some(square) => format!("{square} is taken; try again."),
            None => "They mark a square.".into(),
        })
    }

    fn reveal(&self, state: &State, _: Seat) -> View {
        View { board: state.board, marks: state.marks }
    }

    fn capabilities(&self, can: &mut Capabilities<Simple<Self>>) {
        can.merge_equal_states();
    }
}

/// Takes the centre if it may, and otherwise any square.
fn centre_first(view: &View, moves: &[Move], rng: &mut Rng) -> Move {
    if view.board[4].is_none() { Move::Try(4) } else { moves[rng.below(moves.len())] }
}

/// Adds the game and its agent.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    registry.add_game(GamePart::simple("phantom", "Tic-Tac-Toe, played blind", |_| Ok(Phantom)))?;
    let agent =
        AgentPart::simple("centre", "Takes the centre first", |_| Ok(Phantom), centre_first);
    registry.add_agent(agent.only_for("phantom"))
}

#[cfg(feature = "plugin")]
bluffkit_plugin::export!(register);
