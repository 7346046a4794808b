//! `bluffkit profile`

use std::cmp::Ordering;
use std::io::{IsTerminal, stdin};

use anyhow::{Result, bail};
use bluffkit_core::text::counted;
use bluffkit_core::{Ruleset, Spec};
use bluffkit_sitting::{COMPUTER, Habits};
use bluffkit_store::{Filter, SharedStore, Store};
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
    /// Erase the player, their profile and every game that they played, for good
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
        let opponents = store.opponents(&name)?;
        let (words, object): (String, Value) = if let Some(new) = &self.rename {
            store.rename(&name, new)?;
            (format!("{name} is now {new}."), json!({"renamed": name, "to": new}))
        } else if let Some(other) = &self.merge_into {
            let other = &context.player(Some(other))?;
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
            if !self.yes {
                let losers =
                    opponents.iter().map(|(rival, games)| format!(" {rival} loses {games} too."));
                let own = store.players()?.into_iter().find(|own| own.name == name);
                let all = own.map_or(0, |own| own.games + own.unfinished);
                let (games, losers) = (counted(all, "game"), losers.collect::<String>());
                confirm(&format!("This erases {name} and their {games}.{losers}"))?;
            }
            let games = store.forget(&name)?.erased;
            // A name may hold a slash, so the file is looked for and not built from it.
            for entry in std::fs::read_dir(context.consents()?).into_iter().flatten() {
                let path = entry?.path();
                if path.file_stem().is_some_and(|stem| *stem == *name) {
                    std::fs::remove_file(path)?;
                }
            }
            let words = format!("Forgot {name} and {}.", counted(games, "game"));
            (words, json!({"forgotten": name, "games": games}))
        } else {
            self.show(context, &store, &name)?
        };
        Ok(if context.json { say!("{object}") } else { say!("{words}") }?)
    }

    fn game(&self, context: &Context, store: &Store, name: &str) -> Result<Ruleset> {
        let places = store.places(Filter::new(None, Some(name)))?;
        let latest = places.last().filter(|_| self.game.is_none() && context.config.game.is_none());
        let played = |&place| store.record(place).ok()?.header.ruleset(&context.registry).ok();
        let profiled =
            latest.and_then(played).filter(|game| context.method(game, &self.reading).is_ok());
        profiled.map_or_else(|| context.game(self.game.as_ref()), Ok)
    }

    fn show(&self, context: &Context, store: &Store, name: &str) -> Result<(String, Value)> {
        let game = self.game(context, store, name)?;
        let method = context.method(&game, &self.reading)?;
        let places = store.places_of(name, game.id())?;
        let (mut standings, mut flagged) = (Vec::new(), 0);
        for &place in &places {
            match store.record(place).ok().filter(|r| r.header.ruleset(&context.registry).is_ok()) {
                Some(record) => {
                    standings.extend(record.seats_of(name).filter_map(|seat| record.standing(seat)))
                }
                None => flagged += 1,
            }
        }
        let count = |order| standings.iter().filter(|&&standing| standing == order).count();
        let [wins, draws, losses] = [Ordering::Greater, Ordering::Equal, Ordering::Less].map(count);
        let mut profile = store.profile(&context.registry, &method, name)?;
        let habits = Habits::new(
            &context.venue(&SharedStore::new(context.store()?)),
            &method,
            name,
            &places,
        );
        let (extractor, profiler) = (method.extractor_spec(), method.profiler_spec());
        let (bytes, model) = (profile.save().len(), self.model.then(|| profile.describe()));

        let mut lines = vec![
            format!("{name} at {}: {wins} won, {draws} drawn, {losses} lost.", game.info().title),
            format!(
                "Profile: {profiler} on {extractor}, from {}, {bytes} bytes.",
                counted(profile.games() as usize, "game")
            ),
        ];
        if flagged > 0 {
            lines.push(format!(
                "Left out: {}; see `replay --list`.",
                counted(flagged, "flagged game")
            ));
        }
        lines.push("Tells:".into());
        lines.extend(habits.sentences().iter().map(|sentence| format!("  {sentence}")));
        lines.extend(model.iter().map(|model| format!("Model:\n{}", model.trim_end())));
        let object = json!({
            "name": name, "game": game.id(), "games": places.len(), "wins": wins, "draws": draws,
            "losses": losses, "flagged": flagged, "extractor": extractor, "profiler": profiler,
            "learnt": profile.games(), "trust": profile.trust(), "bytes": bytes, "tells": habits.tells,
            "model": model,
        });
        Ok((lines.join("\n"), object))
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
