//! An extractor's and a profiler's tables as their traits.

use std::ffi::c_void;
use std::ptr::null_mut;
use std::sync::Arc;

use bluffkit_core::profiling::{
    Change, Episode, Evidence, LabelSet, Labellings, Reader, Reading, Schema,
};
use bluffkit_core::{FeatureExtractor, Profiler, WireError};
use ndarray::Array2;

use super::{Foreign, call, must, sink, table, text};
use crate::abi::{BK_MOVED, BK_UNCHANGED, BkBytes, BkEvidence, BkExtractor, BkMoment, BkProfiler};
use crate::flat::{self, Flat};

table!(BkExtractor: schema, observe, evidence);
table!(BkProfiler: learn, save, load, reader, drop_reader, read);

pub(super) struct ForeignExtractor {
    foreign: Foreign<BkExtractor>,
    schema: Schema,
    evidence: Evidence,
}

impl ForeignExtractor {
    pub(super) fn new(foreign: Foreign<BkExtractor>) -> ForeignExtractor {
        let mut json = Vec::new();
        must!(foreign, schema(foreign.object, sink(&mut json)));
        let schema: Schema = foreign.parse("schema", &json);
        if !(1..=LabelSet::LIMIT).contains(&schema.labels.len()) {
            foreign.fail("a schema has 1 to 64 labels");
        }
        ForeignExtractor { evidence: evidence(&foreign, &schema), foreign, schema }
    }
}

fn evidence(foreign: &Foreign<BkExtractor>, schema: &Schema) -> Evidence {
    // SAFETY: it holds only numbers and pointers.
    let mut lent = BkEvidence { size: size_of::<BkEvidence>(), ..unsafe { std::mem::zeroed() } };
    must!(foreign, evidence(foreign.object, &raw mut lent));
    // A plugin may have assigned the whole struct.
    lent.size = size_of::<BkEvidence>();
    // SAFETY: the contract of the module.
    unsafe { flat::evidence(&raw const lent, schema) }.unwrap_or_else(|cause| foreign.fail(cause))
}

impl FeatureExtractor for ForeignExtractor {
    fn schema(&self) -> Schema {
        self.schema.clone()
    }

    fn observe(&mut self, percept: &[u8]) -> Result<Change, WireError> {
        let (foreign, mut change) = (&self.foreign, BK_UNCHANGED);
        call!(foreign, observe(foreign.object, BkBytes::of(percept), &raw mut change))
            .map_err(WireError::new)?;
        if change == BK_UNCHANGED {
            self.evidence.decision = None;
            return Ok(Change::None);
        }
        self.evidence = evidence(foreign, &self.schema);
        Ok(if change == BK_MOVED { Change::Moved } else { Change::Revised })
    }

    fn evidence(&self) -> &Evidence {
        &self.evidence
    }
}

struct Shared {
    foreign: Foreign<BkProfiler>,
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
        self.0.foreign.table.drop_reader.into_iter().for_each(|drop| unsafe { drop(self.1) });
    }
}

impl Shared {
    fn flatten(&self, evidence: &Evidence) -> Flat {
        let flat = Some(Flat::of(evidence)).filter(|flat| flat.fits(&self.schema));
        flat.unwrap_or_else(|| {
            self.foreign.fail("its extractor's evidence does not fit the schema")
        })
    }
}

impl ForeignProfiler {
    pub(super) fn new(foreign: Foreign<BkProfiler>, schema: Arc<Schema>) -> ForeignProfiler {
        ForeignProfiler(Arc::new(Shared { foreign, schema }))
    }

    fn any_reader(&mut self, is_rough: bool) -> Box<dyn Reader> {
        let (foreign, mut reader) = (&self.0.foreign, null_mut());
        must!(foreign, reader(foreign.object, is_rough.into(), &raw mut reader));
        Box::new(ForeignReader(self.0.clone(), reader))
    }
}

impl Profiler for ForeignProfiler {
    fn learn(&mut self, episode: &Episode) {
        let (foreign, moments) = (&self.0.foreign, &episode.moments);
        if moments.iter().any(|moment| moment.truth.len() != moment.evidence.objects()) {
            foreign.fail("it was given a game with a label missing");
        }
        let flats: Vec<Flat> = moments.iter().map(|m| self.0.flatten(&m.evidence)).collect();
        let each = Vec::from_iter(flats.iter().map(Flat::lend));
        let lent = Vec::from_iter(moments.iter().zip(&each).map(|(moment, evidence)| BkMoment {
            evidence,
            truth: moment.truth.as_ptr().cast(),
            moved: moment.moved.into(),
            step: moment.step,
        }));
        must!(foreign, learn(foreign.object, lent.as_ptr(), lent.len()));
    }

    fn reader(&mut self) -> Box<dyn Reader> {
        self.any_reader(false)
    }

    fn rough_reader(&mut self) -> Box<dyn Reader> {
        self.any_reader(true)
    }

    fn save(&self) -> Vec<u8> {
        let mut saved = Vec::new();
        must!(self.0.foreign, save(self.0.foreign.object, sink(&mut saved)));
        saved
    }

    fn load(&mut self, saved: &[u8]) -> Result<(), WireError> {
        call!(self.0.foreign, load(self.0.foreign.object, BkBytes::of(saved)))
            .map(drop)
            .map_err(WireError::new)
    }

    fn pool(&self, members: &[Vec<u8>]) -> Result<Option<Vec<u8>>, WireError> {
        let (foreign, mut prior) = (&self.0.foreign, Vec::new());
        let lent: Vec<_> = members.iter().map(|member| BkBytes::of(member)).collect();
        let pooled = foreign.table.pool.is_some()
            && call!(foreign, pool(foreign.object, lent.as_ptr(), lent.len(), sink(&mut prior)))
                .map_err(WireError::new)?;
        Ok(pooled.then_some(prior))
    }

    fn describe(&mut self, _: &Schema) -> String {
        let (foreign, mut words) = (&self.0.foreign, Vec::new());
        match foreign.table.describe.is_some()
            && must!(foreign, describe(foreign.object, sink(&mut words)))
        {
            true => text(words),
            false => "This profiler does not describe itself.".into(),
        }
    }
}

impl Reader for ForeignReader {
    fn read(&mut self, evidence: &Evidence) -> Reading {
        let (foreign, flat) = (&self.0.foreign, self.0.flatten(evidence));
        let (mut scores, mut labels) = (Vec::<f64>::new(), Vec::new());
        must!(foreign, read(self.1, &flat.lend(), sink(&mut scores), sink(&mut labels)));
        let (objects, labels) = (evidence.objects(), flat::labels(&labels));
        if !scores.iter().all(|score| score.is_finite()) {
            foreign.fail("it gave a score that is not a finite number");
        } else if labels.is_empty() {
            let scores = scores.iter().map(|&score| score as f32).collect();
            let scores = Array2::from_shape_vec((objects, evidence.labels()), scores);
            return Reading::Scores(
                scores.unwrap_or_else(|_| foreign.fail("it did not score each object and label")),
            );
        } else if labels.len() != objects * scores.len() {
            foreign.fail("it did not give a score for each labelling");
        }
        let mut labellings = Labellings::new(objects);
        labels.chunks(objects).for_each(|labelling| labellings.push(labelling));
        Reading::Labellings(labellings, scores)
    }

    fn skip(&mut self, evidence: &Evidence) {
        if self.0.foreign.table.skip.is_none() {
            return drop(self.read(evidence));
        }
        let flat = self.0.flatten(evidence);
        must!(self.0.foreign, skip(self.1, &flat.lend()));
    }
}
