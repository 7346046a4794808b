//! Follows the match on a thread of its own, so that each reply is legal and in time whatever the
//! agent is doing, and remembers the replies for requests that come again.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result, anyhow};
use bluffkit_core::text::excerpt;
use bluffkit_core::{Broken, Registry, Ruleset, Seed};
use bluffkit_gdl::protocol::{Follower, News, Request};
use serde_json::json;
use tokio::sync::oneshot;

use super::clock::{Clock, until};
use super::player::{Start, Task, Turn};
use super::sheet;
use crate::output::{note, say};

/// In GDL-II a game that fits is sought for this long even on a shorter clock. The server replaces
/// a late move just as it does an illegal one.
const SHORTEST_SEARCH: Duration = Duration::from_secs(2);
const NO_MATCH: &str = "that match is over, or never began";

pub(super) struct Job {
    pub(super) request: Request,
    pub(super) clock: Clock,
    pub(super) reply: oneshot::Sender<Result<String, String>>,
}

pub(super) struct Timekeeper {
    registry: Registry,
    seed: Seed,
    prints_json: bool,
    tasks: Sender<Task>,
    current: Option<CurrentMatch>,
    /// Each request of the latest match that was obeyed, with its reply.
    replies: Vec<(Request, String)>,
}

struct CurrentMatch {
    follower: Follower,
    role: String,
    /// Brings the grounded game, which is quicker to follow, if that is ready before the first move.
    grounded: Option<Receiver<Ruleset>>,
}

impl Timekeeper {
    pub(super) fn new(
        registry: Registry,
        seed: Seed,
        prints_json: bool,
        tasks: Sender<Task>,
    ) -> Timekeeper {
        Timekeeper { registry, seed, prints_json, tasks, current: None, replies: Vec::new() }
    }

    /// Works until the dispatcher is dropped.
    pub(super) fn work(mut self, jobs: &Receiver<Job>) {
        for Job { request, clock, reply } in jobs {
            let answer = Broken::catch_all(|| self.answer(request, clock));
            let answer = answer.map_err(|cause| anyhow!(cause)).flatten();
            // The dispatcher does not wait for a slow start.
            reply.send(answer.map_err(|error| format!("{error:#}"))).ok();
        }
    }

    fn answer(&mut self, request: Request, clock: Clock) -> Result<String> {
        if let Some(reply) = self.certain_repeat(&request) {
            return Ok(reply);
        }
        let obeyed = match &request {
            Request::Start { id, role, rules, .. } => self.start(id, role, rules, clock),
            Request::Play { news, .. } => self.play(news, clock),
            Request::Stop { id, news } => self.stop(id, news),
            _ => self.abort(),
        };
        // The same moves may be made twice running, so they are a repeat only if they cannot be.
        let earlier = || self.replies.iter().rfind(|(earlier, _)| *earlier == request);
        match obeyed {
            Ok(reply) => {
                self.replies.push((request, reply.clone()));
                Ok(reply)
            }
            Err(error) => earlier().map(|(_, reply)| reply.clone()).ok_or(error),
        }
    }

    /// The earlier reply to a request that says which turn it is for.
    fn certain_repeat(&self, request: &Request) -> Option<String> {
        let follower = &self.current.as_ref()?.follower;
        let turn = |request: &Request| match request {
            Request::Play { news, .. } => follower.turn_of(news),
            _ => None,
        };
        let asked = turn(request)?;
        let (_, reply) = self.replies.iter().find(|(earlier, _)| turn(earlier) == Some(asked))?;
        Some(reply.clone())
    }

    fn assign(&self, task: Task) -> Result<()> {
        self.tasks.send(task).map_err(|_| anyhow!("the player has stopped"))
    }

    fn start(&mut self, id: &str, role: &str, rules: &str, clock: Clock) -> Result<String> {
        self.current = None;
        self.replies.clear();
        // Grounding may outlast any clock, so it is left to the agent's thread.
        let follower = Follower::new(&sheet(&self.registry, rules, 0.0)?, role, self.seed)?;
        let ((to_ground, grounded), (to_ready, ready)) = (mpsc::channel(), mpsc::channel());
        let (rules, seat) = (rules.into(), follower.seat());
        self.assign(Task::Start(Start {
            rules,
            seat,
            clock,
            grounded: to_ground,
            ready: to_ready,
        }))?;
        ready.recv_timeout(until(clock.cutoff)).unwrap_or(Ok(()))?;
        note(format_args!("Match {} begins, as {}.", excerpt(id), excerpt(role)));
        self.current = Some(CurrentMatch { follower, role: role.into(), grounded: Some(grounded) });
        Ok("ready".into())
    }

    fn play(&mut self, news: &News, clock: Clock) -> Result<String> {
        let CurrentMatch { follower, role, grounded } = self.current.as_mut().context(NO_MATCH)?;
        if let Some(game) = grounded.take().and_then(|coming| coming.try_recv().ok()) {
            *follower = Follower::new(&game, role, self.seed)?;
        }
        let search_ends = clock.deadline.max(clock.began + SHORTEST_SEARCH);
        let percepts = follower.hear(news, &|| Instant::now() < search_ends)?;
        let legal = follower.legal();
        let first = legal.first().context("by the rules, the game is over")?;
        let (to_choice, choice) = mpsc::channel();
        let turn = Turn { percepts, clock, choice: (legal.len() > 1).then_some(to_choice) };
        self.tasks.send(Task::Turn(turn)).ok();
        let chosen = choice.recv_timeout(until(clock.cutoff));
        if chosen == Err(RecvTimeoutError::Timeout) && legal.len() > 1 {
            note("The clock is nearly out, so any legal move is sent.");
        }
        let (_, text) = legal.iter().find(|(action, _)| Ok(*action) == chosen).unwrap_or(first);
        follower.sent(text);
        Ok(text.clone())
    }

    fn stop(&mut self, id: &str, news: &News) -> Result<String> {
        let goal = self.current.as_mut().context(NO_MATCH)?.follower.finish(news)?;
        self.current = None;
        self.assign(Task::End)?;
        let score = goal.map_or(String::new(), |goal| format!(": it scored {goal}"));
        note(format_args!("Match {} is over{score}.", excerpt(id)));
        if self.prints_json {
            say!("{}", json!({"match": id, "goal": goal}))?;
        }
        Ok("done".into())
    }

    fn abort(&mut self) -> Result<String> {
        self.current = None;
        self.assign(Task::End)?;
        Ok("aborted".into())
    }
}
