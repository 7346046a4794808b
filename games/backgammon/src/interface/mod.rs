//! What a person sees and reads.

mod art;
mod picks;
mod scene;
mod typing;
mod words;

use bluffkit_core::game::{Capabilities, Info};

use crate::Backgammon;
use crate::terms::Terms;

const RULES: &str = "Bring your fifteen checkers round from point 24 to your home, points 1 to 6, and \
    then bear them off. The first to bear off all wins. Each side rolls one die to begin, and the higher \
    plays both.\n\n\
    Each die moves one checker that many points, and a double is played four times. Two enemies on a \
    point block it. Landing on a lone one hits it to the bar, from where it must enter before its side \
    moves anything else. You must play both dice if you can, and if you can play only one, the larger.\n\n\
    Once all your checkers are home, a die bears one off from that point, or from your highest if the die \
    is larger. A win is a gammon, worth 2 points, if the loser has borne off none; and a backgammon, \
    worth 3, if they also have a checker on the bar or in the winner's home.\n\n\
    Pick a checker and then where it goes; you can undo until you confirm. Or type the whole play, as \
    in 24/18 13/11, bar/22 6/off or 8/5(2). Both sides' plays are told in the numbers on your board.";
const CUBE: &str = "\n\nBefore you roll you may double the stake, up to 64. The other side drops, and \
    loses the old stake; or takes, and then alone may double next.";
const CRAWFORD: &str =
    " There is no doubling in the game after a side first comes within a point of it.";
const JACOBY: &str = " Until the cube is turned, a gammon or a backgammon counts as 1.";
const BEAVERS: &str =
    " A side that is doubled may beaver: it doubles again at once, and keeps the cube.";

pub(crate) fn describe(terms: Terms, info: &mut Info) {
    let (has_cube, when) = (terms.highest_cube > 1, |holds, text| if holds { text } else { "" });
    let length = terms.length.map(|length| {
        let crawford = when(has_cube && !terms.no_crawford, CRAWFORD);
        format!("\n\nThe match is won by the first to score {length}.{crawford}")
    });
    let cube = [when(has_cube, CUBE), when(terms.jacoby, JACOBY), when(terms.beavers, BEAVERS)];
    info.rules_text = [RULES, &cube.concat(), &length.unwrap_or_default()].concat();
    info.guide = [
        "Your checkers go from 24 down to 1. Pick one, and then a marked point; each die moves one.",
        "A lone checker can be hit and sent back. Two on a point are safe, and block it.",
        "When all fifteen are on points 1 to 6, bear them off to win.",
        "A checker of yours was hit. It must come in from the bar before any other moves.",
        "Double when you are well ahead. If you are doubled, take unless you are nearly sure to lose.",
    ]
    .map(String::from)
    .into();
    info.art = art::all();
    info.initials = "bdprt".into();
}

pub(crate) fn install(can: &mut Capabilities<Backgammon>) {
    can.scene = Some(picks::answer);
    can.interpret = Some(|game, view, text| typing::read(game.terms, view, text).map(Into::into));
    can.narrate = Some(|game, view, &percept| words::narrate(game.terms, view, percept.into()));
}
