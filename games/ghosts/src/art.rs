//! The ghosts' pictures. Face and letter give the nature, and a heavy outline marks the enemy.

use bluffkit_core::scene::{Art, Tone};

use crate::Nature;

/// The name of the picture for a ghost.
pub(crate) fn name(own: bool, nature: Option<Nature>) -> &'static str {
    match (own, nature) {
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
        Art::new("good", "your good ghost", Tone::Blue, &good),
        Art::new("bad", "your bad ghost", Tone::Red, &bad),
        Art::new("enemy", "an enemy ghost", Tone::White, &enemy),
        Art::new("enemy-good", "a good enemy ghost", Tone::Blue, &enemy_good),
        Art::new("enemy-bad", "a bad enemy ghost", Tone::Red, &enemy_bad),
    ]
}
