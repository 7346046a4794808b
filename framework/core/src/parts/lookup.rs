//! Finding the part that a spec means, where a plugin and the program may have one name.
//!
//! The plugin's wins. The option `provider`, which any part takes, chooses the other, and a part
//! that could be mistaken has it in its spec, and so in its records.

use super::{FileReader, Kind, Listing, Options, Part, PartError, Ruleset, Spec};
use crate::text::{excerpt, suggest};

/// The name that stands for a game's own agent or extractor, or the program's own profiler.
pub(super) const DEFAULT: &str = "default";
pub(super) const PROVIDER: &str = "provider";
pub(super) const PROVIDERS: [(&str, bool); 2] = [("builtin", false), ("plugin", true)];

/// What is looked for, and on whose word.
pub(super) struct Query<'a> {
    pub(super) kind: Kind,
    pub(super) spec: &'a Spec,
    /// The game that the part is for.
    pub(super) game: Option<&'a Ruleset>,
    pub(super) reader: Option<FileReader>,
    /// Whether the spec comes from a record, in which a missing `provider` means something.
    pub(super) is_stored: bool,
}

/// Whether a game is a plugin's, if its spec has to say so.
pub(crate) fn is_from_plugin(game: &Ruleset) -> Option<bool> {
    let provider = game.spec().option(PROVIDER)?;
    PROVIDERS.iter().find(|(name, _)| *name == provider).map(|&(_, is_plugin)| is_plugin)
}

impl Query<'_> {
    pub(super) fn find<In, Out>(
        &self,
        parts: &[Part<In, Out>],
    ) -> Result<(Part<In, Out>, Options), PartError> {
        let fitting = Vec::from_iter(parts.iter().filter(|part| self.fits(&part.listing)));
        let mut named = Vec::from_iter(
            fitting.iter().copied().filter(|part| part.listing.name == self.spec.name()),
        );
        // A part made for one game takes the place of a general one.
        if named.iter().any(|part| part.listing.game.is_some()) {
            named.retain(|part| part.listing.game.is_some());
        }
        let is_shared = named.len() > 1;
        let has_own_option = named
            .iter()
            .any(|part| part.listing.options.iter().any(|option| option.name == PROVIDER));
        let stated = self.spec.option(PROVIDER).filter(|_| !has_own_option);
        named.retain(|part| match stated {
            Some(provider) => {
                PROVIDERS.contains(&(provider.trim_matches('"'), part.listing.is_plugin))
            }
            None => !self.is_stored || !part.listing.signs_records || part.listing.opens_unsigned,
        });
        let found = named.into_iter().max_by_key(|part| {
            (!part.listing.signs_records, part.listing.is_plugin != self.is_stored)
        });
        let part = found.ok_or_else(|| self.unknown(&fitting, stated))?;

        let given =
            if stated.is_some() { self.spec.clone().without(PROVIDER) } else { self.spec.clone() };
        let mut options = Options::resolve(&given, &part.listing, self.reader)?;
        if (is_shared || part.listing.signs_records) && !has_own_option {
            options.set(PROVIDER, PROVIDERS[usize::from(part.listing.is_plugin)].0);
        }
        Ok((part.clone(), options))
    }

    /// Whether a part is for this game. Of two games with one name, each has its own provider's parts.
    fn fits(&self, listing: &Listing) -> bool {
        let is_for = |game: &Ruleset| {
            listing.game.as_deref() == Some(game.id())
                && (!game.shares_name || is_from_plugin(game) == Some(listing.is_plugin))
        };
        listing.game.is_none() || self.game.is_some_and(is_for)
    }

    fn unknown<In, Out>(&self, fitting: &[&Part<In, Out>], provider: Option<&str>) -> PartError {
        let mut names = Vec::new();
        for name in fitting.iter().map(|part| part.listing.name.as_str()) {
            names.extend(Some(name).filter(|name| !names.contains(name)));
        }
        let hint = match provider {
            _ if !names.contains(&self.spec.name()) => {
                names.extend((self.game.is_some() && !names.is_empty()).then_some(DEFAULT));
                suggest(self.spec.name(), names)
            }
            Some(provider) => format!("none by that name has the provider `{}`", excerpt(provider)),
            None => "it was a plugin's, and not the built-in one by that name".into(),
        };
        PartError::Unknown { kind: self.kind, name: excerpt(self.spec.name()), hint }
    }
}
