//! Sixteen random games from one position, each in a vector lane where the processor allows.
//!
//! Each lane has a generator of its own, so playing them one by one gives the same games.

use bluffkit_core::game::Batch;
use bluffkit_core::{Game, Rng, Seat};

use crate::playout::{Draws, set_up};
use crate::{Ghosts, State};

const LANES: usize = 16;

/// Marsaglia's xorshift, which needs no multiplication.
#[derive(Clone, Copy)]
struct Xorshift(u64);

impl Draws for Xorshift {
    #[inline(always)]
    fn draw(&mut self, count: u32) -> u32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (((self.0 >> 32) * u64::from(count)) >> 32) as u32
    }
}

type Lanes = [(State, Xorshift); LANES];

impl Ghosts {
    pub(crate) fn playouts(&self, state: &State, rng: &mut Rng, payoffs: &mut [f32]) -> Batch {
        let (mut lanes, mut setups) = ([(*state, Xorshift(0)); LANES], 0);
        for (state, draws) in &mut lanes {
            setups += set_up(state, rng);
            *draws = Xorshift(rng.bits() | 1);
        }
        let (south, plies) = self.side_by_side(&lanes).unwrap_or_else(|| self.one_by_one(lanes));
        let mean = south / LANES as f32;
        payoffs.iter_mut().zip([mean, 1.0 - mean]).for_each(|(payoff, value)| *payoff = value);
        Batch { games: LANES as u64, plies: setups + plies }
    }

    /// South's total payoff, and the number of plies.
    fn one_by_one(&self, lanes: Lanes) -> (f32, u64) {
        lanes.into_iter().fold((0.0, 0), |(south, plies), (mut state, mut draws)| {
            let plies = plies + self.play_on(&mut state, &mut draws);
            (south + self.payoff(&state, Seat(0)), plies)
        })
    }

    fn side_by_side(&self, lanes: &Lanes) -> Option<(f32, u64)> {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx512vpopcntdq") && lanes[0].0.outcome.is_none() {
            #[expect(unsafe_code, reason = "the kernel is chosen at run time")]
            // SAFETY: the processor has the feature that the function is compiled with.
            return Some(unsafe { avx512::play(lanes, self.max_plies) });
        }
        let _ = lanes;
        None
    }
}

#[cfg(target_arch = "x86_64")]
mod avx512 {
    use std::arch::x86_64::{
        __m512i as Words, _mm512_and_si512 as and, _mm512_andnot_si512 as and_not,
        _mm512_cmpeq_epu64_mask as equal, _mm512_cmpge_epu64_mask as at_least,
        _mm512_mask_add_epi64 as add_where, _mm512_mask_blend_epi64 as blend,
        _mm512_mask_srlv_epi64 as down_where, _mm512_mask_sub_epi64 as subtract_where,
        _mm512_mask_xor_epi64 as xor_where, _mm512_mul_epu32 as multiply, _mm512_or_si512 as or,
        _mm512_popcnt_epi64 as count, _mm512_sllv_epi64 as up, _mm512_srlv_epi64 as down,
        _mm512_sub_epi64 as subtract, _mm512_test_epi64_mask as overlap, _mm512_xor_si512 as xor,
    };

    use bluffkit_core::Seat;

    use super::{LANES, Lanes};
    use crate::board::{HAS_EAST, exits};
    use crate::moves::{A1_B1, EAST, EAST_ESCAPE, WEST_ESCAPE};

    /// Eight games. A side is all its ghosts and its good ones.
    #[derive(Clone, Copy)]
    struct EightGames {
        mover: [Words; 2],
        waiter: [Words; 2],
        draws: Words,
        live: u8,
    }

    #[inline(always)]
    fn all(word: impl Into<u64>) -> Words {
        bytemuck::cast([word.into(); 8])
    }

    /// Two vectors are played at once, since one ply is a long chain of dependent instructions.
    #[target_feature(enable = "avx512vpopcntdq,popcnt")]
    pub(super) fn play(lanes: &Lanes, max_plies: u32) -> (f32, u64) {
        let mut games = [0, 8].map(|first| {
            let words = |word: fn(&(crate::State, super::Xorshift)) -> u64| {
                bytemuck::cast::<[u64; 8], Words>(std::array::from_fn(|i| word(&lanes[first + i])))
            };
            EightGames {
                mover: [words(|lane| lane.0.mover.all), words(|lane| lane.0.mover.good)],
                waiter: [words(|lane| lane.0.waiter.all), words(|lane| lane.0.waiter.good)],
                draws: words(|lane| lane.1.0),
                live: u8::MAX,
            }
        });
        let (mut wins, mut plies) = ([0; 2], 0);
        for ply in lanes[0].0.plies..max_plies {
            let seat = Seat(ply as u8 & 1);
            let [first, second] = &mut games;
            plies += u64::from(first.live.count_ones() + second.live.count_ones());
            let bits = nth_bits([choices(first, seat), choices(second, seat)]);
            for [won, lost] in [step(first, bits[0]), step(second, bits[1])] {
                wins[seat.index()] += won.count_ones();
                wins[1 - seat.index()] += lost.count_ones();
            }
            if first.live | second.live == 0 {
                break;
            }
        }
        ((LANES as u32 + wins[0] - wins[1]) as f32 / 2.0, plies)
    }

    /// Each game's word of moves, as [`Side::move_bits`](crate::moves::Side::move_bits) has it,
    /// and a random number below their count.
    #[inline]
    #[target_feature(enable = "avx512vpopcntdq")]
    fn choices(games: &mut EightGames, seat: Seat) -> [Words; 2] {
        let ([movers, good], one) = (games.mover, all(1u64));
        let north = and(xor(movers, down(movers, all(6u64))), all((1u64 << 30) - 1));
        let east = and(xor(movers, down(movers, one)), all(HAS_EAST));
        let leaving = down(good, all(exits(seat).trailing_zeros()));
        let steps = or(up(and_not(one, east), all(EAST)), up(and(east, one), all(A1_B1)));
        let escapes = or(
            up(and(leaving, one), all(WEST_ESCAPE)),
            up(and(leaving, all(32u64)), all(EAST_ESCAPE - 5)),
        );
        let bits = or(or(north, escapes), steps);
        games.draws = xor(games.draws, up(games.draws, all(13u64)));
        games.draws = xor(games.draws, down(games.draws, all(7u64)));
        games.draws = xor(games.draws, up(games.draws, all(17u64)));
        [bits, down(multiply(down(games.draws, all(32u64)), count(bits)), all(32u64))]
    }

    /// The position of each word's nth set bit, by halving.
    #[inline]
    #[target_feature(enable = "avx512vpopcntdq")]
    fn nth_bits(mut choices: [[Words; 2]; 2]) -> [Words; 2] {
        let mut found = [all(0u64); 2];
        for width in [32u64, 16, 8, 4, 2, 1] {
            for ([bits, n], at) in choices.iter_mut().zip(&mut found) {
                let below = count(and(*bits, all((1u64 << width) - 1)));
                let is_above = at_least(*n, below);
                *n = subtract_where(*n, is_above, *n, below);
                *bits = down_where(*bits, is_above, *bits, all(width));
                *at = add_where(*at, is_above, *at, all(width));
            }
        }
        found
    }

    /// Makes the move at each game's bit, and returns the games that its mover won and lost by it.
    /// A game that is over goes on being played, unheeded.
    #[inline]
    #[target_feature(enable = "avx512vpopcntdq")]
    fn step(games: &mut EightGames, bit: Words) -> [u8; 2] {
        let escapes = equal(bit, all(WEST_ESCAPE)) | equal(bit, all(EAST_ESCAPE));
        let sideways =
            blend(equal(bit, all(A1_B1)), up(all(3u64), subtract(bit, all(EAST))), all(3u64));
        let ends = blend(at_least(bit, all(30u64)), up(all(0b100_0001u64), bit), sideways);
        let ([movers, good], [enemy, enemy_good]) = (games.mover, games.waiter);
        games.mover = [and_not(ends, enemy), and_not(ends, enemy_good)];
        games.waiter = [xor(movers, ends), xor_where(good, overlap(good, ends), good, ends)];
        let won = games.live & (escapes | equal(games.mover[1], all(0u64)));
        let lost = games.live & !won & equal(games.mover[0], games.mover[1]);
        games.live &= !(won | lost);
        [won, lost]
    }
}

#[cfg(test)]
mod tests {
    use bluffkit_core::Seed;

    use super::*;

    #[test]
    fn a_batch_is_its_lanes_played_one_by_one_and_scores_as_single_playouts_do() {
        let (game, rng) = (Ghosts { max_plies: 201 }, &mut Seed(1).rng());
        let (mut batched, mut single) = (0.0, 0.0);
        for _ in 0..1000 {
            let mut state = game.start();
            for _ in 0..rng.below(150) {
                let Some(by) = game.turn(&state).mover() else { break };
                let action = game.random_action(&state, by.seat().unwrap(), rng);
                game.apply(&mut state, by, action, &mut |_, _| {});
            }
            let (mut again, mut payoffs, mut setups) = (rng.clone(), [0.0; 2], 0);
            let batch = game.playouts(&state, rng, &mut payoffs);
            let lanes = [state; LANES].map(|mut state| {
                setups += set_up(&mut state, &mut again);
                (state, Xorshift(again.bits() | 1))
            });
            assert_eq!(game.one_by_one(lanes), (payoffs[0] * LANES as f32, batch.plies - setups));

            batched += batch.plies as f64;
            single += (0..LANES).map(|_| game.playout(&mut state.clone(), rng) as f64).sum::<f64>();
        }
        assert!((batched / single - 1.0).abs() < 0.02, "{batched} {single}");
    }
}
