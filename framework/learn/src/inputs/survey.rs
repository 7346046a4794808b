//! Finding a game's features, by playing it at random. Every other game follows its rule of thumb, if it
//! has one, since random play may never get far.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use bluffkit_core::game::{FactName, InfoKey};
use bluffkit_core::{Rng, Ruleset, Seat, Seed, Wire};
use nohash_hasher::IntMap;

use super::cards::Pack;
use super::encoder::MOST_OPEN;
use super::first_look::{FirstLook, LONGEST_GAME};
use super::memory::RECENT;
use super::secrecy::dealt_bits;
use super::vocabulary::{ADVISED, Block, Numbers, Sources};
use super::{AutoEncoder, Playthrough, Vocabulary};
use crate::network::BLOCK;

/// How many decisions are counted, and how many of those are kept to look for secrets in.
const DECISIONS: usize = 30_000;
const KEPT: usize = 4000;
/// The most features that have an input or a key to themselves.
const MOST_INPUTS: usize = 3000;
const MOST_KEYS: usize = 320;
/// The secrets fill up the outputs' last block, and are at least so many.
const FEWEST_SECRETS: usize = 16;
/// Where a seat is told more percepts than this in a round, the order of the first means little.
const SHORT_ROUND: u32 = 24;

/// What random play shows of a game. It follows from the rules alone.
pub struct Survey {
    /// Its inputs and keys.
    pub vocabulary: Vocabulary,
    /// Whether every seat is told of every step.
    pub is_open: bool,
    /// The steps after which a game is given up: far more than any random one took.
    pub longest: u32,
    /// The root mean square of the payoffs, on a scale of -1 to 1.
    pub payoff_size: f32,
    /// The standard deviation of the first seat's payoff, on that scale.
    pub payoff_deviation: f32,
    /// The decisions in a game.
    pub length: f32,
    /// About how many bits chance tells a seat in secret before the first of those.
    pub dealt_bits: f32,
    /// Inputs that another seat, counted from this one, often has when this one does not.
    pub secrets: Vec<(u8, u16)>,
}

/// The features of how things stood at one decision, and at each other seat's latest.
type Standings = Vec<Option<Arc<[FactName]>>>;

#[derive(Default)]
struct Counts {
    inputs: IntMap<u64, u32>,
    keys: IntMap<u64, u32>,
    standings: Vec<Standings>,
    games: usize,
    /// The decisions in the games by the rule.
    decisions: usize,
}

impl Survey {
    /// Surveys a game, which takes about a second.
    pub fn of(game: &Ruleset) -> Survey {
        let rng = &mut Seed(0).rng();
        let (look, layouts) = (FirstLook::at(game, rng), game.aids().layouts);
        let blocks = Block::all(&layouts);
        let own = [0, 1].map(|side| blocks.iter().map(|block| block.sizes[side]).sum::<u16>());
        let is_encoded = own[0] > 0 && !layouts.iter().any(|layout| layout.usual && layout.is_slow);
        let view = look.has_view && !is_encoded;
        // Where nothing is hidden, the past adds nothing to a picture of the present.
        let needs_past = !(look.is_open && (view || is_encoded || look.has_snapshots));
        let sources = Sources {
            view,
            snapshot: !view && !is_encoded,
            recent: match (needs_past, view || is_encoded) {
                (false, _) => 1,
                (true, true) => game.seats().clamp(2, RECENT) as u8,
                (true, false) => RECENT as u8,
            },
            opening: needs_past && look.round_length <= SHORT_ROUND,
            events: !view && !is_encoded && !look.has_snapshots,
            heap: needs_past && own[0] == 0,
            advice: look.has_advice,
        };
        let mut vocabulary =
            Vocabulary { sources, blocks, largest: look.largest(), ..Vocabulary::default() };
        if !look.is_open && !is_encoded {
            let encoder = AutoEncoder::new(game, vocabulary.clone().into());
            let mut play = Playthrough::new(encoder, LONGEST_GAME);
            vocabulary.pack = Pack::discover(&mut play, &mut Seed(1).rng());
            vocabulary.sources.events &= vocabulary.pack.is_none();
        }
        let mut counts = Counts::of(game, &vocabulary, rng);
        counts.keys.extend(look.has_advice.then_some((ADVISED.0, u32::MAX)));
        let (inputs, keys) =
            (commonest(&counts.inputs, MOST_INPUTS), commonest(&counts.keys, MOST_KEYS));
        vocabulary.inputs = Numbers::new(own[0], &inputs, 64 + inputs.len() / 8);
        vocabulary.keys = Numbers::new(own[1], &keys, 8 + keys.len() / 8);
        let outputs = usize::from(vocabulary.keys()) + 1;
        let room = (outputs + FEWEST_SECRETS).next_multiple_of(BLOCK) - outputs;
        let games = counts.games / 2 + 1;
        Survey {
            secrets: counts.secrets(&vocabulary.inputs, if look.is_open { 0 } else { room }),
            vocabulary,
            is_open: look.is_open,
            longest: 1000.max(4 * look.longest),
            payoff_size: look.payoff_size,
            payoff_deviation: look.payoff_deviation,
            length: (counts.decisions as f32 / games as f32).max(1.0),
            dealt_bits: dealt_bits(game, &mut Seed(2).rng()),
        }
    }
}

impl Counts {
    fn of(game: &Ruleset, vocabulary: &Vocabulary, rng: &mut Rng) -> Counts {
        let encoder = AutoEncoder::new(game, vocabulary.clone().into());
        let (mut play, mut counts) = (Playthrough::new(encoder, LONGEST_GAME), Counts::default());
        let mut latest: Standings = vec![None; game.seats()];
        for decision in 0..DECISIONS {
            let Some(seat) = play.next_choice(rng) else {
                play.restart();
                latest.fill(None);
                counts.games += 1;
                continue;
            };
            let (features, standing) =
                play.encoder.gather_features(&play.memories[seat.index()], &play.actions);
            features
                .iter()
                .for_each(|(feature, _)| *counts.inputs.entry(feature.0).or_default() += 1);
            if decision < KEPT {
                let mut names = Vec::from_iter(features[..standing].iter().map(|&(name, _)| name));
                names.sort_unstable();
                names.dedup();
                latest[seat.index()] = Some(names.into());
                counts.standings.push([&latest[seat.index()..], &latest[..seat.index()]].concat());
            }
            counts.add_actions(&mut play, seat, rng);
            let follows_rule = counts.games % 2 == 0;
            let place = play.draw(seat, follows_rule, rng);
            play.choose(seat, place);
            counts.decisions += usize::from(follows_rule);
        }
        counts
    }

    /// Spelling is slow, so a few actions stand for all.
    fn add_actions(&mut self, play: &mut Playthrough, seat: Seat, rng: &mut Rng) {
        for (key, _) in play.encoder.card_keys() {
            *self.keys.entry(key.0).or_default() += 1;
        }
        let is_input = play.actions.len() <= MOST_OPEN;
        for action in (0..3).filter_map(|_| rng.pick(&play.actions)) {
            let (open, keys) = play.encoder.spell(seat, action);
            *self.inputs.entry(open.0).or_default() += u32::from(is_input);
            keys.iter().for_each(|(key, _)| *self.keys.entry(key.0).or_default() += 1);
        }
    }

    fn secrets(&self, inputs: &Numbers, most: usize) -> Vec<(u8, u16)> {
        let mut unshared = BTreeMap::<(u8, FactName), usize>::new();
        for standings in &self.standings {
            let Some(own) = &standings[0] else { continue };
            for (offset, theirs) in (1..).zip(&standings[1..]) {
                let theirs = theirs.iter().flat_map(|names| names.iter());
                for &name in
                    theirs.filter(|&&name| inputs.knows(name) && own.binary_search(&name).is_err())
                {
                    *unshared.entry((offset, name)).or_default() += 1;
                }
            }
        }
        let mut found = Vec::from_iter(unshared);
        found.sort_by_key(|&(_, count)| Reverse(count.min(self.standings.len() - count)));
        found.iter().take(most).map(|&((offset, name), _)| (offset, inputs.of(name))).collect()
    }
}

/// Those that were met more than once, from the commonest.
fn commonest(counts: &IntMap<u64, u32>, most: usize) -> Vec<FactName> {
    let mut met = Vec::from_iter(counts.iter().filter(|&(_, &count)| count > 1));
    met.sort_unstable_by_key(|&(&name, &count)| (Reverse(count), name));
    met.iter().take(most).map(|&(&name, _)| FactName(name)).collect()
}

impl Vocabulary {
    /// A hash of the encodings in some random play. It changes with what the game tells and shows.
    pub fn fingerprint(self: &Arc<Self>, game: &Ruleset) -> u64 {
        let mut play = Playthrough::new(AutoEncoder::new(game, self.clone()), LONGEST_GAME);
        let (rng, mut hash) = (&mut Seed(0).rng(), InfoKey::default());
        for _ in 0..200 {
            let Some(seat) = play.next_choice(rng) else {
                play.restart();
                continue;
            };
            let encoding = play.encode(seat);
            for entries in encoding.actions().chain([encoding.inputs()]) {
                hash = hash.after(&entries.to_vec().to_wire());
            }
            play.choose(seat, rng.below(play.actions.len()));
        }
        hash.0
    }
}
