//! `bluffkit join`

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use bluffkit_link::{Nearby, Route, look};
use bluffkit_session::NetworkSession;

use crate::context::Context;
use crate::keyboard::Heard;
use crate::output::note;
use crate::remote::{Flags, PACE, Prepared, Ways};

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
        let Prepared { services, entrant, kept, replaced } = self.flags.prepare(context, None)?;
        let mut ways =
            self.flags.ways(context, &["tcp", "bluetooth", "websocket"], entrant.link_seed)?;
        // Each transport refuses an address that is not of its own form.
        let route = |way: &bluffkit_link::NamedTransport| {
            Some(Route {
                transport: way.name.clone(),
                address: self.address.as_ref()?.trim().into(),
            })
        };
        let given = Vec::from_iter(ways.all.iter().filter_map(route));
        let meeting = match kept {
            Some(kept) => NetworkSession::resume(&services, entrant, &kept, given)?,
            None if self.address.is_some() => {
                NetworkSession::join(&services, entrant, given, None)?
            }
            None => {
                let Nearby { name, routes, .. } = self.search(&mut ways)?;
                NetworkSession::join(&services, entrant, routes, Some(name))?
            }
        };
        replaced.map_or(Ok(()), |old| old.give_up(&services))?;
        self.flags.attend(context, meeting, ways)
    }

    /// Lists hosts as they are found, until one is chosen.
    fn search(&self, ways: &mut Ways) -> Result<Nearby> {
        let (mut names, mut failures) = (Vec::new(), Vec::new());
        for way in &mut ways.all {
            match way.transport.scan() {
                Ok(()) => names.push(way.name.clone()),
                Err(error) => failures.push(format!("{}: {error}", way.name)),
            }
        }
        if names.is_empty() {
            bail!("there is no way to look for a host; give its address\n{}", failures.join("\n"));
        }
        note(format_args!("Looking for games by {}.", names.join(" and ")));
        let (began, mut hosts, mut first_found) = (Instant::now(), Vec::<Nearby>::new(), None);
        loop {
            let (listed, now) = (hosts.len(), ways.clock());
            look(&mut ways.all, &mut hosts, now);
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
            match ways.keyboard.line(PACE)? {
                Heard::Nothing => {}
                Heard::End => bail!("no game was chosen; --yes takes the first"),
                Heard::Line(line) => {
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
