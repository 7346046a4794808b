//! How far a step that does not fit is from one that would.

/// The difference between a percept and the one that was really told. Less is nearer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Miss {
    /// The bytes that one has and the other lacks, wherever they stand. In a list of cards, those
    /// are the wrong cards.
    bytes: u32,
    /// The bits that differ, place by place. In a set of bits, those are the wrong cards.
    bits: u32,
}

impl Miss {
    pub(super) const NONE: Miss = Miss { bytes: 0, bits: 0 };
    /// That of a percept where none was told.
    pub(super) const TOTAL: Miss = Miss { bytes: u32::MAX, bits: u32::MAX };

    pub(super) fn between(real: &[u8], invented: &[u8]) -> Miss {
        if real == invented {
            return Miss::NONE;
        }
        let mut surplus = [0i32; 256];
        real.iter().for_each(|&byte| surplus[usize::from(byte)] += 1);
        invented.iter().for_each(|&byte| surplus[usize::from(byte)] -= 1);
        let bytes = surplus.iter().map(|count| count.unsigned_abs()).sum::<u32>().div_ceil(2);
        let bits = real.iter().zip(invented).map(|(a, b)| (a ^ b).count_ones()).sum();
        Miss { bytes: bytes.max(1), bits }
    }

    /// Its size by one measure or the other. Which of them leads to a fit depends on the game.
    pub(super) fn size(self, in_bits: bool) -> u32 {
        if in_bits { self.bits } else { self.bytes }
    }

    pub(super) fn plus(self, other: Miss) -> Miss {
        Miss {
            bytes: self.bytes.saturating_add(other.bytes),
            bits: self.bits.saturating_add(other.bits),
        }
    }
}
