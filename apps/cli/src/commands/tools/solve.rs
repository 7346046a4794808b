//! `bluffkit solve`

use std::path::PathBuf;

use anyhow::{Result, bail};
use bluffkit_core::text::counted;
use bluffkit_ghosts::Puzzle;
use rayon::prelude::*;
use serde_json::json;

use super::Threads;
use crate::context::Context;
use crate::files;
use crate::output::{self, note, say};

/// Answers are printed, in order, after every so many puzzles.
const AT_ONCE: usize = 256;

#[derive(clap::Args)]
pub(crate) struct Solve {
    /// The game
    #[arg(value_parser = ["ghosts"])]
    game: String,
    /// Puzzles, one a line, like: notrv,1111,wall,---,07,R..u.......uB.......................
    file: PathBuf,
    /// The longest win to look for, counting both sides' moves and the escape
    #[arg(long, value_name = "N", default_value_t = 17, value_parser = clap::value_parser!(u8).range(1..=99))]
    plies: u8,
    #[command(flatten)]
    threads: Threads,
}

impl Solve {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let file = self.file.display();
        let text = files::read_text(&self.file)?;
        let is_blank =
            |line: &str| line.chars().all(|letter| letter.is_whitespace() || ",;".contains(letter));
        let lines =
            Vec::from_iter((1usize..).zip(text.lines()).filter(|(_, line)| !is_blank(line)));
        if lines.is_empty() {
            bail!("{file} holds no puzzle");
        }
        self.threads.apply()?;
        let (bar, mut malformed) = (output::progress("puzzles", lines.len()), 0);
        for lines in lines.chunks(AT_ONCE) {
            let solve = |&(number, line): &(usize, &str)| {
                let answer = line.parse().map(|puzzle: Puzzle| puzzle.solve(self.plies));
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
                            say!("line {line}: no forced win by ply {}", self.plies)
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
}
