//! From a person's inputs to a decision.

use bevy_ecs::prelude::*;
use bluffkit_core::Action;
use bluffkit_core::game::Info;
use bluffkit_core::scene::Answer;

use crate::Input;
use crate::components::{Clock, Intent, Person, Setting, TableSeat, View};
use crate::messages::SeatInput;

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
    for (_, mut person, view, clock, mut intent) in &mut seats {
        // Touching a person with nothing to do would have their scene built again.
        while !person.inputs.is_empty() {
            let Some(input) = person.inputs.pop_front() else { break };
            person.notice = None;
            match act(setting.game.info(), &mut person, view, clock.has_turn(), input) {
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

fn act(
    info: &Info,
    person: &mut Person,
    view: &View,
    has_turn: bool,
    input: Input,
) -> Result<Intent, String> {
    let mut legal = Vec::new();
    view.known.legal(&mut legal);
    let action: Option<Action> = match input {
        Input::Resign => return Ok(Intent::Resign),
        Input::Cancel => {
            person.draft.clear();
            return Ok(Intent::Undecided);
        }
        Input::Mark(place, kind) => {
            person.markers.put(info, &*view.known, &[place], kind)?;
            return Ok(Intent::Undecided);
        }
        Input::Unmark => {
            person.markers.all.clear();
            return Ok(Intent::Undecided);
        }
        Input::Note(text) => {
            person.markers.obey(info, &*view.known, &text)?;
            return Ok(Intent::Undecided);
        }
        _ if !has_turn => return Err("It is not your turn.".into()),
        Input::Random => person.seed.derive("random", view.log.len() as u64).rng().pick(&legal),
        Input::Text(text) => Some(view.known.interpret(&text)?),
        Input::Pick(pick) => {
            person.draft.push(pick);
            match view.known.scene(&person.draft) {
                Answer::Show(_) => return Ok(Intent::Undecided),
                Answer::Play(action) => Some(action),
                Answer::Illegal(why) => {
                    person.draft.pop();
                    return Err(why);
                }
                _ => None,
            }
        }
    };
    let allowed = action.filter(|action| view.known.allows(*action));
    allowed.map(Intent::Play).ok_or_else(|| "The rules do not allow that.".into())
}
