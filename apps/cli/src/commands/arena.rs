//! `bluffkit arena`

use anyhow::{Result, bail};
use bluffkit_core::Spec;
use bluffkit_core::text::counted;
use bluffkit_lab::arena;
use serde_json::json;

use crate::Usage;
use crate::context::{Context, Reading};
use crate::output::{self, interval, row, say};

#[derive(clap::Args)]
pub(crate) struct Arena {
    /// The game
    game: Spec,
    /// An agent for each seat; they change seats each game
    #[arg(required = true, value_name = "AGENT")]
    agents: Vec<Spec>,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// How many to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Arena {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let game = context.game(Some(&self.game))?;
        if self.agents.len() != game.seats() {
            bail!(Usage(format!("`{}` needs {}", game.id(), counted(game.seats(), "agent"))));
        }
        let plan = |spec: &Spec| {
            Ok((spec.to_string(), context.agent(&game, Some(spec), &Reading::default())?))
        };
        let agents: Vec<_> = self.agents.iter().map(plan).collect::<Result<_>>()?;
        let (games, seed) = (self.games as usize, context.seed_or_any()?);
        super::use_threads(self.threads)?;

        let bar = output::progress("games", games);
        let tallies = arena::run(&game, &agents, games, seed, &|_| bar.inc(1))?;
        drop(bar);
        if context.json {
            let ([wins, draws, losses], score) = (tallies[0].results, tallies[0].score);
            let object = json!({
                "games": games, "wins": wins, "draws": draws, "losses": losses,
                "score": score.mean, "interval": score.interval, "seed": seed,
            });
            return Ok(say!("{object}")?);
        }
        let mut rows = vec![row!["agent", "won", "drawn", "lost", "score", "95% interval"]];
        for ((name, _), tally) in agents.iter().zip(tallies) {
            let ([wins, draws, losses], decimal) = (tally.results, |score| format!("{score:.3}"));
            rows.push(row![
                name,
                wins,
                draws,
                losses,
                decimal(tally.score.mean),
                interval(tally.score, decimal)
            ]);
        }
        say!("{} of {}, seed {}:", counted(games, "game"), game.spec(), seed.0)?;
        Ok(output::table(&rows)?)
    }
}
