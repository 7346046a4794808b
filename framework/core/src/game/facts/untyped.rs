//! Facts from what has no type: text, bytes and scenes.

use super::{FactName, Facts};
use crate::scene::{Scene, Spot};

/// Beyond so many words or bytes, their places mean little.
const MOST_PLACES: usize = 48;
/// A word or a percept up to this long is probably one thing, such as a card or a move.
const SHORT: usize = 4;

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| letter.is_whitespace() || letter.is_ascii_punctuation())
        .filter(|word| !word.is_empty())
}

impl Facts {
    /// Adds a short text, such as a move's notation: the whole, each word, each pair of words, and
    /// the letters of such words as `QS` and `e4`.
    pub fn text(&mut self, name: impl Into<FactName>, text: &str) {
        let name = name.into();
        self.flag(name.word(text));
        self.words(name, text);
    }

    fn words(&mut self, name: FactName, text: &str) {
        let (count, mut before) = (words(text).count(), None);
        // A number means what the word before it says: a bid of 3 is not a discard of 3.
        let mut subject = name;
        for (place, word) in (0..).zip(words(text).take(MOST_PLACES)) {
            let here = name.part(place);
            match word.parse() {
                Ok(number) => self.number(subject.part(place), number),
                Err(_) => {
                    subject = here.word(word);
                    if count > 1 {
                        self.flag(subject);
                    }
                    self.letters(here, word);
                }
            }
            if let Some(before) = before.replace(word).filter(|_| count > 2) {
                self.flag(here.word(before).word(word));
            }
        }
    }

    /// They are counted from the end, where `10h` and `9h` have their suit.
    fn letters(&mut self, name: FactName, word: &str) {
        let length = word.chars().count();
        let is_code = length == 2 || word.contains(|letter: char| letter.is_ascii_digit());
        if is_code && length <= SHORT + 1 {
            for (place, letter) in (0..).zip(word.chars().rev()) {
                self.flag(name.part(place).part(letter.into()));
            }
            if length >= SHORT && word.is_ascii() {
                self.flag(name.word("from").word(&word[..2]));
                self.flag(name.word("to").word(&word[2..]));
            }
        }
    }

    /// Adds a percept of which only the bytes are known. The first says, in most encodings, what
    /// kind of thing the rest are.
    pub fn bytes(&mut self, name: impl Into<FactName>, bytes: &[u8]) {
        let name = name.into();
        let Some((&first, rest)) = bytes.split_first() else { return self.flag(name) };
        let kind = name.part(first.into());
        self.flag(kind);
        for (place, &byte) in (0..).zip(rest.iter().take(4 * MOST_PLACES)) {
            self.number(kind.part(place), byte.into());
        }
        if (2..SHORT).contains(&rest.len()) {
            self.flag(rest.iter().fold(kind.word("whole"), |name, &byte| name.part(byte.into())));
        } else if rest.len() >= SHORT {
            let anywhere = kind.word("anywhere");
            for &byte in rest.iter().take(MOST_PLACES).filter(|&&byte| byte < 128) {
                self.flag(anywhere.part(byte.into()));
            }
        }
    }

    /// Adds where each token of a scene is, and the words and numbers that the scene shows.
    pub fn scene(&mut self, scene: &Scene) {
        let mut zones = Vec::with_capacity(scene.zones.len());
        for (index, zone) in scene.zones.iter().enumerate() {
            let earlier = scene.zones[..index].iter().filter(|other| other.seat == zone.seat);
            let owner = zone.seat.map_or(u64::MAX, |seat| self.place_of(seat));
            let name = FactName::from("zone").part(owner).part(earlier.count() as u64);
            self.words(name.word("note"), &zone.note);
            zones.push(name);
        }
        let (board, tray) = (FactName::from("board"), FactName::from("tray"));
        for token in &scene.tokens {
            let spot = match token.spot {
                Spot::Tray(index) => tray.part(index.into()),
                Spot::Place(index) => {
                    let zone = scene.places.get(usize::from(index)).and_then(|place| place.zone);
                    let zone = zone.and_then(|zone| zones.get(usize::from(zone)));
                    zone.copied().unwrap_or(board.part(index.into()))
                }
            };
            self.flag(spot.word(&token.art));
        }
        for (index, place) in (0..).zip(&scene.places) {
            if let Some(mark) = place.mark.filter(|_| place.zone.is_none()) {
                self.flag(board.part(index).part(mark as u64));
            }
        }
        self.words("status".into(), &scene.status);
        self.words("reminder".into(), &scene.reminder);
    }
}
