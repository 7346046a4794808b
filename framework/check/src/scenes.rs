//! What a front end relies on in a scene.

use bluffkit_core::game::Perspective;
use bluffkit_core::scene::{Answer, Pick, Pile, Scene, Spot};
use bluffkit_core::{Rng, Ruleset, cards};

use crate::{Checked, ensure};

/// The most picks that are followed in search of an action.
const PICKS: usize = 12;

/// Looks at a view's scene, and on the seat's turn follows random picks from it.
pub(crate) fn check(
    game: &Ruleset,
    view: &dyn Perspective,
    has_turn: bool,
    rng: &mut Rng,
) -> Checked {
    let mut draft = Vec::new();
    loop {
        let scene = match view.scene(&draft) {
            Answer::Show(scene) => scene,
            _ if draft.is_empty() => return Err("with no picks there is no scene".into()),
            Answer::Play(action) => {
                return ensure(view.allows(action), "a scene's picks make an illegal action");
            }
            Answer::Illegal(why) => {
                return Err(format!("a scene refuses a pick that it offers: {why}"));
            }
            _ => return Err("a scene's answer is of an unknown kind".into()),
        };
        check_parts(game, &scene)?;
        let places = (0..).zip(&scene.places).filter(|(_, place)| place.open);
        let buttons = scene.buttons.iter().map(|button| {
            Pick::Button(button.id.saturating_add(rng.below(button.count().into()) as u16))
        });
        let offered: Vec<_> = places.map(|(index, _)| Pick::Place(index)).chain(buttons).collect();
        if !has_turn || draft.len() == PICKS {
            return Ok(());
        }
        match rng.pick(&offered) {
            Some(pick) => draft.push(pick),
            None => {
                return ensure(
                    !draft.is_empty(),
                    "on the seat's turn its scene offers nothing to pick",
                );
            }
        }
    }
}

pub(crate) fn check_parts(game: &Ruleset, scene: &Scene) -> Checked {
    for place in &scene.places {
        if let Some(zone) = place.zone {
            ensure(
                usize::from(zone) < scene.zones.len(),
                "a place is in a zone that its scene lacks",
            )?;
            continue;
        }
        ensure(place.pile.is_none_or(|pile| pile.room() > 0), "a pile has no room for a token")?;
        let bottom = usize::from(place.y) + usize::from(place.pile.map_or(0, Pile::room));
        let fits = usize::from(place.x) < scene.columns.len() && bottom < scene.rows.len();
        ensure(fits, "a place is outside its scene's columns and rows")?;
    }
    let has_tip = |tip: u8| usize::from(tip) < game.info().guide.len();
    ensure(scene.tip.is_none_or(has_tip), "a scene names a tip that the game's `guide` lacks")?;
    let named = game.info().markers.iter().chain(&game.info().emblem);
    let mut drawn = scene.tokens.iter().map(|token| &token.art).chain(named);
    if let Some(name) = drawn.find(|name| game.info().art_named(name).is_none()) {
        let is_card = name.parse::<cards::Card>().is_ok() || name == cards::BACK;
        let hint = if is_card { "; set `info.art` to `cards::art()`" } else { "" };
        return Err(format!("the game has no art `{name}`{hint}"));
    }
    ensure(scene.buttons.iter().all(|button| button.count() > 0), "a control has no amounts")?;
    for token in &scene.tokens {
        let is_there = match token.spot {
            Spot::Place(index) => usize::from(index) < scene.places.len(),
            Spot::Tray(index) => usize::from(index) < scene.trays.len(),
            _ => false,
        };
        ensure(is_there, "a token is on a place or in a tray that its scene lacks")?;
    }
    Ok(())
}
