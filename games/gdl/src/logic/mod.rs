//! Datalog with function symbols, evaluated from the facts up.
//!
//! It gives the static facts, interprets a sheet state by state, and finds what a grounding needs.
//! Relations that are too wide for that are left to the [`Prover`].

mod join;
mod proof;
mod prover;
mod question;
mod terms;
mod view;

use std::collections::HashMap;

use bluffkit_core::text::Fault;
use nohash_hasher::IntSet;

use crate::sheet::{Literal, Pattern, Relation, Rule, Sheet, Stratum};
pub(crate) use join::{Not, Query};
pub(crate) use prover::{Prover, Tables};
pub(crate) use terms::{Term, Terms, arguments, split};
use view::View;

/// Why reasoning has stopped, with the [source](Rule::source) of the rule that it stopped in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StopReason {
    /// It has passed its limit of work or memory.
    Exhausted(usize),
    /// Too many questions wait on each other.
    TooDeep(usize),
    /// A fact depends on its own negation.
    Paradox(usize),
}

impl StopReason {
    pub(crate) fn fault(self, sheet: &Sheet) -> Fault {
        let (source, cause) = match self {
            StopReason::Exhausted(source) => {
                let limit = Terms::LARGEST;
                (source, format!("gives too many facts to hold, or one of over {limit} symbols"))
            }
            StopReason::TooDeep(source) => {
                (source, format!("needs a proof over {} rules deep", prover::DEEPEST))
            }
            StopReason::Paradox(source) => {
                let cause = "the rules are not stratified, even once ground: \
                    a fact depends on its own negation";
                return sheet.quotes[source].fault(cause);
            }
        };
        Fault::on_line(sheet.quotes[source].line, format!("the rule that begins here {cause}"))
    }
}

/// The atoms that are known to hold.
#[derive(Clone, Default)]
pub(crate) struct Database {
    pub(crate) facts: Facts,
    views: Vec<View>,
    view_ids: HashMap<(Relation, Pattern), usize>,
    /// The steps of work that are left.
    pub(crate) work: i64,
    /// The words that the views have taken.
    viewed: usize,
}

/// Atoms by their relation.
#[derive(Clone, Default)]
pub(crate) struct Facts {
    pub(crate) terms: Terms,
    holds: Vec<bool>,
    /// With how often each has been emptied, which tells its views to start again.
    relations: Vec<(Vec<Term>, u64)>,
    /// What `not` takes to hold of the stratum that is being solved.
    assumed: IntSet<Term>,
}

impl Facts {
    pub(crate) fn of(&self, relation: Relation) -> &[Term] {
        self.relations.get(relation).map_or(&[], |(atoms, _)| atoms)
    }

    pub(crate) fn holds(&self, atom: Term) -> bool {
        self.holds.get(atom as usize) == Some(&true)
    }

    pub(crate) fn assert(&mut self, relation: Relation, atom: Term) {
        self.holds.resize(self.terms.len(), false);
        if self.relations.len() <= relation {
            self.relations.resize_with(relation + 1, Default::default);
        }
        if !std::mem::replace(&mut self.holds[atom as usize], true) {
            self.relations[relation].0.push(atom);
        }
    }

    pub(crate) fn clear(&mut self, relation: Relation) {
        let Some((atoms, clearings)) = self.relations.get_mut(relation) else { return };
        atoms.drain(..).for_each(|atom| self.holds[atom as usize] = false);
        *clearings += 1;
    }
}

impl Database {
    /// The most words of memory that terms and views may take.
    const ROOM: usize = 48 << 20;

    /// A query for each of a sheet's rules.
    pub(crate) fn queries<'a>(&mut self, rules: impl IntoIterator<Item = &'a Rule>) -> Vec<Query> {
        rules.into_iter().map(|rule| Query::new(self, rule)).collect()
    }

    /// Finds all that holds in a stratum, given all below it.
    pub(crate) fn solve(
        &mut self,
        sheet: &Sheet,
        queries: &mut [Query],
        stratum: usize,
    ) -> Result<(), StopReason> {
        let stratum = &sheet.strata[stratum];
        let Some(negation) = stratum.negation else { return self.derive(sheet, queries, stratum) };
        for &rule in &stratum.rules {
            let is_within = |literal: &Literal| {
                literal.atom().is_some_and(|atom| stratum.relations.contains(&atom.relation))
            };
            let reading = |literal| if is_within(literal) { Not::Assumed } else { Not::Derived };
            queries[rule].negations = sheet.rules[rule].body.iter().map(reading).collect();
        }
        // Van Gelder's alternating fixpoint. Assuming too little derives too much, and the other way
        // round. The two bounds close in, and meet unless a fact depends on its own negation.
        self.facts.assumed.clear();
        let mut earlier = None;
        loop {
            self.derive(sheet, queries, stratum)?;
            let atoms = stratum.relations.iter().flat_map(|&relation| self.facts.of(relation));
            let derived = IntSet::from_iter(atoms.copied());
            let count = derived.len();
            let assumed = std::mem::replace(&mut self.facts.assumed, derived).len();
            if count == assumed {
                return Ok(());
            } else if earlier.replace(assumed) == Some(count) {
                return Err(StopReason::Paradox(sheet.rules[negation].source));
            }
        }
    }

    fn derive(
        &mut self,
        sheet: &Sheet,
        queries: &mut [Query],
        stratum: &Stratum,
    ) -> Result<(), StopReason> {
        stratum
            .relations
            .iter()
            .filter(|_| !stratum.rules.is_empty())
            .for_each(|&relation| self.facts.clear(relation));
        for &rule in &stratum.rules {
            queries[rule].forget();
            if queries[rule].is_hopeless(self, &sheet.rules[rule]) {
                return Err(StopReason::Exhausted(sheet.rules[rule].source));
            }
        }
        loop {
            let mut has_run = false;
            for &rule in &stratum.rules {
                has_run |= queries[rule].run(self, &sheet.rules[rule], &mut |_, _, _| true)?;
            }
            if !(has_run && stratum.is_recursive) {
                return Ok(());
            }
        }
    }

    fn view_id(&mut self, relation: Relation, pattern: &Pattern) -> usize {
        *self.view_ids.entry((relation, pattern.canonical())).or_insert_with(|| {
            self.views.push(View::new(relation, pattern.canonical()));
            self.views.len() - 1
        })
    }
}
