//! A plugin's parts, added to a registry.

use std::ptr::{null, null_mut};
use std::sync::Arc;

use bluffkit_core::parts::{
    AgentSetup, AnyPart, ExtractorSetup, Kind, Options, Part, ProfilerSetup,
};
use bluffkit_core::{Broken, PartError, Registry, Ruleset, Seed};

use super::agent::ForeignAgent;
use super::profiling::{ForeignExtractor, ForeignProfiler};
use super::{Foreign, Table, call, game, sink, table};
use crate::abi::{BK_ABI_VERSION, BkBytes, BkGame, BkObject, BkParts, BkPlugin, BkSetup};
use crate::manifest::{Entry, Manifest};
use crate::{export, flat};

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
    for (index, mut entry) in manifest.parts.into_iter().enumerate() {
        entry.listing.is_plugin = true;
        entry.listing.library = library.map(String::from);
        grown.add(part(entry, Maker { parts: parts.clone(), index })?)?;
    }
    for (names, prior) in &manifest.priors {
        grown.add_plugins_prior(names.each_ref().map(String::as_str), prior);
    }
    *registry = grown;
    Ok(())
}

fn part(Entry { kind, mut listing }: Entry, maker: Maker) -> Result<AnyPart, PluginError> {
    if kind == Kind::Agent {
        // A library's static memory lasts from game to game.
        listing.keeps_state.get_or_insert(true);
    }
    Ok(match kind {
        Kind::Game => AnyPart::Game(Part::listed(listing, move |options, ()| {
            maker.make(options, None, |_| {}, game::import)
        })),
        Kind::Extractor => {
            AnyPart::Extractor(Part::listed(listing, move |options, given: &ExtractorSetup| {
                let fill = |own: &mut BkSetup| {
                    (own.seat, own.subject) = (given.observer.0, given.subject.0)
                };
                maker.make(options, Some(&given.game), fill, |own| {
                    Box::new(ForeignExtractor::new(own)) as _
                })
            }))
        }
        Kind::Profiler => {
            AnyPart::Profiler(Part::listed(listing, move |options, given: &ProfilerSetup| {
                let schema = serde_json::to_vec(&*given.schema).unwrap_or_default();
                let fill = |own: &mut BkSetup| {
                    own.schema = BkBytes::of(&schema);
                    own.prior = given.prior.as_deref().map_or(BkBytes::NONE, BkBytes::of);
                };
                maker.make(options, None, fill, |own| {
                    Box::new(ForeignProfiler::new(own, given.schema.clone())) as _
                })
            }))
        }
        Kind::Agent => AnyPart::Agent(Part::listed(listing, move |options, given: &AgentSetup| {
            let fill = |own: &mut BkSetup| {
                (own.seat, own.seed, own.met) = (given.seat.0, given.seed.0, given.met);
                (own.results, own.result_count) = (given.results.as_ptr(), given.results.len());
                [own.thread, own.threads] = given.thread;
            };
            let view = given.game.view(given.seat);
            maker.make(options, Some(&given.game), fill, |own| {
                Box::new(ForeignAgent { own, view }) as _
            })
        })),
        Kind::Transport => {
            AnyPart::Transport(Part::listed(listing, move |options, seed: &Seed| {
                maker.make(
                    options,
                    None,
                    |own| own.seed = seed.0,
                    |own: Foreign<crate::abi::BkTransport>| Box::new(own) as _,
                )
            }))
        }
        _ => return Err(PluginError::Malformed(format!("a plugin cannot hold a {kind}"))),
    })
}

struct Maker {
    parts: Arc<Foreign<BkParts>>,
    index: usize,
}

impl Maker {
    fn make<T: Table, Made>(
        &self,
        options: &Options,
        game: Option<&Ruleset>,
        fill: impl FnOnce(&mut BkSetup),
        wrap: impl FnOnce(Foreign<T>) -> Made,
    ) -> Result<Made, PartError> {
        const NO_OBJECT: BkObject = BkObject { object: null_mut(), table: null() };
        let name = options.spec().name();
        let (own, games) =
            (flat::flat_options(options), game.map(|g| flat::flat_options(g.options())));
        let (games, lent) =
            (games.unwrap_or_default(), game.map(|g| export::game::export(g.rules())));
        // SAFETY: it was just made with a game's table. Holding it so frees it in the end.
        let loan = lent.map(|lent| unsafe { Foreign::<BkGame>::new(name, lent, true) });
        let mut setup = BkSetup {
            thread: 0,
            threads: 0,
            size: size_of::<BkSetup>(),
            options: own.as_ptr(),
            option_count: own.len(),
            game: lent.unwrap_or(NO_OBJECT),
            game_name: game.map_or(BkBytes::NONE, |game| BkBytes::of(game.id().as_bytes())),
            game_options: games.as_ptr(),
            game_option_count: games.len(),
            seat: 0,
            subject: 0,
            seed: 0,
            met: 0,
            results: null(),
            result_count: 0,
            schema: BkBytes::NONE,
            prior: BkBytes::NONE,
        };
        fill(&mut setup);
        let made = Broken::catch(|| {
            let mut made = NO_OBJECT;
            call!(
                self.parts,
                make(self.parts.object, self.index, &raw const setup, &raw mut made)
            )?;
            // SAFETY: the manifest gave this kind for the part.
            let mut made = unsafe { Foreign::new(name, made, true) }?;
            made.loan = Some(Box::new(loan));
            Ok(wrap(made))
        });
        made.map_err(|broken| broken.cause).flatten().map_err(|cause: String| {
            match cause.contains(&format!("`{name}`")) {
                true => PartError::Other(cause),
                false => options.unfit(cause),
            }
        })
    }
}
