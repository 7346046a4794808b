//! `bluffkit solve ghosts FILE`

use std::path::Path;

use anyhow::{Result, bail};
use bluffkit_core::text::counted;
use bluffkit_ghosts::Puzzle;
use rayon::prelude::*;
use serde_json::json;

use crate::context::Context;
use crate::files;
use crate::output::{self, note, say};

/// Answers are printed, in order, after every so many puzzles.
const AT_ONCE: usize = 256;

/// Prints the shortest forced win, of at most `plies`, in each puzzle of a file.
pub(super) fn solve(context: &Context, path: &Path, plies: u8) -> Result<()> {
    let file = path.display();
    let text = files::read_text(path)?;
    let is_blank =
        |line: &str| line.chars().all(|letter| letter.is_whitespace() || ",;".contains(letter));
    let lines = Vec::from_iter((1usize..).zip(text.lines()).filter(|(_, line)| !is_blank(line)));
    if lines.is_empty() {
        bail!("{file} holds no puzzle");
    }
    let (bar, mut malformed) = (output::progress("puzzles", lines.len()), 0);
    for lines in lines.chunks(AT_ONCE) {
        let solve = |&(number, line): &(usize, &str)| {
            let answer = line.parse().map(|puzzle: Puzzle| puzzle.solve(plies));
            bar.inc(1);
            (number, answer)
        };
        let answers: Vec<_> = lines.par_iter().with_max_len(1).map(solve).collect();
        bar.suspend(|| {
            answers.into_iter().try_for_each(|(line, answer)| {
                if let Err(cause) = &answer {
                    malformed += 1;
                    note(format_args!("{file}: line {line}: {cause}"));
                }
                match (answer, context.json) {
                    (Ok(Some(win)), true) => {
                        say!("{}", json!({"line": line, "plies": win.plies, "move": win.first}))
                    }
                    (Ok(None), true) => say!("{}", json!({"line": line, "plies": null})),
                    (Err(cause), true) => {
                        say!("{}", json!({"line": line, "plies": null, "error": cause}))
                    }
                    (Ok(Some(win)), false) => {
                        say!("line {line}: {} wins at ply {}", win.first, win.plies)
                    }
                    (Ok(None), false) => {
                        say!("line {line}: no forced win by ply {plies}")
                    }
                    (Err(_), false) => Ok(()),
                }
            })
        })?;
    }
    if malformed > 0 {
        bail!("{} of {file} could not be read", counted(malformed, "line"));
    }
    Ok(())
}
