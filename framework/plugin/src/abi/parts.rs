//! The table of each kind of part, and the data that passes through them.

use std::ffi::c_void;

use super::{BkBase, BkBytes, BkMover, BkRng, BkSink, BkStatus, BkTell};

/// One step of a history.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BkStep {
    /// A BkMover.
    pub by: i64,
    pub action: u64,
}

/// A game. Functions from `random_action` on may be NULL. Worlds and views are freed before it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BkGame {
    pub base: BkBase,
    /// Writes its Info as JSON. Only `title` and `seats` are required.
    pub info: Option<unsafe extern "C" fn(game: *const c_void, json: BkSink) -> BkStatus>,
    pub notation: Option<
        unsafe extern "C" fn(
            game: *const c_void,
            by: BkMover,
            action: u64,
            text: BkSink,
        ) -> BkStatus,
    >,
    pub start:
        Option<unsafe extern "C" fn(game: *const c_void, world: *mut *mut c_void) -> BkStatus>,
    pub fork:
        Option<unsafe extern "C" fn(world: *const c_void, copy: *mut *mut c_void) -> BkStatus>,
    pub drop_world: Option<unsafe extern "C" fn(world: *mut c_void)>,
    pub turn: Option<unsafe extern "C" fn(world: *const c_void, turn: *mut i64) -> BkStatus>,
    /// Writes each action as a uint64_t.
    pub actions: Option<
        unsafe extern "C" fn(world: *const c_void, by: BkMover, actions: BkSink) -> BkStatus,
    >,
    /// `tell` is NULL when no one is listening.
    pub apply: Option<
        unsafe extern "C" fn(
            world: *mut c_void,
            by: BkMover,
            action: u64,
            tell: *const BkTell,
        ) -> BkStatus,
    >,
    pub payoff:
        Option<unsafe extern "C" fn(world: *const c_void, seat: u8, payoff: *mut f32) -> BkStatus>,
    pub view: Option<
        unsafe extern "C" fn(game: *const c_void, seat: u8, view: *mut *mut c_void) -> BkStatus,
    >,
    pub drop_view: Option<unsafe extern "C" fn(view: *mut c_void)>,
    pub observe: Option<unsafe extern "C" fn(view: *mut c_void, percept: BkBytes) -> BkStatus>,
    pub legal: Option<unsafe extern "C" fn(view: *const c_void, actions: BkSink) -> BkStatus>,
    /// Without it, every action is equally likely, and chance follows `weight`.
    pub random_action: Option<
        unsafe extern "C" fn(
            world: *mut c_void,
            by: BkMover,
            rng: *mut BkRng,
            action: *mut u64,
        ) -> BkStatus,
    >,
    pub playout: Option<
        unsafe extern "C" fn(world: *mut c_void, rng: *mut BkRng, plies: *mut u64) -> BkStatus,
    >,
    pub playouts: Option<
        unsafe extern "C" fn(
            world: *mut c_void,
            rng: *mut BkRng,
            payoffs: *mut f32,
            seats: usize,
            games: *mut u64,
            plies: *mut u64,
        ) -> BkStatus,
    >,
    /// Writes a byte for each of the owner's objects.
    pub labels:
        Option<unsafe extern "C" fn(world: *const c_void, owner: u8, labels: BkSink) -> BkStatus>,
    pub relabel:
        Option<unsafe extern "C" fn(world: *mut c_void, owner: u8, labels: BkBytes) -> BkStatus>,
    pub simulator:
        Option<unsafe extern "C" fn(view: *const c_void, simulator: *mut *mut c_void) -> BkStatus>,
    /// `guess` has the labels guessed for each seat, or none. The world stays the simulator's.
    pub deal: Option<
        unsafe extern "C" fn(
            simulator: *mut c_void,
            guess: *const BkBytes,
            seats: usize,
            rng: *mut BkRng,
            world: *mut *mut c_void,
        ) -> BkStatus,
    >,
    pub drop_simulator: Option<unsafe extern "C" fn(simulator: *mut c_void)>,
    /// Writes each of the twin's steps as a BkStep.
    pub twin: Option<
        unsafe extern "C" fn(
            game: *const c_void,
            history: *const BkStep,
            steps: usize,
            seat: u8,
            rng: *mut BkRng,
            twin: BkSink,
        ) -> BkStatus,
    >,
    /// Without it, a percept is taken to be text.
    pub narrate: Option<
        unsafe extern "C" fn(view: *const c_void, percept: BkBytes, text: BkSink) -> BkStatus,
    >,
    /// Answers a JSON list of Picks with an Answer.
    pub scene:
        Option<unsafe extern "C" fn(view: *const c_void, draft: BkBytes, json: BkSink) -> BkStatus>,
    pub interpret: Option<
        unsafe extern "C" fn(view: *const c_void, text: BkBytes, action: *mut u64) -> BkStatus,
    >,
    /// Writes a Scene.
    pub reveal: Option<
        unsafe extern "C" fn(
            game: *const c_void,
            history: *const BkStep,
            steps: usize,
            seat: u8,
            json: BkSink,
        ) -> BkStatus,
    >,
    /// Writes a list of {"Ok": Transcript} and {"Err": Fault}.
    pub import:
        Option<unsafe extern "C" fn(game: *const c_void, text: BkBytes, json: BkSink) -> BkStatus>,
    /// Writes each action of the setup that has these labels. With `labels` and the next two, the
    /// game is played sealed.
    pub arrange: Option<
        unsafe extern "C" fn(
            game: *const c_void,
            owner: u8,
            labels: BkBytes,
            actions: BkSink,
        ) -> BkStatus,
    >,
    /// Writes two uint16_t, owner and id, for each object whose label the action shows.
    pub shown:
        Option<unsafe extern "C" fn(view: *const c_void, action: u64, objects: BkSink) -> BkStatus>,
    /// `opened` has the label of each of the other seat's objects, or -1.
    pub disguise: Option<
        unsafe extern "C" fn(
            view: *const c_void,
            opened: *const i16,
            objects: usize,
            world: *mut *mut c_void,
        ) -> BkStatus,
    >,
    /// Writes the name of the format that `export_game` writes, which is its files' extension.
    pub export_format: Option<unsafe extern "C" fn(game: *const c_void, text: BkSink) -> BkStatus>,
    /// Writes a JSON Transcript in that format.
    pub export_game:
        Option<unsafe extern "C" fn(game: *const c_void, json: BkBytes, text: BkSink) -> BkStatus>,
    /// Writes its Aids as JSON. Each of the next three is needed if those list anything for it.
    pub aids: Option<unsafe extern "C" fn(game: *const c_void, json: BkSink) -> BkStatus>,
    pub evaluate: Option<
        unsafe extern "C" fn(
            world: *const c_void,
            which: usize,
            seat: u8,
            value: *mut f32,
        ) -> BkStatus,
    >,
    pub measure: Option<
        unsafe extern "C" fn(
            world: *const c_void,
            which: usize,
            seat: u8,
            value: *mut f32,
        ) -> BkStatus,
    >,
    /// Writes three int32_t for each entry: -1 for an input or else its action's place in `actions`,
    /// in rising order; its index; and its value in sixteenths, from -128 to 127.
    pub encode: Option<
        unsafe extern "C" fn(
            view: *const c_void,
            block: usize,
            actions: *const u64,
            count: usize,
            entries: BkSink,
        ) -> BkStatus,
    >,
    /// Gives BK_NOTHING for an action that does nothing. Without it each action stands for itself.
    pub effect:
        Option<unsafe extern "C" fn(view: *const c_void, action: u64, plain: *mut u64) -> BkStatus>,
    pub fork_view:
        Option<unsafe extern "C" fn(view: *const c_void, copy: *mut *mut c_void) -> BkStatus>,
    /// The relative likelihood of a chance outcome, as `random_action` draws them. Without it each has 1.
    pub weight: Option<
        unsafe extern "C" fn(world: *const c_void, outcome: u64, weight: *mut u32) -> BkStatus,
    >,
    /// A legal action's number, below the `numbers` of `aids`, or BK_NOTHING if it has none.
    pub number: Option<
        unsafe extern "C" fn(view: *const c_void, action: u64, number: *mut u32) -> BkStatus,
    >,
    /// Writes what a seat knows of a world that others may not, in any encoding.
    pub knowledge:
        Option<unsafe extern "C" fn(world: *const c_void, seat: u8, known: BkSink) -> BkStatus>,
    /// A rule of thumb. Writes two uint64_t for each action that it considers: the action, and the
    /// bits of its weight as a double.
    pub policy:
        Option<unsafe extern "C" fn(world: *const c_void, seat: u8, weighed: BkSink) -> BkStatus>,
    /// Plays on by that rule, and writes each seat's payoff or an estimate of it.
    pub rollout: Option<
        unsafe extern "C" fn(
            world: *mut c_void,
            rng: *mut BkRng,
            payoffs: *mut f32,
            seats: usize,
        ) -> BkStatus,
    >,
    /// Gives a simulator a profiler's probabilities for one seat: objects by labels.
    pub believe: Option<
        unsafe extern "C" fn(
            simulator: *mut c_void,
            subject: u8,
            marginals: *const f64,
            count: usize,
        ) -> BkStatus,
    >,
    /// Whether a seat may take an action that `legal` leaves out; BK_NOTHING if not. It may be any bits.
    pub unlisted: Option<unsafe extern "C" fn(view: *const c_void, action: u64) -> BkStatus>,
    /// Makes a world a copy of another. Without it the other is forked.
    pub copy_world:
        Option<unsafe extern "C" fn(world: *mut c_void, original: *const c_void) -> BkStatus>,
    /// Writes the whole state, in any encoding, so that a solver can merge equal ones.
    pub identity: Option<unsafe extern "C" fn(world: *const c_void, state: BkSink) -> BkStatus>,
    /// Writes two uint64_t for each fact that a percept tells a seat: a hash that names it, and its
    /// value. Sets `begins_round` if learners may forget the percepts before it. Without it they read the bytes.
    pub percept_facts: Option<
        unsafe extern "C" fn(
            game: *const c_void,
            seat: u8,
            percept: BkBytes,
            facts: BkSink,
            begins_round: *mut u8,
        ) -> BkStatus,
    >,
    /// The same for a seat's view. Without it learners read the scene.
    pub view_facts: Option<
        unsafe extern "C" fn(
            game: *const c_void,
            seat: u8,
            view: *const c_void,
            facts: BkSink,
        ) -> BkStatus,
    >,
    /// Writes a file of weights for `learned`. Sets `are_default` if they should be `default`, and
    /// `suit_other_options` if they serve although they were trained with other options.
    pub weights: Option<
        unsafe extern "C" fn(
            game: *const c_void,
            file: BkSink,
            are_default: *mut u8,
            suit_other_options: *mut u8,
        ) -> BkStatus,
    >,
    /// Invents up to `count` runs of steps from a world that would tell a seat just these percepts.
    /// Writes them end to end as BkStep, and the length of each as a uint64_t.
    pub retrace: Option<
        unsafe extern "C" fn(
            world: *const c_void,
            seat: u8,
            percepts: *const BkBytes,
            percept_count: usize,
            count: usize,
            rng: *mut BkRng,
            steps: BkSink,
            lengths: BkSink,
        ) -> BkStatus,
    >,
    /// Writes what `policy` would, from the view of a seat that is to act.
    pub advice: Option<unsafe extern "C" fn(view: *const c_void, weighed: BkSink) -> BkStatus>,
}

/// That an option of a decision concerns an object.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BkTerm {
    pub option: u16,
    pub object: u16,
    /// A bit for each label with which the option existed.
    pub needs: u32,
}

/// Evidence, in the shape that the schema gives. Matrices are stored row by row.
#[repr(C)]
pub struct BkEvidence {
    /// The size of this struct for the side that made it. Fields may be added at its end, and no one
    /// reads or writes past this. `evidence` is given one of zeros, with only this set, to fill in.
    pub size: usize,
    pub objects: usize,
    /// Objects by features.
    pub rows: *const f32,
    /// For each object, a bit for each label that it can have.
    pub possible: *const u32,
    /// For each object, 1 if it is in play.
    pub live: *const u8,
    /// For each label, how many objects have it, or -1 if the rules do not fix that.
    pub counts: *const i32,
    /// How many options the decision just seen had; 0 if none was seen.
    pub options: u16,
    pub taken: u16,
    pub terms: *const BkTerm,
    pub term_count: usize,
    /// Terms by decision features.
    pub term_rows: *const f32,
    /// Objects by labels: the probabilities for a stranger, or NULL if they are not tracked.
    pub chances: *const f32,
    /// 1 if this is one of the few moments to learn from.
    pub is_lesson: u8,
    /// The bits for labels 32 to 63: a word for each object's `possible`, and then one for each
    /// term's `needs`. It may be NULL if there are no such labels.
    pub high_labels: *const u32,
}

/// One moment of a finished game.
#[repr(C)]
pub struct BkMoment {
    pub evidence: *const BkEvidence,
    /// A label for each object.
    pub truth: *const u8,
    /// 1 if the player had just moved.
    pub moved: u8,
    pub step: usize,
}

/// An action that an agent has weighed.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BkCandidate {
    pub action: u64,
    pub support: f64,
    pub value: f64,
}

/// What a percept did to the evidence.
pub const BK_UNCHANGED: u8 = 0;
pub const BK_REVISED: u8 = 1;
pub const BK_MOVED: u8 = 2;

/// A transport's kinds of event.
pub const BK_FOUND: u8 = 0;
pub const BK_CONNECTED: u8 = 1;
pub const BK_FRAME: u8 = 2;
pub const BK_CLOSED: u8 = 3;

/// A feature extractor.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BkExtractor {
    pub base: BkBase,
    pub schema: Option<unsafe extern "C" fn(extractor: *const c_void, json: BkSink) -> BkStatus>,
    pub observe: Option<
        unsafe extern "C" fn(extractor: *mut c_void, percept: BkBytes, change: *mut u8) -> BkStatus,
    >,
    /// What the evidence points to must last until the next call.
    pub evidence:
        Option<unsafe extern "C" fn(extractor: *mut c_void, evidence: *mut BkEvidence) -> BkStatus>,
}

/// A profiler. Functions from `skip` on may be NULL. Readers are freed before it, and may be used while it learns.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BkProfiler {
    pub base: BkBase,
    pub learn: Option<
        unsafe extern "C" fn(
            profiler: *mut c_void,
            moments: *const BkMoment,
            count: usize,
        ) -> BkStatus,
    >,
    pub save: Option<unsafe extern "C" fn(profiler: *const c_void, saved: BkSink) -> BkStatus>,
    pub load: Option<unsafe extern "C" fn(profiler: *mut c_void, saved: BkBytes) -> BkStatus>,
    pub reader: Option<
        unsafe extern "C" fn(
            profiler: *mut c_void,
            is_rough: u8,
            reader: *mut *mut c_void,
        ) -> BkStatus,
    >,
    pub drop_reader: Option<unsafe extern "C" fn(reader: *mut c_void)>,
    /// Writes scores as doubles: either one for each object and label, or one for each of some
    /// labellings, which it also writes, as a byte for each object.
    pub read: Option<
        unsafe extern "C" fn(
            reader: *mut c_void,
            evidence: *const BkEvidence,
            scores: BkSink,
            labellings: BkSink,
        ) -> BkStatus,
    >,
    pub skip:
        Option<unsafe extern "C" fn(reader: *mut c_void, evidence: *const BkEvidence) -> BkStatus>,
    pub describe: Option<unsafe extern "C" fn(profiler: *mut c_void, text: BkSink) -> BkStatus>,
    pub pool: Option<
        unsafe extern "C" fn(
            profiler: *const c_void,
            members: *const BkBytes,
            count: usize,
            prior: BkSink,
        ) -> BkStatus,
    >,
}

/// An agent. Functions from `think` on may be NULL.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BkAgent {
    pub base: BkBase,
    pub observe: Option<unsafe extern "C" fn(agent: *mut c_void, percept: BkBytes) -> BkStatus>,
    pub best: Option<unsafe extern "C" fn(agent: *mut c_void, action: *mut u64) -> BkStatus>,
    pub think:
        Option<unsafe extern "C" fn(agent: *mut c_void, nodes: u64, is_done: *mut u8) -> BkStatus>,
    /// There are `count` labellings, end to end, and as many probabilities.
    pub believe: Option<
        unsafe extern "C" fn(
            agent: *mut c_void,
            subject: u8,
            labels: usize,
            labellings: BkBytes,
            probabilities: *const f64,
            count: usize,
        ) -> BkStatus,
    >,
    /// Writes each as a BkCandidate.
    pub candidates:
        Option<unsafe extern "C" fn(agent: *const c_void, candidates: BkSink) -> BkStatus>,
    pub choose: Option<
        unsafe extern "C" fn(
            agent: *mut c_void,
            pooled: *const BkCandidate,
            count: usize,
            action: *mut u64,
        ) -> BkStatus,
    >,
    pub explain:
        Option<unsafe extern "C" fn(agent: *const c_void, action: u64, text: BkSink) -> BkStatus>,
    pub is_blind: Option<unsafe extern "C" fn(agent: *const c_void, is_blind: *mut u8) -> BkStatus>,
    pub finish: Option<unsafe extern "C" fn(agent: *mut c_void, payoff: f32) -> BkStatus>,
    /// If it is given, it takes the place of `believe` where the evidence has chances. `marginals`
    /// are objects by labels, `counts` are as in BkEvidence, and `seed` is for drawing labellings.
    pub believe_marginals: Option<
        unsafe extern "C" fn(
            agent: *mut c_void,
            subject: u8,
            objects: usize,
            labels: usize,
            marginals: *const f64,
            counts: *const i32,
            seed: u64,
        ) -> BkStatus,
    >,
    pub ponder:
        Option<unsafe extern "C" fn(agent: *mut c_void, nodes: u64, is_done: *mut u8) -> BkStatus>,
    /// Writes a list of `Usage` as JSON.
    pub strategies: Option<unsafe extern "C" fn(agent: *const c_void, json: BkSink) -> BkStatus>,
    /// If it is given, it takes the place of `believe`. `moves_weighed` is how far, from 0 to 1, the
    /// belief already rests on a model of the subject's moves.
    pub believe_weighed: Option<
        unsafe extern "C" fn(
            agent: *mut c_void,
            subject: u8,
            labels: usize,
            labellings: BkBytes,
            probabilities: *const f64,
            count: usize,
            moves_weighed: f64,
        ) -> BkStatus,
    >,
    /// Writes a BkCandidate for each action that `best` might give, with its probability as the support.
    pub policy: Option<unsafe extern "C" fn(agent: *mut c_void, actions: BkSink) -> BkStatus>,
}

/// A transport. It is used only on the thread that made it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BkTransport {
    pub base: BkBase,
    pub listen: Option<
        unsafe extern "C" fn(transport: *mut c_void, name: BkBytes, address: BkSink) -> BkStatus,
    >,
    pub scan: Option<unsafe extern "C" fn(transport: *mut c_void) -> BkStatus>,
    pub connect: Option<
        unsafe extern "C" fn(transport: *mut c_void, address: BkBytes, peer: *mut u32) -> BkStatus,
    >,
    /// It gives BK_NOTHING if the connection is closed. If it refuses a frame as too long, it sets `limit`.
    pub send: Option<
        unsafe extern "C" fn(
            transport: *mut c_void,
            peer: u32,
            frame: BkBytes,
            limit: *mut usize,
        ) -> BkStatus,
    >,
    pub close: Option<unsafe extern "C" fn(transport: *mut c_void, peer: u32) -> BkStatus>,
    /// `data` gets a listener's address, a frame, or why a connection closed, and `name` a listener's name.
    pub poll: Option<
        unsafe extern "C" fn(
            transport: *mut c_void,
            now_ns: u64,
            kind: *mut u8,
            peer: *mut u32,
            frame_limit: *mut usize,
            data: BkSink,
            name: BkSink,
        ) -> BkStatus,
    >,
}
