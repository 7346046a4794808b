//! Making a move by picking a piece and the squares that it lands on.

use bluffkit_core::scene::{Answer, Mark, Pick, Scene, Spot};

use super::scene;
use crate::square::{Square, squares};
use crate::{Checkers, View, notation};

pub(super) fn answer(game: &Checkers, view: &View, picks: &[Pick]) -> Answer {
    match view.has_turn() {
        true => follow(game, view, picks).unwrap_or_else(Answer::Illegal),
        false if picks.is_empty() => scene::draw(game, view).into(),
        false => Answer::Illegal("It is not your turn.".into()),
    }
}

fn follow(game: &Checkers, view: &View, picks: &[Pick]) -> Result<Answer, String> {
    let (board, moves, mut path) = (&view.state.board, view.moves(), Vec::new());
    let goes_on = |path: &[Square]| {
        moves.iter().any(|play| play.path().strip_prefix(path).is_some_and(|rest| !rest.is_empty()))
    };
    for &pick in picks {
        let Pick::Place(place) = pick else { return Err("There is no such choice.".into()) };
        let square = scene::square_at(view.side, place).ok_or("Only dark squares are used.")?;
        // A king may jump back to where it began. Otherwise a piece of one's own starts afresh.
        let returns =
            || moves.iter().any(|play| play.path().starts_with(&[&path[..], &[square]].concat()));
        if path == [square] {
            path.clear();
            continue;
        } else if square.is_in(board.ours) && !returns() {
            path.clear();
        }
        path.push(square);
        match path.len() {
            _ if goes_on(&path) => {}
            1 => return Err(notation::objection(board, &path)),
            _ => return notation::find(board, &path).map(|play| Answer::Play(play.into())),
        }
    }
    Ok(offer(game, view, &path).into())
}

/// The position, with the piece as far along its path as it has come, and all that can be picked next.
fn offer(game: &Checkers, view: &View, path: &[Square]) -> Scene {
    let (mut scene, side, mut moves) = (scene::draw(game, view), view.side, view.moves());
    for play in moves.iter().filter(|_| path.len() < 2) {
        scene::place(&mut scene, side, play.from()).open = true;
    }
    moves.retain(|play| play.path().starts_with(path));
    scene.typing = moves[0].to_string();
    let is_near_crown = moves.iter().any(|play| play.effect().0 & side.goal() != 0);
    scene.tip = Some(if moves[0].jumps() > 0 { 1 } else { 2 * u8::from(is_near_crown) });
    let (Some(&from), Some(&at)) = (path.first(), path.last()) else {
        scene.status = if moves[0].jumps() > 0 { "You must capture." } else { "Your move." }.into();
        return scene;
    };
    let spot = |square| Spot::Place(scene::place_of(side, square));
    scene
        .tokens
        .iter_mut()
        .filter(|token| token.spot == spot(from))
        .for_each(|token| token.spot = spot(at));
    scene::place(&mut scene, side, at).mark = Some(Mark::Selected);
    for over in moves[0].legs().take(path.len() - 1).flat_map(|(over, _)| squares(over)) {
        scene::place(&mut scene, side, over).mark = Some(Mark::Capture);
    }
    for play in &moves {
        let target = scene::place(&mut scene, side, play.path()[path.len()]);
        (target.open, target.mark) = (true, Some(Mark::Target));
    }
    scene.status = if path.len() > 1 { "Jump on." } else { "Where to?" }.into();
    scene
}
