//! Results go to standard output; progress and messages go to standard error.

use std::fmt::Display;
use std::io::{self, Write};

use bluffkit_core::text::aligned;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Like `println!`, but a closed pipe is an error to return and not a panic.
macro_rules! say {
    ($($arguments:tt)*) => {{
        use std::io::Write as _;
        writeln!(std::io::stdout(), $($arguments)*)
    }};
}
pub(crate) use say;

pub(crate) fn note(message: impl Display) {
    writeln!(io::stderr(), "{message}").ok();
}

/// A bar that shows only on a terminal, and clears itself.
pub(crate) fn progress(what: &'static str, total: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {prefix}, {eta} left {msg}");
    let bar =
        ProgressBar::new(total as u64).with_prefix(what).with_finish(ProgressFinish::AndClear);
    bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// Prints rows in aligned columns; the first row is the heading.
pub(crate) fn table(rows: &[Vec<String>]) -> io::Result<()> {
    io::stdout().write_all(aligned(rows).as_bytes())
}

/// A row of a [`table`], from anything that can be displayed.
macro_rules! row {
    ($($cell:expr),* $(,)?) => { vec![$($cell.to_string()),*] };
}
pub(crate) use row;
