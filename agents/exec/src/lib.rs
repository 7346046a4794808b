//! The agent `exec`: a program in any language, which is sent its seat's percepts as lines of JSON
//! and answers with actions. `docs/bots.md` has the protocol.
//!
//! ```
//! use bluffkit_core::Registry;
//!
//! let registry = Registry::with(&[bluffkit_toys::register, bluffkit_exec::register])?;
//! let game = registry.game(&"kuhn".parse()?)?;
//! let bot = registry.agent(&game, &r#"exec(command: "python3 bot.py", time_ms: 50)"#.parse()?)?;
//! assert!(bot.runs_programs());
//! # Ok::<(), bluffkit_core::PartError>(())
//! ```

mod command;
mod family;
mod process;

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use bluffkit_core::game::Perspective;
use bluffkit_core::parts::{AgentPart, AgentSetup, Options, Sources};
use bluffkit_core::playing::{AgentError, Policy, Progress};
use bluffkit_core::profiling::Belief;
use bluffkit_core::text::excerpt;
use bluffkit_core::{Action, Agent, PartError, Registry, Ruleset, Seat};
use serde_json::{Value, json};

use crate::process::Process;

/// Raised when a message changes its meaning. Fields may be added without it.
const PROTOCOL: u32 = 1;
/// How long one call of `think` waits.
const SLICE: Duration = Duration::from_millis(1);

/// Adds the agent.
pub fn register(registry: &mut Registry) -> Result<(), PartError> {
    registry.add_agent(
        AgentPart::new("exec", "A program in any language, over lines of JSON", make)
            .option("command", "None", "the program and its arguments, as a string or a list")
            .option("time_ms", "1000", "its time for each move")
            .option("grace_ms", "500", "how late an answer may be")
            .option("start_ms", "5000", "its extra time for its first move, and to end")
            .reading()
            .taking_every_belief()
            .running_programs()
            .with_sources(|options| Sources::command(command::words(options).unwrap_or_default())),
    )
}

fn make(options: &Options, setup: &AgentSetup) -> Result<Box<dyn Agent>, PartError> {
    let ms = |name| options.within::<u64>(name, 0..=3_600_000);
    let start = json!({
        "type": "start",
        "protocol": PROTOCOL,
        "game": setup.game.spec(),
        "seats": setup.game.info().seats,
        "seat": setup.seat,
        // Not every language reads 64 bits from JSON.
        "seed": setup.seed.0 as u32,
        "time_ms": ms("time_ms")?,
    });
    Ok(Box::new(Exec {
        command: command::words(options)?,
        limit: Duration::from_millis(ms("time_ms")? + ms("grace_ms")?),
        start: (start, Duration::from_millis(ms("start_ms")?)),
        game: setup.game.clone(),
        seat: setup.seat,
        view: setup.game.view(setup.seat),
        log: Vec::new(),
        percepts: Vec::new(),
        beliefs: BTreeMap::new(),
        process: None,
        asked: None,
        answer: None,
    }))
}

struct Exec {
    command: Vec<String>,
    limit: Duration,
    /// The first message, and the time for starting up or ending.
    start: (Value, Duration),
    game: Ruleset,
    seat: Seat,
    view: Box<dyn Perspective>,
    /// What the program has not been sent yet.
    log: Vec<String>,
    percepts: Vec<Vec<u8>>,
    beliefs: BTreeMap<u8, Vec<Vec<f64>>>,
    /// It is started at the seat's first turn.
    process: Option<Process>,
    /// When this move was asked for, and the time allowed.
    asked: Option<(Instant, Duration)>,
    answer: Option<Result<Answer, String>>,
}

struct Answer {
    action: Action,
    /// The odds by which it was drawn, if the program says. They are read only when they are needed.
    policy: Value,
}

impl Exec {
    fn wait(&mut self) -> Result<Answer, AgentError> {
        loop {
            self.think(1);
            if let Some(answer) = self.answer.take() {
                self.asked = None;
                return answer.map_err(AgentError::Other);
            }
        }
    }

    fn news(&mut self, kind: &str) -> Value {
        let (log, percepts) = (std::mem::take(&mut self.log), std::mem::take(&mut self.percepts));
        json!({"type": kind, "log": log, "percepts": percepts})
    }

    fn question(&mut self) -> Value {
        let (mut legal, mut question) = (Vec::new(), self.news("turn"));
        self.view.legal(&mut legal);
        question["legal"] =
            legal.iter().map(|&action| self.game.name(self.seat.into(), action)).collect();
        question["scene"] = json!(self.view.scene(&[]).into_scene());
        question["beliefs"] = json!(self.beliefs);
        question
    }

    /// Asks for a move if it has not yet, and waits a little for it.
    fn poll(&mut self) -> Result<Option<Answer>, String> {
        let question = self.asked.is_none().then(|| self.question());
        let was_running = self.process.is_some();
        let (process, extra) = match &mut self.process {
            Some(process) => (process, Duration::ZERO),
            none => {
                let process = none.insert(Process::start(&self.command)?);
                process.send(&self.start.0);
                (process, self.start.1)
            }
        };
        if let Some(question) = question {
            if was_running && let Some(line) = process.receive(Duration::ZERO)? {
                return Err(
                    process.blame(format!("wrote `{}`, which was not asked for", excerpt(&line)))
                );
            }
            process.send(&question);
        }
        let &mut (asked, limit) = self.asked.get_or_insert((Instant::now(), self.limit + extra));
        let is_late = asked.elapsed() > limit;
        match process.receive(SLICE)? {
            None if is_late => {
                Err(process.blame(format!("did not answer within {} ms", limit.as_millis())))
            }
            None => Ok(None),
            Some(line) => read(&*self.view, &line).map(Some).map_err(|cause| process.blame(cause)),
        }
    }
}

fn read(view: &dyn Perspective, line: &str) -> Result<Answer, String> {
    let mut answer: Value = serde_json::from_str(line).unwrap_or_default();
    let Some(name) = answer["action"].as_str() else {
        return Err(format!(r#"answered `{}`, which is not {{"action": "..."}}"#, excerpt(line)));
    };
    Ok(Answer { action: legal(view, name)?, policy: answer["policy"].take() })
}

fn read_policy(view: &dyn Perspective, policy: &Value, drawn: Action) -> Result<Policy, String> {
    let weighed = |(name, weight): (&String, &Value)| {
        Ok((legal(view, name)?, weight.as_f64().unwrap_or(f64::NAN)))
    };
    let weights = policy
        .as_object()
        .into_iter()
        .flatten()
        .map(weighed)
        .collect::<Result<Vec<_>, String>>()?;
    Policy::from_weights(weights).filter(|policy| policy.probability(drawn) > 0.0).ok_or_else(|| {
        format!(
            r#"gave the policy `{}`, which is not {{"ACTION": PROBABILITY, ...}} with its action among them"#,
            excerpt(&policy.to_string())
        )
    })
}

fn legal(view: &dyn Perspective, name: &str) -> Result<Action, String> {
    let action = view.interpret(name).ok().filter(|&action| view.allows(action));
    action.ok_or_else(|| format!("chose `{}`, which is not legal", excerpt(name)))
}

impl Agent for Exec {
    fn observe(&mut self, percept: &[u8]) -> Result<(), AgentError> {
        self.log.extend(self.view.narrate(percept));
        self.percepts.push(percept.into());
        Ok(self.view.observe(percept)?)
    }

    fn believe(&mut self, subject: Seat, belief: &Belief) {
        self.beliefs
            .insert(subject.0, belief.marginals().outer_iter().map(|row| row.to_vec()).collect());
    }

    fn think(&mut self, _: u64) -> Progress {
        if self.answer.is_none() {
            self.answer = self.poll().transpose();
        }
        if self.answer.is_some() { Progress::Done } else { Progress::More }
    }

    fn finish(&mut self, payoff: f32) {
        let mut farewell = self.news("end");
        farewell["payoff"] = payoff.into();
        self.process.iter_mut().for_each(|process| process.dismiss(&farewell, self.start.1));
    }

    fn best(&mut self) -> Result<Action, AgentError> {
        Ok(self.wait()?.action)
    }

    fn policy(&mut self) -> Result<Policy, AgentError> {
        match self.wait()? {
            Answer { action, policy: Value::Null } => Ok(Policy::certain(action)),
            Answer { action, policy } => read_policy(&*self.view, &policy, action)
                .map_err(|cause| AgentError::Other(format!("the program {cause}"))),
        }
    }
}
