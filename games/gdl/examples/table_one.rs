//! Plays one agent against another on each of some rulesheets, as in MINI-Player's Table 1.
//!
//! ```text
//! cargo run --release --example table_one 100 'portfolio(time_ms: 50)' 'uct(time_ms: 50)' sheets/*.kif
//! ```
//!
//! The first agent takes each seat in turn, and the second all the others. Against each other seat
//! it gets 100 for a higher goal, 50 for the same and 0 for a lower, so equal agents score 50.

use std::error::Error;

use bluffkit_core::{Registry, Ruleset, Seed, Spec};
use bluffkit_lab::{Entrant, play};
use rayon::prelude::*;

type Failure = Box<dyn Error + Send + Sync>;

fn main() -> Result<(), Failure> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [games, first, second, paths @ ..] = &arguments[..] else {
        return Err("give the number of games, two agents, and sheets".into());
    };
    let mut registry = Registry::with(&[bluffkit_gdl::register])?;
    registry.read_files_with(|path| std::fs::read(path).map_err(|error| error.to_string()));
    let (games, mut means) = (games.parse::<u64>()?, Vec::new());
    println!("sheet\tgames\tscore\tmargin");
    for path in paths {
        let game = registry.game(&Spec::named("gdl").with("path", format!("{path:?}")))?;
        let one = |index| score(&registry, &game, [first, second], index);
        let scores = (0..games).into_par_iter().map(one).collect::<Result<Vec<_>, _>>()?;
        let count = scores.len() as f64;
        let mean = scores.iter().sum::<f64>() / count;
        let variance =
            scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>() / (count - 1.0) / count;
        println!("{}\t{games}\t{mean:.1}\t{:.1}", game.info().title, 1.96 * variance.sqrt());
        means.push((mean, variance));
    }
    let (sum, variance) =
        means.iter().fold((0.0, 0.0), |sum, estimate| (sum.0 + estimate.0, sum.1 + estimate.1));
    let count = means.len() as f64;
    println!(
        "mean\t{}\t{:.1}\t{:.1}",
        count * games as f64,
        sum / count,
        1.96 * f64::sqrt(variance) / count
    );
    Ok(())
}

fn score(
    registry: &Registry,
    game: &Ruleset,
    agents: [&str; 2],
    index: u64,
) -> Result<f64, Failure> {
    let (our_seat, mut entrants) = (index as usize % game.seats(), Vec::new());
    for name in (0..game.seats()).map(|seat| agents[usize::from(seat != our_seat)]) {
        entrants.push(Entrant::new(name, &registry.agent(game, &name.parse()?)?, game)?);
    }
    // Other agents get other games, so that none is tuned to the games that it is measured on.
    let mut goals =
        play(game, &mut entrants, 0, index, Seed(index).derive(&agents.concat(), 0))?.scores;
    let our_goal = goals.remove(our_seat);
    let points = goals.iter().map(|other| 50.0 + 50.0 * f64::from(our_goal.total_cmp(other) as i8));
    Ok(points.sum::<f64>() / goals.len() as f64)
}
