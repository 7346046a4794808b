//! Finding the instances of one rule, each exactly once.

use std::ops::Range;

use bluffkit_core::Seed;
use nohash_hasher::IntSet;

use super::terms::UNBOUND;
use super::view::{END, View};
use super::{Database, Facts, StopReason, Term, Terms};
use crate::rows::hash;
use crate::sheet::{Literal, Pattern, Rule};

/// Is shown an instance: its head, and the atom of each condition that has one. False stops the work.
pub(crate) type Witness<'a> = dyn FnMut(&Facts, Term, &[Term]) -> bool + 'a;

/// When `not` of an atom fails.
#[derive(Clone, Copy)]
pub(crate) enum Not {
    /// When the atom has been derived.
    Derived,
    /// When it is among those that are assumed.
    Assumed,
    /// Never, since it is taken to be possible whatever holds.
    Relaxed,
}

/// A rule's progress through a growing database.
#[derive(Clone)]
pub(crate) struct Query {
    sources: Vec<Source>,
    /// Whether it has several sources, of which no two share a variable.
    is_product: bool,
    /// How many rows of each source have been joined; nothing before the first run.
    joined: Option<Vec<u32>>,
    /// The order of the conditions when each source has the new rows, and their sizes' bits then.
    plans: Vec<Option<(u32, Vec<Step>)>>,
    /// By condition.
    pub(crate) negations: Vec<Not>,
    values: Vec<Term>,
    atoms: Vec<Term>,
}

/// A positive condition.
#[derive(Clone)]
struct Source {
    literal: usize,
    view: usize,
    /// The rule's variable for each column.
    variables: Vec<usize>,
}

#[derive(Clone)]
enum Step {
    /// With the columns that are known by then, and those that are not.
    Scan {
        source: usize,
        index: Option<usize>,
        known: Vec<usize>,
        fresh: Vec<usize>,
    },
    Test(usize),
}

impl Query {
    pub(super) fn new(database: &mut Database, rule: &Rule) -> Query {
        let source = |(literal, condition): (usize, &Literal)| {
            let atom = condition.positive()?;
            let view = database.view_id(atom.relation, &atom.pattern);
            Some(Source { literal, view, variables: atom.pattern.variables() })
        };
        let sources = Vec::from_iter(rule.body.iter().enumerate().filter_map(source));
        let columns: usize = sources.iter().map(|source| source.variables.len()).sum();
        let variables = IntSet::from_iter(sources.iter().flat_map(|s| s.variables.iter().copied()));
        Query {
            is_product: sources.len() > 2 && variables.len() == columns,
            plans: vec![None; sources.len().max(1)],
            sources,
            joined: None,
            negations: vec![Not::Derived; rule.body.len()],
            values: vec![0; rule.variables],
            atoms: vec![0; rule.body.len()],
        }
    }

    /// Starts again.
    pub(super) fn forget(&mut self) {
        self.joined = None;
    }

    /// Whether the rule plainly has more instances than there is work for, which spares the seconds
    /// and the memory of finding that out. It can tell for a product, by testing a sample.
    pub(super) fn is_hopeless(&mut self, database: &mut Database, rule: &Rule) -> bool {
        const SAMPLES: u32 = 256;
        /// With fewer than this passing, the estimate is too rough.
        const CONVINCING: u32 = 16;
        /// The least work that one instance takes, besides its head's arguments.
        const INSTANCE_WORK: f64 = 5.0;
        if !self.is_product {
            return false;
        }
        let Database { facts, views, work, viewed, .. } = database;
        let mut cost = INSTANCE_WORK + rule.head.pattern.arity() as f64;
        for source in &self.sources {
            *work -= views[source.view].catch_up(facts, viewed) as i64;
            cost *= f64::from(views[source.view].len());
        }
        let allowed = 2.0 * (*work).max(0) as f64;
        if cost <= allowed {
            return false;
        }
        let Query { sources, negations, values, atoms, .. } = self;
        let (ranges, witness) = (&[], &mut |_: &Facts, _, _: &[Term]| true);
        let mut run =
            Run { facts, views, work, rule, sources, ranges, negations, values, atoms, witness };
        let (mut rng, mut passed) = (Seed(0).rng(), 0);
        for _ in 0..SAMPLES {
            for Source { view, variables, .. } in run.sources {
                let view = &run.views[*view];
                let row = view.row(rng.below(view.len() as usize) as u32);
                variables
                    .iter()
                    .zip(row)
                    .for_each(|(&variable, &term)| run.values[variable] = term);
            }
            let mut tests = (0..rule.body.len()).filter(|&at| rule.body[at].positive().is_none());
            passed += u32::from(tests.all(|literal| run.passes(literal) == Some(true)));
        }
        passed >= CONVINCING && cost * f64::from(passed) / f64::from(SAMPLES) > allowed
    }

    /// The atoms that fit a positive condition where its variables have values, unless there are over `most`.
    pub(super) fn fitting(
        &self,
        database: &mut Database,
        literal: usize,
        values: &[Term],
        most: usize,
    ) -> Option<Vec<Term>> {
        let Source { view, variables, .. } = self.sources.iter().find(|s| s.literal == literal)?;
        let Database { facts, views, work, viewed, .. } = database;
        let view = &mut views[*view];
        let known =
            Vec::from_iter((0..variables.len()).filter(|&at| values[variables[at]] != UNBOUND));
        let index = view.index(known.clone());
        *work -= (view.catch_up(facts, viewed) + 4 * view.extend_index(index)) as i64;
        let (mut row, older) =
            view.chain(index, hash(known.iter().map(|&at| values[variables[at]])));
        let mut atoms = Vec::new();
        while row != END && atoms.len() <= most {
            let cells = view.row(row);
            if known.iter().all(|&at| cells[at] == values[variables[at]]) {
                atoms.push(cells[variables.len()]);
            }
            row = older[row as usize];
        }
        *work -= 8 + atoms.len() as i64;
        (atoms.len() <= most).then_some(atoms)
    }

    /// Asserts the head of each instance that is new since the last run. False means that nothing was new.
    pub(crate) fn run(
        &mut self,
        database: &mut Database,
        rule: &Rule,
        witness: &mut Witness,
    ) -> Result<bool, StopReason> {
        let Database { facts, views, work, viewed, .. } = database;
        let mut sizes = Vec::with_capacity(self.sources.len());
        for source in &self.sources {
            *work -= 1 + views[source.view].catch_up(facts, viewed) as i64;
            sizes.push(views[source.view].len());
            if *work < 0 || *viewed > Database::ROOM {
                return Err(StopReason::Exhausted(rule.source));
            } else if sizes.last() == Some(&0) {
                return Ok(false);
            }
        }
        let Some(joined) = self.joined.replace(sizes.clone()) else {
            let first = (0..sizes.len()).min_by_key(|&source| sizes[source]).unwrap_or(0);
            let ranges = Vec::from_iter(sizes.iter().map(|&size| 0..size));
            return self.join(database, rule, first, &ranges, witness).map(|()| true);
        };
        // An instance is found at the last of its conditions that has a new row.
        for new in (0..sizes.len()).filter(|&source| joined[source] < sizes[source]) {
            let range = |source: usize| match source.cmp(&new) {
                std::cmp::Ordering::Less => 0..sizes[source],
                std::cmp::Ordering::Equal => joined[source]..sizes[source],
                std::cmp::Ordering::Greater => 0..joined[source],
            };
            self.join(database, rule, new, &Vec::from_iter((0..sizes.len()).map(range)), witness)?;
        }
        Ok(joined != sizes)
    }

    fn join(
        &mut self,
        database: &mut Database,
        rule: &Rule,
        first: usize,
        ranges: &[Range<u32>],
        witness: &mut Witness,
    ) -> Result<(), StopReason> {
        let bits = ranges.iter().map(|range| range.end.max(1).ilog2()).sum();
        if self.plans[first].as_ref().is_none_or(|(planned, _)| bits >= planned + 2) {
            self.plans[first] = Some((bits, self.plan(database, rule, first)));
        }
        let Database { facts, views, work, .. } = database;
        let Query { sources, plans, negations, values, atoms, .. } = self;
        let steps = plans[first].as_ref().map_or(&[][..], |(_, steps)| steps);
        for step in steps {
            if let &Step::Scan { source, index: Some(index), .. } = step {
                *work -= 4 * views[sources[source].view].extend_index(index) as i64;
            }
        }
        let mut run =
            Run { facts, views, work, rule, sources, ranges, negations, values, atoms, witness };
        run.step(steps).ok_or(StopReason::Exhausted(rule.source))
    }

    /// Each test comes as soon as it can, and then the source that should add the fewest rows.
    fn plan(&self, database: &mut Database, rule: &Rule, first: usize) -> Vec<Step> {
        let (mut is_known, mut steps) = (vec![false; rule.variables], Vec::new());
        let tests = rule.body.iter().enumerate().filter(|(_, test)| test.positive().is_none());
        let mut tests = Vec::from_iter(tests.map(|(literal, test)| (literal, test.variables())));
        let mut left = Vec::from_iter(0..self.sources.len());
        // Each source's spread, and how many of its columns were known for that.
        let mut spreads = vec![(None, 0); self.sources.len()];
        database.work -= (rule.body.len() * rule.body.len()) as i64;
        loop {
            let is_ready =
                |test: &mut (usize, Vec<usize>)| test.1.iter().all(|&variable| is_known[variable]);
            steps.extend(tests.extract_if(.., is_ready).map(|(literal, _)| Step::Test(literal)));
            let growth = |&candidate: &usize| {
                let Source { view, variables, .. } = &self.sources[candidate];
                let known = (0..variables.len()).filter(|&at| is_known[variables[at]]);
                let (count, spread) = &mut spreads[candidate];
                if count.replace(known.clone().count()) != *count {
                    *spread =
                        database.views[*view].spread(&Vec::from_iter(known), &mut database.work);
                }
                (candidate != first, *spread)
            };
            let Some(source) = left.iter().copied().min_by_key(growth) else { return steps };
            left.retain(|&other| other != source);
            let Source { view, variables, .. } = &self.sources[source];
            let (known, fresh): (Vec<_>, _) =
                (0..variables.len()).partition(|&at| is_known[variables[at]]);
            let index = (!known.is_empty()).then(|| database.views[*view].index(known.clone()));
            variables.iter().for_each(|&variable| is_known[variable] = true);
            steps.push(Step::Scan { source, index, known, fresh });
        }
    }
}

/// One join in progress. Its methods give `None` when it must stop.
struct Run<'a, 'w> {
    facts: &'a mut Facts,
    views: &'a [View],
    work: &'a mut i64,
    rule: &'a Rule,
    sources: &'a [Source],
    ranges: &'a [Range<u32>],
    negations: &'a [Not],
    values: &'a mut [Term],
    atoms: &'a mut [Term],
    witness: &'a mut Witness<'w>,
}

impl Run<'_, '_> {
    fn step(&mut self, steps: &[Step]) -> Option<()> {
        let Some((step, rest)) = steps.split_first() else { return self.conclude() };
        let (source, index, known, fresh) = match step {
            Step::Test(literal) => {
                return if self.passes(*literal)? { self.step(rest) } else { Some(()) };
            }
            Step::Scan { source, index, known, fresh } => (*source, index, known, fresh),
        };
        let Source { literal, view, variables } = &self.sources[source];
        let (view, range) = (&self.views[*view], self.ranges[source].clone());
        let visit = |run: &mut Self, row: u32| {
            let row = view.row(row);
            run.spend(1)?;
            if known.iter().any(|&at| row[at] != run.values[variables[at]]) {
                return Some(());
            }
            fresh.iter().for_each(|&at| run.values[variables[at]] = row[at]);
            run.atoms[*literal] = row[variables.len()];
            run.step(rest)
        };
        let Some(index) = index else {
            return range.into_iter().try_for_each(|row| visit(self, row));
        };
        self.spend(2)?;
        let (mut row, older) =
            view.chain(*index, hash(known.iter().map(|&at| self.values[variables[at]])));
        while row != END && row >= range.start {
            if row < range.end { visit(self, row) } else { self.spend(1) }?;
            row = older[row as usize];
        }
        Some(())
    }

    fn spend(&mut self, work: i64) -> Option<()> {
        *self.work -= work;
        (*self.work >= 0).then_some(())
    }

    fn build(&mut self, pattern: &Pattern) -> Option<Term> {
        let term = self.facts.terms.build(pattern, self.values);
        self.spend(if let Pattern::Apply(_, all) = pattern { 4 + all.len() as i64 } else { 0 })?;
        let terms: &Terms = &self.facts.terms;
        (terms.size() < Database::ROOM && !terms.is_too_large(term)).then_some(term)
    }

    fn passes(&mut self, literal: usize) -> Option<bool> {
        Some(match &self.rule.body[literal] {
            Literal::Holds(atom) | Literal::Fails(atom) => {
                self.atoms[literal] = self.build(&atom.pattern)?;
                match self.negations[literal] {
                    Not::Derived => !self.facts.holds(self.atoms[literal]),
                    Not::Assumed => !self.facts.assumed.contains(&self.atoms[literal]),
                    Not::Relaxed => true,
                }
            }
            Literal::Equal([a, b]) => self.build(a)? == self.build(b)?,
            Literal::Differ(pairs) => {
                for [a, b] in pairs {
                    if self.build(a)? != self.build(b)? {
                        return Some(true);
                    }
                }
                false
            }
        })
    }

    fn conclude(&mut self) -> Option<()> {
        let head = self.build(&self.rule.head.pattern)?;
        self.facts.assert(self.rule.head.relation, head);
        (self.witness)(self.facts, head, self.atoms).then_some(())
    }
}
