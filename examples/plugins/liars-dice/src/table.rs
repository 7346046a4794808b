//! What a person sees: each seat's dice, the standing bid, and the faces to bid on.

use bluffkit_core::scene::{
    Amounts, Answer, Arrangement, Art, Button, Item, Mark, Pick, Scene, Tone, Zone,
};
use bluffkit_core::{Action, Game, Seat, Seats};

use crate::rules::{Bid, FACES, LIAR, LiarsDice, Percept, Round};

/// Any other button's id is the count that it bids.
const LIAR_BUTTON: u16 = 0;

pub(crate) fn art() -> Vec<Art> {
    let die = |name: &str, tone| Art::new(name, name, tone, &[&format!("[{name}]")]);
    let faces = (1..=FACES).map(|face| die(&face.to_string(), Tone::Blue));
    faces.chain([die("?", Tone::White)]).collect()
}

fn last_bid(round: &Round) -> Option<Action> {
    round.calls.iter().rfind(|&&call| call != LIAR).copied()
}

/// The fewest dice with which a bid on a face beats the last.
fn least_count(round: &Round, face: usize) -> usize {
    let last = last_bid(round).and_then(Bid::of);
    last.map_or(1, |last| last.count + usize::from(face <= last.face.index()))
}

/// A bid is a face, which is one of the scene's first places, and then a count.
pub(crate) fn scene(game: &LiarsDice, (seat, known): &(Seat, Round), draft: &[Pick]) -> Answer {
    let all = game.seats * game.dice;
    let is_open = |face: u16| face < FACES as u16 && least_count(known, face.into()) <= all;
    let call = match *draft {
        [] => return offer(game, *seat, known, None).into(),
        [.., Pick::Place(face)] if is_open(face) => {
            return offer(game, *seat, known, Some(face.into())).into();
        }
        [.., Pick::Button(LIAR_BUTTON)] => Some(LIAR),
        [.., Pick::Place(face), Pick::Button(count)] => {
            Some(Action(u64::from(count - 1) * FACES as u64 + u64::from(face)))
        }
        _ => None,
    };
    match game.answers(known.calls.last().copied()).find(|&answer| Some(answer) == call) {
        Some(call) => Answer::Play(call),
        None => Answer::Illegal("A bid must beat the last one.".into()),
    }
}

/// The table, with the face that has been picked for a bid.
fn offer(game: &LiarsDice, viewer: Seat, round: &Round, chosen: Option<usize>) -> Scene {
    let (mut scene, all, last) = (Scene::default(), game.seats * game.dice, last_bid(round));
    let faces = (1..=FACES).map(|face| Item::new(&format!("{face}s"), &face.to_string()));
    scene.add_zone(Zone::new("Bid on", Arrangement::Row), faces);
    for (face, place) in scene.places.iter_mut().enumerate() {
        place.open = least_count(round, face) <= all;
        place.mark = (chosen == Some(face)).then_some(Mark::Selected);
    }
    add_cups(&mut scene, game, viewer, round);
    if let Some(face) = chosen {
        let least = least_count(round, face);
        let amounts = Amounts { least: least as i64, step: 1, count: (least..=all).count() as u16 };
        scene.buttons.push(Button::amount(least as u16, format!("Bid {}s ×", face + 1), amounts));
    } else if last.is_some() {
        scene.buttons.push(Button::new(LIAR_BUTTON, "Liar!"));
    }
    scene.status = match last.and_then(Bid::of) {
        Some(bid) => format!("Beat {}, or call it a lie. Sixes are wild.", spell(bid)),
        None => format!("Bid on all {all} dice. Sixes are wild."),
    };
    let lowest = game.answers(round.calls.last().copied()).find_map(Bid::of).map(spell);
    scene.typing = Vec::from_iter(lowest.into_iter().chain(last.map(|_| "liar".into()))).join(", ");
    scene
}

/// The table with nothing to pick, and at the end who won and why.
pub(crate) fn show(game: &LiarsDice, viewer: Seat, round: &Round) -> Scene {
    let mut scene = Scene::default();
    add_cups(&mut scene, game, viewer, round);
    if let Some(bid) = last_bid(round).and_then(Bid::of).filter(|_| round.calls.ends_with(&[LIAR]))
    {
        let name = |seat| game.info().seat_name(seat);
        let winner = Seats::all(game.seats).find(|&seat| game.payoff(round, seat) == 1.0);
        let result = match winner.filter(|&winner| winner != viewer) {
            Some(winner) => format!("{} wins", name(winner)),
            None => "You win".into(),
        };
        let bidder = name(Seat(((round.calls.len() - 2) % game.seats) as u8));
        let found = spell(Bid { count: bid.met_by(&round.dice), ..bid });
        scene.verdict =
            format!("{result}: {bidder} bid {}, and the dice show {found}.", spell(bid));
    }
    scene
}

fn add_cups(scene: &mut Scene, game: &LiarsDice, viewer: Seat, round: &Round) {
    let has_all = round.dice.len() == game.seats * game.dice;
    scene.viewer = Some(viewer);
    for seat in Seats::all(game.seats) {
        let item = |(die, at): (usize, usize)| {
            let index = if has_all { Some(at) } else { (seat == viewer).then_some(die) };
            let face = index.and_then(|index| round.dice.get(index));
            Item::new("", &face.map_or("?".into(), |face| (face.0 + 1).to_string()))
        };
        let (title, first) = (game.info().seat_name(seat), scene.tokens.len());
        let zone = Zone::new(&title, Arrangement::Row).of(seat);
        scene.add_zone(zone, game.cup(seat).enumerate().map(item));
        for (die, token) in (0..).zip(&mut scene.tokens[first..]) {
            token.object = Some((seat, die));
        }
    }
}

fn spell(bid: Bid) -> String {
    format!("{}x{}", bid.count, bid.face.0 + 1)
}

pub(crate) fn narrate(
    game: &LiarsDice,
    (viewer, known): &(Seat, Round),
    percept: &Percept,
) -> Option<String> {
    Some(match percept {
        Percept::Rolled(face) => format!("You roll a {}.", face.0 + 1),
        Percept::Called(seat, call) => {
            let who = if seat == viewer { "You".into() } else { game.info().seat_name(*seat) };
            format!("{who}: {}.", Bid::of(*call).map_or("liar".into(), spell))
        }
        Percept::Shown(dice) => {
            let bid = Bid::of(last_bid(known)?)?;
            format!("The dice show {}.", spell(Bid { count: bid.met_by(dice), ..bid }))
        }
    })
}
