//! C tables as Rust objects.
//!
//! The other side is trusted to keep the contract in `bluffkit.h` about memory. What it returns is
//! checked, and where a trait has no way to fail, a fault is raised as [`Broken`].

pub(crate) mod agent;
pub(crate) mod game;
mod library;
mod maker;
mod profiling;
pub(crate) mod shared;
mod transport;
pub(crate) mod view;
pub(crate) mod world;

use std::ffi::{CStr, c_void};
use std::mem::MaybeUninit;

use bluffkit_core::{Broken, Rng};
use serde::de::DeserializeOwned;

#[cfg(feature = "load")]
pub use library::load;
pub use library::{PluginError, adopt};

use crate::abi::{self, BK_NOTHING, BK_OK, BK_REFUSED, BkBase, BkObject, BkRng, BkSink, BkStatus};

/// A table: a `repr(C)` struct of a [`BkBase`] and then functions that may be NULL.
pub(crate) trait Table: Copy {
    /// The first required function that is NULL.
    fn lacks(&self) -> Option<&'static str>;
}

macro_rules! table {
    ($table:ty: $($function:ident),*) => {
        impl $crate::import::Table for $table {
            fn lacks(&self) -> Option<&'static str> {
                None$(.or(self.$function.is_none().then_some(stringify!($function))))*
            }
        }
    };
}
pub(crate) use table;

/// The other side's object.
pub(crate) struct Foreign<T: Table> {
    name: String,
    pub(crate) object: *mut c_void,
    base: BkBase,
    pub(crate) table: T,
    /// What it was lent for life. This is dropped after it.
    loan: Option<Box<dyn Send + Sync>>,
}

// SAFETY: the contract lets an object be used on any thread, and be read on several at once.
unsafe impl<T: Table> Send for Foreign<T> {}
// SAFETY: as above.
unsafe impl<T: Table> Sync for Foreign<T> {}

impl<T: Table> Drop for Foreign<T> {
    fn drop(&mut self) {
        // SAFETY: the object is ours, and is not used again.
        self.base.drop.into_iter().for_each(|drop| unsafe { drop(self.object) });
    }
}

/// Calls one of a table's functions, and gives `Ok(true)`, `Ok(false)` for `BK_NOTHING`, or the
/// reason for a refusal. The arguments must be as the contract says.
macro_rules! call {
    ($foreign:expr, $function:ident($($argument:expr),*)) => {{
        let foreign = &$foreign;
        let Some(function) = foreign.table.$function else {
            foreign.fail(concat!("it lacks `", stringify!($function), "`"))
        };
        #[allow(clippy::macro_metavars_in_unsafe, reason = "the macro is private to the module")]
        // SAFETY: the contract of the module.
        let status = unsafe { function($($argument),*) };
        foreign.outcome(status)
    }};
}
pub(crate) use call;

/// The same, for a call that has no reason to be refused.
macro_rules! must {
    ($foreign:expr, $($call:tt)*) => {
        $crate::import::call!($foreign, $($call)*).unwrap_or_else(|cause| $foreign.fail(cause))
    };
}
pub(crate) use must;

impl<T: Table> Foreign<T> {
    /// # Safety
    /// The object's table must be NULL or a `T`, of the size that it gives.
    pub(crate) unsafe fn new(
        name: &str,
        given: BkObject,
        is_owned: bool,
    ) -> Result<Foreign<T>, String> {
        // SAFETY: the caller's promise.
        let base = *unsafe { given.table.as_ref() }.ok_or("it has no table")?;
        let mut table = MaybeUninit::<T>::zeroed();
        // SAFETY: no more is copied than either side has, and zeros are NULL functions.
        let table = unsafe {
            let size = base.size.min(size_of::<T>()) / size_of::<usize>() * size_of::<usize>();
            table.as_mut_ptr().cast::<u8>().copy_from(given.table.cast(), size);
            table.assume_init()
        };
        let base = BkBase { drop: base.drop.filter(|_| is_owned), ..base };
        let foreign = Foreign { name: name.into(), object: given.object, base, table, loan: None };
        table.lacks().map_or(Ok(foreign), |function| Err(format!("its table lacks `{function}`")))
    }

    #[inline]
    pub(crate) fn outcome(&self, status: BkStatus) -> Result<bool, String> {
        match status {
            BK_OK => Ok(true),
            BK_NOTHING => Ok(false),
            BK_REFUSED => Err(self.cause()),
            _ => self.fail(self.cause()),
        }
    }

    #[cold]
    fn cause(&self) -> String {
        // SAFETY: `error` gives NULL or a string that lasts until the next call.
        let cause = self.base.error.and_then(|error| unsafe {
            Some(CStr::from_ptr(error().as_ref()?).to_string_lossy().into())
        });
        cause.unwrap_or_else(|| "it gave no reason".into())
    }

    #[cold]
    pub(crate) fn fail(&self, cause: impl Into<String>) -> ! {
        Broken { part: self.name.clone(), cause: cause.into() }.raise()
    }

    pub(crate) fn parse<V: DeserializeOwned>(&self, what: &str, json: &[u8]) -> V {
        let value = serde_json::from_slice(json);
        value.unwrap_or_else(|error| self.fail(format!("its {what} is malformed: {error}")))
    }
}

/// A sink that appends to a vector, which must outlive the call. Bytes short of an item are dropped.
pub(crate) fn sink<T: bytemuck::Pod>(items: &mut Vec<T>) -> BkSink {
    unsafe extern "C" fn write<T: bytemuck::Pod>(to: *mut c_void, data: *const c_void, len: usize) {
        // SAFETY: `to` is the vector, and `data` is lent for the call.
        let (items, bytes) =
            unsafe { (&mut *to.cast::<Vec<T>>(), abi::slice(data.cast::<u8>(), len)) };
        items.extend(bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned::<T>));
    }
    BkSink { to: std::ptr::from_mut(items).cast(), write: write::<T> }
}

/// The same, for a vector of a transparent wrapper of `T`, which it empties first.
///
/// # Safety
/// `Wrapper` must be `repr(transparent)` over `T`.
pub(crate) unsafe fn wrapped_sink<T: bytemuck::Pod, Wrapper>(items: &mut Vec<Wrapper>) -> BkSink {
    unsafe extern "C" fn write<T: bytemuck::Pod, Wrapper>(
        to: *mut c_void,
        data: *const c_void,
        len: usize,
    ) {
        // SAFETY: as in `sink`, and any bytes are a `Wrapper` because they are a `T`.
        unsafe {
            let items = abi::slice(data.cast::<u8>(), len).chunks_exact(size_of::<T>());
            (*to.cast::<Vec<Wrapper>>())
                .extend(items.map(|item| item.as_ptr().cast::<Wrapper>().read_unaligned()));
        }
    }
    items.clear();
    BkSink { to: std::ptr::from_mut(items).cast(), write: write::<T, Wrapper> }
}

pub(crate) fn text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into())
}

/// Lends a generator's state.
#[inline]
pub(crate) fn lend<T>(rng: &mut Rng, work: impl FnOnce(*mut BkRng) -> T) -> T {
    let mut lent = BkRng { state: rng.state() };
    let result = work(&raw mut lent);
    *rng = Rng::from_state(lent.state);
    result
}
