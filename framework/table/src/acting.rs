//! From a person's inputs to a decision.

use bevy_ecs::prelude::*;
use bluffkit_core::game::Perspective;
use bluffkit_core::scene::{Answer, Pick};
use bluffkit_core::{Action, Ruleset, Seat};

use crate::Input;
use crate::components::{Clock, Intent, Person, Setting, TableSeat, View};
use crate::messages::SeatInput;
use crate::setup::{CONFIRM, FILL, Setup, TAKE_BACK};

const UNCONFIRMED: &str = "Start, or pick something of yours to change it.";
const ILLEGAL: &str = "The rules do not allow that.";

/// Turns people's inputs into actions. Those after a finished action wait for the next tick.
pub(crate) fn input(
    setting: Res<Setting>,
    mut sent: ResMut<Messages<SeatInput>>,
    mut seats: Query<(&TableSeat, &mut Person, &View, &Clock, &mut Intent)>,
) {
    for SeatInput { seat, input } in sent.drain() {
        if let Some((_, mut person, ..)) = seats.iter_mut().find(|(at, ..)| at.0 == seat) {
            person.inputs.push_back(input);
        }
    }
    for (&TableSeat(seat), mut person, view, clock, mut intent) in &mut seats {
        let has_turn = clock.has_turn();
        // Touching a person with nothing to do would have their scene built again.
        while !person.inputs.is_empty() || has_turn && !person.queued.is_empty() {
            let acted = if has_turn && let Some(action) = person.queued.pop_front() {
                play(view, Some(action)).inspect_err(|_| person.queued.clear())
            } else if let Some(input) = person.inputs.pop_front() {
                person.notice = None;
                act((&setting.game, seat), &mut person, view, has_turn, input)
            } else {
                break;
            };
            match acted {
                Ok(Intent::Undecided) => {}
                Ok(decided) => {
                    *intent = decided;
                    person.draft.clear();
                    break;
                }
                Err(why) => person.notice = Some(why),
            }
        }
    }
}

fn play(view: &View, action: Option<Action>) -> Result<Intent, String> {
    let allowed = action.filter(|action| view.known.allows(*action));
    allowed.map(Intent::Play).ok_or_else(|| ILLEGAL.into())
}

fn act(
    (game, seat): (&Ruleset, Seat),
    person: &mut Person,
    view: &View,
    has_turn: bool,
    input: Input,
) -> Result<Intent, String> {
    match input {
        Input::Resign => return Ok(Intent::Resign),
        Input::Cancel => person.draft.clear(),
        Input::Mark(place, kind) => {
            person.markers.put(game.info(), &*view.known, &[place], kind)?
        }
        Input::Unmark => person.markers.all.clear(),
        Input::Note(text) => person.markers.obey(game.info(), &*view.known, &text)?,
        _ if !has_turn => return Err("It is not your turn.".into()),
        Input::Random => return enter(person, view, None),
        Input::Text(text) => return enter(person, view, Some(&text)),
        Input::Pick(pick) => {
            if person.setup.is_none() && view.percepts.is_empty() {
                person.setup = Setup::begin(game, seat);
            }
            if person.setup.is_some() {
                pick_in_setup(person, pick)?;
            } else if let Some(action) = follow(&*view.known, &mut person.draft, pick)? {
                return play(view, Some(action));
            }
        }
    }
    Ok(Intent::Undecided)
}

/// Adds a pick to a draft, and returns the action if that makes one.
fn follow(
    known: &dyn Perspective,
    draft: &mut Vec<Pick>,
    pick: Pick,
) -> Result<Option<Action>, String> {
    draft.push(pick);
    let refusal = match known.scene(draft) {
        Answer::Show(_) => return Ok(None),
        Answer::Play(action) if known.allows(action) => return Ok(Some(action)),
        Answer::Illegal(why) => why,
        _ => ILLEGAL.into(),
    };
    draft.pop();
    Err(refusal)
}

fn pick_in_setup(person: &mut Person, pick: Pick) -> Result<(), String> {
    let Some(setup) = &mut person.setup else { return Ok(()) };
    let followed = match pick {
        Pick::Button(CONFIRM) if setup.is_complete => {
            person.queued = setup.actions().collect();
            person.setup = None;
            return Ok(());
        }
        Pick::Button(FILL) => {
            person.draft.clear();
            // Each press gives another setup.
            person.seed = person.seed.derive("fill", 0);
            setup.fill(&mut person.seed.rng());
            return Ok(());
        }
        Pick::Button(TAKE_BACK) => {
            person.draft.clear();
            setup.take_back();
            return Ok(());
        }
        _ if setup.is_complete => Err(UNCONFIRMED.into()),
        _ => follow(&*setup.view, &mut person.draft, pick),
    };
    match (followed, pick) {
        (Ok(None), _) => return Ok(()),
        (Ok(Some(action)), _) => setup.take(action),
        (Err(_), Pick::Place(place)) if setup.change(place) => {}
        (Err(why), _) => return Err(why),
    }
    person.draft.clear();
    Ok(())
}

/// Plays a typed action, or with no text a random one. That confirms any setup so far.
fn enter(person: &mut Person, view: &View, text: Option<&str>) -> Result<Intent, String> {
    let known = person.setup.as_ref().map_or(&*view.known, |setup| &*setup.view);
    let action = match text {
        _ if person.setup.as_ref().is_some_and(|setup| setup.is_complete) => {
            return Err(UNCONFIRMED.into());
        }
        Some(text) => Some(known.interpret(text)?),
        None => {
            let mut legal = Vec::new();
            known.legal(&mut legal);
            person.seed.derive("random", view.log.len() as u64).rng().pick(&legal)
        }
    };
    match person.setup.take() {
        Some(setup) => person.queued = setup.actions().chain(action).collect(),
        None => return play(view, action),
    }
    Ok(Intent::Undecided)
}
