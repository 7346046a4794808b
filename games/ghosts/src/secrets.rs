//! The hidden natures: naming them, guessing them, swapping them and sealing them.

use bluffkit_core::game::{Guess, History};
use bluffkit_core::profiling::Label;
use bluffkit_core::{Action, Game, Mover, Rng, Seat};

use crate::ghost::Ghost;
use crate::moves::{Move, Side};
use crate::{Ghosts, Nature, Setup, Square, State, View};

impl Ghosts {
    pub(crate) fn labels(&self, state: &State, owner: Seat, out: &mut Vec<Label>) {
        if let Some(setup) = state.setups[owner.index()] {
            out.extend(Ghost::all().map(|ghost| setup.nature(ghost).label()));
        }
    }

    pub(crate) fn sample(&self, view: &View, guess: &Guess, rng: &mut Rng) -> Option<State> {
        let enemy = view.enemy();
        let guessed = guess.of(enemy).and_then(Setup::labelled).filter(|&s| fits(view, enemy, s));
        Some(Self::state_behind(view, guessed.or_else(|| any_setup(view, enemy, rng))?))
    }

    fn state_behind(view: &View, enemys: Setup) -> State {
        let is_own_bad = |&ghost: &Ghost| view.nature(view.seat, ghost) == Some(Nature::Bad);
        let our_setup = Setup::with_bad(Ghost::all().filter(is_own_bad));

        let mut state = State { plies: view.plies, outcome: view.outcome, ..State::default() };
        for (owner, setup) in [(view.seat, our_setup), (view.enemy(), Some(enemys))] {
            let Some(setup) = setup else { continue };
            state.setups[owner.index()] = Some(setup);
            *state.side_mut(owner) = Ghost::all().fold(Side::default(), |side, ghost| {
                let bit = view.square(owner, ghost).map_or(0, Square::bit);
                let good = if setup.nature(ghost) == Nature::Good { bit } else { 0 };
                Side { all: side.all | bit, good: side.good | good }
            });
        }
        state
    }

    pub(crate) fn arrange(&self, _: Seat, labels: &[Label]) -> Option<Vec<Action>> {
        let setup = Setup::labelled(labels)?;
        let is_exact = Ghost::all().map(|g| setup.nature(g).label()).eq(labels.iter().copied());
        is_exact.then(|| vec![Move::Setup(setup).into()])
    }

    pub(crate) fn shown(&self, view: &View, action: Action, out: &mut Vec<(Seat, u16)>) {
        let (owner, square) = match Move::of(action) {
            Some(Move::Step { to, .. }) => (view.next_seat().next(2), to),
            Some(Move::Escape { from }) => (view.next_seat(), from),
            _ => return,
        };
        out.extend(view.ghost_on(square, owner).map(|ghost| (owner, ghost.0.into())));
    }

    /// Any setup that fits will do, since an escape, the one move that depends on a nature, opens it.
    pub(crate) fn disguise(&self, view: &View, opened: &[Option<Label>]) -> Option<State> {
        let agrees = |setup: &Setup| {
            let mut pairs = Ghost::all().zip(opened);
            pairs.all(|(ghost, label)| {
                label.is_none_or(|label| label == setup.nature(ghost).label())
            })
        };
        Setup::ALL.into_iter().find(agrees).map(|setup| Self::state_behind(view, setup))
    }

    /// The same moves, after another setup by the opponent that agrees with all that was shown.
    pub(crate) fn twin(
        &self,
        history: &[(Mover, Action)],
        seat: Seat,
        rng: &mut Rng,
    ) -> Option<History> {
        let (mut state, mut view) = (self.start(), self.view(seat));
        for &(by, action) in history {
            self.apply(&mut state, by, action, &mut |to, percept| {
                if to == seat {
                    self.observe(&mut view, &percept);
                }
            });
        }
        let enemy = view.enemy();
        let real = state.setups[enemy.index()]?;
        let others = Setup::ALL.into_iter().filter(|&s| s != real && fits(&view, enemy, s));
        let other = rng.pick(&others.collect::<Vec<_>>())?;
        let mut twin = history.to_vec();
        twin.iter_mut().find(|(by, _)| *by == enemy.into())?.1 = Move::Setup(other).into();
        Some(twin)
    }
}

fn fits(view: &View, owner: Seat, setup: Setup) -> bool {
    Ghost::all()
        .all(|ghost| view.nature(owner, ghost).is_none_or(|seen| seen == setup.nature(ghost)))
}

/// Draws uniformly from the setups that fit, by selection sampling.
fn any_setup(view: &View, owner: Seat, rng: &mut Rng) -> Option<Setup> {
    let seen = |nature| Ghost::all().filter(|&ghost| view.nature(owner, ghost) == nature).count();
    let (mut unseen, mut bad) = (seen(None), 4usize.checked_sub(seen(Some(Nature::Bad)))?);
    Setup::with_bad(Ghost::all().filter(|&ghost| match view.nature(owner, ghost) {
        Some(nature) => nature == Nature::Bad,
        None => {
            let is_bad = rng.below(unseen) < bad;
            (unseen, bad) = (unseen - 1, bad - usize::from(is_bad));
            is_bad
        }
    }))
}
