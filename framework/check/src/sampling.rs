//! The worlds that a search is dealt.

use bluffkit_core::game::{Capability, World};
use bluffkit_core::profiling::{ExtractorPlan, UniformBeliefs};
use bluffkit_core::{Action, Mover, Rng, Ruleset, Seat, Seed};
use bluffkit_search::Dealer;
use serde::Serialize;

use crate::{Checked, ensure, evidence, possible, rules, words};

/// How far a dealt world is played on.
const ONWARD: usize = 60;

/// Where a search gets its worlds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Sampler {
    /// From the game's own `sample`.
    Own,
    /// From the belief, through the game's `relabel`.
    Labels,
    /// From the particle filter.
    Particles,
}

impl Sampler {
    /// The deals that a sampler gets at each turn: as many as a search of that many nodes makes.
    pub const DEALS: usize = 1000;

    pub(crate) fn of(game: &Ruleset) -> Sampler {
        match game.can(Capability::Relabel) && game.info().default_extractor.is_some() {
            _ if game.can(Capability::Sample) => Sampler::Own,
            true => Sampler::Labels,
            false => Sampler::Particles,
        }
    }
}

/// One seat's dealer, with beliefs where the game has an extractor.
struct Follower(Dealer, UniformBeliefs);

impl Follower {
    fn new(
        game: &Ruleset,
        extractor: Option<&ExtractorPlan>,
        seat: Seat,
        rng: &mut Rng,
    ) -> Checked<Follower> {
        let uniform =
            UniformBeliefs::new(game, extractor, seat, Seed(rng.bits())).map_err(words)?;
        Ok(Follower(Dealer::new(game, seat), uniform))
    }

    fn observe(&mut self, percepts: &[Vec<u8>]) -> Checked {
        percepts
            .iter()
            .try_for_each(|told| self.0.observe(told).and(self.1.observe(told)))
            .map_err(words)
    }

    fn deal(&mut self, deals: usize, rng: &mut Rng) -> Checked<Option<Box<dyn World>>> {
        self.1
            .news()
            .map_err(words)?
            .iter()
            .for_each(|(subject, belief)| self.0.believe(*subject, belief));
        Ok((0..deals).find_map(|_| Some(self.0.deal(rng)?.world.fork())))
    }
}

/// Tests a world dealt at the end of a history, by the parts of the game that make worlds.
pub(crate) fn check(
    game: &Ruleset,
    extractor: Option<&ExtractorPlan>,
    history: &[(Mover, Action)],
    rng: &mut Rng,
) -> Checked {
    let mut truth = game.start();
    let told = rules::apply(game, &mut *truth, history)?;
    let Some(Mover::Seat(seat)) =
        truth.turn().mover().filter(|_| Sampler::of(game) != Sampler::Particles)
    else {
        return Ok(());
    };
    let (told, observer) = (&told[seat.index()], Mover::Seat(seat));
    let mut follower = Follower::new(game, extractor, seat, rng)?;
    follower.observe(told)?;
    let Some(mut dealt) = follower.deal(16, rng)? else { return Ok(()) };
    let labels = |world: &dyn World, owner| {
        let mut labels = Vec::new();
        world.labels(owner, &mut labels);
        labels
    };
    ensure(dealt.turn().awaits(observer), "in a sampled world it is not the seat's turn")?;
    for subject in game.info().all_seats().filter(|&other| other != seat) {
        let Some(plan) = extractor else { break };
        let mut watcher = plan.make(game, seat, subject).map_err(words)?;
        told.iter().try_for_each(|percept| watcher.observe(percept).map(drop)).map_err(words)?;
        let fits = evidence::check_labels(watcher.evidence(), &labels(&*dealt, subject));
        fits.map_err(|cause| format!("in a sampled world {cause}"))?;
    }
    let (mut onward, start) = (Vec::new(), dealt.fork());
    while onward.len() < ONWARD {
        let turn = dealt.turn();
        let Some(by) = Some(observer).filter(|&observer| turn.awaits(observer)).or(turn.mover())
        else {
            break;
        };
        let fits =
            by != observer || rules::actions(&*dealt, observer) == rules::legal(follower.0.view());
        ensure(fits, "a sampled world gives the seat other actions than its view does")?;
        onward.push((by, dealt.random_action(by, rng)));
        let news = rules::apply(game, &mut *dealt, &onward[onward.len() - 1..])?;
        news[seat.index()].iter().try_for_each(|told| follower.0.observe(told)).map_err(words)?;
    }
    if let Some(possible) = possible::worlds(game, seat, told) {
        let future = possible::future(game, start, seat, &onward);
        let is_like = |world| possible::future(game, world, seat, &onward) == future;
        ensure(
            possible.into_iter().any(is_like),
            "a sampled world plays out unlike every world that fits the seat's percepts",
        )?;
    }
    Ok(())
}

/// Follows one seat through a history, and returns its turns and those for which no world was found.
pub(crate) fn failures(
    game: &Ruleset,
    extractor: Option<&ExtractorPlan>,
    seat: Seat,
    history: &[(Mover, Action)],
    rng: &mut Rng,
) -> Checked<(u64, u64)> {
    let mut world = game.start();
    let (mut follower, mut turns, mut failed) = (Follower::new(game, extractor, seat, rng)?, 0, 0);
    for &step in history {
        if step.0 == seat.into() {
            let found = follower.deal(Sampler::DEALS, rng)?.is_some();
            (turns, failed) = (turns + 1, failed + u64::from(!found));
            // A search goes on dealing, which gives the next turn's particles their ancestors.
            for _ in 0..if found && Sampler::of(game) == Sampler::Particles {
                Sampler::DEALS / 4
            } else {
                0
            } {
                follower.deal(1, rng)?;
            }
        }
        follower.observe(&rules::apply(game, &mut *world, &[step])?[seat.index()])?;
    }
    Ok((turns, failed))
}
