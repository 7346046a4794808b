//! How much more one agent gets than another, in the same seats and on the same deals.

use bluffkit_core::game::Interests;
use bluffkit_core::playing::{AgentPlan, Host, Seating};
use bluffkit_core::{Match, Ruleset, Seat, Seats, Seed};
use rayon::prelude::*;
use serde::Serialize;

use crate::LabError;
use crate::stats::{Estimate, mean, ratio};

/// No interval is drawn from fewer deals.
const FEWEST_DEALS: usize = 8;

pub(crate) struct Contest<'a> {
    pub(crate) game: &'a Ruleset,
    pub(crate) challenger: &'a AgentPlan,
    pub(crate) holder: &'a AgentPlan,
    /// The seats that the two take, each set in its turn.
    pub(crate) sides: Vec<Seats>,
    /// Who takes the other seats. With several, the lead is the mean of that in each one's company.
    pub(crate) companies: Vec<&'a AgentPlan>,
}

/// The challenger's lead, in payoff.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Lead {
    /// Its mean, with the 95% interval over deals.
    #[serde(flatten)]
    pub estimate: Estimate,
    /// The games that the challenger played.
    pub games: usize,
}

impl Lead {
    /// The distance from the mean to an end of the interval.
    pub(crate) fn margin(&self) -> f64 {
        self.estimate.interval.map_or(f64::INFINITY, |[low, high]| (high - low) / 2.0)
    }
}

impl<'a> Contest<'a> {
    /// One in which the challenger takes each team in turn.
    pub(crate) fn new(game: &'a Ruleset, challenger: &'a AgentPlan, holder: &'a AgentPlan) -> Self {
        Contest {
            game,
            challenger,
            holder,
            sides: game.structure().sides(game.seats()),
            companies: vec![holder],
        }
    }

    /// The same at a table of challengers too, if it has room for that to differ. One good player can
    /// do little in a poor company that it depends on, as where roles are hidden.
    pub(crate) fn in_both_companies(mut self) -> Self {
        self.companies.extend((self.sides.len() > 2).then_some(self.challenger));
        self
    }

    /// The same with each seat in turn.
    pub(crate) fn seat_by_seat(self) -> Self {
        let sides = self.game.info().all_seats().map(|seat| Seats::from_iter([seat])).collect();
        Contest { sides, ..self }
    }

    /// Plays more and more deals, until the lead so far is enough.
    pub(crate) fn play(
        &self,
        seed: Seed,
        host: &dyn Host,
        is_enough: impl Fn(&Lead) -> bool,
    ) -> Result<Lead, LabError> {
        let mut leads = Vec::new();
        loop {
            let numbers = leads.len()..leads.len() + FEWEST_DEALS.max(leads.len() / 4);
            let deal = |number| {
                self.deal(seed.derive("deal", number as u64), host).map(|lead| [lead, 1.0])
            };
            leads.extend(numbers.into_par_iter().map(deal).collect::<Result<Vec<_>, _>>()?);
            let estimate = ratio(&leads).unwrap_or(Estimate { mean: 0.0, interval: None });
            let lead =
                Lead { estimate, games: leads.len() * self.sides.len() * self.companies.len() };
            if is_enough(&lead) {
                return Ok(lead);
            }
        }
    }

    fn deal(&self, seed: Seed, host: &dyn Host) -> Result<f64, LabError> {
        let leads = self.companies.iter().map(|company| self.lead_among(company, seed, host));
        Ok(mean(&leads.collect::<Result<Vec<_>, _>>()?))
    }

    fn lead_among(
        &self,
        company: &AgentPlan,
        seed: Seed,
        host: &dyn Host,
    ) -> Result<f64, LabError> {
        let structure = self.game.structure();
        // There the company's mean among its like is the same in every game, so it need not be played for.
        let is_constant = structure.interests == Interests::ZeroSum
            && self.sides == structure.sides(self.game.seats());
        let of = |scores: &[f32], side: Seats| {
            f64::from(scores[side.first().unwrap_or(Seat(0)).index()])
        };
        let over_sides =
            |scores: &[f32]| mean(&Vec::from_iter(self.sides.iter().map(|&side| of(scores, side))));
        let is_company = |agent: &AgentPlan| std::ptr::eq(agent, company);
        let mut last = Vec::new();
        let mut score = |agent: &AgentPlan| {
            if is_company(agent) {
                if last.is_empty() || !is_constant {
                    last = self.scores([company; 2], Seats::default(), seed, host)?;
                }
                return Ok(over_sides(&last));
            }
            let each = self.sides.iter().map(|&side| {
                last = self.scores([agent, company], side, seed, host)?;
                Ok(of(&last, side))
            });
            each.collect::<Result<Vec<_>, LabError>>().map(|scores| mean(&scores))
        };
        // The one that is not the company goes first, so that its game can stand for the company's.
        match is_company(self.challenger) {
            true => score(self.holder).and_then(|held| Ok(score(self.challenger)? - held)),
            false => Ok(score(self.challenger)? - score(self.holder)?),
        }
    }

    fn scores(
        &self,
        [agent, company]: [&AgentPlan; 2],
        side: Seats,
        seed: Seed,
        host: &dyn Host,
    ) -> Result<Vec<f32>, LabError> {
        let plan = |seat| if side.contains(seat) { agent } else { company };
        let failed = |error| LabError::of_match(error, |seat| plan(seat).spec().name().into());
        let seatings = self.game.info().all_seats().map(|seat| Seating::from(plan(seat)));
        let mut played = Match::new(self.game, seed, seatings).map_err(failed)?;
        played.run(host).map_err(failed)?;
        played
            .referee()
            .scores()
            .ok_or_else(|| LabError::Design("the turn belongs to no seat".into()))
    }
}
