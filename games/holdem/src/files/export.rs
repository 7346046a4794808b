//! Writing a game as PHH, with a table for each hand.

use bluffkit_core::cards::{Card, CardSet, WithDeck};
use bluffkit_core::game::Transcript;
use bluffkit_core::{Game, Mover, Seat};
use jiff::civil::DateTime;

use super::log::CENTS;
use super::phh::TAGS;
use super::setup::Unit;
use crate::betting::{Betting, Street};
use crate::table::Payout;
use crate::terms::{BySeat, Chips, Terms};
use crate::{Holdem, Move};

/// A hand that was cut short, as by a resignation, is left out.
pub(super) fn write(rules: &WithDeck<Holdem>, transcript: &Transcript) -> String {
    let (mut state, mut text) = (rules.start(), String::new());
    let mut hand = Hand::new(&rules.terms, transcript, 1, &state.table.betting, rules.terms.stacks);
    for &(by, action) in &transcript.history {
        let street = state.table.betting.street;
        match (by, WithDeck::<Holdem>::move_of(action)) {
            (Mover::Seat(seat), Some(chosen)) => hand.act(seat, chosen),
            _ => {
                let card =
                    CardSet::DECK.into_iter().find(|&card| rules.outcome(card) == Some(action));
                card.into_iter().for_each(|card| hand.deal(card, street));
            }
        }
        rules.advance(&mut state, by, action);
        let table = &state.table;
        if let Some(payout) = table.last.as_ref().filter(|_| table.played == hand.number) {
            let stacks =
                std::array::from_fn(|at| table.betting.stacks[at] + table.betting.paid[at]);
            text += &hand.finish(payout, &stacks);
            hand = Hand::new(&rules.terms, transcript, table.played + 1, &table.betting, stacks);
        }
    }
    text
}

struct Hand<'a> {
    terms: &'a Terms,
    transcript: &'a Transcript,
    number: u16,
    opening: Betting,
    stacks: BySeat,
    /// From the button's left, which is the order of the players `p1`, `p2` and so on.
    seats: Vec<Seat>,
    holes: Vec<Card>,
    flop: Vec<Card>,
    /// All but the hole cards and the showdown.
    actions: Vec<String>,
    /// How many of those came before the betting was over, which is when cards are shown.
    betting_ends: usize,
    folded: Vec<Seat>,
}

impl<'a> Hand<'a> {
    fn new(
        terms: &'a Terms,
        transcript: &'a Transcript,
        number: u16,
        opening: &Betting,
        stacks: BySeat,
    ) -> Hand<'a> {
        Hand {
            terms,
            transcript,
            number,
            opening: *opening,
            stacks,
            seats: opening.dealt.round_from(opening.button).collect(),
            holes: Vec::new(),
            flop: Vec::new(),
            actions: Vec::new(),
            betting_ends: 0,
            folded: Vec::new(),
        }
    }

    fn deal(&mut self, card: Card, street: Street) {
        match street {
            Street::Preflop => self.holes.push(card),
            Street::Flop => {
                self.flop.push(card);
                if self.flop.len() == 3 {
                    self.actions.push(format!("d db {}", cards(&self.flop)));
                }
            }
            Street::Turn | Street::River => self.actions.push(format!("d db {}", cards(&[card]))),
        }
    }

    fn act(&mut self, seat: Seat, chosen: Move) {
        let deed = match chosen {
            Move::Fold => "f".into(),
            Move::Check | Move::Call => "cc".into(),
            Move::Raise(to) => format!("cbr {}", self.amount(to)),
        };
        self.folded.extend((chosen == Move::Fold).then_some(seat));
        let player = self.seats.iter().position(|&other| other == seat).unwrap_or(0) + 1;
        self.actions.push(format!("p{player} {deed}"));
        self.betting_ends = self.actions.len();
    }

    fn finish(&self, payout: &Payout, stacks: &BySeat) -> String {
        let mut fields = self.stakes();
        fields
            .push(("starting_stacks", self.by_seat(|seat| self.amount(self.stacks[seat.index()]))));
        fields
            .push(("actions", list(self.all_actions(payout).iter().map(|action| quoted(action)))));
        fields.push(("finishing_stacks", self.by_seat(|seat| self.amount(stacks[seat.index()]))));
        fields.extend(self.circumstances());
        let id = self.transcript.id.as_ref().map_or("hand", |id| id.as_str());
        let lines = fields.iter().map(|(key, value)| format!("{key} = {value}\n"));
        format!("[{id}-{}]\n{}\n", self.number, String::from_iter(lines))
    }

    fn stakes(&self) -> Vec<(&'static str, String)> {
        let (terms, is_first) = (self.terms, self.number == 1);
        let usual = terms.blinds(self.opening.dealt, self.opening.button);
        let posts = terms.posts.filter(|_| is_first).unwrap_or(usual);
        let dead = if is_first { terms.dead } else { BySeat::default() };
        // Two players' forced bets are listed with the button's first.
        let mut order = self.seats.clone();
        if order.len() == 2 {
            order.reverse();
        }
        let antes =
            order.iter().map(|seat| self.amount(terms.ante.saturating_add(dead[seat.index()])));
        let last = order.iter().position(|&seat| seat == posts.last).unwrap_or(0);
        let blinds = order.iter().enumerate().map(|(at, seat)| match posts.bets[seat.index()] {
            post @ 1.. if at > last => format!("-{}", self.amount(post)),
            post => self.amount(post),
        });
        let mut fields = vec![
            ("variant", quoted(if terms.is_limit { "FT" } else { "NT" })),
            ("ante_trimming_status", (dead == BySeat::default()).to_string()),
            ("antes", list(antes)),
            ("blinds_or_straddles", list(blinds)),
        ];
        let [small, big] = [1, 2].map(|blinds| self.amount(blinds * terms.big_blind));
        match terms.is_limit {
            true => fields.extend([("small_bet", small), ("big_bet", big)]),
            false => fields.push(("min_bet", small)),
        }
        fields.extend(terms.full_calls.then(|| ("_full_calls", "true".into())));
        fields
    }

    fn all_actions(&self, payout: &Payout) -> Vec<String> {
        let (mut dealing, mut shows, mut mucks) = (Vec::new(), Vec::new(), Vec::new());
        let has_showdown = self.seats.len() - self.folded.len() > 1;
        for (player, (seat, hole)) in (1..).zip(self.seats.iter().zip(self.holes.chunks(2))) {
            let is_shown = !payout.shown[seat.index()].is_empty();
            let is_known = is_shown || !self.transcript.unopened.contains(seat);
            let hole = if is_known { cards(hole) } else { "????".into() };
            dealing.push(format!("d dh p{player} {hole}"));
            if is_shown {
                shows.push(format!("p{player} sm {hole}"));
            } else if has_showdown && self.terms.mucked.contains(*seat) {
                mucks.push(format!("p{player} sm"));
            }
        }
        let (betting, run_out) = self.actions.split_at(self.betting_ends);
        [&dealing, betting, &shows, &mucks, run_out].concat()
    }

    /// Who played, where and when.
    fn circumstances(&self) -> Vec<(&'static str, String)> {
        let transcript = self.transcript;
        let name =
            |seat: Seat| transcript.players.get(seat.index()).map_or("", |player| &player.name);
        let mut fields = vec![("players", self.by_seat(|seat| quoted(name(seat))))];
        let id = transcript.id.as_ref().map(|id| quoted(id.as_str()));
        if self.terms.hands > 1 {
            fields.push(("hand", self.number.to_string()));
            fields.extend(id.map(|id| ("_match", id)));
        } else {
            let is_number = |text: &str| text.parse::<i64>().is_ok_and(|n| n.to_string() == text);
            let value = |text: &str| if is_number(text) { text.into() } else { quoted(text) };
            let tags =
                TAGS.into_iter().filter_map(|key| Some((key, transcript.annotations.tag(key)?)));
            fields.extend(tags.map(|(key, text)| (key, value(text))));
            fields.extend(id.map(|id| ("_id", id)));
        }
        if let Some(time) = transcript.date.as_ref().and_then(|date| date.parse::<DateTime>().ok())
        {
            let parts =
                [("year", time.year()), ("month", time.month().into()), ("day", time.day().into())];
            fields.extend(parts.map(|(key, number)| (key, number.to_string())));
            fields.extend([("time", time.time().to_string()), ("time_zone", quoted("UTC"))]);
        }
        fields
    }

    fn by_seat(&self, value: impl Fn(Seat) -> String) -> String {
        list(self.seats.iter().copied().map(value))
    }

    fn amount(&self, chips: Chips) -> String {
        match self.transcript.annotations.tag(CENTS.0) == Some(CENTS.1) {
            true => format!("{:#}", Unit::CENT.amount(chips)),
            false => chips.to_string(),
        }
    }
}

fn cards(cards: &[Card]) -> String {
    let name = |card: &Card| {
        let (rank, suit) = (card.rank() as usize, card.suit() as usize);
        [b"23456789TJQKA"[rank], b"cdhs"[suit]].map(char::from)
    };
    cards.iter().flat_map(name).collect()
}

fn list(values: impl Iterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(values).join(", "))
}

fn quoted(text: &str) -> String {
    let escaped = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        _ if letter.is_control() => format!("\\u{:04X}", u32::from(letter)),
        _ => letter.into(),
    };
    format!("\"{}\"", String::from_iter(text.chars().map(escaped)))
}
