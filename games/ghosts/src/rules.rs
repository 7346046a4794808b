//! The rules.

use bluffkit_core::game::{Capabilities, Info, Sealed, Structure};
use bluffkit_core::parts::Options;
use bluffkit_core::{Action, Game, Mover, PartError, Seat, Seats, Turn};

use crate::moves::Move;
use crate::{Percept, Setup, State, View, art, notation, words};

/// The personas that the population prior is fitted to. The rest are kept out of it.
const POPULATION: [&str; 5] = ["rusher", "bluffer", "cautious", "aggressive", "habitual"];

/// The game of Ghosts.
#[derive(Clone, Copy, Debug)]
pub struct Ghosts {
    pub(crate) max_plies: u32,
}

impl Ghosts {
    /// The game with the options of the part `ghosts`.
    pub fn read(options: &Options) -> Result<Ghosts, PartError> {
        Ok(Ghosts { max_plies: options.within("max_plies", 1..=10_000)? })
    }
}

impl Game for Ghosts {
    type State = State;
    type Percept = Percept;
    type View = View;

    fn info(&self) -> Info {
        let mut info = Info::new("Ghosts", &words::SEATS);
        info.structure = Some(Structure::zero_sum().simultaneous());
        info.rules_text = words::rules(self.max_plies);
        info.guide = words::GUIDE.map(String::from).into();
        info.art = art::all();
        // A phone build has them in files of their own.
        if cfg!(not(target_family = "wasm")) {
            info.translations = vec![("ja".into(), include_str!("../messages/ja.ftl").into())];
        }
        info.default_agent = "seer".into();
        info.default_extractor = Some("paper17".into());
        info.decision_extractor = Some("extended".into());
        info.population = POPULATION.map(String::from).into();
        info
    }

    fn start(&self) -> State {
        State::default()
    }

    fn turn(&self, state: &State) -> Turn {
        if state.outcome.is_some() {
            Turn::Over
        } else if state.has_begun() {
            Turn::of(state.next_seat())
        } else {
            Turn::Seats(Seats::all(2).filter(|seat| state.setups[seat.index()].is_none()).collect())
        }
    }

    fn actions(&self, state: &State, _: Mover, out: &mut Vec<Action>) {
        if state.has_begun() {
            out.extend(state.mover.moves(state.next_seat()).map(Action::from));
        } else {
            out.extend(Setup::ALL.map(|setup| Action::from(Move::Setup(setup))));
        }
    }

    fn apply(
        &self,
        state: &mut State,
        by: Mover,
        action: Action,
        tell: &mut impl FnMut(Seat, Percept),
    ) {
        let (Mover::Seat(seat), Some(play)) = (by, Move::of(action)) else { return };
        let public = match play {
            Move::Setup(setup) => {
                state.set_up(seat, setup);
                tell(seat, Percept::Placed(setup));
                if !state.has_begun() {
                    return;
                }
                Percept::Began
            }
            Move::Step { from, to } => {
                let captured = state.cross(from.bit() | to.bit(), self.max_plies);
                Percept::Stepped { from, to, captured }
            }
            Move::Escape { from } => {
                state.escape(from.bit(), self.max_plies);
                Percept::Escaped(from)
            }
        };
        tell(Seat(0), public);
        tell(Seat(1), public);
    }

    fn payoff(&self, state: &State, seat: Seat) -> f32 {
        state.outcome.and_then(|outcome| outcome.winner()).map_or(0.5, |w| f32::from(w == seat))
    }

    fn view(&self, seat: Seat) -> View {
        View::new(seat)
    }

    fn observe(&self, view: &mut View, percept: &Percept) {
        view.observe(*percept, self.max_plies);
    }

    fn legal(&self, view: &View, out: &mut Vec<Action>) {
        if view.must_set_up() {
            out.extend(Setup::ALL.map(|setup| Action::from(Move::Setup(setup))));
        } else if view.must_move() {
            out.extend(view.side(view.seat).moves(view.seat).map(Action::from));
        }
    }

    fn notation(&self, by: Mover, action: Action, out: &mut String) {
        if let (Mover::Seat(seat), Some(play)) = (by, Move::of(action)) {
            notation::write(play, seat, out);
        }
    }

    fn capabilities(&self, can: &mut Capabilities<Self>) {
        can.random_action = Some(Self::random_action);
        can.playout = Some(Self::playout);
        can.playouts = Some(Self::playouts);
        can.sample = Some(Self::sample);
        can.labels = Some(Self::labels);
        can.twin = Some(Self::twin);
        can.scene = Some(Self::scene);
        can.reveal = Some(Self::reveal);
        can.interpret = Some(|_, view, text| notation::read(view, text).map(Action::from));
        can.narrate = Some(|_, view, &percept| words::narrate(view, percept));
        can.encoders = crate::agents::blocks::ENCODERS;
        can.numbering = Some(crate::agents::blocks::NUMBERING);
        can.import = Some(Self::read_logs);
        can.sealed =
            Some(Sealed { arrange: Self::arrange, shown: Self::shown, disguise: Self::disguise });
    }
}

/// Adds the game alone.
pub fn game(registry: &mut bluffkit_core::Registry) -> Result<(), PartError> {
    let about = "Ghosts (Geister): bluff with four good and four bad";
    let limit = "the game is drawn after this many moves, both sides' together";
    let part = bluffkit_core::parts::GamePart::game("ghosts", about, Ghosts::read);
    let part = part.option("max_plies", "300", limit);
    registry.add_game(part.offer_numbers("max_plies", "Moves before a draw", [100, 200, 300, 600]))
}
