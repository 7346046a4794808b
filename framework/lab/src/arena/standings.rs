//! From games to scores, intervals and ratings.
//!
//! Games are not independent: a round may share a seed, and a match shares its profiles. So intervals
//! rest on *units*, which are matches where profiles learn in several, and otherwise rounds.

use bluffkit_core::Seat;
use bluffkit_core::game::{self, Interests};
use bluffkit_core::playing::Effort;
use bluffkit_core::records::Record;
use serde::Serialize;

use super::{Design, Played, Verdict, Winnings, elo};
use crate::stats::{self, Estimate};

const RESAMPLES: usize = 400;

/// One agent's results in some games.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// How many were scored.
    pub games: usize,
    /// Those in which it did better than every other team.
    pub wins: usize,
    /// Those in which it tied with the best of them.
    pub draws: usize,
    /// The rest.
    pub losses: usize,
    /// Its mean payoff.
    pub score: f64,
    /// The 95% interval of that.
    pub interval: Option<[f64; 2]>,
    /// The same in the game's stakes, if it has any.
    pub stakes: Option<Winnings>,
    /// The moves that it chose.
    pub moves: u64,
    /// Those for which the sampler found no world that fits all that it knows.
    pub blind_moves: u64,
    /// Its mean payoff in each independent unit of games.
    #[serde(skip)]
    pub units: Vec<f64>,
}

/// One agent's results over the whole tournament.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// Its name.
    pub agent: String,
    /// Its games.
    #[serde(flatten)]
    pub tally: Tally,
    /// Its rating above the last agent's; none in a game with no rivals.
    pub elo: Option<Estimate>,
}

/// The first agent's results in one lineup.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Pairing {
    /// The lineup.
    pub agents: Vec<String>,
    /// Its games.
    #[serde(flatten)]
    pub tally: Tally,
}

/// What a tournament showed.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// For each agent, in the order given.
    pub standings: Vec<Standing>,
    /// For each lineup.
    pub pairings: Vec<Pairing>,
    /// The sequential test's result, if there was one.
    pub sprt: Option<Verdict>,
    /// If records were to be kept: each in order, with the seat of its lineup's first agent.
    #[serde(skip)]
    pub records: Vec<(Record, Seat)>,
}

/// `played` is in order of lineup and index.
pub(super) fn outcome(design: &Design, mut played: Vec<Played>, sprt: Option<Verdict>) -> Outcome {
    let (lineups, learning) = (design.lineups(), design.learning);
    let kept = |game: &mut Played| Some((game.record.take()?, design.seat(0, game.index)));
    let records = played.iter_mut().filter_map(kept).filter(|_| design.keeps_records).collect();
    played.retain(|game| learning.is_none_or(|l| game.index % l.length >= l.history));
    let size = learning.map(|l| l.length).filter(|&length| length < design.games);
    let size = size.unwrap_or(design.seats);
    let same_unit =
        |a: &Played, b: &Played| (a.lineup, a.index / size) == (b.lineup, b.index / size);
    let units: Vec<&[Played]> = played.chunk_by(same_unit).collect();

    let ratings = rate(design, &lineups, &units);
    let name = |agent: usize| design.agents[agent].0.clone();
    let standing = |agent: usize| {
        let place =
            |unit: &[Played]| lineups[unit[0].lineup].iter().position(|&other| other == agent);
        Standing {
            agent: name(agent),
            tally: tally(design, &units, place),
            elo: ratings.get(agent).copied(),
        }
    };
    let pairing = |(index, lineup): (usize, &Vec<usize>)| Pairing {
        agents: lineup.iter().copied().map(name).collect(),
        tally: tally(design, &units, |unit| (unit[0].lineup == index).then_some(0)),
    };
    let standings = (0..design.agents.len()).map(standing).collect();
    Outcome {
        standings,
        pairings: lineups.iter().enumerate().map(pairing).collect(),
        sprt,
        records,
    }
}

/// The results of the agent that has this place in the lineup of each unit that it played in.
fn tally(design: &Design, all: &[&[Played]], place: impl Fn(&[Played]) -> Option<usize>) -> Tally {
    let (mut scores, mut orders, mut units) = (Vec::new(), Vec::new(), Vec::new());
    let mut efforts = Vec::new();
    let placed = Vec::from_iter(all.iter().filter_map(|&unit| Some((unit, place(unit)?))));
    for &(unit, place) in &placed {
        orders.extend(unit.iter().map(|game| design.outcome_for(game, place)));
        scores.extend(unit.iter().map(|game| f64::from(game.scores[place])));
        efforts.extend(unit.iter().map(|game| game.efforts[place]));
        units.push(stats::mean(&scores[scores.len() - unit.len()..]));
    }
    let count = |order| orders.iter().filter(|&&other| other == order).count();
    let [wins, draws, losses] =
        [game::Outcome::Win, game::Outcome::Draw, game::Outcome::Loss].map(count);
    let (score, interval) = (stats::mean(&scores), stats::score_interval(&scores, &units));
    let winnings = |stakes| Winnings::of(stakes, Estimate { mean: score, interval }, &placed);
    let Effort { moves, blind: blind_moves, .. } = efforts.into_iter().sum();
    Tally {
        moves,
        blind_moves,
        games: scores.len(),
        wins,
        draws,
        losses,
        score,
        interval,
        stakes: design.structure.stakes.as_ref().map(winnings),
        units,
    }
}

fn rate(design: &Design, lineups: &[Vec<usize>], units: &[&[Played]]) -> Vec<Estimate> {
    let agents = design.agents.len();
    if design.seats < 2 || design.structure.interests == Interests::Cooperative {
        return Vec::new();
    }
    let ratings = |units: &mut dyn Iterator<Item = &[Played]>| {
        let mut points = vec![vec![0.0; agents]; agents];
        for game in units.flatten() {
            let (agents, places) = (&lineups[game.lineup], 0..design.seats);
            let pairs = places.clone().flat_map(|a| places.clone().map(move |b| [a, b]));
            for [a, b] in pairs.filter(|&pair| design.are_rivals(game, pair)) {
                points[agents[a]][agents[b]] += elo::points(game.scores[a], game.scores[b]);
            }
        }
        elo::ratings(&points)
    };
    let mut rng = design.seed.derive("elo", 0).rng();
    let by_lineup: Vec<_> = units.chunk_by(|a, b| a[0].lineup == b[0].lineup).collect();
    let mut resample = || {
        let drawn = by_lineup.iter().flat_map(|&group| group.iter().map(move |_| group));
        ratings(&mut drawn.map(|group| group[rng.below(group.len())]))
    };
    let resamples: Vec<Vec<f64>> = (0..RESAMPLES).map(|_| resample()).collect();
    let estimate = |(agent, mean): (usize, f64)| {
        let interval = stats::middle_95(resamples.iter().map(|ratings| ratings[agent]).collect());
        // Resampling sees too little doubt in a few units or a clean sweep, and the last agent is 0 by definition.
        let is_sound = |[low, high]: &[f64; 2]| high - low > 1e-3 && units.len() >= stats::MANY;
        Estimate { mean, interval: Some(interval).filter(is_sound) }
    };
    ratings(&mut units.iter().copied()).into_iter().enumerate().map(estimate).collect()
}
