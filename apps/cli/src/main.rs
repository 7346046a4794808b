//! The `bluffkit` program, with every built-in part.

fn main() -> std::process::ExitCode {
    bluffkit::run(&bluffkit_parts::all(), None)
}
