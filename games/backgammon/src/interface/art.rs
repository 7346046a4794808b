//! The checkers, the dice and the cube. White's checkers are hollow, and Black's solid.

use bluffkit_core::Seat;
use bluffkit_core::scene::{Art, Tone};

use crate::terms::HIGHEST_CUBE;

pub(super) fn checker(seat: Seat) -> &'static str {
    ["white", "black"][seat.index()]
}

pub(super) fn die(number: u8, is_spent: bool) -> String {
    format!("{}die-{number}", if is_spent { "spent-" } else { "" })
}

pub(super) fn cube(value: u8) -> String {
    format!("cube-{value}")
}

fn svg(body: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'>{body}</svg>")
}

/// Art that needs no legend, on a rounded square.
fn block(name: &str, tone: Tone, pictures: &[&str], style: &str, face: &str) -> Art {
    let square =
        "<rect x='2' y='2' width='96' height='96' rx='18' stroke='#2a2438' stroke-width='4'/>";
    Art::new(name, name, tone, pictures).with_svg(svg(&format!("<g {style}>{square}{face}</g>")))
}

fn die_art(number: u8, is_spent: bool) -> Art {
    let rings: [(bool, &[(u8, u8)]); 4] = [
        (number % 2 == 1, &[(50, 50)]),
        (number >= 2, &[(27, 73), (73, 27)]),
        (number >= 4, &[(27, 27), (73, 73)]),
        (number == 6, &[(27, 50), (73, 50)]),
    ];
    let pips = rings.iter().filter(|ring| ring.0).flat_map(|ring| ring.1);
    let face = String::from_iter(
        pips.map(|(x, y)| format!("<circle cx='{x}' cy='{y}' r='10' fill='#2a2438'/>")),
    );
    let (name, boxed) = (die(number, is_spent), format!("┌───┐\n│ {number} │\n└───┘"));
    match is_spent {
        true => {
            block(&name, Tone::Blue, &[&format!("({number})")], "fill='#fff' opacity='.45'", &face)
        }
        false => {
            block(&name, Tone::Yellow, &[&format!("[{number}]"), &boxed], "fill='#fff'", &face)
        }
    }
}

pub(super) fn all() -> Vec<Art> {
    let looks = [
        (Tone::White, ["○", "(○)", "╭─╮\n╰─╯", "╭───╮\n│   │\n╰───╯"], "#fffaf0", "#8d86a3"),
        (Tone::Red, ["●", "(●)", "▄█▄\n▀█▀", "▄███▄\n█████\n▀███▀"], "#2b2540", "#b9b1d6"),
    ];
    let checkers = (0..).map(Seat).zip(looks).map(|(seat, (tone, pictures, fill, line))| {
        let name = checker(seat);
        Art::new(name, &format!("a {name} checker"), tone, &pictures).with_svg(svg(&format!(
            "<g fill='{fill}' stroke='{line}' stroke-width='4'><circle cx='50' cy='50' r='48'/>\
             <circle cx='50' cy='50' r='{}'/></g>",
            30 - 14 * seat.0
        )))
    });
    let dice = [false, true].into_iter().flat_map(|spent| (1..=6).map(move |n| die_art(n, spent)));
    let cubes = (0..=HIGHEST_CUBE.ilog2()).map(|power| {
        let value = 1 << power;
        let face = format!(
            "<text x='50' y='70' font-size='56' font-family='sans-serif' font-weight='700' \
             text-anchor='middle' fill='#2a2438'>{value}</text>"
        );
        block(&cube(value), Tone::Green, &[&format!("×{value}")], "fill='#ffd45e'", &face)
    });
    checkers.chain(dice).chain(cubes).collect()
}
