//! What a person sees: the cups, and a board of the next bids.

use bluffkit_core::scene::{Answer, Art, Button, Mark, Pick, Place, Scene, Spot, Token, Tone};
use bluffkit_core::{Action, Game, Seat, Seats};

use crate::rules::{Bid, FACES, LIAR, LiarsDice, Percept, Round};

/// How many counts of dice are on the board. Higher bids can be typed.
const ROWS: usize = 5;

pub(crate) fn art() -> Vec<Art> {
    let die = |name: &str, tone| Art::new(name, name, tone, &[&format!("[{name}]")]);
    let faces = (1..=FACES).map(|face| die(&face.to_string(), Tone::Blue));
    faces.chain([die("?", Tone::White)]).collect()
}

fn last_bid(round: &Round) -> Option<Action> {
    round.calls.iter().rfind(|&&call| call != LIAR).copied()
}

/// The bid at the top left of the board.
fn first_shown(round: &Round) -> usize {
    last_bid(round).map_or(0, |bid| bid.0 as usize / FACES * FACES)
}

pub(crate) fn scene(game: &LiarsDice, (seat, known): &(Seat, Round), draft: &[Pick]) -> Answer {
    let call = match draft.last() {
        None => return show(game, *seat, known).into(),
        Some(Pick::Button(_)) => LIAR,
        Some(&Pick::Place(at)) => Action((first_shown(known) + usize::from(at)) as u64),
    };
    match game.answers(known.calls.last().copied()).any(|answer| answer == call) {
        true => Answer::Play(call),
        false => Answer::Illegal("A bid must beat the last one.".into()),
    }
}

pub(crate) fn show(game: &LiarsDice, viewer: Seat, round: &Round) -> Scene {
    let (mut scene, info, all) = (Scene::default(), game.info(), game.seats * game.dice);
    let (first, last) = (first_shown(round), last_bid(round));
    scene.columns = (1..=FACES).map(|face| face.to_string()).collect();
    scene.rows = (first / FACES + 1..=all).take(ROWS).map(|count| format!("{count}x")).collect();
    for at in 0..scene.rows.len() * FACES {
        let (bid, mut name) = (Action((first + at) as u64), String::new());
        game.notation(viewer.into(), bid, &mut name);
        let mut place = Place::new(&name, (at % FACES) as u16, (at / FACES) as u16);
        place.dark = (at + at / FACES).is_multiple_of(2);
        place.open = Some(bid) > last;
        place.mark = (Some(bid) == last).then_some(Mark::To);
        if Some(bid) >= last {
            place.caption = name;
        }
        scene.places.push(place);
    }
    for seat in Seats::all(game.seats) {
        scene.trays.push(if seat == viewer { "You".into() } else { info.seat_name(seat) });
        for (die, at) in game.cup(seat).enumerate() {
            let index =
                if round.dice.len() == all { Some(at) } else { (seat == viewer).then_some(die) };
            let face = index.and_then(|index| round.dice.get(index));
            let art = face.map_or("?".into(), |face| (face.0 + 1).to_string());
            let mut token = Token::new(at as u32, Spot::Tray(seat.0.into()), art);
            token.object = Some((seat, die as u16));
            scene.tokens.push(token);
        }
    }
    scene.buttons.extend(last.map(|_| Button::new(0, "Liar!")));
    scene.status = match last.and_then(Bid::of) {
        Some(bid) => format!("Beat {}, or call it a lie. Sixes are wild.", spell(bid)),
        None => format!("Bid on all {all} dice. Sixes are wild."),
    };
    let example = scene.places.iter().find(|place| place.open).map(|place| place.name.as_str());
    scene.typing = example.into_iter().chain(last.map(|_| "liar")).collect::<Vec<_>>().join(", ");
    scene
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
