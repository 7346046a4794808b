//! A sheet's statements in either of its forms.

use bluffkit_core::text::Fault;

use crate::infix::{self, Statement};
use crate::kif::{self, Sexp};
use crate::quote::Quote;

/// A sheet, ready to be read as expressions.
pub(super) enum Source<'a> {
    Kif(&'a str),
    Infix(Vec<Statement<'a>>),
}

impl<'a> Source<'a> {
    pub(super) fn new(text: &'a str) -> Result<Source<'a>, Fault> {
        Ok(if infix::is_infix(text) {
            Source::Infix(infix::read(text)?)
        } else {
            Source::Kif(text)
        })
    }

    pub(super) fn statements(&self) -> Result<Vec<(Sexp<'_>, Quote)>, Fault> {
        let mut all = Vec::new();
        match self {
            Source::Kif(text) => {
                for sexp in kif::read(text)? {
                    let quote = sexp.quote();
                    all.push((sexp, quote));
                }
            }
            Source::Infix(statements) => {
                for Statement { kif, text, line } in statements {
                    let quote = Quote::new(*line, text);
                    let read = kif::read(kif).map_err(|fault| quote.fault(&fault.cause))?;
                    all.extend(read.into_iter().map(|sexp| (sexp, quote.clone())));
                }
            }
        }
        Ok(all)
    }
}

/// The words of the comment that a sheet opens with, on one line.
pub(crate) fn preface(text: &str) -> String {
    const WORDS: usize = 300;
    let marks: &[char] = if infix::is_infix(text) { &[';', '%'] } else { &[';'] };
    let lines = text.trim_start().lines().map(str::trim).take_while(|line| line.starts_with(marks));
    let words = lines.flat_map(|line| {
        line.trim_start_matches(marks).split(|c: char| c == ';' || c <= ' ' || c.is_control())
    });
    Vec::from_iter(words.filter(|word| word.contains(char::is_alphanumeric)).take(WORDS)).join(" ")
}
