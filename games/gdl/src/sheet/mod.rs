//! A rulesheet, read and validated.

mod lower;
mod source;
mod symbols;
mod validate;

use bluffkit_core::text::{Fault, counted, excerpt};

use crate::quote::Quote;
use source::Source;
pub(crate) use source::preface;
pub(crate) use symbols::{Symbol, Symbols};

/// The longest sheet, in bytes.
pub(crate) const LONGEST: usize = 1 << 20;

/// A relation, which is a name with a number of arguments.
pub(crate) type Relation = usize;

/// GDL's own relations come first, in this order.
const KEYWORDS: [(&str, usize); 9] = [
    ("role", 1),
    ("init", 1),
    ("true", 1),
    ("next", 1),
    ("legal", 2),
    ("does", 2),
    ("goal", 2),
    ("terminal", 0),
    ("sees", 2),
];
pub(crate) const ROLE: Relation = 0;
pub(crate) const INIT: Relation = 1;
pub(crate) const TRUE: Relation = 2;
pub(crate) const NEXT: Relation = 3;
pub(crate) const LEGAL: Relation = 4;
pub(crate) const DOES: Relation = 5;
pub(crate) const GOAL: Relation = 6;
pub(crate) const TERMINAL: Relation = 7;
pub(crate) const SEES: Relation = 8;

/// A term with variables, which are numbered within their rule.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Pattern {
    Variable(usize),
    /// A constant has no arguments.
    Apply(Symbol, Vec<Pattern>),
}

impl Pattern {
    /// Calls `visit` with each occurrence of a variable, and how deep it lies.
    fn walk(&self, depth: usize, visit: &mut impl FnMut(usize, usize)) {
        match self {
            Pattern::Variable(variable) => visit(*variable, depth),
            Pattern::Apply(_, all) => {
                all.iter().for_each(|argument| argument.walk(depth + 1, visit))
            }
        }
    }

    pub(crate) fn arity(&self) -> usize {
        if let Pattern::Apply(_, arguments) = self { arguments.len() } else { 0 }
    }

    /// How many words it is written with.
    pub(crate) fn words(&self) -> usize {
        match self {
            Pattern::Variable(_) => 1,
            Pattern::Apply(_, arguments) => 1 + arguments.iter().map(Pattern::words).sum::<usize>(),
        }
    }

    pub(crate) fn occurrences(&self, variable: usize) -> usize {
        let mut count = 0;
        self.walk(0, &mut |found, _| count += usize::from(found == variable));
        count
    }

    /// Its variables, in the order in which they first occur.
    pub(crate) fn variables(&self) -> Vec<usize> {
        let mut all = Vec::new();
        self.walk(0, &mut |variable, _| {
            all.extend(Some(variable).filter(|variable| !all.contains(variable)))
        });
        all
    }

    /// The same with its variables numbered from 0, in that order.
    pub(crate) fn canonical(&self) -> Pattern {
        self.renumbered(&self.variables())
    }

    fn renumbered(&self, order: &[usize]) -> Pattern {
        match self {
            Pattern::Variable(variable) => Pattern::Variable(
                order.iter().position(|other| other == variable).unwrap_or_default(),
            ),
            Pattern::Apply(name, all) => Pattern::Apply(
                *name,
                all.iter().map(|argument| argument.renumbered(order)).collect(),
            ),
        }
    }
}

/// A relation applied to terms. The pattern's outermost symbol is the relation's name.
#[derive(Clone, Debug)]
pub(crate) struct Atom {
    pub(crate) relation: Relation,
    pub(crate) pattern: Pattern,
}

/// One condition of a rule.
#[derive(Clone, Debug)]
pub(crate) enum Literal {
    Holds(Atom),
    Fails(Atom),
    /// At least one pair differs.
    Differ(Vec<[Pattern; 2]>),
    Equal([Pattern; 2]),
}

impl Literal {
    pub(crate) fn atom(&self) -> Option<&Atom> {
        match self {
            Literal::Holds(atom) | Literal::Fails(atom) => Some(atom),
            _ => None,
        }
    }

    /// The atom, if this binds its variables.
    pub(crate) fn positive(&self) -> Option<&Atom> {
        self.atom().filter(|_| matches!(self, Literal::Holds(_)))
    }

    /// Its atom, or the terms that it compares.
    pub(crate) fn patterns(&self) -> std::slice::Iter<'_, Pattern> {
        match self {
            Literal::Holds(atom) | Literal::Fails(atom) => std::slice::from_ref(&atom.pattern),
            Literal::Differ(pairs) => pairs.as_flattened(),
            Literal::Equal(pair) => pair,
        }
        .iter()
    }

    pub(crate) fn variables(&self) -> Vec<usize> {
        match self {
            Literal::Holds(atom) | Literal::Fails(atom) => atom.pattern.variables(),
            Literal::Differ(pairs) => Pattern::Apply(0, pairs.concat()).variables(),
            Literal::Equal(pair) => Pattern::Apply(0, pair.to_vec()).variables(),
        }
    }
}

/// A rule with no `or` in it.
#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub(crate) head: Atom,
    pub(crate) body: Vec<Literal>,
    /// How many variables there are.
    pub(crate) variables: usize,
    /// The statement that it came from, as an index of [`Sheet::quotes`].
    pub(crate) source: usize,
}

/// Relations that depend on each other, and the rules for them.
#[derive(Clone, Debug)]
pub(crate) struct Stratum {
    pub(crate) relations: Vec<Relation>,
    pub(crate) rules: Vec<usize>,
    pub(crate) is_recursive: bool,
    /// Its first rule with `not` of one of these same relations. That is allowed as long as no one
    /// fact depends on its own negation.
    pub(crate) negation: Option<usize>,
}

/// What a relation depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Dependency {
    Static,
    State,
    Moves,
}

/// A valid rulesheet.
#[derive(Clone, Debug)]
pub(crate) struct Sheet {
    pub(crate) symbols: Symbols,
    /// Each relation's name.
    pub(crate) names: Vec<Symbol>,
    pub(crate) rules: Vec<Rule>,
    /// Each relation's rules.
    pub(crate) definitions: Vec<Vec<usize>>,
    pub(crate) quotes: Vec<Quote>,
    /// In the sheet's order, with `random`.
    pub(crate) roles: Vec<Symbol>,
    /// Each comes after those that it depends on.
    pub(crate) strata: Vec<Stratum>,
    pub(crate) dependencies: Vec<Dependency>,
}

impl Sheet {
    pub(crate) fn read(text: &str) -> Result<Sheet, Fault> {
        if text.len() > LONGEST {
            return Err(Fault::on_line(1, format!("a sheet has at most {} KB", LONGEST >> 10)));
        }
        let source = Source::new(text)?;
        let mut sheet = lower::sheet(source.statements()?, matches!(source, Source::Infix(_)))?;
        validate::order(&mut sheet)?;
        Ok(sheet)
    }

    /// The role `random`, by its place among the roles.
    pub(crate) fn random(&self) -> Option<usize> {
        self.roles.iter().position(|&role| self.symbols.name(role).eq_ignore_ascii_case("random"))
    }

    /// Whether it is in GDL-II.
    pub(crate) fn hides(&self) -> bool {
        self.random().is_some() || self.rules.iter().any(|rule| rule.head.relation == SEES)
    }

    /// A line for each relation that is used and never defined. That is allowed, but often a slip.
    pub(crate) fn undefined(&self) -> String {
        let mut is_known =
            Vec::from_iter((0..self.names.len()).map(|relation| relation < KEYWORDS.len()));
        self.rules.iter().for_each(|rule| is_known[rule.head.relation] = true);
        let uses = self.rules.iter().flat_map(|rule| {
            rule.body
                .iter()
                .filter_map(Literal::atom)
                .map(|atom| (self.quotes[rule.source].line, atom))
        });
        let first = uses.filter(|used| !std::mem::replace(&mut is_known[used.1.relation], true));
        let hint = |(line, atom): (usize, &Atom)| {
            let name = excerpt(self.symbols.name(self.names[atom.relation]));
            let arguments = counted(atom.pattern.arity(), "argument");
            format!("\n  line {line}: nothing defines `{name}` with {arguments}, so it never holds")
        };
        first.take(10).map(hint).collect()
    }

    /// The strata that these relations need, in order.
    pub(crate) fn needed_by(&self, relations: &[Relation]) -> Vec<usize> {
        let mut is_needed = vec![false; self.names.len()];
        relations.iter().for_each(|&relation| is_needed[relation] = true);
        let mut needed = Vec::new();
        for (index, stratum) in self.strata.iter().enumerate().rev() {
            if stratum.relations.iter().any(|&relation| is_needed[relation]) {
                let bodies = stratum.rules.iter().flat_map(|&rule| &self.rules[rule].body);
                bodies.filter_map(Literal::atom).for_each(|atom| is_needed[atom.relation] = true);
                needed.push(index);
            }
        }
        needed.reverse();
        needed
    }

    /// The relations that depend on their own negation, if their arguments are ignored.
    pub(crate) fn self_negating(&self) -> impl Iterator<Item = Relation> {
        let strata = self.strata.iter().filter(|stratum| stratum.negation.is_some());
        strata.flat_map(|stratum| stratum.relations.iter().copied())
    }

    /// Marks a stratum's relations, and all that depend on a marked one.
    pub(crate) fn mark_dependents(&self, first: usize, is_marked: &mut [bool]) {
        for (index, stratum) in self.strata.iter().enumerate().skip(first) {
            let bodies = stratum.rules.iter().flat_map(|&rule| &self.rules[rule].body);
            if index == first || bodies.filter_map(Literal::atom).any(|a| is_marked[a.relation]) {
                stratum.relations.iter().for_each(|&relation| is_marked[relation] = true);
            }
        }
    }

    pub(crate) fn dependency_of(&self, stratum: usize) -> Dependency {
        self.dependencies[self.strata[stratum].relations[0]]
    }
}
