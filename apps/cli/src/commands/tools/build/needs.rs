//! Which of the built-in parts a build needs.

use std::sync::Arc;

use anyhow::{Result, bail};
use bluffkit_core::parts::{Kind, Listing};
use bluffkit_core::text::suggest;
use bluffkit_core::{Registry, Ruleset, Spec};
use bluffkit_device::{Build, Interface};
use bluffkit_parts::{Provider, providers};

use super::Carried;

type Needs = Vec<(Kind, Listing)>;

/// The providers of the parts that a build names or that those say they need, and a registry of
/// just these and the outside parts.
pub(super) fn providers_for(
    build: &Build,
    outside: &Registry,
    carried: &Arc<Carried>,
) -> Result<(Vec<&'static Provider>, Registry)> {
    let mut everything = registry(build, &Vec::from_iter(providers()), outside)?;
    everything.use_weights(carried.clone());
    let mut needs = transports(build, &everything)?;
    needs.extend(games_and_players(build, &everything)?);

    let mut needed = Vec::new();
    for provider in providers() {
        let added = Registry::with(&[provider.register])?;
        if added.parts().any(|part| needs.contains(&(part.kind(), part.listing().clone()))) {
            needed.push(provider);
        }
    }
    let mut smaller = registry(build, &needed, outside)?;
    smaller.use_weights(carried.clone());
    Ok((needed, smaller))
}

fn registry(build: &Build, providers: &[&Provider], outside: &Registry) -> Result<Registry> {
    let registers = Vec::from_iter(providers.iter().map(|provider| provider.register));
    let mut registry = match build.class.interface {
        // A browser has no files for an option to name.
        Interface::Browser => Registry::with(&registers)?,
        _ => bluffkit_files::registry(&registers)?,
    };
    outside.parts().try_for_each(|part| registry.add(part))?;
    Ok(registry)
}

fn transports(build: &Build, registry: &Registry) -> Result<Needs> {
    // A browser's transports are the page's own.
    let is_web = build.class.interface == Interface::Browser;
    let known: Vec<&str> = match is_web {
        true => {
            bluffkit_web::TRANSPORTS.iter().map(|(file, _)| file.trim_end_matches(".js")).collect()
        }
        false => registry.list(Kind::Transport).into_iter().map(|part| &*part.name).collect(),
    };
    let mut needs = Needs::new();
    for named in &build.transports {
        let name = named.value.name();
        if !known.contains(&name) {
            let hint = suggest(name, known.iter().copied());
            bail!(named.blame(format!("there is no transport `{name}`; {hint}")));
        } else if is_web && named.value.options().next().is_some() {
            bail!(named.blame(format!("in a browser, `{name}` has no options")));
        } else if !is_web {
            let listing = registry.listing(Kind::Transport, &named.value);
            needs.push((Kind::Transport, listing.map_err(|error| named.blame(error))?));
        }
    }
    Ok(needs)
}

fn games_and_players(build: &Build, registry: &Registry) -> Result<Needs> {
    let owned = |(kind, listing): (Kind, &Listing)| (kind, listing.clone());
    let (mut needs, mut games) = (Needs::new(), Vec::<Ruleset>::new());
    for offer in build.choices.offers(registry, build.class.limits)? {
        let spec = offer.game.parse()?;
        let game = registry.game(&spec)?;
        needs.push((Kind::Game, registry.listing(Kind::Game, &spec)?));
        for opponent in &offer.opponents {
            let plan = registry.agent(&game, &opponent.parse()?)?;
            if plan.runs_programs() && build.class.interface == Interface::Browser {
                bail!("`{}` runs a program, which a browser cannot do", plan.spec().name());
            }
            needs.extend(plan.needs().map(owned));
        }
        // With other settings, `default` may stand for another agent.
        for setting in &offer.settings {
            for value in setting.values.first().into_iter().chain(setting.values.last()) {
                let variant = registry.game(&spec.clone().with(&setting.option, &value.ron));
                if let (Ok(variant), Some(agent)) = (variant, offer.opponents.last()) {
                    needs.extend(registry.agent(&variant, &agent.parse()?)?.needs().map(owned));
                }
            }
        }
        // A game with no extractor, or a build with `profiler: none`, reads no one.
        let [extractor, profiler] = &offer.reading;
        if let Ok(method) = registry.method(&game, &extractor.parse()?, &profiler.parse()?) {
            needs.extend(method.needs().map(owned));
        }
        games.push(game);
    }
    build.skins.iter().try_for_each(|skin| skin.check_images(&games))?;

    // The first profiler that is kept becomes the default, with each game's extractor for it.
    let mut profilers = registry.list(Kind::Profiler).into_iter();
    if let Some(first) =
        profilers.find(|&listing| needs.contains(&owned((Kind::Profiler, listing))))
    {
        let (default, first) = (Spec::named("default"), Spec::named(&first.name));
        for method in games.iter().filter_map(|game| registry.method(game, &default, &first).ok()) {
            needs.extend(method.needs().map(owned));
        }
    }
    Ok(needs)
}
