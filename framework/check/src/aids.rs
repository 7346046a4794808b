//! What searches by evaluation and learners rely on.

use std::collections::BTreeSet;

use bluffkit_core::game::{Aids, Capability, Encoding, Entry, Perspective, World};
use bluffkit_core::{Action, Mover, Rng, Ruleset, Seat, Turn};

use crate::{Checked, ensure, rules};

/// Tests the encoding, the advice, the numbers and the effects of a view whose seat has the turn.
pub(crate) fn check_view(aids: &Aids, view: &dyn Perspective) -> Checked {
    let (legal, mut encoding) = (rules::legal(view), Encoding::default());
    for plain in legal.iter().filter_map(|&action| view.effect(action)) {
        let is_plain = legal.binary_search(&plain).is_ok() && view.effect(plain) == Some(plain);
        ensure(is_plain, "an action's effect is not a legal action that is its own effect")?;
    }
    let mut advice = Vec::new();
    view.advice(&mut advice);
    for (action, weight) in advice {
        ensure(legal.binary_search(&action).is_ok(), "the advice has an action that is not legal")?;
        ensure(
            weight >= 0.0 && weight.is_finite(),
            "the advice has a weight that is below 0, or not finite",
        )?;
    }
    if let Some(count) = aids.numbers {
        let numbers = legal.iter().filter_map(|&action| view.number(action));
        let numbers = BTreeSet::from_iter(numbers.filter(|&number| number < count));
        ensure(numbers.len() == legal.len(), "two actions share a number, or one is out of range")?;
    }
    for (block, layout) in aids.layouts.iter().enumerate() {
        view.encode(block, &legal, &mut encoding);
        let fit = |all: &[Entry], names: &[String]| {
            all.iter().all(|entry| usize::from(entry.0) < names.len())
        };
        let described = encoding.actions().count();
        let fault = if !fit(encoding.inputs(), &layout.inputs) {
            "has an input that its layout does not name"
        } else if !encoding.actions().all(|keys| fit(keys, &layout.keys)) {
            "has a key that its layout does not name"
        } else if described != legal.len() && (described > 0 || !layout.keys.is_empty()) {
            "does not describe each action once"
        } else {
            continue;
        };
        return Err(format!("the encoding's block `{}` {fault}", layout.name));
    }
    Ok(())
}

/// Tests that a history which the game retraces for a seat tells that seat the same.
pub(crate) fn check_retrace(game: &Ruleset, history: &[(Mover, Action)], rng: &mut Rng) -> Checked {
    let seat = Seat(rng.below(game.seats()) as u8);
    let percepts_of = |history: &[(Mover, Action)]| {
        let (mut world, mut told) = (game.start(), Vec::new());
        for &(by, action) in history {
            world.turn().awaits(by).then_some(())?;
            world.apply(by, action, &mut |to, percept| {
                told.extend((to == seat).then(|| percept.to_vec()))
            });
        }
        Some(told)
    };
    let Some(told) = game.can(Capability::Retrace).then(|| percepts_of(history)).flatten() else {
        return Ok(());
    };
    let retraced = game.start().retrace(seat, &told, 1, rng);
    let is_faithful = retraced.iter().all(|other| percepts_of(other).as_ref() == Some(&told));
    ensure(is_faithful, "a history from `retrace` tells its seat something else")
}

/// Tests the measures of a finished game, or the rule of thumb and the evaluations of any other.
pub(crate) fn check_world(game: &Ruleset, aids: &Aids, world: &dyn World) -> Checked {
    let is_over = world.turn() == Turn::Over;
    if let Some(Mover::Seat(seat)) = world.turn().mover() {
        let (legal, mut weighed) = (rules::actions(world, seat.into()), Vec::new());
        world.policy(seat, &mut weighed);
        for (action, weight) in weighed {
            let name = || game.name(seat.into(), action);
            if legal.binary_search(&action).is_err() {
                return Err(format!("the policy considers `{}`, which is not legal", name()));
            } else if !(weight >= 0.0 && weight.is_finite()) {
                return Err(format!("the policy gives `{}` the weight {weight}", name()));
            }
        }
    }
    for seat in game.info().all_seats() {
        for (which, name) in aids.measures.iter().enumerate().filter(|_| is_over) {
            ensure(
                world.measure(which, seat).is_finite(),
                &format!("the measure `{name}` is not finite"),
            )?;
        }
        for (which, name) in aids.evaluations.iter().enumerate().filter(|_| !is_over) {
            let fits = (0.0..=1.0).contains(&world.evaluate(which, seat));
            ensure(fits, &format!("the evaluation `{name}` is not from 0 to 1"))?;
        }
    }
    Ok(())
}
