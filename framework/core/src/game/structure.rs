//! What kind of game a game is, and what its scores mean.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::records::Ending;
use crate::{Seat, Seats};

/// What a game declares in its [`Info`](super::Info), and `bluffkit check` verifies. Results, ratings,
/// seating and search all read it, from [`Ruleset::structure`](crate::Ruleset::structure).
///
/// ```
/// use bluffkit_core::Seat;
/// use bluffkit_core::game::{Outcome, Structure};
///
/// let whist = Structure::zero_sum().with_teams([[0, 2], [1, 3]]).with_chance();
/// assert_eq!(whist.outcome(&[1.0, 0.0, 1.0, 0.0], Seat(2)), Outcome::Win);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Structure {
    /// How the seats' payoffs bear on each other.
    pub interests: Interests,
    /// The seats that always have one payoff. A seat that is in none plays for itself.
    pub teams: Vec<Vec<Seat>>,
    /// Whether chance ever acts.
    pub has_chance: bool,
    /// Whether several seats ever act at once, even in a setup.
    pub is_simultaneous: bool,
    /// What payoffs stand for, if it is more than winning and losing.
    pub stakes: Option<Stakes>,
    /// In a game of several hands, how many outcomes the chance step has that begins each.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub full_deck: Option<usize>,
}

/// How the seats' payoffs bear on each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Interests {
    /// What one side gains, the others lose: the teams' payoffs always add up to the same.
    ZeroSum,
    /// Every seat has the same payoff. A game for one is of this kind.
    Cooperative,
    /// Neither.
    General,
}

/// What a game is played for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stakes {
    /// What a payoff of 0 stands for.
    pub least: f32,
    /// What a payoff of 1 stands for.
    pub most: f32,
    /// What is counted, in the plural, such as "chips".
    pub unit: String,
    /// Whether an arena reports them for 100 hands, and not for a game.
    #[serde(default)]
    pub per_100_hands: bool,
}

impl Stakes {
    fn new(range: RangeInclusive<f32>, unit: &str) -> Stakes {
        let (least, most) = range.into_inner();
        Stakes { least, most, unit: unit.into(), per_100_hands: false }
    }

    /// What a payoff stands for.
    pub fn of(&self, payoff: f64) -> f64 {
        f64::from(self.least) + payoff * f64::from(self.most - self.least)
    }
}

/// What a finished game was for one seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Its team did worse than some other.
    Loss,
    /// Its team shares the best score.
    Draw,
    /// Its team did better than every other, or got the most that there is.
    Win,
}

impl Structure {
    /// A game in which one side's gain is the others' loss, played in turn and with no chance.
    pub fn zero_sum() -> Structure {
        Structure::of(Interests::ZeroSum)
    }

    /// The same for a game with one shared score, or for one seat.
    pub fn cooperative() -> Structure {
        Structure::of(Interests::Cooperative)
    }

    /// The same for a game in which the seats may gain or lose together, and also at each other's cost.
    pub const fn general() -> Structure {
        Structure::of(Interests::General)
    }

    pub(super) const fn of(interests: Interests) -> Structure {
        Structure {
            interests,
            teams: Vec::new(),
            has_chance: false,
            is_simultaneous: false,
            stakes: None,
            full_deck: None,
        }
    }

    /// Says which seats are partners, by their numbers.
    pub fn with_teams(
        self,
        teams: impl IntoIterator<Item = impl IntoIterator<Item = u8>>,
    ) -> Structure {
        let teams = teams.into_iter().map(|team| team.into_iter().map(Seat).collect()).collect();
        Structure { teams, ..self }
    }

    /// Says that chance acts.
    pub fn with_chance(self) -> Structure {
        Structure { has_chance: true, ..self }
    }

    /// Says that several seats may act at once.
    pub fn simultaneous(self) -> Structure {
        Structure { is_simultaneous: true, ..self }
    }

    /// Says what payoffs from 0 to 1 stand for, such as `-3.0..=3.0` "points".
    pub fn with_stakes(self, range: RangeInclusive<f32>, unit: &str) -> Structure {
        Structure { stakes: Some(Stakes::new(range, unit)), ..self }
    }

    /// The same, for stakes that an arena reports per 100 hands played, as poker's "big blinds".
    /// The range is still that of a whole game.
    pub fn with_stakes_per_100_hands(self, range: RangeInclusive<f32>, unit: &str) -> Structure {
        let stakes = Stakes { per_100_hands: true, ..Stakes::new(range, unit) };
        Structure { stakes: Some(stakes), ..self }
    }

    /// Says that a game is several hands, and that each begins where chance draws from a full
    /// deck: at every chance step with just so many outcomes.
    ///
    /// The referee counts the hands, and draws each one's cards afresh from the seed. So games with
    /// one seed have the same cards in every hand, however few an earlier hand used.
    ///
    /// ```
    /// let holdem = bluffkit_core::game::Structure::zero_sum()
    ///     .with_hands_dealt_from(52)
    ///     .with_stakes_per_100_hands(-100.0..=100.0, "big blinds");
    /// assert!(holdem.has_chance);
    /// ```
    pub fn with_hands_dealt_from(self, full_deck: usize) -> Structure {
        Structure { full_deck: Some(full_deck), ..self.with_chance() }
    }

    /// Why it cannot describe a game of so many seats, if it cannot.
    pub(crate) fn flaw(&self, seats: usize) -> Option<&'static str> {
        let named = Vec::from_iter(self.teams.iter().flatten());
        let is_wrong = |at: usize| named[at].index() >= seats || named[..at].contains(&named[at]);
        let is_range = |stakes: &Stakes| {
            (stakes.most - stakes.least).is_normal() && stakes.least < stakes.most
        };
        if (0..named.len()).any(is_wrong) {
            Some("its teams name a seat twice, or one that it does not have")
        } else if !self.stakes.as_ref().is_none_or(is_range) {
            Some("its stakes must run from a lower number to a higher one")
        } else {
            None
        }
    }

    /// A seat and its partners, at a table of `seats`.
    pub fn team_of(&self, seat: Seat, seats: usize) -> Seats {
        match self.teams.iter().find(|team| team.contains(&seat)) {
            _ if self.interests == Interests::Cooperative => Seats::all(seats),
            Some(team) => team.iter().copied().collect(),
            None => Seats::from_iter([seat]),
        }
    }

    /// Every team, with those of one seat, in the order of their first seats.
    pub fn sides(&self, seats: usize) -> Vec<Seats> {
        let led = |seat| Some(self.team_of(seat, seats)).filter(|team| team.first() == Some(seat));
        Seats::all(seats).filter_map(led).collect()
    }

    /// What the seats' scores make of a game for one of them. With no rival, a half is a draw.
    pub fn outcome(&self, scores: &[f32], seat: Seat) -> Outcome {
        let team = self.team_of(seat, scores.len());
        let rivals = Seats::all(scores.len()).filter(|&other| !team.contains(other));
        let best = rivals.map(|rival| scores[rival.index()]).reduce(f32::max).unwrap_or(0.5);
        match scores.get(seat.index()).and_then(|score| score.partial_cmp(&best)) {
            // Where sides are dealt in the game itself, as hidden roles are, several seats win in full.
            Some(Ordering::Equal) if best == 1.0 => Outcome::Win,
            Some(Ordering::Greater) => Outcome::Win,
            Some(Ordering::Less) => Outcome::Loss,
            _ => Outcome::Draw,
        }
    }

    /// The scores of a game that was stopped. The team of a seat at fault gets 0 and the others 1;
    /// with none at fault, each gets a half.
    pub fn scores_after(&self, ending: Ending, seats: usize) -> Vec<f32> {
        let losers = ending.loser().map(|loser| self.team_of(loser, seats));
        Seats::all(seats)
            .map(|seat| losers.map_or(0.5, |team| f32::from(!team.contains(seat))))
            .collect()
    }
}
