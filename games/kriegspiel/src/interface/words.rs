//! What the umpire says, in words.

use bluffkit_core::text::{capital, listed};

use crate::chess::{Move, Side, squares};
use crate::umpire::{
    Announcement, CapturedKind, Check, Checks, Outcome, PawnTries, Percept, Sighting,
};
use crate::{Kriegspiel, View};

/// "a", "a and b", or "a, b and c".
pub(super) fn list(items: impl IntoIterator<Item = String>) -> String {
    listed(&Vec::from_iter(items))
}

/// Lines are numbered by the move, never by the try, which may be a secret.
pub(super) fn narrate(game: &Kriegspiel, view: &View, percept: &Percept) -> Option<String> {
    let (mover, is_own) = (view.board.turn, view.board.turn == view.side);
    let (deed, said) = match *percept {
        Percept::Began(king, said) => {
            let deed = match king {
                Some(square) => format!("Your king is hidden on {square}"),
                None => "Their king is hidden".into(),
            };
            return Some(announce(deed, &said, is_own));
        }
        Percept::Moved(play, said) => {
            let castles = if view.board.rook_move(play).is_some() { ", castling" } else { "" };
            (format!("You played {play}{castles}{}", capture(view, &said, "a")), Some(said))
        }
        Percept::Heard(said) => {
            let seen = list(said.seen.into_iter().flatten().map(sighting));
            let seen = if seen.is_empty() { "moved" } else { &seen };
            let promotes = if said.promoted { ", promoting" } else { "" };
            (format!("They {seen}{promotes}{}", capture(view, &said, "your")), Some(said))
        }
        Percept::Refused(play) => (format!("You tried {play}: illegal"), None),
        Percept::Rebuffed => ("They tried a move: illegal".into(), None),
        Percept::Asked(has_any) => {
            let (who, answer) =
                (if is_own { "You" } else { "They" }, if has_any { "try" } else { "no" });
            (format!("{who} asked \"Any?\": {answer}"), None)
        }
    };
    let dots = if mover == Side::White { "." } else { "…" };
    let line = format!("{}{dots} {deed}", game.move_number(view.plies));
    Some(match said {
        Some(said) => announce(line, &said, !is_own),
        None => line,
    })
}

/// Adds what is said to the side that moves next.
fn announce(deed: String, said: &Announcement, is_to_us: bool) -> String {
    let ending = said.outcome.map(|outcome| cause(outcome).to_owned());
    let tries = pawn_tries(said.pawn_tries, if is_to_us { "you" } else { "they" });
    Vec::from_iter([Some(deed), check(said.checks), tries, ending].into_iter().flatten()).join("; ")
}

fn sighting(Sighting { from, to }: Sighting) -> String {
    match (from, to) {
        (Some(from), Some((to, _))) => format!("played {}", Move::new(from, to)),
        (Some(from), None) => format!("promoted from {from}"),
        (None, Some((to, role))) => format!("made a {} on {to}", role.name()),
        (None, None) => "moved".into(),
    }
}

fn capture(view: &View, said: &Announcement, whose: &str) -> String {
    let Some((square, captured_kind)) = said.capture else { return String::new() };
    let name = match (view.board.role_at(square), captured_kind) {
        (Some(role), _) => role.name(),
        (None, CapturedKind::Man) => "man",
        (None, CapturedKind::Pawn) => "pawn",
        (None, CapturedKind::Piece) => "piece",
    };
    format!(", taking {whose} {name} on {square}")
}

fn check(checks: Checks) -> Option<String> {
    let way = |check| match check {
        Check::Rank => "on the rank",
        Check::File => "on the file",
        Check::LongDiagonal => "on the long diagonal",
        Check::ShortDiagonal => "on the short diagonal",
        Check::Knight => "by a knight",
    };
    (checks != Checks::NONE)
        .then(|| format!("check {}", list(checks.iter().map(|check| way(check).into()))))
}

/// As at a real table, silence means that there are none.
fn pawn_tries(tries: PawnTries, who: &str) -> Option<String> {
    Some(match tries {
        PawnTries::Any(true) => format!("{who} have a pawn capture"),
        PawnTries::Count(1) => format!("{who} have 1 pawn capture"),
        PawnTries::Count(count @ 2..) => format!("{who} have {count} pawn captures"),
        PawnTries::From(pawns @ 1..) => {
            format!(
                "{who} have a pawn capture from {}",
                list(squares(pawns).map(|at| at.to_string()))
            )
        }
        _ => return None,
    })
}

/// What stands in the player's own turn.
pub(super) fn status(view: &View) -> String {
    let prompt = &view.prompt;
    let call = if prompt.refused.is_empty() { "your move" } else { "illegal: try again" };
    let pawns = match prompt.has_asked {
        true if prompt.must_take() => Some("you must capture with a pawn".into()),
        true => Some("no pawn can capture".into()),
        false => pawn_tries(prompt.pawn_tries, "you"),
    };
    let parts = [Some(call.into()), check(prompt.checks), pawns].into_iter().flatten();
    Vec::from_iter(parts.map(|part| capital(&part) + ".")).join(" ")
}

/// The tries refused in this turn, to the player or to the side that is named.
pub(super) fn refused(side: Option<Side>, tries: &[Move]) -> String {
    let whom = side.map(|side| format!(" to {}", side.name())).unwrap_or_default();
    match Vec::from_iter(tries.iter().map(Move::to_string)).join(", ") {
        none if none.is_empty() => none,
        tries => format!("Refused{whom}: {tries}."),
    }
}

fn cause(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Mate(_) => "checkmate",
        Outcome::Stalemate(_) => "stalemate",
        Outcome::Insufficient => "too few men are left to give mate",
        Outcome::Repetition => "the position was repeated",
        Outcome::Quiet => "too long without a capture or a pawn's move",
        Outcome::Limit => "the moves ran out",
    }
}

pub(super) fn verdict(side: Side, outcome: Outcome) -> String {
    let result = match outcome.winner() {
        Some(winner) if winner == side => "You win",
        Some(_) => "You lose",
        None => "A draw",
    };
    format!("{result}: {}.", cause(outcome))
}
