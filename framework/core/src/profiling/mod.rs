//! Reading a player: percepts become evidence, and evidence becomes a belief.
//!
//! A [`FeatureExtractor`] knows one game and no learning; a [`Profiler`] knows no game. A
//! [`Method`] pairs them, and a [`Profile`] is what a method has learnt about one player.

mod belief;
mod episode;
mod evidence;
mod extractor;
mod labellings;
mod method;
mod profile;
mod profiler;
mod tells;
mod tracked;
mod trust;
mod uniform;
mod watcher;

pub use crate::label::{Label, LabelSet};
pub use belief::{Belief, BeliefError};
pub use episode::{Episode, Moment};
pub use evidence::{Decision, Evidence, Feature, Schema, Term};
pub use extractor::{Change, ExtractorPlan, FeatureExtractor};
pub use labellings::Labellings;
pub use method::Method;
pub use profile::{Profile, ProfileError};
pub use profiler::{Profiler, Reader, Reading};
pub use tells::{Tell, tells};
pub use tracked::Tracking;
pub use uniform::UniformBeliefs;
pub use watcher::{BeliefTracker, Watcher};
