//! A simulated player with habits, for testing profilers.

use bluffkit_core::parts::AgentPart;
use bluffkit_core::playing::AgentError;
use bluffkit_core::{Action, Agent, Game, PartError, Registry, Seed};

use super::Lantern;
use crate::chess::{Move, Square};
use crate::umpire::{Checks, PawnTries};

/// Setups as White, each with castling. An even style plays the first of a pair, and castles short.
const OPENINGS: [&str; 6] = [
    "e2e4 g1f3 f1c4 e1g1 d2d3 b1c3 c1e3 h2h3 d1d2 f1e1",
    "d2d4 b1c3 c1f4 d1d2 e1c1 f2f3 e2e4 c1b1 g2g4 h2h4",
    "g2g3 f1g2 g1f3 e1g1 d2d3 b1d2 e2e4 c2c3 d1c2 a2a4",
    "b2b3 c1b2 b1c3 e2e3 d1e2 e1c1 d2d4 g1f3 c1b1 h2h4",
    "f2f4 g1f3 e2e3 f1e2 e1g1 b2b3 c1b2 d1e1 g1h1 a2a4",
    "c2c4 b1c3 d2d3 c1e3 d1d2 e1c1 g2g3 f1g2 f2f4 g1f3",
];
/// It thinks this little, as it stands for a casual player.
const NODES: u64 = 30;

/// Adds the simulated player `habitual`.
pub fn habitual(registry: &mut Registry) -> Result<(), PartError> {
    let about =
        "Simulated player: likes one opening and one side to castle on, then plays casually";
    let part = AgentPart::new("habitual", about, |options, setup| {
        let style = options.within::<u64>("style", 0..=u64::MAX)?;
        let mut lantern = Lantern::new(setup)?;
        let side = lantern.view.side;
        let square = |name| Square::named(name).map(|square| square.seen_by(side));
        let line = OPENINGS[(style % OPENINGS.len() as u64) as usize].split(' ');
        let mut plan: Vec<Move> =
            line.filter_map(|m| Some(Move::new(square(&m[..2])?, square(&m[2..])?))).collect();
        // Players of one opening differ in their order, and each forgets a move now and then.
        let swapped = Seed(style).rng().below(plan.len() - 1);
        plan.swap(swapped, swapped + 1);
        let loyalty = options.within("loyalty", 0.0..=1.0)?;
        plan.retain(|_| lantern.rng.chance(loyalty));
        Ok(Box::new(Habitual { lantern, plan }) as _)
    });
    let part = part
        .option("style", "0", "which individual it is; even ones castle short, and odd ones long")
        .option("loyalty", "0.9", "the probability that it remembers each move of its opening");
    registry.add_agent(part.only_for("kriegspiel").keeping_state(false))
}

struct Habitual {
    lantern: Lantern,
    /// The moves that it has yet to try.
    plan: Vec<Move>,
}

impl Agent for Habitual {
    fn observe(&mut self, percept: &[u8]) -> Result<(), AgentError> {
        self.lantern.observe(percept)?;
        if let Some(crate::Percept::Moved(play, _) | crate::Percept::Refused(play)) =
            self.lantern.view.told.last()
        {
            self.plan.retain(|planned| planned != play);
        }
        Ok(())
    }

    fn best(&mut self) -> Result<Action, AgentError> {
        let (Lantern { game, view, .. }, mut legal) = (&self.lantern, Vec::new());
        game.legal(view, &mut legal);
        let has_pawn_try =
            view.prompt.pawn_tries != PawnTries::Untold && view.prompt.pawn_tries.takers() != 0;
        let was_hit =
            matches!(view.told.last(), Some(crate::Percept::Heard(said)) if said.capture.is_some());
        let is_calm =
            view.prompt.checks == Checks::NONE && !has_pawn_try && !was_hit && view.plies < 40;
        let mut planned = self.plan.iter().map(|&play| Action::from(play));
        if let Some(action) = planned.find(|action| is_calm && legal.contains(action)) {
            return Ok(action);
        }
        self.lantern.think(NODES);
        self.lantern.best()
    }
}
