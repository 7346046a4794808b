//! The systems that touch the match.

use std::time::Duration;

use bevy_ecs::prelude::*;
use bluffkit_core::Seat;
use bluffkit_core::playing::MatchError;

use crate::Save;
use crate::authority::{Authority, Decision, Remote};
use crate::components::{Clock, Computer, Failure, Intent, Person, Setting, TableSeat, View};
use crate::messages::{Finished, Told};

/// The match. Its type is private, so no outside system can ask for it.
#[derive(Resource)]
pub(crate) struct Umpire {
    authority: Authority,
    has_news: bool,
    save: Option<Save>,
}

impl Umpire {
    pub(crate) fn new(authority: Authority) -> Umpire {
        Umpire { authority, has_news: true, save: None }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.authority.is_over()
    }

    pub(crate) fn is_thinking(&self, seat: Seat) -> bool {
        self.authority.is_thinking(seat)
    }

    /// The mailbox of a table whose rules are kept elsewhere, to be read or filled.
    pub(crate) fn remote(&mut self) -> Option<&mut Remote> {
        let Authority::Remote(remote) = &mut self.authority else { return None };
        self.has_news |= remote.payoff.is_none();
        Some(remote)
    }

    pub(crate) fn take_save(&mut self) -> Option<Save> {
        self.save.take()
    }
}

/// Gives each agent that has something to think about a slice of time.
pub(crate) fn think(
    setting: Res<Setting>,
    mut umpire: ResMut<Umpire>,
    mut failure: ResMut<Failure>,
    mut seats: Query<(&TableSeat, &mut Intent), With<Computer>>,
) {
    let Some(slice) = setting.slice else { return };
    for (&TableSeat(seat), mut intent) in &mut seats {
        match umpire.authority.think(seat, &*setting.host, slice) {
            Ok(Some(action)) => *intent = Intent::Play(action),
            Ok(None) => {}
            Err(error) => failure.note(error),
        }
    }
}

/// Takes the seats' decisions, sets the clocks, and offers the game for storing if it has changed.
pub(crate) fn referee(
    setting: Res<Setting>,
    mut umpire: ResMut<Umpire>,
    mut failure: ResMut<Failure>,
    mut finished: MessageWriter<Finished>,
    mut seats: Query<(&TableSeat, &mut Intent, &mut Clock, Has<Person>)>,
) {
    let Umpire { authority, has_news, save } = &mut *umpire;
    let (now, mut in_order) = (setting.host.now(), Vec::from_iter(&mut seats));
    in_order.sort_unstable_by_key(|(seat, ..)| seat.0);

    for (TableSeat(seat), intent, clock, is_person) in &mut in_order {
        let waited = clock.0.map_or(Duration::ZERO, |began| now.saturating_sub(began));
        // In real time a person's action takes effect on the beat, and is the idle one if late.
        let beat = setting.beat.filter(|_| *is_person && clock.has_turn());
        let action = match (&**intent, beat) {
            (Intent::Resign, _) => None,
            (_, Some(beat)) if waited.as_millis() < beat.tick_ms.into() => continue,
            (&Intent::Play(action), _) => Some(action),
            (Intent::Undecided, Some(beat)) => Some(beat.idle),
            (Intent::Undecided, None) => continue,
        };
        (**intent, clock.0) = (Intent::Undecided, None);
        if authority.is_over() {
            continue;
        }
        *has_news = true;
        let think_ms = waited.as_millis().try_into().unwrap_or(u32::MAX);
        let decision = action.map_or(Decision::Resign, |action| Decision::Play(action, think_ms));
        authority.take(*seat, decision).unwrap_or_else(|error| failure.note(error));
    }

    for &mut (&TableSeat(seat), _, ref mut clock, _) in &mut in_order {
        clock.0 = authority.awaits(seat).then(|| clock.0.unwrap_or(now));
        if *has_news && let Some(payoff) = authority.payoff(seat) {
            finished.write(Finished { seat, payoff });
        }
    }
    if std::mem::take(has_news) {
        *save = authority.save();
    }
}

/// Feeds each person their own percepts.
pub(crate) fn observe(
    mut umpire: ResMut<Umpire>,
    mut failure: ResMut<Failure>,
    mut told: MessageWriter<Told>,
    mut people: Query<(&TableSeat, &mut View, &mut Person)>,
) {
    for (&TableSeat(seat), mut view, mut person) in &mut people {
        for percept in umpire.authority.news(seat) {
            // A percept from another device may hold any text.
            let line = view.known.narrate(&percept).map(|line| line.replace(char::is_control, " "));
            view.log.extend(line.clone());
            told.write(Told { seat, line });
            person.draft.clear();
            person.notice = None;
            if let Err(error) = view.known.observe(&percept) {
                failure.note(MatchError::Seat { seat, cause: error.to_string() });
            }
            view.percepts.push(percept);
            person.markers.give_way(&*view.known);
        }
    }
}
