//! The folder that a report goes to.

use std::path::{Path, PathBuf};

use crate::whole::unwritten;
use crate::{FileError, write_whole};

/// A folder that is ready for a report.
pub struct ReportFolder {
    path: PathBuf,
    names: &'static [&'static str],
}

impl ReportFolder {
    /// Makes the folder, which is best done before the work. `names` are all the files that such a
    /// report may have.
    pub fn prepare(
        path: &Path,
        names: &'static [&'static str],
        replace: bool,
    ) -> Result<Self, FileError> {
        std::fs::create_dir_all(path).map_err(|error| unwritten(path, error))?;
        if !replace && names.iter().any(|name| path.join(name).exists()) {
            return Err(FileError::Occupied(path.into()));
        }
        Ok(ReportFolder { path: path.into(), names })
    }

    /// Writes the files, by name and content, and removes any others that an earlier report left.
    /// It returns the path of the report's page.
    pub fn write(self, files: &[(String, String)]) -> Result<PathBuf, FileError> {
        for (name, content) in files {
            write_whole(&self.path.join(name), |out| out.write_all(content.as_bytes()))?;
        }
        for stale in
            self.names.iter().filter(|&name| files.iter().all(|(written, _)| written != name))
        {
            std::fs::remove_file(self.path.join(stale)).ok();
        }
        Ok(self.path.join("report.html"))
    }
}
