//! Reading a typed action.

use crate::event::Event;
use crate::state::Phase;
use crate::terms::Terms;
use crate::{View, notation};

pub(super) fn read(terms: Terms, view: &View, text: &str) -> Result<Event, String> {
    let text = text.trim().to_ascii_lowercase();
    match (view.state.phase, text.as_str()) {
        _ if !view.has_turn() => Err("It is not your turn.".into()),
        (Phase::Deciding, "roll" | "r") => Ok(Event::Roll),
        (Phase::Deciding, "double" | "redouble" | "d") => Ok(Event::Double),
        (Phase::Offered, "take" | "accept" | "t") => Ok(Event::Take),
        (Phase::Offered, "drop" | "pass" | "p") => Ok(Event::Drop),
        (Phase::Offered, "beaver" | "raccoon" | "b") if view.state.may_beaver(terms) => {
            Ok(Event::Beaver)
        }
        (Phase::Moving(_), "double") => Err(
            "A double comes before the roll, and only with a cube that is not the other side's."
                .into(),
        ),
        (Phase::Moving(dice), "roll" | "undo") => {
            Err(format!("You have rolled {dice}, and a typed play is made all at once."))
        }
        (Phase::Moving(dice), play) => {
            let play = if matches!(play, "pass" | "p") { "" } else { play };
            notation::read(view.state.board, dice, play).map(Event::Play)
        }
        (Phase::Deciding, _) => Err("You have not rolled yet. Type roll or double.".into()),
        _ => Err("You have been doubled. Type take or drop.".into()),
    }
}
