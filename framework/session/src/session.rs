//! One game with people in it, stored move by move.

use std::cell::Cell;
use std::time::Duration;

use bluffkit_core::game::RealTime;
use bluffkit_core::playing::AgentPlan;
use bluffkit_core::playing::{MatchError, Seating};
use bluffkit_core::profiling::{Method, Profile};
use bluffkit_core::records::{
    COMPUTER, GameLock, Header, Player, Record, RecordId, Unfinished, friend_name,
};
use bluffkit_core::{Ruleset, Seat, Seed, Spec};
use bluffkit_table::{Frame, Input, Save, Table, TableError};

use crate::players::{describe, label_of};
use crate::tips::Tips;
use crate::{Presence, Result, Review, Services, SessionError, hint, steered};

/// How many beats of a steered game may go by unstored, since the disk would make them uneven.
const UNSTORED: u8 = 16;

/// A game to be started.
#[non_exhaustive]
pub struct NewGame {
    /// The game.
    pub game: Ruleset,
    /// The person's name.
    pub player: String,
    /// The agent in every other seat. With none, friends on the same device sit there.
    pub agent: Option<AgentPlan>,
    /// Anyone else who is to have one of those seats.
    pub others: Vec<(Seat, Other)>,
    /// The name that the agent's games are kept under.
    pub agent_name: String,
    /// By default the person takes each seat in turn, from game to game, or the first among friends.
    pub seat: Option<Seat>,
    /// By default it is one that no one can guess.
    pub seed: Option<Seed>,
}

/// Who has a seat beside the person who begins a game.
#[derive(Clone)]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "there is one for each seat")]
pub enum Other {
    /// Someone who shares their device, by name if they have given one.
    Friend(Option<String>),
    /// An agent.
    Computer(AgentPlan),
}

impl NewGame {
    /// A match with the usual choices.
    pub fn new(game: Ruleset, player: &str, agent: Option<AgentPlan>) -> NewGame {
        NewGame {
            game,
            player: player.into(),
            agent,
            others: Vec::new(),
            agent_name: COMPUTER.into(),
            seat: None,
            seed: None,
        }
    }
}

/// An unfinished game that this program has the parts for.
#[non_exhaustive]
pub struct SavedGame {
    /// The game so far.
    pub so_far: Unfinished,
    /// Its rules.
    pub game: Ruleset,
    /// The seat of the player who asked.
    pub seat: Seat,
    /// By seat, the agent that has it, unless a person does.
    pub agents: Vec<Option<AgentPlan>>,
}

impl SavedGame {
    /// Makes the parts that a player's unfinished game needs.
    pub fn open(services: &Services, so_far: Unfinished, player: &str) -> Result<SavedGame> {
        if so_far.journal().is_some() {
            return Err("it is played with another device".into());
        }
        let (game, players) = (so_far.ruleset(&services.registry)?, so_far.players());
        let seat =
            players.iter().position(|seated| seated.name == player && seated.agent.is_none());
        let seat = Seat(seat.ok_or("no person of that name was playing")? as u8);
        let plan = |spec: &String| services.registry.agent(&game, &spec.parse()?);
        let agents = players.iter().map(|seated| seated.agent.as_ref().map(plan).transpose());
        let agents = agents.collect::<std::result::Result<_, _>>()?;
        Ok(SavedGame { so_far, game, seat, agents })
    }

    /// Whether it would run a program that its agents' options name.
    pub fn runs_programs(&self) -> bool {
        self.agents.iter().flatten().any(AgentPlan::runs_programs)
    }

    /// Everyone else who plays, in a few words.
    pub fn others(&self) -> String {
        others(self.so_far.players(), self.seat)
    }
}

fn others(players: &[Player], seat: Seat) -> String {
    let seated = players.iter().enumerate().filter(|&(at, _)| at != seat.index());
    describe(seated.map(|(_, player)| player))
}

/// A game in progress, seen from one person's seat at a time.
pub struct Session {
    /// The game.
    pub game: Ruleset,
    /// The seat that is shown and that takes input.
    pub seat: Seat,
    /// The name of the person who began it.
    pub player: String,
    /// Who has each seat.
    pub players: Vec<Player>,
    /// Whether it was begun earlier.
    pub is_resumed: bool,
    /// Set when the other seats are on other devices.
    pub presence: Option<Presence>,
    /// Set for a [`steered`] game. The front end sends an action at each beat, the idle one if need be.
    pub beat: Option<RealTime>,
    services: Services,
    /// The id of the game, unless it is a [`NetworkSession`](crate::NetworkSession)'s.
    pub(crate) id: Option<RecordId>,
    /// The seat of the person who began it.
    pub(crate) player_seat: Seat,
    /// What the computer knew of them then.
    profile: Option<Profile>,
    pub(crate) table: Table,
    /// A [`NetworkSession`](crate::NetworkSession) does its own storing.
    lock: Option<Box<dyn GameLock>>,
    /// The game as it stands, and whether the storage has yet to take that.
    latest: Option<Save>,
    is_unsaved: bool,
    unstored_beats: u8,
    pub(crate) place: Option<u64>,
    /// How many actions the person had taken when the game was opened, and its tips since.
    earlier_turns: usize,
    tips: Tips,
    /// With the seat and the number of percepts that it was for, so that a position has one hint.
    last_hint: Cell<Option<((Seat, usize), String)>>,
}

impl Session {
    /// Starts a game.
    pub fn begin(services: &Services, new: NewGame) -> Result<Session> {
        let NewGame { game, player, agent, others, agent_name, seat, seed } = new;
        let played = services.storage.places(&player, Some(game.id()))?.len();
        let seat = seat.unwrap_or(Seat(agent.as_ref().map_or(0, |_| played % game.seats()) as u8));
        let usual = agent.map_or(Other::Friend(None), Other::Computer);
        let (mut players, mut agents) = (Vec::new(), vec![None; game.seats()]);
        for at in game.info().all_seats() {
            let chosen = others.iter().find(|(wanted, _)| *wanted == at);
            let number = (at.index() + game.seats() - seat.index()) % game.seats();
            players.push(match chosen.map_or(&usual, |(_, other)| other) {
                _ if at == seat => Player::named(&player),
                Other::Friend(Some(name)) => Player::named(name),
                Other::Friend(None) => Player::named(friend_name(number, &player)),
                Other::Computer(agent) => {
                    let mut computer = Player::agent(&agent_name, agent.spec());
                    computer.profile =
                        services.profile(agent, &player)?.map(|known| known.digest());
                    agents[at.index()] = Some(agent.clone());
                    computer
                }
            });
        }
        let mut header = Header::new(RecordId::from_bytes(&services.random()?), &game, players);
        header.started = Some((services.date)());
        header.seed = Some(seed.unwrap_or(services.any_seed()?));
        let so_far = Unfinished::new(header);
        let lock = services.storage.begin(&so_far)?;
        Session::sit(services, SavedGame { so_far, game, seat, agents }, lock)
    }

    /// Goes on with a game.
    pub fn resume(services: &Services, saved: SavedGame) -> Result<Session> {
        let (lock, so_far) = services.storage.resume(saved.so_far.id())?;
        Ok(Session {
            is_resumed: true,
            ..Session::sit(services, SavedGame { so_far, ..saved }, lock)?
        })
    }

    fn sit(
        services: &Services,
        SavedGame { so_far, game, seat, agents }: SavedGame,
        lock: Box<dyn GameLock>,
    ) -> Result<Session> {
        let players = so_far.players().to_vec();
        let player = &players[seat.index()].name;
        let places = services.storage.places(player, Some(game.id()))?;
        let met = |plan: AgentPlan| {
            plan.having_met(places.len() as u64, &results(services, player, &places, &plan))
        };
        let agents = Vec::from_iter(agents.into_iter().map(|plan| plan.map(met)));
        let load = |plan: &Option<AgentPlan>| {
            plan.as_ref().map_or(Ok(None), |plan| services.profile(plan, player))
        };
        let mut profiles = agents.iter().map(load).collect::<Result<Vec<_>>>()?;
        let seatings = agents.iter().zip(&mut profiles).map(|(plan, profile)| {
            let watched = profile.iter_mut().map(|profile| (seat, profile)).collect();
            plan.as_ref().map_or(Seating::Person, |plan| Seating::Agent(plan, watched))
        });
        let (id, markers) = (Some(so_far.id().clone()), so_far.markers().to_vec());
        let earlier_turns = so_far.turns_taken(seat);
        let mut table = Table::new(&game, so_far, seatings.collect(), services.host.clone())?;
        table.restore(&markers);
        let beat = steered(&game).inspect(|_| table.drop_beat());
        let profile = agents.iter().flatten().find(|plan| plan.method().is_some());
        let profile = profile.map_or(Ok(None), |plan| services.profile(plan, player))?;
        let session = Session::at(services, table, game, seat, players);
        Ok(Session { id, beat, profile, earlier_turns, lock: Some(lock), ..session })
    }

    pub(crate) fn at(
        services: &Services,
        table: Table,
        game: Ruleset,
        seat: Seat,
        players: Vec<Player>,
    ) -> Session {
        Session {
            services: services.clone(),
            id: None,
            player_seat: seat,
            is_resumed: false,
            presence: None,
            beat: None,
            profile: None,
            lock: None,
            latest: None,
            is_unsaved: false,
            unstored_beats: 0,
            place: None,
            last_hint: Cell::default(),
            table,
            game,
            seat,
            earlier_turns: 0,
            tips: Tips::default(),
            player: players[seat.index()].name.clone(),
            players,
        }
    }

    /// Everyone but the person who is shown, in a few words.
    pub fn others(&self) -> String {
        others(&self.players, self.seat)
    }

    /// Whether the person has yet to finish a game of this kind.
    pub fn is_first_game(&self) -> Result<bool> {
        Ok(self.services.storage.places(&self.player, Some(self.game.id()))?.is_empty())
    }

    /// The game's tip for a newcomer in this position, unless it has been shown often enough. A game
    /// with no guide gives its rules, a paragraph a turn.
    pub fn tip(&mut self) -> Option<String> {
        let frame = self.table.frame(self.seat).filter(|frame| frame.has_turn)?;
        let turn = match &self.latest {
            Some(Save::Progress(so_far)) => so_far.turns_taken(self.seat),
            _ => self.earlier_turns,
        };
        let (tip, info) = (self.tips.choose(frame.scene, turn)?, self.game.info());
        match info.guide.is_empty() {
            true => {
                info.rules_text.lines().filter(|line| !line.is_empty()).nth(tip).map(String::from)
            }
            false => info.guide.get(tip).cloned(),
        }
    }

    /// What the other side knows of the person, in a sentence or two.
    pub fn acquaintance(&self) -> String {
        if let Some(presence) = &self.presence {
            return presence.trust.clone();
        }
        match self.profile.as_ref().map(Profile::games) {
            None => String::new(),
            Some(0) => "The computer has not seen you play yet.".into(),
            Some(games) => format!("The computer has seen {games} of your games."),
        }
    }

    /// Whether several people share it.
    pub fn is_shared(&self) -> bool {
        self.game.info().all_seats().filter(|&seat| self.table.frame(seat).is_some()).count() > 1
    }

    /// The person to act, starting from the one who is shown.
    pub fn awaited(&self) -> Option<Seat> {
        let mut seats = [self.seat].into_iter().chain(self.game.info().all_seats());
        seats.find(|&seat| self.table.frame(seat).is_some_and(|frame| frame.has_turn))
    }

    /// Queues an input from the person who is shown.
    pub fn send(&mut self, input: Input) {
        self.table.send(self.seat, input);
    }

    /// Moves the game on, and stores whatever happened. A few beats of a steered game may be left for
    /// the next tick in which nothing happens.
    pub fn tick(&mut self, slice: Duration) -> Result<()> {
        let mut ticked = self.table.tick(slice);
        while ticked.is_ok() && self.table.has_queued_step() {
            ticked = self.table.tick(Duration::ZERO);
        }
        if let Some(save) = self.table.take_save() {
            let may_wait = self.beat.is_some() && matches!(save, Save::Progress(_));
            (self.latest, self.is_unsaved) = (Some(save), true);
            let runs_on = self.frame().is_ok_and(|frame| !frame.scene.waits);
            if may_wait && runs_on && ticked.is_ok() && self.unstored_beats < UNSTORED {
                self.unstored_beats += 1;
                return Ok(());
            }
        }
        if let Some(Save::Progress(so_far)) = &mut self.latest {
            self.is_unsaved |= so_far.set_markers(self.table.markers());
        }
        match self.latest.as_ref().filter(|_| self.is_unsaved).zip(self.lock.as_mut()) {
            Some((Save::Progress(so_far), lock)) => lock.save(so_far)?,
            Some((Save::Finished(record), lock)) => self.place = Some(lock.finish(record)?),
            None => {}
        }
        (self.is_unsaved, self.unstored_beats) = (false, 0);
        let explain = |error| match error {
            TableError::Match(MatchError::Seat { seat, cause })
                if self.table.frame(seat).is_none() =>
            {
                let agent = label_of(&self.players[seat.index()]).unwrap_or_default();
                format!("agent `{agent}` failed: {cause}")
            }
            other => other.to_string(),
        };
        ticked.map_err(|error| SessionError::Other(explain(error) + "\nThe game so far is saved."))
    }

    /// What to draw.
    pub fn frame(&self) -> Result<Frame<'_>> {
        Ok(self.table.frame(self.seat).ok_or("no person has that seat")?)
    }

    /// What an agent would do in the person's seat, and why.
    pub fn hint(&self, adviser: &Spec) -> Result<String> {
        if self.presence.is_some() {
            return Ok("There are no hints against another person.".into());
        }
        let Some(percepts) =
            self.table.percepts(self.seat).filter(|_| self.awaited() == Some(self.seat))
        else {
            return Ok("Ask for a hint when it is your turn.".into());
        };
        let position = (self.seat, percepts.len());
        let text = match self.last_hint.take().filter(|(old, _)| *old == position) {
            Some((_, text)) => text,
            None => {
                let scene = self.frame()?.scene;
                hint::hint(&self.services, &self.game, adviser, self.seat, percepts, scene)?
            }
        };
        self.last_hint.set(Some((position, text.clone())));
        Ok(text)
    }

    /// Whether there is work for another tick without any new input.
    pub fn is_busy(&self) -> bool {
        self.table.is_busy()
    }

    /// Once the game is over, updates the person's profile and goes over the game. `usual` reads
    /// them if their opponent did not.
    pub fn review(
        &mut self,
        usual: impl FnOnce(&Ruleset) -> Option<Method>,
    ) -> Result<Option<Review>> {
        let Some(place) = self.place.take() else { return Ok(None) };
        // Read back, since the person may have been renamed meanwhile.
        let record: Record = self.services.storage.record(place)?;
        if let Some(profile) = &self.profile {
            let name = &record.header.players[self.player_seat.index()].name;
            self.services.storage.profile(&self.services.registry, profile.method(), name)?;
        }
        let mut review =
            Review::new(&self.services, record, self.player_seat, self.profile.take(), usual)?;
        review.is_shared |= self.is_shared();
        Ok(Some(review))
    }
}

/// An adapting agent's results in those of a person's games that it played: its payoff at a table
/// for two, and at any other how the computer's side did against the person.
fn results(services: &Services, person: &str, places: &[u64], agent: &AgentPlan) -> Vec<f32> {
    let name = agent.spec().name().to_owned();
    let is_it = |player: &Player| {
        player.agent.as_ref().is_some_and(|spec| spec.split('(').next() == Some(&name))
    };
    let result = |&place: &u64| {
        let record = services.storage.record(place).ok().filter(Record::has_result)?;
        let its_seat = record.header.players.iter().position(is_it)?;
        match record.scores.len() {
            ..=2 => record.scores.get(its_seat).copied(),
            _ => result_against(&record.scores, record.seats_of(person).next()?),
        }
    };
    places.iter().filter(|_| agent.adapts()).filter_map(result).collect()
}

/// 1, a half or 0 as a seat got less than an even share of the scores, just that, or more. The
/// computer's own seats cannot say: one may be the person's partner, and they win from each other.
fn result_against(scores: &[f32], seat: Seat) -> Option<f32> {
    let even = scores.iter().copied().map(f64::from).sum::<f64>() / scores.len() as f64;
    let lead = f64::from(*scores.get(seat.index())?) - even;
    // Scores are rounded, so one that broke even may miss the mean by a hair.
    Some(if lead.abs() < f32::EPSILON.into() { 0.5 } else { f32::from(lead < 0.0) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_computer_wins_when_the_person_gets_less_than_an_even_share() {
        let partners = [0.7, 0.3, 0.7, 0.3];
        assert_eq!(
            [0, 1].map(|seat| result_against(&partners, Seat(seat))),
            [Some(0.0), Some(1.0)]
        );
        let poker = [206.0, 198.0, 200.0, 200.0, 196.0, 200.0].map(|chips| chips / 1200.0);
        let results = [0, 1, 2].map(|seat| result_against(&poker, Seat(seat)));
        assert_eq!(results, [0.0, 1.0, 0.5].map(Some));
    }
}
