//! The rules for a player, the log, and typed moves.

use bluffkit_core::Action;
use bluffkit_core::cards::{Card, CardView, News, WithDeck};

use crate::rules::{LOWEST_SCORE, MOST_HANDS, Move, Spades, highest_bid, playable};
use crate::table::{TRUMPS, Table, team};

pub(crate) fn rules(target: Option<i16>) -> String {
    let ending = match target {
        Some(target) => format!(
            "The game ends when a team has {target} points or falls to {LOWEST_SCORE}, or after \
             {MOST_HANDS} hands. The team with more points wins."
        ),
        None => "One hand is played, and the team with more points wins.".into(),
    };
    format!(
        "You and the seat opposite are partners. Each player gets 13 cards, and bids how many tricks \
         they will take. Your two bids together are your team's contract, and may not pass 13.\n\n\
         Follow the suit that was led if you can. The highest spade takes the trick, or else the \
         highest card of the suit led, and its player leads next. No one may lead a spade until one \
         has been played, unless they have nothing else.\n\n\
         A team that takes its contract scores 10 for each trick that it bid, and 1 for each trick \
         over, which is called a bag. Every tenth bag costs 100. A team that falls short loses 10 for \
         each trick that it bid.\n\n\
         A bid of nil is a promise to take no trick. It wins 100 if it is kept, and loses 100 if not. \
         The partner's bid is scored as well, with the tricks of both.\n\n{ending}"
    )
}

pub(crate) fn guide() -> Vec<String> {
    let tips = [
        "Bid a trick for each ace and most kings, and one for each spade after your third.",
        "Follow suit if you can. If you cannot, a spade beats any other suit.",
        "Your partner's tricks count for you, so do not overtake a card that is already winning.",
        "Once your team has its contract, try to lose tricks: every tenth extra one costs 100.",
    ];
    tips.map(String::from).into()
}

pub(crate) fn counted(count: u8, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(crate) fn narrate(news: &News<Spades>) -> Option<String> {
    let (before, after, seat) = (news.before, news.after, news.mover?);
    let mut line = match news.chosen? {
        Move::Bid(0) => format!("{} nil.", news.does(seat, "bid")),
        Move::Bid(tricks) => format!("{} {tricks}.", news.does(seat, "bid")),
        Move::Play(card) => format!("{} {card}.", news.does(seat, "play")),
    };
    if before.trick.len() == 3 {
        line += &format!(" {} the trick.", news.does(after.last_trick.winner(TRUMPS), "take"));
    }
    if after.hands > before.hands {
        let [ours, theirs] =
            [team(news.viewer), 1 - team(news.viewer)].map(|team| after.scores[team].gain);
        line += &format!(" Your team scores {ours:+}, and theirs {theirs:+}.");
    }
    Some(line)
}

/// A bid may be typed as a bare number, and a card with or without `play`.
pub(crate) fn interpret(
    rules: &WithDeck<Spades>,
    view: &CardView<Table, Move>,
    text: &str,
) -> Result<Action, String> {
    let (table, hand, typed) = (&view.table, rules.sight_in(view).hand(), text.to_lowercase());
    if !rules.has_turn(view) {
        return Err("it is not your turn".into());
    } else if table.bidder().is_some() {
        let most = highest_bid(table, view.seat);
        let bid = typed.trim_start_matches("bid").trim().replace("nil", "0").parse().ok();
        let bid =
            bid.filter(|&bid| bid <= most).map(|bid| WithDeck::<Spades>::action(Move::Bid(bid)));
        return bid.ok_or_else(|| format!("bid from 1 to {most} tricks, as in `bid 1`, or `nil`"));
    }
    let card =
        typed.trim_start_matches("play").parse::<Card>().map_err(|error| error.to_string())?;
    match table.trick.suit_led() {
        _ if playable(table, hand).contains(card) => {
            Ok(WithDeck::<Spades>::action(Move::Play(card)))
        }
        _ if !hand.contains(card) => Err(format!("you do not have {card}")),
        Some(suit) => Err(format!("you must follow suit, with a {}", suit.sign())),
        None => Err("a spade cannot be led until one has been played".into()),
    }
}
