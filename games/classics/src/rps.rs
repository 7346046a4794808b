//! Rock-paper-scissors, played for several rounds.

use bluffkit_core::game::{Info, Structure};
use bluffkit_core::parts::GamePart;
use bluffkit_core::scene::{Arrangement, Art, Item, Scene, Tone, Zone};
use bluffkit_core::{Mover, PartError, Registry, Seat, Seats, SimpleGame, Turn};
use serde::{Deserialize, Serialize};

use crate::SEATS;

const RULES: &str = "In each round, both players throw rock, paper or scissors at once. Rock beats \
    scissors, scissors beat paper, and paper beats rock.\n\nYour score is the rounds that you win, \
    less those that you lose.";

const GUIDE: [&str; 2] = [
    "Pick a throw. Rock beats scissors, scissors beat paper, and paper beats rock.",
    "Any pattern can be beaten, so do not let the last round decide your next throw.",
];

const ROCK: &str = "<path d='M20 62l6-26 22-14 24 8 10 26-12 20-34 2z' fill='#8b93a7'/>\
    <path d='M48 22l4 22 30 12M52 44 36 78' fill='none' opacity='.4'/>";
const PAPER: &str = "<path d='M27 16h32l15 15v53H27z' fill='#fff'/>\
    <path d='M59 16v15h15M38 47h25M38 59h25M38 71h16' fill='none'/>";
const SCISSORS: &str = "<path d='M33 16l26 48M67 16 41 64' stroke-width='7'/>\
    <g fill='none' stroke='#c53a2a' stroke-width='6'><circle cx='34' cy='73' r='10'/>\
    <circle cx='66' cy='73' r='10'/></g>";

/// A figure on a tile.
fn drawing(figure: &str) -> String {
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100' stroke='#2a2438' \
         stroke-width='4' stroke-linecap='round' stroke-linejoin='round'>\
         <rect x='3' y='3' width='94' height='94' rx='18' fill='#fdf3d8'/>{figure}</svg>"
    )
}

struct Rps {
    rounds: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Throw {
    Rock,
    Paper,
    Scissors,
}

impl Throw {
    fn beats(self, other: Throw) -> bool {
        use Throw::{Paper, Rock, Scissors};
        matches!((self, other), (Rock, Scissors) | (Scissors, Paper) | (Paper, Rock))
    }
}

/// What both seats see.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Table {
    rounds_played: u16,
    wins: [u16; 2],
    last_throws: Option<[Throw; 2]>,
}

#[derive(Clone, Copy, Default)]
struct State {
    table: Table,
    /// This round's, until both are in.
    throws: [Option<Throw>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct View {
    seat: Seat,
    table: Table,
}

impl SimpleGame for Rps {
    type State = State;
    type Move = Throw;
    type View = View;

    fn info(&self) -> Info {
        let mut info = Info::new("Rock-paper-scissors", &SEATS);
        info.rules_text = RULES.into();
        let stakes = -f32::from(self.rounds)..=f32::from(self.rounds);
        info.structure = Some(Structure::zero_sum().simultaneous().with_stakes(stakes, "rounds"));
        info.guide = GUIDE.map(String::from).into();
        info.art = vec![
            Art::new("rock", "rock", Tone::Blue, &["●", "╭───╮\n│███│\n╰───╯"])
                .with_svg(drawing(ROCK)),
            Art::new("paper", "paper", Tone::White, &["▤", "┌───┐\n│≡≡≡│\n└───┘"])
                .with_svg(drawing(PAPER)),
            Art::new("scissors", "scissors", Tone::Red, &["✂", " ╲ ╱ \n  ╳  \n o o "])
                .with_svg(drawing(SCISSORS)),
        ];
        info
    }

    fn start(&self) -> State {
        State::default()
    }

    fn turn(&self, state: &State) -> Turn {
        if state.table.rounds_played == self.rounds {
            return Turn::Over;
        }
        Turn::Seats(Seats::all(2).filter(|seat| state.throws[seat.index()].is_none()).collect())
    }

    fn view(&self, state: &State, seat: Seat) -> View {
        View { seat, table: state.table }
    }

    fn moves(&self, _: &View) -> impl IntoIterator<Item = Throw> {
        [Throw::Rock, Throw::Paper, Throw::Scissors]
    }

    fn apply(&self, state: &mut State, by: Mover, throw: Throw) {
        state.throws[by.index()] = Some(throw);
        if let [Some(first), Some(second)] = state.throws {
            state.table.wins[0] += u16::from(first.beats(second));
            state.table.wins[1] += u16::from(second.beats(first));
            state.table.last_throws = Some([first, second]);
            state.table.rounds_played += 1;
            state.throws = [None; 2];
        }
    }

    fn payoff(&self, state: &State, seat: Seat) -> f32 {
        let wins = state.table.wins;
        let above_least = self.rounds + wins[seat.index()] - wins[seat.next(2).index()];
        f32::from(above_least) / f32::from(2 * self.rounds)
    }

    fn scene(&self, &View { seat: viewer, table }: &View) -> Scene {
        let mut scene = Scene::default();
        for seat in Seats::all(2) {
            let thrown = table.last_throws.map(|throws| self.notation(&throws[seat.index()]));
            // Under the throw's own name, picking it would stand for throwing it again.
            let item = thrown.map(|name| Item::new("last throw", &name).with_caption(&name));
            let zone = Zone::new(SEATS[seat.index()], Arrangement::Row).of(seat);
            scene.add_zone(zone, item).note = format!("{} won", table.wins[seat.index()]);
        }
        scene.tip = Some(table.last_throws.is_some().into());
        if table.rounds_played < self.rounds {
            scene.reminder = format!("Round {} of {}.", table.rounds_played + 1, self.rounds);
        } else {
            let [ours, theirs] = [viewer, viewer.next(2)].map(|seat| table.wins[seat.index()]);
            scene.verdict = crate::verdict(ours, theirs, "rounds");
        }
        scene
    }

    fn narrate(&self, _: &View, after: &View, own_move: Option<&Throw>) -> Option<String> {
        if let Some(throw) = own_move {
            return Some(format!("You throw {}.", self.notation(throw)));
        }
        let throws = after.table.last_throws?;
        let (ours, theirs) = (throws[after.seat.index()], throws[after.seat.next(2).index()]);
        let result = if ours == theirs {
            "tie"
        } else if ours.beats(theirs) {
            "lose"
        } else {
            "win"
        };
        Some(format!("They throw {} and {result}.", self.notation(&theirs)))
    }
}

/// Adds the game `rps`.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    let part = GamePart::simple("rps", "Rock-paper-scissors, repeated", |options| {
        Ok(Rps { rounds: options.within("rounds", 1..=1000)? })
    });
    let part = part.option("rounds", "3", "how many, from 1 to 1000");
    registry
        .add_game(part.offer_numbers("rounds", "Rounds", [1, 3, 5, 10, 20, 50]).signing_records())
}
