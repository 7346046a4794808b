//! From a seat's memory and actions to an encoding.

use std::ops::Range;
use std::sync::Arc;

use bluffkit_core::game::{Encoding, Entry, FactName, Facts, ONE};
use bluffkit_core::{Action, Broken, Ruleset, Seat, WireError};
use nohash_hasher::IntMap;

use super::cards::Outlook;
use super::memory::View;
use super::vocabulary::{Feature, squeezed};
use super::{Memory, Vocabulary};

/// With more legal actions than this, they are not inputs as well.
pub(super) const MOST_OPEN: usize = 48;
/// How many actions' keys are kept, to save spelling them again.
const MOST_NAMED: usize = 1 << 16;

/// Encodes any game for a network. It has the buffers, and serves any number of [`Memory`]s.
pub struct AutoEncoder {
    game: Ruleset,
    vocabulary: Arc<Vocabulary>,
    can_fork: bool,
    facts: Facts,
    features: Vec<Feature>,
    /// By input, the sum of its features' values; and the inputs that have one.
    sums: Vec<i32>,
    used: Vec<u16>,
    /// For each action that has been met, the input that says that it is open, and its keys.
    named: IntMap<u64, (u16, Range<usize>)>,
    named_keys: Vec<Entry>,
    blocks: Vec<Encoding>,
    /// The features of the legal actions' cards, end to end, and where each action's end.
    card_keys: Vec<Feature>,
    card_ends: Vec<usize>,
    advice: Vec<(Action, f32)>,
    encoding: Encoding,
}

impl AutoEncoder {
    /// An encoder for the game that the vocabulary was made for.
    pub fn new(game: &Ruleset, vocabulary: Arc<Vocabulary>) -> AutoEncoder {
        AutoEncoder {
            game: game.clone(),
            can_fork: game.view(Seat(0)).fork().is_some(),
            facts: Facts::new(game.info(), Seat(0)),
            features: Vec::new(),
            sums: vec![0; vocabulary.inputs().into()],
            used: Vec::new(),
            named: IntMap::default(),
            named_keys: Vec::new(),
            blocks: vec![Encoding::default(); vocabulary.blocks.len()],
            card_keys: Vec::new(),
            card_ends: Vec::new(),
            advice: Vec::new(),
            encoding: Encoding::default(),
            vocabulary,
        }
    }

    /// The game.
    pub fn game(&self) -> &Ruleset {
        &self.game
    }

    /// The memory of a seat that has been told nothing.
    pub fn memory(&self, seat: Seat) -> Memory {
        Memory::new(seat, self.view(seat))
    }

    pub(super) fn view(&self, seat: Seat) -> Option<View> {
        let Vocabulary { sources, blocks, .. } = &*self.vocabulary;
        let is_needed = sources.view || sources.advice || !blocks.is_empty();
        is_needed.then(|| View::new(&self.game, seat, self.can_fork))
    }

    /// Adds the next percept of a memory's seat.
    pub fn observe(&mut self, memory: &mut Memory, percept: &[u8]) -> Result<(), WireError> {
        self.facts.restart(memory.seat);
        self.game.percept_facts(percept, &mut self.facts)?;
        memory.view.iter_mut().try_for_each(|view| view.observe(percept))?;
        memory.learn(&self.facts, &self.vocabulary, self.game.seats(), &mut self.features);
        Ok(())
    }

    /// The features of what was new in the percept that was just observed.
    pub(super) fn news(&self) -> &[Feature] {
        &self.features
    }

    /// Encodes what a seat knows on its turn, with its legal actions.
    pub fn encode(&mut self, memory: &Memory, actions: &[Action]) -> &Encoding {
        self.encoding.clear();
        self.encode_own_blocks(memory, actions);
        self.gather_features(memory, actions);
        let advice_key = self.vocabulary.advice_key();
        if let Some(View { view, .. }) = memory.view.as_ref().filter(|_| advice_key.is_some()) {
            view.advice(&mut self.advice);
        }
        for &(feature, value) in &self.features {
            let input = self.vocabulary.inputs.of(feature);
            self.used.push(input);
            self.sums[usize::from(input)] += i32::from(value);
        }
        for input in self.used.drain(..) {
            self.encoding
                .input(input, squeezed(std::mem::take(&mut self.sums[usize::from(input)])));
        }
        for (place, &action) in actions.iter().enumerate() {
            let (open, keys) = self.keys_of(memory.seat, action);
            if actions.len() <= MOST_OPEN {
                self.encoding.input(open, ONE);
            }
            let mut first = 0;
            for (block, own) in self.vocabulary.blocks.iter().zip(&self.blocks) {
                for &(key, value) in own.keys(place) {
                    self.encoding
                        .key(first + within(&self.game, &block.name, key, block.sizes[1]), value);
                }
                first += block.sizes[1];
            }
            if let Some(&end) = self.card_ends.get(place) {
                let start = place.checked_sub(1).map_or(0, |before| self.card_ends[before]);
                for &(feature, value) in &self.card_keys[start..end] {
                    self.encoding.key(self.vocabulary.keys.of(feature), value as i8);
                }
            }
            if let Some(key) = advice_key {
                self.encoding.key(key, advice_value(&self.advice, action));
            }
            self.encoding.action(&self.named_keys[keys]);
        }
        &self.encoding
    }

    /// The game's advice on the turn that was just encoded, if it gives any.
    pub(super) fn advice(&self) -> Option<&[(Action, f32)]> {
        self.vocabulary.sources.advice.then_some(&self.advice)
    }

    /// The features of the cards of the actions for which features were just gathered.
    pub(super) fn card_keys(&self) -> &[Feature] {
        &self.card_keys
    }

    fn encode_own_blocks(&mut self, memory: &Memory, actions: &[Action]) {
        let (Some(View { view, .. }), mut first) = (&memory.view, 0) else { return };
        for (block, own) in self.vocabulary.blocks.iter().zip(&mut self.blocks) {
            view.encode(block.index, actions, own);
            for &(input, value) in own.inputs() {
                self.encoding
                    .input(first + within(&self.game, &block.name, input, block.sizes[0]), value);
            }
            first += block.sizes[0];
        }
    }

    /// Lists a memory's features, and says how many of the first are of how things stand.
    pub(super) fn gather_features(
        &mut self,
        memory: &Memory,
        actions: &[Action],
    ) -> (&[Feature], usize) {
        self.facts.restart(memory.seat);
        if let Some(View { view, .. }) =
            memory.view.as_ref().filter(|_| self.vocabulary.sources.view)
        {
            view.view_facts(&mut self.facts);
        }
        self.features.clear();
        memory.standing(self.facts.list(), &self.vocabulary, &mut self.features);
        let standing = self.features.len();
        if let Some(pack) = &self.vocabulary.pack {
            let outlook =
                Outlook::new(pack, memory.tally, self.game.seats(), &self.features, actions);
            outlook.add_inputs(&mut self.features);
            self.card_keys.clear();
            self.card_ends.clear();
            for &action in actions {
                outlook.add_keys(action, &mut self.card_keys);
                self.card_ends.push(self.card_keys.len());
            }
        }
        memory.course(&self.vocabulary, self.game.seats(), &mut self.features);
        (&self.features, standing)
    }

    /// The feature that says that an action is open, and those of its notation.
    pub(super) fn spell(&mut self, seat: Seat, action: Action) -> (FactName, &[Feature]) {
        let name = self.game.name(seat.into(), action);
        self.facts.restart(seat);
        self.facts.text("action", &name);
        self.features.clear();
        self.facts.list().iter().for_each(|&fact| self.vocabulary.expand(fact, &mut self.features));
        (FactName::from("open").word(&name), &self.features)
    }

    fn keys_of(&mut self, seat: Seat, action: Action) -> (u16, Range<usize>) {
        let hash = FactName(seat.0.into()).part(action.0).0;
        if let Some(known) = self.named.get(&hash) {
            return known.clone();
        } else if self.named.len() == MOST_NAMED {
            self.named.clear();
            self.named_keys.clear();
        }
        let (start, (open, _)) = (self.named_keys.len(), self.spell(seat, action));
        let key = |&(name, value): &Feature| (self.vocabulary.keys.of(name), value as i8);
        self.named_keys.extend(self.features.iter().map(key));
        let known = (self.vocabulary.inputs.of(open), start..self.named_keys.len());
        self.named.entry(hash).or_insert(known).clone()
    }
}

/// Four for the rule's favourite, and one less for each factor of e by which an action falls short of
/// that. As a logit it gives back nearly the rule's own odds.
fn advice_value(advice: &[(Action, f32)], action: Action) -> i8 {
    let top = advice.iter().fold(f32::MIN_POSITIVE, |top, &(_, weight)| top.max(weight));
    let weight = advice.iter().find(|&&(advised, weight)| advised == action && weight > 0.0);
    weight.map_or(0, |&(_, weight)| {
        (f32::from(ONE) * (4.0 + libm::logf(weight / top))).max(0.0) as i8
    })
}

fn within(game: &Ruleset, block: &str, index: u16, size: u16) -> u16 {
    if index >= size {
        let cause = format!("its block `{block}` has no entry {index}");
        Broken { part: game.id().into(), cause }.raise()
    }
    index
}
