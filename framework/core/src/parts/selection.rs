//! Which records a game with some options stands for.

use super::lookup::{PROVIDER, PROVIDERS};
use super::{Kind, PartError, Registry, Ruleset, Spec};
use crate::records::Header;
use crate::text::ron_options;

/// A game's name, and the values that some of its options must have.
///
/// ```
/// # use bluffkit_core::{Registry, parts::Selection};
/// let any_ghosts = Selection::new(&Registry::default(), &"ghosts".parse()?)?;
/// assert!(any_ghosts.takes_every_option());
/// # Ok::<(), bluffkit_core::PartError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Selection {
    spec: Spec,
    /// Where two games may have the name: the `provider` of this one's records, or their lack of one.
    providers: Option<Vec<Option<&'static str>>>,
}

impl Selection {
    /// The records of a game that have the options given here, and any others. A file of rules is
    /// known by its text, whatever its name. With no options the game need not be in the registry.
    pub fn new(registry: &Registry, given: &Spec) -> Result<Selection, PartError> {
        if given.options().next().is_none() {
            return Ok(Selection { spec: given.clone(), providers: None });
        }
        let game = registry.game(given)?;
        let names = given.options().map(|(name, _)| name);
        Ok(Selection::with_options(registry, &game, names))
    }

    /// The records of the same game as this one, with any options. Where an option holds the rules
    /// themselves, as a rulesheet does, other rules make another game. So does another provider.
    pub fn same_game(registry: &Registry, game: &Ruleset) -> Selection {
        let texts = copies(registry, game).map(|[_, text]| text.as_str());
        Selection::with_options(registry, game, texts)
    }

    fn with_options<'a>(
        registry: &'a Registry,
        game: &'a Ruleset,
        names: impl Iterator<Item = &'a str>,
    ) -> Selection {
        let mut spec = Spec::named(game.id());
        for name in names.filter(|&name| name != PROVIDER) {
            let copy = copies(registry, game).find(|[path, _]| path == name);
            let name = copy.map_or(name, |[_, text]| text);
            spec = spec.with(name, game.spec().option(name).unwrap_or_default());
        }
        let is_plugin = registry.is_plugins_record(game.spec());
        let is_of_game = |provider: &Option<&str>| {
            let bare = Spec::named(game.id());
            let stored = provider.iter().fold(bare, |spec, name| spec.with(PROVIDER, name));
            registry.is_plugins_record(&stored) == is_plugin
        };
        let providers = [None].into_iter().chain(PROVIDERS.map(|(name, _)| Some(name)));
        Selection { spec, providers: Some(providers.filter(is_of_game).collect()) }
    }

    /// The game's name.
    pub fn name(&self) -> &str {
        self.spec.name()
    }

    /// Whether the name alone decides.
    pub fn takes_every_option(&self) -> bool {
        self.providers.is_none()
    }

    /// Whether a record is one of these.
    pub fn includes(&self, header: &Header) -> bool {
        let has_options = |stored: Spec| {
            let has = |(name, wanted)| same(wanted, stored.option(name).unwrap_or_default());
            let provider = stored.option(PROVIDER);
            self.spec.options().all(has)
                && self.providers.iter().all(|ours| ours.contains(&provider))
        };
        header.game_name() == self.name()
            && (self.takes_every_option() || header.game.parse().is_ok_and(has_options))
    }
}

/// The options of a game that name a file, each with the option that holds its text.
fn copies<'a>(registry: &'a Registry, game: &'a Ruleset) -> impl Iterator<Item = &'a [String; 2]> {
    let listing = registry.list(Kind::Game).into_iter().find(|listing| listing.name == game.id());
    listing.into_iter().flat_map(|listing| &listing.copies)
}

/// Whether two RON texts are one value, as `3` and `Some(3.0)` are, or `rand` and `"RAND"`.
fn same(first: &str, second: &str) -> bool {
    let number = |value| ron_options().from_str::<Option<f64>>(value).ok().flatten();
    let text = |value| ron_options().from_str::<Option<String>>(value).ok().flatten();
    match (number(first).zip(number(second)), text(first).zip(text(second))) {
        (Some((first, second)), _) => first == second,
        (_, Some((first, second))) => first.split_whitespace().eq(second.split_whitespace()),
        _ => first.trim_matches('"').eq_ignore_ascii_case(second.trim_matches('"')),
    }
}
