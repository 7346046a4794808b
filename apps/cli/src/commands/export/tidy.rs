//! Games as tidy data: a row for each player's result, or for each decision.

use anyhow::Result;
use bluffkit_core::Seat;
use bluffkit_core::game::Outcome;
use bluffkit_core::records::{COMPUTER, Outcomes, Record, Step};

use super::table::{cell, ending, game, line, started};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Rows {
    /// One for each player in each game
    Results,
    /// One for each action of a player, with the time that it took
    Decisions,
}

/// The columns that say whose row it is, and in which game.
const KEY: [&str; 9] =
    ["number", "id", "started", "game", "player", "agent", "seat", "condition", "opponents"];

impl Rows {
    pub(crate) fn heading(self, delimiter: u8) -> Result<String> {
        let own: &[&str] = match self {
            Rows::Results => &["outcome", "score", "ending", "decisions", "think_ms"],
            Rows::Decisions => &["step", "decision", "action", "think_ms"],
        };
        line(delimiter, KEY.iter().chain(own).map(|&name| name.into()))
    }

    /// A game's rows: one player's, or everyone's.
    pub(crate) fn of(
        self,
        delimiter: u8,
        outcomes: &mut Outcomes,
        record: &Record,
        player: Option<&str>,
    ) -> Result<String> {
        let seats = (0..).map(Seat).zip(&record.header.players);
        let seats = seats.filter(|(_, seated)| player.is_none_or(|name| seated.name == name));
        let mut text = String::new();
        for (seat, _) in seats {
            let key = key(outcomes, record, seat);
            for own in self.cells(outcomes, record, seat) {
                text += &line(delimiter, key.iter().cloned().chain(own))?;
            }
        }
        Ok(text)
    }

    fn cells(self, outcomes: &mut Outcomes, record: &Record, seat: Seat) -> Vec<Vec<String>> {
        let steps = (1..).zip(&record.steps).filter(|(_, step)| step.seat == Some(seat));
        // A record has 0 where the time is not known, as in an import.
        let is_timed = record.steps.iter().any(|step| step.ms > 0);
        let time = |ms: u64| cell(is_timed.then_some(ms));
        if self == Rows::Decisions {
            let row = |(decision, (at, step)): (u32, (u32, &Step))| {
                vec![
                    at.to_string(),
                    decision.to_string(),
                    step.action.clone(),
                    time(step.ms.into()),
                ]
            };
            return (1..).zip(steps).map(row).collect();
        }
        let outcome = outcomes.of(record, seat).map(|outcome| match outcome {
            Outcome::Win => "win",
            Outcome::Draw => "draw",
            Outcome::Loss => "loss",
        });
        vec![vec![
            cell(outcome),
            cell(record.result().and_then(|scores| scores.get(seat.index()))),
            ending(record),
            steps.clone().count().to_string(),
            time(steps.map(|(_, step)| u64::from(step.ms)).sum()),
        ]]
    }
}

fn key(outcomes: &mut Outcomes, record: &Record, seat: Seat) -> Vec<String> {
    let (header, player) = (&record.header, &record.header.players[seat.index()]);
    let team = outcomes.structure(record).team_of(seat, header.players.len());
    let rivals = (0..).map(Seat).zip(&header.players).filter(|&(at, _)| !team.contains(at));
    let mut rivals = Vec::from_iter(rivals.map(|(_, rival)| &*rival.name));
    rivals.dedup();
    // A study keeps each condition's games under its name.
    let mut agents = header.players.iter().filter(|other| other.agent.is_some());
    let condition = agents.find(|agent| player.agent.is_none() && agent.name != COMPUTER);
    vec![
        record.order.to_string(),
        header.id.to_string(),
        started(record),
        game(record),
        player.name.clone(),
        cell(player.agent.as_ref()),
        seat.0.to_string(),
        cell(condition.map(|agent| &agent.name)),
        rivals.join("; "),
    ]
}
