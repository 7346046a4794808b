//! Everyone who is playing on the server.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use bluffkit_session::{App, Edition, Network, Services};
use bluffkit_store::{Credential, SharedStore};
use bluffkit_websocket::relay::Relay;

use super::{SharedHost, Study, Tokens, researcher};
use crate::context::fresh_id;

/// A game that has been left for this long is closed. It opens again from the store.
const IDLE: Duration = Duration::from_secs(300);
/// The same, for someone who has no game open.
const BROWSING: Duration = Duration::from_secs(30);

pub(super) struct Lobby {
    pub(super) tokens: Tokens,
    pub(super) study: Option<Study>,
    pub(super) relay: Option<Relay>,
    pub(super) services: Services,
    store: SharedStore,
    shared_host: Arc<SharedHost>,
    edition: Arc<Edition>,
    max_games: usize,
    /// By the player's present name.
    clients: Mutex<HashMap<String, Client>>,
}

/// One player's app, while they are using the server.
struct Client {
    app: Arc<Mutex<App>>,
    /// What it was opened with. Its name may have passed to someone else since.
    credential: Credential,
    last: Instant,
    /// Whether it has a game open, or may be opening one.
    has_table: bool,
}

impl Client {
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
        shared_host: Arc<SharedHost>,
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
            shared_host,
            edition: Arc::new(edition),
            max_games,
            clients: Mutex::default(),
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
            lock(&self.clients).retain(|_, client| client.credential != *credential);
            return Ok(None);
        };
        self.store.lock().retain(&player)?;
        let (participant, mut request) = (self.participant(credential), request);
        if let Some((study, name)) = participant.filter(|_| request == r#""Withdraw""#) {
            lock(&self.clients).remove(&player);
            // The store must know of them to keep their link from working.
            self.store.lock().id_of(&player)?;
            self.store.lock().forget(&player)?;
            study.erase_consent(name);
            return Ok(Some("{}".into()));
        } else if let Some((study, name)) = participant.filter(|_| request == r#""Consent""#) {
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

        let (shared, has_room) = self.client(credential, &player)?;
        let mut app = lock(&shared);
        let _guard = self.shared_host.begin_request();
        app.enrolment = participant.and_then(|(study, name)| study.enrolment(name));
        app.refusal = (!has_room).then(|| {
            format!("this server is full, with {} games thinking; try again", self.max_games)
        });
        let answer = app.answer(request);
        let mut clients = lock(&self.clients);
        if let Some(client) =
            clients.get_mut(&player).filter(|client| Arc::ptr_eq(&client.app, &shared))
        {
            client.has_table = app.is_playing();
        }
        if app.is_playing() {
            close_longest_idle(&mut clients, self.max_games);
        }
        Ok(Some(answer))
    }

    /// The answer to a request from a study's own page, if it comes with the researcher's token.
    pub(super) fn answer_researcher(&self, token: &str, request: &str) -> Result<Option<String>> {
        let study =
            self.study.as_ref().filter(|study| self.tokens.is_researchers(&study.title, token));
        study.map(|study| Ok(researcher::answer(self, study, request)?.to_string())).transpose()
    }

    /// A player's app, and whether a table is set aside for this request.
    fn client(&self, credential: &Credential, player: &str) -> Result<(Arc<Mutex<App>>, bool)> {
        let is_known = |client: &Client| client.credential == *credential;
        if !lock(&self.clients).get(player).is_some_and(is_known) {
            self.close_outdated(player)?;
        }
        let mut clients = lock(&self.clients);
        clients.retain(|_, client| {
            client.is_busy()
                || client.last.elapsed() < if client.has_table { IDLE } else { BROWSING }
        });
        let busy = clients.values().filter(|client| client.has_table && client.is_busy());
        let has_room = busy.count() < self.max_games;
        let client = clients.entry(player.into()).or_insert_with(|| {
            let storage = Arc::new(self.store.for_visitor(credential.clone(), player));
            let mut app =
                App::new(self.services.with_storage(storage), self.edition.clone(), player);
            app.network = self.relay.clone().map(|relay| {
                Network::new(vec!["websocket".into()], move |seed| Box::new(relay.end(seed)))
            });
            let (app, credential) = (Arc::new(Mutex::new(app)), credential.clone());
            Client { app, credential, last: Instant::now(), has_table: false }
        });
        (client.last, client.has_table) = (Instant::now(), client.has_table || has_room);
        Ok((client.app.clone(), client.has_table))
    }

    /// Closes the clients whose players no longer have their names, and that could be in a player's
    /// way: one under that name, or one that holds a game which is theirs.
    fn close_outdated(&self, player: &str) -> Result<()> {
        let has_games = self.store.lock().has_player(player)?;
        let suspects: Vec<_> = (lock(&self.clients).iter())
            .filter(|(name, client)| *name == player || has_games && client.has_table)
            .map(|(name, client)| (name.clone(), client.credential.clone()))
            .collect();
        for (name, credential) in suspects {
            if self.holder(&credential)?.as_ref() != Some(&name) {
                lock(&self.clients)
                    .retain(|at, client| *at != name || client.credential != credential);
            }
        }
        Ok(())
    }
}

/// Closes idle games until at most so many are open. Each goes on from the store when it is wanted.
fn close_longest_idle(clients: &mut HashMap<String, Client>, most: usize) {
    let open = || clients.iter().filter(|(_, client)| client.has_table);
    let excess = open().count().saturating_sub(most);
    if excess > 0 {
        let idle = open().filter(|(_, client)| !client.is_busy());
        let mut idle = Vec::from_iter(idle.map(|(name, client)| (client.last, name.clone())));
        idle.sort();
        idle.iter().take(excess).for_each(|(_, name)| _ = clients.remove(name));
    }
}
