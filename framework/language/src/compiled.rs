//! Messages as plain data, so that the page needs no parser. `words.js` reads them.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use fluent_bundle::FluentResource;
use fluent_syntax::ast::{self, Entry, Expression, InlineExpression, PatternElement, VariantKey};
use serde::Serialize;

/// The attribute that holds the English sentence which a message stands for.
const SOURCE: &str = "english";

/// One language's messages.
#[derive(Debug, Default, Serialize)]
pub struct Compiled {
    /// By id. A term's id has its leading `-`.
    pub(crate) messages: BTreeMap<String, Vec<Piece>>,
    /// The English sentences with their messages' ids, from the one with the most fixed words.
    pub(crate) sentences: Vec<(String, Vec<Piece>)>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub(crate) enum Piece {
    Text(String),
    Variable { variable: String },
    Message { message: String },
    Choice { by: Box<Piece>, variants: BTreeMap<String, Vec<Piece>>, usual: String },
}

impl Compiled {
    /// What the language calls itself, if its files say.
    pub fn name(&self) -> Option<&str> {
        match self.messages.get("language-name")?.first()? {
            Piece::Text(name) => Some(name),
            _ => None,
        }
    }

    pub(crate) fn new(files: &[Arc<FluentResource>]) -> Compiled {
        let (mut messages, mut sentences) = (BTreeMap::new(), BTreeMap::new());
        for entry in files.iter().flat_map(|file| file.entries()) {
            match entry {
                Entry::Term(term) => {
                    _ = messages.insert(format!("-{}", term.id.name), pieces(&term.value))
                }
                Entry::Message(ast::Message { id, value: Some(value), attributes, .. }) => {
                    messages.insert(id.name.to_owned(), pieces(value));
                    let source = attributes.iter().find(|attribute| attribute.id.name == SOURCE);
                    sentences
                        .extend(source.map(|source| (id.name.to_owned(), pieces(&source.value))));
                }
                _ => {}
            }
        }
        // A sentence that is only a variable would fit everything, and be translated without end.
        let mut sentences =
            Vec::from_iter(sentences.into_iter().filter(|(_, all)| fixed_length(all) > 0));
        sentences.sort_by_key(|(_, pieces)| Reverse(fixed_length(pieces)));
        Compiled { messages, sentences }
    }
}

fn fixed_length(pieces: &[Piece]) -> usize {
    pieces.iter().map(|piece| if let Piece::Text(text) = piece { text.len() } else { 0 }).sum()
}

fn pieces(pattern: &ast::Pattern<&str>) -> Vec<Piece> {
    let piece = |element: &PatternElement<&str>| match element {
        PatternElement::TextElement { value } => Piece::Text((*value).into()),
        PatternElement::Placeable { expression: placed } => expression(placed),
    };
    pattern.elements.iter().map(piece).collect()
}

fn expression(expression: &Expression<&str>) -> Piece {
    let key = |variant: &ast::Variant<&str>| match variant.key {
        VariantKey::Identifier { name: key } | VariantKey::NumberLiteral { value: key } => {
            key.to_owned()
        }
    };
    match expression {
        Expression::Inline(simple) => inline(simple),
        Expression::Select { selector, variants } => Piece::Choice {
            by: inline(selector).into(),
            variants: variants
                .iter()
                .map(|variant| (key(variant), pieces(&variant.value)))
                .collect(),
            usual: variants.iter().find(|variant| variant.default).map(key).unwrap_or_default(),
        },
    }
}

/// A function stands for its first argument, and a term takes none.
fn inline(simple: &InlineExpression<&str>) -> Piece {
    match simple {
        InlineExpression::StringLiteral { value } => {
            Piece::Text(fluent_syntax::unicode::unescape_unicode_to_string(value).into())
        }
        InlineExpression::NumberLiteral { value } => Piece::Text((*value).into()),
        InlineExpression::VariableReference { id } => Piece::Variable { variable: id.name.into() },
        InlineExpression::MessageReference { id, .. } => Piece::Message { message: id.name.into() },
        InlineExpression::TermReference { id, .. } => {
            Piece::Message { message: format!("-{}", id.name) }
        }
        InlineExpression::FunctionReference { arguments, .. } => {
            arguments.positional.first().map_or(Piece::Text(String::new()), inline)
        }
        InlineExpression::Placeable { expression: placed } => expression(placed),
    }
}
