//! Tiny games, each of which tries one corner of the [`Game`](bluffkit_core::Game) trait.
//!
//! | game | what it has |
//! |---|---|
//! | `pennies` | simultaneous moves, or one hidden move after another |
//! | `kuhn` | chance, hidden cards with labels, and two or three seats |
//! | `pig` | one seat, weighted chance and real time |
//! | `lockers` | tries that the referee refuses in private |
//! | `fleet` | secrets that are hard for the generic sampler |
//! | `vault` | secrets that defeat it |
//! | `whist` | 52 cards dealt by chance, voids and partners; its agent `thumb` is a rule of thumb |
//! | `deck-whist` | the same, written with a deck |
//! | `dominoes`, `eights`, `rummy` | passes, draws and discards, written the short way |
//!
//! ```
//! let registry = bluffkit_core::Registry::with(&[bluffkit_toys::register])?;
//! assert_eq!(registry.game(&"kuhn(seats: 3)".parse()?)?.seats(), 3);
//! # Ok::<(), bluffkit_core::PartError>(())
//! ```

mod cards;
mod deck_whist;
mod fleet;
mod kuhn;
mod lockers;
mod pennies;
mod pig;
mod shedding;
mod vault;
mod whist;

use bluffkit_core::parts::{AgentPart, GamePart};
use bluffkit_core::{PartError, Registry, Seat};
use shedding::Shedding;

/// Every small game here, in each of its shapes.
pub const ALL: [&str; 8] =
    ["pennies", "pennies(first: 1)", "fleet", "vault", "kuhn", "kuhn(seats: 3)", "pig", "lockers"];

/// Adds the games.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    let pennies = GamePart::game("pennies", "Matching pennies", |options| {
        Ok(pennies::Pennies { first: options.optional("first", 0..=1)?.map(Seat) })
    });
    registry.add_game(pennies.option("first", "None", "the seat that commits first"))?;
    registry.add_game(GamePart::game("fleet", "Sink hidden ships", |_| Ok(fleet::Fleet)))?;
    let vault = GamePart::game("vault", "Guess from a hash", |options| {
        Ok(vault::Vault { is_open: options.get("open")? })
    });
    registry.add_game(vault.option("open", "false", "whether the secret is told as it is"))?;
    registry.add_game(GamePart::game("pig", "Push your luck alone", |_| Ok(pig::Pig)))?;
    registry
        .add_game(GamePart::game("lockers", "Claim lockers blind", |_| Ok(lockers::Lockers)))?;
    card_games(registry)?;
    registry.add_game(
        GamePart::game("kuhn", "One card each and one bet", |options| {
            Ok(kuhn::Kuhn { seats: options.within("seats", 2..=3)? })
        })
        .option("seats", "2", "how many play"),
    )
}

fn card_games(registry: &mut Registry) -> Result<(), PartError> {
    let whist = GamePart::game("whist", "Tricks, in pairs", |options| {
        let (telling, naming) = (options.get("told")?, options.get("outcome")?);
        Ok(whist::Whist { telling, naming, deals: options.within("deals", 1..=9)? })
    });
    let whist = whist.option("deals", "1", "how many are played");
    let whist = whist.option("told", "each", "how a hand is told: `each`, `bits` or `list`");
    registry.add_game(whist.option(
        "outcome",
        "card",
        "what chance picks: `card`, `seated` or `place`",
    ))?;
    let thumb = AgentPart::new("thumb", "A rule of thumb", |_, _| {
        Ok(Box::new(whist::RuleOfThumb::default()) as _)
    });
    registry.add_agent(thumb.only_for("whist"))?;
    registry.add_card_game("deck-whist", "The same, with a deck", deck_whist::Whist)?;
    let thumb = AgentPart::new("thumb", "A rule of thumb", |_, setup| {
        Ok(Box::new(deck_whist::RuleOfThumb::new(setup.seat)) as _)
    });
    registry.add_agent(thumb.only_for("deck-whist"))?;
    let games = [
        ("dominoes", Shedding::Dominoes),
        ("eights", Shedding::Eights),
        ("rummy", Shedding::Rummy),
    ];
    games.into_iter().try_for_each(|(name, game)| {
        registry.add_game(GamePart::simple(name, "Hands and a stock", move |_| Ok(game)))
    })
}
