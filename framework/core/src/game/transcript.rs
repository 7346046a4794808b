//! Games on their way from or to a file in a game's own format.

use serde::{Deserialize, Serialize};

use super::History;
use crate::Seat;
use crate::records::{Annotations, Ending, Player, RecordId};

/// One game in a file of a game's own format. All but `history` may be left as it is by default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Transcript {
    /// The options that it was played with, as RON text by name. On import, any that are left out
    /// are those of the game that read it.
    pub options: Vec<(String, String)>,
    /// Every step, in order, under those options.
    pub history: History,
    /// How it ended.
    pub ending: Ending,
    /// The seats whose secrets were never shown, and are placeholders in `history`.
    pub unopened: Vec<Seat>,
    /// The players by seat. A name that the file does not give is empty.
    pub players: Vec<Player>,
    /// When it began, in UTC: `2004-11-02` or `2004-11-02T18:30:00`.
    pub date: Option<String>,
    /// The id of the record that it was exported from.
    pub id: Option<RecordId>,
    /// Whatever else tells it from other games with the same steps, such as its event and round.
    /// With this a game is known again in any file; without, only in a file of the same name.
    pub occasion: Option<String>,
    /// What the user should know about how it was read, each as a clause.
    pub remarks: Vec<String>,
    /// The tags and comments that nothing above stands for.
    pub annotations: Annotations,
}
