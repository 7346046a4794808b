//! Plays so many random hands at random tables, for `.ci/agree_with_pokerkit.py`.
//!
//! Each line is a game as JSON: its PHH, and for each move the stacks and what the seat might do.

use std::error::Error;

use bluffkit_core::cards::WithDeck;
use bluffkit_core::game::{Perspective, Transcript};
use bluffkit_core::records::Player;
use bluffkit_core::{Game, Mover, Registry, Rng, Ruleset, Seat, Seed};
use bluffkit_holdem::{Chips, Holdem, Move};
use serde_json::json;

type Rules = WithDeck<Holdem>;

fn main() -> Result<(), Box<dyn Error>> {
    let wanted: usize = std::env::args().nth(1).ok_or("give the number of hands")?.parse()?;
    let registry = Registry::with(&[bluffkit_holdem::register])?;
    let (mut rng, mut hands) = (Seed(1).rng(), 0);
    while hands < wanted {
        let game = registry.game(&random_table(&mut rng, wanted - hands).parse()?)?;
        hands += play(&game, &mut rng)?;
    }
    Ok(())
}

fn random_table(rng: &mut Rng, most_hands: usize) -> String {
    let big = 2 + rng.below(9);
    let (small, ante) = (1 + rng.below(big - 1), rng.below(2) * rng.below(4));
    let (seats, is_limit, hands) = (2 + rng.below(8), rng.chance(0.35), 1 + rng.below(6));
    let stacks = Vec::from_iter((0..seats).map(|_| {
        let deepest = [3, 12, 40, 150][rng.below(4)];
        1 + rng.below(big * deepest)
    }));
    let stakes = format!("blinds: ({small}, {big}), ante: {ante}, limit: {is_limit}");
    format!("holdem(stacks: {stacks:?}, {stakes}, hands: {})", hands.min(most_hands))
}

/// Prints a game, and returns how many hands it had.
fn play(game: &Ruleset, rng: &mut Rng) -> Result<usize, Box<dyn Error>> {
    let rules = WithDeck::new(Holdem::from_options(game.options())?).ok_or("too many seats")?;
    let seats = game.info().all_seats();
    let (mut world, mut state, mut turns) = (game.start(), rules.start(), Vec::new());
    let mut views = Vec::from_iter(seats.map(|seat| game.view(seat)));
    let mut transcript = Transcript::default();
    transcript.players = seats.map(|seat| Player::named(seat.0.to_string())).collect();
    while let Some(by) = world.turn().mover() {
        let action = match by {
            Mover::Chance => world.random_action(by, rng),
            Mover::Seat(seat) => {
                let view = &*views[seat.index()];
                let stacks = Vec::from_iter(seats.map(|seat| state.table.stack(seat)));
                let raises = raises(view, stacks.iter().sum());
                let may_check = view.allows(Rules::action(Move::Check));
                turns.push(json!({"stacks": stacks, "may_check": may_check, "raises": raises}));
                Rules::action(random_move(may_check, raises, rng))
            }
        };
        let mut told = Vec::<(Seat, Vec<u8>)>::new();
        world.apply(by, action, &mut |seat, percept| told.push((seat, percept.into())));
        told.iter().try_for_each(|(seat, percept)| views[seat.index()].observe(percept))?;
        rules.advance(&mut state, by, action);
        transcript.history.push((by, action));
    }
    let stakes = game.structure().stakes.as_ref().ok_or("no stakes")?;
    let won = Vec::from_iter(seats.map(|seat| stakes.of(world.payoff(seat).into())));
    println!("{}", json!({"phh": game.export(&transcript), "turns": turns, "big_blinds_won": won}));
    Ok(state.table.hands_played().into())
}

/// The least and the most to which a seat may raise. Every listed raise must lie between them.
fn raises(view: &dyn Perspective, chips: Chips) -> Option<[Chips; 2]> {
    let is_allowed = |&to: &Chips| view.allows_unlisted(Rules::action(Move::Raise(to)));
    let mut legal = Vec::new();
    view.legal(&mut legal);
    let listed =
        Vec::from_iter(legal.into_iter().filter_map(|action| match Rules::move_of(action) {
            Some(Move::Raise(to)) => Some(to),
            _ => None,
        }));
    assert!(listed.iter().all(is_allowed), "{listed:?} are not all allowed");
    let least = (0..=*listed.first()?).rev().take_while(is_allowed).last()?;
    Some([least, (*listed.last()?..).take(chips as usize).take_while(is_allowed).last()?])
}

fn random_move(may_check: bool, raises: Option<[Chips; 2]>, rng: &mut Rng) -> Move {
    match raises.filter(|_| rng.chance(0.3)) {
        Some([_, most]) if rng.chance(0.1) => Move::Raise(most),
        Some([least, most]) => {
            let room = [0, 5, 30, most][rng.below(4)].min(most - least);
            Move::Raise(least + rng.below(room as usize + 1) as Chips)
        }
        None if may_check => Move::Check,
        None if rng.chance(0.35) => Move::Fold,
        None => Move::Call,
    }
}
