//! What a person chooses on the new-game screen.

use bluffkit_core::records::{COMPUTER, Player};
use bluffkit_core::{Ruleset, Seat};
use bluffkit_link::Occupant;
use serde::Deserialize;

use crate::players::personal_name;
use crate::{Edition, NewGame, Offer, Other, Result, Services};

/// A game, its settings and who is to play, each by its number in an [`Edition`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct Lineup {
    /// The game.
    pub game: usize,
    /// A value for each of its [settings](Offer::settings). Those left out have their usual ones.
    #[serde(default)]
    pub values: Vec<usize>,
    /// Who has each seat. With none, the person takes each in turn, from game to game.
    #[serde(default)]
    pub seats: Vec<Sitter>,
    /// The opponent in all the other seats, if they are not given. With none, friends sit there.
    #[serde(default)]
    pub opponent: Option<usize>,
}

/// Who is to have a seat.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub enum Sitter {
    /// The person who sets the game up.
    Me,
    /// Someone who shares their device, by name or else with an empty one.
    Friend(String),
    /// Someone on another device.
    Guest,
    /// One of the [opponents](Offer::opponents).
    Computer(usize),
}

impl Lineup {
    /// The game, for play on one device.
    pub fn new_game(
        &self,
        services: &Services,
        edition: &Edition,
        player: &str,
    ) -> Result<NewGame> {
        let offer = edition.offer(self.game)?;
        let game = offer.ruleset(services, &self.values)?;
        let agent =
            self.opponent.map(|index| offer.opponent(services, &game, index)).transpose()?;
        let mut new = NewGame::new(game.clone(), player, agent);
        if self.seats.is_empty() {
            return Ok(new);
        }
        let own = self.seats.iter().filter(|sitter| **sitter == Sitter::Me);
        if self.seats.len() != game.seats() || own.count() != 1 {
            return Err("each seat must be taken, and just one by you".into());
        }
        let mut names = vec![player.to_owned()];
        for (seat, sitter) in (0..).map(Seat).zip(&self.seats) {
            let other = match sitter {
                Sitter::Me => {
                    new.seat = Some(seat);
                    continue;
                }
                Sitter::Guest => return Err("a friend on another device needs a table".into()),
                Sitter::Computer(index) => {
                    Other::Computer(offer.opponent(services, &game, *index)?)
                }
                // Where others have games too, a name could be anyone's.
                Sitter::Friend(name) if name.trim().is_empty() || !edition.is_private => {
                    Other::Friend(None)
                }
                Sitter::Friend(name) => {
                    let name = personal_name(name)?;
                    if names.contains(&name) {
                        return Err("two players have the same name".into());
                    }
                    names.push(name.clone());
                    Other::Friend(Some(name))
                }
            };
            new.others.push((seat, other));
        }
        Ok(new)
    }
}

impl Sitter {
    /// The same at a table with other devices.
    pub(crate) fn occupant(
        &self,
        services: &Services,
        offer: &Offer,
        game: &Ruleset,
    ) -> Result<Occupant> {
        Ok(match self {
            Sitter::Me => Occupant::Host,
            Sitter::Guest => Occupant::Guest,
            Sitter::Friend(_) => return Err("at a table, each friend needs a device".into()),
            Sitter::Computer(index) => Occupant::Computer(Player::agent(
                COMPUTER,
                offer.opponent(services, game, *index)?.spec(),
            )),
        })
    }
}
