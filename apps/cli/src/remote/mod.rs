//! What `host` and `join` share: their flags, their transports, and running a network session.

mod by_lines;
mod driver;

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use bluffkit_core::parts::Kind;
use bluffkit_core::records::{COMPUTER, Player};
use bluffkit_core::text::suggest;
use bluffkit_core::{Ruleset, Seed, Spec};
use bluffkit_link::{NamedTransport, Outline, Trust};
use bluffkit_session::{Entrant, SavedNetworkSession, Services};
use bluffkit_store::SharedStore;

use crate::Usage;
use crate::context::{Context, Reading};
use crate::keyboard::Keyboard;
use crate::output::note;
use crate::specs::{Specs, specs};

/// How long to wait between polls when nothing is happening.
pub(crate) const PACE: Duration = Duration::from_millis(10);

#[derive(clap::Args)]
pub(crate) struct Flags {
    /// The transports, the preferred first, as `bluetooth,tcp` or given again [default: tcp,bluetooth]
    #[arg(long, value_name = "TRANSPORT", value_parser = specs)]
    via: Vec<Specs>,
    /// The Bluetooth adapter, such as hci0
    #[arg(long, value_name = "NAME")]
    adapter: Option<String>,
    /// The TCP port; 0 takes any that is free [default: 8371]
    #[arg(long)]
    port: Option<u16>,
    /// Let an agent play one game
    #[arg(long)]
    pub(crate) agent: Option<Spec>,
    /// Take the first host that is found, and skip the code that shows no one is in between
    #[arg(long)]
    pub(crate) yes: bool,
    /// Your name, which the other side sees [default: your login, or the agent's name]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Give up the game that you left unfinished, and start a new one
    #[arg(long)]
    new: bool,
    /// How long the link may be lost before the game can be claimed, which an agent then does
    #[arg(long, value_name = "SECONDS", default_value_t = 60)]
    patience: u32,
    /// Play by plain lines even in a terminal
    #[arg(long)]
    lines: bool,
}

/// The transports in the order of preference, and the keyboard that is read between polls.
pub(crate) struct Transports {
    pub(crate) all: Vec<NamedTransport>,
    /// Whether they were named on the command line.
    pub(crate) are_chosen: bool,
    pub(crate) keyboard: Keyboard,
    made: Instant,
}

impl Transports {
    /// The time for polls before there is a session. It is behind the clock in `Services`, which
    /// then takes over.
    pub(crate) fn clock(&self) -> Duration {
        self.made.elapsed()
    }
}

pub(crate) struct Prepared {
    pub(crate) services: Services,
    pub(crate) entrant: Entrant,
    /// The saved session to go on with, or else the one to give up once a new one can begin.
    pub(crate) resumed: Option<SavedNetworkSession>,
    pub(crate) replaced: Option<SavedNetworkSession>,
}

impl Flags {
    /// Who takes part, and the saved session to go on with, if one fits. A host gives its game, and
    /// whether it only referees.
    pub(crate) fn prepare(
        &self,
        context: &Context,
        hosted: Option<(&Ruleset, bool)>,
    ) -> Result<Prepared> {
        let agent = match (&self.agent, hosted) {
            (Some(named), Some((game, _))) => {
                Some(context.agent(game, Some(named), &Reading::default())?.spec())
            }
            // A guest does not know the game yet.
            (named, _) => named.clone(),
        };
        let name =
            context.player(self.player.as_deref().or(self.agent.as_ref().map(Spec::name)))?;
        let agents = context.registry.list(Kind::Agent);
        let known = agents.iter().map(|listing| &*listing.name).chain(["default"]);
        if let Some(unknown) =
            agent.as_ref().map(Spec::name).filter(|given| !known.clone().any(|name| name == *given))
        {
            bail!(Usage(format!("there is no agent `{unknown}`; {}", suggest(unknown, known))));
        } else if name == COMPUTER {
            bail!(Usage(format!(
                "`{COMPUTER}` is the computer's name; choose another with --player"
            )));
        }
        let player =
            agent.map_or_else(|| Player::named(&name), |agent| Player::agent(&name, agent));
        let services = context.services(&SharedStore::new(context.store()?));
        let is_asked_for = |outline: &Outline| {
            let is_it = |(game, only_referees): (&Ruleset, bool)| {
                game.spec().to_string() == outline.game
                    && only_referees == (outline.trust == Trust::Referee)
            };
            outline.is_host == hosted.is_some() && hosted.is_none_or(is_it)
        };
        let found = SavedNetworkSession::all(&services, &name)?
            .into_iter()
            .find(|saved| saved.player == player && is_asked_for(&saved.outline));
        let (resumed, replaced) = if self.new { (None, found) } else { (found, None) };
        if let Some(saved) = &resumed {
            note(format_args!(
                "Going on with your game with {}; --new gives it up.",
                saved.others()
            ));
        }
        let link_seed =
            resumed.as_ref().map_or_else(|| services.any_seed(), |saved| Ok(saved.link_seed))?;
        let mut entrant = Entrant::new(player, link_seed);
        (entrant.seed, entrant.patience) =
            (context.seed, Duration::from_secs(self.patience.into()));
        Ok(Prepared { services, entrant, resumed, replaced })
    }

    /// Makes the transports that are named, or configured, or else those of the `usual` that there are.
    pub(crate) fn transports(
        &self,
        context: &Context,
        usual: &[&str],
        seed: Seed,
    ) -> Result<Transports> {
        let listed = context.registry.list(Kind::Transport);
        let listing = |name: &str| listed.iter().find(|listing| listing.name == name);
        let mut specs = Vec::from_iter(self.via.iter().flat_map(|given| given.0.clone()));
        let are_chosen = !specs.is_empty();
        if !are_chosen {
            specs.clone_from(&context.config.transports);
            // A phone's build file may name one that only browsers have.
            specs.retain(|spec| spec.name() != "webrtc" || listing("webrtc").is_some());
        }
        if specs.is_empty() {
            specs.extend(
                usual.iter().filter(|name| listing(name).is_some()).map(|name| Spec::named(name)),
            );
        }
        if specs.is_empty() {
            bail!("this build has no transport; list some under `transports` in its build file");
        }
        let adapter = self.adapter.as_ref().map(|name| format!("{name:?}"));
        for (option, value) in
            [("adapter", adapter), ("port", self.port.map(|port| port.to_string()))]
        {
            let Some(value) = value else { continue };
            let takes_it = |spec: &&mut Spec| {
                listing(spec.name())
                    .is_some_and(|listing| listing.options.iter().any(|known| known.name == option))
            };
            let set = specs
                .iter_mut()
                .filter(takes_it)
                .map(|spec| *spec = spec.clone().with(option, &value));
            if set.count() == 0 && option == "port" {
                bail!(Usage("--port is for `tcp`, which is not among the transports".into()));
            }
        }
        let mut all = Vec::<NamedTransport>::new();
        for spec in &specs {
            if all.iter().any(|named| named.name == spec.name()) {
                bail!(Usage(format!("the transport `{}` is given twice", spec.name())));
            }
            all.push(NamedTransport {
                name: spec.name().into(),
                transport: context.registry.transport(spec, seed)?,
            });
        }
        Ok(Transports { all, are_chosen, keyboard: Keyboard::default(), made: Instant::now() })
    }
}
