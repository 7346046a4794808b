//! `bluffkit profile`

mod forget;
mod show;

use std::io::{IsTerminal, stdin};

use anyhow::{Result, bail};
use bluffkit_core::Spec;
use bluffkit_core::records::COMPUTER;
use bluffkit_core::text::counted;
use bluffkit_store::Store;
use serde_json::{Value, json};

use crate::Usage;
use crate::context::{Context, Reading};
use crate::output::{self, note, row, say};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("who"), group = clap::ArgGroup::new("change").requires("who"))]
pub(crate) struct Profile {
    /// The player [default: list them all]
    #[arg(group = "who")]
    name: Option<String>,
    /// The same, as a flag
    #[arg(long, value_name = "NAME", group = "who")]
    player: Option<String>,
    /// The game whose profile to show [default: the one they last finished]
    #[arg(long)]
    game: Option<Spec>,
    #[command(flatten)]
    reading: Reading,
    /// Also print what the profiler has learnt
    #[arg(long)]
    model: bool,
    /// Give the player a new name
    #[arg(long, value_name = "NEW", group = "change")]
    rename: Option<String>,
    /// Give all the player's games to another, who is the same person
    #[arg(long, value_name = "OTHER", group = "change")]
    merge_into: Option<String>,
    /// Erase the player for good; other people keep their games against them, with no name
    #[arg(long, group = "change")]
    forget: bool,
    /// Do not ask before forgetting, or before merging two who have played each other
    #[arg(long, requires = "change")]
    yes: bool,
}

impl Profile {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let store = context.store()?;
        let Some(name) = self.name.as_deref().or(self.player.as_deref()) else {
            return list(context, &store);
        };
        let name = context.player(Some(name))?;
        let changes = self.forget || self.rename.is_some() || self.merge_into.is_some();
        let new_name = self.rename.as_ref().or(self.merge_into.as_ref());
        if changes && (name == COMPUTER || new_name.is_some_and(|new| new.trim() == COMPUTER)) {
            bail!(Usage(format!("`{COMPUTER}` is everyone's opponent, and stays as it is")));
        }
        let (words, object): (String, Value) = if let Some(new) = &self.rename {
            store.rename(&name, new)?;
            (format!("{name} is now {new}."), json!({"renamed": name, "to": new}))
        } else if let Some(other) = &self.merge_into {
            let other = &context.player(Some(other))?;
            let opponents = store.opponents(&name)?;
            if let Some(&(_, games)) =
                opponents.iter().find(|(rival, _)| rival == other && !self.yes)
            {
                confirm(&format!(
                    "{name} and {other} played each other in {}.",
                    counted(games, "game")
                ))?;
            }
            store.merge(&name, other)?;
            (format!("{name}'s games are now {other}'s."), json!({"merged": name, "into": other}))
        } else if self.forget {
            forget::forget(context, &store, &name, self.yes)?
        } else {
            self.show(context, &store, &name)?
        };
        Ok(if context.json { say!("{object}") } else { say!("{words}") }?)
    }
}

fn list(context: &Context, store: &Store) -> Result<()> {
    let players = store.players()?;
    if context.json {
        let each = players
            .iter()
            .map(|p| json!({"name": p.name, "games": p.games, "unfinished": p.unfinished}));
        say!("{}", json!({"players": each.collect::<Vec<_>>()}))?;
    } else if players.is_empty() {
        note("No one has played yet.");
    } else {
        let mut rows = vec![row!["player", "games", "unfinished"]];
        rows.extend(
            players.iter().map(|player| row![player.name, player.games, player.unfinished]),
        );
        output::table(&rows)?;
    }
    Ok(())
}

fn confirm(warning: &str) -> Result<()> {
    if !stdin().is_terminal() {
        bail!(Usage(format!("{warning} It cannot be undone; add --yes to go ahead")));
    }
    note(format_args!("{warning} It cannot be undone. Type yes to go ahead."));
    let mut answer = String::new();
    stdin().read_line(&mut answer)?;
    if !["y", "yes"].contains(&answer.trim().to_lowercase().as_str()) {
        bail!("nothing was changed");
    }
    Ok(())
}
