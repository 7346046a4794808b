//! The tips of a guided game.

use bluffkit_core::scene::Scene;

/// A tip that fits many positions is shown in only so many of them.
const SHOWINGS: usize = 2;

/// Which tips a person has been shown, each with the turn on which it was.
#[derive(Default)]
pub(crate) struct Tips(Vec<(usize, usize)>);

impl Tips {
    /// The tip for a scene on one of the person's turns, as an index into the game's guide.
    pub(crate) fn choose(&mut self, scene: &Scene, turn: usize) -> Option<usize> {
        let tip = scene.tip.map_or(turn, usize::from);
        if !self.0.contains(&(tip, turn)) {
            let shown = self.0.iter().filter(|&&(other, _)| other == tip).count();
            (shown < SHOWINGS).then(|| self.0.push((tip, turn)))?;
        }
        Some(tip)
    }
}
