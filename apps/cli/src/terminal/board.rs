//! Drawing a scene's board. Every mark has a shape of its own, so colour is never needed.

use std::collections::BTreeSet;
use std::time::Duration;

use bluffkit_core::game::Info;
use bluffkit_core::scene::{Art, Mark, Marker, Pile, Place, Scene, Spot, Token, Tone};
use bluffkit_table::Slide;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::piles;
use crate::language::translated;

/// How long a token takes to move.
pub(super) const SLIDE: Duration = Duration::from_millis(160);
/// The columns taken by the rows' names.
const MARGIN: u16 = 3;
/// More tokens of one kind than this are counted in a tray, and not drawn one by one.
const ALIKE: usize = 4;
/// A legend of more kinds than this leaves out those that are not in the scene.
const LEGEND: usize = 6;

/// Where the cells of a board lie on the screen.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Grid {
    pub(super) origin: Position,
    columns: u16,
    rows: u16,
    cell_width: u16,
    cell_height: u16,
}

impl Grid {
    /// The largest board with squarish cells that fits.
    pub(super) fn fit(scene: &Scene, width: u16, height: u16) -> Grid {
        let (columns, rows) = (scene.columns.len() as u16, scene.rows.len() as u16);
        let grid = |cell_height| Grid {
            columns,
            rows,
            cell_width: 2 * cell_height + 1,
            cell_height,
            ..Grid::default()
        };
        (2..=5)
            .rev()
            .map(grid)
            .find(|g| g.width() <= width && g.height() <= height)
            .unwrap_or(grid(1))
    }

    pub(super) fn width(self) -> u16 {
        self.columns.saturating_mul(self.cell_width).saturating_add(MARGIN)
    }

    pub(super) fn height(self) -> u16 {
        self.rows.saturating_mul(self.cell_height).saturating_add(1)
    }

    pub(super) fn cell(self, place: &Place) -> Rect {
        let rows = 1 + place.pile.map_or(0, Pile::room);
        Rect { height: self.cell_height.saturating_mul(rows), ..self.cell_at(place.x, place.y) }
    }

    /// The cell that is so many from the foot of a pile, or the whole of any other place.
    pub(super) fn slot(self, place: &Place, from_foot: usize) -> Rect {
        let row = place.pile.map_or(0, |pile| pile.row(from_foot.try_into().unwrap_or(u16::MAX)));
        self.cell_at(place.x, place.y.saturating_add(row))
    }

    fn cell_at(self, x: u16, y: u16) -> Rect {
        let left = (self.origin.x + MARGIN).saturating_add(x.saturating_mul(self.cell_width));
        let top = self.origin.y.saturating_add(y.saturating_mul(self.cell_height));
        Rect::new(left, top, self.cell_width, self.cell_height)
    }
}

/// A board, ready to draw.
pub(super) struct Board<'a> {
    pub(super) scene: &'a Scene,
    pub(super) info: &'a Info,
    pub(super) markers: &'a [Marker],
    pub(super) grid: Grid,
    pub(super) cursor: Option<usize>,
    pub(super) slides: &'a [Slide],
    /// A few characters to write over the top of a token.
    pub(super) badge: &'a dyn Fn(&Token) -> Option<String>,
}

impl Board<'_> {
    pub(super) fn draw(&self, buffer: &mut Buffer) {
        let Board { scene, grid, .. } = *self;
        for (y, name) in (0..).zip(&scene.rows) {
            let cell = Rect { x: grid.origin.x, width: MARGIN, ..grid.cell_at(0, y) };
            centre(buffer, cell, &[name], Style::new().dim());
        }
        for (x, name) in (0..).zip(&scene.columns) {
            centre(
                buffer,
                Rect { height: 1, ..grid.cell_at(x, grid.rows) },
                &[name],
                Style::new().dim(),
            );
        }
        for (index, place) in (0..).zip(&scene.places).filter(|(_, place)| place.zone.is_none()) {
            let (held, has_cursor) =
                (scene.tokens_at(Spot::Place(index)).count(), self.cursor == Some(index.into()));
            let marker = self.markers.iter().find(|marker| marker.place == index);
            let marker = marker.and_then(|marker| self.info.marker(marker.kind));
            match place.pile.is_some() || place.blank {
                true => piles::draw(buffer, grid, place, held, has_cursor),
                false => self.draw_place(buffer, place, held == 0 && marker.is_none(), has_cursor),
            }
            marker
                .into_iter()
                .for_each(|art| self.draw_art(buffer, art, grid.slot(place, 1), None));
        }
        scene.tokens.iter().for_each(|token| self.draw_token(buffer, token));
    }

    fn draw_place(&self, buffer: &mut Buffer, place: &Place, is_empty: bool, has_cursor: bool) {
        let cell = self.grid.cell(place);
        let shade = match place.mark {
            Some(Mark::Selected) => Color::Indexed(94),
            Some(Mark::Target) => Color::Indexed(22),
            Some(Mark::Danger | Mark::Capture) => Color::Indexed(88),
            Some(Mark::Refused) => Color::Indexed(58),
            Some(_) => Color::Indexed(if place.dark { 53 } else { 54 }),
            None => Color::Indexed(if place.dark { 234 } else { 237 }),
        };
        buffer.set_style(cell, Style::new().bg(shade).fg(Color::Indexed(245)));
        let bright = Style::new().fg(Color::Indexed(229)).bold();
        match place.mark {
            _ if !is_empty => {}
            Some(Mark::Target) => centre(buffer, cell, &["●"], bright),
            Some(Mark::From) => centre(buffer, cell, &["○"], Style::new()),
            Some(Mark::Refused) => centre(buffer, cell, &["no"], bright),
            Some(Mark::Capture) => centre(buffer, cell, &["x"], bright),
            _ if !place.caption.is_empty() => {
                let start =
                    String::from_iter(translated(&place.caption).chars().take(cell.width.into()));
                centre(buffer, cell, &[&start], Style::new());
            }
            _ => centre(buffer, cell, &["·"], Style::new()),
        }
        let (middle, right) = (cell.y + (cell.height - 1) / 2, cell.right() - 1);
        let sides = match place.mark {
            Some(Mark::Selected) => Some(["»", "«"]),
            Some(Mark::Target) if !is_empty => Some(["×", "×"]),
            Some(Mark::To) => Some([" ", "*"]),
            Some(Mark::Refused) if !is_empty => Some(["/", "/"]),
            Some(Mark::Capture) if !is_empty => Some([" ", "x"]),
            Some(Mark::Danger) => Some(["!", "!"]),
            _ => None,
        };
        let mut flank = |y, [left_mark, right_mark]: [&str; 2]| {
            put(buffer, cell.x, y, left_mark, bright);
            put(buffer, right, y, right_mark, bright);
        };
        sides.into_iter().for_each(|sides| flank(middle, sides));
        if has_cursor && cell.height >= 3 {
            flank(cell.y, ["┌", "┐"]);
            flank(cell.bottom() - 1, ["└", "┘"]);
        } else if has_cursor {
            flank(cell.bottom() - 1, ["[", "]"]);
        }
    }

    fn draw_token(&self, buffer: &mut Buffer, token: &Token) {
        let place_of = |spot| match spot {
            Spot::Place(index) => {
                self.scene.places.get(usize::from(index)).filter(|place| place.zone.is_none())
            }
            _ => None,
        };
        let nth =
            |spot| 1 + self.scene.tokens_at(spot).take_while(|other| other.id != token.id).count();
        let cell_of = |spot| Some(self.grid.slot(place_of(spot)?, nth(spot)));
        let art = self.info.art_named(&token.art);
        let (Some(art), Some(mut cell)) = (art, cell_of(token.spot)) else { return };
        let room = place_of(token.spot).and_then(|place| place.pile).map(Pile::room);
        if room.is_some_and(|room| nth(token.spot) > room.into()) {
            // The last of a full pile's cells counts its tokens.
            let count =
                format!("{:^1$}", nth(token.spot), cell.width.saturating_sub(2).max(2).into());
            let lines = vec![" ".repeat(count.len()); cell.height.into()];
            centre(buffer, cell, &lines, Style::new());
            return centre(buffer, cell, &[count], Style::new().fg(on_board(art.tone)).bold());
        }
        let slide = self.slides.iter().find(|slide| slide.token == token.id && slide.age < SLIDE);
        if let Some((from, age)) = slide.and_then(|slide| Some((cell_of(slide.from)?, slide.age))) {
            let share = age.div_duration_f32(SLIDE);
            let between = |a: u16, b: u16| {
                (f32::from(a) + (f32::from(b) - f32::from(a)) * share).round() as u16
            };
            (cell.x, cell.y) = (between(from.x, cell.x), between(from.y, cell.y));
        }
        self.draw_art(buffer, art, cell, (self.badge)(token));
    }

    fn draw_art(&self, buffer: &mut Buffer, art: &Art, cell: Rect, badge: Option<String>) {
        let fits = |lines: &&Vec<String>| {
            lines.len() <= cell.height.into()
                && lines.iter().all(|l| l.width() + 2 <= cell.width.into())
        };
        let Some(picture) = art.pictures.iter().rfind(fits).or(art.pictures.first()) else {
            return;
        };
        centre(buffer, cell, picture, Style::new().fg(on_board(art.tone)).bold());
        if let Some(badge) = badge.filter(|_| cell.height >= 2) {
            // In a cell of two lines, a picture of one has the upper.
            let y = cell.y + u16::from(cell.height == 2 && picture.len() == 1);
            let style = Style::new().fg(Color::Indexed(229));
            centre(buffer, Rect { y, height: 1, ..cell }, &[format!("{badge:>3}")], style);
        }
    }
}

/// A line for each kind of token that needs explaining.
pub(super) fn legend(scene: &Scene, art: &[Art]) -> Vec<Line<'static>> {
    // Cards explain themselves, and would fill the panel.
    let is_in_zone = |token: &&Token| match token.spot {
        Spot::Place(index) => {
            scene.places.get(usize::from(index)).is_some_and(|place| place.zone.is_some())
        }
        _ => false,
    };
    let is_drawn = |picture: &&Art| {
        scene
            .tokens
            .iter()
            .filter(|token| !is_in_zone(token))
            .any(|token| token.art == picture.name)
    };
    let listed = art.iter().filter(|picture| art.len() <= LEGEND || is_drawn(picture));
    let line = |picture: &Art| {
        let glyph = picture.glyph().to_owned().fg(on_paper(picture.tone)).bold();
        Line::from(vec![glyph, format!("  {}", translated(&picture.description)).into()])
    };
    let mut told = BTreeSet::new();
    let listed = listed
        .filter(|picture| picture.name != picture.description && told.insert(&picture.description));
    listed.map(line).collect()
}

/// A line for each tray, with its tokens.
pub(super) fn trays(scene: &Scene, art: &[Art]) -> Vec<Line<'static>> {
    let titles = Vec::from_iter(scene.trays.iter().map(|title| translated(title)));
    let width = titles.iter().map(|title| title.width()).max().unwrap_or(0);
    let line = |(index, title): (u16, &String)| {
        let held = |art: &Art| {
            let tokens = scene.tokens.iter();
            let count = tokens.filter(|t| t.spot == Spot::Tray(index) && t.art == art.name).count();
            let glyph = format!(" {}", art.glyph());
            let all = if count > ALIKE { format!("{glyph}×{count}") } else { glyph.repeat(count) };
            all.fg(on_paper(art.tone)).bold()
        };
        Line::from_iter(
            std::iter::once(Span::from(format!("{title}{} ", " ".repeat(width - title.width()))))
                .chain(art.iter().map(held)),
        )
    };
    (0..).zip(&titles).map(line).collect()
}

/// A tone's shade against the board, which is always dark.
pub(super) fn on_board(tone: Tone) -> Color {
    Color::Indexed(match tone {
        Tone::Blue => 81,
        Tone::Red => 210,
        Tone::Green => 120,
        Tone::Yellow => 228,
        _ => 255,
    })
}

/// A tone's shade against the terminal's own background, which may be light.
fn on_paper(tone: Tone) -> Color {
    match tone {
        Tone::Blue => Color::Indexed(33),
        Tone::Red => Color::Indexed(197),
        Tone::Green => Color::Green,
        Tone::Yellow => Color::Yellow,
        _ => Color::Reset,
    }
}

pub(super) fn centre(buffer: &mut Buffer, area: Rect, lines: &[impl AsRef<str>], style: Style) {
    let top = area.y + area.height.saturating_sub(lines.len() as u16) / 2;
    for (y, line) in (top..area.bottom()).zip(lines) {
        let left = area.x + area.width.saturating_sub(line.as_ref().width() as u16) / 2;
        put(buffer, left, y, line.as_ref(), style);
    }
}

pub(super) fn put(buffer: &mut Buffer, x: u16, y: u16, text: &str, style: Style) {
    if buffer.area.contains(Position::new(x, y)) {
        buffer.set_string(x, y, text, style);
    }
}
