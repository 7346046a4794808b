//! Reordering a WebAssembly module's functions, so that it compresses better.
//!
//! The most called get the shortest numbers. The rest are sorted by their code, which brings the
//! copies of a generic function within gzip's window.

use std::cmp::Reverse;
use std::convert::Infallible;

use anyhow::Result;
use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{CodeSectionReader, FunctionSectionReader, Operator, Parser, Payload};

/// The function numbers that fit in a byte.
const SHORT: usize = 128;

struct Renumbering {
    /// The old place of each of the module's own functions, in their new order.
    order: Vec<usize>,
    /// The new number of each function. Imported ones come first, and keep theirs.
    numbers: Vec<u32>,
}

pub(super) fn reordered(wasm: &[u8]) -> Result<Vec<u8>> {
    let (mut bodies, mut calls, mut imported) = (Vec::new(), Vec::new(), 0);
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            // A phone build imports nothing but functions.
            Payload::ImportSection(imports) => imported = imports.count() as usize,
            Payload::CodeSectionEntry(body) => {
                for operator in body.get_operators_reader()? {
                    if let Operator::Call { function_index } = operator? {
                        calls.push(function_index as usize);
                    }
                }
                bodies.push(body.as_bytes());
            }
            _ => {}
        }
    }
    let mut counts = vec![0u32; imported + bodies.len()];
    calls.into_iter().for_each(|called| counts[called] += 1);
    let mut order = Vec::from_iter(0..bodies.len());
    order.sort_by_key(|&own| Reverse(counts[imported + own]));
    let (short, long) = order.split_at_mut(SHORT.saturating_sub(imported).min(bodies.len()));
    [short, long].into_iter().for_each(|part| part.sort_by_key(|&own| bodies[own]));

    let mut numbers = Vec::from_iter(0..counts.len() as u32);
    (imported as u32..).zip(&order).for_each(|(number, own)| numbers[imported + own] = number);
    let mut module = Module::new();
    Renumbering { order, numbers }.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

impl Reencode for Renumbering {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(self.numbers[old as usize])
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        section: FunctionSectionReader<'_>,
    ) -> Result<(), Error> {
        let types: Vec<u32> = section.into_iter().collect::<Result<_, _>>()?;
        for &own in &self.order {
            functions.function(types[own]);
        }
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        code: &mut CodeSection,
        section: CodeSectionReader<'_>,
    ) -> Result<(), Error> {
        let bodies: Vec<_> = section.into_iter().collect::<Result<_, _>>()?;
        let order = self.order.clone();
        order.into_iter().try_for_each(|own| self.parse_function_body(code, bodies[own].clone()))
    }
}
