//! An extractor's evidence against the truth.

use bluffkit_core::profiling::{Change, Evidence, ExtractorPlan, Label, Schema};
use bluffkit_core::{Action, Mover, Ruleset};

use crate::{Checked, ensure, rules, words};

/// Has each seat watch the next through a history.
pub(crate) fn check(game: &Ruleset, plan: &ExtractorPlan, history: &[(Mover, Action)]) -> Checked {
    let watch = |observer: bluffkit_core::Seat| {
        let subject = observer.next(game.seats());
        let mut extractor = plan.make(game, observer, subject).map_err(words)?;
        let (schema, mut world, mut truth) = (extractor.schema(), game.start(), Vec::new());
        for &step in history {
            let mut has_changed = false;
            for percept in &rules::apply(game, &mut *world, &[step])?[observer.index()] {
                has_changed |= extractor.observe(percept).map_err(words)? != Change::None;
            }
            if has_changed {
                world.labels(subject, &mut truth);
                check_shape(&schema, extractor.evidence())?;
                check_labels(extractor.evidence(), &truth)?;
            }
        }
        Ok(())
    };
    let watched: Checked = game.info().all_seats().try_for_each(watch);
    watched.map_err(|cause| format!("{cause}, in extractor `{}`", plan.spec().name()))
}

fn check_shape(schema: &Schema, evidence: &Evidence) -> Checked {
    let (objects, decision) = (evidence.objects(), evidence.decision.as_ref());
    let fits = evidence.rows.dim() == (objects, schema.features.len())
        && evidence.live.len() == objects
        && evidence.labels() == schema.labels.len()
        && evidence
            .chances
            .as_ref()
            .is_none_or(|chances| chances.dim() == (objects, evidence.labels()))
        && decision.is_none_or(|decision| {
            decision.rows.dim() == (decision.terms.len(), schema.decision_features.len())
                && decision.taken < decision.options
                && decision
                    .terms
                    .iter()
                    .all(|t| t.option < decision.options && usize::from(t.object) < objects)
        });
    ensure(fits, "the evidence does not fit its schema")?;
    for row in evidence.chances.iter().flat_map(|chances| chances.outer_iter()) {
        let is_whole = row.iter().all(|&chance| chance >= 0.0) && (row.sum() - 1.0).abs() < 0.01;
        ensure(is_whole, "an object's chances are not probabilities that sum to 1")?;
    }
    let mut values =
        evidence.rows.iter().chain(decision.into_iter().flat_map(|decision| &decision.rows));
    ensure(values.all(|value| value.is_finite()), "a feature is not a finite number")
}

/// Whether the evidence allows some labels. Objects that do not exist yet have none.
pub(crate) fn check_labels(evidence: &Evidence, labels: &[Label]) -> Checked {
    if labels.is_empty() {
        return Ok(());
    }
    ensure(
        labels.len() == evidence.objects(),
        "the evidence and `labels` have different numbers of objects",
    )?;
    let is_possible =
        labels.iter().zip(&evidence.possible).all(|(&label, set)| set.contains(label));
    ensure(is_possible, "an object has a label that the evidence rules out")?;
    let holds = |(label, count): (u8, &Option<u16>)| {
        count.is_none_or(|count| {
            labels.iter().filter(|actual| actual.0 == label).count() == count.into()
        })
    };
    ensure((0..).zip(&evidence.counts).all(holds), "a label's count is not the one in the evidence")
}
