//! The rules, and their options.

use bluffkit_core::game::{Capabilities, Info, Structure};
use bluffkit_core::parts::{GamePart, Options};
use bluffkit_core::{Action, Game, Mover, PartError, Registry, Rng, Seat, Turn};

use crate::dice::Dice;
use crate::event::{Event, NAMES};
use crate::state::{Phase, other};
use crate::terms::{HIGHEST_CUBE, LONGEST_MATCH, Terms};
use crate::{State, View, encoding, evaluation, interface, position_id};
use crate::{files, xgid};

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
                "an XGID to start from; or a GNU Backgammon position ID, with White on roll",
            )
            .option("dice", "None", "the first roll, such as (2, 5)")
            .switch("jacoby", "gammons count only once the cube is turned")
            .switch("beavers", "a double may be answered with another")
            .switch("no_crawford", "a match has no Crawford game")
            .switch("dead_cube", "a side may double though any win would give it the match")
            .switch("conceding", "its record may say that a game was given up")
            .offer(
                "match",
                "Length",
                &[
                    ("None", "One game"),
                    ("3", "Match to 3"),
                    ("5", "Match to 5"),
                    ("7", "Match to 7"),
                    ("11", "Match to 11"),
                ],
            )
            .offer("cube", "Doubling cube", &[("false", "No"), ("true", "Yes")]),
    )
}

impl Backgammon {
    /// The game with the options of the part `backgammon`.
    pub fn read(options: &Options) -> Result<Backgammon, PartError> {
        let highest_cube = if options.get("cube")? { HIGHEST_CUBE } else { 1 };
        let mut terms = Terms {
            highest_cube,
            length: options.optional("match", 1..=LONGEST_MATCH)?,
            jacoby: options.switch("jacoby")?,
            beavers: options.switch("beavers")?,
            no_crawford: options.switch("no_crawford")?,
            dead_cube: options.switch("dead_cube")?,
            conceding: options.switch("conceding")?,
        };
        let (mut start, unfit) = (State::START, |why| options.refuse("position", why));
        match options.get::<Option<String>>("position")? {
            Some(id) if xgid::find(&id).is_some() => {
                let given = terms.length;
                Backgammon { terms, start } = xgid::read(&id, terms).map_err(unfit)?;
                if given.is_some() && given != terms.length {
                    return Err(
                        options.refuse("match", "the XGID is of another length; leave it out")
                    );
                }
            }
            Some(id) => {
                start.board = position_id::read(&id).map_err(unfit)?;
                start.begin_turn(terms);
            }
            None => {}
        }
        let mut cube_rules = [("jacoby", terms.jacoby), ("beavers", terms.beavers)].into_iter();
        if let Some((name, _)) = cube_rules.find(|&(_, is_on)| is_on && terms.highest_cube == 1) {
            return Err(options.refuse(name, "it needs `cube: true`"));
        }
        let wrong = || options.refuse("dice", "give two numbers from 1 to 6, such as (2, 5)");
        match options.get("dice").map_err(|_| wrong())? {
            Some((a @ 1..=6, b @ 1..=6)) => start.phase = Phase::Moving(Dice(a, b).sorted()),
            Some(_) => return Err(wrong()),
            None => {}
        }
        Ok(Backgammon { terms, start })
    }

    /// The options that give this game, as RON text.
    pub(crate) fn options(&self) -> Vec<(String, String)> {
        let Terms { highest_cube, length, jacoby, beavers, no_crawford, dead_cube, conceding } =
            self.terms;
        let position = (self.start != State::START).then(|| format!("{:?}", xgid::write(self)));
        let switches = [
            ("cube", highest_cube > 1),
            ("jacoby", jacoby),
            ("beavers", beavers),
            ("no_crawford", no_crawford),
            ("dead_cube", dead_cube),
            ("conceding", conceding),
        ];
        let others =
            [("match", length.map(|n| n.to_string())), ("position", position), ("dice", None)];
        let others = others.map(|(name, value)| (name.into(), value.unwrap_or("None".into())));
        switches
            .map(|(name, is_on)| (name.into(), is_on.to_string()))
            .into_iter()
            .chain(others)
            .collect()
    }

    fn playout(&self, state: &mut State, rng: &mut Rng) -> u64 {
        let mut plies = 0;
        while state.phase != Phase::Over {
            state.apply(self.terms, random_event(self.terms, state, rng));
            plies += 1;
        }
        plies
    }
}

pub(crate) fn random_event(terms: Terms, state: &State, rng: &mut Rng) -> Event {
    match state.phase {
        Phase::Moving(dice) => Event::Play(state.board.random_play(dice, rng)),
        Phase::Deciding => [Event::Roll, Event::Double][rng.below(2)],
        Phase::Offered if state.may_beaver(terms) => {
            [Event::Take, Event::Drop, Event::Beaver][rng.below(3)]
        }
        Phase::Offered | Phase::Over => [Event::Take, Event::Drop][rng.below(2)],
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
        let (structure, most) =
            (Structure::zero_sum().with_chance(), 3.0 * f32::from(self.terms.highest_cube));
        info.structure = Some(match self.terms.length {
            Some(_) => structure,
            None => structure.with_stakes(-most..=most, "points"),
        });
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
        state.for_each_event(self.terms, |event| out.push(event.into()));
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
        let [ours, enemy] = [seat, other(seat)].map(|seat| f32::from(state.score[seat.index()]));
        match self.terms.length {
            Some(_) => f32::from(ours > enemy),
            None => self.terms.payoff(ours - enemy),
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
        can.random_action = Some(|game, state, _, rng| random_event(game.terms, state, rng).into());
        can.playout = Some(Self::playout);
        can.evaluations = evaluation::EVALUATIONS;
        can.encoders = encoding::ENCODERS;
        can.numbering = Some(encoding::NUMBERING);
        // A phone build reads and writes archives only.
        if cfg!(not(target_family = "wasm")) {
            files::install(can);
        }
        interface::install(can);
    }
}
