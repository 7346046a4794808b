//! An extractor and a profiler, paired for one game.

use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::{Change, Episode, ExtractorPlan, FeatureExtractor, Moment, Profile, Profiler, Schema};
use crate::game::Capability;
use crate::parts::lookup::is_from_plugin;
use crate::parts::{Kind, Listing, Options, PartError, ProfilerPart, ProfilerSetup};
use crate::records::{Origin, Record, RecordError};
use crate::{Referee, Ruleset, Seat, Seed, Spec, Wire};

/// A way to read the players of one game. [`Registry::method`](crate::Registry::method) makes one.
#[derive(Clone)]
pub struct Method {
    game: Ruleset,
    extractor: ExtractorPlan,
    profiler: (ProfilerPart, Options),
    schema: Arc<Schema>,
    prior: Option<Arc<[u8]>>,
}

impl Method {
    pub(crate) fn new(
        game: &Ruleset,
        extractor: ExtractorPlan,
        profiler: (ProfilerPart, Options),
        prior: Option<Arc<[u8]>>,
    ) -> Result<Method, PartError> {
        if !game.can(Capability::Labels) {
            return Err(extractor.options.unfit(format!("`{}` has no hidden labels", game.id())));
        }
        let schema = Arc::new(extractor.make(game, Seat(0), Seat(0).next(game.seats()))?.schema());
        let method = Method { game: game.clone(), extractor, profiler, schema, prior };
        method.profiler()?;
        Ok(method)
    }

    /// The game.
    pub fn game(&self) -> &Ruleset {
        &self.game
    }

    /// The extractor, with every option spelt out.
    pub fn extractor_spec(&self) -> &Spec {
        self.extractor.options.spec()
    }

    /// The profiler, with every option spelt out.
    pub fn profiler_spec(&self) -> &Spec {
        self.profiler.1.spec()
    }

    /// The options of its extractor and its profiler.
    pub fn all_options(&self) -> [&Options; 2] {
        [&self.extractor.options, &self.profiler.1]
    }

    /// The parts that a program must have to use it.
    pub fn needs(&self) -> [(Kind, &Listing); 2] {
        [
            (Kind::Extractor, self.extractor.part.listing()),
            (Kind::Profiler, self.profiler.0.listing()),
        ]
    }

    /// The shape of the evidence.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// The same method, starting from no population prior.
    pub fn without_prior(&self) -> Method {
        Method { prior: None, ..self.clone() }
    }

    /// A hash of everything that a saved profile depends on.
    pub(super) fn fingerprint(&self) -> [u8; 8] {
        let (game, version) = (self.game.id(), self.game.info().rules_version);
        let names = format!("{game} {version} {} {}", self.extractor_spec(), self.profiler_spec());
        let provider = if is_from_plugin(&self.game) == Some(true) { " plugin" } else { "" };
        let hash = Sha256::new().chain_update(names + provider).chain_update(self.schema.to_wire());
        let hash = self
            .extractor
            .options
            .files()
            .chain(self.profiler.1.files())
            .fold(hash, Sha256::chain_update);
        let digest = hash.chain_update(self.prior.as_deref().unwrap_or_default()).finalize();
        std::array::from_fn(|i| digest[i])
    }

    /// The profile of a player who has not been seen yet.
    pub fn profile(&self) -> Result<Profile, PartError> {
        Ok(Profile::new(self.clone(), self.profiler()?))
    }

    /// An extractor for one game.
    pub fn extractor(
        &self,
        observer: Seat,
        subject: Seat,
    ) -> Result<Box<dyn FeatureExtractor>, PartError> {
        self.extractor.make(&self.game, observer, subject)
    }

    /// What the next seat saw of `subject` in a finished game, with the truth. `game` is the
    /// record's own rule set, whose options may differ from this method's.
    pub fn episode(
        &self,
        game: &Ruleset,
        record: &Record,
        subject: Seat,
    ) -> Result<Episode, RecordError> {
        if is_from_plugin(game) != is_from_plugin(&self.game) {
            return Err(RecordError::Inconsistent(format!(
                "it is of another game named `{}`",
                game.id()
            )));
        }
        let observer = subject.next(game.seats());
        let mut extractor = self.extractor.make(game, observer, subject)?;
        let mut referee = Referee::new(game, Seed(0));
        let (mut episode, mut origin) = (Episode::default(), None);
        let steps = if record.unopened.contains(&subject) { &[] } else { &record.steps[..] };
        for (index, step) in steps.iter().enumerate() {
            referee.replay(step)?;
            let truth = referee.labels(subject);
            for percept in referee.news(observer) {
                let change = extractor.observe(percept)?;
                if change != Change::None && truth.len() == extractor.evidence().objects() {
                    let (evidence, truth) = (extractor.evidence().clone(), truth.clone());
                    let moved = change == Change::Moved;
                    origin.get_or_insert_with(|| Origin::new(record, subject, &truth));
                    let step = index + 1;
                    episode.moments.push(Moment { evidence, truth, moved, step, origin });
                }
            }
        }
        Ok(episode)
    }

    fn profiler(&self) -> Result<Box<dyn Profiler>, PartError> {
        let (part, options) = &self.profiler;
        part.make(
            options,
            &ProfilerSetup { schema: self.schema.clone(), prior: self.prior.clone() },
        )
    }
}
