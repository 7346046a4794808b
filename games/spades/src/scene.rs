//! The table as a seat sees it.

use bluffkit_core::Seat;
use bluffkit_core::cards::{Card, CardGame, Sight};
use bluffkit_core::scene::Scene;

use crate::rules::{NAMES, Spades};
use crate::table::{TRUMPS, Table, partner, team};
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
            None => String::new(),
        };
        if seat == partner(viewer) {
            zone.title.push_str(" (partner)");
        }
    }
    scene.add_trick("Trick", &table.trick, &NAMES);
    let winner = table.last_trick.best(TRUMPS).and_then(|(seat, _)| NAMES.get(seat.index()));
    scene.add_trick("Last trick", &table.last_trick, &NAMES).note =
        winner.map(|name| format!("to {name}")).unwrap_or_default();
    if game.turn(table) == Some(viewer) {
        scene.status = prompt(table, viewer);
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

/// A line for each team, the viewer's first.
fn standing(game: &Spades, table: &Table, ours: usize) -> String {
    let line = |(name, team): (&str, usize)| {
        let (score, mut parts) = (table.scores[team], Vec::new());
        if let Some(target) = game.target {
            parts.push(format!("{} of {target}", score.points));
            parts.extend((score.bags > 0).then(|| counted(score.bags, "bag")));
        }
        if table.bidder().is_none() {
            parts.push(format!("took {}, bid {}", table.taken(team), table.contract(team)));
        } else if table.hands > 0 {
            parts.push(format!("{:+} last hand", score.gain));
        }
        (!parts.is_empty()).then(|| format!("{name}: {}", parts.join(" · ")))
    };
    Vec::from_iter([("We", ours), ("They", 1 - ours)].into_iter().filter_map(line)).join("\n")
}
