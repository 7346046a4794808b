//! Several parts in one flag.

use bluffkit_core::Spec;

#[derive(Clone)]
pub(crate) struct Specs(pub(crate) Vec<Spec>);

/// Parts with commas between them, besides those among their options.
pub(crate) fn specs(text: &str) -> Result<Specs, String> {
    let mut depth = 0;
    let pieces = text.split(|letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        letter == ',' && depth == 0
    });
    pieces.map(str::parse).collect::<Result<_, _>>().map(Specs).map_err(|error| error.to_string())
}
