//! What everyone knows of a hand, from the hints that it has had.

use serde::{Deserialize, Serialize};

use crate::card::{Clue, Faces};

pub(crate) const LARGEST_HAND: usize = 5;

/// What everyone knows of one card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Note {
    /// What the hints allow it to be, those that passed it by included.
    pub(crate) possible: Faces,
    /// What it must be if a hint that said to play it kept to the [conventions](crate::conventions).
    pub(crate) promised: Faces,
    pub(crate) is_hinted: bool,
    /// How many cards were dealt before it. A screen follows it by this.
    pub(crate) serial: u8,
}

impl Note {
    /// The clues that are certain to fit it.
    pub(crate) fn known(self) -> impl Iterator<Item = Clue> {
        Clue::ALL.into_iter().filter(move |clue| self.possible.is_among(clue.faces()))
    }

    /// The colours that it cannot have while its colour is unknown, and likewise the numbers.
    pub(crate) fn ruled_out(self) -> impl Iterator<Item = Clue> {
        let is_open = move |clues: &&[Clue]| !self.known().any(|clue| clues.contains(&clue));
        let open = Clue::ALL.chunks(5).filter(is_open).flatten().copied();
        open.filter(move |clue| !self.possible.meets(clue.faces()))
    }
}

/// A note for each card, from the oldest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Hand {
    notes: [Note; LARGEST_HAND],
    len: u8,
}

impl Hand {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        usize::from(self.len).min(LARGEST_HAND)
    }

    #[inline]
    pub(crate) fn notes(&self) -> &[Note] {
        &self.notes[..self.len()]
    }

    #[inline]
    pub(crate) fn notes_mut(&mut self) -> &mut [Note] {
        let len = self.len();
        &mut self.notes[..len]
    }

    /// Adds a card that nothing is known of.
    #[inline]
    pub(crate) fn draw(&mut self, serial: u8) {
        self.notes[self.len()] = Note { possible: Faces::ALL, serial, ..Note::default() };
        self.len += 1;
    }

    #[inline]
    pub(crate) fn remove(&mut self, position: usize) {
        for place in 0..LARGEST_HAND - 1 {
            self.notes[place] = self.notes[place + usize::from(place >= position)];
        }
        self.notes[LARGEST_HAND - 1] = Note::default();
        self.len -= 1;
    }

    /// Notes a hint, which touched the positions whose bits are set.
    #[inline]
    pub(crate) fn hear(&mut self, clue: Clue, touched: u8) {
        let faces = clue.faces();
        for (position, note) in self.notes_mut().iter_mut().enumerate() {
            let is_touched = touched >> position & 1 == 1;
            note.possible = note.possible & if is_touched { faces } else { !faces };
            note.is_hinted |= is_touched;
        }
    }

    /// A bit for the position of each card that no hint has touched.
    #[inline]
    pub(crate) fn unhinted(&self) -> u8 {
        self.notes().iter().rev().fold(0, |bits, note| bits << 1 | u8::from(!note.is_hinted))
    }
}
