//! A child process that ends together with every process that it has started.

use std::io;
use std::process::{Command, ExitStatus};

use process_wrap::std::{ChildWrapper, CommandWrap};

/// A process group, or on Windows a job object. Dropping it kills all of it.
pub(crate) struct Family {
    pub(crate) child: Box<dyn ChildWrapper>,
    #[cfg(unix)]
    _watchdog: Option<std::process::Child>,
}

impl Family {
    pub(crate) fn spawn(command: Command) -> io::Result<Family> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let child = command.spawn()?;
        Ok(Family {
            #[cfg(unix)]
            _watchdog: watchdog(child.id()),
            child,
        })
    }

    /// How the first process ended, if it has.
    pub(crate) fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.child.inner_mut().try_wait()
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        if self.child.start_kill().is_ok() {
            // The first process may have left its group.
            self.child.inner_mut().start_kill().ok();
            self.child.wait().ok();
        }
    }
}

/// A member of the group that kills it when our end of a pipe closes. Ctrl-C does not reach
/// another group, and a host that is killed drops nothing.
#[cfg(unix)]
fn watchdog(group: u32) -> Option<std::process::Child> {
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;

    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", "read -r _; kill -s KILL 0"]).process_group(group.try_into().ok()?);
    shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()
}
