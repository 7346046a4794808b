//! A game's views and simulators.

use std::ffi::c_void;
use std::ptr::null_mut;
use std::sync::Arc;

use bluffkit_core::game::{Encoding, Guess, Perspective, Simulator, World, plain};
use bluffkit_core::profiling::Label;
use bluffkit_core::scene::{Answer, Pick};
use bluffkit_core::{Action, Rng, Seat, WireError};

use super::game::Shared;
use super::world::ForeignWorld;
use super::{call, lend, must, sink, text, wrapped_sink};
use crate::abi::BkBytes;
use crate::flat;

pub(super) struct ForeignView {
    shared: Arc<Shared>,
    seat: Seat,
    view: *mut c_void,
}

struct ForeignSimulator {
    shared: Arc<Shared>,
    /// NULL if the game has no sampler.
    simulator: *mut c_void,
    guess: Vec<BkBytes>,
    dealt: ForeignWorld,
}

// SAFETY: as for `Foreign`.
unsafe impl Send for ForeignView {}
// SAFETY: as for `Foreign`.
unsafe impl Sync for ForeignView {}
// SAFETY: as for `Foreign`; the guess is read only in the call that fills it.
unsafe impl Send for ForeignSimulator {}
// SAFETY: as above.
unsafe impl Sync for ForeignSimulator {}

impl Drop for ForeignView {
    fn drop(&mut self) {
        // SAFETY: the view is ours, and is not used again.
        self.shared.game.table.drop_view.into_iter().for_each(|drop| unsafe { drop(self.view) });
    }
}

impl Drop for ForeignSimulator {
    fn drop(&mut self) {
        let drop = self.shared.game.table.drop_simulator.filter(|_| !self.simulator.is_null());
        // SAFETY: the simulator is ours, and is not used again.
        drop.into_iter().for_each(|drop| unsafe { drop(self.simulator) });
    }
}

impl ForeignView {
    pub(super) fn new(shared: &Arc<Shared>, seat: Seat) -> ForeignView {
        let mut view = null_mut();
        must!(shared.game, view(shared.game.object, seat.0, &raw mut view));
        ForeignView { shared: shared.clone(), seat, view }
    }

    fn named_actions(&self) -> Vec<(Action, String)> {
        let mut actions = Vec::new();
        self.legal(&mut actions);
        actions
            .into_iter()
            .map(|action| (action, self.shared.name(self.seat.into(), action)))
            .collect()
    }
}

impl Perspective for ForeignView {
    fn observe(&mut self, percept: &[u8]) -> Result<(), WireError> {
        call!(self.shared.game, observe(self.view, BkBytes::of(percept)))
            .map(drop)
            .map_err(WireError::new)
    }

    fn narrate(&self, percept: &[u8]) -> Option<String> {
        let (game, mut words) = (&self.shared.game, Vec::new());
        match game.table.narrate {
            None => Some(text(percept.into())),
            Some(_) => must!(game, narrate(self.view, BkBytes::of(percept), sink(&mut words)))
                .then(|| text(words)),
        }
    }

    fn legal(&self, out: &mut Vec<Action>) {
        must!(self.shared.game, legal(self.view, wrapped_sink::<u64, _>(out)));
    }

    fn scene(&self, draft: &[Pick]) -> Answer {
        let (game, mut json) = (&self.shared.game, Vec::new());
        if game.table.scene.is_none() {
            return plain::scene(self.named_actions(), draft);
        }
        let draft = serde_json::to_vec(draft).unwrap_or_default();
        must!(game, scene(self.view, BkBytes::of(&draft), sink(&mut json)));
        game.parse("scene", &json)
    }

    fn interpret(&self, typed: &str) -> Result<Action, String> {
        let (game, typed, mut action) = (&self.shared.game, typed.trim(), 0);
        if game.table.interpret.is_none() {
            return plain::interpret(&self.named_actions(), typed);
        }
        call!(game, interpret(self.view, BkBytes::of(typed.as_bytes()), &raw mut action))?;
        Ok(Action(action))
    }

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

    fn effect(&self, action: Action) -> Option<Action> {
        let (game, mut plain) = (&self.shared.game, action.0);
        (game.table.effect.is_none() || must!(game, effect(self.view, action.0, &raw mut plain)))
            .then_some(Action(plain))
    }

    fn number(&self, action: Action) -> Option<u32> {
        let (game, mut own) = (&self.shared.game, 0);
        (game.table.number.is_some() && must!(game, number(self.view, action.0, &raw mut own)))
            .then_some(own)
    }

    fn fork(&self) -> Option<Box<dyn Perspective>> {
        let (game, mut view) = (&self.shared.game, null_mut());
        game.table.fork_view?;
        must!(game, fork_view(self.view, &raw mut view)).then(|| {
            Box::new(ForeignView { shared: self.shared.clone(), seat: self.seat, view }) as _
        })
    }

    fn simulator(&self) -> Box<dyn Simulator> {
        let (shared, mut simulator) = (self.shared.clone(), null_mut());
        if shared.game.table.simulator.is_some() {
            must!(shared.game, simulator(self.view, &raw mut simulator));
        }
        let dealt = ForeignWorld::new(&shared, null_mut(), false);
        Box::new(ForeignSimulator { shared, simulator, guess: Vec::new(), dealt })
    }

    fn shown(&self, action: Action) -> Vec<(Seat, u16)> {
        let (game, mut objects) = (&self.shared.game, Vec::<[u16; 2]>::new());
        if game.table.shown.is_some() {
            must!(game, shown(self.view, action.0, sink(&mut objects)));
        }
        objects.into_iter().map(|[owner, id]| (Seat(owner as u8), id)).collect()
    }

    fn disguise(&self, opened: &[Option<Label>]) -> Option<Box<dyn World>> {
        let (game, mut world) = (&self.shared.game, null_mut());
        game.table.disguise?;
        let opened =
            Vec::from_iter(opened.iter().map(|own| own.map_or(-1, |label| label.0.into())));
        must!(game, disguise(self.view, opened.as_ptr(), opened.len(), &raw mut world))
            .then(|| Box::new(ForeignWorld::new(&self.shared, world, true)) as _)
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
}
