//! `bluffkit host`

use anyhow::{Result, bail};
use bluffkit_core::Spec;
use bluffkit_link::Route;
use bluffkit_session::NetworkSession;

use crate::Usage;
use crate::context::Context;
use crate::output::note;
use crate::remote::{Flags, Prepared, Transports};

#[derive(clap::Args)]
pub(crate) struct Host {
    /// The game [default: ghosts]
    game: Option<Spec>,
    /// Take no seat, and only referee for those who join
    #[arg(long, conflicts_with = "agent")]
    referee: bool,
    #[command(flatten)]
    flags: Flags,
}

impl Host {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let game = context.game(self.game.as_ref())?;
        if game.seats() < 2 {
            bail!(Usage(format!("`{}` has one seat; use `bluffkit play`", game.id())));
        }
        let Prepared { services, entrant, resumed, replaced } =
            self.flags.prepare(context, Some((&game, self.referee)))?;
        let mut transports =
            self.flags.transports(context, &["tcp", "bluetooth"], entrant.link_seed)?;
        let routes =
            listen(&mut transports, &format!("{}: {}", entrant.player.name, game.info().title))?;
        let network = match resumed {
            Some(saved) => NetworkSession::resume(&services, entrant, &saved, routes)?,
            None => NetworkSession::host(&services, entrant, (&game, self.referee), routes)?,
        };
        replaced.map_or(Ok(()), |old| old.give_up(&services))?;
        self.flags.run_session(context, network, transports)
    }
}

/// Listens on each transport. One that was not asked for by name may fail, if another works.
fn listen(transports: &mut Transports, name: &str) -> Result<Vec<Route>> {
    let (mut routes, mut failures) = (Vec::new(), Vec::new());
    for named in &mut transports.all {
        match named.transport.listen(name) {
            Ok(address) => routes.push(Route { transport: named.name.clone(), address }),
            Err(error) => failures.push(format!("{}: {error}", named.name)),
        }
    }
    if routes.is_empty() || transports.are_chosen && !failures.is_empty() {
        bail!("{}", failures.join("\n"));
    }
    failures.iter().for_each(|failure| note(format_args!("Not by {failure}")));
    note(format_args!("Hosting as `{name}`. The other player runs:"));
    for Route { transport, address } in &routes {
        // A shell would take a link's `#` for the start of a comment, in some places.
        let quote = if address.contains('#') { "'" } else { "" };
        note(format_args!("  bluffkit join {quote}{address}{quote}   (by {transport})"));
    }
    Ok(routes)
}
