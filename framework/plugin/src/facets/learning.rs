//! Evaluations, measures, rules of thumb, encodings, facts, weights and the numbers of actions.

use std::cell::RefCell;
use std::ffi::c_void;

use bluffkit_core::game::facets::learning::{
    RulesLearning, ViewLearning, WorldLearning, rollout_by_steps,
};
use bluffkit_core::game::facets::presentation::ViewPresentation;
use bluffkit_core::game::{
    Aids, Capability, Encoding, FactName, Facts, Rules, ShippedWeights, World,
};
use bluffkit_core::{Action, Rng, Seat, WireError};

use crate::abi::{self, BkBytes, BkGame, BkRng, BkSink};
use crate::export::game::{known, rules, with, world, world_mut};
use crate::export::{Stop, calls};
use crate::flat;
use crate::import::game::ForeignRules;
use crate::import::view::ForeignView;
use crate::import::world::ForeignWorld;
use crate::import::{call, lend, must, sink};

thread_local! {
    /// One for each side, since a host that lends its game is both.
    static WRITTEN: RefCell<Vec<[u64; 2]>> = RefCell::default();
    static READ: RefCell<Vec<[u64; 2]>> = RefCell::default();
}

fn put_facts(facts: &Facts, out: impl FnOnce(&[u64])) {
    with(&WRITTEN, |words| {
        words.clear();
        words.extend(facts.list().iter().map(|fact| [fact.name.0, fact.value as u64]));
        out(words.as_flattened());
    });
}

fn read_facts<T>(out: &mut Facts, fill: impl FnOnce(BkSink) -> T) -> T {
    let mut words = READ.take();
    words.clear();
    let outcome = fill(sink(&mut words));
    words.iter().for_each(|&[name, value]| out.number(FactName(name), value as i64));
    READ.set(words);
    outcome
}

fn weighed_words(weighed: &[(Action, f32)]) -> Vec<u64> {
    weighed.iter().flat_map(|&(action, weight)| [action.0, f64::from(weight).to_bits()]).collect()
}

fn read_weighed(out: &mut Vec<(Action, f32)>, fill: impl FnOnce(BkSink) -> bool) {
    let mut words = Vec::<[u64; 2]>::new();
    fill(sink(&mut words));
    out.clear();
    out.extend(words.iter().map(|&[action, bits]| (Action(action), f64::from_bits(bits) as f32)));
}

/// Puts the facet's functions in a game's table.
pub(crate) fn fill(table: &mut BkGame, rules: &dyn Rules) {
    table.aids = Some(aids);
    table.evaluate = Some(evaluate);
    table.measure = Some(measure);
    table.encode = Some(encode);
    table.effect = Some(effect);
    table.number = Some(number);
    table.policy = rules.can(Capability::Policy).then_some(policy);
    table.advice = Some(advice);
    table.rollout = Some(rollout);
    table.percept_facts = Some(percept_facts);
    table.view_facts = Some(view_facts);
    table.weights = Some(weights);
}

calls! {
    fn aids(game: *const c_void, json: BkSink) {
        json.put_json(&rules(game).aids())?;
    }

    fn evaluate(handle: *const c_void, which: usize, seat: u8, out: *mut f32) {
        *out = world(handle).evaluate(which, Seat(seat));
    }

    fn measure(handle: *const c_void, which: usize, seat: u8, out: *mut f32) {
        *out = world(handle).measure(which, Seat(seat));
    }

    fn policy(handle: *const c_void, seat: u8, out: BkSink) {
        let mut weighed = Vec::new();
        world(handle).policy(Seat(seat), &mut weighed);
        out.put(&weighed_words(&weighed));
    }

    fn advice(view: *const c_void, out: BkSink) {
        let mut weighed = Vec::new();
        known(view).advice(&mut weighed);
        out.put(&weighed_words(&weighed));
    }

    fn rollout(handle: *mut c_void, rng: *mut BkRng, payoffs: *mut f32, seats: usize) {
        let payoffs = std::slice::from_raw_parts_mut(payoffs, seats);
        (*rng).draw(|rng| world_mut(handle).rollout(rng, payoffs));
    }

    fn encode(view: *const c_void, block: usize, actions: *const u64, count: usize, out: BkSink) {
        let actions = Vec::from_iter(abi::slice(actions, count).iter().copied().map(Action));
        let mut encoding = Encoding::default();
        known(view).encode(block, &actions, &mut encoding);
        let rows = (-1..).zip([encoding.inputs()].into_iter().chain(encoding.actions()));
        let entries = rows.flat_map(|(row, inputs)| {
            inputs.iter().map(move |&(at, value)| [row, at.into(), value.into()])
        });
        out.put::<i32>(Vec::from_iter(entries).as_flattened());
    }

    fn percept_facts(
        game: *const c_void, seat: u8, percept: BkBytes, out: BkSink, begins_round: *mut u8,
    ) {
        let mut facts = Facts::new(rules(game).info(), Seat(seat));
        rules(game).percept_facts(percept.get(), &mut facts)?;
        put_facts(&facts, |words| out.put(words));
        *begins_round = facts.begins_round().into();
    }

    fn view_facts(game: *const c_void, seat: u8, view: *const c_void, out: BkSink) {
        let mut facts = Facts::new(rules(game).info(), Seat(seat));
        known(view).view_facts(&mut facts);
        put_facts(&facts, |words| out.put(words));
    }

    fn weights(game: *const c_void, file: BkSink, are_default: *mut u8, suit_other_options: *mut u8) {
        let shipped = rules(game).shipped_weights().ok_or(Stop::Nothing)?;
        file.put(&shipped.file);
        *are_default = shipped.are_default.into();
        *suit_other_options = shipped.suit_other_options.into();
    }

    fn effect(view: *const c_void, action: u64, out: *mut u64) {
        *out = known(view).effect(Action(action)).ok_or(Stop::Nothing)?.0;
    }

    fn number(view: *const c_void, action: u64, out: *mut u32) {
        *out = known(view).number(Action(action)).ok_or(Stop::Nothing)?;
    }
}

impl RulesLearning for ForeignRules {
    fn aids(&self) -> Aids {
        let (game, mut json) = (&self.0.game, Vec::new());
        if game.table.aids.is_none() {
            return Aids::default();
        }
        must!(game, aids(game.object, sink(&mut json)));
        game.parse("aids", &json)
    }

    fn percept_facts(&self, percept: &[u8], out: &mut Facts) -> Result<(), WireError> {
        let (game, seat, mut begins_round) = (&self.0.game, out.viewer().0, 0);
        if game.table.percept_facts.is_none() {
            out.bytes("percept", percept);
            return Ok(());
        }
        let percept = BkBytes::of(percept);
        read_facts(out, |facts| {
            call!(game, percept_facts(game.object, seat, percept, facts, &raw mut begins_round))
        })
        .map_err(WireError::new)?;
        if begins_round != 0 {
            out.begin_round();
        }
        Ok(())
    }

    fn shipped_weights(&self) -> Option<ShippedWeights> {
        let (game, mut file, mut are_default, mut suit_others) = (&self.0.game, Vec::new(), 0, 0);
        game.table.weights?;
        let flags = (&raw mut are_default, &raw mut suit_others);
        must!(game, weights(game.object, sink(&mut file), flags.0, flags.1)).then(|| {
            ShippedWeights {
                file: file.into(),
                are_default: are_default != 0,
                suit_other_options: suit_others != 0,
            }
        })
    }
}

impl WorldLearning for ForeignWorld {
    fn evaluate(&self, which: usize, seat: Seat) -> f32 {
        let mut payoff = f32::NAN;
        must!(self.shared.game, evaluate(self.world, which, seat.0, &raw mut payoff));
        self.checked(payoff)
    }

    fn measure(&self, which: usize, seat: Seat) -> f32 {
        let mut value = f32::NAN;
        must!(self.shared.game, measure(self.world, which, seat.0, &raw mut value));
        value
    }

    fn policy(&self, seat: Seat, out: &mut Vec<(Action, f32)>) {
        let game = &self.shared.game;
        read_weighed(out, |words| {
            game.table.policy.is_some() && must!(game, policy(self.world, seat.0, words))
        });
    }

    fn rollout(&mut self, rng: &mut Rng, payoffs: &mut [f32]) {
        let (game, out, seats) = (&self.shared.game, payoffs.as_mut_ptr(), payoffs.len());
        if game.table.rollout.is_some() {
            lend(rng, |rng| must!(game, rollout(self.world, rng, out, seats)));
            payoffs.iter_mut().for_each(|payoff| *payoff = self.checked(*payoff));
        } else if game.table.policy.is_some() {
            rollout_by_steps(self, rng, payoffs);
        } else {
            self.batch_of_one(rng, payoffs);
        }
    }
}

impl ViewLearning for ForeignView {
    fn encode(&self, block: usize, actions: &[Action], out: &mut Encoding) {
        let (game, words, mut entries) =
            (&self.shared.game, flat::action_words(actions), Vec::<[i32; 3]>::new());
        must!(game, encode(self.view, block, words.as_ptr(), words.len(), sink(&mut entries)));
        let mut entries = entries.into_iter().peekable();
        out.clear();
        for row in -1..actions.len() as i32 {
            while let Some([_, index, value]) = entries.next_if(|entry| entry[0] == row) {
                match (index.try_into(), value.try_into()) {
                    (Ok(index), Ok(value)) if row < 0 => out.input(index, value),
                    (Ok(index), Ok(value)) => out.key(index, value),
                    _ => game.fail(format!("it encoded the index {index} with the value {value}")),
                }
            }
            if row >= 0 {
                out.action(&[]);
            }
        }
        if entries.next().is_some() {
            game.fail("its encoding's entries are not in the order of the actions");
        }
    }

    fn view_facts(&self, out: &mut Facts) {
        let game = &self.shared.game;
        if game.table.view_facts.is_some() {
            read_facts(out, |facts| {
                must!(game, view_facts(game.object, self.seat.0, self.view, facts))
            });
        } else if let Some(scene) = self.scene(&[]).into_scene() {
            out.scene(&scene);
        }
    }

    fn advice(&self, out: &mut Vec<(Action, f32)>) {
        let game = &self.shared.game;
        read_weighed(out, |words| {
            game.table.advice.is_some() && must!(game, advice(self.view, words))
        });
    }

    fn effect(&self, action: Action) -> Option<Action> {
        let (game, mut plain) = (&self.shared.game, action.0);
        (game.table.effect.is_none() || must!(game, effect(self.view, action.0, &raw mut plain)))
            .then_some(Action(plain))
    }

    fn number(&self, action: Action) -> Option<u32> {
        let (game, mut found) = (&self.shared.game, 0);
        (game.table.number.is_some() && must!(game, number(self.view, action.0, &raw mut found)))
            .then_some(found)
    }
}
