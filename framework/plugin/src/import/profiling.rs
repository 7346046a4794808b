//! An extractor's and a profiler's tables as their traits.

use std::ffi::c_void;
use std::ptr::null_mut;
use std::sync::Arc;

use bluffkit_core::profiling::{Change, Episode, Evidence, Labellings, Reader, Reading, Schema};
use bluffkit_core::{FeatureExtractor, Profiler, WireError};
use ndarray::Array2;

use super::{Foreign, call, must, sink, table, text};
use crate::abi::{BK_MOVED, BK_UNCHANGED, BkBytes, BkEvidence, BkExtractor, BkMoment, BkProfiler};
use crate::flat::{self, Flat};

table!(BkExtractor: schema, observe, evidence);
table!(BkProfiler: learn, save, load, reader, drop_reader, read);

pub(super) struct ForeignExtractor {
    own: Foreign<BkExtractor>,
    schema: Schema,
    evidence: Evidence,
}

impl ForeignExtractor {
    pub(super) fn new(own: Foreign<BkExtractor>) -> ForeignExtractor {
        let mut json = Vec::new();
        must!(own, schema(own.object, sink(&mut json)));
        let schema: Schema = own.parse("schema", &json);
        if !(1..=32).contains(&schema.labels.len()) {
            own.fail("a schema has 1 to 32 labels");
        }
        ForeignExtractor { evidence: evidence(&own, &schema), own, schema }
    }
}

fn evidence(own: &Foreign<BkExtractor>, schema: &Schema) -> Evidence {
    // SAFETY: it holds only numbers and pointers.
    let mut lent = BkEvidence { size: size_of::<BkEvidence>(), ..unsafe { std::mem::zeroed() } };
    must!(own, evidence(own.object, &raw mut lent));
    // SAFETY: the contract of the module.
    unsafe { flat::evidence(&lent, schema) }.unwrap_or_else(|cause| own.fail(cause))
}

impl FeatureExtractor for ForeignExtractor {
    fn schema(&self) -> Schema {
        self.schema.clone()
    }

    fn observe(&mut self, percept: &[u8]) -> Result<Change, WireError> {
        let (own, mut change) = (&self.own, BK_UNCHANGED);
        call!(own, observe(own.object, BkBytes::of(percept), &raw mut change))
            .map_err(WireError::new)?;
        if change == BK_UNCHANGED {
            self.evidence.decision = None;
            return Ok(Change::None);
        }
        self.evidence = evidence(own, &self.schema);
        Ok(if change == BK_MOVED { Change::Moved } else { Change::Revised })
    }

    fn evidence(&self) -> &Evidence {
        &self.evidence
    }
}

struct Shared {
    own: Foreign<BkProfiler>,
    schema: Arc<Schema>,
}

pub(super) struct ForeignProfiler(Arc<Shared>);

struct ForeignReader(Arc<Shared>, *mut c_void);

// SAFETY: as for `Foreign`.
unsafe impl Send for ForeignReader {}
// SAFETY: as for `Foreign`.
unsafe impl Sync for ForeignReader {}

impl Drop for ForeignReader {
    fn drop(&mut self) {
        // SAFETY: the reader is ours, and is not used again.
        self.0.own.table.drop_reader.into_iter().for_each(|drop| unsafe { drop(self.1) });
    }
}

impl Shared {
    fn flatten(&self, evidence: &Evidence) -> Flat {
        let flat = Some(Flat::of(evidence)).filter(|flat| flat.fits(&self.schema));
        flat.unwrap_or_else(|| self.own.fail("its extractor's evidence does not fit the schema"))
    }
}

impl ForeignProfiler {
    pub(super) fn new(own: Foreign<BkProfiler>, schema: Arc<Schema>) -> ForeignProfiler {
        ForeignProfiler(Arc::new(Shared { own, schema }))
    }

    fn any_reader(&mut self, is_rough: bool) -> Box<dyn Reader> {
        let (own, mut reader) = (&self.0.own, null_mut());
        must!(own, reader(own.object, is_rough.into(), &raw mut reader));
        Box::new(ForeignReader(self.0.clone(), reader))
    }
}

impl Profiler for ForeignProfiler {
    fn learn(&mut self, episode: &Episode) {
        let (own, moments) = (&self.0.own, &episode.moments);
        if moments.iter().any(|moment| moment.truth.len() != moment.evidence.objects()) {
            own.fail("it was given a game with a label missing");
        }
        let flats: Vec<Flat> = moments.iter().map(|m| self.0.flatten(&m.evidence)).collect();
        let each = Vec::from_iter(flats.iter().map(Flat::lend));
        let lent = Vec::from_iter(moments.iter().zip(&each).map(|(moment, evidence)| BkMoment {
            evidence,
            truth: moment.truth.as_ptr().cast(),
            moved: moment.moved.into(),
            step: moment.step,
        }));
        must!(own, learn(own.object, lent.as_ptr(), lent.len()));
    }

    fn reader(&mut self) -> Box<dyn Reader> {
        self.any_reader(false)
    }

    fn rough_reader(&mut self) -> Box<dyn Reader> {
        self.any_reader(true)
    }

    fn save(&self) -> Vec<u8> {
        let mut saved = Vec::new();
        must!(self.0.own, save(self.0.own.object, sink(&mut saved)));
        saved
    }

    fn load(&mut self, saved: &[u8]) -> Result<(), WireError> {
        call!(self.0.own, load(self.0.own.object, BkBytes::of(saved)))
            .map(drop)
            .map_err(WireError::new)
    }

    fn pool(&self, members: &[Vec<u8>]) -> Result<Option<Vec<u8>>, WireError> {
        let (own, mut prior) = (&self.0.own, Vec::new());
        let lent: Vec<_> = members.iter().map(|member| BkBytes::of(member)).collect();
        let pooled = own.table.pool.is_some()
            && call!(own, pool(own.object, lent.as_ptr(), lent.len(), sink(&mut prior)))
                .map_err(WireError::new)?;
        Ok(pooled.then_some(prior))
    }

    fn describe(&mut self, _: &Schema) -> String {
        let (own, mut words) = (&self.0.own, Vec::new());
        match own.table.describe.is_some() && must!(own, describe(own.object, sink(&mut words))) {
            true => text(words),
            false => "This profiler does not describe itself.".into(),
        }
    }
}

impl Reader for ForeignReader {
    fn read(&mut self, evidence: &Evidence) -> Reading {
        let (own, flat) = (&self.0.own, self.0.flatten(evidence));
        let (mut scores, mut labels) = (Vec::<f64>::new(), Vec::new());
        must!(own, read(self.1, &flat.lend(), sink(&mut scores), sink(&mut labels)));
        let (objects, labels) = (evidence.objects(), flat::labels(&labels));
        if !scores.iter().all(|score| score.is_finite()) {
            own.fail("it gave a score that is not a finite number");
        } else if labels.is_empty() {
            let scores = scores.iter().map(|&score| score as f32).collect();
            let scores = Array2::from_shape_vec((objects, evidence.labels()), scores);
            return Reading::Scores(
                scores.unwrap_or_else(|_| own.fail("it did not score each object and label")),
            );
        } else if labels.len() != objects * scores.len() {
            own.fail("it did not give a score for each labelling");
        }
        let mut labellings = Labellings::new(objects);
        labels.chunks(objects).for_each(|labelling| labellings.push(labelling));
        Reading::Labellings(labellings, scores)
    }

    fn skip(&mut self, evidence: &Evidence) {
        if self.0.own.table.skip.is_none() {
            return drop(self.read(evidence));
        }
        let flat = self.0.flatten(evidence);
        must!(self.0.own, skip(self.1, &flat.lend()));
    }
}
