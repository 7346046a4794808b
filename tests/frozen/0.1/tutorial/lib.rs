//! Phantom Tic-Tac-Toe: three in a row, without seeing the other's marks.

use bluffkit_core::game::{Capabilities, History, Info, replay};
use bluffkit_core::parts::GamePart;
use bluffkit_core::scene::{Answer, Art, Pick, Scene, Spot, Token, Tone};
use bluffkit_core::{Action, Game, Mover, PartError, Registry, Rng, Seat, Turn};

const LINES: [u16; 8] = [0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
const RULES: &str = "Make three in a row. You cannot see the other marks: if you try a square \
    that is taken, you are told so, and try again.";

struct Phantom;

/// Each seat's marks, as a bit for each square.
type Marks = [u16; 2];
/// A seat, and the marks that it knows of.
type View = (Seat, Marks);
/// The referee keeps both seats' views. Each has all of its own marks.
type State = [View; 2];

#[derive(Debug, serde::Serialize, serde::Deserialize)]
enum Percept {
    Marked(Action),
    Taken(Action),
    OtherMarked,
}

impl Game for Phantom {
    type State = State;
    type Percept = Percept;
    type View = View;

    fn info(&self) -> Info {
        let mut info = Info::new("Phantom Tic-Tac-Toe", &["X", "O"]);
        info.rules_text = RULES.into();
        info.art.push(Art::new("X", "X", Tone::Blue, &["X", "╲ ╱\n ╳ \n╱ ╲"]));
        info.art.push(Art::new("O", "O", Tone::Red, &["O", "╭─╮\n│ │\n╰─╯"]));
        info
    }

    fn start(&self) -> State {
        [Seat(0), Seat(1)].map(|seat| self.view(seat))
    }

    fn turn(&self, state: &State) -> Turn {
        let [x, o] = truth(state);
        let count = (x | o).count_ones() as u8;
        if count == 9 || wins(x) || wins(o) { Turn::Over } else { Turn::of(Seat(count % 2)) }
    }

    fn actions(&self, state: &State, by: Mover, out: &mut Vec<Action>) {
        by.seat().into_iter().for_each(|seat| self.legal(&state[seat.index()], out));
    }

    fn apply(&self, all: &mut State, by: Mover, at: Action, tell: &mut impl FnMut(Seat, Percept)) {
        let Mover::Seat(seat) = by else { return };
        let is_taken = truth(all)[seat.next(2).index()] >> at.0 & 1 == 1;
        let percept = if is_taken { Percept::Taken(at) } else { Percept::Marked(at) };
        self.observe(&mut all[seat.index()], &percept);
        tell(seat, percept);
        if !is_taken {
            tell(seat.next(2), Percept::OtherMarked);
        }
    }

    fn payoff(&self, state: &State, seat: Seat) -> f32 {
        let won = |seat: Seat| f32::from(wins(truth(state)[seat.index()]));
        (1.0 + won(seat) - won(seat.next(2))) / 2.0
    }

    fn view(&self, seat: Seat) -> View {
        (seat, [0, 0])
    }

    fn observe(&self, (seat, marks): &mut View, percept: &Percept) {
        match percept {
            Percept::Marked(at) => marks[seat.index()] |= 1 << at.0,
            Percept::Taken(at) => marks[seat.next(2).index()] |= 1 << at.0,
            Percept::OtherMarked => {}
        }
    }

    fn legal(&self, (_, [x, o]): &View, out: &mut Vec<Action>) {
        out.extend((0..9).filter(|at| (x | o) >> at & 1 == 0).map(Action));
    }

    fn notation(&self, _: Mover, at: Action, out: &mut String) {
        out.push_str(&name(at));
    }

    fn capabilities(&self, can: &mut Capabilities<Self>) {
        can.twin = Some(twin);
        can.reveal = Some(|_, state, _| board(truth(state)));
        can.scene = Some(|_, &(_, marks), draft| match draft {
            [Pick::Place(at)] => Answer::Play(Action((*at).into())),
            _ => board(marks).into(),
        });
        can.narrate = Some(|_, _, percept| match *percept {
            Percept::Marked(at) => Some(format!("You mark {}.", name(at))),
            Percept::Taken(at) => Some(format!("{} is taken; try again.", name(at))),
            Percept::OtherMarked => Some("They mark a square.".into()),
        });
    }
}

fn name(Action(at): Action) -> String {
    format!("{}{}", ["a", "b", "c"][at as usize % 3], at / 3 + 1)
}

fn truth([(_, [x, _]), (_, [_, o])]: &State) -> Marks {
    [*x, *o]
}

fn wins(marks: u16) -> bool {
    LINES.iter().any(|line| line & !marks == 0)
}

fn board(marks: Marks) -> Scene {
    let mut scene = Scene::grid(3, 3);
    (scene.status, scene.typing) = ("Pick a square.".into(), "b2".into());
    for (at, place) in (0..).zip(&mut scene.places) {
        let owner = marks.iter().position(|own| own >> at & 1 == 1);
        scene.tokens.extend(owner.map(|o| Token::new(at.into(), Spot::Place(at), ["X", "O"][o])));
        place.open = owner.is_none();
    }
    scene
}

/// The same game without the other's refused tries, and with two untried squares swapped.
fn twin(game: &Phantom, steps: &[(Mover, Action)], seat: Seat, rng: &mut Rng) -> Option<History> {
    let ((state, _), mut untried) = (replay(game, steps, seat)?, Vec::new());
    game.legal(&state[seat.index()], &mut untried);
    let (a, b) = (rng.pick(&untried)?, rng.pick(&untried)?);
    let swap = |at: Action| Action(if at == a || at == b { at.0 ^ a.0 ^ b.0 } else { at.0 });
    let own = truth(&state)[seat.index()];
    let kept = steps.iter().filter(|(by, at)| *by == seat.into() || own >> at.0 & 1 == 0);
    let twin: History = kept.map(|&(by, at)| (by, swap(at))).collect();
    (game.turn(&replay(game, &twin, seat)?.0) == game.turn(&state)).then_some(twin)
}

/// Adds the game.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    registry.add_game(GamePart::game("phantom", "Tic-Tac-Toe, played blind", |_| Ok(Phantom)))
}

#[cfg(feature = "plugin")]
bluffkit_plugin::export!(register);
