//! The commands that a device build leaves out.

mod analyse;
mod arena;
mod balance;
mod bench;
mod build;
mod check;
mod coach;
mod completions;
mod connect;
mod evaluate;
mod exploit;
mod ggp;
mod likeness;
mod listen;
mod merge;
mod new;
mod perft;
mod puzzles;
mod reports;
mod serve;
mod site;
mod solve;
mod solving;
mod source;
mod train;

use std::time::Duration;

use anyhow::Result;

use crate::context::Context;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Play in a browser, run a study, or try a phone build
    #[command(after_help = "Example: bluffkit serve --bind 0.0.0.0")]
    Serve(serve::Serve),
    /// Assemble a build for a device class
    #[command(after_help = "Example: bluffkit build examples/builds/ghosts-phone.ron --out phone")]
    Build(build::Assemble),
    /// Test how well profilers read a player
    #[command(
        after_help = "Example: bluffkit evaluate ghosts --player ann --profiler prototype bayes --out report"
    )]
    Evaluate(evaluate::Evaluate),
    /// Let agents play each other
    #[command(
        after_help = "Example: bluffkit arena ghosts 'ismcts(nodes: 1000)' random --games 100"
    )]
    Arena(arena::Arena),
    /// Put together the shards of an arena or an experiment
    #[command(after_help = "Example: bluffkit merge shards/*.json")]
    Merge(merge::Merge),
    /// Play on a Geister competition's server
    #[command(
        after_help = "Example: bluffkit connect geister 127.0.0.1:10000 --agent 'default(time_ms: 100)' --games 10"
    )]
    Connect(connect::Connect),
    /// Be a player in general game playing matches
    #[command(after_help = "Example: bluffkit ggp --port 9147 --agent 'default(threads: 2)'")]
    Ggp(ggp::Ggp),
    /// Show what an agent made of each move, and which strategies it used
    #[command(
        after_help = "Example: bluffkit analyse 'gdl(path: \"examples/sheets/four.kif\")' --games 4"
    )]
    Analyse(analyse::Analyse),
    /// Find a strategy that cannot be beaten, or the forced wins in Ghosts puzzles
    #[command(after_help = "Example: bluffkit solve leduc --out leduc.policy --report report")]
    Solve(solve::Solve),
    /// Measure what a perfect opponent wins from an agent, and where
    #[command(after_help = "Example: bluffkit exploit leduc 'ismcts(nodes: 200)'")]
    Exploit(exploit::Exploit),
    /// Train an agent, by self-play or on a player's games, or fit a profiler's population prior
    #[command(after_help = "Example: bluffkit train spades --agent learned --minutes 10")]
    Train(train::Train),
    /// Report how fair, long and skilful a game is, from games between trained agents
    #[command(after_help = "Example: bluffkit balance goofspiel --vary cards 4 5 6")]
    Balance(balance::Balance),
    /// Test how like some players some agents play
    #[command(
        after_help = "Example: bluffkit likeness ghosts 'imitator(weights: \"ann.net\")' --player ann bob"
    )]
    Likeness(likeness::Likeness),
    /// Play an agent, and teach it by approving or rejecting its moves
    #[command(after_help = "Example: bluffkit coach checkers --out pupil.id3")]
    Coach(coach::Coach),
    /// Start a plugin: write a small working crate
    #[command(after_help = "Example: bluffkit new game duel")]
    New(new::New),
    /// Test games, profilers and transports for faults and leaks
    #[command(after_help = "Example: bluffkit check duel --plugin target/release/libduel.so")]
    Check(check::Check),
    /// Count the paths of actions to a depth
    #[command(after_help = "Example: bluffkit perft ghosts --depth 4")]
    Perft(perft::Perft),
    /// Time uniformly random playouts, and optionally a profiler
    #[command(after_help = "Example: bluffkit bench ghosts --seconds 2")]
    Bench(bench::Bench),
    /// Write a script that completes commands and flags in a shell
    #[command(after_help = "Example: bluffkit completions bash > bluffkit.bash")]
    Completions(completions::Completions),
}

impl Command {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        match self {
            Command::Serve(command) => command.run(context),
            Command::Build(command) => command.run(context),
            Command::Evaluate(command) => command.run(context),
            Command::Arena(command) => command.run(context),
            Command::Merge(command) => command.run(context),
            Command::Connect(command) => command.run(context),
            Command::Ggp(command) => command.run(context),
            Command::Analyse(command) => command.run(context),
            Command::Solve(command) => command.run(context),
            Command::Exploit(command) => command.run(context),
            Command::Train(command) => command.run(context),
            Command::Balance(command) => command.run(context),
            Command::Coach(command) => command.run(context),
            Command::Likeness(command) => command.run(context),
            Command::New(command) => command.run(context),
            Command::Check(command) => command.run(context),
            Command::Perft(command) => command.run(context),
            Command::Bench(command) => command.run(context),
            Command::Completions(command) => command.run(),
        }
    }
}

#[derive(clap::Args)]
struct Threads {
    /// How many threads to work on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    fn apply(&self) -> Result<()> {
        Ok(rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, usize::from))
            .build_global()?)
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("give a number of seconds above 0")
}
