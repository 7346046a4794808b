//! The survey's first pass: what kind of game it is, and what values its facts have.

use bluffkit_core::game::Facts;
use bluffkit_core::{Mover, Rng, Ruleset, Seat, Turn};
use nohash_hasher::IntMap;

use super::memory::SHORT;
use super::playthrough::by_rule;
use super::secrecy::is_public;
use super::vocabulary::WIDE;

/// It takes so many steps, and gives a game up after so many.
const STEPS: u32 = 30_000;
pub(super) const LONGEST_GAME: u32 = 5000;

#[derive(Default)]
pub(super) struct FirstLook {
    /// By fact: the least and the greatest value, and whether there was one between.
    ranges: IntMap<u64, (i64, i64, bool)>,
    /// Whether no step was found that some seat could not tell from another.
    pub(super) is_open: bool,
    /// Whether a view ever had other facts than the first one had.
    pub(super) has_view: bool,
    /// Whether a view ever gave advice.
    pub(super) has_advice: bool,
    /// Whether nearly all percepts are long.
    pub(super) has_snapshots: bool,
    /// The most steps in a game, and the mean number of percepts that a seat is told in a round.
    pub(super) longest: u32,
    pub(super) round_length: u32,
    /// The root mean square of the payoffs, from -1 to 1.
    pub(super) payoff_size: f32,
    /// The standard deviation of the first seat's, by the rule of thumb if there is one.
    pub(super) payoff_deviation: f32,
}

impl FirstLook {
    pub(super) fn at(game: &Ruleset, rng: &mut Rng) -> FirstLook {
        let mut look = FirstLook { is_open: true, ..FirstLook::default() };
        let (mut facts, mut actions) = (Facts::new(game.info(), Seat(0)), Vec::new());
        let (mut steps, mut first_view, mut percepts, mut payoffs) = (0, None, [0; 2], Vec::new());
        let (mut rounds, mut advice) = (0, Vec::new());
        let mut follows_rule = false;
        while steps < STEPS {
            follows_rule = !follows_rule;
            rounds += game.seats() as u32;
            let (mut world, mut length) = (game.start(), 0);
            let mut views = Vec::from_iter(game.info().all_seats().map(|seat| game.view(seat)));
            while let Some(by) = world.turn().mover().filter(|_| length < LONGEST_GAME) {
                let ruled = by.seat().filter(|_| follows_rule);
                let advised = ruled.and_then(|seat| by_rule(&*world, seat, &mut advice, rng));
                let action = advised.unwrap_or_else(|| world.random_action(by, rng));
                if let Mover::Seat(seat) = by {
                    facts.restart(seat);
                    views[seat.index()].view_facts(&mut facts);
                    look.has_view |=
                        *first_view.get_or_insert_with(|| facts.list().to_vec()) != facts.list();
                    views[seat.index()].advice(&mut advice);
                    look.has_advice |= !advice.is_empty();
                    world.actions(by, &mut actions);
                    rng.pick(&actions)
                        .into_iter()
                        .for_each(|open| facts.text("action", &game.name(by, open)));
                    look.note(&facts);
                }
                look.is_open =
                    look.is_open && is_public(&mut *world, by, action, game.seats(), rng);
                world.apply(by, action, &mut |seat, percept| {
                    facts.restart(seat);
                    // A percept that its own game cannot read is reported by the second pass.
                    _ = (
                        game.percept_facts(percept, &mut facts),
                        views[seat.index()].observe(percept),
                    );
                    percepts[usize::from(facts.list().len() > SHORT)] +=
                        u32::from(!facts.list().is_empty());
                    rounds += u32::from(facts.begins_round());
                    look.note(&facts);
                });
                length += 1;
            }
            if world.turn() == Turn::Over {
                payoffs.extend(game.info().all_seats().map(|seat| 2.0 * world.payoff(seat) - 1.0));
            } else {
                payoffs.extend(game.info().all_seats().map(|_| 0.0));
            }
            (steps, look.longest) = (steps + length.max(1), look.longest.max(length));
        }
        look.round_length = (percepts[0] + percepts[1]) / rounds;
        look.has_snapshots = percepts[1] > 9 * percepts[0];
        look.payoff_size = distance(payoffs.iter().copied(), 0.0);
        let by_rule = payoffs.iter().copied().step_by(2 * game.seats());
        let mean = by_rule.clone().sum::<f32>() / by_rule.len() as f32;
        look.payoff_deviation = distance(by_rule, mean);
        look
    }

    fn note(&mut self, facts: &Facts) {
        for fact in facts.list() {
            let value = fact.value;
            let (least, most, has_more) =
                self.ranges.entry(fact.name.0).or_insert((value, value, false));
            *has_more |= least != most && value != *least && value != *most;
            (*least, *most) = (value.min(*least), value.max(*most));
        }
    }

    /// The largest size of each fact that is more than a choice between two small values.
    pub(super) fn largest(&self) -> IntMap<u64, u64> {
        let sized = self.ranges.iter().filter_map(|(&name, &(least, most, has_more))| {
            let largest = least.unsigned_abs().max(most.unsigned_abs());
            (has_more || (largest >= WIDE && least != most)).then_some((name, largest))
        });
        sized.collect()
    }
}

/// The root mean square of some numbers' distances from a point.
fn distance(numbers: impl ExactSizeIterator<Item = f32>, from: f32) -> f32 {
    let count = numbers.len() as f32;
    (numbers.map(|number| (number - from) * (number - from)).sum::<f32>() / count).sqrt()
}
