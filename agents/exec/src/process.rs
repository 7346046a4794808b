//! A child process that is spoken to in lines, and can never block the caller.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{sleep, spawn};
use std::time::{Duration, Instant};

use crate::family::Family;

/// A longer line is cut, so that no program can fill the memory.
const LONGEST_LINE: u64 = 1 << 16;
/// How many of the last lines on its standard error go into a complaint.
const TAIL: usize = 8;
/// How long it has to end by itself when it has failed, or its game is left unfinished.
const FAREWELL: Duration = Duration::from_millis(300);

pub(crate) struct Process {
    command: String,
    family: Family,
    input: Option<Sender<String>>,
    /// The lock only makes it `Sync`.
    output: Mutex<Receiver<String>>,
    errors: Arc<Mutex<Vec<String>>>,
    time_to_end: Duration,
}

impl Process {
    pub(crate) fn start(words: &[String]) -> Result<Process, String> {
        let (command, pipe) = (words.join(" "), Stdio::piped);
        let mut program = Command::new(&words[0]);
        program.args(&words[1..]).stdin(pipe()).stdout(pipe()).stderr(pipe());
        let mut family = Family::spawn(program)
            .map_err(|error| format!("`{command}` cannot be started: {error}"))?;
        let child = &mut family.child;
        let (stdin, stdout, stderr) =
            (child.stdin().take(), child.stdout().take(), child.stderr().take());
        let ((input, questions), (answers, output)) =
            (mpsc::channel::<String>(), mpsc::sync_channel(1));
        let errors = Arc::new(Mutex::new(Vec::new()));
        let kept = errors.clone();
        spawn(move || {
            let mut stdin = stdin?;
            questions.iter().try_for_each(|line| stdin.write_all(line.as_bytes())).ok()
        });
        spawn(move || lines(stdout?).try_for_each(|line| answers.send(line)).ok());
        spawn(move || {
            for line in stderr.into_iter().flat_map(lines) {
                let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
                kept.push(line.chars().filter(|c| !c.is_control()).take(200).collect());
                let excess = kept.len().saturating_sub(TAIL);
                kept.drain(..excess);
            }
        });
        Ok(Process {
            command,
            family,
            input: Some(input),
            output: Mutex::new(output),
            errors,
            time_to_end: FAREWELL,
        })
    }

    /// If it has ended, that shows when its answer is wanted.
    pub(crate) fn send(&self, message: &serde_json::Value) {
        self.input.iter().for_each(|input| drop(input.send(format!("{message}\n"))));
    }

    /// Sends the last message. It is killed if it is still running this long after it is dropped.
    pub(crate) fn dismiss(&mut self, message: &serde_json::Value, time: Duration) {
        self.send(message);
        (self.input, self.time_to_end) = (None, time.max(FAREWELL));
    }

    /// The next line, if one comes in time.
    pub(crate) fn receive(&mut self, wait: Duration) -> Result<Option<String>, String> {
        match self.output.get_mut().unwrap_or_else(PoisonError::into_inner).recv_timeout(wait) {
            Ok(line) => Ok(Some(line)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => {
                let ended = self.wait().map(|status| format!("ended without answering ({status})"));
                Err(self.blame(ended.unwrap_or_else(|| "closed its output".into())))
            }
        }
    }

    /// A complaint that names the program, with its last words.
    pub(crate) fn blame(&self, deed: String) -> String {
        // They are read on another thread.
        sleep(Duration::from_millis(20));
        let errors = self.errors.lock().unwrap_or_else(PoisonError::into_inner);
        errors
            .iter()
            .fold(format!("`{}` {deed}", self.command), |text, line| text + "\n  | " + line)
    }

    fn wait(&mut self) -> Option<std::process::ExitStatus> {
        let began = Instant::now();
        while began.elapsed() < self.time_to_end && matches!(self.family.status(), Ok(None)) {
            sleep(Duration::from_millis(1));
        }
        self.family.status().ok()?
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.input = None;
        self.wait();
    }
}

/// The lines that are not blank.
fn lines(source: impl Read) -> impl Iterator<Item = String> {
    let mut source = BufReader::new(source);
    let line = move || {
        let mut bytes = Vec::new();
        let count = source.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes).ok()?;
        (count > 0).then(|| String::from_utf8_lossy(&bytes).trim_end().to_owned())
    };
    std::iter::from_fn(line).filter(|line| !line.is_empty())
}
