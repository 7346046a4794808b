//! What a rule asks of a relation: an atom with some of its arguments left open.

use super::terms::UNBOUND;
use super::{Term, Terms};
use crate::sheet::{Pattern, Symbol};

/// A term that may have gaps.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Shape {
    Known(Term),
    Open,
    /// Some argument has a gap.
    Apply(Symbol, Vec<Shape>),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Question {
    pub(super) atom: Shape,
    /// Whether any one answer will do.
    pub(super) wants_one: bool,
}

impl Shape {
    /// A pattern with a gap for each variable that has no value yet.
    pub(super) fn of(pattern: &Pattern, values: &[Term], terms: &mut Terms) -> Shape {
        match pattern {
            Pattern::Variable(variable) if values[*variable] == UNBOUND => Shape::Open,
            Pattern::Apply(symbol, arguments) if !is_bound(pattern, values) => {
                let shapes = arguments.iter().map(|argument| Shape::of(argument, values, terms));
                Shape::Apply(*symbol, shapes.collect())
            }
            _ => Shape::Known(terms.build(pattern, values)),
        }
    }

    /// Gives a rule's variables the values that this shape has for its head. False means that the
    /// rule has no answer of this shape; true does not mean that all its answers have it.
    pub(super) fn bind(&self, head: &Pattern, values: &mut [Term], terms: &Terms) -> bool {
        match (self, head) {
            (Shape::Known(term), _) => terms.fits(*term, head, values),
            (Shape::Apply(symbol, shapes), Pattern::Apply(name, arguments)) => {
                (symbol, shapes.len()) == (name, arguments.len())
                    && shapes.iter().zip(arguments).all(|(a, b)| a.bind(b, values, terms))
            }
            _ => true,
        }
    }

    pub(super) fn admits(&self, term: Term, terms: &Terms) -> bool {
        match self {
            Shape::Known(known) => *known == term,
            Shape::Open => true,
            Shape::Apply(symbol, shapes) => {
                let arguments = terms.arguments(term);
                (*symbol, shapes.len()) == (terms.symbol(term), arguments.len())
                    && shapes
                        .iter()
                        .zip(arguments)
                        .all(|(shape, &inner)| shape.admits(inner, terms))
            }
        }
    }
}

/// Whether all of a pattern's variables have values.
pub(super) fn is_bound(pattern: &Pattern, values: &[Term]) -> bool {
    match pattern {
        Pattern::Variable(variable) => values[*variable] != UNBOUND,
        Pattern::Apply(_, arguments) => arguments.iter().all(|inner| is_bound(inner, values)),
    }
}
