//! What a person sees and reads.

mod art;
mod picks;
mod scene;

use bluffkit_core::game::{Capabilities, Info};
use bluffkit_core::text::counted;

use crate::moves::Move;
use crate::{Checkers, View};

pub(crate) fn describe(game: &Checkers, info: &mut Info) {
    let repetition =
        game.repetitions.map(|count| format!(", or when a position stands {count} times"));
    info.rules_text = format!(
        "Black moves first. A man goes one square diagonally forwards. On the far row it is crowned, \
         which ends its move; a king goes backwards too.\n\n\
         A piece captures by jumping over an enemy next to it, onto the empty square beyond. If you \
         can capture you must, and the piece must jump on while it can. Of several captures you may \
         choose any.\n\n\
         You lose when you cannot move. It is a draw after {} by each side with no capture or man's \
         move{}.\n\n\
         Pick a piece, and then each square that it lands on, or just the last. Or type the squares' \
         numbers, as in 11-15 or 15x22x31, or their letters and rows, as in f6-e5.",
        counted(game.quiet_moves as usize, "move"),
        repetition.unwrap_or_default(),
    );
    info.guide = [
        "Pick one of your men, and then an empty square diagonally ahead of it.",
        "If you can jump over an enemy you must, and so must your opponent.",
        "A man that reaches the far row becomes a king, and may go backwards.",
    ]
    .map(String::from)
    .into();
    info.art = art::all();
    info.emblem = ["black-man", "white-king", "white-man"].map(String::from).into();
    info.initials = "abcdefgh".into();
}

pub(crate) fn install(can: &mut Capabilities<Checkers>) {
    can.scene = Some(picks::answer);
    can.narrate = Some(narrate);
}

fn narrate(_: &Checkers, view: &View, percept: &u32) -> Option<String> {
    let (play, board) = (Move(*percept), &view.state.board);
    view.moves().contains(&play).then_some(())?;
    let who = if board.turn == view.side { "You" } else { board.turn.name() };
    let is_crowned = !play.from().is_in(board.kings) && play.effect().0 & board.turn.goal() != 0;
    Some(format!("{who} played {play}{}.", if is_crowned { ", and made a king" } else { "" }))
}
