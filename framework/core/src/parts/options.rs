//! A part's options, declared and given.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{FileReader, Listing, PartError, Spec};
use crate::text::{excerpt, explain, ron_options, suggest};

/// One option that a part declares.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OptionInfo {
    /// Its name.
    pub name: String,
    /// Its value when none is given, as RON text.
    pub default: String,
    /// What it does.
    pub about: String,
}

/// A value for every option of a part: the one given, or else its default.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    spec: Spec,
    /// The content of each file that an option names.
    files: Vec<(String, Arc<[u8]>)>,
}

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
            full.with(&option.name, given.option(&option.name).unwrap_or(&option.default))
        });
        let mut options = Options { spec, files: Vec::new() };
        for name in &listing.files {
            let Some(path) = options.get::<Option<String>>(name)? else { continue };
            let read = reader.ok_or_else(|| options.refuse(name, "this program reads no files"))?;
            let content = read(&path).map_err(|cause| options.refuse(name, cause))?;
            options.files.push((name.clone(), content.into()));
        }
        Ok(options)
    }

    /// Options that were resolved elsewhere: a spec with all of them, and each file by its option.
    pub fn resolved(spec: Spec, files: Vec<(String, Arc<[u8]>)>) -> Options {
        Options { spec, files }
    }

    /// The content of the file that an option names, if it names one.
    pub fn file(&self, name: &str) -> Option<&[u8]> {
        self.files.iter().find(|(option, _)| option == name).map(|(_, content)| &**content)
    }

    /// The content of every file that its options name.
    pub(crate) fn files(&self) -> impl Iterator<Item = &[u8]> {
        self.files.iter().map(|(_, content)| &**content)
    }

    /// The part with every option spelt out, as records store it.
    pub fn spec(&self) -> &Spec {
        &self.spec
    }

    /// An option's value.
    pub fn get<T: DeserializeOwned>(&self, name: &str) -> Result<T, PartError> {
        ron_options().from_str(self.text(name)?).map_err(|e| self.refuse(name, explain(&e.code)))
    }

    /// A number that must lie in `range`.
    pub fn within<T>(&self, name: &str, range: RangeInclusive<T>) -> Result<T, PartError>
    where
        T: DeserializeOwned + PartialOrd + Display,
    {
        self.get(name).ok().filter(|value| range.contains(value)).ok_or_else(|| {
            self.refuse(name, format!("give a number from {} to {}", range.start(), range.end()))
        })
    }

    /// Like [`Options::within`], for an option that may be `None`.
    pub fn optional<T>(&self, name: &str, range: RangeInclusive<T>) -> Result<Option<T>, PartError>
    where
        T: DeserializeOwned + PartialOrd + Display,
    {
        match self.get::<Option<T>>(name) {
            Ok(value) if value.as_ref().is_none_or(|value| range.contains(value)) => Ok(value),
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

    fn text(&self, name: &str) -> Result<&str, PartError> {
        self.spec
            .option(name)
            .ok_or_else(|| self.unfit(format!("it never declared option `{name}`")))
    }
}
