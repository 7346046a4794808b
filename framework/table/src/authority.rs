//! Who keeps the rules: a match at this table, or something beyond it.

use std::time::Duration;

use bluffkit_core::playing::{AgentError, Bot, Host, MatchError};
use bluffkit_core::records::{Ending, Header};
use bluffkit_core::{Action, Match, Seat};

use crate::Save;

/// What the one seat of a [remote](crate::Table::remote) table has decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Decision {
    /// An action, after so many milliseconds.
    Play(Action, u32),
    /// It gives up.
    Resign,
}

pub(crate) enum Authority {
    Here(Box<Match>, Box<Header>),
    Remote(Box<Remote>),
}

/// The last word from beyond the table, and the answers to it.
pub(crate) struct Remote {
    seat: Seat,
    bot: Option<Bot>,
    pub(crate) percepts: Vec<Vec<u8>>,
    pub(crate) has_turn: bool,
    pub(crate) payoff: Option<f32>,
    pub(crate) decisions: Vec<Decision>,
}

impl Remote {
    pub(crate) fn new(seat: Seat, bot: Option<Bot>) -> Remote {
        Remote {
            seat,
            bot,
            percepts: Vec::new(),
            has_turn: false,
            payoff: None,
            decisions: Vec::new(),
        }
    }

    fn blame(&self, error: AgentError) -> MatchError {
        MatchError::Seat { seat: self.seat, cause: error.to_string() }
    }

    /// Gives its agent, if it has one, all that has come.
    fn feed(&mut self) -> Result<(), AgentError> {
        let Some(bot) = &mut self.bot else { return Ok(()) };
        self.percepts.drain(..).try_for_each(|percept| bot.observe(&percept))?;
        if let Some(payoff) = self.payoff {
            bot.finish(payoff);
            self.bot = None;
        }
        Ok(())
    }
}

impl Authority {
    pub(crate) fn awaits(&self, seat: Seat) -> bool {
        match self {
            Authority::Here(driver, _) => driver.turn().awaits(seat.into()),
            Authority::Remote(remote) => remote.has_turn && seat == remote.seat,
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        match self {
            Authority::Here(driver, _) => driver.referee().ending().is_some(),
            Authority::Remote(remote) => remote.payoff.is_some(),
        }
    }

    /// A seat's payoff, if the game is over and that is known here.
    pub(crate) fn payoff(&self, seat: Seat) -> Option<f32> {
        match self {
            Authority::Here(driver, _) => driver.referee().scores()?.get(seat.index()).copied(),
            Authority::Remote(remote) => remote.payoff.filter(|_| seat == remote.seat),
        }
    }

    pub(crate) fn is_thinking(&self, seat: Seat) -> bool {
        match self {
            Authority::Here(driver, _) => driver.is_thinking(seat),
            Authority::Remote(remote) => remote.bot.is_some() && self.awaits(seat),
        }
    }

    /// Lets a seat's agent think, and returns its action once it has one.
    pub(crate) fn think(
        &mut self,
        seat: Seat,
        host: &dyn Host,
        slice: Duration,
    ) -> Result<Option<Action>, MatchError> {
        match self {
            Authority::Here(driver, _) => driver.think(seat, host, slice),
            Authority::Remote(remote) => {
                let thought = remote.feed().and_then(|()| match &mut remote.bot {
                    Some(bot) if remote.has_turn => bot.think(host, slice),
                    _ => Ok(None),
                });
                thought.map_err(|error| remote.blame(error))
            }
        }
    }

    pub(crate) fn take(&mut self, seat: Seat, decision: Decision) -> Result<(), MatchError> {
        match (self, decision) {
            (Authority::Here(driver, _), Decision::Play(action, ms)) => {
                driver.play(seat, action, ms)
            }
            (Authority::Here(driver, _), Decision::Resign) => driver.stop(Ending::Resigned(seat)),
            (Authority::Remote(remote), _) => {
                remote.decisions.push(decision);
                remote.has_turn = false;
                Ok(())
            }
        }
    }

    /// A person's new percepts.
    pub(crate) fn news(&mut self, seat: Seat) -> Vec<Vec<u8>> {
        match self {
            Authority::Here(driver, _) => driver.news(seat).into(),
            Authority::Remote(remote) => std::mem::take(&mut remote.percepts),
        }
    }

    pub(crate) fn save(&self) -> Option<Save> {
        let Authority::Here(driver, header) = self else { return None };
        Some(match driver.referee().record(Header::clone(header)) {
            Some(record) => Save::Finished(record),
            None => Save::Progress(driver.referee().suspend(Header::clone(header))),
        })
    }
}
