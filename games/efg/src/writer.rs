//! Any small game as a file.
//!
//! OpenSpiel reads less of the format than Gambit does: no escapes, and no information set or
//! outcome by its number alone. So every node is written in full, and names have no double quotes.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use bluffkit_core::game::{InfoKey, World};
use bluffkit_core::{Action, Mover, Ruleset, Seat, WireError};

use crate::number::{gcd, shortest};
use crate::size::{self, MOST_STEPS};
use crate::{MOST_BYTES, MOST_NODES, names};

/// Why a game cannot be written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Its tree has more than [`MOST_NODES`].
    #[error("the game has over {MOST_NODES} nodes, too many to write; give it smaller options")]
    TooManyNodes,
    /// Its file would have more than [`MOST_BYTES`].
    #[error("the file would be over {} MB; give the game smaller options", MOST_BYTES / 1_000_000)]
    TooManyBytes,
    /// It can go on too long, or for ever.
    #[error("a game can last over {MOST_STEPS} steps, or for ever; give it a limit on its length")]
    TooManySteps,
    /// Its rules wait for someone who can do nothing.
    #[error("the rules give a mover no action; run `bluffkit check` on the game")]
    NoActions,
    /// A seat's actions depend on something that it has not been told.
    #[error(
        "{0} has different actions after being told the same; run `bluffkit check` on the game"
    )]
    UnequalActions(String),
    /// A payoff is not from 0 to 1.
    #[error("a payoff is not from 0 to 1; run `bluffkit check` on the game")]
    BadPayoff,
    /// A seat cannot read what it is told.
    #[error("a percept cannot be read back ({0}); run `bluffkit check` on the game")]
    BadPercept(#[from] WireError),
}

/// A game's whole tree in Gambit's extensive-form format, which OpenSpiel reads too.
///
/// Payoffs are in the game's stakes. Each information set is named by what its seat has been told, in
/// the game's words. Seats that act at once are written in turn, and do not see each other's actions.
pub fn write(game: &Ruleset) -> Result<String, Error> {
    size::check(game)?;
    let writer = Writer {
        game,
        file: header(game),
        told: Vec::new(),
        seats: game.info().all_seats().map(|_| SeatSets::default()).collect(),
        chance_nodes: 0,
        outcomes: HashMap::new(),
    };
    writer.nodes()
}

struct Writer<'a> {
    game: &'a Ruleset,
    file: String,
    /// Every percept on the way to the node being written.
    told: Vec<(Seat, Vec<u8>)>,
    seats: Vec<SeatSets>,
    chance_nodes: usize,
    /// The line of a terminal node, by the bits of its payoffs.
    outcomes: HashMap<Vec<u32>, String>,
}

/// One seat's information sets so far.
#[derive(Default)]
struct SeatSets {
    by_key: HashMap<InfoKey, WrittenSet>,
    names: HashSet<String>,
}

struct WrittenSet {
    /// The line of each of its nodes.
    line: String,
    actions: Vec<Action>,
}

struct Ancestor {
    world: Box<dyn World>,
    keys: Vec<InfoKey>,
    /// How many percepts there had been.
    told: usize,
    by: Mover,
    unwritten: std::vec::IntoIter<Action>,
}

fn header(game: &Ruleset) -> String {
    let info = game.info();
    let players = quoted_names(info.seats.iter().cloned(), "Player ").join(" ");
    let unit = game.structure().stakes.as_ref().map(|stakes| format!("in {}", stakes.unit));
    let comment = format!(
        "Written by bluffkit from {}. Payoffs are {}.",
        game.spec().brief(),
        unit.as_deref().unwrap_or("from 0 to 1")
    );
    format!("EFG 2 R \"{}\" {{ {players} }}\n\"{}\"\n\n", quotable(&info.title), quotable(&comment))
}

/// A text that both Gambit and OpenSpiel read between quotes.
fn quotable(text: &str) -> String {
    names::tidy(text).replace('"', "'").replace('\\', "/")
}

fn quoted_names(names: impl Iterator<Item = String>, stem: &str) -> Vec<String> {
    let names = Vec::from_iter(names.map(|name| quotable(&name)));
    names::distinct(&names, stem).iter().map(|name| format!("\"{name}\"")).collect()
}

impl Writer<'_> {
    fn nodes(mut self) -> Result<String, Error> {
        let mut world = self.game.start();
        let mut keys = Vec::from_iter(self.game.info().all_seats().map(InfoKey::start));
        let mut path = Vec::new();
        loop {
            match world.turn().mover() {
                None => self.terminal_node(&*world)?,
                Some(by) => {
                    let actions = match by {
                        Mover::Chance => self.chance_node(&*world),
                        Mover::Seat(seat) => self.player_node(&*world, seat, keys[seat.index()])?,
                    };
                    let (told, unwritten) = (self.told.len(), actions.into_iter());
                    path.push(Ancestor { world, keys, told, by, unwritten });
                }
            }
            if self.file.len() > MOST_BYTES {
                return Err(Error::TooManyBytes);
            }
            (world, keys) = loop {
                let Some(parent) = path.last_mut() else { return Ok(self.file) };
                if let Some(action) = parent.unwritten.next() {
                    break self.child(parent, action);
                }
                path.pop();
            };
        }
    }

    fn child(&mut self, parent: &Ancestor, action: Action) -> (Box<dyn World>, Vec<InfoKey>) {
        let (mut world, mut keys) = (parent.world.fork(), parent.keys.clone());
        // A game need not tell a seat of a forced action, but in a file that would be forgetting it.
        if let Mover::Seat(seat) = parent.by {
            keys[seat.index()] = keys[seat.index()].after(&action.0.to_le_bytes());
        }
        self.told.truncate(parent.told);
        world.apply(parent.by, action, &mut |seat, percept| {
            if let Some(key) = keys.get_mut(seat.index()) {
                *key = key.after(percept);
                self.told.push((seat, percept.into()));
            }
        });
        (world, keys)
    }

    fn chance_node(&mut self, world: &dyn World) -> Vec<Action> {
        let actions = size::actions(world, Mover::Chance);
        let weights = Vec::from_iter(actions.iter().map(|&action| u64::from(world.weight(action))));
        let total: u64 = weights.iter().sum();
        let names = actions.iter().map(|&action| self.game.name(Mover::Chance, action));
        self.chance_nodes += 1;
        self.file += &format!("c \"\" {} \"\" {{", self.chance_nodes);
        for (name, weight) in quoted_names(names, "").iter().zip(weights) {
            let divisor = gcd(weight, total);
            self.file += &format!(" {name} {}/{}", weight / divisor, total / divisor);
        }
        self.file += " } 0\n";
        actions
    }

    /// Returns the actions in the order that their information set has them.
    fn player_node(
        &mut self,
        world: &dyn World,
        seat: Seat,
        key: InfoKey,
    ) -> Result<Vec<Action>, Error> {
        let (game, actions) = (self.game, size::actions(world, seat.into()));
        let SeatSets { by_key, names } = &mut self.seats[seat.index()];
        let number = by_key.len() + 1;
        let set = match by_key.entry(key) {
            Entry::Occupied(known) => {
                if !is_permutation(&known.get().actions, &actions) {
                    return Err(Error::UnequalActions(game.info().seat_name(seat)));
                }
                known.into_mut()
            }
            Entry::Vacant(new) => {
                let mut name = story(game, seat, &self.told)?;
                // A game's words may leave out what tells two sets apart.
                while !names.insert(name.clone()) {
                    name += &format!(" ({number})");
                }
                let listed = actions.iter().map(|&action| game.name(seat.into(), action));
                let (player, listed) = (seat.index() + 1, quoted_names(listed, "").join(" "));
                let line = format!("p \"\" {player} {number} \"{name}\" {{ {listed} }} 0\n");
                new.insert(WrittenSet { line, actions })
            }
        };
        self.file += &set.line;
        Ok(set.actions.clone())
    }

    fn terminal_node(&mut self, world: &dyn World) -> Result<(), Error> {
        let payoffs = self.game.info().all_seats().map(|seat| world.payoff(seat));
        if !payoffs.clone().all(|payoff| (0.0..=1.0).contains(&payoff)) {
            return Err(Error::BadPayoff);
        }
        let (game, number) = (self.game, self.outcomes.len() + 1);
        let bits = payoffs.clone().map(f32::to_bits).collect();
        self.file += self.outcomes.entry(bits).or_insert_with(|| {
            let listed = Vec::from_iter(payoffs.map(|payoff| in_stakes(game, payoff).to_string()));
            format!("t \"\" {number} \"Outcome {number}\" {{ {} }}\n", listed.join(", "))
        });
        Ok(())
    }
}

/// All that a seat has been told, in the game's words.
fn story(game: &Ruleset, seat: Seat, told: &[(Seat, Vec<u8>)]) -> Result<String, Error> {
    let (mut view, mut lines) = (game.view(seat), Vec::new());
    for (_, percept) in told.iter().filter(|(to, _)| *to == seat) {
        lines.extend(view.narrate(percept));
        view.observe(percept)?;
    }
    Ok(if lines.is_empty() { "The game begins.".into() } else { quotable(&lines.join(" ")) })
}

fn is_permutation(first: &[Action], second: &[Action]) -> bool {
    let sorted = |actions: &[Action]| {
        let mut actions = actions.to_vec();
        actions.sort_unstable();
        actions
    };
    first == second || sorted(first) == sorted(second)
}

/// What a payoff stands for, without the digits that only its being an `f32` put there.
fn in_stakes(game: &Ruleset, payoff: f32) -> f64 {
    let stakes = game.structure().stakes.as_ref();
    let worth = |payoff: f64| stakes.map_or(payoff, |stakes| stakes.of(payoff));
    shortest(worth(payoff.into()), (worth(1.0) - worth(0.0)) * f64::from(f32::EPSILON))
}
