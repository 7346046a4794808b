//! Terms without variables, each stored once.

use crate::rows::Rows;
use crate::sheet::{Pattern, Symbol};

/// A term or an atom, by its number.
pub(crate) type Term = u32;

/// A variable that has no value yet.
pub(super) const UNBOUND: Term = Term::MAX;

/// Each row is a symbol and then its arguments.
#[derive(Clone, Default)]
pub(crate) struct Terms {
    rows: Rows,
    /// How many symbols each is written with, up to one more than [`Terms::LARGEST`].
    sizes: Vec<u16>,
    stack: Vec<u32>,
}

impl Terms {
    /// The most symbols in one atom.
    pub(crate) const LARGEST: u16 = 1000;

    pub(crate) fn len(&self) -> usize {
        self.rows.len()
    }

    /// Roughly the memory that they take, in words.
    pub(crate) fn size(&self) -> usize {
        self.rows.size()
    }

    pub(crate) fn symbol(&self, term: Term) -> Symbol {
        self.rows.get(term)[0]
    }

    pub(crate) fn arguments(&self, term: Term) -> &[Term] {
        &self.rows.get(term)[1..]
    }

    pub(super) fn is_too_large(&self, term: Term) -> bool {
        self.sizes[term as usize] > Terms::LARGEST
    }

    pub(crate) fn apply(&mut self, symbol: Symbol, arguments: &[Term]) -> Term {
        let start = self.stack.len();
        self.stack.push(symbol);
        self.stack.extend(arguments);
        self.finish(start)
    }

    pub(crate) fn find(&self, symbol: Symbol, arguments: &[Term]) -> Option<Term> {
        self.rows.find(&[&[symbol], arguments].concat())
    }

    /// The pattern with these values for its variables.
    pub(crate) fn build(&mut self, pattern: &Pattern, values: &[Term]) -> Term {
        match pattern {
            Pattern::Variable(variable) => values[*variable],
            Pattern::Apply(symbol, arguments) => {
                let start = self.stack.len();
                self.stack.push(*symbol);
                for argument in arguments {
                    let term = match argument {
                        Pattern::Variable(variable) => values[*variable],
                        nested => self.build(nested, values),
                    };
                    self.stack.push(term);
                }
                self.finish(start)
            }
        }
    }

    /// The term that a flat one stands for.
    pub(crate) fn read(&mut self, flat: &[u32]) -> Term {
        let start = self.stack.len();
        self.stack.push(flat[0]);
        for argument in arguments(flat) {
            let term = self.read(argument);
            self.stack.push(term);
        }
        self.finish(start)
    }

    pub(crate) fn flat(&self, term: Term) -> Vec<u32> {
        let mut flat = Vec::with_capacity(2 * usize::from(self.sizes[term as usize]));
        self.flatten(term, &mut flat);
        flat
    }

    fn flatten(&self, term: Term, out: &mut Vec<u32>) {
        out.extend([self.symbol(term), self.arguments(term).len() as u32]);
        self.arguments(term).iter().for_each(|&argument| self.flatten(argument, out));
    }

    /// Whether a term fits a pattern. It binds the variables that were [`UNBOUND`].
    pub(super) fn fits(&self, term: Term, pattern: &Pattern, values: &mut [Term]) -> bool {
        match pattern {
            Pattern::Variable(variable) => {
                [UNBOUND, term].contains(&std::mem::replace(&mut values[*variable], term))
            }
            Pattern::Apply(symbol, patterns) => {
                let row = self.rows.get(term);
                (row[0], row.len()) == (*symbol, patterns.len() + 1)
                    && row[1..]
                        .iter()
                        .zip(patterns)
                        .all(|(&argument, inner)| self.fits(argument, inner, values))
            }
        }
    }

    fn finish(&mut self, start: usize) -> Term {
        let term = self.rows.add(&self.stack[start..]);
        if term as usize == self.sizes.len() {
            let sizes =
                self.stack[start + 1..].iter().map(|&argument| self.sizes[argument as usize]);
            self.sizes.push(sizes.fold(1, |sum, size| (sum + size).min(Terms::LARGEST + 1)));
        }
        self.stack.truncate(start);
        term
    }
}

/// Each of some flat terms that lie end to end.
pub(crate) fn split(mut flat: &[u32]) -> impl Iterator<Item = &[u32]> + Clone {
    std::iter::from_fn(move || {
        let (mut length, mut owed) = (0, 1);
        while owed > 0 {
            (owed, length) = (owed - 1 + flat.get(length + 1)?, length + 2);
        }
        flat.split_off(..length)
    })
}

/// The arguments of a flat term.
pub(crate) fn arguments(flat: &[u32]) -> impl Iterator<Item = &[u32]> + Clone {
    split(&flat[2..])
}
