//! How a game's facts become features, and which input or key each feature is.

use bluffkit_core::game::{Fact, FactName, Layout, ONE};
use nohash_hasher::IntMap;
use serde::{Deserialize, Serialize};

use super::cards::Pack;

/// A hash, and a value in sixteenths.
pub(super) type Feature = (FactName, i16);

/// From this size on, a number is an amount or a set of bits, and no longer a code.
pub(super) const WIDE: u64 = 128;
/// From this size on it is no amount either.
const VAST: u64 = 1 << 20;
/// The value of the largest amount that the survey met, and the limit of any value.
const LARGEST: f32 = 24.0;
const LIMIT: f32 = 64.0;

// The parts of a feature's name that are no value.
const AMOUNT: u64 = 1 << 62;
const BIT: u64 = 2 << 62;
const SIZE: u64 = 3 << 62;

/// The feature of an action that the game advises.
pub(super) const ADVISED: FactName = FactName(0).part(3 << 40);

/// All that the [survey](super::Survey) settled about a game's inputs and keys.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Vocabulary {
    pub(super) sources: Sources,
    /// The game's own blocks, whose inputs and keys come first.
    pub(super) blocks: Vec<Block>,
    /// For each fact that has several values, the largest that was met.
    #[serde(with = "sorted")]
    pub(super) largest: IntMap<u64, u64>,
    pub(super) pack: Option<Pack>,
    pub(super) inputs: Numbers,
    pub(super) keys: Numbers,
}

/// What the inputs are made from, beside the latest percepts and the legal actions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Sources {
    pub(super) view: bool,
    /// The latest long percept, whole.
    pub(super) snapshot: bool,
    /// How many of the latest percepts, by their age.
    pub(super) recent: u8,
    /// The first percepts, in their order.
    pub(super) opening: bool,
    /// All percepts, in a heap.
    pub(super) heap: bool,
    /// How they bear on each other, where nothing shows how things stand.
    pub(super) events: bool,
    /// The game's rule of thumb.
    pub(super) advice: bool,
}

/// One block of a game's own encoding.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Block {
    pub(super) index: usize,
    pub(super) name: String,
    version: u16,
    /// Its numbers of inputs and keys.
    pub(super) sizes: [u16; 2],
}

impl Block {
    /// Those that self-play uses, as far as their inputs and keys can be numbered.
    pub(super) fn all(layouts: &[Layout]) -> Vec<Block> {
        let mut room = [usize::from(u16::MAX / 2); 2];
        let usable =
            layouts.iter().enumerate().filter(|(_, layout)| layout.usual && !layout.is_slow);
        let block = |(index, layout): (usize, &Layout)| {
            let sizes = [layout.inputs.len(), layout.keys.len()];
            room = [room[0].checked_sub(sizes[0])?, room[1].checked_sub(sizes[1])?];
            let (name, version) = (layout.name.clone(), layout.version);
            Some(Block { index, name, version, sizes: sizes.map(|size| size as u16) })
        };
        usable.filter_map(block).collect()
    }
}

/// The numbers of some features. Those that the survey did not meet share some spare ones, since
/// good play reaches what random play does not.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Numbers {
    #[serde(with = "sorted")]
    known: IntMap<u64, u16>,
    first_spare: u16,
    end: u16,
}

impl Numbers {
    pub(super) fn new(first: u16, features: &[FactName], spare: usize) -> Numbers {
        let known = features.iter().map(|feature| feature.0).zip(first..).collect();
        let first_spare = first + features.len() as u16;
        Numbers { known, first_spare, end: first_spare + spare as u16 }
    }

    #[inline]
    pub(super) fn of(&self, feature: FactName) -> u16 {
        let spare =
            || self.first_spare + (feature.0 % u64::from(self.end - self.first_spare)) as u16;
        self.known.get(&feature.0).copied().unwrap_or_else(spare)
    }

    pub(super) fn knows(&self, feature: FactName) -> bool {
        self.known.contains_key(&feature.0)
    }

    fn is_sound(&self, first: usize) -> bool {
        (first..self.end.into()).contains(&self.first_spare.into())
            && self.known.values().all(|&number| number < self.first_spare)
    }
}

impl Vocabulary {
    /// How many inputs there are.
    pub fn inputs(&self) -> u16 {
        self.inputs.end
    }

    /// How many keys there are.
    pub fn keys(&self) -> u16 {
        self.keys.end
    }

    /// The key of an action's share of the game's advice, if it gives any.
    pub fn advice_key(&self) -> Option<u16> {
        self.sources.advice.then(|| self.keys.of(ADVISED))
    }

    /// The first of the inputs that are shared by features that the survey did not meet.
    pub fn first_spare_input(&self) -> u16 {
        self.inputs.first_spare
    }

    /// Whether every number that it gives is in range, and its blocks are those of a game with these layouts.
    pub fn suits(&self, layouts: &[Layout]) -> bool {
        let own =
            |side: usize| self.blocks.iter().map(|block| usize::from(block.sizes[side])).sum();
        self.blocks == Block::all(layouts)
            && self.pack.as_ref().is_none_or(Pack::is_sound)
            && self.inputs.is_sound(own(0))
            && self.keys.is_sound(own(1))
    }

    /// Adds a fact's features. A small number is a code and an amount. A large one is an amount, a
    /// rough size, and bits.
    #[inline]
    pub(super) fn expand(&self, Fact { name, value }: Fact, out: &mut Vec<Feature>) {
        let (one, size) = (ONE.into(), value.unsigned_abs());
        let largest = if value == 0 { 0 } else { self.largest.get(&name.0).copied().unwrap_or(0) };
        if largest < WIDE {
            out.push((name.part(value as u64 & !SIZE), one));
        } else {
            let mut bits = if largest < VAST { size } else { value as u64 };
            while bits != 0 {
                out.push((name.part(BIT | u64::from(bits.trailing_zeros())), one));
                bits &= bits - 1;
            }
        }
        if (WIDE..VAST).contains(&largest) {
            let rough = size >> size.ilog2().saturating_sub(2) << size.ilog2().saturating_sub(2);
            out.push((name.part(SIZE | rough << 1 | u64::from(value < 0)), one));
        }
        if (1..VAST).contains(&largest) {
            let amount = (value as f32 * LARGEST / largest as f32).clamp(-LIMIT, LIMIT);
            out.push((name.part(AMOUNT), amount as i16));
        }
    }
}

/// A sum of values as an input. Beyond one it grows as a square root, so that no count drowns the rest.
#[inline]
pub(super) fn squeezed(sum: i32) -> i8 {
    if sum.abs() <= ONE.into() {
        return sum as i8;
    }
    (f32::from(ONE) * sum.abs() as f32).sqrt().min(LIMIT) as i8 * sum.signum() as i8
}

/// A map as a list in the order of its keys, so that equal maps are equal bytes.
pub(super) mod sorted {
    use std::collections::BTreeMap;

    use nohash_hasher::IntMap;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub(crate) fn serialize<S: Serializer>(
        map: &IntMap<u64, impl Serialize>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        BTreeMap::from_iter(map).serialize(serializer)
    }

    pub(crate) fn deserialize<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<IntMap<u64, T>, D::Error> {
        IntMap::deserialize(deserializer)
    }
}
