//! Times each kernel of the integer network on one file of weights, in CPU time:
//!
//! ```sh
//! cargo run --release --example network_speed games/ghosts/trained/seer.net
//! ```

use std::error::Error;
use std::hint::black_box;

use bluffkit_core::Seed;
use bluffkit_learn::network::{Encoding, Kernel, Network, ONE, Scores};
use cpu_time::ThreadTime;

/// About what a position in the middle of a game of Ghosts has.
const INPUTS: usize = 28;
const ACTIONS: usize = 18;

fn main() -> Result<(), Box<dyn Error>> {
    let network = Network::open(&std::fs::read(std::env::args().nth(1).ok_or("name a file")?)?)?;
    let (shape, mut rng) = (network.shape(), Seed(1).rng());
    let mut any = |count: u16| rng.below(count.into()) as u16;
    let encodings = [(); 500].map(|()| {
        let mut encoding = Encoding::default();
        (0..INPUTS).for_each(|_| encoding.input(any(shape.inputs), ONE));
        (0..ACTIONS).for_each(|_| encoding.action(&[(); 8].map(|()| (any(shape.keys), ONE))));
        encoding
    });
    for kernel in [Kernel::Portable, Kernel::Best] {
        let (mut scores, clock, calls) = (Scores::with(kernel), ThreadTime::now(), 200_000);
        for encoding in encodings.iter().cycle().take(calls) {
            black_box(network.judge(encoding, &mut scores));
        }
        println!(
            "{kernel:?}: {:.2} µs a position",
            1e6 * clock.elapsed().as_secs_f64() / calls as f64
        );
    }
    Ok(())
}
