//! The agent, which may take as long as it likes. Between requests it thinks ahead.

use std::sync::mpsc::{Receiver, Sender, TryRecvError};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use bluffkit_core::playing::{AgentPlan, Bot, Progress};
use bluffkit_core::{Action, Broken, Ruleset, Seat, Spec};
use bluffkit_lab::NativeHost;

use super::clock::{Clock, until};
use super::sheet;
use crate::context::{Context, Reading};
use crate::output::note;

/// How long it thinks before it looks at the clock and its tasks again.
const SLICE: Duration = Duration::from_millis(20);

pub(super) enum Task {
    Start(Start),
    Turn(Turn),
    End,
}

pub(super) struct Start {
    pub(super) rules: String,
    pub(super) seat: Seat,
    pub(super) clock: Clock,
    pub(super) grounded: Sender<Ruleset>,
    pub(super) ready: Sender<Result<()>>,
}

pub(super) struct Turn {
    pub(super) percepts: Vec<Vec<u8>>,
    pub(super) clock: Clock,
    /// Takes its action, if it has more than one.
    pub(super) choice: Option<Sender<Action>>,
}

pub(super) struct Player<'a> {
    context: &'a Context,
    agent: Spec,
    host: NativeHost,
    bot: Option<Bot>,
    /// Until when it may think ahead.
    expiry: Option<Instant>,
}

impl<'a> Player<'a> {
    pub(super) fn new(context: &'a Context, agent: Spec) -> Result<Player<'a>> {
        let player =
            Player { context, agent, host: NativeHost::default(), bot: None, expiry: None };
        // A mistake in the agent should show now, and not in a match.
        let rules = "(role r) (legal r m) (next t) (<= terminal (true t)) (goal r 0)";
        player.plan(&sheet(&context.registry, rules, 0.0)?)?;
        Ok(player)
    }

    fn plan(&self, game: &Ruleset) -> Result<AgentPlan> {
        let plan = |spec| self.context.agent(game, Some(spec), &Reading::default());
        let has_budget = ["time_ms", "nodes"].iter().any(|name| self.agent.option(name).is_some());
        match plan(&self.agent)? {
            given if has_budget || given.spec().option("time_ms").is_none() => Ok(given),
            _ => plan(&self.agent.clone().with("time_ms", 3_600_000)),
        }
    }

    /// Works until no more tasks can come. What it answers too late is heard by no one.
    pub(super) fn work(&mut self, tasks: &Receiver<Task>) {
        loop {
            let task = match tasks.try_recv() {
                Err(TryRecvError::Empty) if self.think_ahead() => continue,
                Err(_) => tasks.recv().ok(),
                Ok(task) => Some(task),
            };
            match task {
                None => return,
                Some(Task::End) => self.bot = None,
                Some(Task::Start(start)) => {
                    let started = caught(|| self.start(&start));
                    start.ready.send(started).unwrap_or_else(|late| complain(late.0));
                }
                Some(Task::Turn(turn)) => complain(caught(|| self.play(turn))),
            }
        }
    }

    /// Returns whether there was anything to think about.
    fn think_ahead(&mut self) -> bool {
        let Some(bot) = &mut self.bot else { return false };
        let is_useful = self.expiry.is_some_and(|expiry| Instant::now() < expiry)
            && Broken::catch_all(|| bot.ponder(&self.host, SLICE)) == Ok(Progress::More);
        self.expiry = self.expiry.filter(|_| is_useful);
        is_useful
    }

    fn start(&mut self, Start { rules, seat, clock, grounded, .. }: &Start) -> Result<()> {
        self.bot = None;
        // Half the clock leaves room for a machine that is slower than most.
        let seconds = (until(clock.deadline).as_secs_f64() / 2.0).clamp(0.1, 600.0);
        let game = sheet(&self.context.registry, rules, seconds)?;
        grounded.send(game.clone()).ok();
        self.bot = Some(self.plan(&game)?.seat(*seat, self.context.seed_or_any()?)?);
        self.expiry = Some(clock.deadline);
        while self.think_ahead() {}
        self.expiry = Some(clock.expiry);
        Ok(())
    }

    fn play(&mut self, Turn { percepts, clock, choice }: Turn) -> Result<()> {
        let Some(bot) = &mut self.bot else { return Ok(()) };
        self.expiry = Some(clock.expiry);
        percepts.iter().try_for_each(|percept| bot.observe(percept))?;
        let Some(choice) = choice.filter(|_| Instant::now() < clock.cutoff) else { return Ok(()) };
        let action = loop {
            if let Some(action) = bot.think(&self.host, SLICE.min(until(clock.deadline)))? {
                break action;
            } else if until(clock.deadline).is_zero() {
                break bot.conclude()?;
            }
        };
        choice.send(action).ok();
        Ok(())
    }
}

fn caught(work: impl FnOnce() -> Result<()>) -> Result<()> {
    Broken::catch_all(work).map_err(|cause| anyhow!(cause)).flatten()
}

fn complain(outcome: Result<()>) {
    if let Err(error) = outcome {
        note(format_args!("The agent failed, so any legal move is sent: {error:#}"));
    }
}
