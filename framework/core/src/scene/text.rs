//! A scene as plain text.

use super::{Arrangement, Marker, Scene, Spot};
use crate::game::Info;
use crate::text::aligned;

impl Scene {
    /// The board, its zones and trays and a legend, as lines of plain text.
    pub fn to_text(&self, info: &Info, markers: &[Marker]) -> String {
        let mut text = String::new();
        let art_at = |spot| {
            let tokens = self.tokens_at(spot);
            let markers = markers.iter().filter(move |marker| Spot::Place(marker.place) == spot);
            let markers = markers.filter_map(|marker| info.marker(marker.kind));
            tokens.filter_map(|token| info.art_named(&token.art)).chain(markers)
        };
        let mut grid = vec![vec![String::new(); self.columns.len() + 1]; self.rows.len()];
        for (index, place) in (0..).zip(&self.places).filter(|(_, place)| place.zone.is_none()) {
            let mut write = |down: u16, text: &str| {
                let row = grid.get_mut(usize::from(place.y) + usize::from(down));
                let cell = row.and_then(|row| row.get_mut(usize::from(place.x) + 1));
                cell.into_iter().for_each(|cell| *cell = text.into());
            };
            let mut arts = art_at(Spot::Place(index)).map(|art| art.glyph());
            match place.pile {
                Some(pile) => {
                    write(pile.row(0), &place.caption);
                    write(pile.row(1), if pile.pointed { "." } else { "" });
                    for (nth, glyph) in (1..).zip(arts) {
                        write(
                            pile.row(nth),
                            &if nth > pile.room() { nth.to_string() } else { glyph.into() },
                        );
                    }
                }
                None if self.walled => write(0, arts.next_back().unwrap_or(" ")),
                None if place.blank => write(0, arts.next().unwrap_or("")),
                None if place.caption == place.name => write(0, arts.next().unwrap_or(&place.name)),
                None => write(0, arts.next().unwrap_or(".")),
            }
        }
        if self.walled {
            text.push('\n');
            for row in &grid {
                let cells = row[1..].iter().map(|cell| if cell.is_empty() { "#" } else { cell });
                text += &(Vec::from_iter(cells).join(" ") + "\n");
            }
        } else if self.places.iter().any(|place| place.zone.is_none()) {
            grid.iter_mut().zip(&self.rows).for_each(|(row, name)| row[0].clone_from(name));
            grid.push(std::iter::once(String::new()).chain(self.columns.iter().cloned()).collect());
            text.push('\n');
            text += &aligned(&grid);
        }
        text.extend(
            self.zones_in_order().into_iter().filter_map(|zone| self.zone_text(zone, info)),
        );
        for (index, title) in (0..).zip(&self.trays) {
            let glyphs: Vec<_> = art_at(Spot::Tray(index)).map(|art| art.glyph()).collect();
            if !glyphs.is_empty() {
                text += &format!("{title}: {}\n", glyphs.join(" "));
            }
        }
        let shown = info.art.iter().filter(|&art| {
            self.tokens.iter().any(|token| token.art == art.name && !self.is_in_zone(token.spot))
                || markers.iter().any(|marker| info.marker(marker.kind) == Some(art))
        });
        let shown = shown.filter(|art| art.name != art.description);
        let legend: Vec<_> =
            shown.map(|art| format!("{} {}", art.glyph(), art.description)).collect();
        if legend.is_empty() { text } else { text + &legend.join(", ") + "\n" }
    }

    fn is_in_zone(&self, spot: Spot) -> bool {
        let Spot::Place(index) = spot else { return false };
        self.places.get(usize::from(index)).is_some_and(|place| place.zone.is_some())
    }

    /// A line for a zone, unless there is nothing to say of it. Tokens that look alike are counted.
    fn zone_text(&self, index: u16, info: &Info) -> Option<String> {
        let zone = &self.zones[usize::from(index)];
        let word = |(index, place): (u16, &super::Place)| {
            let token = self.tokens_at(Spot::Place(index)).next_back()?;
            let glyph = info.art_named(&token.art)?.glyph();
            Some(if place.caption.is_empty() {
                glyph.into()
            } else {
                format!("{glyph} ({})", place.caption)
            })
        };
        let mut words = Vec::from_iter(self.places_in(index).filter_map(word));
        let is_counted = zone.arrangement == Arrangement::Stack
            || words.windows(2).all(|pair| pair[0] == pair[1]);
        if let Some(top) = words.last().filter(|_| is_counted && words.len() > 1) {
            words = vec![format!("{top} ({} in all)", words.len())];
        }
        let note = if zone.note.is_empty() { String::new() } else { format!(", {}", zone.note) };
        let line = format!("{}{note}: {}", zone.title, words.join(" "));
        (!words.is_empty() || !note.is_empty())
            .then(|| line.trim_end_matches([':', ' ']).to_owned() + "\n")
    }
}
