//! Plays games for `.ci/agree_with_openspiel.py`: `card_feed GAME COUNT`.
//!
//! Each step is a line: who moves, the action, and then all the legal ones, with their weights if
//! chance moves. Each game ends with a line of the seats' payoffs. Random games of Hanabi are soon
//! lost, so three games in four mostly follow the rule of thumb.

use std::error::Error;
use std::io::{BufWriter, Write};

use bluffkit_core::{Mover, Registry, Seed};

/// By game in turn, the chance that a move is the rule's.
const CARE: [f64; 4] = [0.0, 0.8, 0.95, 1.0];

fn main() -> Result<(), Box<dyn Error>> {
    let [spec, count] = &Vec::from_iter(std::env::args().skip(1))[..] else {
        return Err("give GAME COUNT".into());
    };
    let registry = Registry::with(&[bluffkit_hanabi::register, bluffkit_spades::register])?;
    let (game, mut rng) = (registry.game(&spec.parse()?)?, Seed(1).derive(spec, 0).rng());
    let mut out = BufWriter::new(std::io::stdout().lock());
    for &care in CARE.iter().cycle().take(count.parse()?) {
        let mut world = game.start();
        while let Some(by) = world.turn().mover() {
            let (mut legal, mut weighed) = (Vec::new(), Vec::new());
            world.actions(by, &mut legal);
            let action = match by {
                Mover::Seat(seat) if rng.chance(care) => {
                    world.policy(seat, &mut weighed);
                    weighed[rng.weighted(weighed.iter().map(|&(_, weight)| weight.into()))].0
                }
                _ => world.random_action(by, &mut rng),
            };
            let who = by.seat().map_or("chance".into(), |seat| seat.0.to_string());
            write!(out, "{who},{}", game.name(by, action))?;
            for open in legal {
                write!(out, ",{}", game.name(by, open))?;
                if by == Mover::Chance {
                    write!(out, "*{}", world.weight(open))?;
                }
            }
            writeln!(out)?;
            world.advance(by, action);
        }
        let payoffs = game.info().all_seats().map(|seat| world.payoff(seat).to_string());
        writeln!(out, "end,{}", Vec::from_iter(payoffs).join(","))?;
    }
    Ok(out.flush()?)
}
