//! How good a position is. Each evaluation gives [`WinChances`], and [`stakes`] turns those into a
//! payoff.

mod bearoff;
mod expert;
mod greedy;
pub(crate) mod race;
pub(crate) mod shots;
pub(crate) mod stakes;

use bluffkit_core::game::Metric;

use crate::Backgammon;
use crate::board::Board;
use crate::point::OFF;

pub(crate) const EVALUATIONS: &[Metric<Backgammon>] = &[
    Metric {
        name: "expert",
        read: |game, state, seat| stakes::worth(game.terms, state, seat, expert::win_chances),
    },
    Metric {
        name: "greedy",
        read: |game, state, seat| stakes::worth(game.terms, state, seat, greedy::win_chances),
    },
];

/// For the side on roll and then the other, the chances that it wins 1, 2 and 3 points if the game
/// is played out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct WinChances(pub(crate) [[f32; 3]; 2]);

/// About this share of wins are gammons.
const GAMMONS: f32 = 0.25;

/// The log-odds beyond which a race is as good as over.
const DECIDED: f32 = 7.0;
const TRACE: f32 = 1e-3;

impl WinChances {
    /// From the log-odds of a win, and the share of each side's wins that are gammons.
    fn of_odds(odds: f32, gammons: [f32; 2]) -> WinChances {
        // The second term keeps plays apart when the game is as good as decided.
        let win = 0.98 * logistic(odds) + 0.02 * logistic(odds / 20.0);
        WinChances(
            [(win, gammons[0]), (1.0 - win, gammons[1])].map(|(p, g)| [p - p * g, p * g, 0.0]),
        )
    }

    /// The same, with the usual share of gammons while they are possible.
    fn usual(board: &Board, odds: f32) -> WinChances {
        let gammons =
            [board.enemy, board.ours].map(|loser| GAMMONS * f32::from(loser.count(OFF) == 0));
        WinChances::of_odds(odds, gammons)
    }

    /// The same, but where a race is nearly or as good as over, with the winner's chance counted and not
    /// guessed. Each side keeps a trace that shrinks with its pips, so that plays stay sensible to the end.
    pub(crate) fn settled(self, board: &Board) -> WinChances {
        let odds = if board.is_race() { race::odds(board) } else { 0.0 };
        let decided = (odds.abs() > DECIDED).then_some(f32::from(odds > 0.0));
        let Some(win) = bearoff::chance(board).or(decided) else { return self };
        let [ours, enemy] = [&board.ours, &board.enemy].map(race::length);
        let win = (1.0 - TRACE) * win + TRACE * enemy / (ours + enemy);
        WinChances([(0, win), (1, 1.0 - win)].map(|(side, chance): (usize, f32)| {
            self.0[side].map(|share| chance * share / self.wins(side))
        }))
    }

    pub(crate) fn wins(&self, side: usize) -> f32 {
        self.0[side].iter().sum()
    }
}

fn logistic(odds: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-odds))
}
