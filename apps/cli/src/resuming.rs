//! Choosing between a saved game and a new one.

use anyhow::{Result, bail};
use bluffkit_core::playing::AgentPlan;
use bluffkit_core::records::StorageError;
use bluffkit_core::{Ruleset, Seat, Seed};
use bluffkit_session::{NewGame, Other, SavedGame, Services, Session, SessionError};

use crate::output::note;

/// What the person asked to play.
pub(crate) struct Request {
    pub(crate) game: Ruleset,
    pub(crate) agent: AgentPlan,
    pub(crate) player: String,
    /// By default the person takes each seat in turn.
    pub(crate) seat: Option<Seat>,
    /// Who has the other seats, if not the agent.
    pub(crate) others: Vec<(Seat, Other)>,
    pub(crate) seed: Option<Seed>,
    /// Whether the game's options and the agent were chosen, so that a game saved with others
    /// will not do.
    pub(crate) game_is_chosen: bool,
    pub(crate) agent_is_chosen: bool,
}

impl Request {
    /// Goes on with the person's latest unfinished game that fits, if there is one.
    pub(crate) fn resume(&self, services: &Services) -> Result<Option<Session>> {
        for saved in services.storage().unfinished(&self.player)? {
            // Another game may need a plugin that is not loaded now.
            if saved.as_ref().is_ok_and(|unfinished| {
                unfinished.game_name() != self.game.id() || unfinished.journal().is_some()
            }) {
                continue;
            }
            match saved
                .map_err(Into::into)
                .and_then(|saved| SavedGame::open(services, saved, &self.player))
            {
                Err(error) => {
                    note(format_args!("An unfinished game is kept but cannot be resumed: {error}"))
                }
                Ok(saved) if self.fits(&saved) => match Session::resume(services, saved) {
                    Err(SessionError::Storage(StorageError::Gone)) => {}
                    Err(SessionError::Storage(busy @ StorageError::Busy)) => {
                        bail!("{busy}; use `play --new` to start another")
                    }
                    other => return Ok(Some(other?)),
                },
                Ok(_) => {}
            }
        }
        Ok(None)
    }

    fn fits(&self, saved: &SavedGame) -> bool {
        // A stored game is never enough to have a program run.
        let will_do = |agent: &AgentPlan| {
            agent.spec() == self.agent.spec() || !(self.agent_is_chosen || agent.runs_programs())
        };
        let is_as_wanted = |(seat, agent): (Seat, &Option<AgentPlan>)| match (
            self.others.iter().find(|(at, _)| *at == seat),
            agent,
        ) {
            _ if seat == saved.seat => true,
            (Some((_, Other::Computer(wanted))), Some(agent)) => wanted.spec() == agent.spec(),
            (Some((_, Other::Friend(_))), None) => true,
            (None, Some(agent)) => will_do(agent),
            _ => false,
        };
        let [saved_by, wanted] =
            [&saved.game, &self.game].map(|game| game.spec().option("provider"));
        saved_by == wanted
            && (!self.game_is_chosen || saved.game.spec() == self.game.spec())
            && (self.others.is_empty() || saved.game.seats() == self.game.seats())
            && (0..).map(Seat).zip(&saved.agents).all(is_as_wanted)
            && self.seat.is_none_or(|wanted| wanted == saved.seat)
            && self.seed.is_none_or(|seed| saved.so_far.has_seed(seed))
    }

    /// Starts a game. `round` counts those already played since the program started.
    pub(crate) fn begin(&self, services: &Services, round: u64) -> Result<Session> {
        let mut new = NewGame::new(self.game.clone(), &self.player, Some(self.agent.clone()));
        (new.seat, new.others) = (self.seat, self.others.clone());
        new.seed =
            self.seed.map(|seed| if round == 0 { seed } else { seed.derive("round", round) });
        Ok(Session::begin(services, new)?)
    }
}
