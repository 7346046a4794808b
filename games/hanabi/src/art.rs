//! The pictures of the cards. Each colour has a shape of its own.

use bluffkit_core::scene::{Art, Item, Tone};

use crate::card::{Card, Clue, Colour, Faces, NUMBERS};
use crate::hand::Note;

/// Each colour's outline, in a box from -10 to 10: a heart, a star, a clover, a ring and a diamond.
const SHAPES: [&str; 5] = [
    "M0 9.5-8.2 1A5.4 5.4 0 0 1 0-6A5.4 5.4 0 0 1 8.2 1Z",
    "M0-10 2.8-3.3 10-2.7 4.5 2.1 6.2 9.2 0 5.4-6.2 9.2-4.5 2.1-10-2.7-2.8-3.3Z",
    "M-3.8-2.5A4.6 4.6 0 1 1 3.8-2.5A4.6 4.6 0 1 1 1.2 4L3 10H-3L-1.2 4A4.6 4.6 0 1 1-3.8-2.5Z",
    "M0-9A9 9 0 1 0 0 9A9 9 0 1 0 0-9ZM0-4.6A4.6 4.6 0 1 1 0 4.6A4.6 4.6 0 1 1 0-4.6Z",
    "M0-10 8.5 0 0 10-8.5 0Z",
];
const PAINTS: [&str; 5] = ["#ff8078", "#ffd83d", "#63dd85", "#ffffff", "#7dbcff"];
const TONES: [Tone; 5] = [Tone::Red, Tone::Yellow, Tone::Green, Tone::White, Tone::Blue];
const NIGHT: &str = "#171a35";
const GREY: &str = "#b9bdd9";

impl From<Card> for Item {
    fn from(card: Card) -> Item {
        Item::new(&format!("{card:?}"), &face_name(card))
    }
}

pub(crate) fn face_name(card: Card) -> String {
    card.to_string()
}

/// The art of a card that its holder knows only from hints.
pub(crate) fn back_name(note: Note) -> String {
    let (colour, number) = known(note);
    format!("back {}", glyph(colour, number))
}

/// The art of a firework that has no card yet.
pub(crate) fn empty_name(colour: Colour) -> String {
    format!("no {}", colour.name())
}

/// What a card's holder knows of it, such as `3?`.
pub(crate) fn known_sign(note: Note) -> String {
    let (colour, number) = known(note);
    glyph(colour, number)
}

fn known(note: Note) -> (Option<Colour>, Option<u8>) {
    note.known().fold((None, None), |(colour, number), clue| match clue {
        Clue::Colour(colour) => (Some(colour), number),
        Clue::Number(number) => (colour, Some(number)),
    })
}

fn glyph(colour: Option<Colour>, number: Option<u8>) -> String {
    format!("{}{}", digit(number), colour.map_or('?', Colour::sign))
}

fn digit(number: Option<u8>) -> String {
    number.map_or("?".into(), |number| number.to_string())
}

pub(crate) fn all() -> Vec<Art> {
    let colours = Colour::ALL.map(Some).into_iter().chain([None]);
    let numbers = NUMBERS.map(Some).into_iter().chain([None]);
    let backs = colours.flat_map(|colour| numbers.clone().map(move |number| back(colour, number)));
    Faces::ALL.cards().map(face).chain(backs).chain(Colour::ALL.map(empty)).collect()
}

/// A face is dark on its colour.
fn face(card: Card) -> Art {
    let (colour, number, name) = (card.colour(), Some(card.number()), face_name(card));
    let drawing = figure(&digit(number), NIGHT) + &shape(colour, NIGHT);
    art(&name, &name, Some(colour), &glyph(Some(colour), number)).with_svg(framed(
        PAINTS[colour as usize],
        NIGHT,
        &drawing,
    ))
}

/// A back is the night sky, with what is known of the card.
fn back(colour: Option<Colour>, number: Option<u8>) -> Art {
    const SPARK: &str = r##"<path d="M50 80v12m0 16v12M30 100h12m16 0h12M36 86l8 8m12 12 8 8M64 86l-8 8m-12 12-8 8" stroke="#5b608f" stroke-width="3" stroke-linecap="round"/>"##;
    let ink = colour.map_or(GREY, |colour| PAINTS[colour as usize]);
    let drawing = figure(&digit(number), if number.is_some() { ink } else { "#5b608f" })
        + &colour.map_or(SPARK.into(), |colour| shape(colour, ink));
    let description = match (colour, number) {
        (Some(colour), Some(number)) => format!("known to be {} {number}", colour.name()),
        (Some(colour), None) => format!("known to be {}", colour.name()),
        (None, Some(number)) => format!("known to be a {number}"),
        (None, None) => "unknown".into(),
    };
    let sign = glyph(colour, number);
    art(&format!("back {sign}"), &description, colour, &sign).with_svg(framed(NIGHT, ink, &drawing))
}

fn empty(colour: Colour) -> Art {
    let ink = PAINTS[colour as usize];
    let drawing = figure("–", ink) + &shape(colour, ink);
    let description = format!("no {} card yet", colour.name());
    art(&empty_name(colour), &description, Some(colour), &glyph(Some(colour), Some(0)))
        .with_svg(framed("#0003", "#fff5", &drawing))
}

fn art(name: &str, description: &str, colour: Option<Colour>, sign: &str) -> Art {
    let tone = colour.map_or(Tone::White, |colour| TONES[colour as usize]);
    Art::new(name, description, tone, &[sign, &format!("╭───╮\n│{sign:<3}│\n╰───╯")])
}

fn figure(text: &str, ink: &str) -> String {
    format!(
        r#"<text x="50" y="62" text-anchor="middle" font-family="sans-serif" font-weight="700" font-size="66" fill="{ink}">{text}</text>"#
    )
}

fn shape(colour: Colour, ink: &str) -> String {
    let outline = SHAPES[colour as usize];
    format!(r#"<path transform="translate(50 100) scale(2.8)" fill="{ink}" d="{outline}"/>"#)
}

fn framed(paper: &str, edge: &str, drawing: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 140"><rect x="2" y="2" width="96" height="136" rx="9" fill="{paper}" stroke="{edge}" stroke-width="3"/>{drawing}</svg>"#
    )
}
