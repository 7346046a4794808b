//! Rewriting rules so that they have few instances.
//!
//! The conditions that share a variable which the head lacks become a rule of their own, without
//! that variable in its head. A rule's instances are then a sum where they were a product.

use crate::sheet::{Atom, Literal, Pattern, Relation, Rule, Sheet, Symbol};

/// Longer rules are left whole, since splitting takes cubic time.
const LONGEST: usize = 64;

/// Rules, with relations of their own after the sheet's.
pub(super) struct Split {
    pub(super) rules: Vec<Rule>,
    /// For each relation, whether it only narrows the values to try, and so needs no gates.
    pub(super) is_guard: Vec<bool>,
    first_symbol: usize,
}

impl Split {
    pub(super) fn new(sheet: &Sheet) -> Split {
        let is_guard = vec![false; sheet.names.len()];
        Split { rules: Vec::new(), is_guard, first_symbol: sheet.symbols.len() }
    }

    pub(super) fn add(&mut self, mut rule: Rule) {
        while let Some(variable) = self.narrowest(&rule).filter(|_| rule.body.len() <= LONGEST) {
            let (mut inner, outer): (Vec<_>, Vec<_>) =
                rule.body.drain(..).partition(|literal| literal.variables().contains(&variable));
            let within = variables(&inner);
            let shared =
                |used: Vec<usize>| Vec::from_iter(used.into_iter().filter(|v| within.contains(v)));
            let mut kept = shared([rule.head.pattern.variables(), variables(&outer)].concat());
            kept.sort_unstable();
            kept.dedup();
            // What the other conditions allow binds the rest, and keeps the new relation small.
            for literal in &outer {
                let common = shared(literal.variables());
                match literal {
                    Literal::Holds(_) if !common.is_empty() => {
                        let guard = self.define(&rule, &common, vec![literal.clone()], true);
                        inner.push(Literal::Holds(guard));
                    }
                    Literal::Differ(_) if common == literal.variables() => {
                        inner.push(literal.clone())
                    }
                    _ => {}
                }
            }
            rule.body = outer;
            let atom = self.define(&rule, &kept, inner, false);
            rule.body.push(Literal::Holds(atom));
        }
        self.rules.push(rule);
    }

    /// The variable whose conditions have the fewest others, of those that leave some condition out.
    fn narrowest(&self, rule: &Rule) -> Option<usize> {
        let head = rule.head.pattern.variables();
        let width = |variable: usize| {
            let inner = Vec::from_iter(
                rule.body.iter().filter(|literal| literal.variables().contains(&variable)).cloned(),
            );
            let leaves_an_atom = rule.body.iter().any(|literal| {
                literal.atom().is_some() && !literal.variables().contains(&variable)
            });
            leaves_an_atom.then(|| (variables(&inner).len(), variable))
        };
        let candidates =
            variables(&rule.body).into_iter().filter(|variable| !head.contains(variable));
        candidates.filter_map(width).min().map(|(_, variable)| variable)
    }

    /// Adds a relation over these variables that holds when the body does.
    fn define(
        &mut self,
        parent: &Rule,
        over: &[usize],
        body: Vec<Literal>,
        is_guard: bool,
    ) -> Atom {
        let relation: Relation = self.is_guard.len();
        let arguments = over.iter().copied().map(Pattern::Variable).collect();
        let pattern = Pattern::Apply((self.first_symbol + relation) as Symbol, arguments);
        let head = Atom { relation, pattern };
        self.is_guard.push(is_guard);
        self.rules.push(Rule {
            head: head.clone(),
            body,
            variables: parent.variables,
            source: parent.source,
        });
        head
    }
}

fn variables(literals: &[Literal]) -> Vec<usize> {
    let mut all = Vec::from_iter(literals.iter().flat_map(Literal::variables));
    all.sort_unstable();
    all.dedup();
    all
}
