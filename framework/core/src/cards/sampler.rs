//! Worlds that fit a seat's view, each as likely as it makes the others' choices.
//!
//! The [belief](super::belief) draws worlds that fit the cards exactly. Where other seats have made
//! choices, or a profiler has an opinion, a Metropolis chain weighs them: it proposes a fresh draw or a
//! swap of two cards, and accepts by the ratio of the two worlds' weights.

use super::belief::{self, CountedCase, Slot};
use super::event::Event;
use super::pack::{Ids, ids};
use super::pile::Piles;
use super::{CardGame, CardState, CardView, Pile, WithDeck};
use crate::game::Sampler;
use crate::{Rng, Seat};

/// The chain's steps before the first world, and between worlds. Every fourth is a fresh draw.
const WARM_UP: usize = 160;
const STEPS: usize = 12;
/// The weight of a choice that could not have been made. Above 0, it lets the chain find its way out.
const IMPOSSIBLE: f64 = 1e-9;

type View<G> = CardView<<G as CardGame>::Table, <G as CardGame>::Move>;

impl<G: CardGame> WithDeck<G> {
    /// A source of states that fit a view.
    pub fn sampler(&self, view: &View<G>) -> Box<dyn Sampler<WithDeck<G>>> {
        let hidden = self.pack.kinds.all & !view.piles.placed();
        let (counted, proposal) = (view.hidden.counted(hidden), World::default());
        Box::new(Chain { counted, hidden, odds: Vec::new(), current: None, proposal })
    }
}

struct Chain {
    counted: Vec<CountedCase>,
    hidden: Ids,
    /// For each profiled seat and each kind, how much the profile multiplies the odds that it holds one.
    odds: Vec<(Seat, Vec<f64>)>,
    current: Option<World>,
    proposal: World,
}

#[derive(Clone, Default)]
struct World {
    case: usize,
    /// By slot.
    cards: Vec<u8>,
    log_weight: f64,
}

impl<G: CardGame> Sampler<WithDeck<G>> for Chain {
    fn believe(&mut self, rules: &WithDeck<G>, view: &View<G>, subject: Seat, marginals: &[f64]) {
        let kinds = &rules.pack.kinds;
        self.odds.retain(|&(other, _)| other != subject);
        // A game with an extractor of its own has other objects.
        if marginals.len() != 2 * kinds.among(kinds.all).count() {
            return;
        }
        let chances = view.chances(kinds, |pile| pile.holder() == Some(subject));
        let odds = |chance: f64| chance.clamp(0.01, 0.99) / (1.0 - chance.clamp(0.01, 0.99));
        let mut ratios = vec![1.0; kinds.len()];
        for (kind, labels) in kinds.among(kinds.all).map(usize::from).zip(marginals.chunks(2)) {
            ratios[kind] = odds(labels[1]) / odds(chances[kind]);
        }
        self.odds.push((subject, ratios));
        self.current = None;
    }

    fn sample(
        &mut self,
        rules: &WithDeck<G>,
        view: &View<G>,
        rng: &mut Rng,
    ) -> Option<CardState<G::Table>> {
        if self.counted.is_empty() || view.is_dealing {
            return None;
        }
        let steps = match self.current {
            _ if view.past.is_empty() && self.odds.is_empty() => 1,
            Some(_) => STEPS,
            None => WARM_UP,
        };
        for step in 0..steps {
            if !self.propose(step % 4 == 0, rng) {
                continue;
            }
            self.proposal.log_weight = self.log_weight(rules, view, &self.proposal);
            let current = self.current.get_or_insert_with(|| self.proposal.clone());
            if rng.chance(libm::exp(self.proposal.log_weight - current.log_weight)) {
                std::mem::swap(current, &mut self.proposal);
            }
        }
        Some(CardState {
            table: view.table.clone(),
            piles: self.piles(&view.piles, self.current.as_ref()?),
        })
    }
}

impl Chain {
    /// Makes a proposal, unless the swap that it tries changes nothing or is ruled out.
    fn propose(&mut self, is_fresh: bool, rng: &mut Rng) -> bool {
        let Chain { counted, proposal, .. } = self;
        let Some(current) = self.current.as_ref().filter(|_| !is_fresh) else {
            proposal.case = belief::draw(counted, &mut proposal.cards, rng);
            return true;
        };
        let slots = &counted[current.case].slots;
        let held = (0..slots.len()).filter(|&slot| slots[slot].pile.holder().is_some());
        let Some(first) = held.clone().nth(rng.below(held.count())) else { return false };
        let second = rng.below(slots.len());
        let place = |slot: &Slot| (slot.pile, slot.position);
        proposal.case = current.case;
        proposal.cards.clone_from(&current.cards);
        proposal.cards.swap(first, second);
        place(&slots[first]) != place(&slots[second])
            && [first, second].iter().all(|&slot| slots[slot].allows(proposal.cards[slot]))
    }

    fn piles(&self, seen: &Piles, world: &World) -> Piles {
        let mut piles = seen.clone();
        for (slot, &id) in self.counted[world.case].slots.iter().zip(&world.cards) {
            piles.fill(id, slot.pile, slot.position);
        }
        piles
    }

    /// Undoes the steps that the view remembers, to see each choice as its maker did.
    fn log_weight<G: CardGame>(&self, rules: &WithDeck<G>, view: &View<G>, world: &World) -> f64 {
        let (mut piles, kinds) = (self.piles(&view.piles, world), &rules.pack.kinds);
        let mut weight = Product::default();
        for (seat, ratios) in &self.odds {
            let held = piles.ids(Pile::Hand(*seat)) | piles.ids(Pile::Outward(*seat));
            kinds.among(held).for_each(|kind| weight.times(ratios[usize::from(kind)]));
        }
        for step in view.past.iter().rev() {
            for &event in step.events.iter().rev() {
                let copies = self.undo(event, &mut piles, |kind| kinds.copies(kind));
                // The belief counted each copy in the hand as a way to play the card, but it is one move.
                if copies > 1 && step.choice.is_some() {
                    weight.times(1.0 / f64::from(copies));
                }
            }
            let Some((seat, chosen, table)) = &step.choice else { continue };
            if seat.index() < rules.names.len() && piles.seen_by(*seat) & self.hidden != 0 {
                let likelihood = rules.likelihood(table, &rules.sight_of(&piles, *seat), *chosen);
                weight.times(f64::from(likelihood).max(IMPOSSIBLE));
            }
        }
        weight.log()
    }

    /// Moves the cards back, and returns how many copies a heap then has of the card that left it.
    fn undo(&self, event: Event, piles: &mut Piles, copies: impl Fn(u8) -> Ids) -> u32 {
        match event {
            Event::Passed { kind, from, position, to } => {
                let alike = kind.map_or(Ids::MAX, copies);
                let there = piles.ids(to) & alike;
                let last =
                    ids(there).filter(|&id| usize::from(piles.position(id)) + 1 == piles.len(to));
                let id = last.chain(ids(there & !self.hidden)).chain(ids(there)).next();
                let Some(id) = id else { return 0 };
                piles.take(id, to);
                piles.insert(id, from, position);
                let is_named = kind.is_some() && !from.is_ordered();
                if is_named { (piles.ids(from) & alike).count_ones() } else { 0 }
            }
            Event::Joined { from, to, .. } => {
                for id in ids(piles.ids(to)) {
                    piles.take(id, to);
                    piles.put(id, from);
                }
                0
            }
            _ => 0,
        }
    }
}

/// A product of many small numbers.
struct Product {
    factor: f64,
    log: f64,
}

impl Default for Product {
    fn default() -> Product {
        Product { factor: 1.0, log: 0.0 }
    }
}

impl Product {
    fn times(&mut self, factor: f64) {
        self.factor *= factor;
        if !(1e-100..1e100).contains(&self.factor) {
            *self = Product { factor: 1.0, log: self.log() };
        }
    }

    fn log(&self) -> f64 {
        self.log + libm::log(self.factor)
    }
}
