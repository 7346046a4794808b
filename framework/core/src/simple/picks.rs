//! From the places that a person picks to a move.

use super::{Simple, SimpleGame};
use crate::scene::{Answer, Button, Mark, Pick};

/// The move that the picks settle on, or else the scene with what may be picked next.
pub(super) fn answer<G: SimpleGame>(game: &G, view: &G::View, picks: &[Pick]) -> Answer {
    let picked = Vec::from_iter(picks.iter().filter_map(|pick| match *pick {
        Pick::Place(place) => Some(place),
        Pick::Button(_) => None,
    }));
    // The moves that need no further place, and the places that lead on to others.
    let (mut complete, mut next, mut example) = (Vec::new(), Vec::new(), None);
    for open in game.moves(view) {
        match game.places(view, &open).strip_prefix(&picked[..]) {
            Some([]) => complete.push(open),
            Some([place, ..]) => {
                next.push(*place);
                example.get_or_insert(open);
            }
            None => {}
        }
    }
    match (picks.last(), &complete[..]) {
        (Some(&Pick::Button(id)), _) => match complete.get(usize::from(id)) {
            Some(chosen) => return Answer::Play(Simple::<G>::action(chosen)),
            None => return Answer::Illegal("That is not one of your choices.".into()),
        },
        (Some(_), [only]) if next.is_empty() => return Answer::Play(Simple::<G>::action(only)),
        (Some(_), []) if next.is_empty() => {
            return Answer::Illegal("No move of yours goes there.".into());
        }
        _ => {}
    }

    let mut scene = game.scene(view);
    for (index, place) in (0..).zip(&mut scene.places) {
        place.open = next.contains(&index);
        if picked.contains(&index) {
            place.mark = Some(Mark::Selected);
        } else if place.open && !picked.is_empty() {
            place.mark = Some(Mark::Target);
        }
    }
    let buttons =
        (0..=u16::MAX).zip(&complete).map(|(id, open)| Button::new(id, game.notation(open)));
    scene.buttons = buttons.map(|button| Button { aside: !next.is_empty(), ..button }).collect();
    if scene.status.is_empty() {
        scene.status = "Your turn.".into();
    }
    if let Some(example) = example.filter(|_| scene.typing.is_empty()) {
        scene.typing = game.notation(&example);
    }
    scene.into()
}
