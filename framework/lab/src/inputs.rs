//! The contents of the files that a run reads, which its settings only name.

use std::collections::BTreeMap;
use std::path::Path;

use bluffkit_core::Ruleset;
use bluffkit_core::parts::Options;
use bluffkit_core::playing::AgentPlan;
use bluffkit_core::profiling::Method;
use bluffkit_core::records::RecordId;
use serde::{Deserialize, Serialize};

use crate::learning::LEARNED;

/// A hash of each file that a run reads. Games of two runs may be put together only if no file
/// differs between them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Inputs {
    /// Weights, priors and plugins, which are read once.
    loaded: BTreeMap<String, RecordId>,
    /// The files that a bot's command names, by their paths.
    commands: BTreeMap<String, RecordId>,
}

/// The hash of a regular file. Anything else, such as a pipe, is not ours to read.
fn hash(path: &str) -> Option<RecordId> {
    let content = Path::new(path).is_file().then(|| std::fs::read(path).ok()).flatten()?;
    Some(RecordId::from_bytes(&content))
}

impl Inputs {
    /// The files that a game, some agents and some methods read, as they are now.
    pub fn of<'a>(
        game: &Ruleset,
        agents: impl IntoIterator<Item = &'a AgentPlan>,
        methods: impl IntoIterator<Item = &'a Method>,
    ) -> Inputs {
        let mut inputs = Inputs::default();
        inputs.add(game.options());
        for agent in agents {
            agent.all_options().for_each(|options| inputs.add(options));
            let is_learned = |options: &Options| {
                options.spec().name() == LEARNED && options.file("weights").is_none()
            };
            if let (true, Ok(Some(file))) =
                (agent.all_options().any(is_learned), game.trained_weights())
            {
                inputs.loaded.insert("the trained weights".into(), RecordId::from_bytes(&file));
            }
            let named = agent.command_words().into_iter();
            inputs.commands.extend(named.filter_map(|path| Some((path.clone(), hash(&path)?))));
        }
        methods.into_iter().flat_map(Method::all_options).for_each(|options| inputs.add(options));
        inputs
    }

    fn add(&mut self, options: &Options) {
        for (path, content) in options.named_files() {
            self.loaded.insert(path, RecordId::from_bytes(content));
        }
        // Its path is no setting, and may differ from machine to machine.
        let plugin = format!("the plugin of `{}`", options.spec().name());
        self.loaded.extend(options.library().and_then(hash).map(|hash| (plugin, hash)));
    }

    /// Whether the run reads no file.
    pub fn is_empty(&self) -> bool {
        self.loaded.is_empty() && self.commands.is_empty()
    }

    /// The same without the files that bots have written to since, such as their logs.
    pub fn without_outputs(&self) -> Inputs {
        let mut inputs = self.clone();
        inputs.commands.retain(|path, before| hash(path).as_ref() == Some(before));
        inputs
    }

    /// The name of a file that both runs read, with different contents.
    pub fn difference(&self, other: &Inputs) -> Option<&str> {
        let pairs = [(&self.loaded, &other.loaded), (&self.commands, &other.commands)];
        pairs.into_iter().find_map(|(ours, theirs)| {
            let differs =
                |(name, hash): &(&String, _)| theirs.get(*name).is_some_and(|h| h != *hash);
            ours.iter().find(differs).map(|(name, _)| name.as_str())
        })
    }
}
