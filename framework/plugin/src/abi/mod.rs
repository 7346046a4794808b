//! The C interface. `include/bluffkit.h` is made from this module, and `docs/c-interface.md` explains it.

#![expect(missing_docs, reason = "a function is documented by the trait method of the same name")]

mod lent;
mod parts;

use std::ffi::{c_char, c_void};

pub use lent::*;
pub use parts::*;

/// Raised only when an existing field changes. Fields may be added to the end of a table without it.
pub const BK_ABI_VERSION: u32 = 1;

/// What nearly every function returns. With any but BK_OK, the table's `error` says why.
pub type BkStatus = i32;
pub const BK_OK: BkStatus = 0;
/// The input was wrong, and the object is still sound.
pub const BK_REFUSED: BkStatus = 1;
/// The object is broken.
pub const BK_FAILED: BkStatus = 2;
/// There is nothing to give: no twin, no world, no event or no words.
pub const BK_NOTHING: BkStatus = 3;

/// Who acts: a seat from 0, or BK_CHANCE.
pub type BkMover = i32;
pub const BK_CHANCE: BkMover = -1;
/// A turn is a bit for each seat that acts, or BK_CHANCE, or BK_OVER.
pub const BK_OVER: i64 = 0;

/// Bytes that are lent for one call. Text is UTF-8, with no zero at its end.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BkBytes {
    pub data: *const u8,
    pub len: usize,
}

/// Where a function writes a result of any length. Each write is copied and appended.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BkSink {
    pub to: *mut c_void,
    pub write: unsafe extern "C" fn(to: *mut c_void, data: *const c_void, len: usize),
}

/// Where a game sends each percept.
#[repr(C)]
pub struct BkTell {
    pub to: *mut c_void,
    pub tell: unsafe extern "C" fn(to: *mut c_void, seat: u8, percept: BkBytes),
}

/// The state of xoshiro256++. A function that draws from it must leave it moved on.
#[repr(C)]
pub struct BkRng {
    pub state: [u64; 4],
}

/// The start of every table. The other side reads `size` bytes of the table, and takes any function
/// beyond them to be NULL.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BkBase {
    pub size: usize,
    /// Why this thread's last call did not give BK_OK. It may be NULL.
    pub error: Option<unsafe extern "C" fn() -> *const c_char>,
    /// Frees the object. It may be NULL.
    pub drop: Option<unsafe extern "C" fn(object: *mut c_void)>,
}

/// An object, and its table, which lives as long. Unless it is a transport, it may be used on
/// any thread, and functions that take a pointer to const may run on several at once.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BkObject {
    pub object: *mut c_void,
    pub table: *const BkBase,
}

/// One of a part's options.
#[repr(C)]
pub struct BkOption {
    pub name: BkBytes,
    /// As RON text.
    pub value: BkBytes,
    /// The content of the file that it names; `data` is NULL if it names none.
    pub file: BkBytes,
}

/// What a part is made from. Fields that its kind does not use are zero. No one reads past `size`.
#[repr(C)]
pub struct BkSetup {
    pub size: usize,
    /// Every option that the part declared, in that order.
    pub options: *const BkOption,
    pub option_count: usize,
    /// For an extractor, an agent or a trainer: the game, with a BkGame table. It is lent for the part's life.
    pub game: BkObject,
    pub game_name: BkBytes,
    pub game_options: *const BkOption,
    pub game_option_count: usize,
    /// The seat whose percepts an extractor or an agent gets.
    pub seat: u8,
    /// The seat whose objects an extractor describes.
    pub subject: u8,
    /// For an agent or a transport.
    pub seed: u64,
    /// For an agent: how often it has met its opponents, and its known payoffs.
    pub met: u64,
    pub results: *const f32,
    pub result_count: usize,
    /// For a profiler: the evidence's schema as JSON, and the game's prior if `data` is not NULL.
    pub schema: BkBytes,
    pub prior: BkBytes,
    /// For an agent: which copy it is, of so many that think side by side.
    pub thread: usize,
    pub threads: usize,
    /// For an agent that wraps another: that one, with a BkAgentMaker table. It is lent for the part's life.
    pub inner: BkObject,
}

/// A plugin's table. Functions from `train` on may be NULL.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BkParts {
    pub base: BkBase,
    /// Writes what the plugin holds, as JSON.
    pub manifest: Option<unsafe extern "C" fn(plugin: *const c_void, json: BkSink) -> BkStatus>,
    /// Makes the part at this index of the manifest's `parts`.
    pub make: Option<
        unsafe extern "C" fn(
            plugin: *const c_void,
            index: usize,
            setup: *const BkSetup,
            part: *mut BkObject,
        ) -> BkStatus,
    >,
    /// Runs the trainer at this index of the manifest's `trainers`, and writes its weights. `training`
    /// has a BkTraining table. It and the game are lent for the call.
    pub train: Option<
        unsafe extern "C" fn(
            plugin: *const c_void,
            index: usize,
            setup: *const BkSetup,
            training: BkObject,
            weights: BkSink,
        ) -> BkStatus,
    >,
    /// Writes as JSON the Sources of the agent at this index of `parts`, given only its options.
    pub sources: Option<
        unsafe extern "C" fn(
            plugin: *const c_void,
            index: usize,
            setup: *const BkSetup,
            json: BkSink,
        ) -> BkStatus,
    >,
}

/// What a library's one exported function, `bluffkit_plugin`, returns. This struct never changes.
#[repr(C)]
pub struct BkPlugin {
    /// BK_ABI_VERSION.
    pub abi_version: u32,
    /// With a BkParts table.
    pub parts: BkObject,
}

impl BkSetup {
    /// One with nothing in it.
    pub(crate) fn empty() -> BkSetup {
        // SAFETY: it is numbers and pointers that may be NULL.
        BkSetup { size: size_of::<BkSetup>(), ..unsafe { std::mem::zeroed() } }
    }

    /// A copy of a host's, which has zeros for any fields that the host is too old to know.
    ///
    /// # Safety
    /// It must be lent, and as long as it says.
    pub(crate) unsafe fn read(given: *const BkSetup) -> BkSetup {
        let mut setup = BkSetup::empty();
        // SAFETY: the caller's promise, and no more is copied than either side has.
        unsafe {
            let size = given.cast::<usize>().read().min(size_of::<BkSetup>());
            (&raw mut setup).cast::<u8>().copy_from(given.cast(), size);
        }
        setup
    }
}

impl BkObject {
    pub(crate) const NONE: BkObject =
        BkObject { object: std::ptr::null_mut(), table: std::ptr::null() };
}

impl BkBytes {
    pub(crate) const NONE: BkBytes = BkBytes { data: std::ptr::null(), len: 0 };

    pub(crate) fn of(bytes: &[u8]) -> BkBytes {
        BkBytes { data: bytes.as_ptr(), len: bytes.len() }
    }

    /// # Safety
    /// The bytes must still be lent.
    pub(crate) unsafe fn get<'a>(self) -> &'a [u8] {
        // SAFETY: the caller's promise.
        unsafe { slice(self.data, self.len) }
    }

    /// # Safety
    /// As for [`BkBytes::get`].
    pub(crate) unsafe fn text(self) -> String {
        // SAFETY: the caller's promise.
        String::from_utf8_lossy(unsafe { self.get() }).into()
    }
}

/// # Safety
/// `data` must be NULL, or hold `len` items for as long as the slice is used.
pub(crate) unsafe fn slice<'a, T>(data: *const T, len: usize) -> &'a [T] {
    // SAFETY: the caller's promise.
    if data.is_null() { &[] } else { unsafe { std::slice::from_raw_parts(data, len) } }
}

pub(crate) fn mover(by: bluffkit_core::Mover) -> BkMover {
    by.seat().map_or(BK_CHANCE, |seat| seat.0.into())
}

pub(crate) fn from_mover(by: BkMover) -> bluffkit_core::Mover {
    u8::try_from(by).map_or(bluffkit_core::Mover::Chance, |seat| bluffkit_core::Seat(seat).into())
}
