//! The speed of random playouts, in CPU time: `cargo run --release --example card_playouts GAME...`.
//! A ply is a move or a dealt card. It prints the median of three seconds, with the least and the most.

use std::error::Error;

use bluffkit_core::{Registry, Seed};
use cpu_time::ProcessTime;

fn main() -> Result<(), Box<dyn Error>> {
    let registry = Registry::with(&[bluffkit_hanabi::register, bluffkit_spades::register])?;
    for spec in std::env::args().skip(1) {
        let (mut world, mut rng) = (registry.game(&spec.parse()?)?.start(), Seed(1).rng());
        let mut rates = [0; 3].map(|_| {
            let (began, mut plies) = (ProcessTime::now(), 0);
            while began.elapsed().as_secs() < 1 {
                for _ in 0..1000 {
                    world.restart();
                    plies += world.playout(&mut rng);
                }
            }
            plies as f64 / began.elapsed().as_secs_f64()
        });
        rates.sort_by(f64::total_cmp);
        let [least, median, most] = rates;
        println!("{spec}: {median:.0} plies a second ({least:.0} to {most:.0})");
    }
    Ok(())
}
