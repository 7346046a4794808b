//! Evidence, histories and options, to and from their flat forms.

use bluffkit_core::game::History;
use bluffkit_core::parts::Options;
use bluffkit_core::playing::Candidate;
use bluffkit_core::profiling::{Decision, Evidence, Label, LabelSet, Schema, Term};
use bluffkit_core::{Action, Mover, Spec};
use ndarray::Array2;

use crate::abi::{self, BkBytes, BkCandidate, BkEvidence, BkOption, BkStep, BkTerm, slice};

// SAFETY: these are `repr(C)` structs of numbers with no padding, so any bytes are valid.
unsafe impl bytemuck::Zeroable for BkStep {}
// SAFETY: as above.
unsafe impl bytemuck::Pod for BkStep {}
// SAFETY: as above.
unsafe impl bytemuck::Zeroable for BkCandidate {}
// SAFETY: as above.
unsafe impl bytemuck::Pod for BkCandidate {}

/// The arrays that a [`BkEvidence`] points to.
#[derive(Default)]
pub(crate) struct Flat {
    rows: Vec<f32>,
    possible: Vec<u32>,
    live: Vec<u8>,
    counts: Vec<i32>,
    choice: (u16, u16),
    terms: Vec<BkTerm>,
    term_rows: Vec<f32>,
    chances: Option<Vec<f32>>,
    is_lesson: bool,
    high_labels: Vec<u32>,
}

fn bits(labels: LabelSet) -> u64 {
    labels.iter().map(|label| 1 << label.0).sum()
}

fn set(bits: u64) -> LabelSet {
    (0..64 - bits.leading_zeros() as u8).filter(|at| bits >> at & 1 == 1).map(Label).collect()
}

pub(crate) fn values<T: Copy>(rows: &Array2<T>) -> Vec<T> {
    rows.as_slice().map_or_else(|| rows.iter().copied().collect(), <[T]>::to_vec)
}

pub(crate) fn flat_counts(counts: &[Option<u16>]) -> Vec<i32> {
    counts.iter().map(|count| count.map_or(-1, i32::from)).collect()
}

pub(crate) fn counts(flat: &[i32]) -> Vec<Option<u16>> {
    flat.iter().map(|&count| count.try_into().ok()).collect()
}

impl Flat {
    pub(crate) fn of(evidence: &Evidence) -> Flat {
        let decision = evidence.decision.as_ref();
        let term =
            |t: &Term| BkTerm { option: t.option, object: t.object, needs: bits(t.needs) as u32 };
        let terms = decision.iter().flat_map(|decision| &decision.terms);
        let sets = evidence.possible.iter().copied().chain(terms.clone().map(|term| term.needs));
        Flat {
            rows: values(&evidence.rows),
            possible: evidence.possible.iter().map(|&labels| bits(labels) as u32).collect(),
            live: evidence.live.iter().map(|&live| live.into()).collect(),
            counts: flat_counts(&evidence.counts),
            choice: decision.map_or((0, 0), |decision| (decision.options, decision.taken)),
            terms: terms.map(term).collect(),
            term_rows: decision.map(|decision| values(&decision.rows)).unwrap_or_default(),
            chances: evidence.chances.as_ref().map(values),
            is_lesson: evidence.is_lesson,
            high_labels: sets.map(|labels| (bits(labels) >> 32) as u32).collect(),
        }
    }

    /// Whether its arrays are as long as the schema has the other side believe.
    pub(crate) fn fits(&self, schema: &Schema) -> bool {
        let objects = self.possible.len();
        let lengths = [self.rows.len(), self.live.len(), self.counts.len(), self.term_rows.len()];
        let term_values = self.terms.len() * schema.decision_features.len();
        lengths == [objects * schema.features.len(), objects, schema.labels.len(), term_values]
            && self.chances.as_ref().is_none_or(|all| all.len() == objects * schema.labels.len())
    }

    pub(crate) fn lend(&self) -> BkEvidence {
        BkEvidence {
            size: size_of::<BkEvidence>(),
            objects: self.possible.len(),
            rows: self.rows.as_ptr(),
            possible: self.possible.as_ptr(),
            live: self.live.as_ptr(),
            counts: self.counts.as_ptr(),
            options: self.choice.0,
            taken: self.choice.1,
            terms: self.terms.as_ptr(),
            term_count: self.terms.len(),
            term_rows: self.term_rows.as_ptr(),
            chances: self.chances.as_ref().map_or(std::ptr::null(), Vec::as_ptr),
            is_lesson: self.is_lesson.into(),
            high_labels: self.high_labels.as_ptr(),
        }
    }
}

/// # Safety
/// The struct must be as long as its `size`, and each array NULL or as long as the schema and the
/// counts say.
pub(crate) unsafe fn evidence(
    lent: *const BkEvidence,
    schema: &Schema,
) -> Result<Evidence, String> {
    // SAFETY: the caller's promise. All zeros is a valid struct, and stands for the fields that it lacks.
    let flat = unsafe {
        let mut whole: BkEvidence = std::mem::zeroed();
        let size = lent.cast::<usize>().read().min(size_of::<BkEvidence>());
        lent.cast::<u8>().copy_to_nonoverlapping((&raw mut whole).cast(), size);
        whole
    };
    let (objects, labels) = (flat.objects, schema.labels.len());
    let matrix = |data, shape: (usize, usize)| {
        // SAFETY: the caller's promise.
        let values = unsafe { slice::<f32>(data, shape.0 * shape.1) };
        let matrix = Array2::from_shape_vec(shape, values.to_vec()).ok();
        matrix
            .filter(|_| values.iter().all(|x| x.is_finite()))
            .ok_or("a feature is missing or is not a finite number")
    };
    // SAFETY: the caller's promise.
    let (possible, live, counts, terms, high) = unsafe {
        (
            slice(flat.possible, objects),
            slice(flat.live, objects),
            slice(flat.counts, labels),
            slice(flat.terms, flat.term_count),
            slice(flat.high_labels, objects + flat.term_count),
        )
    };
    let whole =
        |at: usize, low: u32| u64::from(high.get(at).copied().unwrap_or(0)) << 32 | u64::from(low);
    let possible = Vec::from_iter(possible.iter().enumerate().map(|(at, &low)| whole(at, low)));
    let is_sound = |t: &BkTerm| t.option < flat.options && usize::from(t.object) < objects;
    if [possible.len(), live.len(), counts.len()] != [objects, objects, labels]
        || possible.iter().any(|&bits| bits == 0 || u128::from(bits) >> labels != 0)
        || (flat.options > 0 && !(flat.taken < flat.options && terms.iter().all(is_sound)))
    {
        return Err("the evidence does not fit its schema".into());
    }
    let mut evidence = Evidence::blank(0, 0, self::counts(counts));
    evidence.rows = matrix(flat.rows, (objects, schema.features.len()))?;
    evidence.possible = possible.iter().copied().map(set).collect();
    evidence.live = live.iter().map(|&live| live != 0).collect();
    evidence.is_lesson = flat.is_lesson != 0;
    if !flat.chances.is_null() {
        evidence.chances = Some(matrix(flat.chances, (objects, labels))?);
    }
    if flat.options > 0 {
        let term = |(at, t): (usize, &BkTerm)| Term {
            option: t.option,
            object: t.object,
            needs: set(whole(objects + at, t.needs)),
        };
        let rows = matrix(flat.term_rows, (terms.len(), schema.decision_features.len()))?;
        let terms = terms.iter().enumerate().map(term).collect();
        evidence.decision =
            Some(Decision { options: flat.options, taken: flat.taken, terms, rows });
    }
    Ok(evidence)
}

pub(crate) fn label_bytes(labels: &[Label]) -> &[u8] {
    // SAFETY: a `Label` is a transparent `u8`.
    unsafe { slice(labels.as_ptr().cast(), labels.len()) }
}

pub(crate) fn labels(bytes: &[u8]) -> &[Label] {
    // SAFETY: as above.
    unsafe { slice(bytes.as_ptr().cast(), bytes.len()) }
}

pub(crate) fn action_words(actions: &[Action]) -> &[u64] {
    // SAFETY: an `Action` is a transparent `u64`.
    unsafe { slice(actions.as_ptr().cast(), actions.len()) }
}

pub(crate) fn steps(history: &[(Mover, Action)]) -> Vec<BkStep> {
    history
        .iter()
        .map(|&(by, action)| BkStep { by: abi::mover(by).into(), action: action.0 })
        .collect()
}

pub(crate) fn history(steps: &[BkStep]) -> History {
    steps.iter().map(|step| (abi::from_mover(step.by as i32), Action(step.action))).collect()
}

pub(crate) fn flat_candidates(candidates: &[Candidate]) -> Vec<BkCandidate> {
    candidates
        .iter()
        .map(|c| BkCandidate { action: c.action.0, support: c.support, value: c.value })
        .collect()
}

pub(crate) fn candidates(flat: &[BkCandidate]) -> Vec<Candidate> {
    flat.iter()
        .map(|c| Candidate { action: Action(c.action), support: c.support, value: c.value })
        .collect()
}

/// The result points into `options`.
pub(crate) fn flat_options(options: &Options) -> Vec<BkOption> {
    let option = |(name, value): (&str, &str)| BkOption {
        name: BkBytes::of(name.as_bytes()),
        value: BkBytes::of(value.as_bytes()),
        file: options.file(name).map_or(BkBytes::NONE, BkBytes::of),
    };
    options.spec().options().map(option).collect()
}

/// # Safety
/// The options' bytes must still be lent.
pub(crate) unsafe fn options(part: &str, flat: &[BkOption]) -> Options {
    // SAFETY: the caller's promise.
    unsafe {
        let spec = flat
            .iter()
            .fold(Spec::named(part), |spec, o| spec.with(&o.name.text(), o.value.text()));
        let files = flat.iter().filter(|option| !option.file.data.is_null());
        Options::resolved(spec, files.map(|o| (o.name.text(), o.file.get().into())).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_for_each_card_of_a_deck_crosses_whole() {
        let (schema, cards) = (Schema::new("card", &["a card"; 52], Vec::new()), [0, 31, 32, 51]);
        let mut sent = Evidence::blank(2, 0, vec![None; 52]);
        sent.possible[1] = cards.map(Label).into_iter().collect();
        let terms = vec![Term { option: 0, object: 1, needs: LabelSet::only(Label(51)) }];
        sent.decision = Some(Decision { options: 1, taken: 0, terms, rows: Array2::zeros((1, 0)) });
        let flat = Flat::of(&sent);
        // SAFETY: the arrays were just made for this schema.
        assert_eq!(unsafe { evidence(&flat.lend(), &schema) }, Ok(sent));
    }
}
