//! `bluffkit replay`

use std::path::Path;

use anyhow::{Context as _, Result, bail};
use bluffkit_core::Seat;
use bluffkit_core::records::{Record, archive, player_name};
use bluffkit_core::text::excerpt;
use bluffkit_session::Review;
use bluffkit_store::{Filter, SharedStore, Store, StoreError};
use serde_json::json;

use super::play::seat_named;
use crate::context::{Context, Reading};
use crate::output::{self, note, row, say};
use crate::terminal::{self, Screen};
use crate::{files, lines};

#[derive(clap::Args)]
pub(crate) struct Replay {
    /// A game's number or id, or an exported file of one game [default: the latest]
    record: Option<String>,
    /// List the finished games instead
    #[arg(long, conflicts_with = "record")]
    list: bool,
    /// Erase the game from the store instead
    #[arg(long, requires = "record")]
    delete: bool,
    /// Only this player's games, seen from their side
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// The seat to see it from, by name or from 0
    #[arg(long)]
    seat: Option<String>,
    /// Print it as plain lines even in a terminal
    #[arg(long)]
    lines: bool,
}

impl Replay {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let store = context.store()?;
        let places = || store.places(Filter::new(None, self.player.as_deref()));
        if self.list {
            return list(context, &store, &places()?);
        }
        if let Some(name) = self.record.as_ref().filter(|_| self.delete) {
            let place = store.find(name)?;
            store.remove(place)?;
            return Ok(if context.json {
                say!("{}", json!({"deleted": place}))
            } else {
                say!("Deleted game {place}.")
            }?);
        }
        let record = match &self.record {
            None => store.record(*places()?.last().context("no game has been finished yet")?)?,
            Some(name) => match store.find(name) {
                Err(StoreError::NoGame(_)) if Path::new(name).is_file() => {
                    let record = from_file(context, Path::new(name))?;
                    // The stored copy knows which games came before it.
                    let stored =
                        store.find(record.header.id.as_str()).and_then(|p| store.record(p));
                    stored.ok().filter(|stored| stored.steps == record.steps).unwrap_or(record)
                }
                found => store.record(found?)?,
            },
        };
        let game = record.header.ruleset(&context.registry);
        let game =
            game.with_context(|| format!("game {} is kept but flagged", record.header.id))?;
        let person = record.header.players.iter().position(|player| player.agent.is_none());
        let seat = match (&self.seat, &self.player) {
            (Some(seat), _) => seat_named(&game, seat)?,
            (None, Some(name)) => {
                let seat = record.seats_of(&player_name(name)?).next();
                seat.with_context(|| format!("{name} did not play in that game"))?
            }
            (None, None) => Seat(person.unwrap_or(0) as u8),
        };
        let (services, usual) = (context.services(&SharedStore::new(store)), |game: &_| {
            context.method(game, &Reading::default()).ok()
        });
        let review = Review::new(&services, record, seat, None, usual)?;
        if self.lines || context.json || !terminal::is_available() {
            return lines::review(&review, context.json);
        }
        terminal::review(&mut Screen::open(context.keys()?)?, &review, false, None).map(drop)
    }
}

fn from_file(context: &Context, path: &Path) -> Result<Record> {
    let text = files::read_text(path)?;
    let read = || {
        let entries = if archive::is_archive(&text) { archive::read(&text)? } else { Vec::new() };
        let [entry] = &entries[..] else {
            bail!("it is not one exported game; import it, and then replay")
        };
        let mut record = entry.record()?;
        record.verify(&record.header.ruleset(&context.registry)?).map_err(|e| entry.locate(&e))?;
        record.order = 0;
        Ok(record)
    };
    read().with_context(|| path.display().to_string())
}

fn list(context: &Context, store: &Store, places: &[u64]) -> Result<()> {
    let mut rows = vec![row!["number", "id", "started", "game", "players", "scores", "steps"]];
    for &place in places {
        let Ok(record) = store.record(place).map_err(note) else { continue };
        let (header, steps) = (&record.header, record.steps.len());
        let flag = header.ruleset(&context.registry).err().map(|why| why.to_string());
        let names: Vec<_> = header.players.iter().map(|player| player.name.as_str()).collect();
        if context.json {
            let line = json!({
                "number": place, "id": header.id, "started": header.started, "game": header.game,
                "players": names, "ending": record.ending, "scores": record.result(), "steps": steps, "flag": flag,
            });
            say!("{line}")?;
            continue;
        }
        let started = header.started.and_then(|second| jiff::Timestamp::from_second(second).ok());
        let local = started.map(|time| time.to_zoned(jiff::tz::TimeZone::system()));
        let started = local.map_or("-".into(), |time| time.strftime("%Y-%m-%d %H:%M").to_string());
        let scores = record.result().map_or("no result".into(), |scores| {
            let rounded = |score: &f32| ((score * 1000.0).round() / 1000.0).to_string();
            Vec::from_iter(scores.iter().map(rounded)).join("-")
        });
        let flag = flag.map(|why| format!("flagged: {why}")).unwrap_or_default();
        let provider = if header.game.contains("provider: plugin") { " (plugin)" } else { "" };
        let game = excerpt(header.game_name()) + provider;
        rows.push(row![place, header.id, started, game, names.join(", "), scores, steps, flag]);
    }
    match rows.len() {
        _ if context.json => {}
        1 => note("No game has been finished yet."),
        _ => output::table(&rows)?,
    }
    Ok(())
}
