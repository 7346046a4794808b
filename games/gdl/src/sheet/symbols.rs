//! A sheet's words, and terms without variables.

use std::collections::HashMap;

use crate::kif::Sexp;

/// A word, by its number.
pub(crate) type Symbol = u32;

/// The words of a sheet. Case does not matter, and each is spelt as it was first.
///
/// Outside the reasoners a term is *flat*: each symbol followed by its number of arguments, and then those.
#[derive(Clone, Debug, Default)]
pub(crate) struct Symbols {
    names: Vec<String>,
    numbers: HashMap<String, Symbol>,
}

impl Symbols {
    pub(crate) fn add(&mut self, name: &str) -> Symbol {
        *self.numbers.entry(name.to_ascii_lowercase()).or_insert_with(|| {
            self.names.push(name.into());
            self.names.len() as Symbol - 1
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.names.len()
    }

    pub(crate) fn name(&self, symbol: Symbol) -> &str {
        &self.names[symbol as usize]
    }

    pub(crate) fn number(&self, symbol: Symbol) -> Option<u32> {
        self.name(symbol).parse().ok()
    }

    /// A flat term in KIF.
    pub(crate) fn spell(&self, flat: &[u32]) -> String {
        let (mut text, mut owed) = (String::new(), Vec::new());
        for &[symbol, arguments] in flat.as_chunks().0 {
            text.push_str(if text.is_empty() { "" } else { " " });
            text.push_str(if arguments > 0 { "(" } else { "" });
            text.push_str(self.name(symbol));
            owed.last_mut().into_iter().for_each(|left| *left -= 1);
            owed.extend((arguments > 0).then_some(arguments));
            while owed.pop_if(|left| *left == 0).is_some() {
                text.push(')');
            }
        }
        text
    }

    /// A term in the sheet's spelling, as far as the sheet has its words.
    pub(crate) fn respell(&self, term: &Sexp) -> String {
        match term.items() {
            [Sexp::Word(word, _)] => {
                let known = self.numbers.get(&word.to_ascii_lowercase());
                known.map_or(*word, |&symbol| self.name(symbol)).into()
            }
            all => {
                format!("({})", Vec::from_iter(all.iter().map(|part| self.respell(part))).join(" "))
            }
        }
    }
}
