//! Why a part could not be had.

use super::Kind;

/// Why a part could not be found, configured or made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PartError {
    /// The text is not `NAME` or `NAME(option: value, ...)`.
    #[error("cannot read `{text}`: {cause}; write NAME or NAME(option: value, ...)")]
    Syntax {
        /// The text.
        text: String,
        /// What is wrong with it.
        cause: String,
    },
    /// No part has this name.
    #[error("there is no {kind} `{name}`; {hint}")]
    Unknown {
        /// The kind looked for.
        kind: Kind,
        /// The name looked for.
        name: String,
        /// The names near it.
        hint: String,
    },
    /// The part has no such option.
    #[error("`{part}` has no option `{option}`; {hint}")]
    UnknownOption {
        /// The part.
        part: String,
        /// The option given.
        option: String,
        /// The options near it.
        hint: String,
    },
    /// An option's value is not allowed.
    #[error("option `{option}` of `{part}` cannot be {value}: {cause}")]
    BadValue {
        /// The part.
        part: String,
        /// The option.
        option: String,
        /// The value given.
        value: String,
        /// What it should be.
        cause: String,
    },
    /// The part does not work with the others chosen.
    #[error("`{part}` cannot be used here: {cause}")]
    Unfit {
        /// The part.
        part: String,
        /// What it lacks.
        cause: String,
    },
    /// A plugin refused to make a part, in words that name it.
    #[error("{0}")]
    Other(String),
    /// Two parts were registered under one name.
    #[error("the {kind} `{name}` exists already")]
    Duplicate {
        /// Their kind.
        kind: Kind,
        /// Their name.
        name: String,
    },
}
