//! Playing a file's hand by the rules, and comparing the winnings.

use bluffkit_core::cards::{Card, CardState, WithDeck};
use bluffkit_core::game::{History, Transcript};
use bluffkit_core::records::Player;
use bluffkit_core::text::Fault;
use bluffkit_core::{Action, Game, Mover, Seat, Turn};

use super::amount::Amount;
use super::log::{CENTS, Claim, Deed, Entry, Log};
use super::setup::{self, Unit, name};
use crate::betting::Raises;
use crate::terms::Chips;
use crate::{Holdem, Move, Table};

pub(super) fn transcript(log: Log) -> Result<Transcript, Fault> {
    let unit = Unit::of(&log);
    let rules = WithDeck::new(Holdem::new(setup::terms(&log, unit)?));
    let rules = rules.ok_or_else(|| Fault::on_line(log.line, "the table is too large"))?;
    let mut replay =
        Replay { log: &log, unit, state: rules.start(), rules, history: History::new() };
    replay.play()?;

    let mut transcript = Transcript::default();
    (transcript.remarks, transcript.annotations.tags) = (log.remarks.clone(), log.tags.clone());
    if let Some(claim) = &log.claim {
        replay
            .compare(claim, &mut transcript)
            .map_err(|cause| Fault::on_line(claim.line, cause))?;
    }
    if unit == Unit::CENT {
        transcript.annotations.tags.push((CENTS.0.into(), CENTS.1.into()));
    }
    let unknown = (0..).map(Seat).zip(&log.players).filter(|(_, player)| player.hole.len() < 2);
    transcript.unopened = unknown.map(|(seat, _)| seat).collect();
    transcript.players = log.players.iter().map(|player| Player::named(&player.name)).collect();
    (transcript.options, transcript.history) = (replay.rules.terms.options(), replay.history);
    (transcript.date, transcript.occasion, transcript.id) = (log.date, log.occasion, log.id);
    Ok(transcript)
}

struct Replay<'a> {
    log: &'a Log,
    unit: Unit,
    rules: WithDeck<Holdem>,
    state: CardState<Table>,
    history: History,
}

impl Replay<'_> {
    fn play(&mut self) -> Result<(), Fault> {
        let mut last_line = self.log.line;
        for card in setup::hole_cards(self.log)? {
            self.deal(card).map_err(|cause| Fault::on_line(last_line, cause))?;
        }
        for (line, entry) in &self.log.entries {
            last_line = *line;
            let taken = match entry {
                Entry::Board(cards) => cards.iter().try_for_each(|&card| self.deal(card)),
                Entry::Act(at, deed) => self.act(Seat(*at as u8), *deed),
            };
            taken.map_err(|cause| Fault::on_line(*line, cause))?;
        }
        let fault = |cause: String| Err(Fault::on_line(last_line, cause));
        let (hand, terms) = (&self.state.table.betting, &self.rules.terms);
        if self.rules.turn(&self.state) != Turn::Over {
            return fault(format!("the hand stops here, but {}", self.awaited()));
        } else if hand.live.clone().all(|seat| terms.mucked.contains(seat)) {
            return fault("no cards are shown at the showdown, so the winner is not known".into());
        }
        Ok(())
    }

    fn step(&mut self, by: Mover, action: Action) {
        self.rules.advance(&mut self.state, by, action);
        self.history.push((by, action));
    }

    fn deal(&mut self, card: Card) -> Result<(), String> {
        let hand = &self.state.table.betting;
        // Sites do not ask a player to check when all the others are all in.
        if let Some(seat) = self.actor()
            && hand.live.without(seat).all(|other| hand.all_in(other) <= hand.bets[seat.index()])
        {
            self.step(seat.into(), WithDeck::<Holdem>::action(hand.stay(seat)));
        }
        let outcome =
            self.rules.outcome(card).filter(|_| self.rules.turn(&self.state) == Turn::Chance);
        let outcome = outcome.ok_or_else(|| format!("{card} is dealt, but {}", self.awaited()))?;
        self.step(Mover::Chance, outcome);
        Ok(())
    }

    fn act(&mut self, seat: Seat, deed: Deed) -> Result<(), String> {
        let (hand, who) = (&self.state.table.betting, name(self.log, seat.index()));
        if self.actor() != Some(seat) {
            return Err(format!("{who} acts, but {}", self.awaited()));
        }
        let owed = self.unit.amount(hand.owed(seat));
        let chosen = match deed {
            Deed::Fold => Move::Fold,
            Deed::Check if owed > Amount(0) => {
                return Err(format!("{who} checks, but owes {owed}"));
            }
            Deed::Call(paid) if paid != owed && paid != self.owed_to_rivals(seat) => {
                return Err(format!("{who} calls {paid}, but owes {owed}"));
            }
            Deed::Check | Deed::Call(_) | Deed::CheckOrCall => hand.stay(seat),
            Deed::RaiseTo(to) => match hand.raises_for(&self.rules.terms, seat) {
                Ok(Raises { least, most, .. }) if (least..=most).contains(&self.unit.chips(to)) => {
                    Move::Raise(self.unit.chips(to))
                }
                Ok(Raises { least, most, .. }) => {
                    let [least, most] = [least, most].map(|chips| self.unit.amount(chips));
                    return Err(format!("{who} bets {to}, but may bet from {least} to {most}"));
                }
                Err(_) => return Err(format!("{who} bets {to}, but may only call or fold")),
            },
        };
        self.step(seat.into(), WithDeck::<Holdem>::action(chosen));
        Ok(())
    }

    /// What a call comes to, once any of a big blind that no one can match has been given back.
    fn owed_to_rivals(&self, seat: Seat) -> Amount {
        let hand = &self.state.table.betting;
        let most = hand.live.without(seat).map(|other| hand.all_in(other)).max().unwrap_or(0);
        self.unit.amount(most.saturating_sub(hand.bets[seat.index()]).min(hand.owed(seat)))
    }

    fn actor(&self) -> Option<Seat> {
        self.rules.turn(&self.state).mover()?.seat()
    }

    fn awaited(&self) -> String {
        match self.rules.turn(&self.state).mover() {
            Some(Mover::Seat(seat)) => format!("it is {}'s turn", name(self.log, seat.index())),
            Some(Mover::Chance) => "a card of the board is due".into(),
            None => "the hand is over".into(),
        }
    }

    /// Fails unless the file's winnings are the rules', but for its rake and where odd chips go.
    fn compare(&self, claim: &Claim, transcript: &mut Transcript) -> Result<(), String> {
        let table = &self.state.table;
        let shares = table.last.as_ref().map(|payout| payout.shares).unwrap_or_default();
        let ours =
            |at: usize| if claim.is_of_stacks { table.betting.stacks[at] } else { shares[at] };
        let short_by =
            |at: usize| i64::from(ours(at)) - i64::from(self.unit.chips(claim.amounts[at]));
        let seats = 0..claim.amounts.len();
        let missing: i64 = seats.clone().map(short_by).sum();
        let rake = claim.rake.map_or(missing.max(0), |rake| self.unit.chips(rake).into());
        let is_split = shares.iter().filter(|&&share| share > 0).count() > 1;
        let odd_chips = if is_split { seats.len() as i64 } else { 0 };
        let is_off = |&at: &usize| match shares[at] {
            0 => short_by(at) != 0,
            share => {
                !(-odd_chips..=rake.min(i64::from(share) - 1) + odd_chips).contains(&short_by(at))
            }
        };
        let largest_gap = || seats.clone().max_by_key(|&at| short_by(at).abs());
        let is_unbalanced = (missing - rake).abs() > odd_chips;
        if let Some(at) =
            seats.clone().find(is_off).or_else(|| largest_gap().filter(|_| is_unbalanced))
        {
            let (who, ours) = (name(self.log, at), self.unit.amount(ours(at)));
            let verb = if claim.is_of_stacks { "finishes with" } else { "collects" };
            return Err(format!("by the rules {who} {verb} {ours}, and not {}", claim.amounts[at]));
        }
        if seats.clone().any(|at| short_by(at) < 0) {
            transcript.remarks.push("its odd chips go to the first winner after the button".into());
        } else if rake > 0 {
            let rake = self.unit.amount(rake as Chips).to_string();
            transcript.annotations.tags.push(("rake".into(), rake));
        }
        Ok(())
    }
}
