//! A board of piles.

use super::*;

const LEFT: &str = "\x1b[D";

#[test]
fn a_play_is_made_by_keys_undone_and_confirmed() {
    let home = Home::new();
    let mut window =
        Window::open(&home, "play backgammon(dice:(3,1)) --vs first --seat 0 --seed 1");
    window.shows("You rolled 3-1").shows("[3][1]").shows("13 14 15 16 17 18 bar19");
    // The cursor starts on point 6. The bar lies between that and 7.
    window.press("\r").shows("»○«").shows("Where to?").press("\x1b[C\r").shows("[3](1)");
    window.press("\t\r").shows("[3][1]").press("\r").shows("no checker on point 5");
    window.press(LEFT).press("\r\x1b[C\r").shows("Move the next checker");
    window.press(&LEFT.repeat(4)).press("\r").shows("Where to?").press(&"\x1b[C".repeat(4));
    window.press("\r").shows("[> Confirm <]").press("\r").shows("You played 8/5 6/5");
    window.shows("Black played").press("q");
    assert_eq!(window.closed(), 0);
}
