//! A game behind its table.

use std::cell::RefCell;
use std::ffi::c_void;
use std::sync::Arc;

use bluffkit_core::game::{Perspective, Rules, World};
use bluffkit_core::{Action, Seat, Turn};

use super::{Stop, base, calls, free, give};
use crate::abi::{
    BK_CHANCE, BK_OVER, BkBytes, BkGame, BkMover, BkObject, BkRng, BkSink, BkTell, from_mover,
};
use crate::facets::{formats, learning, presentation, sealing, secrets};
use crate::flat;

struct Game {
    rules: Arc<dyn Rules>,
    /// Its own, since the functions that it lacks must be NULL.
    table: BkGame,
}

/// A world of its own, or one that a simulator has lent until its next deal.
pub(crate) enum WorldHandle {
    Owned(Box<dyn World>),
    Lent(*mut dyn World),
}

type View = Box<dyn Perspective>;

thread_local! {
    static ACTIONS: RefCell<Vec<Action>> = RefCell::default();
}

pub(crate) fn export(rules: Arc<dyn Rules>) -> BkObject {
    // SAFETY: a table is numbers and functions that may be NULL.
    let empty: BkGame = unsafe { std::mem::zeroed() };
    let mut table = BkGame {
        base: base::<BkGame, Game>(),
        info: Some(info),
        notation: Some(notation),
        start: Some(start),
        fork: Some(fork),
        drop_world: Some(free::<WorldHandle>),
        turn: Some(turn),
        actions: Some(actions),
        apply: Some(apply),
        payoff: Some(payoff),
        view: Some(view),
        drop_view: Some(free::<View>),
        observe: Some(observe),
        legal: Some(legal),
        random_action: Some(random_action),
        playout: Some(playout),
        playouts: Some(playouts),
        fork_view: Some(fork_view),
        weight: Some(weight),
        unlisted: Some(unlisted),
        copy_world: Some(copy_world),
        ..empty
    };
    secrets::fill(&mut table, &*rules);
    presentation::fill(&mut table);
    learning::fill(&mut table, &*rules);
    formats::fill(&mut table, &*rules);
    sealing::fill(&mut table, &*rules);
    let object = give(Game { rules, table });
    // SAFETY: the pointer was just made from a `Game`.
    BkObject { object, table: unsafe { &raw const (*object.cast::<Game>()).table }.cast() }
}

/// # Safety
/// The contract of the module, as for the next three.
pub(crate) unsafe fn rules<'a>(game: *const c_void) -> &'a dyn Rules {
    // SAFETY: the caller's promise.
    unsafe { &*(*game.cast::<Game>()).rules }
}

pub(crate) unsafe fn world<'a>(world: *const c_void) -> &'a dyn World {
    // SAFETY: the caller's promise.
    unsafe {
        match &*world.cast::<WorldHandle>() {
            WorldHandle::Owned(world) => &**world,
            WorldHandle::Lent(world) => &**world,
        }
    }
}

pub(crate) unsafe fn world_mut<'a>(world: *mut c_void) -> &'a mut dyn World {
    // SAFETY: the caller's promise.
    unsafe {
        match &mut *world.cast::<WorldHandle>() {
            WorldHandle::Owned(world) => &mut **world,
            WorldHandle::Lent(world) => &mut **world,
        }
    }
}

pub(crate) unsafe fn known<'a>(view: *const c_void) -> &'a dyn Perspective {
    // SAFETY: the caller's promise.
    unsafe { &**view.cast::<View>() }
}

/// Lends a thread's buffer. It is taken out meanwhile, since a game may be another's plugin.
pub(crate) fn with<T>(
    buffer: &'static std::thread::LocalKey<RefCell<Vec<T>>>,
    work: impl FnOnce(&mut Vec<T>),
) {
    let mut items = buffer.take();
    work(&mut items);
    buffer.set(items);
}

calls! {
    fn info(game: *const c_void, json: BkSink) {
        json.put_json(rules(game).info())?;
    }

    fn notation(game: *const c_void, by: BkMover, action: u64, text: BkSink) {
        text.put(rules(game).name(from_mover(by), Action(action)).as_bytes());
    }

    fn start(game: *const c_void, out: *mut *mut c_void) {
        *out = give(WorldHandle::Owned(rules(game).start()));
    }

    fn fork(handle: *const c_void, out: *mut *mut c_void) {
        *out = give(WorldHandle::Owned(world(handle).fork()));
    }

    fn copy_world(handle: *mut c_void, original: *const c_void) {
        world_mut(handle).copy_from(world(original));
    }

    fn turn(handle: *const c_void, out: *mut i64) {
        *out = match world(handle).turn() {
            Turn::Seats(seats) => seats.map(|seat| 1 << seat.0).sum(),
            Turn::Chance => BK_CHANCE.into(),
            Turn::Over => BK_OVER,
        };
    }

    fn actions(handle: *const c_void, by: BkMover, out: BkSink) {
        with(&ACTIONS, |actions| {
            world(handle).actions(from_mover(by), actions);
            out.put(flat::action_words(actions));
        });
    }

    fn apply(handle: *mut c_void, by: BkMover, action: u64, tell: *const BkTell) {
        let (world, by, action) = (world_mut(handle), from_mover(by), Action(action));
        match tell.as_ref() {
            None => world.advance(by, action),
            Some(tell) => world.apply(by, action, &mut |seat, percept| {
                (tell.tell)(tell.to, seat.0, BkBytes::of(percept));
            }),
        }
    }

    fn payoff(handle: *const c_void, seat: u8, out: *mut f32) {
        *out = world(handle).payoff(Seat(seat));
    }

    fn view(game: *const c_void, seat: u8, out: *mut *mut c_void) {
        *out = give::<View>(rules(game).view(Seat(seat)));
    }

    fn observe(view: *mut c_void, percept: BkBytes) {
        (*view.cast::<View>()).observe(percept.get())?;
    }

    fn legal(view: *const c_void, out: BkSink) {
        with(&ACTIONS, |actions| {
            known(view).legal(actions);
            out.put(flat::action_words(actions));
        });
    }

    fn unlisted(view: *const c_void, action: u64) {
        known(view).allows_unlisted(Action(action)).then_some(()).ok_or(Stop::Nothing)?;
    }

    fn random_action(handle: *mut c_void, by: BkMover, rng: *mut BkRng, out: *mut u64) {
        *out = (*rng).draw(|rng| world_mut(handle).random_action(from_mover(by), rng)).0;
    }

    fn playout(handle: *mut c_void, rng: *mut BkRng, plies: *mut u64) {
        *plies = (*rng).draw(|rng| world_mut(handle).playout(rng));
    }

    fn playouts(
        handle: *mut c_void, rng: *mut BkRng, payoffs: *mut f32, seats: usize, games: *mut u64,
        plies: *mut u64,
    ) {
        let payoffs = std::slice::from_raw_parts_mut(payoffs, seats);
        let batch = (*rng).draw(|rng| world_mut(handle).playouts(rng, payoffs));
        (*games, *plies) = (batch.games, batch.plies);
    }

    fn weight(handle: *const c_void, outcome: u64, out: *mut u32) {
        *out = world(handle).weight(Action(outcome));
    }

    fn fork_view(view: *const c_void, out: *mut *mut c_void) {
        *out = give::<View>(known(view).fork().ok_or(Stop::Nothing)?);
    }

}
