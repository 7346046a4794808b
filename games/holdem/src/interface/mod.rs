//! What a person sees, picks and types.

mod picks;
pub(crate) mod primer;
pub(crate) mod scene;
mod typing;
pub(crate) mod words;

use bluffkit_core::cards::WithDeck;
use bluffkit_core::game::Capabilities;

use crate::Holdem;

/// The deck's own picks and typing know only the moves of the menu, and a person may raise any amount.
pub(crate) fn install(can: &mut Capabilities<WithDeck<Holdem>>) {
    can.scene = Some(|rules, view, picks| {
        let scene = scene::draw(&rules.terms, &view.table, &rules.sight_in(view));
        match rules.has_turn(view) {
            true => picks::answer(scene, &rules.terms, &view.table.betting, view.seat, picks),
            false => scene.into(),
        }
    });
    can.interpret = Some(|rules, view, text| match rules.has_turn(view) {
        true => typing::read(&rules.terms, &view.table.betting, view.seat, text)
            .map(WithDeck::<Holdem>::action),
        false => Err("It is not your turn.".into()),
    });
}
