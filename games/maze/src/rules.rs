//! The game, and its options.

use bluffkit_core::game::{Capabilities, Info, Numbering, RealTime, Structure};
use bluffkit_core::parts::{GamePart, Options};
use bluffkit_core::text::suggest;
use bluffkit_core::{Action, Game, Mover, PartError, Registry, Seat, Turn};

use crate::chasers::{Forks, Roll};
use crate::layouts::LAYOUTS;
use crate::plan::Plan;
use crate::position::{BOUNTIES, PILL, POWER_PILL, Position};
use crate::tile::{Direction, Tile, Tiles};
use crate::{Percept, State, View, encoders, interface, measures, twin};

pub(crate) const PLAYER: Seat = Seat(0);
/// Keeps going. The actions before it are the directions.
pub(crate) const IDLE: Action = Action(4);
const ACTIONS: [Action; 5] = [Action(0), Action(1), Action(2), Action(3), IDLE];

/// The maze chase, with its options chosen.
#[derive(Clone, Copy)]
pub struct Maze {
    pub(crate) plan: &'static Plan,
    /// Whether chasers are seen only along straight corridors.
    pub(crate) is_dark: bool,
    pub(crate) tick_ms: u32,
}

/// Adds the game `maze`.
pub fn game(registry: &mut Registry) -> Result<(), PartError> {
    registry.add_game(
        GamePart::game("maze", "A real-time maze chase for one", Maze::read)
            .option("layout", "garden", "which maze: `garden` or `cellar`")
            .option("sight", "all", "where you see chasers: `all`, or along straight `corridors`")
            .option("tick_ms", "150", "how long a step takes a person")
            .offer("layout", "Maze", &[("garden", "Garden"), ("cellar", "Cellar")])
            .offer(
                "sight",
                "You see chasers",
                &[("all", "Everywhere"), ("corridors", "Along corridors")],
            )
            .offer("tick_ms", "Speed", &[("220", "Slow"), ("150", "Normal"), ("110", "Fast")]),
    )
}

impl From<Direction> for Action {
    fn from(way: Direction) -> Action {
        ACTIONS[way.index()]
    }
}

/// The direction that one of the player's actions asks for, unless it is the idle one.
pub(crate) fn steering(action: Action) -> Option<Direction> {
    Direction::ALL.get(action.0 as usize).copied()
}

fn name(action: Action) -> &'static str {
    steering(action).map_or("on", Direction::name)
}

impl Maze {
    /// The game with the options of the part `maze`.
    pub fn read(options: &Options) -> Result<Maze, PartError> {
        let layouts = LAYOUTS.each_ref().map(|(name, plan)| (*name, plan));
        Ok(Maze {
            plan: options.choice("layout", &layouts)?,
            is_dark: options.choice("sight", &[("all", false), ("corridors", true)])?,
            tick_ms: options.within("tick_ms", 30..=2000)?,
        })
    }

    /// The tiles on which a chaser is seen from this one.
    pub(crate) fn sight(&self, from: Tile) -> &Tiles {
        if self.is_dark { self.plan.sight(from) } else { &self.plan.floor }
    }

    /// The score for every pill, and for all four chasers on every power pill.
    pub(crate) fn best_score(&self) -> u16 {
        let (pills, powers) = (self.plan.pills.len() as u16, self.plan.powers.len() as u16);
        (pills - powers) * PILL + powers * (POWER_PILL + BOUNTIES.iter().sum::<u16>())
    }

    fn interpret(&self, _: &View, text: &str) -> Result<Action, String> {
        let is_it = |&action: &Action| {
            [name(action), &name(action)[..1]]
                .iter()
                .any(|spelling| spelling.eq_ignore_ascii_case(text))
        };
        let refusal = || format!("`{text}` is no way to go; {}", suggest(text, ACTIONS.map(name)));
        ACTIONS.into_iter().find(is_it).ok_or_else(refusal)
    }
}

impl Game for Maze {
    type State = State;
    type Percept = Percept;
    type View = View;

    fn info(&self) -> Info {
        let mut info = Info::new("Maze", &["Spark"]);
        info.structure = Some(Structure::cooperative().with_chance());
        info.default_agent = "pilot".into();
        info.real_time = Some(RealTime { tick_ms: self.tick_ms, idle: IDLE });
        interface::describe(self, &mut info);
        info
    }

    fn start(&self) -> State {
        State::new(Position::new(self.plan))
    }

    fn turn(&self, state: &State) -> Turn {
        match state.position.is_midway {
            _ if state.position.is_over() => Turn::Over,
            true => Turn::Chance,
            false => Turn::of(PLAYER),
        }
    }

    fn actions(&self, state: &State, by: Mover, out: &mut Vec<Action>) {
        match by {
            Mover::Chance => Roll::list(self.plan, &state.position, out),
            Mover::Seat(_) => out.extend(ACTIONS),
        }
    }

    fn apply(
        &self,
        state: &mut State,
        by: Mover,
        action: Action,
        tell: &mut impl FnMut(Seat, Percept),
    ) {
        let tell = &mut |percept| tell(PLAYER, percept);
        match by {
            Mover::Chance => state.chase(self, action.into(), tell),
            Mover::Seat(_) => state.steer(self, steering(action), tell),
        }
    }

    fn payoff(&self, state: &State, _: Seat) -> f32 {
        f32::from(state.position.score) / f32::from(self.best_score())
    }

    fn view(&self, _: Seat) -> View {
        View::new(self.plan)
    }

    fn observe(&self, view: &mut View, percept: &Percept) {
        view.observe(self, percept);
    }

    fn legal(&self, view: &View, out: &mut Vec<Action>) {
        if !view.position.is_over() {
            out.extend(ACTIONS);
        }
    }

    fn notation(&self, by: Mover, action: Action, out: &mut String) {
        match by {
            Mover::Chance => Roll::from(action).write(out),
            Mover::Seat(_) => out.push_str(name(action)),
        }
    }

    fn capabilities(&self, can: &mut Capabilities<Self>) {
        can.chance_weight =
            Some(|game, state, roll| Forks::of(game.plan, &state.position).weight(roll.into()));
        can.sample = Some(|_, view, _, rng| view.sample(rng));
        can.playout = Some(|game, state, rng| {
            state.play(game, rng, |_, rng| rng.pick(&ACTIONS).map(steering))
        });
        can.interpret = Some(Self::interpret);
        if self.is_dark {
            can.twin = Some(twin::twin);
        }
        can.effect = Some(|game, view, action| {
            view.position.course(game.plan, steering(action)).map(Action::from)
        });
        can.encoders = encoders::ALL;
        can.numbering = Some(Numbering { count: |_| 5, number: |_, _, action| action.0 as u32 });
        can.measures = measures::ALL;
        interface::install(can);
    }
}
