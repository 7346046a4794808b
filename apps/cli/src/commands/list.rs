//! `bluffkit list`

use anyhow::Result;
use bluffkit_core::parts::Kind;
use serde_json::{Map, Value, json};

use crate::context::Context;
use crate::output::{self, row, say};

#[derive(clap::Args)]
pub(crate) struct List {}

impl List {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let kinds = Kind::ALL.map(|kind| (format!("{kind}s"), context.registry.list(kind)));
        if context.json {
            let object: Map<_, _> =
                kinds.into_iter().map(|(kind, parts)| (kind, json!(parts))).collect();
            return Ok(say!("{}", Value::Object(object))?);
        }
        for (kind, parts) in kinds {
            say!("{kind}")?;
            let mut rows = Vec::new();
            for part in parts {
                let only =
                    part.game.as_ref().map(|game| format!(" ({game} only)")).unwrap_or_default();
                rows.push(row![format!("  {}", part.name), format!("{}{only}", part.about)]);
                for option in &part.options {
                    rows.push(row![
                        format!("    {}: {}", option.name, option.default),
                        option.about
                    ]);
                }
            }
            output::table(&rows)?;
            say!()?;
        }
        if let Some(folder) = crate::plugins::folder()? {
            say!("Plugins in {} are loaded at every start.", folder.display())?;
        }
        Ok(say!(
            "Write a part as NAME or NAME(option: value, ...). `default` is a game's strongest agent."
        )?)
    }
}
