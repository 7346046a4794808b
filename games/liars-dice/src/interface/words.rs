//! The game in words: "East bid six 4s, and there were three."

use bluffkit_core::Seat;

use crate::dice::{Cup, Face};
use crate::moves::{Bid, Move};
use crate::percept::Percept;
use crate::rules::LiarsDice;
use crate::table::{Challenge, Table};
use crate::view::View;

const NUMBERS: &str = "no one two three four five six seven eight nine ten eleven twelve";

/// A number as a word, or in digits if it is large.
pub(super) fn number(count: u8) -> String {
    NUMBERS.split(' ').nth(count.into()).map_or_else(|| count.to_string(), String::from)
}

/// The number that a word or some digits stand for.
pub(super) fn read_number(word: &str) -> Option<u8> {
    let named = NUMBERS.split(' ').position(|number| number == word);
    named.map(|count| count as u8).or_else(|| word.parse().ok())
}

/// So many dice of a face: "one 4", "six 4s", "13 fours".
pub(crate) fn spell(count: u8, face: Face) -> String {
    match (number(count), face) {
        (one, face) if count == 1 => format!("{one} {face}"),
        (word, face) if word != count.to_string() => format!("{word} {face}s"),
        (digits, Face::SIX) => format!("{digits} sixes"),
        (digits, face) => format!("{digits} {}s", number(face.pips())),
    }
}

pub(super) fn spell_bid(bid: Bid) -> String {
    spell(bid.count, bid.face)
}

pub(super) fn dice(count: u8) -> String {
    if count == 1 { "1 die".into() } else { format!("{count} dice") }
}

/// Says so if wild dice in these cups were counted as another face.
pub(crate) fn wild_aside(table: &Table, face: Face, cups: &[Cup]) -> String {
    let Some(wild) = table.wild.filter(|&wild| wild != face) else { return String::new() };
    match cups.iter().map(|cup| cup.count(wild, None)).sum() {
        0 => String::new(),
        wilds => format!(" ({} wild)", number(wilds)),
    }
}

/// Puts things as they are said to one seat.
pub(super) struct Voice<'a> {
    pub(super) game: &'a LiarsDice,
    pub(super) viewer: Seat,
}

impl Voice<'_> {
    pub(super) fn name(&self, seat: Seat) -> &'static str {
        if seat == self.viewer { "You" } else { self.game.seat_names()[seat.index()] }
    }

    /// A seat with a regular verb: "You bid", "East bids".
    pub(super) fn does(&self, seat: Seat, verb: &str) -> String {
        format!("{} {verb}{}", self.name(seat), if seat == self.viewer { "" } else { "s" })
    }

    /// What a challenge found, and what came of it.
    pub(super) fn account(&self, table: &Table, challenge: Challenge) -> String {
        let finding = self.finding(self.name(challenge.bidder), challenge);
        format!("{finding} {}", self.consequence(table, challenge))
    }

    /// Who won the game by its last challenge, and how.
    pub(super) fn verdict(&self, challenge: Challenge) -> String {
        let bidder =
            if challenge.bidder == self.viewer { "you" } else { self.name(challenge.bidder) };
        let result = match challenge.loser() == self.viewer {
            true => "You lose".into(),
            false => self.does(challenge.winner(), "win"),
        };
        format!("{result}: {}", self.finding(bidder, challenge))
    }

    fn finding(&self, bidder: &str, challenge: Challenge) -> String {
        let found = match challenge.found {
            0 => "were none".into(),
            1 => "was one".into(),
            found => format!("were {}", number(found)),
        };
        format!("{bidder} bid {}, and there {found}.", spell_bid(challenge.bid))
    }

    fn consequence(&self, table: &Table, challenge: Challenge) -> String {
        let (loser, winner) = (challenge.loser(), challenge.winner());
        let (loses, wins) = (self.does(loser, "lose"), self.does(winner, "win"));
        match self.game.round_after(table) {
            Some(next) if next.dice_of(loser) > 0 => format!("{loses} a die."),
            Some(_) if loser == self.viewer => "You lose your last die, and are out.".into(),
            Some(_) => format!("{loses} a die, and is out."),
            None if loser == self.viewer => format!("{loses}."),
            None => format!("{wins}."),
        }
    }
}

pub(crate) fn narrate(game: &LiarsDice, before: &View, percept: &Percept) -> Option<String> {
    let (voice, mut before) = (Voice { game, viewer: before.seat }, *before);
    before.clear_table();
    let mut after = before;
    after.observe(percept);
    let actor = before.table.to_act;
    Some(match percept {
        Percept::Rolled(_) if !after.has_rolled() => return None,
        Percept::Rolled(_) => {
            let faces = Vec::from_iter(after.cup().sorted().faces().iter().map(Face::to_string));
            format!("You roll {}.", faces.join(" "))
        }
        Percept::Called(..) => match before.call_in(percept)? {
            Move::Bid(bid) => format!("{} {}.", voice.does(actor, "bid"), spell_bid(bid)),
            _ => format!("{} \"liar\".", voice.does(actor, "call")),
        },
        Percept::Shown(_) => voice.account(&after.table, after.table.challenge?),
        Percept::Ready => {
            format!("Round {}, with {}.", after.table.round, dice(after.table.all_dice()))
        }
    })
}
