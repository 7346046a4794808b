//! The view and the moves as numbers, for learners. Seats are counted from the viewer.

use bluffkit_core::Action;
use bluffkit_core::cards::{self, Pile, WithDeck};
use bluffkit_core::game::{Encoder, Encoding, Layout, Numbering, ONE};

use crate::card::{Clue, Faces};
use crate::rules::{Hanabi, Move, View};
use crate::table::{CARDS, HINTS, LIVES};

pub(crate) const BLOCKS: &[Encoder<WithDeck<Hanabi>>] =
    &[Encoder { layout, encode }, cards::encoder::<Hanabi, 2>()];

pub(crate) const NUMBERING: Numbering<WithDeck<Hanabi>> = Numbering {
    count: |rules| move_names(rules).len() as u32,
    number: |rules, view, action| number(rules, view, action).into(),
};

/// The discards, the plays, each partner's colours, and each partner's numbers, as in OpenSpiel.
fn move_names(game: &Hanabi) -> Vec<String> {
    let own = |verb| (1..=game.hand_size()).map(move |card| format!("{verb} {card}"));
    let hints = Clue::ALL.chunks(5).flat_map(|clues| {
        let to = move |place| clues.iter().map(move |clue| format!("hint seat +{place} {clue}"));
        (1..game.seats).flat_map(to)
    });
    own("discard").chain(own("play")).chain(hints).collect()
}

fn number(game: &Hanabi, view: &View, action: Action) -> u16 {
    let (held, partners) = (usize::from(game.hand_size()), usize::from(game.seats - 1));
    let number = match WithDeck::<Hanabi>::move_of(action) {
        Some(Move::Discard(position)) => usize::from(position),
        Some(Move::Play(position)) => held + usize::from(position),
        Some(Move::Hint(partner, clue)) => {
            let place = game.partners(view.seat).position(|seat| seat == partner).unwrap_or(0);
            2 * held + 5 * (clue.index() / 5 * partners + place) + clue.index() % 5
        }
        None => 0,
    };
    number as u16
}

fn layout(rules: &WithDeck<Hanabi>) -> Layout {
    let mut inputs = Vec::from(["hints", "lives", "stock", "last turns"].map(String::from));
    inputs.extend(Faces::ALL.cards().map(|card| format!("{card} fits")));
    for place in 0..rules.seats {
        for position in 1..=rules.hand_size() {
            let card = format!("seat +{place} card {position}");
            inputs.extend(["hinted", "just hinted", "promised"].map(|is| format!("{card} {is}")));
            inputs.extend(Clue::ALL.map(|clue| format!("{card} may be {clue}")));
            if place > 0 {
                inputs.extend(Clue::ALL.map(|clue| format!("{card} is {clue}")));
            }
        }
    }
    let about = "the supplies, the cards that fit, and each hand in order with what is known of it";
    Layout::new("table", about, inputs, move_names(rules))
}

fn encode(rules: &WithDeck<Hanabi>, view: &View, actions: &[Action], out: &mut Encoding) {
    let (table, sight, mut flags) = (&view.table, rules.sight_in(view), Vec::new());
    let supplies = [
        (table.hints, HINTS),
        (table.lives, LIVES),
        (table.stock, CARDS),
        (table.last_turns, rules.seats),
    ];
    for (index, (left, most)) in (0..).zip(supplies) {
        out.input(index, (u16::from(left) * ONE as u16).div_ceil(most.into()) as i8);
    }
    flags.extend(Faces::ALL.cards().map(|card| table.playable().has(card)));
    for seat in (0..rules.seats).map(|place| rules.after(view.seat, place)) {
        let mut cards = sight.cards(Pile::Outward(seat));
        for position in 0..usize::from(rules.hand_size()) {
            let note = table.hand(seat).notes().get(position).copied().unwrap_or_default();
            let is_fresh = table.just_hinted[seat.index()] >> position & 1 == 1;
            flags.extend([note.is_hinted, is_fresh, !note.promised.is_empty()]);
            flags.extend(Clue::ALL.map(|clue| note.possible.meets(clue.faces())));
            if seat != view.seat {
                let face = cards.next().map_or(Faces::NONE, Faces::of);
                flags.extend(Clue::ALL.map(|clue| face.meets(clue.faces())));
            }
        }
    }
    for (index, is_set) in (supplies.len() as u16..).zip(flags) {
        out.input(index, ONE * i8::from(is_set));
    }
    for &action in actions {
        out.action(&[(number(rules, view, action), ONE)]);
    }
}
