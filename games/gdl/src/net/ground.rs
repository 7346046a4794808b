//! Every instance of the rules that a game could need.
//!
//! If each `not` about the state is taken to succeed, and each fact and move to last for ever, what
//! holds in the end includes all that ever could.

use nohash_hasher::IntSet;

use super::split::Split;
use crate::graph::components;
use crate::logic::{Database, Facts, Not, StopReason, Term};
use crate::sheet::{
    Atom, DOES, Dependency, GOAL, INIT, LEGAL, Literal, NEXT, Pattern, Relation, Rule, SEES, Sheet,
    TERMINAL, TRUE,
};

/// The most words that the instances may take.
const ROOM: usize = 16 << 20;

/// Rules without variables, and without their static conditions.
pub(crate) struct Grounding {
    /// All that may hold.
    pub(super) facts: Facts,
    /// For each instance: its head, its length, and each condition's atom doubled, plus 1 for `not`.
    words: Vec<u32>,
    /// The instances of `not` that could close a circle: the head, the atom, and the rule's source.
    negations: Vec<(Term, Term, usize)>,
}

impl Grounding {
    /// `database` has the static facts, and the work that is allowed.
    pub(crate) fn new(sheet: &Sheet, mut database: Database) -> Option<Grounding> {
        let mut split = Split::new(sheet);
        let doubtful = IntSet::from_iter(sheet.self_negating());
        let roots = [LEGAL, NEXT, GOAL, TERMINAL, SEES].into_iter().chain(sheet.self_negating());
        let needed = sheet.needed_by(&Vec::from_iter(roots));
        let changing = needed
            .into_iter()
            .filter(|&stratum| sheet.dependency_of(stratum) != Dependency::Static);
        for &rule in changing.flat_map(|stratum| &sheet.strata[stratum].rules) {
            database.work -= sheet.rules[rule].body.len().min(64).pow(3) as i64;
            (database.work > 0).then_some(())?;
            split.add(sheet.rules[rule].clone());
        }
        let Split { mut rules, is_guard, .. } = split;
        let is_wired = |relation: Relation| {
            !is_guard[relation] && sheet.dependencies.get(relation) != Some(&Dependency::Static)
        };
        rules.extend(
            [(TRUE, INIT, 1), (TRUE, NEXT, 1), (DOES, LEGAL, 2)]
                .map(|relations| bridge(sheet, relations)),
        );
        let mut queries = database.queries(&rules);
        for (query, rule) in queries.iter_mut().zip(&rules) {
            let reading = |literal: &Literal| match literal.atom() {
                Some(atom) if is_wired(atom.relation) => Not::Relaxed,
                _ => Not::Derived,
            };
            query.negations = rule.body.iter().map(reading).collect();
        }

        let (mut words, mut negations, mut has_run) = (Vec::new(), Vec::new(), true);
        while std::mem::take(&mut has_run) {
            for (query, rule) in queries.iter_mut().zip(&rules) {
                let is_kept =
                    !is_guard[rule.head.relation] && ![TRUE, DOES].contains(&rule.head.relation);
                let is_doubtful = |&literal: &usize| matches!(&rule.body[literal], Literal::Fails(atom) if doubtful.contains(&atom.relation));
                let watched = Vec::from_iter((0..rule.body.len()).filter(is_doubtful));
                let mut keep = |_: &Facts, head: Term, atoms: &[Term]| {
                    if is_kept {
                        let start = words.len();
                        words.extend([head, 0]);
                        let wired = rule.body.iter().zip(atoms).filter(|(literal, _)| {
                            literal.atom().is_some_and(|atom| is_wired(atom.relation))
                        });
                        words.extend(wired.map(|(literal, atom)| {
                            2 * atom + u32::from(literal.positive().is_none())
                        }));
                        words[start + 1] = (words.len() - start - 2) as u32;
                        negations.extend(watched.iter().map(|&at| (head, atoms[at], rule.source)));
                    }
                    words.len() < ROOM
                };
                has_run |= query.run(&mut database, rule, &mut keep).ok()?;
            }
        }
        Some(Grounding { facts: database.facts, words, negations })
    }

    /// Requires that no fact depend on its own negation.
    pub(crate) fn check_strata(&self) -> Result<(), StopReason> {
        if self.negations.is_empty() {
            return Ok(());
        }
        let uses = self.instances().flat_map(|(head, body)| {
            body.iter().map(move |&condition| (head as usize, condition as usize / 2))
        });
        let mut circles = vec![0; self.facts.terms.len()];
        for (circle, atoms) in components(circles.len(), uses).enumerate() {
            atoms.into_iter().for_each(|atom| circles[atom] = circle);
        }
        let is_circular = |&&(head, atom, _): &&(Term, Term, usize)| {
            circles[head as usize] == circles[atom as usize]
        };
        self.negations
            .iter()
            .find(is_circular)
            .map_or(Ok(()), |found| Err(StopReason::Paradox(found.2)))
    }

    /// Each instance's head and conditions.
    pub(super) fn instances(&self) -> impl Iterator<Item = (Term, &[u32])> {
        let mut words = &self.words[..];
        std::iter::from_fn(move || {
            let &[head, length] = words.split_off(..2)? else { return None };
            Some((head, words.split_off(..length as usize)?))
        })
    }
}

/// The rule that one relation holds of whatever another does.
fn bridge(sheet: &Sheet, (to, from, variables): (Relation, Relation, usize)) -> Rule {
    let atom = |relation: Relation| Atom {
        relation,
        pattern: Pattern::Apply(
            sheet.names[relation],
            (0..variables).map(Pattern::Variable).collect(),
        ),
    };
    Rule { head: atom(to), body: vec![Literal::Holds(atom(from))], variables, source: 0 }
}
