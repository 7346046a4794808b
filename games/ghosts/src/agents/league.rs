//! Whom the network is trained against.
//!
//! It must learn to use a belief of any quality. So in place of a profiler, each of its games has
//! a random strength of *hints*: noisy signs of a ghost's nature, at the start and whenever that
//! ghost moves, which Bayes' rule turns into a belief that is exactly calibrated.

use bluffkit_core::{Game, Rng, Seat};
use bluffkit_learn::network::Shape;
use bluffkit_learn::selfplay::{League, Trainee};

use super::alphabeta::{AlphaBeta, Weights};
use super::encoding::{Encoder, SHAPE};
use super::odds::{Odds, on_exits};
use crate::ghost::Ghost;
use crate::moves::{Move, Step};
use crate::personas::{Lookahead, Runner};
use crate::{Ghosts, Percept, Setup, View};

/// The reward for a draw, on a scale from -1 to 1. It is below 0 so that both sides try to win.
const DRAW: f32 = -0.2;

pub(super) struct GhostsLeague(pub(super) Ghosts);

enum Player {
    Trainee,
    /// An earlier network, and how sharply it follows its policy.
    PastCheckpoint(usize, f32),
    Purple(u8, Weights),
    Minimax(u8, Weights),
    Runner(Runner),
    Lookahead(Lookahead),
}

impl Player {
    fn any_opponent(rng: &mut Rng) -> Player {
        let mut weights = || {
            let mut within =
                |low: i32, high: i32| low + rng.below((high - low + 1) as usize) as i32;
            let (own_bad, enemy_bad) = (within(-30, 30), within(-20, 30));
            Weights {
                good: 1000,
                own_bad,
                enemy_bad,
                advance: [within(1, 6), within(1, 6), within(1, 6)],
            }
        };
        let weights = weights();
        match rng.below(100) {
            0..35 => Player::Trainee,
            35..60 => Player::PastCheckpoint(rng.below(1000), [1.0, 1.0, 2.0, 4.0][rng.below(4)]),
            60..84 => Player::Purple([2, 4, 4][rng.below(3)], weights),
            84..92 => Player::Minimax([2, 2, 4][rng.below(3)], weights),
            92..97 => Player::Runner(Runner::new(rng.unit(), rng)),
            97..99 => Player::Lookahead(Lookahead::aggressive(1, rng)),
            _ => Player::Lookahead(Lookahead::cautious(1, rng)),
        }
    }
}

struct SeatedPlayer {
    player: Player,
    view: View,
    odds: Odds,
    /// How much more often than not the hint that comes with a move is true, from 0 to 1.
    hints: f64,
}

impl SeatedPlayer {
    fn hint(&mut self, ghost: Ghost, truth: Setup, strength: f64, rng: &mut Rng) {
        if strength > 0.0 {
            let right = 0.5 + strength * rng.unit() / 2.0;
            let says_good = rng.chance(right) == (truth.nature(ghost) == crate::Nature::Good);
            let if_good = if says_good { right } else { 1.0 - right } as f32;
            self.odds.weigh(ghost, if_good, 1.0 - if_good);
        }
    }

    fn observe(&mut self, game: &Ghosts, percept: Percept, truth: Setup, rng: &mut Rng) {
        if let Percept::Stepped { from, to, captured } = percept {
            let enemy = self.view.enemy();
            if let Some(moved) = self.view.ghost_on(from, enemy) {
                self.hint(moved, truth, self.hints, rng);
                let stayed = on_exits(&self.view);
                if stayed != 0 {
                    self.odds.settle(&self.view, stayed);
                }
            } else if let Some((ghost, nature)) = self.view.ghost_on(to, enemy).zip(captured) {
                self.odds.disclose(ghost, nature);
            }
        }
        game.observe(&mut self.view, &percept);
    }

    fn step(
        &mut self,
        game: &Ghosts,
        trainee: &mut Trainee<'_>,
        [encoder, twin]: &mut [Encoder; 2],
        rng: &mut Rng,
    ) -> Option<Step> {
        let SeatedPlayer { view, odds, .. } = self;
        match &mut self.player {
            Player::Trainee => {
                encoder.encode(view, odds, game.max_plies);
                twin.encode(&view.recoloured(rng), odds, game.max_plies);
                Some(
                    encoder.steps
                        [trainee.choose(view.seat, &encoder.encoding, Some(&twin.encoding), rng)],
                )
            }
            Player::PastCheckpoint(which, sharpness) => {
                encoder.encode(view, odds, game.max_plies);
                Some(encoder.steps[trainee.recall(*which, *sharpness, &encoder.encoding, rng)])
            }
            Player::Purple(depth, weights) => AlphaBeta::choose(view, None, *depth, *weights, rng),
            Player::Minimax(depth, weights) => {
                AlphaBeta::choose(view, Some(odds.sample(rng)), *depth, *weights, rng)
            }
            Player::Runner(runner) => runner.choose(view, rng),
            Player::Lookahead(lookahead) => lookahead.choose(game, view, rng),
        }
    }
}

impl League for GhostsLeague {
    fn shape(&self) -> Shape {
        SHAPE
    }

    fn play(&self, trainee: &mut Trainee<'_>, rng: &mut Rng) -> Vec<f32> {
        let (game, mut players) = (&self.0, [Player::Trainee, Player::any_opponent(rng)]);
        // An opponent that could often read the trainee would teach it never to bluff.
        let mut hinted =
            if matches!(players[1], Player::Trainee) { [0.25; 2] } else { [0.55, 0.2] };
        let turn = rng.below(2);
        players.rotate_left(turn);
        hinted.rotate_left(turn);
        let (mut state, setups) = (game.start(), [(); 2].map(|()| Setup::any(rng)));
        let mut seats = [Seat(0), Seat(1)].into_iter();
        let mut table = players.map(|player| {
            let seat = seats.next().unwrap_or(Seat(1));
            let mut view = game.view(seat);
            state.set_up(seat, setups[seat.index()]);
            game.observe(&mut view, &Percept::Placed(setups[seat.index()]));
            game.observe(&mut view, &Percept::Began);
            let is_hinted = f64::from(rng.chance(hinted[seat.index()]));
            let (hints, first) = (is_hinted * rng.unit(), is_hinted * rng.unit() * rng.unit());
            let mut seated = SeatedPlayer { player, view, odds: Odds::default(), hints };
            Ghost::all().for_each(|g| seated.hint(g, setups[1 - seat.index()], first, rng));
            seated
        });

        let mut encoders = Default::default();
        while state.outcome.is_none() {
            let seat = state.next_seat();
            let mover = &mut table[seat.index()];
            let play = mover.view.escape();
            let play =
                play.or_else(|| mover.step(game, trainee, &mut encoders, rng).map(Move::from));
            let Some(play) = play else { break };
            game.apply(&mut state, seat.into(), play.into(), &mut |to, percept| {
                table[to.index()].observe(game, percept, setups[1 - to.index()], rng);
            });
        }
        let winner = state.outcome.and_then(|outcome| outcome.winner());
        let reward = |seat| winner.map_or(DRAW, |winner| if winner == seat { 1.0 } else { -1.0 });
        vec![reward(Seat(0)), reward(Seat(1))]
    }
}
