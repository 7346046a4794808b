//! How search fares in games of cards and tiles that have nothing but their rules.
//!
//! `cargo run --release --example card_games GAMES NODES GAME...` plays the first team by `Ismcts`
//! against `thumb` where the game has that agent, and otherwise against random play. The teams
//! change places on each deal.

use std::error::Error;
use std::time::Instant;

use bluffkit_core::parts::AgentPart;
use bluffkit_core::playing::{AgentPlan, NoClock, Seating};
use bluffkit_core::{Match, Registry, Ruleset, Seat, Seed, Spec};
use bluffkit_search::{Ismcts, Searcher, Settings};

/// Plays one game, and returns the searcher's payoff, its moves, and those with no exact world.
fn play(
    game: &Ruleset,
    searcher: &AgentPlan,
    rival: Option<&AgentPlan>,
    number: u64,
) -> Result<(f64, u64, u64), Box<dyn Error>> {
    let (seed, seat) = (Seed(number / 2), Seat((number % 2) as u8));
    let team = game.team_of(seat);
    let seating = |seat| match team.contains(seat) {
        true => Seating::from(searcher),
        false => rival.map_or(Seating::Person, Seating::from),
    };
    let mut played = Match::new(game, seed, game.info().all_seats().map(seating))?;
    let (mut rng, mut legal) = (seed.derive("rival", 0).rng(), Vec::new());
    while let Some(seat) = played.run(&NoClock)? {
        played.view(seat).ok_or("no view")?.legal(&mut legal);
        played.play(seat, rng.pick(&legal).ok_or("no action")?, 0)?;
    }
    let efforts = team.filter_map(|seat| Some(played.agent(seat)?.effort()));
    let effort: bluffkit_core::playing::Effort = efforts.sum();
    let scores = played.referee().scores().ok_or("it is not over")?;
    Ok((scores[seat.index()].into(), effort.moves, effort.blind))
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [games, nodes, specs @ ..] = &arguments[..] else {
        return Err("give GAMES NODES GAME...".into());
    };
    let mut registry = Registry::with(&[bluffkit_toys::register])?;
    let search = AgentPart::new("search", "", |_, setup| {
        let mut settings = Settings::default();
        settings.batches = true;
        let search = Ismcts::new(&setup.game, setup.seat, settings, setup.seed);
        Ok(Box::new(Searcher::from(search)) as _)
    });
    registry.add_agent(search.thinking())?;

    for spec in specs {
        let (game, began) = (registry.game(&spec.parse()?)?, Instant::now());
        let searcher = registry.agent(&game, &Spec::named("search").with("nodes", nodes))?;
        let rival = registry.agent(&game, &Spec::named("thumb")).ok();
        let results =
            (0..games.parse()?).map(|number| play(&game, &searcher, rival.as_ref(), number));
        let results: Vec<_> = results.collect::<Result<_, _>>()?;

        let pairs =
            Vec::from_iter(results.chunks_exact(2).map(|pair| (pair[0].0 + pair[1].0) / 2.0));
        let count = pairs.len() as f64;
        let score = pairs.iter().sum::<f64>() / count;
        let variance = pairs.iter().map(|pair| (pair - score).powi(2)).sum::<f64>() / (count - 1.0);
        let moves: u64 = results.iter().map(|result| result.1).sum();
        let blind: u64 = results.iter().map(|result| result.2).sum();
        println!(
            "{spec}: score {score:.3} ± {:.3}; {blind} of {moves} moves blind; {:.1} ms a move",
            1.96 * (variance / count).sqrt(),
            1000.0 * began.elapsed().as_secs_f64() / moves as f64,
        );
    }
    Ok(())
}
