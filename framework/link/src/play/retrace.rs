//! Steps that would have told a seat what it was told, for a game whose referee has gone.
//!
//! Where nothing is hidden those are the true steps. Otherwise the others' hidden steps are
//! placeholders, found by a local search: one is changed, and the later ones are kept as far as they
//! still fit. A change that explains fewer percepts stands only by chance, as in annealing.

use bluffkit_core::game::World;
use bluffkit_core::{Action, Mover, Rng, Ruleset, Seat};

/// How many steps may be tried for each percept, and in all, which is a few seconds' work.
const EFFORT: usize = 30_000;
const MOST_EFFORT: usize = 4_000_000;
/// The chance that a change stands, for each percept that it no longer explains.
const TOLERANCE: f64 = 0.6;
/// After this many changes that explain no more, the search goes back and takes another way.
const STALE: usize = 1000;
/// A run of steps that tells the seat nothing is given up at this length.
const LONGEST_SILENCE: usize = 1000;

/// A history that explains the first of a seat's percepts.
pub(super) struct Retraced {
    pub(super) steps: Vec<(Mover, Action)>,
    /// How many percepts that is.
    pub(super) explained: usize,
    /// Whether other steps might have told the same.
    pub(super) has_placeholders: bool,
}

/// How far a history has come, in the seat's percepts and its own actions.
#[derive(Clone, Copy, Default)]
struct Progress {
    explained: usize,
    played: usize,
}

/// A step that fits, and where it leads.
struct Node {
    by: Mover,
    action: Action,
    world: Box<dyn World>,
    progress: Progress,
}

struct Search<'a> {
    game: &'a Ruleset,
    seat: Seat,
    percepts: &'a [Vec<u8>],
    /// The seat's own actions.
    played: &'a [Action],
    start: Box<dyn World>,
    tried: usize,
    rng: Rng,
}

pub(super) fn retrace(
    game: &Ruleset,
    seat: Seat,
    (percepts, played): (&[Vec<u8>], &[Action]),
    rng: Rng,
) -> Retraced {
    let mut search = Search { game, seat, percepts, played, start: game.start(), tried: 0, rng };
    let mut chain = search.extend(&[], &[]);
    let (mut best, mut stale) = (moves(&chain), 0);
    let mut most = explained(&chain);
    let effort = MOST_EFFORT.min(EFFORT * percepts.len());
    while most < percepts.len() && search.tried < effort && !chain.is_empty() {
        search.tried += 1;
        stale += 1;
        let before = explained(&chain);
        let starts_again = stale > STALE;
        let Some(changed) = search.pick_step(&chain) else { break };
        let script = if starts_again { Vec::new() } else { moves(&chain[changed..]) };
        let tail = search.extend(&chain[..changed], &script);
        if starts_again || (explained(&tail)..before).all(|_| search.rng.chance(TOLERANCE)) {
            chain.truncate(changed);
            chain.extend(tail);
        }
        if starts_again || explained(&chain) > most {
            stale = 0;
        }
        if explained(&chain) > most {
            (best, most) = (moves(&chain), explained(&chain));
        }
    }
    search.conclude(best)
}

fn moves(chain: &[Node]) -> Vec<(Mover, Action)> {
    chain.iter().map(|node| (node.by, node.action)).collect()
}

fn explained(chain: &[Node]) -> usize {
    chain.last().map_or(0, |node| node.progress.explained)
}

impl Search<'_> {
    /// One of the others' steps. The latest have the least hanging on them, and are the likeliest.
    fn pick_step(&mut self, chain: &[Node]) -> Option<usize> {
        let mut others = (0..chain.len()).rev().filter(|&step| chain[step].by != self.seat.into());
        let count = others.clone().count();
        let reach = count.min(2 << self.rng.below(count.checked_ilog2()? as usize + 1));
        others.nth(self.rng.below(reach))
    }

    /// Steps to follow `head`, for as long as any fits. They keep to `script` where they can, except
    /// in its first step.
    fn extend(&mut self, head: &[Node], script: &[(Mover, Action)]) -> Vec<Node> {
        let (mut tail, mut actions, mut silence) = (Vec::<Node>::new(), Vec::new(), 0);
        while silence < LONGEST_SILENCE {
            let last = tail.last().or(head.last());
            let world = last.map_or(&*self.start, |node| &*node.world);
            let progress = last.map_or_else(Progress::default, |node| node.progress);
            let Some(by) = self.mover(world, progress) else { break };
            world.actions(by, &mut actions);
            if by == self.seat.into() {
                actions.retain(|action| self.played.get(progress.played) == Some(action));
            }
            let scripted = script.get(tail.len()).filter(|_| !tail.is_empty());
            let mut preferred =
                scripted.and_then(|&step| actions.iter().position(|&action| (by, action) == step));
            let mut found = None;
            while found.is_none() && !actions.is_empty() {
                let index = preferred.take().unwrap_or_else(|| self.rng.below(actions.len()));
                self.tried += 1;
                found = self.take(world, progress, by, actions.swap_remove(index));
            }
            let Some(node) = found else { break };
            silence = if node.progress.explained > progress.explained { 0 } else { silence + 1 };
            tail.push(node);
        }
        tail
    }

    /// Who moves next, unless all is explained. The order of seats that act at once changes nothing.
    fn mover(&self, world: &dyn World, progress: Progress) -> Option<Mover> {
        let (turn, us) = (world.turn(), Mover::Seat(self.seat));
        let has_moved = turn.awaits(us) && progress.played < self.played.len();
        let others = self.game.info().all_seats().map(Mover::Seat).chain([Mover::Chance]);
        let mut others = others.filter(|&by| by != us && turn.awaits(by));
        let mover = has_moved.then_some(us).or_else(|| others.next());
        mover.filter(|_| progress.explained < self.percepts.len())
    }

    /// A step, if it tells the seat what the seat was told.
    fn take(
        &self,
        world: &dyn World,
        mut progress: Progress,
        by: Mover,
        action: Action,
    ) -> Option<Node> {
        let (mut world, mut fits) = (world.fork(), true);
        world.apply(by, action, &mut |to, percept| {
            if to == self.seat {
                fits &= self.percepts.get(progress.explained).is_some_and(|told| told == percept);
                progress.explained += 1;
            }
        });
        progress.played += usize::from(by == self.seat.into());
        fits.then_some(Node { by, action, world, progress })
    }

    /// Goes over the steps that were found, for any that another could have stood in for.
    fn conclude(&self, steps: Vec<(Mover, Action)>) -> Retraced {
        let (mut world, mut progress) = (self.start.fork(), Progress::default());
        let (mut actions, mut has_placeholders) = (Vec::new(), false);
        for &(by, taken) in &steps {
            world.actions(by, &mut actions);
            let fits = |action: Action| self.take(&*world, progress, by, action);
            has_placeholders = has_placeholders
                || by != self.seat.into()
                    && actions.iter().any(|&other| other != taken && fits(other).is_some());
            let Some(node) = fits(taken) else { break };
            (world, progress) = (node.world, node.progress);
        }
        Retraced { steps, explained: progress.explained, has_placeholders }
    }
}
