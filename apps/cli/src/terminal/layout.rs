//! The frame that play and review share: a title, the board, a side panel and four lines below.

use bluffkit_core::scene::Scene;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

use super::board::Grid;
use super::seating::{Plan, Seating};
use super::walls;
use crate::language::translated;

const SIDE: [u16; 2] = [33, 46];
/// A walled board or a table of cards is short of room, and leaves less.
const NARROW_SIDE: u16 = 23;
/// In a small window, a hand of cards matters more than the panel.
const LEAST_SIDE: u16 = 15;
const GAP: u16 = 2;
const FOOT: u16 = 4;
const LEAST_WIDTH: u16 = 56;
const LEAST_HEIGHT: u16 = 14;

pub(super) struct Areas {
    pub(super) title: Rect,
    pub(super) grid: Grid,
    pub(super) seating: Seating,
    pub(super) board: Rect,
    pub(super) side: Rect,
    pub(super) foot: [Rect; FOOT as usize],
}

/// Says that the window is too small, if it is.
pub(super) fn refuses(frame: &mut Frame<'_>) -> bool {
    let window = frame.area();
    let is_small = window.width < LEAST_WIDTH || window.height < LEAST_HEIGHT;
    if is_small {
        let advice = "This window is too small. Make it 80 by 24, or press Ctrl-C to leave.";
        frame.render_widget(Paragraph::new(advice).wrap(Wrap { trim: true }), window);
    }
    is_small
}

impl Areas {
    /// Centres everything in the window, or says that the window is too small.
    pub(super) fn lay_out(frame: &mut Frame<'_>, scene: &Scene, has_walls: bool) -> Option<Areas> {
        if refuses(frame) {
            return None;
        }
        let window = frame.area();
        let mut grid = Grid::fit(scene, window.width - SIDE[0] - GAP, window.height - 1 - FOOT);
        let room = Size::new(window.width - NARROW_SIDE - GAP, window.height - 1 - FOOT);
        let plan = (!has_walls && !scene.zones.is_empty())
            .then(|| Plan::fit(scene, room, window.width - LEAST_SIDE - GAP));
        let size = match &plan {
            Some(plan) => plan.size(room.height),
            None if has_walls => walls::fit(scene, room),
            None => Size::new(grid.width(), grid.height()),
        };
        let width = (size.width + GAP + SIDE[1]).max(80);
        let height = (size.height + 1 + FOOT).max(24);
        let all = window.centered(Constraint::Length(width), Constraint::Length(height));
        let line = Constraint::Length(1);
        let [title, body, a, b, c, d] =
            Layout::vertical([line, Constraint::Fill(1), line, line, line, line]).areas(all);
        let [board, side] =
            Layout::horizontal([Constraint::Length(size.width), Constraint::Fill(1)])
                .spacing(GAP)
                .areas(body);
        grid.origin = board.as_position();
        let board = Rect { height: size.height.min(board.height), ..board };
        let (seating, grid) = plan.map_or((Seating::default(), grid), |plan| plan.place(board));
        Some(Areas { title, grid, seating, board, side, foot: [a, b, c, d] })
    }
}

/// A line of keys and what they do.
pub(super) fn keys(pairs: &[(impl ToString, &str)]) -> Line<'static> {
    let spans = pairs.iter().flat_map(|(key, does)| {
        [key.to_string().bold(), format!(" {}   ", translated(does)).dim()]
    });
    Line::from(spans.collect::<Vec<Span>>())
}

/// As many of the latest entries of a log as fit, with those that are too long broken and indented.
pub(super) fn latest(log: &[String], width: u16, height: usize) -> Vec<Line<'static>> {
    let options = wrapping(width).subsequent_indent("   ");
    let backwards = log.iter().rev().filter(|entry| !entry.is_empty()).flat_map(|entry| {
        let entry = translated(entry);
        Vec::from_iter(textwrap::wrap(&entry, &options).into_iter().rev().map(String::from))
    });
    let mut lines = Vec::from_iter(backwards.take(height).map(Line::from));
    lines.reverse();
    lines
}

/// A paragraph broken into lines.
pub(super) fn wrapped(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    let text = translated(text);
    let lines = textwrap::wrap(&text, wrapping(width));
    lines.into_iter().map(|line| Line::styled(line.into_owned(), style)).collect()
}

/// A hyphen is no place to break a line, since moves such as `e2-e4` have one.
fn wrapping(width: u16) -> textwrap::Options<'static> {
    textwrap::Options::new(usize::from(width.max(1)))
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_is_not_broken_across_lines() {
        let lines = wrapped("Refused: h5-h8, h5-e8.", 19, Style::new());
        assert_eq!(lines, [Line::from("Refused: h5-h8,"), Line::from("h5-e8.")]);
    }
}
