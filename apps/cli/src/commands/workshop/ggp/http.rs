//! The player's front desk, which keeps the clocks: it answers in time even if the player does not.

use std::net::TcpListener;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::{Duration, Instant};

use anyhow::Result;
use axum::Router;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::post;
use bluffkit_core::text::excerpt;
use bluffkit_gdl::protocol::Request;
use tokio::sync::watch;

use crate::commands::workshop::listen;
use crate::output::note;

/// The longest request. Servers put spaces around every bracket of a sheet.
const LONGEST: usize = 4 << 20;
/// A match is given up for another when its server has been silent for this long beyond its clocks.
const PATIENCE: Duration = Duration::from_secs(30);

/// A request for the player, who may improve on its reply until it drops this.
pub(super) struct Job {
    pub(super) request: Request,
    /// When to stop thinking, and when to stop thinking ahead if no other request has come.
    pub(super) deadline: Instant,
    pub(super) expiry: Instant,
    pub(super) reply: watch::Sender<Result<String, String>>,
    /// The move to send if the player has not even begun on a request when its time is up.
    pub(super) stopgap: watch::Sender<String>,
}

pub(super) struct Desk {
    name: String,
    margin: Duration,
    jobs: mpsc::Sender<Job>,
    booking: Mutex<Option<Booking>>,
    stopgap: watch::Sender<String>,
}

/// The match in progress.
struct Booking {
    id: String,
    play_clock: Duration,
    expiry: Instant,
}

impl Desk {
    pub(super) fn new(name: String, margin: Duration, jobs: mpsc::Sender<Job>) -> Desk {
        Desk {
            name,
            margin,
            jobs,
            booking: Mutex::new(None),
            stopgap: watch::Sender::new("noop".into()),
        }
    }

    fn booking(&self) -> MutexGuard<'_, Option<Booking>> {
        self.booking.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_busy(&self) -> bool {
        self.booking().as_ref().is_some_and(|own| Instant::now() < own.expiry)
    }

    /// The time for a request about a match, and what to reply if the player has said nothing by then.
    fn admit(
        &self,
        request: &Request,
        now: Instant,
    ) -> Result<(Duration, Instant, String), String> {
        let mut booking = self.booking();
        let (id, last_resort) = match request {
            Request::Start { id, start_clock, play_clock, .. } => {
                let expiry = now + *start_clock + *play_clock + PATIENCE;
                *booking = Some(Booking { id: id.clone(), play_clock: *play_clock, expiry });
                return Ok((*start_clock, expiry, "ready".into()));
            }
            Request::Play { id, .. } => (id, self.stopgap.borrow().clone()),
            Request::Stop { id, .. } => (id, "done".into()),
            Request::Abort { id } => (id, "aborted".into()),
            _ => return Err("this player does not know that request".into()),
        };
        let own = booking.as_mut().filter(|own| own.id.eq_ignore_ascii_case(id));
        let own = own.ok_or_else(|| format!("there is no match `{}` here", excerpt(id)))?;
        own.expiry = now + 2 * own.play_clock + PATIENCE;
        Ok((own.play_clock, own.expiry, last_resort))
    }

    async fn answer(&self, body: &[u8]) -> Result<String, String> {
        let now = Instant::now();
        let request =
            Request::read(&String::from_utf8_lossy(body)).map_err(|error| error.to_string())?;
        let starts = matches!(request, Request::Start { .. });
        let ends = matches!(request, Request::Stop { .. } | Request::Abort { .. });
        match request {
            Request::Info => {
                let status = if self.is_busy() { "busy" } else { "available" };
                return Ok(format!("((name {}) (status {status}))", self.name));
            }
            Request::Preview => return Ok("ready".into()),
            _ if starts && self.is_busy() => return Ok("busy".into()),
            _ => {}
        }
        let (clock, expiry, last_resort) = self.admit(&request, now)?;
        let margin = self.margin.min(clock * 2 / 5);
        let (reply, mut latest) = watch::channel(Ok(last_resort));
        let job = Job {
            request,
            deadline: now + clock - margin,
            expiry,
            reply,
            stopgap: self.stopgap.clone(),
        };
        self.jobs.send(job).map_err(|_| "the player has stopped")?;
        let is_final = async { while latest.changed().await.is_ok() {} };
        if tokio::time::timeout_at((now + clock - margin / 2).into(), is_final).await.is_err() {
            note("The clock is nearly out, so the reply so far is sent.");
        }
        let reply = latest.borrow().clone();
        self.booking().take_if(|_| if reply.is_ok() { ends } else { starts });
        reply
    }
}

async fn respond(State(desk): State<Arc<Desk>>, body: Bytes) -> impl IntoResponse {
    let (status, text) = match desk.answer(&body).await {
        Ok(reply) => (StatusCode::OK, reply),
        Err(cause) => {
            note(format_args!("A request was refused: {cause}"));
            (StatusCode::BAD_REQUEST, format!("error: {cause}"))
        }
    };
    (status, [(header::CONTENT_TYPE, "text/acl"), (header::CONNECTION, "close")], text)
}

pub(super) fn serve(listener: TcpListener, desk: Desk) -> Result<()> {
    let routes = Router::new().fallback(post(respond)).layer(DefaultBodyLimit::max(LONGEST));
    Ok(listen::serve(listener, routes.with_state(Arc::new(desk)))?)
}
