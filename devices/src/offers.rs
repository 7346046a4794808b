//! From the parts that are named to what a person is offered.

use bluffkit_core::parts::Kind;
use bluffkit_core::{Registry, Ruleset, Spec};
use bluffkit_session::{Limits, Offer};

use crate::{DeviceError, Given};

/// The parts to play with.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Choices {
    /// The first is the usual one.
    pub games: Vec<Given<Spec>>,
    /// By default, each game's own.
    pub extractor: Option<Given<Spec>>,
    /// By default, the program's own.
    pub profiler: Option<Given<Spec>>,
    /// The opponents, of which the last also gives hints. `level` with no `n` stands for all five.
    pub agents: Vec<Given<Spec>>,
    /// Whether the usual opponents follow those: `adaptive`, the game's own, and the levels.
    pub has_usual: bool,
}

fn usual_agents(game: &Ruleset) -> impl Iterator<Item = Given<Spec>> {
    let opponents = game.info().opponents.iter().map(String::as_str);
    let names = ["adaptive"].into_iter().chain(opponents).chain(["level"]);
    names.map(|name| Given::by("the usual opponents", Spec::named(name)))
}

impl Choices {
    /// Makes every combination of the parts once, and returns them fitted to some limits.
    pub fn offers(&self, registry: &Registry, limits: Limits) -> Result<Vec<Offer>, DeviceError> {
        let offer = |named: &Given<Spec>| {
            let game = registry.game(&named.value).map_err(|error| named.blame(error))?;
            let reading = self.reading(registry, &game)?;
            let mut opponents = Vec::new();
            let usual = usual_agents(&game).filter(|_| self.has_usual);
            for agent in self.agents.iter().cloned().chain(usual) {
                let is_ladder = agent.value.name() == "level"
                    && ["n", "strength"].iter().all(|option| agent.value.option(option).is_none());
                let specs = if is_ladder {
                    (1..=5).map(|n| agent.value.clone().with("n", n)).collect()
                } else {
                    vec![agent.value.clone()]
                };
                for mut spec in specs {
                    let declared =
                        registry.agent(&game, &spec).map_err(|error| agent.blame(error))?.spec();
                    for (option, part) in ["extractor", "profiler"].into_iter().zip(&reading) {
                        if declared.option(option).is_some()
                            && spec.option(option).is_none()
                            && part.name() != "default"
                        {
                            spec = spec.with(option, part);
                        }
                    }
                    opponents.push(
                        limits.fit(registry, &game, &spec).map_err(|error| agent.blame(error))?,
                    );
                }
            }
            let mut offer = Offer::new(
                &game.spec().to_string(),
                opponents.iter().map(Spec::to_string).collect(),
            );
            offer.gentlest =
                opponents.iter().position(|opponent| opponent.name() == "level").unwrap_or(0);
            (offer.settings, offer.limits) = (registry.settings(&game), Some(limits));
            offer.reading = reading.map(|part| part.to_string());
            Ok(offer)
        };
        self.games.iter().map(offer).collect()
    }

    /// The extractor and the profiler for a game, with `default` settled if it has them.
    fn reading(&self, registry: &Registry, game: &Ruleset) -> Result<[Spec; 2], DeviceError> {
        let usual = Given::by("the default profiler", Spec::named("default"));
        let [extractor, profiler] =
            [&self.extractor, &self.profiler].map(|chosen| chosen.as_ref().unwrap_or(&usual));
        if self.extractor.is_some() {
            registry.extractor(game, &extractor.value).map_err(|error| extractor.blame(error))?;
        }
        // A game that has no extractor may share a build with one that has.
        let is_unread = game.info().default_extractor.is_none() && self.extractor.is_none();
        if profiler.value.is_none()
            || is_unread && (self.profiler.is_none() || self.games.len() > 1)
        {
            return Ok([
                usual.value.clone(),
                if is_unread { &usual } else { profiler }.value.clone(),
            ]);
        }
        let method = registry
            .method(game, &extractor.value, &profiler.value)
            .map_err(|error| profiler.blame(error))?;
        let (name, listed) = (method.profiler_spec().name(), registry.list(Kind::Profiler));
        let needs_decisions =
            listed.iter().any(|listing| listing.name == name && listing.reads_decisions);
        if let Some(better) = game
            .info()
            .decision_extractor
            .as_ref()
            .filter(|_| needs_decisions && method.schema().decision_features.is_empty())
        {
            let given = extractor.value.name();
            return Err(extractor.blame(format!("`{name}` reads decisions, and `{given}` reports none; use `{better}` or another profiler")));
        }
        Ok([method.extractor_spec().clone(), method.profiler_spec().clone()])
    }
}
