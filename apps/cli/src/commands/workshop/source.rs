//! Where bluffkit's own source is, for the crates that the program writes.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde_json::json;

use crate::Usage;

#[derive(clap::Args)]
pub(super) struct SourceFlag {
    /// bluffkit's source, as a path or a git URL [default: where this program was built]
    #[arg(long, value_name = "PATH|URL", env = "BLUFFKIT_SOURCE")]
    source: Option<String>,
}

pub(super) enum Source {
    Git(String),
    Folder(PathBuf),
}

impl SourceFlag {
    pub(super) fn find(&self) -> Result<Source> {
        let given = self.source.as_deref().unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."));
        if given.contains("://") {
            return Ok(Source::Git(given.into()));
        }
        match Path::new(given)
            .canonicalize()
            .ok()
            .filter(|root| root.join("framework/plugin/Cargo.toml").is_file())
        {
            Some(root) => Ok(Source::Folder(root)),
            None => bail!(Usage(format!(
                "bluffkit's source is not at {given}; give its path or git URL with --source"
            ))),
        }
    }
}

impl Source {
    /// How a manifest names the crate in one of its folders. A JSON string is a TOML one too.
    pub(super) fn of(&self, folder: &str) -> String {
        match self {
            Source::Git(url) => format!("git = {}", json!(url)),
            Source::Folder(root) => {
                format!("path = {}", json!(root.join(folder).to_string_lossy()))
            }
        }
    }
}
