//! A game must be what it declares.

use bluffkit_core::game::{Interests, PAYOFF_TOLERANCE, Structure, World};
use bluffkit_core::{Action, Mover, Ruleset, Seat, Seats, Seed, Turn};

use crate::{Checked, ensure};

/// Tests a history's turns and, if it is finished, its payoffs.
pub(crate) fn check(game: &Ruleset, history: &[(Mover, Action)]) -> Checked {
    let Some(declared) = &game.info().structure else { return Ok(()) };
    let mut world = game.start();
    let (mut outcomes, mut has_full_deck) = (Vec::new(), false);
    for &(by, action) in history {
        check_turn(declared, world.turn())?;
        if by == Mover::Chance && declared.full_deck.is_some() && !has_full_deck {
            world.actions(by, &mut outcomes);
            has_full_deck = declared.full_deck == Some(outcomes.len());
        }
        world.advance(by, action);
    }
    check_turn(declared, world.turn())?;
    if world.turn() != Turn::Over {
        return Ok(());
    }
    if let Some(size) = declared.full_deck.filter(|_| !has_full_deck) {
        return Err(format!(
            "it declares hands dealt from {size}, but no chance step had {size} outcomes"
        ));
    }
    let sides = declared.sides(game.seats());
    for &side in &sides {
        let differs =
            |&seat: &Seat| (world.payoff(seat) - payoff(&*world, side)).abs() > PAYOFF_TOLERANCE;
        if let Some((first, other)) = side.first().zip(side.clone().find(differs)) {
            let told = [first, other]
                .map(|seat| format!("{} gets {}", game.info().seat_name(seat), world.payoff(seat)));
            return Err(format!("it declares that they play together, but {}", told.join(" and ")));
        }
    }
    if declared.interests == Interests::ZeroSum {
        let total = |world: &dyn World| sides.iter().map(|&side| payoff(world, side)).sum::<f32>();
        let (found, usual) = (total(&*world), another_end(game).map(|other| total(&*other)));
        if let Some(usual) = usual.filter(|usual| (usual - found).abs() > PAYOFF_TOLERANCE) {
            return Err(format!(
                "it declares that it is zero-sum, but its sides' payoffs add up to {found} here and to {usual} in another game"
            ));
        }
    }
    Ok(())
}

/// Looks for partners that a declaration leaves out, who would be told that their win is a draw.
pub(crate) fn check_teams(game: &Ruleset) -> Checked {
    let Some(declared) = game.info().structure.as_ref().filter(|_| game.seats() > 1) else {
        return Ok(());
    };
    for side in Structure::infer(&**game).sides(game.seats()) {
        if side.clone().any(|seat| {
            side.clone().any(|other| !declared.team_of(seat, game.seats()).contains(other))
        }) {
            let names = Vec::from_iter(side.map(|seat| game.info().seat_name(seat))).join(" and ");
            return Err(format!(
                "{names} always score alike, but its structure lacks their team; add `with_teams`, or declare it `cooperative`"
            ));
        }
    }
    Ok(())
}

fn check_turn(declared: &Structure, turn: Turn) -> Checked {
    match turn {
        Turn::Chance => {
            ensure(declared.has_chance, "chance acts, but its structure lacks `with_chance`")
        }
        Turn::Seats(seats) => ensure(
            declared.is_simultaneous || seats.count() == 1,
            "several seats act at once, but its structure lacks `simultaneous`",
        ),
        Turn::Over => Ok(()),
    }
}

fn payoff(world: &dyn World, side: Seats) -> f32 {
    side.first().map_or(0.0, |seat| world.payoff(seat))
}

/// The end of one fixed random game, if that has one.
fn another_end(game: &Ruleset) -> Option<Box<dyn World>> {
    const LONGEST: usize = 100_000;
    let (mut world, mut rng) = (game.start(), Seed(0).rng());
    for _ in 0..LONGEST {
        let Some(by) = world.turn().mover() else { return Some(world) };
        let action = world.random_action(by, &mut rng);
        world.advance(by, action);
    }
    None
}
