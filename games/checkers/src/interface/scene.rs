//! The board as a side sees it, with its own end at the bottom.

use bluffkit_core::scene::{Mark, Place, Scene, Spot, Token};
use bluffkit_core::text::counted;

use super::art;
use crate::board::Side;
use crate::square::{Square, squares};
use crate::state::Outcome;
use crate::{Checkers, View};

/// The last moves before a draw by quiet moves are counted down.
const WARNING: u32 = 10;

/// The square at a place. Places run from the top left.
pub(super) fn square_at(side: Side, place: u16) -> Option<Square> {
    let place = u8::try_from(place).ok().filter(|&index| index < 64)?;
    let turned = if side == Side::Black { 63 - place } else { place };
    Square::at(turned % 8, turned / 8)
}

pub(super) fn place_of(side: Side, square: Square) -> u16 {
    (0..64).find(|&place| square_at(side, place) == Some(square)).unwrap_or_default()
}

pub(super) fn place(scene: &mut Scene, side: Side, square: Square) -> &mut Place {
    &mut scene.places[usize::from(place_of(side, square))]
}

/// The position, with nothing to pick.
pub(super) fn draw(game: &Checkers, view: &View) -> Scene {
    let (mut scene, side, board) = (Scene::grid(8, 8), view.side, &view.state.board);
    scene.places.sort_by_key(|place| (place.y, place.x));
    if side == Side::Black {
        let names = Vec::from_iter(scene.places.iter().rev().map(|place| place.name.clone()));
        scene.places.iter_mut().zip(names).for_each(|(place, name)| place.name = name);
        scene.columns.reverse();
        scene.rows.reverse();
    }
    for square in squares(!0) {
        let place = place(&mut scene, side, square);
        (place.name, place.caption) = (square.to_string(), square.to_string());
    }
    for owner in Side::BOTH {
        for square in squares(board.side(owner)) {
            let (id, spot) = (view.origins[usize::from(square.0)], place_of(side, square));
            let art = art::name(owner, square.is_in(board.kings));
            scene.tokens.push(Token::new(id.into(), Spot::Place(spot), art));
        }
    }
    if let Some(play) = view.last {
        let (to, taken) = play.effect();
        for (set, mark) in [(play.from().bit(), Mark::From), (taken, Mark::Capture), (to, Mark::To)]
        {
            squares(set).for_each(|square| place(&mut scene, side, square).mark = Some(mark));
        }
    }
    let left = (2 * game.quiet_moves).saturating_sub(view.state.quiet).div_ceil(2);
    match view.state.outcome {
        Some(outcome) => scene.verdict = verdict(game, view, outcome),
        None if left <= WARNING => {
            let moves = counted(left as usize, "move");
            scene.reminder =
                format!("It is a draw in {moves}, unless a man moves or a piece falls.");
        }
        None => {}
    }
    scene
}

fn verdict(game: &Checkers, view: &View, outcome: Outcome) -> String {
    let lack = if view.state.board.ours == 0 { "no piece left" } else { "no move" };
    match outcome {
        Outcome::Won(side) if side == view.side => {
            format!("You win: {} has {lack}.", (!side).name())
        }
        Outcome::Won(_) => format!("You lose: you have {lack}."),
        Outcome::Repetition => "A draw by repetition.".into(),
        Outcome::Quiet => {
            format!(
                "A draw: only kings have moved for {}.",
                counted(game.quiet_moves as usize, "move")
            )
        }
    }
}
