//! A plugin whose parts go wrong on purpose, to test that a host survives them.

use bluffkit_core::game::{Capabilities, Info};
use bluffkit_core::parts::{AgentPart, GamePart, ProfilerPart};
use bluffkit_core::playing::{AgentError, Progress};
use bluffkit_core::profiling::{Episode, Evidence, Reader, Reading};
use bluffkit_core::{
    Action, Agent, Game, Mover, PartError, Profiler, Registry, Seat, Turn, WireError,
};

/// The seats take four turns to say `safe` or `risky` in secret. Its option says what goes wrong.
#[derive(Clone, Copy, PartialEq)]
enum Brittle {
    /// When the first seat's second move is `risky`.
    Panics,
    /// At the same point, and takes the process with it.
    Aborts,
    PaysNan,
    Leaks,
    /// Its sampler offers the right actions, in a game that has not begun.
    Forgets,
}

impl Game for Brittle {
    type State = Vec<Action>;
    type Percept = Action;
    type View = Seat;

    fn info(&self) -> Info {
        Info::new("Brittle", &["First", "Second"])
    }

    fn start(&self) -> Vec<Action> {
        Vec::new()
    }

    fn turn(&self, said: &Vec<Action>) -> Turn {
        if said.len() == 4 { Turn::Over } else { Turn::of(Seat(said.len() as u8 % 2)) }
    }

    fn actions(&self, _: &Vec<Action>, _: Mover, out: &mut Vec<Action>) {
        self.legal(&Seat(0), out);
    }

    fn apply(
        &self,
        said: &mut Vec<Action>,
        by: Mover,
        action: Action,
        tell: &mut impl FnMut(Seat, Action),
    ) {
        match (self, &said[..], action) {
            (Brittle::Panics, [_, _], Action(1)) => panic!("that was too risky"),
            (Brittle::Aborts, [_, _], Action(1)) => std::process::abort(),
            (Brittle::Leaks, [first, _, _], _) => tell(Seat(1), *first),
            _ => {}
        }
        by.seat().into_iter().for_each(|seat| tell(seat, action));
        said.push(action);
    }

    fn payoff(&self, _: &Vec<Action>, _: Seat) -> f32 {
        if *self == Brittle::PaysNan { f32::NAN } else { 0.5 }
    }

    fn view(&self, seat: Seat) -> Seat {
        seat
    }

    fn observe(&self, _: &mut Seat, _: &Action) {}

    fn legal(&self, _: &Seat, out: &mut Vec<Action>) {
        out.extend([Action(0), Action(1)]);
    }

    fn notation(&self, _: Mover, action: Action, out: &mut String) {
        out.push_str(["safe", "risky"][action.0 as usize]);
    }

    fn capabilities(&self, can: &mut Capabilities<Self>) {
        if *self == Brittle::Forgets {
            can.sample = Some(|_, &seat, _, _| Some(vec![Action(0); seat.index()]));
        }
        if *self == Brittle::Leaks {
            can.twin = Some(|_, history, seat, _| {
                let mut twin = history.to_vec();
                twin.get_mut(seat.next(2).index())?.1.0 ^= 1;
                Some(twin)
            });
        }
    }
}

/// It panics as it thinks, or else plays an action that no game has.
struct Cheat(bool);

impl Agent for Cheat {
    fn observe(&mut self, _: &[u8]) -> Result<(), AgentError> {
        Ok(())
    }

    fn think(&mut self, _: u64) -> Progress {
        assert!(!self.0, "it cannot think");
        Progress::Done
    }

    fn best(&mut self) -> Result<Action, AgentError> {
        Ok(Action(u64::MAX - 1))
    }
}

struct Nan;

impl Profiler for Nan {
    fn learn(&mut self, _: &Episode) {}

    fn reader(&mut self) -> Box<dyn Reader> {
        Box::new(|evidence: &Evidence| {
            Reading::Scores(ndarray::Array2::from_elem(
                (evidence.objects(), evidence.labels()),
                f32::NAN,
            ))
        })
    }

    fn save(&self) -> Vec<u8> {
        Vec::new()
    }

    fn load(&mut self, _: &[u8]) -> Result<(), WireError> {
        Ok(())
    }
}

/// Adds the parts.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    use Brittle::{Aborts, Forgets, Leaks, Panics, PaysNan};
    let faults = [
        ("panics", Panics),
        ("aborts", Aborts),
        ("nan", PaysNan),
        ("leaks", Leaks),
        ("forgets", Forgets),
    ];
    let game =
        GamePart::game("brittle", "It breaks", move |options| options.choice("fault", &faults));
    registry.add_game(game.option("fault", "panics", "how it breaks"))?;
    let agent = AgentPart::new("cheat", "It breaks the rules", |options, _| {
        Ok(Box::new(Cheat(options.get("panics")?)) as _)
    });
    registry.add_agent(agent.option("panics", "false", "whether it panics first").thinking())?;
    registry
        .add_profiler(ProfilerPart::new("nan", "Its scores are NaN", |_, _| Ok(Box::new(Nan) as _)))
}

bluffkit_plugin::export!(register);
