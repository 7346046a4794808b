//! Whole histories that fit what a seat was told.
//!
//! The [tracks](tracks) of the cards say which card each deal gave. The rules are then run with those
//! deals, and the history is kept only if it tells the seat just what it was told.

mod tracks;

use self::tracks::Tracks;
use super::event::{Event, Operation, witness};
use super::{CardGame, CardPercept, CardState, WithDeck};
use crate::game::History;
use crate::{Action, Game, Mover, Rng, Seat, Turn};

/// How many tries each history that is asked for may take.
const TRIES: usize = 4;

type Percept<G> = CardPercept<<G as CardGame>::Table, <G as CardGame>::Move>;

pub(super) fn invent<G: CardGame>(
    rules: &WithDeck<G>,
    start: &CardState<G::Table>,
    seat: Seat,
    percepts: &[Percept<G>],
    count: usize,
    rng: &mut Rng,
) -> Vec<History> {
    let one = |_| {
        let mut tracks = Tracks::new(&start.piles, &rules.pack.kinds);
        let mut events = percepts.iter().flat_map(|percept| &percept.events);
        events.try_for_each(|&event| tracks.follow(event, rng))?;
        let passed = tracks.passed_cards(rng)?;
        let mut replay = Replay {
            rules,
            seat,
            state: start.clone(),
            history: History::new(),
            operations: Vec::new(),
        };
        let mut passed = &passed[..];
        for percept in percepts {
            let is_pass = |event: &&Event| matches!(event, Event::Passed { .. });
            let cards = passed.split_off(..percept.events.iter().filter(is_pass).count())?;
            replay.explain(percept, cards, rng)?;
        }
        Some(replay.history)
    };
    (0..TRIES * count).filter_map(one).take(count).collect()
}

struct Replay<'a, G: CardGame> {
    rules: &'a WithDeck<G>,
    seat: Seat,
    state: CardState<G::Table>,
    history: History,
    operations: Vec<Operation>,
}

impl<G: CardGame> Replay<'_, G> {
    /// Takes the steps that lead to one percept, in which cards of these kinds were passed.
    fn explain(&mut self, percept: &Percept<G>, cards: &[u8], rng: &mut Rng) -> Option<()> {
        let by = percept.mover.map_or(Mover::Chance, Mover::Seat);
        self.rules.turn(&self.state).awaits(by).then_some(())?;
        let Some(mover) = percept.mover else { return self.deal(percept, cards) };
        let sight = self.rules.sight(&self.state, mover);
        let mut moves = self.rules.moves_of(&self.state.table, &sight);
        if let Some(chosen) = percept.chosen {
            (moves.contains(&chosen) || self.rules.allows(&self.state.table, &sight, chosen))
                .then_some(())?;
            self.take(by, WithDeck::<G>::action(chosen));
            return self.tells(percept).then_some(());
        }
        // The move named a hidden card, so it is whichever passes the cards that were tracked.
        rng.shuffle(&mut moves);
        let before = self.state.clone();
        moves.into_iter().find_map(|chosen| {
            self.take(by, WithDeck::<G>::action(chosen));
            if self.tells(percept) && self.has_passed(cards) {
                return Some(());
            }
            self.state.clone_from(&before);
            self.history.pop();
            None
        })
    }

    fn deal(&mut self, percept: &Percept<G>, cards: &[u8]) -> Option<()> {
        for &kind in cards {
            let outcome = Action(kind.into());
            let is_open = self.rules.turn(&self.state) == Turn::Chance
                && self.rules.copies_to_deal(&self.state, outcome) > 0;
            is_open.then_some(())?;
            if self.take(Mover::Chance, outcome) {
                return self.tells(percept).then_some(());
            }
        }
        None
    }

    /// Takes a step, and says whether there is anything to tell.
    fn take(&mut self, by: Mover, action: Action) -> bool {
        self.operations.clear();
        self.history.push((by, action));
        self.rules.step(&mut self.state, by, action, Some(&mut self.operations))
    }

    fn tells(&self, percept: &Percept<G>) -> bool {
        let (events, is_open) = witness(&self.operations, self.seat, &self.rules.pack.kinds);
        let hides_move = percept.mover.is_some_and(|mover| mover != self.seat && !is_open);
        events == percept.events
            && self.state.table == percept.table
            && self.state.piles.pending.is_empty() != percept.is_dealing
            && (percept.mover.is_none() || hides_move == percept.chosen.is_none())
    }

    fn has_passed(&self, cards: &[u8]) -> bool {
        self.operations.iter().all(|operation| match *operation {
            Operation::Passed { id, .. } => cards.contains(&self.rules.pack.kinds.of(id)),
            _ => true,
        })
    }
}
