//! Sound games pass, and each kind of fault is caught with steps that show it again.

use std::sync::atomic::{AtomicU8, Ordering};

use bluffkit_check::{GameCheck, Sampler};
use bluffkit_core::game::{Capabilities, Encoder, Info, Layout, Metric, Numbering};
use bluffkit_core::parts::{ExtractorPart, GamePart};
use bluffkit_core::profiling::{Change, Evidence, Label, LabelSet, Schema};
use bluffkit_core::scene::{Answer, Button, Scene};
use bluffkit_core::{
    Action, FeatureExtractor, Game, Mover, Registry, Seat, Seats, Seed, Turn, WireError,
};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    None,
    StepCounter,
    ActionsKnowTheSecret,
    ActionOrder,
    Global,
    Endless,
    SharedNotation,
    Payoff,
    Panic,
    Forgetful,
    Sampler,
    BarrenSampler,
    BlindSeeker,
    Extractor,
    Scene,
    IllegalTwin,
    Order,
    Encoding,
    Effect,
    Number,
    Measure,
}

/// The hider dithers for as long as it likes and hides a coin in one of four boxes. The seeker opens
/// three. Then both wave at once.
#[derive(Clone, Copy)]
struct Boxes(Fault);

#[derive(Clone, Default, PartialEq)]
struct State {
    coin: Option<u64>,
    opened: Vec<u64>,
    waved: Vec<Seat>,
    steps: u8,
}

const HIDER: Seat = Seat(0);
const SEEKER: Seat = Seat(1);
const DITHER: u64 = 4;
const WAVE: u64 = 5;

impl Game for Boxes {
    type State = State;
    /// Who did what, and a field that should be 0.
    type Percept = (Seat, u64, u8);
    type View = (Seat, State);

    fn info(&self) -> Info {
        let mut info = Info::new("Boxes", &["Hider", "Seeker"]);
        info.default_extractor = (self.0 == Fault::Extractor).then(|| "sure".into());
        info
    }

    fn start(&self) -> State {
        State::default()
    }

    fn turn(&self, state: &State) -> Turn {
        match state.waved.len() {
            _ if state.coin.is_none() => Turn::of(HIDER),
            _ if state.opened.len() < 3 => Turn::of(SEEKER),
            2 => Turn::Over,
            _ => Turn::Seats(Seats::all(2).filter(|seat| !state.waved.contains(seat)).collect()),
        }
    }

    fn actions(&self, state: &State, by: Mover, out: &mut Vec<Action>) {
        self.legal(&(by.seat().unwrap(), state.clone()), out);
        match (self.0, state.coin, state.opened.len()) {
            (Fault::ActionsKnowTheSecret, Some(coin), 2) => out.retain(|action| action.0 != coin),
            (Fault::ActionOrder, Some(0), _) => out.reverse(),
            _ => {}
        }
    }

    fn apply(
        &self,
        state: &mut State,
        by: Mover,
        Action(action): Action,
        tell: &mut impl FnMut(Seat, (Seat, u64, u8)),
    ) {
        static CALLS: AtomicU8 = AtomicU8::new(0);
        let seat = by.seat().unwrap();
        assert!(self.0 != Fault::Panic || state.opened != [2] || action != 3, "a bad box");
        let extra = match self.0 {
            Fault::StepCounter if action != WAVE => state.steps,
            Fault::Global => CALLS.fetch_add(1, Ordering::Relaxed),
            Fault::Order => state.waved.len() as u8,
            _ => 0,
        };
        state.steps = state.steps.wrapping_add(1);
        record(state, seat, if self.0 == Fault::Endless { DITHER } else { action });
        if self.0 != Fault::Forgetful || seat == SEEKER {
            tell(seat, (seat, action, extra));
        }
    }

    fn payoff(&self, state: &State, seat: Seat) -> f32 {
        let found = state.opened.contains(&state.coin.unwrap());
        f32::from(found == (seat == SEEKER)) - f32::from(self.0 == Fault::Payoff)
    }

    fn view(&self, seat: Seat) -> (Seat, State) {
        (seat, State::default())
    }

    fn observe(&self, (_, known): &mut (Seat, State), &(seat, action, _): &(Seat, u64, u8)) {
        record(known, seat, action);
    }

    fn legal(&self, (seat, known): &(Seat, State), out: &mut Vec<Action>) {
        match *seat {
            HIDER if known.coin.is_none() => out.extend((0..=DITHER).map(Action)),
            SEEKER if known.opened.len() < 3 => {
                out.extend((0..4).filter(|b| !known.opened.contains(b)).map(Action))
            }
            _ => out.push(Action(WAVE)),
        }
    }

    fn notation(&self, _: Mover, action: Action, out: &mut String) {
        let second = if self.0 == Fault::SharedNotation { "a" } else { "b" };
        out.push_str(["a", second, "c", "d", "dither", "wave"][action.0 as usize]);
    }

    fn capabilities(&self, can: &mut Capabilities<Self>) {
        // The hider does not dither, and takes any box.
        can.twin = Some(|game, history, seat, rng| {
            let hiding =
                history.iter().position(|step| step.1.0 != DITHER).filter(|_| seat == SEEKER)?;
            let boxes = if game.0 == Fault::IllegalTwin { 6 } else { 4 };
            Some(
                [&[(HIDER.into(), Action(rng.below(boxes) as u64))], &history[hiding + 1..]]
                    .concat(),
            )
        });
        can.labels = Some(|_, state, _, out| out.extend(state.coin.map(|coin| Label(coin as u8))));
        if self.0 == Fault::Sampler {
            can.sample = Some(|_, (seat, known), _, _| {
                Some(State {
                    coin: known.coin.or((*seat == SEEKER).then_some(0)),
                    ..State::default()
                })
            });
        }
        if self.0 == Fault::BlindSeeker {
            can.sample = Some(|_, (seat, known), _, _| {
                (*seat == HIDER && known.coin.is_none()).then(State::default)
            });
        }
        if self.0 == Fault::BarrenSampler {
            can.sample = Some(|_, _, _, _| None);
        }
        match self.0 {
            Fault::Encoding => {
                can.encoders = &[Encoder {
                    layout: |_| Layout::new("boxes", "", Vec::new(), vec!["box".into(); 4]),
                    encode: |_, _, actions, out| {
                        actions.iter().for_each(|action| out.action(&[(action.0 as u16, 1)]))
                    },
                }]
            }
            Fault::Effect => can.effect = Some(|_, _, _| Some(Action(DITHER))),
            Fault::Number => can.numbering = Some(Numbering { count: |_| 9, number: |_, _, _| 3 }),
            Fault::Measure => can.measures = &[Metric { name: "luck", read: |_, _, _| f32::NAN }],
            _ => {}
        }
        if self.0 == Fault::Scene {
            can.scene = Some(|_, _, draft| {
                let mut scene = Scene::default();
                scene.buttons.push(Button::new(0, "a"));
                if draft.is_empty() { scene.into() } else { Answer::Play(Action(0)) }
            });
        }
    }
}

fn record(state: &mut State, seat: Seat, action: u64) {
    match (seat, action) {
        (_, DITHER) => {}
        (_, WAVE) => state.waved.push(seat),
        (HIDER, _) => state.coin = Some(action),
        _ => state.opened.push(action),
    }
}

/// It is sure that the coin is in the first box.
struct Sure(Evidence);

impl FeatureExtractor for Sure {
    fn schema(&self) -> Schema {
        Schema::new("coin", &["a", "b", "c", "d"], Vec::new())
    }

    fn observe(&mut self, _: &[u8]) -> Result<Change, WireError> {
        self.0.possible[0] = LabelSet::only(Label(0));
        Ok(Change::Revised)
    }

    fn evidence(&self) -> &Evidence {
        &self.0
    }
}

fn boxes(fault: Fault) -> GameCheck {
    let mut registry = Registry::default();
    registry.add_game(GamePart::game("boxes", "", move |_| Ok(Boxes(fault)))).unwrap();
    if fault == Fault::Extractor {
        let sure = ExtractorPart::new("sure", "", |_, _| {
            Ok(Box::new(Sure(Evidence::blank(1, 0, vec![None; 4]))) as _)
        });
        registry.add_extractor(sure.only_for("boxes")).unwrap();
    }
    GameCheck::new(&registry, &"boxes".parse().unwrap(), Seed(1)).unwrap()
}

fn toy(spec: &str) -> GameCheck {
    let registry = Registry::with(&[bluffkit_toys::register]).unwrap();
    GameCheck::new(&registry, &spec.parse().unwrap(), Seed(1)).unwrap()
}

#[test]
fn the_game_without_its_faults_passes() {
    assert!(boxes(Fault::None).run(100).unwrap().twins > 50);
}

#[test]
fn each_fault_is_caught_in_a_few_steps_that_replay() {
    for (fault, cause, steps) in [
        (Fault::StepCounter, "Seeker can tell the steps from their twin by its percepts", 3),
        (Fault::ActionsKnowTheSecret, "the legal actions do not follow from the view", 3),
        (Fault::ActionOrder, "by its legal actions", 1),
        (Fault::Global, "the same step tells different things", 1),
        (Fault::SharedNotation, "two actions share the notation `a`", 0),
        (Fault::Payoff, "the payoff -1 is not from 0 to 1", 6),
        (Fault::Panic, "it panicked: a bad box", 3),
        (Fault::Forgetful, "told nothing of its own action", 1),
        (Fault::Sampler, "a sampled world", 4),
        (Fault::Extractor, "rules out, in extractor `sure`", 1),
        (Fault::Scene, "picks make an illegal action", 4),
        (Fault::IllegalTwin, "a twin cannot be played", 2),
        (Fault::Order, "the order of two seats that act at once", 6),
        (Fault::Encoding, "block `boxes` has a key that its layout does not name", 0),
        (Fault::Effect, "an action's effect is not a legal action", 2),
        (Fault::Number, "two actions share a number", 0),
        (Fault::Measure, "the measure `luck` is not finite", 6),
    ] {
        let failure = boxes(fault).run(100).unwrap_err();
        assert!(
            failure.cause.contains(cause) && failure.steps.len() <= steps,
            "{fault:?}: {failure}"
        );
        assert_eq!(boxes(fault).replay(&failure.steps), Err(failure), "{fault:?}");
    }
}

#[test]
fn a_game_with_no_end_or_no_worlds_is_caught() {
    assert!(boxes(Fault::BarrenSampler).run(20).unwrap_err().cause.contains("never gives a world"));
    assert!(boxes(Fault::Endless).run(1).unwrap_err().cause.contains("has not ended"));
}

#[test]
fn every_toy_passes_and_those_with_twins_are_checked_for_leaks() {
    for spec in bluffkit_toys::ALL.into_iter().filter(|&spec| spec != "vault") {
        let report = toy(spec).run(100).unwrap();
        assert_eq!(report.twins > 5, spec != "pig", "{spec}: {report:?}");
    }
}

#[test]
fn a_game_fails_if_the_particle_filter_never_finds_a_world() {
    let easy = toy("lockers").run(20).unwrap();
    assert_eq!((easy.sampler, easy.turns_failed), (Sampler::Particles, 0));
    let failure = toy("vault").run(20).unwrap_err();
    assert!(failure.cause.contains("particle filter never gives a world"), "{failure}");
}

#[test]
fn a_game_fails_if_one_seat_never_gets_a_world() {
    let failure = boxes(Fault::BlindSeeker).run(100).unwrap_err();
    assert!(failure.cause.contains("never gives a world to "), "{failure}");
}

#[test]
fn steps_that_cannot_be_read_say_why() {
    let cause = |step: &str| toy("kuhn").replay(&[step.into()]).unwrap_err().cause;
    assert!(cause("J").contains("is not SEAT:ACTION"));
    assert!(cause("chance:X").contains("no such outcome"));
}
