//! What every profiler must get right, tried on invented evidence.

use bluffkit_core::profiling::{
    Belief, Decision, Episode, Evidence, Feature, Label, LabelSet, Moment, Reading, Schema, Term,
};
use bluffkit_core::{Broken, Profiler, Registry, Rng, Seed, Spec};
use serde::Serialize;

use crate::{Checked, Failure, ensure, evidence, words};

const GAMES: usize = 12;
const MOMENTS: usize = 4;

/// How a profiler that passed did on a player with a plain tell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ProfilerReport {
    /// The share of labels that it got wrong. Chance gets a half wrong.
    pub error: f64,
}

/// A kind of evidence.
struct Case {
    name: &'static str,
    objects: usize,
    labels: usize,
    /// Whether the rules fix how many objects have each label.
    is_counted: bool,
    /// The labels that ever occur.
    used: usize,
    /// Whether features vary, and give the label away.
    tells: bool,
}

const PLAIN: Case =
    Case { name: "two labels", objects: 8, labels: 2, is_counted: true, used: 2, tells: true };
const CASES: [Case; 6] = [
    PLAIN,
    Case { name: "constant features", tells: false, ..PLAIN },
    Case { name: "one class only", is_counted: false, used: 1, ..PLAIN },
    Case { name: "one object", objects: 1, labels: 6, is_counted: false, used: 6, ..PLAIN },
    Case {
        name: "labels with no fixed counts",
        objects: 4,
        labels: 3,
        is_counted: false,
        used: 3,
        ..PLAIN
    },
    Case { name: "too many labellings to list", objects: 20, labels: 5, used: 5, ..PLAIN },
];

/// Tests that a profiler's scores are finite and fit the evidence, that it repeats, and that it
/// reads alike after saving and loading.
pub fn profiler(registry: &Registry, spec: &Spec, seed: Seed) -> Result<ProfilerReport, Failure> {
    let mut errors = Vec::new();
    for case in &CASES {
        let make = || registry.profiler(spec, case.schema()).map_err(words);
        let checked = Broken::catch_all(|| check(case, &make, &mut seed.rng())).flatten();
        errors.push(checked.map_err(|cause| format!("with {}, {cause}", case.name))?);
    }
    Ok(ProfilerReport { error: errors[0] })
}

fn check(
    case: &Case,
    make: &dyn Fn() -> Checked<Box<dyn Profiler>>,
    rng: &mut Rng,
) -> Checked<f64> {
    let games: Vec<Episode> = (0..=GAMES).map(|_| case.episode(rng)).collect();
    let (test, [mut first, mut second, mut loaded]) = (&games[GAMES], [make()?, make()?, make()?]);
    let (mut early, untaught) = (first.reader(), read(&mut *first, test)?);
    for (index, game) in games[..GAMES].iter().enumerate() {
        first.learn(game);
        second.learn(game);
        if index == 0 {
            read(&mut *first, test)?;
            read(&mut *second, test)?;
        }
    }
    let is_unmoved =
        test.moments.iter().zip(&untaught).all(|(m, old)| early.read(&m.evidence) == *old);
    ensure(is_unmoved, "a reader changes when its profiler learns")?;
    loaded.load(&first.save()).map_err(|error| format!("it cannot load what it saved: {error}"))?;
    let readings = read(&mut *first, test)?;
    ensure(read(&mut *second, test)? == readings, "the same games give different scores")?;
    ensure(read(&mut *loaded, test)? == readings, "it reads differently after saving and loading")?;

    let (mut skipping, last) = (first.reader(), &test.moments[MOMENTS - 1]);
    test.moments[..MOMENTS - 1].iter().for_each(|moment| skipping.skip(&moment.evidence));
    ensure(
        skipping.read(&last.evidence) == readings[MOMENTS - 1],
        "`skip` is not the same as `read`",
    )?;
    first.describe(&case.schema());
    let saved = first.save();
    for damaged in [&saved[..saved.len() / 2], &[0xFF; 16], &[]] {
        // Any answer will do, but a panic will not.
        make()?.load(damaged).ok();
    }
    let belief = Belief::new(&last.evidence, &readings[MOMENTS - 1], 1.0, rng).map_err(words)?;
    Ok(belief.mistakes(&last.evidence, &last.truth) / last.evidence.in_play().count().max(1) as f64)
}

fn read(profiler: &mut dyn Profiler, game: &Episode) -> Checked<Vec<Reading>> {
    let mut reader = profiler.reader();
    let read = |moment: &Moment| {
        let reading = reader.read(&moment.evidence);
        let belief =
            Belief::new(&moment.evidence, &reading, 1.0, &mut Seed(0).rng()).map_err(words)?;
        belief
            .labellings()
            .try_for_each(|(labels, _)| evidence::check_labels(&moment.evidence, labels))?;
        Ok(reading)
    };
    game.moments.iter().map(read).collect()
}

impl Case {
    fn schema(&self) -> Schema {
        let features =
            vec![Feature::setup("place", ""), Feature::new("tell", ""), Feature::new("noise", "")];
        let mut schema =
            Schema::new("object", &["a", "b", "c", "d", "e", "f"][..self.labels], features);
        schema.decision_features = vec!["moves".into()];
        schema
    }

    fn episode(&self, rng: &mut Rng) -> Episode {
        let mut truth: Vec<Label> = (0..self.objects)
            .map(|object| if self.is_counted { object } else { rng.below(self.used) })
            .map(|label| Label((label % self.used) as u8))
            .collect();
        rng.shuffle(&mut truth);
        let count = self.is_counted.then_some((self.objects / self.labels) as u16);
        let mut evidence = Evidence::blank(self.objects, 3, vec![count; self.labels]);
        let moment = |index: usize| {
            for (mut row, label) in
                evidence.rows.outer_iter_mut().zip(&truth).filter(|_| self.tells)
            {
                [row[0], row[1], row[2]] =
                    [label.0, label.0, 0].map(f32::from).map(|x| x + 0.3 * rng.unit() as f32);
            }
            if index == 2 && self.objects > 2 {
                (evidence.possible[0], evidence.live[0]) = (LabelSet::only(truth[0]), false);
            }
            let movers: Vec<usize> = evidence.in_play().collect();
            let keenness =
                movers.iter().map(|&o| 1.0 + f64::from(truth[o].0 * 3 * u8::from(self.tells)));
            let term = |(option, &object)| Term {
                option,
                object: object as u16,
                needs: LabelSet::all(self.labels),
            };
            let mut rows = Evidence::blank(movers.len(), 1, Vec::new()).rows;
            rows.fill(1.0);
            let (options, taken) = (movers.len() as u16, rng.weighted(keenness) as u16);
            evidence.decision = Some(Decision {
                options,
                taken,
                terms: (0..).zip(&movers).map(term).collect(),
                rows,
            });
            Moment::new(evidence.clone(), truth.clone())
        };
        Episode { moments: (0..MOMENTS).map(moment).collect() }
    }
}
