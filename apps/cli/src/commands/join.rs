//! `bluffkit join`

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use bluffkit_link::{Nearby, Route, look};
use bluffkit_session::NetworkSession;

use crate::context::Context;
use crate::keyboard::LineRead;
use crate::output::note;
use crate::remote::{Flags, PACE, Prepared, Transports};

/// How long to look before saying that there is no host.
const SEARCH: Duration = Duration::from_secs(30);
/// With `--yes`, how long the first transport is given to find a host that a later one has found.
const GRACE: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
pub(crate) struct Join {
    /// What the host shows: HOST:PORT, a Bluetooth address, or a link [default: look nearby]
    address: Option<String>,
    #[command(flatten)]
    flags: Flags,
}

impl Join {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let Prepared { services, entrant, resumed, replaced } =
            self.flags.prepare(context, None)?;
        let mut transports = self.flags.transports(
            context,
            &["tcp", "bluetooth", "websocket"],
            entrant.link_seed,
        )?;
        // Each transport refuses an address that is not of its own form.
        let route = |named: &bluffkit_link::NamedTransport| {
            Some(Route {
                transport: named.name.clone(),
                address: self.address.as_ref()?.trim().into(),
            })
        };
        let given = Vec::from_iter(transports.all.iter().filter_map(route));
        let network = match resumed {
            Some(saved) => NetworkSession::resume(&services, entrant, &saved, given)?,
            None if self.address.is_some() => {
                NetworkSession::join(&services, entrant, given, None)?
            }
            None => {
                let Nearby { name, routes, .. } = self.search(&mut transports)?;
                NetworkSession::join(&services, entrant, routes, Some(name))?
            }
        };
        replaced.map_or(Ok(()), |old| old.give_up(&services))?;
        self.flags.run_session(context, network, transports)
    }

    /// Lists hosts as they are found, until one is chosen.
    fn search(&self, transports: &mut Transports) -> Result<Nearby> {
        let (mut names, mut failures) = (Vec::new(), Vec::new());
        for named in &mut transports.all {
            match named.transport.scan() {
                Ok(()) => names.push(named.name.clone()),
                Err(error) => failures.push(format!("{}: {error}", named.name)),
            }
        }
        if names.is_empty() {
            bail!("there is no way to look for a host; give its address\n{}", failures.join("\n"));
        }
        note(format_args!("Looking for games by {}.", names.join(" and ")));
        let (began, mut hosts, mut first_found) = (Instant::now(), Vec::<Nearby>::new(), None);
        loop {
            let (listed, now) = (hosts.len(), transports.clock());
            look(&mut transports.all, &mut hosts, now);
            for (number, host) in (1..).zip(&hosts).skip(listed) {
                note(format_args!("  {number}. {}   ({})", host.name, host.routes[0].address));
                if number == 1 && !self.flags.yes {
                    note("Type a game's number, or press Enter for the first.");
                }
            }
            let Some(first) = hosts.first() else {
                if began.elapsed() > SEARCH {
                    let advice = "no host is in range; run `bluffkit host` on the other device, on \
                        this network or within a few metres, or give the address that it shows";
                    bail!("{}", [&[advice.to_owned()], &failures[..]].concat().join("\n"));
                }
                std::thread::sleep(PACE);
                continue;
            };
            if self.flags.yes {
                let waited = first_found.get_or_insert_with(Instant::now).elapsed();
                if first.routes[0].transport == names[0] || waited > GRACE {
                    return Ok(first.clone());
                }
                std::thread::sleep(PACE);
                continue;
            }
            match transports.keyboard.line(PACE)? {
                LineRead::Nothing => {}
                LineRead::End => bail!("no game was chosen; --yes takes the first"),
                LineRead::Line(line) => {
                    let number = if line.is_empty() { Some(1) } else { line.parse::<usize>().ok() };
                    match number.and_then(|chosen| hosts.get(chosen.checked_sub(1)?)) {
                        Some(host) => return Ok(host.clone()),
                        None => note(format_args!("Type a number from 1 to {}.", hosts.len())),
                    }
                }
            }
        }
    }
}
