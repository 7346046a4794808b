//! The board as a side sees it, with its home at the bottom right.

use bluffkit_core::Seat;
use bluffkit_core::scene::{Mark, Pile, Place, Scene, Spot, Token};

use super::{art, words};
use crate::View;
use crate::draft::Draft;
use crate::event::NAMES;
use crate::play::point_name;
use crate::point::{BAR, OFF, opposite};
use crate::state::{Phase, other};
use crate::terms::Terms;

/// The places from 0 to 25 are the seat's own points. Its enemy's bar and tray follow, and then the
/// middle row.
const ENEMY_BAR: u16 = 26;
const ENEMY_OFF: u16 = 27;
const MIDDLE: u16 = 28;
const BAR_COLUMN: u16 = 6;
const OFF_COLUMN: u16 = 13;
const PILE_ROWS: u16 = 6;
/// Tokens that are not checkers have ids from here.
const OTHERS: u32 = 30;

fn places() -> Vec<Place> {
    let pile = |name: String, caption: String, x, hangs| {
        let mut place = Place::new(name, x, if hangs { 0 } else { PILE_ROWS + 1 });
        let pointed = x != BAR_COLUMN && x != OFF_COLUMN;
        (place.caption, place.pile) = (caption, Some(Pile { rows: PILE_ROWS, hangs, pointed }));
        place
    };
    let ours = (OFF..=BAR).map(|point| {
        let across = u16::from(if point > 12 { point - 13 } else { 12 - point });
        let x = if point == BAR { BAR_COLUMN } else { across + u16::from(across >= BAR_COLUMN) };
        let mut place = pile(point_name(point), point_name(point), x, point > 12);
        place.dark = point % 2 == 0;
        place
    });
    let enemy = [("their bar", BAR_COLUMN, false), ("their tray", OFF_COLUMN, true)];
    let enemy = enemy.map(|(name, x, hangs)| pile(name.into(), String::new(), x, hangs));
    let middle = (0..=OFF_COLUMN).map(|x| {
        let mut place = Place::new("", x, PILE_ROWS);
        (place.blank, place.dark) = (true, x == BAR_COLUMN || x == OFF_COLUMN);
        place
    });
    ours.chain(enemy).chain(middle).collect()
}

fn place_of(view: &View, owner: Seat, point: u8) -> u16 {
    match point {
        _ if owner == view.seat => point.into(),
        BAR => ENEMY_BAR,
        OFF => ENEMY_OFF,
        _ => opposite(point).into(),
    }
}

/// The position after any steps that are being tried, with nothing to pick.
pub(super) fn draw(terms: Terms, view: &View, draft: Option<&Draft>) -> Scene {
    let (mut scene, state, mut checkers) = (Scene::default(), &view.state, view.checkers.clone());
    scene.columns = vec![String::new(); usize::from(OFF_COLUMN) + 1];
    scene.rows = vec![String::new(); 2 * usize::from(PILE_ROWS) + 1];
    scene.places = places();
    let tried = draft.map_or(&[][..], |draft| &draft.steps);
    tried.iter().for_each(|&step| checkers.step(view.seat, step));
    for checker in checkers.0 {
        let spot = Spot::Place(place_of(view, checker.seat, checker.point));
        scene.tokens.push(Token::new(checker.id.into(), spot, art::checker(checker.seat)));
    }
    let last =
        view.last.iter().flat_map(|&(seat, _, play)| play.steps().map(move |step| (seat, step)));
    let last = last.filter(|_| tried.is_empty()).chain(tried.iter().map(|&step| (view.seat, step)));
    for (seat, step) in last {
        scene.places[usize::from(place_of(view, seat, step.from))].mark = Some(Mark::From);
        scene.places[usize::from(place_of(view, seat, step.to))].mark = Some(Mark::To);
    }
    lay_dice(&mut scene, view, draft);
    if terms.highest_cube > 1 && !state.is_crawford {
        let shown = if state.phase == Phase::Offered { state.taken() } else { *state };
        let x =
            shown.owner.map_or(BAR_COLUMN, |owner| if owner == view.seat { OFF_COLUMN } else { 0 });
        scene.tokens.push(Token::new(OTHERS, Spot::Place(MIDDLE + x), art::cube(shown.cube)));
    }
    let board = draft.map_or(state.board_of(view.seat), |draft| draft.board);
    for (tray, (seat, side)) in
        (0..).zip([(view.seat, board.ours), (other(view.seat), board.enemy)])
    {
        let name = if tray == 0 { "You" } else { NAMES[seat.index()] };
        scene.trays.push(format!("{name}, {} to go", side.pips()));
        scene.tokens.push(Token::new(
            OTHERS + 1 + u32::from(tray),
            Spot::Tray(tray),
            art::checker(seat),
        ));
    }
    scene.reminder = words::stakes(terms, view);
    if state.phase == Phase::Over {
        scene.verdict = words::result(terms, state, view.seat);
    }
    scene
}

/// The seat's own roll lies on the right, and its enemy's on the left.
fn lay_dice(scene: &mut Scene, view: &View, draft: Option<&Draft>) {
    let mut lay = |seat: Seat, numbers: &[u8], mut left: Vec<u8>| {
        let first = if seat == view.seat { 10 } else { 3 } - numbers.len() as u16 / 2;
        for (index, &number) in numbers.iter().enumerate().rev() {
            let unused = left.iter().position(|&die| die == number).map(|at| left.remove(at));
            let x = first + index as u16;
            let art = art::die(number, unused.is_none());
            scene.tokens.push(Token::new(OTHERS + 3 + u32::from(x), Spot::Place(MIDDLE + x), art));
        }
    };
    if let Some((seat, dice, _)) = view.last {
        lay(seat, &dice.numbers(), Vec::new());
    }
    if let Phase::Moving(dice) = view.state.phase {
        let left = draft.map_or(dice.numbers(), |draft| draft.left.clone());
        lay(view.state.mover, &dice.numbers(), left.to_vec());
    }
}
