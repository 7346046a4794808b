//! Typed moves: `play 2`, `discard 1` and `hint p2 red`. First letters will do, and with two seats
//! the partner need not be named.

use bluffkit_core::cards::WithDeck;
use bluffkit_core::{Action, Seat};

use crate::card::Clue;
use crate::rules::{Hanabi, Move, NAMES, View, faces_held};
use crate::table::HINTS;

pub(crate) fn interpret(
    rules: &WithDeck<Hanabi>,
    view: &View,
    text: &str,
) -> Result<Action, String> {
    if !rules.has_turn(view) {
        return Err("it is not your turn".into());
    }
    let typed = text.to_lowercase();
    let chosen = match Vec::from_iter(typed.split_whitespace())[..] {
        [verb, card] if "play".starts_with(verb) => Move::Play(position(view, card)?),
        [verb, _] if "discard".starts_with(verb) && view.table.hints >= HINTS => {
            return Err(format!("you cannot discard while all {HINTS} hints are left"));
        }
        [verb, card] if "discard".starts_with(verb) => Move::Discard(position(view, card)?),
        [verb, clue] if "hint".starts_with(verb) && rules.seats == 2 => {
            hint(rules, view, rules.after(view.seat, 1), clue)?
        }
        [verb, who, clue] if "hint".starts_with(verb) => {
            hint(rules, view, partner(rules, view, who)?, clue)?
        }
        _ => {
            let next = rules.after(view.seat, 1).0 + 1;
            return Err(format!("type a move such as `play 2`, `discard 1` or `hint p{next} red`"));
        }
    };
    Ok(WithDeck::<Hanabi>::action(chosen))
}

fn position(view: &View, word: &str) -> Result<u8, String> {
    let held = view.table.hand(view.seat).len() as u8;
    let number = word.parse().ok().filter(|number| (1..=held).contains(number));
    number.map(|number: u8| number - 1).ok_or_else(|| {
        format!("name a card by its place, from 1 for your oldest to {held} for your newest")
    })
}

fn partner(game: &Hanabi, view: &View, word: &str) -> Result<Seat, String> {
    let number = word.trim_start_matches('p').parse().ok();
    game.partners(view.seat).find(|seat| Some(seat.0 + 1) == number).ok_or_else(|| {
        let names = Vec::from_iter(game.partners(view.seat).map(|seat| format!("p{}", seat.0 + 1)));
        format!("a hint goes to a partner: {}", names.join(", "))
    })
}

fn hint(rules: &WithDeck<Hanabi>, view: &View, partner: Seat, word: &str) -> Result<Move, String> {
    match Clue::ALL.into_iter().find(|clue| clue.to_string().starts_with(word)) {
        _ if view.table.hints == 0 => {
            Err("there are no hints left; a discard wins one back".into())
        }
        None => Err("a hint names red, yellow, green, white, blue or a number from 1 to 5".into()),
        Some(clue) if faces_held(&rules.sight_in(view), partner).meets(clue.faces()) => {
            Ok(Move::Hint(partner, clue))
        }
        Some(clue) => {
            Err(format!("a hint must touch a card, and {} has no {clue}", NAMES[partner.index()]))
        }
    }
}
