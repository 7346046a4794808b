//! The tables of what a host lends to a plugin's agents and trainers.

use std::ffi::c_void;

use super::{BkBase, BkBytes, BkObject, BkSink, BkStatus};

/// One of the host's agents, with its options chosen.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BkAgentMaker {
    pub base: BkBase,
    pub name: Option<unsafe extern "C" fn(maker: *const c_void, text: BkSink) -> BkStatus>,
    /// Gives an object with a BkAgent table, which the caller frees.
    pub make: Option<
        unsafe extern "C" fn(
            maker: *const c_void,
            seat: u8,
            seed: u64,
            agent: *mut BkObject,
        ) -> BkStatus,
    >,
}

/// What a trainer learns from, its threads, and whom it tells of its progress.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BkTraining {
    pub base: BkBase,
    /// Writes a JSON object: `seed`; `games`, a list of specs; `examples`, each with the index of
    /// its `game`, a `history` and a `seat`; `seen`; and `verdicts`.
    pub material: Option<unsafe extern "C" fn(training: *const c_void, json: BkSink) -> BkStatus>,
    /// Gives one of those games, with a BkGame table, which the caller frees.
    pub game: Option<
        unsafe extern "C" fn(
            training: *const c_void,
            index: usize,
            game: *mut BkObject,
        ) -> BkStatus,
    >,
    /// Gives an object with a BkAgentMaker table, which the caller frees, or BK_NOTHING. Its agents
    /// do all their thinking in `best`.
    pub opponent:
        Option<unsafe extern "C" fn(training: *const c_void, maker: *mut BkObject) -> BkStatus>,
    /// Writes the weights to go on from, or gives BK_NOTHING.
    pub start: Option<unsafe extern "C" fn(training: *const c_void, weights: BkSink) -> BkStatus>,
    /// Writes the last checkpoint of an interrupted run, or gives BK_NOTHING.
    pub resumed: Option<unsafe extern "C" fn(training: *const c_void, state: BkSink) -> BkStatus>,
    pub now: Option<unsafe extern "C" fn(training: *const c_void, ns: *mut u64) -> BkStatus>,
    pub is_stopping:
        Option<unsafe extern "C" fn(training: *const c_void, is_stopping: *mut u8) -> BkStatus>,
    /// Calls `job` once with each index below `count`, on any threads, and returns when all are done.
    pub run_all: Option<
        unsafe extern "C" fn(
            training: *const c_void,
            job: unsafe extern "C" fn(jobs: *const c_void, index: usize),
            jobs: *const c_void,
            count: usize,
        ) -> BkStatus,
    >,
    pub progress: Option<
        unsafe extern "C" fn(
            training: *const c_void,
            done: u64,
            total: u64,
            unit: BkBytes,
        ) -> BkStatus,
    >,
    pub point: Option<
        unsafe extern "C" fn(
            training: *const c_void,
            curve: BkBytes,
            done: u64,
            share: f64,
        ) -> BkStatus,
    >,
    pub fact: Option<
        unsafe extern "C" fn(training: *const c_void, name: BkBytes, value: u64) -> BkStatus,
    >,
    /// Calls `write` if a checkpoint is due.
    pub checkpoint: Option<
        unsafe extern "C" fn(
            training: *const c_void,
            write: unsafe extern "C" fn(trainer: *const c_void, state: BkSink) -> BkStatus,
            trainer: *const c_void,
        ) -> BkStatus,
    >,
}
