//! Everyone who is playing on the server.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use bluffkit_session::{App, Edition, Network, Services};
use bluffkit_store::{Credential, SharedStore};
use bluffkit_websocket::relay::Relay;

use super::{Crowd, Study, Tokens};
use crate::context::fresh_id;

/// A game that has been left for this long is closed. It opens again from the store.
const IDLE: Duration = Duration::from_secs(300);
/// The same, for someone who has no game open.
const BROWSING: Duration = Duration::from_secs(30);

pub(super) struct Lobby {
    pub(super) tokens: Tokens,
    pub(super) study: Option<Study>,
    pub(super) relay: Option<Relay>,
    services: Services,
    store: SharedStore,
    crowd: Arc<Crowd>,
    edition: Arc<Edition>,
    max_games: usize,
    /// By the player's present name.
    visits: Mutex<HashMap<String, Visit>>,
}

struct Visit {
    app: Arc<Mutex<App>>,
    /// What it was opened with. Its name may have passed to someone else since.
    credential: Credential,
    last: Instant,
    /// Whether it has a game open, or may be opening one.
    has_table: bool,
}

impl Visit {
    /// Whether a request is being answered for it.
    fn is_busy(&self) -> bool {
        Arc::strong_count(&self.app) > 1
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Lobby {
    pub(super) fn new(
        services: Services,
        store: SharedStore,
        crowd: Arc<Crowd>,
        edition: Edition,
        tokens: Tokens,
        study: Option<Study>,
        max_games: usize,
    ) -> Lobby {
        Lobby {
            tokens,
            study,
            relay: None,
            services,
            store,
            crowd,
            edition: Arc::new(edition),
            max_games,
            visits: Mutex::default(),
        }
    }

    /// The token of a new guest.
    pub(super) fn admit(&self) -> Result<String> {
        self.study
            .is_none()
            .then_some(())
            .context("this is a study; open the link that you were given")?;
        let name = self.tokens.pseudonym("guest", fresh_id()?.as_str());
        Ok(self.tokens.issue(&Credential::FirstName(name)))
    }

    /// The token of whoever has this name now.
    pub(super) fn token_for(&self, name: &str) -> Result<String> {
        Ok(self.tokens.issue(&Credential::Id(self.store.lock().id_of(name)?)))
    }

    /// What a token stands for, if it is of a kind that may play here.
    pub(super) fn credential(&self, token: &str) -> Option<Credential> {
        let credential = self.tokens.verify(token)?;
        (self.study.is_none() || self.participant(&credential).is_some()).then_some(credential)
    }

    /// The present name of a credential's player, unless they were forgotten.
    pub(super) fn holder(&self, credential: &Credential) -> Result<Option<String>> {
        Ok(self.store.lock().holder(credential)?)
    }

    /// The study, and the name that it knows a participant by.
    fn participant<'a>(&'a self, credential: &'a Credential) -> Option<(&'a Study, &'a str)> {
        let (Some(study), Credential::FirstName(name)) = (&self.study, credential) else {
            return None;
        };
        study.participants.contains(name).then_some((study, name))
    }

    /// The answer to a request, unless its player was forgotten. Another process may rename or
    /// forget them at any time, so the store is asked each time who they are.
    pub(super) fn answer(&self, credential: &Credential, request: &str) -> Result<Option<String>> {
        let Some(player) = self.holder(credential)? else {
            lock(&self.visits).retain(|_, visit| visit.credential != *credential);
            return Ok(None);
        };
        self.store.lock().retain(&player)?;
        let (participant, mut request) = (self.participant(credential), request);
        if let Some((study, name)) = participant.filter(|_| request == r#""Consent""#) {
            study.record_consent(name)?;
            // They may have been forgotten just before the file was there to be erased.
            if self.holder(credential)?.is_none() {
                study.erase_consent(name);
                return Ok(None);
            }
            // From now on they can be renamed and forgotten, even before they play.
            self.store.lock().id_of(&player)?;
            request = r#""Hello""#;
        }

        let (shared, has_room) = self.visit(credential, &player)?;
        let mut app = lock(&shared);
        let _ticket = self.crowd.join();
        app.enrolment = participant.and_then(|(study, name)| study.enrolment(name));
        app.refusal = (!has_room).then(|| {
            format!("this server is full, with {} games thinking; try again", self.max_games)
        });
        let answer = app.answer(request);
        let mut visits = lock(&self.visits);
        if let Some(visit) = visits.get_mut(&player).filter(|it| Arc::ptr_eq(&it.app, &shared)) {
            visit.has_table = app.is_playing();
        }
        if app.is_playing() {
            close_longest_idle(&mut visits, self.max_games);
        }
        Ok(Some(answer))
    }

    /// A player's app, and whether a table is set aside for this request.
    fn visit(&self, credential: &Credential, player: &str) -> Result<(Arc<Mutex<App>>, bool)> {
        let is_known = |visit: &Visit| visit.credential == *credential;
        if !lock(&self.visits).get(player).is_some_and(is_known) {
            self.close_outdated(player)?;
        }
        let mut visits = lock(&self.visits);
        visits.retain(|_, visit| {
            visit.is_busy() || visit.last.elapsed() < if visit.has_table { IDLE } else { BROWSING }
        });
        let busy = visits.values().filter(|visit| visit.has_table && visit.is_busy());
        let has_room = busy.count() < self.max_games;
        let visit = visits.entry(player.into()).or_insert_with(|| {
            let storage = Arc::new(self.store.for_visitor(credential.clone(), player));
            let mut app =
                App::new(self.services.with_storage(storage), self.edition.clone(), player);
            app.network = self.relay.clone().map(|relay| {
                Network::new(vec!["websocket".into()], move |seed| Box::new(relay.end(seed)))
            });
            let (app, credential) = (Arc::new(Mutex::new(app)), credential.clone());
            Visit { app, credential, last: Instant::now(), has_table: false }
        });
        (visit.last, visit.has_table) = (Instant::now(), visit.has_table || has_room);
        Ok((visit.app.clone(), visit.has_table))
    }

    /// Closes the visits whose players no longer have their names, and that could be in a player's
    /// way: one under that name, or one that holds a game which is theirs.
    fn close_outdated(&self, player: &str) -> Result<()> {
        let has_games = self.store.lock().has_player(player)?;
        let suspects: Vec<_> = (lock(&self.visits).iter())
            .filter(|(name, visit)| *name == player || has_games && visit.has_table)
            .map(|(name, visit)| (name.clone(), visit.credential.clone()))
            .collect();
        for (name, credential) in suspects {
            if self.holder(&credential)?.as_ref() != Some(&name) {
                lock(&self.visits)
                    .retain(|at, visit| *at != name || visit.credential != credential);
            }
        }
        Ok(())
    }
}

/// Closes idle games until at most so many are open. Each goes on from the store when it is wanted.
fn close_longest_idle(visits: &mut HashMap<String, Visit>, most: usize) {
    let open = || visits.iter().filter(|(_, visit)| visit.has_table);
    let excess = open().count().saturating_sub(most);
    if excess > 0 {
        let idle = open().filter(|(_, visit)| !visit.is_busy());
        let mut idle = Vec::from_iter(idle.map(|(name, visit)| (visit.last, name.clone())));
        idle.sort();
        idle.iter().take(excess).for_each(|(_, name)| _ = visits.remove(name));
    }
}
