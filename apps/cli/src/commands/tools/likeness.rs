//! `bluffkit likeness`

use std::path::PathBuf;

use anyhow::{Result, bail};
use bluffkit_core::parts::Selection;
use bluffkit_core::text::counted;
use bluffkit_core::{Ruleset, Seed, Spec};
use bluffkit_lab::likeness::{self, Comparison, Teacher};
use bluffkit_lab::report::LearningReport;
use bluffkit_store::Filter;
use clap::value_parser;

use super::Threads;
use super::reports::{self, Folder};
use crate::Usage;
use crate::context::{Context, Reading};
use crate::output::{self, note};

#[derive(clap::Args)]
pub(crate) struct Likeness {
    /// The game
    game: Spec,
    /// The agents to test
    #[arg(required = true, value_name = "AGENT")]
    agents: Vec<Spec>,
    /// The players whose stored games they are compared with [default: you]
    #[arg(long, value_name = "NAME", num_args = 1..)]
    player: Vec<String>,
    /// Test on every Nth game, or on all with 1; weights that learnt from a player are tested on the rest instead
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = value_parser!(u16).range(1..))]
    hold_out: u16,
    /// How many games each agent plays, in a game with measures of style
    #[arg(long, value_name = "N", default_value_t = 100)]
    games: u32,
    /// Who takes the other seats in those games; without one they are played only in a game for one
    #[arg(long, value_name = "AGENT")]
    against: Option<Spec>,
    /// What to call the agents [default: as they are written]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    names: Vec<String>,
    /// Write the report here, as HTML and JSON
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
    /// Replace a report that is there
    #[arg(long, requires = "report")]
    force: bool,
    #[command(flatten)]
    threads: Threads,
}

impl Likeness {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        if ![0, self.agents.len()].contains(&self.names.len()) {
            bail!(Usage("--names needs one name for each agent".into()));
        }
        let (game, seed) = (context.game(Some(&self.game))?, context.seed.unwrap_or(Seed(0)));
        let plan = |spec| context.agent(&game, Some(spec), &Reading::default());
        let agents = self.agents.iter().enumerate().map(|(index, spec)| {
            Ok((self.names.get(index).cloned().unwrap_or_else(|| spec.to_string()), plan(spec)?))
        });
        let agents = agents.collect::<Result<_>>()?;
        let players =
            if self.player.is_empty() { vec![context.player(None)?] } else { self.player };
        let teachers = players.iter().map(|name| teacher(context, &game, name, self.hold_out));
        let mut comparison = Comparison::new(&game, teachers.collect::<Result<_>>()?, agents, seed);
        if let Some(teacher) = comparison.teachers.iter().find(|teacher| teacher.tested() == 0) {
            let name = &teacher.name;
            match self::teacher(context, &game, name, self.hold_out)?.tested() {
                0 => bail!(
                    "`{name}` has fewer than {} games; --hold-out 1 tests on all",
                    self.hold_out
                ),
                _ => bail!(
                    "the weights have learnt from every game of `{name}`; play more, or train with a --hold-out"
                ),
            }
        }
        comparison.games = self.games as usize;
        comparison.opponent = self.against.as_ref().map(plan).transpose()?;
        let folder = Folder::prepare(self.report.as_deref(), &LearningReport::FILES, self.force)?;
        self.threads.apply()?;

        let title = format!("Likeness to {}", players.join(", "));
        let mut report = LearningReport::new(title, game.spec().clone(), seed);
        report.likeness = Some(compare(context, &comparison)?);
        let written = folder.write(|| report.files());
        reports::show(context, &report, &report.tables()).and(written)
    }
}

/// A player with their stored games, of which every `hold_out`th is for testing.
pub(super) fn teacher(
    context: &Context,
    game: &Ruleset,
    name: &str,
    hold_out: u16,
) -> Result<Teacher> {
    let (store, name) = (context.store()?, context.player(Some(name))?);
    let places = store.places(Filter::new(Some(game.id()), Some(&name)))?;
    let mut records: Vec<_> =
        places.into_iter().map(|place| store.record(place)).collect::<Result<_, _>>()?;
    let same_game = Selection::same_game(&context.registry, game);
    records.retain(|record| same_game.includes(&record.header));
    if records.is_empty() {
        bail!("`{name}` has no stored game of {}; play or import some", game.id());
    }
    let teacher = Teacher::new(&context.registry, &name, &records, hold_out.into())?;
    if teacher.repeats() > 0 {
        let games = counted(teacher.repeats(), "game");
        note(format_args!(
            "Left out: {games} of {name} with the seed or the moves of an earlier one."
        ));
    }
    Ok(teacher)
}

pub(super) fn compare(context: &Context, comparison: &Comparison) -> Result<likeness::Likeness> {
    for (name, _) in comparison.agents.iter().filter(|(_, plan)| plan.provenance().is_partial) {
        note(format_args!(
            "The weights of {name} do not say which games they learnt from, so this test is fair only with the games and the --hold-out of their training. Train them again to be sure."
        ));
    }
    let bar = output::progress("games", comparison.steps());
    Ok(comparison.run(&context.registry, &|| bar.inc(1))?)
}
