//! What `solve` and `exploit` find, as the program and the Python package report it.

mod exploited;
mod page;
pub(crate) mod phrases;

use std::time::Duration;

use bluffkit_core::playing::AgentPlan;
use bluffkit_core::{Ruleset, Spec};
use bluffkit_solve::{
    Ending, Measured, Point, PolicyTable, Resources, Settings, Solution, SolveError, Trade, Tree,
    Units, exploit, restricted_responses,
};
use serde::Serialize;

pub use exploited::ExploitReport;
use phrases::{caveat, grouped, number};

use crate::report::Table;

pub(crate) const FORMAT: u32 = 1;
/// The levels of trust that a report plots, beside the one asked for.
const PLOTTED: [f64; 9] = [0.0, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 1.0];

/// What a solver found. Its JSON form is what `solve --json` prints. The figures are missing where
/// Monte Carlo CFR ran on a game too large to measure.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SolveReport {
    /// The version of this format.
    pub format: u32,
    /// The game, without options that hold a long text.
    pub game: Spec,
    /// The name of the method that found the strategy.
    pub method: &'static str,
    /// What values are counted in, if the game has stakes.
    pub unit: Option<String>,
    /// What the first seat gets.
    pub value: Option<f64>,
    /// What each seat gets.
    pub values: Option<Vec<f64>>,
    /// The best responses' gains, summed, over the number of seats.
    pub exploitability: Option<f64>,
    /// Their sum.
    pub nash_conv: Option<f64>,
    /// What an equilibrium does not promise, unless the game is zero-sum for two, or for one seat.
    pub caveat: Option<&'static str>,
    /// The game's histories.
    pub histories: Option<u64>,
    /// Its information sets, or else those with a choice that were met.
    pub info_sets: usize,
    /// The iterations, with those before an interruption.
    pub iterations: u64,
    /// The time that this run took by the clock, compiling included.
    pub seconds: f64,
    /// The exploitability that was aimed at.
    pub target: Option<f64>,
    /// Why the solver stopped.
    pub ending: Ending,
    /// How the exploitability fell.
    pub curve: Vec<Point>,
    /// For a response to a model, what it wins and risks.
    pub response: Option<ResponseReport>,
}

/// What a restricted Nash response wins and risks.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ResponseReport {
    /// The model.
    pub against: Spec,
    /// The figures at the trust that was asked for.
    #[serde(flatten)]
    pub chosen: Trade,
    /// Those at each level of trust that was tried, rising.
    pub trades: Vec<Trade>,
}

/// A model of an opponent, and how far to trust it.
pub struct Opponent<'a> {
    /// The model.
    pub agent: &'a AgentPlan,
    /// From 0, for an equilibrium, to 1, for a best response.
    pub trust: f64,
    /// Whether to try other levels of trust too, for a plot.
    pub plots_trade: bool,
}

/// A finished run of a solver.
pub struct Solved {
    /// Its figures.
    pub report: SolveReport,
    game: Ruleset,
    found: Found,
}

enum Found {
    Equilibrium(Box<Solution>),
    Response(Box<Measured>),
}

impl Solved {
    /// Looks for an equilibrium.
    pub fn equilibrium(
        game: &Ruleset,
        settings: &Settings,
        checkpoint: Option<&[u8]>,
        resources: &Resources,
    ) -> Result<Solved, SolveError> {
        let began = resources.host.now();
        let solution = bluffkit_solve::solve(game, settings, checkpoint, resources)?;
        let report = SolveReport {
            method: solution.method().name(),
            info_sets: solution.info_sets(),
            iterations: solution.iterations(),
            curve: solution.curve().into(),
            ..SolveReport::new(
                game,
                settings,
                solution.measured.as_ref(),
                solution.ending,
                resources.host.now() - began,
            )
        };
        Ok(Solved { report, game: game.clone(), found: Found::Equilibrium(solution.into()) })
    }

    /// Looks for the restricted Nash response to an opponent.
    pub fn response(
        game: &Ruleset,
        opponent: &Opponent,
        settings: &Settings,
        resources: &Resources,
    ) -> Result<Solved, SolveError> {
        let (began, tree) = (resources.host.now(), Tree::compile(game, resources)?);
        // With no trusts, this only refuses an unfit game before the agent is asked at length.
        restricted_responses(
            &tree,
            &bluffkit_solve::Strategy::uniform(&tree),
            &[],
            settings,
            resources,
        )?;
        let for_model = settings.time.map(|time| time / 2);
        let model = exploit(&tree, opponent.agent, for_model, settings.seed, resources)?.strategy;
        let settings = &mut settings.clone();
        settings.time = settings.time.map(|time| time.saturating_sub(resources.host.now() - began));
        let others =
            PLOTTED.into_iter().filter(|&trust| opponent.plots_trade && trust != opponent.trust);
        let trusts = Vec::from_iter([opponent.trust].into_iter().chain(others));
        let mut responses = restricted_responses(&tree, &model, &trusts, settings, resources)?;
        let mut trades = Vec::from_iter(responses.iter().map(|response| response.trade));
        trades.sort_by(|a, b| a.trust.total_cmp(&b.trust));

        let chosen = responses.swap_remove(0);
        let measured =
            Measured { tree: tree.into(), strategy: chosen.strategy, worth: chosen.worth };
        let report = SolveReport {
            info_sets: measured.tree.info_sets(),
            iterations: chosen.iterations,
            curve: chosen.curve,
            response: Some(ResponseReport {
                against: opponent.agent.spec().brief(),
                chosen: chosen.trade,
                trades,
            }),
            ..SolveReport::new(
                game,
                settings,
                Some(&measured),
                chosen.ending,
                resources.host.now() - began,
            )
        };
        Ok(Solved { report, game: game.clone(), found: Found::Response(measured.into()) })
    }

    /// The strategy with its tree, unless the game was too large to compile.
    pub fn measured(&self) -> Option<&Measured> {
        match &self.found {
            Found::Equilibrium(solution) => solution.measured.as_ref(),
            Found::Response(measured) => Some(measured),
        }
    }

    /// The policy, for an agent to play.
    pub fn table(&self) -> PolicyTable {
        match &self.found {
            Found::Equilibrium(solution) => solution.table(),
            Found::Response(measured) => PolicyTable::new(&measured.tree, &measured.strategy),
        }
    }

    /// A file from which the search for an equilibrium can go on.
    pub fn checkpoint(&self) -> Option<Vec<u8>> {
        match &self.found {
            Found::Equilibrium(solution) => Some(solution.checkpoint()),
            Found::Response(_) => None,
        }
    }

    /// What was done and found, in a few paragraphs.
    pub fn summary(&self) -> Vec<String> {
        let SolveReport { method, iterations, seconds, info_sets, .. } = self.report;
        let (title, units) = (phrases::title(&self.game), Units::of(&self.game));
        let ending = match self.report.ending {
            Ending::Target => &format!(
                ", and reached its target of {}",
                phrases::amount(self.report.target.unwrap_or_default(), &units)
            ),
            Ending::Time => ", when its time ran out",
            Ending::Memory => ", when its memory was full",
            Ending::Interrupted => ", when it was interrupted",
            Ending::Stalled => ", and gave up as it was getting no nearer",
            _ if self.report.target.is_some() => ", short of its target",
            _ => "",
        };
        let time = if seconds < 1.0 {
            format!("{:.0} ms", (1000.0 * seconds).ceil())
        } else {
            format!("{seconds:.1} s")
        };
        let run = format!(
            "The solver ({method}) ran {} iterations in {time}{ending}.",
            grouped(iterations)
        );
        let Some(Measured { tree, worth, .. }) = self.measured() else {
            return vec![
                format!("{title}: {run} It met {} information sets.", grouped(info_sets as u64)),
                "The game is too large to measure on the way. `bluffkit exploit` may be able to measure the policy. There is no table of situations.".into(),
            ];
        };
        let mut paragraphs = vec![format!("{} {run}", phrases::size(tree))];
        let amount = |value| phrases::amount(value, &units);
        if let Some(ResponseReport { against, chosen, .. }) = &self.report.response {
            paragraphs.push(format!(
                "With a trust of {} in the model ({}), the policy wins {} a game from it, and a perfect opponent wins {} from the policy. Both are means over the two seats.",
                chosen.trust, against.name(), amount(chosen.winnings), amount(chosen.exploitability),
            ));
            return paragraphs;
        }
        let each = self.game.info().seats.iter().zip(&worth.values);
        let values =
            Vec::from_iter(each.map(|(seat, &value)| format!("{seat} {}", number(value, &units))));
        paragraphs.push(format!(
            "Value of a game, {}: {}.",
            phrases::counted_in(&units),
            values.join(", ")
        ));
        paragraphs.push(phrases::exploitability(
            &amount(worth.exploitability()),
            worth.exploitability(),
            tree,
        ));
        paragraphs.extend(self.report.caveat.map(String::from));
        paragraphs
    }

    /// What to do in at most so many situations, of those that come up most.
    pub fn advice(&self, most: usize) -> Option<Table> {
        let Measured { tree, strategy, .. } = self.measured()?;
        let appraisal = strategy.appraise(tree)?;
        let title = match appraisal.count() {
            count if count > most => {
                format!(
                    "What to do in the {} commonest of {} situations with a choice",
                    grouped(most as u64),
                    grouped(count as u64)
                )
            }
            _ => "What to do in each situation with a choice".into(),
        };
        let rows = appraisal.situations(most).into_iter().map(|situation| {
            let choices =
                situation.choices.iter().map(|choice| (choice.action.as_str(), choice.probability));
            let (seat, mix) = (self.game.info().seat_name(situation.seat), phrases::mix(choices));
            vec![seat, situation.words, phrases::share_of_games(situation.reach), mix]
        });
        Table::of(title, &["seat", "situation", "games", "play"], rows)
    }
}

impl SolveReport {
    fn new(
        game: &Ruleset,
        settings: &Settings,
        measured: Option<&Measured>,
        ending: Ending,
        time: Duration,
    ) -> SolveReport {
        let worth = measured.map(|measured| &measured.worth);
        SolveReport {
            format: FORMAT,
            game: game.spec().brief(),
            method: settings.method.name(),
            unit: Units::of(game).name,
            value: worth.map(|worth| worth.values[0]),
            values: worth.map(|worth| worth.values.clone()),
            exploitability: worth.map(|worth| worth.exploitability()),
            nash_conv: worth.map(|worth| worth.nash_conv()),
            caveat: measured.and_then(|measured| caveat(&measured.tree)),
            histories: measured.map(|measured| measured.tree.histories()),
            info_sets: 0,
            iterations: 0,
            seconds: time.as_secs_f64(),
            target: settings.target_for(game),
            ending,
            curve: Vec::new(),
            response: None,
        }
    }
}
