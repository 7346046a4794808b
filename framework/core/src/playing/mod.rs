//! Playing a game: the referee who knows everything, and the agents who do not.

mod agent;
mod bot;
mod host;
mod referee;

pub use agent::{Agent, AgentError, Candidate, Progress};
pub use bot::{AgentPlan, Bot, Budget};
pub use host::{Host, Job};
pub use referee::{Referee, Refusal};
