//! An earlier history, to be followed but for some changes.

use bluffkit_core::{Action, Mover, Ruleset, Seat};

use super::particle::Step;

/// Earlier steps, read separately for each mover, since a change can shift the turns.
pub(super) struct Script<'a> {
    steps: &'a [Step],
    /// The places of the steps that are to be drawn again.
    redrawn: &'a [usize],
    /// For each seat and then chance, where to look next.
    read: [usize; Seat::LIMIT + 1],
}

/// What a script has for one step.
#[derive(Clone, Copy)]
pub(super) enum Cue {
    /// Nothing has changed yet, so the step is known to fit.
    Known(Step),
    /// The step at this place is to be taken if it still can be.
    Keep(Step, usize),
    /// The mover is to do something else.
    Redraw(Step),
}

impl<'a> Script<'a> {
    pub(super) fn new(steps: &'a [Step], redrawn: &'a [usize]) -> Script<'a> {
        Script { steps, redrawn, read: [0; _] }
    }

    pub(super) fn empty() -> Script<'a> {
        Script::new(&[], &[])
    }

    /// The mover's next step, for a history that has `taken` steps so far.
    pub(super) fn next(&mut self, by: Mover, taken: usize) -> Option<Cue> {
        let read = &mut self.read[by.seat().map_or(Seat::LIMIT, Seat::index)];
        let found = self.steps[*read..].iter().position(|step| step.by == by);
        let place = found.map(|offset| *read + offset);
        *read = place.map_or(self.steps.len(), |place| place + 1);
        let (place, step) = (place?, self.steps[place?]);
        Some(match self.redrawn {
            all if all.contains(&place) => Cue::Redraw(step),
            all if all.iter().all(|&changed| taken < changed) => Cue::Known(step),
            _ => Cue::Keep(step, place),
        })
    }

    /// The actions that the mover of a step had when the script was made.
    pub(super) fn actions_at(&self, game: &Ruleset, place: usize) -> Vec<Action> {
        let (mut world, mut actions) = (game.start(), Vec::new());
        self.steps[..place].iter().for_each(|step| world.advance(step.by, step.action));
        world.actions(self.steps[place].by, &mut actions);
        actions
    }
}
