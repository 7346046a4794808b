//! Who is at the table. A guest is tied only to the host, so the host tells it of the others.

use std::time::Duration;

use bluffkit_core::records::Player;
use bluffkit_core::{Seat, Spec, Wire};
use serde::{Deserialize, Serialize};

use crate::connection::Connection;
use crate::host::Host;
use crate::journal::Entry;
use crate::link::Side;
use crate::message::{ROSTER, introduced, tidy};
use crate::receive::LONGEST_STRANGE;
use crate::seating::Place;
use crate::series::Series;
use crate::shared::Shared;
use crate::{Link, Occupant};

/// Everyone at a table.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Roster {
    /// Which of the link's games it is for, from 1, or 0 before the first.
    pub(crate) number: u32,
    /// By seat.
    pub seats: Vec<Attendee>,
    /// This device's seat, if it has one.
    pub own: Option<Seat>,
    pub(crate) is_paused: bool,
}

/// Whoever has one seat.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Attendee {
    /// It is `None` while the seat waits for a guest.
    pub player: Option<Player>,
    /// For how long the host has had no link to them. On the wire it is since when, by the host's clock.
    pub away: Option<Duration>,
    /// Whether they have asked for a pause.
    pub wants_pause: bool,
    /// Whether they are an agent that took the seat over in this game.
    pub is_substitute: bool,
    /// On the host before the first game, the code that this guest's screen should show too.
    #[serde(skip)]
    pub code: Option<String>,
}

/// A roster as a guest has it.
pub(crate) struct HeardRoster {
    pub(crate) roster: Roster,
    /// The host's clock when it was sent, and this device's when it came.
    sent_at: Duration,
    heard_at: Duration,
}

impl Shared {
    pub(crate) fn hear_roster(&mut self, content: &[u8], now: Duration) {
        let Ok((mut roster, sent_at)) = <(Roster, Duration)>::decode(content) else { return };
        for attendee in &mut roster.seats {
            attendee.player = attendee.player.as_ref().map(tidy);
        }
        let wants_pause = |roster: &Roster| {
            let own = roster.own.and_then(|seat| roster.seats.get(seat.index()));
            own.is_some_and(|own| own.wants_pause)
        };
        let was_noted = self.roster.as_ref().is_some_and(|heard| wants_pause(&heard.roster));
        self.wishes.own &= !was_noted || wants_pause(&roster) || roster.is_paused;
        self.roster = Some(HeardRoster { roster, sent_at, heard_at: now });
    }

    /// Writes down the substitutes that a guest has been told of.
    pub(crate) fn follow_roster(&mut self) {
        let (Some(HeardRoster { roster, .. }), Some(series)) = (&self.roster, &mut self.series)
        else {
            return;
        };
        let seats = series.game.info().all_seats().zip(&roster.seats);
        for (seat, attendee) in seats.filter(|(_, attendee)| attendee.is_substitute) {
            if let Some(agent) = attendee.player.clone().filter(|_| roster.number == series.games) {
                series.enter(Entry::Substituted(seat, agent));
            }
        }
    }
}

impl Link {
    /// Everyone at the table, if this device is the host or has been told. A host that simply plays
    /// one guest tells it nothing.
    pub fn roster(&self) -> Option<Roster> {
        let (mut roster, hosts_clock) = match (&self.side, &self.shared.roster) {
            (Side::Host(host), _) => (self.hosts_roster(host), self.now),
            (Side::Guest(_), heard) => {
                let HeardRoster { roster, sent_at, heard_at } = heard.as_ref()?;
                (roster.clone(), sent_at.saturating_add(self.now.saturating_sub(*heard_at)))
            }
        };
        for attendee in &mut roster.seats {
            attendee.away = attendee.away.map(|since| hosts_clock.saturating_sub(since));
        }
        let number = self.shared.series.as_ref().map_or(0, |series| series.games);
        (roster.number == number && roster.seats.len() == self.terms()?.0.seats()).then_some(roster)
    }

    fn hosts_roster(&self, host: &Host) -> Roster {
        match &self.shared.series {
            Some(series) => self.roster_in_play(series),
            None => self.roster_of_lobby(host),
        }
    }

    fn roster_of_lobby(&self, host: &Host) -> Roster {
        let seats = host.chairs.iter().map(|chair| {
            let guest = chair.guest(&self.pool.connections);
            let player = match &chair.occupant {
                Occupant::Host => Some(self.shared.player.clone()),
                Occupant::Guest => guest.map(|guest| guest.tie.player.clone()),
                Occupant::Computer(agent) => Some(briefly(agent)),
            };
            Attendee { player, code: guest.map(|guest| guest.code.clone()), ..Attendee::default() }
        });
        let own = host.chairs.iter().position(|chair| chair.occupant == Occupant::Host);
        let own = own.map(|seat| Seat(seat as u8));
        Roster { number: 0, seats: seats.collect(), own, is_paused: false }
    }

    fn roster_in_play(&self, series: &Series) -> Roster {
        let (current, wishes) = (series.current.as_ref(), &self.shared.wishes);
        let players = current.map_or(&[][..], |game| &game.header.players);
        let seats = series.game.info().all_seats().zip(players).map(|(seat, player)| {
            let (away, wants_pause) = match *series.place_at(seat) {
                Place::Host => (None, wishes.own),
                Place::Guest(tie) => (
                    self.timeouts.lost.get(usize::from(tie)).copied().flatten(),
                    wishes.guests.contains(&tie.into()),
                ),
                Place::Computer(_) => (None, false),
            };
            let is_substitute = current.is_some_and(|game| game.substitutes.contains(&seat));
            Attendee { player: Some(player.clone()), away, wants_pause, is_substitute, code: None }
        });
        Roster {
            number: series.games,
            seats: seats.collect(),
            own: current.and_then(|game| game.seat),
            is_paused: self.is_paused(),
        }
    }

    /// Tells each guest who is at the table, if that has changed and is not plain anyway.
    pub(crate) fn send_rosters(&mut self) {
        let Side::Host(host) = &self.side else { return };
        let (mut roster, series) = (self.hosts_roster(host), self.shared.series.as_ref());
        let is_news = host.is_waiting && series.is_none()
            || roster.seats.len() > 2
            || roster.seats.iter().any(|attendee| attendee.wants_pause)
            || series
                .and_then(|series| series.current.as_ref())
                .is_some_and(|game| game.was_paused);
        let seat_of = |connection: &Connection| match (connection.tie(), series) {
            (Some(tie), Some(series)) => series.seat_of_tie(tie),
            _ => Some(Seat(host.chairs.iter().position(|chair| chair.is_for(connection))? as u8)),
        };
        for connection in self.pool.connections.iter_mut().filter(|its| its.is_live()) {
            roster.own = seat_of(connection);
            let told = roster.to_wire();
            // A guest that has not confirmed the code takes only short messages.
            let fits = connection.tie().is_some() || told.len() < LONGEST_STRANGE - 32;
            let is_due = (is_news || !connection.roster.is_empty()) && told != connection.roster;
            if roster.own.is_some() && is_due && fits {
                connection.channel.send(&[&[ROSTER], &told[..], &self.now.to_wire()].concat());
                connection.roster = told;
            }
        }
    }
}

/// An agent by its name and its level alone.
fn briefly(agent: &Player) -> Player {
    let Some(Ok(spec)) = agent.agent.as_deref().map(str::parse::<Spec>) else {
        return introduced(agent);
    };
    let level = spec.option("n").into_iter();
    let brief = level.fold(Spec::named(spec.name()), |brief, level| brief.with("n", level));
    introduced(&Player::agent(&agent.name, brief))
}
