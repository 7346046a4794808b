//! The rules as a player reads them, and the tips for a first game.

use super::{art, words};
use crate::chess::Roles;
use crate::umpire::{PawnTries, Umpire};
use crate::{Kriegspiel, View};

/// The rules with the options that were chosen, a paragraph on each line.
pub(super) fn rules(game: &Kriegspiel) -> String {
    let mut paragraphs = vec![sight(game)];
    if game.hidden != Roles::NONE {
        paragraphs.extend([tries(game.umpire), announcements(game.umpire)]);
    }
    paragraphs.push(ending(game));
    paragraphs.push("To castle, move the king two squares.".into());
    paragraphs.join("\n")
}

fn sight(game: &Kriegspiel) -> String {
    let hidden = art::BY_RANK.into_iter().filter(|&role| game.hidden.has(role));
    let mut text = match game.hidden {
        Roles::NONE => return "This is plain chess: nothing is hidden.".into(),
        Roles::ALL => "This is chess in which you see only your own men.".into(),
        _ => format!(
            "This is chess in which you cannot see your opponent's {}.",
            words::list(hidden.map(|role| format!("{}s", role.name())))
        ),
    };
    let (start, ..) = game.start;
    if start.side(!start.turn) == 0 {
        let side = (!start.turn).name();
        text += &format!(" {side} has only a king, which starts on a square chosen by chance.");
    }
    text + " An umpire sees both sides."
}

fn tries(umpire: Umpire) -> String {
    let heard =
        if umpire.refuses_aloud() { "hears that, but not what you tried" } else { "is not told" };
    format!(
        "On your turn, try a move. If it is legal it stands. If not, because a man is in the way, a \
         pawn has nothing to capture or your king would be in check, the umpire says only that it is \
         illegal, and you try another. Your opponent {heard}."
    )
}

fn announcements(umpire: Umpire) -> String {
    let name = match umpire {
        Umpire::Wild16 => "Wild 16",
        Umpire::Berkeley | Umpire::BerkeleyAny => "Berkeley",
        Umpire::Cincinnati => "Cincinnati",
        Umpire::Rand => "RAND",
    };
    let kind = match umpire {
        Umpire::Berkeley | Umpire::BerkeleyAny => "",
        _ => ", and whether a pawn or a piece was taken",
    };
    let pawns = match umpire {
        Umpire::Wild16 => {
            "Before each turn both hear how many captures the mover's pawns have, if any."
        }
        Umpire::Berkeley => "Nothing is said of the captures that pawns have: try them.",
        Umpire::BerkeleyAny => {
            "On your turn you may ask \"Any?\", and both hear whether a pawn of yours can capture. If \
             one can, you must capture with a pawn."
        }
        Umpire::Cincinnati => "Before each turn both hear if one of the mover's pawns can capture.",
        Umpire::Rand => {
            "Both hear of a promotion, and before each turn which of the mover's pawns can capture."
        }
    };
    format!(
        "Under the {name} rules both players hear the square of each capture{kind}. They hear how a \
         check comes: on the rank, on the file, on the longer or the shorter of the king's two \
         diagonals, or by a knight. {pawns}"
    )
}

fn ending(game: &Kriegspiel) -> String {
    let is_stalemate_drawn = game.umpire != Umpire::Rand;
    let draws = [
        is_stalemate_drawn.then(|| "by stalemate".into()),
        Some("when too few men are left to give mate".into()),
        game.repetitions.map(|times| format!("when a position stands {times} times")),
        game.quiet_moves
            .map(|moves| format!("after {moves} moves each with no capture or pawn's move")),
        Some(format!("after {} moves each in all", game.max_moves)),
    ];
    let wins = if is_stalemate_drawn {
        "Checkmate wins"
    } else {
        "Checkmate wins, and so does giving stalemate"
    };
    format!("{wins}. The game is drawn {}.", words::list(draws.into_iter().flatten()))
}

/// The tip of [`guide`] that fits a position.
pub(super) fn tip(game: &Kriegspiel, view: &View) -> u8 {
    let has_pawn_try = matches!(
        view.prompt.pawn_tries,
        PawnTries::Any(true) | PawnTries::Count(1..) | PawnTries::From(1..)
    );
    match view.plies {
        _ if game.hidden == Roles::NONE => 0,
        _ if !view.prompt.refused.is_empty() => 1,
        _ if has_pawn_try => 2,
        ..4 => 0,
        4..8 => 3,
        _ => 4,
    }
}

pub(super) fn guide(game: &Kriegspiel) -> Vec<String> {
    let pawns = match game.umpire {
        Umpire::Berkeley => {
            "A pawn's capture costs nothing to try, and finds men that have come close."
        }
        Umpire::BerkeleyAny => {
            "Ask \"Any?\" to learn whether a pawn of yours can capture. If so, it must."
        }
        _ => {
            "When the umpire says that you have a pawn capture, try your pawns' diagonals to find it."
        }
    };
    let tips: &[&str] = match game.hidden {
        Roles::NONE => &["Pick one of your men, and then a marked square. Checkmate wins."],
        _ => &[
            "There are enemy men that you cannot see. Pick a man of yours, and then a square to try.",
            "An illegal try costs nothing and tells you something. Try long moves first, to find what is in the way.",
            pawns,
            "Put markers where you think their men are. Only you see them.",
            "Keep your men guarded. When one is taken you are told where, so take back at once.",
        ],
    };
    tips.iter().map(|&tip| tip.into()).collect()
}
