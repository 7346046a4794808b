//! A scene as plain text.

use super::{Marker, Scene, Spot};
use crate::game::Info;
use crate::text::aligned;

impl Scene {
    /// The board, its trays and a legend, as lines of plain text.
    pub fn to_text(&self, info: &Info, markers: &[Marker]) -> String {
        let mut text = String::new();
        let art_at = |spot| {
            let tokens = self.tokens_at(spot);
            let markers = markers.iter().filter(move |marker| Spot::Place(marker.place) == spot);
            let markers = markers.filter_map(|marker| info.marker(marker.kind));
            tokens.filter_map(|token| info.art_named(&token.art)).chain(markers)
        };
        let mut grid = vec![vec![String::new(); self.columns.len() + 1]; self.rows.len()];
        for (index, place) in (0..).zip(&self.places) {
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
        } else if !self.places.is_empty() {
            grid.iter_mut().zip(&self.rows).for_each(|(row, name)| row[0].clone_from(name));
            grid.push(std::iter::once(String::new()).chain(self.columns.iter().cloned()).collect());
            text.push('\n');
            text += &aligned(&grid);
        }
        for (index, title) in (0..).zip(&self.trays) {
            let glyphs: Vec<_> = art_at(Spot::Tray(index)).map(|art| art.glyph()).collect();
            if !glyphs.is_empty() {
                text += &format!("{title}: {}\n", glyphs.join(" "));
            }
        }
        let shown = info.art.iter().filter(|&art| {
            self.tokens.iter().any(|token| token.art == art.name)
                || markers.iter().any(|marker| info.marker(marker.kind) == Some(art))
        });
        let shown = shown.filter(|art| art.name != art.description);
        let legend: Vec<_> =
            shown.map(|art| format!("{} {}", art.glyph(), art.description)).collect();
        if legend.is_empty() { text } else { text + &legend.join(", ") + "\n" }
    }
}
