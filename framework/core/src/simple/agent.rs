//! Agents that are written against a game's own types.

use super::{Simple, SimpleGame, Update};
use crate::parts::{AgentPart, Options};
use crate::playing::AgentError;
use crate::{Action, Agent, PartError, Rng, Wire};

impl AgentPart {
    /// The part for an agent that chooses from a view and its legal moves. Offer it
    /// [only for](crate::parts::Part::only_for) its game.
    ///
    /// `make_game` is given the game's options. Each seat of each match gets a fresh copy of
    /// `choose`, so a closure may keep what it likes between turns.
    pub fn simple<G, F>(
        name: &str,
        about: &str,
        make_game: impl Fn(&Options) -> Result<G, PartError> + Send + Sync + 'static,
        choose: F,
    ) -> AgentPart
    where
        G: SimpleGame,
        F: FnMut(&G::View, &[G::Move], &mut Rng) -> G::Move + Clone + Send + Sync + 'static,
    {
        AgentPart::new(name, about, move |_, setup| {
            let game = make_game(setup.game.options())?;
            let view = game.view(&game.start(), setup.seat);
            Ok(Box::new(Chooser { game, view, choose: choose.clone(), rng: setup.seed.rng() }) as _)
        })
    }
}

struct Chooser<G: SimpleGame, F> {
    game: G,
    view: G::View,
    choose: F,
    rng: Rng,
}

impl<G, F> Agent for Chooser<G, F>
where
    G: SimpleGame,
    F: FnMut(&G::View, &[G::Move], &mut Rng) -> G::Move + Send + Sync,
{
    fn observe(&mut self, percept: &[u8]) -> Result<(), AgentError> {
        self.view = Update::<G::Move, G::View>::decode(percept)?.view;
        Ok(())
    }

    fn best(&mut self) -> Result<Action, AgentError> {
        let moves = Vec::from_iter(self.game.moves(&self.view));
        if moves.is_empty() {
            return Err(AgentError::NoAction);
        }
        let chosen = (self.choose)(&self.view, &moves, &mut self.rng);
        let action = Simple::<G>::action(&chosen);
        match moves.iter().any(|open| Simple::<G>::action(open) == action) {
            true => Ok(action),
            false => Err(AgentError::Other(format!("it chose {chosen:?}, which is not legal"))),
        }
    }
}
