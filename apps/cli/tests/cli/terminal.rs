//! The full-screen game, through a real pseudo-terminal.

mod backgammon;
mod cards;
mod maze;

use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use super::*;

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const HOME: &str = "\x1b[H";

struct Window {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    child: Box<dyn Child + Send + Sync>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    modes_before: String,
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, pixel_width: 0, pixel_height: 0 }
}

impl Window {
    fn open(home: &Home, line: &str) -> Window {
        let pty = native_pty_system().openpty(size(80, 24)).unwrap();
        let modes_before = format!("{:?}", pty.master.get_termios().unwrap());
        let mut command = CommandBuilder::new(PROGRAM);
        command.args(line.split_whitespace());
        command.env("BLUFFKIT_DATA_DIR", home.path("data"));
        command.env("USER", "ann");
        command.env("TERM", "xterm-256color");
        let child = pty.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) =
            (pty.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                sender.send(bytes[..count].to_vec()).ok();
            }
        });
        let (keyboard, parser) = (pty.master.take_writer().unwrap(), vt100::Parser::new(24, 80, 0));
        Window { master: pty.master, keyboard, child, output, parser, modes_before }
    }

    fn press(&mut self, keys: &str) -> &mut Window {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Presses or releases the mouse button on a square of South's board.
    fn mouse(&mut self, square: &str, down: bool) -> &mut Window {
        let [column, row] = square.as_bytes().try_into().unwrap();
        let (x, y) = (7 + 7 * (column - b'a'), 3 + 3 * (b'6' - row));
        self.press(&format!("\x1b[<0;{x};{y}{}", if down { 'M' } else { 'm' }))
    }

    fn until(&mut self, is_ready: impl Fn(&str) -> bool) -> String {
        let deadline = Instant::now() + Duration::from_secs(60);
        loop {
            let screen = self.parser.screen().contents();
            if is_ready(&screen) {
                return screen;
            }
            match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(bytes) if Instant::now() < deadline => self.parser.process(&bytes),
                _ => panic!("the screen stayed as:\n{screen}"),
            }
        }
    }

    fn shows(&mut self, text: &str) -> &mut Window {
        self.until(|screen| screen.contains(text));
        self
    }

    /// Waits for the program to end, checks that the terminal is as it was, and returns the status.
    fn closed(&mut self) -> u32 {
        let status = self.child.wait().unwrap().exit_code();
        self.output.iter().for_each(|bytes| self.parser.process(&bytes));
        let screen = self.parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(format!("{:?}", self.master.get_termios().unwrap()), self.modes_before);
        status
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.child.kill().ok();
        }
    }
}

#[test]
fn a_whole_game_is_played_by_keys_mouse_and_typing_with_a_break_in_the_middle() {
    let home = Home::new();
    let mut window = Window::open(&home, "--vs ismcts(nodes:200) --seed 5");
    window.shows("Secretly pick four").press("?").shows("Leaving is a move").press("x");
    window.press(&format!("\r{RIGHT}\r{DOWN} {RIGHT}\r")).shows("[> Start <]").press("\r");
    window.shows("Your move").press(&format!("{UP}\r")).shows("Move the ghost on d2").shows("●");
    window.press(&format!("{UP}\r")).shows("You moved d2-d3").shows("They moved");
    window.mouse("b2", true).mouse("b2", false).mouse("a2", true).mouse("a2", false);
    window.shows("You moved b2-a2").shows("Your move");
    window.mouse("e2", true).mouse("f2", false).shows("You moved e2-f2").shows("Your move");
    window.press("c1-c2\r").shows("Your own ghost is on c2.").press("q");
    assert_eq!(window.closed(), 0);

    let mut window = Window::open(&home, "");
    window.shows("Welcome back").shows("You moved e2-f2");
    let log = |screen: &str| {
        let lines = screen.lines().filter_map(|line| line.split_once("They "));
        Vec::from_iter(lines.map(|(_, rest)| rest.trim().to_owned()))
    };
    let mut screen = window.until(|screen| screen.contains("Your move"));
    while !screen.contains("Your tells") {
        // A half-drawn screen can cause one too many, and in the review `n` would start a game.
        window.press("RANDOM\r");
        let before = log(&screen);
        let is_answered = |now: &str| now.contains("Your move") && log(now) != before;
        screen = window.until(|now| is_answered(now) || now.contains("Your tells"));
    }
    let screen = window.until(|screen| screen.contains("new game"));
    assert!(screen.contains("What the computer guessed") && !screen.contains("~?~"), "{screen}");
    window.press(HOME).shows(": bad:").shows("b2   bad").press(RIGHT).shows("You moved d2-d3");
    window.press("n").shows("ann (North)").shows("The computer has seen 1 of your").press("q");
    assert_eq!(window.closed(), 0);
    assert!(home.ok("export").contains("bad:c1,d1,b2,c2"));
}

#[test]
fn kriegspiel_takes_typed_queen_moves_and_markers_and_its_button_leaves_the_cursor_alone() {
    let home = Home::new();
    let mut window =
        Window::open(&home, "play kriegspiel(rules:berkeley_any) --vs random --seed 1");
    window.shows("[  Any?  ]").shows("q Enter save and quit");
    window.press(&format!("\r{UP}\r")).shows("1. You played a2-a3").shows("1… They moved");
    window.press(&format!("{UP}{UP}+")).shows("Your marker on a5").press("q").shows("q?");
    // The right button, on e8.
    window.press("\x1b[<2;26;2M\x1b[<2;26;2m").shows("Your marker on e8").press("\r").shows("k?");
    window.press("qh5").shows("> qh5").press("\x7f\x7f\x7fany?").shows("> any?");
    window.press("\x7f\x7f\x7f\x7fq\r");
    assert_eq!(window.closed(), 0);

    let mut window = Window::open(&home, "play kriegspiel");
    window.shows("Welcome back").shows("q?").shows("k?").press("+*");
    window.until(|screen| !screen.contains("q?") && !screen.contains("k?"));
    window.press("resign\r").shows("You lose").shows("▐k▌").press("q");
    assert_eq!(window.closed(), 0);
}

#[test]
fn the_arrows_choose_what_a_pawn_becomes() {
    let home = Home::new();
    home.write("pawn.ron", r#"(format: 1, game: kriegspiel(position: "8/P6p/7k/8/8/8/8/4K3 w"))"#);
    let config = home.path("pawn.ron");
    let mut window =
        Window::open(&home, &format!("play --vs random --config {}", config.display()));
    window.shows("Your move").press("\r").shows("●").press(&format!("{UP}\r")).shows("[> Queen <]");
    window.press(RIGHT).shows("[> Rook <]").press("\r").shows("You played a7-a8=R").press("q\r");
    assert_eq!(window.closed(), 0);
}

#[test]
fn a_key_map_changes_the_keys_and_their_help() {
    let home = Home::new();
    home.write("keys.ron", r#"Keys(keys: {up: ["k"], pick: ["."], menu: ["z"]})"#);
    let flags = format!("--vs random --keys {}", home.path("keys.ron").display());
    let mut window = Window::open(&home, &flags);
    window.shows("←k↓→").press("b1 c1 d1 e1\r").shows("Your move");
    window.press("k.").shows("no ghost on b3");
    window.press(&format!("{DOWN}.")).shows("Move the ghost on b2").press("z");
    assert_eq!(window.closed(), 0);
}

#[test]
fn the_screen_is_live_at_any_size_while_the_computer_thinks() {
    let home = Home::new();
    let mut window = Window::open(&home, "--vs ismcts(time_ms:3600000)");
    window.shows("Secretly pick").press("random\r").shows("thinking");
    for (columns, rows, text) in
        [(20, 5, "This window is too"), (160, 50, "╰good~╯"), (60, 15, "thinking")]
    {
        window.parser.screen_mut().set_size(rows, columns);
        window.master.resize(size(columns, rows)).unwrap();
        window.shows(text);
    }
    window.press("b2b3\r").shows("It is not your turn.").press("\x03");
    assert_eq!(window.closed(), 130);
}

#[test]
fn a_signal_restores_the_terminal_and_keeps_the_game() {
    for (signal, status) in [("INT", 130), ("TERM", 143), ("HUP", 129)] {
        let home = Home::new();
        let mut window = Window::open(&home, "--vs random");
        window
            .shows("Secretly pick")
            .press("random\r")
            .shows("Your move")
            .press("b2b3\r")
            .shows("They moved");
        let kill = format!("kill -{signal} {}", window.child.process_id().unwrap());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_eq!(window.closed(), status);
        assert!(home.ok("play").contains("You moved b2-b3"));
    }
}
