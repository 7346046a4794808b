//! The game as numbers: its evaluation, and the blocks of its encoding.

mod evaluation;
mod numbers;
mod patterns;
mod position;
mod relational;
mod step;
mod tactics;

use bluffkit_core::game::{Capabilities, Encoder, Metric};

use crate::Checkers;

pub(crate) fn install(can: &mut Capabilities<Checkers>) {
    can.evaluations = &[Metric { name: "position", read: evaluation::estimate }];
    can.encoders = ENCODERS;
    can.numbering = Some(numbers::NUMBERING);
}

const ENCODERS: &[Encoder<Checkers>] =
    &[position::SQUARES, relational::BLOCK, position::BOARD, tactics::BLOCK, patterns::BLOCK];

/// A key's value, as near as it fits.
fn clamped(sixteenths: i32) -> i8 {
    sixteenths.clamp(-127, 127) as i8
}
