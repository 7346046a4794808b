//! Expectimax with iterative deepening: the searcher takes its best action, any other seat the worst
//! for it, and chance is averaged.
//!
//! A ply is one seat's action. A line is judged straight after its last ply, before any chance.

use bluffkit_core::playing::{Candidate, Progress};
use bluffkit_core::{Action, Rng};

use crate::lookahead::Search;
use crate::position::{Position, Standing};

/// The longest line, with its steps of chance.
const LONGEST: usize = 200;
/// The support of the best action. Another has e times less for each tenth of the values' standard
/// deviation by which it is worse, so a weakened agent errs alike whatever the scale of the payoffs.
const SUPPORT: f64 = 100.0;

/// How far and how widely an [`Expectimax`] looks.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Reach {
    /// The most plies.
    pub depth: u32,
    /// How many of the first actions get a second ply. Each further ply halves it, down to 2.
    pub width: usize,
    /// How far behind the best those may be. Each further ply quarters it.
    pub margin: f32,
    /// How many of a later position's actions are searched on, by their estimates.
    pub replies: usize,
}

impl Reach {
    /// Every line of so many plies.
    pub fn full(depth: u32) -> Reach {
        Reach { depth, width: usize::MAX, margin: f32::INFINITY, replies: usize::MAX }
    }
}

/// A search of one position. A node is one position visited.
pub struct Expectimax<P> {
    root: P,
    reach: Reach,
    /// The first actions with their values at the last whole depth, the best first.
    choices: Vec<(Action, f32)>,
    /// The iteration under way, how many choices are in it, and the values that it has found.
    depth: u32,
    kept: usize,
    found: Vec<f32>,
    line: Vec<Frame<P>>,
    /// The actions that the frames have left to try, the next one last.
    waiting: Vec<Action>,
    listed: Vec<Action>,
    /// The nodes that it has been given, less those that it has visited.
    credit: i64,
}

/// A position whose actions are being tried.
struct Frame<P> {
    position: P,
    /// Whether the searcher acts, unless chance does.
    is_own: Option<bool>,
    /// The plies that are left after this step.
    depth: u32,
    /// Where its actions begin in `waiting`.
    first: usize,
    /// The best value so far, or the weighted sum.
    value: f64,
    /// The weight of the action being tried, and of all so far.
    weights: [f64; 2],
}

impl<P: Position> Expectimax<P> {
    /// A search of a position in which the searcher is to act, with its first ply done. `rng` decides
    /// between equal actions.
    pub fn new(root: P, reach: Reach, rng: &mut Rng) -> Expectimax<P> {
        let mut listed = Vec::new();
        root.standing(&mut listed);
        rng.shuffle(&mut listed);
        let choices = ranked(&root, &listed, true);
        let (found, line, waiting) = Default::default();
        let (kept, credit) = (choices.len(), -(choices.len() as i64));
        let mut search = Expectimax {
            root,
            reach,
            choices,
            depth: 1,
            kept,
            found,
            line,
            waiting,
            listed,
            credit,
        };
        search.deepen();
        search
    }

    fn is_done(&self) -> bool {
        self.kept < 2 || self.depth > self.reach.depth
    }

    fn deepen(&mut self) {
        let Reach { width, margin, .. } = self.reach;
        let least = self.choices.first().map_or(0.0, |best| best.1) - margin;
        let near = self.choices[..self.kept].iter().take_while(|choice| choice.1 >= least);
        (self.kept, self.depth) = (near.take(width).count(), self.depth + 1);
        (self.reach.width, self.reach.margin) = ((width / 2).max(2), margin / 4.0);
    }

    /// Takes the next action. Returns the new position's value, or else puts it on the line.
    fn descend(&mut self) -> Option<f32> {
        let (position, depth) = match self.line.last_mut() {
            None => (self.root.after(self.choices[self.found.len()].0), self.depth - 1),
            Some(top) => {
                let action = self.waiting.pop()?;
                if top.is_own.is_none() {
                    let weight = f64::from(top.position.weight(action));
                    top.weights = [weight, top.weights[1] + weight];
                }
                (top.position.after(action), top.depth)
            }
        };
        self.credit -= 1;
        let (is_own, depth) = match position.standing(&mut self.listed) {
            Standing::Over(payoff) => return Some(payoff),
            _ if self.line.len() == LONGEST => return Some(position.estimate()),
            Standing::Opaque => return Some(position.estimate()),
            Standing::Chance => (None, depth),
            Standing::Choice { is_own } => (Some(is_own), depth - 1),
        };
        let first = self.waiting.len();
        match is_own.filter(|_| depth == 0 || self.listed.len() > self.reach.replies) {
            Some(is_own) => {
                self.credit -= self.listed.len() as i64;
                let ranked = ranked(&position, &self.listed, is_own);
                if depth == 0 {
                    return Some(ranked.first().map_or(0.5, |best| best.1));
                }
                self.waiting.extend(ranked.iter().take(self.reach.replies).map(|reply| reply.0));
            }
            None => self.waiting.extend_from_slice(&self.listed),
        }
        let value = f64::from(is_own == Some(false));
        self.line.push(Frame { position, is_own, depth, first, value, weights: [0.0; 2] });
        None
    }

    /// Gives the action being tried its value. If it was its position's last, returns the position's.
    fn back_up(&mut self, value: f32) -> Option<f32> {
        let Some(top) = self.line.last_mut() else {
            self.settle_choice(value);
            return None;
        };
        top.value = match top.is_own {
            Some(true) => top.value.max(value.into()),
            Some(false) => top.value.min(value.into()),
            None => top.value + top.weights[0] * f64::from(value),
        };
        let first = top.first;
        let done = self.line.pop_if(|_| self.waiting.len() == first)?;
        Some((done.value / done.weights[1].max(1.0)) as f32)
    }

    fn settle_choice(&mut self, value: f32) {
        self.found.push(value);
        if self.found.len() < self.kept {
            return;
        }
        let (before, (kept, dropped)) = (self.choices[0].1, self.choices.split_at_mut(self.kept));
        kept.iter_mut().zip(self.found.drain(..)).for_each(|(choice, value)| choice.1 = value);
        kept.sort_by(|a, b| b.1.total_cmp(&a.1));
        // Values of different depths cannot be compared, so the others keep their distance from the best.
        dropped.iter_mut().for_each(|choice| choice.1 = (choice.1 - before + kept[0].1).max(0.0));
        self.deepen();
    }
}

/// Actions with the estimates straight after them, the best for the mover first.
fn ranked<P: Position>(position: &P, actions: &[Action], is_own: bool) -> Vec<(Action, f32)> {
    let mut scratch = Vec::new();
    let mut all = Vec::from_iter(actions.iter().map(|&action| {
        let next = position.after(action);
        match next.standing(&mut scratch) {
            Standing::Over(payoff) => (action, payoff),
            _ => (action, next.estimate()),
        }
    }));
    all.sort_by(|a, b| if is_own { b.1.total_cmp(&a.1) } else { a.1.total_cmp(&b.1) });
    all
}

impl<P: Position> Search for Expectimax<P> {
    fn think(&mut self, nodes: u64) -> Progress {
        self.credit = self.credit.saturating_add_unsigned(nodes);
        while self.credit > 0 && !self.is_done() {
            let mut value = self.descend();
            while let Some(known) = value {
                value = self.back_up(known);
            }
        }
        if self.is_done() { Progress::Done } else { Progress::More }
    }

    fn best(&self) -> Option<Action> {
        self.choices.first().map(|choice| choice.0)
    }

    fn candidates(&self) -> Vec<Candidate> {
        let (values, count) =
            (self.choices.iter().map(|choice| f64::from(choice.1)), self.choices.len() as f64);
        let (best, mean) = (values.clone().next(), values.clone().sum::<f64>() / count);
        let variance = values.map(|value| (value - mean) * (value - mean)).sum::<f64>() / count;
        let candidate = |&(action, value): &(Action, f32)| {
            let behind = (best.unwrap_or(0.0) - f64::from(value)) / variance.sqrt().max(1e-12);
            Candidate { action, support: SUPPORT * libm::exp(-10.0 * behind), value: value.into() }
        };
        self.choices.iter().map(candidate).collect()
    }
}
