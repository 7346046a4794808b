//! `bluffkit host`

use anyhow::{Result, bail};
use bluffkit_core::records::{COMPUTER, Player};
use bluffkit_core::{Ruleset, Spec};
use bluffkit_link::{Occupant, Route};
use bluffkit_session::NetworkSession;

use crate::Usage;
use crate::context::{Context, Reading};
use crate::output::note;
use crate::remote::{Flags, Prepared, Transports};
use crate::seats::{self, Seated};
use crate::specs::{Specs, specs};

#[derive(clap::Args)]
pub(crate) struct Host {
    /// The game [default: ghosts]
    game: Option<Spec>,
    /// Take no seat, and only referee for those who join
    #[arg(long, conflicts_with = "agent")]
    referee: bool,
    /// Who has each seat, such as `me,friend,level(n: 2),friend` [default: you, and then friends]
    #[arg(long, value_name = "LIST", value_parser = specs)]
    seats: Option<Specs>,
    #[command(flatten)]
    flags: Flags,
}

impl Host {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let game = context.game(self.game.as_ref())?;
        if game.seats() < 2 {
            bail!(Usage(format!("`{}` has one seat; use `bluffkit play`", game.id())));
        }
        let table = self.table(context, &game)?;
        let Prepared { services, mut entrant, resumed, replaced } =
            self.flags.prepare(context, Some((&game, self.referee)))?;
        let is_attended = self.flags.agent.is_none() && !self.referee;
        let substitute =
            is_attended.then(|| seats::usual_opponent(context, &game, &Reading::default()));
        entrant.substitute = substitute.and_then(Result::ok).filter(|agent| !agent.runs_programs());
        let mut transports =
            self.flags.transports(context, &["tcp", "bluetooth"], entrant.link_seed)?;
        let routes =
            listen(&mut transports, &format!("{}: {}", entrant.player.name, game.info().title))?;
        let network = match resumed {
            Some(saved) => NetworkSession::resume(&services, entrant, &saved, routes)?,
            None => {
                let mut network =
                    NetworkSession::host(&services, entrant, (&game, self.referee), routes)?;
                let set = table.map_or(Ok(()), |table| network.link.set_table(table));
                set.map_err(|error| Usage(format!("--seats: {error}")))?;
                network
            }
        };
        replaced.map_or(Ok(()), |old| old.give_up(&services))?;
        self.flags.run_session(context, network, transports)
    }

    fn table(&self, context: &Context, game: &Ruleset) -> Result<Option<Vec<Occupant>>> {
        let Some(words) = &self.seats else { return Ok(None) };
        let occupant = |seated| match seated {
            Seated::Me => Ok(Occupant::Host),
            Seated::Friend => Ok(Occupant::Guest),
            Seated::Computer(agent) if agent.runs_programs() => {
                bail!(Usage("a program takes a seat by `join --agent`, as a friend".into()))
            }
            Seated::Computer(agent) => {
                Ok(Occupant::Computer(Player::agent(COMPUTER, agent.spec())))
            }
        };
        let seated = seats::read(context, game, words, &Reading::default())?;
        seated.into_iter().map(occupant).collect::<Result<_>>().map(Some)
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
