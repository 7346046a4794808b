//! What a player's games give away, taken together.

use bluffkit_core::Seed;
use bluffkit_core::profiling::{Belief, Episode, Method, Tell, tells};
use bluffkit_core::records::SeenGames;
use bluffkit_core::text::{capital, counted};

use crate::services::episodes;
use crate::{Result, Services};

/// Tells are looked for in this many of a player's latest games.
const TELL_GAMES: usize = 100;
/// How many of the latest games are scored for how well they were read, and at how many moments each.
const SCORED_GAMES: usize = 20;
const SCORED_MOMENTS: usize = 8;

/// The extractor that every deck has. It follows each card of the pack, held or not, which tells a
/// player nothing about their play.
const DECK_EXTRACTOR: &str = "cards";

/// Whether a method can find tells. Partners hide nothing from each other on purpose.
pub(crate) fn is_telling(method: &Method) -> bool {
    method.extractor_spec().name() != DECK_EXTRACTOR && !method.game().is_cooperative()
}

/// A player's tells.
#[non_exhaustive]
pub struct Habits {
    /// How many games they rest on.
    pub games: usize,
    /// The strongest first.
    pub tells: Vec<Tell>,
}

impl Habits {
    /// What a tell is, for a player.
    pub const MEANING: &str = "A tell is a habit that gives your secrets away. The computer looks for them in your finished games, and plays on what it finds.";

    /// No tell is found in fewer games than this.
    pub const FEWEST_GAMES: usize = 3;

    /// The tells in the latest of a player's games at these places.
    pub fn new(services: &Services, method: &Method, player: &str, places: &[u64]) -> Habits {
        let latest = &places[places.len().saturating_sub(TELL_GAMES)..];
        let telling = |episode: Episode| Episode {
            moments: episode.telling().cloned().into_iter().collect(),
        };
        let episodes = episodes(services.storage(), &services.registry, method, player, latest);
        let mut seen = SeenGames::default();
        let ends: Vec<Episode> = episodes.map(telling).filter(|e| e.is_new(&mut seen)).collect();
        Habits { games: ends.len(), tells: tells(method.schema(), &ends) }
    }

    /// A sentence for each tell, or one to say that there are none.
    pub fn sentences(&self) -> Vec<String> {
        match (self.tells.len(), Habits::FEWEST_GAMES.saturating_sub(self.games)) {
            (0, 0) => vec![format!("None stands out in {}.", counted(self.games, "game"))],
            (0, more) => {
                vec![format!("None yet: it takes {} to spot one.", counted(more, "more game"))]
            }
            _ => self.tells.iter().map(|tell| capital(&tell.to_string()) + ".").collect(),
        }
    }
}

/// How well a profile of a player's earlier games read them in one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Legibility {
    /// The mean probability that it gave to the truth about what was still hidden.
    pub right: f64,
    /// The same for a guess that knows only the rules.
    pub blind: f64,
}

impl Legibility {
    /// One for each of the latest of a player's games at these places in which anything was hidden.
    pub fn over_time(
        services: &Services,
        method: &Method,
        player: &str,
        places: &[u64],
    ) -> Result<Vec<Legibility>> {
        let latest = &places[places.len().saturating_sub(TELL_GAMES)..];
        let (earlier, scored) = latest.split_at(latest.len().saturating_sub(SCORED_GAMES));
        let read =
            |places| episodes(services.storage(), &services.registry, method, player, places);
        let (mut profile, mut all) = (method.profile()?, Vec::new());
        profile.learn_all(read(earlier))?;
        for episode in read(scored) {
            all.extend(Legibility::of(&episode, &profile.read(&episode)?)?);
            profile.learn(&episode)?;
        }
        Ok(all)
    }

    fn of(episode: &Episode, beliefs: &[Belief]) -> Result<Option<Legibility>> {
        let (mut right, mut blind, mut count) = (0.0, 0.0, 0.0);
        for at in episode.spread(SCORED_MOMENTS) {
            let moment = &episode.moments[at];
            let uniform = Belief::uniform(&moment.evidence, &mut Seed(0).rng())?;
            for (object, &truth) in moment.truth.iter().enumerate() {
                if moment.evidence.possible[object].iter().count() > 1 {
                    right += beliefs[at].marginal(object, truth);
                    blind += uniform.marginal(object, truth);
                    count += 1.0;
                }
            }
        }
        Ok((count > 0.0).then(|| Legibility { right: right / count, blind: blind / count }))
    }

    /// How the latest few of these went, in a sentence.
    pub fn sentence(all: &[Legibility]) -> Option<String> {
        const FEW: usize = 5;
        let latest = &all[all.len().saturating_sub(FEW)..];
        let percent = |part: fn(&Legibility) -> f64| {
            100.0 * latest.iter().map(part).sum::<f64>() / latest.len() as f64
        };
        (!latest.is_empty()).then(|| {
            format!(
                "Over {} it guessed {:.0}% of your secrets right. A blind guess gets {:.0}%.",
                if latest.len() == 1 {
                    "your last game".into()
                } else {
                    format!("your last {} games", latest.len())
                },
                percent(|game| game.right),
                percent(|game| game.blind),
            )
        })
    }
}
