//! `NAME` or `NAME(option: value, ...)`.

use std::fmt;
use std::str::FromStr;

use serde::de::{Deserialize, Deserializer, Error};
use serde::{Serialize, Serializer};

use super::PartError;
use crate::text::{Fields, excerpt, explain_in, ron_options};

const MOST_OPTIONS: usize = 64;

/// A part's name with the options given to it, each still as RON text.
///
/// ```
/// let spec: bluffkit_core::Spec = r#"ismcts(profiler: knn(k: 5), time_ms: 50)"#.parse()?;
/// assert_eq!((spec.name(), spec.option("profiler")), ("ismcts", Some("knn(k: 5)")));
/// # Ok::<(), bluffkit_core::PartError>(())
/// ```
///
/// It is serialised as a string. A RON file that people write may have it bare too: read its
/// [raw text](ron::value::RawValue) with [`Spec::from_ron`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spec {
    name: String,
    options: Vec<(String, String)>,
}

impl Spec {
    /// A part with no options given.
    pub fn named(name: &str) -> Spec {
        Spec { name: name.into(), options: Vec::new() }
    }

    /// The part's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether this is `none`, which turns an optional part off.
    pub fn is_none(&self) -> bool {
        self.name.eq_ignore_ascii_case("none")
    }

    /// The RON text given for an option.
    pub fn option(&self, name: &str) -> Option<&str> {
        self.options().find(|&(given, _)| given == name).map(|(_, value)| value)
    }

    /// Each option given, with its RON text.
    pub fn options(&self) -> impl Iterator<Item = (&str, &str)> {
        self.options.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The same part with an option set to this RON text.
    pub fn with(mut self, name: &str, value: impl fmt::Display) -> Spec {
        let value = value.to_string();
        match self.options.iter_mut().find(|(given, _)| given == name) {
            Some(option) => option.1 = value,
            None => self.options.push((name.into(), value)),
        }
        self
    }

    /// The same part without an option.
    pub fn without(mut self, name: &str) -> Spec {
        self.options.retain(|(given, _)| given != name);
        self
    }

    /// The same for a person to read, without options that hold a long text.
    pub fn brief(&self) -> Spec {
        let short = self.options.iter().filter(|(_, value)| value.len() <= 200);
        Spec { name: self.name.clone(), options: short.cloned().collect() }
    }

    /// Reads a RON value that holds a spec, bare or as a string.
    pub fn from_ron(value: &str) -> Result<Spec, PartError> {
        match ron::from_str::<String>(value) {
            Ok(quoted) => quoted.parse(),
            Err(_) => value.parse(),
        }
    }
}

impl FromStr for Spec {
    type Err = PartError;

    fn from_str(text: &str) -> Result<Spec, PartError> {
        let syntax = |cause: String| PartError::Syntax { text: excerpt(text), cause };
        let trimmed = text.trim();
        let in_name = |c: char| c.is_alphanumeric() || c == '_' || c == '-';
        let (name, rest) = trimmed.split_at(trimmed.find(|c| !in_name(c)).unwrap_or(trimmed.len()));
        if name.is_empty() {
            return Err(syntax("it does not begin with a name".into()));
        }
        let mut spec = Spec::named(name);
        if rest.is_empty() {
            return Ok(spec);
        }
        if !rest.trim_start().starts_with('(') {
            return Err(syntax("options go in round brackets".into()));
        }
        let fields = ron_options().from_str_seed(rest, Fields(""));
        let fields = fields.map_err(|error| syntax(explain_in(rest, &error)))?;
        if fields.len() > MOST_OPTIONS {
            return Err(syntax(format!("it has over {MOST_OPTIONS} options")));
        }
        for (option, value) in fields {
            if spec.option(&option).is_some() {
                return Err(syntax(format!("option `{option}` is given twice")));
            }
            // RON takes more names after `r#`, which is not kept, so they would not read back.
            let bare = format!("({option}: 0)");
            if ron_options().from_str_seed(&bare, Fields("")).is_err() {
                return Err(syntax(format!("`{}` cannot name an option", excerpt(&option))));
            }
            spec = spec.with(&option, value);
        }
        Ok(spec)
    }
}

impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.options.is_empty() {
            return f.pad(&self.name);
        }
        let options: Vec<_> = self.options().map(|(name, v)| format!("{name}: {v}")).collect();
        f.pad(&format!("{}({})", self.name, options.join(", ")))
    }
}

impl Serialize for Spec {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Spec {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Spec, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spec_prints_as_it_reads() {
        for text in ["knn", "knn(k: 5)", r#"a(b: "x, y)", c: d(e: [1, 2]), f: -0.5)"#] {
            assert_eq!(text.parse::<Spec>().unwrap().to_string(), text);
        }
        assert_eq!(" knn ( k : 5, ) ".parse::<Spec>().unwrap().to_string(), "knn(k: 5)");
        assert_eq!("knn()".parse::<Spec>().unwrap(), Spec::named("knn"));
    }

    #[test]
    fn in_ron_a_spec_is_bare_or_quoted() {
        for text in ["knn(k: 5)", r#""knn(k: 5)""#] {
            assert_eq!(Spec::from_ron(text), Ok(Spec::named("knn").with("k", 5)));
        }
    }

    #[test]
    fn other_formats_carry_a_name_that_ron_would_not_take_bare() {
        let spec: Spec = "liars-dice(seats: 3)".parse().unwrap();
        assert_eq!(crate::Wire::decode(&crate::Wire::to_wire(&spec)), Ok(spec));
    }

    #[test]
    fn a_raw_name_is_taken_only_if_it_also_reads_bare() {
        assert_eq!("a(r#match: 7)".parse::<Spec>().unwrap().to_string(), "a(match: 7)");
        for text in ["a(r#3: 1)", "a(r#b-c: 1)", "a(r#b.c: 1)"] {
            let error = text.parse::<Spec>().unwrap_err().to_string();
            assert!(error.contains("cannot name an option"), "{error}");
        }
    }

    #[test]
    fn malformed_specs_are_refused() {
        for text in ["", "(k: 1)", "knn(k: 1", "knn(k = 1)", "knn k", "knn(5)", "knn(k: 1, k: 2)"] {
            assert!(matches!(text.parse::<Spec>(), Err(PartError::Syntax { .. })), "{text}");
        }
    }
}
