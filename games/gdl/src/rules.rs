//! A sheet as a game.
//!
//! Each role but `random` is a seat. A seat whose only move is a bare word, such as `noop`, is not
//! asked for it. Chance moves last, for `random`, and takes any step in which no seat is asked.

use std::sync::Arc;

use bluffkit_core::game::{Batch, Capabilities, Info};
use bluffkit_core::parts::{GamePart, Options};
use bluffkit_core::{Action, Game, Mover, PartError, Registry, Rng, Seat, Turn};

use crate::machine::Move;
use crate::reasoner::{Reasoner, Stage};
use crate::view::{Percept, View};
use crate::{scene, trail};

/// Chance's action in a step that no one has a say in.
pub(crate) const PASS: Action = Action(0);

/// A rulesheet's game, with its options chosen.
#[derive(Clone)]
pub struct Gdl {
    pub(crate) reasoner: Arc<Reasoner>,
    title: String,
    /// The comment that the sheet opens with.
    pub(crate) preface: Arc<str>,
    pub(crate) most_steps: u32,
    /// Each seat's role.
    pub(crate) seats: Vec<usize>,
    pub(crate) random: Option<usize>,
    /// Whether the sheet is in GDL-II.
    pub(crate) hides: bool,
    pub(crate) first: Arc<Stage>,
}

/// A position, and the moves that have been chosen there.
#[derive(Clone, Debug)]
pub struct State {
    pub(crate) stage: Arc<Stage>,
    /// By role.
    pub(crate) chosen: Vec<Option<Move>>,
    /// The moves that led here.
    pub(crate) last: Vec<Move>,
}

/// Adds the game alone.
pub fn game(registry: &mut Registry) -> Result<(), PartError> {
    let grounding = "about how many seconds it may spend on a fast reasoner; with 0 it interprets";
    registry.add_game(
        GamePart::game("gdl", "Any game from a rulesheet in GDL or GDL-II", Gdl::read)
            .text_option("path", "text", "the rulesheet, in KIF or infix GDL")
            .option("grounding", "5", grounding)
            .option("max_steps", "2000", "a game that has not ended by then is cut off")
            .option(
                "strict",
                "false",
                "refuse a sheet that misbehaves in trial games, as `check` does",
            ),
    )
}

impl Gdl {
    /// The game with the options of the part `gdl`.
    pub fn read(options: &Options) -> Result<Gdl, PartError> {
        let path = options.get::<Option<String>>("path")?;
        let missing = || options.unfit("it needs a rulesheet, as in gdl(path: \"game.kif\")");
        let text = options.get::<Option<String>>("text")?.ok_or_else(missing)?;
        let most_steps = options.within("max_steps", 1..=1_000_000)?;
        let refuse = |cause| options.refuse(if path.is_some() { "path" } else { "text" }, cause);
        let reasoner =
            Reasoner::shared(&text, options.within("grounding", 0.0..=600.0)?).map_err(refuse)?;
        let title = path
            .as_deref()
            .map_or("GDL", |file| file.rsplit_once('.').map_or(file, |parts| parts.0));
        let (random, hides) = (reasoner.sheet().random(), reasoner.sheet().hides());
        let seats = (0..reasoner.roles()).filter(|&role| Some(role) != random).collect();
        let first = Arc::new(reasoner.start(most_steps));
        let game = Gdl {
            reasoner,
            preface: crate::sheet::preface(&text).into(),
            title: bluffkit_core::text::excerpt(title),
            most_steps,
            seats,
            random,
            hides,
            first,
        };
        if options.get("strict")? {
            crate::audit::run(&game).map_err(refuse)?;
        }
        Ok(game)
    }

    /// How many nodes its network has, or `None` if the sheet is interpreted.
    pub fn network_size(&self) -> Option<usize> {
        self.reasoner.net.as_ref().map(|net| net.nodes())
    }

    /// Whether a role with these moves is asked for one.
    pub(crate) fn is_asked(&self, legal: &[Move]) -> bool {
        match legal {
            &[only] => self.reasoner.moves.get(only).flat.len() > 2,
            _ => !legal.is_empty(),
        }
    }

    /// The state in which only the moves that no one is asked for have been chosen.
    pub(crate) fn state(&self, stage: Arc<Stage>, last: Vec<Move>) -> State {
        let forced = |(role, legal): (usize, &Vec<Move>)| match Some(role) == self.random {
            true => legal.first().copied().filter(|_| legal.len() == 1),
            false => legal.first().copied().filter(|_| !self.is_asked(legal)),
        };
        State { chosen: stage.legal.iter().enumerate().map(forced).collect(), stage, last }
    }

    pub(crate) fn role_of(&self, by: Mover) -> Option<usize> {
        by.seat().map_or(self.random, |seat| Some(self.seats[seat.index()]))
    }

    /// What a role is told of a step of GDL-II.
    pub(crate) fn sight(&self, choice: Move, sees: Vec<String>, legal: &[Move]) -> Percept {
        let text = |choice: Move| self.reasoner.moves.get(choice).text.clone();
        Percept::Saw { did: text(choice), sees, legal: legal.iter().copied().map(text).collect() }
    }

    fn step(&self, state: &mut State, joint: Vec<Move>, tell: &mut impl FnMut(Seat, Percept)) {
        let watchers = if self.hides { &self.seats[..] } else { &[] };
        let (next, sights) = self.reasoner.after(&state.stage, &joint, watchers, self.most_steps);
        for ((seat, &role), sees) in (0..).map(Seat).zip(watchers).zip(sights) {
            tell(seat, self.sight(joint[role], sees, &next.legal[role]));
        }
        if !self.hides {
            let mut actions = Vec::new();
            self.reasoner.moves.actions(&joint, &mut actions);
            (0..joint.len() as u8)
                .for_each(|seat| tell(Seat(seat), Percept::Stepped(actions.clone())));
        }
        *state = self.state(Arc::new(next), joint);
    }

    fn playouts(&self, state: &State, rng: &mut Rng, payoffs: &mut [f32]) -> Batch {
        let (batch, goals) =
            self.reasoner.playouts(&state.stage, &state.chosen, self.most_steps, rng);
        for (payoff, &role) in payoffs.iter_mut().zip(&self.seats) {
            *payoff = goals[role] as f32 / (100 * batch.games) as f32;
        }
        batch
    }
}

impl Game for Gdl {
    type State = State;
    type Percept = Percept;
    type View = View;

    fn info(&self) -> Info {
        let seats = Vec::from_iter(self.seats.iter().map(|&role| self.reasoner.role_name(role)));
        let mut info = Info::new(&self.title, &seats);
        if !self.hides {
            info.default_agent = "portfolio".into();
        }
        info.joint_steps = true;
        scene::describe(self, &mut info);
        info
    }

    fn start(&self) -> State {
        self.state(self.first.clone(), Vec::new())
    }

    fn turn(&self, state: &State) -> Turn {
        let awaited =
            (0..).map(Seat).zip(&self.seats).filter(|(_, role)| state.chosen[**role].is_none());
        let seats: bluffkit_core::Seats = awaited.map(|(seat, _)| seat).collect();
        match seats.first() {
            _ if state.stage.end.is_some() => Turn::Over,
            Some(_) => Turn::Seats(seats),
            None => Turn::Chance,
        }
    }

    fn actions(&self, state: &State, by: Mover, out: &mut Vec<Action>) {
        match self.role_of(by) {
            Some(role) => self.reasoner.moves.actions(&state.stage.legal[role], out),
            None => out.push(PASS),
        }
    }

    fn apply(
        &self,
        state: &mut State,
        by: Mover,
        action: Action,
        tell: &mut impl FnMut(Seat, Percept),
    ) {
        if let Some(role) = self.role_of(by) {
            state.chosen[role] = self.reasoner.moves.find(role, action);
        }
        by.seat().into_iter().for_each(|seat| tell(seat, Percept::Chose(action)));
        if let Some(joint) = state.chosen.iter().copied().collect() {
            self.step(state, joint, tell);
        }
    }

    fn payoff(&self, state: &State, seat: Seat) -> f32 {
        let goal = state.stage.end.as_ref().map_or(0, |(_, goals)| goals[self.seats[seat.index()]]);
        f32::from(goal) / 100.0
    }

    fn view(&self, seat: Seat) -> View {
        View::new(self, self.seats[seat.index()])
    }

    fn observe(&self, view: &mut View, percept: &Percept) {
        view.observe(self, percept);
    }

    fn legal(&self, view: &View, out: &mut Vec<Action>) {
        out.extend(view.open());
    }

    fn notation(&self, _: Mover, action: Action, out: &mut String) {
        out.push_str(self.reasoner.moves.text(action).as_deref().unwrap_or("pass"));
    }

    fn capabilities(&self, can: &mut Capabilities<Self>) {
        can.playouts = Some(Gdl::playouts);
        match self.hides {
            true => can.twin = Some(trail::twin),
            false => can.sample = Some(|game, view, _, _| view.state(game)),
        }
        scene::install(can);
        crate::facts::install(can);
    }
}
