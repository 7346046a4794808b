//! The program, run as a user runs it.

mod arena;
mod authoring;
#[cfg(unix)]
mod backgammon;
mod bots;
mod builds;
mod checkers;
mod claims;
mod commands;
mod connect;
mod durability;
mod erasure;
mod examples;
mod experiments;
mod exports;
mod frozen;
mod ggp;
mod holdem;
mod imitation;
mod learning;
mod lines;
mod load;
mod measures;
mod outside;
mod pgn;
mod players;
mod plugins;
mod profilers;
mod remote;
mod repeats;
mod saving;
mod secrecy;
mod serve;
mod shards;
mod sheets;
mod solving;
mod strength;
mod tabs;
mod teams;
#[cfg(unix)]
mod terminal;
mod texts;

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_bluffkit");

/// A folder to work in, with a store of its own.
struct Home(TempDir);

struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Home {
    fn new() -> Home {
        Home(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    /// A home with the first release's samples, whose store is in use.
    fn frozen() -> Home {
        let (home, folder) =
            (Home::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/frozen/0.1"));
        for entry in walkdir::WalkDir::new(folder).into_iter().map(Result::unwrap) {
            if let Ok(content) = std::fs::read(entry.path()) {
                home.write(entry.path().strip_prefix(folder).unwrap().to_str().unwrap(), content);
            }
        }
        home.write("data/store.sqlite", home.read("store.sqlite"));
        home
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// Copies here a plugin that was built beside the tests.
    fn fetch(&self, name: &str, to: &str) {
        let file = format!("{DLL_PREFIX}{}{DLL_SUFFIX}", name.replace('-', "_"));
        self.write(
            to,
            std::fs::read(std::env::current_exe().unwrap().with_file_name(file)).unwrap(),
        );
    }

    /// A home with these plugins in its plugin folder.
    fn with(names: &[&str]) -> Home {
        let home = Home::new();
        names.iter().for_each(|name| home.fetch(name, &format!("plugins/{name}{DLL_SUFFIX}")));
        home
    }

    /// Builds a library from C, with the plugin header on hand.
    fn compile(&self, source: &str, library: &str) {
        self.write("source.c", source);
        let mut cc = Command::new(std::env::var("CC").unwrap_or("cc".into()));
        cc.args(["-shared", "-fPIC", "-Wall", "-Werror", "source.c", "-o", library, "-I"]);
        cc.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/../../framework/plugin/include"));
        assert!(cc.current_dir(self.0.path()).status().unwrap().success());
    }

    /// Arguments are split at spaces, so parts are written without any.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command.args(line.split_whitespace()).current_dir(self.0.path());
        command.env("BLUFFKIT_DATA_DIR", self.path("data")).env("USER", "ann");
        command.env("BLUFFKIT_PLUGIN_DIR", self.path("plugins"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn typing(&self, line: &str, input: &str) -> Ran {
        let mut child = self.command(line).spawn().unwrap();
        // The program may finish without reading it all.
        child.stdin.take().unwrap().write_all(input.as_bytes()).ok();
        let output = child.wait_with_output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: output.status.code().unwrap_or(-1), out, err }
    }

    fn run(&self, line: &str) -> Ran {
        self.typing(line, "")
    }

    fn ok(&self, line: &str) -> String {
        let ran = self.run(line);
        assert_eq!(ran.status, 0, "{line}: {}", ran.err);
        ran.out
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{line} --json"))).unwrap()
    }

    /// Checks that a command fails with this status, and says this.
    fn fails(&self, line: &str, status: i32, message: &str) {
        let ran = self.run(line);
        assert!(
            ran.status == status && ran.err.contains(message),
            "{line}: {} {}",
            ran.status,
            ran.err
        );
    }

    /// Ann plays a whole game by lines, with this setup and then at random.
    fn play(&self, setup: &str, flags: &str) -> String {
        let ran =
            self.typing(&format!("play {flags}"), &format!("{setup}\n{}", "random\n".repeat(200)));
        assert!(ran.status == 0 && ran.out.contains("Your tells"), "{}", ran.err);
        ran.out
    }
}
