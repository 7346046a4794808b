//! `bluffkit completions`

use std::io::Write;

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

#[derive(clap::Args)]
pub(crate) struct Completions {
    /// The shell to write them for
    shell: Shell,
}

impl Completions {
    pub(super) fn run(self) -> Result<()> {
        // The generator panics if a write fails, as one to a closed pipe does.
        let mut script = Vec::new();
        clap_complete::generate(
            self.shell,
            &mut crate::commands::Cli::command(),
            "bluffkit",
            &mut script,
        );
        Ok(std::io::stdout().write_all(&script)?)
    }
}
