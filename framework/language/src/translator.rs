//! Putting English sentences into another language. `words.js` does the same in the page.

use std::sync::Arc;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use unic_langid::LanguageIdentifier;

use crate::compiled::{Compiled, Piece};

/// The variable that holds a person's name, which is never translated.
const NAME: &str = "name";
/// Longer texts are left as they are, since each run of their sentences is tried.
const LONGEST: usize = 2000;

/// One language's messages for English sentences.
pub struct Translator {
    bundle: FluentBundle<Arc<FluentResource>>,
    sentences: Vec<(String, Vec<Piece>)>,
}

impl Translator {
    pub(crate) fn new(language: LanguageIdentifier, files: &[Arc<FluentResource>]) -> Translator {
        let mut bundle = FluentBundle::new_concurrent(vec![language]);
        // A terminal shows the marks that isolate a variable's direction.
        bundle.set_use_isolating(false);
        files.iter().for_each(|file| bundle.add_resource_overriding(file.clone()));
        Translator { bundle, sentences: Compiled::new(files).sentences }
    }

    /// A text with each run of sentences that has a message replaced by it. The rest stays English.
    pub fn translate(&self, text: &str) -> String {
        Vec::from_iter(text.split('\n').map(|line| self.line(line))).join("\n")
    }

    fn line(&self, line: &str) -> String {
        let ends = line.match_indices(". ").chain(line.match_indices("! ")).map(|(at, _)| at + 1);
        let mut ends = Vec::from_iter(ends.chain([line.len()]));
        ends.sort_unstable();
        let known = |&end: &usize| Some((self.whole(&line[..end])?, end));
        let longest = ends.iter().rev().filter(|_| line.len() <= LONGEST).find_map(known);
        match longest.unwrap_or_else(|| (line[..ends[0]].into(), ends[0])) {
            (first, end) if end == line.len() => first,
            (first, end) => format!("{first} {}", self.line(&line[end + 1..])),
        }
    }

    fn whole(&self, text: &str) -> Option<String> {
        let fitting = self.sentences.iter().find_map(|(id, all)| Some((id, fit(all, text)?)));
        let ((id, found), mut arguments) = (fitting?, FluentArgs::new());
        for (variable, value) in found {
            let value = match value.parse::<u32>() {
                Ok(number) if number.to_string() == value => FluentValue::from(number),
                _ => self.whole(value).filter(|_| variable != NAME).unwrap_or(value.into()).into(),
            };
            arguments.set(variable, value);
        }
        let pattern = self.bundle.get_message(id)?.value()?;
        Some(self.bundle.format_pattern(pattern, Some(&arguments), &mut Vec::new()).into())
    }
}

/// What each variable stands for, if a text is this sentence in either case. None spans two sentences.
fn fit<'a>(sentence: &'a [Piece], text: &'a str) -> Option<Vec<(&'a str, &'a str)>> {
    match sentence {
        [] => text.is_empty().then(Vec::new),
        [Piece::Text(words), rest @ ..] => {
            let (start, after) = text.split_at_checked(words.len())?;
            start.eq_ignore_ascii_case(words).then(|| fit(rest, after))?
        }
        [Piece::Variable { variable }, rest @ ..] => (1..=text.find(". ").unwrap_or(text.len()))
            .find_map(|length| {
                let (value, after) = text.split_at_checked(length)?;
                let mut found = fit(rest, after)?;
                found.push((variable, value));
                Some(found)
            }),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use crate::Catalog;

    const GERMAN: &str = "
took = { $name } nahm { $count ->
        [one] einen
       *[other] { $count }
    } { $colour }.
    .english = { $name } took { $count } { $colour }.
red = rot
    .english = red
both = Beide Sätze.
    .english = One. Two.
everything = Alles
    .english = { $all }
";

    #[test]
    fn variables_are_translated_in_turn_but_for_names() {
        let mut catalog = Catalog::default();
        catalog.add("de", GERMAN).unwrap();
        let translator = catalog.translator("de-AT").unwrap();
        for (english, german) in [
            ("Red took 1 red.", "Red nahm einen rot."),
            ("Zoë took 12 blue. One. Two. Three.", "Zoë nahm 12 blue. Beide Sätze. Three."),
            ("No. Bo took 2 red.\nRed", "No. Bo nahm 2 rot.\nrot"),
            ("", ""),
        ] {
            assert_eq!(translator.translate(english), german);
        }
    }
}
