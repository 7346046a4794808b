//! A turn as numbers, for learners that know no game.

use bluffkit_core::Action;
use bluffkit_core::cards::{CardSet, CardView, Rank, Suit, WithDeck};
use bluffkit_core::game::{Capabilities, Encoder, Encoding, Layout, Numbering, ONE};

use crate::betting::Betting;
use crate::ranking::Value;
use crate::table::BOARD;
use crate::terms::{Chips, MOST_SEATS};
use crate::{Holdem, Move, Table};

type Rules = WithDeck<Holdem>;
type View = CardView<Table, Move>;

/// The moves of the menu, by their numbers.
const KINDS: [&str; 5] = ["fold", "check or call", "half the pot", "the pot", "the most"];
const STREETS: [&str; 4] = ["preflop", "flop", "turn", "river"];
const CATEGORIES: usize = 9;
/// Chips are given as the number of times that a big blind must be doubled.
const FACTS: [&str; 6] = ["pot", "to call", "price", "raises", "strength", "outs"];
/// The viewer's payoff if it folded now, coarsely and then what that leaves out; and the pot as a payoff.
const STAKES: [&str; 3] = ["standing", "rest of the standing", "share in the pot"];
const DRAWS: [&str; 6] = [
    "suited",
    "paired",
    "most of a suit",
    "most of a suit on the board",
    "ranks on the board",
    "nearness to the nuts",
];
/// For each seat, from the viewer's own round to the left.
const SEAT_FACTS: [&str; 6] = ["live", "waiting", "button", "stack", "bet", "paid"];

pub(crate) fn install(can: &mut Capabilities<Rules>) {
    can.encoders = &[Encoder { layout, encode }];
    can.numbering = Some(Numbering {
        count: |_| KINDS.len() as u32,
        number: |rules, view, action| number(rules, view, action).into(),
    });
}

fn number(rules: &Rules, view: &View, action: Action) -> u16 {
    let hand = &view.table.betting;
    let Ok(raises) = hand.raises_for(&rules.terms, view.seat) else {
        return (Rules::move_of(action) != Some(Move::Fold)).into();
    };
    match Rules::move_of(action) {
        Some(Move::Fold) => 0,
        Some(Move::Raise(to)) if to == raises.most => 4,
        Some(Move::Raise(to)) if to <= hand.usual_sizes(view.seat)[0].max(raises.least) => 2,
        Some(Move::Raise(_)) => 3,
        _ => 1,
    }
}

fn layout(_: &Rules) -> Layout {
    let cards =
        |pile: &'static str| CardSet::DECK.into_iter().map(move |c| format!("{pile} {c:?}"));
    let categories = (0..CATEGORIES).map(|category| format!("category {category}"));
    let seats =
        (0..MOST_SEATS).flat_map(|nth| SEAT_FACTS.map(|fact| format!("seat +{nth} {fact}")));
    let inputs = (cards("hole").chain(cards("board")).chain(STREETS.map(String::from)))
        .chain(categories)
        .chain(FACTS.map(String::from))
        .chain(STAKES.map(String::from))
        .chain(DRAWS.map(String::from))
        .chain(
            ["hole", "board"]
                .iter()
                .flat_map(|pile| Rank::ALL.map(|rank| format!("{pile} rank {rank:?}"))),
        )
        .chain(seats);
    let about = "the cards, the hand that they make, and each seat's chips; and a move's kind";
    Layout::new("table", about, inputs.collect(), KINDS.map(String::from).into())
}

fn encode(rules: &Rules, view: &View, legal: &[Action], out: &mut Encoding) {
    let (sight, hand): (_, &Betting) = (rules.sight_in(view), &view.table.betting);
    let (hole, board) = (sight.hand(), sight.set(BOARD));
    let decision = rules.decision(&view.table, &sight);
    let doublings = |chips: Chips| libm::log2f(1.0 + chips as f32 / rules.terms.big_blind as f32);
    let mut next = 0;
    let mut add = |value: f32| {
        out.input(next, (value * f32::from(ONE)) as i8);
        next += 1;
    };
    for pile in [hole, board] {
        CardSet::DECK.into_iter().for_each(|card| add(pile.contains(card).into()));
    }
    (0..STREETS.len()).for_each(|street| add((street == hand.street as usize).into()));
    let made = Value::of(hole | board).category as usize;
    (0..CATEGORIES).for_each(|category| add((category == made).into()));
    let facts: [f32; FACTS.len()] = [
        doublings(hand.pot) / 2.0,
        doublings(hand.owed(view.seat)) / 2.0,
        4.0 * decision.price(),
        hand.raises.into(),
        4.0 * (1.0 - decision.strength.beaten_by),
        decision.strength.outs as f32 / 4.0,
    ];
    facts.into_iter().for_each(&mut add);
    let payoff = |chips| rules.payoff_with(chips, view.seat);
    let standing = 8.0 * (payoff(hand.stacks[view.seat.index()]) - 0.5);
    let rest = (standing * f32::from(ONE)).fract();
    [standing, rest, 8.0 * (payoff(hand.pot) - payoff(0))].into_iter().for_each(&mut add);
    let most_of_a_suit = |cards: CardSet| {
        Suit::ALL.map(|suit| cards.of_suit(suit).len()).into_iter().max().unwrap_or(0)
    };
    let of_rank =
        |cards: CardSet, rank| cards.into_iter().filter(|card| card.rank() == rank).count();
    let ranks = |cards| Rank::ALL.into_iter().filter(|&rank| of_rank(cards, rank) > 0).count();
    let draws: [f32; DRAWS.len()] = [
        (most_of_a_suit(hole) == 2).into(),
        (ranks(hole) == 1).into(),
        most_of_a_suit(hole | board).saturating_sub(2) as f32,
        most_of_a_suit(board).saturating_sub(1) as f32,
        ranks(board) as f32 - board.len() as f32,
        -libm::log2f(0.004 + decision.strength.beaten_by) / 2.0,
    ];
    draws.into_iter().for_each(&mut add);
    for pile in [hole, board] {
        Rank::ALL.into_iter().for_each(|rank| add(of_rank(pile, rank) as f32));
    }
    let round = std::iter::successors(Some(view.seat), |seat| Some(seat.next(rules.terms.seats)));
    for seat in round.take(rules.terms.seats) {
        let flags = [hand.live.contains(seat), hand.waiting.contains(seat), hand.button == seat];
        flags.into_iter().for_each(|flag| add(flag.into()));
        for amounts in [&hand.stacks, &hand.bets, &hand.paid] {
            add(doublings(amounts[seat.index()]) / 2.0);
        }
    }
    legal.iter().for_each(|&action| out.action(&[(number(rules, view, action), ONE)]));
}
