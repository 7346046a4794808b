//! Holding back the steps of a setup, so that a person can correct it and then confirm it.
//!
//! A setup is the start of a game in which several seats each take a run of steps at once. A
//! person's steps are tried in a world of their own, in which no one else has acted, so that world
//! has no secret to give away.

use std::collections::VecDeque;

use bluffkit_core::game::Perspective;
use bluffkit_core::scene::{Button, Pick, Scene, Spot, Token};
use bluffkit_core::{Action, Rng, Ruleset, Seat, Turn};

/// The ids of the buttons that are added to the game's own.
pub(crate) const TAKE_BACK: u16 = u16::MAX;
pub(crate) const CONFIRM: u16 = u16::MAX - 1;
pub(crate) const FILL: u16 = u16::MAX - 2;
/// How many first actions are tried, to see whether any leads on to a second.
const TRIED: usize = 16;

/// An action, and the tokens that it put on the board.
struct Step {
    action: Action,
    tokens: Vec<Token>,
}

impl Step {
    fn fills(&self, place: u16) -> bool {
        self.tokens.iter().any(|token| token.spot == Spot::Place(place))
    }
}

pub(crate) struct Setup {
    game: Ruleset,
    seat: Seat,
    steps: Vec<Step>,
    /// While a step is being changed, that step and those that followed it.
    undone: VecDeque<Step>,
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
        self.steps.iter().map(|step| step.action)
    }

    /// Takes a step. If it replaces one, those that followed are taken again for as long as they can be.
    pub(crate) fn take(&mut self, action: Action) {
        self.undone.pop_front();
        self.push(action);
        self.redo();
    }

    /// Takes the steps that are left at random, each with a token to show if any has.
    pub(crate) fn fill(&mut self, rng: &mut Rng) {
        while !self.is_complete {
            let mut legal = Vec::new();
            self.view.legal(&mut legal);
            rng.shuffle(&mut legal);
            let shown =
                legal.iter().take(TRIED).find(|&&action| !self.placed_by(action).is_empty());
            let Some(&action) = shown.or(legal.first()) else { return };
            self.take(action);
        }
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
        let Some(step) = self.steps.iter().rposition(|step| step.fills(place)) else {
            return false;
        };
        self.steps.drain(step..).rev().for_each(|step| self.undone.push_front(step));
        self.replay();
        true
    }

    /// The game's scene, with the ways to correct the setup and to confirm it.
    pub(crate) fn scene(&self, draft: &[Pick]) -> Option<Scene> {
        let mut scene = self.view.scene(draft).into_scene()?;
        if self.is_complete {
            scene.places.iter_mut().for_each(|place| (place.open, place.mark) = (false, None));
            scene.buttons = vec![Button::new(CONFIRM, "Start")];
            // Those are for the first move.
            (scene.tip, scene.typing) = (None, String::new());
            scene.status = "Start when you are happy with your setup.".into();
        }
        for (at, place) in (0..).zip(&mut scene.places) {
            place.open |= self.steps.iter().any(|step| step.fills(at));
        }
        // Only the token that is being changed is lifted.
        for token in self.undone.iter().skip(1).flat_map(|step| &step.tokens) {
            let is_free = |other: &Token| other.id != token.id && other.spot != token.spot;
            scene.tokens.extend(scene.tokens.iter().all(is_free).then(|| token.clone()));
        }
        if !self.is_complete && scene.places.iter().any(|place| place.zone.is_none()) {
            scene.buttons.insert(0, Button::new(FILL, "Fill at random"));
        }
        if !self.steps.is_empty() || !self.undone.is_empty() {
            scene.buttons.insert(self.is_complete.into(), Button::aside(TAKE_BACK, "Take back"));
        }
        Some(scene)
    }

    /// Returns whether any step could be taken again.
    fn redo(&mut self) -> bool {
        let before = self.steps.len();
        while let Some(step) =
            self.undone.pop_front_if(|step| !self.is_complete && self.view.allows(step.action))
        {
            self.push(step.action);
        }
        self.steps.len() > before
    }

    fn push(&mut self, action: Action) {
        self.steps.push(Step { action, tokens: self.placed_by(action) });
        self.replay();
    }

    fn replay(&mut self) {
        let (view, goes_on) = rehearse(&self.game, self.seat, self.actions());
        (self.view, self.is_complete) = (view, !goes_on);
    }

    /// The tokens that an action would put on empty places.
    fn placed_by(&self, action: Action) -> Vec<Token> {
        let before = on_board(&*self.view);
        let (view, _) = rehearse(&self.game, self.seat, self.actions().chain([action]));
        let mut after = on_board(&*view);
        after.retain(|token| before.iter().all(|old| old.spot != token.spot));
        after
    }
}

/// A zone's places are numbered afresh in each scene, so its tokens are left out.
fn on_board(view: &dyn Perspective) -> Vec<Token> {
    let Scene { places, mut tokens, .. } = view.scene(&[]).into_scene().unwrap_or_default();
    let is_square = |at: u16| places.get(usize::from(at)).is_some_and(|place| place.zone.is_none());
    tokens.retain(|token| matches!(token.spot, Spot::Place(at) if is_square(at)));
    tokens
}
