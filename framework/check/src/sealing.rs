//! Two devices that play a game sealed must see what a referee would show them.

use bluffkit_core::game::{Perspective, World};
use bluffkit_core::profiling::Label;
use bluffkit_core::{Action, Mover, Ruleset, Seat, Turn};

use crate::{Checked, ensure, rules};

const SEATS: [Seat; 2] = [Seat(0), Seat(1)];

fn labels(world: &dyn World) -> [Vec<Label>; 2] {
    SEATS.map(|seat| {
        let mut labels = Vec::new();
        world.labels(seat, &mut labels);
        labels
    })
}

/// What each seat is told by a step.
fn apply(world: &mut dyn World, by: Mover, action: Action) -> [Vec<Vec<u8>>; 2] {
    let mut told = [Vec::new(), Vec::new()];
    world.apply(by, action, &mut |seat, percept| told[seat.index()].push(percept.into()));
    told
}

fn observe(views: &mut [Box<dyn Perspective>; 2], told: &[Vec<Vec<u8>>; 2]) {
    for (view, percepts) in views.iter_mut().zip(told) {
        percepts.iter().for_each(|percept| _ = view.observe(percept));
    }
}

pub(crate) fn check(game: &Ruleset, history: &[(Mover, Action)]) -> Checked {
    ensure(game.seats() == 2, "a sealed game has two seats")?;
    let (mut world, mut views) = (game.start(), SEATS.map(|seat| game.view(seat)));
    let mut steps = history.iter().copied();
    while labels(&*world).iter().any(Vec::is_empty) {
        let Some((by, action)) = steps.next() else { return Ok(()) };
        observe(&mut views, &apply(&mut *world, by, action));
    }
    let truth = labels(&*world);
    check_setups(game, &truth)?;
    let mut opened = truth.clone().map(|labels| vec![None; labels.len()]);
    for (by, action) in steps {
        let mover = by.seat().filter(|&seat| world.turn() == Turn::of(seat));
        mover.ok_or("after the setup of a sealed game, one seat acts at a time, with no chance")?;
        let shown = views[0].shown(action);
        ensure(shown == views[1].shown(action), "`shown` differs between the two seats' views")?;
        for (owner, object) in shown.into_iter().map(|(seat, id)| (seat.index(), usize::from(id))) {
            let label = truth.get(owner).and_then(|labels| labels.get(object));
            let label = label.ok_or("`shown` names an object that is not there")?;
            opened[owner][object] = Some(*label);
        }
        let told = apply(&mut *world, by, action);
        for seat in SEATS {
            let disguised = views[seat.index()].disguise(&opened[seat.next(2).index()]);
            let mut disguised = disguised.ok_or("`disguise` refuses labels that are true")?;
            let is_legal = rules::actions(&*disguised, by).contains(&action);
            ensure(is_legal, "the last step is illegal under the stand-ins of `disguise`")?;
            ensure(
                apply(&mut *disguised, by, action)[seat.index()] == told[seat.index()],
                "the last step tells a seat something else under `disguise`; `shown` may lack an object",
            )?;
            // An end may go unnoticed only by a seat that then waits for one that has noticed.
            let may_wait = world.turn() == Turn::Over && disguised.turn() == Turn::of(seat.next(2));
            ensure(
                disguised.turn() == world.turn() || may_wait,
                "the turn differs under `disguise`",
            )?;
        }
        observe(&mut views, &told);
    }
    Ok(())
}

fn check_setups(game: &Ruleset, truth: &[Vec<Label>; 2]) -> Checked {
    let mut world = game.start();
    for (seat, labels) in SEATS.into_iter().zip(truth) {
        let longer = [&labels[..], &labels[..1]].concat();
        for wrong in [&labels[1..], &longer, &vec![Label(u8::MAX); labels.len()]] {
            ensure(
                game.arrange(seat, wrong).is_none(),
                "`arrange` takes labels that no setup has",
            )?;
        }
        for action in game.arrange(seat, labels).ok_or("`arrange` refuses labels that are true")? {
            let by = seat.into();
            let is_legal = world.turn().awaits(by) && rules::actions(&*world, by).contains(&action);
            ensure(is_legal, "`arrange` gives an action that is illegal")?;
            world.advance(by, action);
        }
    }
    ensure(labels(&*world) == *truth, "the actions from `arrange` set up other labels")
}
