//! Taking over the terminal, and giving it back whatever happens.

use std::io::{Stdout, stdout};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Result, bail};
use bluffkit_device::KeyMap;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{
    self, DisableMouseCapture, EnableMouseCapture, Event, KeyCode, KeyEventKind, KeyModifiers,
};
use ratatui::crossterm::terminal::{
    Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use ratatui::crossterm::{cursor, execute};
use ratatui::style::Color;
use ratatui::{Frame, Terminal};
use signal_hook::consts::{SIGINT, TERM_SIGNALS};

use super::keys::Keys;
use crate::Signalled;

static IS_HELD: AtomicBool = AtomicBool::new(false);

/// The terminal in full-screen mode, until this is dropped.
pub(crate) struct Screen {
    terminal: Terminal<CrosstermBackend<Stdout>>,
    events: Receiver<std::io::Result<Event>>,
    signal: Arc<AtomicUsize>,
    is_plain: bool,
    pub(super) keys: Keys,
}

impl Screen {
    pub(crate) fn open(keys: KeyMap) -> Result<Screen> {
        let signal = Arc::new(AtomicUsize::new(0));
        #[cfg(unix)]
        let signals = [TERM_SIGNALS, &[signal_hook::consts::SIGHUP]].concat();
        #[cfg(not(unix))]
        let signals = TERM_SIGNALS.to_vec();
        for number in signals {
            signal_hook::flag::register_usize(number, signal.clone(), number as usize)?;
        }
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        let terminal = Terminal::new(CrosstermBackend::new(stdout()))?;
        let is_plain = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let (sender, events) = mpsc::channel();
        let mut screen = Screen { terminal, events, signal, is_plain, keys: Keys(keys) };
        screen.take_over()?;
        // Reading can block for good on a terminal that has gone, and signals must still be seen.
        std::thread::spawn(move || while sender.send(event::read()).is_ok() {});
        Ok(screen)
    }

    fn take_over(&mut self) -> Result<()> {
        IS_HELD.store(true, Ordering::Relaxed);
        enable_raw_mode()?;
        execute!(stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        self.wipe().map(drop)
    }

    /// Clears the window, and returns an event that has everything drawn again.
    fn wipe(&mut self) -> Result<Option<Event>> {
        execute!(stdout(), Clear(ClearType::All))?;
        self.terminal = Terminal::new(CrosstermBackend::new(stdout()))?;
        Ok(Some(Event::FocusGained))
    }

    pub(super) fn draw(&mut self, paint: impl FnOnce(&mut Frame<'_>)) -> Result<()> {
        self.terminal.draw(|frame| {
            paint(frame);
            for cell in frame.buffer_mut().content.iter_mut().filter(|_| self.is_plain) {
                cell.set_fg(Color::Reset).set_bg(Color::Reset);
            }
        })?;
        Ok(())
    }

    /// The next event, if one comes in time. A signal or Ctrl-C is a [`Signalled`] error.
    pub(super) fn event(&mut self, wait: Duration) -> Result<Option<Event>> {
        if let number @ 1.. = self.signal.load(Ordering::Relaxed) {
            bail!(Signalled(number as u8));
        }
        let event = match self.events.recv_timeout(wait) {
            Ok(event) => event?,
            Err(RecvTimeoutError::Timeout) => return Ok(None),
            Err(RecvTimeoutError::Disconnected) => bail!("the keyboard cannot be read"),
        };
        let Event::Key(key) = event else { return Ok(Some(event)) };
        match (key.code, key.modifiers == KeyModifiers::CONTROL) {
            _ if key.kind == KeyEventKind::Release => Ok(None),
            (KeyCode::Char('c'), true) => bail!(Signalled(SIGINT as u8)),
            (KeyCode::Char('l'), true) => self.wipe(),
            #[cfg(unix)]
            (KeyCode::Char('z'), true) => {
                restore();
                signal_hook::low_level::raise(signal_hook::consts::SIGTSTP)?;
                self.take_over()?;
                self.wipe()
            }
            // A script's line feed arrives as Ctrl-J.
            (KeyCode::Char('j'), true) => Ok(Some(Event::Key(KeyCode::Enter.into()))),
            (KeyCode::Char('h'), true) => Ok(Some(Event::Key(KeyCode::Backspace.into()))),
            (KeyCode::Char(_), true) => Ok(None),
            _ => Ok(Some(event)),
        }
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

/// Gives the terminal back, if it is held. Doing that twice would move the cursor back.
fn restore() {
    if !IS_HELD.swap(false, Ordering::Relaxed) {
        return;
    }
    execute!(stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show).ok();
    disable_raw_mode().ok();
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    /// Runs itself again in a pseudo-terminal, where it panics with the screen open.
    #[test]
    fn a_panic_is_reported_on_a_restored_terminal() {
        const INSIDE: &str = "BLUFFKIT_TEST_PANIC";
        if std::env::var_os(INSIDE).is_some() {
            let _screen = super::Screen::open(Default::default()).unwrap();
            panic!("on purpose");
        }
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes = format!("{:?}", pty.master.get_termios());
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["a_panic_is_reported", "--nocapture"]);
        command.env(INSIDE, "1");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let mut output = Vec::new();
        pty.master.try_clone_reader().unwrap().read_to_end(&mut output).ok();
        assert!(!child.wait().unwrap().success());

        let mut parser = vt100::Parser::new(200, 200, 0);
        parser.process(&output);
        assert!(
            !parser.screen().alternate_screen()
                && parser.screen().contents().contains("on purpose")
        );
        assert_eq!(format!("{:?}", pty.master.get_termios()), modes);
    }
}
