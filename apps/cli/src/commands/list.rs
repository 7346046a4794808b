//! `bluffkit list`

use anyhow::Result;
use bluffkit_core::Spec;
use bluffkit_core::game::Aids;
use bluffkit_core::parts::{Kind, Listing, OptionInfo};
use serde_json::{Map, json};

use crate::context::Context;
use crate::output::{self, row, say};

/// A longer one would widen the first column for every part.
const LONGEST_DEFAULT: usize = 16;

#[derive(clap::Args)]
pub(crate) struct List {
    /// Only what is for this game, with its encoding, evaluations and measures
    game: Option<Spec>,
}

impl List {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let game = self.game.as_ref().map(|spec| context.game(Some(spec))).transpose()?;
        let mut kinds = Vec::from_iter(
            Kind::ALL.iter().map(|&kind| (format!("{kind}s"), context.registry.list(kind))),
        );
        kinds.push((
            "trainers".into(),
            context.registry.trainers().iter().map(|part| part.listing()).collect(),
        ));
        if let Some(game) = &game {
            kinds[0].1.retain(|part| part.name == game.id());
            for (_, parts) in &mut kinds {
                parts.retain(|part| part.game.as_ref().is_none_or(|only| only == game.id()));
            }
        }
        let aids = game.map(|game| game.aids());
        if context.json {
            let mut object: Map<_, _> =
                kinds.into_iter().map(|(kind, parts)| (kind, json!(parts))).collect();
            object.extend(aids.map(|aids| ("aids".into(), json!(aids))));
            return Ok(say!("{}", json!(object))?);
        }
        for (kind, parts) in kinds {
            let mut rows = Vec::new();
            for part in &parts {
                let is_rival = |other: &&Listing| {
                    other.is_plugin && (&other.name, &other.game) == (&part.name, &part.game)
                };
                let is_displaced = !part.is_plugin && parts.iter().any(is_rival);
                let name = format!(
                    "{}{}",
                    part.name,
                    if is_displaced { "(provider: builtin)" } else { "" }
                );
                let only =
                    part.game.as_ref().map(|game| format!(" ({game} only)")).unwrap_or_default();
                rows.push(row![format!("  {name}"), format!("{}{only}", part.about)]);
                for option in &part.options {
                    let OptionInfo { name, default, about, .. } = option;
                    rows.push(match default.len() <= LONGEST_DEFAULT {
                        true => row![format!("    {name}: {default}"), about],
                        false => row![format!("    {name}"), format!("{about}; usually {default}")],
                    });
                }
            }
            section(&kind, &rows)?;
        }
        aids.iter().try_for_each(show_aids)?;
        if let Some(folder) = bluffkit_files::plugins::folder()? {
            say!("Plugins in {} are loaded at every start.", folder.display())?;
        }
        Ok(say!(
            "Write a part as NAME or NAME(option: value, ...). `default` is a game's strongest agent."
        )?)
    }
}

fn section(title: &str, rows: &[Vec<String>]) -> Result<()> {
    if !rows.is_empty() {
        say!("{title}")?;
        output::table(rows)?;
        say!()?;
    }
    Ok(())
}

fn show_aids(aids: &Aids) -> Result<()> {
    let blocks = aids.layouts.iter().map(|layout| {
        let sizes = format!("{} inputs, {} keys", layout.inputs.len(), layout.keys.len());
        row![
            format!("  {}", layout.name),
            if layout.usual { "usual" } else { "" },
            sizes,
            layout.about
        ]
    });
    let names = |all: &[String]| Vec::from_iter(all.iter().map(|name| row![format!("  {name}")]));
    section("blocks of the encoding", &Vec::from_iter(blocks))?;
    section("evaluations", &names(&aids.evaluations))?;
    section("measures", &names(&aids.measures))
}
