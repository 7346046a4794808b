//! Prints training rows, test rows and some profilers' scores for them as JSON, so that other
//! implementations can be compared with ours. The profilers are the arguments.

use anyhow::{Context, Result, bail};
use bluffkit_core::profiling::{Episode, Evidence, LabelSet, Moment, Reading};
use bluffkit_core::{Registry, Seed, Spec};
use bluffkit_lab::evaluation::{simulate, sparring_partner};
use serde_json::{Map, json};

const TRAINING_GAMES: usize = 40;

fn main() -> Result<()> {
    let registry = Registry::with(&bluffkit_parts::all())?;
    let game = registry.game(&Spec::named("ghosts"))?;
    let player = registry.agent(&game, &Spec::named("aggressive"))?;
    let opponent = registry.agent(&game, &sparring_partner())?;
    let records = simulate(&game, &player, &opponent, 2 * TRAINING_GAMES, Seed(1))?;
    let method = |profiler: &str| -> Result<_> {
        Ok(registry.method(&game, &Spec::named("extended"), &profiler.parse()?)?)
    };

    let (extracting, mut ends) = (method("prototype")?, Vec::new());
    for (record, seat) in &records {
        let mut end = extracting.episode(&game, record, *seat)?.moments.pop().context("no move")?;
        // Objects whose labels are known would not be scored.
        end.evidence.possible.fill(LabelSet::all(2));
        ends.push(end);
    }
    let (training, test) = ends.split_at(TRAINING_GAMES);

    let mut scores = Map::new();
    for profiler in std::env::args().skip(1) {
        let mut profile = method(&profiler)?.profile()?;
        training.iter().for_each(|end| profile.study(&Episode { moments: vec![end.clone()] }));
        let (mut reader, mut all) = (profile.reader(), Vec::new());
        for end in test {
            let Reading::Scores(rows) = reader.read(&end.evidence) else { bail!("no scores") };
            all.extend(rows.outer_iter().map(|row| row.to_vec()));
        }
        scores.insert(profiler, json!(all));
    }
    let labels: Vec<_> = training.iter().flat_map(|end| &end.truth).collect();
    let (training, test) = (rows(training), rows(test));
    println!("{}", json!({"training": training, "labels": labels, "test": test, "scores": scores}));
    Ok(())
}

fn rows(moments: &[Moment]) -> Vec<Vec<f32>> {
    let each = |e: &Evidence| e.rows.outer_iter().map(|row| row.to_vec()).collect::<Vec<_>>();
    moments.iter().flat_map(|moment| each(&moment.evidence)).collect()
}
