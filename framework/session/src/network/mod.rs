//! Games with other devices: a link, the table that it feeds, and the storage that keeps both.

mod clock;
mod computers;
mod saved;
mod status;

use std::time::Duration;

use bluffkit_core::playing::AgentPlan;
use bluffkit_core::playing::Seating;
use bluffkit_core::records::{COMPUTER, GameLock, Header, Player, Record, RecordId, Unfinished};
use bluffkit_core::{Ruleset, Seat, Seed, Transport};
use bluffkit_link::{Device, Link, NamedTransport, Route, Seated};
use bluffkit_table::{Decision, Table};

use clock::Clock;
use computers::Computers;
pub use saved::SavedNetworkSession;

use crate::players::REMOTE;
use crate::{Result, Services, Session};

/// Who takes part at this device.
#[non_exhaustive]
pub struct Entrant {
    /// Their name, and the agent if one plays.
    pub player: Player,
    /// What the transports were made from. It is stored, so that they come back at the same addresses.
    pub link_seed: Seed,
    /// The agent's seed; by default, one that no one can guess.
    pub seed: Option<Seed>,
    /// How long another device may be out of reach before the game can be claimed.
    pub patience: Duration,
    /// For a host, the agent that can take over a seat that is left.
    pub substitute: Option<AgentPlan>,
}

impl Entrant {
    /// An entrant with a minute's patience.
    pub fn new(player: Player, link_seed: Seed) -> Entrant {
        Entrant {
            player,
            link_seed,
            seed: None,
            patience: Duration::from_secs(60),
            substitute: None,
        }
    }
}

/// A run of games with the same other devices.
pub struct NetworkSession {
    /// The protocol's end of it.
    pub link: Link,
    /// The latest game, once one has begun, unless this device only referees.
    pub session: Option<Session>,
    /// Whether it was begun earlier.
    pub is_resumed: bool,
    services: Services,
    clock: Clock,
    entrant: Entrant,
    plan: Option<AgentPlan>,
    computers: Computers,
    /// The id that the journal is kept under, and its lock once it is.
    id: RecordId,
    lock: Option<Box<dyn GameLock>>,
    /// What was last stored under it, to be stored again when only the markers change.
    stored: Option<Unfinished>,
    /// The number of the game that the session is for, and of the last that was recorded.
    number: u32,
    recorded: u32,
    /// Once it has said goodbye, whether its journal is to be kept.
    pub(crate) leaving: Option<bool>,
    /// That record's place in storage, until the session has been given it.
    place: Option<u64>,
    /// How many percepts the table has been given.
    told: usize,
    /// The transports' names.
    transport_names: Vec<String>,
}

fn device(services: &Services, entrant: &Entrant) -> Result<Device> {
    let halves = [services.random()?, services.random()?];
    let entropy = std::array::from_fn(|at| halves.as_flattened()[at]);
    let date = (services.date)() - services.host.now().as_secs() as i64;
    let mut device = Device::new(entrant.player.clone(), entropy, date);
    device.patience = entrant.patience;
    device.substitute =
        entrant.substitute.as_ref().map(|plan| Player::agent(COMPUTER, plan.spec()));
    Ok(device)
}

fn renamed(player: &Player, name: String) -> Player {
    let mut player = player.clone();
    player.name = name;
    player
}

/// Another device's player, whose games must not be taken for the person's here, or the computer's.
fn apart(local: &Player, other: &Player) -> Player {
    let are_agents = local.agent.is_some() && other.agent.is_some();
    match other.name == COMPUTER || other.name == local.name && !are_agents {
        true => renamed(other, format!("{:.55}{REMOTE}", other.name)),
        false => other.clone(),
    }
}

impl NetworkSession {
    /// As [`Link::host`].
    pub fn host(
        services: &Services,
        entrant: Entrant,
        (game, only_referees): (&Ruleset, bool),
        routes: Vec<Route>,
    ) -> Result<NetworkSession> {
        let link = Link::host(device(services, &entrant)?, game, only_referees, routes)?;
        NetworkSession::on(services, entrant, link)
    }

    /// As [`Link::join`].
    pub fn join(
        services: &Services,
        entrant: Entrant,
        routes: Vec<Route>,
        listing: Option<String>,
    ) -> Result<NetworkSession> {
        let link = Link::join(device(services, &entrant)?, &services.registry, routes, listing);
        NetworkSession::on(services, entrant, link)
    }

    /// As [`Link::resume`].
    pub fn resume(
        services: &Services,
        entrant: Entrant,
        saved: &SavedNetworkSession,
        routes: Vec<Route>,
    ) -> Result<NetworkSession> {
        let (lock, so_far) = services.storage.resume(&saved.id)?;
        let journal = so_far.journal().unwrap_or_default();
        let link = Link::resume(device(services, &entrant)?, &services.registry, journal, routes)?;
        let (id, lock) = (saved.id.clone(), Some(lock));
        Ok(NetworkSession {
            id,
            lock,
            stored: Some(so_far),
            is_resumed: true,
            ..NetworkSession::on(services, entrant, link)?
        })
    }

    fn on(services: &Services, entrant: Entrant, link: Link) -> Result<NetworkSession> {
        let (services, id) = (services.clone(), RecordId::from_bytes(&services.random()?));
        let (
            session,
            is_resumed,
            plan,
            lock,
            number,
            recorded,
            leaving,
            place,
            told,
            transport_names,
        ) = Default::default();
        Ok(NetworkSession {
            link,
            session,
            is_resumed,
            services,
            clock: Clock::default(),
            entrant,
            plan,
            computers: Computers::default(),
            id,
            lock,
            stored: None,
            number,
            recorded,
            leaving,
            place,
            told,
            transport_names,
        })
    }

    /// Moves everything on, letting an agent think for up to `slice`, and stores what happened.
    pub fn tick<T: Transport + ?Sized>(
        &mut self,
        transports: &mut [NamedTransport<T>],
        slice: Duration,
    ) -> Result<()> {
        // The steps of a setup that was confirmed all go at once, where the link lets them.
        while self.take_decisions(slice)? {
            self.follow()?;
        }
        let seated = self.link.seated();
        let players = seated.map(|seated| self.players(seated.header, seated.seat));
        self.computers.think(
            &self.services,
            &mut self.link,
            &players.unwrap_or_default(),
            slice,
        )?;
        self.poll(transports)?;
        self.follow()?;
        if let (Some(session), Some(so_far), Some(lock)) =
            (&self.session, &mut self.stored, &mut self.lock)
            && so_far.set_markers(session.table.markers())
        {
            lock.save(so_far)?;
        }
        let presence = self.presence();
        self.session.iter_mut().for_each(|session| session.presence = Some(presence.clone()));
        Ok(())
    }

    /// Passes on what this device's seat decides in one tick. It returns whether a person
    /// decided anything.
    fn take_decisions(&mut self, slice: Duration) -> Result<bool> {
        let Some(session) = &mut self.session else { return Ok(false) };
        session.tick(slice)?;
        let decisions = session.table.take_decisions();
        for &decision in &decisions {
            match decision {
                // The other side may have ended the game meanwhile.
                Decision::Play(action, ms) => _ = self.link.play(action, ms),
                _ => self.link.resign(),
            }
        }
        Ok(!decisions.is_empty() && self.plan.is_none())
    }

    /// Whether there is work for another tick, with no input and no word from another device.
    pub fn is_busy(&self) -> bool {
        self.session.as_ref().is_some_and(Session::is_busy)
            || self.link.computer_seats().iter().any(|agent| agent.has_turn)
    }

    /// Runs the link and keeps its records, which is enough after [`NetworkSession::leave`].
    pub fn poll<T: Transport + ?Sized>(
        &mut self,
        transports: &mut [NamedTransport<T>],
    ) -> Result<()> {
        let NetworkSession { link, services, entrant, id, lock, stored, .. } = self;
        let mut store = |link: &Link, journal| {
            let (game, _) = link.terms().ok_or("there is no game")?;
            // The others are listed so that forgetting one of them erases the journal too.
            let others =
                link.others().into_iter().map(|other| apart(&entrant.player, other.player));
            let players = [entrant.player.clone()].into_iter().chain(others).collect();
            let mut header = Header::new(id.clone(), game, players);
            header.seed = Some(entrant.link_seed);
            let mut so_far = Unfinished::linked(header, journal);
            so_far.set_markers(stored.as_ref().map_or(Vec::new(), |old| old.markers().into()));
            let so_far = stored.insert(so_far);
            let saved = match lock {
                Some(lock) => lock.save(so_far),
                None => services.storage.begin(so_far).map(|new| *lock = Some(new)),
            };
            saved.map_err(|error| error.to_string())
        };
        self.transport_names = transports.iter().map(|named| named.name.clone()).collect();
        let polled = link.poll(self.clock.now(services), transports, &mut store);
        self.record()?;
        Ok(polled?)
    }

    /// Stores the latest game, if it has just ended.
    fn record(&mut self) -> Result<()> {
        if let Some(seated) = self.link.seated().filter(|seated| seated.number != self.recorded)
            && let Some(record) = seated.record
        {
            (self.place, self.recorded) = (self.keep(record, seated.seat)?, seated.number);
        }
        Ok(())
    }

    /// Brings the table and the storage into line with the link.
    fn follow(&mut self) -> Result<()> {
        if let (Some(spec), Some((game, _)), None) =
            (&self.entrant.player.agent, self.link.terms(), &self.plan)
        {
            self.plan = Some(self.services.registry.agent(game, &spec.parse()?)?);
        }
        let (Some(seated), Some((game, _))) = (self.link.seated(), self.link.terms()) else {
            return Ok(());
        };
        let is_first = self.number == 0;
        if seated.number != self.number {
            self.session = seated.seat.map(|seat| self.sit(game, &seated, seat)).transpose()?;
            (self.number, self.told) = (seated.number, 0);
        }
        let players = self.players(seated.header, seated.seat);
        if let Some(session) = &mut self.session {
            session.players = players;
            session.place = self.place.take().or(session.place);
            let payoff = seated.record.map(|record| record.scores[session.seat.index()]);
            session.table.tell(&seated.percepts[self.told..], seated.has_turn, payoff);
            self.told = seated.percepts.len();
            session.tick(Duration::ZERO)?;
            // Only now does the board stand as it did when they were stored.
            if let Some(so_far) = self.stored.as_ref().filter(|_| is_first) {
                session.table.restore(so_far.markers());
                session.tick(Duration::ZERO)?;
            }
        }
        Ok(())
    }

    /// The players as this device keeps them.
    fn players(&self, header: &Header, seat: Option<Seat>) -> Vec<Player> {
        let local = &self.entrant.player;
        let players = (0..).map(Seat).zip(&header.players).map(|(at, player)| {
            if Some(at) == seat {
                renamed(player, local.name.clone())
            } else if self.link.is_computer(at) {
                player.clone()
            } else {
                apart(local, player)
            }
        });
        players.collect()
    }

    fn sit(&self, game: &Ruleset, seated: &Seated<'_>, seat: Seat) -> Result<Session> {
        let (services, players) = (&self.services, self.players(seated.header, Some(seat)));
        let others = game.info().all_seats().zip(&players).filter(|&(at, _)| at != seat);
        let mut profiles = Vec::new();
        for (at, other) in others {
            if let Some(method) = self.plan.as_ref().and_then(AgentPlan::method) {
                profiles
                    .push((at, services.storage.profile(&services.registry, method, &other.name)?));
            }
        }
        let watched = profiles.iter_mut().map(|(at, profile)| (*at, profile)).collect();
        let seating =
            self.plan.as_ref().map_or(Seating::Person, |plan| Seating::Agent(plan, watched));
        let seed =
            self.entrant.seed.unwrap_or(services.any_seed()?).derive("game", seated.number.into());
        let table = Table::remote(game, (seat, seating), seed, services.host.clone())?;
        let mut session = Session::at(services, table, game.clone(), seat, players);
        session.is_resumed = self.is_resumed && self.number == 0;
        Ok(session)
    }

    /// Adds a record unless it is there already, and returns its place among the player's games.
    fn keep(&self, record: &Record, seat: Option<Seat>) -> Result<Option<u64>> {
        let (storage, mut record) = (&self.services.storage, record.clone());
        record.header.players = self.players(&record.header, seat);
        storage.add(std::slice::from_ref(&record))?;
        let is_it = |&place: &u64| {
            storage.record(place).is_ok_and(|stored| stored.header.id == record.header.id)
        };
        let place = storage.places(&self.entrant.player.name, None)?.into_iter().rev().find(is_it);
        // The guest may share this storage, and have put there what it could make out by itself.
        let is_referee = self.link.is_host() && record.header.seed.is_some();
        if let Some(guests) =
            place.filter(|_| is_referee).map(|at| storage.record(at)).transpose()?
            && guests.header.seed.is_none()
            && guests.ending == record.ending
        {
            record.header.players = guests.header.players;
            storage.replace(&record)?;
        }
        match seat {
            Some(_) if place.is_none() => {
                Err("the game could not be kept: another has its id".into())
            }
            _ => Ok(place),
        }
    }

    /// Whether the latest game is over, and no other device still needs this one to learn so.
    pub fn is_settled(&self) -> bool {
        let is_over = self.link.seated().is_some_and(|seated| seated.record.is_some());
        is_over && self.link.others().iter().all(|other| other.is_done || other.is_gone)
    }

    /// Says goodbye. A game that another device may still need is kept, unless it is `given_up`; the
    /// answer is whether it was. [Poll](NetworkSession::poll) until the link is quiet, and then [`NetworkSession::close`].
    pub fn leave(&mut self, given_up: bool) -> bool {
        let is_kept = !given_up && self.link.seated().is_some() && !self.is_settled();
        self.link.leave(!is_kept);
        self.leaving = Some(is_kept);
        is_kept
    }

    /// Ends the session, and erases its journal unless the game is kept.
    pub fn close(mut self) -> Result<()> {
        let is_kept = self.leaving.unwrap_or(true);
        self.record()?;
        Ok(self.lock.filter(|_| !is_kept).map_or(Ok(()), |lock| lock.discard())?)
    }
}
