//! `bluffkit evaluate`

use anyhow::{Result, bail};
use bluffkit_core::text::counted;
use bluffkit_core::{Seed, Spec};
use bluffkit_lab::{evaluation, stats};
use bluffkit_store::Filter;
use serde_json::json;

use crate::context::{Context, Reading};
use crate::output::{self, interval, note, percent, row, say};

#[derive(clap::Args)]
pub(crate) struct Evaluate {
    /// The game [default: ghosts]
    game: Option<Spec>,
    /// The player whose stored games are used [default: you]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// The profilers to test [default: the default one]
    #[arg(long, num_args = 1..)]
    profiler: Vec<Spec>,
    /// The extractor that gives them evidence
    #[arg(long)]
    extractor: Option<Spec>,
}

impl Evaluate {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let game = context.game(self.game.as_ref())?;
        let mut profilers: Vec<_> = self.profiler.into_iter().map(Some).collect();
        profilers.resize(profilers.len().max(1), None);
        let method = |profiler| {
            context.method(&game, &Reading { profiler, extractor: self.extractor.clone() })
        };
        let methods: Vec<_> = profilers.into_iter().map(method).collect::<Result<_>>()?;

        let (store, player) = (context.store()?, context.player(self.player.as_deref())?);
        let places = store.places(Filter { game: Some(game.id()), player: Some(&player) })?;
        let skipped = |place, why| note(format_args!("Game {place} is left out: {why}"));
        let episodes: Vec<_> =
            store.episodes(&context.registry, &methods[0], &player, &places, skipped).collect();

        let (mut rows, mut results) =
            (vec![row!["profiler", "games", "error", "95% interval", "chance"]], vec![]);
        for method in &methods {
            let scores = evaluation::leave_one_out(method, &episodes)?;
            if scores.len() < 2 {
                bail!(
                    "{player} has moved in {}, and leaving one out needs two",
                    counted(scores.len(), "game")
                );
            }
            let errors: Vec<f64> = scores.iter().map(|score| score.error).collect();
            let error = stats::bootstrap(&errors, context.seed.unwrap_or(Seed(0)));
            let chance =
                stats::mean(&scores.iter().map(|score| score.chance_error).collect::<Vec<_>>());
            let name = method.profiler_spec();
            rows.push(row![
                name,
                scores.len(),
                percent(error.mean),
                interval(error, percent),
                percent(chance)
            ]);
            results.push(json!({
                "profiler": name, "games": scores.len(), "error": error.mean,
                "interval": error.interval, "chance_error": chance,
            }));
        }
        if context.json {
            return Ok(say!("{}", json!({"player": player, "results": results}))?);
        }
        say!("Leave-one-game-out error on {player}, with {}:", methods[0].extractor_spec())?;
        Ok(output::table(&rows)?)
    }
}
