//! The rules, and their options.

use bluffkit_core::game::{Capabilities, Info, Structure};
use bluffkit_core::parts::{GamePart, Options};
use bluffkit_core::{Action, Game, Mover, PartError, Registry, Rng, Seat, Turn};

use crate::chess::{Board, Role, Roles, Side, Square, squares};
use crate::prompt::{Prompt, tried};
use crate::state::hiding_places;
use crate::umpire::{Percept, Umpire};
use crate::{State, View, interface, notation, pgn};

/// The game of Kriegspiel, with its options chosen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Kriegspiel {
    pub(crate) umpire: Umpire,
    /// The kinds of man that the opponent cannot see.
    pub(crate) hidden: Roles,
    pub(crate) repetitions: Option<u32>,
    pub(crate) quiet_moves: Option<u32>,
    pub(crate) max_moves: u32,
    /// The first position, its plies since a capture or a pawn's move, and its move's number.
    pub(crate) start: (Board, u16, u16),
}

/// Adds the game alone.
pub fn game(registry: &mut Registry) -> Result<(), PartError> {
    let about = "Kriegspiel: chess in which you see only your own men";
    let rules = "`wild16`, `berkeley`, `berkeley_any` (with \"Any?\"), `cincinnati` or `rand`";
    let hidden =
        "the letters of the men that are hidden: \"QB\" is an Invisible Chess, \"\" plain chess";
    let position = "a FEN to start from; if one side has no men, chance hides its lone king";
    registry.add_game(
        GamePart::game("kriegspiel", about, Kriegspiel::read)
            .option("rules", "wild16", rules)
            .option("hidden", "\"KQRBNP\"", hidden)
            .option("repetitions", "3", "a position that stands this often is a draw; or `None`")
            .option(
                "quiet_moves",
                "50",
                "a draw after this many moves with no capture or pawn's move; or `None`",
            )
            .option("max_moves", "1000", "a draw after this many moves by each side")
            .option("position", "None", position)
            .offer(
                "rules",
                "Umpire's rules",
                &[
                    ("wild16", "Wild 16"),
                    ("berkeley", "Berkeley"),
                    ("berkeley_any", "Berkeley, with \"Any?\""),
                    ("cincinnati", "Cincinnati"),
                    ("rand", "RAND"),
                ],
            )
            .offer(
                "hidden",
                "Hidden pieces",
                &[("\"KQRBNP\"", "All"), ("\"QB\"", "Queens and bishops"), ("\"\"", "None")],
            ),
    )
}

impl Kriegspiel {
    /// The game with the options of the part `kriegspiel`.
    pub fn read(options: &Options) -> Result<Kriegspiel, PartError> {
        let hidden =
            options.get::<String>("hidden")?.chars().map(Role::lettered).collect::<Option<_>>();
        let fen = options.get::<Option<String>>("position")?;
        let start = Board::read(fen.as_deref().unwrap_or(Board::START));
        let game = Kriegspiel {
            umpire: options.choice("rules", &Umpire::NAMED)?,
            hidden: hidden.ok_or_else(|| options.refuse("hidden", "give letters from KQRBNP"))?,
            repetitions: options.optional("repetitions", 2..=100)?,
            quiet_moves: options.optional("quiet_moves", 1..=10_000)?,
            max_moves: options.within("max_moves", 1..=10_000)?,
            start: start.map_err(|cause| options.refuse("position", cause))?,
        };
        let state = game.start();
        let cause = match state.awaits_king() {
            true if !game.hidden.has(Role::King) => {
                "a king can be left out only if kings are hidden"
            }
            true if hiding_places(&state.board) == 0 => "no square is safe for the lone king",
            false if state.outcome.is_some() => "the game is over there already",
            _ => return Ok(game),
        };
        Err(options.refuse("position", cause))
    }

    /// The number of the move that follows so many plies.
    pub(crate) fn move_number(&self, plies: u32) -> u32 {
        u32::from(self.start.2) + (plies + self.start.0.turn as u32) / 2
    }

    fn playout(&self, state: &mut State, rng: &mut Rng) -> u64 {
        let hides = state.awaits_king();
        if hides {
            let places = hiding_places(&state.board);
            let place = squares(places).nth(rng.below(places.count_ones() as usize));
            self.hide_king(state, place.unwrap_or(Square::first(places)), &mut |_, _| {});
        }
        u64::from(hides) + state.playout(self, rng)
    }

    fn hide_king(&self, state: &mut State, square: Square, tell: &mut impl FnMut(Seat, Percept)) {
        let owner = !state.board.turn;
        state.board.put(owner, Role::King, square);
        let said = state.open(self);
        tell(owner.seat(), Percept::Began(Some(square), said));
        tell((!owner).seat(), Percept::Began(None, said));
    }
}

impl Game for Kriegspiel {
    type State = State;
    type Percept = Percept;
    type View = View;

    fn info(&self) -> Info {
        let mut info = Info::new("Kriegspiel", &Side::BOTH.map(Side::name));
        let in_turn = Structure::zero_sum();
        info.structure =
            Some(if self.start().awaits_king() { in_turn.with_chance() } else { in_turn });
        info.default_agent = "lantern".into();
        info.population = vec!["habitual".into()];
        info.default_extractor = Some("squares".into());
        interface::describe(self, &mut info);
        info
    }

    fn start(&self) -> State {
        let mut state = State::new(self.start.0, Prompt::default(), 0, self.start.1.into());
        if !state.awaits_king() {
            state.open(self);
        }
        state
    }

    fn turn(&self, state: &State) -> Turn {
        match state.outcome {
            Some(_) => Turn::Over,
            None if state.awaits_king() => Turn::Chance,
            None => Turn::of(state.board.turn.seat()),
        }
    }

    fn actions(&self, state: &State, by: Mover, out: &mut Vec<Action>) {
        match by {
            Mover::Seat(_) => state.prompt.actions(self, &state.board, out),
            Mover::Chance => {
                out.extend(squares(hiding_places(&state.board)).map(|at| Action(at.index() as u64)))
            }
        }
    }

    fn apply(
        &self,
        state: &mut State,
        by: Mover,
        action: Action,
        tell: &mut impl FnMut(Seat, Percept),
    ) {
        let (mover, other) = (state.board.turn.seat(), (!state.board.turn).seat());
        match tried(action) {
            _ if by == Mover::Chance => self.hide_king(state, Square::new(action.0 as usize), tell),
            None => {
                let answer = Percept::Asked(state.ask());
                tell(mover, answer);
                tell(other, answer);
            }
            Some(play) if state.board.allows(play) => {
                let said = state.play(self, play);
                tell(mover, Percept::Moved(play, said));
                tell(other, Percept::Heard(said));
            }
            Some(play) => {
                state.prompt.refused.push(play);
                tell(mover, Percept::Refused(play));
                if self.umpire.refuses_aloud() {
                    tell(other, Percept::Rebuffed);
                }
            }
        }
    }

    fn payoff(&self, state: &State, seat: Seat) -> f32 {
        let winner = state.outcome.and_then(|outcome| outcome.winner());
        winner.map_or(0.5, |winner| f32::from(winner.seat() == seat))
    }

    fn view(&self, seat: Seat) -> View {
        View::new(self, Side::of(seat))
    }

    fn observe(&self, view: &mut View, percept: &Percept) {
        view.observe(self, percept);
    }

    fn legal(&self, view: &View, out: &mut Vec<Action>) {
        if view.has_turn() {
            view.prompt.actions(self, &view.board, out);
        }
    }

    fn notation(&self, by: Mover, action: Action, out: &mut String) {
        notation::write(by, action, out);
    }

    fn capabilities(&self, can: &mut Capabilities<Self>) {
        can.playout = Some(Self::playout);
        can.sample = Some(Self::sample);
        can.labels = Some(Self::labels);
        can.twin = Some(Self::twin);
        can.interpret = Some(notation::read);
        can.encoders = crate::encoding::ENCODERS;
        can.numbering = Some(crate::encoding::NUMBERING);
        interface::install(can);
        pgn::install(can);
    }
}
