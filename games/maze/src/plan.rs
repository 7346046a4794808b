//! A maze's fixed facts, with every distance worked out beforehand.

use crate::tile::{Direction, HEIGHT, Pose, TILES, Tile, Tiles, WIDTH, Ways};

/// The distance to what cannot be reached.
pub(crate) const FAR: u8 = u8::MAX;

/// A maze, without its outer wall. `#` is a wall, `.` a pill, `o` a power pill and `S` the start.
/// `=` is a chaser's bed in the den, `-` the rest of the den, and `D` where chasers come out. A row
/// that is bare at both ends is a tunnel. There must be no dead end, since chasers cannot turn back.
pub(crate) type Drawing = [&'static str; HEIGHT as usize];

type Distances = [u8; TILES];

#[derive(Default)]
pub(crate) struct Plan {
    pub(crate) floor: Tiles,
    /// The pills at the start, of both kinds.
    pub(crate) pills: Tiles,
    pub(crate) powers: Vec<Tile>,
    pub(crate) start: Tile,
    pub(crate) door: Tile,
    pub(crate) den: Tiles,
    pub(crate) beds: Vec<Tile>,
    /// The floor nearest to each corner.
    pub(crate) corners: [Tile; 4],
    /// For each direction, the tiles that can be left that way.
    pub(crate) open: [Tiles; 4],
    exits: Vec<Ways>,
    /// For each tile, its place in `spots`.
    numbers: Vec<u16>,
    spots: Vec<Spot>,
}

/// What is known of one tile of the floor.
struct Spot {
    distances: Distances,
    /// The tiles that are in a straight line with it, with no wall between.
    sight: Tiles,
    lanes: [Option<Box<Lane>>; 4],
}

/// The maze as it lies for one who leaves a tile in some direction, and never comes back through it.
pub(crate) struct Lane {
    distances: Distances,
    /// The tiles that begin with a pill, the nearest first.
    pills: Vec<Tile>,
    /// The first tile that has a choice of ways on.
    pub(crate) junction: Tile,
}

impl Lane {
    pub(crate) fn to(&self, tile: Tile) -> u8 {
        self.distances[tile.index()]
    }

    pub(crate) fn to_nearest(&self, pills: &Tiles) -> u8 {
        self.pills.iter().find(|&&tile| pills.has(tile)).map_or(FAR, |&tile| self.to(tile))
    }
}

/// The next tile in a direction, round the sides as in a tunnel. It may be a wall.
pub(crate) fn beside(tile: Tile, way: Direction) -> Tile {
    let (x, y) = (tile.x(), tile.y());
    match way {
        Direction::Up => Tile::at(x, if y == 0 { HEIGHT - 1 } else { y - 1 }),
        Direction::Down => Tile::at(x, if y == HEIGHT - 1 { 0 } else { y + 1 }),
        Direction::Left => Tile::at(if x == 0 { WIDTH - 1 } else { x - 1 }, y),
        Direction::Right => Tile::at(if x == WIDTH - 1 { 0 } else { x + 1 }, y),
    }
}

impl Pose {
    pub(crate) fn step(self, way: Direction) -> Pose {
        Pose { tile: beside(self.tile, way), heading: way }
    }
}

impl Plan {
    pub(crate) fn new(drawing: &Drawing) -> Plan {
        let mut plan = Plan::default();
        for (y, row) in (0..).zip(drawing) {
            (0..).zip(row.bytes()).for_each(|(x, sign)| plan.lay(Tile::at(x, y), sign));
        }
        let floor = plan.floor;
        plan.exits = vec![Ways::default(); TILES];
        plan.numbers = vec![0; TILES];
        for (number, tile) in (0..).zip(floor.iter()) {
            plan.numbers[tile.index()] = number;
            let is_tunnel = drawing[usize::from(tile.y())].starts_with(' ');
            for way in Direction::ALL {
                let next = beside(tile, way);
                let is_near = next.x().abs_diff(tile.x()) <= 1 || is_tunnel;
                if floor.has(next) && is_near && next.y().abs_diff(tile.y()) <= 1 {
                    plan.exits[tile.index()] = plan.exits(tile).with(way);
                    plan.open[way.index()].insert(tile);
                }
            }
        }
        plan.corners = [(0, 0), (WIDTH, 0), (0, HEIGHT), (WIDTH, HEIGHT)].map(|(x, y)| {
            let gap = |tile: &Tile| tile.x().abs_diff(x) + tile.y().abs_diff(y);
            floor.iter().min_by_key(gap).unwrap_or_default()
        });
        plan.spots = floor.iter().map(|tile| plan.survey(tile)).collect();
        plan
    }

    fn lay(&mut self, tile: Tile, sign: u8) {
        match sign {
            b'#' => {}
            b'=' | b'-' => self.den.insert(tile),
            _ => self.floor.insert(tile),
        }
        match sign {
            b'=' => self.beds.push(tile),
            b'S' => self.start = tile,
            b'D' => self.door = tile,
            b'o' => self.powers.push(tile),
            _ => {}
        }
        if matches!(sign, b'.' | b'o') {
            self.pills.insert(tile);
        }
    }

    fn survey(&self, tile: Tile) -> Spot {
        let (mut distances, mut sight) = ([FAR; TILES], Tiles::default());
        let mut lanes = [const { None }; 4];
        for way in self.exits(tile) {
            let lane = self.explore(Pose { tile, heading: way });
            distances
                .iter_mut()
                .zip(lane.distances)
                .for_each(|(least, new)| *least = new.min(*least));
            lanes[way.index()] = Some(Box::new(lane));
            let on = |&at: &Tile| self.exits(at).has(way).then(|| beside(at, way));
            std::iter::successors(Some(tile), on).take(TILES).for_each(|at| sight.insert(at));
        }
        distances[tile.index()] = 0;
        Spot { distances, sight, lanes }
    }

    fn explore(&self, from: Pose) -> Lane {
        let first = beside(from.tile, from.heading);
        let (mut distances, mut order, mut done) = ([FAR; TILES], vec![first], 0);
        distances[first.index()] = 1;
        while let Some(&tile) = order.get(done) {
            done += 1;
            for next in self.exits(tile).map(|way| beside(tile, way)) {
                if next != from.tile && distances[next.index()] == FAR {
                    distances[next.index()] = distances[tile.index()] + 1;
                    order.push(next);
                }
            }
        }
        let junction = order.iter().copied().find(|&tile| self.exits(tile).len() > 2);
        order.retain(|&tile| self.pills.has(tile));
        Lane { distances, pills: order, junction: junction.unwrap_or(first) }
    }

    fn spot(&self, tile: Tile) -> &Spot {
        &self.spots[usize::from(self.numbers[tile.index()])]
    }

    pub(crate) fn exits(&self, tile: Tile) -> Ways {
        self.exits[tile.index()]
    }

    /// The ways out of a tile, but for the way back.
    pub(crate) fn onward(&self, pose: Pose) -> Ways {
        self.exits(pose.tile).without(pose.heading.back())
    }

    pub(crate) fn distance(&self, from: Tile, to: Tile) -> u8 {
        self.spot(from).distances[to.index()]
    }

    pub(crate) fn sight(&self, from: Tile) -> &Tiles {
        &self.spot(from).sight
    }

    /// Each way out of a tile.
    pub(crate) fn lanes(&self, from: Tile) -> impl Iterator<Item = (Direction, &Lane)> {
        let lanes = Direction::ALL.into_iter().zip(&self.spot(from).lanes);
        lanes.filter_map(|(way, lane)| Some((way, lane.as_deref()?)))
    }

    /// The fewest steps in which one who cannot turn back reaches a tile.
    pub(crate) fn run(&self, from: Pose, to: Tile) -> u8 {
        if from.tile == to {
            return 0;
        }
        let onward = self.lanes(from.tile).filter(|&(way, _)| way != from.heading.back());
        onward.map(|(_, lane)| lane.to(to)).min().unwrap_or(FAR)
    }
}
