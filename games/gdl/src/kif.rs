//! The Knowledge Interchange Format: words in nested brackets.

use std::fmt;

use bluffkit_core::text::{Fault, excerpt};

use crate::quote::Quote;

/// How deep brackets may nest.
pub(crate) const DEEPEST: usize = 64;

/// A word or a list, with the line that it begins on.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Sexp<'a> {
    Word(&'a str, usize),
    List(Vec<Sexp<'a>>, usize),
}

impl<'a> Sexp<'a> {
    pub(crate) fn line(&self) -> usize {
        let (Sexp::Word(_, line) | Sexp::List(_, line)) = self;
        *line
    }

    pub(crate) fn word(&self) -> Option<&'a str> {
        match self {
            Sexp::Word(word, _) => Some(word),
            Sexp::List(..) => None,
        }
    }

    pub(crate) fn is(&self, word: &str) -> bool {
        self.word().is_some_and(|text| text.eq_ignore_ascii_case(word))
    }

    /// A list's items, or a word alone.
    pub(crate) fn items(&self) -> &[Sexp<'a>] {
        match self {
            Sexp::List(items, _) => items,
            word => std::slice::from_ref(word),
        }
    }

    pub(crate) fn quote(&self) -> Quote {
        Quote::new(self.line(), &self.to_string())
    }

    /// A fault in this rule, which is quoted.
    fn fault(&self, cause: &str) -> Fault {
        self.quote().fault(cause)
    }
}

/// `(foo)` is written `foo`, which it is the same as.
impl fmt::Display for Sexp<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.items() {
            [Sexp::Word(word, _)] => f.write_str(word),
            items => write!(f, "({})", Vec::from_iter(items.iter().map(Sexp::to_string)).join(" ")),
        }
    }
}

/// Reads all the expressions in a text. A comment runs from `;` to the end of its line.
pub(crate) fn read(text: &str) -> Result<Vec<Sexp<'_>>, Fault> {
    let (mut open, mut items) = (Vec::<(Vec<Sexp>, usize)>::new(), Vec::new());
    let is_bracket = |c: char| c == '(' || c == ')';
    for (line, code) in (1..).zip(text.lines()) {
        let code = code.split(';').next().unwrap_or_default();
        for piece in code.split_whitespace().flat_map(|run| run.split_inclusive(is_bracket)) {
            let word = piece.trim_end_matches(is_bracket);
            if word.contains(char::is_control) {
                return Err(Fault::on_line(line, format!("`{}` is not text", excerpt(word))));
            }
            items.extend((!word.is_empty()).then_some(Sexp::Word(word, line)));
            if piece.ends_with('(') {
                open.push((std::mem::take(&mut items), line));
            } else if piece.ends_with(')') {
                let (outer, began) = open.pop().ok_or_else(|| one_too_many(&items, line))?;
                let list = Sexp::List(std::mem::replace(&mut items, outer), began);
                items.push(list);
            }
            if open.len() > DEEPEST {
                unclosed(&open, &items, true)?;
                return Err(Fault::on_line(line, format!("brackets nest over {DEEPEST} deep")));
            }
        }
    }
    unclosed(&open, &items, false)?;
    Ok(items)
}

fn one_too_many(before: &[Sexp], line: usize) -> Fault {
    // A rule that was closed early leaves the rest of its body standing alone.
    let is_rule = |sexp: &&Sexp| sexp.items().first().is_some_and(|first| first.is("<="));
    let has_variable = |sexp: &Sexp| sexp.to_string().contains('?');
    let rule = before.iter().rfind(is_rule).filter(|_| before.last().is_some_and(has_variable));
    match rule.or(before.last()) {
        Some(rule) => {
            rule.fault(&format!("the `)` on line {line} closes nothing: there is one too many"))
        }
        None => Fault::on_line(line, "this `)` closes nothing"),
    }
}

/// Blames the outermost list that is still open. It has swallowed the rules after it.
fn unclosed(
    open: &[(Vec<Sexp>, usize)],
    innermost: &[Sexp],
    needs_rule: bool,
) -> Result<(), Fault> {
    let Some(&(_, line)) = open.first() else { return Ok(()) };
    let items = open.get(1).map_or(innermost, |(items, _)| items);
    let is_rule =
        |sexp: &Sexp| matches!(sexp, Sexp::List(all, _) if all.first().is_some_and(|w| w.is("<=")));
    if needs_rule && !items.iter().any(is_rule) {
        return Ok(());
    }
    let before_rule = items.iter().take_while(|item| !is_rule(item)).cloned().collect();
    Err(Sexp::List(before_rule, line).fault("a `(` is never closed"))
}
