//! What a person is shown, in the file's own words.

use bluffkit_core::game::plain;
use bluffkit_core::scene::{Answer, Pick, Scene};
use bluffkit_core::{Action, Mover};

use crate::number::shortest;
use crate::rules::{Efg, Percept, View};
use crate::tree::NodeId;

/// How many steps are shown when a game is gone over.
const REVEALED_STEPS: usize = 12;

pub(crate) fn narrate(game: &Efg, percept: Percept) -> Option<String> {
    Some(match percept {
        Percept::ToMove(set) => {
            let set = game.tree.sets.get(set as usize)?;
            match &set.name {
                name if name.is_empty() => format!("You are at information set {}.", set.number),
                sentence if sentence.ends_with(['.', '!', '?']) => sentence.clone(),
                name => format!("You are at \"{name}\"."),
            }
        }
        Percept::Chose(choice) => {
            format!("You choose {}.", game.tree.choices.get(choice as usize)?.name)
        }
        // Outcomes that add up, such as 0.1 and 0.2, leave noise in the last digits.
        Percept::Paid(payoff) => {
            format!("Your payoff is {}.", shortest(payoff, payoff.abs() * 1e-12))
        }
    })
}

pub(crate) fn scene(game: &Efg, view: &View, picks: &[Pick]) -> Answer {
    let choices = game.current_set(view).into_iter().flat_map(|set| game.tree.possible(set));
    let named = |choice| (Action(u64::from(choice)), game.tree.choice(choice).name.clone());
    let mut answer = plain::scene(choices.map(named).collect(), picks);
    if let Answer::Show(scene) = &mut answer {
        scene.reminder = view.latest.and_then(|latest| narrate(game, latest)).unwrap_or_default();
    }
    answer
}

/// The latest steps, whoever took them.
pub(crate) fn reveal(game: &Efg, &node: &NodeId, view: &View) -> Scene {
    let tree = &game.tree;
    let step = |choice| {
        let who = match tree.chooser(choice) {
            Mover::Seat(seat) => &tree.players[seat.index()],
            Mover::Chance => "Chance",
        };
        format!("{who}: {}.", tree.choice(choice).name)
    };
    let mut steps = Vec::from_iter(tree.path_back(node).take(REVEALED_STEPS).map(step));
    steps.extend(tree.path_back(node).nth(REVEALED_STEPS).map(|_| "…".into()));
    steps.reverse();
    steps.extend(game.news(node, view.seat).and_then(|news| narrate(game, news)));
    let mut scene = Scene::default();
    scene.reminder = steps.join(" ");
    scene
}
