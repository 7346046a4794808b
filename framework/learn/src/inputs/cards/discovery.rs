//! Working out a [`Pack`] from random games.

use std::collections::{BTreeMap, BTreeSet};

use bluffkit_core::game::FactName;
use bluffkit_core::{Action, Rng, Seat};
use nohash_hasher::{IntMap, IntSet};

use super::tally::MOST_SUITS;
use super::{Cards, Pack, as_news, each, hashed};
use crate::inputs::Playthrough;

/// How many turns of random play are looked at.
const TURNS: usize = 6000;
/// A card must be seen to be played so often, and a suit has at least so many.
const FEWEST_PLAYS: usize = 12;
const FEWEST_CARDS: u32 = 3;
/// A card may be played by so many actions, such as passing it and leading it.
const MOST_USES: usize = 3;
/// Cards of one suit are open together on at least this share of the turns when one is and both are held.
const TOGETHER: f64 = 0.85;

/// One seat's turn in a random game.
struct Turn {
    seat: Seat,
    open: Vec<Action>,
    taken: Action,
    /// The number of its round, as the game has them, and of its run of turns with no chance between.
    round: usize,
    run: usize,
    /// The seat's features of how things stood, and those that it was told in the chance steps before the run.
    standing: Vec<u64>,
    dealt: Vec<u64>,
    /// The features that any seat was told of it.
    told: Vec<u64>,
}

fn random_turns(play: &mut Playthrough, rng: &mut Rng) -> Vec<Turn> {
    let (mut turns, mut round, mut run) = (Vec::<Turn>::new(), 0, 0);
    let mut dealt = vec![Vec::new(); play.memories.len()];
    for _ in 0..8 * TURNS {
        let (rounds, is_in_run) =
            (play.memories[0].rounds(), turns.last().map(|t| t.run) == Some(run));
        let mover = play.mover();
        if is_in_run && mover.and_then(|by| by.seat()).is_none() {
            run += 1;
            dealt.iter_mut().for_each(Vec::clear);
        }
        let Some(by) = mover else {
            if turns.len() >= TURNS {
                break;
            }
            play.restart();
            round += 1;
            continue;
        };
        let taken =
            play.forced(by, rng).unwrap_or_else(|| play.actions[rng.below(play.actions.len())]);
        let Some(seat) = by.seat() else {
            play.apply_and_tell_news(by, taken, |seat, _, news| {
                dealt[seat.index()].extend(news.iter().map(|(feature, _)| feature.0));
            });
            continue;
        };
        let (features, standing) = play.encoder.gather_features(&play.memories[seat.index()], &[]);
        let standing = features[..standing].iter().map(|(feature, _)| feature.0).collect();
        let (open, dealt, mut told) =
            (play.actions.clone(), dealt[seat.index()].clone(), Vec::new());
        play.apply_and_tell_news(by, taken, |_, _, news| {
            told.extend(news.iter().map(|(feature, _)| feature.0));
        });
        turns.push(Turn { seat, open, taken, round, run, standing, dealt, told });
        round += usize::from(play.memories[0].rounds() > rounds);
        if turns.len() == 2 * TURNS {
            break;
        }
    }
    turns
}

impl Pack {
    /// The cards of a game, if it has any.
    pub(in crate::inputs) fn discover(play: &mut Playthrough, rng: &mut Rng) -> Option<Pack> {
        let turns = random_turns(play, rng);
        let rounds = Vec::from_iter(turns.chunk_by(|one, next| one.round == next.round));
        Pack::from_deals(&turns, &rounds).or_else(|| {
            // A game that deals again may not say so.
            let runs = Vec::from_iter(turns.chunk_by(|one, next| one.run == next.run));
            (turns.len() >= 2 * play.memories.len() * runs.len()).then_some(())?;
            Some(Pack { deal: Some(sign_of_a_deal(&turns)?), ..Pack::from_deals(&turns, &runs)? })
        })
    }

    fn from_deals(turns: &[Turn], deals: &[&[Turn]]) -> Option<Pack> {
        let mut candidates = taken_once(deals);
        let holdings = holdings(turns, &candidates);
        candidates.retain(|action| holdings.contains_key(action));
        let candidates = Vec::from_iter(candidates);
        (candidates.len() <= Cards::BITS as usize).then_some(())?;
        let (mut numbers, mut suits) = (BTreeMap::new(), Vec::new());
        for suit in suits_among(&candidates, deals) {
            suits.push(each(suit).fold(0, |cards: Cards, member| {
                let card = numbers.len() as u8;
                numbers.insert(candidates[usize::from(member)], card);
                cards | 1 << card
            }));
        }
        let mut pack = Pack {
            suits,
            actions: numbers.iter().map(|(&action, &card)| (hashed(action), card)).collect(),
            plays: plays(turns, &numbers),
            holdings: IntMap::default(),
            deal: None,
        };
        for (action, card) in &numbers {
            for &feature in &holdings[action] {
                *pack.holdings.entry(feature).or_default() |= 1 << card;
            }
        }
        let is_told = 2 * BTreeSet::from_iter(pack.plays.values()).len() > numbers.len();
        (is_told && pack.suits.len() <= MOST_SUITS).then_some(pack)
    }
}

/// The actions that are seldom open again in a deal once they are taken.
fn taken_once(deals: &[&[Turn]]) -> BTreeSet<Action> {
    let mut counts = BTreeMap::<Action, (usize, usize)>::new();
    for deal in deals {
        let mut gone = BTreeSet::new();
        for turn in *deal {
            for action in turn.open.iter().filter(|action| gone.remove(*action)) {
                counts.entry(*action).or_default().1 += 1;
            }
            gone.insert(turn.taken);
            counts.entry(turn.taken).or_default().0 += 1;
        }
    }
    counts.retain(|_, &mut (taken, again)| taken >= FEWEST_PLAYS && 10 * again < taken);
    counts.into_keys().collect()
}

/// For each action that has any, the features without which it is never open, and which few others need.
fn holdings(turns: &[Turn], actions: &BTreeSet<Action>) -> BTreeMap<Action, Vec<u64>> {
    let mut needs = BTreeMap::<Action, Vec<u64>>::new();
    for turn in turns.iter().filter(|_| !actions.is_empty()) {
        let dealt = turn.dealt.iter().map(|&feature| as_news(FactName(feature)).0);
        let had = IntSet::from_iter(turn.standing.iter().copied().chain(dealt));
        for action in turn.open.iter().filter(|action| actions.contains(action)) {
            let needed = needs.entry(*action).or_insert_with(|| had.iter().copied().collect());
            needed.retain(|feature| had.contains(feature));
        }
    }
    let mut uses = IntMap::<u64, usize>::default();
    needs.values().flatten().for_each(|&feature| *uses.entry(feature).or_default() += 1);
    for needed in needs.values_mut() {
        let fewest = needed.iter().map(|feature| uses[feature]).fold(MOST_USES, usize::min);
        needed.retain(|feature| uses[feature] == fewest);
    }
    needs.retain(|_, needed| !needed.is_empty());
    needs
}

/// The suits, as sets of places among the cards. A card is known to be held between two turns on which
/// it is open to the seat.
fn suits_among(cards: &[Action], deals: &[&[Turn]]) -> Vec<Cards> {
    let set_of = |turn: &Turn| {
        let places = turn.open.iter().filter_map(|action| cards.binary_search(action).ok());
        places.fold(0, |all: Cards, place| all | 1 << place)
    };
    // For each pair: the turns when the first was open and the second held, and those when both were open.
    let mut counts = vec![vec![(0, 0); cards.len()]; cards.len()];
    for deal in deals {
        for seat in BTreeSet::from_iter(deal.iter().map(|turn| turn.seat)) {
            let sets = Vec::from_iter(deal.iter().filter(|turn| turn.seat == seat).map(set_of));
            let union = |sets: &[Cards]| sets.iter().fold(0, |all, set| all | set);
            for (now, &open) in sets.iter().enumerate().filter(|&(_, &open)| open != 0) {
                let held = open | (union(&sets[..now]) & union(&sets[now..]));
                for (one, other) in
                    each(open).flat_map(|one| each(held).map(move |other| (one, other)))
                {
                    let count = &mut counts[usize::from(one)][usize::from(other)];
                    *count = (count.0 + 1, count.1 + u32::from(open >> other & 1 == 1));
                }
            }
        }
    }
    let go_together = |one: usize, other: usize| {
        let [(held, open), (held_too, open_too)] = [counts[one][other], counts[other][one]];
        open as usize >= FEWEST_PLAYS
            && f64::from(open + open_too) >= TOGETHER * f64::from(held + held_too)
    };
    // Each card joins the suit with most of which it goes, so that one pair's luck joins no two suits.
    let mut suits = Vec::<Cards>::new();
    for card in 0..cards.len() {
        let fits = |suit: &&mut Cards| {
            2 * each(**suit).filter(|&other| go_together(card, other.into())).count() as u32
                > suit.count_ones()
        };
        match suits.iter_mut().find(fits) {
            Some(suit) => *suit |= 1 << card,
            None => suits.push(1 << card),
        }
    }
    suits.retain(|suit| suit.count_ones() >= FEWEST_CARDS);
    suits
}

/// The features that are told of one card's plays, often, and of no other turn.
fn plays(turns: &[Turn], cards: &BTreeMap<Action, u8>) -> IntMap<u64, u8> {
    let mut told_of = IntMap::<u64, Option<(Action, usize)>>::default();
    for turn in turns {
        for feature in IntSet::from_iter(turn.told.iter().copied()) {
            let only = told_of.entry(feature).or_insert(Some((turn.taken, 0)));
            *only = only
                .filter(|&(action, _)| action == turn.taken)
                .map(|(action, times)| (action, times + 1));
        }
    }
    let card = |(action, times)| cards.get(&action).filter(|_| 2 * times >= FEWEST_PLAYS);
    told_of.into_iter().filter_map(|(feature, only)| Some((feature, *card(only?)?))).collect()
}

/// A feature that every seat is told before each run of turns, and of no turn.
fn sign_of_a_deal(turns: &[Turn]) -> Option<u64> {
    let mut signs = BTreeSet::from_iter(turns.first()?.dealt.iter().copied());
    for turn in turns {
        signs.retain(|sign| turn.dealt.contains(sign) && !turn.told.contains(sign));
    }
    signs.pop_first()
}
