//! Naming, configuring and finding the parts that make up a program.

mod any;
mod error;
pub(crate) mod lookup;
mod options;
mod part;
mod registry;
mod ruleset;
mod selection;
mod setup;
mod sources;
mod spec;
mod training;

pub use any::AnyPart;
pub use error::PartError;
pub use options::{OptionInfo, Options};
pub use part::{
    AgentPart, ExtractorPart, GamePart, Kind, Listing, Part, ProfilerPart, TrainerPart,
    TransportPart,
};
pub use registry::{FileReader, Register, Registry};
pub use ruleset::Ruleset;
pub use selection::Selection;
pub use setup::{AgentSetup, ExtractorSetup, ProfilerSetup};
pub use sources::{Provenance, Sources};
pub use spec::Spec;
pub use training::{Example, Monitor, Training, Verdict};
