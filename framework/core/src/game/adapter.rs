//! The one adapter from a typed game's rules to the erased form. Each facet extends it.

use std::any::Any;
use std::sync::Arc;

use super::{Batch, Capabilities, Info, Perspective, Rules, World};
use crate::{Action, Game, Mover, Rng, Seat, Turn, Wire, WireError};

/// Turns a typed game into the form that the framework uses.
pub fn erase<G: Game>(game: G) -> Arc<dyn Rules> {
    let shared = Shared { info: game.info(), can: Capabilities::of(&game), game };
    Arc::new(Erased(Arc::new(shared)))
}

pub(super) struct Shared<G: Game> {
    pub(super) game: G,
    pub(super) info: Info,
    pub(super) can: Capabilities<G>,
}

pub(super) struct Erased<G: Game>(pub(super) Arc<Shared<G>>);

impl<G: Game> Erased<G> {
    pub(super) fn typed_view(&self, seat: Seat) -> TypedView<G> {
        TypedView { shared: self.0.clone(), seat, view: self.0.game.view(seat) }
    }
}

impl<G: Game> Rules for Erased<G> {
    fn info(&self) -> &Info {
        &self.0.info
    }

    fn start(&self) -> Box<dyn World> {
        Box::new(TypedWorld::new(&self.0, self.0.game.start()))
    }

    fn view(&self, seat: Seat) -> Box<dyn Perspective> {
        Box::new(self.typed_view(seat))
    }

    fn notation(&self, by: Mover, action: Action, out: &mut String) {
        self.0.game.notation(by, action, out);
    }
}

/// A state with the buffers that keep its steps free of allocation.
pub(super) struct TypedWorld<G: Game> {
    pub(super) shared: Arc<Shared<G>>,
    pub(super) state: G::State,
    actions: Vec<Action>,
    bytes: Vec<u8>,
}

impl<G: Game> TypedWorld<G> {
    pub(super) fn new(shared: &Arc<Shared<G>>, state: G::State) -> Self {
        TypedWorld { shared: shared.clone(), state, actions: Vec::new(), bytes: Vec::new() }
    }
}

impl<G: Game> World for TypedWorld<G> {
    fn turn(&self) -> Turn {
        self.shared.game.turn(&self.state)
    }

    fn actions(&self, by: Mover, out: &mut Vec<Action>) {
        out.clear();
        self.shared.game.actions(&self.state, by, out);
    }

    fn random_action(&mut self, by: Mover, rng: &mut Rng) -> Action {
        let Shared { game, can, .. } = &*self.shared;
        if let (Some(draw), Mover::Seat(seat)) = (can.random_action, by) {
            return draw(game, &self.state, seat, rng);
        }
        self.actions.clear();
        game.actions(&self.state, by, &mut self.actions);
        let index = match (can.chance_weight, by) {
            (Some(weight), Mover::Chance) => {
                let weights =
                    self.actions.iter().map(|&action| f64::from(weight(game, &self.state, action)));
                assert!(
                    weights.clone().any(|weight| weight > 0.0),
                    "every chance outcome has the weight 0"
                );
                rng.weighted(weights)
            }
            _ => rng.below(self.actions.len()),
        };
        self.actions[index]
    }

    fn apply(&mut self, by: Mover, action: Action, tell: &mut dyn FnMut(Seat, &[u8])) {
        let bytes = &mut self.bytes;
        self.shared.game.apply(&mut self.state, by, action, &mut |seat, percept| {
            bytes.clear();
            percept.encode(bytes);
            tell(seat, bytes);
        });
    }

    fn advance(&mut self, by: Mover, action: Action) {
        self.shared.game.advance(&mut self.state, by, action);
    }

    fn playout(&mut self, rng: &mut Rng) -> u64 {
        if let Some(playout) = self.shared.can.playout {
            return playout(&self.shared.game, &mut self.state, rng);
        }
        self.playout_by_steps(rng)
    }

    fn playouts(&mut self, rng: &mut Rng, payoffs: &mut [f32]) -> Batch {
        if let Some(playouts) = self.shared.can.playouts {
            return playouts(&self.shared.game, &self.state, rng, payoffs);
        }
        self.batch_of_one(rng, payoffs)
    }

    fn payoff(&self, seat: Seat) -> f32 {
        self.shared.game.payoff(&self.state, seat)
    }

    fn weight(&self, outcome: Action) -> u32 {
        let weight = self.shared.can.chance_weight;
        weight.map_or(1, |weight| weight(&self.shared.game, &self.state, outcome))
    }

    fn restart(&mut self) {
        self.state = self.shared.game.start();
    }

    fn fork(&self) -> Box<dyn World> {
        Box::new(TypedWorld::new(&self.shared, self.state.clone()))
    }

    fn copy_from(&mut self, original: &dyn World) {
        let original = (original as &dyn Any).downcast_ref::<Self>();
        self.state.clone_from(&original.expect("the worlds are of one game").state);
    }
}

pub(super) struct TypedView<G: Game> {
    pub(super) shared: Arc<Shared<G>>,
    pub(super) seat: Seat,
    pub(super) view: G::View,
}

impl<G: Game> Perspective for TypedView<G> {
    fn observe(&mut self, percept: &[u8]) -> Result<(), WireError> {
        self.shared.game.observe(&mut self.view, &G::Percept::decode(percept)?);
        Ok(())
    }

    fn legal(&self, out: &mut Vec<Action>) {
        out.clear();
        self.shared.game.legal(&self.view, out);
    }

    fn allows_unlisted(&self, action: Action) -> bool {
        self.shared.can.unlisted.is_some_and(|allows| allows(&self.shared.game, &self.view, action))
    }

    fn fork(&self) -> Option<Box<dyn Perspective>> {
        Some(Box::new(TypedView { shared: self.shared.clone(), view: self.view.clone(), ..*self }))
    }
}
