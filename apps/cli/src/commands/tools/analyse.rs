//! `bluffkit analyse`

use anyhow::Result;
use bluffkit_core::text::counted;
use bluffkit_core::{Ruleset, Seat, Spec};
use bluffkit_lab::analysis::{self, Analysis, PHASES};
use serde_json::{Map, Value, json};

use crate::context::{Context, Reading};
use crate::output::{self, row, say};

#[derive(clap::Args)]
pub(crate) struct Analyse {
    /// The game
    game: Spec,
    /// The agent whose thinking is shown
    #[arg(long, default_value = "portfolio")]
    agent: Spec,
    /// The agent in the other seats [default: the same]
    #[arg(long, value_name = "AGENT")]
    vs: Option<Spec>,
    /// How many games to play, taking each seat in turn; the moves of the first are shown
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// How many actions to show for each move
    #[arg(long, value_name = "N", default_value_t = 8)]
    top: usize,
}

impl Analyse {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let game = context.game(Some(&self.game))?;
        let plan = |spec| context.agent(&game, Some(spec), &Reading::default());
        let (agent, others) = (plan(&self.agent)?, plan(self.vs.as_ref().unwrap_or(&self.agent))?);
        let (seed, bar) = (context.seed_or_any()?, output::progress("games", self.games as usize));
        let mut games = Vec::new();
        for index in 0..self.games as usize {
            let (seat, seed) =
                (Seat((index % game.seats()) as u8), seed.derive("game", index as u64));
            games.push(analysis::analyse(&game, [&agent, &others], seat, seed)?);
            bar.inc(1);
        }
        drop(bar);

        let whole = analysis::usage(&games, [0.0, 1.0]);
        let seconds = games
            .iter()
            .flat_map(|analysis| &analysis.moves)
            .map(|thought| thought.seconds)
            .sum::<f64>()
            .max(1e-9);
        let simulations = whole.iter().map(|usage| usage.simulations).sum::<u64>() as f64 / seconds;
        let plies = whole.iter().map(|usage| usage.plies).sum::<u64>() as f64 / seconds;
        let best = PHASES.map(|(phase, part)| (phase, analysis::favourite(&games, part)));
        let shares = Vec::from_iter((1..=10).map(|tenths| shares(&games, tenths)));
        if context.json {
            let best =
                Map::from_iter(best.map(|(phase, strategy)| (phase.into(), json!(strategy))));
            let shares = Vec::from_iter(shares.into_iter().map(Value::from_iter));
            let object = json!({
                "seed": seed, "best": best, "shares": shares, "simulations_per_s": simulations,
                "plies_per_s": plies, "games": games,
            });
            return Ok(say!("{object}")?);
        }
        say!("{}, seed {}, {}.", game.spec().brief(), seed.0, counted(games.len(), "game"))?;
        self.show_moves(&game, &games[0])?;
        if simulations == 0.0 {
            return Ok(());
        }
        say!(
            "\nEach strategy's share of the simulations, in percent, up to each point of the game:"
        )?;
        let heading =
            row!["game"].into_iter().chain(whole.iter().map(|usage| usage.strategy.clone()));
        let line = |(tenths, shares): (u32, &Vec<(String, f64)>)| {
            let cells = shares.iter().map(|(_, share)| format!("{:.1}", 100.0 * share));
            row![format!("{tenths}0%")].into_iter().chain(cells).collect()
        };
        output::table(&Vec::from_iter(
            [heading.collect()].into_iter().chain((1..).zip(&shares).map(line)),
        ))?;
        let best = best.map(|(phase, strategy)| {
            format!("{phase} {}", strategy.as_deref().unwrap_or("(no search)"))
        });
        say!("The best strategy by phase: {}.", best.join(", "))?;
        Ok(say!("{simulations:.0} simulations and {plies:.0} steps a second, by the clock.")?)
    }

    fn show_moves(&self, game: &Ruleset, analysis: &Analysis) -> Result<()> {
        let mut rows = vec![row!["step", "action", "value", "visits"]];
        for thought in &analysis.moves {
            let mut step = Some((thought.step + 1).to_string());
            for (rank, candidate) in thought.candidates.iter().enumerate() {
                let is_played = candidate.action == thought.played;
                if rank < self.top || is_played {
                    let action =
                        format!("{}{}", candidate.action, if is_played { " *" } else { "" });
                    let (value, visits) = (
                        format!("{:.1}", 100.0 * candidate.value),
                        format!("{:.0}", candidate.visits),
                    );
                    rows.push(row![step.take().unwrap_or_default(), action, value, visits]);
                }
            }
            rows.extend(step.map(|step| row![step, format!("{} *", thought.played), "-", "-"]));
        }
        let seat = game.info().seat_name(analysis.seat);
        say!(
            "As {seat} it scored {:.0} of 100. A * marks what it played.",
            100.0 * analysis.score
        )?;
        Ok(output::table(&rows)?)
    }
}

/// Each strategy's share of the simulations in the first tenths of the games.
fn shares(games: &[Analysis], tenths: u32) -> Vec<(String, f64)> {
    let usage = analysis::usage(games, [0.0, f64::from(tenths) / 10.0]);
    let all = usage.iter().map(|used| used.simulations).sum::<u64>().max(1);
    usage.into_iter().map(|used| (used.strategy, used.simulations as f64 / all as f64)).collect()
}
