//! Who sits where, and the host's choice of that before the first game.

use bluffkit_core::Seat;
use bluffkit_core::records::Player;
use serde::{Deserialize, Serialize};

use crate::connection::{Candidate, Connection, Phase};
use crate::journal::Tie;
use crate::link::Side;
use crate::message::CloseReason;
use crate::{Link, LinkError, Trust};

/// Who a host wants in a seat.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Occupant {
    /// The host's own player.
    Host,
    /// Whoever joins.
    Guest,
    /// An agent that the host runs.
    Computer(Player),
}

/// Who has a seat once the guests are tied.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Place {
    Host,
    /// The guest at the other end of this tie.
    Guest(u8),
    Computer(Player),
}

/// The host first, if it plays, and then each guest.
pub(crate) fn usual_places(trust: Trust, guests: usize) -> Vec<Place> {
    let host = (trust != Trust::Referee).then_some(Place::Host);
    host.into_iter().chain((0..guests as u8).map(Place::Guest)).collect()
}

/// Whether some places seat the host, if it plays, and each of so many guests just once.
pub(crate) fn seats_everyone(places: &[Place], trust: Trust, guests: usize) -> bool {
    let (needed, is_person) =
        (usual_places(trust, guests), |place: &&Place| !matches!(place, Place::Computer(_)));
    places.iter().filter(is_person).count() == needed.len()
        && needed.iter().all(|place| places.contains(place))
}

/// A seat while guests are still coming.
pub(crate) struct Chair {
    pub(crate) occupant: Occupant,
    /// The guest who has it, or had it last and gets it again on coming back.
    last_guest: Option<Tie>,
}

impl Chair {
    pub(crate) fn new(occupant: Occupant) -> Chair {
        Chair { occupant, last_guest: None }
    }

    /// Whether a connection is that of the guest who has it.
    pub(crate) fn is_for(&self, connection: &Connection) -> bool {
        let keys = self.last_guest.as_ref().zip(candidate_of(connection));
        keys.is_some_and(|(tie, candidate)| tie.key == candidate.tie.key)
    }

    pub(crate) fn guest<'a>(&self, connections: &'a [Connection]) -> Option<&'a Candidate> {
        candidate_of(connections.iter().find(|connection| self.is_for(connection))?)
    }
}

pub(crate) fn candidate_of(connection: &Connection) -> Option<&Candidate> {
    match &connection.phase {
        Phase::Confirming(candidate) if connection.is_live() => Some(candidate),
        _ => None,
    }
}

/// Gives each guest who has just come a chair: their own, or else one that no one has had.
pub(crate) fn show_in(chairs: &mut [Chair], connections: &[Connection]) {
    for connection in connections {
        let is_seated = chairs.iter().any(|chair| chair.is_for(connection));
        let Some(Candidate { tie, .. }) = candidate_of(connection).filter(|_| !is_seated) else {
            continue;
        };
        let free = chairs.iter_mut().filter(|chair| {
            chair.occupant == Occupant::Guest && chair.guest(connections).is_none()
        });
        let rank = |chair: &&mut Chair| match &chair.last_guest {
            Some(last) if last.player == tie.player => 0,
            None => 1,
            Some(_) => 2,
        };
        free.min_by_key(rank).into_iter().for_each(|chair| chair.last_guest = Some(tie.clone()));
    }
}

fn check(occupants: &[&Occupant], seats: usize, trust: Trust) -> Result<(), LinkError> {
    let hosts = occupants.iter().filter(|occupant| ***occupant == Occupant::Host).count();
    Err(LinkError::Seating(match (trust, hosts) {
        _ if occupants.len() != seats => "someone in each seat of its game",
        (Trust::Referee, 1..) => "no seat for a host who only referees",
        (Trust::Sealed | Trust::Host, 0 | 2..) => "just one seat for you",
        _ if !occupants.contains(&&Occupant::Guest) => "a friend on another device",
        _ => return Ok(()),
    }))
}

impl Link {
    /// Says who is to sit in each seat of a host's first game. By default the host has the first, and
    /// guests have the rest in the order that they come.
    pub fn set_table(&mut self, occupants: Vec<Occupant>) -> Result<(), LinkError> {
        if let Side::Host(host) = &mut self.side {
            check(&Vec::from_iter(&occupants), host.game.seats(), host.offer.trust)?;
            host.chairs = occupants.into_iter().map(Chair::new).collect();
        }
        Ok(())
    }

    /// Gives one seat to someone else before the first game. A guest who has it is sent away.
    pub fn reseat(&mut self, seat: Seat, occupant: Occupant) -> Result<(), LinkError> {
        let Side::Host(host) = &mut self.side else { return Ok(()) };
        let mut occupants = Vec::from_iter(host.chairs.iter().map(|chair| &chair.occupant));
        let Some(changed) = occupants.get_mut(seat.index()) else { return Ok(()) };
        *changed = &occupant;
        check(&occupants, host.game.seats(), host.offer.trust)?;
        let old = std::mem::replace(&mut host.chairs[seat.index()], Chair::new(occupant));
        for connection in self.pool.connections.iter_mut().filter(|its| old.is_for(its)) {
            connection.close(CloseReason::Declined, self.now);
        }
        Ok(())
    }

    /// Has two seats change hands before the first game.
    pub fn swap_seats(&mut self, a: Seat, b: Seat) {
        if let Side::Host(host) = &mut self.side
            && a.index().max(b.index()) < host.chairs.len()
        {
            host.chairs.swap(a.index(), b.index());
        }
    }

    /// Has a host's first game wait for [`Link::start`]. Otherwise it begins when all have come.
    pub fn wait_for_start(&mut self) {
        if let Side::Host(host) = &mut self.side {
            host.is_waiting = true;
        }
    }

    /// Whether this is a host that only waits to be told to start.
    pub fn may_start(&self) -> bool {
        matches!(&self.side, Side::Host(host) if host.ready_ties(&self.pool.connections).is_some())
    }

    /// Begins the first game at the next poll, if it [may](Link::may_start).
    pub fn start(&mut self) {
        let may_start = self.may_start();
        if let Side::Host(host) = &mut self.side {
            host.is_started = may_start;
        }
    }
}
