//! An extractor and a profiler behind their tables.

use std::ffi::c_void;
use std::sync::Arc;

use bluffkit_core::profiling::{Change, Episode, Moment, Reader, Reading, Schema};
use bluffkit_core::{FeatureExtractor, Profiler};

use super::{Stop, base, calls, free, give, object};
use crate::abi::{
    self, BK_MOVED, BK_REVISED, BK_UNCHANGED, BkBytes, BkEvidence, BkExtractor, BkMoment, BkObject,
    BkProfiler, BkSink,
};
use crate::flat::{self, Flat};

struct ExportedExtractor {
    extractor: Box<dyn FeatureExtractor>,
    schema: Schema,
    flat: Flat,
}

type ExportedProfiler = (Box<dyn Profiler>, Arc<Schema>);
type ExportedReader = (Box<dyn Reader>, Arc<Schema>);

pub(super) fn export_extractor(extractor: Box<dyn FeatureExtractor>) -> BkObject {
    static TABLE: BkExtractor = BkExtractor {
        base: base::<BkExtractor, ExportedExtractor>(),
        schema: Some(schema),
        observe: Some(observe),
        evidence: Some(evidence),
    };
    object(
        ExportedExtractor { schema: extractor.schema(), extractor, flat: Flat::default() },
        &TABLE,
    )
}

pub(super) fn export_profiler(profiler: Box<dyn Profiler>, schema: Arc<Schema>) -> BkObject {
    static TABLE: BkProfiler = BkProfiler {
        base: base::<BkProfiler, ExportedProfiler>(),
        learn: Some(learn),
        save: Some(save),
        load: Some(load),
        reader: Some(reader),
        drop_reader: Some(free::<ExportedReader>),
        read: Some(read),
        skip: Some(skip),
        describe: Some(describe),
        pool: Some(pool),
    };
    object::<ExportedProfiler, _>((profiler, schema), &TABLE)
}

calls! {
    fn schema(handle: *const c_void, json: BkSink) {
        json.put_json(&(*handle.cast::<ExportedExtractor>()).schema)?;
    }

    fn observe(handle: *mut c_void, percept: BkBytes, change: *mut u8) {
        *change = match (*handle.cast::<ExportedExtractor>()).extractor.observe(percept.get())? {
            Change::None => BK_UNCHANGED,
            Change::Revised => BK_REVISED,
            Change::Moved => BK_MOVED,
        };
    }

    fn evidence(handle: *mut c_void, out: *mut BkEvidence) {
        let ExportedExtractor { extractor, schema, flat } = &mut *handle.cast();
        *flat = Flat::of(extractor.evidence());
        flat.fits(schema).then_some(()).ok_or("the evidence does not fit its schema")?;
        let size = out.cast::<usize>().read().min(size_of::<BkEvidence>());
        let lent = BkEvidence { size, ..flat.lend() };
        out.cast::<u8>().copy_from((&raw const lent).cast(), size);
    }

    fn learn(handle: *mut c_void, moments: *const BkMoment, count: usize) {
        let (profiler, schema) = &mut *handle.cast::<ExportedProfiler>();
        let mut episode = Episode::default();
        for flat in abi::slice(moments, count) {
            let truth = flat::labels(abi::slice(flat.truth, (*flat.evidence).objects));
            let mut moment = Moment::new(flat::evidence(flat.evidence, schema)?, truth.into());
            (moment.moved, moment.step) = (flat.moved != 0, flat.step);
            episode.moments.push(moment);
        }
        profiler.learn(&episode);
    }

    fn save(handle: *const c_void, saved: BkSink) {
        saved.put(&(*handle.cast::<ExportedProfiler>()).0.save());
    }

    fn load(handle: *mut c_void, saved: BkBytes) {
        (*handle.cast::<ExportedProfiler>()).0.load(saved.get())?;
    }

    fn reader(handle: *mut c_void, is_rough: u8, out: *mut *mut c_void) {
        let (profiler, schema) = &mut *handle.cast::<ExportedProfiler>();
        let reader = if is_rough != 0 { profiler.rough_reader() } else { profiler.reader() };
        *out = give::<ExportedReader>((reader, schema.clone()));
    }

    fn read(handle: *mut c_void, flat: *const BkEvidence, scores: BkSink, labellings: BkSink) {
        let (reader, schema) = &mut *handle.cast::<ExportedReader>();
        match reader.read(&flat::evidence(flat, schema)?) {
            Reading::Scores(matrix) => {
                scores.put(&Vec::from_iter(matrix.iter().map(|&score| f64::from(score))))
            }
            Reading::Labellings(all, totals) => {
                scores.put(&totals);
                all.iter().for_each(|labels| labellings.put(flat::label_bytes(labels)));
            }
            _ => return Err("this kind of reading cannot leave a plugin".into()),
        }
    }

    fn skip(handle: *mut c_void, flat: *const BkEvidence) {
        let (reader, schema) = &mut *handle.cast::<ExportedReader>();
        reader.skip(&flat::evidence(flat, schema)?);
    }

    fn describe(handle: *mut c_void, text: BkSink) {
        let (profiler, schema) = &mut *handle.cast::<ExportedProfiler>();
        text.put(profiler.describe(schema).as_bytes());
    }

    fn pool(handle: *const c_void, members: *const BkBytes, count: usize, prior: BkSink) {
        let members = Vec::from_iter(abi::slice(members, count).iter().map(|m| m.get().to_vec()));
        prior.put(&(*handle.cast::<ExportedProfiler>()).0.pool(&members)?.ok_or(Stop::Nothing)?);
    }
}
