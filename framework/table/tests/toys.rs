//! The table, on games with chance, one to three seats, refused tries and real time.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use bluffkit_core::playing::{Host, Seating};
use bluffkit_core::records::{Ending, Header, Player, Record, RecordId, Unfinished};
use bluffkit_core::scene::Pick;
use bluffkit_core::{Registry, Ruleset, Seat, Seed};
use bluffkit_table::bevy_ecs::prelude::*;
use bluffkit_table::components::{self, Computer, TableSeat, View};
use bluffkit_table::messages::{Finished, SeatInput, Told};
use bluffkit_table::{Input, Save, Table, TableSet};

#[derive(Default)]
struct Clock(AtomicU64);

impl Host for Clock {
    fn now(&self) -> Duration {
        Duration::from_millis(self.0.load(Ordering::Relaxed))
    }
}

/// A person in the first seat against `random` in the others.
struct Fixture {
    game: Ruleset,
    clock: Arc<Clock>,
    table: Table,
}

impl Fixture {
    fn new(spec: &str, so_far: Option<Unfinished>) -> Fixture {
        let registry =
            Registry::with(&[bluffkit_toys::register, bluffkit_random::register]).unwrap();
        let game = registry.game(&spec.parse().unwrap()).unwrap();
        let agent = registry.agent(&game, &"random".parse().unwrap()).unwrap();
        let mut header =
            Header::new(RecordId::from_bytes(b"x"), &game, vec![Player::named("p"); game.seats()]);
        header.seed = Some(Seed(4));
        let mut seatings = vec![Seating::Person];
        seatings.resize_with(game.seats(), || Seating::Agent(&agent, Vec::new()));
        let clock = Arc::<Clock>::default();
        let table =
            Table::new(&game, so_far.unwrap_or(Unfinished::new(header)), seatings, clock.clone());
        Fixture { game, clock, table: table.unwrap() }
    }

    fn after(&mut self, ms: u64, input: Option<Input>) {
        self.clock.0.fetch_add(ms, Ordering::Relaxed);
        input.into_iter().for_each(|input| self.table.send(Seat(0), input));
        self.table.tick(Duration::ZERO).unwrap();
        while self.table.is_busy() {
            self.table.tick(Duration::ZERO).unwrap();
        }
    }

    fn record(&mut self) -> Record {
        let Some(Save::Finished(record)) = self.table.take_save() else { panic!("not finished") };
        record.verify(&self.game).unwrap();
        record
    }
}

#[test]
fn every_toy_can_be_played_to_its_end_by_buttons() {
    for spec in bluffkit_toys::ALL {
        let mut fixture = Fixture::new(spec, None);
        for _ in 0..40 {
            let last =
                fixture.table.frame(Seat(0)).unwrap().scene.buttons.last().map(|button| button.id);
            fixture.after(1500, last.map(|id| Input::Pick(Pick::Button(id))));
        }
        let record = fixture.record();
        assert!(
            record
                .steps
                .iter()
                .filter(|step| step.seat == Some(Seat(0)))
                .all(|step| step.ms == 1500)
        );
        assert!(fixture.table.frame(Seat(1)).is_none(), "no one can look at an agent's seat");
    }
}

#[test]
fn a_wrong_move_is_explained_and_the_game_goes_on() {
    let mut fixture = Fixture::new("pennies", None);
    fixture.after(0, Some(Input::Text("head".into())));
    let notice = fixture.table.frame(Seat(0)).unwrap().notice;
    assert_eq!(notice, Some("`head` cannot be played now; did you mean `heads`?"));
    fixture.after(0, Some(Input::Resign));
    assert_eq!(fixture.record().ending, Ending::Resigned(Seat(0)));
}

#[test]
fn a_game_resumes_where_it_was_left() {
    let mut first = Fixture::new("lockers", None);
    first.after(0, Some(Input::Text("b".into())));
    let Some(Save::Progress(saved)) = first.table.take_save() else { panic!() };
    assert!(first.table.take_save().is_none(), "nothing has changed since");
    let second = Fixture::new("lockers", Some(saved));
    let [before, after] = [&first, &second].map(|fixture| fixture.table.frame(Seat(0)).unwrap());
    assert_eq!((before.scene, before.log, before.log.len()), (after.scene, after.log, 2));
}

#[test]
fn in_real_time_an_action_waits_for_the_beat_and_silence_is_the_idle_action() {
    let mut fixture = Fixture::new("pig", None);
    fixture.after(999, Some(Input::Text("roll".into())));
    assert!(fixture.table.frame(Seat(0)).unwrap().log.is_empty());
    fixture.after(1, None);
    fixture.after(1000, None);
    let actions: Vec<_> = fixture.record().steps.into_iter().map(|step| step.action).collect();
    assert_eq!(actions, ["roll", "point", "hold"]);
}

#[test]
fn a_users_systems_play_a_seat_and_hear_only_what_people_are_told() {
    #[derive(Resource, Default)]
    struct Received {
        told: Vec<Seat>,
        payoffs: Vec<f32>,
    }
    let play = |seats: Query<(&TableSeat, &components::Clock)>,
                mut inputs: MessageWriter<SeatInput>| {
        for (&TableSeat(seat), _) in seats.iter().filter(|(_, clock)| clock.has_turn()) {
            inputs.write(SeatInput { seat, input: Input::Random });
        }
    };
    let listen = |mut told: MessageReader<Told>,
                  mut ends: MessageReader<Finished>,
                  mut received: ResMut<Received>| {
        received.told.extend(told.read().map(|told| told.seat));
        received.payoffs.extend(ends.read().map(|end| end.payoff));
    };
    let mut fixture = Fixture::new("lockers", None);
    fixture.table.world_mut().init_resource::<Received>();
    fixture.table.add_systems((play.before(TableSet::Input), listen.after(TableSet::Observe)));
    (0..30).for_each(|_| fixture.after(0, None));

    let (scores, percepts) =
        (fixture.record().scores, fixture.table.percepts(Seat(0)).unwrap().len());
    let world = fixture.table.world_mut();
    assert_eq!(world.resource::<Received>().told, vec![Seat(0); percepts]);
    assert_eq!(world.resource::<Received>().payoffs, scores);
    assert_eq!(world.query_filtered::<&View, With<Computer>>().iter(world).count(), 0);
}
