//! Endgame puzzles, in the format of Hsueh, Ishii, Hashimoto and Ikeda.
//!
//! ```text
//! notrv,1111,wall,---,07,R..u.......uB.......................
//! ```
//!
//! The second field counts the solver's good and bad ghosts, and then the enemy's. The last is the
//! board from the far row to the near one: `B` and `R` are the solver's good and bad ghosts, `u` is
//! an unseen enemy, and `b` and `r` are known ones. The other fields are not read. Semicolons or
//! tabs, as spreadsheets save them, may stand for the commas.

use std::str::FromStr;

use bluffkit_core::Seat;
use bluffkit_core::text::excerpt;

use super::{Position, Solver};
use crate::board::{exits, squares};
use crate::moves::Move;
use crate::{Square, notation};

/// A position with South to move.
///
/// ```
/// let puzzle: bluffkit_ghosts::Puzzle = "-,1111,-,-,-,R..u.......uB.......................".parse()?;
/// assert_eq!(puzzle.solve(17).map(|win| win.plies), Some(7));
/// assert_eq!(puzzle.solve(6), None);
/// # Ok::<(), String>(())
/// ```
#[derive(Clone, Debug)]
pub struct Puzzle(pub(super) Position);

/// The shortest win that holds under every colouring.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Its length, counting both sides' moves and the escape.
    pub plies: u8,
    /// Its first move.
    pub first: String,
}

impl Puzzle {
    /// The shortest forced win, if there is one within `plies`.
    pub fn solve(&self, plies: u8) -> Option<Solution> {
        // Most puzzles are small, and clearing a large table would take longer than they do.
        let attempt = |(bytes, work)| {
            let mut solver = Solver::new(bytes);
            let moves = solver.shortest(&self.0, plies.div_ceil(2), work).ok()?;
            Some(moves.map(|moves| (moves, solver.first_step(&self.0, moves))))
        };
        let sizes = [(1 << 19, 20_000), (1 << 24, 1_000_000), (1 << 28, u64::MAX)];
        let (moves, step) = sizes.into_iter().find_map(attempt)??;
        let escape =
            || squares(self.0.good & exits(Seat(0))).next().map(|from| Move::Escape { from });
        let mut first = String::new();
        notation::write(step.map(Move::from).or_else(escape)?, Seat(0), &mut first);
        Some(Solution { plies: 2 * moves - 1, first })
    }
}

impl FromStr for Puzzle {
    type Err = String;

    fn from_str(line: &str) -> Result<Puzzle, String> {
        let separator =
            [',', ';', '\t'].into_iter().find(|&mark| line.contains(mark)).unwrap_or(',');
        let mut fields = Vec::from_iter(line.split(separator).map(|f| f.trim().trim_matches('"')));
        // A spreadsheet pads each row to the length of its longest.
        while fields.len() > 6 && fields.pop_if(|last| last.is_empty()).is_some() {}
        let [_, counts, _, _, _, board] = fields[..] else {
            return Err(format!(
                "a puzzle has 6 fields with commas between, and this has {}",
                fields.len()
            ));
        };
        let [
            good @ b'1'..=b'4',
            bad @ b'1'..=b'4',
            enemy_good @ b'1'..=b'4',
            enemy_bad @ b'1'..=b'4',
        ] = *counts.as_bytes()
        else {
            return Err(format!(
                "the counts `{}` are not four digits from 1 to 4",
                excerpt(counts)
            ));
        };
        let [good, bad, enemy_good, enemy_bad] =
            [good, bad, enemy_good, enemy_bad].map(|digit| u32::from(digit - b'0'));
        if let Some(odd) = board.chars().find(|&letter| !"BRubr.".contains(letter)) {
            return Err(format!("a square is B, R, u, b, r or a dot, and not {odd:?}"));
        } else if board.len() != 36 {
            return Err(format!("a board has 36 squares, and this has {}", board.len()));
        }
        let holding = |letters: &str| -> u64 {
            let found = (0..).zip(board.chars()).filter(|&(_, letter)| letters.contains(letter));
            found.map(|(at, _)| Square::at(at % 6, 5 - at / 6).bit()).sum()
        };
        let count = |letters| holding(letters).count_ones();
        if [count("B"), count("R"), count("ubr")] != [good, bad, enemy_good + enemy_bad]
            || count("b") > enemy_good
            || count("r") > enemy_bad
        {
            return Err(format!("the board does not hold the ghosts that `{counts}` counts"));
        }
        Ok(Puzzle(Position {
            good: holding("B"),
            bad: holding("R"),
            enemy: holding("ubr"),
            known: [holding("b"), holding("r")],
            enemy_good: enemy_good as u8,
        }))
    }
}
