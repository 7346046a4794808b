//! One person's game against the computer, stored move by move.

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context as _, Result, anyhow, bail};
use bluffkit_core::playing::AgentPlan;
use bluffkit_core::profiling::Profile;
use bluffkit_core::records::{Header, Player, Record, Unfinished};
use bluffkit_core::{Ruleset, Seat, Seed};
use bluffkit_lab::NativeHost;
use bluffkit_store::{Lease, Store, StoreError};
use bluffkit_table::{Frame, Input, Save, Seating, Table, TableError};

use crate::context::{Context, entropy, fresh_id};
use crate::hint::hint;
use crate::output::note;
use crate::review::Review;

/// The name that the computer's games are kept under.
pub(crate) const COMPUTER: &str = "computer";

/// What the person asked to play.
pub(crate) struct Request {
    pub(crate) game: Ruleset,
    pub(crate) agent: AgentPlan,
    pub(crate) player: String,
    /// By default the person takes each seat in turn.
    pub(crate) seat: Option<Seat>,
    /// Whether the game's options and the agent were chosen, so that a game left with others
    /// will not do.
    pub(crate) game_is_chosen: bool,
    pub(crate) agent_is_chosen: bool,
}

pub(crate) struct Sitting<'a> {
    context: &'a Context,
    store: &'a Store,
    pub(crate) game: Ruleset,
    pub(crate) seat: Seat,
    pub(crate) player: String,
    /// The computer, in a few words.
    pub(crate) opponent: String,
    pub(crate) is_resumed: bool,
    /// What the computer knew of the person when the game began.
    profile: Option<Profile>,
    table: Table,
    lease: Lease,
    record: Option<Record>,
    /// With the number of percepts that it was for, so that a position has one hint.
    last_hint: Cell<Option<(usize, String)>>,
}

impl<'a> Sitting<'a> {
    /// Goes on with the person's latest unfinished game that fits the request, if there is one.
    pub(crate) fn resume(
        context: &'a Context,
        store: &'a Store,
        request: &Request,
    ) -> Result<Option<Self>> {
        for left in store.unfinished(&request.player)? {
            // Another game may need a plugin that is not loaded now.
            if left.as_ref().is_ok_and(|left| left.game_name() != request.game.id()) {
                continue;
            }
            let (left, game, seat, agent) =
                match left.map_err(Into::into).and_then(|l| reopen(context, l)) {
                    Ok(reopened) => reopened,
                    Err(error) => {
                        note(format_args!(
                            "An unfinished game is kept but cannot be resumed: {error:#}"
                        ));
                        continue;
                    }
                };
            // A stored game is never enough to have a program run.
            let fits = (!request.game_is_chosen || game.spec() == request.game.spec())
                && (agent.spec() == request.agent.spec()
                    || !(request.agent_is_chosen || agent.runs_programs()))
                && request.seat.is_none_or(|wanted| wanted == seat)
                && context.seed.is_none_or(|seed| left.has_seed(seed));
            if !fits {
                continue;
            }
            let (lease, left) = match store.resume(left.id()) {
                Err(StoreError::Gone) => continue,
                Err(busy @ StoreError::Busy) => bail!("{busy}; use `play --new` to start another"),
                other => other?,
            };
            let sitting = Sitting::sit(context, store, game, &agent, seat, left, lease)?;
            return Ok(Some(Sitting { is_resumed: true, ..sitting }));
        }
        Ok(None)
    }

    /// Starts a game. `round` counts those already played since the program started.
    pub(crate) fn begin(
        context: &'a Context,
        store: &'a Store,
        request: &Request,
        round: u64,
    ) -> Result<Self> {
        let Request { game, agent, player, .. } = request;
        let played = store.places_of(player, game.id())?.len();
        let seat = request.seat.unwrap_or(Seat((played % game.seats()) as u8));
        let mut computer = Player::agent(COMPUTER, agent.spec());
        if let Some(method) = agent.method() {
            computer.profile = Some(store.profile(&context.registry, method, player)?.digest());
        }
        let mut players = vec![computer; game.seats()];
        players[seat.index()] = Player::named(player);

        let mut header = Header::new(fresh_id()?, game, players);
        header.started = Some(jiff::Timestamp::now().as_second());
        header.seed = Some(match context.seed {
            Some(seed) if round == 0 => seed,
            Some(seed) => seed.derive("round", round),
            None => Seed(u64::from_le_bytes(entropy()?)),
        });
        let new = Unfinished::new(header);
        let lease = store.begin(game.id(), &new)?;
        Sitting::sit(context, store, game.clone(), agent, seat, new, lease)
    }

    fn sit(
        context: &'a Context,
        store: &'a Store,
        game: Ruleset,
        agent: &AgentPlan,
        seat: Seat,
        so_far: Unfinished,
        lease: Lease,
    ) -> Result<Self> {
        let player = so_far.players()[seat.index()].name.clone();
        let places = store.places_of(&player, game.id())?;
        let agent = &agent.having_met(places.len() as u64, &results(store, &places, agent));
        let load =
            || agent.method().map(|m| store.profile(&context.registry, m, &player)).transpose();
        let mut profiles = (0..game.seats()).map(|_| load()).collect::<Result<Vec<_>, _>>()?;
        let seatings =
            game.info().all_seats().zip(&mut profiles).map(|(at, profile)| match at == seat {
                true => Seating::Person,
                false => Seating::Agent(agent, profile.iter_mut().map(|p| (seat, p)).collect()),
            });
        let table = Table::new(&game, so_far, seatings.collect(), Arc::new(NativeHost::default()))?;
        let profile = profiles.swap_remove(seat.index());
        let spec = agent.spec();
        let level = spec.option("n").filter(|_| spec.option("strength") == Some("None"));
        let opponent = [spec.name()].into_iter().chain(level).collect::<Vec<_>>().join(" ");
        let (is_resumed, record) = (false, None);
        Ok(Sitting {
            context,
            store,
            game,
            seat,
            player,
            opponent,
            is_resumed,
            profile,
            table,
            lease,
            record,
            last_hint: Cell::default(),
        })
    }

    /// What the computer knows of the person, in a sentence.
    pub(crate) fn acquaintance(&self) -> String {
        match self.profile.as_ref().map(Profile::games) {
            None => "It does not study you.".into(),
            Some(0) => "It has not seen you play yet.".into(),
            Some(games) => format!("It has studied {games} of your games."),
        }
    }

    pub(crate) fn send(&mut self, input: Input) {
        self.table.send(self.seat, input);
    }

    /// Moves the game on, and stores whatever happened.
    pub(crate) fn tick(&mut self, slice: Duration) -> Result<()> {
        let ticked = self.table.tick(slice);
        match self.table.take_save() {
            Some(Save::Progress(so_far)) => self.store.save(&self.lease, &so_far)?,
            Some(Save::Finished(mut record)) => {
                record.order = self.store.finish(&self.lease, &record)?;
                self.record = Some(record);
            }
            None => {}
        }
        ticked
            .map_err(|error| match error {
                TableError::Seat { seat, cause } if seat != self.seat => {
                    anyhow!("agent `{}` failed: {cause}", self.opponent)
                }
                other => other.into(),
            })
            .map_err(|error| anyhow!("{error:#}\nThe game so far is saved."))
    }

    pub(crate) fn frame(&self) -> Result<Frame<'_>> {
        self.table.frame(self.seat).context("no person has that seat")
    }

    pub(crate) fn hint(&self) -> Result<String> {
        match self.table.percepts(self.seat).filter(|_| self.frame().is_ok_and(|f| f.has_turn)) {
            Some(percepts) => {
                let kept = self.last_hint.take().filter(|(told, _)| *told == percepts.len());
                let text = kept.map_or_else(
                    || hint(self.context, &self.game, self.seat, percepts),
                    |(_, text)| Ok(text),
                )?;
                self.last_hint.set(Some((percepts.len(), text.clone())));
                Ok(text)
            }
            None => Ok("Ask for a hint when it is your turn.".into()),
        }
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.table.is_busy()
    }

    /// Once the game is over, updates the person's profile and goes over the game.
    pub(crate) fn review(&mut self) -> Result<Option<Review>> {
        let Some(record) = self.record.take() else { return Ok(None) };
        // Read back, since the person may have been renamed meanwhile.
        let record = self.store.record(record.order)?;
        if let Some(profile) = &self.profile {
            let name = &record.header.players[self.seat.index()].name;
            self.store.profile(&self.context.registry, profile.method(), name)?;
        }
        Review::new(self.context, self.store, record, self.seat, self.profile.take()).map(Some)
    }
}

/// An adapting agent's payoffs in those of a person's games that it played.
fn results(store: &Store, places: &[u64], agent: &AgentPlan) -> Vec<f32> {
    let name = agent.spec().name().to_owned();
    let is_it = |player: &Player| {
        player.agent.as_ref().is_some_and(|own| own.split('(').next() == Some(&name))
    };
    let result = |&place: &u64| {
        let record = store.record(place).ok()?;
        record.scores.get(record.header.players.iter().position(is_it)?).copied()
    };
    places.iter().filter(|_| agent.adapts()).filter_map(result).collect()
}

/// An unfinished game's rules, the person's seat and the agent.
fn reopen(context: &Context, left: Unfinished) -> Result<(Unfinished, Ruleset, Seat, AgentPlan)> {
    let game = left.ruleset(&context.registry)?;
    let seat = left.players().iter().position(|player| player.agent.is_none());
    let agent = match left.players().iter().find_map(|player| player.agent.as_ref()) {
        Some(spec) => context.registry.agent(&game, &spec.parse()?)?,
        None => context.registry.agent(&game, &"default".parse()?)?,
    };
    Ok((left, game, Seat(seat.context("no person was playing")? as u8), agent))
}
