//! A Bevy app with no window. One system of its own plays a seat, and two report on the game.
//!
//! `cargo run -p bluffkit-table --features bevy_app --example headless`

use std::error::Error;
use std::sync::Arc;

use bevy_app::{App, AppExit};
use bevy_ecs::prelude::*;
use bluffkit_core::playing::{NoClock, Seating};
use bluffkit_core::records::{Header, Player, RecordId, Unfinished};
use bluffkit_core::{Registry, Seat};
use bluffkit_table::components::{Clock, Person, TableSeat};
use bluffkit_table::messages::{Finished, SeatInput, Told};
use bluffkit_table::{Input, TablePlugin, TableSchedule, TableSet, spawn_table};

fn main() -> Result<(), Box<dyn Error>> {
    let registry = Registry::with(&[bluffkit_toys::register, bluffkit_random::register])?;
    let game = registry.game(&"kuhn".parse()?)?;
    let opponent = registry.agent(&game, &"random".parse()?)?;
    let players = vec![Player::named("a system"), Player::agent("computer", opponent.spec())];
    let new_game = Unfinished::new(Header::new(RecordId::from_bytes(b"example"), &game, players));

    let mut app = App::new();
    app.add_plugins(TablePlugin::default());
    app.add_systems(TableSchedule, always_bet.before(TableSet::Input));
    app.add_systems(TableSchedule, (print_log, end).chain().after(TableSet::Observe));
    let seatings = vec![Seating::Person, Seating::from(&opponent)];
    spawn_table(app.world_mut(), &game, new_game, seatings, Arc::new(NoClock))?;
    for _frame in 0..100 {
        app.update();
        if app.should_exit().is_some() {
            return Ok(());
        }
    }
    Err("the game did not end".into())
}

fn always_bet(
    seats: Query<(&TableSeat, &Clock), With<Person>>,
    mut inputs: MessageWriter<SeatInput>,
) {
    for (&TableSeat(seat), _) in seats.iter().filter(|(_, clock)| clock.has_turn()) {
        inputs.write(SeatInput { seat, input: Input::Text("bet".into()) });
    }
}

fn print_log(mut told: MessageReader<Told>) {
    told.read().filter_map(|told| told.line.as_ref()).for_each(|line| println!("{line}"));
}

fn end(mut finished: MessageReader<Finished>, mut exit: MessageWriter<AppExit>) {
    if let Some(result) = finished.read().find(|result| result.seat == Seat(0)) {
        println!("The payoff is {}.", result.payoff);
        exit.write(AppExit::Success);
    }
}
