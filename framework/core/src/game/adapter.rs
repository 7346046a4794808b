//! The one adapter from a typed game to the erased form.

use std::sync::Arc;

use super::{
    Aids, Batch, Capabilities, Capability, Encoding, Guess, History, Info, Perspective, Rules,
    Simulator, Transcript, World, plain,
};
use crate::profiling::Label;
use crate::scene::{Answer, Pick, Scene};
use crate::text::Fault;
use crate::{Action, Game, Mover, Rng, Seat, Turn, Wire, WireError};

/// Turns a typed game into the form that the framework uses.
pub fn erase<G: Game>(game: G) -> Arc<dyn Rules> {
    let shared = Shared { info: game.info(), can: Capabilities::of(&game), game };
    Arc::new(Erased(Arc::new(shared)))
}

struct Shared<G: Game> {
    game: G,
    info: Info,
    can: Capabilities<G>,
}

struct Erased<G: Game>(Arc<Shared<G>>);

impl<G: Game> Erased<G> {
    fn typed_view(&self, seat: Seat) -> TypedView<G> {
        TypedView { shared: self.0.clone(), seat, view: self.0.game.view(seat) }
    }

    /// The revealed scene after each of these numbers of steps, in one pass over the history.
    fn revealed(
        &self,
        history: &[(Mover, Action)],
        seat: Seat,
        steps: &[usize],
    ) -> impl Iterator<Item = Scene> {
        let game = &self.0.game;
        let (mut state, mut seen, mut done) = (game.start(), self.typed_view(seat), 0);
        steps.iter().map(move |&taken| {
            for &(by, action) in &history[std::mem::replace(&mut done, taken)..taken] {
                game.apply(&mut state, by, action, &mut |to, percept| {
                    if to == seat {
                        game.observe(&mut seen.view, &percept);
                    }
                });
            }
            match self.0.can.reveal {
                Some(reveal) => reveal(game, &state, &seen.view),
                None => seen.scene(&[]).into_scene().unwrap_or_default(),
            }
        })
    }
}

impl<G: Game> Rules for Erased<G> {
    fn info(&self) -> &Info {
        &self.0.info
    }

    fn can(&self, capability: Capability) -> bool {
        self.0.can.has(capability)
    }

    fn aids(&self) -> Aids {
        self.0.can.aids(&self.0.game)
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

    fn twin(&self, history: &[(Mover, Action)], seat: Seat, rng: &mut Rng) -> Option<History> {
        self.0.can.twin?(&self.0.game, history, seat, rng)
    }

    fn reveal(&self, history: &[(Mover, Action)], seat: Seat) -> Scene {
        self.revealed(history, seat, &[history.len()]).next().unwrap_or_default()
    }

    fn reminders(&self, history: &[(Mover, Action)], seat: Seat, steps: &[usize]) -> Vec<String> {
        self.revealed(history, seat, steps).map(|scene| scene.reminder).collect()
    }

    fn import(&self, text: &str) -> Vec<Result<Transcript, Fault>> {
        self.0.can.import.map_or_else(Vec::new, |import| import(&self.0.game, text))
    }

    fn export_format(&self) -> Option<String> {
        Some(self.0.can.export.as_ref()?.format.into())
    }

    fn export(&self, transcript: &Transcript) -> Option<String> {
        Some((self.0.can.export.as_ref()?.write)(&self.0.game, transcript))
    }

    fn arrange(&self, owner: Seat, labels: &[Label]) -> Option<Vec<Action>> {
        (self.0.can.sealed.as_ref()?.arrange)(&self.0.game, owner, labels)
    }
}

/// A state with the buffers that keep its steps free of allocation.
struct TypedWorld<G: Game> {
    shared: Arc<Shared<G>>,
    state: G::State,
    actions: Vec<Action>,
    bytes: Vec<u8>,
}

impl<G: Game> TypedWorld<G> {
    fn new(shared: &Arc<Shared<G>>, state: G::State) -> Self {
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

    fn evaluate(&self, which: usize, seat: Seat) -> f32 {
        (self.shared.can.evaluations[which].read)(&self.shared.game, &self.state, seat)
    }

    fn weight(&self, outcome: Action) -> u32 {
        let weight = self.shared.can.chance_weight;
        weight.map_or(1, |weight| weight(&self.shared.game, &self.state, outcome))
    }

    fn measure(&self, which: usize, seat: Seat) -> f32 {
        (self.shared.can.measures[which].read)(&self.shared.game, &self.state, seat)
    }

    fn labels(&self, owner: Seat, out: &mut Vec<Label>) {
        out.clear();
        if let Some(labels) = self.shared.can.labels {
            labels(&self.shared.game, &self.state, owner, out);
        }
    }

    fn knowledge(&self, seat: Seat, out: &mut Vec<u8>) {
        out.clear();
        if let Some(knowledge) = self.shared.can.knowledge {
            knowledge(&self.shared.game, &self.state, seat, out);
        }
    }

    fn relabel(&mut self, owner: Seat, labels: &[Label]) {
        if let Some(relabel) = self.shared.can.relabel {
            relabel(&self.shared.game, &mut self.state, owner, labels);
        }
    }

    fn restart(&mut self) {
        self.state = self.shared.game.start();
    }

    fn fork(&self) -> Box<dyn World> {
        Box::new(TypedWorld::new(&self.shared, self.state.clone()))
    }
}

struct TypedView<G: Game> {
    shared: Arc<Shared<G>>,
    seat: Seat,
    view: G::View,
}

impl<G: Game> TypedView<G> {
    fn named_actions(&self) -> Vec<(Action, String)> {
        let mut actions = Vec::new();
        self.legal(&mut actions);
        let named = |action| {
            let mut name = String::new();
            self.shared.game.notation(self.seat.into(), action, &mut name);
            (action, name)
        };
        actions.into_iter().map(named).collect()
    }
}

impl<G: Game> Perspective for TypedView<G> {
    fn observe(&mut self, percept: &[u8]) -> Result<(), WireError> {
        self.shared.game.observe(&mut self.view, &G::Percept::decode(percept)?);
        Ok(())
    }

    fn narrate(&self, percept: &[u8]) -> Option<String> {
        let percept = G::Percept::decode(percept).ok()?;
        match self.shared.can.narrate {
            Some(narrate) => narrate(&self.shared.game, &self.view, &percept),
            None => Some(format!("{percept:?}")),
        }
    }

    fn legal(&self, out: &mut Vec<Action>) {
        out.clear();
        self.shared.game.legal(&self.view, out);
    }

    fn scene(&self, draft: &[Pick]) -> Answer {
        match self.shared.can.scene {
            Some(scene) => scene(&self.shared.game, &self.view, draft),
            None => plain::scene(self.named_actions(), draft),
        }
    }

    fn interpret(&self, text: &str) -> Result<Action, String> {
        let text = text.trim();
        if let Some(interpret) = self.shared.can.interpret {
            return interpret(&self.shared.game, &self.view, text);
        }
        plain::interpret(&self.named_actions(), text)
    }

    fn encode(&self, block: usize, actions: &[Action], out: &mut Encoding) {
        out.clear();
        (self.shared.can.encoders[block].encode)(&self.shared.game, &self.view, actions, out);
    }

    fn effect(&self, action: Action) -> Option<Action> {
        let Shared { game, can, .. } = &*self.shared;
        can.effect.map_or(Some(action), |effect| effect(game, &self.view, action))
    }

    fn number(&self, action: Action) -> Option<u32> {
        let Shared { game, can, .. } = &*self.shared;
        can.numbering.as_ref().map(|own| (own.number)(game, &self.view, action))
    }

    fn fork(&self) -> Option<Box<dyn Perspective>> {
        Some(Box::new(TypedView { shared: self.shared.clone(), view: self.view.clone(), ..*self }))
    }

    fn simulator(&self) -> Box<dyn Simulator> {
        let world = TypedWorld::new(&self.shared, self.shared.game.start());
        Box::new(TypedSimulator { view: self.view.clone(), world })
    }

    fn shown(&self, action: Action) -> Vec<(Seat, u16)> {
        let mut objects = Vec::new();
        if let Some(sealed) = &self.shared.can.sealed {
            (sealed.shown)(&self.shared.game, &self.view, action, &mut objects);
        }
        objects
    }

    fn disguise(&self, opened: &[Option<Label>]) -> Option<Box<dyn World>> {
        let Shared { game, can, .. } = &*self.shared;
        let state = (can.sealed.as_ref()?.disguise)(game, &self.view, opened)?;
        Some(Box::new(TypedWorld::new(&self.shared, state)))
    }
}

struct TypedSimulator<G: Game> {
    view: G::View,
    world: TypedWorld<G>,
}

impl<G: Game> Simulator for TypedSimulator<G> {
    fn deal(&mut self, guess: &Guess, rng: &mut Rng) -> Option<&mut (dyn World + 'static)> {
        let shared = &self.world.shared;
        self.world.state = shared.can.sample?(&shared.game, &self.view, guess, rng)?;
        Some(&mut self.world)
    }
}
