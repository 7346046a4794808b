//! `--seats`: who has each seat of a game.

use anyhow::{Result, bail};
use bluffkit_core::playing::AgentPlan;
use bluffkit_core::{Ruleset, Spec};

use crate::Usage;
use crate::context::{Context, Reading};
use crate::specs::Specs;

#[expect(clippy::large_enum_variant, reason = "there is one for each seat")]
pub(crate) enum Seated {
    Me,
    Friend,
    Computer(AgentPlan),
}

/// Reads `me`, `friend`, `computer` or an agent for each seat.
pub(crate) fn read(
    context: &Context,
    game: &Ruleset,
    Specs(words): &Specs,
    reading: &Reading,
) -> Result<Vec<Seated>> {
    if words.len() != game.seats() {
        let seats = game.info().seats.join(", ");
        let (given, spec) = (words.len(), game.spec());
        let advice =
            spec.option("seats").map(|_| format!("; try '{}(seats: {given})'", spec.name()));
        let advice = advice.unwrap_or_default();
        bail!(Usage(format!(
            "--seats names {given}, and the game has {}: {seats}{advice}",
            game.seats()
        )));
    }
    let seated = |word: &Spec| {
        Ok(match word.name() {
            "me" => Seated::Me,
            "friend" => Seated::Friend,
            "computer" => Seated::Computer(usual_opponent(context, game, reading)?),
            _ => Seated::Computer(context.agent(game, Some(word), reading)?),
        })
    };
    words.iter().map(seated).collect()
}

pub(crate) fn usual_opponent(
    context: &Context,
    game: &Ruleset,
    reading: &Reading,
) -> Result<AgentPlan> {
    let usual = Spec::named("adaptive");
    context.agent(game, Some(context.config.agent.as_ref().unwrap_or(&usual)), reading)
}
