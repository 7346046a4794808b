//! A game's own file format, such as PGN.

use crate::Game;
use crate::game::Transcript;
use crate::game::adapter::Erased;
use crate::text::Fault;

/// How a game writes its own format.
pub struct Export<G> {
    /// The format's name in lower case, which is also its files' extension.
    pub format: &'static str,
    /// Writes one game that was played with these options. A file is such texts, end to end.
    pub write: fn(&G, &Transcript) -> String,
}

/// Reading and writing a game's own files.
pub trait RulesFormats {
    /// Whether it has a format to read.
    fn can_import(&self) -> bool;
    /// The games in a file of the game's own format; none if it has no such format.
    fn import(&self, text: &str) -> Vec<Result<Transcript, Fault>>;
    /// The name of the format that it exports, such as `pgn`, if it has one.
    fn export_format(&self) -> Option<String>;
    /// A game with a legal history, in that format.
    fn export(&self, transcript: &Transcript) -> Option<String>;
}

impl<G: Game> RulesFormats for Erased<G> {
    fn can_import(&self) -> bool {
        self.0.can.import.is_some()
    }

    fn import(&self, text: &str) -> Vec<Result<Transcript, Fault>> {
        self.0.can.import.map_or_else(Vec::new, |import| import(&self.0.game, text))
    }

    fn export_format(&self) -> Option<String> {
        Some(self.0.can.export.as_ref()?.format.into())
    }

    fn export(&self, transcript: &Transcript) -> Option<String> {
        Some((self.0.can.export.as_ref()?.write)(&self.0.game, transcript))
    }
}
