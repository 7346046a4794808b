//! The games of the general learner.

use std::sync::{Mutex, PoisonError};

use bluffkit_core::playing::{AgentError, AgentPlan, Bot, Host};
use bluffkit_core::{Broken, Rng, Ruleset, Seat, Seats, Seed};

use super::Model;
use crate::inputs::{AutoEncoder, Playthrough};
use crate::network::{Perceptron, Shape, Trace, softmax};
use crate::selfplay::{League, Trainee};

/// A point of the learning curve may take longer than was asked, to have so many games.
const FEWEST_GAMES: usize = 400;

pub(super) struct AnyGame<'a> {
    game: &'a Ruleset,
    model: &'a Model,
    opponent: Option<&'a AgentPlan>,
    host: &'a dyn Host,
    /// Those that no thread is using.
    idle: Mutex<Vec<Playthrough>>,
}

impl<'a> AnyGame<'a> {
    pub(super) fn new(
        game: &'a Ruleset,
        model: &'a Model,
        opponent: Option<&'a AgentPlan>,
        host: &'a dyn Host,
    ) -> AnyGame<'a> {
        AnyGame { game, model, opponent, host, idle: Mutex::default() }
    }

    fn with_new_game<T>(&self, work: impl FnOnce(&mut Playthrough) -> T) -> T {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = idle().pop();
        let mut play = kept.unwrap_or_else(|| {
            let encoder = AutoEncoder::new(self.game, self.model.vocabulary.clone());
            Playthrough::new(encoder, self.model.longest)
        });
        play.restart();
        let outcome = work(&mut play);
        idle().push(play);
        outcome
    }

    /// The trainee takes one seat, and the opponent all the others.
    fn play_against(
        &self,
        opponent: &AgentPlan,
        play: &mut Playthrough,
        trainee: &mut Trainee<'_>,
        rng: &mut Rng,
    ) -> Result<(), AgentError> {
        let (own, seed) = (Seat(rng.below(self.game.seats()) as u8), Seed(rng.bits()));
        let seated = |seat| (seat != own).then(|| opponent.seat(seat, seed)).transpose();
        let bots: Result<Vec<Option<Bot>>, _> = self.game.info().all_seats().map(seated).collect();
        let mut bots = bots.map_err(|error| AgentError::Other(error.to_string()))?;
        while let Some(by) = play.mover() {
            let action = match by.seat().and_then(|seat| bots[seat.index()].as_mut()) {
                Some(bot) => {
                    let action = bot.decide(self.host)?;
                    play.forced(by, rng);
                    let refusal = || {
                        AgentError::Other("it chose an action that the game does not list".into())
                    };
                    play.actions().contains(&action).then_some(action).ok_or_else(refusal)?
                }
                None => play.forced(by, rng).unwrap_or_else(|| {
                    let place = choose(trainee, play, own, rng);
                    play.actions()[place]
                }),
            };
            let mut heard = Ok(());
            play.apply(by, action, |seat, percept| {
                if let (Some(bot), Ok(())) = (&mut bots[seat.index()], &heard) {
                    heard = bot.observe(percept);
                }
            });
            heard?;
        }
        for (seat, bot) in self.game.info().all_seats().zip(&mut bots) {
            bot.iter_mut().for_each(|bot| bot.finish(play.payoff(seat)));
        }
        Ok(())
    }

    /// The mean payoff of a network that plays some seats, while the others play at random.
    fn score(&self, network: &Perceptron, sides: &[Seats], least: u64) -> f64 {
        let (rng, mut trace) = (&mut Seed(0).rng(), Trace::default());
        let (mut decisions, mut games, mut sum) = (0, 0, 0.0);
        while decisions < least
            || (games < FEWEST_GAMES && decisions < 5 * least)
            || games % sides.len() != 0
        {
            let side = sides[games % sides.len()];
            sum += self.with_new_game(|play| {
                while let Some(seat) = play.next_choice(rng) {
                    let place = if side.contains(seat) {
                        network.forward(play.encode(seat), &mut trace);
                        softmax(&mut trace.logits);
                        rng.weighted(trace.logits.iter().map(|&share| share.into()))
                    } else {
                        rng.below(play.actions().len())
                    };
                    play.choose(seat, place);
                    decisions += 1;
                }
                side.first().map_or(0.5, |seat| play.payoff(seat).into())
            });
            (decisions, games) = (decisions + 1, games + 1);
        }
        sum / games as f64
    }
}

fn choose(trainee: &mut Trainee<'_>, play: &mut Playthrough, seat: Seat, rng: &mut Rng) -> usize {
    let place = trainee.choose(seat, play.encode(seat), None, rng);
    play.rule_of_thumb(seat).into_iter().for_each(|rule| trainee.advise(rule));
    place
}

impl League for AnyGame<'_> {
    fn shape(&self) -> Shape {
        self.model.design.shape
    }

    fn play(&self, trainee: &mut Trainee<'_>, rng: &mut Rng) -> Vec<f32> {
        self.with_new_game(|play| {
            if let Some(opponent) = self.opponent
                && let Err(error) = self.play_against(opponent, play, trainee, rng)
            {
                Broken { part: opponent.spec().name().into(), cause: error.to_string() }.raise()
            }
            while let Some(seat) = play.next_choice(rng) {
                let place = choose(trainee, play, seat, rng);
                play.choose(seat, place);
            }
            let reward = |seat| self.model.scales.reward(play.payoff(seat));
            self.game.info().all_seats().map(reward).collect()
        })
    }

    fn assess(&self, network: &Perceptron, decisions: u64) -> Vec<(&'static str, f64)> {
        let sides = self.game.structure().sides(self.game.seats());
        let curve = if sides.len() > 1 { "score against random play" } else { "score" };
        vec![(curve, self.score(network, &sides, decisions))]
    }
}
