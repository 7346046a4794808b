//! How like its teacher a network is: move by move, over whole games, or both.
//!
//! *Style* is one less the mean squared error of the game's measures, where each error is the
//! difference between the two players' means as a share of the larger.

use bluffkit_core::game::World;
use bluffkit_core::parts::Example;
use bluffkit_core::{Broken, Mover, Ruleset, Seat, Seed, Turn};
use bluffkit_learn::coder::Coder;
use serde::{Deserialize, Serialize};

use crate::dataset::Dataset;
use crate::network::{Buffers, Network};

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Scores {
    pub(crate) agreement: f64,
    pub(crate) style: f64,
    pub(crate) fitness: f64,
}

pub(crate) struct Fitness<'a> {
    pub(crate) dataset: &'a Dataset,
    /// The weight of style, from 0 to 1. Above 0 there are `trials`.
    pub(crate) mix: f64,
    pub(crate) trials: Option<Trials>,
}

impl Fitness<'_> {
    pub(crate) fn mark<B: Network>(&self, network: &B) -> Scores {
        let agreement = if self.mix < 1.0 { self.dataset.agreement(network) } else { 0.0 };
        let style = self.trials.as_ref().map_or(0.0, |trials| trials.style(network));
        Scores { agreement, style, fitness: (1.0 - self.mix) * agreement + self.mix * style }
    }
}

/// The games that every network plays, with the same luck. Any other seats play at random.
pub(crate) struct Trials {
    coder: Coder,
    masks: bool,
    games: Vec<(Ruleset, Seat, Seed)>,
    /// The teacher's mean on each measure.
    targets: Vec<f64>,
}

fn tally(sums: &mut [f64], world: &dyn World, seat: Seat, games: usize) {
    for (which, sum) in sums.iter_mut().enumerate() {
        *sum += f64::from(world.measure(which, seat)) / games as f64;
    }
}

impl Trials {
    /// So many games, with the options and seats of the teacher's in turn.
    pub(crate) fn new(
        examples: &[Example],
        (coder, masks): (&Coder, bool),
        games: usize,
        seed: Seed,
    ) -> Result<Trials, &'static str> {
        let mut ended =
            Vec::from_iter(examples.iter().map(|example| (example, example.last_world())));
        ended.retain(|(_, world)| world.turn() == Turn::Over);
        let (first, _) = ended.first().ok_or("none of the player's games was played out")?;
        let mut targets = vec![0.0; first.game.aids().measures.len()];
        if targets.is_empty() {
            return Err("the game has no measures of style");
        }
        ended
            .iter()
            .for_each(|(example, world)| tally(&mut targets, &**world, example.seat, ended.len()));
        let each = (0..).zip(ended.iter().cycle().take(games));
        let games = each.map(|(index, (example, _))| {
            (example.game.clone(), example.seat, seed.derive("trial", index))
        });
        Ok(Trials { coder: coder.clone(), masks, games: games.collect(), targets })
    }

    fn style(&self, network: &impl Network) -> f64 {
        let (mut coder, mut buffers) = (self.coder.clone(), Buffers::default());
        let mut means = vec![0.0; self.targets.len()];
        for (game, seat, seed) in &self.games {
            let (mut world, mut view, mut rng) = (game.start(), game.view(*seat), seed.rng());
            while let Some(by) = world.turn().mover() {
                let action = if by == Mover::Seat(*seat) {
                    let (options, encoding) = coder.encode(&*view, self.masks);
                    network.evaluate(encoding, &mut buffers);
                    options[buffers.likeliest()]
                } else {
                    world.random_action(by, &mut rng)
                };
                world.apply(by, action, &mut |to, percept| {
                    if to == *seat
                        && let Err(error) = view.observe(percept)
                    {
                        Broken { part: game.id().into(), cause: error.to_string() }.raise()
                    }
                });
            }
            tally(&mut means, &*world, *seat, self.games.len());
        }
        let error = |(measured, target): (&f64, &f64)| {
            let share =
                (measured - target).abs() / measured.abs().max(target.abs()).max(f64::MIN_POSITIVE);
            (share * share).min(1.0)
        };
        1.0 - means.iter().zip(&self.targets).map(error).sum::<f64>() / means.len() as f64
    }
}
