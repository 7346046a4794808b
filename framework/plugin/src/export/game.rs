//! A game behind its table.

use std::cell::RefCell;
use std::ffi::c_void;
use std::sync::Arc;

use bluffkit_core::game::{Capability, Encoding, Guess, Perspective, Rules, Simulator, World};
use bluffkit_core::profiling::Label;
use bluffkit_core::scene::Pick;
use bluffkit_core::{Action, Seat, Turn};

use super::{Stop, base, calls, free, give};
use crate::abi::{
    self, BK_CHANCE, BK_OVER, BkBytes, BkGame, BkMover, BkObject, BkRng, BkSink, BkStep, BkTell,
    from_mover,
};
use crate::flat;

struct Game {
    rules: Arc<dyn Rules>,
    /// Its own, since the functions that it lacks must be NULL.
    table: BkGame,
}

/// A world of its own, or one that a simulator has lent until its next deal.
enum Held {
    Own(Box<dyn World>),
    Lent(*mut dyn World),
}

struct Dealing {
    simulator: Box<dyn Simulator>,
    guess: Guess,
    dealt: Option<Held>,
}

type View = Box<dyn Perspective>;

thread_local! {
    static ACTIONS: RefCell<Vec<Action>> = RefCell::default();
    static BYTES: RefCell<Vec<u8>> = RefCell::default();
    static LABELS: RefCell<Vec<Label>> = RefCell::default();
}

pub(crate) fn export(rules: Arc<dyn Rules>) -> BkObject {
    let can = |capability| rules.can(capability);
    let table = BkGame {
        base: base::<BkGame, Game>(),
        info: Some(info),
        notation: Some(notation),
        start: Some(start),
        fork: Some(fork),
        drop_world: Some(free::<Held>),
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
        labels: can(Capability::Labels).then_some(labels),
        relabel: can(Capability::Relabel).then_some(relabel),
        simulator: can(Capability::Sample).then_some(simulator),
        deal: Some(deal),
        drop_simulator: Some(free::<Dealing>),
        twin: can(Capability::Twin).then_some(twin),
        narrate: Some(narrate),
        scene: Some(scene),
        interpret: Some(interpret),
        reveal: Some(reveal),
        import: can(Capability::Import).then_some(import),
        arrange: can(Capability::Sealed).then_some(arrange),
        shown: Some(shown),
        disguise: Some(disguise),
        export_format: Some(export_format),
        export_game: Some(export_game),
        aids: Some(aids),
        evaluate: Some(evaluate),
        measure: Some(measure),
        encode: Some(encode),
        effect: Some(effect),
        fork_view: Some(fork_view),
        weight: Some(weight),
        number: Some(number),
        knowledge: can(Capability::Knowledge).then_some(knowledge),
    };
    let object = give(Game { rules, table });
    // SAFETY: the pointer was just made from a `Game`.
    BkObject { object, table: unsafe { &raw const (*object.cast::<Game>()).table }.cast() }
}

/// # Safety
/// The contract of the module, as for the next three.
unsafe fn rules<'a>(game: *const c_void) -> &'a dyn Rules {
    // SAFETY: the caller's promise.
    unsafe { &*(*game.cast::<Game>()).rules }
}

unsafe fn world<'a>(world: *const c_void) -> &'a dyn World {
    // SAFETY: the caller's promise.
    unsafe {
        match &*world.cast::<Held>() {
            Held::Own(world) => &**world,
            Held::Lent(world) => &**world,
        }
    }
}

unsafe fn world_mut<'a>(world: *mut c_void) -> &'a mut dyn World {
    // SAFETY: the caller's promise.
    unsafe {
        match &mut *world.cast::<Held>() {
            Held::Own(world) => &mut **world,
            Held::Lent(world) => &mut **world,
        }
    }
}

unsafe fn known<'a>(view: *const c_void) -> &'a dyn Perspective {
    // SAFETY: the caller's promise.
    unsafe { &**view.cast::<View>() }
}

/// Lends a thread's buffer. It is taken out meanwhile, since a game may be another's plugin.
fn with<T>(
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
        *out = give(Held::Own(rules(game).start()));
    }

    fn fork(own: *const c_void, out: *mut *mut c_void) {
        *out = give(Held::Own(world(own).fork()));
    }

    fn turn(own: *const c_void, out: *mut i64) {
        *out = match world(own).turn() {
            Turn::Seats(seats) => seats.map(|seat| 1 << seat.0).sum(),
            Turn::Chance => BK_CHANCE.into(),
            Turn::Over => BK_OVER,
        };
    }

    fn actions(own: *const c_void, by: BkMover, out: BkSink) {
        with(&ACTIONS, |actions| {
            world(own).actions(from_mover(by), actions);
            out.put(flat::action_words(actions));
        });
    }

    fn apply(own: *mut c_void, by: BkMover, action: u64, tell: *const BkTell) {
        let (world, by, action) = (world_mut(own), from_mover(by), Action(action));
        match tell.as_ref() {
            None => world.advance(by, action),
            Some(tell) => world.apply(by, action, &mut |seat, percept| {
                (tell.tell)(tell.to, seat.0, BkBytes::of(percept));
            }),
        }
    }

    fn payoff(own: *const c_void, seat: u8, out: *mut f32) {
        *out = world(own).payoff(Seat(seat));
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

    fn random_action(own: *mut c_void, by: BkMover, rng: *mut BkRng, out: *mut u64) {
        *out = (*rng).draw(|rng| world_mut(own).random_action(from_mover(by), rng)).0;
    }

    fn playout(own: *mut c_void, rng: *mut BkRng, plies: *mut u64) {
        *plies = (*rng).draw(|rng| world_mut(own).playout(rng));
    }

    fn playouts(
        own: *mut c_void, rng: *mut BkRng, payoffs: *mut f32, seats: usize, games: *mut u64,
        plies: *mut u64,
    ) {
        let payoffs = std::slice::from_raw_parts_mut(payoffs, seats);
        let batch = (*rng).draw(|rng| world_mut(own).playouts(rng, payoffs));
        (*games, *plies) = (batch.games, batch.plies);
    }

    fn labels(own: *const c_void, owner: u8, out: BkSink) {
        with(&LABELS, |labels| {
            world(own).labels(Seat(owner), labels);
            out.put(flat::label_bytes(labels));
        });
    }

    fn knowledge(own: *const c_void, seat: u8, out: BkSink) {
        with(&BYTES, |known| {
            world(own).knowledge(Seat(seat), known);
            out.put(known);
        });
    }

    fn relabel(own: *mut c_void, owner: u8, labels: BkBytes) {
        world_mut(own).relabel(Seat(owner), flat::labels(labels.get()));
    }

    fn simulator(view: *const c_void, out: *mut *mut c_void) {
        let simulator = known(view).simulator();
        *out = give(Dealing { simulator, guess: Guess::default(), dealt: None });
    }

    fn deal(
        own: *mut c_void, labels: *const BkBytes, seats: usize, rng: *mut BkRng,
        out: *mut *mut c_void,
    ) {
        let Dealing { simulator, guess, dealt } = &mut *own.cast();
        for (seat, labels) in (0..).map(Seat).zip(abi::slice(labels, seats)) {
            guess.set(seat, flat::labels(labels.get()));
        }
        let world = (*rng).draw(|rng| simulator.deal(guess, rng)).ok_or(Stop::Nothing)?;
        *out = std::ptr::from_mut(dealt.insert(Held::Lent(world))).cast();
    }

    fn twin(
        game: *const c_void, history: *const BkStep, steps: usize, seat: u8, rng: *mut BkRng,
        out: BkSink,
    ) {
        let history = flat::history(abi::slice(history, steps));
        let twin = (*rng).draw(|rng| rules(game).twin(&history, Seat(seat), rng));
        out.put(&flat::steps(&twin.ok_or(Stop::Nothing)?));
    }

    fn narrate(view: *const c_void, percept: BkBytes, text: BkSink) {
        text.put(known(view).narrate(percept.get()).ok_or(Stop::Nothing)?.as_bytes());
    }

    fn scene(view: *const c_void, draft: BkBytes, json: BkSink) {
        json.put_json(&known(view).scene(&serde_json::from_slice::<Vec<Pick>>(draft.get())?))?;
    }

    fn interpret(view: *const c_void, text: BkBytes, out: *mut u64) {
        *out = known(view).interpret(&text.text())?.0;
    }

    fn reveal(game: *const c_void, history: *const BkStep, steps: usize, seat: u8, json: BkSink) {
        let history = flat::history(abi::slice(history, steps));
        json.put_json(&rules(game).reveal(&history, Seat(seat)))?;
    }

    fn import(game: *const c_void, text: BkBytes, json: BkSink) {
        json.put_json(&rules(game).import(&text.text()))?;
    }

    fn export_format(game: *const c_void, text: BkSink) {
        text.put(rules(game).export_format().ok_or(Stop::Nothing)?.as_bytes());
    }

    fn export_game(game: *const c_void, json: BkBytes, text: BkSink) {
        let written = rules(game).export(&serde_json::from_slice(json.get())?);
        text.put(written.ok_or(Stop::Nothing)?.as_bytes());
    }

    fn aids(game: *const c_void, json: BkSink) {
        json.put_json(&rules(game).aids())?;
    }

    fn evaluate(own: *const c_void, which: usize, seat: u8, out: *mut f32) {
        *out = world(own).evaluate(which, Seat(seat));
    }

    fn weight(own: *const c_void, outcome: u64, out: *mut u32) {
        *out = world(own).weight(Action(outcome));
    }

    fn measure(own: *const c_void, which: usize, seat: u8, out: *mut f32) {
        *out = world(own).measure(which, Seat(seat));
    }

    fn encode(view: *const c_void, block: usize, actions: *const u64, count: usize, out: BkSink) {
        let actions = Vec::from_iter(abi::slice(actions, count).iter().copied().map(Action));
        let mut encoding = Encoding::default();
        known(view).encode(block, &actions, &mut encoding);
        let rows = (-1..).zip([encoding.inputs()].into_iter().chain(encoding.actions()));
        let entries = rows.flat_map(|(row, own)| own.iter().map(move |&(at, x)| [row, at.into(), x.into()]));
        out.put::<i32>(Vec::from_iter(entries).as_flattened());
    }

    fn effect(view: *const c_void, action: u64, out: *mut u64) {
        *out = known(view).effect(Action(action)).ok_or(Stop::Nothing)?.0;
    }

    fn number(view: *const c_void, action: u64, out: *mut u32) {
        *out = known(view).number(Action(action)).ok_or(Stop::Nothing)?;
    }

    fn fork_view(view: *const c_void, out: *mut *mut c_void) {
        *out = give::<View>(known(view).fork().ok_or(Stop::Nothing)?);
    }

    fn arrange(game: *const c_void, owner: u8, labels: BkBytes, out: BkSink) {
        let actions = rules(game).arrange(Seat(owner), flat::labels(labels.get()));
        out.put(flat::action_words(&actions.ok_or(Stop::Nothing)?));
    }

    fn shown(view: *const c_void, action: u64, out: BkSink) {
        let objects = known(view).shown(Action(action)).into_iter();
        out.put(&Vec::from_iter(objects.flat_map(|(owner, id)| [owner.0.into(), id])));
    }

    fn disguise(view: *const c_void, opened: *const i16, objects: usize, out: *mut *mut c_void) {
        let opened = abi::slice(opened, objects).iter().map(|&own| own.try_into().ok().map(Label));
        *out = give(Held::Own(known(view).disguise(&Vec::from_iter(opened)).ok_or(Stop::Nothing)?));
    }
}
