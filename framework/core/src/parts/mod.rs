//! Naming, configuring and finding the parts that make up a program.

mod any;
mod cache;
mod error;
mod listing;
pub(crate) mod lookup;
mod options;
mod part;
mod registry;
mod ruleset;
mod selection;
mod settings;
mod setup;
mod sources;
mod spec;
mod training;
mod weights;

pub use any::AnyPart;
pub use cache::{BuiltInCache, Cache};
pub use error::PartError;
pub use listing::{Kind, Listing, OptionInfo};
pub use options::{FileReader, Options};
pub use part::{
    AgentPart, ExtractorPart, GamePart, Part, ProfilerPart, TrainerPart, TransportPart,
};
pub use registry::{Register, Registry};
pub use ruleset::Ruleset;
pub use selection::Selection;
pub use settings::{Setting, SettingValue};
pub use setup::{AgentSetup, ExtractorSetup, ProfilerSetup};
pub use sources::{Provenance, Sources};
pub use spec::Spec;
pub use training::{Example, Monitor, Training, Verdict};
pub use weights::WeightStore;
