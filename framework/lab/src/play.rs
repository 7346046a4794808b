//! Agents that play many games, and learn about each other between them.

use std::borrow::BorrowMut;

use bluffkit_core::playing::{AgentPlan, Bot, Effort, Seating};
use bluffkit_core::profiling::Profile;
use bluffkit_core::records::{Header, Player, Record, RecordId};
use bluffkit_core::{Match, Ruleset, Seat, Seed, Wire};

use crate::{LabError, NativeHost};

/// An agent in a match, with what it has learnt about each of the others.
pub struct Entrant {
    name: String,
    plan: AgentPlan,
    /// One for each other entrant, starting with the next.
    profiles: Vec<Profile>,
    results: Vec<f32>,
    effort: Effort,
}

impl Entrant {
    /// An agent that has not met its opponents in `game` yet.
    pub fn new(name: &str, plan: &AgentPlan, game: &Ruleset) -> Result<Entrant, LabError> {
        let methods = std::iter::repeat_n(plan.method(), game.seats() - 1).flatten();
        let profiles = methods.map(|method| method.profile()).collect::<Result<_, _>>()?;
        Ok(Entrant {
            name: name.into(),
            plan: plan.clone(),
            profiles,
            results: Vec::new(),
            effort: Effort::default(),
        })
    }

    /// Learns about the others from a game in which this entrant had `seat`.
    pub fn learn(&mut self, record: &Record, seat: Seat) -> Result<(), LabError> {
        self.results.extend(result(&record.scores, seat));
        let mut subject = seat;
        for profile in &mut self.profiles {
            let method = profile.method();
            subject = subject.next(method.game().seats());
            profile.learn(&method.episode(method.game(), record, subject)?)?;
        }
        Ok(())
    }

    /// What it did in the last game that [`play`] ran.
    pub fn effort(&self) -> Effort {
        self.effort
    }

    /// Replaces its profiles of the others.
    pub fn recall(&mut self, profiles: Vec<Profile>) {
        self.profiles = profiles;
    }

    /// Its seating for one match, having `met` the others so many times.
    pub fn seating(&mut self, seat: Seat, met: u64) -> Seating<'_> {
        let (plan, profiles) = self.prepare(seat, met);
        Seating::Agent(plan, profiles)
    }

    /// The same, for a game that is refereed elsewhere.
    pub fn sit(&mut self, seat: Seat, met: u64, seed: Seed) -> Result<Bot, LabError> {
        let (plan, profiles) = self.prepare(seat, met);
        Ok(plan.seat_watching(seat, seed, profiles)?)
    }

    fn prepare(&mut self, seat: Seat, met: u64) -> (&AgentPlan, Vec<(Seat, &mut Profile)>) {
        self.plan = self.plan.having_met(met, &self.results);
        let mut subject = seat;
        let watched = self.profiles.iter_mut().map(|profile| {
            subject = subject.next(profile.method().game().seats());
            (subject, profile)
        });
        (&self.plan, watched.collect())
    }
}

/// What an adapting agent is told of a game: its payoff at a table for two, and at any other 1, a
/// half or 0 as it got more than an even share of the scores, just that, or less.
fn result(scores: &[f32], seat: Seat) -> Option<f32> {
    let score = *scores.get(seat.index())?;
    let even = scores.iter().copied().map(f64::from).sum::<f64>() / scores.len() as f64;
    Some(match f64::from(score) - even {
        _ if scores.len() <= 2 => score,
        // Scores are rounded, so one that broke even may miss the mean by a hair.
        lead if lead.abs() < f32::EPSILON.into() => 0.5,
        lead => f32::from(lead > 0.0),
    })
}

/// A new match of entrants, in the order of the seats.
pub(crate) fn begin(
    game: &Ruleset,
    entrants: &mut [impl BorrowMut<Entrant>],
    met: u64,
    seed: Seed,
) -> Result<Match, LabError> {
    if entrants.len() != game.seats() {
        return Err(LabError::Design(format!("`{}` needs {} agents", game.id(), game.seats())));
    }
    let seats = game.info().all_seats().zip(entrants.iter_mut());
    let begun = Match::new(
        game,
        seed,
        seats.map(|(seat, entrant)| entrant.borrow_mut().seating(seat, met)),
    );
    begun.map_err(|error| {
        LabError::of_match(error, |seat| entrants[seat.index()].borrow().name.clone())
    })
}

/// Plays one game, with `entrants` in the order of the seats. They do not learn from it.
///
/// They have `met` so many times before. The record's id follows from the players, the moves, the
/// seed and `number`, so that a game that is played again is known for the same.
pub fn play(
    game: &Ruleset,
    entrants: &mut [impl BorrowMut<Entrant>],
    met: u64,
    number: u64,
    seed: Seed,
) -> Result<Record, LabError> {
    play_counting_hands(game, entrants, met, number, seed).map(|(record, _)| record)
}

/// The same, with the number of hands that the game had.
pub(crate) fn play_counting_hands(
    game: &Ruleset,
    entrants: &mut [impl BorrowMut<Entrant>],
    met: u64,
    number: u64,
    seed: Seed,
) -> Result<(Record, u32), LabError> {
    let mut played = begin(game, entrants, met, seed)?;
    let name = |seat: Seat| entrants[seat.index()].borrow().name.clone();
    played.run(&NativeHost::default()).map_err(|error| LabError::of_match(error, name))?;
    let (referee, mut players) = (played.referee(), Vec::new());
    for (seat, entrant) in game.info().all_seats().zip(entrants) {
        let entrant: &mut Entrant = entrant.borrow_mut();
        entrant.effort = played.agent(seat).map(Bot::effort).unwrap_or_default();
        players.push(Player::agent(&entrant.name, entrant.plan.spec()));
    }
    let id = RecordId::from_bytes(
        &(players.clone(), referee.history().cloned(), seed, number).to_wire(),
    );
    let mut header = Header::new(id, game, players);
    header.seed = Some(seed);
    let unfinished = || LabError::Design("the turn belongs to no seat".into());
    Ok((referee.record(header).ok_or_else(unfinished)?, referee.hands()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_is_measured_from_an_even_share_of_the_table() {
        let poker = [206.0, 198.0, 200.0, 200.0, 196.0, 200.0].map(|chips| chips / 1200.0);
        assert_eq!([0, 1, 2].map(|seat| result(&poker, Seat(seat))), [1.0, 0.0, 0.5].map(Some));
        assert_eq!(result(&[0.25, 0.75], Seat(1)), Some(0.75));
    }
}
