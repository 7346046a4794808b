//! The pictures of the dice. A bid is drawn in round tokens, so that it is never taken for real dice.

use bluffkit_core::scene::{Art, Tone};

use crate::dice::{FACES, Face};

/// The name of the art for a die that has not been shown.
pub(crate) const HIDDEN: &str = "?";

/// Each face's pips, as columns and rows from the centre.
const PIPS: [&[(i8, i8)]; FACES] = [
    &[(0, 0)],
    &[(1, -1), (-1, 1)],
    &[(1, -1), (0, 0), (-1, 1)],
    &[(-1, -1), (1, -1), (-1, 1), (1, 1)],
    &[(-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)],
    &[(-1, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (1, 1)],
];

pub(super) fn die_art(face: Face) -> String {
    face.to_string()
}

pub(super) fn bid_art(face: Face) -> String {
    format!("bid {face}")
}

pub(crate) fn art() -> Vec<Art> {
    Face::ALL.map(die).into_iter().chain(Face::ALL.map(bid_token)).chain([hidden()]).collect()
}

fn die(face: Face) -> Art {
    let drawing = cube("#fffdf6", "#cfc8b6") + &pips(face, 23, 9);
    Art::new(&die_art(face), &format!("die showing {face}"), Tone::White, &[&face.to_string()])
        .with_svg(document(&drawing))
}

fn bid_token(face: Face) -> Art {
    let disc =
        r##"<circle cx="50" cy="48" r="45" fill="#ffd45e" stroke="#9a6b00" stroke-width="4"/>"##;
    Art::new(&bid_art(face), &format!("{face}s"), Tone::Yellow, &[&format!("{face}s")])
        .with_svg(document(&(disc.to_owned() + &pips(face, 19, 8))))
}

fn hidden() -> Art {
    let mark = r##"<path d="M36 37a14 14 0 1 1 21 12q-7 4-7 10M50 74v.1" fill="none" stroke="#dbe6f7" stroke-width="9" stroke-linecap="round"/>"##;
    Art::new(HIDDEN, "hidden die", Tone::Blue, &["?"])
        .with_svg(document(&(cube("#3561a8", "#1d3a6b") + mark)))
}

/// A die's top, with its front edge showing below.
fn cube(top: &str, edge: &str) -> String {
    format!(
        r#"<rect x="2" y="2" width="96" height="96" rx="18" fill="{edge}"/><rect x="4" y="4" width="92" height="88" rx="16" fill="{top}"/>"#
    )
}

fn pips(face: Face, spacing: i8, radius: u8) -> String {
    let pip = |&(column, row): &(i8, i8)| {
        let (x, y) = (50 + column * spacing, 48 + row * spacing);
        format!(r##"<circle cx="{x}" cy="{y}" r="{radius}" fill="#1a1a1a"/>"##)
    };
    PIPS[face.index()].iter().map(pip).collect()
}

fn document(drawing: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{drawing}</svg>"#)
}
