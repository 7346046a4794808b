//! The rules for a player, the log, and the ending.

use bluffkit_core::cards::News;

use crate::card::Clue;
use crate::hand::{LARGEST_HAND, Note};
use crate::rules::{DISCARDS, FIREWORKS, Hanabi, Move, NAMES};
use crate::table::{BEST_SCORE, Table};

pub(crate) fn rules(game: &Hanabi) -> String {
    format!(
        "You all play as one team, to build five fireworks: one of each colour, from 1 up to 5. Each \
         colour has three 1s, two each of 2, 3 and 4, and one 5. You hold {} cards, and see every \
         hand but your own. On your turn, do one of three things.\n\n\
         Hint: spend one of the 8 hints to show a partner all their cards of one colour, or of one \
         number. It must touch at least one card.\n\n\
         Play a card: if it is the next of its colour it joins the firework, and a 5 wins back a \
         hint. If not, it is discarded and you lose one of 3 lives.\n\n\
         Discard a card: that wins back a hint, so you cannot while all 8 are left.\n\n\
         After a play or a discard you draw. When the last card is drawn, everyone has one more \
         turn. You score a point for each card in the fireworks, or 0 if the lives run out.\n\n\
         The computer keeps to these conventions, and expects them of you. A hint means \"play the \
         newest card that it touches for the first time, if it can fit\", or the newest that it touches if none is \
         new. But a 2, 3, 4 or 5 that touches the oldest unhinted card means \"keep these\". Hint only \
         cards that are still needed. With nothing better to do, discard your oldest unhinted card. \
         On the last life, play only what is certain.\n\n\
         New cards come in on the right. Under a partner's card is what they know of it, and under \
         yours, after ≠, is what it cannot be. Under each firework are that colour's discards.",
        game.hand_size()
    )
}

pub(crate) fn guide() -> Vec<String> {
    let tips = [
        "You see every hand but your own. Pick a partner's card to hint at it. Fireworks start at 1.",
        "A hint means: play the newest card that it touches. New cards come in on the right.",
        "Nothing to play or hint? Discard your oldest unhinted card, to win back a hint.",
        "A number above 1 on the oldest unhinted card means: keep it. That is how to save a 5.",
    ];
    tips.map(String::from).into()
}

pub(crate) fn counted(count: u8, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Such as "1, 2 and 4".
fn listed(words: impl Iterator<Item = impl ToString>, joint: &str) -> String {
    match &Vec::from_iter(words.map(|word| word.to_string()))[..] {
        [first @ .., last] if !first.is_empty() => format!("{} {joint} {last}", first.join(", ")),
        words => words.concat(),
    }
}

/// What the hints have said of a card, such as "red, not 1 or 2".
pub(crate) fn knowledge(note: Note) -> String {
    let known = Vec::from_iter(note.known().map(|clue| clue.to_string())).join(" ");
    match (known.as_str(), listed(note.ruled_out(), "or").as_str()) {
        ("", "") => "nothing".into(),
        (_, "") => known,
        ("", ruled_out) => format!("not {ruled_out}"),
        (_, ruled_out) => format!("{known}, not {ruled_out}"),
    }
}

pub(crate) fn narrate(news: &News<Hanabi>) -> Option<String> {
    let (seat, discarded) = (news.mover?, news.cards_to(DISCARDS).next());
    let mut line = match (news.chosen?, discarded) {
        (Move::Hint(partner, clue), _) => {
            let name = if partner == news.viewer { "you" } else { NAMES.get(partner.index())? };
            let notes = (1..=LARGEST_HAND).zip(news.after.hand(partner).notes());
            let touched = notes.filter(|(_, note)| note.possible.meets(clue.faces()));
            let numbers = Vec::from_iter(touched.map(|(number, _)| number));
            let fact = match (&numbers[..], clue) {
                ([only], Clue::Colour(_)) => format!("card {only} is {clue}"),
                ([only], Clue::Number(_)) => format!("card {only} is a {clue}"),
                (all, Clue::Colour(_)) => format!("cards {} are {clue}", listed(all.iter(), "and")),
                (all, Clue::Number(_)) => {
                    format!("cards {} are {clue}s", listed(all.iter(), "and"))
                }
            };
            format!("{} {name}: {fact}.", news.does(seat, "tell"))
        }
        (Move::Discard(_), card) => format!("{} {}.", news.does(seat, "discard"), card?),
        (Move::Play(_), Some(card)) => {
            format!("{} {card}, which does not fit. A life is lost.", news.does(seat, "play"))
        }
        (Move::Play(_), None) => {
            format!("{} {}.", news.does(seat, "play"), news.cards_to(FIREWORKS).next()?)
        }
    };
    if news.before.stock > 0 && news.after.stock == 0 {
        line += " The last card is drawn: one more turn each.";
    }
    Some(line)
}

pub(crate) fn verdict(table: &Table) -> String {
    let show = match table.score() {
        _ if table.lives == 0 => {
            let built = counted(table.played.len() as u8, "card");
            return format!("The last life went after {built}, so together you score 0.");
        }
        0..=9 => "a few sparks",
        10..=14 => "a modest show",
        15..=19 => "a fine show",
        20..BEST_SCORE => "a splendid show",
        _ => "a perfect show",
    };
    format!("Together you score {} of {BEST_SCORE}: {show}.", table.score())
}
