//! One module for each command.

mod arena;
mod bench;
mod check;
mod connect;
mod evaluate;
mod export;
mod import;
mod list;
mod new;
mod perft;
mod play;
mod profile;
mod replay;
mod solve;
mod train;

use std::ffi::OsString;
use std::time::Duration;

use anyhow::Result;

use crate::context::Context;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Play in the terminal, or go on with the game you left
    #[command(
        after_help = "Example: bluffkit play ghosts --vs 'ismcts(time_ms: 100)' --player ann"
    )]
    Play(play::Play),
    /// Show the games, extractors, profilers, agents and transports, with their options
    #[command(after_help = "Example: bluffkit list --json")]
    List(list::List),
    /// Store games from exported records or from a game's own log format
    #[command(after_help = "Example: bluffkit import ghosts --players ann,bo logs/")]
    Import(import::Import),
    /// Write finished games as RON
    #[command(after_help = "Example: bluffkit export --player ann --out ann.ron")]
    Export(export::Export),
    /// Step through a finished game with nothing hidden
    #[command(after_help = "Example: bluffkit replay 12")]
    Replay(replay::Replay),
    /// List players, show one's tells, or rename, merge or forget one
    #[command(after_help = "Example: bluffkit profile ann")]
    Profile(profile::Profile),
    /// Test how well profilers read a player
    #[command(
        after_help = "Example: bluffkit evaluate ghosts --player ann --profiler prototype bayes --out report"
    )]
    Evaluate(evaluate::Evaluate),
    /// Let agents play each other
    #[command(
        after_help = "Example: bluffkit arena ghosts 'ismcts(nodes: 1000)' random --games 100"
    )]
    Arena(arena::Arena),
    /// Play on a Geister competition's server
    #[command(
        after_help = "Example: bluffkit connect geister 127.0.0.1:10000 --agent 'default(time_ms: 100)' --games 10"
    )]
    Connect(connect::Connect),
    /// Find the shortest forced win in each puzzle of a file
    #[command(after_help = "Example: bluffkit solve ghosts puzzles.csv")]
    Solve(solve::Solve),
    /// Train an agent's network by self-play, or fit a profiler's population prior
    #[command(after_help = "Example: bluffkit train ghosts --seed 1 --out my.net")]
    Train(train::Train),
    /// Start a plugin: write a small working crate
    #[command(after_help = "Example: bluffkit new game duel")]
    New(new::New),
    /// Test games, profilers and transports for faults and leaks
    #[command(after_help = "Example: bluffkit check duel --plugin target/release/libduel.so")]
    Check(check::Check),
    /// Count the paths of actions to a depth
    #[command(after_help = "Example: bluffkit perft ghosts --depth 4")]
    Perft(perft::Perft),
    /// Time uniformly random playouts, and optionally a profiler
    #[command(after_help = "Example: bluffkit bench ghosts --seconds 2")]
    Bench(bench::Bench),
}

impl Default for Command {
    fn default() -> Command {
        Command::Play(play::Play::default())
    }
}

impl Command {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        match self {
            Command::Play(command) => command.run(context),
            Command::List(command) => command.run(context),
            Command::Import(command) => command.run(context),
            Command::Export(command) => command.run(context),
            Command::Replay(command) => command.run(context),
            Command::Profile(command) => command.run(context),
            Command::Evaluate(command) => command.run(context),
            Command::Arena(command) => command.run(context),
            Command::Connect(command) => command.run(context),
            Command::Solve(command) => command.run(context),
            Command::Train(command) => command.run(context),
            Command::New(command) => command.run(context),
            Command::Check(command) => command.run(context),
            Command::Perft(command) => command.run(context),
            Command::Bench(command) => command.run(context),
        }
    }
}

/// Lets `play`'s own flags be used without the word `play`, as in `bluffkit --vs random`.
pub(crate) fn with_play_implied(mut arguments: Vec<OsString>) -> Vec<OsString> {
    use clap::{Parser, Subcommand};
    let names_one = arguments.iter().filter_map(|word| word.to_str()).any(Command::has_subcommand);
    let parsed = crate::Cli::try_parse_from(&arguments);
    if !names_one
        && parsed.is_err_and(|error| error.kind() == clap::error::ErrorKind::UnknownArgument)
    {
        arguments.insert(1, "play".into());
    }
    arguments
}

#[derive(clap::Args)]
struct Threads {
    /// How many games to work on at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    fn apply(&self) -> Result<()> {
        Ok(rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, usize::from))
            .build_global()?)
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("give a number of seconds above 0")
}
