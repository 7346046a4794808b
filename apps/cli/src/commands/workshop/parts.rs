//! The parts that are built in.

use bluffkit_core::parts::Register;

/// A function that adds parts, and where a device build finds it.
pub(super) struct Provider {
    pub(super) register: Register,
    pub(super) path: &'static str,
    /// Its crate's folder in the source.
    pub(super) folder: &'static str,
}

macro_rules! providers {
    ($($folder:literal: $($register:path),*;)*) => {
        &[$($(Provider { register: $register, path: stringify!($register), folder: $folder }),*),*]
    };
}

/// The first game is played when none is named, and the first profiler is the default.
pub(super) static BUILT_IN: &[Provider] = providers! {
    "games/ghosts": bluffkit_ghosts::parts::game, bluffkit_ghosts::parts::seer,
        bluffkit_ghosts::parts::baselines, bluffkit_ghosts::parts::trainer,
        bluffkit_ghosts::parts::paper17, bluffkit_ghosts::parts::extended,
        bluffkit_ghosts::parts::personas;
    "games/kriegspiel": bluffkit_kriegspiel::parts::game,
        bluffkit_kriegspiel::parts::squares, bluffkit_kriegspiel::parts::lantern,
        bluffkit_kriegspiel::parts::habitual;
    "games/checkers": bluffkit_checkers::register;
    "games/backgammon": bluffkit_backgammon::parts::game, bluffkit_backgammon::parts::neural,
        bluffkit_backgammon::parts::trainer;
    "games/maze": bluffkit_maze::parts::game, bluffkit_maze::parts::pilot, bluffkit_maze::parts::styles;
    "games/gdl": bluffkit_gdl::parts::game, bluffkit_gdl::parts::portfolio;
    "profilers/bayes": bluffkit_bayes::register;
    "profilers/prototype": bluffkit_prototype::register;
    "profilers/knn": bluffkit_knn::register;
    "profilers/ranking": bluffkit_ranking::register;
    "profilers/svm": bluffkit_svm::register;
    "profilers/id3": bluffkit_id3::register;
    "profilers/uniform": bluffkit_uniform::register;
    "agents/ismcts": bluffkit_ismcts::register, bluffkit_ismcts::portfolio;
    "agents/alphabeta": bluffkit_alphabeta::register;
    "agents/choosers": bluffkit_choosers::register;
    "agents/id3": bluffkit_id3_agent::register;
    "agents/levels": bluffkit_levels::register;
    "agents/random": bluffkit_random::register;
    "agents/imitator": bluffkit_imitator::register;
    "agents/exec": bluffkit_exec::register;
    "transports/tcp": bluffkit_tcp::register;
    "transports/bluetooth": bluffkit_bluetooth::register;
    "transports/websocket": bluffkit_websocket::register;
    "transports/memory": bluffkit_memory::register;
};

/// The functions that add every built-in part.
pub fn built_in() -> Vec<Register> {
    BUILT_IN.iter().map(|provider| provider.register).collect()
}
