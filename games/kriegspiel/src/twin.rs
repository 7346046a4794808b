//! Histories that one side cannot tell apart, for the leak check.

use bluffkit_core::game::{History, replay};
use bluffkit_core::{Action, Game, Mover, Rng, Seat};

use crate::chess::Moves;
use crate::prompt::tried;
use crate::{Kriegspiel, State};

/// How many other moves are tried in place of the enemy's.
const ATTEMPTS: usize = 12;

impl Kriegspiel {
    /// Gives the enemy other refused tries, and where those are private, another number of them.
    /// Then it looks for another move among the enemy's last few that would have sounded the same.
    pub(crate) fn twin(
        &self,
        history: &[(Mover, Action)],
        seat: Seat,
        rng: &mut Rng,
    ) -> Option<History> {
        let (mut state, mut twin, mut moves) = (self.start(), History::new(), Vec::new());
        let mut take = |state: &mut State, step: (Mover, Action)| {
            self.apply(state, step.0, step.1, &mut |_, _| {});
            twin.push(step);
            twin.len() - 1
        };
        for &(by, action) in history {
            let is_enemy = by.seat().is_some_and(|mover| mover != seat);
            let Some(play) = tried(action).filter(|_| is_enemy) else {
                take(&mut state, (by, action));
                continue;
            };
            let stands = state.board.allows(play);
            let refusals = match self.umpire.refuses_aloud() {
                true => usize::from(!stands),
                false => rng.below(3) * usize::from(stands),
            };
            for _ in 0..refusals {
                if let Some(other) = rng.pick(&self.tries_that(&state, false)) {
                    take(&mut state, (by, other.into()));
                }
            }
            if stands {
                let others = self.tries_that(&state, true);
                moves.push((take(&mut state, (by, action)), others));
            }
        }
        let told = replay(self, history, seat)?.1;
        let sounds_alike = |twin: &History| replay(self, twin, seat).is_some_and(|r| r.1 == told);
        let latest = &moves[moves.len().saturating_sub(3)..];
        let varied = (0..ATTEMPTS).find_map(|_| {
            let ((index, others), mut varied) =
                (latest.get(rng.below(latest.len()))?, twin.clone());
            varied[*index].1 = rng.pick(others)?.into();
            (varied != twin && sounds_alike(&varied)).then_some(varied)
        });
        Some(varied.unwrap_or(twin))
    }

    fn tries_that(&self, state: &State, stand: bool) -> Moves {
        let mut tries = Moves::new();
        state.prompt.tries(self, &state.board, &mut tries);
        tries.retain(|&mut play| state.board.allows(play) == stand);
        tries
    }
}
