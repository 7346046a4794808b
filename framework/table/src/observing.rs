//! Percepts become views, evidence and beliefs.

use bevy_ecs::prelude::*;
use bluffkit_core::playing::AgentError;
use bluffkit_core::profiling::Change;

use crate::components::{Beliefs, Chair, Computer, Evidences, Failure, Inbox, Person, View};

/// Feeds each seat its own percepts.
pub(crate) fn observe(
    mut failure: ResMut<Failure>,
    mut people: Query<(&Chair, &Inbox, &mut View, &mut Person)>,
    mut computers: Query<(&Chair, &Inbox, &mut Computer, &mut Evidences)>,
) {
    for (chair, inbox, mut view, mut person) in &mut people {
        for percept in &inbox.0 {
            let line = view.known.narrate(percept);
            view.log.extend(line);
            person.draft.clear();
            person.notice = None;
            view.known.observe(percept).unwrap_or_else(|error| failure.blame(chair.0, error));
        }
    }
    for (chair, inbox, mut computer, mut evidences) in &mut computers {
        let mut feed = |percept: &Vec<u8>| {
            computer.0.observe(percept)?;
            for (extractor, unread) in &mut evidences.0 {
                if extractor.observe(percept)? != Change::None {
                    unread.push(extractor.evidence().clone());
                }
            }
            Ok::<(), AgentError>(())
        };
        inbox
            .0
            .iter()
            .try_for_each(&mut feed)
            .unwrap_or_else(|error| failure.blame(chair.0, error));
    }
}

/// Reads new evidence, and hands each agent the belief that follows.
pub(crate) fn profile(
    mut failure: ResMut<Failure>,
    mut seats: Query<(&Chair, &mut Evidences, &mut Beliefs, &mut Computer)>,
) {
    for (chair, mut evidences, mut beliefs, mut computer) in &mut seats {
        for ((_, unread), (subject, believer)) in evidences.0.iter_mut().zip(&mut beliefs.0) {
            for evidence in unread.drain(..) {
                match believer.update(&evidence) {
                    Ok(belief) => computer.0.believe(*subject, &belief),
                    Err(error) => failure.blame(chair.0, error),
                }
            }
        }
    }
}
