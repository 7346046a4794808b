//! Laying the table and running its schedule.

use std::sync::Arc;
use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_ecs::system::BoxedSystem;
use bluffkit_core::playing::{AgentPlan, Host};
use bluffkit_core::profiling::Profile;
use bluffkit_core::records::{RecordError, Unfinished};
use bluffkit_core::scene::Marker;
use bluffkit_core::{Broken, PartError, Ruleset, Seat, Seed};

use crate::authority::{Authority, Remote};
use crate::components::{
    Beliefs, Chair, Clock, Computer, Evidences, Failure, Inbox, Intent, Person, Setting, View,
};
use crate::marking::Markers;
use crate::refereeing::{self, Umpire};
use crate::showing::{self, Shown};
use crate::{Decision, Frame, Input, Save, acting, observing};

/// Who takes a seat.
#[non_exhaustive]
pub enum Seating<'a> {
    /// Someone who sends [`Input`] and is shown [`Frame`]s.
    Person,
    /// An agent, with its profile of each seat that it is to watch.
    Agent(&'a AgentPlan, Vec<(Seat, &'a mut Profile)>),
}

/// Why a table cannot start or go on. What it last offered for storing is still good.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// A part could not be made.
    #[error(transparent)]
    Part(#[from] PartError),
    /// The game so far does not replay.
    #[error(transparent)]
    Record(#[from] RecordError),
    /// A part broke in the middle of a call.
    #[error(transparent)]
    Broken(#[from] Broken),
    /// There is not one seating for each seat.
    #[error("the game has {0} seats, and each must be taken")]
    Seatings(usize),
    /// A seat's agent or view failed.
    #[error("seat {} failed: {cause}", seat.0)]
    Seat {
        /// Which.
        seat: Seat,
        /// How.
        cause: String,
    },
}

/// One running match.
pub struct Table {
    world: World,
    /// They run strictly in turn, and a `Schedule` to work that out would be a tenth of a phone build.
    systems: [BoxedSystem; 7],
    seats: Vec<Entity>,
}

impl Table {
    /// Lays a table for a new game, or for one that was left, with a seating for each seat.
    pub fn new(
        game: &Ruleset,
        so_far: Unfinished,
        seatings: Vec<Seating<'_>>,
        host: Arc<dyn Host>,
    ) -> Result<Table, TableError> {
        if seatings.len() != game.seats() {
            return Err(TableError::Seatings(game.seats()));
        }
        let (referee, header) = so_far.resume(game)?;
        let seed = header.seed.unwrap_or(Seed(0));
        let mut world = World::new();
        let spawn = |(seat, seating)| {
            spawn_seat(&mut world, game, seat, seating, seed, referee.turns_taken(seat))
        };
        let seats = game.info().all_seats().zip(seatings).map(spawn).collect::<Result<_, _>>()?;

        Table::lay(world, seats, game, Authority::Here(Box::new(referee), header), host)
    }

    /// Lays a table with one seat taken, for a game whose other seats are on other devices. It has no
    /// referee: pass on its [decisions](Table::take_decisions), and [tell](Table::tell) it what follows.
    pub fn remote(
        game: &Ruleset,
        (seat, seating): (Seat, Seating<'_>),
        seed: Seed,
        host: Arc<dyn Host>,
    ) -> Result<Table, TableError> {
        let mut world = World::new();
        let own = spawn_seat(&mut world, game, seat, seating, seed, &[])?;
        let place = |at| if at == seat { own } else { world.spawn(Chair(at)).id() };
        let seats = game.info().all_seats().map(place).collect();
        Table::lay(world, seats, game, Authority::Remote(Remote::default()), host)
    }

    fn lay(
        mut world: World,
        seats: Vec<Entity>,
        game: &Ruleset,
        authority: Authority,
        host: Arc<dyn Host>,
    ) -> Result<Table, TableError> {
        let beat = game.info().real_time;
        world.insert_resource(Setting { game: game.clone(), host, slice: None, beat });
        world.init_resource::<Failure>();
        world.insert_resource(Umpire::new(authority));
        let mut systems: [BoxedSystem; _] = [
            Box::new(IntoSystem::into_system(acting::input)),
            Box::new(IntoSystem::into_system(acting::think)),
            Box::new(IntoSystem::into_system(refereeing::referee)),
            Box::new(IntoSystem::into_system(refereeing::record)),
            Box::new(IntoSystem::into_system(observing::observe)),
            Box::new(IntoSystem::into_system(observing::profile)),
            Box::new(IntoSystem::into_system(showing::scenes)),
        ];
        systems.iter_mut().for_each(|system| drop(system.initialize(&mut world)));
        let mut table = Table { world, systems, seats };
        table.run()?;
        Ok(table)
    }

    /// Has a real-time game wait for people like any other, so that a front end can keep the beat.
    pub fn drop_beat(&mut self) {
        self.world.resource_mut::<Setting>().beat = None;
    }

    /// Queues an input from the person in a seat. It is ignored if no person sits there.
    pub fn send(&mut self, seat: Seat, input: Input) {
        let entity = self.seats.get(seat.index());
        if let Some(mut person) = entity.and_then(|&entity| self.world.get_mut::<Person>(entity)) {
            person.inputs.push_back(input);
        }
    }

    /// Moves the match on, letting each agent whose turn it is think for up to `slice`.
    pub fn tick(&mut self, slice: Duration) -> Result<(), TableError> {
        self.world.resource_mut::<Setting>().slice = Some(slice);
        self.run()
    }

    /// What to draw for the person in a seat, if one sits there.
    pub fn frame(&self, seat: Seat) -> Option<Frame<'_>> {
        showing::frame(&self.world, *self.seats.get(seat.index())?)
    }

    /// All that the person in a seat has been told, if one sits there.
    pub fn percepts(&self, seat: Seat) -> Option<&[Vec<u8>]> {
        Some(&self.world.get::<View>(*self.seats.get(seat.index())?)?.percepts)
    }

    /// The markers of everyone at the table, for the host to store.
    pub fn markers(&self) -> Vec<Marker> {
        let mut all = Vec::new();
        for person in self.seats.iter().filter_map(|&seat| self.world.get::<Person>(seat)) {
            all.extend_from_slice(&person.markers.all);
        }
        all
    }

    /// Puts back markers that were stored, in the next tick.
    pub fn restore(&mut self, markers: &[Marker]) {
        for marker in markers {
            self.send(marker.seat, Input::Mark(marker.place, Some(marker.kind)));
        }
    }

    /// Whether there is work for another tick without any new input.
    pub fn is_busy(&self) -> bool {
        self.seats.iter().any(|&seat| match self.world.get::<Person>(seat) {
            Some(person) => !person.inputs.is_empty(),
            None => {
                self.world.get::<Clock>(seat).is_some_and(|clock| clock.0.is_some())
                    || self.world.get::<Inbox>(seat).is_some_and(Inbox::is_at_earlier_turn)
            }
        })
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        self.world.resource::<Umpire>().is_over()
    }

    /// The game, if it has changed since this was last called.
    pub fn take_save(&mut self) -> Option<Save> {
        self.world.resource_mut::<Umpire>().take_save()
    }

    /// What a remote table's seat has decided since this was last called.
    pub fn take_decisions(&mut self) -> Vec<Decision> {
        let mut umpire = self.world.resource_mut::<Umpire>();
        umpire.remote().map(|remote| std::mem::take(&mut remote.decisions)).unwrap_or_default()
    }

    /// Gives a remote table's seat its new percepts, and its turn or its payoff. Take its decisions first.
    pub fn tell(&mut self, percepts: &[Vec<u8>], has_turn: bool, payoff: Option<f32>) {
        if let Some(remote) = self.world.resource_mut::<Umpire>().remote() {
            remote.percepts.extend_from_slice(percepts);
            (remote.has_turn, remote.payoff) = (has_turn, payoff);
        }
    }

    fn run(&mut self) -> Result<(), TableError> {
        let is_sound = self.world.resource::<Failure>().0.is_none();
        let Table { world, systems, .. } = self;
        let run_all = || {
            for system in systems {
                assert!(
                    system.run((), world).is_ok(),
                    "the table has every resource that its systems need"
                );
            }
        };
        if is_sound && let Err(broken) = Broken::catch(run_all) {
            self.world.resource_mut::<Failure>().0 = Some(broken.into());
        }
        self.world.resource::<Failure>().0.clone().map_or(Ok(()), Err)
    }
}

fn spawn_seat(
    world: &mut World,
    game: &Ruleset,
    seat: Seat,
    seating: Seating<'_>,
    seed: Seed,
    turns_taken: &[usize],
) -> Result<Entity, PartError> {
    let mut entity =
        world.spawn((Chair(seat), Clock::default(), Intent::default(), Inbox::default()));
    match seating {
        Seating::Person => {
            let seed = seed.derive("person", seat.0.into());
            let (inputs, draft, notice) = Default::default();
            let person = Person { inputs, draft, markers: Markers::new(seat), notice, seed };
            entity.insert((
                person,
                View { known: game.view(seat), log: Vec::new(), percepts: Vec::new() },
                Shown::default(),
            ));
        }
        Seating::Agent(plan, profiles) => {
            let (mut evidences, mut beliefs) = (Evidences::default(), Beliefs::default());
            for (subject, profile) in profiles {
                evidences.0.push((profile.method().extractor(seat, subject)?, Vec::new()));
                beliefs.0.push((subject, profile.believer(seed.derive("belief", 0))));
            }
            if plan.budget().time.is_none() {
                let earlier_turns = turns_taken.iter().copied().collect();
                entity.insert(Inbox { earlier_turns, ..Inbox::default() });
            }
            entity.insert((Computer(plan.seat(seat, seed)?), evidences, beliefs));
        }
    }
    Ok(entity.id())
}
