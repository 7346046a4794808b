//! A part's options, declared and given.

use std::any::Any;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use serde::de::{DeserializeOwned, IntoDeserializer, value};

use super::{Listing, PartError, Spec};
use crate::text::{decode, excerpt, explain, ron_options, suggest};

/// The host's way to turn a path into a file's content, or into the reason that it cannot.
pub type FileReader = fn(&str) -> Result<Vec<u8>, String>;

/// A value for every option of a part: the one given, or else its default.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    spec: Spec,
    /// The content of each file that an option names.
    files: Vec<(String, Arc<[u8]>)>,
    library: Option<String>,
    prepared: Prepared,
}

/// What [`Options::prepared`] has made. It follows from the rest, so it never tells options apart.
#[derive(Clone, Debug, Default)]
struct Prepared(Arc<OnceLock<Arc<dyn Any + Send + Sync>>>);

impl PartialEq for Prepared {
    fn eq(&self, _: &Prepared) -> bool {
        true
    }
}

impl Eq for Prepared {}

impl Options {
    pub(super) fn resolve(
        given: &Spec,
        listing: &Listing,
        reader: Option<FileReader>,
    ) -> Result<Options, PartError> {
        let declared = &listing.options;
        let names = || declared.iter().map(|option| option.name.as_str());
        if let Some((option, _)) = given.options().find(|&(o, _)| !names().any(|name| name == o)) {
            let (part, hint) = (given.name().into(), suggest(option, names()));
            return Err(PartError::UnknownOption { part, option: option.into(), hint });
        }
        let spec = declared.iter().fold(Spec::named(given.name()), |full, option| {
            let value = given.option(&option.name).unwrap_or(&option.default);
            let is_implied = value == option.default && listing.implicit.contains(&option.name);
            if is_implied { full } else { full.with(&option.name, value) }
        });
        let mut options =
            Options { library: listing.library.clone(), ..Options::resolved(spec, Vec::new()) };
        for name in &listing.files {
            let Some(path) = options.get::<Option<String>>(name)? else { continue };
            let copy = listing
                .copies
                .iter()
                .find(|[file_option, _]| file_option == name)
                .map(|[_, text]| text);
            if let Some(text) = copy
                && options.get::<Option<String>>(text)?.is_some()
            {
                continue;
            }
            let read = reader.ok_or_else(|| options.refuse(name, "this program reads no files"))?;
            let content = read(&path).map_err(|cause| options.refuse(name, cause))?;
            let Some(copy) = copy else {
                options.files.push((name.clone(), content.into()));
                continue;
            };
            let text = decode(&content).text;
            let file = path.rsplit(['/', '\\']).next().unwrap_or_default();
            options.spec =
                options.spec.with(name, format!("{file:?}")).with(copy, format!("{text:?}"));
        }
        Ok(options)
    }

    /// Options that were resolved elsewhere: a spec with all of them, and each file by its option.
    pub fn resolved(spec: Spec, files: Vec<(String, Arc<[u8]>)>) -> Options {
        Options { spec, files, library: None, prepared: Prepared::default() }
    }

    /// Makes something once, such as a table read from a file, for all the copies of a part that
    /// play with these options. A part can keep one such thing.
    pub fn prepared<T: Any + Send + Sync>(
        &self,
        prepare: impl FnOnce() -> Result<Arc<T>, PartError>,
    ) -> Result<Arc<T>, PartError> {
        if let Some(kept) = self.prepared.0.get().and_then(|kept| kept.clone().downcast().ok()) {
            return Ok(kept);
        }
        let made = prepare()?;
        self.prepared.0.get_or_init(|| made.clone());
        Ok(made)
    }

    pub(super) fn set(&mut self, name: &str, value: &str) {
        self.spec = self.spec.clone().with(name, value);
    }

    /// The content of the file that an option names, if it names one.
    pub fn file(&self, name: &str) -> Option<&[u8]> {
        self.files.iter().find(|(option, _)| option == name).map(|(_, content)| &**content)
    }

    /// The content of every file that its options name.
    pub(crate) fn files(&self) -> impl Iterator<Item = &[u8]> {
        self.files.iter().map(|(_, content)| &**content)
    }

    /// The same, each with its path.
    pub fn named_files(&self) -> impl Iterator<Item = (String, &[u8])> {
        let path =
            |option: &str| self.get::<Option<String>>(option).ok().flatten().unwrap_or_default();
        self.files.iter().map(move |(option, content)| (path(option), &**content))
    }

    /// The path of the plugin that the part was loaded from, if it was.
    pub fn library(&self) -> Option<&str> {
        self.library.as_deref()
    }

    /// The part with every option spelt out, as records store it.
    pub fn spec(&self) -> &Spec {
        &self.spec
    }

    /// An option's value.
    pub fn get<T: DeserializeOwned>(&self, name: &str) -> Result<T, PartError> {
        ron_options().from_str(self.text(name)?).map_err(|e| self.refuse(name, explain(&e.code)))
    }

    /// Whether a [switch](super::Part::switch) is on.
    pub fn switch(&self, name: &str) -> Result<bool, PartError> {
        self.spec.option(name).map_or(Ok(false), |_| self.get(name))
    }

    /// A number that must lie in `range`.
    pub fn within<T>(&self, name: &str, range: RangeInclusive<T>) -> Result<T, PartError>
    where
        T: DeserializeOwned + PartialOrd + Display,
    {
        self.number(name).filter(|value| range.contains(value)).ok_or_else(|| {
            self.refuse(name, format!("give a number from {} to {}", range.start(), range.end()))
        })
    }

    /// Like [`Options::within`], for an option that may be `None`.
    pub fn optional<T>(&self, name: &str, range: RangeInclusive<T>) -> Result<Option<T>, PartError>
    where
        T: DeserializeOwned + PartialOrd + Display,
    {
        match self.get::<Option<f64>>(name) {
            Ok(None) => Ok(None),
            _ => self.within(name, range).map(Some),
        }
    }

    /// The meaning of an option that is one of a few words, written bare or quoted.
    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<T, PartError> {
        let word = self.text(name)?.trim_matches('"');
        let found = choices.iter().find(|(choice, _)| choice.eq_ignore_ascii_case(word));
        let words = choices.iter().map(|&(choice, _)| choice);
        found.map(|&(_, meaning)| meaning).ok_or_else(|| self.refuse(name, suggest(word, words)))
    }

    /// An option that names another part.
    pub fn part(&self, name: &str) -> Result<Spec, PartError> {
        Spec::from_ron(self.text(name)?)
    }

    /// The error for an option whose value the part cannot use.
    pub fn refuse(&self, name: &str, cause: impl Into<String>) -> PartError {
        PartError::BadValue {
            part: self.spec.name().into(),
            option: name.into(),
            value: excerpt(self.spec.option(name).unwrap_or_default()),
            cause: cause.into(),
        }
    }

    /// The error for a part that does not work with the others chosen.
    pub fn unfit(&self, cause: impl Into<String>) -> PartError {
        PartError::Unfit { part: self.spec.name().into(), cause: cause.into() }
    }

    /// RON reads only the widest types, since its reader is compiled anew for each that it is given.
    fn number<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        let number: Result<T, value::Error> = if let Ok(whole) = self.get::<Option<u64>>(name) {
            T::deserialize(whole?.into_deserializer())
        } else if let Ok(negative) = self.get::<Option<i64>>(name) {
            T::deserialize(negative?.into_deserializer())
        } else {
            T::deserialize(self.get::<Option<f64>>(name).ok()??.into_deserializer())
        };
        number.ok()
    }

    fn text(&self, name: &str) -> Result<&str, PartError> {
        self.spec
            .option(name)
            .ok_or_else(|| self.unfit(format!("it never declared option `{name}`")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn given(text: &str) -> Options {
        Options::resolved(Spec::named("part").with("n", text), Vec::new())
    }

    #[test]
    fn a_number_is_read_as_any_type_that_holds_it() {
        assert_eq!(given("18446744073709551615").within("n", 0..=u64::MAX), Ok(u64::MAX));
        assert_eq!(given("-3").within("n", -5..=5i8), Ok(-3));
        assert_eq!(given("1").within("n", 0.0..=1.0f32), Ok(1.0));
        assert_eq!(given("0.0001").within("n", 0.0001..=1.0f32), Ok(0.0001));
        for text in ["256", "-1", "1.5", "None", "one"] {
            assert!(given(text).within("n", 0..=u8::MAX).is_err(), "{text}");
        }
    }

    #[test]
    fn an_optional_number_is_none_or_in_its_range() {
        let read = |text| given(text).optional("n", 1..=9u8).ok();
        assert_eq!(["None", "4", "Some(4)"].map(read), [None, Some(4), Some(4)].map(Some));
        assert_eq!(["0", "Some(10)", "NaN"].map(read), [None; 3]);
    }
}
