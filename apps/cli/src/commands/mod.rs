//! One module for each command.

pub(crate) mod export;
mod host;
mod import;
mod join;
mod list;
mod menu;
mod play;
mod profile;
mod replay;
#[cfg(feature = "tools")]
pub(crate) mod tools;

use std::ffi::OsString;

use anyhow::Result;

use crate::context::{Context, Globals};

/// Play games with hidden information against a computer that learns how you play.
///
/// With no command it plays Ghosts. A part (a game, extractor, profiler or agent) is written NAME
/// or NAME(option: value, ...); `bluffkit list` shows them all.
#[derive(clap::Parser)]
#[command(name = "bluffkit", version)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
    #[command(flatten)]
    pub(crate) globals: Globals,
}

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Play in the terminal, or go on with the game you left
    #[command(
        after_help = "Example: bluffkit play ghosts --vs 'ismcts(time_ms: 100)' --player ann"
    )]
    Play(play::Play),
    /// Choose a game, its settings and its players on a screen, or go on with one
    #[command(after_help = "Example: bluffkit menu --player ann")]
    Menu(menu::Menu),
    /// Play someone on another device, by Wi-Fi or Bluetooth
    #[command(after_help = "Example: bluffkit host ghosts --player ann")]
    Host(host::Host),
    /// List the games that are hosted nearby, and join one
    #[command(after_help = "Example: bluffkit join 192.168.1.5 --player bo")]
    Join(join::Join),
    /// Show the games, extractors, profilers, agents and transports, with their options
    #[command(after_help = "Example: bluffkit list --json")]
    List(list::List),
    /// Store games from exported records or from a game's own log format
    #[command(after_help = "Example: bluffkit import ghosts --players ann,bo logs/")]
    Import(import::Import),
    /// Write finished games as RON, JSON or CSV, or in a game's own format such as PGN
    #[command(after_help = "Example: bluffkit export --player ann --out ann.ron")]
    Export(export::Export),
    /// Step through a finished game with nothing hidden
    #[command(after_help = "Example: bluffkit replay 12")]
    Replay(replay::Replay),
    /// List players, show one's tells, or rename, merge or forget one
    #[command(after_help = "Example: bluffkit profile ann")]
    Profile(profile::Profile),
    #[cfg(feature = "tools")]
    #[command(flatten)]
    Tool(tools::Command),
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
            Command::Menu(command) => command.run(context),
            Command::Host(command) => command.run(context),
            Command::Join(command) => command.run(context),
            Command::List(command) => command.run(context),
            Command::Import(command) => command.run(context),
            Command::Export(command) => command.run(context),
            Command::Replay(command) => command.run(context),
            Command::Profile(command) => command.run(context),
            #[cfg(feature = "tools")]
            Command::Tool(command) => command.run(context),
        }
    }
}

/// Lets `play`'s own flags be used without the word `play`, as in `bluffkit --vs random`.
pub(crate) fn with_play_implied(mut arguments: Vec<OsString>) -> Vec<OsString> {
    use clap::{Parser, Subcommand};
    let names_one = arguments.iter().filter_map(|word| word.to_str()).any(Command::has_subcommand);
    let parsed = Cli::try_parse_from(&arguments);
    if !names_one
        && parsed.is_err_and(|error| error.kind() == clap::error::ErrorKind::UnknownArgument)
    {
        arguments.insert(1, "play".into());
    }
    arguments
}

#[cfg(all(test, feature = "tools"))]
mod tests {
    use clap::{CommandFactory, Parser};

    use super::Cli;

    #[test]
    fn the_help_of_every_command_has_an_example_that_parses() {
        for command in Cli::command().get_subcommands() {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            let line = help.strip_prefix("Example: ").and_then(|line| line.split(" > ").next());
            let words = line.and_then(shlex::split).unwrap_or_default();
            assert_eq!(words.get(1).map(String::as_str), Some(command.get_name()));
            assert_eq!(Cli::try_parse_from(words).err().map(|error| error.to_string()), None);
        }
    }
}
