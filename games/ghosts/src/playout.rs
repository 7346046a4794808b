//! Uniformly random play, as fast as the processor allows.

use bluffkit_core::{Action, Rng, Seat};

use crate::moves::{Move, edge};
use crate::{Ghosts, Setup, State};

/// A source of random numbers below a small count.
pub(crate) trait Draws: Clone {
    fn draw(&mut self, count: u32) -> u32;
}

impl Draws for Rng {
    #[inline(always)]
    fn draw(&mut self, count: u32) -> u32 {
        self.below(count as usize) as u32
    }
}

/// Makes the setups that are missing, and returns how many.
pub(crate) fn set_up(state: &mut State, rng: &mut Rng) -> u64 {
    let missing = state.setups.map(|setup| setup.is_none());
    let seats = [Seat(0), Seat(1)].into_iter().filter(|seat| missing[seat.index()]);
    seats.clone().for_each(|seat| state.set_up(seat, Setup::any(rng)));
    seats.count() as u64
}

impl Ghosts {
    pub(crate) fn random_action(&self, state: &State, seat: Seat, rng: &mut Rng) -> Action {
        if !state.has_begun() {
            return Move::Setup(Setup::any(rng)).into();
        }
        state.mover.move_at(random_bit(state, rng, nth_bit), seat).into()
    }

    /// Plays the same game as [`Ghosts::random_action`] would, on every processor.
    pub(crate) fn playout(&self, state: &mut State, rng: &mut Rng) -> u64 {
        set_up(state, rng) + self.play_on(state, rng)
    }

    /// Plays a game that has begun to its end, and returns the number of plies.
    pub(crate) fn play_on(&self, state: &mut State, draws: &mut impl Draws) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if bmi2::is_available() {
            #[expect(unsafe_code, reason = "the kernel is chosen at run time")]
            // SAFETY: the processor has the features that the function is compiled with.
            return unsafe { bmi2::playout(state, draws, self.max_plies) };
        }
        playout(state, draws, self.max_plies, nth_bit)
    }
}

#[cfg(target_arch = "x86_64")]
mod bmi2 {
    use std::arch::x86_64::{__cpuid, _pdep_u64};
    use std::sync::LazyLock;

    use super::{Draws, State};

    pub(super) fn is_available() -> bool {
        is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
    }

    /// AMD's families before Zen 3's run `pdep` in microcode. Intel's have no extended family here.
    static HAS_SLOW_PDEP: LazyLock<bool> =
        LazyLock::new(|| (0x15..=0x18).contains(&(0xf + (__cpuid(1).eax >> 20 & 0xff))));

    #[target_feature(enable = "bmi1,bmi2,popcnt")]
    pub(super) fn playout(state: &mut State, rng: &mut impl Draws, max_plies: u32) -> u64 {
        if *HAS_SLOW_PDEP {
            return super::playout(state, rng, max_plies, super::nth_bit);
        }
        super::playout(state, rng, max_plies, |bits, n| _pdep_u64(1 << n, bits).trailing_zeros())
    }
}

#[inline(always)]
fn random_bit(state: &State, rng: &mut impl Draws, nth_bit: impl Fn(u64, u32) -> u32) -> u32 {
    let bits = state.mover.move_bits(state.next_seat());
    nth_bit(bits, rng.draw(bits.count_ones()))
}

#[inline(always)]
fn playout(
    shared: &mut State,
    shared_rng: &mut impl Draws,
    max_plies: u32,
    nth_bit: impl Fn(u64, u32) -> u32,
) -> u64 {
    // Local copies stay in registers.
    let (mut state, mut rng) = (*shared, shared_rng.clone());
    while state.outcome.is_none() {
        let bit = random_bit(&state, &mut rng, &nth_bit);
        if edge(bit) != 0 {
            state.cross(edge(bit), max_plies);
        } else if let Move::Escape { from } = state.mover.move_at(bit, state.next_seat()) {
            state.escape(from.bit(), max_plies);
        }
    }
    let plies = state.plies - shared.plies;
    (*shared, *shared_rng) = (state, rng);
    plies.into()
}

/// The position of set bit number `n`, counting from 0, with no branch: running totals of the
/// bytes' bit counts find its byte, and a table finds it there.
#[inline(always)]
fn nth_bit(bits: u64, n: u32) -> u32 {
    const ONES: u64 = 0x0101_0101_0101_0101;
    const IN_BYTE: [[u8; 8]; 256] = {
        let (mut table, mut byte) = ([[0; 8]; 256], 0);
        while byte < 256 {
            let (mut rest, mut n) = (byte as u8, 0);
            while rest != 0 {
                table[byte][n] = rest.trailing_zeros() as u8;
                (rest, n) = (rest & (rest - 1), n + 1);
            }
            byte += 1;
        }
        table
    };
    let pairs = bits - (bits >> 1 & (0x55 * ONES));
    let nibbles = (pairs & (0x33 * ONES)) + (pairs >> 2 & (0x33 * ONES));
    let totals = ((nibbles + (nibbles >> 4)) & (0x0F * ONES)).wrapping_mul(ONES);
    let passed = (((u64::from(n) * ONES) | (0x80 * ONES)) - totals) >> 7 & ONES;
    let shift = 8 * (passed.wrapping_mul(ONES) >> 56) as u32;
    let within = n - u32::from((totals << 8 >> shift) as u8);
    shift + u32::from(IN_BYTE[usize::from((bits >> shift) as u8)][within as usize % 8])
}

#[cfg(test)]
mod tests {
    use bluffkit_core::{Game, Seed};

    use super::*;

    #[test]
    fn every_playout_kernel_plays_the_game_that_single_steps_do() {
        let game = Ghosts { max_plies: 200 };
        for seed in (0..2000).map(Seed) {
            let (mut stepped, mut rng, mut steps) = (game.start(), seed.rng(), 0);
            while let Some(by) = game.turn(&stepped).mover() {
                let mut actions = Vec::new();
                game.actions(&stepped, by, &mut actions);
                let drawn = game.random_action(&stepped, by.seat().unwrap(), &mut rng.clone());
                assert_eq!(Some(drawn), rng.pick(&actions));
                game.apply(&mut stepped, by, drawn, &mut |_, _| {});
                steps += 1;
            }
            let (mut chosen, mut portable) = (game.start(), game.start());
            assert_eq!(game.playout(&mut chosen, &mut seed.rng()), steps);
            let rng = &mut seed.rng();
            assert_eq!(
                set_up(&mut portable, rng) + playout(&mut portable, rng, 200, nth_bit),
                steps
            );
            assert_eq!((chosen, portable), (stepped, stepped));
        }
    }
}
