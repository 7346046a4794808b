//! Making a try by picking a man, a square, and what a pawn is to become.

use bluffkit_core::scene::{Answer, Button, Mark, Pick, Scene};
use bluffkit_core::text::capital;

use super::{board, primer, words};
use crate::chess::{LAST_RANKS, Move, Moves, Role, Square};
use crate::prompt::ASK;
use crate::{Kriegspiel, View, notation};

/// The button "Any?". The others are indices into [`Role::PIECES`].
const ANY: u16 = 4;

/// How far the picks have got.
#[derive(Clone, Copy)]
enum Draft {
    Nothing,
    Man(Square),
    Promotion(Move),
}

pub(super) fn answer(game: &Kriegspiel, view: &View, picks: &[Pick]) -> Answer {
    match view.has_turn() {
        true => follow(game, view, picks).unwrap_or_else(Answer::Illegal),
        false if picks.is_empty() => board::seat_scene(game, view).into(),
        false => Answer::Illegal("It is not your turn.".into()),
    }
}

fn follow(game: &Kriegspiel, view: &View, picks: &[Pick]) -> Result<Answer, String> {
    let mut tries = Moves::new();
    view.prompt.tries(game, &view.board, &mut tries);
    let allowed = |play: Move| match tries.contains(&play) {
        true => Ok(Answer::Play(play.into())),
        false => Err(notation::objection(game, view, play).unwrap_or_default()),
    };
    let mut draft = Draft::Nothing;
    for &pick in picks {
        let square = match (pick, draft) {
            (Pick::Place(place), _) => {
                board::square_at(view.side, place).ok_or("That is off the board.")?
            }
            (Pick::Button(ANY), _) if view.prompt.may_ask(game) => return Ok(Answer::Play(ASK)),
            (Pick::Button(piece @ ..ANY), Draft::Promotion(play)) => {
                return allowed(play.promoting(Role::PIECES[usize::from(piece)]));
            }
            (Pick::Button(_), _) => return Err("There is no such choice now.".into()),
        };
        let our_man = view.board.man_at(square).filter(|&(side, _)| side == view.side);
        draft = match (draft, our_man) {
            (Draft::Man(from), _) if from == square => Draft::Nothing,
            (_, Some(_)) if tries.iter().any(|play| play.from() == square) => Draft::Man(square),
            (_, Some(_)) if view.prompt.must_take() => {
                return Err("You asked \"Any?\", so you must capture with a pawn.".into());
            }
            (_, Some((_, role))) => {
                return Err(format!("Your {} on {square} has no move to try.", role.name()));
            }
            (Draft::Nothing, None) => return Err(format!("You have no man on {square}.")),
            (Draft::Promotion(_), None) => Draft::Nothing,
            (Draft::Man(from), None) => {
                let play = Move::new(from, square);
                if !(from.is_in(view.board.role(Role::Pawn)) && square.is_in(LAST_RANKS)) {
                    return allowed(play);
                } else if !Role::PIECES.iter().any(|&role| tries.contains(&play.promoting(role))) {
                    return allowed(play.promoting(Role::Queen));
                }
                Draft::Promotion(play)
            }
        };
    }
    Ok(offer(game, view, &tries, draft).into())
}

/// The position, with all that can be picked next.
fn offer(game: &Kriegspiel, view: &View, tries: &[Move], draft: Draft) -> Scene {
    let (mut scene, side) = (board::seat_scene(game, view), view.side);
    let selected = match draft {
        Draft::Nothing => None,
        Draft::Man(from) => Some(from),
        Draft::Promotion(play) => Some(play.from()),
    };
    let refused = view.prompt.refused.iter().copied();
    board::mark_refused(
        &mut scene,
        side,
        refused.filter(|play| selected.is_none_or(|from| from == play.from())),
    );
    scene.reminder = words::refused(None, &view.prompt.refused);
    if let Some(from) = selected {
        board::place(&mut scene, side, from).mark = Some(Mark::Selected);
    }
    if let Draft::Promotion(play) = draft {
        board::place(&mut scene, side, play.to()).mark = Some(Mark::Target);
        let choices =
            (0..).zip(Role::PIECES).filter(|&(_, role)| tries.contains(&play.promoting(role)));
        scene.buttons.extend(choices.map(|(id, role)| Button::new(id, capital(role.name()))));
        scene.status = format!("What is the pawn to become on {}?", play.to());
        scene.typing = play.promoting(Role::Queen).to_string();
        return scene;
    }
    for play in tries {
        board::place(&mut scene, side, play.from()).open = true;
        if Some(play.from()) == selected {
            let target = board::place(&mut scene, side, play.to());
            (target.open, target.mark) = (true, Some(Mark::Target));
        }
    }
    scene.buttons.extend(view.prompt.may_ask(game).then(|| Button::aside(ANY, "Any?")));
    (scene.status, scene.tip) = (words::status(view), Some(primer::tip(game, view)));
    let example = tries.iter().find(|play| selected.is_none_or(|from| from == play.from()));
    scene.typing = example.map(Move::to_string).unwrap_or_default();
    scene
}
