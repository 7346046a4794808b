//! The native half of the Python package. `bluffkit/_native.pyi` documents it.

mod agent;
mod batch;
mod bot;
mod classifier;
mod errors;
mod game;
mod jobs;
mod parts;
mod referee;
mod running;
mod solving;
mod store;
mod training;
mod view;
mod world;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        batch::Games,
        bot::SeatedBot,
        game::Game,
        jobs::{
            check_arena, merge, read_experiment, run_arena, run_experiment, stored_games,
            write_report,
        },
        parts::Parts,
        referee::Match,
        running::stop,
        solving::{Solved, Strategy, can_measure, exploit, solve, uniform},
        store::{data_folder, features, import_files, players},
        training::{SharedTraining, first_weights, install, save_weights, train, train_response},
        view::View,
        world::World,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
