//! The joint belief about a deck, against every history that a seat cannot tell from the true one.

use std::collections::BTreeMap;

use bluffkit_core::cards::{Card, CardGame, CardState, Deck, Pile, Sight, WithDeck};
use bluffkit_core::game::{Guess, Info, erase};
use bluffkit_core::{Action, Game, Mover, Rng, Seat, Seed, Wire};
use serde::{Deserialize, Serialize};

/// Three seats go through a fixed list of acts, in turn.
#[derive(Clone)]
struct Drill {
    deck: &'static str,
    acts: &'static [Act],
    /// Whether seats prefer their highest card.
    has_habit: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Act {
    Draw,
    /// Plays a card face up, and a heart if it has one.
    Follow,
    PassLeft,
    Bury,
    Steal,
    TakeTop,
    CountHearts,
    AnyHearts,
    Reshuffle,
    DrawOutward,
    HintHearts,
    PlayOutward,
    ShowLeft,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Move(Option<Card>);

const PILES: [Pile; 9] = [
    Pile::Stock,
    Pile::FaceUp(0),
    Pile::FaceDown(0),
    Pile::Hand(Seat(0)),
    Pile::Hand(Seat(1)),
    Pile::Hand(Seat(2)),
    Pile::Outward(Seat(0)),
    Pile::Outward(Seat(1)),
    Pile::Outward(Seat(2)),
];

fn is_heart(card: Card) -> bool {
    card.suit().is_red()
}

impl CardGame for Drill {
    type Card = Card;
    type Table = usize;
    type Move = Move;

    fn info(&self) -> Info {
        Info::new("Drill", &["A", "B", "C"])
    }

    fn deck(&self) -> impl IntoIterator<Item = Card> {
        self.deck.split(' ').map(|name| name.parse().unwrap())
    }

    fn start(&self, deck: &mut Deck<Card>) -> usize {
        let count = if self.acts.contains(&Act::DrawOutward) { 0 } else { 2 };
        (0..3).for_each(|seat| deck.deal(Pile::Hand(Seat(seat)), count));
        0
    }

    fn turn(&self, &done: &usize) -> Option<Seat> {
        (done < self.acts.len()).then_some(Seat(done as u8 % 3))
    }

    fn moves(&self, &done: &usize, sight: &Sight<Card>) -> impl IntoIterator<Item = Move> {
        let mut cards = Vec::from_iter(sight.cards(Pile::Hand(sight.seat())));
        match self.acts[done] {
            Act::Follow if cards.iter().copied().any(is_heart) => cards.retain(|&c| is_heart(c)),
            Act::Follow | Act::PassLeft | Act::Bury => {}
            _ => cards.clear(),
        }
        let none = cards.is_empty().then_some(Move(None));
        cards.into_iter().map(|card| Move(Some(card))).chain(none)
    }

    fn policy(&self, done: &usize, sight: &Sight<Card>) -> impl IntoIterator<Item = (Move, f32)> {
        let last = self.moves(done, sight).into_iter().last();
        last.filter(|_| self.has_habit).map(|last| (last, 1.0))
    }

    fn apply(&self, done: &mut usize, deck: &mut Deck<Card>, seat: Seat, Move(card): Move) {
        let (hand, left, up) = (Pile::Hand(seat), Pile::Hand(seat.next(3)), Pile::FaceUp(0));
        match (self.acts[*done], card) {
            (Act::Follow, Some(card)) => {
                deck.pass(card, hand, up);
                if !is_heart(card) {
                    deck.lacks(hand, is_heart);
                }
            }
            (Act::PassLeft, Some(card)) => deck.pass(card, hand, left),
            (Act::Bury, Some(card)) => deck.pass(card, hand, Pile::FaceDown(0)),
            (Act::Draw, _) => deck.deal(hand, 1),
            (Act::Steal, _) => deck.deal_from(left, hand, 1),
            (Act::TakeTop, _) => _ = deck.pass_at(deck.len(up) - 1, up, hand),
            (Act::CountHearts, _) => _ = deck.count(hand, is_heart),
            (Act::AnyHearts, _) => _ = deck.has(hand, is_heart),
            (Act::Reshuffle, _) => deck.pass_all(up, Pile::Stock),
            (Act::DrawOutward, _) => deck.deal(Pile::Outward(seat), 2),
            (Act::HintHearts, _) => _ = deck.hint(Pile::Outward(seat.next(3)), is_heart),
            (Act::PlayOutward, _) => _ = deck.pass_at(0, Pile::Outward(seat), up),
            (Act::ShowLeft, _) => deck.show_to(seat, left),
            (_, None) => {}
        }
        *done += 1;
    }

    fn payoff(&self, _: &usize, _: Seat) -> f32 {
        0.5
    }
}

type Rules = WithDeck<Drill>;
/// The cards of each pile.
type Layout = Vec<Vec<Card>>;

fn layout(rules: &Rules, state: &CardState<usize>) -> Layout {
    let cards = |pile: Pile| {
        (0..3).map(Seat).map(move |seat| rules.sight(state, seat).cards(pile).collect())
    };
    let seen = |pile| cards(pile).max_by_key(Vec::len).unwrap();
    PILES.map(seen).into()
}

/// Each step that can be taken, with its probability.
fn steps(rules: &Rules, state: &CardState<usize>, by: Mover) -> Vec<(Action, f64)> {
    let mut actions = Vec::new();
    rules.actions(state, by, &mut actions);
    let weight = |action| match by {
        Mover::Chance => rules.copies_to_deal(state, action).into(),
        Mover::Seat(seat) => {
            let chosen = Rules::move_of(action).unwrap();
            f64::from(rules.likelihood(&state.table, &rules.sight(state, seat), chosen))
        }
    };
    let total: f64 = actions.iter().map(|&action| weight(action)).sum();
    actions.iter().map(|&action| (action, weight(action) / total)).collect()
}

/// Adds up every whole game in which `seat` is told just this.
fn enumerate(
    rules: &Rules,
    (seat, told): (Seat, &[Vec<u8>]),
    state: &CardState<usize>,
    chance: f64,
    truth: &mut BTreeMap<Layout, f64>,
) {
    let Some(by) = rules.turn(state).mover() else {
        return *truth.entry(layout(rules, state)).or_default() += chance;
    };
    for (action, probability) in steps(rules, state, by) {
        let (mut next, mut left) = (state.clone(), Some(told));
        rules.apply(&mut next, by, action, &mut |to, percept| {
            if to == seat {
                left = left.and_then(|left| left.strip_prefix(&[percept.to_wire()]));
            }
        });
        if let Some(left) = left {
            enumerate(rules, (seat, left), &next, chance * probability, truth);
        }
    }
}

/// The total variation between the sampler and the truth, for one seat after a random game.
fn error(drill: &Drill, seat: Seat, rng: &mut Rng) -> f64 {
    const DRAWS: usize = 6000;
    let rules = WithDeck::new(drill.clone()).unwrap();
    let (mut state, mut view, mut told) = (rules.start(), rules.view(seat), Vec::new());
    while let Some(by) = rules.turn(&state).mover() {
        let steps = steps(&rules, &state, by);
        let (action, _) = steps[rng.weighted(steps.iter().map(|step| step.1))];
        rules.apply(&mut state, by, action, &mut |to, percept| {
            if to == seat {
                rules.observe(&mut view, &percept);
                told.push(percept.to_wire());
            }
        });
    }
    let mut shares = BTreeMap::new();
    enumerate(&rules, (seat, &told), &rules.start(), 1.0, &mut shares);
    let total: f64 = shares.values().sum();
    shares.values_mut().for_each(|share| *share /= total);
    let mut sampler = rules.sampler(&view);
    for _ in 0..DRAWS {
        let drawn = layout(&rules, &sampler.sample(&rules, &view, rng).unwrap());
        *shares.get_mut(&drawn).expect("a world was drawn that cannot be") -= 1.0 / DRAWS as f64;
    }
    shares.values().map(|miss| miss.abs()).sum::<f64>() / 2.0
}

fn assert_unbiased(deck: &'static str, acts: &'static [Act], has_habit: bool) {
    let (drill, mut rng) = (Drill { deck, acts, has_habit }, Seed(1).rng());
    for game in 0..9 {
        let error = error(&drill, Seat(game % 3), &mut rng);
        assert!(error < 0.05, "game {game} is off by {error}");
    }
}

const SEVEN: &str = "2H 3H 4H 2S 3S 4S 5S";
const WITH_COPIES: &str = "2H 2H 2H 3H 2S 2S 3S";

#[test]
fn voids_and_choices_weigh_the_hands() {
    for deck in [SEVEN, WITH_COPIES] {
        assert_unbiased(deck, &[Act::Follow; 3], false);
        assert_unbiased(deck, &[Act::Follow; 3], true);
    }
}

#[test]
fn passes_thefts_counts_and_showings_are_followed() {
    use Act::*;
    for deck in [SEVEN, WITH_COPIES] {
        assert_unbiased(deck, &[CountHearts, CountHearts, Steal, Draw, Steal, CountHearts], false);
        assert_unbiased(deck, &[AnyHearts, AnyHearts, Draw, Steal, AnyHearts, AnyHearts], false);
        assert_unbiased(deck, &[ShowLeft, Steal, Steal, CountHearts], false);
    }
    assert_unbiased(SEVEN, &[CountHearts, PassLeft, Bury, Draw, CountHearts, PassLeft], false);
}

#[test]
fn cards_that_were_seen_are_followed_back_out_of_sight() {
    use Act::*;
    assert_unbiased(SEVEN, &[Follow, TakeTop, Steal, Follow, Draw, Draw], false);
}

#[test]
fn hints_narrow_each_position() {
    use Act::*;
    let acts = &[
        DrawOutward,
        DrawOutward,
        HintHearts,
        PlayOutward,
        PlayOutward,
        Reshuffle,
        DrawOutward,
        HintHearts,
        HintHearts,
    ];
    assert_unbiased(SEVEN, acts, false);
    assert_unbiased(WITH_COPIES, acts, false);
}

#[test]
fn a_profile_tilts_the_worlds_and_no_card_is_dealt_twice() {
    let game = erase(
        WithDeck::new(Drill { deck: SEVEN, acts: &[Act::Follow], has_habit: false }).unwrap(),
    );
    let (mut world, mut view, mut rng) = (game.start(), game.view(Seat(0)), Seed(1).rng());
    for id in 0..6 {
        world.apply(Mover::Chance, Action(id), &mut |to, percept| {
            (to == Seat(0)).then(|| view.observe(percept).unwrap());
        });
    }
    // Both others are thought to hold the last card, at 12 to 1 where the rules say 2 to 3.
    let marginals = [
        [1.0, 0.0],
        [1.0, 0.0],
        [0.6, 0.4],
        [0.6, 0.4],
        [0.6, 0.4],
        [0.6, 0.4],
        [1.0 / 13.0, 12.0 / 13.0],
    ];
    let (mut simulator, mut labels, mut held) = (view.simulator(), Vec::new(), [0_u32; 3]);
    [1, 2].iter().for_each(|&seat| simulator.believe(Seat(seat), marginals.as_flattened()));
    for _ in 0..3000 {
        let world = simulator.deal(&Guess::default(), &mut rng).unwrap();
        let holders = [1, 2].map(|seat| {
            world.labels(Seat(seat), &mut labels);
            usize::from(labels[6].0)
        });
        held[holders[0] + holders[1]] += 1;
    }
    // The stock keeps a weight of 1, beside 2 times 18 for each hand.
    assert!(held[0].abs_diff(3000 / 73) < 25 && held[2] == 0, "{held:?}");
}
