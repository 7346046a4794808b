//! Printing a report, and writing its files.

use std::path::Path;

use anyhow::{Result, bail};
use bluffkit_files::{FileError, ReportFolder};
use bluffkit_lab::LabError;
use bluffkit_lab::report::Table;
use serde::Serialize;

use crate::context::Context;
use crate::output::{self, note, say};

/// Prints a report's tables, or with `--json` its object.
pub(super) fn show(context: &Context, object: &impl Serialize, tables: &[Table]) -> Result<()> {
    if context.json {
        return Ok(say!("{}", serde_json::to_string(object)?)?);
    }
    for table in tables {
        say!("\n{}", table.title)?;
        output::table(&table.rows)?;
    }
    Ok(())
}

/// Where a report goes, if anywhere.
pub(super) struct Folder(Option<ReportFolder>);

impl Folder {
    /// Makes the folder, before any work is done. `names` are the files that it may have.
    pub(super) fn prepare(
        path: Option<&Path>,
        names: &'static [&'static str],
        force: bool,
    ) -> Result<Self> {
        match path.map(|path| ReportFolder::prepare(path, names, force)).transpose() {
            Err(error @ FileError::Occupied(_)) => bail!("{error}; use --force to replace them"),
            other => Ok(Folder(other?)),
        }
    }

    pub(super) fn write(
        self,
        files: impl FnOnce() -> Result<Vec<(String, String)>, LabError>,
    ) -> Result<()> {
        if let Some(folder) = self.0 {
            note(format_args!("The report is in {}.", folder.write(&files()?)?.display()));
        }
        Ok(())
    }
}
