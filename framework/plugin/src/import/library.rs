//! A plugin's parts, added to a registry.

use std::sync::Arc;

use bluffkit_core::parts::Listing;
use bluffkit_core::{Broken, PartError, Registry};

use super::maker::Maker;
use super::{Foreign, call, sink, table};
use crate::abi::{BK_ABI_VERSION, BkParts, BkPlugin};
use crate::manifest::Manifest;

table!(BkParts: manifest, make);

/// Why a plugin was not loaded. The registry is as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PluginError {
    /// The file cannot be read.
    #[error(transparent)]
    File(#[from] std::io::Error),
    /// The system would not load it.
    #[error("it is not a library that this system can load: {0}")]
    NoLibrary(String),
    /// It is a library of some other kind.
    #[error("it does not export `bluffkit_plugin`; a Rust plugin needs `bluffkit_plugin::export!`")]
    NoSymbol,
    /// It was built for another version of the interface.
    #[error(
        "it was built for version {0} of the plugin interface, and this program has {BK_ABI_VERSION}"
    )]
    Version(u32),
    /// It could not say what it holds.
    #[error("{0}")]
    Malformed(String),
    /// One of its parts has the name of another plugin's.
    #[error(transparent)]
    Part(#[from] PartError),
}

/// Loads a library, which runs its code, and adds its parts. It is never unloaded, since the
/// destructors of its thread-local values would crash afterwards.
///
/// # Safety
/// A library can do anything, so it must be one that the user trusts.
#[cfg(feature = "load")]
pub unsafe fn load(registry: &mut Registry, path: &std::path::Path) -> Result<(), PluginError> {
    use std::error::Error;

    // An absolute path, so that the system searches for nothing.
    let path = path.canonicalize()?;
    if is_cut_short(&path)? {
        return Err(PluginError::NoLibrary("the file is cut short".into()));
    }
    // SAFETY: the caller's promise, and the symbol's type is the interface's.
    unsafe {
        let library = libloading::Library::new(&path).map_err(|error| {
            PluginError::NoLibrary(error.source().map_or(error.to_string(), ToString::to_string))
        })?;
        let library: &libloading::Library = Box::leak(Box::new(library));
        let entry = library.get::<unsafe extern "C" fn() -> BkPlugin>("bluffkit_plugin");
        adopt_from(registry, entry.map_err(|_| PluginError::NoSymbol)?(), path.to_str())
    }
}

/// Whether an ELF file ends before its table of sections does, as after an interrupted copy. The
/// system would map the missing part, and kill the program on reading it.
#[cfg(feature = "load")]
fn is_cut_short(path: &std::path::Path) -> std::io::Result<bool> {
    use std::io::Read;
    let (mut file, mut header) = (std::fs::File::open(path)?, [0; 64]);
    // The places of the table's offset, of the size of an entry, and of their number.
    let fields = match (file.read_exact(&mut header).is_ok(), &header[..6]) {
        (true, b"\x7fELF\x01\x01") => [32..36, 46..48, 48..50],
        (true, b"\x7fELF\x02\x01") => [40..48, 58..60, 60..62],
        _ => return Ok(false),
    };
    let number = |at: std::ops::Range<usize>| {
        header[at].iter().rfold(0u64, |all, &byte| all << 8 | u64::from(byte))
    };
    let [offset, size, count] = fields.map(number);
    Ok(file.metadata()?.len() < offset.saturating_add(size * count))
}

/// Adds the parts of a plugin that is in memory already, such as one in C that is linked in.
///
/// # Safety
/// It must keep the contract in `bluffkit.h`.
pub unsafe fn adopt(registry: &mut Registry, plugin: BkPlugin) -> Result<(), PluginError> {
    // SAFETY: the caller's promise.
    unsafe { adopt_from(registry, plugin, None) }
}

/// The same for a plugin that may have come from a file.
unsafe fn adopt_from(
    registry: &mut Registry,
    plugin: BkPlugin,
    library: Option<&str>,
) -> Result<(), PluginError> {
    if plugin.abi_version != BK_ABI_VERSION {
        return Err(PluginError::Version(plugin.abi_version));
    }
    // SAFETY: the caller's promise.
    let parts = unsafe { Foreign::<BkParts>::new("plugin", plugin.parts, false) };
    let (parts, mut json) = (Arc::new(parts.map_err(PluginError::Malformed)?), Vec::new());
    let listed = Broken::catch(|| call!(parts, manifest(parts.object, sink(&mut json))));
    listed.map_err(|broken| broken.cause).flatten().map_err(PluginError::Malformed)?;
    let manifest: Manifest = serde_json::from_slice(&json)
        .map_err(|error| PluginError::Malformed(format!("its manifest is malformed: {error}")))?;

    let mut grown = registry.clone();
    let maker = |index| Maker { parts: parts.clone(), index };
    let loaded = |mut listing: Listing| {
        (listing.is_plugin, listing.library) = (true, library.map(String::from));
        listing
    };
    for (index, entry) in manifest.parts.into_iter().enumerate() {
        grown.add(maker(index).part(entry.kind, loaded(entry.listing))?)?;
    }
    for (index, listing) in manifest.trainers.into_iter().enumerate() {
        grown.add_trainer(maker(index).trainer(loaded(listing)))?;
    }
    for (names, prior) in &manifest.priors {
        grown.add_plugins_prior(names.each_ref().map(String::as_str), prior);
    }
    *registry = grown;
    Ok(())
}
