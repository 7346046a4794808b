//! Drawing a scene's zones. What can be picked has a dot under it and the rest a broken outline,
//! so colour is never needed.

use bluffkit_core::cards::{BACK, CHIP};
use bluffkit_core::game::Info;
use bluffkit_core::scene::{Arrangement, Art, Mark, Pick, Place, Scene, Spot, Tone, Zone};
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use super::board::{centre, on_board, put};
use super::seating::{Seating, Slot, spread};

const CLOTH: Style = Style::new().bg(Color::Indexed(22)).fg(Color::Indexed(151));
const TITLE: Style = Style::new().fg(Color::Indexed(231)).bold();
const BRIGHT: Style = Style::new().fg(Color::Indexed(226)).bold();
/// A row starts where it would if it had this many cards, so that they stay put as it fills.
const USUAL_ROW: u16 = 5;
/// An outline's horizontal and vertical strokes.
const SOLID: [&str; 2] = ["─", "│"];
const BROKEN: [&str; 2] = ["╌", "┆"];

/// A scene's zones, ready to draw.
pub(super) struct Zones<'a> {
    pub(super) scene: &'a Scene,
    pub(super) info: &'a Info,
    pub(super) seating: &'a Seating,
    pub(super) cursor: Option<usize>,
}

/// A token in a zone.
struct Card<'a> {
    index: u16,
    place: &'a Place,
    art: &'a Art,
    has_cursor: bool,
    /// Whether it cannot be picked, though others in its zone can.
    is_barred: bool,
}

/// Where each card was drawn, for the mouse.
type Targets = Vec<(Rect, Pick)>;

impl Zones<'_> {
    /// Draws the cloth and the zones, and returns where the cards are, the uppermost first.
    pub(super) fn draw(&self, buffer: &mut Buffer) -> Targets {
        buffer.set_style(self.seating.cloth, CLOTH);
        let slots = self.seating.slots.iter().filter(|slot| !slot.area.is_empty());
        let mut targets = Vec::from_iter(slots.flat_map(|&slot| self.draw_zone(buffer, slot)));
        targets.reverse();
        targets
    }

    fn cards(&self, zone: u16) -> Vec<Card<'_>> {
        let has_choice = self.scene.places_in(zone).any(|(_, place)| place.open);
        let cards = self.scene.places_in(zone).filter_map(|(index, place)| {
            let token = self.scene.tokens_at(Spot::Place(index)).next_back()?;
            Some(Card {
                index,
                place,
                art: self.info.art_named(&token.art)?,
                has_cursor: place.open && self.cursor == Some(index.into()),
                is_barred: has_choice && !place.open,
            })
        });
        cards.collect()
    }

    fn draw_zone(&self, buffer: &mut Buffer, slot: Slot) -> Targets {
        let (zone, area) = (&self.scene.zones[usize::from(slot.zone)], slot.area);
        let mut cards = self.cards(slot.zone);
        let (count, is_stack) = (cards.len(), zone.arrangement == Arrangement::Stack);
        let is_alike = |card: &Card<'_>| {
            card.art.name == cards[0].art.name && !card.place.open && card.place.caption.is_empty()
        };
        let is_counted = is_stack
            || zone.arrangement != Arrangement::Spread
                && cards.iter().all(is_alike)
                && cards.first().is_some_and(|card| count > 1 || card.art.name == BACK);

        let widest = cards.iter().map(|card| card.art.glyph().width() as u16).max().unwrap_or(0);
        let size = Size::new(slot.card.width.max(widest + 2), slot.card.height);
        let slack = area.width.saturating_sub(size.width);
        if is_counted {
            let shown = if is_stack { 1 } else { usize::from(slack) + 1 };
            cards.drain(..count.saturating_sub(shown));
        }
        let gaps = cards.len().saturating_sub(1) as u16;
        let step = match zone.arrangement {
            Arrangement::Row | Arrangement::Spread => size.width + 1,
            _ if is_counted => 1,
            _ => spread(size).max(widest + 1),
        };
        let step = step.min(slack.checked_div(gaps).unwrap_or(step));
        let room = match zone.arrangement {
            Arrangement::Row => gaps.max(USUAL_ROW - 1) * (size.width + 1),
            _ => gaps * step,
        };
        let left = area.x + slack.saturating_sub(room) / 2;

        // A tall card can have its suit under its rank, in one column less.
        let legible = if size.height > 3 { widest.max(2) } else { widest + 1 };
        let is_framed = size.height > 1
            && size.width <= area.width
            && size.height + 2 + u16::from(slot.has_headroom) <= area.height
            && (is_counted || gaps == 0 || step >= legible)
            && !(is_counted && cards.last().is_some_and(|card| card.art.name == CHIP));
        let title = Rect { height: 1, ..area };
        let tally = if is_counted { format!("×{count}") } else { String::new() };
        if !is_framed {
            let below = Rect { y: area.y + 1, height: area.height - 1, ..area };
            // A note, such as a seat's chips, matters more than the backs of a card or two.
            let is_slight = count == 0 || count <= 2 && is_counted && !is_stack;
            if is_slight && heading(zone, &zone.note, area.width).width() > area.width.into() {
                heading(zone, "", area.width).centered().render(title, buffer);
                Line::from(zone.note.as_str()).centered().render(below, buffer);
                return Vec::new();
            }
            // Where the title's line is too short, the note follows the count, or else loses its end.
            let (mut line, mut tally) = (heading(zone, &zone.note, area.width), tally);
            if is_counted && line.width() > area.width.into() {
                (line, tally) = (heading(zone, "", area.width), format!("{tally} {}", zone.note));
            }
            let is_cut = line.width() > area.width.into();
            if is_cut { line } else { line.centered() }.render(title, buffer);
            let shown = if is_counted { cards.len().saturating_sub(1) } else { 0 };
            return draw_words(buffer, below, &cards[shown..], &tally);
        }

        let top = area.y + 1 + u16::from(slot.has_headroom);
        let foot = Rect { y: top + size.height, ..title };
        // A note that is too long for the title's line changes places with the count.
        let is_crowded = (is_counted || count == 0)
            && heading(zone, &zone.note, area.width).width() > area.width.into();
        let (beside, under) = if is_crowded { (&tally, &zone.note) } else { (&zone.note, &tally) };
        let heading = heading(zone, beside, area.width);
        match zone.arrangement {
            Arrangement::Row => {
                let x = left.min(area.right().saturating_sub(heading.width() as u16)).max(area.x);
                heading.render(Rect { x, width: area.right() - x, ..title }, buffer);
            }
            _ => heading.centered().render(title, buffer),
        }
        if cards.is_empty() {
            outline(buffer, Rect::new(left, top, size.width, size.height), BROKEN, CLOTH);
        }
        let mut targets = Vec::new();
        for (nth, card) in (0..).zip(&cards) {
            let is_raised = slot.has_headroom && card.is_picked();
            let face =
                Rect::new(left + nth * step, top - u16::from(is_raised), size.width, size.height);
            let in_sight = if nth == gaps { size.width } else { step.min(size.width) };
            card.draw(buffer, face, in_sight);
            if step == 1 && nth > 0 {
                // Round corners so close together look like a comb.
                put(buffer, face.x, face.y, "┬", Style::new());
                put(buffer, face.x, face.bottom() - 1, "┴", Style::new());
            }
            if !is_stack {
                let width =
                    if nth == gaps { size.width } else { in_sight.min(step.saturating_sub(1)) };
                card.draw_foot(buffer, Rect { x: face.x, width, ..foot }, slot.has_headroom);
            }
            targets.push((face, Pick::Place(card.index)));
        }
        let top_card = cards.last().filter(|_| is_stack);
        let mut line = top_card.map(|card| card.label(slot.has_headroom)).unwrap_or_default();
        line.push_span(under.as_str());
        line.centered().render(foot, buffer);
        targets
    }
}

impl Card<'_> {
    fn is_picked(&self) -> bool {
        self.place.mark == Some(Mark::Selected)
    }

    /// What shows that it has the cursor, or could have.
    fn sign(&self) -> &'static str {
        match (self.has_cursor, self.place.open) {
            (true, _) => "▲",
            (_, true) => "•",
            _ => " ",
        }
    }

    fn style(&self) -> Style {
        let paper = match self.place.mark {
            _ if self.has_cursor => 229,
            Some(Mark::Selected) => 159,
            _ if self.is_barred => 248,
            Some(_) => 225,
            None => 231,
        };
        let ink = match self.art.tone {
            Tone::Red if self.is_barred => 124,
            Tone::Red => 160,
            Tone::Blue => 25,
            Tone::Green => 28,
            Tone::Yellow => 130,
            _ => 16,
        };
        let style = Style::reset().bg(Color::Indexed(paper)).fg(Color::Indexed(ink));
        if self.is_barred { style } else { style.bold() }
    }

    /// Draws it whole, to be read from the columns on its left that the next card leaves `in_sight`.
    fn draw(&self, buffer: &mut Buffer, face: Rect, in_sight: u16) {
        let (style, glyph) = (self.style(), self.art.glyph());
        let strokes = if self.is_barred { BROKEN } else { SOLID };
        outline(buffer, face, strokes, style.fg(Color::Indexed(242)).not_bold());
        let inside = Rect::new(face.x + 1, face.y + 1, face.width - 2, face.height - 2);
        if self.art.name == BACK {
            let lines = vec![glyph.repeat(inside.width.into()); inside.height.into()];
            return centre(buffer, inside, &lines, style);
        }
        let last = glyph.char_indices().next_back().map_or(0, |(at, _)| at);
        let (rank, suit) = glyph.split_at(last);
        if glyph.width() >= in_sight.into() && inside.height > 1 {
            put(buffer, inside.x, inside.y, rank, style);
            return put(buffer, inside.x, inside.y + 1, suit, style);
        }
        put(buffer, inside.x, inside.y, glyph, style);
        if inside.height > 1 && "♣♦♥♠★○".contains(suit) {
            put(buffer, face.x + face.width / 2, face.y + face.height / 2, suit, style);
        }
        // Half of a second corner would be misread.
        if inside.height > 2 && in_sight == face.width {
            put(buffer, inside.right() - glyph.width() as u16, inside.bottom() - 1, glyph, style);
        }
    }

    /// What is written under it.
    fn label(&self, can_rise: bool) -> Line<'_> {
        let picked = if self.is_picked() && !can_rise { "↑" } else { "" };
        let signs = format!("{}{picked}", self.sign().trim());
        Line::from(vec![Span::styled(signs, BRIGHT), self.place.caption.as_str().into()])
    }

    fn draw_foot(&self, buffer: &mut Buffer, foot: Rect, can_rise: bool) {
        // A sign alone goes under the rank.
        let indent = u16::from(self.place.caption.is_empty());
        let area = Rect { x: foot.x + indent, width: foot.width.saturating_sub(indent), ..foot };
        self.label(can_rise).render(area, buffer);
    }

    /// It as a word, for where there is no room for a frame.
    fn word(&self) -> Line<'_> {
        let style = match self.art.name == CHIP {
            true => Style::new().fg(on_board(self.art.tone)),
            false => self.style(),
        };
        let sign = if self.has_cursor { ">" } else { self.sign() };
        let mut word =
            Line::from(vec![Span::styled(sign, BRIGHT), Span::styled(self.art.glyph(), style)]);
        if self.is_picked() {
            word.push_span(Span::styled("↑", BRIGHT));
        }
        if !self.place.caption.is_empty() {
            word.push_span(format!(" {}", self.place.caption));
        }
        word
    }
}

fn heading<'a>(zone: &'a Zone, note: &'a str, width: u16) -> Line<'a> {
    let gap = match zone.title.width() + note.width() + 2 <= width.into() {
        _ if note.is_empty() || zone.title.is_empty() => "",
        true => "  ",
        false => " ",
    };
    Line::from(vec![Span::styled(zone.title.as_str(), TITLE), gap.into(), note.into()])
}

/// Draws a blank card.
fn outline(buffer: &mut Buffer, area: Rect, [across, down]: [&str; 2], style: Style) {
    let inside = usize::from(area.width - 2);
    for y in area.top()..area.bottom() {
        let line = match y {
            _ if y == area.top() => format!("╭{}╮", across.repeat(inside)),
            _ if y + 1 == area.bottom() => format!("╰{}╯", across.repeat(inside)),
            _ => format!("{down}{:inside$}{down}", ""),
        };
        put(buffer, area.x, y, &line, style);
    }
}

/// Writes cards as words, in lines that scroll to keep the cursor in sight, and then a `tally`.
fn draw_words(buffer: &mut Buffer, area: Rect, cards: &[Card<'_>], tally: &str) -> Targets {
    if area.is_empty() {
        return Vec::new();
    }
    let width =
        |line: &[&Card<'_>]| line.iter().map(|card| card.word().width() as u16).sum::<u16>();
    let mut lines: Vec<Vec<&Card<'_>>> = Vec::new();
    for card in cards {
        match lines.last_mut() {
            Some(line) if width(line) + width(&[card]) <= area.width => line.push(card),
            _ => lines.push(vec![card]),
        }
    }
    let at_cursor = lines.iter().position(|line| line.iter().any(|card| card.has_cursor));
    let first = (at_cursor.unwrap_or(0) + 1).saturating_sub(area.height.into());
    let mut targets = Vec::new();
    for (row, line) in area.rows().zip(&lines[first..]) {
        let mut x = row.x + row.width.saturating_sub(width(line) + tally.width() as u16) / 2;
        for &card in line {
            let cell = Rect { x, width: width(&[card]), ..row }.intersection(row);
            card.word().render(cell, buffer);
            targets.push((cell, Pick::Place(card.index)));
            x = cell.right();
        }
        Span::from(tally).render(Rect { x, ..row }.intersection(row), buffer);
    }
    if first + usize::from(area.height) < lines.len() {
        put(buffer, area.right(), area.bottom() - 1, "…", BRIGHT);
    }
    targets
}

#[cfg(test)]
mod tests {
    use bluffkit_core::Seat;
    use bluffkit_core::cards::{self, CardSet};
    use bluffkit_core::scene::Item;
    use ratatui::Terminal;
    use ratatui::backend::TestBackend;

    use super::*;
    use crate::terminal::layout::Areas;

    #[test]
    fn a_board_and_zones_share_the_table_and_every_card_in_hand_can_be_clicked() {
        let mut info = Info::new("Both", &["North", "South"]);
        info.art = cards::art();
        let mut scene = Scene::grid(4, 3);
        scene.add_hand(Seat(0), "North", CardSet::DECK.into_iter().take(13));
        scene.add_hand(Seat(1), "South", CardSet::DECK.into_iter().skip(13).take(13));
        scene.add_zone(
            Zone::new("Chips", Arrangement::Stack).of(Seat(1)),
            vec![Item::new("", CHIP); 9],
        );
        scene.add_stock("Stock", 26);

        for (width, height) in [(56, 14), (60, 20), (80, 24), (100, 30), (160, 50)] {
            let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
            let draw = |frame: &mut ratatui::Frame<'_>| {
                let Areas { seating, grid, .. } = Areas::lay_out(frame, &scene, false).unwrap();
                let zones = Zones { scene: &scene, info: &info, seating: &seating, cursor: None };
                let targets = zones.draw(frame.buffer_mut());
                for (index, _) in scene.places_in(0) {
                    assert!(targets.iter().any(|&(_, pick)| pick == Pick::Place(index)), "{width}");
                }
                for square in scene.places.iter().filter(|place| place.zone.is_none()) {
                    let cell = grid.cell(square);
                    assert!(!targets.iter().any(|(card, _)| card.intersects(cell)), "{width}");
                }
            };
            terminal.draw(draw).unwrap();
            assert!(terminal.backend().to_string().contains("×26"), "{width}");
        }
    }
}
