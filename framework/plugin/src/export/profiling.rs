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

struct Extracting {
    extractor: Box<dyn FeatureExtractor>,
    schema: Schema,
    flat: Flat,
}

type Profiling = (Box<dyn Profiler>, Arc<Schema>);
type Following = (Box<dyn Reader>, Arc<Schema>);

pub(super) fn export_extractor(extractor: Box<dyn FeatureExtractor>) -> BkObject {
    static TABLE: BkExtractor = BkExtractor {
        base: base::<BkExtractor, Extracting>(),
        schema: Some(schema),
        observe: Some(observe),
        evidence: Some(evidence),
    };
    object(Extracting { schema: extractor.schema(), extractor, flat: Flat::default() }, &TABLE)
}

pub(super) fn export_profiler(profiler: Box<dyn Profiler>, schema: Arc<Schema>) -> BkObject {
    static TABLE: BkProfiler = BkProfiler {
        base: base::<BkProfiler, Profiling>(),
        learn: Some(learn),
        save: Some(save),
        load: Some(load),
        reader: Some(reader),
        drop_reader: Some(free::<Following>),
        read: Some(read),
        skip: Some(skip),
        describe: Some(describe),
        pool: Some(pool),
    };
    object::<Profiling, _>((profiler, schema), &TABLE)
}

calls! {
    fn schema(own: *const c_void, json: BkSink) {
        json.put_json(&(*own.cast::<Extracting>()).schema)?;
    }

    fn observe(own: *mut c_void, percept: BkBytes, change: *mut u8) {
        *change = match (*own.cast::<Extracting>()).extractor.observe(percept.get())? {
            Change::None => BK_UNCHANGED,
            Change::Revised => BK_REVISED,
            Change::Moved => BK_MOVED,
        };
    }

    fn evidence(own: *mut c_void, out: *mut BkEvidence) {
        let Extracting { extractor, schema, flat } = &mut *own.cast();
        *flat = Flat::of(extractor.evidence());
        flat.fits(schema).then_some(()).ok_or("the evidence does not fit its schema")?;
        let size = out.cast::<usize>().read().min(size_of::<BkEvidence>());
        let own = BkEvidence { size, ..flat.lend() };
        out.cast::<u8>().copy_from((&raw const own).cast(), size);
    }

    fn learn(own: *mut c_void, moments: *const BkMoment, count: usize) {
        let ((profiler, schema), mut episode) = (&mut *own.cast::<Profiling>(), Episode::default());
        for flat in abi::slice(moments, count) {
            let truth = flat::labels(abi::slice(flat.truth, (*flat.evidence).objects));
            let mut moment = Moment::new(flat::evidence(&*flat.evidence, schema)?, truth.into());
            (moment.moved, moment.step) = (flat.moved != 0, flat.step);
            episode.moments.push(moment);
        }
        profiler.learn(&episode);
    }

    fn save(own: *const c_void, saved: BkSink) {
        saved.put(&(*own.cast::<Profiling>()).0.save());
    }

    fn load(own: *mut c_void, saved: BkBytes) {
        (*own.cast::<Profiling>()).0.load(saved.get())?;
    }

    fn reader(own: *mut c_void, is_rough: u8, out: *mut *mut c_void) {
        let (profiler, schema) = &mut *own.cast::<Profiling>();
        let reader = if is_rough != 0 { profiler.rough_reader() } else { profiler.reader() };
        *out = give::<Following>((reader, schema.clone()));
    }

    fn read(own: *mut c_void, flat: *const BkEvidence, scores: BkSink, labellings: BkSink) {
        let (reader, schema) = &mut *own.cast::<Following>();
        match reader.read(&flat::evidence(&*flat, schema)?) {
            Reading::Scores(own) => scores.put(&Vec::from_iter(own.iter().map(|&x| f64::from(x)))),
            Reading::Labellings(all, totals) => {
                scores.put(&totals);
                all.iter().for_each(|labels| labellings.put(flat::label_bytes(labels)));
            }
            _ => return Err("this kind of reading cannot leave a plugin".into()),
        }
    }

    fn skip(own: *mut c_void, flat: *const BkEvidence) {
        let (reader, schema) = &mut *own.cast::<Following>();
        reader.skip(&flat::evidence(&*flat, schema)?);
    }

    fn describe(own: *mut c_void, text: BkSink) {
        let (profiler, schema) = &mut *own.cast::<Profiling>();
        text.put(profiler.describe(schema).as_bytes());
    }

    fn pool(own: *const c_void, members: *const BkBytes, count: usize, prior: BkSink) {
        let members = Vec::from_iter(abi::slice(members, count).iter().map(|m| m.get().to_vec()));
        prior.put(&(*own.cast::<Profiling>()).0.pool(&members)?.ok_or(Stop::Nothing)?);
    }
}
