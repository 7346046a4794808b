//! A roll of two dice.

use std::fmt;

use arrayvec::ArrayVec;

/// The two numbers. Their order matters only in the opening roll, where White's is the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dice(pub(crate) u8, pub(crate) u8);

impl Dice {
    /// The 21 rolls.
    pub(crate) fn all() -> impl Iterator<Item = Dice> {
        (1..7).flat_map(|high| (1..high + 1).map(move |low| Dice(high, low)))
    }

    /// The 30 that decide who begins. Equal dice are rolled again, so they are left out.
    pub(crate) fn openings() -> impl Iterator<Item = Dice> {
        let unequal = Dice::all().filter(|dice| !dice.is_double());
        unequal.flat_map(|dice| [dice, Dice(dice.1, dice.0)])
    }

    pub(crate) fn is_double(self) -> bool {
        self.0 == self.1
    }

    /// In how many of 36 ways it comes.
    pub(crate) fn ways(self) -> u8 {
        2 - u8::from(self.is_double())
    }

    /// With the higher first.
    pub(crate) fn sorted(self) -> Dice {
        Dice(self.0.max(self.1), self.0.min(self.1))
    }

    /// The numbers to play: four for a double.
    pub(crate) fn numbers(self) -> ArrayVec<u8, 4> {
        [self.0, self.1].into_iter().cycle().take(if self.is_double() { 4 } else { 2 }).collect()
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.0, self.1)
    }
}
