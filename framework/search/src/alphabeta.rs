//! Minimax with alpha-beta cut-offs and iterative deepening, which can stop after any node.
//!
//! A position with one action costs no depth, so forced lines are followed to their end. A position's
//! actions are tried in this order: the best of the last iteration, the last to cut off at that ply,
//! and then by how much each has cut off anywhere.

use bluffkit_core::playing::{Candidate, Progress};
use bluffkit_core::{Action, Rng};

use crate::lookahead::Search;
use crate::ordering::{Ordering, extend};
use crate::position::{Position, Standing};

/// The score of an estimated payoff of 1. That of 0 is its negative, and sure results lie beyond.
const SURE: i32 = 1 << 22;
/// The greatest depth that a search can be asked for.
pub const DEEPEST: u32 = 64;
/// The longest line, with its forced plies.
const LONGEST: usize = 200;
/// Up to this depth every first action gets an exact value, for hints and weakened play.
const EXACT_DEPTH: u32 = 4;
/// Other searches count support in playouts, each of which visits about this many positions.
const PLAYOUT: f64 = 64.0;

/// A search of one position. A node is one position visited.
pub struct AlphaBeta<P> {
    root: P,
    /// The best comes first.
    choices: Vec<Choice>,
    /// The iteration under way, the last that is allowed, and the choice that it has come to.
    depth: u32,
    deepest: u32,
    next: usize,
    /// Whether this iteration has cut a line short.
    is_cut: bool,
    is_done: bool,
    line: Vec<Frame<P>>,
    /// The actions of every frame, end to end.
    actions: Vec<Action>,
    listed: Vec<Action>,
    ordering: Ordering,
}

struct Choice {
    action: Action,
    score: Option<i32>,
    nodes: u64,
}

/// A position whose actions are being tried. Scores are always the searcher's.
struct Frame<P> {
    position: P,
    is_own: bool,
    /// A hash of the actions that lead here.
    path: u64,
    depth: u32,
    window: [i32; 2],
    best: Option<(i32, Action)>,
    /// Where its actions begin, and the one being tried.
    first: usize,
    next: usize,
}

impl<P: Position> AlphaBeta<P> {
    /// A search of a position in which the searcher is to act, to at most `deepest` plies. `rng`
    /// decides between equal actions.
    pub fn new(root: P, deepest: u32, rng: &mut Rng) -> AlphaBeta<P> {
        let mut listed = Vec::new();
        root.standing(&mut listed);
        rng.shuffle(&mut listed);
        let choices = listed.iter().map(|&action| Choice { action, score: None, nodes: 0 });
        AlphaBeta {
            root,
            choices: choices.collect(),
            depth: 1,
            deepest: deepest.min(DEEPEST),
            next: 0,
            is_cut: false,
            is_done: listed.len() < 2,
            line: Vec::new(),
            actions: Vec::new(),
            listed,
            ordering: Ordering::new(LONGEST),
        }
    }
}

impl<P: Position> Search for AlphaBeta<P> {
    fn think(&mut self, nodes: u64) -> Progress {
        for _ in 0..nodes {
            if self.is_done {
                break;
            }
            self.choices[self.next].nodes += 1;
            let mut score = self.descend();
            while let Some(known) = score {
                score = self.back_up(known);
            }
        }
        if self.is_done { Progress::Done } else { Progress::More }
    }

    fn best(&self) -> Option<Action> {
        self.choices.first().map(|choice| choice.action)
    }

    /// The actions that have a value. Each one's support is the work spent on it, but the best has
    /// that of all. A worse action's value is the least of its bounds since it was last exact.
    fn candidates(&self) -> Vec<Candidate> {
        let all = self.choices.iter().map(|choice| choice.nodes).sum();
        let candidate = |(place, choice): (usize, &Choice)| {
            Some(Candidate {
                action: choice.action,
                support: if place == 0 { all } else { choice.nodes } as f64 / PLAYOUT,
                value: 0.5 + 0.5 * f64::from(choice.score?.clamp(-SURE, SURE)) / f64::from(SURE),
            })
        };
        self.choices.iter().enumerate().filter_map(candidate).collect()
    }
}

impl<P: Position> AlphaBeta<P> {
    /// Takes the next action. Returns the new position's score, or else puts it on the line.
    fn descend(&mut self) -> Option<i32> {
        let (from, action, path, depth, window) = match self.line.last() {
            Some(top) => (&top.position, self.actions[top.next], top.path, top.depth, top.window),
            None => {
                let window = [self.score_to_beat().unwrap_or(i32::MIN), i32::MAX];
                (&self.root, self.choices[self.next].action, 0, self.depth, window)
            }
        };
        let (position, ply) = (from.after(action), self.line.len());
        let is_own = match position.standing(&mut self.listed) {
            Standing::Over(payoff) => return Some(final_score(payoff, ply)),
            Standing::Choice { is_own } => Some(is_own),
            Standing::Chance | Standing::Opaque => None,
        };
        let depth = depth - u32::from(self.listed.len() != 1);
        let Some(is_own) = is_own.filter(|_| depth > 0 && ply < LONGEST) else {
            self.is_cut = true;
            return Some(score(position.estimate()));
        };
        let (first, path) = (self.actions.len(), extend(path, action));
        self.ordering.sort(&mut self.listed, is_own, path, ply);
        self.actions.extend_from_slice(&self.listed);
        let frame = Frame { position, is_own, path, depth, window, best: None, first, next: first };
        self.line.push(frame);
        None
    }

    /// Gives the action being tried its score. If that settles its position, returns the position's.
    fn back_up(&mut self, score: i32) -> Option<i32> {
        let ply = self.line.len().saturating_sub(1);
        let Some(top) = self.line.last_mut() else {
            self.settle_choice(score);
            return None;
        };
        let (best, action) = match top.best {
            Some((best, action)) if best == score || (best > score) == top.is_own => (best, action),
            _ => (score, self.actions[top.next]),
        };
        let [low, high] = top.window;
        top.window = if top.is_own { [low.max(best), high] } else { [low, high.min(best)] };
        (top.best, top.next) = (Some((best, action)), top.next + 1);
        if top.window[0] >= top.window[1] {
            self.ordering.note_cut_off(action, top.is_own, top.depth, ply);
        } else if top.next < self.actions.len() {
            return None;
        }
        if top.depth > 1 {
            self.ordering.note_best(top.path, action);
        }
        self.actions.truncate(top.first);
        self.line.pop();
        Some(best)
    }

    fn score_to_beat(&self) -> Option<i32> {
        self.choices[0].score.filter(|_| self.next > 0 && self.depth > EXACT_DEPTH)
    }

    fn settle_choice(&mut self, score: i32) {
        let is_bound = self.score_to_beat().is_some_and(|best| score <= best);
        let known = &mut self.choices[self.next].score;
        *known = Some(known.filter(|_| is_bound).map_or(score, |known| known.min(score)));
        if Some(score) > self.choices[0].score {
            self.choices[..=self.next].rotate_right(1);
        }
        self.next += 1;
        if self.next == self.choices.len() {
            self.choices[1..].sort_by_key(|choice| std::cmp::Reverse(choice.score));
            // A win at the end of a forced line may lie beyond the depth, and hide a quicker one.
            let is_decided = self.choices[0].score.is_some_and(|best| {
                best.abs() > SURE && SURE + LONGEST as i32 - best.abs() < self.depth as i32
            });
            self.is_done = is_decided || !self.is_cut || self.depth >= self.deepest;
            (self.depth, self.next, self.is_cut) = (self.depth + 1, 0, false);
        }
    }
}

fn score(payoff: f32) -> i32 {
    ((2.0 * payoff.clamp(0.0, 1.0) - 1.0) * SURE as f32) as i32
}

/// An outright win is better the sooner it comes, and a loss the later.
fn final_score(payoff: f32, ply: usize) -> i32 {
    let score = score(payoff);
    score + score / SURE * (LONGEST + 1 - ply) as i32
}
