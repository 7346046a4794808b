//! The data folder: who may read it, and what kind of disk it is on.

use std::fs::{DirBuilder, File, OpenOptions};
use std::io;
use std::path::Path;

pub(crate) const DATABASE: &str = "store.sqlite";
pub(crate) const LOCKS: &str = "locks";
/// The file in the data folder that a server signs its links with.
pub const SERVER_KEY: &str = "server.key";
/// The folder there that has studies' consents.
pub const CONSENTS: &str = "consents";
/// The folder there that has interrupted arenas' journals.
pub const ARENAS: &str = "arenas";
/// The folder there that has small games' solutions, and interrupted solvers' checkpoints.
pub const SOLUTIONS: &str = "solutions";
/// The folder there that has the weights that the user has trained.
pub const TRAINED: &str = "trained";

/// Creates a folder, and any above it, that only its owner may enter.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// Options that open a file for writing, and create it so that only its owner may read it.
pub fn private_file() -> OpenOptions {
    let mut options = File::options();
    options.write(true).create(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

/// Takes other users' permissions from all that we keep in a data folder. The folder itself keeps
/// them if it has other things in it too, as a home folder does. Whatever cannot be changed, as on a
/// disk with no permissions, is left.
#[cfg(unix)]
pub(crate) fn make_private(folder: &Path) {
    use std::os::unix::fs::PermissionsExt;

    const OTHERS: u32 = 0o077;
    /// The mark of a folder that is meant for all users.
    const STICKY: u32 = 0o1000;
    let restrict = |path: &Path| {
        if let Ok(mode) = path.metadata().map(|found| found.permissions().mode())
            && mode & OTHERS != 0
            && mode & STICKY == 0
        {
            std::fs::set_permissions(path, PermissionsExt::from_mode(mode & !OTHERS)).ok();
        }
    };
    let entries = |path: &Path| std::fs::read_dir(path).into_iter().flatten().flatten();
    let mut is_all_ours = true;
    for entry in entries(folder) {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with(DATABASE)
            || [LOCKS, SERVER_KEY, CONSENTS, ARENAS, SOLUTIONS, TRAINED].contains(&&*name)
        {
            restrict(&entry.path());
            let is_file =
                |inner: &std::fs::DirEntry| inner.file_type().is_ok_and(|it| it.is_file());
            entries(&entry.path()).filter(is_file).for_each(|inner| restrict(&inner.path()));
        } else {
            is_all_ours &= name == "plugins" || name == ".DS_Store";
        }
    }
    if is_all_ours {
        restrict(folder);
    }
}

/// On Windows a file takes the permissions of its folder, and a user's data folder is private.
#[cfg(not(unix))]
pub(crate) fn make_private(_: &Path) {}

/// Whether a folder is known to be on one of this machine's own disks.
#[cfg(any(target_os = "linux", target_os = "android"))]
pub(crate) fn is_local(folder: &Path) -> bool {
    /// What `statfs` calls them. Any other kind, such as FUSE, may reach over a network.
    const LOCAL: [u32; 8] = [
        0xEF53,      // ext2, ext3 and ext4
        0x5846_5342, // XFS
        0x9123_683E, // Btrfs
        0x2FC1_2FC1, // ZFS
        0xF2F5_2010, // F2FS
        0xCA45_1A4E, // bcachefs
        0x0102_1994, // tmpfs
        0x794C_7630, // overlayfs
    ];
    rustix::fs::statfs(folder).is_ok_and(|disk| LOCAL.contains(&(disk.f_type as u32)))
}

#[cfg(target_os = "macos")]
pub(crate) fn is_local(folder: &Path) -> bool {
    const MNT_LOCAL: u32 = 0x1000;
    rustix::fs::statfs(folder).is_ok_and(|disk| disk.f_flags & MNT_LOCAL != 0)
}

/// On Windows the full path of a share, even one with a drive letter, has no disk in it.
#[cfg(not(any(target_os = "linux", target_os = "android", target_os = "macos")))]
pub(crate) fn is_local(folder: &Path) -> bool {
    use std::path::{Component, Prefix};

    folder.canonicalize().is_ok_and(|full| match full.components().next() {
        Some(Component::Prefix(start)) => matches!(start.kind(), Prefix::VerbatimDisk(_)),
        _ => false,
    })
}
