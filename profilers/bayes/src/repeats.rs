//! A player who shuffles to and fro makes one decision many times, not many independent ones.

use std::collections::BTreeMap;

use bluffkit_core::profiling::Decision;

/// How often, in one game, each option has been taken: the same objects with the same features.
#[derive(Default)]
pub(crate) struct Repeats(BTreeMap<Vec<u32>, u32>);

impl Repeats {
    /// How much a decision counts: the nth of its kind, one nth.
    pub(crate) fn weight(&mut self, decision: &Decision) -> f32 {
        let mut kind = Vec::with_capacity(1 + decision.rows.ncols());
        for (index, term) in decision.terms.iter().enumerate() {
            if term.option == decision.taken {
                kind.push(term.object.into());
                kind.extend(decision.rows.row(index).iter().map(|x| x.to_bits()));
            }
        }
        let count = self.0.entry(kind).or_default();
        *count += 1;
        1.0 / *count as f32
    }
}
