//! The evaluation and the encoding.

use std::collections::BTreeMap;

use bluffkit_core::game::{Encoding, random_history};
use bluffkit_core::{Seat, Seed};

use crate::game;

/// A move's keys in one block, by name.
fn keys(fen: &str, play: &str, block: &str) -> BTreeMap<String, i8> {
    let game = game(&format!("position: {fen:?}"));
    let (view, layouts) = (game.view(Seat(fen.starts_with('W').into())), game.aids().layouts);
    let (index, mut out) =
        (layouts.iter().position(|layout| layout.name == block), Encoding::default());
    view.encode(index.unwrap(), &[view.interpret(play).unwrap()], &mut out);
    let names = &layouts[index.unwrap()].keys;
    out.keys(0).iter().map(|&(key, value)| (names[usize::from(key)].clone(), value)).collect()
}

fn evaluate(fen: &str) -> [f32; 2] {
    [0, 1].map(|seat| game(&format!("position: {fen:?}")).start().evaluate(0, Seat(seat)))
}

#[test]
fn the_plain_table_has_each_square_after_the_move_and_both_counts() {
    let row = keys("B:W14,K30:B9,K1", "9x18", "squares");
    let expected = [
        ("square 1", 32),
        ("square 18", 16),
        ("square 30", -32),
        ("own pieces", 2),
        ("enemy pieces", 1),
    ];
    assert_eq!(row, expected.map(|(name, value)| (name.into(), value)).into());
}

#[test]
fn both_sides_see_the_same_move_alike() {
    for layout in game("").aids().layouts {
        let pairs = [
            [("B:W7,15,K30,32:B2,K4,9", "2x11x18"), ("W:W31,K29,24:B26,18,K3,1", "31x22x15")],
            [("B:W22,K30:B10,K19", "19-16"), ("W:W23,K14:B11,K3", "14-17")],
        ];
        for [black, white] in pairs {
            assert_eq!(keys(black.0, black.1, &layout.name), keys(white.0, white.1, &layout.name));
        }
    }
}

#[test]
fn a_move_that_gives_a_man_away_is_marked() {
    let fen = "B:W22,32:B1,14";
    assert_eq!(keys(fen, "14-18", "relational")["mover exposed"], 16);
    assert_eq!(keys(fen, "14-18", "tactics")["loses a man after 0 plies"], 16);
    assert!(!keys(fen, "1-5", "relational").contains_key("pieces exposed"));
    assert!(!keys(fen, "1-5", "tactics").contains_key("loses a man after 0 plies"));
}

#[test]
fn the_evaluation_plays_out_pending_captures_and_sums_to_one() {
    assert_eq!(evaluate("B:W21-32:B1-12"), [0.5; 2]);
    let ([black, white], [waiting, _]) = (evaluate("B:W18,32:B1,14"), evaluate("W:W18,32:B1,14"));
    assert!(black > 0.6 && waiting < 0.4 && (black + white - 1.0).abs() < 1e-6);
}

#[test]
fn every_entry_has_a_name() {
    let (game, mut rng) = (game(""), Seed(1).rng());
    let (layouts, mut legal, mut out) = (game.aids().layouts, Vec::new(), Encoding::default());
    for seat in [Seat(0), Seat(1)] {
        let (mut world, mut view) = (game.start(), game.view(seat));
        for (by, action) in random_history(&*game, 200, &mut rng) {
            view.legal(&mut legal);
            for (block, layout) in layouts.iter().enumerate() {
                view.encode(block, &legal, &mut out);
                assert_eq!(out.actions().count(), legal.len());
                assert!(
                    out.inputs().iter().all(|input| usize::from(input.0) < layout.inputs.len())
                );
                assert!(out.actions().flatten().all(|key| usize::from(key.0) < layout.keys.len()));
            }
            world.apply(by, action, &mut |to, told| {
                if to == seat {
                    view.observe(told).unwrap();
                }
            });
        }
    }
}
