//! All that stands in the maze, and the rules that need no chance. The referee and the player's view
//! run the same code, since whatever touches the player is in sight.

use crate::plan::Plan;
use crate::tile::{Direction, Pose, Tile, Tiles};

pub(crate) const LIVES: u8 = 3;
pub(crate) const PILL: u16 = 10;
pub(crate) const POWER_PILL: u16 = 50;
/// The points for the first, second, third and fourth chaser eaten on one power pill.
pub(crate) const BOUNTIES: [u16; 4] = [100, 200, 300, 400];
/// How many ticks a power pill lasts.
pub(crate) const FRIGHT: u8 = 45;
pub(crate) const TICK_LIMIT: u16 = 3000;
/// The ticks that each chaser spends in the den when a life begins, and after it is eaten.
const FIRST_WAITS: [u8; 4] = [3, 15, 27, 39];
const EATEN_WAIT: u8 = 25;
/// No chaser comes out while the player is this near to the door.
const DOORSTEP: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Location {
    /// In the den, for at least so many ticks.
    Den(u8),
    At(Pose),
    /// Somewhere out of sight. Only a view has this.
    Unseen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Chaser {
    pub(crate) place: Location,
    pub(crate) is_edible: bool,
}

impl Chaser {
    fn resting(ticks: u8) -> Chaser {
        Chaser { place: Location::Den(ticks), is_edible: false }
    }

    pub(crate) fn pose(self) -> Option<Pose> {
        if let Location::At(pose) = self.place { Some(pose) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub(crate) player: Pose,
    /// A turn that was asked for before it was possible.
    pub(crate) wish: Option<Direction>,
    pub(crate) chasers: [Chaser; 4],
    /// The pills that are left, of both kinds.
    pub(crate) pills: Tiles,
    pub(crate) pills_left: u16,
    pub(crate) score: u16,
    pub(crate) lives: u8,
    /// The ticks left of the last power pill.
    pub(crate) fright: u8,
    /// The chasers eaten on the last power pill, and in all.
    pub(crate) feast: u8,
    pub(crate) eaten: u8,
    pub(crate) ticks: u16,
    /// The ticks of this life.
    pub(crate) age: u16,
    /// How often the player has changed direction.
    pub(crate) turns: u16,
    /// Which chaser caught the player in this tick, and where.
    pub(crate) catch: Option<(usize, Tile)>,
    /// Whether the player has moved in this tick, and the chasers have yet to.
    pub(crate) is_midway: bool,
}

impl Position {
    pub(crate) fn new(plan: &Plan) -> Position {
        Position {
            player: Pose { tile: plan.start, heading: Direction::Left },
            wish: None,
            chasers: FIRST_WAITS.map(Chaser::resting),
            pills: plan.pills,
            pills_left: plan.pills.len() as u16,
            score: 0,
            lives: LIVES,
            fright: 0,
            feast: 0,
            eaten: 0,
            ticks: 0,
            age: 0,
            turns: 0,
            catch: None,
            is_midway: false,
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.lives == 0 || self.pills_left == 0 || (self.ticks >= TICK_LIMIT && !self.is_midway)
    }

    /// The way that the player would go, if any.
    pub(crate) fn course(&self, plan: &Plan, steer: Option<Direction>) -> Option<Direction> {
        let exits = plan.exits(self.player.tile);
        steer.or(self.wish).into_iter().chain([self.player.heading]).find(|&way| exits.has(way))
    }

    /// The first half of a tick. It returns whether the chasers turned round.
    pub(crate) fn move_player(&mut self, plan: &Plan, steer: Option<Direction>) -> bool {
        let course = self.course(plan, steer);
        self.wish = steer.or(self.wish).filter(|&wish| Some(wish) != course);
        if let Some(way) = course {
            self.turns += u16::from(way != self.player.heading && self.age > 0);
            self.player = self.player.step(way);
        }
        (self.ticks, self.age, self.catch) = (self.ticks + 1, self.age + 1, None);
        let is_power = self.eat(plan);
        if self.pills_left > 0 {
            self.meet(plan);
            self.is_midway = self.catch.is_none();
        }
        is_power
    }

    /// Whether a chaser takes a step in this tick. An edible one rests in every other.
    pub(crate) fn stirs(&self, chaser: Chaser) -> bool {
        !chaser.is_edible || self.fright.is_multiple_of(2)
    }

    /// Ends a tick in which the chasers have taken their steps.
    pub(crate) fn conclude(&mut self, plan: &Plan) {
        self.is_midway = false;
        self.meet(plan);
        if self.catch.is_some() {
            return;
        }
        self.fright = self.fright.saturating_sub(1);
        for chaser in &mut self.chasers {
            chaser.is_edible &= self.fright > 0;
            chaser.place = match chaser.place {
                Location::Den(ticks @ 2..) => Location::Den(ticks - 1),
                Location::Den(_) if plan.distance(plan.door, self.player.tile) > DOORSTEP => {
                    Location::At(Pose { tile: plan.door, heading: Direction::Up })
                }
                other => other,
            };
        }
    }

    /// The chasers whose places are known, either the edible ones or the others.
    pub(crate) fn poses(&self, edible: bool) -> impl Iterator<Item = Pose> + Clone {
        self.chasers
            .iter()
            .filter(move |chaser| chaser.is_edible == edible)
            .filter_map(|chaser| chaser.pose())
    }

    /// The power pills that are left.
    pub(crate) fn powers(&self, plan: &Plan) -> impl Iterator<Item = Tile> {
        plan.powers.iter().copied().filter(|&tile| self.pills.has(tile))
    }

    fn eat(&mut self, plan: &Plan) -> bool {
        let tile = self.player.tile;
        if !self.pills.has(tile) {
            return false;
        }
        self.pills.remove(tile);
        self.pills_left -= 1;
        if !plan.powers.contains(&tile) {
            self.score += PILL;
            return false;
        }
        (self.score, self.fright, self.feast) = (self.score + POWER_PILL, FRIGHT, 0);
        for chaser in &mut self.chasers {
            chaser.is_edible = !matches!(chaser.place, Location::Den(_));
            if let Location::At(pose) = &mut chaser.place {
                pose.heading = pose.heading.back();
            }
        }
        true
    }

    fn meet(&mut self, plan: &Plan) {
        let tile = self.player.tile;
        for (index, chaser) in self.chasers.iter_mut().enumerate() {
            if chaser.pose().is_none_or(|pose| pose.tile != tile) {
                continue;
            } else if chaser.is_edible {
                self.score += BOUNTIES[usize::from(self.feast)];
                (self.feast, self.eaten) = (self.feast + 1, self.eaten + 1);
                *chaser = Chaser::resting(EATEN_WAIT);
            } else {
                self.catch = Some((index, tile));
            }
        }
        self.lives -= u8::from(self.catch.is_some());
        if self.catch.is_some() && self.lives > 0 {
            let Position { player, chasers, .. } = Position::new(plan);
            (self.player, self.chasers) = (player, chasers);
            (self.wish, self.fright, self.age) = (None, 0, 0);
        }
    }
}
