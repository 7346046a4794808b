//! How Kuhn and Leduc poker look, and how the end of a hand is told.

use bluffkit_core::Seat;
use bluffkit_core::cards::{self, BACK, Card};
use bluffkit_core::scene::{Arrangement, Art, Item, Scene, Zone};

use crate::SEATS;

/// The pictures of these cards, and of their back.
pub(crate) fn art(deck: &[Card]) -> Vec<Art> {
    let is_used = |name: &str| name == BACK || deck.iter().any(|card| format!("{card:?}") == name);
    cards::art().into_iter().filter(|art| is_used(&art.name)).collect()
}

/// Each seat's card, face down where it is not known, and the chips that it has put in.
pub(crate) fn scene(hands: [Option<Card>; 2], paid: [u8; 2]) -> Scene {
    let mut scene = Scene::default();
    for seat in [Seat(0), Seat(1)] {
        let zone = Zone::new(SEATS[seat.index()], Arrangement::Row).of(seat);
        let card = hands[seat.index()].map_or_else(|| Item::new("hidden", BACK), Item::from);
        scene.add_zone(zone, [card]).note = format!("{} in the pot", chips(paid[seat.index()]));
    }
    scene
}

/// How a hand ended for a seat that has gained so many chips, given both cards if they were shown.
pub(crate) fn verdict(gain: i8, showdown: Option<[Card; 2]>) -> String {
    let amount = chips(gain.unsigned_abs());
    match (gain, showdown) {
        (0, _) => "A draw: you split the pot.".into(),
        (1.., None) => format!("You win {amount}: they folded."),
        (_, None) => format!("You lose {amount}: you folded."),
        (1.., Some([ours, theirs])) => format!("You win {amount}: your {ours} beats {theirs}."),
        (_, Some([ours, theirs])) => format!("You lose {amount}: {theirs} beats your {ours}."),
    }
}

/// Both cards, a seat's own first.
pub(crate) fn cards_from(seat: Seat, hands: [Option<Card>; 2]) -> Option<[Card; 2]> {
    Some([hands[seat.index()]?, hands[seat.next(2).index()]?])
}

/// The end of a hand, for a seat that has gained so many chips and has been shown this card.
pub(crate) fn ending(shown: Option<Card>, gain: i8) -> String {
    let showdown = shown.map(|card| format!("They show {card}. ")).unwrap_or_default();
    match gain {
        0 => format!("{showdown}You split the pot."),
        1.. => format!("{showdown}You win {}.", chips(gain.unsigned_abs())),
        _ => format!("{showdown}You lose {}.", chips(gain.unsigned_abs())),
    }
}

fn chips(count: u8) -> String {
    if count == 1 { "1 chip".into() } else { format!("{count} chips") }
}
