//! The pictures. Each chaser has its own shape and letter.

use bluffkit_core::scene::{Art, Tone};

use crate::chasers::NAMES;

pub(super) const PILL: &str = "pill";
pub(super) const POWER_PILL: &str = "power pill";
pub(super) const EDIBLE: &str = "edible";
pub(super) const RECOVERING: &str = "recovering";
/// The player, by heading.
pub(super) const SPARKS: [&str; 4] = ["spark-up", "spark-right", "spark-down", "spark-left"];

/// A comet, flying to the right.
const SPARK: &str = "<path d='M58 23Q26 30 0 50q26 20 58 27z' fill='#ff9f2e'/>\
    <circle cx='60' cy='50' r='28' fill='#ffe14d'/>\
    <path d='M68 39h5M68 61h5' stroke='#201a30' stroke-width='10'/>";
const EYES: &str = "<path d='M37 47v3M63 47v3' stroke='#fff' stroke-width='17'/>\
    <path d='M38 50v1M62 50v1' stroke='#201a30' stroke-width='8'/>";
/// The outline, colour and manner of each chaser.
const CHASERS: [(&str, &str, &str); 4] = [
    ("M32 16h36l22 12 2 38-14-4-8 24H30l-8-24-14 4 2-38z", "#ff5468", "follows you"),
    ("M14 10l24 18h24l24-18 4 44-40 36-40-36z", "#ff8a3d", "heads you off"),
    (
        "M50 32C20-2-6 26 22 54 2 84 36 98 50 72c14 26 48 12 28-18C106 26 80-2 50 32z",
        "#d98cff",
        "wanders",
    ),
    (
        "M26 34 8 30l2-18 10 10 10-10 4 20h32l4-20 10 10 10-10 2 18-18 4q16 14 8 32l10 14-20-4H28L8 80l10-14q-8-18 8-32z",
        "#3ddc97",
        "is shy",
    ),
];

fn svg(body: &str) -> String {
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100' stroke-linecap='round' \
         stroke-linejoin='round'>{body}</svg>"
    )
}

/// A chaser that has gone to jelly.
fn jelly(fill: &str, face: &str) -> String {
    svg(&format!(
        "<rect x='16' y='18' width='68' height='66' rx='24' fill='{fill}'/>\
         <path d='M32 38l10 6-10 6M68 38l-10 6 10 6M42 67q8-9 16 0' fill='none' stroke='{face}' stroke-width='6'/>"
    ))
}

/// Art for something that moves: its letter, and its sign between two edges and in a box.
fn figure(
    name: &str,
    description: &str,
    tone: Tone,
    [letter, left, sign, right]: [&str; 4],
) -> Art {
    let framed = format!("{left}{sign}{right}");
    Art::new(name, description, tone, &[letter, &framed, &format!("╭───╮\n│{framed}│\n╰───╯")])
}

pub(super) fn all() -> Vec<Art> {
    let looks = [("^", "▲", 270), (">", "►", 0), ("v", "▼", 90), ("<", "◄", 180)];
    let sparks = SPARKS.iter().zip(looks).map(|(name, (letter, sign, angle))| {
        let drawing = svg(&format!("<g transform='rotate({angle} 50 50)'>{SPARK}</g>"));
        figure(name, "you", Tone::Yellow, [letter, "(", sign, ")"]).with_svg(drawing)
    });
    let chasers = NAMES.iter().zip(CHASERS).map(|(name, (outline, fill, manner))| {
        let (letter, drawing) = (&name[..1], format!("<path d='{outline}' fill='{fill}'/>{EYES}"));
        figure(name, &format!("{name} {manner}"), Tone::Red, [letter, "[", letter, "]"])
            .with_svg(svg(&drawing))
    });
    let others = [
        figure(EDIBLE, "an edible chaser", Tone::Green, ["e", "~", "e", "~"])
            .with_svg(jelly("#3f7bff", "#fff")),
        figure(RECOVERING, "edible, not for long", Tone::White, ["!", "~", "!", "~"])
            .with_svg(jelly("#eef2ff", "#e0314b")),
        Art::new(POWER_PILL, "a power pill", Tone::Green, &["◆"]).with_svg(svg(
            "<path d='M50 18q6 26 32 32-26 6-32 32-6-26-32-32 26-6 32-32z' fill='#7df9ff'/>",
        )),
        Art::new(PILL, "a pill", Tone::White, &["·"])
            .with_svg(svg("<circle cx='50' cy='50' r='8' fill='#f3e3c3'/>")),
    ];
    let mut all = Vec::from_iter(sparks.chain(chasers).chain(others));
    // The first few are the game's emblem, so three of the sparks go last.
    all.swap(0, 1);
    all[1..].rotate_left(3);
    all
}
