//! The table that an app has open.

use std::time::Duration;

use bluffkit_core::records::{Player, RecordId};
use bluffkit_core::{Ruleset, Seat, Seed, Transport};
use bluffkit_link::{LinkError, NamedTransport, Route, Stage};
use bluffkit_table::Input;
use serde_json::{Value, json};

use super::{Caller, MakeTransport, Opening, Request, saved_session};
use crate::{Entrant, NetworkSession, Result, SessionError, pages, shown_name};

/// How long the host's agents think in one request.
const SLICE: Duration = Duration::from_millis(60);
/// How long a guest waits before it calls a host again that it has not found.
const RETRY: Duration = Duration::from_secs(1);
/// How long giving up waits for the others to be in reach, since the record is then a full one.
const FAREWELL: Duration = Duration::from_secs(4);
const ABSENT: &str = "The host is not here. Wait for them to come back, or check the code.";

pub(super) struct OpenSession {
    network: NetworkSession,
    transports: [NamedTransport<dyn Transport + Send>; 1],
    /// Where a host listens.
    pub(super) address: Option<String>,
    /// Where a guest calls.
    route: Option<Route>,
    /// When a guest is to call again, and why it has not got in so far.
    retry_at: Option<Duration>,
    obstacle: Option<String>,
    giving_up: GivingUp,
    /// The page for the latest game's end, and that game's number.
    review: Option<(u32, Value)>,
    /// The game and position that the latest answer showed.
    pub(super) at: Option<(String, String)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum GivingUp {
    No,
    /// It waits for the others until then.
    By(Duration),
    /// They have yet to hear of it.
    Done,
}

impl OpenSession {
    pub(super) fn new(
        from: &Caller<'_>,
        opening: Opening,
        make: &MakeTransport,
    ) -> Result<OpenSession> {
        let (services, Opening { way, address, lineup, secret }) = (from.services, opening);
        let saved = saved_session(services, from.player);
        let seed = match (&saved, secret) {
            (Some(saved), _) => saved.link_seed,
            (None, Some(secret)) => Seed(0).derive(&secret, 0),
            (None, None) => services.any_seed()?,
        };
        let (mut entrant, mut transport) =
            (Entrant::new(Player::named(from.player), seed), make(seed));
        let is_host = saved.as_ref().map_or(address.is_none(), |saved| saved.outline.is_host);
        let listening = is_host.then(|| transport.listen(from.player)).transpose();
        let listening = listening.map_err(|error| SessionError::Other(error.to_string()))?;
        let route =
            address.filter(|_| !is_host).map(|address| Route { transport: way.clone(), address });
        let substitute =
            |game: &Ruleset| from.edition.offer_of(game)?.opponent(services, game, 0).ok();
        let network = match saved {
            Some(saved) => {
                let game = services.registry.named_game(&saved.outline.game.parse()?)?;
                entrant.substitute = is_host.then(|| substitute(&game)).flatten();
                NetworkSession::resume(services, entrant, &saved, Vec::from_iter(route.clone()))?
            }
            None if is_host => {
                let offer = from.edition.offer(lineup.game)?;
                let game = offer.ruleset(services, &lineup.values)?;
                entrant.substitute = substitute(&game);
                let mut network =
                    NetworkSession::host(services, entrant, (&game, false), Vec::new())?;
                if !lineup.seats.is_empty() {
                    let seats =
                        lineup.seats.iter().map(|sitter| sitter.occupant(services, offer, &game));
                    network.link.set_table(seats.collect::<Result<_>>()?)?;
                    network.link.wait_for_start();
                }
                network
            }
            None => NetworkSession::join(services, entrant, Vec::from_iter(route.clone()), None)?,
        };
        Ok(OpenSession {
            network,
            transports: [NamedTransport { name: way, transport }],
            address: listening,
            route,
            retry_at: None,
            obstacle: None,
            giving_up: GivingUp::No,
            review: None,
            at: None,
        })
    }

    pub(super) fn game(&self) -> Option<Ruleset> {
        self.network.link.terms().map(|(game, _)| game.clone())
    }

    pub(super) fn is_leaving(&self) -> bool {
        self.network.leaving.is_some()
    }

    pub(super) fn has_said_goodbye(&mut self) -> bool {
        self.network.poll(&mut self.transports).ok();
        self.network.link.is_quiet()
    }

    pub(super) fn close(self) -> Result<()> {
        self.network.close()
    }

    pub(super) fn take(&mut self, from: &Caller<'_>, request: Request) -> Result<()> {
        let (is_leaving, game, network) = (self.is_leaving(), self.game(), &mut self.network);
        let mut send = |input| network.session.as_mut().map_or((), |session| session.send(input));
        match request {
            _ if is_leaving => {}
            Request::Pick(pick) => send(Input::Pick(pick)),
            Request::Text(text) => send(Input::Text(text)),
            Request::Cancel => send(Input::Cancel),
            Request::Random => send(Input::Random),
            Request::Resign => send(Input::Resign),
            Request::Mark(place, kind) => send(Input::Mark(place, kind)),
            Request::Unmark => send(Input::Unmark),
            Request::Confirm(code, is_same) => {
                network.link.confirm(&code, is_same);
                if !is_same && !network.link.is_host() {
                    network.leave(true);
                }
            }
            Request::Swap(a, b) => network.link.swap_seats(a, b),
            Request::Reseat(seat, sitter) => {
                let offer = game.as_ref().and_then(|game| from.edition.offer_of(game));
                let (offer, game) = offer.zip(game.as_ref()).ok_or("there is no such game")?;
                network.link.reseat(seat, sitter.occupant(from.services, offer, game)?)?;
            }
            Request::Start => network.link.start(),
            Request::Pause(true) => network.link.pause(),
            Request::Pause(false) => network.link.play_on(),
            Request::Substitute => network.link.substitute(),
            Request::Rematch => network.link.rematch(),
            Request::Claim => network.link.claim(),
            Request::GiveUp => self.giving_up = GivingUp::By(from.services.host.now() + FAREWELL),
            Request::Leave => _ = network.leave(false),
            Request::Open(_)
            | Request::Discard
            | Request::Picture(_)
            | Request::At { .. }
            | Request::Poll => {}
        }
        Ok(())
    }

    /// Moves everything on, and says how it then stands.
    pub(super) fn page(&mut self, from: &Caller<'_>) -> Result<Value> {
        let page = self.tick(from).and_then(|()| self.game_page(from));
        if let Err(error) = &page {
            // A link that has failed has nothing to go on with, but full storage may be emptied.
            let is_over = matches!(error, SessionError::Link(cause) if !matches!(cause, LinkError::Storage(_)));
            self.network.leave(is_over);
        }
        Ok(pages::with(page?, "link", self.link_page()))
    }

    /// Until a game begins, a guest that cannot get in keeps calling: the host's page may be frozen,
    /// offline or reloading.
    fn tick(&mut self, from: &Caller<'_>) -> Result<()> {
        let now = from.services.host.now();
        match self.retry_at {
            Some(due) if now < due => return Ok(()),
            Some(_) => self.call_again(from)?,
            None => {}
        }
        self.go_on_giving_up(now);
        let ticked = self.network.tick(&mut self.transports, SLICE);
        let may_retry = self.route.is_some() && self.network.link.seated().is_none();
        self.obstacle = match ticked {
            Err(SessionError::Link(LinkError::Gone | LinkError::Unreachable(_))) if may_retry => {
                Some(ABSENT.into())
            }
            Err(SessionError::Link(LinkError::Full)) if may_retry => {
                Some("That table is full.".into())
            }
            other => {
                self.obstacle.take_if(|_| self.network.link.terms().is_some());
                return other;
            }
        };
        self.retry_at = Some(now + RETRY);
        Ok(())
    }

    fn call_again(&mut self, from: &Caller<'_>) -> Result<()> {
        let entrant = Entrant::new(Player::named(from.player), from.services.any_seed()?);
        let routes = Vec::from_iter(self.route.clone());
        let fresh = NetworkSession::join(from.services, entrant, routes, None)?;
        let mut old = std::mem::replace(&mut self.network, fresh);
        self.retry_at = None;
        old.leave(true);
        old.close()
    }

    fn go_on_giving_up(&mut self, now: Duration) {
        let link = &mut self.network.link;
        let is_in_reach = link.others().iter().all(|other| other.is_gone || other.reach.is_ok());
        let has_more_seats = link.terms().is_some_and(|(game, _)| game.seats() > 2);
        match self.giving_up {
            // The others can then go on, with the computer in this seat.
            GivingUp::By(_) if is_in_reach && has_more_seats && !link.is_host() => {
                self.network.leave(true);
            }
            GivingUp::By(due) => {
                if now >= due {
                    link.give_up();
                } else if is_in_reach || link.is_host() && has_more_seats {
                    link.resign();
                }
                if link.seated().is_none_or(|seated| seated.record.is_some()) {
                    self.giving_up = GivingUp::Done;
                }
            }
            GivingUp::Done if link.seated().is_none() || self.network.is_settled() => {
                self.network.leave(true);
            }
            GivingUp::Done | GivingUp::No => {}
        }
    }

    /// The table, or the review once the game is over.
    fn game_page(&mut self, from: &Caller<'_>) -> Result<Value> {
        self.at = None;
        let Some(game) = self.game() else { return Ok(json!({})) };
        let offer = from.edition.offer_of(&game).ok_or("the host's game is not on offer here")?;
        let (Some(seated), Some(session)) = (self.network.link.seated(), &mut self.network.session)
        else {
            return Ok(json!({}));
        };
        if let Some(review) = session.review(|game| offer.method(from.services, game))? {
            self.review = Some((seated.number, pages::review(&review, (None, None), from.edition)));
        }
        if let Some((_, review)) = self.review.as_ref().filter(|(old, _)| *old == seated.number) {
            return Ok(review.clone());
        }
        let id = RecordId::to_string(&seated.header.id);
        let position = pages::position(session, session.seat, Some(session.frame()?.scene));
        let at = json!({"game": id, "position": position});
        self.at = Some((id, position));
        Ok(pages::with(pages::table(session, false)?, "at", at))
    }

    fn link_page(&self) -> Value {
        let (link, mut presence) = (&self.network.link, self.network.presence());
        if let Some(obstacle) = &self.obstacle {
            (presence.status, presence.is_lost) = (obstacle.clone(), true);
        }
        let confirm = match link.stage() {
            Stage::Confirming { name, code } => json!({"name": shown_name(name), "code": code}),
            _ => Value::Null,
        };
        let seated = link.seated();
        let may_rematch =
            seated.as_ref().is_some_and(|game| game.record.is_some() && !game.wants_rematch)
                && link.others().iter().all(|other| !other.is_gone || other.is_replaced);
        let roster = link.roster().filter(|_| seated.is_none() && self.obstacle.is_none());
        let seats = roster.map(|roster| {
            let seats = (0..).map(Seat).zip(&roster.seats).map(|(seat, attendee)| {
                let player = attendee.player.as_ref();
                let player =
                    player.map(|player| pages::player(player, roster.own == Some(seat), false));
                json!({"player": player, "code": attendee.code})
            });
            seats.collect::<Value>()
        });
        json!({
            "number": seated.map_or(0, |seated| seated.number),
            "rules": link.terms().map(|(game, _)| pages::key(game)),
            "address": self.address, "is_host": link.is_host(), "seats": seats, "confirm": confirm,
            "presence": presence, "may_start": link.may_start(), "may_rematch": may_rematch,
            "is_shut_out": self.obstacle.is_some(),
            "is_giving_up": self.giving_up != GivingUp::No, "is_busy": self.network.is_busy(),
        })
    }
}
