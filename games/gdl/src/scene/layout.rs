//! Finding a board in a sheet's facts.
//!
//! A relation lies on a grid if two arguments in a row look like coordinates: numbers, or letters
//! in a run. With three or four, they name small boards and the cells within them.

use std::collections::{BTreeMap, BTreeSet};

/// The most rows or columns, and the most kinds of thing on a board.
const WIDEST: usize = 26;
const MOST_KINDS: usize = 32;

/// A term's words, without its brackets.
pub(super) fn words(text: &str) -> Vec<&str> {
    text.split(['(', ')', ' ']).filter(|word| !word.is_empty()).collect()
}

/// The values of one coordinate, in order.
type Axis = Vec<String>;

/// A sheet's board. With no axes it has none.
#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    axes: Vec<Axis>,
    /// The relations that lie on it, by name and length, and where their coordinates begin.
    relations: Vec<(String, usize, usize)>,
    /// What can stand on a place.
    pub(super) kinds: Vec<String>,
    /// What says that nothing does.
    pub(super) blanks: Vec<String>,
}

/// The number of a coordinate such as `3`, `c` or `r3`, and what comes before it.
fn ordinal(word: &str) -> Option<(&str, u32)> {
    let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
    match word.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => {
            Some(("letter", letter.to_ascii_lowercase().into()))
        }
        _ => Some((stem, word[stem.len()..].parse().ok()?)),
    }
}

fn axis(values: &BTreeSet<&str>) -> Option<Axis> {
    let mut all =
        values.iter().map(|&value| Some((ordinal(value)?, value))).collect::<Option<Vec<_>>>()?;
    all.sort_unstable();
    let is_run =
        all.windows(2).all(|pair| pair[0].0.0 == pair[1].0.0 && pair[1].0.1 - pair[0].0.1 == 1);
    (is_run && (2..=WIDEST).contains(&all.len()))
        .then(|| all.iter().map(|value| value.1.into()).collect())
}

/// The ways in which a relation's facts could lie on a grid: where the coordinates begin, and their axes.
fn readings(facts: &[Vec<&str>]) -> Vec<(usize, Vec<Axis>)> {
    let length = facts[0].len();
    let axes =
        Vec::from_iter((0..length).map(|at| axis(&facts.iter().map(|fact| fact[at]).collect())));
    let spans = (1..length).flat_map(|start| (2..=4).map(move |count| (start, count)));
    // The last argument of a longer fact is what stands there.
    let fits = |&(start, count): &(usize, usize)| start + count + usize::from(count > 2) <= length;
    let read = |(start, count)| {
        Some((start, axes[start..start + count].iter().cloned().collect::<Option<_>>()?))
    };
    spans.filter(fits).filter_map(read).collect()
}

impl Layout {
    /// The board that most of these facts lie on.
    pub(crate) fn new(facts: &[String]) -> Layout {
        let mut relations = BTreeMap::<_, Vec<_>>::new();
        for fact in
            facts.iter().map(|fact| words(fact)).filter(|fact| (3..=8).contains(&fact.len()))
        {
            relations.entry((fact[0], fact.len())).or_default().push(fact);
        }
        let mut layouts = Vec::new();
        for (&(name, length), facts) in &relations {
            for (start, axes) in readings(facts) {
                let layout = Layout {
                    axes,
                    relations: vec![(name.into(), length, start)],
                    ..Layout::default()
                };
                let cells: BTreeSet<_> =
                    facts.iter().filter_map(|fact| layout.place(&fact[start..])).collect();
                let ([columns, rows], kinds) = (layout.size(), layout.kinds_in(facts).len());
                if columns.max(rows) <= WIDEST
                    && kinds <= MOST_KINDS
                    && 5 * cells.len() >= 2 * columns * rows
                {
                    let is_named = name.to_ascii_lowercase().contains("cell");
                    layouts.push(((is_named, cells.len(), std::cmp::Reverse(start)), layout));
                }
            }
        }
        let Some((_, mut layout)) = layouts.into_iter().max_by_key(|scored| scored.0) else {
            return Layout::default();
        };
        for (&(name, length), facts) in &relations {
            let lies_at =
                |&start: &usize| facts.iter().all(|fact| layout.place(&fact[start..]).is_some());
            let is_new = layout
                .relations
                .iter()
                .all(|relation| (relation.0.as_str(), relation.1) != (name, length));
            if let Some(start) = (1..length).find(lies_at).filter(|_| is_new) {
                layout.relations.push((name.into(), length, start));
                if layout.kinds_in(facts).len() > MOST_KINDS / 2 {
                    layout.relations.pop();
                }
            }
        }
        let kinds = layout.kinds_in(&relations.into_values().flatten().collect::<Vec<_>>());
        // `b` is blank, unless it is black against white.
        let has_white = kinds.iter().any(|kind| kind.eq_ignore_ascii_case("w"));
        let is_blank = |kind: &str| {
            let last = kind.rsplit(' ').next().unwrap_or_default().to_ascii_lowercase();
            ["blank", "empty", "none", "0"].contains(&&*last) || (last == "b" && !has_white)
        };
        (layout.blanks, layout.kinds) = kinds.into_iter().partition(|kind| is_blank(kind));
        layout
    }

    fn kinds_in(&self, facts: &[Vec<&str>]) -> BTreeSet<String> {
        facts.iter().filter_map(|fact| self.content(fact)).map(|(_, kind)| kind).collect()
    }

    pub(super) fn is_board(&self) -> bool {
        !self.axes.is_empty()
    }

    /// The axes that run across, and those that run up.
    fn directions(&self) -> [&'static [usize]; 2] {
        match self.axes.len() {
            2 => [&[0], &[1]],
            3 => [&[0, 1], &[2]],
            4 => [&[0, 2], &[1, 3]],
            _ => [&[], &[]],
        }
    }

    /// Its columns and rows.
    pub(super) fn size(&self) -> [usize; 2] {
        self.directions().map(|axes| axes.iter().map(|&axis| self.axes[axis].len()).product())
    }

    /// The place that some words begin with. Places run along each row, from the bottom left.
    fn place(&self, words: &[&str]) -> Option<usize> {
        let offset = |axes: &[usize]| {
            axes.iter().try_fold(0, |sum, &axis| {
                let index = self.axes[axis]
                    .iter()
                    .position(|value| Some(&value.as_str()) == words.get(axis))?;
                Some(sum * self.axes[axis].len() + index)
            })
        };
        let [x, y] = self.directions().map(offset);
        Some(y? * self.size()[0] + x?).filter(|_| self.is_board())
    }

    /// A place's coordinates, and whether the small board that it is on is an odd one.
    pub(super) fn coordinates(&self, place: usize) -> (Vec<&str>, bool) {
        let (mut all, mut parity) = (vec![""; self.axes.len()], 0);
        for (axes, mut offset) in
            self.directions().into_iter().zip([place % self.size()[0], place / self.size()[0]])
        {
            for &axis in axes.iter().rev() {
                all[axis] = &self.axes[axis][offset % self.axes[axis].len()];
                parity += if axis == axes[0] && (axes.len() > 1 || self.axes.len() == 2) {
                    offset
                } else {
                    0
                };
                offset /= self.axes[axis].len();
            }
        }
        (all, parity % 2 == 0)
    }

    /// The name of each column, or of each row from the bottom.
    pub(super) fn names(&self, direction: usize) -> Vec<String> {
        let (axes, stride) = (self.directions()[direction], [1, self.size()[0]][direction]);
        let name =
            |at: usize| axes.iter().map(|&axis| self.coordinates(at * stride).0[axis]).collect();
        (0..self.size()[direction]).map(name).collect()
    }

    /// The place of a fact that lies on the board, and what it says stands there.
    pub(super) fn content(&self, fact: &[&str]) -> Option<(usize, String)> {
        let index = self.relations.iter().position(|relation| {
            Some(&relation.0.as_str()) == fact.first() && relation.1 == fact.len()
        })?;
        let start = self.relations[index].2;
        let rest = [&fact[1..start], &fact[start + self.axes.len()..]].concat();
        let is_plain =
            !rest.is_empty() && (index == 0 || fact[0].to_ascii_lowercase().contains("cell"));
        Some((
            self.place(&fact[start..])?,
            [&fact[..usize::from(!is_plain)], &rest].concat().join(" "),
        ))
    }

    /// The places that a move or a percept names, in order.
    pub(super) fn places_in(&self, text: &str) -> Vec<usize> {
        let (words, mut places, mut at) = (words(text), Vec::new(), 1);
        while at < words.len() {
            let place = self.place(&words[at..]);
            at += if place.is_some() { self.axes.len() } else { 1 };
            places.extend(place);
        }
        places
    }
}
