//! The server's HTTP: static files, `POST api/guest` for a token, `GET link` for the relay,
//! `POST api/study` for a researcher, and `POST api` for all else.

use std::net::{IpAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use axum::body::to_bytes;
use axum::extract::{FromRequestParts, Request, State, WebSocketUpgrade};
use axum::http::{HeaderMap, Method, StatusCode, header, uri::Authority};
use axum::response::{IntoResponse, Response};
use bluffkit_websocket::relay::Relay;
use serde_json::json;

use super::{Files, Lobby, relay};
use crate::commands::tools::listen;

const LONGEST_REQUEST: usize = 16 << 10;
/// A request is refused when its body has not all come in this time.
const BODY_TIMEOUT: Duration = Duration::from_secs(10);
const JSON: &str = "application/json";
const POLICY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; frame-ancestors 'none'";

struct Server {
    files: Files,
    lobby: Option<Lobby>,
    relay: Option<Relay>,
    host: Option<String>,
}

type Refusal = (StatusCode, String);

pub(super) fn run(
    listener: TcpListener,
    files: Files,
    (lobby, relay): (Option<Lobby>, Option<Relay>),
    host: Option<String>,
) -> Result<()> {
    let router = axum::Router::new().fallback(respond).with_state(Arc::new(Server {
        files,
        lobby,
        relay,
        host,
    }));
    Ok(listen::serve(listener, router)?)
}

async fn respond(State(server): State<Arc<Server>>, request: Request) -> Response {
    let (mut head, body) = request.into_parts();
    if let Some(relay) = server.relay.clone().filter(|_| head.uri.path() == "/link")
        && server.check_names(&head.headers).is_ok()
        && let Ok(upgrade) = WebSocketUpgrade::from_request_parts(&mut head, &()).await
    {
        return relay::upgrade(upgrade, relay, head.uri.query().unwrap_or_default().into());
    }
    let (status, (kind, body)) = match handle(server, Request::from_parts(head, body)).await {
        Ok(content) => (StatusCode::OK, content),
        Err((status, error)) => (status, (JSON, json!({"error": error}).to_string().into())),
    };
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CACHE_CONTROL, "no-cache"),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    (status, headers, body).into_response()
}

async fn handle(server: Arc<Server>, request: Request) -> Result<(&'static str, Vec<u8>), Refusal> {
    let (head, body) = request.into_parts();
    server.check_names(&head.headers).map_err(|why| (StatusCode::FORBIDDEN, why.into()))?;
    let missing = || (StatusCode::NOT_FOUND, "there is nothing here".to_owned());
    let path = Some(head.uri.path().trim_start_matches('/'))
        .filter(|path| !path.is_empty())
        .unwrap_or("index.html");
    if [Method::GET, Method::HEAD].contains(&head.method) {
        return server
            .files
            .get(path)
            .map(|content| (kind(path), content.clone()))
            .ok_or_else(missing);
    }
    let lobby =
        server.lobby.as_ref().filter(|_| head.method == Method::POST).ok_or_else(missing)?;
    if path == "api/guest" {
        let token = lobby.admit().map_err(|error| (StatusCode::FORBIDDEN, error.to_string()))?;
        return Ok((JSON, json!({"token": token}).to_string().into()));
    } else if !["api", "api/study"].contains(&path) {
        return Err(missing());
    }
    let token =
        text(&head.headers, header::AUTHORIZATION).and_then(|value| value.strip_prefix("Bearer "));
    let invalid = || (StatusCode::UNAUTHORIZED, "this link is not valid here".to_owned());
    let token = token.ok_or_else(invalid)?.to_owned();
    let credential =
        (path == "api").then(|| lobby.credential(&token).ok_or_else(invalid)).transpose()?;
    let body = tokio::time::timeout(BODY_TIMEOUT, to_bytes(body, LONGEST_REQUEST)).await;
    let body = body.map_err(|_| (StatusCode::REQUEST_TIMEOUT, "the request stalled".to_owned()))?;
    let body =
        body.map_err(|_| (StatusCode::PAYLOAD_TOO_LARGE, "the request is too long".to_owned()))?;
    let answer = move || {
        let (lobby, request) = (server.lobby.as_ref()?, String::from_utf8_lossy(&body));
        Some(match credential {
            Some(credential) => lobby.answer(&credential, &request),
            None => lobby.answer_researcher(&token, &request),
        })
    };
    let failed = |error: String| (StatusCode::INTERNAL_SERVER_ERROR, error);
    let answer =
        tokio::task::spawn_blocking(answer).await.map_err(|error| failed(error.to_string()))?;
    let answer = answer.ok_or_else(missing)?.map_err(|error| failed(format!("{error:#}")))?;
    Ok((JSON, answer.ok_or_else(invalid)?.into()))
}

impl Server {
    /// Another site could point its own name at this address, or post to it from its own page.
    fn check_names(&self, headers: &HeaderMap) -> Result<(), &'static str> {
        let host = text(headers, header::HOST).unwrap_or_default();
        let name = host
            .parse::<Authority>()
            .map(|authority| authority.host().to_lowercase())
            .unwrap_or_default();
        let is_ours = name == "localhost"
            || name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
            || self.host.as_ref().is_some_and(|allowed| allowed.eq_ignore_ascii_case(&name));
        let origin =
            headers.get(header::ORIGIN).map(|value| value.to_str().ok()?.split_once("://"));
        match origin {
            _ if !is_ours => Err("this server does not go by that name; start it with --host"),
            Some(origin) if origin.is_none_or(|(_, origin_host)| origin_host != host) => {
                Err("another site's page cannot play here")
            }
            _ => Ok(()),
        }
    }
}

fn text(headers: &HeaderMap, name: header::HeaderName) -> Option<&str> {
    headers.get(name)?.to_str().ok()
}

fn kind(path: &str) -> &'static str {
    match path.rsplit('.').next().unwrap_or_default() {
        "html" => "text/html; charset=utf-8",
        "js" => "text/javascript",
        "css" => "text/css",
        "json" => JSON,
        "wasm" => "application/wasm",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "jpg" | "jpeg" => "image/jpeg",
        "webp" => "image/webp",
        _ => "application/octet-stream",
    }
}
