//! Games in Portable Draughts Notation. Black moves first, and `1-0` is its win.

use bluffkit_core::game::Transcript;
use bluffkit_core::parts::Options;
use bluffkit_core::records::Ending;
use bluffkit_core::text::{Fault, counted, excerpt};
use bluffkit_core::{Game, PartError, Spec};
use bluffkit_pgn::{Dialect, Item, Page, Score, Sheet};

use crate::board::{Board, Side};
use crate::moves::Move;
use crate::rules::MOST_QUIET;
use crate::state::Outcome;
use crate::{Checkers, State, fen, notation};

pub(crate) const DIALECT: Dialect = Dialect {
    seats: Side::NAMES,
    scores: &[
        ("2-0", Score::First),
        ("0-2", Score::Second),
        ("1-1", Score::Draw),
        ("Draw", Score::Draw),
        ("Drawn", Score::Draw),
        ("0-0", Score::Open),
    ],
};
/// PDN's number for English draughts.
const GAME_TYPE: &str = "21";
/// The tags that hold the options, and the options' names.
const OPTIONS: [(&str, &str); 3] =
    [("Repetitions", "repetitions"), ("QuietMoves", "quiet_moves"), ("FEN", "position")];

/// A game's options as RON text, in the order of [`OPTIONS`].
fn options(game: &Checkers) -> Vec<(String, String)> {
    let position = (game.start != Board::START).then(|| format!("{:?}", fen::write(&game.start)));
    let values =
        [game.repetitions.map(|own| own.to_string()), Some(game.quiet_moves.to_string()), position];
    let values = values.map(|own| own.unwrap_or("None".into()));
    OPTIONS.iter().map(|&(_, name)| name.into()).zip(values).collect()
}

/// The game that a sheet is of. Where its tags are silent, the draws are those of `usual`.
fn game(usual: &Checkers, sheet: &Sheet) -> Result<Checkers, Fault> {
    if sheet.tag("GameType").is_some_and(|own| own.split(',').next() != Some(GAME_TYPE)) {
        return Err(sheet.wrong("GameType", "only English draughts, type 21, can be read"));
    }
    let (mut spec, usual) = (Spec::named("checkers"), Checkers { start: Board::START, ..*usual });
    for ((tag, _), (option, silent)) in OPTIONS.iter().zip(options(&usual)) {
        let text = match sheet.tag(tag) {
            None => silent,
            Some(value) if value.eq_ignore_ascii_case("none") => "None".into(),
            Some(value) if *tag == "FEN" => format!("{value:?}"),
            Some(value) => value.into(),
        };
        spec = spec.with(&option, text);
    }
    Checkers::read(&Options::resolved(spec, Vec::new())).map_err(|error| match error {
        PartError::BadValue { option, cause, .. } => {
            sheet.wrong(OPTIONS.iter().find(|own| own.1 == option).map_or("", |own| own.0), &cause)
        }
        other => Fault::on_line(sheet.line, other.to_string()),
    })
}

/// A word's move, and the letters that some programs leave of a comment by dropping its braces and spaces.
fn split(word: &str) -> (&str, &str) {
    let word = word.trim_end_matches(['!', '?', '.', ',']);
    match word.trim_end_matches(char::is_alphabetic) {
        own if own.len() > 2 && word.len() > own.len() + 2 => word.split_at(own.len()),
        _ => (word, ""),
    }
}

pub(crate) fn read(usual: &Checkers, sheet: &Sheet) -> Result<Transcript, Fault> {
    let (mut game, mut transcript, stated) =
        (game(usual, sheet)?, sheet.heading(), sheet.result()?);
    let (mut board, mut moves) = (game.start, Vec::new());
    let first = game.start.turn as usize;
    let number = |plies: usize| 1 + (plies + first) / 2;
    let fault = |line, plies, cause: String| {
        Fault::on_line(line, format!("move {}: {cause}", number(plies)))
    };
    for &(line, item) in &sheet.items {
        let word = match item {
            Item::Word(word) => word,
            Item::Number("1.") if number(moves.len()) > 1 => {
                let cause = "`1.` comes again; end each game with its result, or with `*`";
                return Err(fault(line, moves.len(), cause.into()));
            }
            // It is then a move without its dash, which must not be skipped.
            Item::Number(bare)
                if bare.parse().is_ok_and(|own: usize| own != number(moves.len())) =>
            {
                bare
            }
            Item::Number(_) | Item::Comment(_) => continue,
        };
        let (word, rest) = split(word);
        let play = match board.is_stuck() {
            true => Err(format!("{} has lost already.", board.turn.name())),
            false => notation::read(&board, word),
        };
        let wrong = |why| format!("{}'s `{}`: {why}", board.turn.name(), excerpt(word));
        let play = play.map_err(|why| fault(line, moves.len(), wrong(why)))?;
        transcript
            .remarks
            .extend((!rest.is_empty()).then(|| format!("left out `{}`", excerpt(rest))));
        transcript.history.push((board.turn.seat().into(), play.into()));
        moves.push(play);
        board = board.after(play);
    }
    if let Some((line, cause)) = &sheet.flaw {
        return Err(fault(*line, moves.len(), cause.clone()));
    }
    let wrong = |cause| fault(sheet.last_line(), moves.len().saturating_sub(1), cause);
    let ending = sheet.ending(stated.unwrap_or(Score::Open));
    let overturns = matches!(ending, Ending::Cheated(_) | Ending::Abandoned(_));

    // Players have to claim the draws that these rules declare, so a game may go on past them.
    let (mut repetitions, mut quiet_moves) = (game.repetitions, game.quiet_moves);
    let outcome = loop {
        let (state, left) = replay(&Checkers { repetitions, quiet_moves, ..game }, &moves);
        match state.outcome.filter(|_| left > 0 || ending.loser().is_some() && !overturns) {
            Some(Outcome::Repetition) => repetitions = None,
            Some(Outcome::Quiet) if quiet_moves < MOST_QUIET => quiet_moves = MOST_QUIET,
            Some(Outcome::Quiet) => {
                let moves = counted(MOST_QUIET as usize, "move");
                return Err(wrong(format!("it goes on after {moves} of kings alone")));
            }
            _ => break state.outcome,
        }
    };
    transcript.ending = match (outcome.map(score), stated.filter(|&own| own != Score::Open)) {
        _ if outcome.is_none() || overturns => ending,
        (Some(real), Some(stated)) if real != stated => {
            let [stated, real] = [stated, real].map(Score::name);
            return Err(wrong(format!(
                "the result is given as {stated}, but the moves make it {real}; Black's score comes first"
            )));
        }
        _ => Ending::Rules,
    };
    (game.repetitions, game.quiet_moves) = (repetitions, quiet_moves);
    transcript.options = options(&game);
    Ok(transcript)
}

/// The state after legal moves, and how many of them came after the end.
fn replay(game: &Checkers, moves: &[Move]) -> (State, usize) {
    let (mut state, mut moves) = (game.start(), moves.iter());
    while let (None, [play, ..]) = (state.outcome, moves.as_slice()) {
        state.play(game, *play);
        moves.next();
    }
    (state, moves.len())
}

fn score(outcome: Outcome) -> Score {
    Score::of(outcome.winner().map(Side::seat))
}

pub(crate) fn write(game: &Checkers, transcript: &Transcript) -> String {
    let moves = Vec::from_iter(transcript.history.iter().map(|own| Move(own.1.0 as u32)));
    let score = Score::after(transcript.ending, replay(game, &moves).0.outcome.map(score));
    let mut page = Page::new(&DIALECT, "Checkers", transcript, score);
    page.tag("GameType", GAME_TYPE);
    for ((tag, _), (_, value)) in OPTIONS.iter().zip(options(game)) {
        if *tag != "FEN" || game.start != Board::START {
            page.tag(tag, value.trim_matches('"'));
        }
    }
    for (ply, play) in (game.start.turn as usize..).zip(&moves) {
        let number = match ply % 2 {
            0 => format!("{}. ", 1 + ply / 2),
            _ if ply == game.start.turn as usize => "1... ".into(),
            _ => String::new(),
        };
        page.push(" ", &format!("{number}{play}"));
    }
    page.finish()
}
