//! A game's worlds.

use std::any::Any;
use std::ffi::c_void;
use std::ptr::{null, null_mut};
use std::sync::Arc;

use bluffkit_core::game::{Batch, World};
use bluffkit_core::{Action, Mover, Rng, Seat, Turn};

use super::shared::Shared;
use super::{lend, must, wrapped_sink};
use crate::abi::{self, BK_CHANCE, BK_OVER, BkBytes, BkTell};

pub(crate) struct ForeignWorld {
    pub(crate) shared: Arc<Shared>,
    pub(crate) world: *mut c_void,
    /// A simulator's world is not ours to free.
    is_owned: bool,
    told: Told,
    actions: Vec<Action>,
}

/// A step's percepts. They are passed on after the call, so that no panic unwinds through it.
#[derive(Default)]
struct Told {
    bytes: Vec<u8>,
    ends: Vec<(Seat, usize)>,
}

// SAFETY: as for `Foreign`.
unsafe impl Send for ForeignWorld {}
// SAFETY: as for `Foreign`.
unsafe impl Sync for ForeignWorld {}

impl Drop for ForeignWorld {
    fn drop(&mut self) {
        let drop = self.shared.game.table.drop_world.filter(|_| self.is_owned);
        // SAFETY: the world is ours, and is not used again.
        drop.into_iter().for_each(|drop| unsafe { drop(self.world) });
    }
}

impl ForeignWorld {
    pub(crate) fn new(shared: &Arc<Shared>, world: *mut c_void, is_owned: bool) -> ForeignWorld {
        ForeignWorld {
            shared: shared.clone(),
            world,
            is_owned,
            told: Told::default(),
            actions: Vec::new(),
        }
    }

    pub(crate) fn start(shared: &Arc<Shared>) -> ForeignWorld {
        let mut world = null_mut();
        must!(shared.game, start(shared.game.object, &raw mut world));
        ForeignWorld::new(shared, world, true)
    }

    fn forked(&self) -> ForeignWorld {
        let mut copy = null_mut();
        must!(self.shared.game, fork(self.world, &raw mut copy));
        ForeignWorld::new(&self.shared, copy, true)
    }

    /// Stands for a world that a simulator has just dealt.
    pub(crate) fn lend(&mut self, world: *mut c_void) {
        if self.is_owned {
            *self = ForeignWorld::new(&self.shared, world, false);
        }
        self.world = world;
    }

    pub(crate) fn checked(&self, payoff: f32) -> f32 {
        if !(0.0..=1.0).contains(&payoff) {
            self.shared.game.fail(format!("it gave the payoff {payoff}, which is not from 0 to 1"));
        }
        payoff
    }
}

impl World for ForeignWorld {
    fn turn(&self) -> Turn {
        let (Shared { game, info }, mut turn) = (&*self.shared, 0);
        must!(game, turn(self.world, &raw mut turn));
        match turn {
            BK_OVER => Turn::Over,
            _ if turn == i64::from(BK_CHANCE) => Turn::Chance,
            _ if turn >> info.seats.len() != 0 => {
                game.fail("its turn names a seat that is not there")
            }
            _ => Turn::Seats(info.all_seats().filter(|seat| turn >> seat.0 & 1 == 1).collect()),
        }
    }

    fn actions(&self, by: Mover, out: &mut Vec<Action>) {
        must!(self.shared.game, actions(self.world, abi::mover(by), wrapped_sink::<u64, _>(out)));
        if out.is_empty() {
            self.shared.game.fail("the mover has no action");
        }
    }

    fn random_action(&mut self, by: Mover, rng: &mut Rng) -> Action {
        let (game, mut action) = (&self.shared.game, 0);
        if game.table.random_action.is_some() {
            lend(rng, |rng| {
                must!(game, random_action(self.world, abi::mover(by), rng, &raw mut action))
            });
            return Action(action);
        }
        let mut actions = std::mem::take(&mut self.actions);
        self.actions(by, &mut actions);
        self.actions = actions;
        if by != Mover::Chance || self.shared.game.table.weight.is_none() {
            return self.actions[rng.below(self.actions.len())];
        }
        self.actions
            [rng.weighted(self.actions.iter().map(|&action| f64::from(self.weight(action))))]
    }

    fn weight(&self, outcome: Action) -> u32 {
        let (game, mut weight) = (&self.shared.game, 1);
        if game.table.weight.is_some() {
            must!(game, weight(self.world, outcome.0, &raw mut weight));
        }
        weight
    }

    fn apply(&mut self, by: Mover, action: Action, tell: &mut dyn FnMut(Seat, &[u8])) {
        unsafe extern "C" fn keep(to: *mut c_void, seat: u8, percept: BkBytes) {
            // SAFETY: `to` is the buffer, and the percept is lent for the call.
            let (told, percept) = unsafe { (&mut *to.cast::<Told>(), percept.get()) };
            told.bytes.extend_from_slice(percept);
            told.ends.push((Seat(seat), told.bytes.len()));
        }
        let Shared { game, info } = &*self.shared;
        self.told.bytes.clear();
        self.told.ends.clear();
        let keeper = BkTell { to: (&raw mut self.told).cast(), tell: keep };
        must!(game, apply(self.world, abi::mover(by), action.0, &raw const keeper));
        self.told.ends.iter().fold(0, |start, &(seat, end)| {
            if seat.index() >= info.seats.len() {
                game.fail("it told a seat that is not there");
            }
            tell(seat, &self.told.bytes[start..end]);
            end
        });
    }

    fn advance(&mut self, by: Mover, action: Action) {
        must!(self.shared.game, apply(self.world, abi::mover(by), action.0, null()));
    }

    fn playout(&mut self, rng: &mut Rng) -> u64 {
        let (game, mut plies) = (&self.shared.game, 0);
        if game.table.playout.is_none() {
            return self.playout_by_steps(rng);
        }
        lend(rng, |rng| must!(game, playout(self.world, rng, &raw mut plies)));
        plies
    }

    fn playouts(&mut self, rng: &mut Rng, payoffs: &mut [f32]) -> Batch {
        let (game, mut batch) = (&self.shared.game, Batch { games: 0, plies: 0 });
        if game.table.playouts.is_none() {
            return self.batch_of_one(rng, payoffs);
        }
        let (out, seats) = (payoffs.as_mut_ptr(), payoffs.len());
        lend(rng, |rng| {
            must!(
                game,
                playouts(self.world, rng, out, seats, &raw mut batch.games, &raw mut batch.plies)
            )
        });
        payoffs.iter_mut().for_each(|payoff| *payoff = self.checked(*payoff));
        batch
    }

    fn payoff(&self, seat: Seat) -> f32 {
        let mut payoff = f32::NAN;
        must!(self.shared.game, payoff(self.world, seat.0, &raw mut payoff));
        self.checked(payoff)
    }

    fn restart(&mut self) {
        *self = ForeignWorld::start(&self.shared);
    }

    fn fork(&self) -> Box<dyn World> {
        Box::new(self.forked())
    }

    fn copy_from(&mut self, original: &dyn World) {
        let original = (original as &dyn Any).downcast_ref::<ForeignWorld>();
        let original = original.filter(|world| Arc::ptr_eq(&world.shared, &self.shared));
        let original = original.expect("the worlds are of one game");
        if self.shared.game.table.copy_world.is_some() {
            must!(self.shared.game, copy_world(self.world, original.world));
        } else {
            *self = original.forked();
        }
    }
}
