//! Drawing a walled scene: its walls in outline, and as much of it as fits round the last move.

use bluffkit_core::game::Info;
use bluffkit_core::scene::{Mark, Place, Scene, Spot};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Style};
use unicode_width::UnicodeWidthStr;

use super::board::on_board;

/// A wall's sign, by the sum of its links: 1 upwards, 2 to the right, 4 downwards and 8 to the left.
const SIGNS: [&str; 16] =
    [" ", "╵", "╶", "╰", "╷", "│", "╭", "├", "╴", "╯", "─", "┴", "╮", "┤", "┬", "┼"];
const GROUND: Style = Style::new().bg(Color::Indexed(233)).fg(Color::Indexed(69));
const LIT: Style = Style::new().bg(Color::Indexed(238));

/// The size of the whole board, if each cell has so many lines and twice as many columns.
fn extent(scene: &Scene, scale: u16) -> Size {
    let span = |cells: usize, step: u16| (cells.saturating_sub(1) as u16).saturating_mul(step) + 1;
    Size::new(span(scene.columns.len(), 2 * scale), span(scene.rows.len(), scale))
}

fn scale(scene: &Scene, room: Size) -> u16 {
    let large = extent(scene, 2);
    if large.width <= room.width && large.height <= room.height { 2 } else { 1 }
}

/// How much of this room the board takes.
pub(super) fn fit(scene: &Scene, room: Size) -> Size {
    let whole = extent(scene, scale(scene, room));
    Size::new(whole.width.min(room.width), whole.height.min(room.height))
}

/// The board's window on the screen.
struct Window<'a> {
    buffer: &'a mut Buffer,
    area: Rect,
    scale: i32,
    /// The columns and lines that are scrolled out of sight.
    hidden: (i32, i32),
}

impl Window<'_> {
    /// Writes so many columns and lines from the middle of a cell.
    fn put(&mut self, (x, y): (i32, i32), (right, down): (i32, i32), text: &str, style: Style) {
        let x = i32::from(self.area.x) + 2 * self.scale * x + right - self.hidden.0;
        let y = i32::from(self.area.y) + self.scale * y + down - self.hidden.1;
        let (Ok(x), Ok(y)) = (u16::try_from(x), u16::try_from(y)) else { return };
        if self.area.contains(Position::new(x, y)) {
            self.buffer.set_stringn(x, y, text, (self.area.right() - x).into(), style);
        }
    }

    /// A wall is linked to the next one wherever the floor runs beside the two.
    fn draw_walls(&mut self, scene: &Scene) {
        let (columns, rows) = (scene.columns.len() as i32, scene.rows.len() as i32);
        let index = |x, y| {
            ((0..columns).contains(&x) && (0..rows).contains(&y))
                .then(|| (y * columns + x) as usize)
        };
        let mut floor = vec![false; (columns * rows) as usize];
        for (x, y) in scene.places.iter().filter(|place| place.zone.is_none()).map(cell) {
            index(x, y).into_iter().for_each(|at| floor[at] = true);
        }
        let is = |x, y, wanted| index(x, y).is_some_and(|at| floor[at] == wanted);
        for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))) {
            let is_linked = |(right, down): (i32, i32)| {
                let flanks = [(down, right), (-down, -right)];
                let has_floor = |&(a, b): &(i32, i32)| {
                    is(x + a, y + b, true) || is(x + right + a, y + down + b, true)
                };
                is(x, y, false) && is(x + right, y + down, false) && flanks.iter().any(has_floor)
            };
            let links = [(0, -1), (1, 0), (0, 1), (-1, 0)].map(is_linked);
            let sign = links.iter().rev().fold(0, |sum, &link| 2 * sum + usize::from(link));
            self.put((x, y), (0, 0), SIGNS[sign], GROUND);
            for right in (1..2 * self.scale).filter(|_| links[1]) {
                self.put((x, y), (right, 0), "─", GROUND);
            }
            for down in (1..self.scale).filter(|_| links[2]) {
                self.put((x, y), (0, down), "│", GROUND);
            }
        }
    }
}

fn cell(place: &Place) -> (i32, i32) {
    (place.x.into(), place.y.into())
}

pub(super) fn draw(buffer: &mut Buffer, area: Rect, scene: &Scene, info: &Info) {
    let marked = |mark| scene.places.iter().find(|place| place.mark == Some(mark));
    let (x, y) = marked(Mark::To).or(marked(Mark::Capture)).map_or((0, 0), cell);
    let scale = scale(scene, area.as_size());
    let (whole, scale) = (extent(scene, scale), i32::from(scale));
    let scroll = |at: i32, shown: u16, all: u16| {
        (at - i32::from(shown) / 2).clamp(0, all.saturating_sub(shown).into())
    };
    let hidden = (
        scroll(2 * scale * x, area.width, whole.width),
        scroll(scale * y, area.height, whole.height),
    );
    buffer.set_style(area, GROUND);
    let mut window = Window { buffer, area, scale, hidden };
    window.draw_walls(scene);

    if scene.places.iter().any(|place| place.dark) {
        for place in scene.places.iter().filter(|place| !place.dark && place.zone.is_none()) {
            for (right, down) in
                (1 - 2 * scale..2 * scale).flat_map(|x| (1 - scale..scale).map(move |y| (x, y)))
            {
                window.put(cell(place), (right, down), " ", LIT);
            }
        }
    }
    if let Some(place) = marked(Mark::Capture) {
        window.put(cell(place), (0, 0), "×", Style::new().fg(Color::Indexed(203)).bold());
    }
    for token in &scene.tokens {
        let Spot::Place(index) = token.spot else { continue };
        let Some((place, art)) = scene
            .places
            .get(usize::from(index))
            .filter(|place| place.zone.is_none())
            .zip(info.art_named(&token.art))
        else {
            continue;
        };
        let fits = |lines: &&Vec<String>| {
            (lines.len() as i32) < 2 * scale
                && lines.iter().all(|line| (line.width() as i32) < 4 * scale)
        };
        let Some(picture) = art.pictures.iter().rfind(fits) else { continue };
        let plain = Style::new().fg(on_board(art.tone));
        for (down, line) in (-(picture.len() as i32) / 2..).zip(picture) {
            // What is more than a dot is drawn solid, to be found at a glance.
            let style = match line.width() {
                2.. => plain.bold().reversed().not_dim(),
                _ if place.dark => plain.dim(),
                _ => plain,
            };
            window.put(cell(place), (-(line.width() as i32) / 2, down), line, style);
        }
    }
}
