//! `bluffkit perft`

use anyhow::Result;
use bluffkit_core::records::Step;
use bluffkit_core::{Referee, Seed, Spec};
use serde_json::json;

use crate::Usage;
use crate::context::Context;
use crate::output::say;

#[derive(clap::Args)]
pub(crate) struct Perft {
    /// The game [default: ghosts]
    game: Option<Spec>,
    /// How many steps each path has; setups and chance outcomes are steps
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=1000))]
    depth: u16,
    /// Start after these steps, each in the game's notation
    #[arg(long, value_name = "ACTION", num_args = 1..)]
    after: Vec<String>,
    /// Count the information sets in which those steps are taken, and not the paths
    #[arg(long, conflicts_with = "after")]
    information_sets: bool,
}

impl Perft {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let game = context.game(self.game.as_ref())?;
        let (mut referee, mut world) = (Referee::new(&game, Seed(0)), game.start());
        for action in self.after {
            let seat = referee.turn().mover().and_then(|by| by.seat());
            let taken = referee.replay(&Step { seat, action, ms: 0 });
            let (by, action) = taken.map_err(|error| Usage(error.to_string()))?;
            world.advance(by, action);
        }
        let nodes = match self.information_sets {
            true => bluffkit_lab::information_sets(&game, self.depth.into()) as u64,
            false if game.info().joint_steps => {
                bluffkit_lab::joint_perft(&*world, self.depth.into())
            }
            false => bluffkit_lab::perft(&*world, self.depth.into()),
        };
        Ok(if context.json {
            say!("{}", json!({"depth": self.depth, "nodes": nodes}))
        } else {
            say!("{nodes}")
        }?)
    }
}
