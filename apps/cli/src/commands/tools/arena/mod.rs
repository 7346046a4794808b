//! `bluffkit arena`

mod journal;

use std::sync::Once;

use anyhow::{Result, bail};
use bluffkit_core::records::{COMPUTER, FORGOTTEN};
use bluffkit_core::text::counted;
use bluffkit_core::{Ruleset, Spec};
use bluffkit_lab::arena::{Design, Learning, Outcome, Played, Sprt, Tournament};
use bluffkit_lab::shard::Shard;
use bluffkit_store::Added;
use clap::value_parser;

use super::Threads;
use crate::Usage;
use crate::context::{Context, Reading};
use crate::output::{self, note, say};
use journal::Journal;

#[derive(clap::Args)]
pub(crate) struct Arena {
    /// The game
    game: Spec,
    /// An agent for each seat, or more for a round robin
    #[arg(required = true, value_name = "AGENT")]
    agents: Vec<Spec>,
    /// How many games each pairing plays; seats alternate
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..))]
    games: u32,
    /// Let profiles build up from game to game; otherwise each game starts with empty ones
    #[arg(long)]
    learn: bool,
    /// Empty the profiles after every N games, which also lets matches run side by side
    #[arg(long, value_name = "N", requires = "learn", value_parser = value_parser!(u32).range(1..))]
    match_length: Option<u32>,
    /// Do not score the first N games of each match
    #[arg(long, value_name = "N", requires = "learn", default_value_t = 0)]
    history: u32,
    /// Stop once a sequential test tells whether the first agent leads by ELO0 or by ELO1
    #[arg(long, value_name = "ELO0,ELO1", value_parser = sprt, allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Store the games at the end, so that they can be replayed and evaluated
    #[arg(long)]
    record: bool,
    /// What to call the agents [default: as they are written]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    names: Vec<String>,
    /// Play only this share of the games, and print it for `merge`; it needs --seed
    #[arg(long, value_name = "I/N", conflicts_with = "sprt")]
    shard: Option<Shard>,
    /// Start again, even if this arena was interrupted
    #[arg(long)]
    restart: bool,
    #[command(flatten)]
    threads: Threads,
}

fn sprt(text: &str) -> Result<Sprt, &'static str> {
    let number = |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= 2000.0);
    let ends = text.split_once(',').and_then(|(low, high)| number(low).zip(number(high)));
    let test = ends.filter(|(low, high)| low < high).map(|(elo0, elo1)| Sprt { elo0, elo1 });
    test.ok_or("give two Elo differences, the lower first, like 0,30")
}

impl Arena {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        if self.shard.is_some() && context.seed.is_none() {
            bail!(Usage("give every shard the same --seed".into()));
        }
        let mut tournament = self.tournament(context, &context.game(Some(&self.game))?)?;
        self.threads.apply()?;
        let agents: Vec<_> =
            tournament.agents.iter().map(|(name, plan)| (name, plan.spec())).collect();
        let Tournament { game, games, learning, sprt, .. } = &tournament;
        let settings = format!(
            "{game:?} {agents:?} {games} {learning:?} {sprt:?} {:?} {} {:?}",
            context.seed, self.record, self.shard
        );
        let inputs = tournament.inputs();
        let opened = context.data_dir().and_then(|dir| {
            let folder = dir.join(bluffkit_store::ARENAS);
            Journal::open(&folder, &settings, tournament.seed, &inputs, self.restart)
        });
        let (journal, earlier) = match opened {
            Ok((journal, seed, earlier)) => {
                tournament.seed = seed;
                (Some(journal), earlier)
            }
            Err(error) => {
                note(format_args!("This run cannot be resumed if it is interrupted: {error:#}"));
                (None, Vec::new())
            }
        };
        if !earlier.is_empty() {
            note(format_args!(
                "Resuming after {}; --restart starts again.",
                counted(earlier.len(), "game")
            ));
        }

        if self.record && self.shard.is_none() {
            // A store that cannot be opened wastes no games.
            context.store()?;
        }
        let design = tournament.design();
        let bar = output::progress("games", design.games_of(self.shard.unwrap_or(Shard::WHOLE)));
        bar.set_position(earlier.len() as u64);
        let first_game = Once::new();
        let watch = |played: &Played| {
            bar.inc(1);
            let Some(journal) = &journal else { return Ok(()) };
            let mut forgotten = Ok(());
            // By now a bot has shown which of its files it writes to.
            first_game.call_once(|| forgotten = journal.forget_outputs(&inputs));
            forgotten
                .and_then(|()| journal.add(played))
                .map_err(|error| format!("cannot keep the games so far: {error:#}"))
        };
        if let Some(shard) = self.shard {
            let piece = tournament.run_shard(shard, earlier, &watch)?;
            drop(bar);
            say!("{}", serde_json::to_string(&piece)?)?;
            journal.into_iter().for_each(Journal::close);
            return Ok(());
        }
        let outcome = tournament.run(earlier, &watch)?;
        drop(bar);
        let stored = store(context, &design, &outcome)?;
        journal.into_iter().for_each(Journal::close);
        report(context, &design, &outcome, stored)
    }

    fn tournament(&self, context: &Context, game: &Ruleset) -> Result<Tournament> {
        if ![0, self.agents.len()].contains(&self.names.len()) {
            bail!(Usage("--names needs one name for each agent".into()));
        }
        let mut agents = Vec::new();
        for (index, spec) in self.agents.iter().enumerate() {
            let mut name = self.names.get(index).cloned().unwrap_or_else(|| spec.to_string());
            if self.record {
                name = context
                    .player(Some(&name))
                    .map_err(|error| Usage(format!("{error}; use --names")))?;
                check_name(&name)?;
            }
            agents.push((name, context.agent(game, Some(spec), &Reading::default())?));
        }
        let adapts = agents.iter().any(|(_, plan)| plan.adapts());
        if adapts && !self.learn {
            note("An agent adapts between games, so they are played in order, as with --learn.");
        } else if !self.learn
            && self
                .agents
                .iter()
                .any(|spec| spec.option("profiler").is_some_and(|p| !p.contains("none")))
        {
            note("Without --learn, each game starts from an empty profile.");
        }
        let mut tournament =
            Tournament::new(game, agents, self.games as usize, context.seed_or_any()?);
        let (length, history) =
            (self.match_length.unwrap_or(self.games) as usize, self.history as usize);
        tournament.learning = (self.learn || adapts).then_some(Learning::new(length, history));
        tournament.sprt = self.sprt;
        tournament.keeps_records = self.record;
        tournament.check().map_err(|error| Usage(error.to_string()))?;
        Ok(tournament)
    }
}

fn check_name(name: &str) -> Result<()> {
    if name == COMPUTER {
        bail!(Usage(format!(
            "`{COMPUTER}` is everyone's opponent; give the agent another name with --names"
        )));
    } else if name == FORGOTTEN {
        bail!(Usage(format!("`{name}` marks an erased player; give another name with --names")));
    }
    Ok(())
}

/// Stores the games, if they were to be recorded, and returns how many of them were new.
pub(super) fn store(
    context: &Context,
    design: &Design,
    outcome: &Outcome,
) -> Result<Option<usize>> {
    if !design.keeps_records {
        return Ok(None);
    }
    design.agents.iter().try_for_each(|(name, _)| check_name(name))?;
    let added = context.store()?.add(outcome.records.iter().map(|(record, _)| record))?;
    Ok(Some(added.iter().filter(|added| matches!(added, Added::New(_))).count()))
}

pub(super) fn report(
    context: &Context,
    design: &Design,
    outcome: &Outcome,
    stored: Option<usize>,
) -> Result<()> {
    let (mut object, mut text) = (outcome.to_json(design), outcome.to_text(design));
    if let Some(stored) = stored {
        let duplicates = outcome.records.len() - stored;
        (object["stored"], object["duplicates"]) = (stored.into(), duplicates.into());
        text += &format!("Stored {}.", counted(stored, "game"));
        if duplicates > 0 {
            text += &format!(
                " The store had the other {duplicates} already; another --seed gives new ones."
            );
        }
    }
    match context.json {
        true => Ok(say!("{object}")?),
        false => Ok(say!("{}", text.trim_end())?),
    }
}
