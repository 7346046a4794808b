//! The RON files that assemble a build: a [`Build`] names a device [`Class`], parts, [`Skin`]s and a
//! [`KeyMap`]. `docs/devices.md` has their fields.
//!
//! ```
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("pig.ron");
//! std::fs::write(&path, r#"Build(class: "feature-phone", games: [pig])"#)?;
//! let build = bluffkit_device::Build::read(&path)?;
//! assert_eq!(build.class.screen, Some((240, 320)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod build;
mod class;
mod file;
mod keys;
mod offers;
mod skin;

pub use build::{Build, Crate};
pub use class::{Class, Input, Interface};
pub use file::{DeviceError, Given};
pub use keys::{Command, KeyMap};
pub use offers::Choices;
pub use skin::Skin;
