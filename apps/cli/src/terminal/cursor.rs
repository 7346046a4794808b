//! Moving the cursor over a board, the open cards in zones, and the buttons.

use bluffkit_core::Seat;
use bluffkit_core::scene::{Arrangement, Button, Pick, Place, Scene};

#[derive(Default)]
pub(super) struct Cursor {
    /// The place that it is on, or will come back to from the buttons.
    pub(super) place: Option<usize>,
    /// The button that Enter presses, if it has left the places.
    pub(super) button: Option<usize>,
    /// For each button, which of its amounts is chosen.
    chosen: Vec<u16>,
    buttons_before: Vec<Button>,
    /// The zone of each place in the last scene.
    zones_before: Vec<Option<u16>>,
}

/// What up and down move between.
#[derive(Clone, Copy, PartialEq)]
enum Stop {
    Zone(u16),
    Board,
    Button(usize),
}

fn is_on_board(place: &Place) -> bool {
    place.zone.is_none() && !place.blank
}

/// Where the cursor starts when nothing is open to it.
fn middle(scene: &Scene) -> Option<usize> {
    let (x, y) = (scene.columns.len() as u16 / 2, scene.rows.len() as u16 / 2);
    let places = scene.places.iter().enumerate().filter(|(_, place)| is_on_board(place));
    places
        .min_by_key(|(_, place)| place.x.abs_diff(x) + place.y.abs_diff(y))
        .map(|(index, _)| index)
}

/// The places of a zone that can be picked. Of a stack, that is at most the top.
fn open_in(scene: &Scene, zone: u16) -> Vec<usize> {
    let is_stack =
        scene.zones.get(usize::from(zone)).map(|zone| zone.arrangement) == Some(Arrangement::Stack);
    let buried = if is_stack { scene.places_in(zone).count().saturating_sub(1) } else { 0 };
    let open = scene.places_in(zone).skip(buried).filter(|(_, place)| place.open);
    open.map(|(index, _)| index.into()).collect()
}

/// The same for every zone, as they are read on the screen.
fn open_cards(scene: &Scene) -> Vec<usize> {
    scene.zones_in_order().into_iter().flat_map(|zone| open_in(scene, zone)).collect()
}

impl Cursor {
    /// Keeps the cursor on something, and takes it to a button that has just appeared, unless that is an aside.
    pub(super) fn follow(&mut self, scene: &Scene) {
        self.keep_position_in_zone(scene);
        let first_open = || scene.places.iter().position(|place| place.open);
        self.place = self.place.filter(|&place| place < scene.places.len()).or_else(first_open);
        if let Some((at, zone)) = self.place.zip(self.zone(scene)) {
            let nearest = open_cards(scene)
                .into_iter()
                .min_by_key(|&open| (scene.places[open].zone != Some(zone), open.abs_diff(at)));
            self.place = nearest.or_else(first_open).or(self.place);
        }
        let asides = |buttons: &[Button]| Vec::from_iter(buttons.iter().map(|button| button.aside));
        if asides(&self.buttons_before) != asides(&scene.buttons) {
            self.button = scene.buttons.iter().position(|button| !button.aside);
        }
        if self.buttons_before != scene.buttons {
            self.buttons_before.clone_from(&scene.buttons);
            self.chosen = vec![0; scene.buttons.len()];
        }
        let is_idle = self.zone(scene).is_some() && first_open().is_none();
        if is_idle && self.button.is_none() && !scene.buttons.is_empty() {
            self.button = Some(0);
        }
    }

    /// A card's index changes whenever an earlier zone gains or loses one.
    fn keep_position_in_zone(&mut self, scene: &Scene) {
        let zones = scene.places.iter().map(|place| place.zone).collect();
        let before = std::mem::replace(&mut self.zones_before, zones);
        if let Some(at) = self.place
            && let Some(&Some(zone)) = before.get(at)
        {
            let nth = before[..at].iter().filter(|&&other| other == Some(zone)).count();
            self.place = scene.places_in(zone).take(nth + 1).last().map(|(index, _)| index.into());
        }
    }

    fn zone(&self, scene: &Scene) -> Option<u16> {
        scene.places.get(self.place?)?.zone
    }

    /// The place to draw it on.
    pub(super) fn shown(&self) -> Option<usize> {
        self.place.filter(|_| self.button.is_none())
    }

    pub(super) fn go_to(&mut self, place: usize) {
        (self.place, self.button) = (Some(place), None);
    }

    /// The board's place that it is on, or else the middle one.
    pub(super) fn on_board(&self, scene: &Scene) -> Option<usize> {
        self.place.filter(|_| self.zone(scene).is_none()).or(middle(scene))
    }

    /// What Enter picks.
    pub(super) fn pick(&self, scene: &Scene) -> Option<Pick> {
        let button = self.button.and_then(|index| self.press(scene, index));
        button.or(self.place.map(|place| Pick::Place(place as u16)))
    }

    /// What pressing a button picks, with the amount that it shows.
    pub(super) fn press(&self, scene: &Scene, button: usize) -> Option<Pick> {
        Some(Pick::Button(scene.buttons.get(button)?.id.saturating_add(self.chosen(button))))
    }

    /// Which of a button's amounts is chosen.
    pub(super) fn chosen(&self, button: usize) -> u16 {
        self.chosen.get(button).copied().unwrap_or(0)
    }

    /// Changes the amount under the cursor by so many steps, and returns whether there is one.
    pub(super) fn adjust(&mut self, scene: &Scene, steps: i32) -> bool {
        let amounts = self.button.and_then(|index| scene.buttons.get(index)?.amounts);
        let chosen = self.button.and_then(|index| self.chosen.get_mut(index));
        let Some((amounts, chosen)) = amounts.zip(chosen) else { return false };
        let last = amounts.count.saturating_sub(1);
        *chosen = i32::from(*chosen).saturating_add(steps).clamp(0, last.into()) as u16;
        true
    }

    /// Does what an arrow key asks.
    pub(super) fn step(&mut self, scene: &Scene, right: i32, down: i32) {
        if right != 0 && self.adjust(scene, right) {
            return;
        } else if scene.zones.is_empty() {
            return self.step_without_zones(scene, right, down);
        }
        match (self.button, self.zone(scene)) {
            (None, None) if self.step_on_board(scene, right, down) => {}
            _ if down != 0 => self.change_stop(scene, down),
            (Some(_), _) if scene.buttons.len() > 1 => self.step_along_buttons(scene, right),
            (Some(_), _) if !open_cards(scene).is_empty() => self.button = None,
            (None, Some(_)) => {
                let cards = open_cards(scene);
                let at = cards.iter().position(|&card| Some(card) == self.place);
                self.place = round(&cards, at, right).or(self.place);
            }
            _ => {}
        }
    }

    /// Moves over the board, or along the buttons if there is no board, or if they are all that
    /// can be picked.
    fn step_without_zones(&mut self, scene: &Scene, right: i32, down: i32) {
        self.place = self.place.or(middle(scene).filter(|_| scene.buttons.is_empty()));
        let must_press = self.button.is_some() && !scene.places.iter().any(|place| place.open);
        if must_press || self.place.is_none() {
            return self.step_along_buttons(scene, right + down);
        }
        self.step_on_board(scene, right, down);
        self.button = None;
    }

    fn step_along_buttons(&mut self, scene: &Scene, steps: i32) {
        let next = self.button.unwrap_or(0) as i32 + steps;
        self.button = next.checked_rem_euclid(scene.buttons.len() as i32).map(|i| i as usize);
    }

    /// Moves to the board's nearest place in a direction, and returns whether there is one.
    fn step_on_board(&mut self, scene: &Scene, right: i32, down: i32) -> bool {
        let Some(from) = self.on_board(scene).and_then(|place| scene.places.get(place)) else {
            return false;
        };
        let ahead = scene.places.iter().enumerate().filter_map(|(index, to)| {
            let (x, y) = (i32::from(to.x) - i32::from(from.x), i32::from(to.y) - i32::from(from.y));
            let (along, across) = (x * right + y * down, (x * down + y * right).abs());
            (along > 0 && is_on_board(to)).then_some((along + 2 * across, index))
        });
        let nearest = ahead.min().map(|(_, index)| index);
        self.place = nearest.or(self.place);
        nearest.is_some()
    }

    /// Goes up or down the screen, to the next zone with an open card, the board or a button.
    fn change_stop(&mut self, scene: &Scene, down: i32) {
        let viewer = scene.viewer.unwrap_or(Seat(0));
        let open = scene.zones_in_order().into_iter().filter(|&z| !open_in(scene, z).is_empty());
        let (near, far): (Vec<_>, Vec<_>) =
            open.partition(|&zone| scene.zones[usize::from(zone)].seat == Some(viewer));
        let mut stops = Vec::from_iter(far.into_iter().map(Stop::Zone));
        stops.extend(middle(scene).map(|_| Stop::Board));
        stops.extend(near.into_iter().map(Stop::Zone));
        stops.extend((0..scene.buttons.len()).map(Stop::Button));

        let place = self.zone(scene).map_or(Stop::Board, Stop::Zone);
        let here = self.button.map_or(place, Stop::Button);
        let next = match round(&stops, stops.iter().position(|&stop| stop == here), down) {
            Some(Stop::Button(index)) => return self.button = Some(index),
            Some(stop) if stop == place => self.place.or(middle(scene)),
            Some(Stop::Zone(zone)) => open_in(scene, zone).first().copied(),
            Some(Stop::Board) => {
                let is_open = |place: &Place| place.open && is_on_board(place);
                scene.places.iter().position(is_open).or(middle(scene))
            }
            None => None,
        };
        next.into_iter().for_each(|place| self.go_to(place));
    }
}

/// The item so many steps from another, going round at the ends; or else the first.
fn round<T: Copy>(items: &[T], from: Option<usize>, steps: i32) -> Option<T> {
    let next = from.map_or(0, |from| from as i32 + steps);
    items.get(next.checked_rem_euclid(items.len() as i32)? as usize).copied()
}
