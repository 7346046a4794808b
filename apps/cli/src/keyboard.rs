//! Lines from standard input.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

/// Longer lines are cut, so that no input can fill the memory.
const LONGEST_LINE: u64 = 4096;

/// The next line, trimmed, unless the input has ended.
pub(crate) fn read_line() -> io::Result<Option<String>> {
    let (mut bytes, mut stdin) = (Vec::new(), io::stdin().lock());
    match stdin.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)? as u64 {
        0 => return Ok(None),
        LONGEST_LINE if !bytes.ends_with(b"\n") => drop(stdin.skip_until(b'\n')?),
        _ => {}
    }
    Ok(Some(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().into()))
}

/// What came of waiting a while for a line.
pub(crate) enum LineRead {
    Line(String),
    Nothing,
    End,
}

/// For a program that has other things to do while it waits. It reads no further than the line that
/// was asked for, so that the full-screen interface can take over afterwards.
#[derive(Default)]
pub(crate) struct Keyboard(Option<Receiver<io::Result<Option<String>>>>);

impl Keyboard {
    pub(crate) fn line(&mut self, wait: Duration) -> io::Result<LineRead> {
        let reading = self.0.get_or_insert_with(|| {
            let (sender, receiver) = mpsc::channel();
            std::thread::spawn(move || sender.send(read_line()).ok());
            receiver
        });
        let Ok(read) = reading.recv_timeout(wait) else { return Ok(LineRead::Nothing) };
        self.0 = None;
        Ok(read?.map_or(LineRead::End, LineRead::Line))
    }
}
