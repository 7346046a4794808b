//! Which relations the interpreter lists from the facts up, and which it proves on demand. The
//! answers are the same either way.

use super::{Interpreter, broken};
use crate::logic::{Prover, StopReason};
use crate::sheet::{Relation, SEES};
use crate::statics::WORK;

/// How many times the choice may be changed in answering one question.
const MOST_CHANGES: usize = 8;
/// Proving is tried for a helper with this many facts in one state, if the question took this much work.
const WIDE: usize = 10_000;
const COSTLY: i64 = 1_000_000;

impl Interpreter {
    /// Finds all that holds of one of GDL's own relations.
    pub(super) fn solve(&mut self, relation: Relation) {
        self.solve_somehow(relation);
        let spent = WORK - self.database.work;
        if spent > COSTLY && self.may_try_proving[relation] {
            self.try_proving(relation, spent / 2);
        }
    }

    /// A stratum that turns out to be too wide to list is proved on demand from then on.
    fn solve_somehow(&mut self, relation: Relation) {
        for changes in 0.. {
            match self.solve_within(relation, WORK) {
                Ok(()) if changes == 0 => return,
                Ok(()) => return self.statics.note_on_demand(&self.is_on_demand),
                Err((StopReason::Exhausted(_), Some(stratum))) if changes < MOST_CHANGES => {
                    self.statics.sheet.mark_dependents(stratum, &mut self.is_on_demand);
                }
                // What was quicker to prove in another state may have to be listed in this one.
                Err((_, None)) if changes == 0 && self.is_on_demand != self.statics.unlisted => {
                    self.is_on_demand.clone_from(&self.statics.unlisted);
                    self.may_try_proving.fill(false);
                }
                Err((reason, _)) => broken(reason.fault(&self.statics.sheet).to_string()),
            }
            self.reload();
        }
    }

    /// Proves the wide helpers that were just listed, and keeps to that if it takes no more than `work`.
    fn try_proving(&mut self, relation: Relation, work: i64) {
        let (sheet, mut proved) = (&self.statics.sheet, self.is_on_demand.clone());
        for &stratum in &self.statics.needs[relation] {
            let is_wide =
                |&helper: &Relation| helper > SEES && self.database.facts.of(helper).len() > WIDE;
            if sheet.strata[stratum].relations.iter().any(is_wide) {
                sheet.mark_dependents(stratum, &mut proved);
            }
        }
        if proved == self.is_on_demand {
            return;
        }
        let listed = std::mem::replace(&mut self.is_on_demand, proved);
        self.reload();
        if self.solve_within(relation, work).is_ok() {
            return self.statics.note_on_demand(&self.is_on_demand);
        }
        (self.is_on_demand, self.may_try_proving[relation]) = (listed, false);
        self.reload();
        self.solve_somehow(relation);
    }

    /// An error comes with the stratum that was being listed, if one was.
    fn solve_within(
        &mut self,
        relation: Relation,
        work: i64,
    ) -> Result<(), (StopReason, Option<usize>)> {
        let Interpreter { statics, database, queries, is_solved, is_on_demand, tables, .. } = self;
        let sheet = &statics.sheet;
        database.work = work;
        for &stratum in &statics.needs[relation] {
            if !std::mem::replace(&mut is_solved[stratum], true)
                && !is_on_demand[sheet.strata[stratum].relations[0]]
            {
                database
                    .solve(sheet, queries, stratum)
                    .map_err(|reason| (reason, Some(stratum)))?;
            }
        }
        if is_on_demand[relation] {
            let prover = Prover::new(sheet, database, queries, is_on_demand, tables);
            prover.list(relation).map_err(|reason| (reason, None))?;
        }
        Ok(())
    }

    /// Starts again from the state and the moves.
    fn reload(&mut self) {
        self.reset();
        self.load();
        self.load_moves();
    }
}
