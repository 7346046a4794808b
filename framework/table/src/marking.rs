//! A person's markers. They are no part of the game, so they never reach the referee.

use bluffkit_core::Seat;
use bluffkit_core::game::{Info, Perspective};
use bluffkit_core::scene::{Marker, Place, Scene, Spot};

/// The markers of one seat, at most one on a place.
pub(crate) struct Markers {
    seat: Seat,
    pub(crate) all: Vec<Marker>,
}

fn position(known: &dyn Perspective) -> Scene {
    known.scene(&[]).into_scene().unwrap_or_default()
}

/// A zone's places come and go with its tokens, so only the board's can hold a marker.
fn on_board(scene: &Scene, place: u16) -> Option<&Place> {
    scene.places.get(usize::from(place)).filter(|place| place.zone.is_none())
}

fn is_taken(scene: &Scene, place: u16) -> bool {
    scene.tokens.iter().any(|token| token.spot == Spot::Place(place))
}

impl Markers {
    pub(crate) fn new(seat: Seat) -> Markers {
        Markers { seat, all: Vec::new() }
    }

    /// Puts a marker of some kind on each place, or none. After an error nothing has changed.
    pub(crate) fn put(
        &mut self,
        info: &Info,
        known: &dyn Perspective,
        places: &[u16],
        kind: Option<u16>,
    ) -> Result<(), String> {
        let scene = position(known);
        for &place in places {
            let name = &on_board(&scene, place).ok_or("That is off the board.")?.name;
            if kind.is_some() && is_taken(&scene, place) {
                return Err(format!("A marker needs an empty place, and {name} is not."));
            }
        }
        if kind.is_some_and(|kind| info.marker(kind).is_none()) {
            return Err("There is no such marker.".into());
        }
        for &place in places {
            self.all.retain(|old| old.place != place);
            self.all.extend(kind.map(|kind| Marker { seat: self.seat, place, kind }));
        }
        Ok(())
    }

    /// Carries out `mark KIND PLACE...`, `unmark PLACE...` or `unmark all`.
    pub(crate) fn obey(
        &mut self,
        info: &Info,
        known: &dyn Perspective,
        text: &str,
    ) -> Result<(), String> {
        if info.markers.is_empty() {
            return Err("This game has no markers.".into());
        }
        let usage = || {
            let kinds = info.markers.join(", ");
            format!("Type `mark KIND PLACE`, `unmark PLACE` or `unmark all`. The kinds: {kinds}.")
        };
        let text = text.to_ascii_lowercase();
        let (kind, names) = match Vec::from_iter(text.split_whitespace())[..] {
            ["unmark", "all"] => {
                self.all.clear();
                return Ok(());
            }
            ["unmark", _, ..] => (None, text.split_whitespace().skip(1)),
            ["mark", word, _, ..] => {
                let is_it = |&kind: &u16| {
                    let art = info.marker(kind).into_iter();
                    let mut names = art.flat_map(|art| [art.name.as_str(), art.initial()]);
                    names.any(|name| name.eq_ignore_ascii_case(word))
                };
                let kind = (0..info.markers.len() as u16).find(is_it).ok_or_else(usage)?;
                (Some(kind), text.split_whitespace().skip(2))
            }
            _ => return Err(usage()),
        };
        let (scene, mut places) = (position(known), Vec::new());
        for name in names {
            let place = scene
                .places
                .iter()
                .position(|place| place.zone.is_none() && place.name.eq_ignore_ascii_case(name));
            places.push(place.ok_or_else(|| format!("There is no place `{name}`."))? as u16);
        }
        self.put(info, known, &places, kind)
    }

    /// Takes away those that a token has arrived on.
    pub(crate) fn give_way(&mut self, known: &dyn Perspective) {
        if !self.all.is_empty() {
            let scene = position(known);
            self.all.retain(|marker| !is_taken(&scene, marker.place));
        }
    }
}
