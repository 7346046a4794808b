//! Following each card through what a seat saw, with its face left open for as long as can be.
//!
//! Where the seat could not see which card moved, one is drawn. Each event narrows the faces that
//! some cards may have, and at the end every card is given one of those that are left to it.

use crate::Rng;
use crate::cards::Pile;
use crate::cards::event::Event;
use crate::cards::pack::{Ids, Kinds, ids};
use crate::cards::pile::Piles;

/// How many swaps are tried for each open card, to even out the first guess at the faces.
const SWAPS: usize = 4;

#[derive(Clone, Copy)]
struct Track {
    pile: Pile,
    /// When it came to its pile, which orders the pile.
    arrival: u32,
    /// The cards that it may be.
    faces: Ids,
}

pub(super) struct Tracks<'a> {
    kinds: &'a Kinds,
    tracks: Vec<Track>,
    /// Those of the rounds that are over, each a whole deck.
    earlier: Vec<Track>,
    /// For each card that was passed, its place in `earlier` and `tracks` together.
    passed: Vec<usize>,
    clock: u32,
}

impl<'a> Tracks<'a> {
    /// The stock is open, and every other card is known.
    pub(super) fn new(piles: &Piles, kinds: &'a Kinds) -> Tracks<'a> {
        let mut tracks = Vec::with_capacity(kinds.len());
        for pile in Pile::all() {
            tracks.extend(ids(piles.ids(pile)).map(|id| Track {
                pile,
                arrival: piles.position(id).into(),
                faces: if pile == Pile::Stock { piles.ids(pile) } else { kinds.copies(id) },
            }));
        }
        Tracks { kinds, tracks, earlier: Vec::new(), passed: Vec::new(), clock: u8::MAX.into() }
    }

    /// Takes in an event, unless the draws so far have made it impossible.
    pub(super) fn follow(&mut self, event: Event, rng: &mut Rng) -> Option<()> {
        match event {
            Event::Passed { kind, from, position, to } => {
                let faces = kind.map_or(Ids::MAX, |kind| self.kinds.copies(kind));
                let among = match from.is_ordered() {
                    true => 1 << *self.in_order(from).get(usize::from(position))?,
                    false => self.in_pile(from),
                };
                let index = self.draw(among, faces, rng)?;
                self.narrow(index, faces)?;
                self.shift(index, to);
                self.passed.push(self.earlier.len() + usize::from(index));
            }
            Event::Joined { from, to, .. } => {
                ids(self.in_pile(from)).for_each(|index| self.shift(index, to));
            }
            Event::Shown { kind, pile, copies } => {
                self.choose(pile, self.kinds.copies(kind), copies, rng)?;
            }
            Event::Held { pile, cards } => _ = self.choose(pile, cards, 1, rng)?,
            Event::Counted { pile, cards, count } => {
                let others = self.choose(pile, cards, count, rng)?;
                ids(others).try_for_each(|index| self.narrow(index, !cards))?;
            }
            Event::Hinted { pile, cards, positions } => {
                for (position, index) in self.in_order(pile).into_iter().enumerate() {
                    self.narrow(
                        index,
                        if positions >> position & 1 == 1 { cards } else { !cards },
                    )?;
                }
            }
            Event::Gathered => {
                self.earlier.extend(&self.tracks);
                self.tracks.fill(Track { pile: Pile::Stock, arrival: 0, faces: self.kinds.all });
            }
        }
        Some(())
    }

    /// Gives every card a face, and returns the kind of each that was passed.
    pub(super) fn passed_cards(&self, rng: &mut Rng) -> Option<Vec<u8>> {
        let mut faces = Vec::new();
        for round in self.earlier.chunks(self.tracks.len()).chain([&self.tracks[..]]) {
            faces.extend(assign(round, rng)?);
        }
        Some(self.passed.iter().map(|&index| self.kinds.of(faces[index])).collect())
    }

    /// Some tracks, with a bit for each.
    fn those(&self, test: impl Fn(&Track) -> bool) -> Ids {
        let each = self.tracks.iter().enumerate();
        each.fold(0, |set, (index, track)| set | Ids::from(test(track)) << index)
    }

    fn in_pile(&self, pile: Pile) -> Ids {
        self.those(|track| track.pile == pile)
    }

    fn in_order(&self, pile: Pile) -> Vec<u8> {
        let mut order = Vec::from_iter(ids(self.in_pile(pile)));
        order.sort_by_key(|&index| self.tracks[usize::from(index)].arrival);
        order
    }

    fn shift(&mut self, index: u8, to: Pile) {
        self.clock += 1;
        let track = &mut self.tracks[usize::from(index)];
        (track.pile, track.arrival) = (to, self.clock);
    }

    /// One of some tracks, each by its chance of having one of these faces.
    fn draw(&self, among: Ids, faces: Ids, rng: &mut Rng) -> Option<u8> {
        let chance = |index: u8| {
            let open = self.tracks[usize::from(index)].faces;
            f64::from((open & faces).count_ones()) / f64::from(open.count_ones())
        };
        let index = ids(among).nth(rng.weighted(ids(among).map(chance)))?;
        (chance(index) > 0.0).then_some(index)
    }

    /// Has `count` cards of a pile be among these, and returns the pile's other tracks. Any that is
    /// sure to be is taken first, so that no more is assumed than was told.
    fn choose(&mut self, pile: Pile, cards: Ids, count: u8, rng: &mut Rng) -> Option<Ids> {
        let mut others = self.in_pile(pile);
        for _ in 0..count {
            let sure = others & self.those(|track| track.faces & !cards == 0);
            let index = ids(sure).next().or_else(|| self.draw(others, cards, rng))?;
            self.narrow(index, cards)?;
            others &= !(1 << index);
        }
        Some(others)
    }

    /// Once as many tracks are held to some faces as there are faces, no other can have one.
    fn narrow(&mut self, index: u8, faces: Ids) -> Option<()> {
        let track = &mut self.tracks[usize::from(index)];
        if track.faces & !faces == 0 {
            return Some(());
        }
        track.faces &= faces;
        let left = Some(track.faces).filter(|&left| left != 0)?;
        let holders = self.those(|track| track.faces & !left == 0);
        if holders.count_ones() == left.count_ones() {
            let others = self.tracks.iter_mut().filter(|track| track.faces & !left != 0);
            others.for_each(|track| track.faces &= !left);
        }
        (holders.count_ones() <= left.count_ones()).then_some(())
    }
}

/// A different card for each track, drawn nearly evenly from all the ways that fit.
fn assign(tracks: &[Track], rng: &mut Rng) -> Option<Vec<u8>> {
    let mut order = Vec::from_iter(0..tracks.len());
    rng.shuffle(&mut order);
    order.sort_by_key(|&index| tracks[index].faces.count_ones());
    let mut matching = Matching { tracks, holders: [0; _], taken: 0, tried: 0 };
    for &index in &order {
        matching.tried = 0;
        matching.give(index, rng)?;
    }
    let mut faces = vec![0; tracks.len()];
    ids(matching.taken).for_each(|id| faces[matching.holders[usize::from(id)]] = id);

    order.retain(|&index| tracks[index].faces.count_ones() > 1);
    for _ in 0..SWAPS * order.len() {
        let (first, second) = (rng.pick(&order)?, rng.pick(&order)?);
        if tracks[first].faces >> faces[second] & tracks[second].faces >> faces[first] & 1 == 1 {
            faces.swap(first, second);
        }
    }
    Some(faces)
}

/// Kuhn's bipartite matching of tracks to cards.
struct Matching<'a> {
    tracks: &'a [Track],
    /// By card.
    holders: [usize; Ids::BITS as usize],
    taken: Ids,
    tried: Ids,
}

impl Matching<'_> {
    fn give(&mut self, index: usize, rng: &mut Rng) -> Option<()> {
        let faces = self.tracks[index].faces;
        let free = faces & !self.taken;
        let id = ids(free).nth(rng.below(free.count_ones() as usize)).or_else(|| {
            let untried = faces & !self.tried;
            self.tried |= untried;
            ids(untried).find(|&id| self.give(self.holders[usize::from(id)], rng).is_some())
        })?;
        self.holders[usize::from(id)] = index;
        self.taken |= 1 << id;
        Some(())
    }
}
