//! How a profile read a player in one game.

use bluffkit_core::profiling::{Belief, Label, Method, Moment, Profile};
use bluffkit_core::records::Record;
use bluffkit_core::{Ruleset, Seat};

use crate::habits::is_telling;
use crate::services::episodes;
use crate::{Habits, Result, Services};

/// A profile that is rebuilt for a review learns from this many of the games before it, so that an
/// old player's game opens as quickly as a newcomer's.
const STUDIED_GAMES: usize = 200;
/// More objects than this are too many to follow one by one.
const MOST_ROWS: usize = 48;

/// How a profile read the player.
#[non_exhaustive]
pub struct Insight {
    /// Whose beliefs these are.
    pub title: &'static str,
    /// What a hidden object is called.
    pub noun: String,
    /// The name of each label.
    pub labels: Vec<String>,
    /// The evidence and the belief after each change. Their steps are the review's.
    pub moments: Vec<(Moment, Belief)>,
    /// The tells, up to this game.
    pub habits: Habits,
    /// Whether each [`Suspect`] stands for all the objects that have one label. That is so when they
    /// are very many, or when their labels change, as a square's does when pieces come and go.
    pub is_by_label: bool,
}

/// One of the player's hidden objects at one step; or all that have one label, if [`Insight::is_by_label`].
#[non_exhaustive]
pub struct Suspect {
    /// What [`Insight::share`] calls it.
    pub row: usize,
    /// The name of the place where it started.
    pub home: String,
    /// Whether it is still in play.
    pub is_live: bool,
    /// Its label.
    pub truth: Label,
    /// Its [`Insight::share`].
    pub probability: f64,
}

impl Insight {
    pub(crate) fn new(
        services: &Services,
        game: &Ruleset,
        record: &Record,
        seat: Seat,
        used: Option<Profile>,
        usual: impl FnOnce(&Ruleset) -> Option<Method>,
    ) -> Result<Option<Insight>> {
        let players = &record.header.players;
        let rival = &players[seat.next(players.len()).index()];
        // An agent that had no profile may be another device's, whose options are not to be trusted.
        let agent = (rival.profile.as_ref())
            .and(rival.agent.as_ref())
            .and_then(|spec| services.registry.agent(game, &spec.parse().ok()?).ok());
        let theirs = agent.and_then(|agent| agent.method().cloned());
        let Some(method) = theirs.or_else(|| usual(game)).filter(is_telling) else {
            return Ok(None);
        };

        let player = &players[seat.index()].name;
        let mut places = services.storage.places(player, Some(game.id()))?;
        places.retain(|&place| place <= record.order);
        let earlier = &places[..places.len().saturating_sub(1)];
        let studied = &earlier[earlier.len().saturating_sub(STUDIED_GAMES)..];
        let was_used = used.is_some();
        let mut profile = match used {
            Some(profile) => profile,
            None => {
                let mut profile = method.profile()?;
                profile.learn_all(episodes(
                    services.storage(),
                    &services.registry,
                    &method,
                    player,
                    studied,
                ))?;
                profile
            }
        };
        let title = if was_used || rival.profile == Some(profile.digest()) {
            "What the computer guessed"
        } else if studied.len() < earlier.len() {
            "What your recent games would give away"
        } else {
            "What the computer would have guessed"
        };
        let episode = method.episode(game, record, seat)?;
        let beliefs = profile.read(&episode)?;
        let mut pairs = episode.moments.iter().zip(episode.moments.iter().skip(1));
        let is_by_label = pairs.any(|(old, new)| old.truth != new.truth)
            || episode.end().is_some_and(|end| end.truth.len() > MOST_ROWS);
        Ok(Some(Insight {
            title,
            is_by_label,
            noun: method.schema().noun.clone(),
            labels: method.schema().labels.clone(),
            moments: episode.moments.into_iter().zip(beliefs).collect(),
            habits: Habits::new(services, &method, player, &places),
        }))
    }

    /// The moments within this many steps.
    pub fn until(&self, step: usize) -> &[(Moment, Belief)] {
        &self.moments[..self.moments.partition_point(|(moment, _)| moment.step <= step)]
    }

    /// The probability that a [`Suspect`] was given at a moment; for a group, the mean.
    pub fn share(&self, row: usize, (moment, belief): &(Moment, Belief)) -> f64 {
        if !self.is_by_label {
            return belief.marginal(row, self.shown_label(moment.truth[row]));
        }
        let alike = moment.truth.iter().enumerate().filter(|(_, truth)| truth.index() == row);
        let count = alike.clone().count().max(1);
        alike.fold(0.0, |sum, (object, &truth)| sum + belief.marginal(object, truth)) / count as f64
    }

    /// The probability that each object was given after this many steps, by its id.
    pub fn badges(&self, step: usize) -> Vec<f64> {
        let Some((moment, belief)) = self.until(step).last() else { return Vec::new() };
        let truths = moment.truth.iter().enumerate();
        truths.map(|(object, &truth)| belief.marginal(object, self.shown_label(truth))).collect()
    }

    /// The label whose probability is shown: the second of two that last, or else the true one.
    pub(crate) fn shown_label(&self, truth: Label) -> Label {
        if self.labels.len() == 2 && !self.is_by_label { Label(1) } else { truth }
    }

    /// What the probabilities are of, in a sentence.
    pub fn legend(&self) -> String {
        match &self.labels[..] {
            _ if self.is_by_label => "How sure it was of each kind, where that really was.".into(),
            [_, second] => format!("How likely it thought each {} was to be {second}.", self.noun),
            _ => format!("How sure it was of what each {} really was.", self.noun),
        }
    }
}
