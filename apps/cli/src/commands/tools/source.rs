//! Where bluffkit's own source is, for the crates that the program writes.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde_json::json;

use crate::Usage;

const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(clap::Args)]
pub(super) struct SourceFlag {
    /// bluffkit's source: a checkout, a folder of its unpacked packages, or a git URL [default: what
    /// this program was built from]
    #[arg(long, value_name = "PATH|URL", env = "BLUFFKIT_SOURCE")]
    source: Option<String>,
}

pub(super) enum Source {
    Git(String),
    Checkout(PathBuf),
    /// A folder of what `cargo package` makes, unpacked.
    Packages(PathBuf),
    /// Cargo's registry, which the program was installed from.
    Registry,
}

impl SourceFlag {
    pub(super) fn find(&self) -> Result<Source> {
        let manifest_dir = Path::new(env!("CARGO_MANIFEST_DIR"));
        let is_packaged = manifest_dir.ends_with(format!("bluffkit-{VERSION}"));
        let place = match &self.source {
            Some(url) if url.contains("://") => return Ok(Source::Git(url.clone())),
            Some(path) => Path::new(path),
            None => manifest_dir
                .ancestors()
                .nth(if is_packaged { 1 } else { 2 })
                .unwrap_or(manifest_dir),
        };
        let is_cargos = place.parent().is_some_and(|above| above.ends_with("registry/src"));
        let has = |folder: &str| place.join(folder).join("Cargo.toml").is_file();
        if is_cargos {
            Ok(Source::Registry)
        } else if has("framework/plugin") {
            Ok(Source::Checkout(place.canonicalize()?))
        } else if has(&format!("bluffkit-plugin-{VERSION}")) {
            Ok(Source::Packages(place.canonicalize()?))
        } else {
            bail!(Usage(format!(
                "bluffkit's source is not at {}; give its path or git URL with --source",
                place.display()
            )))
        }
    }
}

/// A JSON string is a TOML one too.
fn path(folder: &Path) -> String {
    format!("path = {}", json!(folder.to_string_lossy()))
}

impl Source {
    /// How a manifest names the crate in one of a checkout's folders.
    pub(super) fn of(&self, folder: &str) -> String {
        match self {
            Source::Git(url) => format!("git = {}", json!(url)),
            Source::Checkout(root) => path(&root.join(folder)),
            Source::Packages(_) | Source::Registry => format!("version = \"{VERSION}\""),
        }
    }

    /// What such a manifest must end with, so that packages find each other.
    pub(super) fn patches(&self) -> Result<String> {
        let Source::Packages(root) = self else { return Ok(String::new()) };
        let mut lines = Vec::new();
        for entry in root.read_dir()? {
            let folder = entry?.path();
            let file = folder.file_name().unwrap_or_default().to_string_lossy();
            if let Some(name) = file.strip_suffix(&format!("-{VERSION}"))
                && name.starts_with("bluffkit")
            {
                lines.push(format!("{name} = {{ {} }}\n", path(&folder)));
            }
        }
        lines.sort();
        Ok(format!("\n[patch.crates-io]\n{}", lines.concat()))
    }

    /// The versions of the libraries that bluffkit was tested with, if they are on hand.
    pub(super) fn lock_file(&self) -> Option<PathBuf> {
        match self {
            Source::Checkout(root) => Some(root.join("Cargo.lock")),
            Source::Packages(root) => Some(root.join(format!("bluffkit-{VERSION}/Cargo.lock"))),
            Source::Git(_) | Source::Registry => None,
        }
    }
}
