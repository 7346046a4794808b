//! One game, with everyone at the table.

use std::collections::VecDeque;
use std::time::Duration;

use super::{AgentError, AgentPlan, Bot, Host, Referee, Refusal};
use crate::game::{Outcome, Perspective};
use crate::profiling::Profile;
use crate::records::{Ending, Header, RecordError, Step, Unfinished};
use crate::{Action, Mover, PartError, Ruleset, Seat, Seed, Turn};

/// How long an agent thinks before the host is asked whether to stop.
const SLICE: Duration = Duration::from_millis(200);

/// Who takes a seat.
#[non_exhaustive]
pub enum Seating<'a> {
    /// A person, or the caller's own code, who plays from [`Match::view`].
    Person,
    /// Someone elsewhere, to whom the caller passes on [`Match::news`].
    Remote,
    /// An agent, with its profile of each seat that it is to watch.
    Agent(&'a AgentPlan, Vec<(Seat, &'a mut Profile)>),
}

impl<'a> From<&'a AgentPlan> for Seating<'a> {
    /// An agent that has no profile of anyone.
    fn from(plan: &'a AgentPlan) -> Seating<'a> {
        Seating::Agent(plan, Vec::new())
    }
}

/// Why a match cannot begin or go on.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MatchError {
    /// A part could not be made.
    #[error(transparent)]
    Part(#[from] PartError),
    /// A step could not be read, or the game so far does not replay.
    #[error(transparent)]
    Record(#[from] RecordError),
    /// An action was not taken. The game is unchanged.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// There is not one seating for each seat.
    #[error("the game has {0} seats, and each must be taken")]
    Seatings(usize),
    /// A seat's agent or view failed, or its agent chose an illegal action.
    #[error("seat {} failed: {cause}", seat.0)]
    Seat {
        /// Which.
        seat: Seat,
        /// How.
        cause: String,
    },
    /// The [`Host`] asked for the work to stop.
    #[error("it was stopped")]
    Stopped,
}

/// The one driver of a game. After each step it rolls the dice, and gives every seat its own
/// percepts: to a person's view, or to an agent and the profiles that it watches the others with.
///
/// It holds the referee, so only the host may hold it.
pub struct Match {
    game: Ruleset,
    referee: Referee,
    seats: Vec<Occupant>,
    rolls_dice: bool,
}

struct Occupant {
    role: Role,
    /// How many of the seat's percepts it has been given.
    seen: usize,
    /// In a resumed game, the values of `seen` at which an agent thinks through one of its earlier
    /// turns again, so that it goes on exactly as if there had been no break.
    earlier_turns: VecDeque<usize>,
    knows_result: bool,
}

enum Role {
    Person(Box<dyn Perspective>),
    Remote,
    Agent(Box<Bot>),
}

impl Match {
    /// A new game, with a seating for each seat. One seed gives the same luck and the same agents' choices.
    pub fn new<'a>(
        game: &Ruleset,
        seed: Seed,
        seatings: impl IntoIterator<Item = Seating<'a>>,
    ) -> Result<Match, MatchError> {
        Match::seat(game, Referee::new(game, seed), seed, seatings, true)
    }

    /// The same, but the caller [plays](Match::play) chance's steps too, as when it follows a record.
    pub fn without_dice<'a>(
        game: &Ruleset,
        seed: Seed,
        seatings: impl IntoIterator<Item = Seating<'a>>,
    ) -> Result<Match, MatchError> {
        Match::seat(game, Referee::new(game, seed), seed, seatings, false)
    }

    /// A game at the point where it was left, and the header for its record.
    pub fn resume<'a>(
        game: &Ruleset,
        so_far: Unfinished,
        seatings: impl IntoIterator<Item = Seating<'a>>,
    ) -> Result<(Match, Header), MatchError> {
        let (referee, header) = so_far.resume(game)?;
        Ok((Match::seat(game, referee, header.seed.unwrap_or(Seed(0)), seatings, true)?, header))
    }

    /// A new game in which every seat is [remote](Seating::Remote).
    pub fn remote(game: &Ruleset, seed: Seed) -> Match {
        let mut referee = Referee::new(game, seed);
        referee.roll();
        let seats = game.info().all_seats().map(|_| Occupant::new(Role::Remote)).collect();
        Match { game: game.clone(), referee, seats, rolls_dice: true }
    }

    fn seat<'a>(
        game: &Ruleset,
        referee: Referee,
        seed: Seed,
        seatings: impl IntoIterator<Item = Seating<'a>>,
        rolls_dice: bool,
    ) -> Result<Match, MatchError> {
        let (seatings, mut seats) = (Vec::from_iter(seatings), Vec::new());
        if seatings.len() != game.seats() {
            return Err(MatchError::Seatings(game.seats()));
        }
        for (seat, seating) in game.info().all_seats().zip(seatings) {
            seats.push(match seating {
                Seating::Person => Occupant::new(Role::Person(game.view(seat))),
                Seating::Remote => Occupant::new(Role::Remote),
                Seating::Agent(plan, profiles) => {
                    let bot = plan.seat_watching(seat, seed, profiles)?;
                    // An agent that thinks by the clock would not repeat itself anyway.
                    let earlier =
                        referee.turns_taken(seat).iter().filter(|_| plan.budget().time.is_none());
                    Occupant {
                        earlier_turns: earlier.copied().collect(),
                        ..Occupant::new(Role::Agent(bot.into()))
                    }
                }
            });
        }
        let mut new = Match { game: game.clone(), referee, seats, rolls_dice };
        new.go_on()?;
        Ok(new)
    }

    /// Who acts next.
    pub fn turn(&self) -> Turn {
        self.referee.turn()
    }

    /// Its referee, who has the scores, the steps and the record.
    pub fn referee(&self) -> &Referee {
        &self.referee
    }

    /// What the game was for a seat, once it is over.
    pub fn outcome(&self, seat: Seat) -> Option<Outcome> {
        let scores = self.referee.scores()?;
        Some(self.game.structure_for(&scores).outcome(&scores, seat))
    }

    /// What the person in a seat knows, if one sits there.
    pub fn view(&self, seat: Seat) -> Option<&dyn Perspective> {
        let Role::Person(view) = &self.seats.get(seat.index())?.role else { return None };
        Some(&**view)
    }

    /// The agent in a seat, if one sits there.
    pub fn agent(&self, seat: Seat) -> Option<&Bot> {
        let Role::Agent(bot) = &self.seats.get(seat.index())?.role else { return None };
        Some(bot)
    }

    /// A remote seat's percepts since this was last called.
    pub fn news(&mut self, seat: Seat) -> &[Vec<u8>] {
        match self.seats.get(seat.index()) {
            Some(Occupant { role: Role::Remote, .. }) => self.referee.news(seat),
            _ => &[],
        }
    }

    /// Takes an action, after `think_ms` of thought.
    pub fn play(
        &mut self,
        by: impl Into<Mover>,
        action: Action,
        think_ms: u32,
    ) -> Result<(), MatchError> {
        let by = by.into();
        self.referee.play(by, action, think_ms).map_err(|refusal| match by {
            Mover::Seat(seat) if self.agent(seat).is_some() => blame(seat, refusal),
            _ => refusal.into(),
        })?;
        self.go_on()
    }

    /// Takes an action by its name, or however else the game lets it be typed.
    pub fn play_named(
        &mut self,
        seat: Seat,
        action: &str,
        think_ms: u32,
    ) -> Result<(), MatchError> {
        self.referee.replay(&Step { seat: Some(seat), action: action.into(), ms: think_ms })?;
        self.go_on()
    }

    /// Ends the game before the rules do, as [`Referee::stop`] does.
    pub fn stop(&mut self, ending: Ending) -> Result<(), MatchError> {
        self.referee.stop(ending);
        self.go_on()
    }

    /// Whether a seat has an agent with something to think about.
    pub fn is_thinking(&self, seat: Seat) -> bool {
        self.agent(seat).is_some()
            && (self.turn().awaits(seat.into()) || self.seats[seat.index()].is_recalling())
    }

    /// Lets a seat's agent think for at most `slice`, and returns its action once it has one.
    /// That is not played yet.
    pub fn think(
        &mut self,
        seat: Seat,
        host: &dyn Host,
        slice: Duration,
    ) -> Result<Option<Action>, MatchError> {
        let is_thinking = self.is_thinking(seat);
        let Some(occupant) = self.seats.get_mut(seat.index()).filter(|_| is_thinking) else {
            return Ok(None);
        };
        let Role::Agent(bot) = &mut occupant.role else { return Ok(None) };
        let action = bot.think(host, slice).map_err(|error| blame(seat, error))?;
        if action.is_some() && occupant.is_recalling() {
            occupant.earlier_turns.pop_front();
            return self.go_on().map(|()| None);
        }
        Ok(action)
    }

    /// The same, for as long as its budget allows. It must be that agent's turn.
    pub fn decide(&mut self, seat: Seat, host: &dyn Host) -> Result<Action, MatchError> {
        while self.is_thinking(seat) {
            if host.is_stopping() {
                return Err(MatchError::Stopped);
            }
            if let Some(action) = self.think(seat, host, SLICE)? {
                return Ok(action);
            }
        }
        Err(Refusal::OutOfTurn.into())
    }

    /// The first agent whose turn it is.
    pub fn awaited_agent(&self) -> Option<Seat> {
        let Turn::Seats(mut awaited) = self.turn() else { return None };
        awaited.find(|&seat| self.agent(seat).is_some())
    }

    /// Lets the agents play until another seat must act, and returns that seat; or until the end.
    pub fn run(&mut self, host: &dyn Host) -> Result<Option<Seat>, MatchError> {
        while let Some(seat) = self.awaited_agent() {
            let began = host.now();
            let action = self.decide(seat, host)?;
            let think_ms = host.now().saturating_sub(began).as_millis();
            self.play(seat, action, think_ms.try_into().unwrap_or(u32::MAX))?;
        }
        Ok(self.turn().mover().and_then(Mover::seat))
    }

    fn go_on(&mut self) -> Result<(), MatchError> {
        if self.rolls_dice {
            self.referee.roll();
        }
        let scores = self.referee.scores();
        for (seat, occupant) in (0..).map(Seat).zip(&mut self.seats) {
            let payoff = scores.as_ref().map(|scores| scores[seat.index()]);
            occupant
                .catch_up(self.referee.percepts(seat), payoff)
                .map_err(|error| blame(seat, error))?;
        }
        Ok(())
    }
}

impl Occupant {
    fn new(role: Role) -> Occupant {
        Occupant { role, seen: 0, earlier_turns: VecDeque::new(), knows_result: false }
    }

    fn is_recalling(&self) -> bool {
        self.earlier_turns.front() == Some(&self.seen)
    }

    fn catch_up(&mut self, percepts: &[Vec<u8>], payoff: Option<f32>) -> Result<(), AgentError> {
        while let Some(percept) = percepts.get(self.seen).filter(|_| !self.is_recalling()) {
            self.seen += 1;
            match &mut self.role {
                Role::Person(view) => view.observe(percept)?,
                Role::Agent(bot) => bot.observe(percept)?,
                Role::Remote => {}
            }
        }
        if let (Role::Agent(bot), Some(payoff), false) = (&mut self.role, payoff, self.knows_result)
        {
            self.knows_result = true;
            bot.finish(payoff);
        }
        Ok(())
    }
}

fn blame(seat: Seat, cause: impl ToString) -> MatchError {
    MatchError::Seat { seat, cause: cause.to_string() }
}
