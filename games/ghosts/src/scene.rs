//! The board as a seat sees it, with its own side at the bottom.

use bluffkit_core::Seat;
use bluffkit_core::scene::{Answer, Button, Mark, Pick, Place, Scene, Spot, Token};

use crate::board::{exits, neighbours, squares};
use crate::ghost::Ghost;
use crate::moves::Move;
use crate::words::Tip;
use crate::{Ghosts, Nature, Setup, Square, State, View, art, notation, words};

const START: u16 = 0;
const ESCAPE: u16 = 1;
/// The draw is announced when this few plies are left.
const COUNTDOWN: u32 = 40;
/// For so many plies a newcomer is only told how to move.
const OPENING: u32 = 4;

impl Ghosts {
    pub(crate) fn scene(&self, view: &View, draft: &[Pick]) -> Answer {
        let answer = if view.must_set_up() { set_up(view, draft) } else { self.play(view, draft) };
        answer.unwrap_or_else(Answer::Illegal)
    }

    pub(crate) fn reveal(&self, state: &State, view: &View) -> Scene {
        let mut all = view.clone();
        if let Some(setup) = state.setups[view.enemy().index()] {
            Ghost::all().for_each(|ghost| all.disclose(view.enemy(), ghost, setup.nature(ghost)));
        }
        board(&all)
    }

    fn play(&self, view: &View, draft: &[Pick]) -> Result<Answer, String> {
        let mut selected = None;
        for &pick in draft {
            notation::check_turn(view)?;
            let square = match pick {
                Pick::Button(_) => return Ok(Answer::Play(notation::read(view, "escape")?.into())),
                Pick::Place(place) => square_at(view, place)?,
            };
            selected = match (selected, notation::own_ghost(view, square)) {
                (Some(from), Ok(_)) if from == square => None,
                (_, Ok(_)) => Some(square),
                (Some(from), Err(_)) => {
                    return Ok(Answer::Play(notation::step(view, from, square)?.into()));
                }
                (None, Err(why)) => return Err(why),
            };
        }

        let mut scene = board(view);
        if !view.must_move() {
            return Ok(scene.into());
        }
        let ours = view.side(view.seat);
        let targets = selected.map_or(0, |from: Square| neighbours(from.bit()) & !ours.all);
        for square in squares(ours.all | targets) {
            let place = &mut scene.places[usize::from(place_of(view, square))];
            place.open = true;
            if Some(square) == selected {
                place.mark = Some(Mark::Selected);
            } else if targets & square.bit() != 0 {
                place.mark = Some(Mark::Target);
            }
        }
        let intruder = squares(view.side(view.enemy()).all & exits(view.enemy())).next();
        scene.status = match (selected, intruder) {
            _ if ours.good & exits(view.seat) != 0 => {
                scene.buttons.push(Button::new(ESCAPE, "Escape"));
                "Your good ghost can escape and win!".into()
            }
            (Some(from), _) => format!("Move the ghost on {from} to a marked square."),
            (None, Some(exit)) => {
                format!("Your move. If the ghost on {exit} is good, it escapes next.")
            }
            (None, None) => "Your move.".into(),
        };
        if let left @ ..=COUNTDOWN = self.max_plies.saturating_sub(view.plies) {
            scene.status += &format!(" Moves before a draw: {left}.");
        }
        scene.tip = Some(tip(view) as u8);
        scene.typing = notation::example(view);
        Ok(scene.into())
    }
}

/// What a newcomer most needs to know before this move.
fn tip(view: &View) -> Tip {
    let (ours, enemy) = (view.side(view.seat), view.side(view.enemy()).all);
    let our_corners = exits(view.enemy());
    if ours.good & exits(view.seat) != 0 {
        Tip::Escape
    } else if enemy & (our_corners | neighbours(our_corners)) != 0 {
        Tip::Guard
    } else if neighbours(ours.all) & enemy != 0 {
        Tip::Capture
    } else if view.plies < OPENING {
        Tip::Move
    } else {
        Tip::Bluff
    }
}

fn set_up(view: &View, draft: &[Pick]) -> Result<Answer, String> {
    let mut bad: Vec<Ghost> = Vec::new();
    for &pick in draft {
        let Pick::Place(place) = pick else {
            let missing = format!("Make {} more of your ghosts bad first.", 4 - bad.len());
            return Ok(Answer::Play(Move::Setup(Setup::with_bad(bad).ok_or(missing)?).into()));
        };
        let ghost = notation::own_ghost(view, square_at(view, place)?)?;
        match bad.iter().position(|&chosen| chosen == ghost) {
            Some(again) => drop(bad.remove(again)),
            None if bad.len() < 4 => bad.push(ghost),
            None => {
                return Err("Four are bad already. Pick a bad one to make it good again.".into());
            }
        }
    }
    let mut chosen = view.clone();
    bad.iter().for_each(|&ghost| chosen.disclose(view.seat, ghost, Nature::Bad));
    let mut scene = board(&chosen);
    for ghost in Ghost::all() {
        scene.places[usize::from(place_of(view, ghost.home(view.seat)))].open =
            bad.len() < 4 || bad.contains(&ghost);
    }
    scene.status = match bad.len() {
        0 => "Secretly pick four of your ghosts to be bad.".into(),
        4 => "Start when you are happy with your setup.".into(),
        picked => format!("Pick {} more to be bad.", 4 - picked),
    };
    scene.buttons.extend((bad.len() == 4).then(|| Button::new(START, "Start")));
    scene.tip = Some(Tip::SetUp as u8);
    scene.typing = notation::example(view);
    Ok(scene.into())
}

/// The position, with nothing to pick.
fn board(view: &View) -> Scene {
    let mut scene = Scene::default();
    for (y, x) in (0..6).flat_map(|y| (0..6).map(move |x| (y, x))) {
        let square = Square::at(x, 5 - y).seen_by(view.seat);
        let mut place = Place::new(square.to_string(), x.into(), y.into());
        place.dark = (x + y) % 2 == 1;
        if square.is_exit(view.seat) {
            place.caption = "exit↑".into();
        } else if square.is_exit(view.enemy()) {
            place.caption = "exit↓".into();
        }
        place.mark = view.last.and_then(|(from, to)| {
            (from == square).then_some(Mark::From).or((to == Some(square)).then_some(Mark::To))
        });
        scene.columns.extend((y == 0).then(|| place.name[..1].to_owned()));
        scene.rows.extend((x == 0).then(|| place.name[1..].to_owned()));
        scene.places.push(place);
    }
    scene.trays = vec!["You captured".into(), "You lost".into()];
    scene.trays.extend(view.escaped.map(|_| "Escaped".to_owned()));
    for owner in [Seat(0), Seat(1)] {
        for ghost in Ghost::all() {
            let is_ours = owner == view.seat;
            let tray = if view.escaped == Some((owner, ghost)) { 2 } else { is_ours.into() };
            let square = view.square(owner, ghost);
            let spot =
                square.map_or(Spot::Tray(tray), |square| Spot::Place(place_of(view, square)));
            let art = art::name(is_ours, view.nature(owner, ghost));
            let mut token = Token::new((8 * owner.0 + ghost.0).into(), spot, art);
            token.object = Some((owner, ghost.0.into()));
            scene.tokens.push(token);
        }
    }
    scene.verdict = view.outcome.map_or("", |outcome| words::verdict(view, outcome)).into();
    scene
}

fn place_of(view: &View, square: Square) -> u16 {
    let relative = square.seen_by(view.seat);
    (6 * (5 - relative.row()) + relative.column()).into()
}

fn square_at(view: &View, place: u16) -> Result<Square, String> {
    let place = u8::try_from(place).ok().filter(|&p| p < 36).ok_or("That is off the board.")?;
    Ok(Square::at(place % 6, 5 - place / 6).seen_by(view.seat))
}
