//! The paper's score, ranking and error, on numbers small enough to check by eye.

use bluffkit_core::profiling::{Belief, Episode, Evidence, Label, LabelSet, Moment, Reading};
use bluffkit_core::{Profiler, Seed};
use bluffkit_prototype::Prototype;

fn evidence(rows: &[[f32; 2]]) -> Evidence {
    let mut evidence = Evidence::blank(rows.len(), 2, vec![Some(rows.len() as u16 / 2); 2]);
    evidence.rows = ndarray::arr2(rows);
    evidence
}

fn labels(text: &str) -> Vec<Label> {
    text.chars().map(|nature| Label((nature == 'b').into())).collect()
}

/// Good at (0, 0) and bad at (6, 8). The first game's opening must not count.
fn trained() -> Prototype {
    let moment = |rows: &[[f32; 2]], truth| Moment::new(evidence(rows), labels(truth));
    let mut profiler = Prototype::new(2, 2);
    let opening = moment(&[[99.0, 99.0], [-99.0, 0.0]], "gb");
    profiler.learn(&Episode { moments: vec![opening, moment(&[[1.0, -1.0], [4.0, 8.0]], "gb")] });
    profiler.learn(&Episode { moments: vec![moment(&[[8.0, 8.0], [-1.0, 1.0]], "bg")] });
    profiler
}

fn badness(profiler: &mut Prototype, rows: &[[f32; 2]]) -> Vec<f32> {
    let Reading::Scores(scores) = profiler.reader().read(&evidence(rows)) else { panic!() };
    scores.outer_iter().map(|row| (1000.0 * (row[1] - row[0])).round() / 1000.0).collect()
}

fn mistakes(profiler: &mut Prototype, evidence: &Evidence, truth: &str) -> f64 {
    let belief = Belief::new(evidence, &profiler.reader().read(evidence), 1.0, &mut Seed(0).rng());
    belief.unwrap().mistakes(evidence, &labels(truth))
}

#[test]
fn badness_is_the_normalised_difference_of_distances_to_the_end_of_game_means() {
    // Distances to good and bad: 0 and 10, 10 and 0, 5 and 5, 6 and 8, 15 and 5, 5 and 15.
    let rows = [[0.0, 0.0], [6.0, 8.0], [3.0, 4.0], [6.0, 0.0], [9.0, 12.0], [-3.0, -4.0]];
    assert_eq!(badness(&mut trained(), &rows), [-1.0, 1.0, 0.0, -0.143, 0.5, -0.5]);
    assert_eq!(badness(&mut Prototype::new(2, 2), &rows[..2]), [0.0, 0.0], "0 when both are 0");
}

#[test]
fn the_known_number_of_highest_scores_is_called_bad() {
    // All eight are nearer to good, yet the last four must be called bad.
    let mut seen = evidence(&[0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7].map(|x| [x, x]));
    assert_eq!(mistakes(&mut trained(), &seen, "ggggbbbb"), 0.0);
    assert_eq!(mistakes(&mut trained(), &seen, "bgggbbbg"), 2.0, "one swap among eight is 25%");
    // Once the first is captured and shown to be bad, only the last three can be.
    (seen.live[0], seen.possible[0]) = (false, LabelSet::only(Label(1)));
    assert_eq!(mistakes(&mut trained(), &seen, "bggggbbb"), 0.0);
}

#[test]
fn ties_are_broken_without_the_truth() {
    let seen = evidence(&[[0.0, 0.0], [3.0, 4.0], [3.0, 4.0], [6.0, 8.0]]);
    assert_eq!(
        [mistakes(&mut trained(), &seen, "ggbb"), mistakes(&mut trained(), &seen, "gbgb")],
        [1.0; 2]
    );
}

#[test]
fn it_saves_and_loads_but_not_another_shape() {
    let mut loaded = Prototype::new(2, 2);
    loaded.load(&trained().save()).unwrap();
    assert_eq!(badness(&mut loaded, &[[6.0, 0.0]]), [-0.143]);
    assert!(Prototype::new(3, 2).load(&trained().save()).is_err());
}
