//! Scores in a game's own stakes.

use bluffkit_core::game::Stakes;
use serde::Serialize;

use super::Played;
use crate::stats::{self, Estimate};

/// What an agent gets, in the game's stakes.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Winnings {
    /// How much.
    #[serde(flatten)]
    pub amount: Estimate,
    /// Of what, such as "big blinds".
    pub unit: String,
    /// For how much play.
    pub per: Period,
    /// The hands that it rests on. A game that declares none is one hand.
    pub hands: u64,
}

/// The amount of play that [`Winnings`] are given for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Period {
    /// One game.
    #[serde(rename = "game")]
    Game,
    /// A hundred hands.
    #[serde(rename = "100 hands")]
    HundredHands,
}

impl Winnings {
    /// Those of an agent with this `score`, given each independent unit of its games, and its place
    /// in that unit's lineup.
    pub(super) fn of(stakes: &Stakes, score: Estimate, units: &[(&[Played], usize)]) -> Winnings {
        let games = || units.iter().flat_map(|&(games, _)| games);
        let hands = games().map(|game| u64::from(game.hands)).sum();
        let each_game = score.map(|payoff| stakes.of(payoff));
        let (amount, per) = if stakes.per_100_hands {
            let games_in_100 = 100.0 * games().count() as f64 / (hands as f64).max(1.0);
            let scaled = each_game.map(|amount| amount * games_in_100);
            // A score's interval allows for rare results that were not seen, and a ratio's for games
            // of different lengths.
            let both = scaled.interval.zip(interval_per_100_hands(stakes, units));
            let interval = both.map(|(a, b)| [a[0].min(b[0]), a[1].max(b[1])]);
            (Estimate { interval, ..scaled }, Period::HundredHands)
        } else {
            (each_game, Period::Game)
        };
        Winnings { amount, unit: stakes.unit.clone(), per, hands }
    }

    /// The amount, for a person to read.
    pub(super) fn show(&self) -> String {
        match self.per {
            Period::Game => format!("{} {} a game", self.amount.show(1.0, 3), self.unit),
            Period::HundredHands => {
                format!("{} {} per 100 hands", self.amount.show(1.0, 1), self.unit)
            }
        }
    }
}

fn interval_per_100_hands(stakes: &Stakes, units: &[(&[Played], usize)]) -> Option<[f64; 2]> {
    let totals = |&(games, place): &(&[Played], usize)| {
        let won = games.iter().map(|game| stakes.of(game.scores[place].into()));
        [won.sum(), games.iter().map(|game| f64::from(game.hands) / 100.0).sum()]
    };
    stats::ratio(&Vec::from_iter(units.iter().map(totals)))?.interval
}
