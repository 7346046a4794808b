//! Roll for points, up to four, or hold. One roll in four loses them all.

use bluffkit_core::game::{Capabilities, Info, RealTime};
use bluffkit_core::{Action, Game, Mover, Seat, Turn};

const HOLD: Action = Action(0);
const ROLL: Action = Action(1);
const BUST: Action = Action(2);
const POINT: Action = Action(3);
const TARGET: u8 = 4;

pub(crate) struct Pig;

#[derive(Clone, PartialEq)]
pub(crate) struct Run {
    points: u8,
    last: Action,
}

impl Game for Pig {
    type State = Run;
    type Percept = Action;
    type View = Run;

    fn info(&self) -> Info {
        let mut info = Info::new("Pig", &["Roller"]);
        info.real_time = Some(RealTime { tick_ms: 1000, idle: HOLD });
        info
    }

    fn start(&self) -> Run {
        Run { points: 0, last: POINT }
    }

    fn turn(&self, run: &Run) -> Turn {
        match run.last {
            ROLL => Turn::Chance,
            POINT if run.points < TARGET => Turn::of(Seat(0)),
            _ => Turn::Over,
        }
    }

    fn actions(&self, _: &Run, by: Mover, out: &mut Vec<Action>) {
        out.extend(if by == Mover::Chance { [BUST, POINT] } else { [HOLD, ROLL] });
    }

    fn apply(&self, run: &mut Run, _: Mover, action: Action, tell: &mut impl FnMut(Seat, Action)) {
        self.observe(run, &action);
        tell(Seat(0), action);
    }

    fn payoff(&self, run: &Run, _: Seat) -> f32 {
        if run.last == BUST { 0.0 } else { f32::from(run.points) / f32::from(TARGET) }
    }

    fn view(&self, _: Seat) -> Run {
        self.start()
    }

    fn observe(&self, run: &mut Run, &action: &Action) {
        run.points += u8::from(action == POINT);
        run.last = action;
    }

    fn legal(&self, _: &Run, out: &mut Vec<Action>) {
        out.extend([HOLD, ROLL]);
    }

    fn notation(&self, _: Mover, action: Action, out: &mut String) {
        out.push_str(["hold", "roll", "bust", "point"][action.0 as usize]);
    }

    fn capabilities(&self, can: &mut Capabilities<Self>) {
        can.chance_weight = Some(|_, _, outcome| if outcome == BUST { 1 } else { 3 });
        can.sample = Some(|_, run, _, _| Some(run.clone()));
    }
}
