//! With the opponent's unrevealed colours swapped, nothing made for a seat may change.

use bluffkit_core::game::{Capabilities, Info};
use bluffkit_core::parts::GamePart;
use bluffkit_core::profiling::Label;
use bluffkit_core::{Action, Game, Mover, Registry, Seat, Seed, Turn};
use bluffkit_ghosts::{Ghosts, Percept, State, View};
use bluffkit_lab::leaks::check_leaks;

#[test]
fn a_seat_gets_the_same_percepts_scenes_evidence_and_agent_moves() {
    let parts = [bluffkit_ghosts::register, bluffkit_bayes::register, bluffkit_ismcts::register];
    let registry = Registry::with(&parts).unwrap();
    let game = registry.game(&"ghosts".parse().unwrap()).unwrap();
    for agent in ["ismcts(nodes: 30, batch: false)", "seer(nodes: 30)", "minimax(depth: 2)"] {
        let agent = registry.agent(&game, &agent.parse().unwrap()).unwrap();
        assert!(agent.method().is_some());
        assert!(check_leaks(&game, Some(&agent), 20, Seed(1)).unwrap() > 35);
    }
}

/// Ghosts with a leak: a seat's moves are listed backwards when one enemy ghost is bad, or that
/// ghost's colour rides along with the percept of the twentieth move.
struct Leaky {
    ghosts: Ghosts,
    rules: std::sync::Arc<dyn bluffkit_core::game::Rules>,
    in_percepts: bool,
}

/// The state and the steps taken.
type Tracked = (State, Vec<(Mover, Action)>);

impl Leaky {
    fn first_enemy_is_bad(&self, history: &[(Mover, Action)], seat: Seat) -> bool {
        let (mut world, mut labels) = (self.rules.start(), Vec::new());
        history.iter().take(2).for_each(|&(by, action)| world.advance(by, action));
        world.labels(seat.next(2), &mut labels);
        labels.first() == Some(&Label(1))
    }
}

impl Game for Leaky {
    type State = Tracked;
    type Percept = (Percept, bool);
    type View = View;

    fn info(&self) -> Info {
        self.ghosts.info()
    }
    fn start(&self) -> Tracked {
        (self.ghosts.start(), Vec::new())
    }
    fn turn(&self, (state, _): &Tracked) -> Turn {
        self.ghosts.turn(state)
    }
    fn actions(&self, (state, history): &Tracked, by: Mover, out: &mut Vec<Action>) {
        self.ghosts.actions(state, by, out);
        if !self.in_percepts && self.first_enemy_is_bad(history, by.seat().unwrap()) {
            out.reverse();
        }
    }
    fn apply(
        &self,
        (state, history): &mut Tracked,
        by: Mover,
        action: Action,
        tell: &mut impl FnMut(Seat, (Percept, bool)),
    ) {
        history.push((by, action));
        self.ghosts.apply(state, by, action, &mut |seat, percept| {
            tell(
                seat,
                (
                    percept,
                    self.in_percepts
                        && history.len() == 22
                        && self.first_enemy_is_bad(history, seat),
                ),
            );
        });
    }
    fn payoff(&self, (state, _): &Tracked, seat: Seat) -> f32 {
        self.ghosts.payoff(state, seat)
    }
    fn view(&self, seat: Seat) -> View {
        self.ghosts.view(seat)
    }
    fn observe(&self, view: &mut View, (percept, _): &(Percept, bool)) {
        self.ghosts.observe(view, percept);
    }
    fn legal(&self, view: &View, out: &mut Vec<Action>) {
        self.ghosts.legal(view, out);
    }
    fn notation(&self, by: Mover, action: Action, out: &mut String) {
        self.ghosts.notation(by, action, out);
    }
    fn capabilities(&self, can: &mut Capabilities<Self>) {
        can.twin = Some(|leaky, history, seat, rng| leaky.rules.twin(history, seat, rng));
    }
}

#[test]
fn a_planted_leak_is_caught() {
    for (in_percepts, how) in [(true, "by its percepts"), (false, "by its legal actions")] {
        let mut registry = Registry::default();
        let part = GamePart::game("leaky", "", move |options| {
            let ghosts = Ghosts::read(options)?;
            Ok(Leaky { ghosts, rules: bluffkit_core::game::erase(ghosts), in_percepts })
        });
        registry.add_game(part.option("max_plies", "300", "")).unwrap();
        let game = registry.game(&"leaky".parse().unwrap()).unwrap();
        let leak = check_leaks(&game, None, 40, Seed(1)).unwrap_err();
        assert!(leak.cause.ends_with(how), "{leak}");
    }
}
