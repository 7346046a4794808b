//! The buttons of a turn, and the moves that they make.

use bluffkit_core::Seat;
use bluffkit_core::cards::WithDeck;
use bluffkit_core::scene::{Amounts, Answer, Button, Pick, Scene};

use crate::betting::{Betting, Raises};
use crate::terms::{Chips, Terms};
use crate::{Holdem, Move};

/// The ids below this are places in the menu, and the rest are amounts.
const FIRST_AMOUNT: u16 = 8;
/// With more amounts than this the control skips some, which can still be typed.
const MOST_AMOUNTS: Chips = 50_000;

pub(super) fn answer(
    mut scene: Scene,
    terms: &Terms,
    hand: &Betting,
    seat: Seat,
    picks: &[Pick],
) -> Answer {
    let menu = hand.menu(terms, seat);
    let raises = hand.raises_for(terms, seat).ok();
    let amounts = raises.filter(|raises| raises.least < raises.most).map(amounts);
    let picked = match picks.last() {
        None => None,
        Some(&Pick::Button(id)) => Some(match id.checked_sub(FIRST_AMOUNT).zip(amounts) {
            Some((nth, run)) => (nth < run.count).then(|| Move::Raise(run.nth(nth) as Chips)),
            None => menu.get(usize::from(id)).copied(),
        }),
        Some(Pick::Place(_)) => Some(None),
    };
    match picked {
        Some(Some(chosen)) => return Answer::Play(WithDeck::<Holdem>::action(chosen)),
        Some(None) => return Answer::Illegal("Choose one of the buttons.".into()),
        None => {}
    }

    let verb = if hand.price == 0 { "Bet" } else { "Raise to" };
    let label = |open: Move| match open {
        Move::Fold => "Fold".into(),
        Move::Check => "Check".into(),
        Move::Call => format!("Call {}", hand.owed(seat)),
        Move::Raise(to) if to == hand.all_in(seat) => "All in".into(),
        Move::Raise(to) if terms.is_limit => format!("{verb} {to}"),
        Move::Raise(to) if to == hand.usual_sizes(seat)[1] => "Pot".into(),
        Move::Raise(to) if to == hand.usual_sizes(seat)[0] => "½ pot".into(),
        Move::Raise(_) => "Min".into(),
    };
    scene.buttons = (0..).zip(menu).map(|(id, open)| Button::new(id, label(open))).collect();
    scene.buttons.extend(amounts.map(|amounts| Button::amount(FIRST_AMOUNT, verb, amounts)));
    scene.typing = raises.map_or(hand.stay(seat), |raises| Move::Raise(raises.least)).to_string();
    scene.into()
}

fn amounts(Raises { least, most, .. }: Raises) -> Amounts {
    let step = (most - least).div_ceil(MOST_AMOUNTS);
    Amounts { least: least.into(), step: step.into(), count: ((most - least) / step + 1) as u16 }
}
