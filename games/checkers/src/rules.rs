//! The rules, and their options.

use bluffkit_core::game::{Capabilities, Export, Info, Structure};
use bluffkit_core::parts::{GamePart, Options};
use bluffkit_core::{Action, Game, Mover, PartError, Registry, Rng, Seat, Turn};

use crate::board::{Board, Side};
use crate::moves::Move;
use crate::{State, View, features, fen, interface, notation, pdn};

/// The most that the option `quiet_moves` allows.
pub(crate) const MOST_QUIET: u32 = 10_000;

/// The game of checkers, with its options chosen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Checkers {
    pub(crate) repetitions: Option<u32>,
    pub(crate) quiet_moves: u32,
    pub(crate) start: Board,
}

/// Adds the game `checkers`.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    let quiet = "a draw after this many moves by each side with no capture or man's move";
    registry.add_game(
        GamePart::game("checkers", "Checkers, or English draughts", Checkers::read)
            .option("repetitions", "3", "a position that stands this often is a draw; or `None`")
            .option("quiet_moves", "40", quiet)
            .option("position", "None", "where to start, such as \"B:W21,22,K3:B1-12\"")
            .offer_numbers("quiet_moves", "King moves before a draw", [20, 40, 80]),
    )
}

impl Checkers {
    /// The game with the options of the part `checkers`.
    pub fn read(options: &Options) -> Result<Checkers, PartError> {
        let position = options.get::<Option<String>>("position")?;
        let start = position.as_deref().map_or(Ok(Board::START), fen::read);
        Ok(Checkers {
            repetitions: options.optional("repetitions", 2..=10)?,
            quiet_moves: options.within("quiet_moves", 1..=MOST_QUIET)?,
            start: start.map_err(|cause| options.refuse("position", cause))?,
        })
    }

    fn playout(&self, state: &mut State, rng: &mut Rng) -> u64 {
        let mut plies = 0;
        while state.outcome.is_none() {
            state.play(self, state.board.random_move(rng));
            plies += 1;
        }
        plies
    }

    fn interpret(&self, view: &View, text: &str) -> Result<Action, String> {
        match view.has_turn() {
            true => notation::read(&view.state.board, text).map(Action::from),
            false => Err("It is not your turn.".into()),
        }
    }
}

impl Game for Checkers {
    type State = State;
    /// A move, as its action's number.
    type Percept = u32;
    type View = View;

    fn info(&self) -> Info {
        let mut info = Info::new("Checkers", &Side::NAMES);
        info.structure = Some(Structure::zero_sum());
        info.default_agent = "alphabeta".into();
        info.has_secrets = false;
        interface::describe(self, &mut info);
        info
    }

    fn start(&self) -> State {
        State::new(self.start)
    }

    fn turn(&self, state: &State) -> Turn {
        if state.outcome.is_some() { Turn::Over } else { Turn::of(state.board.turn.seat()) }
    }

    fn actions(&self, state: &State, _: Mover, out: &mut Vec<Action>) {
        state.board.for_each_move(&mut |play| out.push(play.into()));
    }

    fn apply(&self, state: &mut State, _: Mover, action: Action, tell: &mut impl FnMut(Seat, u32)) {
        state.play(self, Move(action.0 as u32));
        Side::BOTH.iter().for_each(|side| tell(side.seat(), action.0 as u32));
    }

    fn payoff(&self, state: &State, seat: Seat) -> f32 {
        let winner = state.outcome.and_then(|outcome| outcome.winner());
        winner.map_or(0.5, |winner| f32::from(winner.seat() == seat))
    }

    fn view(&self, seat: Seat) -> View {
        View::new(self, Side::of(seat))
    }

    fn observe(&self, view: &mut View, percept: &u32) {
        view.observe(self, Move(*percept));
    }

    fn legal(&self, view: &View, out: &mut Vec<Action>) {
        if view.has_turn() {
            self.actions(&view.state, view.side.seat().into(), out);
        }
    }

    fn notation(&self, _: Mover, action: Action, out: &mut String) {
        out.push_str(&Move(action.0 as u32).to_string());
    }

    fn capabilities(&self, can: &mut Capabilities<Self>) {
        can.sample = Some(|_, view, _, _| Some(view.state.clone()));
        can.random_action = Some(|_, state, _, rng| state.board.random_move(rng).into());
        can.playout = Some(Self::playout);
        can.interpret = Some(Self::interpret);
        can.import = Some(|usual, text| pdn::DIALECT.read(text, |sheet| pdn::read(usual, sheet)));
        can.export = Some(Export { format: "pdn", write: pdn::write });
        features::install(can);
        interface::install(can);
    }
}
