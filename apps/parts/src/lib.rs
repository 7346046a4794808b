//! The parts that come with bluffkit. Each feature adds some, and `all` adds every one but the transports.
//!
//! ```
//! let registry = bluffkit_core::Registry::with(&bluffkit_parts::all())?;
//! let game = registry.game(&"ghosts".parse()?)?;
//! registry.agent(&game, &"ismcts(profiler: knn(k: 5))".parse()?)?;
//! # Ok::<(), bluffkit_core::PartError>(())
//! ```

use bluffkit_core::parts::Register;

/// A function that adds parts, and where a device build finds it.
#[non_exhaustive]
pub struct Provider {
    /// The function.
    pub register: Register,
    /// Its path, from its crate's name.
    pub path: &'static str,
    /// Its crate's folder in the source.
    pub folder: &'static str,
}

macro_rules! providers {
    ($($(#[$only:meta])? $folder:literal: $($register:path),*;)*) => {
        &[$($(#[$only])? &[$(Provider { register: $register, path: stringify!($register), folder: $folder }),*]),*]
    };
}

/// The first game is played when none is named, and the first profiler is the default.
static PROVIDERS: &[&[Provider]] = providers! {
    #[cfg(feature = "ghosts")] "games/ghosts": bluffkit_ghosts::parts::game, bluffkit_ghosts::parts::seer,
        bluffkit_ghosts::parts::baselines, bluffkit_ghosts::parts::trainer,
        bluffkit_ghosts::parts::paper17, bluffkit_ghosts::parts::extended,
        bluffkit_ghosts::parts::personas;
    #[cfg(feature = "kriegspiel")] "games/kriegspiel": bluffkit_kriegspiel::parts::game,
        bluffkit_kriegspiel::parts::squares, bluffkit_kriegspiel::parts::lantern,
        bluffkit_kriegspiel::parts::habitual;
    #[cfg(feature = "checkers")] "games/checkers": bluffkit_checkers::register;
    #[cfg(feature = "backgammon")] "games/backgammon": bluffkit_backgammon::parts::game, bluffkit_backgammon::parts::neural,
        bluffkit_backgammon::parts::trainer;
    #[cfg(feature = "maze")] "games/maze": bluffkit_maze::parts::game, bluffkit_maze::parts::pilot, bluffkit_maze::parts::styles;
    #[cfg(feature = "spades")] "games/spades": bluffkit_spades::register;
    #[cfg(feature = "hanabi")] "games/hanabi": bluffkit_hanabi::register;
    #[cfg(feature = "holdem")] "games/holdem": bluffkit_holdem::register;
    #[cfg(feature = "liars-dice")] "games/liars-dice": bluffkit_liars_dice::register;
    #[cfg(feature = "gdl")] "games/gdl": bluffkit_gdl::parts::game, bluffkit_gdl::parts::portfolio;
    #[cfg(feature = "classics")] "games/classics": bluffkit_classics::parts::kuhn, bluffkit_classics::parts::leduc,
        bluffkit_classics::parts::goofspiel, bluffkit_classics::parts::rps, bluffkit_classics::parts::one_die;
    #[cfg(feature = "efg")] "games/efg": bluffkit_efg::register;
    #[cfg(feature = "profilers")] "profilers/bayes": bluffkit_bayes::register;
    #[cfg(feature = "profilers")] "profilers/prototype": bluffkit_prototype::register;
    #[cfg(feature = "profilers")] "profilers/knn": bluffkit_knn::register;
    #[cfg(feature = "profilers")] "profilers/ranking": bluffkit_ranking::register;
    #[cfg(feature = "profilers")] "profilers/svm": bluffkit_svm::register;
    #[cfg(feature = "profilers")] "profilers/id3": bluffkit_id3::register;
    #[cfg(feature = "profilers")] "profilers/uniform": bluffkit_uniform::register;
    #[cfg(feature = "agents")] "agents/ismcts": bluffkit_ismcts::register, bluffkit_ismcts::rollouts,
        bluffkit_ismcts::portfolio;
    #[cfg(feature = "agents")] "agents/alphabeta": bluffkit_alphabeta::register;
    #[cfg(feature = "agents")] "agents/choosers": bluffkit_choosers::register;
    #[cfg(feature = "learners")] "agents/id3": bluffkit_id3_agent::register;
    #[cfg(feature = "agents")] "agents/levels": bluffkit_levels::register;
    #[cfg(feature = "agents")] "agents/random": bluffkit_random::register;
    #[cfg(feature = "agents")] "agents/solution": bluffkit_solution::register;
    #[cfg(feature = "agents")] "agents/learned": bluffkit_learned::register, bluffkit_learned::trainer;
    #[cfg(feature = "learners")] "agents/imitator": bluffkit_imitator::register;
    #[cfg(feature = "exec")] "agents/exec": bluffkit_exec::register;
    #[cfg(feature = "transports")] "transports/tcp": bluffkit_tcp::register;
    #[cfg(feature = "transports")] "transports/bluetooth": bluffkit_bluetooth::register;
    #[cfg(feature = "transports")] "transports/websocket": bluffkit_websocket::register;
    #[cfg(feature = "transports")] "transports/memory": bluffkit_memory::register;
};

/// Each function that adds parts, in order.
pub fn providers() -> impl Iterator<Item = &'static Provider> + Clone {
    PROVIDERS.iter().copied().flatten()
}

/// The functions alone.
pub fn all() -> Vec<Register> {
    providers().map(|provider| provider.register).collect()
}
