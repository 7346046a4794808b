//! Parts in libraries that are loaded at run time.
//!
//! A Rust plugin is a crate of parts like any other, with a `register` function, and one more line:
//!
//! ```
//! use bluffkit_core::{PartError, Registry};
//!
//! pub fn register(registry: &mut Registry) -> Result<(), PartError> {
//!     bluffkit_toys::register(registry)
//! }
//!
//! bluffkit_plugin::export!(register);
//! ```
//!
//! A plugin in another language fills in the tables of [`abi`], which `include/bluffkit.h` declares
//! for C. Each kind of part has a module in `export`, which puts a Rust object behind its table, and
//! one in `import`, which makes a Rust object of a table. Both sides use both, since the host also
//! lends its games to a plugin's agents and extractors. A game's optional functions are in `facets`,
//! and the agents and trainings that a host lends are in `lending`.

#![expect(unsafe_code, reason = "this crate is the boundary with C")]

pub mod abi;
mod export;
mod facets;
mod flat;
mod import;
mod lending;
mod manifest;

#[doc(hidden)]
pub use export::Entry;
#[cfg(feature = "load")]
pub use import::load;
pub use import::{PluginError, adopt};

/// Makes the parts that a `register` function adds loadable. Build the crate as a `cdylib`, and
/// leave `panic` at `unwind`, so that a panic becomes an error and does not abort the host.
///
/// A program that links several such crates statically must build all but one without this, since
/// each defines the same symbol.
#[macro_export]
macro_rules! export {
    ($register:expr) => {
        const _: () = {
            #[allow(unsafe_code)]
            #[unsafe(no_mangle)]
            extern "C" fn bluffkit_plugin() -> $crate::abi::BkPlugin {
                static ENTRY: $crate::Entry = $crate::Entry::new($register);
                $crate::Entry::quieten_panics();
                ENTRY.open()
            }
        };
    };
}
