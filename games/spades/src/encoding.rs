//! The view and the moves as numbers, for learners. Seats and teams are counted from the viewer.

use std::ops::RangeInclusive;

use bluffkit_core::cards::{self, CardGame, CardSet, CardView, WithDeck};
use bluffkit_core::game::{Encoder, Encoding, Layout, ONE};
use bluffkit_core::{Action, Seat};

use crate::rules::{Move, Spades};
use crate::table::{BAG_LIMIT, TRICKS, Table, team};

pub(crate) const BLOCKS: &[Encoder<WithDeck<Spades>>] =
    &[Encoder { layout, encode }, cards::encoder::<Spades, 1>()];

/// So many points make one.
const POINTS: i32 = 200;
/// A single hand looks like the first of a game to this.
const USUAL_TARGET: i16 = 500;
/// A team's need of tricks is told from so many over its contract to so many short of it.
const NEEDS: RangeInclusive<i32> = -4..=9;

fn layout(_: &WithDeck<Spades>) -> Layout {
    let cards = || CardSet::DECK.into_iter().map(|card| format!("{card:?}"));
    let bids = || (0..=TRICKS).map(|tricks| format!("bid {tricks}"));
    let mut inputs = vec!["spades broken".to_owned()];
    inputs.extend(["our points", "our bags", "their points", "their bags"].map(String::from));
    for place in 0..4 {
        let won = (0..=TRICKS).map(|tricks| format!("won {tricks}"));
        let played = cards().map(|card| format!("played {card} to the trick"));
        inputs.extend(bids().chain(won).chain(played).map(|fact| format!("seat +{place} {fact}")));
    }
    for team in ["we", "they"] {
        inputs.push(format!("points that {team} need to win"));
        inputs.extend(NEEDS.map(|tricks| format!("{team} need {tricks} tricks")));
        inputs.extend(NEEDS.map(|tricks| format!("{team} can spare {tricks} tricks")));
    }
    inputs.extend((0..4).map(|place| format!("seat +{place} keeps a nil")));
    inputs.extend(["chance of winning", "doubt of the result"].map(String::from));
    let about = "the scores, and each seat's bid, tricks and card in the trick";
    Layout::new("table", about, inputs, cards().chain(bids()).collect())
}

fn encode(
    rules: &WithDeck<Spades>,
    view: &CardView<Table, Move>,
    actions: &[Action],
    out: &mut Encoding,
) {
    let (table, ours) = (&view.table, team(view.seat));
    let share = |part: i32, whole: i32| (part * i32::from(ONE) / whole).clamp(-127, 127) as i8;
    out.input(0, ONE * i8::from(table.spades_broken));
    for (index, score) in [(1, table.scores[ours]), (3, table.scores[1 - ours])] {
        out.input(index, share(score.points.into(), POINTS));
        out.input(index + 1, share(score.bags.into(), BAG_LIMIT.into()));
    }
    let counts = u16::from(TRICKS) + 1;
    for place in 0..4 {
        let seat = Seat((view.seat.0 + place) % 4);
        let first = 5 + u16::from(place) * (2 * counts + 52);
        if let Some(bid) = table.bid(seat) {
            out.input(first + u16::from(bid.min(TRICKS)), ONE);
        }
        out.input(first + counts + u16::from(table.won[seat.index()].min(TRICKS)), ONE);
        if let Some((_, card)) = table.trick.plays().find(|&(player, _)| player == seat) {
            out.input(first + 2 * counts + card.index() as u16, ONE);
        }
    }
    let (mut next, needs) = (5 + 4 * (2 * counts + 52), NEEDS.count() as u16);
    let place_of =
        |tricks: i32| (tricks.clamp(*NEEDS.start(), *NEEDS.end()) - NEEDS.start()) as u16;
    for team in [ours, 1 - ours] {
        let to_go = rules.target.unwrap_or(USUAL_TARGET) - table.scores[team].points;
        let contract = i32::from(table.contract(team));
        out.input(next, share(to_go.into(), POINTS));
        out.input(next + 1 + place_of(contract - i32::from(table.taken(team))), ONE);
        let spare = i32::from(TRICKS) - i32::from(table.taken(1 - team)) - contract;
        out.input(next + 1 + needs + place_of(spare), ONE);
        next += 1 + 2 * needs;
    }
    for place in 0..4 {
        let keeps_nil = table.keeps_nil(Seat((view.seat.0 + place) % 4));
        out.input(next + u16::from(place), ONE * i8::from(keeps_nil));
    }
    let chance = rules.estimate(table, view.seat).unwrap_or(0.5);
    out.input(next + 4, (8.0 * f32::from(ONE) * (chance - 0.5)) as i8);
    out.input(next + 5, (8.0 * f32::from(ONE) * chance * (1.0 - chance)) as i8);
    for &action in actions {
        out.action(&[(number(action), ONE)]);
    }
}

/// The 52 cards, and then the bids from nil to 13, as in OpenSpiel.
pub(crate) fn number(action: Action) -> u16 {
    match WithDeck::<Spades>::move_of(action) {
        Some(Move::Play(card)) => card.index() as u16,
        Some(Move::Bid(tricks)) => 52 + u16::from(tricks),
        None => 0,
    }
}
