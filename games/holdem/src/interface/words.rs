//! The log of a game, and its result.

use bluffkit_core::Seat;
use bluffkit_core::cards::{Card, CardSet, News, Pile};
use bluffkit_core::text::counted;

use crate::betting::Street;
use crate::ranking::Value;
use crate::table::{BOARD, Payout};
use crate::terms::{MOST_SEATS, Terms};
use crate::{Holdem, Move, Table};

pub(crate) const NAMES: [&str; MOST_SEATS] =
    ["Seat 1", "Seat 2", "Seat 3", "Seat 4", "Seat 5", "Seat 6", "Seat 7", "Seat 8", "Seat 9"];

pub(crate) fn narrate(news: &News<Holdem>) -> Option<String> {
    let mut lines = Vec::from_iter(match news.mover.zip(news.chosen) {
        Some((seat, chosen)) => deed(news, seat, chosen),
        None => deal(news),
    });
    if let Some(payout) =
        news.after.last.as_ref().filter(|_| news.after.played > news.before.played)
    {
        for (seat, &hole) in seats().zip(&payout.shown).filter(|(_, hole)| !hole.is_empty()) {
            lines.push(format!("{} {}.", news.does(seat, "show"), hole_cards(hole)));
        }
        lines.push(winners(payout, news.viewer));
        let is_out = |&seat: &Seat| {
            news.after.stack(seat) == 0
                && (news.after.is_over || !news.after.betting.dealt.contains(seat))
        };
        for seat in news.before.betting.dealt.filter(is_out) {
            let verb = if seat == news.viewer { "are" } else { "is" };
            lines.push(format!("{} {verb} out.", name(seat, news.viewer)));
        }
    }
    (!lines.is_empty()).then(|| lines.join(" "))
}

fn deed(news: &News<Holdem>, seat: Seat, chosen: Move) -> Option<String> {
    let hand = &news.before.betting;
    hand.live.contains(seat).then_some(())?;
    let all_in = |bet| if bet >= hand.all_in(seat) { ", all in" } else { "" };
    Some(match chosen {
        Move::Fold => format!("{}.", news.does(seat, "fold")),
        Move::Check => format!("{}.", news.does(seat, "check")),
        Move::Call => {
            format!("{} {}{}.", news.does(seat, "call"), hand.owed(seat), all_in(hand.price))
        }
        Move::Raise(to) if hand.price == 0 => {
            format!("{} {to}{}.", news.does(seat, "bet"), all_in(to))
        }
        Move::Raise(to) => format!("{} to {to}{}.", news.does(seat, "raise"), all_in(to)),
    })
}

/// The viewer's own cards, or the board's. The others' are not worth a line.
fn deal(news: &News<Holdem>) -> Option<String> {
    let hole: CardSet = news.cards_to(Pile::Hand(news.viewer)).collect();
    if !hole.is_empty() {
        return Some(format!(
            "Hand {}: you get {}.",
            u32::from(news.before.played) + 1,
            hole_cards(hole)
        ));
    }
    let cards = listed(news.cards_to(BOARD));
    let street = news.before.betting.street;
    (street > Street::Preflop && !cards.is_empty()).then(|| format!("{street:?}: {cards}."))
}

/// Who took the pots, and with what.
fn winners(payout: &Payout, viewer: Seat) -> String {
    let board: CardSet = payout.board.into_iter().flatten().collect();
    let won = |(seat, share): (Seat, _)| {
        let hole = payout.shown[seat.index()];
        let with = match hole.is_empty() {
            true => String::new(),
            false => format!(" with {}", Value::of(hole | board).words()),
        };
        format!("{} won {share}{with}.", name(seat, viewer))
    };
    Vec::from_iter(seats().zip(payout.shares).filter(|&(_, share)| share > 0).map(won)).join(" ")
}

/// The same with the cards of a showdown, which have left the table by the time that it is drawn.
pub(super) fn last_hand(payout: &Payout, viewer: Seat) -> String {
    let shown = Vec::from_iter(payout.shown.into_iter().filter(|hole| !hole.is_empty()));
    let mut text = format!("Last hand: {}", winners(payout, viewer));
    if !shown.is_empty() {
        let holes = Vec::from_iter(shown.into_iter().map(hole_cards)).join(" v. ");
        text += &format!(" {holes} on {}.", listed(payout.board.into_iter().flatten()));
    }
    text
}

pub(super) fn verdict(terms: &Terms, table: &Table, viewer: Seat) -> String {
    let gain = |seat: Seat| i64::from(table.stack(seat)) - i64::from(terms.stacks[seat.index()]);
    let ahead = seats().take(terms.seats).filter(|&seat| gain(seat) > gain(viewer)).count();
    let place =
        ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];
    let chips = counted(gain(viewer).unsigned_abs() as usize, "chip");
    let result = match gain(viewer) {
        0 => "You break even".into(),
        1.. => format!("You win {chips}"),
        _ => format!("You lose {chips}"),
    };
    match terms.seats {
        2 => format!("{result}."),
        seats => format!("{result}, and come {} of {seats}.", place[ahead]),
    }
}

fn seats() -> impl Iterator<Item = Seat> {
    (0..MOST_SEATS as u8).map(Seat)
}

fn name(seat: Seat, viewer: Seat) -> &'static str {
    if seat == viewer { "You" } else { NAMES[seat.index()] }
}

/// The higher card first.
fn hole_cards(hole: CardSet) -> String {
    let mut cards = Vec::from_iter(hole);
    cards.sort_by_key(|card| std::cmp::Reverse(card.rank()));
    listed(cards.into_iter())
}

fn listed(cards: impl Iterator<Item = Card>) -> String {
    Vec::from_iter(cards.map(|card| card.to_string())).join(" ")
}
