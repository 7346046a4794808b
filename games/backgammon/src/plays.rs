//! Listing a roll's plays, each position once.

use arrayvec::ArrayVec;
use bluffkit_core::Rng;

use crate::board::{Board, points};
use crate::dice::Dice;
use crate::play::{Play, Step};
use crate::point::OFF;

impl Board {
    /// Calls `each` with every legal play, or else with the pass. The rearmost checkers move first.
    pub(crate) fn for_each_play(&self, dice: Dice, each: &mut impl FnMut(Play)) {
        let Dice(high, low) = dice.sorted();
        if high == low {
            // Steps by one number never hinder each other, so any order makes as many.
            let mut board = *self;
            let step = |_| points(board.sources(high)).next().map(|from| board.step(from, high));
            let steps = (0..4).map_while(step).count();
            return self.repeat(high, steps, !0, Play::PASS, each);
        }
        if !self.pairs(high, low, each) {
            let die = if self.sources(high) != 0 { high } else { low };
            self.repeat(die, usize::from(self.sources(die) != 0), !0, Play::PASS, each);
        }
    }

    /// Steps are taken from the rear forwards, so that each set of them comes once.
    fn repeat(&self, die: u8, steps: usize, allowed: u32, play: Play, each: &mut impl FnMut(Play)) {
        if steps == 0 {
            return each(play);
        }
        for from in points(self.sources(die) & allowed) {
            match steps {
                1 => each(play.then(self.peek(from, die))),
                _ => {
                    let mut board = *self;
                    let play = play.then(board.step(from, die));
                    board.repeat(die, steps - 1, (2 << from) - 1, play, each);
                }
            }
        }
    }

    /// The plays of both dice, and whether there are any.
    fn pairs(&self, high: u8, low: u8, each: &mut impl FnMut(Play)) -> bool {
        let (mut effects, mut has_any) = (ArrayVec::<_, 96>::new(), false);
        // If the high die could have come first, the other order adds nothing.
        for (die, other, wanted) in [(high, low, !0), (low, high, !self.sources(high))] {
            for from in points(self.sources(die)) {
                let mut board = *self;
                let first = board.step(from, die);
                for from in points(board.sources(other) & wanted) {
                    let second = board.peek(from, other);
                    if let Some(effect) = shared_effect(first, second) {
                        if effects.contains(&effect) {
                            continue;
                        }
                        effects.push(effect);
                    }
                    has_any = true;
                    each(Play::PASS.then(first).then(second));
                }
            }
        }
        has_any
    }

    /// One of the plays, each as likely as any other.
    pub(crate) fn random_play(&self, dice: Dice, rng: &mut Rng) -> Play {
        // Four steps from fifteen places make at most this many.
        let mut plays = ArrayVec::<_, 3060>::new();
        self.for_each_play(dice, &mut |play| plays.push(play));
        plays[rng.below(plays.len())]
    }
}

/// The points left, reached and hit by two steps, if other steps might do the same. That needs one to
/// begin where the other ends, or to bear off.
fn shared_effect(a: Step, b: Step) -> Option<([u8; 4], u32)> {
    let ends = if a.to == b.from {
        [a.from, OFF, b.to, OFF]
    } else if b.to == a.from {
        [b.from, OFF, a.to, OFF]
    } else if a.to == OFF || b.to == OFF {
        [a.from.max(b.from), a.from.min(b.from), a.to.max(b.to), OFF]
    } else {
        return None;
    };
    Some((ends, u32::from(a.hits) << a.to | u32::from(b.hits) << b.to))
}
