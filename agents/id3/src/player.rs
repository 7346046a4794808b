//! The agent that asks the tree about each of its moves, and looks no further.

use std::sync::Arc;

use bluffkit_core::game::Perspective;
use bluffkit_core::parts::AgentSetup;
use bluffkit_core::playing::AgentError;
use bluffkit_core::{Action, Agent, Rng};

use crate::classifier::MoveClassifier;
use crate::library::Knowledge;
use crate::row::{CountColumns, Reader, Row};
use crate::table::Table;
use crate::triggers::Triggers;

pub(crate) struct Player {
    view: Box<dyn Perspective>,
    knowledge: Arc<Knowledge>,
    reader: Reader,
    rng: Rng,
    /// Set if it grows its tree anew each turn.
    learning: Option<Learning>,
}

/// What it has learnt in this game.
struct Learning {
    table: Table,
    triggers: Triggers,
    /// The move that it has chosen, which counts as played once something follows.
    chosen: Option<Row>,
}

impl Player {
    pub(crate) fn new(
        setup: &AgentSetup,
        knowledge: Arc<Knowledge>,
        reader: Reader,
        rebuilds: bool,
    ) -> Player {
        let triggers = Triggers::new(reader.counts());
        let learning =
            rebuilds.then(|| Learning { table: Table::default(), triggers, chosen: None });
        Player {
            view: setup.game.view(setup.seat),
            knowledge,
            reader,
            rng: setup.seed.rng(),
            learning,
        }
    }
}

impl Agent for Player {
    fn observe(&mut self, percept: &[u8]) -> Result<(), AgentError> {
        if let Some(Learning { table, triggers, chosen }) = &mut self.learning
            && let Some(row) = chosen.take()
        {
            triggers.played(row, table);
        }
        Ok(self.view.observe(percept)?)
    }

    fn best(&mut self) -> Result<Action, AgentError> {
        let (options, mut rows) = self.reader.rows(&*self.view);
        let (counts, model) = (self.reader.counts(), &self.knowledge.model);
        let place = match &self.learning {
            _ if options.len() == 1 => Some(0),
            None => self.knowledge.classifier(counts).choose(&rows, &mut self.rng),
            Some(learning) => {
                // This game's rows are not pruned, or every no would go with the piece that it cost.
                let all = model.table.rows_with(&learning.table, reachable(&rows, counts));
                MoveClassifier::grow(all, counts, model.settings).choose(&rows, &mut self.rng)
            }
        };
        let place = place.ok_or(AgentError::NoAction)?;
        if let Some(learning) = &mut self.learning {
            learning.chosen = Some(rows.swap_remove(place));
        }
        Ok(options[place])
    }
}

/// Tells whether a row can still arise: neither side has more pieces in it than these moves can leave.
fn reachable(moves: &[Row], columns: CountColumns) -> impl Fn(&Row) -> bool + use<> {
    let counts = moves.iter().filter_map(|row| columns.of(row));
    let most = counts.reduce(|a, b| [a[0].max(b[0]), a[1].max(b[1])]);
    move |row| {
        columns
            .of(row)
            .zip(most)
            .is_none_or(|(counts, most)| counts[0] <= most[0] && counts[1] <= most[1])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_with_more_pieces_of_either_side_are_pruned() {
        let row = |[ours, enemy]: [i8; 2]| Row(vec![(0, ours), (1, enemy)]);
        let can_arise = reachable(&[[5, 3], [5, 4]].map(row), CountColumns(Some([0, 1])));
        let kept = [[5, 4], [2, 1], [6, 4], [1, 5]].map(|counts| can_arise(&row(counts)));
        assert_eq!(kept, [true, true, false, false]);
    }
}
