//! Answering a question by one rule, with its conditions in the order that suits what is known.

use super::prover::{Answers, Prover};
use super::question::{Question, Shape, is_bound};
use super::terms::UNBOUND;
use super::{StopReason, Term};
use crate::sheet::{Atom, Literal, Pattern, Rule};

/// A listed relation goes before a question that was written earlier only if it has at most this
/// many rows for each gap that it fills. Otherwise it would try what the question could have told.
const ROWS_A_GAP: usize = 3;

/// A rule that is being applied.
struct Proof<'a> {
    rule: &'a Rule,
    index: usize,
    /// Whether one instance will do, so that the head's variables matter no more than others.
    wants_one: bool,
    values: Vec<Term>,
    is_taken: Vec<bool>,
}

/// A condition that has been taken up.
struct Choice {
    literal: usize,
    /// The atoms still to be tried for it. A test that has passed has one, which means nothing.
    atoms: Vec<Term>,
    /// The variables that it binds.
    fresh: Vec<usize>,
}

impl Prover<'_> {
    /// Adds the answers that the rule with this index gives.
    pub(super) fn apply(
        &mut self,
        index: usize,
        question: &Question,
        answers: &mut Answers,
    ) -> Result<(), StopReason> {
        let rule = &self.sheet.rules[index];
        let (head, wants_one) = (&rule.head.pattern, question.wants_one);
        let (mut values, is_taken) = (vec![UNBOUND; rule.variables], vec![false; rule.body.len()]);
        self.spend(4, rule)?;
        let is_settled = wants_one && !answers.is_empty();
        if is_settled || !question.atom.bind(head, &mut values, &self.database.facts.terms) {
            return Ok(());
        }
        let (mut proof, mut choices) =
            (Proof { rule, index, wants_one, values, is_taken }, Vec::<Choice>::new());
        let in_head = head.variables();
        loop {
            if choices.len() < rule.body.len() {
                choices.push(self.take_up(&mut proof)?);
            } else {
                let atom = self.build(head, &proof)?;
                if question.atom.admits(atom, &self.database.facts.terms) {
                    answers.insert(atom);
                    if wants_one {
                        return Ok(());
                    }
                }
                // Another way to the same head would add nothing.
                let shapes_head =
                    |choice: &Choice| choice.fresh.iter().any(|v| in_head.contains(v));
                let spent = choices.iter_mut().rev().take_while(|choice| !shapes_head(choice));
                spent.for_each(|choice| choice.atoms.clear());
            }
            if !self.advance(&mut proof, &mut choices) {
                return Ok(());
            }
        }
    }

    /// Moves on to the next atom of the latest choice that has one left.
    fn advance(&self, proof: &mut Proof, choices: &mut Vec<Choice>) -> bool {
        while let Some(Choice { literal, atoms, fresh }) = choices.last_mut() {
            fresh.iter().for_each(|&variable| proof.values[variable] = UNBOUND);
            let Some(atom) = atoms.pop() else {
                proof.is_taken[*literal] = false;
                choices.pop();
                continue;
            };
            let (terms, condition) = (&self.database.facts.terms, proof.rule.body[*literal].atom());
            let binding = condition.filter(|_| !fresh.is_empty());
            if binding.is_none_or(|bound| terms.fits(atom, &bound.pattern, &mut proof.values)) {
                return true;
            }
        }
        false
    }

    /// Takes up the next condition: a test as soon as it can be made, or else one that binds variables.
    fn take_up(&mut self, proof: &mut Proof) -> Result<Choice, StopReason> {
        let rule = proof.rule;
        self.spend(8 + rule.body.len(), rule)?;
        let left = (0..rule.body.len()).filter(|&literal| !proof.is_taken[literal]);
        let is_ready = |&literal: &usize| {
            rule.body[literal].patterns().all(|pattern| is_bound(pattern, &proof.values))
        };
        let is_question = |&literal: &usize| {
            rule.body[literal].atom().is_some_and(|atom| self.is_on_demand[atom.relation])
        };
        let cheap = left.clone().filter(|literal| !is_question(literal)).find(is_ready);
        let test = cheap.or_else(|| left.filter(is_question).find(is_ready));
        let choice = match test {
            Some(literal) => {
                let atoms = Vec::from_iter(self.passes(literal, proof)?.then_some(UNBOUND));
                Choice { literal, atoms, fresh: Vec::new() }
            }
            None => self.generate(proof)?,
        };
        proof.is_taken[choice.literal] = true;
        Ok(choice)
    }

    fn passes(&mut self, literal: usize, proof: &Proof) -> Result<bool, StopReason> {
        match &proof.rule.body[literal] {
            Literal::Holds(atom) => Ok(self.holds(atom, proof)? == Some(true)),
            Literal::Fails(atom) => self
                .holds(atom, proof)?
                .map(|holds| !holds)
                .ok_or(StopReason::Paradox(proof.rule.source)),
            Literal::Equal([a, b]) => Ok(self.build(a, proof)? == self.build(b, proof)?),
            Literal::Differ(pairs) => {
                for [a, b] in pairs {
                    if self.build(a, proof)? != self.build(b, proof)? {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
        }
    }

    /// `None` means that it rests on a question that is still open.
    fn holds(&mut self, atom: &Atom, proof: &Proof) -> Result<Option<bool>, StopReason> {
        let term = self.build(&atom.pattern, proof)?;
        if !self.is_on_demand[atom.relation] {
            return Ok(Some(self.database.facts.holds(term)));
        }
        let question = Question { atom: Shape::Known(term), wants_one: true };
        let (answers, is_complete) = self.ask(atom.relation, question, proof.rule)?;
        Ok(is_complete.then_some(!answers.is_empty()))
    }

    /// Chooses between the listed relation with the fewest rows that fit, and the first question.
    /// Sheets with such rules were written for provers that keep to the order of their conditions.
    fn generate(&mut self, proof: &Proof) -> Result<Choice, StopReason> {
        let Proof { rule, values, .. } = proof;
        let gaps = |atom: &Atom| {
            Vec::from_iter(atom.pattern.variables().into_iter().filter(|&v| values[v] == UNBOUND))
        };
        let left = rule.body.iter().enumerate().filter(|&(literal, _)| !proof.is_taken[literal]);
        let positives =
            left.filter_map(|(literal, condition)| Some((literal, condition.positive()?)));
        let (questions, listed): (Vec<_>, Vec<_>) =
            positives.partition(|(_, atom)| self.is_on_demand[atom.relation]);
        let question = questions.first().map(|&(literal, atom)| (literal, atom, gaps(atom)));

        let mut best: Option<Choice> = None;
        for (literal, atom) in listed {
            let fresh = gaps(atom);
            let allowed = match &question {
                Some((earlier, _, open)) if *earlier < literal => {
                    let filled = fresh.iter().filter(|variable| open.contains(variable)).count();
                    ROWS_A_GAP.saturating_pow(filled as u32)
                }
                _ => usize::MAX,
            };
            let most = best.as_ref().map_or(allowed, |best| allowed.min(best.atoms.len() - 1));
            if let Some(atoms) =
                self.queries[proof.index].fitting(self.database, literal, values, most)
            {
                let choice = best.insert(Choice { literal, atoms, fresh });
                if choice.atoms.len() <= 1 {
                    break;
                }
            }
        }
        if let Some(choice) = best {
            return Ok(choice);
        }
        // A safe rule has a positive condition for as long as some variable has no value.
        let (literal, atom, fresh) = question.ok_or(StopReason::Exhausted(rule.source))?;
        let wants_one = fresh.iter().all(|&variable| proof.is_indifferent_to(variable));
        let shape = Shape::of(&atom.pattern, values, &mut self.database.facts.terms);
        let (answers, _) = self.ask(atom.relation, Question { atom: shape, wants_one }, rule)?;
        self.spend(answers.len(), rule)?;
        Ok(Choice { literal, atoms: answers.into_iter().collect(), fresh })
    }

    fn build(&mut self, pattern: &Pattern, proof: &Proof) -> Result<Term, StopReason> {
        let term = self.database.facts.terms.build(pattern, &proof.values);
        self.spend(pattern.words() + 4, proof.rule)?;
        match self.database.facts.terms.is_too_large(term) {
            true => Err(StopReason::Exhausted(proof.rule.source)),
            false => Ok(term),
        }
    }
}

impl Proof<'_> {
    /// Whether any value of a variable is as good as another.
    fn is_indifferent_to(&self, variable: usize) -> bool {
        let count = |pattern: &Pattern| pattern.occurrences(variable);
        let in_body: usize = self.rule.body.iter().flat_map(Literal::patterns).map(count).sum();
        in_body == 1 && count(&self.rule.head.pattern) <= usize::from(self.wants_one)
    }
}
