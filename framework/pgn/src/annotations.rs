//! The tags, comments and analysis that a record keeps, and how they are written again.

use bluffkit_core::game::Transcript;
use bluffkit_core::records::Comment;

use crate::heading::{ID, standard_tags};
use crate::sheet::Note;
use crate::{Dialect, Sheet, Sheets};

impl Sheet<'_> {
    /// Gives a finished transcript all that this sheet says beside the game itself.
    ///
    /// `steps[i]` is how many steps have been played once item `i` is read. `prose` takes from a
    /// comment whatever the game has read as steps.
    pub fn annotate(&self, transcript: &mut Transcript, steps: &[usize], prose: fn(&str) -> &str) {
        let seats = self.seat_tags();
        let is_held = |name: &str| {
            self.dialect.holds(name) || seats.iter().any(|seat| seat.eq_ignore_ascii_case(name))
        };
        let tags = self.tags.iter().filter(|tag| !is_held(tag.name));
        transcript.annotations.tags =
            tags.map(|tag| (tag.name.into(), tag.value.clone())).collect();
        // In our own export, the tags that every game gets tell nothing new. A day without a time
        // was not ours, and may be one that no calendar has.
        if self.tag(ID).is_some() {
            let mut standard = standard_tags(self.dialect, transcript);
            let is_foreign_date = self.tag("Date").is_some() && self.tag("UTCTime").is_none();
            standard.retain(|&(name, _)| name != "Date" || !is_foreign_date);
            transcript.annotations.tags.retain(|(name, value)| {
                !standard.iter().any(|usual| usual.0 == name && usual.1 == *value)
            });
        }

        let last = transcript.history.len();
        for (items, note) in &self.notes {
            let after = items.checked_sub(1).map_or(0, |item| *steps.get(item).unwrap_or(&last));
            let (list, text) = match note {
                Note::Comment(text) => {
                    (&mut transcript.annotations.comments, one_line(prose(text)))
                }
                Note::Analysis(text) => (&mut transcript.annotations.analysis, text.clone()),
            };
            list.extend((!text.is_empty()).then_some(Comment { after: after.min(last), text }));
        }
    }
}

impl Dialect {
    /// Whether a tag says something that a record holds in fields of its own.
    pub(crate) fn holds(&self, name: &str) -> bool {
        let name = name.to_ascii_lowercase();
        let seat = name.strip_suffix("agent").or(name.strip_suffix("profile")).unwrap_or(&name);
        let mut others = ["Result", ID].iter().chain(self.option_tags);
        self.seats.iter().any(|known| known.eq_ignore_ascii_case(seat))
            || others.any(|known| known.eq_ignore_ascii_case(&name))
    }

    /// Whether a text would be read as this analysis and no more. Records can be edited, and
    /// nothing in one may add a move or a result to its export.
    pub(crate) fn is_analysis(&self, text: &str) -> bool {
        let after_a_move = format!("move {text}");
        let sheet = Sheets::new(self, &after_a_move).next();
        sheet.is_some_and(|sheet| sheet.notes == [(1, Note::Analysis(text.into()))])
    }
}

fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ")
}

/// A text as a comment. The standard has no way to write a closing brace within one.
pub(crate) fn braced(text: &str) -> String {
    format!("{{{}}}", one_line(text).replace('}', ")"))
}
