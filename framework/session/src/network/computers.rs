//! The agents that a host runs at its table.

use std::time::Duration;

use bluffkit_core::playing::Bot;
use bluffkit_core::records::Player;
use bluffkit_core::{Ruleset, Seat};
use bluffkit_link::{ComputerSeat, Link};

use crate::{Result, Services, SessionError};

/// The agents of the latest game.
#[derive(Default)]
pub(super) struct Computers {
    /// That game's number.
    number: u32,
    all: Vec<Computer>,
}

struct Computer {
    seat: Seat,
    bot: Bot,
    /// How many percepts it has been given.
    told: usize,
    /// When it began to think about this turn.
    began: Option<Duration>,
}

impl Computers {
    /// Lets the first agent whose turn it is think for up to `slice`. `players` are the game's, under
    /// the names that they are stored by here.
    pub(super) fn think(
        &mut self,
        services: &Services,
        link: &mut Link,
        players: &[Player],
        slice: Duration,
    ) -> Result<()> {
        let seats = link.computer_seats();
        let (Some(awaited), Some(seated), Some((game, _))) =
            (seats.iter().find(|agent| agent.has_turn), link.seated(), link.terms())
        else {
            return Ok(());
        };
        if std::mem::replace(&mut self.number, seated.number) != seated.number {
            self.all.clear();
        }
        let known = self.all.iter().position(|computer| computer.seat == awaited.seat);
        if known.is_none() {
            self.all.push(Computer::new(services, game, awaited, players)?);
        }
        let index = known.unwrap_or(self.all.len() - 1);
        let Computer { seat, bot, told, began } = &mut self.all[index];
        for percept in &awaited.percepts[std::mem::replace(told, awaited.percepts.len())..] {
            bot.observe(percept)?;
        }
        let since = *began.get_or_insert(services.host.now());
        let Some(action) = bot.think(&*services.host, slice)? else { return Ok(()) };
        let think_ms = services.host.now().saturating_sub(since).as_millis();
        *began = None;
        match link.play_for(*seat, action, think_ms.try_into().unwrap_or(u32::MAX)) {
            true => Ok(()),
            false => Err("the computer chose a move that the rules do not allow".into()),
        }
    }
}

impl Computer {
    fn new(
        services: &Services,
        game: &Ruleset,
        wanted: &ComputerSeat<'_>,
        players: &[Player],
    ) -> Result<Computer> {
        let spec = wanted.player.agent.as_deref().unwrap_or("default");
        let plan = services.registry.agent(game, &spec.parse()?)?;
        // The seating may come from a stored game, which is never enough to have a program run.
        if plan.runs_programs() {
            return Err(SessionError::from("a program cannot have a seat at a table; let it join"));
        }
        let mut profiles = Vec::new();
        for (seat, person) in (0..).map(Seat).zip(players).filter(|(_, at)| at.agent.is_none()) {
            profiles.extend(services.profile(&plan, &person.name)?.map(|known| (seat, known)));
        }
        let watched = profiles.iter_mut().map(|(seat, profile)| (*seat, profile)).collect();
        let bot = plan.seat_watching(wanted.seat, services.any_seed()?, watched)?;
        Ok(Computer { seat: wanted.seat, bot, told: 0, began: None })
    }
}
