//! `bluffkit ggp`

mod clock;
mod http;
mod player;
mod timekeeper;

use std::net::{IpAddr, SocketAddr, TcpListener};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context as _, Result};
use bluffkit_core::{Registry, Ruleset, Spec};
use serde_json::json;

use super::seconds;
use crate::context::Context;
use crate::output::{note, say};
use player::Player;
use timekeeper::Timekeeper;

#[derive(clap::Args)]
pub(crate) struct Ggp {
    /// The address to listen on; 0.0.0.0 lets in any server that can reach this machine
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    bind: IpAddr,
    /// The port; 0 takes any that is free
    #[arg(long, default_value_t = 9147)]
    port: u16,
    /// Who plays. It thinks until the clock is nearly out, unless it has `time_ms` or `nodes`
    #[arg(long, default_value = "default")]
    agent: Spec,
    /// The name that it gives to servers
    #[arg(long, default_value = "bluffkit", value_parser = word)]
    name: String,
    /// The seconds of each clock that are left for the reply to arrive; at most two fifths of it
    #[arg(long, value_name = "S", default_value = "0.5", value_parser = seconds)]
    margin: Duration,
}

fn word(text: &str) -> Result<String, &'static str> {
    let is_word =
        !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
    is_word.then(|| text.into()).ok_or("give letters, digits, `-`, `_` or `.`")
}

/// A match's game, with so many seconds for grounding it.
fn sheet(registry: &Registry, rules: &str, grounding: f64) -> Result<Ruleset> {
    let spec = Spec::named("gdl").with("text", format!("{rules:?}")).with("max_steps", 10_000);
    Ok(registry.game(&spec.with("grounding", format!("{grounding:.1}")))?)
}

impl Ggp {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let mut player = Player::new(context, self.agent)?;
        let wanted = SocketAddr::new(self.bind, self.port);
        let listener = TcpListener::bind(wanted)
            .with_context(|| format!("cannot listen on {wanted}; --port gives another"))?;
        let address = listener.local_addr()?;
        if context.json {
            say!("{}", json!({"address": address.to_string(), "port": address.port()}))?;
        }
        note(format_args!("Waiting for matches on {address}. Ctrl-C stops."));
        let ((to_jobs, jobs), (to_tasks, tasks)) = (mpsc::channel(), mpsc::channel());
        let dispatcher = http::Dispatcher::new(self.name, self.margin, to_jobs);
        let registry = Registry::clone(&context.registry);
        let timekeeper = Timekeeper::new(registry, context.seed_or_any()?, context.json, to_tasks);
        std::thread::spawn(move || timekeeper.work(&jobs));
        let server = std::thread::spawn(move || http::serve(listener, dispatcher));
        player.work(&tasks);
        server.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
