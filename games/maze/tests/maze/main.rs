//! The maze, through the framework's public interface.

mod agents;
mod encoders;
mod rules;

use bluffkit_core::game::{Perspective, World};
use bluffkit_core::scene::{Scene, Spot};
use bluffkit_core::{Action, Mover, Registry, Rng, Ruleset, Seat, Seed, Turn};

const YOU: Seat = Seat(0);

fn registry() -> Registry {
    Registry::with(&[bluffkit_maze::register]).unwrap()
}

fn game(options: &str) -> Ruleset {
    registry().game(&format!("maze({options})").parse().unwrap()).unwrap()
}

/// A game in progress, with the truth and the player's view.
struct Run {
    world: Box<dyn World>,
    view: Box<dyn Perspective>,
    history: Vec<(Mover, Action)>,
    log: Vec<String>,
    rng: Rng,
}

impl Run {
    fn new(game: &Ruleset, seed: u64) -> Run {
        let (history, log) = Default::default();
        Run { world: game.start(), view: game.view(YOU), history, log, rng: Seed(seed).rng() }
    }

    /// Plays one tick, and returns its percepts.
    fn tick(&mut self, action: Action) -> Vec<Vec<u8>> {
        let (mut told, mut step) = (Vec::new(), Some((YOU.into(), action)));
        while let Some((by, action)) = step {
            self.history.push((by, action));
            self.world.apply(by, action, &mut |_, percept| told.push(percept.to_vec()));
            step = (self.world.turn() == Turn::Chance)
                .then(|| (Mover::Chance, self.world.random_action(Mover::Chance, &mut self.rng)));
        }
        for percept in &told {
            self.log.extend(self.view.narrate(percept));
            self.view.observe(percept).unwrap();
        }
        told
    }

    /// Plays a tick for each letter.
    fn go(&mut self, letters: &str) -> &mut Run {
        for letter in letters.chars() {
            self.tick(self.view.interpret(&letter.to_string()).unwrap());
        }
        self
    }

    fn is_over(&self) -> bool {
        self.world.turn() == Turn::Over
    }

    fn scene(&self) -> Scene {
        self.view.scene(&[]).into_scene().unwrap()
    }

    fn player(&self) -> (u16, u16) {
        find(&self.scene(), &["spark"])[0]
    }
}

const CHASERS: [&str; 4] = ["Hound", "Fox", "Moth", "Crab"];

/// The tiles of the tokens whose art begins with one of these names.
fn find(scene: &Scene, arts: &[&str]) -> Vec<(u16, u16)> {
    let tokens =
        scene.tokens.iter().filter(|token| arts.iter().any(|art| token.art.starts_with(art)));
    let tile = |spot| match spot {
        Spot::Place(index) => {
            scene.places.get(usize::from(index)).map(|place| (place.x - 1, place.y - 1))
        }
        _ => None,
    };
    tokens.filter_map(|token| tile(token.spot)).collect()
}

/// Has an agent play a whole game, and shows `look` each position in which it is to act.
fn played(game: &Ruleset, agent: &str, seed: u64, mut look: impl FnMut(&Run)) -> Run {
    let plan = registry().agent(game, &agent.parse().unwrap()).unwrap();
    let (mut agent, mut run) = (plan.agent(YOU, Seed(seed)).unwrap(), Run::new(game, seed));
    while !run.is_over() {
        look(&run);
        agent.think(1000);
        run.tick(agent.best().unwrap()).iter().for_each(|told| agent.observe(told).unwrap());
    }
    run
}
