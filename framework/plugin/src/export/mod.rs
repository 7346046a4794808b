//! Rust objects behind C tables.
//!
//! Every function here trusts its caller to keep the contract in `bluffkit.h`: an object pointer
//! is one that the matching function gave out, and the other pointers are lent for the call.

pub(crate) mod agent;
mod entry;
pub(crate) mod game;
mod profiling;
mod transport;

use std::cell::RefCell;
use std::ffi::{CString, c_char, c_void};

use bluffkit_core::{Broken, Rng};
use serde::Serialize;

pub use entry::Entry;

use crate::abi::{
    BK_FAILED, BK_NOTHING, BK_OK, BK_REFUSED, BkBase, BkObject, BkRng, BkSink, BkStatus,
};

thread_local! {
    static ERROR: RefCell<CString> = RefCell::default();
    /// Where the last panic was.
    static PLACE: RefCell<String> = RefCell::default();
}

/// Why a call did not give `BK_OK`.
pub(crate) enum Stop {
    Refused(String),
    Nothing,
}

impl<E: ToString> From<E> for Stop {
    fn from(error: E) -> Stop {
        Stop::Refused(error.to_string())
    }
}

/// Runs a call's body. A panic must not leave the library, where it would abort the host.
#[inline]
pub(crate) fn guard(body: impl FnOnce() -> Result<(), Stop>) -> BkStatus {
    let (status, cause) = match Broken::catch_all(body) {
        Ok(Ok(())) => return BK_OK,
        Ok(Err(Stop::Nothing)) => return BK_NOTHING,
        Ok(Err(Stop::Refused(cause))) => (BK_REFUSED, cause),
        Err(cause) => (BK_FAILED, cause + &PLACE.take()),
    };
    ERROR.set(CString::new(cause.replace('\0', " ")).unwrap_or_default());
    status
}

/// Defines functions for a table. Each body is guarded, may use `?`, and may rely on the contract.
macro_rules! calls {
    ($(fn $name:ident($($argument:ident: $kind:ty),* $(,)?) $body:block)*) => {$(
        unsafe extern "C" fn $name($($argument: $kind),*) -> $crate::abi::BkStatus {
            // SAFETY: the contract of the module.
            $crate::export::guard(|| unsafe {
                $body;
                Ok(())
            })
        }
    )*};
}
pub(crate) use calls;

unsafe extern "C" fn error() -> *const c_char {
    ERROR.with_borrow(|error| error.as_ptr())
}

pub(crate) fn give<T>(value: T) -> *mut c_void {
    Box::into_raw(Box::new(value)).cast()
}

pub(crate) unsafe extern "C" fn free<T>(object: *mut c_void) {
    // SAFETY: the contract of the module; the pointer came from `give::<T>`.
    Broken::catch_all(|| drop(unsafe { Box::from_raw(object.cast::<T>()) })).ok();
}

/// The start of a `Table` for objects that are given as an `Object`.
pub(crate) const fn base<Table, Object>() -> BkBase {
    BkBase { size: size_of::<Table>(), error: Some(error), drop: Some(free::<Object>) }
}

pub(crate) fn object<T, Table>(value: T, table: &'static Table) -> BkObject {
    BkObject { object: give(value), table: std::ptr::from_ref(table).cast() }
}

impl BkSink {
    /// # Safety
    /// The sink must be one that is lent for the current call.
    pub(crate) unsafe fn put<T: bytemuck::Pod>(self, items: &[T]) {
        // SAFETY: the caller's promise.
        unsafe { (self.write)(self.to, items.as_ptr().cast(), size_of_val(items)) }
    }

    /// # Safety
    /// As for [`BkSink::put`].
    pub(crate) unsafe fn put_json(self, value: &impl Serialize) -> Result<(), Stop> {
        // SAFETY: the caller's promise.
        unsafe { self.put(&serde_json::to_vec(value)?) };
        Ok(())
    }
}

impl BkRng {
    #[inline]
    pub(crate) fn draw<T>(&mut self, work: impl FnOnce(&mut Rng) -> T) -> T {
        let mut rng = Rng::from_state(self.state);
        let drawn = work(&mut rng);
        self.state = rng.state();
        drawn
    }
}
