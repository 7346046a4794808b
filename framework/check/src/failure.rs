//! What a part got wrong, and how to see it again.

use std::fmt;

use bluffkit_core::records::Step;
use bluffkit_core::{Action, Mover, Referee, Ruleset, Seat, Seed};
use serde::Serialize;

/// A rule that a part broke.
#[derive(Clone, PartialEq, Eq, Serialize, thiserror::Error)]
#[non_exhaustive]
pub struct Failure {
    /// What went wrong.
    pub cause: String,
    /// For a game, the steps that show it, each as `SEAT:ACTION` or `chance:OUTCOME`.
    pub steps: Vec<String>,
    /// For a leak, the steps that the seat should not be able to tell from those.
    pub twin: Vec<String>,
}

impl From<String> for Failure {
    fn from(cause: String) -> Failure {
        Failure { cause, steps: Vec::new(), twin: Vec::new() }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)?;
        for (title, steps) in [("steps", &self.steps), ("twin ", &self.twin)] {
            if !steps.is_empty() {
                write!(f, "\n  {title}: {}", steps.join(" "))?;
            }
        }
        Ok(())
    }
}

/// The same, since that is what a failed test prints.
impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

pub(crate) fn write_steps(game: &Ruleset, history: &[(Mover, Action)]) -> Vec<String> {
    let write = |&(by, action): &(Mover, Action)| {
        let mover = by.seat().map_or("chance".into(), |seat| seat.0.to_string());
        // A twin may hold an action that the game cannot name.
        let name = bluffkit_core::Broken::catch_all(|| game.name(by, action));
        format!("{mover}:{}", name.unwrap_or_else(|_| format!("#{}", action.0)))
    };
    history.iter().map(write).collect()
}

pub(crate) fn read_steps(game: &Ruleset, steps: &[String]) -> Result<Vec<(Mover, Action)>, String> {
    let mut referee = Referee::new(game, Seed(0));
    let read = |text: &String| {
        let malformed = || format!("`{text}` is not SEAT:ACTION or chance:OUTCOME");
        let (mover, action) = text.split_once(':').ok_or_else(malformed)?;
        let seat = (mover != "chance").then(|| mover.parse().map(Seat)).transpose();
        let step = Step { seat: seat.map_err(|_| malformed())?, action: action.into(), ms: 0 };
        referee.replay(&step).map_err(crate::words)
    };
    steps.iter().map(read).collect()
}
