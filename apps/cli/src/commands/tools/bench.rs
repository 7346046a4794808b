//! `bluffkit bench`

use std::time::Duration;

use anyhow::Result;
use bluffkit_core::{Seed, Spec};
use bluffkit_lab::bench::{self, Cost, Pace, Speed};
use serde_json::json;

use super::seconds;
use crate::context::{Context, Reading};
use crate::output::{self, row, say};

#[derive(clap::Args)]
pub(crate) struct Bench {
    /// The game [default: ghosts]
    game: Option<Spec>,
    /// How long to run, shared between the measurements
    #[arg(long, value_name = "S", default_value = "3", value_parser = seconds)]
    seconds: Duration,
    /// How many threads play; one is timed by CPU time, and several by the clock
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: u16,
    #[command(flatten)]
    reading: Reading,
    /// Time this agent's moves instead, in games against itself
    #[arg(long, conflicts_with = "threads")]
    agent: Option<Spec>,
}

impl Bench {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let game = context.game(self.game.as_ref())?;
        if self.agent.is_some() {
            let plan = context.agent(&game, self.agent.as_ref(), &self.reading)?;
            let pace = bench::agent(&game, &plan, self.seconds, context.seed.unwrap_or(Seed(0)))?;
            return show_pace(&pace, context.json);
        }
        let asked = self.reading.profiler.is_some() || self.reading.extractor.is_some();
        let method = asked.then(|| context.method(&game, &self.reading)).transpose()?;
        let time = self.seconds / (3 + u32::from(asked));
        let (threads, seed) = (self.threads.into(), context.seed.unwrap_or(Seed(0)));
        let batched = bench::batches(&game, time, threads, seed);
        let whole = bench::playouts(&game, time, threads, seed);
        let stepped = bench::steps(&game, time, threads, seed);
        let cost = method.as_ref().map(|method| bench::profiler(method, time, seed)).transpose()?;

        if context.json {
            let object = json!({
                "plies_per_s": batched.plies_per_s, "playouts_per_s": batched.playouts_per_s,
                "one_by_one": whole, "step_by_step": stepped, "threads": threads, "profiler": cost,
            });
            return Ok(say!("{object}")?);
        }
        let line = |name: &str, speed: Speed| {
            row![
                name,
                format!("{:.1} million", speed.plies_per_s / 1e6),
                format!("{:.0}", speed.playouts_per_s)
            ]
        };
        let heading = row!["", "plies a second", "playouts a second"];
        output::table(&[
            heading,
            line("batches of playouts", batched),
            line("whole playouts", whole),
            line("step by step", stepped),
        ])?;
        if let Some((method, cost)) = method.zip(cost) {
            let Cost { score_us, belief_us, profile_bytes, .. } = cost;
            say!(
                "{} on {}, after {} random games:",
                method.profiler_spec(),
                method.extractor_spec(),
                Cost::GAMES
            )?;
            say!(
                "{score_us:.2} µs to score a position, {belief_us:.2} µs with the belief; {profile_bytes} bytes"
            )?;
        }
        Ok(())
    }
}

fn show_pace(pace: &Pace, json: bool) -> Result<()> {
    if json {
        return Ok(say!("{}", json!(pace))?);
    }
    let Pace { moves, nodes_per_s, median_ms, slow_ms, slowest_ms, .. } = pace;
    say!("{moves} moves, at {nodes_per_s:.0} nodes a second by the clock.")?;
    Ok(say!(
        "Half took up to {median_ms:.2} ms, 99.9% up to {slow_ms:.2} ms, and all up to {slowest_ms:.2} ms."
    )?)
}
