//! The rules and first tips, for a player.

use bluffkit_core::text::counted;

use crate::terms::Terms;

pub(crate) const GUIDE: [&str; 3] = [
    "Fold most weak hands before the flop, and raise with pairs and high cards.",
    "Call when your chance of winning is more than your share of the pot would be.",
    "A bet can win with the worst hand, if everyone else folds.",
];

pub(crate) fn rules(terms: &Terms) -> String {
    let Terms { small_blind, big_blind, ante, .. } = *terms;
    let hands = counted(terms.hands.into(), "hand");
    let antes = if ante > 0 { format!(" Everyone also puts in {ante}.") } else { String::new() };
    let sizes = match terms.is_limit {
        true => format!(
            "Each bet or raise is {big_blind}, or {} on the turn and the river, and a round has at \
             most four.",
            2 * big_blind
        ),
        false => format!(
            "A bet is at least {big_blind}, and a raise at least as large as the last. You may bet \
             all that you have."
        ),
    };
    format!(
        "Win as many play chips as you can in {hands}. Stacks carry over, and a seat with no chips \
         is out.\n\n\
         The dealer's button (D) moves left after each hand. The next two seats bet blinds of \
         {small_blind} and {big_blind}; with two players, the dealer has the small one.{antes}\n\n\
         You get two cards of your own. Five more are shared: three on the flop, one on the turn \
         and one on the river. There is a round of betting before the flop and after each of those. \
         Fold to give up, check or call to stay in, or raise. {sizes}\n\n\
         The last seat left wins the pot. Otherwise the best five of a seat's seven cards win, and \
         equal hands split it. A seat that is all in can win from each other only as much as it put \
         in; the rest is a side pot.\n\n\
         From the best: straight flush, four of a kind, full house, flush, straight, three of a \
         kind, two pair, pair, high card. An ace is high, or low in A-2-3-4-5."
    )
}
