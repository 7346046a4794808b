//! A game of cards, which has zones and no board.

use super::*;

const LEFT: &str = "\x1b[D";
const HAND: &str = "│2♣ │3♣ │5♣ │9♣ │Q♣ │5♦ │2♥ │3♥ │4♥ │5♥ │J♥ │5♠ │Q♠ │";

fn whist(home: &Home) -> Window {
    home.fetch("whist", "whist.plugin");
    let plugin = home.path("whist.plugin");
    let mut window = Window::open(
        home,
        &format!("--plugin {} play whist --vs random --seed 1", plugin.display()),
    );
    window.shows(HAND).shows("save and quit");
    window
}

/// The column and row at which some text is drawn, counted from 0.
fn find(window: &Window, text: &str) -> (u16, u16) {
    let mut rows = window.parser.screen().rows(0, 80).zip(0..);
    rows.find_map(|(row, y)| Some((row[..row.find(text)?].chars().count() as u16, y))).unwrap()
}

#[test]
fn the_arrows_pass_over_cards_that_cannot_be_played_and_the_review_shows_the_hand() {
    let home = Home::new();
    let mut window = whist(&home);
    let (x, y) = find(&window, "5♦");
    assert_eq!(window.parser.screen().cell(y, x).unwrap().fgcolor(), vt100::Color::Idx(160));

    window.press(&LEFT.repeat(2)).press("\r").shows("You play 5♠").shows("West plays J♦");
    window.shows("┆Q♣ │5♦ ┆2♥");
    assert_eq!(find(&window, "5♦").1, y, "the hand stays on its line");
    window.press(RIGHT).press("\r").shows("You play 5♦");
    window.press("resign\r").shows("you resigned").shows("│Q♣ │2♥ │3♥").press("q");
    assert_eq!(window.closed(), 0);
}

#[test]
fn a_typed_queen_is_played_and_does_not_quit() {
    let home = Home::new();
    let mut window = whist(&home);
    window.shows("q Enter save and quit").press("qs\r").shows("You play Q♠").press("q\r");
    assert_eq!(window.closed(), 0);
}

#[test]
fn a_click_plays_one_card_and_a_small_window_still_shows_the_hand() {
    let home = Home::new();
    let mut window = whist(&home);
    let ((x, y), (other, _)) = (find(&window, "5♠"), find(&window, "5♦"));
    let mouse = |x: u16, end: char| format!("\x1b[<0;{};{}{end}", x + 1, y + 1);
    window.press(&mouse(x, 'M')).shows("You play 5♠").shows("┆Q♣ │5♦ ┆2♥");
    // The hand has closed up, so the button comes up over a card that was not meant.
    window.press(&mouse(other + 2, 'm')).press("zz").shows("> zz");

    window.parser.screen_mut().set_size(14, 56);
    window.master.resize(size(56, 14)).unwrap();
    window.shows("2♣ 3♣ 5♣ 9♣ Q♣>5♦ 2♥ 3♥ 4♥ 5♥ J♥ Q♠").press("\x03");
    assert_eq!(window.closed(), 130);
}
