//! Advice for a person, from an agent that knows only what they know.

use bluffkit_core::game::Info;
use bluffkit_core::playing::Candidate;
use bluffkit_core::scene::{Button, Scene, Spot};
use bluffkit_core::{Ruleset, Seat, Spec};

use crate::{Result, Services};

/// What an agent would do after these percepts, and why.
pub(crate) fn hint(
    services: &Services,
    game: &Ruleset,
    adviser: &Spec,
    seat: Seat,
    percepts: &[Vec<u8>],
    scene: &Scene,
) -> Result<String> {
    let mut bot = services.registry.agent(game, adviser)?.seat(seat, services.any_seed()?)?;
    percepts.iter().try_for_each(|percept| bot.observe(percept))?;
    let action = bot.decide(&*services.host)?;

    let (chosen, others): (Vec<Candidate>, Vec<_>) =
        bot.candidates().into_iter().partition(|c| c.action == action);
    let name = |action| game.name(seat.into(), action);
    let shown = on_button(&name(action), scene);
    let shown = shown.unwrap_or_else(|| as_shown(&name(action), game.info(), scene));
    let mut sentences = vec![format!("Hint: {shown}.")];
    sentences.extend(bot.explain(action));
    // An agent that compares the actions itself does so in its game's own terms.
    let has_compared = sentences[1..].iter().any(|sentence| sentence.contains(&name(action)));
    if let Some((best, _)) = chosen.first().zip(others.first()).filter(|_| !has_compared) {
        let mean = others.iter().map(|other| other.value).sum::<f64>() / others.len() as f64;
        let stakes = game.info().structure.as_ref().and_then(|declared| declared.stakes.as_ref());
        let [expected, typical] = [best.value, mean].map(|value| match stakes {
            Some(stakes) => format!("{:.1} {}", stakes.of(value), stakes.unit),
            None => format!("{:.0}%", 100.0 * value),
        });
        let is_better = expected != typical && mean < best.value;
        sentences.push(match is_better {
            true => {
                format!("It expects to score {expected}, against {typical} for an average move.")
            }
            false => format!("It expects to score {expected}."),
        });
    }
    Ok(sentences.join(" "))
}

/// An action such as `raise 2` in the words of the one control that has its amount, such as "bet 2".
fn on_button(action: &str, scene: &Scene) -> Option<String> {
    let amount: i64 = action.split_once(' ')?.1.parse().ok()?;
    let has_it = |button: &&Button| {
        button.amounts.is_some_and(|all| (0..all.count).any(|nth| all.nth(nth) == amount))
    };
    match Vec::from_iter(scene.buttons.iter().filter(has_it))[..] {
        [only] if scene.buttons.iter().all(|other| !other.label.eq_ignore_ascii_case(action)) => {
            Some(format!("{} {amount}", only.label.to_lowercase()))
        }
        _ => None,
    }
}

/// An action's name with its cards as the screen shows them: `3♦` for `3d`. A word that only says
/// where a token lies, such as a square or a position in a hand, stays.
fn as_shown(action: &str, info: &Info, scene: &Scene) -> String {
    let glyph = |word: &str| {
        let mut places = (0..).zip(&scene.places);
        let (at, place) = places
            .find(|(_, place)| place.zone.is_some() && place.name.eq_ignore_ascii_case(word))?;
        let token = scene.tokens_at(Spot::Place(at)).find(|token| token.art == place.name)?;
        Some(info.art_named(&token.art)?.glyph())
    };
    Vec::from_iter(action.split(' ').map(|word| glyph(word).unwrap_or(word))).join(" ")
}
