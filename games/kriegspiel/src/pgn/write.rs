//! Export.

use bluffkit_core::game::Transcript;
use bluffkit_core::{Game, Mover};
use bluffkit_pgn::{Page, Score};

use super::note::{UNPLAYED, announce};
use super::tags;
use crate::Kriegspiel;
use crate::chess::Side;
use crate::notation::san;
use crate::prompt::tried;
use crate::umpire::Outcome;

/// One game, and the empty line that parts it from the next.
pub(super) fn game(game: &Kriegspiel, transcript: &Transcript) -> String {
    let mut state = game.start();
    let (mut start, mut moves, mut tries) = (state.board, Vec::new(), Vec::new());
    let mut steps_before_moves = 0;
    for (steps, &(by, action)) in (1..).zip(&transcript.history) {
        let board = state.board;
        match tried(action) {
            _ if by == Mover::Chance => {
                game.apply(&mut state, by, action, &mut |_, _| {});
                (start, steps_before_moves) = (state.board, steps);
            }
            None => tries.push(if state.ask() { "any=yes" } else { "any=no" }.into()),
            Some(play) if board.allows(play) => {
                let number = game.move_number(state.plies);
                let number = match board.turn {
                    Side::White => format!("{number}. "),
                    Side::Black => format!("{number}... "),
                };
                let said = state.play(game, play);
                let mark = match said.outcome {
                    Some(Outcome::Mate(_)) => "#",
                    _ => said.checks.iter().next().map_or("", |_| "+"),
                };
                let word = format!("{number}{}{mark}", san::name(&board, play, &board.legal()));
                let note = note(&announce(&said).join(","), &std::mem::take(&mut tries));
                moves.push((word, note, steps));
            }
            Some(play) => {
                let visible = board.seen_by(board.turn, game.hidden);
                tries.push(san::name(&visible, play, &san::possible(&visible)));
            }
        }
    }
    let score = Score::after(transcript.ending, state.outcome.map(super::score));
    let mut page = Page::new(&super::DIALECT, transcript, score);
    tags::write(game, start, &mut page);
    page.annotate(steps_before_moves);
    for (word, note, steps) in moves {
        page.push(" ", &word);
        push_note(&mut page, &note);
        page.annotate(steps);
    }
    if !tries.is_empty() {
        push_note(&mut page, &note(UNPLAYED, &tries));
    }
    page.finish()
}

fn note(said: &str, tries: &[String]) -> String {
    format!("{{({said}:{})}}", tries.join(","))
}

/// A note is broken only if it is longer than a line.
fn push_note(page: &mut Page, note: &str) {
    for (index, piece) in note.split_inclusive(|c| c == ',' && note.len() > Page::WIDTH).enumerate()
    {
        page.push(if index == 0 { " " } else { "" }, piece);
    }
}
