//! What a trained opponent wins from an agent, in a game too large for a best response.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use bluffkit_core::parts::Monitor;
use bluffkit_core::playing::AgentPlan;
use bluffkit_core::{Ruleset, Spec};
use bluffkit_solve::Units;
use serde::Serialize;

use super::{Contest, LEARNED, Length, Workshop, learned};
use crate::LabError;
use crate::solving::FORMAT;
use crate::solving::phrases::{amount, grouped, number, title};

/// The games that measure the response take this share of its training's time, and are at most so many.
const MEASURING: f64 = 0.25;
const MOST_GAMES: usize = 400_000;
/// From fewer decisions than this, a network learns little.
const FEW_DECISIONS: u64 = 1_000_000;

/// A lower bound on exploitability. Its JSON form is what `exploit --json` prints for a large game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LearnedResponse {
    /// The version of this format.
    pub format: u32,
    /// The game, without options that hold a long text.
    pub game: Spec,
    /// The agent, with every option spelt out.
    pub agent: Spec,
    /// What values are counted in, if the game has stakes.
    pub unit: Option<String>,
    /// The response's gain, or 0 if it did worse than the agent. A perfect one would gain as much or more.
    pub exploitability: f64,
    /// Always false.
    pub exact: bool,
    /// Always true.
    pub lower_bound: bool,
    /// The 95% interval of that bound.
    pub interval: Option<[f64; 2]>,
    /// How much more the response gets than the agent itself, in the average seat.
    pub gain: f64,
    /// The games that measured it.
    pub games: usize,
    /// The decisions that it learnt from.
    pub decisions: u64,
    /// Its weights.
    #[serde(skip)]
    pub weights: Vec<u8>,
    /// The same in a few paragraphs.
    #[serde(skip)]
    pub summary: Vec<String>,
}

/// Passes on a training's progress, and keeps its count of decisions.
struct Counter(Arc<dyn Monitor>, AtomicU64);

impl Monitor for Counter {
    fn progress(&self, done: u64, total: u64, unit: &str) {
        self.0.progress(done, total, unit);
    }

    fn fact(&self, name: &str, value: u64) {
        if name == "decisions" {
            self.1.store(value, Relaxed);
        }
    }
}

impl LearnedResponse {
    /// How long a response is trained for, unless another time is given.
    pub const USUAL_TIME: Duration = Duration::from_secs(60);

    /// Trains one seat at a time against an agent in all the others, for so much CPU time.
    pub fn to(
        agent: &AgentPlan,
        game: &Ruleset,
        time: Duration,
        workshop: &Workshop<'_>,
    ) -> Result<LearnedResponse, LabError> {
        let Workshop { registry, host, seed, .. } = workshop;
        let (mut training, counter) =
            (workshop.training(), Arc::new(Counter(workshop.monitor.clone(), 0.into())));
        (training.opponent, training.monitor) = (Some(agent.clone()), counter.clone());
        training.start = head_start(agent, game, workshop).map(Arc::from);
        let weights = workshop.train(game, Length::Time(time), training)?;

        let response = learned(registry, &game.with_trained_weights(&weights), 0)?;
        let (contest, began) =
            (Contest::new(game, &response, agent).seat_by_seat(), host.cpu_time());
        let lead = contest.play(seed.derive("measure", 0), &**host, |lead| {
            lead.games >= MOST_GAMES
                || host.cpu_time().saturating_sub(began) >= time.mul_f64(MEASURING)
        })?;
        let units = Units::of(game);
        let gain = lead.estimate.map(|lead| lead * units.range);
        let mut report = LearnedResponse {
            format: FORMAT,
            game: game.spec().brief(),
            agent: agent.spec().brief(),
            unit: units.name.clone(),
            exploitability: gain.mean.max(0.0),
            exact: false,
            lower_bound: true,
            interval: gain.within(0.0, units.range).interval,
            gain: gain.mean,
            games: lead.games,
            decisions: counter.1.load(Relaxed),
            weights,
            summary: Vec::new(),
        };
        report.summary = report.in_words(game, &units);
        Ok(report)
    }

    fn in_words(&self, game: &Ruleset, units: &Units) -> Vec<String> {
        let (name, games) = (self.agent.name(), grouped(self.games as u64));
        let [low, high] = self.interval.unwrap_or([0.0, units.range]).map(|end| number(end, units));
        let is_sure = self.interval.is_some_and(|[low, _]| low > 0.0);
        let finding = match self.gain > 0.0 {
            true if !is_sure => format!(
                "Exploitability: no sure weakness was found. Over {games} games the network gained {} a game (95% interval {low} to {high}), which may be luck. That does not show that there is none.",
                amount(self.gain, units)
            ),
            true => format!(
                "Exploitability: at least {} a game (95% interval {low} to {high}, over {games} games). The network gains that much in the average seat, and a perfect opponent may gain far more.",
                amount(self.gain, units)
            ),
            false => format!(
                "Exploitability: no weakness was found. Over {games} games the network did {} a game worse than `{name}` itself. That does not show that there is none.",
                amount(-self.gain, units)
            ),
        };
        let decisions = grouped(self.decisions);
        let mut paragraphs = vec![
            format!(
                "A network was trained to beat `{name}` at {}, and learnt from {decisions} decisions.",
                title(game)
            ),
            finding,
        ];
        if self.decisions < FEW_DECISIONS {
            paragraphs.push("Those are few to learn from. Give more --minutes, or let the agent think less, as with `nodes: 50`.".into());
        }
        paragraphs
    }
}

/// Weights that already play the game: the agent's own, or else those that the game has.
fn head_start(agent: &AgentPlan, game: &Ruleset, workshop: &Workshop<'_>) -> Option<Vec<u8>> {
    let mut layers = agent.all_options().filter(|options| options.spec().name() == LEARNED);
    layers.find_map(|options| options.file("weights").map(Vec::from)).or_else(|| {
        learned(workshop.registry, game, 0).ok()?;
        game.trained_weights().ok()?.or_else(|| Some(game.shipped_weights()?.file.into()))
    })
}
