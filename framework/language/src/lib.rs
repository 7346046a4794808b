//! Message files in [Fluent](https://projectfluent.org)'s syntax, for the terminal and the browser.
//!
//! The page asks for its own words by their ids. Games and the framework write English, so a message
//! for one of their sentences has that sentence as its attribute `english`. Any game can so be given
//! a language with no change to its code.
//!
//! ```
//! let mut catalog = bluffkit_language::Catalog::shipped();
//! let german = "
//! pig-roll = Du würfelst eine { $pips }.
//!     .english = You roll a { $pips }.
//! ";
//! catalog.add("de", german)?;
//! let translator = catalog.translator("de").unwrap();
//! assert_eq!(translator.translate("You roll a 4. Again?"), "Du würfelst eine 4. Again?");
//! # Ok::<(), bluffkit_core::text::Fault>(())
//! ```

mod compiled;
mod translator;

use std::collections::BTreeMap;
use std::sync::Arc;

use bluffkit_core::text::Fault;
use fluent_bundle::FluentResource;
use unic_langid::LanguageIdentifier;

pub use compiled::Compiled;
pub use translator::Translator;

/// The language that has every one of the page's messages.
pub const ENGLISH: &str = "en";

const SHIPPED: [(&str, &str); 3] = [
    (ENGLISH, include_str!("../messages/en.ftl")),
    ("ja", include_str!("../messages/ja.ftl")),
    ("ja", include_str!("../messages/ja-sentences.ftl")),
];

/// Message files by language. A later message takes the place of an earlier one with its id.
#[derive(Clone, Default)]
pub struct Catalog(BTreeMap<LanguageIdentifier, Vec<Arc<FluentResource>>>);

impl Catalog {
    /// The app's own messages.
    pub fn shipped() -> Catalog {
        let mut catalog = Catalog::default();
        for (tag, text) in SHIPPED {
            catalog.add(tag, text).expect("a test reads the shipped files");
        }
        catalog
    }

    /// Adds a file's text to the language with this tag, such as `pt-BR`.
    pub fn add(&mut self, tag: &str, text: &str) -> Result<(), Fault> {
        let language = tag
            .parse()
            .ok()
            .filter(|known: &LanguageIdentifier| known.language.as_str().len() <= 3);
        let language = language.ok_or_else(|| {
            Fault::on_line(1, format!("`{tag}` is no language's tag, as `de` and `pt-BR` are"))
        })?;
        let resource = FluentResource::try_new(text.into()).map_err(|(_, errors)| {
            let before = text.get(..errors[0].pos.start).unwrap_or(text);
            Fault::on_line(before.matches('\n').count() + 1, errors[0].kind.to_string())
        })?;
        self.0.entry(language).or_default().push(resource.into());
        Ok(())
    }

    /// Each language's tag, and its messages as the page reads them.
    pub fn compiled(&self) -> impl Iterator<Item = (String, Compiled)> {
        self.0.iter().map(|(language, files)| (language.to_string(), Compiled::new(files)))
    }

    /// What puts English sentences into a language, if there are messages for it. `ja-JP` finds `ja`.
    pub fn translator(&self, tag: &str) -> Option<Translator> {
        let wanted: LanguageIdentifier = tag.parse().ok()?;
        let is_near = |(known, _): &(&LanguageIdentifier, _)| known.language == wanted.language;
        let (language, files) =
            self.0.get_key_value(&wanted).or_else(|| self.0.iter().find(is_near))?;
        Some(Translator::new(language.clone(), files))
    }

    /// The languages' tags.
    pub fn tags(&self) -> Vec<String> {
        self.0.keys().map(ToString::to_string).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn japanese_has_every_message_of_the_page() {
        let compiled = BTreeMap::from_iter(Catalog::shipped().compiled());
        let (english, japanese) = (&compiled["en"].messages, &compiled["ja"].messages);
        let missing = Vec::from_iter(english.keys().filter(|id| !japanese.contains_key(*id)));
        assert!(english.len() > 100 && missing.is_empty(), "{missing:?}");
    }

    #[test]
    fn a_mistake_is_placed_on_its_line_and_changes_nothing() {
        let mut catalog = Catalog::default();
        assert_eq!(catalog.add("de", "a = Eins\r\nb = Zwei\r\nc Drei\r\n").unwrap_err().line, 3);
        assert!(catalog.add("german", "a = Eins").unwrap_err().cause.contains("no language's tag"));
        assert!(catalog.tags().is_empty());
    }
}
