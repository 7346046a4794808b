//! From the chances of a game's endings to a payoff, with the cube and the score.
//!
//! The cube is valued as Rick Janowski proposed: partly as dead, and partly as if the chances changed
//! so smoothly that it were always turned just when the other side could no longer take.

use bluffkit_core::Seat;

use super::{GAMMONS, WinChances};
use crate::State;
use crate::board::Board;
use crate::state::{Phase, other};
use crate::terms::Terms;

/// The weight of the live cube. It is less when few rolls are left.
const LIFE: f32 = 0.68;

/// What a seat can expect from a game that is not over.
pub(crate) fn worth(
    terms: Terms,
    state: &State,
    seat: Seat,
    evaluate: impl FnOnce(&Board) -> WinChances,
) -> f32 {
    let stakes = Stakes { terms, state: *state };
    let movers = match state.phase {
        Phase::Opening | Phase::Over => stakes.after(0),
        phase => {
            let win_chances = evaluate(&state.board);
            let doubled = || stakes.offered(&win_chances);
            match phase {
                Phase::Offered => doubled(),
                Phase::Deciding => doubled().max(stakes.on_roll(&win_chances)),
                _ => stakes.on_roll(&win_chances),
            }
        }
    };
    (if seat == state.mover { movers } else { 1.0 - movers }).clamp(0.0, 1.0)
}

/// Payoffs here are the mover's.
struct Stakes {
    terms: Terms,
    state: State,
}

/// A chance of winning the game, and its payoff.
type Corner = (f32, f32);

fn along((x0, y0): Corner, (x1, y1): Corner, x: f32) -> f32 {
    y0 + (y1 - y0) * ((x - x0) / (x1 - x0).max(1e-6)).clamp(0.0, 1.0)
}

impl Stakes {
    /// When this game has ended with so many points for the mover, or against it.
    fn after(&self, points: i16) -> f32 {
        let (State { score, mover, .. }, terms) = (self.state, self.terms);
        let Some(length) = terms.length else { return terms.payoff(points.into()) };
        let away = |seat: Seat, won: i16| length as i16 - score[seat.index()] as i16 - won.max(0);
        let may_double = terms.highest_cube > 1
            && (terms.no_crawford || terms.is_at_match_point(score))
            && !(points == 0 && self.state.is_crawford);
        match_odds(
            [away(mover, points), away(other(mover), -points)],
            terms.highest_cube > 1,
            may_double,
        )
    }

    /// When a double is on offer, and is taken or dropped as is best for the side that answers.
    fn offered(&self, win_chances: &WinChances) -> f32 {
        let taken = Stakes { state: self.state.taken(), ..*self }.on_roll(win_chances);
        let stake = i16::from(self.state.stake());
        match self.state.doubled() == self.state.mover {
            true => taken.max(self.after(-stake)),
            false => taken.min(self.after(stake)),
        }
    }

    /// The corners of a sure loss and a sure win.
    fn ends(&self, win_chances: &WinChances) -> [Corner; 2] {
        [(0.0, 1, -1), (1.0, 0, 1)].map(|(chance, side, sign): (f32, usize, i16)| {
            let points = |kind| i16::from(self.state.multiple(self.terms, kind) * self.state.cube);
            let sum =
                (1..).zip(win_chances.0[side]).map(|(kind, p)| p * self.after(sign * points(kind)));
            let (sum, wins) = (sum.sum::<f32>(), win_chances.wins(side));
            (chance, if wins > 0.0 { sum / wins } else { self.after(sign) })
        })
    }

    /// Where a seat's live cube bends the line: the chance at which the other would as soon drop.
    fn bend(&self, win_chances: &WinChances, seat: Seat) -> Corner {
        let (is_mover, cube) = (seat == self.state.mover, self.state.cube);
        if !self.state.may_double(self.terms, seat) {
            return self.ends(win_chances)[usize::from(is_mover)];
        }
        let state = State { cube: 2 * cube, owner: Some(other(seat)), ..self.state };
        let taken = Stakes { state, ..*self };
        let (near, far) =
            (taken.bend(win_chances, other(seat)), taken.ends(win_chances)[usize::from(is_mover)]);
        let (low, high) = if is_mover { (near, far) } else { (far, near) };
        let dropped = self.after(if is_mover { cube.into() } else { -i16::from(cube) });
        (along((low.1, low.0), (high.1, high.0), dropped), dropped)
    }

    fn on_roll(&self, win_chances: &WinChances) -> f32 {
        let ([loss, win], chance) = (self.ends(win_chances), win_chances.wins(0));
        let dead = along(loss, win, chance);
        if self.terms.highest_cube == 1 {
            return dead;
        }
        let [low, high] =
            [other(self.state.mover), self.state.mover].map(|s| self.bend(win_chances, s));
        let live = match chance {
            _ if chance < low.0 => along(loss, low, chance),
            _ if chance > high.0 => along(high, win, chance),
            _ => along(low, high, chance),
        };
        // If losing this game loses it the match anyway, the other side doubles at its first chance.
        let State { mover, .. } = self.state;
        if self.state.may_double(self.terms, other(mover)) && self.state.suffices(self.terms, mover)
        {
            return live;
        }
        let pips = self.state.board.ours.pips().min(self.state.board.enemy.pips());
        dead + (live - dead) * LIFE * (f32::from(pips.saturating_sub(6)) / 30.0).min(1.0)
    }
}

/// The chance of winning a match, with so many points to go for each side. `may_double` says that the
/// Crawford game is past.
fn match_odds(away: [i16; 2], has_cube: bool, may_double: bool) -> f32 {
    match away {
        [..=0, _] => 1.0,
        [_, ..=0] => 0.0,
        [ours, enemy] if ours > enemy => 1.0 - match_odds([enemy, ours], has_cube, may_double),
        // The trailer must win every game, and doubles each one that it may.
        [1, enemy] => {
            // Its chances with one point fewer to go, two fewer, and so on.
            let nearer = (1..=enemy).fold([1.0f32; 4], |nearer, away| {
                let stake = 1 + usize::from(has_cube && (may_double || away < enemy));
                let current =
                    0.5 * ((1.0 - GAMMONS) * nearer[stake - 1] + GAMMONS * nearer[2 * stake - 1]);
                [current, nearer[0], nearer[1], nearer[2]]
            });
            1.0 - nearer[0]
        }
        // A random walk, whose steps are longer with a cube.
        [ours, enemy] => {
            let steepness = if has_cube { 1.0 } else { 1.25 };
            super::logistic(steepness * f32::from(enemy - ours) / f32::from(ours + enemy).sqrt())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MONEY: Terms = Terms { highest_cube: 64, ..Terms::PLAIN };

    /// Whether the mover doubles and the other takes, with no gammons, in a long game.
    fn verdict(terms: Terms, score: [u16; 2], chance: f32) -> (bool, bool) {
        let at = |state: State| {
            worth(terms, &state, Seat(0), |_| {
                WinChances([[chance, 0.0, 0.0], [1.0 - chance, 0.0, 0.0]])
            })
        };
        let state = |phase| State { phase, score, ..State::START };
        let (rolled, offered) = (at(state(Phase::Rolling)), at(state(Phase::Offered)));
        (offered > rolled, offered == at(state(Phase::Offered).taken()))
    }

    #[test]
    fn for_money_it_doubles_near_seventy_percent_and_drops_near_seventy_eight() {
        let verdicts = [0.65, 0.72, 0.77, 0.8].map(|chance| verdict(MONEY, [0; 2], chance));
        assert_eq!(verdicts, [(false, true), (true, true), (true, true), (true, false)]);
    }

    #[test]
    fn the_score_moves_those_points() {
        let terms = Terms { length: Some(5), ..MONEY };
        assert!(
            verdict(terms, [1, 4], 0.45).0,
            "after the Crawford game the trailer doubles at once"
        );
        assert!(!verdict(terms, [3, 0], 0.72).0, "the leader is slow to");
        assert!((match_odds([1, 2], true, false) - 0.69).abs() < 0.01);
        assert!((match_odds([2, 5], true, false) - 0.75).abs() < 0.02);
    }
}
