//! Printing a report, and writing its files.

use std::path::Path;

use anyhow::{Context as _, Result, bail};
use bluffkit_lab::LabError;
use bluffkit_lab::report::Table;
use serde::Serialize;

use crate::context::Context;
use crate::files;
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

/// Where a report goes, if anywhere, and the files that it may have.
pub(super) struct Folder<'a>(Option<&'a Path>, &'static [&'static str]);

impl<'a> Folder<'a> {
    /// Makes the folder, before any work is done.
    pub(super) fn prepare(
        path: Option<&'a Path>,
        names: &'static [&'static str],
        force: bool,
    ) -> Result<Self> {
        if let Some(folder) = path {
            std::fs::create_dir_all(folder)
                .with_context(|| format!("cannot make {}", folder.display()))?;
            if !force && names.iter().any(|name| folder.join(name).exists()) {
                bail!(
                    "{} holds a report or plots already; use --force to replace them",
                    folder.display()
                );
            }
        }
        Ok(Folder(path, names))
    }

    /// Writes the files, by name and content, and removes any others that an earlier report left.
    pub(super) fn write(
        self,
        files: impl FnOnce() -> Result<Vec<(String, String)>, LabError>,
    ) -> Result<()> {
        let Folder(Some(folder), names) = self else { return Ok(()) };
        let files = files()?;
        for stale in names.iter().filter(|&name| files.iter().all(|(own, _)| own != name)) {
            std::fs::remove_file(folder.join(stale)).ok();
        }
        for (name, content) in files {
            files::write_whole(&folder.join(name), |out| Ok(out.write_all(content.as_bytes())?))?;
        }
        note(format_args!("The report is in {}.", folder.join("report.html").display()));
        Ok(())
    }
}
