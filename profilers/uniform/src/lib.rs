//! The profiler `uniform`, which learns nothing: the baseline that knows only the rules.
//!
//! ```
//! let registry = bluffkit_core::Registry::with(&[bluffkit_uniform::register])?;
//! assert_eq!(registry.list(bluffkit_core::parts::Kind::Profiler)[0].name, "uniform");
//! # Ok::<(), bluffkit_core::PartError>(())
//! ```

use bluffkit_core::parts::ProfilerPart;
use bluffkit_core::profiling::{Episode, Reader, Reading};
use bluffkit_core::{PartError, Profiler, Registry, WireError};

/// Adds the profiler.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    let about = "The baseline: it learns nothing";
    registry.add_profiler(ProfilerPart::new("uniform", about, |_, _| Ok(Box::new(Uniform) as _)))
}

struct Uniform;

impl Profiler for Uniform {
    fn learn(&mut self, _: &Episode) {}

    fn reader(&mut self) -> Box<dyn Reader> {
        Box::new(Reading::uniform)
    }

    fn save(&self) -> Vec<u8> {
        Vec::new()
    }

    fn load(&mut self, _: &[u8]) -> Result<(), WireError> {
        Ok(())
    }
}
