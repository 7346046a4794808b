//! What a seat's sequences yield against each sequence of the others: a sparse matrix.
//!
//! It is cut into *tiles*, one for each vector of the others' plan. Regret matching soon plays most
//! sequences with probability 0, and their tiles are skipped.

use std::collections::HashMap;

use crate::Tree;
use crate::slots::{LANES, Lanes, START, Slots, at_mut};
use crate::tree::trail::mix;

/// A vector with at least so many entries is kept whole.
const DENSE: usize = 3;
/// So many patterns are remembered, to be used again.
const RECENT: usize = 4096;

pub(super) struct Matrix {
    /// The rows of each part of the seat's treeplex.
    pub(super) bands: Vec<Band>,
    /// With two seats a column is a slot of the other's. Otherwise this has a slot of each other
    /// seat for each column.
    columns: Option<Vec<Vec<u32>>>,
}

#[derive(Default)]
pub(super) struct Band {
    tiles: Vec<Tile>,
    dense: Vec<DenseEntry>,
    /// The values of those. Games pay in few patterns, so this mostly stays in the nearest cache.
    patterns: Vec<Lanes>,
    single: Vec<Entry>,
}

/// The entries of one column in a vector of rows.
struct DenseEntry {
    rows: u32,
    /// Its pattern's place, times the lanes, and its column's lane.
    pattern_and_lane: u32,
}

struct Tile {
    vector: u32,
    /// Where its entries of each kind begin.
    dense: u32,
    single: u32,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    /// It is counted from the start of its part.
    row: u32,
    lane: u32,
    value: f64,
}

/// A plan, and which of its vectors are not all 0.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub(super) struct Reach {
    pub(super) plan: Slots,
    pub(super) is_live: Vec<bool>,
}

impl From<Slots> for Reach {
    fn from(plan: Slots) -> Reach {
        Reach { is_live: plan.0.iter().map(|vector| !vector.is_zero()).collect(), plan }
    }
}

impl Matrix {
    pub(super) fn new(tree: &Tree, seat: usize) -> Matrix {
        let (columns, column_of) = match tree.seats.len() {
            2 => (None, Vec::new()),
            _ => joint_columns(tree, seat),
        };
        let width = columns
            .as_ref()
            .map_or_else(|| tree.seats[1 - seat].vectors(), |all| all.len().div_ceil(LANES));
        let parts = &tree.seats[seat].parts;
        let part_of = Vec::from_iter(
            (0u8..).zip(parts).flat_map(|(index, part)| part.vectors.clone().map(move |_| index)),
        );
        let for_each_entry = |visit: &mut dyn FnMut(usize, Entry)| {
            let mut joint = column_of.iter();
            tree.for_each_ending(|sequences, chance, values| {
                let column = joint.next().copied().unwrap_or_else(|| sequences[1 - seat]) as usize;
                let part = usize::from(part_of[sequences[seat] as usize / LANES]);
                let row = sequences[seat] - (parts[part].vectors.start * LANES) as u32;
                let entry =
                    Entry { row, lane: (column % LANES) as u32, value: chance * values[seat] };
                visit(part * width + column / LANES, entry);
            });
        };

        // A counting sort by part and tile. It leaves each tile's end in `ends`.
        let mut ends = vec![0u32; parts.len() * width + 1];
        for_each_entry(&mut |tile, _| ends[tile + 1] += 1);
        (1..ends.len()).for_each(|tile| ends[tile] += ends[tile - 1]);
        let mut entries = vec![Entry::default(); ends[parts.len() * width] as usize];
        for_each_entry(&mut |tile, entry| {
            entries[ends[tile] as usize] = entry;
            ends[tile] += 1;
        });

        let mut start = 0;
        let bands = parts.iter().zip(ends.chunks(width)).map(|(part, ends)| {
            let (mut band, mut sums) = (Band::default(), Sums::new(part.vectors.len()));
            for (vector, &end) in (0..).zip(ends) {
                band.add_tile(
                    vector,
                    &entries[std::mem::replace(&mut start, end as usize)..end as usize],
                    &mut sums,
                );
            }
            band.begin_tile(0);
            band
        });
        Matrix { bands: bands.collect(), columns }
    }

    /// The other seats' plans as one, unless there is just one other.
    pub(super) fn joint<'a>(
        &self,
        others: impl Iterator<Item = &'a Slots> + Clone,
    ) -> Option<Reach> {
        let columns = self.columns.as_ref()?;
        let mut joint = Slots::zeros(columns.len().div_ceil(LANES));
        for (column, slots) in (START..).zip(columns) {
            joint[column] = others.clone().zip(slots).map(|(plan, &slot)| plan[slot]).product();
        }
        Some(joint.into())
    }
}

/// Each combination of the other seats' sequences that ends a game, and the number of each ending's.
fn joint_columns(tree: &Tree, seat: usize) -> (Option<Vec<Vec<u32>>>, Vec<u32>) {
    let (mut columns, mut numbers, mut column_of) = (Vec::new(), HashMap::new(), Vec::new());
    tree.for_each_ending(|sequences, _, _| {
        let others = [&sequences[..seat], &sequences[seat + 1..]].concat();
        column_of.push(*numbers.entry(others).or_insert_with_key(|others| {
            columns.push(others.clone());
            columns.len() as u32 - 1
        }));
    });
    (Some(columns), column_of)
}

/// Room to add up a tile's entries by column and vector of rows.
struct Sums {
    vectors: Vec<Lanes>,
    /// The vector of rows and the column's lane of each.
    places: Vec<[u32; 2]>,
    /// For each vector of rows and each lane, one more than its place in those, or 0.
    index: Vec<[u32; LANES]>,
    /// The places of recent patterns, by their hashes.
    recent: Vec<u32>,
}

impl Sums {
    fn new(rows: usize) -> Sums {
        Sums {
            vectors: Vec::new(),
            places: Vec::new(),
            index: vec![[0; LANES]; rows],
            recent: vec![0; RECENT],
        }
    }
}

impl Band {
    fn begin_tile(&mut self, vector: u32) {
        self.tiles.push(Tile {
            vector,
            dense: self.dense.len() as u32,
            single: self.single.len() as u32,
        });
    }

    fn add_tile(&mut self, vector: u32, entries: &[Entry], sums: &mut Sums) {
        if entries.is_empty() {
            return;
        }
        self.begin_tile(vector);
        for &Entry { row, lane, value } in entries {
            let index = &mut sums.index[row as usize / LANES][lane as usize];
            if *index == 0 {
                sums.vectors.push(Lanes::ZERO);
                sums.places.push([row / LANES as u32, lane]);
                *index = sums.places.len() as u32;
            }
            sums.vectors[*index as usize - 1].0[row as usize % LANES] += value;
        }
        for (values, [rows, lane]) in sums.vectors.drain(..).zip(sums.places.drain(..)) {
            sums.index[rows as usize][lane as usize] = 0;
            let mut filled =
                (0..LANES).fold(0u32, |bits, at| bits | u32::from(values.0[at] != 0.0) << at);
            if filled.count_ones() as usize >= DENSE {
                let hash = values
                    .0
                    .iter()
                    .fold(0, |hash: u64, value| hash.rotate_left(7) ^ value.to_bits());
                let pattern = &mut sums.recent[mix(hash, hash >> 32) as usize % RECENT];
                if self.patterns.get(*pattern as usize) != Some(&values) {
                    *pattern = self.patterns.len() as u32;
                    self.patterns.push(values);
                }
                self.dense
                    .push(DenseEntry { rows, pattern_and_lane: *pattern * LANES as u32 + lane });
                continue;
            }
            while filled != 0 {
                let at = filled.trailing_zeros();
                self.single.push(Entry {
                    row: rows * LANES as u32 + at,
                    lane,
                    value: values.0[at as usize],
                });
                filled &= filled - 1;
            }
        }
    }

    /// Adds to a part's utilities what they yield against the others' plan, and notes which of
    /// their vectors that has touched.
    #[inline(always)]
    pub(super) fn multiply(
        &self,
        others: &Reach,
        utilities: &mut [Lanes],
        is_touched: &mut [bool],
    ) {
        for [tile, next] in self.tiles.array_windows() {
            if !others.is_live[tile.vector as usize] {
                continue;
            }
            let reach = &others.plan.0[tile.vector as usize].0;
            for &DenseEntry { rows, pattern_and_lane } in
                &self.dense[tile.dense as usize..next.dense as usize]
            {
                let (sum, both) = (&mut utilities[rows as usize], pattern_and_lane as usize);
                *sum = *sum + self.patterns[both / LANES] * reach[both % LANES];
                is_touched[rows as usize] = true;
            }
            for &Entry { row, lane, value } in
                &self.single[tile.single as usize..next.single as usize]
            {
                *at_mut(utilities, row) += value * reach[lane as usize % LANES];
                is_touched[row as usize / LANES] = true;
            }
        }
    }
}
