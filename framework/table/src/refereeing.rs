//! The two systems that touch the referee.

use std::time::Duration;

use bevy_ecs::prelude::*;
use bluffkit_core::records::{Ending, Header, Record, Unfinished};
use bluffkit_core::{Referee, Turn};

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
    referee: Referee,
    header: Header,
    has_news: bool,
    save: Option<Save>,
}

impl Umpire {
    pub(crate) fn new(referee: Referee, header: Header) -> Umpire {
        Umpire { referee, header, has_news: true, save: None }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.referee.turn() == Turn::Over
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
    let Umpire { referee, has_news, .. } = &mut *umpire;
    let now = setting.host.now();
    let mut seats: Vec<_> = seats.iter_mut().collect();
    seats.sort_by_key(|(chair, ..)| chair.0);

    for (Chair(seat), intent, clock, _, is_person) in &mut seats {
        let waited = clock.0.map_or(Duration::ZERO, |began| now.saturating_sub(began));
        // In real time a person's action takes effect on the beat, and is the idle one if late.
        let beat = setting.game.info().real_time.filter(|_| *is_person && clock.0.is_some());
        let action = match (&**intent, beat) {
            (Intent::Resign, _) => None,
            (_, Some(beat)) if waited.as_millis() < beat.tick_ms.into() => continue,
            (&Intent::Play(action), _) => Some(action),
            (Intent::Undecided, Some(beat)) => Some(beat.idle),
            (Intent::Undecided, None) => continue,
        };
        (**intent, clock.0) = (Intent::Undecided, None);
        if referee.turn() == Turn::Over {
            continue;
        }
        *has_news = true;
        let think_ms = waited.as_millis().try_into().unwrap_or(u32::MAX);
        match action.map(|action| referee.play((*seat).into(), action, think_ms)) {
            None => referee.stop(Ending::Resigned(*seat)),
            Some(Err(refusal)) => failure.blame(*seat, refusal),
            Some(Ok(())) => {}
        }
    }

    referee.roll();
    for (Chair(seat), _, clock, inbox, _) in &mut seats {
        if let Some(scores) = referee.scores().filter(|_| *has_news) {
            inbox.payoff = Some(scores[seat.index()]);
        }
        inbox.waiting.extend(referee.news(*seat).iter().cloned());
        clock.0 = referee.turn().awaits((*seat).into()).then(|| clock.0.unwrap_or(now));
    }
}

/// Offers the game for storing whenever it has changed.
pub(crate) fn record(mut umpire: ResMut<Umpire>) {
    if std::mem::take(&mut umpire.has_news) {
        let Umpire { referee, header, save, .. } = &mut *umpire;
        *save = Some(match referee.record(header.clone()) {
            Some(record) => Save::Finished(record),
            None => Save::Progress(referee.suspend(header.clone())),
        });
    }
}
