//! The rules, and their options.

use bluffkit_core::game::{Capabilities, Info};
use bluffkit_core::parts::{GamePart, Options};
use bluffkit_core::{Action, Game, Mover, PartError, Registry, Rng, Seat, Turn};

use crate::dice::Dice;
use crate::event::Event;
use crate::state::{Phase, other};
use crate::{State, View, encoding, interface, judging, position_id};

pub(crate) const NAMES: [&str; 2] = ["White", "Black"];
pub(crate) const HIGHEST_CUBE: u8 = 64;

/// What is played for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Terms {
    /// 1, if there is no cube.
    pub(crate) highest_cube: u8,
    /// The points that win the match, unless it is a single game.
    pub(crate) length: Option<u16>,
}

impl Terms {
    pub(crate) const PLAIN: Terms = Terms { highest_cube: 1, length: None };

    pub(crate) fn is_at_match_point(self, score: [u16; 2]) -> bool {
        self.length == Some(score[0].max(score[1]) + 1)
    }

    /// The payoff of winning so many points in a single game. The most that can be won pays 1.
    pub(crate) fn payoff(self, points: f32) -> f32 {
        0.5 + points / (6.0 * f32::from(self.highest_cube))
    }
}

/// The game of backgammon, with its options chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Backgammon {
    pub(crate) terms: Terms,
    pub(crate) start: State,
}

/// Adds the game `backgammon`.
pub fn game(registry: &mut Registry) -> Result<(), PartError> {
    registry.add_game(
        GamePart::game("backgammon", "Race fifteen checkers home, by the dice", Backgammon::read)
            .option("cube", "false", "whether there is a doubling cube")
            .option("match", "None", "play a match to so many points")
            .option(
                "position",
                "None",
                "a GNU Backgammon position ID to start from, with White on roll",
            )
            .option("dice", "None", "White's first roll, such as (2, 5)"),
    )
}

impl Backgammon {
    /// The game with the options of the part `backgammon`.
    pub fn read(options: &Options) -> Result<Backgammon, PartError> {
        let highest_cube = if options.get("cube")? { HIGHEST_CUBE } else { 1 };
        let terms = Terms { highest_cube, length: options.optional("match", 1..=25)? };
        let mut start = State::START;
        if let Some(id) = options.get::<Option<String>>("position")? {
            start.board = position_id::read(&id).map_err(|why| options.refuse("position", why))?;
            start.begin_turn(terms);
        }
        let wrong = || options.refuse("dice", "give two numbers from 1 to 6, such as (2, 5)");
        match options.get("dice").map_err(|_| wrong())? {
            Some((a @ 1..=6, b @ 1..=6)) => start.phase = Phase::Moving(Dice(a, b).sorted()),
            Some(_) => return Err(wrong()),
            None => {}
        }
        Ok(Backgammon { terms, start })
    }

    fn playout(&self, state: &mut State, rng: &mut Rng) -> u64 {
        let mut plies = 0;
        while state.phase != Phase::Over {
            state.apply(self.terms, random_event(state, rng));
            plies += 1;
        }
        plies
    }
}

pub(crate) fn random_event(state: &State, rng: &mut Rng) -> Event {
    let mut either = |events: [Event; 2]| events[rng.below(2)];
    match state.phase {
        Phase::Moving(dice) => Event::Play(state.board.random_play(dice, rng)),
        Phase::Deciding => either([Event::Roll, Event::Double]),
        Phase::Offered | Phase::Over => either([Event::Take, Event::Drop]),
        Phase::Opening | Phase::Rolling => loop {
            let number = rng.below(36) as u8;
            match Dice(1 + number / 6, 1 + number % 6) {
                dice if state.phase == Phase::Rolling => break Event::Dice(dice.sorted()),
                dice if !dice.is_double() => break Event::Dice(dice),
                _ => {}
            }
        },
    }
}

pub(crate) fn weight(outcome: Action) -> u32 {
    if let Event::Dice(dice) = outcome.into() { dice.ways().into() } else { 0 }
}

impl Game for Backgammon {
    type State = State;
    /// Every step, as it was taken.
    type Percept = Action;
    type View = View;

    fn info(&self) -> Info {
        let mut info = Info::new("Backgammon", &NAMES);
        info.default_agent = "neural".into();
        info.opponents = ["first", "greedy", "expert"].map(String::from).into();
        info.has_secrets = false;
        interface::describe(self.terms, &mut info);
        info
    }

    fn start(&self) -> State {
        self.start
    }

    fn turn(&self, state: &State) -> Turn {
        state.turn()
    }

    fn actions(&self, state: &State, _: Mover, out: &mut Vec<Action>) {
        state.for_each_event(|event| out.push(event.into()));
    }

    fn apply(
        &self,
        state: &mut State,
        _: Mover,
        action: Action,
        tell: &mut impl FnMut(Seat, Action),
    ) {
        state.apply(self.terms, action.into());
        tell(Seat(0), action);
        tell(Seat(1), action);
    }

    fn payoff(&self, state: &State, seat: Seat) -> f32 {
        let [own, enemy] = [seat, other(seat)].map(|seat| f32::from(state.score[seat.index()]));
        match self.terms.length {
            Some(_) => f32::from(own > enemy),
            None => self.terms.payoff(own - enemy),
        }
    }

    fn view(&self, seat: Seat) -> View {
        View::new(self.start, seat)
    }

    fn observe(&self, view: &mut View, &percept: &Action) {
        view.observe(self.terms, percept.into());
    }

    fn legal(&self, view: &View, out: &mut Vec<Action>) {
        if view.has_turn() {
            self.actions(&view.state, view.seat.into(), out);
        }
    }

    fn notation(&self, _: Mover, action: Action, out: &mut String) {
        out.push_str(&Event::from(action).name());
    }

    fn capabilities(&self, can: &mut Capabilities<Self>) {
        can.chance_weight = Some(|_, _, outcome| weight(outcome));
        can.sample = Some(|_, view, _, _| Some(view.state));
        can.random_action = Some(|_, state, _, rng| random_event(state, rng).into());
        can.playout = Some(Self::playout);
        can.evaluations = judging::EVALUATIONS;
        can.encoders = encoding::ENCODERS;
        can.numbering = Some(encoding::NUMBERING);
        interface::install(can);
    }
}
