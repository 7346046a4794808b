//! Listing or sampling the ways to label every object within what is known.

use std::slice::ChunksExact;

use ndarray::Array2;

use super::{Evidence, Label, LabelSet};
use crate::Rng;

/// A list of labellings, each of which gives a label to every object.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Labellings {
    objects: usize,
    labels: Vec<Label>,
}

impl Labellings {
    /// The most that are listed in full.
    pub const LIMIT: usize = 2048;

    /// An empty list for this many objects.
    pub fn new(objects: usize) -> Labellings {
        Labellings { objects, labels: Vec::new() }
    }

    /// Every labelling that fits the evidence, in a fixed order, unless there are too many.
    pub fn all(evidence: &Evidence) -> Option<Labellings> {
        let mut enumerator = Enumerator {
            possible: &evidence.possible,
            quota: Quota::new(evidence)?,
            partial: Vec::with_capacity(evidence.objects()),
            found: Labellings::new(evidence.objects()),
            // Dead ends count too, so that hard constraints cannot make this slow.
            steps: 16 * Labellings::LIMIT + 4 * evidence.objects(),
        };
        enumerator.extend().then_some(enumerator.found)
    }

    /// Draws `count` labellings that fit the evidence, by a Metropolis chain, in proportion to
    /// the exponential of their summed `scores`. The list is empty if none fits.
    pub fn sample(evidence: &Evidence, scores: &Array2<f64>, count: usize, rng: &mut Rng) -> Self {
        const BURN_IN: usize = 32;
        let mut samples = Labellings::new(evidence.objects());
        let Some(mut current) = any_labelling(evidence) else { return samples };
        let open: Vec<usize> =
            (0..evidence.objects()).filter(|&o| evidence.possible[o].single().is_none()).collect();
        for sweep in 0..BURN_IN + count {
            for _ in 0..2 * open.len() {
                propose(evidence, scores, &open, &mut current, rng);
            }
            if sweep >= BURN_IN {
                samples.push(&current);
            }
        }
        samples
    }

    /// Adds a labelling.
    ///
    /// # Panics
    /// If it is for another number of objects.
    pub fn push(&mut self, labelling: &[Label]) {
        assert_eq!(labelling.len(), self.objects, "a labelling has one label for each object");
        self.labels.extend_from_slice(labelling);
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.iter().len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.labels.is_empty()
    }

    /// One of them.
    pub fn get(&self, index: usize) -> &[Label] {
        &self.labels[index * self.objects..][..self.objects]
    }

    /// Each in turn.
    pub fn iter(&self) -> ChunksExact<'_, Label> {
        self.labels.chunks_exact(self.objects.max(1))
    }
}

/// How many more objects each label can take. Labels with no fixed count share one pool.
struct Quota {
    pool_of: Vec<usize>,
    room: Vec<usize>,
}

impl Quota {
    fn new(evidence: &Evidence) -> Option<Quota> {
        let shared = evidence.labels();
        let mut room: Vec<usize> = evidence.counts.iter().map(|c| c.unwrap_or(0).into()).collect();
        room.push(evidence.objects().checked_sub(room.iter().sum())?);
        let pool_of = (0..shared).map(|l| evidence.counts[l].map_or(shared, |_| l)).collect();
        Some(Quota { pool_of, room })
    }
}

struct Enumerator<'a> {
    possible: &'a [LabelSet],
    quota: Quota,
    partial: Vec<Label>,
    found: Labellings,
    steps: usize,
}

impl Enumerator<'_> {
    /// Lists every completion of `partial`; false if it gave up.
    fn extend(&mut self) -> bool {
        let Some(possible) = self.possible.get(self.partial.len()) else {
            self.found.push(&self.partial);
            return self.found.labels.len() <= Labellings::LIMIT * self.found.objects;
        };
        for label in possible.iter() {
            let Some(&pool) = self.quota.pool_of.get(label.index()) else { continue };
            if self.quota.room[pool] == 0 {
                continue;
            }
            let Some(steps) = self.steps.checked_sub(1) else { return false };
            self.steps = steps;
            self.quota.room[pool] -= 1;
            self.partial.push(label);
            if !self.extend() {
                return false;
            }
            self.partial.pop();
            self.quota.room[pool] += 1;
        }
        true
    }
}

/// One labelling that fits, found by augmenting paths as in bipartite matching.
pub(super) fn any_labelling(evidence: &Evidence) -> Option<Vec<Label>> {
    fn place(
        object: usize,
        evidence: &Evidence,
        quota: &mut Quota,
        given: &mut [Option<Label>],
        tried: &mut [bool],
    ) -> bool {
        for label in evidence.possible[object].iter().filter(|l| l.index() < evidence.labels()) {
            let pool = quota.pool_of[label.index()];
            if std::mem::replace(&mut tried[pool], true) {
                continue;
            }
            let has_room = quota.room[pool] > 0;
            quota.room[pool] -= usize::from(has_room);
            let mut moves_out = |other: usize| {
                given[other].is_some_and(|held| quota.pool_of[held.index()] == pool)
                    && place(other, evidence, quota, given, tried)
            };
            if has_room || (0..evidence.objects()).any(&mut moves_out) {
                given[object] = Some(label);
                return true;
            }
        }
        false
    }

    let mut quota = Quota::new(evidence)?;
    let mut given = vec![None; evidence.objects()];
    for object in 0..evidence.objects() {
        place(object, evidence, &mut quota, &mut given, &mut vec![false; evidence.labels() + 1]);
    }
    given.into_iter().collect()
}

/// One symmetric Metropolis step: relabel one object, or pass labels round two or three.
fn propose(
    evidence: &Evidence,
    scores: &Array2<f64>,
    open: &[usize],
    current: &mut [Label],
    rng: &mut Rng,
) {
    let [a, b, c] = [(); 3].map(|()| open[rng.below(open.len())]);
    let fresh = Label(rng.below(evidence.labels()) as u8);
    let uncounted = |label: Label| evidence.counts[label.index()].is_none();
    let changes: &[(usize, Label)] = match rng.below(4) {
        0 if uncounted(current[a]) && uncounted(fresh) => &[(a, fresh)],
        1 if a != b && b != c && c != a => &[(a, current[b]), (b, current[c]), (c, current[a])],
        _ => &[(a, current[b]), (b, current[a])],
    };
    if !changes.iter().all(|&(object, label)| evidence.possible[object].contains(label)) {
        return;
    }
    let gain =
        |&(o, new): &(usize, Label)| scores[[o, new.index()]] - scores[[o, current[o].index()]];
    let gain: f64 = changes.iter().map(gain).sum();
    if gain >= 0.0 || rng.chance(libm::exp(gain)) {
        for &(object, label) in changes {
            current[object] = label;
        }
    }
}
