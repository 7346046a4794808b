//! The two systems that touch the referee.

use std::time::Duration;

use bevy_ecs::prelude::*;
use bluffkit_core::records::{Record, Unfinished};

use crate::authority::{Authority, Decision, Remote};
use crate::components::{Chair, Clock, Failure, Inbox, Intent, Person, Setting};

/// What the host should store.
pub enum Save {
    /// The game so far.
    Progress(Unfinished),
    /// The finished game.
    Finished(Record),
}

/// The referee. Its fields are private, so no other system can see a secret.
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

/// Takes the seats' decisions, rolls the dice, hands out percepts and sets the clocks.
pub(crate) fn referee(
    setting: Res<Setting>,
    mut umpire: ResMut<Umpire>,
    mut failure: ResMut<Failure>,
    mut seats: Query<(&Chair, &mut Intent, &mut Clock, &mut Inbox, Has<Person>)>,
) {
    let Umpire { authority, has_news, .. } = &mut *umpire;
    let now = setting.host.now();
    let mut in_order: Vec<(&Chair, _, _, _, _)> = Vec::new();
    for seat in &mut seats {
        in_order.insert(in_order.partition_point(|(chair, ..)| chair.0 < seat.0.0), seat);
    }

    for (Chair(seat), intent, clock, _, is_person) in &mut in_order {
        let waited = clock.0.map_or(Duration::ZERO, |began| now.saturating_sub(began));
        // In real time a person's action takes effect on the beat, and is the idle one if late.
        let beat = setting.beat.filter(|_| *is_person && clock.0.is_some());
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
        authority.take(*seat, decision).unwrap_or_else(|refusal| failure.blame(*seat, refusal));
    }

    authority.roll();
    for (Chair(seat), _, clock, inbox, _) in &mut in_order {
        let (percepts, payoff) = authority.news(*seat);
        inbox.payoff = payoff.filter(|_| *has_news).or(inbox.payoff);
        inbox.waiting.extend(percepts);
        clock.0 = authority.awaits(*seat).then(|| clock.0.unwrap_or(now));
    }
}

/// Offers the game for storing whenever it has changed.
pub(crate) fn record(mut umpire: ResMut<Umpire>) {
    if std::mem::take(&mut umpire.has_news) {
        umpire.save = umpire.authority.save();
    }
}
