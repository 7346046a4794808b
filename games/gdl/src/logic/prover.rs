//! Relations that are too wide to list, proved on demand from the question down.
//!
//! Each question's answers are kept in a table. One that comes up again while it is being answered
//! gets the answers so far, and the first of such a circle is gone over until nothing is new. The
//! circles are found as in Tarjan's algorithm for strongly connected components.

use std::collections::{BTreeSet, HashMap};

use super::question::{Question, Shape};
use super::{Database, Query, StopReason, Term};
use crate::sheet::{Dependency, Relation, Rule, Sheet};

/// How many questions may wait on each other. Each takes room on the stack.
pub(crate) const DEEPEST: usize = 400;
/// The work that going over a question counts as, which also bounds the tables' memory.
const QUESTION_WORK: usize = 150;
/// Tables that still hold are kept from state to state, up to this many.
const KEPT: usize = 200_000;

pub(super) type Answers = BTreeSet<Term>;

#[derive(Clone, Copy, Default)]
enum Progress {
    /// It has to be gone over.
    #[default]
    Stale,
    /// It is being answered, or rests on one that is. Questions are numbered as they are taken up.
    Pending(u64),
    Complete,
}

#[derive(Default)]
struct Table {
    answers: Answers,
    progress: Progress,
}

/// What has been proved, by what its relation depends on.
#[derive(Default)]
pub(crate) struct Tables([HashMap<Question, Table>; 3]);

impl Tables {
    /// Drops what depends on the state or on the moves, once that has changed.
    pub(crate) fn forget(&mut self, changed: Dependency) {
        for (dependency, tables) in self.0.iter_mut().enumerate() {
            if dependency >= changed as usize || tables.len() > KEPT {
                *tables = HashMap::new();
            }
        }
    }

    fn get(&mut self, dependency: Dependency, question: &Question) -> &mut Table {
        self.0[dependency as usize].entry(question.clone()).or_default()
    }
}

pub(crate) struct Prover<'a> {
    pub(super) sheet: &'a Sheet,
    pub(super) database: &'a mut Database,
    pub(super) queries: &'a [Query],
    /// By relation. All that holds of the others is in the database.
    pub(super) is_on_demand: &'a [bool],
    tables: &'a mut Tables,
    depth: usize,
    /// How many questions have been taken up, and how many answers they have gained.
    asked: u64,
    found: usize,
    /// The earliest pending question whose answers the present one has used.
    rests_on: u64,
    /// The questions that have been gone over, but rest on an earlier one.
    waiting: Vec<(Dependency, Question)>,
}

impl<'a> Prover<'a> {
    pub(crate) fn new(
        sheet: &'a Sheet,
        database: &'a mut Database,
        queries: &'a [Query],
        is_on_demand: &'a [bool],
        tables: &'a mut Tables,
    ) -> Prover<'a> {
        Prover {
            sheet,
            database,
            queries,
            is_on_demand,
            tables,
            depth: 0,
            asked: 0,
            found: 0,
            rests_on: u64::MAX,
            waiting: Vec::new(),
        }
    }

    /// Puts all that holds of a relation in the database. After an error the tables are of no use.
    pub(crate) fn list(mut self, relation: Relation) -> Result<(), StopReason> {
        let (everything, mut answers) =
            (Question { atom: Shape::Open, wants_one: false }, Answers::new());
        for &rule in &self.sheet.definitions[relation] {
            self.apply(rule, &everything, &mut answers)?;
        }
        self.database.facts.clear(relation);
        answers.into_iter().for_each(|atom| self.database.facts.assert(relation, atom));
        Ok(())
    }

    pub(super) fn spend(&mut self, work: usize, rule: &Rule) -> Result<(), StopReason> {
        self.database.work -= work as i64;
        let has_room = self.database.facts.terms.size() < Database::ROOM;
        (self.database.work >= 0 && has_room)
            .then_some(())
            .ok_or(StopReason::Exhausted(rule.source))
    }

    /// The answers to a question that a rule has, and whether those are all.
    pub(super) fn ask(
        &mut self,
        relation: Relation,
        question: Question,
        asker: &Rule,
    ) -> Result<(Answers, bool), StopReason> {
        let dependency = self.sheet.dependencies[relation];
        let table = self.tables.get(dependency, &question);
        let mut answers = table.answers.clone();
        match table.progress {
            Progress::Complete => return Ok((answers, true)),
            Progress::Pending(number) => {
                self.rests_on = self.rests_on.min(number);
                return Ok((answers, false));
            }
            Progress::Stale if self.depth >= DEEPEST => {
                return Err(StopReason::TooDeep(asker.source));
            }
            Progress::Stale => table.progress = Progress::Pending(self.asked),
        }
        let (number, outer, first_waiting) = (self.asked, self.rests_on, self.waiting.len());
        (self.asked, self.depth) = (self.asked + 1, self.depth + 1);
        let is_complete = loop {
            let (found, known) = (self.found, answers.len());
            self.rests_on = u64::MAX;
            self.spend(QUESTION_WORK + known, asker)?;
            for &rule in &self.sheet.definitions[relation] {
                self.apply(rule, &question, &mut answers)?;
            }
            self.found += answers.len() - known;
            self.tables.get(dependency, &question).answers.clone_from(&answers);
            if question.wants_one && !answers.is_empty() {
                self.release(first_waiting, Progress::Stale);
                break true;
            } else if self.rests_on < number {
                break false;
            } else if self.rests_on > number || self.found == found {
                self.release(first_waiting, Progress::Complete);
                break true;
            }
            self.release(first_waiting, Progress::Stale);
        };
        self.depth -= 1;
        if is_complete {
            self.tables.get(dependency, &question).progress = Progress::Complete;
            self.rests_on = outer;
        } else {
            self.waiting.push((dependency, question));
            self.rests_on = self.rests_on.min(outer);
        }
        Ok((answers, is_complete))
    }

    /// Ends the wait of the questions from `first` on.
    fn release(&mut self, first: usize, progress: Progress) {
        for (dependency, question) in self.waiting.drain(first..) {
            self.tables.get(dependency, &question).progress = progress;
        }
    }
}
