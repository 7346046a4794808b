//! A game that is still secret.

use serde::{Deserialize, Serialize};

use super::{Header, Player, RecordError, RecordId, Step};
use crate::scene::Marker;
use crate::{Referee, Registry, Ruleset, Seat, Seed};

/// A game in progress. It can be stored, as [`Wire`](crate::Wire) bytes, and given back to a
/// referee; it has no `Debug` and no accessor for its steps.
#[derive(Clone, Serialize, Deserialize)]
pub struct Unfinished {
    pub(crate) header: Header,
    pub(crate) steps: Vec<Step>,
    pub(crate) journal: Option<Journal>,
}

/// What this device writes down beside the steps. No record has any of it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Journal {
    link: Option<Vec<u8>>,
    markers: Vec<Marker>,
}

impl Unfinished {
    /// A game with no steps yet.
    pub fn new(header: Header) -> Unfinished {
        Unfinished { header, steps: Vec::new(), journal: None }
    }

    /// This device's part in networked games, which has the link's journal in place of steps. Its
    /// id is no record's, and its first player is the one at this device.
    pub fn linked(header: Header, journal: Vec<u8>) -> Unfinished {
        let journal = Journal { link: Some(journal), markers: Vec::new() };
        Unfinished { journal: Some(journal), ..Unfinished::new(header) }
    }

    /// The link's journal, if it is networked.
    pub fn journal(&self) -> Option<&[u8]> {
        self.journal.as_ref()?.link.as_deref()
    }

    /// The markers of the people at this device.
    pub fn markers(&self) -> &[Marker] {
        self.journal.as_ref().map_or(&[], |journal| &journal.markers)
    }

    /// Replaces them, and returns whether that changed anything.
    pub fn set_markers(&mut self, markers: Vec<Marker>) -> bool {
        let differ = self.markers() != markers;
        if differ {
            self.journal.get_or_insert_default().markers = markers;
        }
        differ
    }

    /// The id that its record will have.
    pub fn id(&self) -> &RecordId {
        &self.header.id
    }

    /// The game's name, without its options.
    pub fn game_name(&self) -> &str {
        self.header.game_name()
    }

    /// Who is playing, by seat.
    pub fn players(&self) -> &[Player] {
        &self.header.players
    }

    /// How many actions a seat has taken, which is no secret from that seat.
    pub fn turns_taken(&self, seat: Seat) -> usize {
        self.steps.iter().filter(|step| step.seat == Some(seat)).count()
    }

    /// The players, to rename them.
    pub fn players_mut(&mut self) -> &mut [Player] {
        &mut self.header.players
    }

    /// For a networked game, the seed that its transports are made from.
    pub fn link_seed(&self) -> Option<Seed> {
        self.journal().and(self.header.seed)
    }

    /// Whether it was started from this seed.
    pub fn has_seed(&self, seed: Seed) -> bool {
        self.header.seed == Some(seed)
    }

    /// The rules that it is played by.
    pub fn ruleset(&self, registry: &Registry) -> Result<Ruleset, RecordError> {
        self.header.ruleset(registry)
    }

    /// A referee at the point where the game was left, with every percept still to be collected,
    /// and the header for its record.
    pub fn resume(self, game: &Ruleset) -> Result<(Referee, Header), RecordError> {
        let mut referee = Referee::new(game, self.header.seed.unwrap_or(Seed(0)));
        self.steps.iter().try_for_each(|step| referee.replay(step).map(drop))?;
        Ok((referee, self.header))
    }
}
