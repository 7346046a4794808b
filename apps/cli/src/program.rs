//! The command line, from its arguments to its exit status.

use std::process::ExitCode;

use bluffkit_core::parts::{Kind, Register};
use bluffkit_core::{Broken, PartError};
use bluffkit_files::FileError;
use bluffkit_lab::LabError;
use bluffkit_session::SessionError;
use clap::Parser;

use crate::commands::Command;
use crate::context::{Context, Globals};
use crate::{commands, output};

/// Play games with hidden information against a computer that learns how you play.
///
/// With no command it plays Ghosts. A part (a game, extractor, profiler or agent) is written NAME
/// or NAME(option: value, ...); `bluffkit list` shows them all.
#[derive(Parser)]
#[command(name = "bluffkit", version)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    globals: Globals,
}

/// A command line that makes no sense.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Usage(pub(crate) String);

/// A signal ended the program, after the terminal was restored.
#[derive(Debug, thiserror::Error)]
#[error("stopped by signal {0}")]
pub(crate) struct Signalled(pub(crate) u8);

/// Runs the command line with the parts that these functions add. `preset` is what `bluffkit build`
/// made of a build file.
pub fn run(parts: &[Register], preset: Option<&str>) -> ExitCode {
    let cli = Cli::parse_from(commands::with_play_implied(std::env::args_os().collect()));
    let command = cli.command.unwrap_or_default();
    let run = || Context::new(cli.globals, parts, preset).and_then(|context| command.run(&context));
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
    let part = match (error.downcast_ref(), error.downcast_ref(), error.downcast_ref()) {
        (Some(FileError::Part(part)), ..)
        | (_, Some(LabError::Part(part)), _)
        | (.., Some(SessionError::Part(part))) => Some(part),
        _ => error.downcast_ref(),
    };
    if matches!(part, Some(PartError::Unknown { kind: Kind::Game, .. })) {
        output::note("A game in a plugin needs --plugin PATH.");
    }
    let is_usage = error.is::<Usage>()
        || part.is_some()
        || matches!(error.downcast_ref(), Some(FileError::Usage(_)));
    ExitCode::from(if is_usage { 2 } else { 1 })
}
