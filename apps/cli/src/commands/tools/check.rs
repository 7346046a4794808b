//! `bluffkit check`

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use bluffkit_check::{Failure, GameCheck, GameReport, Sampler};
use bluffkit_core::parts::Kind;
use bluffkit_core::text::{counted, suggest};
use bluffkit_core::{PartError, Seed, Spec};
use serde_json::{Value, json};

use crate::Usage;
use crate::context::Context;
use crate::output::{note, say};

const KINDS: [Kind; 3] = [Kind::Game, Kind::Profiler, Kind::Transport];

#[derive(clap::Args)]
pub(crate) struct Check {
    /// Games, profilers and transports [default: every game and profiler]
    #[arg(value_name = "PART")]
    parts: Vec<Spec>,
    /// How many random games to try [default: 200, or fewer if they are long]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// Try only these steps of one game, each as SEAT:ACTION or chance:OUTCOME
    #[arg(long, value_name = "STEP", num_args = 0.., conflicts_with = "games")]
    steps: Option<Vec<String>>,
}

/// What a part that passed was found to do: as data, and in sentences.
type Findings = (Value, Vec<String>);

impl Check {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        // The same seed each time, so that a failure does not come and go.
        let (parts, seed) = (self.parts(context)?, context.seed.unwrap_or(Seed(1)));
        let (mut results, mut failed) = (Vec::new(), Vec::new());
        for (kind, spec) in &parts {
            let outcome = self.check(context, *kind, spec, seed)?;
            let mut result = json!({"kind": kind, "part": spec, "passed": outcome.is_ok()});
            let lines = match outcome {
                Ok((report, sentences)) => {
                    result["report"] = report;
                    [vec![format!("{kind} {spec}: passed")], sentences].concat().join("\n  ")
                }
                Err(failure) => {
                    failed.push(format!("`{}`", spec.name()));
                    result["failure"] = json!(failure);
                    format!("{kind} {spec}: FAILED\n  {failure}{}", again(spec, &failure, seed))
                }
            };
            results.push(result);
            if !context.json {
                say!("{lines}")?;
            }
        }
        if context.json {
            say!("{}", json!({"passed": failed.is_empty(), "seed": seed, "parts": results}))?;
        }
        if !failed.is_empty() {
            bail!("{} did not pass", failed.join(", "));
        }
        Ok(())
    }

    fn parts(&self, context: &Context) -> Result<Vec<(Kind, Spec)>> {
        let named = |kind| {
            context.registry.list(kind).into_iter().map(move |part| (kind, part.name.as_str()))
        };
        let known: Vec<_> = KINDS.into_iter().flat_map(named).collect();
        let mut parts = Vec::new();
        for spec in &self.parts {
            let before = parts.len();
            parts.extend(
                known
                    .iter()
                    .filter(|(_, name)| *name == spec.name())
                    .map(|&(kind, _)| (kind, spec.clone())),
            );
            if parts.len() == before {
                let hint = suggest(spec.name(), known.iter().map(|&(_, name)| name));
                bail!(Usage(format!(
                    "there is no game, profiler or transport `{}`; {hint}",
                    spec.name()
                )));
            }
        }
        if self.steps.is_some() && !matches!(parts[..], [(Kind::Game, _)]) {
            bail!(Usage("--steps needs one game".into()));
        }
        if parts.is_empty() {
            // A transport's test opens ports or radios, so it must be asked for.
            let quiet = known.iter().filter(|(kind, _)| *kind != Kind::Transport);
            for (kind, spec) in quiet.map(|&(kind, name)| (kind, Spec::named(name))) {
                match (kind == Kind::Game).then(|| context.registry.game(&spec)) {
                    Some(Err(lack @ PartError::Unfit { .. })) => {
                        note(format_args!("Left out: {lack}"))
                    }
                    _ => parts.push((kind, spec)),
                }
            }
        }
        Ok(parts)
    }

    fn check(
        &self,
        context: &Context,
        kind: Kind,
        spec: &Spec,
        seed: Seed,
    ) -> Result<Result<Findings, Failure>> {
        let registry = &context.registry;
        Ok(match kind {
            Kind::Game => {
                // A game that cannot be made at all is a mistake, and one that `strict` refuses a failure.
                context.game(Some(spec))?;
                let check = GameCheck::new(registry, &context.game_spec(Some(spec)), seed);
                let check = check.map_err(|refusal| Failure::from(refusal.to_string()));
                let report = check.and_then(|check| match &self.steps {
                    Some(steps) => check.replay(steps),
                    None => check.run(self.games.unwrap_or_else(|| check.usual_games())),
                });
                report.map(|report| (json!(report), describe(&report)))
            }
            _ if let Err(mistake) = registry.listing(kind, spec) => {
                return Err(mistake.into());
            }
            Kind::Profiler => bluffkit_check::profiler(registry, spec, seed).map(|report| {
                let error = 100.0 * report.error;
                (
                    json!(report),
                    vec![format!("error on a player with a plain tell: {error:.0}% (chance: 50%)")],
                )
            }),
            _ => {
                let began = Instant::now();
                let mut wait = || {
                    std::thread::sleep(Duration::from_millis(5));
                    began.elapsed()
                };
                bluffkit_check::transport(registry, spec, seed, &mut wait)
                    .map(|()| (json!({}), Vec::new()))
            }
        })
    }
}

fn describe(report: &GameReport) -> Vec<String> {
    let count = |count: u64, noun| counted(count as usize, noun);
    let leaks = match report.twins {
        0 => "not checked, since the game has no `twin`, or it never gave other steps".into(),
        twins => format!("none found in {}", count(twins, "twin")),
    };
    let sampler = match report.sampler {
        Sampler::Own => "the game's own",
        Sampler::Labels => "labels from the belief",
        _ => "the particle filter",
    };
    let (turns, failed, deals) = (report.turns_sampled, report.turns_failed, Sampler::DEALS);
    let mut sentences = vec![
        format!("rules: {}, {}", count(report.games, "game"), count(report.steps, "step")),
        format!("leaks: {leaks}"),
    ];
    if turns > 0 {
        let share = 100.0 * failed as f64 / turns as f64;
        sentences.push(format!(
            "sampler: {sampler}; no world in {deals} deals at {failed} of {} ({share:.1}%)",
            count(turns, "turn")
        ));
    }
    sentences
}

/// The command that shows a game's failure again.
fn again(spec: &Spec, failure: &Failure, seed: Seed) -> String {
    if failure.steps.is_empty() {
        return String::new();
    }
    let given: Vec<String> =
        std::env::args_os().map(|word| word.to_string_lossy().into()).collect();
    let mut words = vec!["bluffkit".into(), "check".into(), spec.to_string()];
    for (index, word) in given.iter().enumerate() {
        if ["--plugin", "--config"].contains(&word.split('=').next().unwrap_or_default()) {
            words.extend(
                given[index..].iter().take(if word.contains('=') { 1 } else { 2 }).cloned(),
            );
        }
    }
    words.extend(["--seed".into(), seed.0.to_string(), "--steps".into()]);
    let words = words.iter().chain(&failure.steps).map(String::as_str);
    shlex::try_join(words).map(|command| format!("\n  again: {command}")).unwrap_or_default()
}
