//! Sharing out the table between a scene's zones and its board. The shares depend on the window and
//! on which zones there are, never on what they hold, so that nothing jumps during a game.

use bluffkit_core::Seat;
use bluffkit_core::scene::{Arrangement, Scene};
use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect, Size};

use super::board::Grid;

/// The table is wide enough for a hand of this many cards.
const FULL_HAND: u16 = 13;
const GAP: u16 = 2;
/// The least width for a zone, before its band is split in two.
const NARROWEST: u16 = 11;
/// How many spreads lie side by side.
const SPREADS_ABREAST: usize = 2;
/// The width of a seat to the left or right of the middle.
const FLANK: u16 = 19;
/// The width of the middle's zones when they lie beside a board.
const BESIDE_BOARD: u16 = 23;
/// For tokens that are written as words, with no frame.
const WORDS: Size = Size::new(5, 1);

/// How large the cards are.
#[derive(Clone, Copy)]
struct Scale {
    /// The viewer's cards, and those in the middle.
    near: Size,
    /// The other seats' cards.
    far: Size,
}

/// From the largest down.
const SCALES: [Scale; 5] = [
    Scale { near: Size::new(9, 7), far: Size::new(7, 5) },
    Scale { near: Size::new(7, 5), far: Size::new(5, 4) },
    Scale { near: Size::new(5, 4), far: Size::new(5, 3) },
    Scale { near: Size::new(5, 3), far: WORDS },
    Scale { near: WORDS, far: WORDS },
];

/// The room that one zone has.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub(super) zone: u16,
    /// A line for the title, then the cards, then a line for what is written under them.
    pub(super) area: Rect,
    pub(super) card: Size,
    /// Whether there is a line above the cards to raise them into.
    pub(super) has_headroom: bool,
}

/// Where the zones lie on the screen.
#[derive(Default)]
pub(super) struct Seating {
    pub(super) cloth: Rect,
    pub(super) slots: Vec<Slot>,
}

/// A scene's zones, sorted by where they lie, and the scale at which they fit.
pub(super) struct Plan<'a> {
    scene: &'a Scene,
    others: Vec<u16>,
    /// The zones to the left and right of the middle, if the table is wide enough to have any.
    flanks: Option<[u16; 2]>,
    middle: Vec<u16>,
    viewers: Vec<u16>,
    /// The board at its smallest.
    board: Option<Grid>,
    scale: Scale,
    width: u16,
}

/// How much of a card is in sight in a fan that has room to spread.
pub(super) fn spread(card: Size) -> u16 {
    card.width / 2 + 2
}

fn has_spreads(scene: &Scene) -> bool {
    scene.zones.iter().any(|zone| zone.arrangement == Arrangement::Spread)
}

impl<'a> Plan<'a> {
    /// The largest cards that fit `room`. Only the smallest may take the `utmost` width.
    pub(super) fn fit(scene: &'a Scene, room: Size, utmost: u16) -> Plan<'a> {
        let mut plans = SCALES.iter().map(|&scale| Plan::new(scene, scale, room.width, utmost));
        let fits = |plan: &Plan<'_>| {
            let is_narrow_enough = plan.width <= room.width || plan.scale.near.width == WORDS.width;
            is_narrow_enough && plan.height() <= room.height
        };
        plans.find(fits).unwrap_or(Plan::new(scene, SCALES[SCALES.len() - 1], room.width, utmost))
    }

    fn new(scene: &'a Scene, scale: Scale, room: u16, utmost: u16) -> Plan<'a> {
        let viewer = scene.viewer.unwrap_or(Seat(0));
        let (mut others, mut middle, mut viewers) = (Vec::new(), Vec::new(), Vec::new());
        for zone in scene.zones_in_order() {
            match scene.zones[usize::from(zone)].seat {
                Some(seat) if seat == viewer => viewers.push(zone),
                Some(_) => others.push(zone),
                None => middle.push(zone),
            }
        }
        let has_board = scene.places.iter().any(|place| place.zone.is_none());
        let board = has_board.then(|| Grid::fit(scene, 0, 0));
        let beside = if middle.is_empty() { 0 } else { GAP + BESIDE_BOARD };
        let hand = (FULL_HAND - 1) * spread(scale.near) + scale.near.width;
        let mut width = 2 + hand.max(board.map_or(0, |grid| grid.width().saturating_add(beside)));

        let seat_of = |zone: u16| scene.zones[usize::from(zone)].seat;
        let is_one_each = others.windows(2).all(|pair| seat_of(pair[0]) != seat_of(pair[1]));
        let flanked = width.saturating_add(2 * (FLANK + GAP));
        let mut flanks = None;
        if others.len() >= 3 && is_one_each && !has_board && !has_spreads(scene) && flanked <= room
        {
            flanks = others.pop().map(|right| [others.remove(0), right]);
            width = flanked;
        }
        Plan { scene, others, flanks, middle, viewers, board, scale, width: width.min(utmost) }
    }

    /// The size of the table, in a room of this height.
    pub(super) fn size(&self, height: u16) -> Size {
        /// Lines for the gaps between the bands.
        const AIR: u16 = 4;
        let wanted = if self.board.is_some() { height } else { self.height() + AIR };
        Size::new(self.width, wanted.min(height))
    }

    fn height(&self) -> u16 {
        self.heights().into_iter().fold(0, u16::saturating_add)
    }

    /// The heights of the other seats' part, the middle and the viewer's part.
    fn heights(&self) -> [u16; 3] {
        let Scale { near, far } = self.scale;
        let bands = |zones: &[u16]| zones.len().div_ceil(self.per_band()) as u16;
        let far_band = if far == WORDS { 2 } else { far.height + 2 };
        let middle = match self.board {
            Some(grid) => grid.height().max(self.middle.len() as u16 * (near.height + 2)),
            None => bands(&self.middle).max(self.flanks.is_some().into()) * (near.height + 2),
        };
        let near_band = near.height + 2 + u16::from(near != WORDS);
        [bands(&self.others) * far_band, middle, bands(&self.viewers) * near_band]
    }

    fn per_band(&self) -> usize {
        match has_spreads(self.scene) {
            true => SPREADS_ABREAST,
            false => usize::from(self.width / (NARROWEST + GAP)).max(1),
        }
    }

    /// Lays the table out on `cloth`, and returns the board's grid too.
    pub(super) fn place(&self, cloth: Rect) -> (Seating, Grid) {
        let Scale { near, far } = self.scale;
        let [above, between, below] = self.heights();
        let between = if self.board.is_some() {
            Constraint::Min(between)
        } else {
            Constraint::Length(between)
        };
        let [above, mut between, below] =
            Layout::vertical([Constraint::Length(above), between, Constraint::Length(below)])
                .flex(Flex::SpaceBetween)
                .areas(cloth.inner(Margin::new(1, 0)));

        let mut slots = self.bands(&self.others, above, far, false);
        if let Some(flanks) = self.flanks {
            let flank = Constraint::Length(FLANK);
            let [left, rest, right] =
                Layout::horizontal([flank, Constraint::Fill(1), flank]).spacing(GAP).areas(between);
            let slot = |(zone, area)| Slot { zone, area, card: far, has_headroom: false };
            slots.extend(flanks.into_iter().zip([left, right]).map(slot));
            between = rest;
        }
        let mut grid = Grid::default();
        if self.board.is_some() {
            let beside = if self.middle.is_empty() { 0 } else { BESIDE_BOARD };
            let [board, column] =
                Layout::horizontal([Constraint::Fill(1), Constraint::Length(beside)])
                    .spacing(GAP.min(beside))
                    .areas(between);
            grid = Grid::fit(self.scene, board.width, board.height);
            let [width, height] = [grid.width(), grid.height()].map(Constraint::Length);
            grid.origin = board.centered(width, height).as_position();
            let areas =
                Layout::vertical(vec![Constraint::Fill(1); self.middle.len()]).split(column);
            let slot = |(&zone, &area)| Slot { zone, area, card: near, has_headroom: false };
            slots.extend(self.middle.iter().zip(areas.iter()).map(slot));
        } else {
            slots.extend(self.bands(&self.middle, between, near, false));
        }
        slots.extend(self.bands(&self.viewers, below, near, near != WORDS));
        (Seating { cloth, slots }, grid)
    }

    /// Puts zones side by side, in further bands if they are many.
    fn bands(&self, zones: &[u16], area: Rect, card: Size, has_headroom: bool) -> Vec<Slot> {
        let share = |&zone: &u16| match self.scene.zones[usize::from(zone)].arrangement {
            Arrangement::Stack => Constraint::Length(NARROWEST),
            Arrangement::Fan if has_headroom => Constraint::Fill(2),
            _ => Constraint::Fill(1),
        };
        let bands = zones.chunks(self.per_band());
        let lines = Layout::vertical(vec![Constraint::Fill(1); bands.len()]).split(area);
        let mut slots = Vec::new();
        for (band, &line) in bands.zip(lines.iter()) {
            let layout = Layout::horizontal(band.iter().map(share)).flex(Flex::Center).spacing(GAP);
            let slot = |(&zone, &area)| Slot { zone, area, card, has_headroom };
            slots.extend(band.iter().zip(layout.split(line).iter()).map(slot));
        }
        slots
    }
}
