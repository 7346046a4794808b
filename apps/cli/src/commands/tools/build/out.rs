//! The folder that a build goes into.

use std::path::{Component, Path};

use anyhow::{Result, bail};

use super::Files;
use crate::files::write_whole;

/// It marks a folder as a build's, and lists the files to replace next time.
const MARKER: &str = ".bluffkit-build";
const HEADING: &str = "format 1";

/// Refuses a folder that holds anything, unless a build made it.
pub(super) fn check(folder: &Path) -> Result<()> {
    let is_free = !folder.exists() || folder.read_dir().is_ok_and(|mut all| all.next().is_none());
    if !is_free && listed(folder).is_none() {
        bail!(
            "{} is there already, and `bluffkit build` did not make it; give --out another",
            folder.display()
        );
    }
    Ok(())
}

fn listed(folder: &Path) -> Option<Vec<String>> {
    let text = std::fs::read_to_string(folder.join(MARKER)).ok()?;
    let mut lines = text.lines();
    let is_inside = |name: &&str| {
        Path::new(name).components().all(|component| matches!(component, Component::Normal(_)))
    };
    (lines.next() == Some(HEADING)).then(|| lines.filter(is_inside).map(String::from).collect())
}

/// Replaces the last build's files, and leaves any others.
#[cfg_attr(not(unix), expect(unused_variables))]
pub(super) fn write(folder: &Path, files: &Files, are_programs: bool) -> Result<()> {
    check(folder)?;
    std::fs::create_dir_all(folder)?;
    for old in listed(folder).into_iter().flatten().filter(|old| !files.contains_key(old)) {
        std::fs::remove_file(folder.join(old)).ok();
    }
    let names = files.keys().fold(HEADING.to_owned(), |text, name| text + "\n" + name);
    std::fs::write(folder.join(MARKER), names + "\n")?;
    for (name, content) in files {
        let path = folder.join(name);
        path.parent().into_iter().try_for_each(std::fs::create_dir_all)?;
        write_whole(&path, |out| out.write_all(content))?;
        #[cfg(unix)]
        if are_programs {
            std::fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        }
    }
    Ok(())
}
