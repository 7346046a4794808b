//! A number for each of a seat's sequences, in vectors.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// How many information sets are worked on side by side.
pub(crate) const LANES: usize = 8;
/// The slot of the empty sequence, which stands before a seat's first choice.
pub(crate) const START: u32 = 0;
/// A slot that nothing reaches. Lanes without an information set hang from it.
pub(crate) const NOWHERE: u32 = 1;

/// One vector. Its operations go lane by lane, so they give the same bits on any processor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[repr(align(64))]
pub(crate) struct Lanes(pub(crate) [f64; LANES]);

impl Lanes {
    pub(crate) const ZERO: Lanes = Lanes([0.0; LANES]);

    #[inline(always)]
    pub(crate) fn map(mut self, work: impl Fn(f64) -> f64) -> Lanes {
        for lane in 0..LANES {
            self.0[lane] = work(self.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub(crate) fn zip(mut self, other: Lanes, work: impl Fn(f64, f64) -> f64) -> Lanes {
        for lane in 0..LANES {
            self.0[lane] = work(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub(crate) fn is_zero(self) -> bool {
        self.0.iter().fold(0, |bits, lane| bits | lane.to_bits()) == 0
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $sign:tt),*) => {$(
        impl std::ops::$name for Lanes {
            type Output = Lanes;

            #[inline(always)]
            fn $method(self, other: Lanes) -> Lanes {
                self.zip(other, |first, second| first $sign second)
            }
        }

        impl std::ops::$name<f64> for Lanes {
            type Output = Lanes;

            #[inline(always)]
            fn $method(self, number: f64) -> Lanes {
                self.map(|lane| lane $sign number)
            }
        }
    )*};
}
operators!(Add add +, Sub sub -, Mul mul *);

/// A number for each slot. A slot is a *sequence*: an action in an information set, which stands
/// for all the seat's choices up to that one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Slots(pub(crate) Vec<Lanes>);

impl Slots {
    pub(crate) fn zeros(vectors: usize) -> Slots {
        Slots(vec![Lanes::ZERO; vectors])
    }

    /// Adds a multiple of another.
    pub(crate) fn add(&mut self, other: &Slots, factor: f64) {
        self.0.iter_mut().zip(&other.0).for_each(|(sum, &term)| *sum = *sum + term * factor);
    }

    pub(crate) fn scaled(&self, factor: f64) -> Slots {
        Slots(self.0.iter().map(|&vector| vector * factor).collect())
    }

    pub(crate) fn dot(&self, other: &Slots) -> f64 {
        let pairs = self.0.iter().zip(&other.0);
        pairs.fold(Lanes::ZERO, |sum, (&first, &second)| sum + first * second).0.iter().sum()
    }
}

#[inline(always)]
pub(crate) fn at(vectors: &[Lanes], slot: u32) -> &f64 {
    &vectors[slot as usize / LANES].0[slot as usize % LANES]
}

#[inline(always)]
pub(crate) fn at_mut(vectors: &mut [Lanes], slot: u32) -> &mut f64 {
    &mut vectors[slot as usize / LANES].0[slot as usize % LANES]
}

impl Index<u32> for Slots {
    type Output = f64;

    #[inline(always)]
    fn index(&self, slot: u32) -> &f64 {
        at(&self.0, slot)
    }
}

impl IndexMut<u32> for Slots {
    #[inline(always)]
    fn index_mut(&mut self, slot: u32) -> &mut f64 {
        at_mut(&mut self.0, slot)
    }
}
