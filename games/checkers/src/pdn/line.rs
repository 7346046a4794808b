//! From a game's words to its moves. A jump may give only its ends, and where two jumps have the
//! same ends, each is followed until a later move rules it out.

use bluffkit_core::text::{Fault, excerpt};
use bluffkit_pgn::{Item, Sheet};

use super::variant;
use crate::board::Board;
use crate::moves::Move;
use crate::notation;

/// A game that can be read in more ways than this at one time is refused.
const MOST_READINGS: usize = 64;

pub(super) struct MainLine {
    pub(super) moves: Vec<Move>,
    /// How many of them have been played once each of the sheet's items is read.
    pub(super) plies_after: Vec<usize>,
    pub(super) remarks: Vec<String>,
}

/// One way to read the words so far.
#[derive(Clone)]
struct Reading {
    board: Board,
    moves: Vec<Move>,
}

impl Reading {
    fn after(mut self, play: Move) -> Reading {
        self.board = self.board.after(play);
        self.moves.push(play);
        self
    }
}

pub(super) fn read(start: Board, sheet: &Sheet) -> Result<MainLine, Fault> {
    let mut readings = vec![Reading { board: start, moves: Vec::new() }];
    let (mut words, mut plies_after, mut remarks) = (Vec::new(), Vec::new(), Vec::new());
    for &(line, item) in &sheet.items {
        let (plies, board) = (words.len(), readings[0].board);
        let number = move_number(&start, plies);
        let word = match item {
            Item::Word(word) if word != "??" => Some(word),
            Item::Number("1.") if number > 1 => {
                let cause = "`1.` comes again; end each game with its result, or with `*`";
                return Err(fault(&start, line, plies, cause));
            }
            // It is then a move without its dash, which must not be skipped.
            Item::Number(bare) if bare.parse().is_ok_and(|given: usize| given != number) => {
                Some(bare)
            }
            _ => None,
        };
        if let Some((word, rest)) = word.map(split) {
            readings = continued(readings, word).map_err(|why| {
                let cause = variant::diagnose(sheet, &board, word).unwrap_or_else(|| {
                    format!("{}'s `{}`: {why}", board.turn.name(), excerpt(word))
                });
                fault(&start, line, plies, &cause)
            })?;
            words.push((line, word));
            remarks.extend((!rest.is_empty()).then(|| format!("left out `{}`", excerpt(rest))));
        }
        plies_after.push(words.len());
        if readings.len() > MOST_READINGS {
            return Err(ambiguity(&start, &words, &readings));
        }
    }
    if let Some((line, cause)) = &sheet.flaw {
        return Err(fault(&start, *line, words.len(), cause));
    }
    match <[Reading; 1]>::try_from(readings) {
        Ok([Reading { moves, .. }]) => Ok(MainLine { moves, plies_after, remarks }),
        Err(readings) => Err(ambiguity(&start, &words, &readings)),
    }
}

/// The readings in which a word is a move, after that move; or why it is none in the first.
fn continued(readings: Vec<Reading>, word: &str) -> Result<Vec<Reading>, String> {
    let (path, board) = (notation::path(word)?, readings[0].board);
    let mut next = Vec::new();
    for reading in readings {
        if let Some((&last, others)) = notation::candidates(&reading.board, &path).split_last() {
            next.extend(others.iter().map(|&play| reading.clone().after(play)));
            next.push(reading.after(last));
        }
    }
    match next.is_empty() {
        true if board.is_stuck() => Err(format!("{} has lost already.", board.turn.name())),
        true => Err(notation::find(&board, &path).err().unwrap_or_default()),
        false => Ok(next),
    }
}

/// The fault at the first move on which some readings differ.
fn ambiguity(start: &Board, words: &[(usize, &str)], readings: &[Reading]) -> Fault {
    let choices = |ply: usize| {
        let mut moves = Vec::from_iter(readings.iter().map(|reading| reading.moves[ply]));
        moves.dedup();
        moves
    };
    let ply = (0..words.len()).find(|&ply| choices(ply).len() > 1).unwrap_or_default();
    let ((line, word), either) = (words[ply], notation::either(&choices(ply)));
    let cause = format!("`{}` could be {either}, and no later move tells which", excerpt(word));
    fault(start, line, ply, &cause)
}

/// A word's move, and the letters that some programs leave of a comment by dropping its braces and spaces.
fn split(word: &str) -> (&str, &str) {
    let word = word.trim_end_matches(['!', '?', '.', ',']);
    match word.trim_end_matches(char::is_alphabetic) {
        play if play.len() > 2 && word.len() > play.len() + 2 => word.split_at(play.len()),
        _ => (word, ""),
    }
}

fn move_number(start: &Board, plies: usize) -> usize {
    1 + (plies + start.turn as usize) / 2
}

/// A fault at the move that follows this many plies.
pub(super) fn fault(start: &Board, line: usize, plies: usize, cause: &str) -> Fault {
    Fault::on_line(line, format!("move {}: {cause}", move_number(start, plies)))
}
