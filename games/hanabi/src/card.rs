//! The cards, sets of them, and what a hint can say of one.

use std::fmt;
use std::ops::{BitAnd, BitOr, Not};

use bluffkit_core::cards::Face;
use serde::{Deserialize, Serialize};

/// The numbers on the cards.
pub(crate) const NUMBERS: [u8; 5] = [1, 2, 3, 4, 5];

/// A firework's colour. Each has a shape of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[expect(missing_docs, reason = "colours name themselves")]
pub enum Colour {
    Red,
    Yellow,
    Green,
    White,
    Blue,
}

impl Colour {
    /// All five.
    pub const ALL: [Colour; 5] =
        [Colour::Red, Colour::Yellow, Colour::Green, Colour::White, Colour::Blue];

    pub(crate) fn name(self) -> &'static str {
        ["red", "yellow", "green", "white", "blue"][self as usize]
    }

    pub(crate) fn sign(self) -> char {
        ['♥', '★', '♣', '○', '♦'][self as usize]
    }
}

/// A card. Records name it as `r1`, and it is displayed as `red 1`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Card(u8);

impl Card {
    /// The card of this colour and number.
    ///
    /// # Panics
    /// Unless the number is from 1 to 5.
    pub fn new(colour: Colour, number: u8) -> Card {
        assert!(NUMBERS.contains(&number), "a card's number is from 1 to 5");
        Card(5 * colour as u8 + number - 1)
    }

    /// Its colour.
    #[inline]
    pub fn colour(self) -> Colour {
        Colour::ALL[self.index() / 5]
    }

    /// Its number, from 1 to 5.
    #[inline]
    pub fn number(self) -> u8 {
        self.0 % 5 + 1
    }

    /// Its place among the 25 different cards.
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    /// How many of it the deck has.
    pub(crate) fn copies(self) -> usize {
        [3, 2, 2, 2, 1][self.index() % 5]
    }
}

impl Face for Card {
    fn family(self) -> u8 {
        self.colour() as u8
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.colour().name()[..1].to_uppercase(), self.number())
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.colour().name(), self.number())
    }
}

/// What a hint names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Clue {
    /// A colour.
    Colour(Colour),
    /// A number, from 1 to 5.
    Number(u8),
}

impl Clue {
    /// The colours, and then the numbers.
    pub(crate) const ALL: [Clue; 10] = {
        let mut all = [Clue::Number(0); 10];
        let mut index = 0;
        while index < 5 {
            all[index] = Clue::Colour(Colour::ALL[index]);
            all[5 + index] = Clue::Number(NUMBERS[index]);
            index += 1;
        }
        all
    };

    /// Its place in [`Clue::ALL`].
    pub(crate) fn index(self) -> usize {
        match self {
            Clue::Colour(colour) => colour as usize,
            Clue::Number(number) => 4 + usize::from(number),
        }
    }

    /// The cards that it touches.
    #[inline]
    pub(crate) fn faces(self) -> Faces {
        match self {
            Clue::Colour(colour) => Faces(0b11111 << (5 * colour as u32)),
            Clue::Number(number @ 1..=5) => Faces(Faces::ONES.0 << (number - 1)),
            Clue::Number(_) => Faces::NONE,
        }
    }

    pub(crate) fn sign(self) -> String {
        match self {
            Clue::Colour(colour) => colour.sign().into(),
            Clue::Number(number) => number.to_string(),
        }
    }
}

impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Clue::Colour(colour) => f.write_str(colour.name()),
            Clue::Number(number) => write!(f, "{number}"),
        }
    }
}

/// Some of the 25 different cards, in one word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Faces(u32);

impl Faces {
    pub(crate) const NONE: Faces = Faces(0);
    pub(crate) const ALL: Faces = Faces((1 << 25) - 1);
    pub(crate) const ONES: Faces = Faces(0b00001_00001_00001_00001_00001);
    pub(crate) const FIVES: Faces = Faces(Faces::ONES.0 << 4);

    #[inline]
    pub(crate) fn of(card: Card) -> Faces {
        Faces(1 << card.0)
    }

    #[inline]
    pub(crate) fn has(self, card: Card) -> bool {
        self.meets(Faces::of(card))
    }

    #[inline]
    pub(crate) fn meets(self, other: Faces) -> bool {
        !(self & other).is_empty()
    }

    /// Whether it has a card, and none but those of `other`.
    #[inline]
    pub(crate) fn is_among(self, other: Faces) -> bool {
        !self.is_empty() && !self.meets(!other)
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self == Faces::NONE
    }

    #[inline]
    pub(crate) fn len(self) -> u32 {
        (self & Faces::ALL).0.count_ones()
    }

    /// The cards that come next after its own in their fireworks.
    #[inline]
    pub(crate) fn successors(self) -> Faces {
        Faces((self & !Faces::FIVES).0 << 1)
    }

    /// By colour, and then by number.
    pub(crate) fn cards(self) -> impl DoubleEndedIterator<Item = Card> {
        (0..25).map(Card).filter(move |&card| self.has(card))
    }
}

impl BitAnd for Faces {
    type Output = Faces;

    #[inline]
    fn bitand(self, other: Faces) -> Faces {
        Faces(self.0 & other.0)
    }
}

impl BitOr for Faces {
    type Output = Faces;

    #[inline]
    fn bitor(self, other: Faces) -> Faces {
        Faces(self.0 | other.0)
    }
}

impl Not for Faces {
    type Output = Faces;

    #[inline]
    fn not(self) -> Faces {
        Faces(!self.0 & Faces::ALL.0)
    }
}

/// How many copies there are of each card: the faces with at least one, at least two, and three.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Copies([Faces; 3]);

impl Copies {
    pub(crate) const DECK: Copies =
        Copies([Faces::ALL, Faces(Faces::ALL.0 & !Faces::FIVES.0), Faces::ONES]);

    #[inline]
    pub(crate) fn without(self, card: Card) -> Copies {
        let ([one, two, three], others) = (self.0, !Faces::of(card));
        Copies([one & others | two, two & others | three, three & others])
    }

    /// The faces that there is a copy of.
    #[inline]
    pub(crate) fn any(self) -> Faces {
        self.0[0]
    }

    /// Those that there is just one of.
    #[inline]
    pub(crate) fn single(self) -> Faces {
        self.0[0] & !self.0[1]
    }

    /// How many cards there are with these faces.
    #[inline]
    pub(crate) fn count(self, faces: Faces) -> u32 {
        self.0.iter().map(|&level| (level & faces).len()).sum()
    }
}
