//! Learning in play, from captures and losses.

use crate::row::{CountColumns, Row};
use crate::table::{Answer, Table};

/// Follows one seat's moves through a game.
///
/// A move is a yes if the enemy loses more pieces by it and the seat's next move than the seat loses in
/// between, and a no if fewer. The game's last move takes the result. Where pieces are not
/// counted, every move does.
pub(crate) struct Triggers {
    columns: CountColumns,
    /// The moves that have no answer yet.
    open: Vec<Row>,
    /// The pieces that the last of them took.
    taken: i32,
}

impl Triggers {
    pub(crate) fn new(columns: CountColumns) -> Triggers {
        Triggers { columns, open: Vec::new(), taken: 0 }
    }

    pub(crate) fn played(&mut self, row: Row, table: &mut Table) {
        let before = self.open.last().and_then(|last| self.columns.of(last));
        if let Some((before, now)) = before.zip(self.columns.of(&row)) {
            let [lost, taken] = [0, 1].map(|side| i32::from(before[side]) - i32::from(now[side]));
            let balance = std::mem::replace(&mut self.taken, taken) - lost + taken;
            if let Some(last) = self.open.pop().filter(|_| balance != 0) {
                table.record(last, Answer::learnt(balance > 0));
            }
        }
        self.open.push(row);
    }

    pub(crate) fn finish(self, payoff: f32, table: &mut Table) {
        for row in self.open.into_iter().filter(|_| payoff != 0.5) {
            table.record(row, Answer::learnt(payoff > 0.5));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The answer that each of a lost game's moves gets, from the counts after each.
    fn answers(columns: Option<[u32; 2]>, counts: &[[i8; 2]]) -> Vec<(i8, bool)> {
        let (mut table, mut triggers) = (Table::default(), Triggers::new(CountColumns(columns)));
        for (number, &[ours, enemy]) in (1..).zip(counts) {
            triggers.played(Row(vec![(0, number), (1, ours), (2, enemy)]), &mut table);
        }
        triggers.finish(0.0, &mut table);
        table.rows().map(|(row, answer)| (row.value(0), answer.is_yes)).collect()
    }

    #[test]
    fn a_loss_is_a_no_a_capture_a_yes_and_an_even_trade_neither() {
        let counts = [[9, 9], [9, 9], [8, 9], [7, 8], [7, 8]];
        assert_eq!(answers(Some([1, 2]), &counts), [(2, false), (4, true), (5, false)]);
    }

    #[test]
    fn with_no_counts_every_move_takes_the_result() {
        assert_eq!(answers(None, &[[9, 9], [9, 8]]), [(1, false), (2, false)]);
    }
}
