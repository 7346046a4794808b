//! From a person's picks to an action.

use bluffkit_core::scene::{Answer, Button, Mark, Pick};

use super::scene::draw;
use crate::board::points;
use crate::dice::Dice;
use crate::draft::{Draft, Umpire};
use crate::event::{Event, NAMES};
use crate::point::BAR;
use crate::state::{Phase, other};
use crate::terms::Terms;
use crate::{Backgammon, View};

const CONFIRM: u16 = 0;
const UNDO: u16 = 1;

pub(super) fn answer(game: &Backgammon, view: &View, picks: &[Pick]) -> Answer {
    let answer = match view.state.phase {
        _ if !view.has_turn() && picks.is_empty() => Ok(draw(game.terms, view, None).into()),
        _ if !view.has_turn() => Err("It is not your turn.".into()),
        Phase::Moving(dice) => play(game.terms, view, dice, picks),
        _ => decide(game.terms, view, picks),
    };
    answer.unwrap_or_else(Answer::Illegal)
}

fn decide(terms: Terms, view: &View, picks: &[Pick]) -> Result<Answer, String> {
    let (state, stake) = (&view.state, 2 * view.state.stake());
    let status = match state.phase {
        Phase::Offered => format!(
            "{} doubles to {stake}. Take, or drop and lose {}?",
            NAMES[other(state.doubled()).index()],
            state.stake()
        ),
        _ => format!("Roll, or double to {stake}?"),
    };
    let mut choices = Vec::new();
    state.for_each_event(terms, |event| {
        let mut label = event.name();
        label[..1].make_ascii_uppercase();
        choices.push((event, label));
    });
    match picks.last() {
        None => {
            let mut scene = draw(terms, view, None);
            scene.buttons =
                (0..).zip(&choices).map(|(id, (_, label))| Button::new(id, label)).collect();
            (scene.status, scene.tip) = (status, Some(4));
            Ok(scene.into())
        }
        Some(&Pick::Button(id)) if usize::from(id) < choices.len() => {
            Ok(Answer::Play(choices[usize::from(id)].0.into()))
        }
        Some(_) => Err(format!("Choose {} or {} first.", choices[0].1, choices[1].1)),
    }
}

fn play(terms: Terms, view: &View, dice: Dice, picks: &[Pick]) -> Result<Answer, String> {
    let umpire = Umpire::new(view.state.board, dice);
    let (mut earlier, mut draft, mut held) = (Vec::<Draft>::new(), umpire.start.clone(), None);
    for &pick in picks {
        match pick {
            Pick::Button(CONFIRM) => {
                return Ok(Answer::Play(Event::Play(umpire.finish(&draft)?).into()));
            }
            Pick::Button(_) => {
                (draft, held) = (earlier.pop().ok_or("There is nothing to undo.")?, None)
            }
            Pick::Place(_) if draft.is_spent() => {
                return Err("No die is left that you can play.".into());
            }
            Pick::Place(place) => {
                let point = u8::try_from(place).ok().filter(|&point| point <= BAR);
                let point = point.ok_or("Pick one of the numbered points, your bar, or off.")?;
                let may_hold = umpire.check_source(&draft, point);
                held = match held {
                    None => may_hold.map(|()| Some(point))?,
                    Some(from) if from == point => None,
                    Some(from)
                        if may_hold.is_ok() && umpire.targets(&draft, from) >> point & 1 == 0 =>
                    {
                        Some(point)
                    }
                    Some(from) => {
                        let next = umpire.go(&draft, from, point)?;
                        earlier.push(std::mem::replace(&mut draft, next));
                        None
                    }
                };
            }
        }
    }

    let mut scene = draw(terms, view, Some(&draft));
    for from in points(draft.board.ours.held) {
        scene.places[usize::from(from)].open = umpire.targets(&draft, from) != 0;
    }
    if let Some(from) = held {
        scene.places[usize::from(from)].mark = Some(Mark::Selected);
        for to in points(umpire.targets(&draft, from)) {
            let place = &mut scene.places[usize::from(to)];
            (place.mark, place.open) = (Some(Mark::Target), umpire.go(&draft, from, to).is_ok());
        }
    }
    let (status, button) = match (draft.is_spent(), earlier.is_empty()) {
        (true, true) => (format!("You rolled {dice}, and cannot move."), Some("Pass")),
        (true, false) => ("Confirm your play, or undo.".into(), Some("Confirm")),
        _ if held.is_some() => ("Where to?".into(), None),
        _ if draft.board.ours.count(BAR) > 0 => {
            (format!("You rolled {dice}. Enter from the bar."), None)
        }
        (false, true) => (format!("You rolled {dice}. Move a checker."), None),
        (false, false) => ("Move the next checker.".into(), None),
    };
    scene.buttons.extend(button.map(|label| Button::new(CONFIRM, label)));
    scene.buttons.extend((!earlier.is_empty()).then(|| Button::aside(UNDO, "Undo")));
    scene.tip = Some(match view.state.board.ours {
        ours if ours.count(BAR) > 0 => 3,
        ours if ours.rear() <= 6 => 2,
        ours if ours.blots() != 0 => 1,
        _ => 0,
    });
    (scene.status, scene.typing) = (status, umpire.plays[0].0.written(false));
    Ok(scene.into())
}
