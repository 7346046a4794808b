//! Names that can be shown, typed and told apart.

use std::collections::HashSet;

use bluffkit_core::text::harmless;

/// Names are cut to so many characters.
const LONGEST: usize = 2000;

/// A name on one line, with single spaces and no control codes.
pub(crate) fn tidy(name: &str) -> String {
    harmless(&Vec::from_iter(name.split_whitespace()).join(" "), LONGEST).trim_end().into()
}

/// Tidy names that all differ. An empty one becomes `stem` and its place, counted from 1, and one
/// that repeats gets its place added.
pub(crate) fn distinct(names: &[impl AsRef<str>], stem: &str) -> Vec<String> {
    let mut names = Vec::from_iter(names.iter().map(|name| tidy(name.as_ref())));
    let mut seen = HashSet::new();
    let is_unusable = |&index: &usize| names[index].is_empty() || !seen.insert(&names[index]);
    let unusable = Vec::from_iter((0..names.len()).filter(is_unusable));
    if unusable.is_empty() {
        return names;
    }
    let mut taken: HashSet<String> = names.iter().cloned().collect();
    for index in unusable {
        let (name, place) = (&mut names[index], index + 1);
        *name = if name.is_empty() { format!("{stem}{place}") } else { format!("{name} {place}") };
        while !taken.insert(name.clone()) {
            *name += &format!(" {place}");
        }
    }
    names
}
