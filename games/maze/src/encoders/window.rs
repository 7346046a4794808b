//! A square of tiles round the player, and counts of what lies outside it.

use bluffkit_core::Action;
use bluffkit_core::game::{Encoding, Layout, ONE};

use crate::rules::steering;
use crate::tile::{Direction, Tile, Tiles, WIDTH, columns};
use crate::{Maze, View};

/// The side of the usual window, which the quadrants lie outside.
const USUAL: u16 = 7;
const QUADRANTS: [&str; 4] = ["upper left", "upper right", "lower left", "lower right"];

pub(super) fn layout<const SIDE: u16>(_: &Maze) -> Layout {
    let name = |index: u16| {
        let [x, y] =
            [index % SIDE, index / SIDE % SIDE].map(|offset| offset as i16 - SIDE as i16 / 2);
        format!("{} at {x:+},{y:+}", ["floor", "pill", "chaser"][usize::from(index / SIDE / SIDE)])
    };
    let layout = Layout::new(
        &format!("window{SIDE}"),
        &format!(
            "floor, pills and dangerous chasers on the {SIDE} by {SIDE} tiles round the player"
        ),
        (0..3 * SIDE * SIDE).map(name).collect(),
        Direction::ALL.map(|way| way.name().into()).into(),
    );
    if SIDE == USUAL { layout } else { layout.unusual() }
}

/// Beyond the maze is wall, except through a tunnel.
pub(super) fn encode<const SIDE: u16>(
    game: &Maze,
    view: &View,
    actions: &[Action],
    out: &mut Encoding,
) {
    let (position, centre) = (&view.position, view.position.player.tile);
    let mut chasers = Tiles::default();
    position.poses(false).for_each(|pose| chasers.insert(pose.tile));
    for (layer, tiles) in (0..).zip([&game.plan.floor, &position.pills, &chasers]) {
        for line in 0..SIDE {
            let y = (centre.y() + line).wrapping_sub(SIDE / 2);
            let Some(&row) = tiles.0.get(usize::from(y)).filter(|&&row| row != 0) else { continue };
            let mut row = u64::from(row) << (SIDE / 2);
            if game.plan.open[Direction::Left.index()].has(Tile::at(0, y)) {
                row |= row << WIDTH | row >> WIDTH;
            }
            let seen = (row >> centre.x()) as u32 & ((1 << SIDE) - 1);
            columns(seen).for_each(|x| out.input((layer * SIDE + line) * SIDE + x, ONE));
        }
    }
    for &action in actions {
        steering(action).into_iter().for_each(|way| out.key(way.index() as u16, ONE));
        out.action(&[]);
    }
}

pub(super) fn quadrants_layout(_: &Maze) -> Layout {
    let names = |kind| QUADRANTS.map(|quadrant| format!("{kind} to the {quadrant}"));
    let about = "the pills and dangerous chasers in each quadrant outside the 7 by 7 window";
    Layout::new("quadrants", about, ["pills", "chasers"].map(names).concat(), Vec::new())
}

/// Sixty-four pills or two chasers make one. The player's row counts as lower, and column as right.
pub(super) fn quadrants(_: &Maze, view: &View, _: &[Action], out: &mut Encoding) {
    let (position, centre) = (&view.position, view.position.player.tile);
    let left = (1u32 << centre.x()) - 1;
    let window = (((1u64 << USUAL) - 1) << centre.x() >> (USUAL / 2)) as u32;
    let tally = |counts: &mut [u32; 4], y: u16, row: u32| {
        let row = if y.abs_diff(centre.y()) <= USUAL / 2 { row & !window } else { row };
        let half = 2 * usize::from(y >= centre.y());
        counts[half] += (row & left).count_ones();
        counts[half + 1] += (row & !left).count_ones();
    };
    let (mut pills, mut chasers) = ([0; 4], [0; 4]);
    (0..).zip(position.pills.0).for_each(|(y, row)| tally(&mut pills, y, row));
    position.poses(false).for_each(|pose| tally(&mut chasers, pose.tile.y(), 1 << pose.tile.x()));
    let values =
        pills.map(|count| count.div_ceil(4)).into_iter().chain(chasers.map(|count| 8 * count));
    (0..).zip(values).for_each(|(index, value)| out.input(index, value as i8));
}
