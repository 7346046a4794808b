//! What learners are given.

use std::collections::BTreeSet;

use bluffkit_core::game::Encoding;
use bluffkit_core::{Action, Ruleset};

use crate::{CHASERS, Run, YOU, find, game, played};

const ACTIONS: [Action; 5] = [Action(0), Action(1), Action(2), Action(3), Action(4)];

/// A block's inputs, and each action's keys, by name.
fn named(game: &Ruleset, run: &Run, block: &str) -> Vec<Vec<(String, i8)>> {
    let (layouts, mut encoding) = (game.aids().layouts, Encoding::default());
    let index = layouts.iter().position(|layout| layout.name == block).unwrap();
    run.view.encode(index, &ACTIONS, &mut encoding);
    let name = |names: &[String], entries: &[(u16, i8)]| {
        Vec::from_iter(entries.iter().map(|&(at, value)| (names[usize::from(at)].clone(), value)))
    };
    let keys = encoding.actions().map(|keys| name(&layouts[index].keys, keys));
    [name(&layouts[index].inputs, encoding.inputs())].into_iter().chain(keys).collect()
}

#[test]
fn the_first_block_has_147_inputs_and_a_key_for_each_direction() {
    let layouts = game("").aids().layouts;
    assert_eq!((layouts[0].inputs.len(), layouts[0].keys.len()), (147, 4));
    let usual = layouts.iter().filter(|layout| layout.usual).map(|layout| &*layout.name);
    assert_eq!(Vec::from_iter(usual), ["window7", "quadrants", "heading", "paths"]);
}

#[test]
fn the_window_and_the_quadrants_agree_with_the_scene() {
    let game = game("sight: corridors");
    played(&game, "greedy", 1, |run| {
        let (scene, (x, y)) = (run.scene(), run.player());
        let in_den = |&(x, y): &(u16, u16)| y == 13 && (9..17).contains(&x);
        let (mut inside, mut outside) = (BTreeSet::new(), [[0u8; 4]; 2]);
        for (kind, arts) in [&["pill", "power"][..], &CHASERS].into_iter().enumerate() {
            for tile in find(&scene, arts).into_iter().filter(|tile| !in_den(tile)) {
                let (right, down) = (tile.0 as i16 - x as i16, tile.1 as i16 - y as i16);
                let round = if tile.1 == 14 { (right + 39) % 26 - 13 } else { right };
                if round.abs().max(down.abs()) <= 3 {
                    inside.insert(format!("{} at {round:+},{down:+}", ["pill", "chaser"][kind]));
                }
                if right.abs().max(down.abs()) > 3 {
                    outside[kind][2 * usize::from(down >= 0) + usize::from(right >= 0)] += 1;
                }
            }
        }
        let window = named(&game, run, "window7").remove(0).into_iter().map(|(name, _)| name);
        assert_eq!(BTreeSet::from_iter(window.filter(|name| !name.starts_with("floor"))), inside);
        let counts =
            [outside[0].map(|count| count.div_ceil(4)), outside[1].map(|count| 8 * count)].concat();
        let values =
            named(&game, run, "quadrants").remove(0).into_iter().map(|input| input.1 as u8);
        assert!(values.eq(counts.into_iter().filter(|&count| count > 0)));
    });
}

#[test]
fn paths_say_what_lies_each_way() {
    let game = game("");
    let paths = named(&game, &Run::new(&game, 0), "paths");
    let has = |action: usize, key: &str| paths[1 + action].iter().any(|(name, _)| name == key);
    assert!(has(0, "wall") && has(2, "wall"));
    assert!(has(3, "pill up to 1") && has(3, "detour to pill up to 0"));
    assert!(has(1, "pill up to 2") && has(1, "detour to pill up to 2"));
    assert!(paths[5].is_empty(), "the idle action is no option");
}

#[test]
fn every_block_keeps_within_its_layout_and_allocates_nothing() {
    let (game, mut encoding) = (game("layout: cellar"), Encoding::default());
    let layouts = game.aids().layouts;
    played(&game, "hunter", 2, |run| {
        for (block, layout) in layouts.iter().enumerate() {
            run.view.encode(block, &ACTIONS, &mut encoding);
            let again =
                allocation_counter::measure(|| run.view.encode(block, &ACTIONS, &mut encoding));
            assert_eq!(again.count_total, 0);
            assert!(
                encoding.inputs().iter().all(|input| usize::from(input.0) < layout.inputs.len())
            );
            assert!(encoding.actions().flatten().all(|key| usize::from(key.0) < layout.keys.len()));
        }
    });
}

#[test]
fn an_action_s_effect_is_the_way_that_the_player_would_go() {
    let mut run = Run::new(&game(""), 0);
    let effects = |run: &Run| ACTIONS.map(|action| run.view.effect(action).map(|effect| effect.0));
    assert_eq!(effects(&run), [3, 1, 3, 3, 3].map(Some));
    assert_eq!(effects(run.go("ooooo")), [Some(0), Some(1), Some(2), None, None]);
}

#[test]
fn the_measures_count_seconds_points_and_turns() {
    let mut run = Run::new(&game("tick_ms: 500"), 0);
    run.go("lllr");
    let measures = [0, 2, 3, 4].map(|which| run.world.measure(which, YOU));
    assert_eq!(measures, [2.0, 15.0, 0.5, 0.0]);
    assert!((15.0..30.0).contains(&run.world.measure(1, YOU)));
}
