//! Who won a finished game and why, in words.

use bluffkit_core::Seat;
use bluffkit_core::game::{Outcome, Stakes, Structure};
use bluffkit_core::records::Ending;
use bluffkit_core::text::listed;

use crate::Review;
use crate::players::describe;

impl Review {
    /// Who played, in words.
    pub fn players(&self) -> String {
        let info = self.game.info();
        let seats = info.all_seats().zip(&self.record.header.players);
        let named = seats.map(|(seat, player)| {
            let you = if seat == self.seat { "you, " } else { "" };
            let name = if player.agent.is_some() {
                player.name.clone()
            } else {
                describe([player].into_iter())
            };
            format!("{name} ({you}{})", info.seat_name(seat))
        });
        let is_duel = self.game.seats() == 2 && !self.game.is_cooperative();
        named.collect::<Vec<_>>().join(if is_duel { " v. " } else { ", " })
    }

    /// How it ended, and whatever the record remarks on.
    pub fn account(&self) -> String {
        [&[self.verdict()], &self.record.remarks[..]].concat().join(" ")
    }

    /// How it ended, in a sentence.
    pub fn verdict(&self) -> String {
        let Some(outcome) = self.outcome(self.seat) else {
            return "The game stops here, with no result.".into();
        };
        if self.is_shared {
            return self.verdict_for_all(outcome);
        }
        let (result, games_words) = (self.result(outcome), self.scene(self.steps()).verdict);
        match (self.record.ending.blame(), self.amount(self.seat)) {
            (Some((seat, deed)), _) if seat == self.seat => format!("{result}: you {deed}."),
            (Some((seat, deed)), _) => format!("{result}: {} {deed}.", self.seat_name(seat)),
            _ if !games_words.is_empty() => games_words,
            (None, Some(amount)) if result.starts_with("You") => {
                format!("{result}, with {amount}.")
            }
            _ => format!("{result}."),
        }
    }

    /// What ended it, where the game gives no reason of its own: the last thing that was told.
    pub fn reason(&self) -> Option<&str> {
        let is_unexplained =
            self.record.ending == Ending::Rules && self.scene(self.steps()).verdict.is_empty();
        self.last_words().filter(|_| is_unexplained)
    }

    pub(crate) fn outcome(&self, seat: Seat) -> Option<Outcome> {
        self.record.outcome(self.structure(), seat)
    }

    /// What a seat made of a game that was played out, where there is more to it than winning.
    pub(crate) fn amount(&self, seat: Seat) -> Option<String> {
        let is_more_than_winning = |stakes: &&Stakes| stakes.most - stakes.least > 2.0;
        let stakes = self.structure().stakes.as_ref().filter(is_more_than_winning)?;
        let amount =
            (stakes.of(self.record.scores[seat.index()].into()) * 100.0).round() / 100.0 + 0.0;
        let singular = stakes.unit.strip_suffix('s').filter(|_| amount.abs() == 1.0);
        let words = format!("{amount} {}", singular.unwrap_or(&stakes.unit));
        (self.record.ending == Ending::Rules).then_some(words)
    }

    fn structure(&self) -> &Structure {
        self.game.structure_for(&self.record.scores)
    }

    fn seat_name(&self, seat: Seat) -> String {
        self.game.info().seat_name(seat)
    }

    /// Such as "North and South win", unless no one does.
    fn winners(&self) -> Option<(Seat, String)> {
        let seats = self.game.info().all_seats();
        let winners =
            Vec::from_iter(seats.filter(|&seat| self.outcome(seat) == Some(Outcome::Win)));
        let names = listed(&Vec::from_iter(winners.iter().map(|&seat| self.seat_name(seat))));
        Some((
            *winners.first()?,
            format!("{names} {}", if winners.len() == 1 { "wins" } else { "win" }),
        ))
    }

    /// Among several rivals, a loser is told who won.
    fn result(&self, outcome: Outcome) -> String {
        let (structure, seats) = (self.structure(), self.game.seats());
        let partners = structure.team_of(self.seat, seats).filter(|&seat| seat != self.seat);
        let team = ["You".into()].into_iter().chain(partners.map(|seat| self.seat_name(seat)));
        let team = listed(&Vec::from_iter(team));
        let is_to_blame = self.record.ending.loser() == Some(self.seat);
        let winners = self.winners().filter(|_| structure.sides(seats).len() > 2 && !is_to_blame);
        match (outcome, winners) {
            (Outcome::Win, _) => format!("{team} win"),
            (Outcome::Draw, _) => "A draw".into(),
            (Outcome::Loss, Some((_, winners))) => winners,
            (Outcome::Loss, None) if seats > 2 && structure.sides(seats).len() == 1 => {
                "You all lose".into()
            }
            (Outcome::Loss, None) => format!("{team} lose"),
        }
    }

    /// Several people are looking, so the winner is named, and any reason is said to them.
    fn verdict_for_all(&self, outcome: Outcome) -> String {
        let is_one_side = self.structure().sides(self.game.seats()).len() == 1;
        let (side, result) = match (self.winners(), outcome) {
            (Some(winners), _) => winners,
            (None, Outcome::Loss) if is_one_side => (self.seat, "You all lose".into()),
            (None, _) => (self.seat, "A draw".into()),
        };
        let words = self.scene_from(side, self.steps()).verdict;
        match (self.record.ending.blame(), words.split_once(": ")) {
            (Some((seat, deed)), _) => format!("{result}: {} {deed}.", self.seat_name(seat)),
            _ if is_one_side && !words.is_empty() => words,
            (None, Some((_, reason))) => format!("{result}: {reason}"),
            (None, None) => format!("{result}."),
        }
    }
}
