//! Makes a profiler of any classifier that is fitted to all its rows at once.

use std::collections::VecDeque;
use std::sync::Arc;

use bluffkit_core::parts::{Options, ProfilerPart};
use bluffkit_core::profiling::{Episode, Evidence, Label, Moment, Reader, Reading, Schema};
use bluffkit_core::{PartError, Profiler, Wire, WireError};
use ndarray::Array2;
use serde::{Deserialize, Serialize};

use crate::Dataset;
use crate::dataset::{Scaler, Scaling};

const FORMAT: u8 = 1;
/// For tests of trust, the classifier is fitted again only after this many more games.
const REFIT: u64 = 8;

/// A way to fit a classifier.
pub trait Learner: Send + Sync + 'static {
    /// Fits rows that have at least two different labels.
    fn fit(&self, data: Dataset) -> Box<dyn Classifier>;
}

/// A fitted classifier.
pub trait Classifier: Send + Sync {
    /// Writes a score for each label; higher is likelier.
    fn score(&self, row: &[f32], scores: &mut [f32]);
    /// The same for several rows, where that is faster than one by one.
    fn score_all(&self, rows: &Array2<f32>, scores: &mut Array2<f32>) {
        for (row, mut row_scores) in rows.rows().into_iter().zip(scores.rows_mut()) {
            Option::zip(row.as_slice(), row_scores.as_slice_mut())
                .into_iter()
                .for_each(|(row, row_scores)| self.score(row, row_scores));
        }
    }
    /// The classifier, for a person to read.
    fn describe(&self, schema: &Schema) -> String;
}

/// The part for a learner, with the options `scaling`, `snapshots` and `memory`.
pub fn part<L: Learner>(
    name: &str,
    about: &str,
    scaling: &str,
    make: impl Fn(&Options) -> Result<L, PartError> + Send + Sync + 'static,
) -> ProfilerPart {
    let part = ProfilerPart::new(name, about, move |options, setup| {
        Ok(Box::new(Batch {
            learner: make(options)?,
            shape: (setup.schema.features.len(), setup.schema.labels.len()),
            scaling: Scaling::read(options)?,
            snapshots: options.within("snapshots", 0..=100)?,
            memory: options.within("memory", 1..=100_000)?,
            recent: RecentGames::default(),
            fitted: None,
        }) as _)
    });
    part.option("scaling", scaling, Scaling::ABOUT)
        .option(
            "snapshots",
            "1",
            "how many mid-game moments it learns from, beside each game's end",
        )
        .option("memory", "100", "how many of the latest games it is fitted to")
}

/// One moment's rows, end to end, and their labels.
type Group = (Vec<f32>, Vec<Label>);
type Fit = Option<Arc<(Scaler, Box<dyn Classifier>)>>;

#[derive(Clone, Default, Serialize, Deserialize)]
struct RecentGames {
    seen: u64,
    latest: VecDeque<Vec<Group>>,
}

struct Batch<L> {
    learner: L,
    /// The numbers of features and labels.
    shape: (usize, usize),
    scaling: Scaling,
    snapshots: usize,
    memory: usize,
    recent: RecentGames,
    /// The last fit, and after how many games it was made.
    fitted: Option<(u64, Fit)>,
}

impl<L: Learner> Batch<L> {
    /// The classifier as it was after `games`, if there was anything to tell apart by then.
    fn fit_after(&mut self, games: u64) -> Fit {
        if self.fitted.as_ref().is_none_or(|(after, _)| *after != games) {
            let end = self.recent.latest.len().saturating_sub((self.recent.seen - games) as usize);
            let mut data = Dataset::new(self.shape.0, self.shape.1);
            for (rows, truth) in
                self.recent.latest.range(end.saturating_sub(self.memory)..end).flatten()
            {
                data.add_group(rows, truth);
            }
            let has_two_labels = data.truth().windows(2).any(|pair| pair[0] != pair[1]);
            let fit = has_two_labels
                .then(|| Arc::new((data.rescale(self.scaling), self.learner.fit(data))));
            self.fitted = Some((games, fit));
        }
        self.fitted.as_ref().and_then(|(_, fit)| fit.clone())
    }

    fn reader_after(&mut self, games: u64) -> Box<dyn Reader> {
        let Some(fit) = self.fit_after(games) else { return Box::new(Reading::uniform) };
        Box::new(move |evidence: &Evidence| {
            let unknown = |&object: &usize| evidence.possible[object].single().is_none();
            let objects = Vec::from_iter((0..evidence.objects()).filter(unknown));
            let mut rows = Array2::zeros((objects.len(), evidence.rows.ncols()));
            for (mut row, &object) in rows.rows_mut().into_iter().zip(&objects) {
                row.assign(&evidence.rows.row(object));
                row.as_slice_mut().into_iter().for_each(|row| fit.0.apply(row));
            }
            let mut found = Array2::zeros((objects.len(), evidence.labels()));
            if !objects.is_empty() {
                fit.1.score_all(&rows, &mut found);
            }
            let mut scores = Array2::zeros((evidence.objects(), evidence.labels()));
            objects.iter().zip(found.rows()).for_each(|(&at, row)| scores.row_mut(at).assign(&row));
            Reading::Scores(scores)
        })
    }
}

impl<L: Learner> Profiler for Batch<L> {
    fn learn(&mut self, episode: &Episode) {
        let group = |moment: &Moment, objects: Vec<usize>| {
            let rows = objects.iter().flat_map(|&object| moment.evidence.rows.row(object).to_vec());
            (rows.collect(), objects.iter().map(|&object| moment.truth[object]).collect())
        };
        let middles = episode.spread(self.snapshots).map(|index| &episode.moments[index]);
        let middles = episode.lessons(middles);
        let end = episode.end().filter(|_| middles.iter().all(|m| !m.evidence.is_lesson));
        let middles =
            middles.iter().map(|moment| group(moment, moment.evidence.in_play().collect()));
        let end = end.map(|end| group(end, (0..end.truth.len()).collect()));
        self.recent.latest.push_back(middles.chain(end).collect());
        self.recent.seen += 1;
        if self.recent.latest.len() > self.memory + REFIT as usize {
            self.recent.latest.pop_front();
        }
    }

    fn reader(&mut self) -> Box<dyn Reader> {
        self.reader_after(self.recent.seen)
    }

    fn rough_reader(&mut self) -> Box<dyn Reader> {
        let seen = self.recent.seen;
        self.reader_after(if seen < 2 * REFIT { seen } else { seen - seen % REFIT })
    }

    fn save(&self) -> Vec<u8> {
        (FORMAT, self.recent.clone()).to_wire()
    }

    fn load(&mut self, saved: &[u8]) -> Result<(), WireError> {
        let (format, recent): (u8, RecentGames) = Wire::decode(saved)?;
        let fits = |(rows, truth): &Group| {
            rows.len() == truth.len() * self.shape.0
                && truth.iter().all(|l| l.index() < self.shape.1)
        };
        if format != FORMAT || !recent.latest.iter().flatten().all(fits) {
            return Err(WireError::new("the rows have another version or shape"));
        }
        (self.recent, self.fitted) = (recent, None);
        Ok(())
    }

    fn describe(&mut self, schema: &Schema) -> String {
        let fit = self.fit_after(self.recent.seen);
        fit.map_or("It has nothing to tell apart yet.".into(), |fit| fit.1.describe(schema))
    }
}
