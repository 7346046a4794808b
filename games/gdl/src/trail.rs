//! In GDL-II, finding a game that fits what one role did and saw.

use std::collections::HashSet;

use bluffkit_core::game::History;
use bluffkit_core::{Action, Game, Mover, Rng, Seat};

use crate::machine::{Move, Position};
use crate::perft::{joint, joints};
use crate::reasoner::Stage;
use crate::{Gdl, Percept, moves};

/// The most joint moves that are tried in one position.
const WIDEST: u64 = 4096;

/// A search in depth, which goes on from where it was when more is seen.
pub(crate) struct Trail {
    role: usize,
    /// The role's move, if it is sure of it, and what it saw, in each step.
    seen: Vec<(Option<Action>, Vec<String>)>,
    forks: Vec<Fork>,
    /// The positions from which nothing fits, by their steps.
    dead: HashSet<(u32, Position)>,
}

struct Fork {
    stage: Stage,
    /// The moves that led here.
    joint: Vec<Move>,
    /// The numbers of the joint moves still to try, once the role's own is known.
    untried: Option<Vec<u64>>,
}

impl Trail {
    pub(crate) fn new(game: &Gdl, role: usize) -> Trail {
        let first = Fork { stage: Stage::clone(&game.first), joint: Vec::new(), untried: None };
        Trail { role, seen: Vec::new(), forks: vec![first], dead: HashSet::new() }
    }

    /// Adds a step. `sees` is in order.
    pub(crate) fn see(&mut self, did: &str, sees: Vec<String>) {
        self.seen.push((Some(moves::action(did)), sees));
    }

    pub(crate) fn steps(&self) -> usize {
        self.seen.len()
    }

    /// Begins the search again with its first `steps`, and with the role's own moves left open if it `doubts` them.
    pub(crate) fn rewind(&mut self, game: &Gdl, steps: usize, doubts: bool) {
        let known =
            self.seen.drain(..).take(steps).map(|(did, sees)| (did.filter(|_| !doubts), sees));
        *self = Trail { seen: known.collect(), ..Trail::new(game, self.role) };
    }

    /// The role's last move in the game that was found.
    pub(crate) fn last_move(&self) -> Option<Move> {
        self.forks.last()?.joint.get(self.role).copied()
    }

    /// Whether it has found that no game fits.
    pub(crate) fn is_lost(&self) -> bool {
        self.forks.is_empty()
    }

    /// The stage after a game that fits and is over or not, if one is found in so many tries.
    pub(crate) fn follow(
        &mut self,
        game: &Gdl,
        is_over: bool,
        tries: usize,
        rng: &mut Rng,
    ) -> Option<&Stage> {
        for _ in 0..=tries {
            let Fork { stage, untried, .. } = self.forks.last_mut()?;
            let Some((did, sees)) = self.seen.get(stage.steps as usize) else {
                if stage.end.is_some() == is_over {
                    return self.forks.last().map(|fork| &fork.stage);
                }
                self.retreat();
                continue;
            };
            let mut legal = stage.legal.clone();
            legal[self.role].retain(|&choice| {
                did.is_none_or(|did| game.reasoner.moves.get(choice).action == did)
            });
            let untried = untried.get_or_insert_with(|| {
                let count = joints(&legal);
                let number = |index| if count > WIDEST { rng.bits() % count } else { index };
                let mut numbers = Vec::from_iter((0..count.min(WIDEST)).map(number));
                rng.shuffle(&mut numbers);
                numbers
            });
            let Some(joint) = untried.pop().map(|number| joint(&legal, number)) else {
                self.retreat();
                continue;
            };
            let (next, sights) = game.reasoner.after(stage, &joint, &[self.role], game.most_steps);
            if sights[0] == *sees && !self.dead.contains(&(next.steps, next.position.clone())) {
                self.forks.push(Fork { stage: next, joint, untried: None });
            }
        }
        None
    }

    fn retreat(&mut self) {
        /// Forgetting them costs only time.
        const MOST_DEAD: usize = 200_000;
        if self.dead.len() >= MOST_DEAD {
            self.dead.clear();
        }
        self.dead.extend(self.forks.pop().map(|fork| (fork.stage.steps, fork.stage.position)));
    }
}

/// Another game in which the seat does and sees the same. Its legal moves are no part of that, so
/// the check for leaks finds a sheet that gives a role moves by what it cannot know.
pub(crate) fn twin(
    game: &Gdl,
    history: &[(Mover, Action)],
    seat: Seat,
    rng: &mut Rng,
) -> Option<History> {
    let (mut trail, mut state, mut pending) =
        (Trail::new(game, game.seats[seat.index()]), game.start(), None);
    for &(by, action) in history {
        game.apply(&mut state, by, action, &mut |to, percept| match percept {
            Percept::Chose(chosen) if to == seat => pending = Some((by, chosen)),
            Percept::Saw { did, sees, .. } if to == seat => {
                trail.see(&did, sees);
                pending = None;
            }
            _ => {}
        });
    }
    pending.is_none().then_some(())?;
    trail.follow(game, state.stage.end.is_some(), 2000, rng)?;
    let (mut twin, mut state) = (History::new(), game.start());
    for fork in &trail.forks[1..] {
        while state.stage.steps < fork.stage.steps {
            let by = game.turn(&state).mover()?;
            let action = game.reasoner.moves.get(fork.joint[game.role_of(by).unwrap_or(0)]).action;
            let action = game.role_of(by).map_or(crate::rules::PASS, |_| action);
            game.apply(&mut state, by, action, &mut |_, _| {});
            twin.push((by, action));
        }
    }
    Some(twin)
}
