//! One game between agents, as a plain loop over the referee.

use std::time::Duration;

use bluffkit_core::playing::{AgentError, AgentPlan, Bot, Effort, Host};
use bluffkit_core::profiling::{Profile, Watcher};
use bluffkit_core::records::{Header, Player, Record, RecordId};
use bluffkit_core::{Action, Mover, Referee, Ruleset, Seat, Seed, Wire};

use crate::{LabError, NativeHost, Workers};

/// How long an agent thinks before it is seen whether to stop.
const SLICE: Duration = Duration::from_millis(200);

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
        self.results.extend(record.scores.get(seat.index()));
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

    /// Takes a seat for one game, having `met` the others so many times.
    pub fn sit(&mut self, seat: Seat, met: u64, seed: Seed) -> Result<Seated, LabError> {
        let (mut subject, mut watchers) = (seat, Vec::new());
        for profile in &mut self.profiles {
            subject = subject.next(profile.method().game().seats());
            watchers.push((subject, profile.watcher(seat, subject, seed.derive("belief", 0))?));
        }
        Ok(Seated {
            bot: self.plan.having_met(met, &self.results).seat(seat, seed)?,
            watchers,
            name: self.name.clone(),
        })
    }
}

/// An [`Entrant`] in one game, with its profiles watching.
pub struct Seated {
    name: String,
    pub(crate) bot: Bot,
    watchers: Vec<(Seat, Watcher)>,
}

impl Seated {
    pub(crate) fn blame(&self, cause: impl ToString) -> LabError {
        LabError::Agent { agent: self.name.clone(), cause: cause.to_string() }
    }

    /// Adds the seat's next percept.
    pub fn observe(&mut self, percept: &[u8]) -> Result<(), LabError> {
        self.watch(percept).map_err(|error| self.blame(error))
    }

    /// Thinks until the budget is spent, and returns the action.
    pub fn decide(&mut self, host: &dyn Host) -> Result<Action, LabError> {
        loop {
            if let Some(action) = self.think(host)? {
                return Ok(action);
            }
        }
    }

    /// Thinks for a moment, and returns the action once the budget is spent.
    pub fn think(&mut self, host: &dyn Host) -> Result<Option<Action>, LabError> {
        Workers::go_on()?;
        self.bot.think(host, SLICE).map_err(|error| self.blame(error))
    }

    /// Says that the game is over, and gives the seat's payoff.
    pub fn finish(&mut self, payoff: f32) {
        self.bot.finish(payoff);
    }

    fn watch(&mut self, percept: &[u8]) -> Result<(), AgentError> {
        self.bot.observe(percept)?;
        for (subject, watcher) in &mut self.watchers {
            if let Some(belief) = watcher.observe(percept)? {
                self.bot.believe(*subject, &belief);
            }
        }
        Ok(())
    }
}

/// Plays one game, with `entrants` in the order of the seats. They do not learn from it.
///
/// They have `met` so many times before. The record's id follows from the players, the moves, the
/// seed and `number`, so that a game that is played again is known for the same.
pub fn play(
    game: &Ruleset,
    entrants: &mut [Entrant],
    met: u64,
    number: u64,
    seed: Seed,
) -> Result<Record, LabError> {
    let seats = game.seats();
    if entrants.len() != seats {
        return Err(LabError::Design(format!("`{}` needs {seats} agents", game.id())));
    }
    let sit = |(seat, entrant): (Seat, &mut Entrant)| entrant.sit(seat, met, seed);
    let mut table: Vec<Seated> =
        game.info().all_seats().zip(entrants.iter_mut()).map(sit).collect::<Result<_, _>>()?;
    let (mut referee, host) = (Referee::new(game, seed), NativeHost::default());
    loop {
        referee.roll();
        for (seat, seated) in game.info().all_seats().zip(&mut table) {
            for percept in referee.news(seat) {
                seated.observe(percept)?;
            }
        }
        let Some(Mover::Seat(seat)) = referee.turn().mover() else { break };
        let (seated, began) = (&mut table[seat.index()], host.now());
        let action = seated.decide(&host)?;
        let think_ms = (host.now() - began).as_millis() as u32;
        referee.play(seat.into(), action, think_ms).map_err(|refusal| seated.blame(refusal))?;
    }
    entrants
        .iter_mut()
        .zip(&table)
        .for_each(|(entrant, seated)| entrant.effort = seated.bot.effort());
    table
        .iter_mut()
        .zip(referee.scores().into_iter().flatten())
        .for_each(|(seated, own)| seated.finish(own));
    let player = |e: &Entrant| Player::agent(&e.name, e.plan.spec());
    let players: Vec<Player> = entrants.iter().map(player).collect();
    let id = RecordId::from_bytes(
        &(players.clone(), referee.history().cloned(), seed, number).to_wire(),
    );
    let mut header = Header::new(id, game, players);
    header.seed = Some(seed);
    referee.record(header).ok_or_else(|| LabError::Design("the turn belongs to no seat".into()))
}
