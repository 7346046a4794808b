//! What one seat keeps of its percepts.

use std::collections::VecDeque;
use std::sync::Arc;

use bluffkit_core::game::{Fact, FactName, Facts, ONE, Perspective};
use bluffkit_core::{Ruleset, Seat, WireError};

use super::cards::Tally;
use super::vocabulary::{Feature, Vocabulary, WIDE};

/// A percept with more facts than this is taken for a picture of the game. Only what differs from
/// the last such is news.
pub(super) const SHORT: usize = 8;
/// How many percepts are kept by their age, and how many by their order.
pub(super) const RECENT: usize = 6;
const OPENING: u32 = 16;
/// News with more features than this goes only to the heap.
const BRIEF: usize = 32;
/// The size of the heap, and how many of its first features it never drops.
const HEAP: usize = 128;
const KEPT: usize = 32;

/// How many of the first codes are kept, to know them when they come again.
const CODES: usize = 48;
/// A fact whose values stay below this is no code, but perhaps a seat or a kind.
const SMALL: u64 = 8;

// What each feature is a feature of.
const NOW: u64 = 0;
const EVER: u64 = 1;
const AGED: u64 = 1 << 8;
const ORDERED: u64 = 2 << 8;
const PHASED: u64 = 3 << 8;

/// All that an [`AutoEncoder`](super::AutoEncoder) has of one seat. Only that seat's percepts go into it.
#[derive(Clone)]
pub struct Memory {
    pub(super) seat: Seat,
    pub(super) view: Option<View>,
    /// The rounds that have ended, and the percepts since.
    rounds: u32,
    percepts: u32,
    snapshot: Vec<Fact>,
    /// The latest news, newest last, and how many features each has.
    recent: VecDeque<Feature>,
    lengths: [u8; RECENT],
    opening: Vec<Feature>,
    heap: Vec<Feature>,
    codes: Vec<Fact>,
    pub(super) tally: Tally,
}

/// A view that can be copied, even if its game cannot do that.
pub(super) struct View {
    pub(super) view: Box<dyn Perspective>,
    /// In that case, what it was made from.
    source: Option<Source>,
}

/// A game, a seat and its percepts.
type Source = (Ruleset, Seat, Vec<Arc<[u8]>>);

impl View {
    pub(super) fn new(game: &Ruleset, seat: Seat, can_fork: bool) -> View {
        View {
            view: game.view(seat),
            source: (!can_fork).then(|| (game.clone(), seat, Vec::new())),
        }
    }

    pub(super) fn observe(&mut self, percept: &[u8]) -> Result<(), WireError> {
        self.view.observe(percept)?;
        self.source.iter_mut().for_each(|(.., percepts)| percepts.push(percept.into()));
        Ok(())
    }
}

impl Clone for View {
    fn clone(&self) -> View {
        let view = match &self.source {
            None => self.view.fork().expect("a game that has copied one view can copy any"),
            Some((game, seat, percepts)) => {
                let mut view = game.view(*seat);
                percepts.iter().for_each(|percept| _ = view.observe(percept));
                view
            }
        };
        View { view, source: self.source.clone() }
    }
}

impl Memory {
    pub(super) fn new(seat: Seat, view: Option<View>) -> Memory {
        let (snapshot, recent, lengths, opening, heap, codes) = Default::default();
        Memory {
            seat,
            view,
            rounds: 0,
            percepts: 0,
            snapshot,
            recent,
            lengths,
            opening,
            heap,
            codes,
            tally: Tally::default(),
        }
    }

    /// How many rounds have ended, after each of which it forgot the earlier percepts.
    pub fn rounds(&self) -> u32 {
        self.rounds
    }

    /// Forgets all, for a new game, and keeps its buffers.
    pub(super) fn restart(&mut self, view: Option<View>) {
        self.forget();
        (self.view, self.rounds) = (view, 0);
    }

    fn forget(&mut self) {
        (self.percepts, self.lengths, self.tally) = (0, [0; _], Tally::default());
        self.snapshot.clear();
        self.recent.clear();
        self.opening.clear();
        self.heap.clear();
        self.codes.clear();
    }

    /// Takes in a percept's facts, and replaces `news` with the features of what is new in them.
    pub(super) fn learn(
        &mut self,
        facts: &Facts,
        vocabulary: &Vocabulary,
        seats: usize,
        news: &mut Vec<Feature>,
    ) {
        if facts.begins_round() {
            self.forget();
            self.rounds += 1;
        }
        news.clear();
        if facts.list().is_empty() {
            return;
        }
        if facts.list().len() > SHORT {
            self.replace_snapshot(facts.list(), |fact| vocabulary.expand(fact, news));
        } else {
            facts.list().iter().for_each(|&fact| vocabulary.expand(fact, news));
        }
        vocabulary.pack.iter().for_each(|pack| self.tally.note(pack, news, seats));
        let brief = if news.len() <= BRIEF { &news[..] } else { &[] };
        self.recent.drain(..usize::from(self.lengths[0]));
        self.recent.extend(brief);
        self.lengths.rotate_left(1);
        self.lengths[RECENT - 1] = brief.len() as u8;
        if vocabulary.sources.opening && self.percepts < OPENING {
            let order = ORDERED + u64::from(self.percepts);
            self.opening.extend(brief.iter().map(|&(name, value)| (name.part(order), value)));
        }
        if vocabulary.sources.heap {
            news.iter().for_each(|&(name, value)| self.pile_up((name.part(EVER), value)));
        }
        if vocabulary.sources.events {
            self.relate(facts.list(), vocabulary, PHASED + u64::from(self.percepts) % seats as u64);
        }
        self.percepts += 1;
    }

    /// Where percepts are events, they leave a seat to keep its own books. For those the heap notes
    /// when a code comes again under another name, as a card that was dealt and is now played. It also
    /// counts each such echo and each small fact by its `phase`, its place in a circuit of the table.
    fn relate(&mut self, facts: &[Fact], vocabulary: &Vocabulary, phase: u64) {
        let (one, known) = (ONE.into(), self.codes.len());
        for &fact in facts {
            let largest = vocabulary.largest.get(&fact.name.0).copied().unwrap_or(0);
            let is_short = facts.len() <= SHORT;
            if largest < SMALL {
                if is_short {
                    self.pile_up((fact.name.part(fact.value as u64).part(phase), one));
                }
                continue;
            }
            let is_echoed =
                |earlier: &&Fact| earlier.value == fact.value && earlier.name != fact.name;
            if let Some(earlier) = self.codes[..known].iter().find(is_echoed).filter(|_| is_short) {
                let echo = fact.name.part(earlier.name.0);
                self.pile_up((echo.part(phase), one));
                self.pile_up((echo.part(fact.value as u64), one));
            } else if largest < WIDE {
                self.codes.push(fact);
            } else {
                let bits = (0..64).filter(|bit| fact.value >> bit & 1 == 1);
                self.codes.extend(bits.map(|value| Fact { value, ..fact }));
            }
        }
        self.codes.truncate(CODES);
    }

    fn replace_snapshot(&mut self, facts: &[Fact], mut tell: impl FnMut(Fact)) {
        // Most facts follow the same fact as they did before.
        let mut next = 0;
        for &fact in facts {
            let (earlier, later) = self.snapshot.split_at(next);
            match later.iter().position(|&old| old == fact) {
                Some(offset) => next += offset + 1,
                None if earlier.contains(&fact) => {}
                None => tell(fact),
            }
        }
        facts.clone_into(&mut self.snapshot);
    }

    fn pile_up(&mut self, (name, value): Feature) {
        if let Some((_, sum)) = self.heap.iter_mut().find(|(known, _)| *known == name) {
            *sum = sum.saturating_add(value);
            return;
        }
        if self.heap.len() == HEAP {
            self.heap.remove(KEPT);
        }
        self.heap.push((name, value));
    }

    /// Adds the features that may be hidden from other seats, given the view's facts.
    pub(super) fn standing(&self, view: &[Fact], vocabulary: &Vocabulary, out: &mut Vec<Feature>) {
        let (start, snapshot) =
            (out.len(), self.snapshot.iter().filter(|_| vocabulary.sources.snapshot));
        view.iter().chain(snapshot).for_each(|&fact| vocabulary.expand(fact, out));
        out[start..].iter_mut().for_each(|(name, _)| *name = name.part(NOW));
        out.extend(&self.heap);
    }

    /// Adds the features of how things came about.
    pub(super) fn course(&self, vocabulary: &Vocabulary, seats: usize, out: &mut Vec<Feature>) {
        let clocks = [self.seat.0.into(), self.percepts.min(127), self.percepts % seats as u32];
        let clock = |(index, count): (u64, u32)| (FactName(index).part(count.into()), ONE.into());
        out.extend((0..).zip(clocks).map(clock));
        out.extend(&self.opening);
        let mut recent = self.recent.iter().rev();
        for (age, &length) in
            (AGED..).zip(self.lengths.iter().rev().take(vocabulary.sources.recent.into()))
        {
            let news = recent.by_ref().take(length.into());
            out.extend(news.map(|&(name, value)| (name.part(age), value)));
        }
    }
}
