//! The `bluffkit` program: games with hidden information, played and studied from a terminal.

mod commands;
mod config;
mod context;
mod files;
mod hint;
mod lines;
mod output;
mod parts;
mod plugins;
mod review;
mod sitting;
mod terminal;

use std::process::ExitCode;

use bluffkit_core::parts::Kind;
use bluffkit_core::{Broken, PartError};
use bluffkit_lab::LabError;
use clap::Parser;

use crate::commands::Command;
use crate::context::{Context, Globals};

/// Play games with hidden information against a computer that learns how you play.
///
/// With no command it plays Ghosts. A part (a game, extractor, profiler or agent) is written NAME
/// or NAME(option: value, ...); `bluffkit list` shows them all.
#[derive(Parser)]
#[command(name = "bluffkit", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    globals: Globals,
}

/// A command line that makes no sense.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Usage(String);

/// A signal ended the program, after the terminal was restored.
#[derive(Debug, thiserror::Error)]
#[error("stopped by signal {0}")]
struct Signalled(u8);

fn main() -> ExitCode {
    let cli = Cli::parse_from(commands::with_play_implied(std::env::args_os().collect()));
    let command = cli.command.unwrap_or_default();
    let run = || Context::new(cli.globals).and_then(|context| command.run(&context));
    let Err(error) = Broken::catch(run).unwrap_or_else(|broken| Err(broken.into())) else {
        return ExitCode::SUCCESS;
    };
    if let Some(Signalled(signal)) = error.downcast_ref() {
        return ExitCode::from(128 + signal);
    }
    // The reader has seen enough, as `head` has.
    let io = error.downcast_ref::<std::io::Error>();
    if io.is_some_and(|io| io.kind() == std::io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    output::note(format_args!("error: {error:#}"));
    if matches!(error.downcast_ref(), Some(PartError::Unknown { kind: Kind::Game, .. })) {
        output::note("A game in a plugin needs --plugin PATH.");
    }
    let is_usage = error.is::<Usage>()
        || error.is::<PartError>()
        || matches!(error.downcast_ref(), Some(LabError::Part(_)));
    ExitCode::from(if is_usage { 2 } else { 1 })
}
