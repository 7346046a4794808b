//! With the opponent's unrevealed colours swapped, nothing made for a seat may change.

use bluffkit_check::GameCheck;
use bluffkit_core::{Registry, Seed};

#[test]
fn a_seat_gets_the_same_percepts_scenes_evidence_and_agent_moves() {
    let registry = Registry::with(&bluffkit_parts::all()).unwrap();
    for agent in ["ismcts(nodes: 30, batch: false)", "seer(nodes: 30)", "minimax(depth: 2)"] {
        let check = GameCheck::new(&registry, &"ghosts".parse().unwrap(), Seed(1)).unwrap();
        let agent = registry.agent(check.game(), &agent.parse().unwrap()).unwrap();
        assert!(agent.method().is_some());
        assert!(check.with_agent(agent).run(10).unwrap().twins > 30);
    }
}
