//! Another game that a seat must not be able to tell from this one.
//!
//! Cards that the seat never saw are dealt in each other's place, and every card then goes the
//! way of the one that it replaced. Nothing here looks at the table or at what the seat is told, so
//! rules that let a hidden card reach either fail the leak check.

use super::event::{Event, Operation};
use super::pack::{MOST_CARDS, ids};
use super::{CardGame, CardState, Pile, WithDeck};
use crate::game::History;
use crate::{Action, Game, Mover, Rng, Seat};

const TRIES: usize = 24;
const SWAPS: usize = 8;

/// A game in which each card is known by the step that first dealt it.
#[derive(Clone)]
struct Trace<Table> {
    state: CardState<Table>,
    dealt_at: [Option<usize>; MOST_CARDS],
    steps: usize,
}

/// What a step did, with the steps that dealt its cards in place of the cards.
type Tracks = Vec<(Operation, Vec<Option<usize>>)>;

impl<Table: Clone> Trace<Table> {
    fn new(state: CardState<Table>) -> Self {
        Trace { state, dealt_at: [None; _], steps: 0 }
    }

    fn step<G: CardGame<Table = Table>>(
        &mut self,
        rules: &WithDeck<G>,
        by: Mover,
        action: Action,
    ) -> Tracks {
        if let Some(order) = self.state.piles.pending.first() {
            let copies = self.state.piles.ids(order.from) & rules.pack.kinds.copies(action.0 as u8);
            self.dealt_at[copies.trailing_zeros() as usize].get_or_insert(self.steps);
        }
        self.steps += 1;
        let mut operations = Vec::new();
        rules.step(&mut self.state, by, action, Some(&mut operations));
        let track = |mut operation: Operation| {
            let cards = match &mut operation {
                Operation::Passed { id, .. } => 1 << std::mem::take(id),
                Operation::Joined { cards, .. } | Operation::Shown { cards, .. } => {
                    std::mem::take(cards)
                }
                Operation::Told(_) => 0,
            };
            let mut steps = Vec::from_iter(ids(cards).map(|id| self.dealt_at[usize::from(id)]));
            steps.sort();
            if operation == Operation::Told(Event::Gathered) {
                self.dealt_at = [None; _];
            }
            (operation, steps)
        };
        // The cards of a deal, or of a whole hand, come sorted, which a swap disturbs.
        let mut tracks = Vec::from_iter(operations.into_iter().map(track));
        tracks.sort_by(|a, b| a.1.cmp(&b.1));
        tracks
    }
}

pub(super) fn invent<G: CardGame>(
    rules: &WithDeck<G>,
    history: &[(Mover, Action)],
    seat: Seat,
    rng: &mut Rng,
) -> Option<History> {
    let (mut trace, mut tracks, mut unseen) = (Trace::new(rules.start()), Vec::new(), Vec::new());
    for (index, &(by, action)) in history.iter().enumerate() {
        let order = trace.state.piles.pending.first();
        let is_unseen = order.is_some_and(|o| o.from == Pile::Stock && !o.to.is_seen_by(seat));
        unseen.extend(is_unseen.then_some(index));
        tracks.push(trace.step(rules, by, action));
        for (operation, steps) in &tracks[index] {
            let is_seen = match *operation {
                Operation::Passed { to, .. } | Operation::Joined { to, .. } => to.is_seen_by(seat),
                Operation::Shown { to, .. } => to.is_none_or(|to| to == seat),
                Operation::Told(_) => false,
            };
            unseen.retain(|&step| !(is_seen && steps.contains(&Some(step))));
        }
    }
    // The more cards differ, the likelier it is that a small leak shows.
    let (mut twin, mut swaps) = (history.to_vec(), 0);
    for _ in 0..TRIES {
        let (mut next, first, second) = (twin.clone(), rng.pick(&unseen)?, rng.pick(&unseen)?);
        if first == second || rng.chance(0.3) {
            next[first].1 =
                Action(rules.pack.kinds.of(rng.below(rules.pack.kinds.len()) as u8).into());
        } else {
            next.swap(first, second);
        }
        if follow(rules, &mut next, &tracks, seat).is_some() {
            (twin, swaps) = (next, swaps + 1);
        }
        if swaps == SWAPS {
            break;
        }
    }
    (twin != history).then_some(twin)
}

/// Changes the steps that name a swapped card, so that each does what it did.
fn follow<G: CardGame>(
    rules: &WithDeck<G>,
    twin: &mut History,
    tracks: &[Tracks],
    seat: Seat,
) -> Option<()> {
    let (mut trace, mut actions) = (Trace::new(rules.start()), Vec::new());
    for ((by, action), tracks) in twin.iter_mut().zip(tracks) {
        rules.turn(&trace.state).awaits(*by).then_some(())?;
        actions.clear();
        rules.actions(&trace.state, *by, &mut actions);
        let is_secret = |(operation, _): &(Operation, _)| {
            matches!(*operation, Operation::Passed { from, to, is_named, .. }
                if (is_named || from != Pile::Stock) && !from.is_seen_by(seat) && !to.is_seen_by(seat))
        };
        let may_change = *by != seat.into() && tracks.iter().any(is_secret);
        actions.retain(|open| may_change || open == action);
        actions.sort_by_key(|open| open != action);
        (trace, *action) = actions.iter().find_map(|&open| {
            let mut next = trace.clone();
            (next.step(rules, *by, open) == *tracks).then_some((next, open))
        })?;
    }
    Some(())
}
