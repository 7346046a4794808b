//! Worlds for `bidder`: everyone's dice and style, and how a round would go with them.

use bluffkit_core::{Rng, Seat};

use super::Inference;
use super::style::Style;
use crate::dice::{Cup, FACES};
use crate::moves::Move;
use crate::rules::LiarsDice;
use crate::table::{Cups, MOST_SEATS, Table};
use crate::view::View;

/// A playout stops once the chance that nobody has challenged is below this.
const NEGLIGIBLE: f32 = 0.02;

/// For each face, by how much a die that shows it makes a cup more likely.
pub(super) type Tilt = [f32; FACES];

pub(super) struct World {
    cups: Cups,
    /// How many of each cup count towards each face.
    held: [[u8; FACES]; MOST_SEATS],
    styles: [Style; MOST_SEATS],
}

/// Draws worlds by what is believed of each other seat.
pub(super) struct Dealer {
    view: View,
    seats: Vec<(Seat, Vec<Choice>)>,
}

struct Choice {
    style: Style,
    cup: Cup,
    /// The weight of this choice and of all before it.
    weight_so_far: f32,
}

impl Dealer {
    pub(super) fn new(view: &View) -> Dealer {
        Dealer { view: *view, seats: Vec::new() }
    }

    pub(super) fn add(&mut self, seat: Seat, inference: &Inference, tilt: Option<&Tilt>) {
        let mut weight_so_far = 0.0;
        let choice = |(style, cup, weight): (Style, Cup, f32)| {
            let tilted = |tilt: &Tilt| cup.faces().iter().map(|face| tilt[face.index()]).product();
            weight_so_far += weight * tilt.map_or(1.0, tilted);
            Choice { style, cup, weight_so_far }
        };
        self.seats.push((seat, inference.iter().map(choice).collect()));
    }

    pub(super) fn deal(&self, rng: &mut Rng) -> World {
        let (mut cups, mut styles) = (self.view.cups, [Style::SOUND; MOST_SEATS]);
        for (seat, choices) in &self.seats {
            let Some((last, others)) = choices.split_last() else { continue };
            let drawn = rng.unit() as f32 * last.weight_so_far;
            let choice = &choices[others.partition_point(|choice| choice.weight_so_far <= drawn)];
            (cups[seat.index()], styles[seat.index()]) = (choice.cup, choice.style);
        }
        World { cups, held: cups.map(|cup| cup.counts(self.view.table.wild)), styles }
    }
}

impl World {
    /// Whether the standing bid is true.
    pub(super) fn bears_out(&self, table: &Table) -> bool {
        table.judge(&self.cups).is_some_and(|challenge| challenge.winner() == challenge.bidder)
    }

    /// What it is worth to a seat if the standing bid is challenged. In the full game all that counts is
    /// not to lose a die.
    pub(super) fn worth_of_challenge(&self, game: &LiarsDice, table: &Table, seat: Seat) -> f32 {
        match table.judge(&self.cups) {
            Some(challenge) if challenge.loser() == seat => 0.0,
            Some(challenge) if challenge.winner() == seat || game.is_knockout => 1.0,
            _ => 0.5,
        }
    }

    /// What the rest of a round is worth to a seat, once there is a bid. Each turn's challenge is counted
    /// by its probability and only the bids are drawn, which takes most of the luck out.
    pub(super) fn play_out(
        &self,
        game: &LiarsDice,
        mut table: Table,
        seat: Seat,
        rng: &mut Rng,
    ) -> f32 {
        let (mut worth, mut unchallenged) = (0.0, 1.0);
        loop {
            let actor = table.to_act.index();
            let weights = self.styles[actor].weights(&table, &self.held[actor]);
            let if_challenged = self.worth_of_challenge(game, &table, seat);
            let [(Move::Liar, liar), bids @ ..] = weights.as_slice() else { return worth };
            let raises: f32 = bids.iter().map(|(_, weight)| weight).sum();
            let goes_on = unchallenged * raises / (raises + liar);
            if goes_on < NEGLIGIBLE {
                return worth + unchallenged * if_challenged;
            }
            worth += (unchallenged - goes_on) * if_challenged;
            unchallenged = goes_on;
            let drawn = rng.weighted(bids.iter().map(|&(_, weight)| weight.into()));
            if let (Move::Bid(bid), _) = bids[drawn] {
                table.bid(bid);
            }
        }
    }
}
