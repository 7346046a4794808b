//! The game that an app has open.

use std::time::Duration;

use bluffkit_core::profiling::Method;
use bluffkit_core::records::{RecordId, StorageError};
use bluffkit_core::{Ruleset, Seed};
use bluffkit_table::Input;
use serde_json::{Value, json};

use super::App;
use crate::{Lineup, Progress, Result, SavedGame, Session, pages};

/// The most games that one person may have in progress.
const MOST_UNFINISHED: usize = 20;

impl App {
    /// The unfinished games that are on offer here, the latest first. One that would run a program
    /// is not.
    pub(super) fn unfinished(&self) -> Result<impl Iterator<Item = SavedGame>> {
        let all = self.services.storage.unfinished(&self.player)?.into_iter().flatten();
        let opened =
            all.filter_map(|so_far| SavedGame::open(&self.services, so_far, &self.player).ok());
        Ok(opened
            .filter(|saved| self.edition.offer_of(&saved.game).is_some() && !saved.runs_programs()))
    }

    pub(super) fn ensure_room(&self) -> Result<()> {
        self.refusal.as_deref().filter(|_| !self.is_playing()).map_or(Ok(()), |why| Err(why.into()))
    }

    fn session(&mut self) -> Result<&mut Session> {
        if self.session.is_none() {
            let saved = self.unfinished()?.next();
            self.reopen(saved)?;
        }
        Ok(self.session.as_mut().ok_or("you have no game in progress")?)
    }

    fn reopen(&mut self, saved: Option<SavedGame>) -> Result<()> {
        let saved = saved.ok_or("you have no game in progress")?;
        self.ensure_room()?;
        // It may be the same game, which only one session can hold.
        self.session = None;
        (self.session, self.is_covered) = (Some(Session::resume(&self.services, saved)?), true);
        Ok(())
    }

    /// Opens the unfinished game with this id, if it is not the open one.
    pub(super) fn turn_to(&mut self, game: &RecordId) -> Result<()> {
        if self.session.as_ref().is_some_and(|session| session.id.as_ref() == Some(game)) {
            return Ok(());
        }
        let saved = self.unfinished()?.find(|saved| saved.so_far.id() == game);
        self.reopen(Some(saved.ok_or(StorageError::Gone)?))
    }

    /// A move that names no game could be meant for any of several.
    pub(super) fn ensure_one_game(&self) -> Result<()> {
        let all = self.services.storage.unfinished(&self.player)?;
        match all.iter().flatten().filter(|so_far| so_far.journal().is_none()).count() {
            0 | 1 => Ok(()),
            _ => Err("that move names none of your games in progress; reload the page".into()),
        }
    }

    pub(super) fn resume(&mut self, game: &RecordId) -> Result<Value> {
        self.turn_to(game)?;
        self.is_covered = true;
        self.play(None, Duration::ZERO)
    }

    pub(super) fn discard(&mut self, game: &RecordId) -> Result<Value> {
        if self.enrolment.is_some() {
            return Err("in a study, a game is played to its end or resigned".into());
        }
        self.unfinished()?.find(|saved| saved.so_far.id() == game).ok_or(StorageError::Gone)?;
        self.session.take_if(|session| session.id.as_ref() == Some(game));
        self.services.storage.resume(game)?.0.discard()?;
        self.status()
    }

    pub(super) fn begin(&mut self, lineup: Lineup) -> Result<Value> {
        self.ensure_room()?;
        let (services, edition, player) = (&self.services, &self.edition, &self.player);
        let unfinished = self.unfinished()?.count();
        let mut new = match &self.enrolment {
            Some(_) if unfinished > 0 => return self.play(None, Duration::ZERO),
            Some(enrolment) => {
                let progress = Progress::of(services, edition, enrolment, player)?;
                let (turn, seat) = progress.next.ok_or("you have played all your games")?;
                let (condition, opponent) = &enrolment.schedule[turn];
                let lineup = Lineup { opponent: Some(*opponent), ..Lineup::default() };
                let mut new = lineup.new_game(services, edition, player)?;
                (new.agent_name, new.seat) = (condition.clone(), Some(seat));
                new
            }
            None if unfinished >= MOST_UNFINISHED => {
                return Err("you have 20 games in progress; finish or delete one first".into());
            }
            None => lineup.new_game(services, edition, player)?,
        };
        new.seed = edition.seed.map(|seed| self.next_seed(Seed(seed))).transpose()?;
        self.session = None;
        (self.session, self.is_covered) = (Some(Session::begin(&self.services, new)?), true);
        self.play(None, Duration::ZERO)
    }

    /// Once a game has been deleted, the number of games alone would give a seed that was used.
    fn next_seed(&self, seed: Seed) -> Result<Seed> {
        let places = self.places()?;
        let seed_at = |&place: &u64| self.services.storage.record(place).ok()?.header.seed;
        let used = Vec::from_iter(places.iter().filter_map(seed_at));
        let mut seeds = (places.len() as u64..).map(|count| seed.derive(&self.player, count));
        let running = Vec::from_iter(self.unfinished()?);
        let is_running = |seed| running.iter().any(|saved| saved.so_far.has_seed(seed));
        Ok(seeds.find(|&seed| !used.contains(&seed) && !is_running(seed)).unwrap_or(seed))
    }

    pub(super) fn take_over(&mut self) -> Result<Value> {
        let session = self.session()?;
        (session.seat, self.is_covered) = (session.awaited().unwrap_or(session.seat), false);
        self.play(None, Duration::ZERO)
    }

    pub(super) fn play(&mut self, input: Option<Input>, thinking: Duration) -> Result<Value> {
        self.session()?;
        let mut session = self.session.take().ok_or("you have no game in progress")?;
        let is_shared = session.is_shared();
        input
            .filter(|_| !(is_shared && self.is_covered))
            .into_iter()
            .for_each(|input| session.send(input));
        // After an error the game is dropped, to be opened again from the storage.
        session.tick(thinking)?;
        if let Some(review) = session.review(|game| self.usual_method(game))? {
            let review = self.review.insert(review);
            return Ok(pages::review(review, (None, None), &self.edition));
        }
        self.session = Some(session);
        Ok(self.page()?.0)
    }

    /// What the open game looks like now, and the name of that position.
    pub(super) fn page(&mut self) -> Result<(Value, String)> {
        let session = self.session.as_mut().ok_or("you have no game in progress")?;
        let (is_shared, next) = (session.is_shared(), session.awaited().unwrap_or(session.seat));
        if is_shared && !session.game.info().has_secrets {
            (session.seat, self.is_covered) = (next, false);
        }
        self.is_covered = is_shared && (self.is_covered || next != session.seat);
        let (page, position) = match self.is_covered {
            true => (pages::handover(session, next), pages::position(session, next, None)),
            false => (
                pages::table(session, self.edition.is_blind)?,
                pages::position(session, session.seat, Some(session.frame()?.scene)),
            ),
        };
        let at = json!({"game": session.id.as_ref().map(RecordId::as_str), "position": position});
        Ok((pages::with(page, "at", at), position))
    }

    pub(super) fn usual_method(&self, game: &Ruleset) -> Option<Method> {
        self.edition.offer_of(game)?.method(&self.services, game)
    }

    pub(super) fn hint(&mut self) -> Result<Value> {
        let game = self.session()?.game.clone();
        let offer = self.edition.offer_of(&game).filter(|_| self.edition.hints && !self.is_covered);
        let offer = offer.ok_or("there are no hints here")?;
        let adviser =
            offer.opponent(&self.services, &game, offer.opponents.len().saturating_sub(1))?.spec();
        Ok(json!({"hint": self.session()?.hint(&adviser)?}))
    }
}
