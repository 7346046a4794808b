//! Fitting a profiler's prior to a game's simulated population.

use bluffkit_core::profiling::{Method, Profile};
use bluffkit_core::{Registry, Seed, Spec};

use crate::LabError;
use crate::evaluation::{Tick, simulate, sparring_partner};

/// Profiles `players` individuals over `games` games each, and pools what was learnt.
///
/// The kinds of the game's population take turns. Each individual has its own `style` and noise,
/// and meets either the search or another individual.
pub fn fit_prior(
    registry: &Registry,
    method: &Method,
    players: usize,
    games: usize,
    seed: Seed,
    tick: Tick<'_>,
) -> Result<Vec<u8>, LabError> {
    let (game, method) = (method.game(), method.without_prior());
    let kinds = &game.info().population;
    let unable = || LabError::Design(format!("`{}` takes no prior", method.profiler_spec().name()));
    if kinds.is_empty() {
        return Err(LabError::Design(format!("`{}` has no simulated population", game.id())));
    }
    Profile::pool(&[method.profile()?])?.ok_or_else(unable)?;

    let profile = |index: usize| {
        let seed = seed.derive("player", index as u64);
        let mut rng = seed.rng();
        let mut individual = |kind: usize| {
            let spec: Spec = kinds[kind % kinds.len()].parse()?;
            registry.agent(
                game,
                &spec.with("style", rng.bits()).with("noise", rng.below(30) as f64 / 100.0),
            )
        };
        let (player, rival) = (individual(index)?, individual(index / kinds.len() / 2)?);
        let opponent = if (index / kinds.len()).is_multiple_of(2) {
            rival
        } else {
            registry.agent(game, &sparring_partner())?
        };
        let mut profile = method.profile()?;
        for (record, seat) in simulate(game, &player, &opponent, games, seed)? {
            profile.study(&method.episode(game, &record, seat)?);
        }
        tick();
        Ok(profile)
    };
    let members: Vec<Profile> = (0..players).map(profile).collect::<Result<_, LabError>>()?;
    Profile::pool(&members)?.ok_or_else(unable)
}
