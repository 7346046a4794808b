//! The picture of the table.

use bluffkit_core::Seat;
use bluffkit_core::cards::{BACK, Card, Pile, Sight};
use bluffkit_core::scene::{Arrangement, Item, Scene, Zone};

use super::words::{self, NAMES};
use crate::Table;
use crate::betting::Betting;
use crate::ranking::Value;
use crate::table::BOARD;
use crate::terms::Terms;

pub(crate) fn draw(terms: &Terms, table: &Table, sight: &Sight<Card>) -> Scene {
    let (mut scene, hand, viewer) = (Scene::default(), &table.betting, sight.seat());
    scene.viewer = Some(viewer);
    for seat in (0..terms.seats as u8).map(Seat) {
        let button = if seat == hand.button { " (D)" } else { "" };
        let title = format!("{}{button}", NAMES[seat.index()]);
        let zone = Zone::new(&title, Arrangement::Fan).of(seat);
        scene.add_zone(zone, cards_of(seat, table, sight)).note = note(seat, table);
    }
    let number = table.played.saturating_add((!table.is_over).into());
    let title = format!("Hand {number} of {}", terms.hands);
    let mut shared = sight.items(BOARD);
    shared.resize(5, Item::new("", BACK));
    let board = scene.add_zone(Zone::new(&title, Arrangement::Row), shared);
    if !table.is_over {
        board.note = format!("pot {}", hand.pot);
    }
    if table.is_over {
        scene.verdict = words::verdict(terms, table, viewer);
    } else if let Some(payout) = &table.last {
        scene.reminder = words::last_hand(payout, viewer);
    }
    if hand.actor == Some(viewer) {
        scene.status = status(hand, sight);
        scene.tip = Some(match hand.owed(viewer) {
            _ if sight.set(BOARD).is_empty() => 0,
            0 => 2,
            _ => 1,
        });
    }
    scene
}

fn cards_of(seat: Seat, table: &Table, sight: &Sight<Card>) -> Vec<Item> {
    let shown = table.last.as_ref().filter(|_| table.is_over).map(|last| last.shown[seat.index()]);
    match shown.filter(|cards| !cards.is_empty()) {
        Some(cards) => cards.into_iter().map(Item::from).collect(),
        None if table.betting.live.contains(seat) || sight.sees(Pile::Hand(seat)) => {
            sight.items(Pile::Hand(seat))
        }
        None => Vec::new(),
    }
}

/// A seat's chips, and what it has done with them.
fn note(seat: Seat, table: &Table) -> String {
    let (hand, stack) = (&table.betting, table.stack(seat));
    match hand.bets[seat.index()] {
        _ if table.is_over => stack.to_string(),
        _ if !hand.dealt.contains(seat) => "out".into(),
        _ if !hand.live.contains(seat) => "folded".into(),
        0 if stack == 0 => "all in".into(),
        bet if stack == 0 => format!("all in {bet}"),
        0 => stack.to_string(),
        bet => format!("{stack}, bet {bet}"),
    }
}

/// What a seat is told on its turn.
fn status(hand: &Betting, sight: &Sight<Card>) -> String {
    let lead = match hand.owed(sight.seat()) {
        0 => "Your turn".into(),
        owed => format!("{owed} to call"),
    };
    match sight.set(BOARD) {
        board if board.is_empty() => format!("{lead}."),
        board => format!("{lead}, with {}.", Value::of(sight.hand() | board).words()),
    }
}
