//! Games in Portable Draughts Notation. Black moves first, and `1-0` is its win.

mod line;
mod variant;

use bluffkit_core::game::Transcript;
use bluffkit_core::parts::Options;
use bluffkit_core::records::Ending;
use bluffkit_core::text::{Fault, counted};
use bluffkit_core::{Game, PartError, Spec};
use bluffkit_pgn::{Dialect, Page, Score, Sheet};

use crate::board::{Board, Side};
use crate::moves::Move;
use crate::rules::MOST_QUIET;
use crate::state::Outcome;
use crate::{Checkers, State, fen};

pub(crate) const DIALECT: Dialect = Dialect {
    event: "Checkers",
    seats: Side::NAMES,
    other_colour: Some("Red"),
    option_tags: &["GameType", "Repetitions", "QuietMoves", "FEN"],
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
    let values = [
        game.repetitions.map(|count| count.to_string()),
        Some(game.quiet_moves.to_string()),
        position,
    ];
    let values = values.map(|value| value.unwrap_or("None".into()));
    OPTIONS.iter().map(|&(_, name)| name.into()).zip(values).collect()
}

/// The game that a sheet is of. Where its tags are silent, the draws are those of `usual`.
fn game(usual: &Checkers, sheet: &Sheet) -> Result<Checkers, Fault> {
    variant::check_tags(sheet)?;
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
        PartError::BadValue { option, cause, .. } => sheet.wrong(
            OPTIONS.iter().find(|names| names.1 == option).map_or("", |names| names.0),
            &cause,
        ),
        other => Fault::on_line(sheet.line, other.to_string()),
    })
}

pub(crate) fn read(usual: &Checkers, sheet: &Sheet) -> Result<Transcript, Fault> {
    let (mut game, mut transcript, stated) =
        (game(usual, sheet)?, sheet.heading(), sheet.result()?);
    let line::MainLine { moves, plies_after, remarks } = line::read(game.start, sheet)?;
    transcript.remarks = remarks;
    let sides = std::iter::successors(Some(game.start.turn), |&side| Some(!side));
    transcript.history =
        sides.zip(&moves).map(|(side, &play)| (side.seat().into(), play.into())).collect();
    let last_ply = moves.len().saturating_sub(1);
    let wrong = |cause: String| line::fault(&game.start, sheet.last_line(), last_ply, &cause);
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
    transcript.ending = match (outcome.map(score), stated.filter(|&result| result != Score::Open)) {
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
    sheet.annotate(&mut transcript, &plies_after, |comment| comment);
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
    let moves = Vec::from_iter(transcript.history.iter().map(|step| Move(step.1.0 as u32)));
    let score = Score::after(transcript.ending, replay(game, &moves).0.outcome.map(score));
    let mut page = Page::new(&DIALECT, transcript, score);
    page.tag("GameType", GAME_TYPE);
    for ((tag, _), (_, value)) in OPTIONS.iter().zip(options(game)) {
        if *tag != "FEN" || game.start != Board::START {
            page.tag(tag, value.trim_matches('"'));
        }
    }
    for (steps, play) in moves.iter().enumerate() {
        let (ply, is_interrupted) = (steps + game.start.turn as usize, page.annotate(steps));
        let number = match ply % 2 {
            0 => format!("{}. ", 1 + ply / 2),
            _ if steps == 0 || is_interrupted => format!("{}... ", 1 + ply / 2),
            _ => String::new(),
        };
        page.push(" ", &format!("{number}{play}"));
    }
    page.finish()
}
