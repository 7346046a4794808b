//! Naming, configuring and finding the parts that make up a program.

mod error;
mod options;
mod part;
mod registry;
mod ruleset;
mod spec;

pub use error::PartError;
pub use options::{OptionInfo, Options};
pub use part::{
    AgentPart, AgentSetup, ExtractorPart, ExtractorSetup, GamePart, Kind, Listing, Part,
    ProfilerPart, ProfilerSetup, TrainerPart, Training, TransportPart,
};
pub use registry::{FileReader, Register, Registry};
pub use ruleset::Ruleset;
pub use spec::Spec;
