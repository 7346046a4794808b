//! Serving HTTP to peers that may fall silent.

use std::io;
use std::net::TcpListener;
use std::time::Duration;

use axum::Router;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;

/// A connection is closed when it has sent no whole head of a request for this long.
const HEADER_TIMEOUT: Duration = Duration::from_secs(10);

/// Answers requests until the program ends.
pub(super) fn serve(listener: TcpListener, routes: Router) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let mut listener = tokio::net::TcpListener::from_std(listener)?;
        loop {
            let (stream, _) = Listener::accept(&mut listener).await;
            // Replies and the relay's frames are small, and each is waited for.
            stream.set_nodelay(true).ok();
            let connection = http1::Builder::new()
                .timer(TokioTimer::new())
                .header_read_timeout(HEADER_TIMEOUT)
                .serve_connection(TokioIo::new(stream), TowerToHyperService::new(routes.clone()));
            tokio::spawn(connection.with_upgrades());
        }
    })
}
