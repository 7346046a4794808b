//! Playing out a hand for the search, with the others as they have shown themselves to be.

use bluffkit_core::cards::{CardSet, CardState, Pile, WithDeck};
use bluffkit_core::{Rng, Seat};

use super::{Decision, Strength};
use crate::betting::Street;
use crate::ranking::Value;
use crate::table::BOARD;
use crate::terms::{BySeat, MOST_SEATS};
use crate::{Holdem, Table, pots};

/// Chips are worth the same whenever they are won, so it stops at the end of the hand. The seat that
/// has just moved is the one whose move is being weighed, and it keeps to the rule.
pub(crate) fn rollout(
    rules: &WithDeck<Holdem>,
    state: &mut CardState<Table>,
    rng: &mut Rng,
    payoffs: &mut [f32],
) {
    let mut holes = [CardSet::default(); MOST_SEATS];
    for seat in state.table.betting.dealt {
        holes[seat.index()] = rules.sight(state, seat).set(Pile::Hand(seat));
    }
    let board = rules.sight(state, Seat(0)).set(BOARD);
    let hand = &state.table.betting;
    let is_between_hands =
        state.table.is_over || hand.dealt.clone().any(|seat| holes[seat.index()].len() < 2);
    let stacks = match is_between_hands {
        true => std::array::from_fn(|at| hand.stacks[at] + hand.paid[at]),
        false => play_out(rules, &state.table, &holes, board, rng),
    };
    for (seat, payoff) in (0..).map(Seat).zip(payoffs) {
        *payoff = rules.payoff_with(stacks[seat.index()], seat);
    }
}

/// The stacks after the hand.
fn play_out(
    rules: &Holdem,
    table: &Table,
    holes: &[CardSet; MOST_SEATS],
    board: CardSet,
    rng: &mut Rng,
) -> BySeat {
    // The cards are drawn first, so that one seed deals the same ones after any moves.
    let boards = boards(holes, board, rng);
    let (mut hand, mut styles) = (table.betting, table.styles);
    loop {
        let mut strengths = [None; MOST_SEATS];
        while let Some(seat) = hand.actor {
            let judge = || Strength::of(holes[seat.index()], boards[hand.street as usize]);
            let strength = *strengths[seat.index()].get_or_insert_with(judge);
            let style = Some(styles[seat.index()]).filter(|_| Some(seat) != table.last_mover);
            let chosen = Decision::new(&rules.terms, &hand, seat, strength).draw(style, rng);
            styles[seat.index()].note(chosen, hand.owed(seat) > 0);
            hand.act(seat, chosen);
        }
        hand.close_round();
        match hand.street.next().filter(|_| hand.live.has_several()) {
            Some((street, _)) => hand.open_round(street),
            None => break,
        }
    }
    let mut values = [None; MOST_SEATS];
    for seat in hand.live.filter(|_| hand.live.has_several()) {
        values[seat.index()] =
            Some(Value::of(holes[seat.index()] | boards[Street::River as usize]));
    }
    let shares = pots::shares(&hand, &values);
    std::array::from_fn(|at| hand.stacks[at] + shares[at])
}

/// The board on each street from the present one.
fn boards(holes: &[CardSet], mut board: CardSet, rng: &mut Rng) -> [CardSet; 4] {
    let held = holes.iter().fold(CardSet::default(), |all, &hole| all | hole);
    [0, 3, 4, 5].map(|size| {
        while board.len() < size {
            board = board | (CardSet::from_bits(1 << rng.below(CardSet::DECK.len())) - held);
        }
        board
    })
}
