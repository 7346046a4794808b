//! One player's results and profile at one game.

use anyhow::Result;
use bluffkit_core::Ruleset;
use bluffkit_core::game::Outcome;
use bluffkit_core::parts::Selection;
use bluffkit_core::profiling::Method;
use bluffkit_core::records::Outcomes;
use bluffkit_core::text::counted;
use bluffkit_session::{Habits, Legibility};
use bluffkit_store::{Filter, SharedStore, Store};
use serde_json::{Value, json};

use super::Profile;
use crate::context::Context;

/// How a player's games of one kind came out.
#[derive(Default)]
struct Results {
    /// The games, flagged ones too.
    places: Vec<u64>,
    wins: usize,
    draws: usize,
    losses: usize,
    no_result: usize,
    flagged: usize,
}

impl Results {
    fn of(context: &Context, store: &Store, name: &str, game: &Ruleset) -> Result<Results> {
        let (mut results, mut outcomes) = (Results::default(), Outcomes::new(&context.registry));
        // One name may stand for many games, as `gdl` does.
        let same_game = Selection::same_game(&context.registry, game);
        for place in store.places_of(name, game.id())? {
            let record = store.record(place).ok();
            if record.as_ref().is_some_and(|record| !same_game.includes(&record.header)) {
                continue;
            }
            let rules = record.as_ref().and_then(|it| it.header.ruleset(&context.registry).ok());
            match record.zip(rules) {
                Some((record, _)) => record.seats_of(name).for_each(|seat| {
                    *match outcomes.of(&record, seat) {
                        Some(Outcome::Win) => &mut results.wins,
                        Some(Outcome::Draw) => &mut results.draws,
                        Some(Outcome::Loss) => &mut results.losses,
                        None => &mut results.no_result,
                    } += 1;
                }),
                None => results.flagged += 1,
            }
            results.places.push(place);
        }
        Ok(results)
    }

    fn sentence(&self, name: &str, title: &str) -> String {
        let Results { wins, draws, losses, .. } = self;
        let tally = format!("{name} at {title}: {wins} won, {draws} drawn, {losses} lost");
        match self.no_result {
            _ if self.places.is_empty() => format!("{name} has finished no game of {title}."),
            0 => format!("{tally}."),
            count => format!("{tally}, {count} with no result."),
        }
    }
}

impl Profile {
    /// Returns the report, in words and as JSON.
    pub(super) fn show(
        &self,
        context: &Context,
        store: &Store,
        name: &str,
    ) -> Result<(String, Value)> {
        let game = self.game(context, store, name)?;
        let results = Results::of(context, store, name, &game)?;
        let mut lines = vec![results.sentence(name, &game.info().title)];
        if results.flagged > 0 {
            let flagged = counted(results.flagged, "flagged game");
            lines.push(format!("Left out: {flagged}; see `replay --list`."));
        }
        let others = store.places(Filter::new(None, Some(name)))?.len() - results.places.len();
        if others > 0 {
            lines.push(format!("{} of other kinds; --game shows them.", counted(others, "game")));
        }
        let mut object = json!({
            "name": name, "game": game.id(), "games": results.places.len(), "wins": results.wins,
            "draws": results.draws, "losses": results.losses, "no_result": results.no_result,
            "flagged": results.flagged, "extractor": null, "profiler": null, "learnt": 0,
            "trust": null, "bytes": 0, "tells": [], "model": null,
        });
        let Some(method) = self.method(context, &game)? else {
            lines.push("No profile is kept for this game.".into());
            return Ok((lines.join("\n"), object));
        };

        let mut profile = store.profile(&context.registry, &method, name)?;
        let services = context.services(&SharedStore::new(context.store()?));
        let habits = Habits::new(&services, &method, name, &results.places);
        let (extractor, profiler) = (method.extractor_spec(), method.profiler_spec());
        let (bytes, model) = (profile.save().len(), self.model.then(|| profile.describe()));
        let learnt = counted(profile.games() as usize, "game");
        lines.push(format!("Profile: {profiler} on {extractor}, from {learnt}, {bytes} bytes."));
        lines.push("Tells:".into());
        lines.extend(habits.sentences().iter().map(|sentence| format!("  {sentence}")));
        let over_time = Legibility::over_time(&services, &method, name, &results.places)?;
        lines.extend(Legibility::sentence(&over_time));
        lines.extend(model.iter().map(|model| format!("Model:\n{}", model.trim_end())));
        for (field, value) in [
            ("extractor", json!(extractor)),
            ("profiler", json!(profiler)),
            ("learnt", json!(profile.games())),
            ("trust", json!(profile.trust())),
            ("bytes", json!(bytes)),
            ("tells", json!(habits.tells)),
            ("model", json!(model)),
        ] {
            object[field] = value;
        }
        Ok((lines.join("\n"), object))
    }

    /// How the player is read. A game may have no way to, which is an error only if one was asked for.
    fn method(&self, context: &Context, game: &Ruleset) -> Result<Option<Method>> {
        let is_wanted =
            self.model || self.reading.profiler.is_some() || self.reading.extractor.is_some();
        let method = context.method(game, &self.reading);
        if is_wanted { method.map(Some) } else { Ok(method.ok()) }
    }

    /// The game that was named, or else the latest of the player's that can be shown.
    fn game(&self, context: &Context, store: &Store, name: &str) -> Result<Ruleset> {
        let places = store.places(Filter::new(None, Some(name)))?;
        if self.game.is_some() || context.config.game.is_some() {
            return context.game(self.game.as_ref());
        }
        let played = |&place| store.record(place).ok()?.header.ruleset(&context.registry).ok();
        let mut games = places.iter().rev().filter_map(played);
        let shown = games.clone().find(|game| self.method(context, game).is_ok());
        shown.or_else(|| games.next()).map_or_else(|| context.game(None), Ok)
    }
}
