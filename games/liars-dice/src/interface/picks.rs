//! From picks to a move: a face and then a count, or one button.

use bluffkit_core::scene::{Answer, Pick};

use super::scene::{self, LIAR_BUTTON, ROLL_BUTTON};
use super::typing::checked;
use crate::dice::Face;
use crate::moves::{Bid, Move};
use crate::rules::LiarsDice;
use crate::view::View;

pub(crate) fn answer(game: &LiarsDice, view: &View, draft: &[Pick]) -> Answer {
    let (table, mut chosen) = (&view.table, None);
    for &pick in draft {
        let made = match (pick, chosen) {
            (Pick::Button(LIAR_BUTTON), _) => Move::Liar,
            (Pick::Button(ROLL_BUTTON), _) => Move::Roll,
            (Pick::Button(count), Some(face)) => {
                Move::Bid(Bid { count: count.try_into().unwrap_or(u8::MAX), face })
            }
            (Pick::Button(_), None) => return Answer::Illegal("Pick a face first.".into()),
            (Pick::Place(place), _) => {
                let face = Face::ALL.get(usize::from(place)).filter(|_| scene::offers_faces(view));
                let Some(&face) = face else {
                    return Answer::Illegal("Those dice cannot be picked.".into());
                };
                let least = Move::Bid(Bid { count: table.least_count(face), face });
                if let Err(why) = checked(table, least) {
                    return Answer::Illegal(why);
                }
                chosen = Some(face).filter(|&face| chosen != Some(face));
                continue;
            }
        };
        return checked(table, made).map_or_else(Answer::Illegal, Answer::Play);
    }
    scene::for_player(game, view, chosen).into()
}
