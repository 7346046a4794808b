//! The ghosts' pictures. Face and letter give the nature, and a heavy outline marks the enemy.

use bluffkit_core::scene::{Art, Tone};

use crate::Nature;

/// The name of the picture for a ghost.
pub(crate) fn name(is_ours: bool, nature: Option<Nature>) -> &'static str {
    match (is_ours, nature) {
        (true, Some(Nature::Bad)) => "bad",
        (true, _) => "good",
        (false, Some(Nature::Good)) => "enemy-good",
        (false, Some(Nature::Bad)) => "enemy-bad",
        (false, None) => "enemy",
    }
}

pub(crate) fn all() -> Vec<Art> {
    let good = ["G", "╭───╮\n│^‿^│\n╰~G~╯", " ╭───╮ \n╭╯^ ^╰╮\n│  ‿  │\n╰good~╯"];
    let bad = ["B", "╭^─^╮\n│>_<│\n╰~B~╯", " ╭^─^╮ \n╭╯> <╰╮\n│ vvv │\n╰~bad~╯"];
    let enemy = ["?", "┏━━━┓\n┃o o┃\n┗~?~┛", " ┏━━━┓ \n┏┛o o┗┓\n┃  o  ┃\n┗~~?~~┛"];
    let enemy_good = ["g", "┏━━━┓\n┃^‿^┃\n┗~g~┛", " ┏━━━┓ \n┏┛^ ^┗┓\n┃  ‿  ┃\n┗good~┛"];
    let enemy_bad = ["b", "┏^━^┓\n┃>_<┃\n┗~b~┛", " ┏^━^┓ \n┏┛> <┗┓\n┃ vvv ┃\n┗~bad~┛"];
    vec![
        Art::new("good", "your good ghost", Tone::Blue, &good)
            .with_svg(drawing("#f4f9ff", "#2b6fd6", HALO, SMILE)),
        Art::new("bad", "your bad ghost", Tone::Red, &bad)
            .with_svg(drawing("#ffe9e2", "#d23c2a", HORNS, FANGS)),
        Art::new("enemy", "an enemy ghost", Tone::White, &enemy)
            .with_svg(drawing("#4a4468", "#1d1930", "", STARE)),
        Art::new("enemy-good", "a good enemy ghost", Tone::Blue, &enemy_good)
            .with_svg(drawing("#8fb4ee", "#16233f", HALO, SMILE)),
        Art::new("enemy-bad", "a bad enemy ghost", Tone::Red, &enemy_bad)
            .with_svg(drawing("#ea8f80", "#3f1611", HORNS, FANGS)),
    ]
}

const HALO: &str = r##"<ellipse cx="50" cy="11" rx="17" ry="5.5" fill="none" stroke="#f2b722" stroke-width="4.5"/>"##;
const HORNS: &str = r##"<path d="M27 36Q15 22 22 6q6 14 19 17zM73 36Q85 22 78 6q-6 14-19 17z" fill="currentColor"/>"##;
const SMILE: &str = r##"<path d="M33 50q6-9 12 0M55 50q6-9 12 0M40 61q10 11 20 0" fill="none"/>"##;
const FANGS: &str = r##"<path d="M32 41l13 7M68 41l-13 7M38 52v1M62 52v1M35 66l6-5 5 7 4-7 4 7 5-7 6 5" fill="none"/>"##;
const STARE: &str = r##"<g fill="#fff3b8" stroke="none"><ellipse cx="39" cy="50" rx="6" ry="9"/><ellipse cx="61" cy="50" rx="6" ry="9"/></g><path d="M39 54v1M61 54v1" stroke-width="6"/>"##;

/// A sheet with a wavy hem, with something over its head and a face.
fn drawing(sheet: &str, ink: &str, crown: &str, face: &str) -> String {
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" color="{ink}" stroke="{ink}" stroke-width="4" stroke-linecap="round" stroke-linejoin="round"><ellipse cx="50" cy="93" rx="29" ry="4" opacity=".2" stroke="none"/>{crown}<path d="M21 50a29 30 0 0 1 58 0q0 20 5 33-8 8-16-1-9 11-18 0-9 11-18 0-8 9-16 1 5-13 5-33z" fill="{sheet}"/>{face}</svg>"##
    )
}
