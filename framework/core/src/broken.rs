//! The failure of a part in a call that has no way to return an error.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

/// A part broke its contract in the middle of a call, such as a plugin's rules in a playout.
///
/// Rules are called millions of times a second and cannot fail, so this unwinds like a panic, but
/// silently. A program that loads plugins runs its work in [`Broken::catch`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{part}` failed: {cause}")]
pub struct Broken {
    /// The part's name.
    pub part: String,
    /// What it did.
    pub cause: String,
}

impl Broken {
    /// Unwinds to the nearest catch.
    pub fn raise(self) -> ! {
        resume_unwind(Box::new(self))
    }

    /// Does some work, unless a part breaks. Whatever the work was changing should then be dropped.
    pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Broken> {
        let caught = catch_unwind(AssertUnwindSafe(work));
        caught.map_err(|payload| *payload.downcast().unwrap_or_else(|other| resume_unwind(other)))
    }

    /// The same, and it also catches any panic. The error is in words.
    #[inline]
    pub fn catch_all<T>(work: impl FnOnce() -> T) -> Result<T, String> {
        catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
            let message = payload.downcast_ref::<String>().map(String::as_str);
            let message = message.or(payload.downcast_ref::<&str>().copied());
            let panicked = || format!("it panicked: {}", message.unwrap_or("with no message"));
            payload.downcast_ref::<Broken>().map_or_else(panicked, Broken::to_string)
        })
    }
}
