//! The RON file given with `--config`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bluffkit_core::records::player_name;
use bluffkit_core::text::{Fault, Source};
use bluffkit_core::{PartError, Registry, Seed, Spec};
use bluffkit_device::{Build, KeyMap};
use bluffkit_session::{Limits, Offer};
use ron::value::RawValue;
use serde::{Deserialize, Serialize};

use crate::files;

const FORMAT: u32 = 1;

/// Choices that hold unless the command line says otherwise.
#[derive(Default)]
pub(crate) struct Config {
    pub(crate) game: Option<Spec>,
    pub(crate) extractor: Option<Spec>,
    pub(crate) profiler: Option<Spec>,
    pub(crate) agent: Option<Spec>,
    pub(crate) player: Option<String>,
    /// In the order of preference.
    pub(crate) transports: Vec<Spec>,
    /// The rest come from a build file.
    pub(crate) adviser: Option<Spec>,
    pub(crate) limits: Option<Limits>,
    pub(crate) keys: Option<KeyMap>,
    pub(crate) build: Option<Box<Build>>,
}

/// What a native build keeps of its build file.
#[derive(Serialize, Deserialize)]
pub(crate) struct Preset {
    offer: Offer,
    limits: Limits,
    keys: KeyMap,
    transports: Vec<String>,
    /// Libraries beside the program.
    pub(crate) plugins: Vec<PathBuf>,
}

impl Preset {
    pub(crate) fn new(build: &Build, registry: &Registry) -> Result<Preset> {
        let limits = build.class.limits;
        let offer = build.choices.offers(registry, limits)?.swap_remove(0);
        let plugins = build.plugins.iter().filter_map(|path| Some(path.value.file_name()?.into()));
        let transports =
            build.transports.iter().map(|transport| transport.value.to_string()).collect();
        Ok(Preset {
            offer,
            limits,
            keys: build.keys.clone(),
            transports,
            plugins: plugins.collect(),
        })
    }

    pub(crate) fn config(self) -> Result<Config> {
        let spec = |text: Option<&String>| {
            text.filter(|text| *text != "default").map(|text| text.parse()).transpose()
        };
        let Offer { game, opponents, reading: [extractor, profiler], .. } = &self.offer;
        Ok(Config {
            game: spec(Some(game))?,
            extractor: spec(Some(extractor))?,
            profiler: spec(Some(profiler))?,
            agent: spec(opponents.first())?,
            adviser: spec(opponents.last())?,
            transports: self
                .transports
                .iter()
                .map(|transport| transport.parse())
                .collect::<Result<_, _>>()?,
            limits: Some(self.limits),
            keys: Some(self.keys),
            ..Config::default()
        })
    }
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
    transports: Vec<&'a RawValue>,
    #[serde(default)]
    plugins: Vec<PathBuf>,
}

/// A config that is well formed. Its parts can be looked for once its plugins are loaded.
pub(crate) enum ConfigFile {
    Plain { path: PathBuf, text: String, plugins: Vec<PathBuf> },
    Build(Box<Build>),
}

impl ConfigFile {
    pub(crate) fn read(path: &Path) -> Result<ConfigFile> {
        let text = files::read_text(path)?;
        if Build::is_one(&text) {
            return Ok(ConfigFile::Build(Box::new(Build::read(path)?)));
        }
        let fields = Fields::read(Source(&text)).with_context(|| path.display().to_string())?;
        let folder = path.parent().unwrap_or(Path::new(""));
        let plugins = fields.plugins.iter().map(|plugin| folder.join(plugin)).collect();
        Ok(ConfigFile::Plain { path: path.into(), text, plugins })
    }

    pub(crate) fn plugins(&self) -> Vec<PathBuf> {
        match self {
            ConfigFile::Plain { plugins, .. } => plugins.clone(),
            ConfigFile::Build(build) => {
                build.plugins.iter().map(|plugin| plugin.value.clone()).collect()
            }
        }
    }

    pub(crate) fn choices(self, registry: &Registry) -> Result<Config> {
        match self {
            ConfigFile::Plain { path, text, .. } => {
                Config::read(Source(&text), registry).with_context(|| path.display().to_string())
            }
            ConfigFile::Build(build) => {
                let preset = Preset::new(&build, registry).map_err(|error| {
                    match build.crates.is_empty() {
                        true => error,
                        false => anyhow::anyhow!(
                            "{error}\nTo try its crates without a build, load them with --plugin."
                        ),
                    }
                })?;
                Ok(Config { build: Some(build), ..preset.config()? })
            }
        }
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
    /// These choices, and another's where these have none.
    pub(crate) fn or(self, other: Config) -> Config {
        Config {
            game: self.game.or(other.game),
            extractor: self.extractor.or(other.extractor),
            profiler: self.profiler.or(other.profiler),
            agent: self.agent.or(other.agent),
            player: self.player.or(other.player),
            transports: if self.transports.is_empty() { other.transports } else { self.transports },
            adviser: self.adviser.or(other.adviser),
            limits: other.limits.or(self.limits),
            keys: self.keys.or(other.keys),
            build: self.build,
        }
    }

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
        let transport = |&raw| {
            let made = Spec::from_ron(RawValue::trim(raw).get_ron());
            let made = made.and_then(|spec| registry.transport(&spec, Seed(0)).map(|_| spec));
            made.map_err(|error| blame(Some(raw), error))
        };
        let config = Config {
            transports: fields.transports.iter().map(transport).collect::<Result<_, _>>()?,
            game: spec(fields.game)?,
            extractor: spec(fields.extractor)?,
            profiler: spec(fields.profiler)?,
            agent: spec(fields.agent)?,
            player: text(fields.player).map(name).transpose()?,
            ..Config::default()
        };

        let game = config.game.clone().unwrap_or_else(|| registry.first_game());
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
