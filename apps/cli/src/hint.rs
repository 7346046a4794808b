//! Advice for a person, from an agent that knows only what they know.

use anyhow::Result;
use bluffkit_core::playing::Candidate;
use bluffkit_core::{Ruleset, Seat, Spec};
use bluffkit_lab::NativeHost;

use crate::context::Context;

const TIME_MS: u32 = 400;

/// What the game's strongest agent would do after these percepts, and why.
pub(crate) fn hint(
    context: &Context,
    game: &Ruleset,
    seat: Seat,
    percepts: &[Vec<u8>],
) -> Result<String> {
    let mut spec = Spec::named("default");
    if context.registry.agent(game, &spec)?.budget().time.is_some() {
        spec = spec.with("time_ms", TIME_MS);
    }
    let seed = context.seed_or_any()?.derive("hint", 0);
    let mut bot = context.registry.agent(game, &spec)?.seat(seat, seed)?;
    percepts.iter().try_for_each(|percept| bot.observe(percept))?;
    let action = bot.decide(&NativeHost::default())?;

    let (own, others): (Vec<Candidate>, Vec<_>) =
        bot.candidates().into_iter().partition(|c| c.action == action);
    let name = |action| game.name(seat.into(), action);
    let mut sentences = vec![format!("Hint: {}.", name(action))];
    sentences.extend(bot.explain(action));
    if let Some((own, _)) = own.first().zip(others.first()) {
        let typical = others.iter().map(|other| other.value).sum::<f64>() / others.len() as f64;
        let [own, typical] = [own.value, typical].map(|value| 100.0 * value);
        sentences.push(match own - typical {
            ..1.0 => format!("It expects to score {own:.0}%, and most moves are about as good."),
            _ => {
                format!("It expects to score {own:.0}%, against {typical:.0}% for an average move.")
            }
        });
    }
    Ok(sentences.join(" "))
}
