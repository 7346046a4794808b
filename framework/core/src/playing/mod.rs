//! Playing a game: the referee who knows everything, and the agents who do not.

mod agent;
mod bot;
mod budget;
mod driver;
mod host;
mod plan;
mod policy;
mod referee;

pub use agent::{Agent, AgentError, Candidate, Progress, Usage, most_supported};
pub use bot::{Bot, Effort};
pub use budget::Budget;
pub use driver::{Match, MatchError, Seating};
pub use host::{Host, Job, NoClock};
pub use plan::AgentPlan;
pub use policy::Policy;
pub use referee::{Referee, Refusal};
