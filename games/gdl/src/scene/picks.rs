//! Making a move: by picking the places that it names, by its button, or by typing it.

use bluffkit_core::Action;
use bluffkit_core::game::plain;
use bluffkit_core::scene::{Answer, Button, Mark, Pick};

use super::known;
use super::layout::words;
use crate::{Gdl, View};

/// The open actions with their texts, in the order that a person would expect.
fn named(game: &Gdl, view: &View) -> Vec<(Action, String)> {
    let name = |&action: &Action| (action, game.reasoner.moves.text(action).unwrap_or_default());
    let mut all = Vec::from_iter(view.open().iter().map(name));
    all.sort_by_cached_key(|(_, text)| {
        Vec::from_iter(
            words(text).into_iter().map(|word| (word.parse::<u64>().ok(), word.to_owned())),
        )
    });
    all
}

pub(super) fn interpret(game: &Gdl, view: &View, text: &str) -> Result<Action, String> {
    let bare = |text: &str| words(&text.replace(',', " ")).join(" ");
    let all = named(game, view);
    let plain = Vec::from_iter(all.iter().map(|(action, name)| (*action, bare(name))));
    // The move's name may be left out, if what is left fits only one.
    let fits = |(_, name): &&(Action, String)| {
        name.split_once(' ').is_some_and(|parts| parts.1.eq_ignore_ascii_case(&bare(text)))
    };
    let short =
        Some(Vec::from_iter(plain.iter().filter(fits))).filter(|matches| matches.len() == 1);
    let exact = plain::interpret(&all, text).or_else(|_| plain::interpret(&plain, &bare(text)));
    exact.or_else(|cause| short.map(|matches| matches[0].0).ok_or(cause))
}

pub(super) fn answer(game: &Gdl, view: &View, picks: &[Pick]) -> Answer {
    let all = named(game, view);
    let routes = Vec::from_iter(all.iter().map(|(_, text)| game.layout().places_in(text)));
    let along = |path: &[usize]| {
        Vec::from_iter((0..all.len()).filter(|&index| routes[index].starts_with(path)))
    };
    let mut path = Vec::new();
    for &pick in picks {
        match pick {
            Pick::Button(id) if routes.get(usize::from(id)) == Some(&path) => {
                return Answer::Play(all[usize::from(id)].0);
            }
            Pick::Button(_) => return Answer::Illegal("That is not one of your choices.".into()),
            Pick::Place(place) => {
                let (place, longer) = (usize::from(place), [&path[..], &[place.into()]].concat());
                path = match [longer, vec![place]]
                    .into_iter()
                    .find(|candidate| !along(candidate).is_empty())
                {
                    Some(same) if same == path => Vec::new(),
                    Some(other) => other,
                    None => return Answer::Illegal("None of your moves goes there.".into()),
                };
                if let &[only] = &along(&path)[..]
                    && routes[only] == path
                {
                    return Answer::Play(all[only].0);
                }
            }
        }
    }
    let mut scene = known(game, view);
    path.iter().for_each(|&at| scene.places[at].mark = Some(Mark::Selected));
    for index in along(&path).into_iter().take_while(|&index| index <= u16::MAX.into()) {
        let label = words(&all[index].1).join(" ");
        match routes[index].get(path.len()) {
            None => scene.buttons.push(Button::new(index as u16, &label)),
            Some(&at) => {
                let is_last = routes[index].len() == path.len() + 1;
                scene.places[at].open = true;
                scene.places[at].mark =
                    (is_last || !path.is_empty()).then_some(Mark::Target).or(scene.places[at].mark);
            }
        }
        if scene.typing.is_empty() {
            (scene.typing, scene.status) = (label, "Your move.".into());
        }
    }
    // With places to pick as well, the cursor should stay on the board.
    let has_places = scene.places.iter().any(|place| place.open);
    scene.buttons.iter_mut().for_each(|button| button.aside = has_places);
    scene.into()
}
