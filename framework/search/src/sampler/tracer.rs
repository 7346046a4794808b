//! Inventing steps that would have told a seat exactly what it was told.

use bluffkit_core::game::{Guess, InfoKey, World};
use bluffkit_core::profiling::Label;
use bluffkit_core::{Action, Mover, Rng, Ruleset, Seat, Turn};

use super::miss::Miss;
use super::particle::{Particle, Step};
use super::script::{Cue, Script};

/// A run of steps that tells the seat nothing is given up at this length.
const LONGEST_SILENCE: usize = 10_000;

/// How [`Tracer::trace`] chooses the steps that its script does not give.
#[derive(Clone, Copy)]
pub(super) struct TraceOptions<'a> {
    /// Whether to look through every action where a random one does not fit. That finds more
    /// particles, but no longer in exact proportion to their likelihood.
    pub(super) insists: bool,
    /// The labels that hidden objects are given, as soon as they have any.
    pub(super) labels: Option<&'a Guess>,
}

/// What becomes of a particle's world when a step does not fit.
#[derive(Clone, Copy, PartialEq)]
enum OnMiss {
    /// It is left spoilt, which is quickest.
    Spoil,
    /// It stays as it was.
    Keep,
    /// The step counts all the same.
    Force,
}

/// A step whose action was replaced.
struct Change {
    by: Mover,
    old: Action,
    new: Action,
}

/// One seat's percepts, and the means to follow them.
pub(super) struct Tracer {
    game: Ruleset,
    seat: Seat,
    percepts: Vec<Vec<u8>>,
    /// For each percept, the seat's own action that was found to cause it.
    causes: Vec<Option<Action>>,
    /// The steps tried so far.
    pub(super) work: u64,
    /// The steps that this trace has drawn again.
    changes: Vec<Change>,
    /// The action that came nearest at the last step that nothing fitted.
    nearest_action: Option<Action>,
    actions: Vec<Action>,
    labels: Vec<Label>,
    told: Vec<InfoKey>,
}

impl Tracer {
    pub(super) fn new(game: &Ruleset, seat: Seat) -> Tracer {
        Tracer {
            game: game.clone(),
            seat,
            percepts: Vec::new(),
            causes: Vec::new(),
            work: 0,
            changes: Vec::new(),
            nearest_action: None,
            actions: Vec::new(),
            labels: Vec::new(),
            told: Vec::new(),
        }
    }

    pub(super) fn observe(&mut self, percept: &[u8]) {
        self.percepts.push(percept.to_vec());
        self.causes.push(None);
    }

    pub(super) fn start(&self) -> Particle {
        Particle::start(&self.game)
    }

    /// Adds steps until every percept is explained and it is the seat's turn, and returns whether
    /// it got that far.
    pub(super) fn trace(
        &mut self,
        particle: &mut Particle,
        mut script: Script<'_>,
        options: TraceOptions<'_>,
        rng: &mut Rng,
    ) -> bool {
        self.changes.clear();
        let mut silence = 0;
        while silence < LONGEST_SILENCE {
            options.labels.into_iter().for_each(|guess| self.relabel(&mut *particle.world, guess));
            let (turn, before) = (particle.world.turn(), particle.explained);
            if turn.awaits(self.seat.into()) && before == self.percepts.len() {
                return true;
            }
            if !self
                .mover(turn)
                .is_some_and(|by| self.step(particle, by, &mut script, options, rng))
            {
                break;
            }
            silence = if particle.explained == before { silence + 1 } else { 0 };
        }
        false
    }

    /// Takes a particle that is stuck on to the seat's turn, by the nearest step wherever none
    /// fits. It returns false if the game ends first.
    pub(super) fn force(&mut self, particle: &mut Particle, rng: &mut Rng) -> bool {
        self.restore(particle);
        for _ in 0..LONGEST_SILENCE {
            if self.trace(
                particle,
                Script::empty(),
                TraceOptions { insists: true, labels: None },
                rng,
            ) {
                return true;
            }
            let Some((by, action)) = self.mover(particle.world.turn()).zip(self.nearest_action)
            else {
                break;
            };
            self.take(particle, Step { by, action, is_loose: false, choices: 1 }, OnMiss::Force);
        }
        false
    }

    /// Gives the other seats' objects their guessed labels, where they exist yet.
    pub(super) fn relabel(&mut self, world: &mut dyn World, guess: &Guess) {
        for owner in self.game.info().all_seats() {
            let Some(labels) = guess.of(owner) else { continue };
            world.labels(owner, &mut self.labels);
            if self.labels.len() == labels.len() && self.labels != labels {
                world.relabel(owner, labels);
            }
        }
    }

    /// The order of seats that act at once changes nothing that is told, so this one goes first.
    fn mover(&self, turn: Turn) -> Option<Mover> {
        Some(self.seat.into()).filter(|&us| turn.awaits(us)).or(turn.mover())
    }

    fn step(
        &mut self,
        particle: &mut Particle,
        by: Mover,
        script: &mut Script<'_>,
        options: TraceOptions<'_>,
        rng: &mut Rng,
    ) -> bool {
        let cue = script.next(by, particle.steps.len());
        // New labels may have made an old step illegal.
        if let (Some(Cue::Known(step)), None) = (cue, options.labels) {
            return self.take(particle, step, OnMiss::Spoil);
        }
        particle.world.actions(by, &mut self.actions);
        particle.wrong_actions = self.actions.len();
        self.nearest_action = self.actions.first().copied();
        let is_ours = by == self.seat.into();
        let choices = if is_ours || by == Mover::Chance { 1 } else { self.actions.len() as u32 };
        let step = |action, is_loose| Step { by, action, is_loose, choices };

        let scripted = match cue {
            Some(Cue::Redraw(old)) if !is_ours => {
                let new = self.redraw(&*particle.world, old, rng);
                return new.is_some_and(|new| self.take(particle, step(new, true), OnMiss::Spoil));
            }
            Some(Cue::Keep(old, place)) if old.is_loose && !self.actions.contains(&old.action) => {
                self.displaced(old, script, place, rng).map(|action| step(action, true))
            }
            Some(Cue::Known(old) | Cue::Keep(old, _)) => {
                self.actions.contains(&old.action).then(|| step(old.action, old.is_loose))
            }
            _ => None,
        };
        if let Some(scripted) = scripted {
            // A script nearly always fits, so it is cheaper to mend the world than to copy it first.
            let on_miss = if options.labels.is_some() { OnMiss::Keep } else { OnMiss::Spoil };
            if self.take(particle, scripted, on_miss) {
                return true;
            } else if on_miss == OnMiss::Spoil {
                self.restore(particle);
            }
        }
        if !is_ours {
            let drawn = step(particle.world.random_action(by, rng), true);
            let fits = self.take(
                particle,
                drawn,
                if options.insists { OnMiss::Keep } else { OnMiss::Spoil },
            );
            if fits || !options.insists {
                return fits;
            }
        }
        self.take_any(particle, step(Action(0), false), rng)
    }

    /// Takes any of the mover's actions that fits, in place of `step`'s.
    fn take_any(&mut self, particle: &mut Particle, step: Step, rng: &mut Rng) -> bool {
        let (at, is_ours) = (particle.explained, step.by == self.seat.into());
        match self.causes.get(at).copied().flatten().filter(|_| is_ours) {
            Some(cause) => self.actions.retain(|&action| action == cause),
            None => rng.shuffle(&mut self.actions),
        }
        for place in 0..self.actions.len() {
            let action = self.actions[place];
            if self.take(particle, Step { action, ..step }, OnMiss::Keep) {
                if is_ours && particle.explained > at {
                    self.causes[at] = Some(action);
                }
                return true;
            }
        }
        false
    }

    /// Another action than a step's, by its likelihood.
    fn redraw(&mut self, world: &dyn World, old: Step, rng: &mut Rng) -> Option<Action> {
        let weight = |&action: &Action| match old.by {
            _ if action == old.action => 0.0,
            Mover::Chance => f64::from(world.weight(action)),
            Mover::Seat(_) => 1.0,
        };
        let weights = Vec::from_iter(self.actions.iter().map(weight));
        let is_possible = weights.iter().any(|&weight| weight > 0.0);
        let new = is_possible.then(|| self.actions[rng.weighted(weights.iter().copied())])?;
        self.changes.push(Change { by: old.by, old: old.action, new });
        Some(new)
    }

    /// What to do in place of a hidden step that a change has made illegal. If its card was dealt
    /// earlier in place of another, it gets that other, and so the two are swapped.
    fn displaced(
        &self,
        step: Step,
        script: &Script<'_>,
        place: usize,
        rng: &mut Rng,
    ) -> Option<Action> {
        let swapped =
            self.changes.iter().find(|change| (change.by, change.new) == (step.by, step.action));
        swapped.map(|change| change.old).filter(|old| self.actions.contains(old)).or_else(|| {
            // One card need not have one number, so look for whatever has become legal instead.
            let before =
                (step.by == Mover::Chance).then(|| script.actions_at(&self.game, place))?;
            rng.pick(&Vec::from_iter(
                self.actions.iter().copied().filter(|action| !before.contains(action)),
            ))
        })
    }

    /// Takes a step if it tells the seat what it was told, and returns whether it does.
    fn take(&mut self, particle: &mut Particle, step: Step, on_miss: OnMiss) -> bool {
        self.work += 1;
        let mut copy = (on_miss == OnMiss::Keep).then(|| particle.world.fork());
        let (mut explained, mut miss) = (particle.explained, Miss::NONE);
        self.told.clone_from(&particle.told);
        let world = copy.as_mut().unwrap_or(&mut particle.world);
        world.apply(step.by, step.action, &mut |to, percept| {
            if to == self.seat {
                let real = self.percepts.get(explained);
                miss = miss.plus(real.map_or(Miss::TOTAL, |real| Miss::between(real, percept)));
                explained += 1;
            } else {
                self.told[to.index()] = self.told[to.index()].after(percept);
            }
        });
        if miss != Miss::NONE && on_miss != OnMiss::Force {
            if miss <= particle.miss {
                (particle.miss, self.nearest_action) = (miss, Some(step.action));
            }
            return false;
        }
        copy.into_iter().for_each(|copy| particle.world = copy);
        (particle.explained, particle.miss) = (explained.min(self.percepts.len()), Miss::TOTAL);
        particle.steps.push(step);
        std::mem::swap(&mut particle.told, &mut self.told);
        true
    }

    /// Makes a spoilt world anew from its steps.
    fn restore(&mut self, particle: &mut Particle) {
        particle.world.restart();
        particle.steps.iter().for_each(|step| particle.world.advance(step.by, step.action));
        particle.miss = Miss::TOTAL;
    }
}
