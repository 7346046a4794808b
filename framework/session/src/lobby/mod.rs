//! The requests of the browser interface that concern other devices.

mod open;
mod qr;

use bluffkit_core::scene::Pick;
use bluffkit_core::{Ruleset, Seat, Seed, Transport};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Edition, Lineup, Result, SavedNetworkSession, Services, SessionError, Sitter, pages};
use open::OpenSession;

#[derive(Deserialize)]
pub(crate) enum Request {
    Open(Opening),
    /// Erases the game that was kept, as abandoned if it was not over. No one is told.
    Discard,
    /// A text as a QR code.
    Picture(String),
    /// The page sends this a few times a second, and whenever a frame has come.
    Poll,
    Confirm(String, bool),
    /// The host's changes to the seats, before the first game.
    Swap(Seat, Seat),
    Reseat(Seat, Sitter),
    Start,
    Pause(bool),
    /// Gives the computer the seat of a guest who is away.
    Substitute,
    Rematch,
    Claim,
    /// Gives the game up, and leaves once the others have heard so.
    GiveUp,
    Leave,
    /// A move in the game and position that an earlier answer's `at` named. A stale one is dropped.
    At {
        game: String,
        position: String,
        request: Box<Request>,
    },
    Pick(Pick),
    Text(String),
    Cancel,
    Random,
    Resign,
    Mark(u16, Option<u16>),
    Unmark,
}

/// Goes on with the game that was kept. With none, it joins the address, or else hosts the lineup.
#[derive(Deserialize)]
pub(crate) struct Opening {
    /// The transport's name.
    way: String,
    #[serde(default)]
    address: Option<String>,
    #[serde(default)]
    lineup: Lineup,
    /// Any text. The same one gives the same invitation, so that it outlasts a reload.
    #[serde(default)]
    secret: Option<String>,
}

type MakeTransport = Box<dyn Fn(Seed) -> Box<dyn Transport + Send> + Send>;

/// What lets an [`App`](crate::App) play with other devices. A build that makes none has none of its code.
pub struct Network(pub(crate) Box<dyn RequestHandler>);

/// Whose request it is.
pub(crate) struct Caller<'a> {
    pub(crate) services: &'a Services,
    pub(crate) edition: &'a Edition,
    pub(crate) player: &'a str,
}

/// The lobby behind a trait object, so that only [`Network::new`] links its code.
pub(crate) trait RequestHandler: Send {
    fn is_open(&self) -> bool;
    /// The game at the open table, once that is known.
    fn game(&self) -> Option<Ruleset>;
    fn hello(&self, services: &Services, player: &str) -> Value;
    /// `refusal` is why no game can be opened now.
    fn answer(
        &mut self,
        from: &Caller<'_>,
        request: Request,
        refusal: Option<SessionError>,
    ) -> Result<Value>;
}

impl Network {
    /// `make` gives a transport to whichever of the named links the page has chosen.
    pub fn new(
        links: Vec<String>,
        make: impl Fn(Seed) -> Box<dyn Transport + Send> + Send + 'static,
    ) -> Network {
        Network(Box::new(Lobby { links, make: Box::new(make), open: None }))
    }
}

struct Lobby {
    links: Vec<String>,
    make: MakeTransport,
    open: Option<OpenSession>,
}

impl RequestHandler for Lobby {
    fn is_open(&self) -> bool {
        self.open.is_some()
    }

    fn game(&self) -> Option<Ruleset> {
        self.open.as_ref()?.game()
    }

    fn hello(&self, services: &Services, player: &str) -> Value {
        let saved = saved_session(services, player).map(|saved| {
            let (outline, others) = (&saved.outline, saved.others());
            let game = outline.game.split('(').next();
            json!({"game": game, "others": others, "is_host": outline.is_host, "has_begun": outline.has_begun})
        });
        json!({"links": self.links, "kept": saved.unwrap_or_default()})
    }

    fn answer(
        &mut self,
        from: &Caller<'_>,
        request: Request,
        refusal: Option<SessionError>,
    ) -> Result<Value> {
        let mut is_stale = false;
        match (request, &mut self.open) {
            (Request::Picture(text), _) => return qr::picture(&text),
            (Request::Open(opening), _) => {
                refusal.map_or(Ok(()), Err)?;
                self.begin(from, opening)?;
            }
            (Request::Discard, _) => {
                self.open = None;
                saved_session(from.services, from.player)
                    .map_or(Ok(()), |saved| saved.give_up(from.services))?;
            }
            (Request::At { game, position, request }, open) => {
                let at = Some((game, position));
                match open.as_mut().filter(|open| open.at == at) {
                    Some(open) => open.take(from, *request)?,
                    None => is_stale = true,
                }
            }
            (other, Some(open)) => open.take(from, other)?,
            (_, None) => {}
        }
        let Some(open) = &mut self.open else { return Ok(json!({"has_left": true})) };
        if !open.is_leaving() {
            return Ok(pages::with(open.page(from)?, "is_stale", is_stale));
        } else if open.has_said_goodbye() {
            self.open.take().map_or(Ok(()), OpenSession::close)?;
        }
        Ok(json!({"has_left": self.open.is_none()}))
    }
}

fn saved_session(services: &Services, player: &str) -> Option<SavedNetworkSession> {
    SavedNetworkSession::all(services, player)
        .ok()?
        .into_iter()
        .find(|saved| saved.player.agent.is_none())
}

impl Lobby {
    fn begin(&mut self, from: &Caller<'_>, opening: Opening) -> Result<()> {
        let ours = self.open.as_ref().and_then(|open| open.address.as_deref());
        let addresses = ours.filter(|ours| !ours.is_empty()).zip(opening.address.as_ref());
        if addresses.is_some_and(|(ours, given)| given.to_ascii_uppercase().ends_with(ours)) {
            return Err(
                "that is your own code; open it on another device, or in a private window".into()
            );
        } else if !self.links.contains(&opening.way) {
            return Err("there is no such link here".into());
        }
        self.open = None;
        self.open = Some(OpenSession::new(from, opening, &self.make)?);
        Ok(())
    }
}
