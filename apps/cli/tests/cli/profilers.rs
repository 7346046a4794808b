//! What every built-in profiler must get right, on made-up evidence that belongs to no game.

use bluffkit_core::parts::{ExtractorPart, Kind};
use bluffkit_core::profiling::{
    Belief, Change, Decision, Episode, Evidence, Feature, Label, LabelSet, Method, Moment, Profile,
    ProfileError, Schema, Term,
};
use bluffkit_core::{FeatureExtractor, Registry, Rng, Seed, WireError};

const LABELS: usize = 3;
const LEARNERS: [&str; 8] = [
    "bayes",
    "prototype",
    "prototype(scaling: standard, metric: manhattan)",
    "knn",
    "ranking",
    "svm",
    "svm(kernel: linear)",
    "id3",
];

/// Stands in for an extractor, to give a method its schema.
struct Shape(Evidence, bool);

impl FeatureExtractor for Shape {
    fn schema(&self) -> Schema {
        let features = ["x", "y", "z"].map(|name| Feature::new(name, ""));
        let mut schema = Schema::new("thing", &["a", "b", "c"], features.into());
        schema.decision_features.extend(self.1.then(|| "chosen".into()));
        schema
    }

    fn observe(&mut self, _: &[u8]) -> Result<Change, WireError> {
        Ok(Change::None)
    }

    fn evidence(&self) -> &Evidence {
        &self.0
    }
}

fn method(extractor: &str, profiler: &str) -> Method {
    let mut registry = Registry::with(&bluffkit_parts::all()).unwrap();
    let is_tested = |name: &str| name == "uniform" || LEARNERS.contains(&name);
    assert!(registry.list(Kind::Profiler).iter().all(|part| is_tested(&part.name)));
    for (name, decides) in [("rows", false), ("decisions", true)] {
        let make = move |_: &_, _: &_| Ok(Box::new(Shape(blank(6), decides)) as _);
        registry.add_extractor(ExtractorPart::new(name, "", make)).unwrap();
    }
    let game = registry.game(&"ghosts".parse().unwrap()).unwrap();
    registry.method(&game, &extractor.parse().unwrap(), &profiler.parse().unwrap()).unwrap()
}

fn blank(objects: usize) -> Evidence {
    Evidence::blank(objects, LABELS, vec![Some((objects / LABELS) as u16); LABELS])
}

fn shuffled(objects: usize, rng: &mut Rng) -> Vec<Label> {
    let mut truth: Vec<Label> = (0..objects).map(|i| Label((i % LABELS) as u8)).collect();
    rng.shuffle(&mut truth);
    truth
}

/// A game in which each label raises one feature, counted on from `shift`.
fn telling(objects: usize, shift: usize, rng: &mut Rng) -> Episode {
    let (mut evidence, truth) = (blank(objects), shuffled(objects, rng));
    for ((object, feature), value) in evidence.rows.indexed_iter_mut() {
        let raised = (truth[object].index() + shift) % LABELS == feature;
        *value = rng.unit() as f32 + 2.0 * f32::from(raised);
    }
    Episode { moments: vec![Moment::new(evidence, truth)] }
}

/// A game with no features, in which objects labelled `a` are chosen most and `c` hardly ever.
fn choosing(objects: usize, rng: &mut Rng) -> Episode {
    let truth = shuffled(objects, rng);
    let moment = |_| {
        let mut evidence = blank(objects);
        let term = |object| Term { option: object, object, needs: LabelSet::all(LABELS) };
        evidence.decision = Some(Decision {
            options: objects as u16,
            taken: rng.weighted(truth.iter().map(|label| [20.0, 5.0, 0.1][label.index()])) as u16,
            terms: (0..objects as u16).map(term).collect(),
            rows: evidence.rows.clone().select(ndarray::Axis(1), &[0]) + 1.0,
        });
        Moment::new(evidence, truth.clone())
    };
    Episode { moments: (0..20 * objects).map(moment).collect() }
}

fn taught(method: &Method, games: impl IntoIterator<Item = Episode>) -> Profile {
    let mut profile = method.profile().unwrap();
    profile.learn_all(games).unwrap();
    profile
}

fn last_belief(profile: &mut Profile, game: &Episode) -> Belief {
    profile.read(game).unwrap().pop().unwrap()
}

/// The mean probability given to the true labels at the end of a game.
fn confidence(profile: &mut Profile, game: &Episode) -> f64 {
    let (belief, truth) = (last_belief(profile, game), &game.end().unwrap().truth);
    truth.iter().enumerate().map(|(o, &l)| belief.marginal(o, l)).sum::<f64>() / truth.len() as f64
}

#[test]
fn each_learns_three_labels_whether_labellings_are_listed_or_sampled() {
    for (profiler, objects) in LEARNERS.into_iter().flat_map(|p| [(p, 6), (p, 15)]) {
        let rng = &mut Seed(1).rng();
        let games: Vec<_> = (0..16).map(|_| telling(objects, 0, rng)).collect();
        let mut profile = taught(&method("rows", profiler), games);
        let confidence = confidence(&mut profile, &telling(objects, 0, rng));
        assert!(confidence > 0.8, "{profiler} with {objects} objects: {confidence}");
    }
}

#[test]
fn bayes_reads_labels_from_choices_alone() {
    for objects in [6, 12] {
        let rng = &mut Seed(2).rng();
        let games: Vec<_> = (0..8).map(|_| choosing(objects, rng)).collect();
        let mut profile = taught(&method("decisions", "bayes"), games);
        assert!(confidence(&mut profile, &choosing(objects, rng)) > 0.7, "{objects} objects");
    }
}

#[test]
fn a_reversed_habit_loses_the_profile_its_trust_and_bayes_then_follows_it() {
    for profiler in LEARNERS {
        let rng = &mut Seed(3).rng();
        let mut profile = taught(&method("rows", profiler), (0..20).map(|_| telling(6, 0, rng)));
        let before = profile.trust();
        profile.learn_all((0..3).map(|_| telling(6, 1, rng))).unwrap();
        assert!(profile.trust() < before / 2.0, "{profiler}: {before} to {}", profile.trust());
        if profiler == "bayes" {
            profile.learn_all((0..10).map(|_| telling(6, 1, rng))).unwrap();
            assert!(confidence(&mut profile, &telling(6, 1, rng)) > 0.6);
        }
    }
}

#[test]
fn with_nothing_to_learn_from_each_gives_probabilities() {
    let rng = &mut Seed(4).rng();
    let one = |evidence, truth| Episode { moments: vec![Moment::new(evidence, truth)] };
    let one_class = Evidence::blank(6, LABELS, vec![None; LABELS]);
    let histories = [
        vec![],
        vec![Episode::default()],
        vec![telling(6, 0, rng)],
        vec![one(one_class, vec![Label(1); 6]); 5],
        (0..5).map(|_| one(blank(6), shuffled(6, rng))).collect(),
    ];
    for profiler in LEARNERS.into_iter().chain(["uniform"]) {
        for history in &histories {
            let mut profile = taught(&method("rows", profiler), history.clone());
            let belief = last_belief(&mut profile, &telling(6, 0, rng));
            assert!(belief.marginals().iter().all(|&p| p > 0.0 && p < 1.0), "{profiler}");
            assert!((belief.marginals().sum() - 6.0).abs() < 1e-6, "{profiler}");
            assert!(!profile.describe().contains("NaN"), "{profiler}");
        }
    }
}

#[test]
fn a_saved_profile_reads_alike_and_is_refused_by_another_method() {
    for profiler in LEARNERS {
        let (by_rows, rng) = (method("rows", profiler), &mut Seed(5).rng());
        let mut profile = taught(&by_rows, (0..6).map(|_| telling(6, 0, rng)));
        let (saved, game) = (profile.save(), telling(6, 0, rng));
        let mut loaded = Profile::load(&by_rows, &saved).unwrap();
        assert_eq!(last_belief(&mut loaded, &game), last_belief(&mut profile, &game), "{profiler}");
        let other = Profile::load(&method("paper17", profiler), &saved);
        assert_eq!(other.err(), Some(ProfileError::Method));
        assert!(Profile::load(&by_rows, &saved[..saved.len() - 1]).is_err());
    }
}
