//! A connection that carries lines, for one game.

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use socket2::{SockRef, TcpKeepalive};

const LONGEST: usize = 4096;
const RETRY: Duration = Duration::from_millis(50);

pub(super) struct Line {
    stream: BufReader<TcpStream>,
    patience: Duration,
}

impl Line {
    /// Connects, and waits for the server to speak. Between games a server drops its listeners
    /// and whoever is waiting on them, so that is tried again until `wait` has passed.
    pub(super) fn open(
        addresses: &[SocketAddr],
        wait: Duration,
        patience: Duration,
    ) -> Result<Line> {
        let began = Instant::now();
        loop {
            let mut cause = "it has no address".to_owned();
            for address in addresses {
                let greeted = TcpStream::connect_timeout(address, wait).and_then(|stream| {
                    stream.set_nodelay(true)?;
                    // A listener that closes during the handshake says nothing, until it is probed.
                    SockRef::from(&stream).set_tcp_keepalive(
                        &TcpKeepalive::new().with_time(Duration::from_secs(1)),
                    )?;
                    stream.set_write_timeout(Some(patience))?;
                    stream.set_read_timeout(Some(patience))?;
                    Ok((stream.peek(&mut [0])?, stream))
                });
                cause = match greeted {
                    Ok((0, _)) => "it hung up at once".into(),
                    Ok((_, stream)) => {
                        return Ok(Line { stream: BufReader::new(stream), patience });
                    }
                    Err(error) if error.kind() == ErrorKind::WouldBlock => bail!(silence(patience)),
                    Err(error) => error.to_string(),
                };
            }
            if began.elapsed() >= wait {
                bail!("no server answered within {wait:?} ({cause}); --wait gives it longer");
            }
            std::thread::sleep(RETRY);
        }
    }

    /// The next line, which must be whole within the patience counted from `since`.
    pub(super) fn read(&mut self, since: Instant) -> Result<String> {
        let mut bytes = Vec::new();
        while !bytes.ends_with(b"\n") {
            let left = self.patience.saturating_sub(since.elapsed());
            if left.is_zero() {
                bail!(silence(self.patience));
            } else if bytes.len() > LONGEST {
                bail!("the server sent a line of over {LONGEST} bytes");
            }
            self.stream.get_ref().set_read_timeout(Some(left))?;
            match self.stream.fill_buf().map(<[u8]>::len) {
                Ok(0) => bail!("the server hung up in the middle of a game"),
                Ok(ready) => {
                    (&mut self.stream).take(ready as u64).read_until(b'\n', &mut bytes)?;
                }
                Err(error) => match error.kind() {
                    ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted => {}
                    _ => bail!("the server hung up in the middle of a game: {error}"),
                },
            }
        }
        Ok(String::from_utf8_lossy(&bytes).into())
    }

    pub(super) fn write(&mut self, line: &str) -> Result<()> {
        let sent = self.stream.get_mut().write_all(format!("{line}\r\n").as_bytes());
        sent.context("the server hung up in the middle of a game")
    }
}

fn silence(patience: Duration) -> String {
    format!("the server asked for nothing in {patience:?}; --timeout gives it longer")
}
