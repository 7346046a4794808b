//! What every command shares: the parts, the store, and the user's choices.
//!
//! A flag outranks an agent's own options, which outrank the config file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context as _, Result, bail};
use bluffkit_core::parts::{Kind, Register};
use bluffkit_core::playing::{AgentPlan, Host};
use bluffkit_core::profiling::Method;
use bluffkit_core::records::{COMPUTER, RecordId, player_name};
use bluffkit_core::{PartError, Registry, Ruleset, Seed, Spec};
use bluffkit_device::{Choices, Given, KeyMap};
use bluffkit_files::WeightFolder;
use bluffkit_lab::NativeHost;
use bluffkit_session::{Edition, Limits, Services};
use bluffkit_store::{SharedStore, Store};

use crate::Usage;
use crate::config::{Config, ConfigFile, Preset};
use crate::output::note;

#[derive(clap::Args)]
#[command(next_help_heading = "Common options")]
pub(crate) struct Globals {
    /// Print JSON: one object, or one a line for a stream
    #[arg(long, global = true)]
    json: bool,
    /// Seed all randomness, so that a run repeats
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
    /// Keep players and games here, not in your data folder
    #[arg(long, global = true, value_name = "DIR", env = "BLUFFKIT_DATA_DIR")]
    data_dir: Option<PathBuf>,
    /// Take plugins and the game, extractor, profiler, agent and transports from a RON config or build file
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Load a plugin, which is trusted code; give it again for more
    #[arg(long, global = true, value_name = "PATH")]
    plugin: Vec<PathBuf>,
    /// Rebind keys: `keyboard`, `keypad` or a RON file
    #[arg(long, global = true, value_name = "MAP", env = "BLUFFKIT_KEYS")]
    keys: Option<String>,
    /// Play in another language, such as `ja`, as far as there are messages for it
    #[arg(long, global = true, value_name = "TAG", env = "BLUFFKIT_LANGUAGE")]
    language: Option<String>,
}

/// The flags that choose how a player is read.
#[derive(Clone, Default, clap::Args)]
pub(crate) struct Reading {
    /// The profiler that reads the player
    #[arg(long)]
    pub(crate) profiler: Option<Spec>,
    /// The extractor that gives it evidence
    #[arg(long)]
    pub(crate) extractor: Option<Spec>,
}

pub(crate) struct Context {
    pub(crate) registry: Registry,
    pub(crate) config: Config,
    pub(crate) json: bool,
    /// The seed that was asked for, if one was.
    pub(crate) seed: Option<Seed>,
    data_dir: Option<PathBuf>,
}

impl Context {
    pub(crate) fn new(
        globals: Globals,
        parts: &[Register],
        preset: Option<&str>,
    ) -> Result<Context> {
        let Globals { json, seed, data_dir, config, plugin: mut plugins, keys, language } = globals;
        let preset = preset.map(serde_json::from_str::<Preset>).transpose()?;
        let file = config.as_deref().map(ConfigFile::read).transpose()?;
        plugins.extend(file.iter().flat_map(ConfigFile::plugins));
        for name in preset.iter().flat_map(|preset| &preset.plugins) {
            plugins.push(std::env::current_exe()?.with_file_name(name));
        }
        let mut registry = bluffkit_files::registry(parts)?;
        bluffkit_files::plugins::load_all(&mut registry, &plugins, &|warning| note(warning))?;
        let folder = data_dir.clone().or_else(bluffkit_files::data_folder);
        if let Some(folder) = &folder {
            bluffkit_files::use_data_folder(&mut registry, folder);
        }
        if let Some(tag) = language.filter(|tag| !tag.is_empty()) {
            crate::language::choose(&tag, &registry, folder.as_deref())?;
        }
        let built = preset.map(Preset::config).transpose()?.unwrap_or_default();
        let mut config =
            file.map(|file| file.choices(&registry)).transpose()?.unwrap_or_default().or(built);
        if let Some(keys) = keys {
            let usual = config.keys.take().map_or_else(|| KeyMap::usual(false), Ok)?;
            config.keys = Some(usual.rebound(&Given::by("--keys", keys), Path::new(""))?);
        }
        Ok(Context { registry, config, json, seed: seed.map(Seed), data_dir })
    }

    pub(crate) fn keys(&self) -> Result<KeyMap> {
        Ok(self.config.keys.clone().map_or_else(|| KeyMap::usual(false), Ok)?)
    }

    /// Where studies keep each participant's consent, as `NAME.json`.
    pub(crate) fn consents(&self) -> Result<PathBuf> {
        Ok(self.data_dir()?.join(bluffkit_store::CONSENTS))
    }

    /// A place for people to play, on a store.
    pub(crate) fn services(&self, store: &SharedStore) -> Services {
        self.services_on(Arc::new(NativeHost::default()), store)
    }

    pub(crate) fn services_on(&self, host: Arc<dyn Host>, store: &SharedStore) -> Services {
        let date = || jiff::Timestamp::now().as_second();
        let entropy = || entropy().map_err(|error| error.to_string());
        Services::new(self.registry.clone(), Arc::new(store.clone()), host, entropy, date)
    }

    /// The agent that gives hints.
    pub(crate) fn adviser(&self, game: &Ruleset) -> Result<Spec> {
        let usual = Spec::named("default");
        let plan = self.agent(
            game,
            Some(self.config.adviser.as_ref().unwrap_or(&usual)),
            &Reading::default(),
        )?;
        Ok(plan.spec())
    }

    pub(crate) fn data_dir(&self) -> Result<PathBuf> {
        let folder = self.data_dir.clone().or_else(bluffkit_files::data_folder);
        folder.context("you have no data folder; name one with --data-dir")
    }

    pub(crate) fn store(&self) -> Result<Store> {
        Ok(Store::open(&self.data_dir()?)?)
    }

    /// The seed that was asked for, or else one that is short enough to type again.
    pub(crate) fn seed_or_any(&self) -> Result<Seed> {
        self.seed.map_or_else(|| Ok(Seed(u32::from_le_bytes(entropy()?).into())), Ok)
    }

    pub(crate) fn game(&self, named: Option<&Spec>) -> Result<Ruleset> {
        let game = self.registry.game(&self.game_spec(named))?;
        self.note_stale_weights(&game);
        Ok(game)
    }

    /// Without a word, `default` would seem to have forgotten what it was taught.
    fn note_stale_weights(&self, game: &Ruleset) {
        let path = self.data_dir().map(|folder| WeightFolder::new(&folder).installed(game));
        let Some(path) = path.ok().filter(|path| path.exists()) else { return };
        let agent = Spec::named("learned").with("weights", format!("{:?}", path.to_string_lossy()));
        if let Err(PartError::BadValue { cause, .. }) = self.registry.agent(game, &agent) {
            note(format_args!(
                "note: the weights that you trained no longer serve, since {cause}. Train the game again with the same options, or delete {}",
                path.display()
            ));
        }
    }

    /// The game named, with the config's options if that is the config's game too.
    pub(crate) fn game_spec(&self, named: Option<&Spec>) -> Spec {
        match (named, &self.config.game) {
            (Some(named), Some(configured)) if named.name() == configured.name() => named
                .options()
                .fold(configured.clone(), |spec, (name, value)| spec.with(name, value)),
            (Some(only), _) | (None, Some(only)) => only.clone(),
            (None, None) => self.registry.first_game(),
        }
    }

    pub(crate) fn method(&self, game: &Ruleset, flags: &Reading) -> Result<Method> {
        let default = Spec::named("default");
        let extractor = flags.extractor.as_ref().or(self.config.extractor.as_ref());
        let configured = self.config.profiler.as_ref().filter(|profiler| !profiler.is_none());
        let profiler = flags.profiler.as_ref().or(configured).unwrap_or(&default);
        Ok(self.registry.method(game, extractor.unwrap_or(&default), profiler)?)
    }

    pub(crate) fn agent(
        &self,
        game: &Ruleset,
        named: Option<&Spec>,
        flags: &Reading,
    ) -> Result<AgentPlan> {
        let mut spec =
            named.or(self.config.agent.as_ref()).cloned().unwrap_or(Spec::named("default"));
        let takes_profiler = self.registry.agent(game, &spec)?.spec().option("profiler").is_some();
        for (option, flag, configured) in [
            ("profiler", &flags.profiler, &self.config.profiler),
            ("extractor", &flags.extractor, &self.config.extractor),
        ] {
            let configured = configured.as_ref().filter(|_| spec.option(option).is_none());
            if let Some(part) = flag.as_ref().or(configured).filter(|_| takes_profiler) {
                spec = spec.with(option, part);
            }
        }
        if let Some(limits) = self.config.limits {
            spec = limits.fit(&self.registry, game, &spec)?;
        }
        Ok(self.registry.agent(game, &spec)?)
    }

    /// The games and opponents for a new-game screen: a build's, the config's, or else all there are.
    pub(crate) fn edition(&self, usual_limits: Limits) -> Result<Edition> {
        let (config, registry) = (&self.config, &self.registry);
        let given = |part: &Spec| Given::by("the config", part.clone());
        let mut listed = Vec::new();
        for game in registry.list(Kind::Game) {
            // A plugin's game may have the name of a built-in one, and then takes its place.
            listed.extend(Some(Spec::named(&game.name)).filter(|name| !listed.contains(name)));
        }
        // A game whose options must be given cannot be offered unless they are.
        let usable = listed.into_iter().filter(|game| registry.game(game).is_ok());
        let mut usual = Choices::default();
        usual.games = match &config.game {
            Some(game) => vec![given(game)],
            None => usable.map(|game| given(&game)).collect(),
        };
        usual.extractor = config.extractor.as_ref().map(given);
        usual.profiler = config.profiler.as_ref().map(given);
        usual.agents = config.agent.iter().map(given).collect();
        usual.has_usual = true;
        let choices = config.build.as_deref().map_or(&usual, |build| &build.choices);
        Ok(Edition::new(choices.offers(registry, config.limits.unwrap_or(usual_limits))?))
    }

    /// As [`Context::player`], for someone who is to play the computer.
    pub(crate) fn person(&self, named: Option<&str>) -> Result<String> {
        let player = self.player(named)?;
        if player == COMPUTER {
            bail!(Usage(format!(
                "`{COMPUTER}` is your opponent's name; choose another with --player"
            )));
        }
        Ok(player)
    }

    /// The player named, or the config's, or else whoever is logged in.
    pub(crate) fn player(&self, named: Option<&str>) -> Result<String> {
        if let Some(name) = named.or(self.config.player.as_deref()) {
            return Ok(player_name(name).map_err(|error| Usage(error.to_string()))?);
        }
        let login = |variable| player_name(&std::env::var(variable).ok()?).ok();
        Ok(login("USER").or_else(|| login("USERNAME")).unwrap_or_else(|| "player".into()))
    }
}

/// An id that no other game has, even one with the same seed.
pub(crate) fn fresh_id() -> Result<RecordId> {
    Ok(RecordId::from_bytes(&entropy::<16>()?))
}

pub(crate) fn entropy<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(|error| anyhow::anyhow!("no random numbers: {error}"))?;
    Ok(bytes)
}
