//! From the places that a person picks to a move.

use crate::Action;
use crate::game::plain;
use crate::scene::{Amounts, Answer, Button, Mark, Pick, Scene};

/// So many moves that differ only in a number are one control.
const FEWEST_AMOUNTS: usize = 6;

/// A legal move.
pub(crate) struct Choice {
    action: Action,
    /// Its notation.
    pub(crate) name: String,
    /// What its button says, if it gets one.
    pub(crate) label: String,
    /// The places that make it, in order. With none, they are the tokens that it names.
    places: Vec<u16>,
}

impl Choice {
    pub(crate) fn new(action: Action, name: String, places: Vec<u16>) -> Choice {
        Choice { action, label: name.clone(), name, places }
    }
}

/// The move that the picks settle on, or else the scene with what may be picked next.
pub(crate) fn answer(mut scene: Scene, choices: &[Choice], picks: &[Pick]) -> Answer {
    let picked = picked_places(&scene, picks);
    // The moves that need no further place, and the places that lead on to others.
    let (mut complete, mut next, mut example) = (Vec::new(), Vec::new(), None);
    for open in choices {
        let wanted = match &open.places[..] {
            [] => tokens_wanted(&scene, &open.name, &picked),
            places => {
                places.strip_prefix(&picked[..]).map(|rest| Vec::from_iter(rest.first().copied()))
            }
        };
        match wanted {
            Some(places) if places.is_empty() => complete.push(open),
            Some(places) => {
                next.extend(places);
                example.get_or_insert(open);
            }
            None => {}
        }
    }
    // Several tokens are chosen at leisure, and then confirmed.
    let needs_confirming =
        picked.len() > 1 && picked.iter().any(|&place| is_in_zone(&scene, place));
    match (picks.last(), &complete[..]) {
        (Some(&Pick::Button(id)), _) => match complete.get(usize::from(id)) {
            Some(chosen) => return Answer::Play(chosen.action),
            None => return Answer::Illegal("That is not one of your choices.".into()),
        },
        (Some(Pick::Place(last)), _) if !next.is_empty() || !picked.contains(last) => {}
        (Some(_), [only]) if !needs_confirming => return Answer::Play(only.action),
        (Some(&Pick::Place(last)), []) => {
            let why = if is_in_zone(&scene, last) {
                "You cannot choose that now."
            } else {
                "No move of yours goes there."
            };
            return Answer::Illegal(why.into());
        }
        _ => {}
    }

    for (index, place) in (0..).zip(&mut scene.places) {
        let is_picked = picked.contains(&index);
        place.open = next.contains(&index) || is_picked && place.zone.is_some();
        if is_picked {
            place.mark = Some(Mark::Selected);
        } else if place.open && !picked.is_empty() && place.zone.is_none() {
            place.mark = Some(Mark::Target);
        }
    }
    scene.buttons = buttons(&Vec::from_iter(complete.iter().map(|open| open.label.as_str())));
    scene.buttons.iter_mut().for_each(|button| button.aside = !next.is_empty());
    if scene.status.is_empty() {
        scene.status = "Your turn.".into();
    }
    if scene.typing.is_empty() {
        let amount = scene.buttons.iter().find(|button| button.amounts.is_some());
        let amount = amount.map(|button| complete[usize::from(button.id)]);
        scene.typing = example.or(amount).map(|open| open.name.clone()).unwrap_or_default();
    }
    scene.into()
}

/// The move with this notation. The tokens of zones that it names may be typed in any order.
pub(crate) fn interpret(
    choices: &[Choice],
    text: &str,
    scene: impl FnOnce() -> Scene,
) -> Result<Action, String> {
    let moves = Vec::from_iter(choices.iter().map(|open| (open.action, open.name.clone())));
    plain::interpret(&moves, text).or_else(|complaint| {
        let scene = scene();
        let is_token = |word: &String| {
            scene
                .places
                .iter()
                .any(|place| place.zone.is_some() && place.name.eq_ignore_ascii_case(word))
        };
        let unordered = |text: &str| {
            let (mut tokens, others): (Vec<_>, Vec<_>) =
                text.split_whitespace().map(str::to_lowercase).partition(is_token);
            tokens.sort();
            (tokens, others)
        };
        let typed = unordered(text);
        match Vec::from_iter(moves.iter().filter(|(_, name)| unordered(name) == typed))[..] {
            [&(action, _)] => Ok(action),
            _ => Err(complaint),
        }
    })
}

fn is_in_zone(scene: &Scene, place: u16) -> bool {
    scene.places.get(usize::from(place)).is_some_and(|place| place.zone.is_some())
}

/// The places that are picked. To pick a zone's token again is to put it back.
fn picked_places(scene: &Scene, picks: &[Pick]) -> Vec<u16> {
    let mut picked = Vec::new();
    for pick in picks {
        match *pick {
            Pick::Place(place) if picked.contains(&place) && is_in_zone(scene, place) => {
                picked.retain(|&earlier| earlier != place);
            }
            Pick::Place(place) => picked.push(place),
            Pick::Button(_) => {}
        }
    }
    picked
}

/// The zones' tokens that a move names and that are still to be picked, in any order. It is `None`
/// if something else has been picked.
fn tokens_wanted(scene: &Scene, notation: &str, picked: &[u16]) -> Option<Vec<u16>> {
    let is_named = |place: u16, word: &str| {
        is_in_zone(scene, place) && scene.places[usize::from(place)].name.eq_ignore_ascii_case(word)
    };
    let mut words = Vec::from_iter(notation.split_whitespace());
    for &place in picked {
        words.swap_remove(words.iter().position(|word| is_named(place, word))?);
    }
    let is_wanted =
        |&place: &u16| !picked.contains(&place) && words.iter().any(|word| is_named(place, word));
    Some((0..scene.places.len() as u16).filter(is_wanted).collect())
}

/// A button for each move, whose id is its place. A run such as `bid 0` to `bid 13` shares one.
fn buttons(names: &[&str]) -> Vec<Button> {
    fn split(name: &str) -> Option<(&str, i64)> {
        let (word, number) = name.split_once(' ')?;
        Some((word, number.parse().ok()?))
    }
    let (mut buttons, mut at) = (Vec::new(), 0);
    let names = &names[..names.len().min(u16::MAX.into())];
    while let Some(name) = names.get(at) {
        let run = split(name).zip(names.get(at + 1).and_then(|next| split(next))).and_then(
            |((word, least), (_, second))| {
                let step = second.checked_sub(least).filter(|&step| step > 0)?;
                let amounts = std::iter::successors(Some(least), |amount| amount.checked_add(step));
                let count = names[at..]
                    .iter()
                    .zip(amounts)
                    .take_while(|&(name, amount)| split(name) == Some((word, amount)))
                    .count();
                (count >= FEWEST_AMOUNTS)
                    .then_some((word, Amounts { least, step, count: count as u16 }))
            },
        );
        buttons.push(match run {
            Some((word, amounts)) => Button::amount(at as u16, word, amounts),
            None => Button::new(at as u16, *name),
        });
        at += run.map_or(1, |(_, amounts)| amounts.count.into());
    }
    buttons
}
