//! The pictures of the cards, their back, and a chip.

use super::{Card, CardSet, Suit};
use crate::scene::{Art, Tone};

/// The name of the art for a card that lies face down.
pub const BACK: &str = "card back";
/// The name of the art for a chip.
pub const CHIP: &str = "chip";

/// Each suit's outline, in a box from -10 to 10.
const PIPS: [&str; 4] = [
    "M0-10a4.7 4.7 0 0 1 3.9 7.3A4.7 4.7 0 1 1 1 3.5Q1.2 8 4 10H-4Q-1.2 8-1 3.5A4.7 4.7 0 1 1-3.9-2.7A4.7 4.7 0 0 1 0-10Z",
    "M0-10Q3.5-4.5 8 0Q3.5 4.5 0 10Q-3.5 4.5-8 0Q-3.5-4.5 0-10Z",
    "M0 10C-3 5-9.5 1-9.5-4.5C-9.5-10-2-11.5 0-5.5C2-11.5 9.5-10 9.5-4.5C9.5 1 3 5 0 10Z",
    "M0-10C3-5.5 9-2.5 9 2.5C9 7 3.5 8 1 4.5Q1.2 8 4 10H-4Q-1.2 8-1 4.5C-3.5 8-9 7-9 2.5C-9-2.5-3-5.5 0-10Z",
];

/// The art for [`Info::art`](crate::game::Info::art) that scenes with cards need.
pub fn art() -> Vec<Art> {
    CardSet::DECK.into_iter().map(face).chain([back(), chip()]).collect()
}

fn face(card: Card) -> Art {
    let (rank, suit, sign) = (card.rank().sign(), card.suit(), card.to_string());
    let description = format!("{:?} of {suit:?}", card.rank()).to_lowercase();
    let (tone, ink) = if suit.is_red() { (Tone::Red, "#c4161c") } else { (Tone::White, "#1a1a1a") };
    let pip = |x, y, scale| pip(suit, x, y, scale);
    // A fan shows only the left edge, so the corner is large.
    let drawing = format!(
        r##"<g fill="{ink}"><text x="20" y="34" text-anchor="middle" font-family="sans-serif" font-weight="700" font-size="32" letter-spacing="-3">{rank}</text>{}{}</g>"##,
        pip(20, 55, 1.3),
        pip(62, 100, 2.8),
    );
    let picture = format!("╭───╮\n│{sign:<3}│\n╰───╯");
    Art::new(&format!("{card:?}"), &description, tone, &[&sign, &picture])
        .with_svg(framed(&drawing))
}

fn pip(suit: Suit, x: u8, y: u8, scale: f32) -> String {
    format!(r#"<path transform="translate({x} {y}) scale({scale})" d="{}"/>"#, PIPS[suit as usize])
}

fn back() -> Art {
    let drawing = r##"<rect x="8" y="8" width="84" height="124" rx="5" fill="#27508f"/><path d="M50 30 78 70 50 110 22 70ZM50 50 64 70 50 90 36 70Z" fill="none" stroke="#dbe6f7" stroke-width="3"/>"##;
    Art::new(BACK, "face-down card", Tone::Blue, &["▒", "╭───╮\n│▒▒▒│\n╰───╯"])
        .with_svg(framed(drawing))
}

fn chip() -> Art {
    let drawing = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100"><circle cx="50" cy="50" r="46" fill="#c4161c"/><g fill="none" stroke="#fff"><circle cx="50" cy="50" r="39" stroke-width="11" stroke-dasharray="15.3"/><circle cx="50" cy="50" r="25" stroke-width="3"/></g></svg>"##;
    Art::new(CHIP, "chip", Tone::Yellow, &["◉"]).with_svg(drawing)
}

/// A card's blank, with a drawing on it.
fn framed(drawing: &str) -> String {
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 140"><rect x="1" y="1" width="98" height="138" rx="9" fill="#fff" stroke="#666" stroke-width="2"/>{drawing}</svg>"##
    )
}
