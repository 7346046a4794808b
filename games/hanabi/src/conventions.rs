//! What players take a hint to mean, beyond what it says. The rules text tells people the same.
//!
//! - A hint means "play the newest card that it touches for the first time", or the newest that it
//!   touches if none is new.
//! - But a number above 1 that touches the oldest unhinted card, which is the next to be discarded,
//!   means "keep these".
//! - A hinted card is taken to be needed.
//! - On the last life, only a card that is certain to fit is played.

use crate::card::{Clue, Faces};
use crate::hand::{Hand, Note};
use crate::table::Table;

/// The position of the oldest card that no hint has touched.
#[inline]
pub(crate) fn next_discard(hand: &Hand) -> Option<usize> {
    Some(hand.unhinted()).filter(|&bits| bits != 0).map(|bits| bits.trailing_zeros() as usize)
}

/// Notes what a hint says and what it means. It touched the positions whose bits are set.
#[inline]
pub(crate) fn hear(hand: &mut Hand, clue: Clue, touched: u8, playable: Faces) {
    let unhinted = hand.unhinted();
    let (new, oldest) = (touched & unhinted, unhinted & unhinted.wrapping_neg());
    hand.hear(clue, touched);
    if matches!(clue, Clue::Number(2..)) && touched & oldest != 0 {
        return;
    }
    if let Some(newest) = if new == 0 { touched } else { new }.checked_ilog2() {
        let note = &mut hand.notes_mut()[newest as usize];
        note.promised = note.possible & playable;
    }
}

/// What the holder of a card makes of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    /// It is certain to fit.
    Fits,
    /// It fits if the hints kept to the conventions.
    ShouldFit,
    /// No firework needs it.
    Useless,
    Unclear,
}

impl Reading {
    #[inline]
    pub(crate) fn is_play(self) -> bool {
        matches!(self, Reading::Fits | Reading::ShouldFit)
    }
}

/// What the fireworks and the discards make of each card.
#[derive(Clone, Copy)]
pub(crate) struct Needs {
    pub(crate) playable: Faces,
    pub(crate) needed: Faces,
    /// The needed cards of which one copy is left.
    pub(crate) critical: Faces,
    has_spare_life: bool,
}

impl Needs {
    #[inline]
    pub(crate) fn of(table: &Table) -> Needs {
        let (playable, needed) = (table.playable(), table.needed());
        let critical = needed & table.left.single();
        Needs { playable, needed, critical, has_spare_life: table.lives > 1 }
    }

    /// Reads a card whose holder has not seen every copy of the `unseen` faces.
    #[inline]
    pub(crate) fn read(&self, note: Note, unseen: Faces) -> Reading {
        let possible = note.possible & unseen;
        let promised = note.promised & possible;
        let should_fit = match promised.is_empty() {
            true => note.is_hinted && (possible & self.needed).is_among(self.playable),
            false => promised.meets(self.playable),
        };
        if possible.is_among(self.playable) {
            Reading::Fits
        } else if should_fit && self.has_spare_life {
            Reading::ShouldFit
        } else if !possible.meets(self.needed) || promised.is_among(!self.needed) {
            Reading::Useless
        } else {
            Reading::Unclear
        }
    }
}
