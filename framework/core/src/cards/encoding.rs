//! Where the cards are, as numbers for learners.

use super::{CardGame, CardView, Pile, WithDeck};
use crate::game::{Encoder, Encoding, Layout, ONE};
use crate::{Action, Seat};

/// The block `cards`, for a game's [encoders](crate::game::Capabilities::encoders). For each card of
/// the deck it has the chance that each seat holds one, from the viewer round the table, and the
/// copies in each of the first `FACE_UP` face-up piles. A game adds a block for its table and moves.
pub const fn encoder<G: CardGame, const FACE_UP: u8>() -> Encoder<WithDeck<G>> {
    Encoder { layout: layout::<G, FACE_UP>, encode: encode::<G, FACE_UP> }
}

fn layout<G: CardGame, const FACE_UP: u8>(rules: &WithDeck<G>) -> Layout {
    let pack = &rules.pack;
    let hands = (0..rules.names.len()).map(|offset| format!("held by seat +{offset}"));
    let places = hands.chain((0..FACE_UP).map(|pile| format!("in face-up pile {pile}")));
    let inputs = places.flat_map(|place| {
        pack.kinds.among(pack.kinds.all).map(move |kind| format!("{:?} {place}", pack.card(kind)))
    });
    let about = "the chance that each seat holds each card, and the cards that lie face up";
    let mut layout = Layout::new("cards", about, inputs.collect(), Vec::new());
    layout.is_slow = true;
    layout
}

fn encode<G: CardGame, const FACE_UP: u8>(
    rules: &WithDeck<G>,
    view: &CardView<G::Table, G::Move>,
    _: &[Action],
    out: &mut Encoding,
) {
    let (kinds, seats, mut values) = (&rules.pack.kinds, rules.names.len(), Vec::new());
    for offset in 0..seats {
        let seat = Seat(((view.seat.index() + offset) % seats) as u8);
        let chances = view.chances(kinds, |pile| pile.holder() == Some(seat));
        values.extend(kinds.among(kinds.all).map(|kind| chances[usize::from(kind)]));
    }
    for pile in (0..FACE_UP).map(Pile::FaceUp) {
        let copies = |kind| (view.piles.ids(pile) & kinds.copies(kind)).count_ones();
        values.extend(kinds.among(kinds.all).map(copies).map(f64::from));
    }
    for (index, value) in (0..).zip(values) {
        out.input(index, libm::round(value * f64::from(ONE)) as i8);
    }
}
