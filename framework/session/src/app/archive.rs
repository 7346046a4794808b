//! A person's finished games: their list, reviews, tells and backups.

use bluffkit_core::Seat;
use bluffkit_core::records::Outcomes;
use serde_json::{Value, json};

use super::App;
use crate::habits::is_telling;
use crate::{Habits, Legibility, Result, Review, backup, pages};

/// How many games one answer lists or exports.
const PAGE: usize = 30;

impl App {
    pub(super) fn history(&self, skip: usize) -> Result<Value> {
        let places = self.places()?;
        let page = places.iter().rev().skip(skip).take(PAGE);
        let records = page.filter_map(|&place| self.services.storage.record(place).ok());
        let mut outcomes = Outcomes::new(&self.services.registry);
        let games: Value = records
            .map(|record| {
                pages::summary(&mut outcomes, &record, &self.player, self.edition.is_blind)
            })
            .collect();
        Ok(json!({"history": games, "next": next_page(skip, &places)}))
    }

    pub(super) fn go_over(
        &mut self,
        number: u64,
        view: (Option<usize>, Option<Seat>),
    ) -> Result<Value> {
        // Read every time, since it may have been erased, or one of its players forgotten.
        let record = self.places()?.contains(&number).then(|| self.services.storage.record(number));
        let record = record.ok_or("you played no such game")??;
        let review = match self.review.take().filter(|review| review.record == record) {
            Some(review) => review,
            None => {
                let seat = record.seats_of(&self.player).next().ok_or("you played no such game")?;
                Review::new(&self.services, record, seat, None, |game| self.usual_method(game))?
            }
        };
        Ok(pages::review(self.review.insert(review), view, &self.edition))
    }

    pub(super) fn tells(&self, game: usize) -> Result<Value> {
        let (services, offer) = (&self.services, self.edition.offer(game)?);
        let game = offer.ruleset(services, &[])?;
        let method =
            offer.method(services, &game).filter(|its| self.edition.tells && is_telling(its));
        let method = method.ok_or("no tells are kept for this game")?;
        let places = services.storage.places(&self.player, Some(game.id()))?;
        let habits = Habits::new(services, &method, &self.player, &places);
        Ok(pages::tells(&habits, &Legibility::over_time(services, &method, &self.player, &places)?))
    }

    pub(super) fn export(&self, skip: usize) -> Result<Value> {
        if self.enrolment.is_some() {
            return Err(
                "a study's games would show its conditions; ask the researcher for them".into()
            );
        }
        // A device's backup is of everyone who plays on it. A server's games in progress stay secret.
        let (places, unfinished) = match self.edition.is_private {
            true => self.services.storage.contents()?,
            false => (self.places()?, Vec::new()),
        };
        let next = next_page(skip, &places);
        let piece = &places[skip.min(places.len())..next.unwrap_or(places.len())];
        let rest = next.is_none().then_some(&unfinished[..]);
        let (text, damaged) = backup::piece(&self.services, piece, skip == 0, rest);
        Ok(json!({"text": text, "next": next, "damaged": damaged}))
    }

    pub(super) fn import(&mut self, text: &str) -> Result<Value> {
        if !self.edition.is_private {
            return Err("games are imported here with `bluffkit import`".into());
        }
        // The backup may have the end of the game that is open.
        self.session = None;
        let (message, people) = backup::restore(&self.services, text)?;
        Ok(json!({"message": message, "people": people}))
    }
}

fn next_page(skip: usize, places: &[u64]) -> Option<usize> {
    skip.checked_add(PAGE).filter(|&next| next < places.len())
}
