//! The table as a seat sees it. Zone `n` is seat `n`'s hand, with its oldest card on the left.

use bluffkit_core::Seat;
use bluffkit_core::cards::{CardGame, Pile, Sight};
use bluffkit_core::scene::{Arrangement, Item, Mark, Scene, Zone};

use crate::card::{Card, Clue, Colour};
use crate::conventions::Needs;
use crate::hand::Note;
use crate::rules::{DISCARDS, Hanabi, NAMES};
use crate::table::{CARDS, HINTS, LIVES, Table};
use crate::words::counted;
use crate::{art, words};

pub(crate) fn of(game: &Hanabi, table: &Table, sight: &Sight<Card>) -> Scene {
    let mut scene = Scene::default();
    (0..game.seats).for_each(|seat| add_hand(&mut scene, table, sight, Seat(seat)));
    add_fireworks(&mut scene, table, sight);
    scene.viewer = Some(sight.seat());
    scene.reminder = supplies(table);
    if table.is_over() {
        scene.verdict = words::verdict(table);
    } else if game.turn(table) == Some(sight.seat()) {
        let play = hinted_play(table, sight);
        scene.status = match play {
            Some(number) => format!("The hints say: play card {number}."),
            None => "Your turn. Pick anyone's card.".into(),
        };
        scene.tip = Some(match table.just_hinted[sight.seat().index()] {
            _ if play.is_some() => 1,
            1.. => 3,
            0 if table.hints < HINTS / 2 => 2,
            0 => 0,
        });
    }
    scene
}

fn add_hand(scene: &mut Scene, table: &Table, sight: &Sight<Card>, seat: Seat) {
    let (is_own, mut cards) = (seat == sight.seat(), sight.cards(Pile::Outward(seat)));
    let item = |(number, &note): (u8, &Note)| {
        let (art, caption) = match cards.next() {
            Some(card) if note.known().count() == 0 => (art::face_name(card), String::new()),
            Some(card) => (art::face_name(card), art::known_sign(note)),
            None => (art::back_name(note), ruled_out(note)),
        };
        let name = format!("card {number}");
        Item::new(&name, &art).with_caption(&caption).with_id(note.serial.into())
    };
    let title = if is_own { "Your hand" } else { NAMES[seat.index()] };
    let first = scene.places.len();
    let zone = Zone::new(title, Arrangement::Spread).of(seat);
    let zone = scene.add_zone(zone, (1..).zip(table.hand(seat).notes()).map(item));
    if is_own {
        zone.note = "oldest to newest".into();
    }
    for (position, place) in scene.places[first..].iter_mut().enumerate() {
        place.mark = (table.just_hinted[seat.index()] >> position & 1 == 1).then_some(Mark::To);
    }
}

/// Such as `≠♥12`.
fn ruled_out(note: Note) -> String {
    let signs: String = note.ruled_out().map(Clue::sign).collect();
    if signs.is_empty() { signs } else { format!("≠{signs}") }
}

/// Each firework's top card, with the numbers of that colour's discards under it.
fn add_fireworks(scene: &mut Scene, table: &Table, sight: &Sight<Card>) {
    let item = |colour: Colour| {
        let discards = sight.sorted(DISCARDS).filter(|card| card.colour() == colour);
        let numbers: String = discards.map(|card| card.number().to_string()).collect();
        let art = table.top(colour).map_or_else(|| art::empty_name(colour), art::face_name);
        let name = format!("{} firework", colour.name());
        Item::new(&name, &art).with_caption(&numbers).with_id(u16::from(CARDS) + colour as u16)
    };
    let zone = scene.add_zone(Zone::new("Fireworks", Arrangement::Spread), Colour::ALL.map(item));
    zone.note = format!("{} of 25, discards below", table.played.len());
}

fn supplies(table: &Table) -> String {
    let cards = match table.stock {
        0 if !table.is_over() => format!("{} left", counted(table.last_turns, "turn")),
        stock => format!("{} left", counted(stock, "card")),
    };
    format!("Hints {}/{HINTS} · Lives {}/{LIVES} · {cards}", table.hints, table.lives)
}

/// The card that the conventions say to play, so that a newcomer need not work that out.
fn hinted_play(table: &Table, sight: &Sight<Card>) -> Option<u8> {
    let (needs, notes) = (Needs::of(table), table.hand(sight.seat()).notes());
    let plays = (1..).zip(notes).filter(|(_, note)| needs.read(**note, table.left.any()).is_play());
    plays.min_by_key(|(_, note)| note.promised.is_empty()).map(|(number, _)| number)
}
