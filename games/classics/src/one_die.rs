//! One round of Liar's Dice, with one die each.

use std::fmt;

use bluffkit_core::game::{Info, Structure};
use bluffkit_core::parts::GamePart;
use bluffkit_core::scene::{Arrangement, Art, Item, Scene, Tone, Zone};
use bluffkit_core::{Mover, PartError, Registry, Seat, Seats, SimpleGame, Turn};
use serde::{Deserialize, Serialize};

use crate::SEATS;

/// The name of the art for a die that has not been shown.
const HIDDEN: &str = "?";

const GUIDE: [&str; 2] = [
    "Bid on both dice: 1x3 says that at least one shows a 3. The highest face counts as any.",
    "Bid higher than they did, or call liar if you think that their bid is false.",
];

struct OneDie {
    faces: u8,
}

/// A claim that at least so many of the two dice show a face.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Bid {
    count: u8,
    face: u8,
}

impl fmt::Display for Bid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.count == 1 {
            write!(f, "one {}", self.face)
        } else {
            write!(f, "two {}s", self.face)
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Move {
    Bid(Bid),
    Liar,
    Roll(u8),
}

/// The whole game. A seat's view is the same with the other's die left out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Table {
    dice: [Option<u8>; 2],
    bid: Option<Bid>,
    /// Whose turn it is or, after a challenge, who made it.
    to_act: Seat,
    is_challenged: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct View {
    seat: Seat,
    table: Table,
}

impl OneDie {
    /// Who wins a challenge.
    fn winner(&self, table: &Table) -> Seat {
        let is_true = table.bid.is_some_and(|bid| {
            let counts = |&&face: &&u8| face == bid.face || face == self.faces;
            table.dice.iter().flatten().filter(counts).count() >= bid.count.into()
        });
        if is_true { table.to_act.next(2) } else { table.to_act }
    }
}

fn die_art(face: &str, description: &str, tone: Tone) -> Art {
    let svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100"><rect x="3" y="3" width="94" height="94" rx="18" fill="#fffdf6" stroke="#666" stroke-width="3"/><text x="50" y="71" text-anchor="middle" font-family="sans-serif" font-weight="700" font-size="60" fill="#1a1a1a">{face}</text></svg>"##
    );
    Art::new(face, description, tone, &[face, &format!("╭───╮\n│{face:^3}│\n╰───╯")]).with_svg(svg)
}

impl SimpleGame for OneDie {
    type State = Table;
    type Move = Move;
    type View = View;

    fn info(&self) -> Info {
        let mut info = Info::new("One-die Liar's Dice", &SEATS);
        info.rules_text = format!(
            "Each player rolls one die of {faces} faces, and hides it. In turn, bid on what the two \
            dice show: 1x2 says that at least one is a 2, and 2x2 that both are. A {faces} is wild, \
            and counts as any face.\n\nEach bid must be higher than the last: a higher face, or two \
            dice in place of one. Or call the last bid a lie. The dice are then shown, and the \
            bidder wins if the bid is true, and loses if it is not.",
            faces = self.faces
        );
        info.structure = Some(Structure::zero_sum().with_chance().with_stakes(-1.0..=1.0, "games"));
        info.guide = GUIDE.map(String::from).into();
        info.emblem = ["2", HIDDEN].map(String::from).into();
        let shown =
            |face: u8| die_art(&face.to_string(), &format!("die showing {face}"), Tone::White);
        info.art = (1..=self.faces).map(shown).collect();
        info.art.push(die_art(HIDDEN, "hidden die", Tone::Blue));
        info
    }

    fn start(&self) -> Table {
        Table { dice: [None; 2], bid: None, to_act: Seat(0), is_challenged: false }
    }

    fn turn(&self, table: &Table) -> Turn {
        if table.is_challenged {
            Turn::Over
        } else if table.dice[1].is_none() {
            Turn::Chance
        } else {
            Turn::of(table.to_act)
        }
    }

    fn view(&self, table: &Table, seat: Seat) -> View {
        let mut table = *table;
        if !table.is_challenged {
            table.dice[seat.next(2).index()] = None;
        }
        View { seat, table }
    }

    fn outcomes(&self, _: &Table) -> impl IntoIterator<Item = Move> {
        (1..=self.faces).map(Move::Roll)
    }

    fn moves(&self, view: &View) -> impl IntoIterator<Item = Move> {
        let (faces, standing) = (self.faces, view.table.bid);
        // Bids are numbered from 0, for one 1.
        let lowest = standing.map_or(0, |bid| (bid.count - 1) * faces + bid.face);
        let bid = move |number| Bid { count: number / faces + 1, face: number % faces + 1 };
        (lowest..2 * faces).map(bid).map(Move::Bid).chain(standing.map(|_| Move::Liar))
    }

    fn apply(&self, table: &mut Table, _: Mover, chosen: Move) {
        match chosen {
            Move::Roll(face) => table.dice[usize::from(table.dice[0].is_some())] = Some(face),
            Move::Bid(bid) => {
                table.bid = Some(bid);
                table.to_act = table.to_act.next(2);
            }
            Move::Liar => table.is_challenged = true,
        }
    }

    fn payoff(&self, table: &Table, seat: Seat) -> f32 {
        f32::from(self.winner(table) == seat)
    }

    fn notation(&self, chosen: &Move) -> String {
        match chosen {
            Move::Bid(Bid { count, face }) => format!("{count}x{face}"),
            Move::Liar => "liar".into(),
            Move::Roll(face) => format!("roll {face}"),
        }
    }

    fn scene(&self, &View { seat: viewer, table }: &View) -> Scene {
        let mut scene = Scene::default();
        for seat in Seats::all(2) {
            let art = table.dice[seat.index()].map_or(HIDDEN.into(), |face| face.to_string());
            let zone = Zone::new(SEATS[seat.index()], Arrangement::Row).of(seat);
            scene.add_zone(zone, [Item::new("die", &art)]);
        }
        let standing = table.bid.map(|bid| format!("The bid is {bid}. ")).unwrap_or_default();
        scene.reminder = format!("{standing}A {} is wild.", self.faces);
        scene.tip = Some(table.bid.is_some().into());
        if let Some(bid) = table.bid.filter(|_| table.is_challenged) {
            let (winner, challenger) = (self.winner(&table), table.to_act);
            let result = if winner == viewer { "win" } else { "lose" };
            let whose = if challenger == viewer { "their" } else { "your" };
            let truth = if winner == challenger { "false" } else { "true" };
            scene.verdict = format!("You {result}: {whose} bid of {bid} was {truth}.");
        }
        scene
    }

    fn narrate(&self, _: &View, after: &View, own_move: Option<&Move>) -> Option<String> {
        let View { seat, table } = *after;
        let who = if own_move.is_some() { "You" } else { "They" };
        Some(match table.bid {
            None => format!("You roll {}.", table.dice[seat.index()]?),
            Some(bid) if !table.is_challenged => format!("{who} bid {bid}."),
            Some(_) => {
                let theirs = table.dice[seat.next(2).index()]?;
                let result = if self.winner(&table) == seat { "win" } else { "lose" };
                format!("{who} call it a lie. They show {theirs}. You {result}.")
            }
        })
    }

    fn reveal(&self, table: &Table, seat: Seat) -> View {
        View { seat, table: *table }
    }
}

/// Adds the game `one-die`.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    let part = GamePart::simple("one-die", "One round of Liar's Dice, one die each", |options| {
        Ok(OneDie { faces: options.within("faces", 2..=20)? })
    });
    let part = part.option("faces", "6", "faces of a die, from 2 to 20; the highest is wild");
    let part = part.offer_numbers("faces", "Faces of a die", [3, 4, 6, 8]);
    registry.add_game(part.signing_records())
}
