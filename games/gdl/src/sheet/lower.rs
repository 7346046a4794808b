//! From expressions to rules, each checked by itself.

use std::collections::HashMap;

use bluffkit_core::Seat;
use bluffkit_core::text::{Fault, counted};

use super::{
    Atom, DOES, GOAL, KEYWORDS, Literal, Pattern, ROLE, Relation, Rule, Sheet, Symbol, Symbols,
    TRUE,
};
use crate::infix::variable_name;
use crate::kif::Sexp;
use crate::quote::Quote;

/// The most rules that the `or`s of one may come to, and that a whole sheet may.
const MOST_BRANCHES: usize = 4096;
const MOST_LITERALS: usize = 1 << 20;
/// The most words that spelling out a sheet's `or`s may copy.
const MOST_COPIED: usize = 1 << 22;
/// The most conditions, and the most variables, in one rule.
const LONGEST_BODY: usize = 512;

/// Alternatives, each of which is a list of conditions.
type Branches = Vec<Vec<Literal>>;

#[derive(Default)]
struct Lowering<'a> {
    symbols: Symbols,
    names: Vec<Symbol>,
    relations: HashMap<(Symbol, usize), Relation>,
    /// Those of the current rule.
    variables: Vec<&'a str>,
    copied: usize,
    is_infix: bool,
}

fn all_words(branches: &Branches) -> usize {
    branches.iter().flatten().flat_map(Literal::patterns).map(Pattern::words).sum()
}

/// The sheet without its strata.
pub(super) fn sheet(statements: Vec<(Sexp, Quote)>, is_infix: bool) -> Result<Sheet, Fault> {
    let mut lowering = Lowering { is_infix, ..Lowering::default() };
    for (name, arity) in KEYWORDS {
        let name = lowering.symbols.add(name);
        lowering.relation(name, arity);
    }
    let (mut rules, mut quotes, mut roles, mut size) = (Vec::new(), Vec::new(), Vec::new(), 0);
    for (index, (source, quote)) in statements.into_iter().enumerate() {
        for rule in lowering.rules(&source, index).map_err(|cause| quote.fault(&cause))? {
            lowering.note_role(&rule, &mut roles).map_err(|cause| quote.fault(&cause))?;
            size += 1 + rule.body.len();
            if size > MOST_LITERALS {
                return Err(
                    quote.fault(&format!("the rules come to over {MOST_LITERALS} conditions"))
                );
            }
            rules.push(rule);
        }
        quotes.push(quote);
    }
    let Lowering { symbols, names, .. } = lowering;
    let mut definitions = vec![Vec::new(); names.len()];
    (0..).zip(&rules).for_each(|(index, rule)| definitions[rule.head.relation].push(index));
    let (strata, dependencies) = Default::default();
    Ok(Sheet { symbols, names, rules, definitions, quotes, roles, strata, dependencies })
}

impl<'a> Lowering<'a> {
    fn relation(&mut self, name: Symbol, arity: usize) -> Relation {
        *self.relations.entry((name, arity)).or_insert_with(|| {
            self.names.push(name);
            self.names.len() - 1
        })
    }

    /// Accounts for copies that are about to be made.
    fn copy(&mut self, words: usize, times: usize) -> Result<(), String> {
        self.copied = self.copied.saturating_add(words.saturating_mul(times));
        let cause = || format!("with its `or`s spelt out, the sheet has over {MOST_COPIED} words");
        (self.copied <= MOST_COPIED).then_some(()).ok_or_else(cause)
    }

    fn note_role(&self, rule: &Rule, roles: &mut Vec<Symbol>) -> Result<(), String> {
        let (ROLE, Pattern::Apply(_, arguments)) = (rule.head.relation, &rule.head.pattern) else {
            return Ok(());
        };
        match &arguments[..] {
            [Pattern::Apply(role, none)] if none.is_empty() && rule.body.is_empty() => {
                roles.extend(Some(*role).filter(|role| !roles.contains(role)));
            }
            _ => return Err("a role must be a word, stated as a fact".into()),
        }
        (roles.len() <= Seat::LIMIT)
            .then_some(())
            .ok_or(format!("there are over {} roles", Seat::LIMIT))
    }

    fn rules(&mut self, source: &Sexp<'a>, index: usize) -> Result<Vec<Rule>, String> {
        let (head, body) = match source.items() {
            [arrow, head, body @ ..] if arrow.is("<=") => (head, body),
            _ => (source, &[][..]),
        };
        // These only list what the other rules imply, and many sheets get them wrong.
        let name = head.items().first();
        if name.is_some_and(|name| {
            [("base", 2), ("input", 3)]
                .iter()
                .any(|&(keyword, length)| name.is(keyword) && head.items().len() == length)
        }) {
            return Ok(Vec::new());
        }
        if let Some(word) =
            ["not", "or", "and", "distinct"].iter().find(|w| name.is_some_and(|n| n.is(w)))
        {
            return Err(format!("`{word}` cannot be concluded; is a bracket misplaced?"));
        }
        self.variables.clear();
        let head = self.atom(head)?;
        self.check_head(&head)?;
        let finish = |body| Rule { head: head.clone(), body, variables: 0, source: index };
        let branches = self.all(body, true)?;
        self.copy(head.pattern.words(), branches.len())?;
        let mut rules = Vec::from_iter(branches.into_iter().map(finish));
        for rule in &mut rules {
            rule.variables = self.variables.len();
            self.check_safety(rule)?;
        }
        Ok(rules)
    }

    fn check_head(&self, head: &Atom) -> Result<(), String> {
        match (head.relation, &head.pattern) {
            (TRUE, _) => Err("`true` cannot be concluded; use `init` or `next`".into()),
            (DOES, _) => Err("`does` cannot be concluded; use `legal`".into()),
            (GOAL, Pattern::Apply(_, arguments)) => match arguments[1] {
                Pattern::Apply(value, _) if self.symbols.number(value).is_none_or(|n| n > 100) => {
                    Err("a goal must be a whole number from 0 to 100".into())
                }
                _ => Ok(()),
            },
            _ => Ok(()),
        }
    }

    fn check_safety(&self, rule: &Rule) -> Result<(), String> {
        let mut is_bound = vec![false; rule.variables];
        let positives = rule.body.iter().filter(|literal| literal.positive().is_some());
        positives.flat_map(Literal::variables).for_each(|variable| is_bound[variable] = true);
        let used = rule.head.pattern.variables().into_iter();
        match used
            .chain(rule.body.iter().flat_map(Literal::variables))
            .find(|&variable| !is_bound[variable])
        {
            None => Ok(()),
            Some(variable) => Err(format!(
                "`{}` is unsafe: it must also stand in a condition that is not under `not` or `distinct`",
                if self.is_infix {
                    variable_name(self.variables[variable])
                } else {
                    self.variables[variable]
                }
            )),
        }
    }

    /// The ways for every one of these to be true, or every one false.
    fn all(&mut self, conditions: &[Sexp<'a>], is_true: bool) -> Result<Branches, String> {
        let mut branches = vec![Vec::new()];
        for condition in conditions {
            let more = self.condition(condition, is_true)?;
            if branches.len() * more.len() > MOST_BRANCHES {
                return Err(format!("its `or`s come to over {MOST_BRANCHES} alternatives"));
            }
            self.copy(all_words(&more), branches.len())?;
            if let [only] = &more[..] {
                branches.iter_mut().for_each(|old| old.extend_from_slice(only));
            } else {
                self.copy(all_words(&branches), more.len())?;
                let longer = |old: &Vec<Literal>| {
                    Vec::from_iter(more.iter().map(|new| [&old[..], new].concat()))
                };
                branches = branches.iter().flat_map(longer).collect();
            }
            let size: usize = branches.iter().map(Vec::len).sum();
            if size > 16 * MOST_BRANCHES
                || branches.iter().any(|branch| branch.len() > LONGEST_BODY)
            {
                return Err(format!(
                    "it has over {LONGEST_BODY} conditions, or too many alternatives"
                ));
            }
        }
        Ok(branches)
    }

    /// The ways for one of these to be true, or one false.
    fn any(&mut self, conditions: &[Sexp<'a>], is_true: bool) -> Result<Branches, String> {
        let (mut branches, mut pairs) = (Vec::new(), Vec::new());
        for condition in conditions {
            for branch in self.condition(condition, is_true)? {
                match &branch[..] {
                    [Literal::Differ(more)] => pairs.extend_from_slice(more),
                    _ => branches.push(branch),
                }
            }
            if branches.len() > MOST_BRANCHES {
                return Err(format!("its `or`s come to over {MOST_BRANCHES} alternatives"));
            }
        }
        branches.extend((!pairs.is_empty()).then(|| vec![Literal::Differ(pairs)]));
        Ok(branches)
    }

    fn condition(&mut self, source: &Sexp<'a>, is_true: bool) -> Result<Branches, String> {
        let name = source.items().first().and_then(Sexp::word).map(str::to_ascii_lowercase);
        let literal = match (name.as_deref(), source.items()) {
            (Some("not"), [_, inner]) => return self.condition(inner, !is_true),
            (Some("not"), _) => return Err("`not` takes one condition".into()),
            (Some(word @ ("and" | "or")), [_, inner @ ..]) if (word == "and") == is_true => {
                return self.all(inner, is_true);
            }
            (Some("and" | "or"), [_, inner @ ..]) => return self.any(inner, is_true),
            (Some("distinct"), [_, a, b]) => {
                let pair = [self.term(a)?, self.term(b)?];
                if is_true { Literal::Differ(vec![pair]) } else { Literal::Equal(pair) }
            }
            (Some("distinct"), _) => return Err("`distinct` takes two terms".into()),
            _ if is_true => Literal::Holds(self.atom(source)?),
            _ => Literal::Fails(self.atom(source)?),
        };
        Ok(vec![vec![literal]])
    }

    fn atom(&mut self, source: &Sexp<'a>) -> Result<Atom, String> {
        let pattern = self.term(source)?;
        let Pattern::Apply(name, arguments) = &pattern else {
            return Err(format!("the variable `{source}` stands where a relation should"));
        };
        if let Some(&(word, arity)) =
            KEYWORDS.get(*name as usize).filter(|keyword| keyword.1 != arguments.len())
        {
            return Err(format!("`{word}` takes {}", counted(arity, "argument")));
        }
        Ok(Atom { relation: self.relation(*name, arguments.len()), pattern })
    }

    fn term(&mut self, source: &Sexp<'a>) -> Result<Pattern, String> {
        match source.items() {
            [Sexp::Word(name, _)] if name.starts_with('?') => {
                let known =
                    self.variables.iter().position(|variable| variable.eq_ignore_ascii_case(name));
                self.variables.extend(known.is_none().then_some(name));
                if self.variables.len() > LONGEST_BODY {
                    return Err(format!("it has over {LONGEST_BODY} variables"));
                }
                Ok(Pattern::Variable(known.unwrap_or(self.variables.len() - 1)))
            }
            [first, ..] if first.is("<=") => {
                Err("`<=` needs a conclusion, and cannot stand inside a rule; is a `)` missing?"
                    .into())
            }
            [Sexp::Word(name, _), arguments @ ..] if !name.starts_with('?') => {
                let name = self.symbols.add(name);
                let arguments = arguments.iter().map(|argument| self.term(argument));
                Ok(Pattern::Apply(name, arguments.collect::<Result<_, _>>()?))
            }
            _ => Err("a `(` must be followed by a name".into()),
        }
    }
}
