//! The terms and the hole cards under which a file's hand is replayed.

use bluffkit_core::Seat;
use bluffkit_core::cards::{Card, CardSet};
use bluffkit_core::text::{Fault, excerpt};

use super::amount::Amount;
use super::log::{Deed, Entry, Log, Player};
use crate::group::Group;
use crate::terms::{BySeat, Chips, MOST_CHIPS, MOST_SEATS, Posts, Terms, by_seat};

/// What a chip stands for, in hundredths of the file's amounts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Unit(u64);

impl Unit {
    pub(super) const WHOLE: Unit = Unit(100);
    pub(super) const CENT: Unit = Unit(1);

    /// Whole chips, unless some amount has a fraction. One in the winnings alone counts only where
    /// the stacks are small enough.
    pub(super) fn of(log: &Log) -> Unit {
        let held = log.players.iter().flat_map(|p| [p.stack, p.ante, p.post, p.dead]);
        let raises = log.entries.iter().filter_map(|(_, entry)| match entry {
            Entry::Act(_, Deed::RaiseTo(to)) => Some(*to),
            _ => None,
        });
        let mut played = held.chain(raises).chain([log.small_blind, log.big_blind]);
        let mut won = log.claim.iter().flat_map(|claim| &claim.amounts);
        let prefers_cents = log.prefers_cents || won.any(|amount| !amount.is_whole());
        let fits = log.players.iter().all(|player| player.stack.0 <= MOST_CHIPS.into());
        if played.all(Amount::is_whole) && !(prefers_cents && fits) {
            Unit::WHOLE
        } else {
            Unit::CENT
        }
    }

    pub(super) fn chips(self, amount: Amount) -> Chips {
        Chips::try_from(amount.0 / self.0).unwrap_or(Chips::MAX)
    }

    pub(super) fn amount(self, chips: Chips) -> Amount {
        Amount(u64::from(chips) * self.0)
    }
}

pub(super) fn terms(log: &Log, unit: Unit) -> Result<Terms, Fault> {
    let (seats, big_blind) = (log.players.len(), unit.chips(log.big_blind));
    let fault = |cause: String| Err(Fault::on_line(log.line, cause));
    let each = |amount: fn(&Player) -> Amount| {
        by_seat(&Vec::from_iter(log.players.iter().map(|player| unit.chips(amount(player)))))
    };
    let (stacks, antes, posts) = (each(|p| p.stack), each(|p| p.ante), each(|p| p.post));
    if !(2..=MOST_SEATS).contains(&seats) {
        return fault(format!("a hand needs 2 to {MOST_SEATS} players, and this has {seats}"));
    } else if !stacks[..seats].iter().chain([&big_blind]).all(|c| (1..=MOST_CHIPS).contains(c)) {
        let (least, most) = (unit.amount(1), unit.amount(MOST_CHIPS));
        return fault(format!("each stack and the big blind must be from {least} to {most}"));
    }

    let ante = antes.into_iter().max().unwrap_or(0).min(MOST_CHIPS);
    let is_even = (0..seats).all(|at| match stacks[at] < ante {
        true => !log.antes_are_dead && antes[at] >= stacks[at],
        false => antes[at] == ante,
    });
    let mut dead = each(|player| player.dead);
    if !is_even {
        dead.iter_mut().zip(antes).for_each(|(dead, ante)| *dead = dead.saturating_add(ante));
    }
    let ante = if is_even { ante } else { 0 };
    let left = |at: usize| stacks[at].saturating_sub(dead[at]).saturating_sub(ante);
    let paid = |bets: BySeat| -> BySeat { std::array::from_fn(|at| bets[at].min(left(at))) };
    let mut terms = Terms {
        seats,
        hands: 1,
        is_limit: log.is_limit,
        small_blind: unit.chips(log.small_blind).min(big_blind),
        big_blind,
        ante,
        stacks,
        full_calls: log.full_calls && paid(posts).iter().all(|&post| post < big_blind),
        posts: Some(Posts { bets: posts, last: Seat(log.last_post as u8) }),
        dead,
        mucked: mucked(log)?,
    };
    let usual = terms.blinds((0..seats as u8).map(Seat).collect(), Seat(seats as u8 - 1));
    terms.posts.take_if(|posts| posts.last == usual.last && paid(posts.bets) == paid(usual.bets));
    Ok(terms)
}

/// The seats that reach a showdown, and give up there or never show their cards.
fn mucked(log: &Log) -> Result<Group, Fault> {
    let player = |seat: Seat| &log.players[seat.index()];
    let folds = |seat: Seat| {
        let is_fold =
            |entry: &Entry| matches!(*entry, Entry::Act(at, Deed::Fold) if at == seat.index());
        log.entries.iter().any(|(_, entry)| is_fold(entry))
    };
    let wins = |seat: Seat| {
        log.claim.as_ref().is_some_and(|claim| {
            let even = if claim.is_of_stacks { player(seat).stack } else { Amount(0) };
            claim.amounts[seat.index()] > even
        })
    };
    let is_unknown = |seat: Seat| player(seat).hole.len() < 2;
    let live: Group = (0..log.players.len() as u8).map(Seat).filter(|&seat| !folds(seat)).collect();
    let mut left: Group = live.filter(|&seat| wins(seat) || !player(seat).mucks).collect();
    if left.has_several() {
        left = left.filter(|&seat| wins(seat) || !is_unknown(seat)).collect();
    }
    if !live.has_several() {
        return Ok(Group::EMPTY);
    } else if left.has_several() && left.clone().any(is_unknown) {
        return Err(Fault::on_line(log.line, "a pot goes to cards that are never shown"));
    }
    Ok(live.filter(|&seat| !left.contains(seat)).collect())
}

/// Each seat's cards, with placeholders for those that were never shown.
pub(super) fn hole_cards(log: &Log) -> Result<Vec<Card>, Fault> {
    let holes = log.players.iter().map(|player| (player.hole_line, &player.hole));
    let boards = log.entries.iter().filter_map(|(line, entry)| match entry {
        Entry::Board(cards) => Some((*line, cards)),
        Entry::Act(..) => None,
    });
    let mut unused = CardSet::DECK;
    for (line, cards) in holes.chain(boards) {
        for &card in cards {
            if !unused.contains(card) {
                return Err(Fault::on_line(line, format!("{card} is dealt twice")));
            }
            unused.remove(card);
        }
    }
    let (mut spare, mut dealt) = (unused.into_iter(), Vec::new());
    for player in &log.players {
        dealt.extend(player.hole.iter().copied().chain(&mut spare).take(2));
    }
    Ok(dealt)
}

/// What a message calls a player.
pub(super) fn name(log: &Log, at: usize) -> String {
    match &*log.players[at].name {
        "" => format!("p{}", at + 1),
        name => excerpt(name),
    }
}
