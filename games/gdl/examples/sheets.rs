//! Measures how soon each of some rulesheets is ready, and how fast `uct` searches it.
//!
//! ```text
//! cargo run --release --example sheets 2 sheets/*.kif
//! ```
//!
//! The first argument is the seconds of search for each. Both figures are in CPU time. The states
//! are those of whole simulations from the start, with the work of the tree included.

use std::error::Error;
use std::time::Duration;

use bluffkit_core::playing::Progress;
use bluffkit_core::{Registry, Seat, Seed, Spec};
use bluffkit_gdl::Gdl;
use cpu_time::ThreadTime;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let time =
        Duration::from_secs_f64(arguments.next().ok_or("give seconds, and sheets")?.parse()?);
    let mut registry = Registry::with(&[bluffkit_gdl::register])?;
    registry.read_files_with(|path| std::fs::read(path).map_err(|error| error.to_string()));
    println!("sheet\tnodes\tready_s\tplayouts_per_s\tstates_per_s");
    for path in arguments {
        let began = ThreadTime::now();
        let game = registry.game(&Spec::named("gdl").with("path", format!("{path:?}")))?;
        let (ready, size) =
            (began.elapsed().as_secs_f64(), Gdl::read(game.options())?.network_size());
        let (plan, began, mut totals) =
            (registry.agent(&game, &Spec::named("uct"))?, ThreadTime::now(), [0; 2]);
        // A small game is soon solved, and is then searched again.
        for seed in (0..).take_while(|_| began.elapsed() < time) {
            let mut agent = plan.agent(Seat(0), Seed(seed))?;
            while began.elapsed() < time && agent.ponder(64) == Progress::More {}
            agent.strategies().iter().for_each(|usage| {
                totals = [totals[0] + usage.simulations, totals[1] + usage.plies]
            });
        }
        let [playouts, states] = totals.map(|count| count as f64 / began.elapsed().as_secs_f64());
        let size = size.map_or("-".into(), |size| size.to_string());
        println!("{}\t{size}\t{ready:.2}\t{playouts:.0}\t{states:.0}", game.info().title);
    }
    Ok(())
}
