//! What holds in every state, and which relations are too wide to list.

use std::sync::{Mutex, PoisonError};

use bluffkit_core::text::Fault;

use crate::logic::{Database, Prover, Query, StopReason, Tables};
use crate::sheet::{Dependency, INIT, Relation, SEES, Sheet};

/// The steps of work for the static facts, and for one question about one state: a few seconds.
pub(crate) const WORK: i64 = 200_000_000;
/// What each static stratum may take in a sheet whose static facts do not all fit.
const MODEST_WORK: i64 = WORK / 40;

/// A sheet with its static facts.
pub(crate) struct Statics {
    pub(crate) sheet: Sheet,
    pub(crate) database: Database,
    pub(crate) queries: Vec<Query>,
    /// For each of GDL's own relations, the strata that must be solved in each state.
    pub(crate) needs: Vec<Vec<usize>>,
    /// By relation, whether it needs static facts that are too many for the database.
    pub(crate) unlisted: Vec<bool>,
    /// Those, and the relations that were found in play to be better proved on demand.
    is_on_demand: Mutex<Vec<bool>>,
}

impl Statics {
    pub(crate) fn new(sheet: Sheet) -> Result<Statics, Fault> {
        let mut is_on_demand = vec![false; sheet.names.len()];
        let (mut database, queries) =
            list(&sheet, &mut is_on_demand).map_err(|reason| reason.fault(&sheet))?;
        if is_on_demand[INIT] {
            database.work = WORK;
            Prover::new(&sheet, &mut database, &queries, &is_on_demand, &mut Tables::default())
                .list(INIT)
                .map_err(|reason| reason.fault(&sheet))?;
        }
        let changing = |relation: Relation| {
            let strata = sheet.needed_by(&[relation]).into_iter();
            Vec::from_iter(
                strata.filter(|&stratum| sheet.dependency_of(stratum) != Dependency::Static),
            )
        };
        let (needs, unlisted) = ((0..=SEES).map(changing).collect(), is_on_demand.clone());
        Ok(Statics { sheet, database, queries, needs, unlisted, is_on_demand: is_on_demand.into() })
    }

    /// By relation, whether it is known to be too wide to list, or to depend on one that is.
    pub(crate) fn on_demand(&self) -> Vec<bool> {
        self.is_on_demand.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Spares later interpreters the work of finding that out.
    pub(crate) fn note_on_demand(&self, found: &[bool]) {
        let mut known = self.is_on_demand.lock().unwrap_or_else(PoisonError::into_inner);
        known.iter_mut().zip(found).for_each(|(known, found)| *known |= found);
    }
}

/// The static facts of the relations that can be listed. The others are marked.
fn list(sheet: &Sheet, is_on_demand: &mut [bool]) -> Result<(Database, Vec<Query>), StopReason> {
    let roots = Vec::from_iter((0..=SEES).chain(sheet.self_negating()));
    let mut strata = sheet.needed_by(&roots);
    strata.retain(|&stratum| sheet.dependency_of(stratum) == Dependency::Static);
    let (mut each, mut left) = (WORK, WORK);
    'attempt: loop {
        let mut database = Database::default();
        let mut queries = database.queries(&sheet.rules);
        for &stratum in &strata {
            if is_on_demand[sheet.strata[stratum].relations[0]] {
                continue;
            }
            let allowed = each.min(left);
            database.work = allowed;
            match database.solve(sheet, &mut queries, stratum) {
                Ok(()) => left -= allowed - database.work,
                // The blame may lie with an earlier stratum that left no room, so all are tried again.
                Err(StopReason::Exhausted(_)) if each == WORK => {
                    (each, left) = (MODEST_WORK, WORK);
                    continue 'attempt;
                }
                Err(StopReason::Exhausted(_)) if left > each => {
                    left -= each;
                    sheet.mark_dependents(stratum, is_on_demand);
                    continue 'attempt;
                }
                Err(reason) => return Err(reason),
            }
        }
        return Ok((database, queries));
    }
}
