//! The command line, from its arguments to its exit status.

use std::process::ExitCode;

use bluffkit_core::parts::{Kind, Register};
use bluffkit_core::{Broken, PartError};
use bluffkit_files::FileError;
use bluffkit_lab::LabError;
use bluffkit_session::SessionError;
use clap::Parser;

use crate::commands::Cli;
use crate::context::Context;
use crate::{Signalled, Usage, commands, output};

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
