//! The table as a seat sees it.

use bluffkit_core::Seat;
use bluffkit_core::cards::{Card, CardGame, Sight};
use bluffkit_core::scene::Scene;

use crate::rules::{NAMES, Spades};
use crate::table::{Score, Table, partner, team};
use crate::words::counted;

pub(crate) fn of(game: &Spades, table: &Table, sight: &Sight<Card>) -> Scene {
    let (mut scene, viewer) = (sight.hands(), sight.seat());
    for (seat, zone) in (0..).map(Seat).zip(&mut scene.zones) {
        let won = table.won[seat.index()];
        zone.note = match table.bid(seat) {
            Some(0) if won == 0 => "nil".into(),
            Some(0) => format!("nil, but took {won}"),
            Some(bid) if table.bidder().is_some() => format!("bids {bid}"),
            Some(bid) => format!("{won} of {bid}"),
            None if seat == partner(viewer) => "partner".into(),
            None => String::new(),
        };
    }
    if table.bidder().is_none() {
        scene.add_trick("Trick", &table.trick, &NAMES);
    }
    if table.bidder().is_none() || !table.last_trick.is_empty() {
        scene.add_trick("Last trick", &table.last_trick, &NAMES);
    }
    if game.turn(table) == Some(viewer) {
        (scene.status, scene.tip) = (prompt(table, viewer), Some(tip(table, viewer)));
    }
    scene.reminder = standing(game, table, team(viewer));
    if table.is_over {
        let [ours, theirs] = [team(viewer), 1 - team(viewer)].map(|team| table.scores[team].points);
        scene.verdict = match table.lead(team(viewer)) {
            0 => format!("A draw, at {ours} points each."),
            1.. => format!("Your team wins, by {ours} to {theirs}."),
            _ => format!("Your team loses, by {ours} to {theirs}."),
        };
    }
    scene
}

fn prompt(table: &Table, viewer: Seat) -> String {
    match table.trick.suit_led() {
        _ if table.bidder() == Some(viewer) => "How many tricks will you take?".into(),
        Some(suit) => format!("Your turn. {} was led.", suit.sign()),
        None => "Your lead.".into(),
    }
}

/// The tip of [`guide`](crate::words::guide) that fits a seat's turn.
fn tip(table: &Table, viewer: Seat) -> u8 {
    let ours = team(viewer);
    match table.trick.len() {
        _ if table.bidder().is_some() => 0,
        _ if table.taken(ours) >= table.contract(ours) => 3,
        2.. => 2,
        _ => 1,
    }
}

/// The teams' points, the viewer's first, and how their contracts stand.
fn standing(game: &Spades, table: &Table, ours: usize) -> String {
    let teams = [ours, 1 - ours];
    let points = teams.map(|team| match table.scores[team] {
        Score { points, bags: 0, .. } => points.to_string(),
        Score { points, bags, .. } => format!("{points} ({})", counted(bags, "bag")),
    });
    let tricks = teams.map(|team| format!("{} of {}", table.taken(team), table.contract(team)));
    let gains = teams.map(|team| format!("{:+}", table.scores[team].gain));
    let line = |title: &str, [we, they]: [String; 2]| format!("{title}: we {we}, they {they}");
    let score = game.target.map(|target| line(&format!("To {target}"), points));
    let hand = match table.bidder() {
        None => Some(line("Tricks", tricks)),
        Some(_) => (table.hands > 0).then(|| line("Last hand", gains)),
    };
    Vec::from_iter(score.into_iter().chain(hand)).join("\n")
}
