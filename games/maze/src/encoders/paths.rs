//! What lies along each way out of the player's tile, by the maze's own distances.
//!
//! For each way and each kind of thing there are three facts: how far the nearest is, in bins; how
//! much further that is than by the best way; and the distance itself. They are that way's keys, and
//! the first is an input too.

use bluffkit_core::Action;
use bluffkit_core::game::{Encoding, Layout, ONE};

use crate::plan::{FAR, Lane, Plan};
use crate::position::Position;
use crate::rules::steering;
use crate::tile::{Direction, Pose};
use crate::{Maze, View};

const THINGS: [&str; 6] =
    ["pill", "power pill", "chaser", "oncoming chaser", "edible chaser", "junction"];
/// The greatest value in each bin.
const DISTANCES: [u8; 12] = [1, 2, 3, 4, 5, 6, 8, 11, 15, 21, 30, FAR];
const DETOURS: [u8; 5] = [0, 2, 5, 10, FAR];
const FRIGHTS: [u8; 6] = [0, 3, 10, 20, 30, FAR];
/// By how many steps the player beats every dangerous chaser to the next junction.
const LEADS: [u8; 5] = [0, 1, 3, 7, FAR];

const KEYS_A_THING: usize = DISTANCES.len() + DETOURS.len() + 1;
const LEAD_KEYS: usize = THINGS.len() * KEYS_A_THING;
const WALL_KEY: usize = LEAD_KEYS + LEADS.len();
/// The inputs have a group for each direction, and one for the nearest by any way.
const GROUP: usize = THINGS.len() * DISTANCES.len();
const FRIGHT_INPUTS: usize = 5 * GROUP;
const COUNT_INPUTS: usize = FRIGHT_INPUTS + FRIGHTS.len();

fn bin(bins: &[u8], value: u8) -> usize {
    bins.iter().filter(|&&most| most < value).count()
}

fn bin_names(what: String, bins: &[u8]) -> impl Iterator<Item = String> {
    bins.iter().map(move |&most| match most {
        FAR => format!("{what} more"),
        _ => format!("{what} up to {most}"),
    })
}

pub(super) fn layout(_: &Maze) -> Layout {
    let (mut inputs, mut keys) = (Vec::new(), Vec::new());
    for way in Direction::ALL.map(Direction::name).into_iter().chain(["any way"]) {
        inputs.extend(
            THINGS.iter().flat_map(|thing| bin_names(format!("{way}: {thing}"), &DISTANCES)),
        );
    }
    inputs.extend(bin_names("fright".into(), &FRIGHTS));
    inputs.extend((0..=4).map(|count| format!("{count} dangerous in sight")));
    for thing in THINGS {
        keys.extend(bin_names(thing.into(), &DISTANCES));
        keys.extend(bin_names(format!("detour to {thing}"), &DETOURS));
        keys.push(format!("steps to {thing}"));
    }
    keys.extend(bin_names("lead at the junction".into(), &LEADS).chain(["wall".into()]));
    Layout::new("paths", "how far pills, chasers and junctions are by each way", inputs, keys)
}

/// The distance to the nearest of each of [`THINGS`].
fn survey(plan: &Plan, position: &Position, lane: &Lane) -> [u8; THINGS.len()] {
    let gap = |pose: Pose| lane.to(pose.tile);
    let is_oncoming = |&pose: &Pose| {
        gap(pose) == 1 && pose.step(pose.heading).tile == position.player.tile
            || plan.onward(pose).any(|way| gap(pose.step(way)) < gap(pose))
    };
    [
        Some(lane.to_nearest(&position.pills)),
        position.powers(plan).map(|tile| lane.to(tile)).min(),
        position.poses(false).map(gap).min(),
        position.poses(false).filter(is_oncoming).map(gap).min(),
        position.poses(true).map(gap).min(),
        Some(lane.to(lane.junction)),
    ]
    .map(|distance| distance.unwrap_or(FAR))
}

pub(super) fn encode(game: &Maze, view: &View, actions: &[Action], out: &mut Encoding) {
    let (plan, position) = (game.plan, &view.position);
    let (mut ways, mut nearest) = ([None; 4], [FAR; THINGS.len()]);
    for (way, lane) in plan.lanes(position.player.tile) {
        let distances = survey(plan, position, lane);
        nearest
            .iter_mut()
            .zip(distances)
            .for_each(|(least, distance)| *least = distance.min(*least));
        let rival = position.poses(false).map(|pose| plan.run(pose, lane.junction)).min();
        let lead = rival.unwrap_or(FAR).saturating_sub(lane.to(lane.junction));
        ways[way.index()] = Some((distances, lead));
    }

    let groups = ways.iter().map(|way| way.map(|(distances, _)| distances)).chain([Some(nearest)]);
    for (group, distances) in groups.enumerate() {
        for (thing, &distance) in
            distances.iter().flatten().enumerate().filter(|entry| *entry.1 != FAR)
        {
            let index = group * GROUP + thing * DISTANCES.len() + bin(&DISTANCES, distance);
            out.input(index as u16, ONE);
        }
    }
    out.input((FRIGHT_INPUTS + bin(&FRIGHTS, position.fright)) as u16, ONE);
    out.input((COUNT_INPUTS + position.poses(false).count()) as u16, ONE);

    for &action in actions {
        let mut key = |index: usize, value| out.key(index as u16, value);
        match steering(action).map(|way| ways[way.index()]) {
            None => {}
            Some(None) => key(WALL_KEY, ONE),
            Some(Some((distances, lead))) => {
                for (thing, distance) in
                    distances.into_iter().enumerate().filter(|entry| nearest[entry.0] != FAR)
                {
                    let first = thing * KEYS_A_THING;
                    key(first + bin(&DISTANCES, distance), ONE);
                    key(first + DISTANCES.len() + bin(&DETOURS, distance - nearest[thing]), ONE);
                    key(first + KEYS_A_THING - 1, distance.min(64) as i8);
                }
                key(LEAD_KEYS + bin(&LEADS, lead), ONE);
            }
        }
        out.action(&[]);
    }
}
