//! The board as a side sees it, with its own men at the bottom.

use bluffkit_core::scene::{Mark, Place, Scene, Spot, Token};

use super::{art, words};
use crate::chess::{Board, Move, Role, Side, Square, squares};
use crate::prompt::Prompt;
use crate::umpire::{Checks, Percept};
use crate::{Kriegspiel, State, View};

const CAPTURED: u16 = 0;
const LOST: u16 = 1;
/// A man's id is the index of the square where it was first seen, or from here on if that is unknown.
const UNTRACKED: u32 = 64;
const IN_TRAYS: u32 = 128;

/// Turns a square's index into its place's, and back. Places run from the top left.
fn flip(side: Side, index: usize) -> usize {
    index ^ if side == Side::White { 56 } else { 7 }
}

pub(super) fn square_at(side: Side, place: u16) -> Option<Square> {
    (place < 64).then(|| Square::new(flip(side, place.into())))
}

pub(super) fn place(scene: &mut Scene, side: Side, square: Square) -> &mut Place {
    &mut scene.places[flip(side, square.index())]
}

/// What a side can work out from all that it was told.
struct Deductions {
    ids: [Option<u32>; 64],
    /// The art of each man in a tray.
    captured: Vec<String>,
    lost: Vec<String>,
    /// The ends of the latest move that it saw.
    seen: [Option<Square>; 2],
    /// Where the latest move captured, seen or not.
    capture: Option<Square>,
}

impl Deductions {
    fn of(game: &Kriegspiel, view: &View) -> Deductions {
        let mut then = View::new(game, view.side);
        let first = then.board.occupied();
        let ids = std::array::from_fn(|at| Square::new(at).is_in(first).then_some(at as u32));
        let (captured, lost, seen, capture) = Default::default();
        let mut deductions = Deductions { ids, captured, lost, seen, capture };
        for percept in &view.told {
            deductions.note(&then, percept);
            then.follow(game, percept);
        }
        deductions
    }

    fn note(&mut self, before: &View, percept: &Percept) {
        let (said, tray, victims) = match percept {
            Percept::Moved(_, said) => (said, &mut self.captured, !before.side),
            Percept::Heard(said) => (said, &mut self.lost, before.side),
            Percept::Began(Some(king), _) => {
                self.ids[king.index()] = Some(king.index() as u32);
                return;
            }
            _ => return,
        };
        self.capture = said.capture.map(|(square, _)| square);
        if let Some((square, captured_kind)) = said.capture {
            let known = before.board.role_at(square).map(|role| art::man(victims, role));
            tray.push(known.unwrap_or_else(|| art::captured_kind(victims, captured_kind)));
            self.ids[square.index()] = None;
        }
        let shifts = match *percept {
            Percept::Moved(play, _) => [Some(play), before.board.rook_move(play)]
                .map(|play| play.map(|play| [Some(play.from()), Some(play.to())])),
            _ => said
                .seen
                .map(|sightings| sightings.map(|seen| [seen.from, seen.to.map(|(to, _)| to)])),
        };
        // In castling the king's move comes first, and is the one to mark.
        for [from, to] in shifts.into_iter().flatten().rev() {
            let id = from.and_then(|from| self.ids[from.index()].take());
            to.into_iter().for_each(|to| self.ids[to.index()] = id);
            self.seen = [from, to];
        }
    }
}

/// The position, with nothing to pick.
pub(super) fn seat_scene(game: &Kriegspiel, view: &View) -> Scene {
    let deductions = Deductions::of(game, view);
    let mut scene = draw(view, &view.board, &view.prompt, &deductions);
    for (square, mark) in deductions.seen.into_iter().zip([Mark::From, Mark::To]) {
        if let Some(square) = square {
            place(&mut scene, view.side, square).mark.get_or_insert(mark);
        }
    }
    scene
}

/// The position with both sides' men, and the tries refused to the side that is to move.
pub(super) fn reveal(game: &Kriegspiel, state: &State, view: &View) -> Scene {
    let mut deductions = Deductions::of(game, view);
    deductions.captured = missing(&game.start.0, &state.board, !view.side);
    let mut scene = draw(view, &state.board, &state.prompt, &deductions);
    mark_refused(&mut scene, view.side, state.prompt.refused.iter().copied());
    scene.reminder = words::refused(Some(state.board.turn), &state.prompt.refused);
    scene
}

pub(super) fn mark_refused(scene: &mut Scene, side: Side, tries: impl Iterator<Item = Move>) {
    tries.for_each(|play| place(scene, side, play.to()).mark = Some(Mark::Refused));
}

fn draw(view: &View, board: &Board, prompt: &Prompt, deductions: &Deductions) -> Scene {
    let mut scene = Scene::default();
    for index in 0..64 {
        let square = Square::new(flip(view.side, index));
        let (x, y) = (index as u16 % 8, index as u16 / 8);
        let mut place = Place::new(square.to_string(), x, y);
        place.dark = (x + y) % 2 == 1;
        place.mark = (deductions.capture == Some(square)).then_some(Mark::Capture);
        scene.columns.extend((y == 0).then(|| place.name[..1].to_owned()));
        scene.rows.extend((x == 0).then(|| place.name[1..].to_owned()));
        scene.places.push(place);

        let Some((side, role)) = board.man_at(square) else { continue };
        let id = deductions.ids[square.index()].unwrap_or(UNTRACKED + square.index() as u32);
        let mut token = Token::new(id, Spot::Place(index as u16), art::man(side, role));
        token.object = Some((side.seat(), square.seen_by(side).index() as u16));
        scene.tokens.push(token);
    }
    for king in squares(board.men(board.turn, Role::King)).filter(|_| prompt.checks != Checks::NONE)
    {
        place(&mut scene, view.side, king).mark = Some(Mark::Danger);
    }
    scene.trays = vec!["You captured".into(), "You lost".into()];
    let held = [(CAPTURED, &deductions.captured), (LOST, &deductions.lost)];
    let held = held.into_iter().flat_map(|(tray, men)| men.iter().map(move |art| (tray, art)));
    for (id, (tray, art)) in (IN_TRAYS..).zip(held) {
        scene.tokens.push(Token::new(id, Spot::Tray(tray), art));
    }
    scene.verdict =
        view.outcome.map(|outcome| words::verdict(view.side, outcome)).unwrap_or_default();
    scene
}

/// The art of the men that a side no longer has. Each piece too many was once a pawn.
fn missing(start: &Board, now: &Board, side: Side) -> Vec<String> {
    let count = |board: &Board, role| board.men(side, role).count_ones() as usize;
    let gained = Role::PIECES.map(|role| count(now, role).saturating_sub(count(start, role)));
    let gone = |role| {
        let promoted = if role == Role::Pawn { gained.iter().sum() } else { 0 };
        vec![art::man(side, role); count(start, role).saturating_sub(count(now, role) + promoted)]
    };
    art::BY_RANK.into_iter().flat_map(gone).collect()
}
