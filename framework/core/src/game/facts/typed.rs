//! Facts from any value that serde can write.
//!
//! Each number and variant is a fact, named by the way to it. An element of a list is told twice, by
//! its place and without it, since a list may be a board or a hand. A small struct, such as a
//! suit and a rank, is also told as a whole.

use std::any::type_name;

use serde::de::DeserializeOwned;
use serde::ser::{self, Error as _};
use serde::{Serialize, Serializer};

use super::{Fact, FactName, Facts};
use crate::Seat;
use crate::cards::{Card, CardSet, Trick};

// The parts of a name that are no field or place.
const ANYWHERE: u64 = u64::MAX;
const LAST: u64 = u64::MAX - 1;
const WHOLE: u64 = u64::MAX - 2;
const LENGTH: u64 = u64::MAX - 3;
const SUIT: u64 = u64::MAX - 4;
const RANK: u64 = u64::MAX - 5;

type Error = postcard::Error;

/// Whether a value has a list in it.
type HasList = bool;

pub(super) fn add<T: Serialize + ?Sized>(facts: &mut Facts, name: FactName, value: &T) -> HasList {
    if let Some(seat) = known::<Seat, T>(value) {
        facts.flag(name.part(facts.place_of(seat)));
    } else if let Some(card) = known::<Card, T>(value) {
        add_card(facts, name, card);
    } else if let Some(cards) = known::<CardSet, T>(value) {
        cards.into_iter().for_each(|card| add_card(facts, name, card));
        return true;
    } else if let Some(trick) = known::<Trick, T>(value) {
        facts.flag(name.part(facts.place_of(trick.to_play())).part(trick.len() as u64));
        for (seat, card) in trick.plays() {
            add_card(facts, name.part(ANYWHERE).part(facts.place_of(seat)), card);
        }
        trick.suit_led().into_iter().for_each(|suit| facts.flag(name.part(SUIT).part(suit as u64)));
        return true;
    } else {
        // A value that cannot be written cannot be a percept either, and fails where it is sent.
        return value.serialize(Describer { facts, name }).unwrap_or(false);
    }
    false
}

/// The value as one of bluffkit's own types, if it is one. Serde has no other way to tell.
#[inline]
fn known<Known: DeserializeOwned, T: Serialize + ?Sized>(value: &T) -> Option<Known> {
    (type_name::<T>().trim_start_matches('&') == type_name::<Known>()).then_some(())?;
    postcard::from_bytes(postcard::to_slice(value, &mut [0; 16]).ok()?).ok()
}

fn add_card(facts: &mut Facts, name: FactName, card: Card) {
    facts.flag(name.part(card.index() as u64));
    facts.flag(name.part(SUIT).part(card.suit() as u64));
    facts.flag(name.part(RANK).part(card.rank() as u64));
}

/// One name for some facts together, in any order: an array that is turned lists them in another.
fn whole(name: FactName, facts: &[Fact]) -> FactName {
    let each = facts.iter().map(|fact| fact.name.part(fact.value as u64).0);
    name.part(WHOLE).part(each.fold(0, u64::wrapping_add))
}

struct Describer<'a> {
    facts: &'a mut Facts,
    name: FactName,
}

impl<'a> Describer<'a> {
    fn number(self, value: i64) -> Result<HasList, Error> {
        self.facts.number(self.name, value);
        Ok(false)
    }

    fn variant(self, index: u32) -> Describer<'a> {
        let name = self.name.part(index.into());
        self.facts.flag(name);
        Describer { facts: self.facts, name: name.part(0) }
    }

    fn compound(self, length: usize, turn: usize) -> Result<Compound<'a>, Error> {
        let Describer { facts, name } = self;
        let start = facts.list.len();
        Ok(Compound { facts, name, start, length, turn, next: 0, key: name, has_list: false })
    }
}

/// A struct, list or map, part of the way through.
struct Compound<'a> {
    facts: &'a mut Facts,
    name: FactName,
    /// Where its facts begin.
    start: usize,
    length: usize,
    /// Which element counts as the first.
    turn: usize,
    next: usize,
    /// In a map, the name of the value that comes next.
    key: FactName,
    has_list: HasList,
}

impl Compound<'_> {
    fn next_place(&mut self) -> u64 {
        self.next += 1;
        match self.turn {
            0 => self.next as u64 - 1,
            turn => ((self.next - 1 + self.length - turn) % self.length) as u64,
        }
    }

    fn field<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        let name = self.name.part(self.next_place());
        self.has_list |= add(self.facts, name, value);
        Ok(())
    }

    fn element<T: Serialize + ?Sized>(&mut self, value: &T, may_be_last: bool) {
        let start = self.facts.list.len();
        let has_list = add(self.facts, self.name.part(ANYWHERE), value);
        self.place(start, has_list, may_be_last);
    }

    /// Names the facts from `start` on by the next place. Those of a list of lists have only that name.
    fn place(&mut self, start: usize, has_list: HasList, may_be_last: bool) {
        let (place, is_last) = (self.next_place(), may_be_last && self.next == self.length);
        let list = &mut self.facts.list;
        for index in start..list.len() {
            let fact = list[index];
            let placed = Fact { name: fact.name.part(place), ..fact };
            if has_list {
                list[index] = placed
            } else {
                list.push(placed)
            }
            list.extend(is_last.then(|| Fact { name: fact.name.part(LAST), ..fact }));
        }
        self.has_list = true;
    }

    fn finish(self) -> Result<HasList, Error> {
        let own = &self.facts.list[self.start..];
        let most = if own.len() == 2 { 64 } else { 16 };
        let is_small = (2..=3).contains(&own.len()) && self.next > 1 && !self.has_list;
        if is_small && own.iter().all(|fact| (0..most).contains(&fact.value)) {
            self.facts.flag(whole(self.name, own));
        }
        Ok(self.has_list)
    }
}

macro_rules! numbers {
    ($($method:ident: $type:ty),*) => {
        $(fn $method(self, value: $type) -> Result<HasList, Error> {
            self.number(value as i64)
        })*
    };
}

impl<'a> Serializer for Describer<'a> {
    type Ok = HasList;
    type Error = Error;
    type SerializeSeq = Compound<'a>;
    type SerializeTuple = Compound<'a>;
    type SerializeTupleStruct = Compound<'a>;
    type SerializeTupleVariant = Compound<'a>;
    type SerializeMap = Compound<'a>;
    type SerializeStruct = Compound<'a>;
    type SerializeStructVariant = Compound<'a>;

    numbers! {
        serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64, serialize_i128: i128,
        serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64, serialize_char: char
    }

    fn is_human_readable(&self) -> bool {
        false
    }

    fn serialize_u128(self, value: u128) -> Result<HasList, Error> {
        self.facts.number(self.name.part(1), (value >> 64) as i64);
        self.number(value as i64)
    }

    fn serialize_f32(self, value: f32) -> Result<HasList, Error> {
        self.serialize_f64(value.into())
    }

    fn serialize_f64(self, value: f64) -> Result<HasList, Error> {
        self.number((100.0 * value) as i64)
    }

    fn serialize_bool(self, is_so: bool) -> Result<HasList, Error> {
        if is_so { self.number(0) } else { Ok(false) }
    }

    fn serialize_str(self, text: &str) -> Result<HasList, Error> {
        self.facts.text(self.name, text);
        Ok(false)
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result<HasList, Error> {
        self.collect_seq(bytes)
    }

    fn serialize_none(self) -> Result<HasList, Error> {
        Ok(false)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<HasList, Error> {
        let before = self.facts.list.len();
        let has_list = add(self.facts, self.name, value);
        // `Some(false)` is not `None`.
        if self.facts.list.len() == before {
            self.facts.flag(self.name.part(WHOLE));
        }
        Ok(has_list)
    }

    fn serialize_unit(self) -> Result<HasList, Error> {
        Ok(false)
    }

    fn serialize_unit_struct(self, _: &str) -> Result<HasList, Error> {
        Ok(false)
    }

    fn serialize_unit_variant(self, _: &str, index: u32, _: &str) -> Result<HasList, Error> {
        self.variant(index).serialize_unit()
    }

    fn serialize_newtype_struct<T>(self, _: &str, value: &T) -> Result<HasList, Error>
    where
        T: Serialize + ?Sized,
    {
        Ok(add(self.facts, self.name, value))
    }

    fn serialize_newtype_variant<T>(
        self,
        _: &str,
        index: u32,
        _: &str,
        value: &T,
    ) -> Result<HasList, Error>
    where
        T: Serialize + ?Sized,
    {
        self.variant(index).serialize_newtype_struct("", value)
    }

    fn serialize_seq(self, length: Option<usize>) -> Result<Compound<'a>, Error> {
        let length = length.ok_or_else(|| Error::custom("a list of unknown length"))?;
        self.facts.number(self.name.part(LENGTH), length as i64);
        self.compound(length, 0)
    }

    fn serialize_tuple(self, length: usize) -> Result<Compound<'a>, Error> {
        let Facts { viewer, seats, teams, .. } = *self.facts;
        let is_by_side = length > 1 && [seats, teams].map(usize::from).contains(&length);
        self.compound(length, if is_by_side { viewer.index() % length } else { 0 })
    }

    fn serialize_tuple_struct(self, _: &str, length: usize) -> Result<Compound<'a>, Error> {
        self.compound(length, 0)
    }

    fn serialize_tuple_variant(
        self,
        _: &str,
        index: u32,
        _: &str,
        length: usize,
    ) -> Result<Compound<'a>, Error> {
        self.variant(index).compound(length, 0)
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Compound<'a>, Error> {
        self.compound(0, 0)
    }

    fn serialize_struct(self, _: &str, length: usize) -> Result<Compound<'a>, Error> {
        self.compound(length, 0)
    }

    fn serialize_struct_variant(
        self,
        _: &str,
        index: u32,
        _: &str,
        length: usize,
    ) -> Result<Compound<'a>, Error> {
        self.variant(index).compound(length, 0)
    }
}

impl ser::SerializeSeq for Compound<'_> {
    type Ok = HasList;
    type Error = Error;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        self.element(value, true);
        Ok(())
    }

    fn end(self) -> Result<HasList, Error> {
        Ok(true)
    }
}

/// Serde writes an array as it does a tuple. A pair is taken for a tuple.
impl ser::SerializeTuple for Compound<'_> {
    type Ok = HasList;
    type Error = Error;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        if self.length <= 2 {
            return self.field(value);
        }
        self.element(value, false);
        Ok(())
    }

    fn end(self) -> Result<HasList, Error> {
        self.finish()
    }
}

impl ser::SerializeMap for Compound<'_> {
    type Ok = HasList;
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Error> {
        let start = self.facts.list.len();
        add(self.facts, self.name, key);
        self.key = whole(self.name, &self.facts.list[start..]);
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        add(self.facts, self.key, value);
        Ok(())
    }

    fn end(self) -> Result<HasList, Error> {
        Ok(true)
    }
}

macro_rules! fields {
    ($($kind:ident($($name:ty)?)),*) => {
        $(impl ser::$kind for Compound<'_> {
            type Ok = HasList;
            type Error = Error;

            fn serialize_field<T>(&mut self, $(_: $name,)? value: &T) -> Result<(), Error>
            where
                T: Serialize + ?Sized,
            {
                self.field(value)
            }

            fn end(self) -> Result<HasList, Error> {
                self.finish()
            }
        })*
    };
}

fields! {
    SerializeTupleStruct(), SerializeTupleVariant(),
    SerializeStruct(&'static str), SerializeStructVariant(&'static str)
}
