//! Labels, knowledge, samplers and twins.

use std::cell::RefCell;
use std::ffi::c_void;
use std::ptr::null_mut;
use std::sync::Arc;

use bluffkit_core::game::facets::secrets::{RulesSecrets, ViewSecrets, WorldSecrets};
use bluffkit_core::game::{Capability, Guess, History, Rules, Simulator, World};
use bluffkit_core::profiling::Label;
use bluffkit_core::{Action, Mover, Rng, Seat};

use crate::abi::{self, BkBytes, BkGame, BkRng, BkSink, BkStep};
use crate::export::game::{WorldHandle, known, rules, with, world, world_mut};
use crate::export::{Stop, calls, free, give};
use crate::flat;
use crate::import::game::ForeignRules;
use crate::import::shared::Shared;
use crate::import::view::ForeignView;
use crate::import::world::ForeignWorld;
use crate::import::{lend, must, sink, wrapped_sink};

struct ExportedSimulator {
    simulator: Box<dyn Simulator>,
    guess: Guess,
    dealt: Option<WorldHandle>,
}

thread_local! {
    static BYTES: RefCell<Vec<u8>> = RefCell::default();
    static LABELS: RefCell<Vec<Label>> = RefCell::default();
}

/// Puts the facet's functions in a game's table.
pub(crate) fn fill(table: &mut BkGame, rules: &dyn Rules) {
    table.labels = rules.can(Capability::Labels).then_some(labels);
    table.knowledge = rules.can(Capability::Knowledge).then_some(knowledge);
    table.identity = rules.can(Capability::Identity).then_some(identity);
    table.retrace = rules.can(Capability::Retrace).then_some(retrace);
    table.relabel = rules.can(Capability::Relabel).then_some(relabel);
    table.twin = rules.can(Capability::Twin).then_some(twin);
    table.simulator = rules.can(Capability::Sample).then_some(simulator);
    table.deal = Some(deal);
    table.believe = Some(believe);
    table.drop_simulator = Some(free::<ExportedSimulator>);
}

calls! {
    fn labels(handle: *const c_void, owner: u8, out: BkSink) {
        with(&LABELS, |labels| {
            world(handle).labels(Seat(owner), labels);
            out.put(flat::label_bytes(labels));
        });
    }

    fn knowledge(handle: *const c_void, seat: u8, out: BkSink) {
        with(&BYTES, |known| {
            world(handle).knowledge(Seat(seat), known);
            out.put(known);
        });
    }

    fn identity(handle: *const c_void, out: BkSink) {
        with(&BYTES, |state| {
            world(handle).identity(state);
            out.put(state);
        });
    }

    fn retrace(
        handle: *const c_void, seat: u8, percepts: *const BkBytes, percept_count: usize,
        count: usize, rng: *mut BkRng, steps: BkSink, lengths: BkSink,
    ) {
        let percepts = abi::slice(percepts, percept_count).iter();
        let percepts = Vec::from_iter(percepts.map(|percept| percept.get().to_vec()));
        let found = (*rng).draw(|rng| world(handle).retrace(Seat(seat), &percepts, count, rng));
        steps.put(&flat::steps(&found.concat()));
        lengths.put(&Vec::from_iter(found.iter().map(|history| history.len() as u64)));
    }

    fn relabel(handle: *mut c_void, owner: u8, labels: BkBytes) {
        world_mut(handle).relabel(Seat(owner), flat::labels(labels.get()));
    }

    fn simulator(view: *const c_void, out: *mut *mut c_void) {
        let simulator = known(view).simulator();
        *out = give(ExportedSimulator { simulator, guess: Guess::default(), dealt: None });
    }

    fn deal(
        handle: *mut c_void, labels: *const BkBytes, seats: usize, rng: *mut BkRng,
        out: *mut *mut c_void,
    ) {
        let ExportedSimulator { simulator, guess, dealt } = &mut *handle.cast();
        for (seat, labels) in (0..).map(Seat).zip(abi::slice(labels, seats)) {
            guess.set(seat, flat::labels(labels.get()));
        }
        let world = (*rng).draw(|rng| simulator.deal(guess, rng)).ok_or(Stop::Nothing)?;
        *out = std::ptr::from_mut(dealt.insert(WorldHandle::Lent(world))).cast();
    }

    fn believe(handle: *mut c_void, subject: u8, marginals: *const f64, count: usize) {
        let ExportedSimulator { simulator, .. } = &mut *handle.cast();
        simulator.believe(Seat(subject), abi::slice(marginals, count));
    }

    fn twin(
        game: *const c_void, history: *const BkStep, steps: usize, seat: u8, rng: *mut BkRng,
        out: BkSink,
    ) {
        let history = flat::history(abi::slice(history, steps));
        let twin = (*rng).draw(|rng| rules(game).twin(&history, Seat(seat), rng));
        out.put(&flat::steps(&twin.ok_or(Stop::Nothing)?));
    }
}

impl RulesSecrets for ForeignRules {
    fn can(&self, capability: Capability) -> bool {
        let table = &self.0.game.table;
        match capability {
            Capability::Sample => table.simulator.is_some(),
            Capability::Knowledge => table.knowledge.is_some(),
            Capability::Labels => table.labels.is_some(),
            Capability::Relabel => table.relabel.is_some(),
            Capability::Twin => table.twin.is_some(),
            Capability::Policy => table.policy.is_some(),
            Capability::Identity => table.identity.is_some(),
            Capability::Retrace => table.retrace.is_some(),
            _ => false,
        }
    }

    fn twin(&self, history: &[(Mover, Action)], seat: Seat, rng: &mut Rng) -> Option<History> {
        let (game, steps, mut twin) = (&self.0.game, flat::steps(history), Vec::new());
        game.table.twin?;
        lend(rng, |rng| {
            must!(
                game,
                twin(game.object, steps.as_ptr(), steps.len(), seat.0, rng, sink(&mut twin))
            )
        })
        .then(|| flat::history(&twin))
    }
}

impl WorldSecrets for ForeignWorld {
    fn labels(&self, owner: Seat, out: &mut Vec<Label>) {
        out.clear();
        if self.shared.game.table.labels.is_some() {
            must!(self.shared.game, labels(self.world, owner.0, wrapped_sink::<u8, _>(out)));
        }
    }

    fn knowledge(&self, seat: Seat, out: &mut Vec<u8>) {
        out.clear();
        if self.shared.game.table.knowledge.is_some() {
            must!(self.shared.game, knowledge(self.world, seat.0, sink(out)));
        }
    }

    fn identity(&self, out: &mut Vec<u8>) {
        out.clear();
        if self.shared.game.table.identity.is_some() {
            must!(self.shared.game, identity(self.world, sink(out)));
        }
    }

    fn retrace(
        &self,
        seat: Seat,
        percepts: &[Vec<u8>],
        count: usize,
        rng: &mut Rng,
    ) -> Vec<History> {
        let (game, mut steps, mut lengths) = (&self.shared.game, Vec::new(), Vec::<u64>::new());
        if game.table.retrace.is_some() {
            let lent = Vec::from_iter(percepts.iter().map(|percept| BkBytes::of(percept)));
            let (steps, lengths) = (sink(&mut steps), sink(&mut lengths));
            lend(rng, |rng| {
                must!(
                    game,
                    retrace(
                        self.world,
                        seat.0,
                        lent.as_ptr(),
                        lent.len(),
                        count,
                        rng,
                        steps,
                        lengths
                    )
                )
            });
        }
        let mut rest = &steps[..];
        let history = |&length: &u64| match rest.split_off(..length as usize) {
            Some(steps) => flat::history(steps),
            None => game.fail("`retrace` wrote fewer steps than their lengths say"),
        };
        lengths.iter().map(history).collect()
    }

    fn relabel(&mut self, owner: Seat, labels: &[Label]) {
        if self.shared.game.table.relabel.is_some() {
            must!(
                self.shared.game,
                relabel(self.world, owner.0, BkBytes::of(flat::label_bytes(labels)))
            );
        }
    }
}

impl ViewSecrets for ForeignView {
    fn simulator(&self) -> Box<dyn Simulator> {
        let (shared, mut simulator) = (self.shared.clone(), null_mut());
        if shared.game.table.simulator.is_some() {
            must!(shared.game, simulator(self.view, &raw mut simulator));
        }
        let dealt = ForeignWorld::new(&shared, null_mut(), false);
        Box::new(ForeignSimulator { shared, simulator, guess: Vec::new(), dealt })
    }
}

struct ForeignSimulator {
    shared: Arc<Shared>,
    /// NULL if the game has no sampler.
    simulator: *mut c_void,
    guess: Vec<BkBytes>,
    dealt: ForeignWorld,
}

// SAFETY: as for `Foreign`; the guess is read only in the call that fills it.
unsafe impl Send for ForeignSimulator {}
// SAFETY: as above.
unsafe impl Sync for ForeignSimulator {}

impl Drop for ForeignSimulator {
    fn drop(&mut self) {
        let drop = self.shared.game.table.drop_simulator.filter(|_| !self.simulator.is_null());
        // SAFETY: the simulator is ours, and is not used again.
        drop.into_iter().for_each(|drop| unsafe { drop(self.simulator) });
    }
}

impl Simulator for ForeignSimulator {
    fn deal(&mut self, guess: &Guess, rng: &mut Rng) -> Option<&mut (dyn World + 'static)> {
        let (Shared { game, info }, mut world) = (&*self.shared, null_mut());
        let labels = |seat| BkBytes::of(flat::label_bytes(guess.of(seat).unwrap_or_default()));
        self.guess.clear();
        self.guess.extend(info.all_seats().map(labels));
        let (guess, seats) = (self.guess.as_ptr(), self.guess.len());
        if self.simulator.is_null()
            || !lend(rng, |rng| {
                must!(game, deal(self.simulator, guess, seats, rng, &raw mut world))
            })
        {
            return None;
        }
        self.dealt.lend(world);
        Some(&mut self.dealt)
    }

    fn believe(&mut self, subject: Seat, marginals: &[f64]) {
        let game = &self.shared.game;
        if game.table.believe.is_some() && !self.simulator.is_null() {
            must!(game, believe(self.simulator, subject.0, marginals.as_ptr(), marginals.len()));
        }
    }
}
