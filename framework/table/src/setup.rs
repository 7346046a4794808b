//! Holding back the steps of a setup, so that a person can correct it and then confirm it.
//!
//! A setup is the start of a game in which several seats each take a run of steps at once. A
//! person's steps are tried in a world of their own, in which no one else has acted, so that world
//! has no secret to give away.

use std::collections::VecDeque;

use bluffkit_core::game::Perspective;
use bluffkit_core::scene::{Button, Pick, Scene, Spot};
use bluffkit_core::{Action, Ruleset, Seat, Turn};

/// The ids of the buttons that are added to the game's own.
pub(crate) const TAKE_BACK: u16 = u16::MAX;
pub(crate) const CONFIRM: u16 = u16::MAX - 1;
/// How many first actions are tried, to see whether any leads on to a second.
const TRIED: usize = 16;

pub(crate) struct Setup {
    game: Ruleset,
    seat: Seat,
    /// Each step, and the places on which it put a token.
    steps: Vec<(Action, Vec<u16>)>,
    /// While a step is being changed, that step and those that followed it.
    undone: VecDeque<Action>,
    /// What the seat would know after the steps.
    pub(crate) view: Box<dyn Perspective>,
    pub(crate) is_complete: bool,
}

/// What a seat would know after these actions of its own, and whether it would have more to do.
fn rehearse(
    game: &Ruleset,
    seat: Seat,
    actions: impl IntoIterator<Item = Action>,
) -> (Box<dyn Perspective>, bool) {
    let (mut world, mut view) = (game.start(), game.view(seat));
    for action in actions {
        world.apply(seat.into(), action, &mut |to, percept| {
            if to == seat {
                // The bytes are this game's own.
                view.observe(percept).ok();
            }
        });
    }
    (view, world.turn().awaits(seat.into()))
}

impl Setup {
    /// A seat's setup, if the game begins with one of several steps.
    pub(crate) fn begin(game: &Ruleset, seat: Seat) -> Option<Setup> {
        let Turn::Seats(awaited) = game.start().turn() else { return None };
        let (view, mut legal) = (game.view(seat), Vec::new());
        (awaited.contains(seat) && awaited.count() > 1).then(|| view.legal(&mut legal))?;
        let goes_on = |&first: &Action| rehearse(game, seat, [first]).1;
        legal.iter().take(TRIED).any(goes_on).then(|| Setup {
            game: game.clone(),
            seat,
            steps: Vec::new(),
            undone: VecDeque::new(),
            view,
            is_complete: false,
        })
    }

    pub(crate) fn actions(&self) -> impl Iterator<Item = Action> {
        self.steps.iter().map(|&(action, _)| action)
    }

    /// Takes a step. If it replaces one, those that followed are taken again for as long as they can be.
    pub(crate) fn take(&mut self, action: Action) {
        self.undone.pop_front();
        self.push(action);
        self.redo();
    }

    /// Takes back the last step, or else gives up changing one.
    pub(crate) fn take_back(&mut self) {
        if !self.redo() {
            self.undone.clear();
            self.steps.pop();
            self.replay();
        }
    }

    /// Goes back to the step that put a token on a place, and returns whether one did.
    pub(crate) fn change(&mut self, place: u16) -> bool {
        let Some(step) = self.steps.iter().rposition(|(_, filled)| filled.contains(&place)) else {
            return false;
        };
        self.steps.drain(step..).rev().for_each(|(action, _)| self.undone.push_front(action));
        self.replay();
        true
    }

    /// The game's scene, with the ways to correct the setup and to confirm it.
    pub(crate) fn scene(&self, draft: &[Pick]) -> Option<Scene> {
        let mut scene = self.view.scene(draft).into_scene()?;
        if self.is_complete {
            scene.places.iter_mut().for_each(|place| (place.open, place.mark) = (false, None));
            scene.buttons = vec![Button::new(CONFIRM, "Start")];
            scene.status = "Start when you are happy with your setup.".into();
        }
        for &place in self.steps.iter().flat_map(|(_, filled)| filled) {
            scene.places.get_mut(usize::from(place)).into_iter().for_each(|at| at.open = true);
        }
        if !self.steps.is_empty() || !self.undone.is_empty() {
            scene.buttons.insert(self.is_complete.into(), Button::aside(TAKE_BACK, "Take back"));
        }
        Some(scene)
    }

    /// Returns whether any step could be taken again.
    fn redo(&mut self) -> bool {
        let before = self.steps.len();
        while let Some(action) =
            self.undone.pop_front_if(|action| !self.is_complete && self.view.allows(*action))
        {
            self.push(action);
        }
        self.steps.len() > before
    }

    fn push(&mut self, action: Action) {
        let before = self.occupied();
        self.steps.push((action, Vec::new()));
        self.replay();
        let filled = self.occupied().into_iter().filter(|place| !before.contains(place)).collect();
        self.steps.pop();
        self.steps.push((action, filled));
    }

    fn replay(&mut self) {
        let (view, goes_on) = rehearse(&self.game, self.seat, self.actions());
        (self.view, self.is_complete) = (view, !goes_on);
    }

    /// The board's places that have a token. A zone's are numbered afresh in each scene.
    fn occupied(&self) -> Vec<u16> {
        let scene = self.view.scene(&[]).into_scene().unwrap_or_default();
        let on_board = (0..).zip(&scene.places).filter(|(_, place)| place.zone.is_none());
        let is_held = |&place: &u16| scene.tokens_at(Spot::Place(place)).next().is_some();
        on_board.map(|(index, _)| index).filter(is_held).collect()
    }
}
