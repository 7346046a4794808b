//! Inventing steps that would have told a seat exactly what it was told.

use bluffkit_core::game::{Guess, World};
use bluffkit_core::profiling::Label;
use bluffkit_core::{Action, Mover, Rng, Ruleset, Seat};

use bluffkit_core::game::InfoKey;

/// A run of steps that tells the seat nothing is given up at this length.
const LONGEST_SILENCE: usize = 10_000;

/// An invented history that explains the first of a seat's percepts, and the world after it.
pub(crate) struct Particle {
    pub(crate) world: Box<dyn World>,
    pub(crate) steps: Vec<Step>,
    /// How many percepts it explains.
    pub(crate) explained: usize,
    /// If it could go no further, the fewest bits by which a step missed the next percept.
    pub(crate) missed_by: u32,
    /// For each other seat, the key of all that it was told.
    pub(crate) told: Vec<InfoKey>,
}

#[derive(Clone, Copy)]
pub(crate) struct Step {
    by: Mover,
    action: Action,
    /// Whether it was drawn at random and fitted, so that others would probably fit too.
    pub(crate) is_loose: bool,
}

impl Clone for Particle {
    fn clone(&self) -> Particle {
        let (steps, told) = (self.steps.clone(), self.told.clone());
        Particle { world: self.world.fork(), steps, told, ..*self }
    }
}

/// How [`Tracer::trace`] chooses steps.
#[derive(Clone, Copy, Default)]
pub(crate) struct TraceOptions<'a> {
    /// Each mover's steps are taken from here for as long as they fit.
    pub(crate) script: &'a [Step],
    /// The index of the step that must differ from the script. Those before it are known to fit.
    pub(crate) change: usize,
    /// Whether to look through every action where a random one does not fit. That finds more
    /// particles, but no longer in exact proportion to their likelihood.
    pub(crate) insists: bool,
    /// The labels that hidden objects are given, as soon as they have any.
    pub(crate) labels: Option<&'a Guess>,
}

/// One seat's percepts, and the means to follow them.
pub(crate) struct Tracer {
    game: Ruleset,
    seat: Seat,
    percepts: Vec<Vec<u8>>,
    /// For each percept, the seat's own action that was found to cause it.
    causes: Vec<Option<Action>>,
    /// The steps tried so far.
    pub(crate) work: u64,
    actions: Vec<Action>,
    labels: Vec<Label>,
    told: Vec<InfoKey>,
}

impl Tracer {
    pub(crate) fn new(game: &Ruleset, seat: Seat) -> Tracer {
        let (percepts, causes, actions, labels, told) = Default::default();
        Tracer { game: game.clone(), seat, percepts, causes, work: 0, actions, labels, told }
    }

    pub(crate) fn observe(&mut self, percept: &[u8]) {
        self.percepts.push(percept.to_vec());
        self.causes.push(None);
    }

    pub(crate) fn start(&self) -> Particle {
        let told = self.game.info().all_seats().map(InfoKey::start).collect();
        Particle {
            world: self.game.start(),
            steps: Vec::new(),
            explained: 0,
            missed_by: u32::MAX,
            told,
        }
    }

    /// Adds steps until every percept is explained and it is the seat's turn, and returns whether
    /// it got that far.
    pub(crate) fn trace(
        &mut self,
        particle: &mut Particle,
        options: TraceOptions<'_>,
        rng: &mut Rng,
    ) -> bool {
        let (us, mut script) = (Mover::Seat(self.seat), Script::new(options.script));
        let mut silence = 0;
        while silence < LONGEST_SILENCE {
            options.labels.into_iter().for_each(|guess| self.relabel(&mut *particle.world, guess));
            let (turn, before) = (particle.world.turn(), particle.explained);
            if turn.awaits(us) && before == self.percepts.len() {
                return true;
            }
            // The order of seats that act at once changes nothing that is told.
            let Some(by) = Some(us).filter(|&us| turn.awaits(us)).or(turn.mover()) else {
                break;
            };
            if !self.step(particle, by, script.next(by), options, rng) {
                break;
            }
            silence = if particle.explained == before { silence + 1 } else { 0 };
        }
        false
    }

    /// Gives the other seats' objects their guessed labels, where they exist yet.
    pub(crate) fn relabel(&mut self, world: &mut dyn World, guess: &Guess) {
        for owner in self.game.info().all_seats() {
            let Some(labels) = guess.of(owner) else { continue };
            world.labels(owner, &mut self.labels);
            if self.labels.len() == labels.len() && self.labels != labels {
                world.relabel(owner, labels);
            }
        }
    }

    fn step(
        &mut self,
        particle: &mut Particle,
        by: Mover,
        scripted: Option<Step>,
        options: TraceOptions<'_>,
        rng: &mut Rng,
    ) -> bool {
        let (index, at, is_own) =
            (particle.steps.len(), particle.explained, by == self.seat.into());
        // New labels may have made an old step illegal.
        if let Some(step) = scripted.filter(|_| index < options.change && options.labels.is_none())
        {
            return self.take(particle, step, false);
        }
        particle.world.actions(by, &mut self.actions);
        let fixed = |action| Step { by, action, is_loose: false };
        if let Some(&Some(action)) = self.causes.get(at).filter(|_| is_own) {
            return self.actions.contains(&action) && self.take(particle, fixed(action), false);
        }
        let must_change = scripted.is_some() && index == options.change;
        if let Some(step) =
            scripted.filter(|step| !must_change && self.actions.contains(&step.action))
            && self.take(particle, step, true)
        {
            return true;
        }
        if !is_own {
            let action = particle.world.random_action(by, rng);
            let insists = options.insists && !must_change;
            let fits = self.take(particle, Step { by, action, is_loose: true }, insists);
            if fits || !insists {
                return fits;
            }
        }
        while !self.actions.is_empty() {
            let action = self.actions.swap_remove(rng.below(self.actions.len()));
            if self.take(particle, fixed(action), true) {
                if is_own && particle.explained > at {
                    self.causes[at] = Some(action);
                }
                return true;
            }
        }
        false
    }

    /// Takes a step if it tells the seat what it was told. If not, the particle's world is spoilt,
    /// unless it is to be kept.
    fn take(&mut self, particle: &mut Particle, step: Step, keeps: bool) -> bool {
        self.work += 1;
        let mut copy = keeps.then(|| particle.world.fork());
        let (mut explained, mut missed_by) = (particle.explained, 0u32);
        self.told.clone_from(&particle.told);
        copy.as_mut().unwrap_or(&mut particle.world).apply(
            step.by,
            step.action,
            &mut |to, percept| {
                if to == self.seat {
                    let real = self.percepts.get(explained);
                    missed_by = missed_by
                        .saturating_add(real.map_or(u32::MAX, |real| distance(real, percept)));
                    explained += 1;
                } else {
                    self.told[to.index()] = self.told[to.index()].after(percept);
                }
            },
        );
        let fits = missed_by == 0;
        particle.missed_by = if fits { u32::MAX } else { missed_by.min(particle.missed_by) };
        if fits {
            copy.into_iter().for_each(|copy| particle.world = copy);
            particle.explained = explained;
            particle.steps.push(step);
            std::mem::swap(&mut particle.told, &mut self.told);
        }
        fits
    }
}

/// How many bits differ. A byte that only one has counts in full.
fn distance(a: &[u8], b: &[u8]) -> u32 {
    let shared: u32 = a.iter().zip(b).map(|(a, b)| (a ^ b).count_ones()).sum();
    shared + 8 * a.len().abs_diff(b.len()) as u32
}

/// Earlier steps, read separately for each mover, since a change can shift the turns.
struct Script<'a> {
    steps: &'a [Step],
    /// For each seat and then chance, where to look next.
    read: [usize; Seat::LIMIT + 1],
}

impl<'a> Script<'a> {
    fn new(steps: &'a [Step]) -> Script<'a> {
        Script { steps, read: [0; _] }
    }

    fn next(&mut self, by: Mover) -> Option<Step> {
        let read = &mut self.read[by.seat().map_or(Seat::LIMIT, Seat::index)];
        let found = self.steps[*read..].iter().position(|step| step.by == by);
        *read = found.map_or(self.steps.len(), |offset| *read + offset + 1);
        found.map(|_| self.steps[*read - 1])
    }
}
