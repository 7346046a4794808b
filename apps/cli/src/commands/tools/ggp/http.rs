//! The requests as they come over HTTP, and which match has the player.

use std::net::TcpListener;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::{Duration, Instant};

use anyhow::Result;
use axum::Router;
use axum::body::{Body, to_bytes};
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::post;
use bluffkit_core::text::excerpt;
use bluffkit_gdl::protocol::Request;
use tokio::sync::oneshot;
use tokio::time::{timeout, timeout_at};

use super::clock::Clock;
use super::timekeeper::Job;
use crate::commands::tools::listen;
use crate::output::note;

/// The longest request. Servers put spaces around every bracket of a sheet.
const LONGEST: usize = 4 << 20;
/// A connection is closed when a request's body has not come in this long.
const BODY_TIMEOUT: Duration = Duration::from_secs(10);
/// A match is given up for another when its server has been silent for this long beyond its clocks.
const PATIENCE: Duration = Duration::from_secs(30);

/// Answers the requests that need no thought, and passes the rest to the timekeeper.
pub(super) struct Dispatcher {
    name: String,
    margin: Duration,
    jobs: mpsc::Sender<Job>,
    latest: Mutex<Option<LatestMatch>>,
}

/// The match that has the player, or last had it.
struct LatestMatch {
    /// The request that began it.
    start: Request,
    id: String,
    play_clock: Duration,
    /// When it is given up, unless it is over.
    expiry: Option<Instant>,
}

impl Dispatcher {
    pub(super) fn new(name: String, margin: Duration, jobs: mpsc::Sender<Job>) -> Dispatcher {
        Dispatcher { name, margin, jobs, latest: Mutex::new(None) }
    }

    fn latest(&self) -> MutexGuard<'_, Option<LatestMatch>> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The reply to a request that does not move the match on.
    fn reply_at_once(&self, request: &Request, now: Instant) -> Option<String> {
        let latest = self.latest();
        let running = latest.as_ref().filter(|current| current.expiry.is_some_and(|end| now < end));
        match request {
            Request::Info => {
                let status = if running.is_some() { "busy" } else { "available" };
                Some(format!("((name {}) (status {status}))", self.name))
            }
            Request::Preview => Some("ready".into()),
            Request::Start { .. } => running
                .map(|current| if current.start == *request { "ready" } else { "busy" }.into()),
            _ => None,
        }
    }

    /// The times for a request about a match.
    fn admit(&self, request: &Request, now: Instant) -> Result<Clock, String> {
        let mut latest = self.latest();
        let (allowed, expiry) = match request {
            Request::Start { id, start_clock, play_clock, .. } => {
                let expiry = now + *start_clock + *play_clock + PATIENCE;
                let (start, id, play_clock) = (request.clone(), id.clone(), *play_clock);
                *latest = Some(LatestMatch { start, id, play_clock, expiry: Some(expiry) });
                (*start_clock, expiry)
            }
            Request::Play { id, .. } | Request::Stop { id, .. } | Request::Abort { id } => {
                let current = latest.as_mut().filter(|current| current.id.eq_ignore_ascii_case(id));
                let current =
                    current.ok_or_else(|| format!("there is no match `{}` here", excerpt(id)))?;
                let expiry = now + 2 * current.play_clock + PATIENCE;
                current.expiry = current.expiry.and(Some(expiry));
                (current.play_clock, expiry)
            }
            _ => return Err("this player does not know that request".into()),
        };
        let (end, margin) = (now + allowed, self.margin.min(allowed * 2 / 5));
        Ok(Clock { began: now, deadline: end - margin, cutoff: end - margin / 2, expiry })
    }

    async fn answer(&self, body: &[u8], now: Instant) -> Result<String, String> {
        let request =
            Request::read(&String::from_utf8_lossy(body)).map_err(|error| error.to_string())?;
        if let Some(reply) = self.reply_at_once(&request, now) {
            return Ok(reply);
        }
        let starts = matches!(request, Request::Start { .. });
        let ends = matches!(request, Request::Stop { .. } | Request::Abort { .. });
        let (clock, (reply, coming)) = (self.admit(&request, now)?, oneshot::channel());
        let stopped = || String::from("the player has stopped");
        self.jobs.send(Job { request, clock, reply }).map_err(|_| stopped())?;
        // A sheet may take longer to read than its clock allows, but a move has to be known to be legal.
        let reply = match starts {
            true => timeout_at(clock.cutoff.into(), coming).await.unwrap_or(Ok(Ok("ready".into()))),
            false => coming.await,
        };
        let reply = reply.map_err(|_| stopped())?;
        if if reply.is_ok() { ends } else { starts } {
            self.latest().iter_mut().for_each(|current| current.expiry = None);
        }
        reply
    }
}

async fn respond(State(dispatcher): State<Arc<Dispatcher>>, body: Body) -> impl IntoResponse {
    let now = Instant::now();
    let answer = match timeout(BODY_TIMEOUT, to_bytes(body, LONGEST)).await {
        Ok(Ok(body)) => {
            dispatcher.answer(&body, now).await.map_err(|why| (StatusCode::BAD_REQUEST, why))
        }
        Ok(Err(_)) => Err((
            StatusCode::PAYLOAD_TOO_LARGE,
            format!("the request is cut short, or has over {} MiB", LONGEST >> 20),
        )),
        Err(_) => Err((StatusCode::REQUEST_TIMEOUT, "the request's body did not come".into())),
    };
    let (status, text) = match answer {
        Ok(reply) => (StatusCode::OK, reply),
        Err((status, cause)) => {
            note(format_args!("A request was refused: {cause}"));
            (status, format!("error: {cause}"))
        }
    };
    (status, [(header::CONTENT_TYPE, "text/acl"), (header::CONNECTION, "close")], text)
}

pub(super) fn serve(listener: TcpListener, dispatcher: Dispatcher) -> Result<()> {
    let routes = Router::new().fallback(post(respond));
    Ok(listen::serve(listener, routes.with_state(Arc::new(dispatcher)))?)
}
