//! A picture for each kind of thing on a board, from its name.

use bluffkit_core::scene::{Art, Tone};

use super::layout::words;

const TONES: [Tone; 5] = [Tone::Red, Tone::Blue, Tone::Green, Tone::Yellow, Tone::White];

fn named_tone(word: &str) -> Option<Tone> {
    let names = [
        ("red", Tone::Red),
        ("blue", Tone::Blue),
        ("green", Tone::Green),
        ("yellow", Tone::Yellow),
        ("white", Tone::White),
    ];
    names.iter().find(|(name, _)| word.eq_ignore_ascii_case(name)).map(|&(_, tone)| tone)
}

/// No two have the same letters, since colour must not be needed.
pub(super) fn all(kinds: &[String], roles: &[&str]) -> Vec<Art> {
    let mut free = TONES
        .into_iter()
        .filter(|&tone| !roles.iter().any(|role| named_tone(role) == Some(tone)))
        .cycle();
    let tones = Vec::from_iter(
        roles.iter().map(|role| named_tone(role).or_else(|| free.next()).unwrap_or(Tone::White)),
    );
    let mut glyphs: Vec<String> = Vec::new();
    let art = |(index, kind): (usize, &String)| {
        let words = words(kind);
        // In `wp` or `x` the first letter is often all there is of a role's name.
        let owns = |is_it: &dyn Fn(&str, &str) -> bool| {
            roles
                .iter()
                .position(|role| words.iter().any(|word| is_it(role, word)))
                .map(|role| tones[role])
        };
        let named = owns(&|role, word| role == word)
            .or_else(|| words.iter().find_map(|word| named_tone(word)));
        let tone =
            named.or_else(|| owns(&|role, word| word.len() <= 2 && role.get(..1) == word.get(..1)));
        let letters = |word: &str| Vec::from_iter(word.chars().filter(char::is_ascii_graphic));
        let (first, last) = (letters(words[0]), letters(words[words.len() - 1]));
        let short = match words.len() {
            1 if first.len() <= 2 => Some(String::from_iter(&first)),
            1 => Some(String::from_iter(&first[..1])),
            _ => None,
        };
        let seconds = last.iter().copied().skip(usize::from(words.len() == 1));
        let pairs = seconds
            .map(|second| String::from_iter(first.first().copied().into_iter().chain([second])));
        let numbers = (index..).map(|number| number.to_string());
        let glyph = short
            .into_iter()
            .chain(pairs)
            .chain(numbers)
            .find(|glyph| !glyph.is_empty() && !glyphs.contains(glyph));
        glyphs.extend(glyph);
        Art::new(kind, kind, tone.unwrap_or(Tone::Yellow), &[&glyphs[index]])
    };
    kinds.iter().enumerate().map(art).collect()
}
