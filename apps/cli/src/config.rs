//! The RON file given with `--config`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bluffkit_core::records::player_name;
use bluffkit_core::text::{Fault, Source};
use bluffkit_core::{PartError, Registry, Spec};
use ron::value::RawValue;
use serde::Deserialize;

use crate::files;
use crate::parts::DEFAULT_GAME;

const FORMAT: u32 = 1;

/// Choices that hold unless the command line says otherwise.
#[derive(Default)]
pub(crate) struct Config {
    pub(crate) game: Option<Spec>,
    pub(crate) extractor: Option<Spec>,
    pub(crate) profiler: Option<Spec>,
    pub(crate) agent: Option<Spec>,
    pub(crate) player: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename = "Config", deny_unknown_fields)]
struct Fields<'a> {
    #[serde(rename = "format")]
    _format: Option<u32>,
    #[serde(borrow)]
    game: Option<&'a RawValue>,
    extractor: Option<&'a RawValue>,
    profiler: Option<&'a RawValue>,
    agent: Option<&'a RawValue>,
    player: Option<&'a RawValue>,
    #[serde(default)]
    plugins: Vec<PathBuf>,
}

/// A config that is well formed. Its parts can be looked for once its plugins are loaded.
pub(crate) struct ConfigFile {
    path: PathBuf,
    text: String,
    pub(crate) plugins: Vec<PathBuf>,
}

impl ConfigFile {
    pub(crate) fn read(path: &Path) -> Result<ConfigFile> {
        let text = files::read_text(path)?;
        let fields = Fields::read(Source(&text)).with_context(|| path.display().to_string())?;
        let folder = path.parent().unwrap_or(Path::new(""));
        let plugins = fields.plugins.iter().map(|plugin| folder.join(plugin)).collect();
        Ok(ConfigFile { path: path.into(), text, plugins })
    }

    pub(crate) fn choices(&self, registry: &Registry) -> Result<Config> {
        Config::read(Source(&self.text), registry).with_context(|| self.path.display().to_string())
    }
}

impl<'a> Fields<'a> {
    fn read(source: Source<'a>) -> Result<Fields<'a>, Fault> {
        if source.0.trim().is_empty() {
            return Err(Fault::on_line(1, "the file is empty; the least that it can hold is `()`"));
        }
        source.check_format("Config", FORMAT)?;
        source.parse(source.0)
    }
}

impl Config {
    /// Makes each part once, so that any mistake is shown with its line.
    fn read(source: Source<'_>, registry: &Registry) -> Result<Config, Fault> {
        let fields = Fields::read(source)?;
        let text = |field| Option::map(field, |raw: &RawValue| raw.trim().get_ron());
        let blame = |field, error: PartError| {
            source.fault(text(field).unwrap_or(source.0), error.to_string())
        };
        let spec = |field| text(field).map(Spec::from_ron).transpose().map_err(|e| blame(field, e));
        let name = |piece| {
            player_name(&source.parse::<String>(piece)?)
                .map_err(|e| source.fault(piece, e.to_string()))
        };
        let config = Config {
            game: spec(fields.game)?,
            extractor: spec(fields.extractor)?,
            profiler: spec(fields.profiler)?,
            agent: spec(fields.agent)?,
            player: text(fields.player).map(name).transpose()?,
        };

        let game = config.game.clone().unwrap_or(Spec::named(DEFAULT_GAME));
        let game = registry.game(&game).map_err(|error| blame(fields.game, error))?;
        let default = Spec::named("default");
        if let Some(extractor) = &config.extractor {
            registry.method(&game, extractor, &default).map_err(|e| blame(fields.extractor, e))?;
        }
        if let Some(profiler) = config.profiler.as_ref().filter(|profiler| !profiler.is_none()) {
            let extractor = config.extractor.as_ref().unwrap_or(&default);
            registry.method(&game, extractor, profiler).map_err(|e| blame(fields.profiler, e))?;
        }
        if let Some(agent) = &config.agent {
            registry.agent(&game, agent).map_err(|error| blame(fields.agent, error))?;
        }
        Ok(config)
    }
}
