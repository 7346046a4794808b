//! The requests of the browser interface that concern other devices.

use std::time::Duration;

use bluffkit_core::records::{Player, RecordId};
use bluffkit_core::scene::Pick;
use bluffkit_core::{Seed, Transport};
use bluffkit_link::{LinkError, NamedTransport, Route, Stage};
use bluffkit_table::Input;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    Edition, Entrant, NetworkSession, Result, SavedNetworkSession, Services, SessionError, pages,
};

#[derive(Deserialize)]
pub(crate) enum Request {
    /// Goes on with the game that was kept. With none, it joins the address, or else hosts the game.
    Open {
        game: usize,
        way: String,
        address: Option<String>,
    },
    /// Gives up the game that was kept.
    Discard,
    /// A text as a QR code.
    Picture(String),
    /// The page sends this a few times a second, and whenever a frame has come.
    Poll,
    Confirm(String, bool),
    Rematch,
    Claim,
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

struct OpenSession {
    network: NetworkSession,
    transports: [NamedTransport<dyn Transport + Send>; 1],
    /// Where a host listens.
    address: Option<String>,
    /// The page for the latest game's end, and that game's number.
    review: Option<(u32, Value)>,
    /// The game and position that the latest answer showed.
    at: Option<(String, String)>,
}

impl RequestHandler for Lobby {
    fn is_open(&self) -> bool {
        self.open.is_some()
    }

    fn hello(&self, services: &Services, player: &str) -> Value {
        let saved = saved_session(services, player)
            .map(|saved| json!({"others": saved.others(), "is_host": saved.outline.is_host}));
        json!({"links": self.links, "kept": saved.unwrap_or_default()})
    }

    fn answer(
        &mut self,
        from: &Caller<'_>,
        request: Request,
        refusal: Option<SessionError>,
    ) -> Result<Value> {
        let mut is_stale = false;
        match request {
            Request::At { game, position, request } => {
                let at = Some((game, position));
                match self.open.as_mut().filter(|open| open.at == at) {
                    Some(open) => open.take(&request),
                    None => is_stale = true,
                }
            }
            Request::Picture(text) => return picture(&text),
            Request::Open { game, way: link, address } => {
                refusal.map_or(Ok(()), Err)?;
                self.begin(from, game, link, address)?;
            }
            Request::Discard => {
                self.open = None;
                saved_session(from.services, from.player)
                    .map_or(Ok(()), |saved| saved.give_up(from.services))?;
            }
            other => self.open.iter_mut().for_each(|open| open.take(&other)),
        }
        let Some(mut open) = self.open.take() else { return Ok(json!({"has_left": true})) };
        if open.network.leaving.is_some() {
            open.network.poll(&mut open.transports).ok();
            match open.network.link.is_quiet() {
                true => open.network.close()?,
                false => self.open = Some(open),
            }
            return Ok(json!({"has_left": self.open.is_none()}));
        }
        let page = open.page(from);
        if let Err(error) = &page {
            // A link that has failed has nothing to go on with, but full storage may be emptied.
            let is_over = matches!(error, SessionError::Link(cause) if !matches!(cause, LinkError::Storage(_)));
            open.network.leave(is_over);
        }
        self.open = Some(open);
        Ok(pages::with(page?, "is_stale", is_stale))
    }
}

fn saved_session(services: &Services, player: &str) -> Option<SavedNetworkSession> {
    SavedNetworkSession::all(services, player)
        .ok()?
        .into_iter()
        .find(|saved| saved.player.agent.is_none())
}

impl Lobby {
    fn begin(
        &mut self,
        from: &Caller<'_>,
        game: usize,
        link: String,
        address: Option<String>,
    ) -> Result<()> {
        let our_address = self
            .open
            .as_ref()
            .and_then(|open| open.address.as_deref())
            .filter(|our_address| !our_address.is_empty());
        if our_address
            .zip(address.as_ref())
            .is_some_and(|(our_address, given)| given.to_ascii_uppercase().ends_with(our_address))
        {
            return Err(
                "that is your own code; open it on another device, or in a private window".into()
            );
        } else if !self.links.contains(&link) {
            return Err("there is no such link here".into());
        }
        self.open = None;
        let (services, saved) = (from.services, saved_session(from.services, from.player));
        let seed =
            saved.as_ref().map_or_else(|| services.any_seed(), |saved| Ok(saved.link_seed))?;
        let (entrant, mut transport) =
            (Entrant::new(Player::named(from.player), seed), (self.make)(seed));
        let is_host = saved.as_ref().map_or(address.is_none(), |saved| saved.outline.is_host);
        let listening = is_host.then(|| transport.listen(from.player)).transpose();
        let listening = listening.map_err(|error| SessionError::Other(error.to_string()))?;
        let route =
            address.filter(|_| !is_host).map(|address| Route { transport: link.clone(), address });
        let network = match saved {
            Some(saved) => {
                NetworkSession::resume(services, entrant, &saved, Vec::from_iter(route))?
            }
            None if is_host => {
                let offer = from.edition.games.get(game).ok_or("there is no such game")?;
                NetworkSession::host(
                    services,
                    entrant,
                    (&services.registry.game(&offer.game.parse()?)?, false),
                    Vec::new(),
                )?
            }
            None => NetworkSession::join(services, entrant, Vec::from_iter(route), None)?,
        };
        let transports = [NamedTransport { name: link, transport }];
        self.open =
            Some(OpenSession { network, transports, address: listening, review: None, at: None });
        Ok(())
    }
}

impl OpenSession {
    fn take(&mut self, request: &Request) {
        let (is_leaving, network) = (self.network.leaving.is_some(), &mut self.network);
        let mut send = |input| network.session.as_mut().map_or((), |session| session.send(input));
        match request {
            _ if is_leaving => {}
            Request::Pick(pick) => send(Input::Pick(*pick)),
            Request::Text(text) => send(Input::Text(text.clone())),
            Request::Cancel => send(Input::Cancel),
            Request::Random => send(Input::Random),
            Request::Resign => send(Input::Resign),
            Request::Mark(place, kind) => send(Input::Mark(*place, *kind)),
            Request::Unmark => send(Input::Unmark),
            Request::Confirm(code, is_same) => {
                network.link.confirm(code, *is_same);
                if !is_same && !network.link.is_host() {
                    network.leave(true);
                }
            }
            Request::Rematch => network.link.rematch(),
            Request::Claim => network.link.claim(),
            Request::Leave => _ = network.leave(false),
            _ => {}
        }
    }

    fn page(&mut self, from: &Caller<'_>) -> Result<Value> {
        let network = &mut self.network;
        network.tick(&mut self.transports, Duration::ZERO)?;
        let game = network.link.terms().map(|(game, _)| game);
        let offer = game.map(|game| from.edition.games.iter().find(|offer| offer.is_of(game)));
        let offer =
            offer.map(|found| found.ok_or("the host's game is not on offer here")).transpose()?;
        let (presence, number) =
            (network.presence(), network.link.seated().map_or(0, |seated| seated.number));
        let (mut page, id) =
            (json!({}), network.link.seated().map(|seated| seated.header.id.clone()));
        self.at = None;
        if let Some(session) = &mut network.session {
            if let Some(review) = session.review(|game| offer?.method(from.services, game))? {
                self.review = Some((number, pages::review(&review, None, from.edition.tells)));
            }
            page = match self.review.as_ref().filter(|(old, _)| *old == number) {
                Some((_, review)) => review.clone(),
                None => {
                    let game = id.as_ref().map(RecordId::to_string).unwrap_or_default();
                    let position =
                        pages::position(session, session.seat, Some(session.frame()?.scene));
                    let at = json!({"game": game, "position": position});
                    self.at = Some((game, position));
                    pages::with(pages::table(session, false)?, "at", at)
                }
            };
        }
        let confirm = match network.link.stage() {
            Stage::Confirming { name, code } => json!({"name": name, "code": code}),
            _ => Value::Null,
        };
        let may_rematch = network
            .link
            .seated()
            .is_some_and(|seated| seated.record.is_some() && !seated.wants_rematch)
            && network.link.others().iter().all(|other| !other.is_gone);
        let link = json!({
            "number": number, "title": game.map(|game| &game.info().title), "address": self.address,
            "confirm": confirm, "trust": presence.trust, "status": presence.status,
            "is_lost": presence.is_lost, "may_claim": presence.may_claim, "may_rematch": may_rematch,
        });
        Ok(pages::with(page, "link", link))
    }
}

/// The modules of a QR code, row by row, as `1` for dark and `0` for light.
fn picture(text: &str) -> Result<Value> {
    let mut bits = qrcode::bits::Bits::new(qrcode::Version::Normal(1));
    let mut fits = |version| {
        bits = qrcode::bits::Bits::new(qrcode::Version::Normal(version));
        bits.push_byte_data(text.as_bytes())
            .and_then(|()| bits.push_terminator(qrcode::EcLevel::L))
            .is_ok()
    };
    let code =
        (1..=25).any(&mut fits).then(|| qrcode::QrCode::with_bits(bits, qrcode::EcLevel::L).ok());
    let code = code.flatten().ok_or("that is too long for a QR code")?;
    let dots = String::from_iter(code.to_colors().iter().map(|color| color.select('1', '0')));
    Ok(json!({"width": code.width(), "dots": dots}))
}
