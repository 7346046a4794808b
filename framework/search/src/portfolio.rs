//! MINI-Player's portfolio (Świechowski and Mańdziuk): several ways to play a simulation, and a
//! bandit for each seat that chooses between them by their results.

use bluffkit_core::parts::{AgentPart, AgentSetup, Options};
use bluffkit_core::playing::Usage;
use bluffkit_core::text::suggest;
use bluffkit_core::{Agent, PartError, Rng};

pub use crate::history::History;

/// The share of its statistics that a bandit or a history keeps from one move to the next.
pub(crate) const KEPT: f32 = 0.6;
/// The share of its turns in which a strategy that compares successors does so.
const GUIDED: f64 = 0.65;
/// The surprise that makes up for being e times as slow, with time to spare.
const PRICE: f32 = 0.15;
/// What is added to that, over the root of the time: the fewer simulations there are, the more each is worth.
const HASTE: f32 = 50.0;
/// The constant of a bandit's UCB, in spreads.
const WIDTH: f32 = 1.5;
/// The least share of the time that a strategy gets, since a few trials cannot show its worth.
const LEAST: f32 = 0.01;

/// What a seat prefers throughout one playout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// Nothing.
    Random,
    /// The successor that comes nearest to its best goal: Approximate Goal Evaluation.
    Goal,
    /// Actions that have done well so far, in whatever state.
    History,
    /// Many actions of its own, against few of the others'.
    Mobility,
    /// The successor that differs most from the last few states.
    Exploration,
    /// The facts that have gone with good results: Statistical Symbol Counting.
    Symbols,
    /// A higher score.
    Score,
}

impl Strategy {
    /// Each, with its name.
    pub const ALL: [(Strategy, &str); 7] = [
        (Strategy::Random, "random"),
        (Strategy::Goal, "goal"),
        (Strategy::History, "history"),
        (Strategy::Mobility, "mobility"),
        (Strategy::Exploration, "exploration"),
        (Strategy::Symbols, "symbols"),
        (Strategy::Score, "score"),
    ];
    /// The most actions whose successors are compared in one turn.
    pub const TRIED: usize = 12;

    /// Whether it compares successors.
    fn looks_ahead(self) -> bool {
        !matches!(self, Strategy::Random | Strategy::History)
    }

    /// Draws whether it guides this turn, which is otherwise played at random.
    #[inline]
    pub fn guides(self, rng: &mut Rng) -> bool {
        self == Strategy::History || self != Strategy::Random && rng.chance(GUIDED)
    }
}

/// The options of `portfolio` or `uct`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Portfolio {
    /// The strategies to choose from.
    pub strategies: Vec<Strategy>,
    /// The constant of the tree's UCB.
    pub exploration: f32,
    /// The most memory that the tree may take, in bytes.
    pub memory: usize,
}

/// Makes an agent from a portfolio.
pub type Maker = fn(&Portfolio, &AgentSetup) -> Result<Box<dyn Agent>, PartError>;

/// The agents `portfolio` and `uct`, which differ only in their strategies.
pub fn parts(make: Maker) -> [AgentPart; 2] {
    let part = |name, about| {
        AgentPart::new(name, about, move |options, setup| make(&read(options)?, setup))
            .thinking()
            .option("exploration", "0.4", "UCB's constant")
            .option("memory_mb", "256", "the most that each thread's tree may take")
    };
    let names = format!("{:?}", Strategy::ALL.map(|(_, name)| name));
    let portfolio = part("portfolio", "Tree search that finds which of its playouts suit the game");
    [
        portfolio.option("strategies", &names, "the ways to play a playout"),
        part("uct", "The same as `portfolio`, with random playouts only"),
    ]
}

fn read(options: &Options) -> Result<Portfolio, PartError> {
    let has_choice = options.spec().option("strategies").is_some();
    let names = if has_choice { options.get("strategies")? } else { vec![String::from("random")] };
    let known = Strategy::ALL.map(|(_, name)| name);
    if let Some(name) = names.iter().find(|name| !known.contains(&name.as_str())) {
        return Err(options.refuse("strategies", suggest(name, known)));
    } else if names.is_empty() {
        return Err(options.refuse("strategies", "name at least one"));
    }
    let chosen = Strategy::ALL.iter().filter(|(_, known)| names.iter().any(|name| name == known));
    Ok(Portfolio {
        strategies: chosen.map(|&(strategy, _)| strategy).collect(),
        exploration: options.within("exploration", 0.0..=100.0)?,
        memory: options.within::<usize>("memory_mb", 1..=2047)? << 20,
    })
}

/// Chooses one seat's strategy for each simulation, by UCB.
///
/// A slow strategy leaves time for fewer simulations. So each is explored by the time that it has
/// had, and must win by more the slower it is and the less time there is.
pub struct Bandit {
    arms: Vec<Arm>,
    /// The recent mean payoff, which results are measured from since it shifts as the game goes on.
    usual: f32,
    /// The recent mean square of that measure.
    variance: f32,
    count: u32,
    /// The time that recent moves have had, in random simulations.
    time: f32,
    /// The part of that time that the arms' statistics cover.
    recent: f32,
}

#[derive(Clone, Copy)]
struct Arm {
    strategy: Strategy,
    trials: f32,
    /// The sum of the surprises.
    gain: f32,
    /// The simulations that have begun and not ended.
    pending: f32,
    /// How many times as slow as random play it is, and the logarithm of that.
    cost: f32,
    slowness: f32,
    /// For this move: the simulations, their steps, and the sum of their payoffs.
    used: (u64, u64, f64),
}

impl Arm {
    fn set_cost(&mut self, cost: f32) {
        (self.cost, self.slowness) = (cost, libm::logf(cost));
    }
}

impl Bandit {
    /// A bandit that has tried none of these. With none, it plays at random.
    pub fn new(strategies: impl IntoIterator<Item = Strategy>) -> Bandit {
        let arm = |strategy: Strategy| {
            let mut arm = Arm {
                strategy,
                trials: 0.0,
                gain: 0.0,
                pending: 0.0,
                cost: 1.0,
                slowness: 0.0,
                used: (0, 0, 0.0),
            };
            arm.set_cost(if strategy.looks_ahead() { 5.0 } else { 1.0 });
            arm
        };
        let mut arms = Vec::from_iter(strategies.into_iter().map(arm));
        arms.extend(arms.is_empty().then(|| arm(Strategy::Random)));
        Bandit { arms, usual: 0.5, variance: 0.25, count: 0, time: 1.0, recent: 0.0 }
    }

    /// The seat's recent mean payoff.
    pub fn usual(&self) -> f32 {
        self.usual
    }

    /// How far the seat's payoffs stray from the usual. Some games use little of the range from 0 to 1.
    pub fn spread(&self) -> f32 {
        self.variance.sqrt().max(0.02)
    }

    /// How much better than usual a payoff is, in spreads.
    pub fn surprise(&self, payoff: f32) -> f32 {
        ((payoff - self.usual) / self.spread()).clamp(-4.0, 4.0)
    }

    /// The strategy for a simulation that begins now.
    pub fn pick(&mut self) -> Strategy {
        let price = PRICE + HASTE / self.time.sqrt();
        let bound = |arm: &Arm| {
            let time = 1.0 + (arm.trials + arm.pending) * arm.cost;
            let owed = f32::from(time < LEAST * self.recent);
            arm.gain / (arm.trials + 4.0) - price * arm.slowness + WIDTH / time.sqrt() + 1e3 * owed
        };
        let (mut best, mut highest) = (0, f32::MIN);
        for (index, bound) in self.arms.iter().map(bound).enumerate() {
            if bound > highest {
                (best, highest) = (index, bound);
            }
        }
        self.arms[best].pending += 1.0;
        self.arms[best].strategy
    }

    /// Notes the end of a simulation of so many `plies`, in which looking ahead took `extra` more.
    pub fn learn(&mut self, strategy: Strategy, payoff: f32, plies: u32, extra: u32) {
        self.count = (self.count + 1).min(500);
        self.usual += (payoff - self.usual) / self.count as f32;
        let surprise = payoff - self.usual;
        self.variance += (surprise * surprise - self.variance) / (self.count + 20) as f32;
        let surprise = self.surprise(payoff);
        let Some(arm) = self.arms.iter_mut().find(|arm| arm.strategy == strategy) else { return };
        (arm.trials, arm.gain, arm.pending) =
            (arm.trials + 1.0, arm.gain + surprise, arm.pending - 1.0);
        (self.time, self.recent) = (self.time + arm.cost, self.recent + arm.cost);
        // Old results must fade within a long move too, as the other strategies learn.
        if arm.trials > 20_000.0 {
            self.recent *= KEPT;
            self.arms
                .iter_mut()
                .for_each(|arm| (arm.trials, arm.gain) = (arm.trials * KEPT, arm.gain * KEPT));
        }
        let Some(arm) = self.arms.iter_mut().find(|arm| arm.strategy == strategy) else { return };
        arm.used = (arm.used.0 + 1, arm.used.1 + u64::from(plies), arm.used.2 + f64::from(payoff));
        if strategy.looks_ahead() {
            let cost = 1.0 + extra as f32 / plies.max(1) as f32;
            arm.set_cost(arm.cost + (cost - arm.cost) / arm.trials.clamp(1.0, 10.0));
        }
    }

    /// Begins a new move. The simulations in progress are dropped, and count as trials that gained nothing.
    pub fn fade(&mut self) {
        (self.count, self.time) = (self.count.min(20), 1.0 + self.time * KEPT);
        self.recent *= KEPT;
        for arm in &mut self.arms {
            (arm.trials, arm.gain, arm.pending, arm.used) =
                ((arm.trials + arm.pending) * KEPT, arm.gain * KEPT, 0.0, (0, 0, 0.0));
        }
    }

    /// The use of each strategy since then.
    pub fn usage(&self) -> Vec<Usage> {
        let usage = |&Arm { strategy, used: (simulations, plies, payoff), .. }: &Arm| Usage {
            strategy: Strategy::ALL[strategy as usize].1.into(),
            simulations,
            plies,
            payoff,
        };
        self.arms.iter().map(usage).collect()
    }
}

#[cfg(test)]
mod tests {
    use bluffkit_core::Seed;

    use super::*;

    /// The share of simulations that go to `Goal`, if it wins so often and takes so many extra steps.
    fn share_of_goal(wins: f64, extra: u32, simulations: u32) -> f64 {
        let (mut bandit, mut rng) =
            (Bandit::new([Strategy::Random, Strategy::Goal]), Seed(1).rng());
        for _ in 0..simulations {
            let strategy = bandit.pick();
            let (wins, extra) = if strategy == Strategy::Goal { (wins, extra) } else { (0.5, 0) };
            bandit.learn(strategy, rng.chance(wins).into(), 10, extra);
        }
        bandit.usage()[1].simulations as f64 / f64::from(simulations)
    }

    #[test]
    fn the_bandit_takes_a_better_strategy_unless_it_is_far_slower() {
        assert!(share_of_goal(0.65, 0, 50_000) > 0.7);
        assert!(share_of_goal(0.4, 0, 50_000) < 0.2);
        assert!(share_of_goal(0.65, 1000, 50_000) < 0.2);
    }

    #[test]
    fn a_slow_strategy_is_taken_only_when_there_is_time() {
        assert!(share_of_goal(0.9, 40, 1000) < 0.2);
        assert!(share_of_goal(0.9, 40, 500_000) > 0.7);
    }
}
