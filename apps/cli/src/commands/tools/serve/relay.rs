//! `GET link`: a WebSocket to the relay, through which two devices play.

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use bluffkit_websocket::relay::{MESSAGE_LIMIT, Relay, SILENCE_LIMIT, Visitor};
use tokio::time::{Instant, sleep_until, timeout};

pub(super) fn upgrade(upgrade: WebSocketUpgrade, relay: Relay, query: String) -> Response {
    let small = upgrade.read_buffer_size(MESSAGE_LIMIT).max_frame_size(MESSAGE_LIMIT);
    small.max_message_size(MESSAGE_LIMIT).on_upgrade(move |mut socket| async move {
        match relay.enter(&query) {
            Ok(visitor) => carry(&mut socket, visitor).await,
            Err(refusal) => _ = socket.send(Message::binary(refusal)).await,
        }
    })
}

async fn carry(socket: &mut WebSocket, visitor: Visitor) {
    let mut last_message = Instant::now();
    loop {
        tokio::select! {
            out = visitor.hear() => {
                let Some(out) = out else { return };
                let sent = timeout(SILENCE_LIMIT, socket.send(Message::binary(out))).await;
                let Ok(Ok(())) = sent else { return };
            }
            said = socket.recv() => match said {
                Some(Ok(Message::Binary(said))) => {
                    last_message = Instant::now();
                    visitor.say(&said);
                }
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => {}
                _ => return,
            },
            () = sleep_until(last_message + SILENCE_LIMIT) => return,
        }
    }
}
