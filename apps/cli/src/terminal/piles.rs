//! Drawing a pile beneath its tokens, and the cloth between piles.

use bluffkit_core::scene::{Mark, Place};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use super::board::{Grid, centre, put};

const CLOTH: Color = Color::Indexed(234);
const FRAME: Color = Color::Indexed(238);
const BRIGHT: Style = Style::new().fg(Color::Indexed(229)).bold();

/// Draws a pile that has `held` tokens, or a blank place.
pub(super) fn draw(buffer: &mut Buffer, grid: Grid, place: &Place, held: usize, has_cursor: bool) {
    let (area, foot) = (grid.cell(place), grid.slot(place, 0));
    let is_frame = place.pile.map_or(place.dark, |pile| !pile.pointed);
    buffer.set_style(area, Style::new().bg(if is_frame { FRAME } else { CLOTH }));
    let Some(pile) = place.pile else { return };

    let shade = match place.mark {
        Some(Mark::Selected) => Some(Color::Indexed(94)),
        Some(Mark::Target) => Some(Color::Indexed(22)),
        _ => pile.pointed.then_some(Color::Indexed(if place.dark { 52 } else { 24 })),
    };
    let length = area.height - foot.height;
    for line in 0..length {
        let y = if pile.hangs { foot.bottom() + line } else { foot.y.saturating_sub(line + 1) };
        let inset = if pile.pointed { (area.width + 1) * line / (2 * length) } else { 0 };
        let stripe = Rect::new(area.x + inset, y, area.width.saturating_sub(2 * inset), 1);
        shade.into_iter().for_each(|shade| buffer.set_style(stripe, Style::new().bg(shade)));
        if usize::from(line / foot.height) >= held {
            let spine = if pile.pointed { ["·", ":"][usize::from(place.dark)] } else { "│" };
            centre(buffer, stripe, &[spine], Style::new().fg(Color::Indexed(245)));
        }
    }
    let label = Style::new().bg(FRAME).fg(Color::Indexed(252));
    buffer.set_style(foot, if has_cursor { label.reversed() } else { label });
    centre(buffer, foot, &[&place.caption], Style::new());

    let (top, next) = (grid.slot(place, held.max(1)), grid.slot(place, held + 1));
    let mut flank = |cell: Rect, [left, right]: [&str; 2]| {
        let y = cell.y + (cell.height - 1) / 2;
        put(buffer, cell.x, y, left, BRIGHT);
        put(buffer, cell.right() - 1, y, right, BRIGHT);
    };
    match place.mark {
        Some(Mark::Selected) => flank(top, ["»", "«"]),
        Some(Mark::Target) => flank(next, ["+", "+"]),
        Some(Mark::From) => flank(next, ["", "-"]),
        Some(_) => flank(top, ["", "*"]),
        None => {}
    }
    if has_cursor {
        let is_marked = held <= 1 && place.mark.is_some();
        flank(grid.slot(place, if is_marked { 3 } else { 1 }), ["[", "]"]);
    }
}
