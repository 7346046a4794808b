//! From a person's picks to a move. A card of their own offers a play and a discard, and a partner's
//! offers its two hints.

use bluffkit_core::Seat;
use bluffkit_core::cards::{Pile, WithDeck};
use bluffkit_core::scene::{Answer, Button, Mark, Pick, Scene};

use crate::card::Clue;
use crate::rules::{Hanabi, Move, NAMES, View};
use crate::table::HINTS;
use crate::{scene, words};

pub(crate) fn answer(rules: &WithDeck<Hanabi>, view: &View, picks: &[Pick]) -> Answer {
    let mut scene = scene::of(rules, &view.table, &rules.sight_in(view));
    if !rules.has_turn(view) {
        return scene.into();
    }
    for place in &mut scene.places {
        let holder = place.zone.and_then(|zone| scene.zones[usize::from(zone)].seat);
        place.open = holder.is_some_and(|holder| holder == view.seat || view.table.hints > 0);
    }
    scene.typing = "play 2".into();

    // A second card takes the place of the first, and the same card again puts it back.
    let picked = picks.iter().fold(None, |picked, pick| match *pick {
        Pick::Place(place) => Some(place).filter(|_| picked != Some(place)),
        Pick::Button(_) => picked,
    });
    let offers = match picked.map(|place| (place, card_on(&scene, place))) {
        None => Vec::new(),
        Some((_, None)) => return Answer::Illegal("Pick a card in a hand.".into()),
        Some((place, _)) if !scene.places[usize::from(place)].open => {
            return Answer::Illegal("There are no hints left. A discard wins one back.".into());
        }
        Some((place, Some((holder, position)))) => {
            scene.places[usize::from(place)].mark = Some(Mark::Selected);
            scene.status = describe(view, holder, position);
            offers(rules, view, holder, position)
        }
    };
    if let Some(&Pick::Button(id)) = picks.last() {
        return match offers.get(usize::from(id)) {
            Some(&chosen) => Answer::Play(WithDeck::<Hanabi>::action(chosen)),
            None => Answer::Illegal("That is not one of your choices.".into()),
        };
    }
    scene.buttons = (0..).zip(offers).map(|(id, open)| Button::new(id, label(open))).collect();
    scene.into()
}

/// The holder and the position of the card on a place.
fn card_on(scene: &Scene, place: u16) -> Option<(Seat, usize)> {
    let zone = scene.places.get(usize::from(place))?.zone?;
    let position = scene.places_in(zone).position(|(index, _)| index == place)?;
    Some((scene.zones[usize::from(zone)].seat?, position))
}

fn offers(rules: &WithDeck<Hanabi>, view: &View, holder: Seat, position: usize) -> Vec<Move> {
    if holder == view.seat {
        let discard = (view.table.hints < HINTS).then_some(Move::Discard(position as u8));
        return [Move::Play(position as u8)].into_iter().chain(discard).collect();
    }
    let card = rules.sight_in(view).cards(Pile::Outward(holder)).nth(position);
    let clues = card.map(|card| [Clue::Colour(card.colour()), Clue::Number(card.number())]);
    clues.into_iter().flatten().map(|clue| Move::Hint(holder, clue)).collect()
}

fn label(open: Move) -> String {
    match open {
        Move::Play(_) => "Play".into(),
        Move::Discard(_) => "Discard".into(),
        Move::Hint(_, Clue::Colour(colour)) => format!("Hint {} {}", colour.name(), colour.sign()),
        Move::Hint(_, Clue::Number(number)) => format!("Hint {number}s"),
    }
}

fn describe(view: &View, holder: Seat, position: usize) -> String {
    let known = words::knowledge(view.table.hand(holder).notes()[position]);
    match holder == view.seat {
        true => format!("Card {}. You know: {known}.", position + 1),
        false => format!("{} knows: {known}.", NAMES[holder.index()]),
    }
}
